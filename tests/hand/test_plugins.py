"""A plug-in proposes; the engine checks the answer, and a failure leaves the hand as it was."""

import random
from dataclasses import dataclass

import numpy
import pytest

from poker_rules import Category, Hand, Rules, Setup, Street, parse_cards
from poker_rules.errors import PluginError
from poker_rules.hand import BonusPaid
from poker_rules.rules import NoLimit, StandardRanking, Straddle, Transfer

from .helpers import (
    BLINDS,
    DRY_BOARD,
    bounds,
    check_down,
    events,
    fails,
    on_the,
    play,
    ranked,
    refused,
    showdown,
    start,
    turn,
)


class Scripted:
    """No limit, until it is given an answer of its own or an error to raise."""

    def __init__(self):
        self.answers, self.asked = {}, []

    def bounds(self, round):
        self.asked.append(round)
        return self.answer("bounds", round)

    def effect(self, round, to):
        return self.answer("effect", round, to)

    def answer(self, question, *arguments):
        answer = self.answers.get(question, getattr(NoLimit(), question)(*arguments))
        if isinstance(answer, BaseException):
            raise answer
        return answer


class Steady(Scripted):
    steady = True


@dataclass
class Pays:
    answer: object

    def transfers(self, outcome):
        self.outcome = outcome
        if isinstance(self.answer, Exception):
            raise self.answer
        return self.answer


@dataclass(frozen=True)
class WorstWins:
    deck = StandardRanking().deck

    def judge(self, cards):
        category, strength = StandardRanking().judge(cards)
        return category, tuple(-part for part in strength)


def scripted_hand(rules=BLINDS, kind=Scripted, **answers):
    """Seat 0 is about to open the flop, and the limit answers thus from then on."""
    limit = kind()
    hand = on_the("flop", rules.replace(limit=limit), [1000] * 3)
    limit.answers = answers
    return hand


def test_a_limit_is_shown_the_round_as_it_stands():
    limit = Scripted()
    rules = Rules(1, 2, ante=1, limit=limit, straddle=Straddle())
    start(rules, [100] * 4, setup=Setup(straddles=[2]))
    seen = limit.asked[-1]
    assert (seen.bet, seen.full_bet, seen.step, seen.wagers, seen.players) == (4, 4, 4, 1, 4)
    start(rules, [100, 100, 17, 100], "raise to 9, call, fold, call, bet 5, all in")
    seen = limit.asked[-1]
    assert (seen.rules, seen.street, seen.seat, seen.stack) == (rules, Street.FLOP, 3, 90)
    assert (seen.bets, seen.pot, seen.players) == ((0, 5, 7, 0), 44, 3)
    assert (seen.bet, seen.full_bet, seen.step, seen.wagers) == (7, 5, 5, 1)
    assert (seen.small_blind_seat, seen.big_blind_seat) == (0, 1)


def test_its_bounds_are_capped_by_the_stack_and_rounded_inward_to_the_chip():
    def next_bounds(answer):
        return bounds(play(scripted_hand(BLINDS.replace(smallest_chip=25), bounds=answer), "check"))

    assert next_bounds((30, 310)) == (50, 300)
    assert next_bounds((30, 40)) == (50, 50)
    assert next_bounds([numpy.int64(100), None]) == (100, 1000)
    assert next_bounds((5000, 9000)) == (1000, 1000)


def test_it_may_cap_the_betting():
    refused(play(scripted_hand(bounds=None), "check"), "bet 100", "capped")


@pytest.mark.parametrize(("step", "reopened"), [(100, True), (101, False)])
@pytest.mark.parametrize("kind", [Scripted, Steady])
def test_its_step_decides_who_is_reopened(kind, step, reopened):
    hand = play(scripted_hand(kind=kind, effect=(True, step)), "check, bet 100, call")
    assert hand.legal_actions.can_raise == reopened


@pytest.mark.parametrize(("kind", "times"), [(Scripted, 4), (Steady, 1)])
def test_a_steady_limit_is_asked_once_for_each_wager_and_another_at_every_turn(kind, times):
    limit = kind()
    start(BLINDS.replace(limit=limit), 5, "raise to 200, call, call, call")
    assert [round.bet for round in limit.asked] == [100] + [200] * times


@pytest.mark.parametrize(
    "answer",
    [
        (500, 400),
        (200.0, 400),
        (200, 400.5),
        (True, None),
        (None, 400),
        (100, 400),
        200,
        (200,),
        "ab",
    ],
)
def test_nonsense_bounds_name_the_plugin_and_undo_the_action(answer):
    hand = scripted_hand(bounds=answer)
    error = fails(hand, lambda: play(hand, "bet 100"), PluginError, "plugin_nonsense", "Scripted")
    assert error.plugin == "Scripted"


@pytest.mark.parametrize("answer", [None, True, (1, 100), (True, 0), (True, 1.5), (True, 100, 1)])
def test_so_does_a_nonsense_effect(answer):
    hand = scripted_hand(effect=answer)
    fails(hand, lambda: play(hand, "bet 100"), PluginError, "plugin_nonsense", "Scripted")


@pytest.mark.parametrize("question", ["bounds", "effect"])
def test_a_limit_that_raises_is_named_and_the_hand_can_go_on_once_it_is_mended(question):
    cause = ZeroDivisionError("oops")
    hand = scripted_hand(**{question: cause})
    for _ in range(2):
        error = fails(hand, lambda: play(hand, "bet 100"), PluginError, "plugin_raised", "oops")
        assert error.__cause__ is cause
    hand.rules.limit.answers.clear()
    assert turn(play(hand, "bet 100")) == (1, 100, 200)


