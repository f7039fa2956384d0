"""Whatever is said and done, under any rules: the answer is legal and the chips add up."""

import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poker_rules import Action, Phase, Rules, Table
from poker_rules.dealer import (
    Chips,
    DealerError,
    TakeBack,
    Words,
    correct_wager,
    may_demand_to_see,
    rule_on,
    rule_out_of_turn,
    rule_skipped,
)
from tests.strategies import club_rules, deals, pick_action, valid_rules

from .spots import NoFolding, NoLimping, flop, play, preflop

VOCABULARY = (
    "fold check call complete bet raise min pot allin pass if more to x bb half a and point oh "
    "five twelve fifty hundred k million 1 2 3 7 10 25 60 2.5 0 1/3 , . ?"
)
WORDS = VOCABULARY.split()
BOOKS = "tda_2024", "tda_2026", "wsop_live"


def conduct(chance, out, owned):
    """Motions that a player with so much in front of them, and in all, could make."""
    motions = []
    for _ in range(chance.randrange(4)):
        words = " ".join(chance.choices(WORDS, k=chance.randint(1, 3)))
        chips = chance.choices([1, 5, 25, 100, max(owned - out, 1)], k=chance.randint(1, 4))
        kind = chance.randrange(6)
        if kind == 0 and out:
            motions.append(TakeBack(chance.choice([1, out])))
            out -= motions[-1].values[0]
        elif kind > 2 and out + sum(chips) <= owned:
            motions.append(Chips(*chips, saying=words if kind == 3 else None))
            out += sum(chips)
        else:
            motions.append(Words(words, heard=kind != 1))
    return motions, out


def check_choices(hand, ruling, out):
    seat = hand.to_act
    assert (ruling.action is None) == (len(ruling.choices) > 1) == bool(ruling.decided_by)
    assert ruling.rule in str(ruling)
    for choice in ruling.choices:
        played = hand.copy()
        played.act(choice.action)
        staked = hand.bets[seat] + played.events[len(hand.events)].chips
        assert out + choice.owed - choice.returned == staked + choice.forfeited
        assert staked + choice.forfeited <= hand.bets[seat] + hand.stacks[seat]


def with_a_restriction(rules, restriction):
    return rules.replace(restrictions=[*rules.restrictions, restriction])


RESTRICTED = st.builds(
    with_a_restriction, club_rules(), st.sampled_from([NoLimping(), NoFolding()])
)


@settings(max_examples=120)
@given(deals(valid_rules() | club_rules() | RESTRICTED))
def test_every_ruling_is_legal_balances_and_leaves_the_hand_alone(deal):
    hand, chance = deal.hand(), random.Random(deal.seed)
    others_acted = False
    while hand.phase in (Phase.BETTING, Phase.DISCARD):
        if hand.phase is Phase.DISCARD:
            with pytest.raises(DealerError, match="nobody is to bet"):
                rule_on(hand, "call")
            hand.act(hand.legal_actions.default)
            continue
        seat, street, before = hand.to_act, hand.street, hand.view(hand.to_act)
        put_in, owned = hand.bets[seat], hand.bets[seat] + hand.stacks[seat]
        for _ in range(3):
            in_front = chance.choice([put_in, put_in, chance.randint(put_in, owned)])
            motions, out = conduct(chance, in_front, owned)
            options = {"in_front": in_front, "book": chance.choice(BOOKS)}
            check_choices(hand, rule_on(hand, *motions, **options), out)
        if others_acted:
            check_choices(hand, rule_out_of_turn(hand, *motions, **options), out)
        check_choices(hand, rule_skipped(hand, [Action.call()] * chance.randrange(3)), put_in)
        [wager] = correct_wager(hand, chance.randint(1, 2 * owned)).actions
        assert wager in hand.legal_actions
        assert hand.view(seat) == before
        hand.act(pick_action(chance.choice, hand.legal_actions))
        others_acted = hand.street is street and hand.phase is Phase.BETTING


FACING_A_BET = flop(10, "bet 100")


@given(st.text(max_size=60) | st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_any_text_gets_a_ruling(text):
    assert rule_on(FACING_A_BET, text).choices[0].action in FACING_A_BET.legal_actions


@pytest.mark.parametrize(
    "piece", ["9", "9.", "1,000", "m ", "a ", "all ", "\ufdfa", "\u3251", "1/9"]
)
def test_the_longest_text_gets_a_ruling(piece):
    ruling = rule_on(FACING_A_BET, ("raise " + piece * 1000)[:1000])
    assert ruling.choices[0].action in FACING_A_BET.legal_actions


def test_a_tables_hand_can_be_ruled_on():
    table = Table(Rules(), seats=2, rng=1)
    table.sit("ann", 200)
    table.sit("bob", 200)
    table.start_hand()
    assert correct_wager(table.hand, 3).to == 4
    table.act(table.to_act, rule_on(table.hand, "make it six").action)
    assert max(table.hand.bets) == 6


def test_motions_and_rulings_are_values():
    motions = Words("raise", heard=False), TakeBack(25), Chips(5, 5), Chips(1, saying="call")
    assert eval(repr(motions)) == pickle.loads(pickle.dumps(motions)) == motions
    ruling = rule_on(FACING_A_BET, Chips(500))
    assert {ruling} == {pickle.loads(pickle.dumps(ruling))}


@pytest.mark.parametrize(
    ("code", "mistake"),
    [
        ("wrong_type", lambda hand: rule_on(hand.view(1), "call")),
        ("wrong_type", lambda hand: rule_on(hand, 500)),
        ("wrong_type", lambda hand: rule_on(hand, ["call"])),
        ("wrong_type", lambda hand: Words(b"call")),
        ("wrong_type", lambda hand: Words("call", heard=0)),
        ("wrong_type", lambda hand: rule_skipped(hand, "call")),
        ("wrong_type", lambda hand: rule_skipped(hand, [Action.muck()])),
        ("wrong_type", lambda hand: correct_wager(hand, 150, [Action.call()])),
        ("wrong_type", lambda hand: may_demand_to_see(None, 0, 1)),
        ("bad_chips", lambda hand: Chips()),
        ("bad_chips", lambda hand: Chips(2.5)),
        ("bad_chips", lambda hand: Chips([5, 5])),
        ("bad_chips", lambda hand: TakeBack(0)),
        ("bad_chips", lambda hand: rule_on(hand, "call", told=True)),
        ("bad_chips", lambda hand: rule_on(preflop(10, players=2), "call", in_front=4)),
        ("no_such_chips", lambda hand: rule_on(hand, Chips(10**6))),
        ("no_such_chips", lambda hand: rule_on(hand, TakeBack(1))),
        ("not_betting", lambda hand: rule_on(play(preflop(10, players=2), "fold"), "call")),
        ("wrong_order", lambda hand: rule_out_of_turn(hand, "call", skipped=2)),
        ("too_long", lambda hand: rule_on(hand, "call " * 10**5)),
        ("unknown_book", lambda hand: rule_on(hand, "call", book="hoyle")),
    ],
)
def test_an_account_that_cannot_be_true_is_refused(code, mistake):
    with pytest.raises(DealerError) as caught:
        mistake(FACING_A_BET)
    assert caught.value.code == code
