"""Actions as they are typed at the terminal, and their agreement with spoken ones."""

import pytest

from poker_rules import Action, FixedLimit, Hand, PokerError, PotLimit, Rules
from poker_rules.dealer import rule_on
from poker_rules.dealer._internal import typed_action

from .spots import flop


def meaning(line, *before, rules=None):
    hand = Hand(rules or Rules(5, 10), [2000] * 3)
    for action in before:
        hand.act(Action.parse(action))
    return typed_action(line, hand.view(hand.to_act))


@pytest.mark.parametrize(
    ("lines", "action"),
    [
        (["r 60", "r60", "raise to 60", "  RAISE  60 ", "60", "bet 60", "2/1"], "raise to 60"),
        (["1,200", "r 1,200"], "raise to 1200"),
        (["pot", "Pot", "raise pot", "bet pot", "raise to pot"], "raise to 35"),
        (["2/5 pot", "min", "r min", "min-raise", "40%", "1x"], "raise to 20"),
        (["3x", "raise 3x", "80% pot"], "raise to 30"),
        (["2.5x"], "raise to 25"),
        (["max"], "raise to 2000"),
        (["all in", "all-in", "a", "shove"], "all in"),
        (["c", "call", "call 10"], "call"),
        (["f", "fold"], "fold"),
    ],
)
def test_input_is_read_as_people_type_it(lines, action):
    assert {meaning(line) for line in lines} == {Action.parse(action)}


def test_the_same_words_fit_the_moment():
    flop = "call", "call", "check"
    assert meaning("c", *flop) == Action.check()
    assert meaning("r 20", *flop) == Action.bet(20)
    assert meaning("half", *flop) == Action.bet(15)
    assert meaning("r", rules=Rules(limit=FixedLimit())) == Action.raise_to(4)
    assert meaning("max", rules=Rules(limit=PotLimit())) == Action.raise_to(7)
    all_in, rules = ("all in", "call", "fold"), Rules(max_runs=2)
    assert {meaning(line, *all_in, rules=rules) for line in ("2", "twice")} == {Action.run(2)}


@pytest.mark.parametrize("line", ["r", "call 50", "1/0", "r -5", "6.5", "9" * 5000, "²", "1,2"])
def test_what_is_unclear_is_not_guessed(line):
    with pytest.raises(PokerError):
        meaning(line)


@pytest.mark.parametrize(
    ("bet", "options", "words", "to"),
    [
        (3, {}, "2.5x", 8),
        (5, {}, "2.5x", 13),
        (3, {}, "raise 2.4x", 7),
        (3, {}, "4.25bb", 9),
        (6, {"smallest_chip": 2}, "2.5x", 16),
        (10, {}, "raise 2x more", 30),
        # Six limpers, the bet and the call make a pot of 32.
        (10, {"limit": PotLimit()}, "75% pot", 34),
        (10, {"limit": PotLimit()}, "3/4 pot", 34),
        (10, {"limit": PotLimit()}, "half the pot", 26),
        (10, {"limit": PotLimit()}, "pot", 42),
    ],
)
def test_a_size_comes_to_the_same_typed_or_spoken(bet, options, words, to):
    hand = flop(2 * options.get("smallest_chip", 1), f"bet {bet}", **options)
    assert typed_action(words, hand.view(hand.to_act)) == Action.raise_to(to)
    assert rule_on(hand, words).action == Action.raise_to(to)


def test_a_multiple_of_the_pot_may_be_typed():
    assert {meaning(line) for line in ("2x pot", "200%", "r 2/1")} == {Action.raise_to(60)}


@pytest.mark.parametrize("line", ["Th", "10h", "d th", "discard Th", "T♥"])
def test_a_discard_is_typed_with_or_without_the_word(line):
    hand = Hand(Rules.preset("pineapple"), [50, 50], hole_cards=["AsThKd", "2c2d7h"])
    assert typed_action(line, hand.view(hand.to_act)) == Action.discard("Th")
