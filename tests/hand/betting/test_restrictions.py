"""A restriction closes actions, and ``legal_actions`` says exactly which."""

from dataclasses import dataclass, replace

import pytest

from poker_rules import Action, IllegalActionError, PotLimit, Rules, parse_cards
from poker_rules.errors import PluginError
from poker_rules.rules import Move
from tests.strategies import LeastOrMost, NoCheckRaise

from ..helpers import fails, on_the, play, refused, start, state


@dataclass(frozen=True)
class Odd:
    answer: object

    def restrict(self, round, options):
        return self.answer(round, options)


def under(*answers, **rules):
    return Rules(5, 10, restrictions=[Odd(answer) for answer in answers], **rules)


def only(*totals):
    return lambda round, options: options.only_wagers(*totals, reason="house sizes")


def without(*kinds):
    return lambda round, options: options.without(*kinds, reason="not tonight")


def listed(hand):
    return ", ".join(map(str, hand.legal_actions))


def test_every_reading_of_the_legal_actions_has_the_gaps():
    hand = start(under(only(20, (40, 42), 100)), [100] * 3)
    legal = hand.legal_actions
    assert [action.amount for action in legal] == [0, 0, 20, 40, 41, 42, 100]
    assert [to for to in range(120) if Action.raise_to(to) in legal] == [20, 40, 41, 42, 100]
    assert (len(legal), legal.min_to, legal.max_to) == (7, 20, 100)
    assert legal.wagers == ((20, 20), (40, 42), (100, 100))
    assert legal.to_dict()["wagers"] == [[20, 20], [40, 42], [100, 100]]
    assert legal.pot_wager() == Action.raise_to(40)  # the pot is 35
    assert [action.amount for action in legal.choices()] == [0, 0, 20, 40, 100]
    assert hand.view(2).legal_actions == legal
    refused(hand, "raise to 30", "restricted", "house sizes")


def test_all_in_is_closed_with_the_wager_that_it_would_be():
    hand = start(under(only(20, 40)), [100] * 3)
    refused(hand, "all in", "restricted", "house sizes")
    assert Action.all_in() in start(under(only(20, 40)), [100, 100, 40]).legal_actions


def test_spans_are_rounded_inward_to_the_smallest_chip():
    hand = start(under(only((21, 34), 37), smallest_chip=5), [100] * 3)
    assert listed(hand) == "fold, call, raise to 25, raise to 30"


def test_a_restriction_cannot_open_what_the_limit_has_closed():
    rules = under(lambda round, options: replace(options, wagers=((1, 99),)), limit=PotLimit())
    assert start(rules, [100] * 3).legal_actions.wagers == ((20, 35),)


def test_an_action_must_pass_every_restriction():
    hand = start(under(only((20, 30)), only((29, 50)), without("fold")), [100] * 3)
    assert listed(hand) == "call, raise to 29, raise to 30"


@pytest.mark.parametrize(
    ("closed", "default", "cheapest"),
    [
        (["check_or_call"], "fold", "raise to 20"),
        (["fold"], "call", "call"),
        (["fold", "check_or_call"], "raise to 20", "raise to 20"),
        (["wagers", "check_or_call"], "fold", "fold"),
    ],
)
def test_the_ready_made_actions_are_always_open(closed, default, cheapest):
    legal = start(under(without(*closed)), [100] * 3).legal_actions
    assert (str(legal.default), str(legal.check_or_call)) == (default, cheapest)
    assert all(action in legal for action in [legal.check_or_fold, *legal.choices()])


def test_an_all_in_for_the_call_is_a_call():
    rules = under(without("wagers"))
    assert play(start(rules, [100, 100, 8]), "all in").bets == (5, 10, 8)
    refused(start(under(without("check_or_call")), [100, 100, 8]), "all in", "restricted")


def test_no_check_raise_holds_for_one_street():
    rules = Rules(5, 10, restrictions=[NoCheckRaise(), LeastOrMost()])
    hand = on_the("flop", rules, [90] * 3, "check, bet 10, raise to 20")
    assert listed(hand) == "fold, call"
    play(hand, "call, call")
    assert listed(hand) == "fold, check, bet 10, bet 70"


