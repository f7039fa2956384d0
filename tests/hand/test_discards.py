"""Pineapple, Crazy Pineapple and Irish: when cards go, and that nobody else learns which."""

import pickle

import pytest

from poker_rules import Action, CardError, IllegalActionError, Phase, Rules, Setup, parse_cards
from poker_rules.hand import BoardDealt, Discarded, Shown
from poker_rules.rules import BombPot, Showdown, Variant

from .helpers import cards_in, check_down, events, fails, play, refused, start
from .test_picture import faces

PINEAPPLE = Rules.preset("pineapple")
CRAZY = Rules.preset("crazy_pineapple")
IRISH = Rules(variant=Variant(4, discards=2, discard_street="flop"))
CARDS = {"hole_cards": ["As Ad 7c", "Ks Kd 9d", "Qs Qd 4h"], "board": "9h 9c 2s 3d Jc"}


def discard_all(hand):
    while hand.phase is Phase.DISCARD:
        hand.act(hand.legal_actions.default)
    return hand


def test_pineapple_discards_from_the_buttons_left_before_the_first_betting():
    hand = discard_all(start(PINEAPPLE, 3, button=0, **CARDS))
    assert [event.seat for event in events(hand, Discarded)] == [1, 2, 0]
    assert (hand.phase, hand.to_act, hand.bets) == (Phase.BETTING, 0, (0, 1, 2))


@pytest.mark.parametrize("rules", [CRAZY, IRISH])
def test_the_others_discard_after_the_flops_betting_and_before_the_turn(rules):
    hand = start(rules, 3, "call, call, check, bet 2, fold")
    assert hand.phase is Phase.BETTING
    play(hand, "call")
    assert (hand.phase, len(hand.board)) == (Phase.DISCARD, 3)
    discard_all(hand)
    assert [event.seat for event in events(hand, Discarded)] == [0, 2]
    assert (hand.street, hand.to_act, len(hand.hole_cards[0])) == ("turn", 0, 2)


def test_a_time_out_discards_the_last_cards_dealt():
    hand = start(IRISH, 2, hole_cards=["2c 3c As Ks", "Qs Qd 4h 5h"])
    legal = check_down(hand).legal_actions
    assert legal.default == legal.check_or_call == Action.discard("As Ks")
    assert len(legal) == len(set(legal.choices())) == 6
    assert (legal.discards, legal.can_fold, legal.can_check) == (2, False, False)


@pytest.mark.parametrize(("card", "winner"), [("9d", 0), ("Kd", 1)])
def test_a_discard_does_not_play(card, winner):
    hand = start(PINEAPPLE, 3, f"discard 7c, discard {card}, discard 4h", **CARDS)
    assert list(check_down(hand).pots[0].awards) == [winner]


def test_all_in_players_discard_on_the_flop_before_any_hand_is_turned_up():
    hand = start(CRAZY.replace(max_runs=2), [50] * 3, "all in, call, call", **CARDS)
    assert (hand.phase, len(hand.board), hand.shown) == (Phase.DISCARD, 3, ())
    play(discard_all(hand), "run 2, run 2, run 2")
    order = [type(event) for event in events(hand, BoardDealt | Discarded | Shown)]
    assert order == [BoardDealt] + [Discarded] * 3 + [Shown] * 3 + [BoardDealt] * 4
    assert {len(shown.cards) for shown in hand.shown} == {2}


def test_nobody_discards_once_the_pot_is_won():
    hand = start(CRAZY, 2, "call, check, bet 2, fold")
    assert (hand.is_over, events(hand, Discarded)) == (True, [])


def test_a_player_who_is_folded_at_their_discard_is_passed_over():
    hand = start(PINEAPPLE, 3)
    hand.forfeit(0)
    assert (hand.phase, hand.to_act) == (Phase.DISCARD, 1)
    hand.forfeit(2)
    assert hand.payoffs == (-1, 1, 0)


def test_a_pineapple_bomb_pot_discards_before_its_flop():
    hand = start(PINEAPPLE.replace(bomb_pot=BombPot(5)), 3, setup=Setup(bomb_pot=True))
    assert (hand.phase, hand.board) == (Phase.DISCARD, ())
    assert discard_all(hand).street == "flop"


@pytest.mark.parametrize(
    ("action", "code"),
    [
        ("discard Ks", "wrong_cards"),
        ("discard As Ad", "wrong_cards"),
        ("discard", "wrong_cards"),
        ("call", "wrong_phase"),
        ("fold", "wrong_phase"),
    ],
)
def test_only_so_many_of_ones_own_cards_may_go(action, code):
    refused(start(PINEAPPLE, 3, **CARDS), action, code)


@pytest.mark.parametrize("rules", [Rules(), CRAZY])
def test_a_discard_out_of_its_time_is_refused(rules):
    refused(start(rules, 2), "discard As", "wrong_phase")


def told(hand, seat):
    """All that this seat is ever given."""
    view = hand.view(seat)
    seen = [event.seen_by(seat) for event in hand.events]
    texts = [str(view), repr(view), view._repr_svg_(), str(hand), repr(hand), repr(hand.events)]
    return view, view.key, view.to_dict(), pickle.dumps(view), seen, texts, hand.betting_key


