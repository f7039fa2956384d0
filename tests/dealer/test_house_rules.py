"""Rulings in other games, and where a restriction closes what the book would hold a player to."""

import pytest

from poker_rules import Action, PotLimit
from poker_rules.dealer import Chips, DealerError, correct_wager, rule_on
from poker_rules.rules import Variant
from tests.strategies import LeastOrMost, NoCheckRaise

from .spots import NoFolding, NoLimping, flop, outcome, play, preflop


@pytest.mark.parametrize("motion", ["call", Chips(100), Chips(5, 5)])
def test_a_forbidden_call_leaves_the_player_what_is_open(motion):
    ruling = rule_on(preflop(10, stacks={2: 500}, restrictions=[NoLimping()]), motion)
    assert outcome(ruling) == ("player: fold | raise to 20 | raise to 500", "house rule")
    assert "raise or fold" in ruling.reason


def test_a_forbidden_fold_is_no_choice_after_an_undercall():
    hand = flop(10, "bet 100, raise to 1000", restrictions=[NoFolding()])
    assert outcome(rule_on(hand, Chips(100))) == ("call", "51-B")


def test_a_forbidden_raise_is_a_call():
    hand = flop(10, "check, bet 100, fold", players=3, restrictions=[NoCheckRaise()])
    assert outcome(rule_on(hand, "raise to 300")) == ("call", "43-B")


@pytest.mark.parametrize(("to", "allowed"), [(300, 200), (800, 1000)])
def test_a_wager_in_a_gap_goes_to_the_nearer_side(to, allowed):
    hand = play(flop(100, stacks={1: 1000}, restrictions=[LeastOrMost()]), "bet 100")
    assert rule_on(hand, f"raise to {to}").action == Action.raise_to(allowed)
    assert correct_wager(hand, to).to == allowed


def test_a_correction_gives_nobody_a_forbidden_raise():
    hand = flop(10, "check, check", restrictions=[NoCheckRaise()], players=3)
    assert correct_wager(hand, 5, [(0, Action.raise_to(30))]).actions[1] == Action.call()


def test_omaha_is_ruled_on_as_holdem_is():
    hand = preflop(10, limit=PotLimit(), variant=Variant(4, must_play=2))
    assert outcome(rule_on(hand, "pot")) == ("raise to 35", "54")


def test_there_is_no_ruling_on_a_discard():
    with pytest.raises(DealerError, match="discard"):
        rule_on(preflop(10, variant=Variant(3, discards=1)), "call")