def test_it_is_shown_the_betting_so_far_and_all_else_that_is_public():
    rounds = []
    rules = under(lambda round, options: rounds.append(round) or options)
    line = "fold, call, call, check, check, bet 20, all in"
    start(rules, [100, 100, 100, 25], line, board="2c 7d 9h Js", names={1: "bob"})
    round = rounds[-1]
    assert round.earlier_actions == (
        Move(2, "fold", 0, False, "preflop"),
        Move(3, "call", 10, False, "preflop"),
        Move(0, "call", 10, False, "preflop"),
        Move(1, "check", 10, False, "preflop"),
    )
    assert round.actions == (
        Move(0, "check", 0, False, "flop"),
        Move(1, "bet", 20, False, "flop"),
        Move(3, "call", 15, True, "flop"),
    )
    assert (round.live, round.stacks) == ((0, 1, 3), (90, 70, 100, 0))
    assert (round.names, round.boards) == ((None, "bob", None, None), (parse_cards("2c 7d 9h"),))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda options: 1 / 0, "ZeroDivisionError"),
        (lambda options: None, "must be Options"),
        (lambda options: replace(options, wagers=(20, 30)), "pairs"),
        (lambda options: replace(options, fold=0), "True or False"),
        (
            lambda options: options.without("fold", "check_or_call", "wagers", reason=""),
            "no action",
        ),
        (lambda options: options.without("raise", reason=""), "raise"),
    ],
)
def test_nonsense_is_named_and_changes_nothing(answer, words):
    hand = start(under(lambda round, options: answer(options) if round.actions else options), 3)
    before = state(hand)
    with pytest.raises(PluginError, match=words) as caught:
        play(hand, "call")
    assert (caught.value.plugin, state(hand)) == ("Odd", before)


def test_a_reason_reaches_the_terminal_as_text():
    hand = start(under(lambda round, options: options.without("fold", reason="no\x1b[2J")), 3)
    error = fails(hand, lambda: hand.act(Action.fold()), IllegalActionError, "restricted")
    assert "\x1b" not in str(error)


def test_a_restriction_is_told_of_full_wagers_only():
    """TDA 2024 rule 47-A: a raise of just the step is full, and one a chip short is not."""
    seen = []
    rules = under(lambda round, options: seen.append((round.wagers, round.full_bet)) or options)
    start(rules, [100, 100, 100, 29], "raise to 20, all in")
    assert seen == [(1, 10), (2, 20), (2, 20)]


def test_a_closed_check_is_refused_and_the_least_wager_takes_its_place():
    rules = under(
        lambda r, options: options if r.bet else options.without("check_or_call", reason="bet")
    )
    hand = on_the("flop", rules, [90, 90])
    assert not hand.legal_actions.can_check
    assert hand.legal_actions.check_or_call == Action.bet(10)
    refused(hand, "check", "restricted")


def test_with_every_wager_closed_both_bounds_are_0():
    legal = start(under(only()), [100] * 3).legal_actions
    assert (legal.can_raise, legal.min_to, legal.max_to) == (False, 0, 0)


@pytest.mark.parametrize(
    ("spans", "joined"),
    [
        (((20, 30), (31, 40)), ((20, 40),)),
        (((20, 30), (32, 40)), ((20, 30), (32, 40))),
        (((20, 25), (30, 60), (40, 50)), ((20, 25), (30, 60))),
    ],
)
def test_spans_that_touch_or_overlap_are_one(spans, joined):
    rules = under(lambda round, options: replace(options, wagers=spans))
    assert start(rules, [100] * 3).legal_actions.wagers == joined


@pytest.mark.parametrize("wagers", [None, 20, ((20, None),), ((None, 30),), ((20, 20),) * 100_000])
def test_wagers_that_are_not_a_few_pairs_of_numbers_are_nonsense(wagers):
    with pytest.raises(PluginError, match="pairs of whole numbers"):
        start(under(lambda round, options: replace(options, wagers=wagers)), [100] * 3)


def test_a_pot_wager_midway_between_two_open_totals_is_the_larger():
    legal = start(under(only(30, 40)), [100] * 3).legal_actions
    assert legal.pot_wager() == Action.raise_to(40)  # the pot is 35