@pytest.mark.parametrize("seat", [1, None])
@pytest.mark.parametrize("rest", ["", "discard 9d, discard 4h, all in, call, call"])
def test_others_cannot_tell_one_discard_from_another(seat, rest):
    others = CARDS["hole_cards"][1:]
    one, other = (
        start(
            PINEAPPLE,
            3,
            f"discard {card}, {rest}".strip(),
            **CARDS | {"hole_cards": [held, *others]},
        )
        for card, held in (("7c", "As Ad 7c"), ("8h", "As Ad 8h"))
    )
    assert told(one, seat) == told(other, seat)
    assert parse_cards("7c")[0] not in cards_in(one.view(seat))


def test_a_player_remembers_their_own_discard():
    view = start(PINEAPPLE, 3, "discard 7c", **CARDS).view(0)
    assert (view.cards, faces(view._repr_svg_())) == (parse_cards("As Ad"), {"As", "Ad"})
    assert events(view, Discarded)[0].cards == parse_cards("7c")


@pytest.mark.parametrize(
    "attempt",
    [
        lambda hand: hand.act(Action.discard("Ks"), seat=1),
        lambda hand: hand.show(1),
        lambda hand: hand.chop(),
        lambda hand: hand.rabbit_hunt(),
    ],
)
def test_a_refusal_to_another_player_holds_no_card_of_the_one_who_is_choosing(attempt):
    hand = start(PINEAPPLE, 3, **CARDS)
    with pytest.raises(IllegalActionError) as caught:
        attempt(hand)
    error = caught.value
    assert not cards_in([error.legal, error.figures]) & set(hand.hole_cards[0])
    assert not any(str(card) in f"{error!r} {error.to_dict()}" for card in hand.hole_cards[0])


def test_a_discard_cannot_be_shown_afterwards():
    hand = discard_all(start(PINEAPPLE, 3, **CARDS))
    play(hand, "fold, fold")
    fails(hand, lambda: hand.show(0, "7c"), IllegalActionError, "wrong_cards")
    hand.show(0)
    assert hand.view().hole_cards[0] == parse_cards("As Ad")


def test_no_sample_deals_the_viewers_discard_and_any_may_deal_anothers():
    view = discard_all(start(PINEAPPLE, 3, **CARDS)).view(0)
    seen = set()
    for seed in range(60):
        sample = check_down(view.sample(rng=seed, ranges={1: "KK"}))
        assert [card.rank for card in sample.hole_cards[1]] == [13, 13]
        seen |= {str(card) for card in sample.board + sample.hole_cards[2]}
    assert seen & {"7c", "9d", "4h"} == {"9d", "4h"}


def test_a_rabbit_hunt_turns_up_no_discard():
    rules = PINEAPPLE.replace(showdown=Showdown(rabbit_hunt=True))
    for seed in range(20):
        hand = play(discard_all(start(rules, 10, rng=seed)), "fold," * 9)
        hand.rabbit_hunt()
        assert not {*hand.rabbit[0]} & {event.cards[0] for event in events(hand, Discarded)}


def test_dealing_by_hand_lets_an_unknown_card_go_unnamed_and_never_deals_a_named_one_again():
    hand = start(PINEAPPLE, 2, manual_deal=True, hole_cards=["As Ad 7c", None])
    play(hand, "discard 7c, discard, all in, call, show Ks Kd")
    fails(hand, lambda: hand.deal("7c 2s 3d"), CardError, "duplicate_card", "7c")
    for cards in "Kh 2s 3d", "9h", "Jc":
        hand.deal(cards)
    assert hand.stacks[0] == 0


def test_the_choices_say_how_many_cards_go():
    assert str(start(PINEAPPLE, 2).legal_actions) == "discard 1 card"
    assert str(check_down(start(IRISH, 2)).legal_actions) == "discard 2 cards"


def half_known():
    """Seat 0 is to discard one of an ace and two unknown cards. Seat 1 holds the kings."""
    return start(PINEAPPLE, 2, hole_cards=["As ?? ??", "Ks Kd Kh"], manual_deal=True)


def test_a_card_that_was_dealt_unknown_may_be_named_as_it_goes():
    hand = play(half_known(), "discard 2c")
    assert (events(hand, Discarded)[0].cards, hand.to_act) == (parse_cards("2c"), 1)
    refused(half_known(), "discard Kd", "wrong_cards", "dealt elsewhere")
    refused(half_known(), "discard 2c 3c", "wrong_cards", "named 2")


def test_the_last_unknown_card_may_be_named_as_it_goes():
    hand = start(PINEAPPLE, 2, hole_cards=["As Ad ??", "Ks Kd Kh"], manual_deal=True)
    assert play(hand, "discard 2c").hole_cards[0] == parse_cards("As Ad")


def test_a_view_of_a_discard_does_not_tell_which_cards_the_others_hold():
    hand = half_known()
    assert Action.discard("Kd") not in hand.legal_actions
    assert Action.discard("Kd") in hand.view(0).legal_actions


def test_a_key_holds_the_viewers_own_discard():
    holes = [f"As Ad {third}" for third in ("7c", "8c")]
    hands = [discard_all(start(PINEAPPLE, 2, hole_cards=[each, "Ks Kd Kh"])) for each in holes]
    assert hands[0].view(0).key != hands[1].view(0).key
    assert hands[0].view(1).key == hands[1].view(1).key


def test_a_sample_keeps_a_named_discard_as_the_only_one():
    hand = discard_all(start(PINEAPPLE, 3, **CARDS))
    sample = hand.view(0).sample(rng=1)
    assert events(sample, Discarded)[0].cards == parse_cards("7c")
    assert [len(cards) for cards in sample.hole_cards] == [2, 2, 2]