def test_a_failure_on_the_next_street_takes_back_the_cards_too():
    hand = play(scripted_hand(), "check, check")
    expected = play(hand.copy(), "check").board
    hand.rules.limit.answers["bounds"] = KeyError()
    fails(hand, lambda: play(hand, "check"), PluginError, "plugin_raised")
    fails(hand, lambda: hand.forfeit(2), PluginError, "plugin_raised")
    hand.rules.limit.answers.clear()
    assert play(hand, "check").board == expected


def test_a_failure_undoes_a_deal_by_hand():
    rules = BLINDS.replace(limit=Scripted())
    hand = start(rules, 2, "call, check", manual_deal=True, hole_cards={})
    rules.limit.answers["bounds"] = KeyError()
    fails(hand, lambda: hand.deal("2c3d7h"), PluginError, "plugin_raised")


def test_an_interrupt_within_a_plugin_passes_through_and_undoes_the_action():
    hand = scripted_hand(bounds=KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        play(hand, "bet 100")
    assert (hand.bets, hand.to_act) == ((0, 0, 0), 0)


def test_a_bonus_is_shown_the_outcome_and_its_transfers_are_made_in_order():
    first = Pays([Transfer(2, 1, 7), Transfer(1, 0, 7), Transfer(0, 2, 0)])
    second = Pays([Transfer(0, 2, 1)])
    rules = BLINDS.replace(bonuses=[first, second])
    hand = check_down(start(rules, [500, 100, 300], button=1, **ranked(1, 2, 3)))
    seen = first.outcome
    assert (seen.seats, seen.winners, seen.shown) == ((2, 0, 1), (0,), (2, 0, 1))
    assert (seen.hole_cards, seen.boards) == (hand.hole_cards, (parse_cards(DRY_BOARD),))
    assert (seen.stacks, seen.payoffs) == ((700, 0, 200), (200, -100, -100))
    assert second.outcome.stacks == (707, 0, 193)
    assert (hand.bonuses, hand.stacks) == ((6, 0, -6), (706, 0, 194))
    assert [(paid.amount, paid.bonus) for paid in events(hand, BonusPaid)] == [
        (amount, "Pays") for amount in (7, 7, 1)
    ]


def test_a_bonus_turns_cards_up_only_if_it_asks_to_and_they_are_known():
    def shows(transfer, **options):
        return showdown(start(BLINDS.replace(bonuses=[Pays([transfer])]), 2, "fold", **options))

    assert shows(Transfer(0, 1, 5)) == ""
    assert shows(Transfer(0, 1, 5, show=True)) == "1 shows"
    assert shows(Transfer(0, 1, 5, show=True), manual_deal=True, hole_cards={}) == ""


@pytest.mark.parametrize(
    "answer",
    [
        [Transfer(0, 2, 551)],
        [Transfer(0, 2, 300), Transfer(0, 2, 300)],
        [Transfer(0, 2, -1)],
        [Transfer(0, 2, 1.0)],
        [Transfer(0, 0, 1)],
        [Transfer(0, 1, 1)],
        [Transfer(-1, 0, 1)],
        [Transfer(None, 0, 1)],
        [(0, 2, 1)],
        iter(lambda: Transfer(0, 2, 0), None),
    ],
)
def test_a_bonus_that_answers_nonsense_undoes_the_action_that_ended_the_hand(answer):
    hand = start(BLINDS.replace(bonuses=[Pays(answer)]), [500, 0, 500])
    fails(hand, lambda: play(hand, "fold"), PluginError, "plugin_nonsense", "Pays")


@pytest.mark.parametrize("answer", [RuntimeError("oops"), None])
def test_a_bonus_that_raises_undoes_the_run_out_and_the_bonuses_before_it(answer):
    rules = BLINDS.replace(cap=400, bonuses=[Pays([Transfer(0, 1, 5)]), Pays(answer)])
    hand = start(rules, [500, 500], "all in")
    fails(hand, lambda: play(hand, "call"), PluginError, "plugin_raised", "Pays")


@pytest.mark.slow
def test_a_ranking_decides_the_showdown():
    cards = {"hole_cards": ["AsAh", "4s5h"], "board": "2c 3d 7h 8s Kd"}
    hand = check_down(start(BLINDS.replace(ranking=WorstWins()), 2, **cards))
    assert hand.payoffs == (-100, 100)
    assert hand.shown[1].ranks[0].category is Category.HIGH_CARD


def test_the_engines_own_no_limit_is_the_one_that_plug_ins_are_lent():
    """The betting states no limit itself, and ``NoLimit`` states it for limits that build on it."""
    short_all_ins = 0
    for seed in range(300):
        dice = random.Random(seed)
        stacks = [dice.randint(1, 60) for _ in range(dice.randint(2, 6))]
        own, lent = (
            Hand(Rules(2, 4, limit=each), stacks, rng=1) for each in (NoLimit(), Scripted())
        )
        while not own.is_over:
            assert own.legal_actions == lent.legal_actions
            legal = own.legal_actions
            short_all_ins += legal.can_raise and legal.min_to == legal.max_to
            action = dice.choice([legal.check_or_call, *legal.choices([0, 0.5])])
            own.act(action)
            lent.act(action)
        assert own.events == lent.events
    assert short_all_ins > 50


def test_a_limit_may_allow_one_size_and_a_step_of_one_chip():
    limit = Scripted()
    limit.answers = {"bounds": (300, 300), "effect": (True, 1)}
    hand = start(Rules(50, 100, limit=limit), 3)
    assert bounds(hand) == (300, 300)
    limit.answers["bounds"] = 301, None
    assert bounds(play(hand, "raise to 300"))[0] == 301
