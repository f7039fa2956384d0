"""What a hand accepts as its stacks, seats and setup, and how it refuses the rest."""

import copy
import pickle

import numpy
import pytest

from poker_rules import Action, Card, Hand, PokerError, Rules, Setup, Table
from poker_rules.hand import HandError, Post

from .helpers import BLINDS, check_down, fails, play, start, state


def refusal(build):
    with pytest.raises(HandError) as caught:
        build()
    return caught.value.code, str(caught.value)


@pytest.mark.parametrize(
    "stacks", [(200, 300), range(200, 301, 100), iter([200, 300]), numpy.array([200, 300])]
)
def test_stacks_come_in_any_ordered_collection_and_become_plain_ints(stacks):
    hand = Hand(BLINDS, stacks, button=numpy.int8(1))
    assert hand.starting_stacks == (200, 300)
    assert set(map(type, (*hand.stacks, hand.button))) == {int}


def test_the_callers_list_is_neither_changed_nor_kept():
    stacks = [200, 300]
    hand = Hand(BLINDS, stacks)
    assert stacks == [200, 300]
    stacks[0] = 0
    assert hand.stacks == (100, 250)


def test_very_large_stacks_are_counted_exactly():
    hand = start(BLINDS, [10**30 + 1, 10**30], "all in, call", board="AsKsQsJsTs")
    assert (hand.total_pot, hand.payoffs) == (2 * 10**30, (0, 0))


@pytest.mark.parametrize("stack", [-1, 200.0, float("nan"), True, "200", None, Card("As"), 10**200])
def test_a_stack_is_a_whole_number_of_chips(stack):
    code, message = refusal(lambda: Hand(BLINDS, [200, stack, 200]))
    assert (code, "seat 1" in message) == ("bad_chips", True)


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ({"rules": None}, "wrong_type", "Rules"),
        ({"rules": Rules}, "wrong_type", "Rules"),
        ({"stacks": 200}, "wrong_type", "stacks"),
        ({"stacks": "200"}, "wrong_type", "stacks"),
        ({"stacks": {0: 200, 1: 200}}, "wrong_type", "stacks"),
        ({"stacks": {100, 200}}, "wrong_type", "stacks"),
        ({"stacks": []}, "player_count", "not 0"),
        ({"stacks": [200, 0]}, "player_count", "not 1"),
        ({"stacks": [200] * 11}, "player_count", "2 to 10"),
        ({"button": 3}, "bad_seat", "no seat 3"),
        ({"button": -1}, "bad_seat", "-1"),
        ({"button": True}, "bad_seat", "True"),
        ({"button": 1.0}, "bad_seat", "1.0"),
        ({"hole_cards": "AsKs"}, "wrong_type", "hole_cards"),
        ({"hole_cards": ["AsKs"]}, "bad_seat", "3 seats"),
        ({"hole_cards": {1: "AsKs"}}, "bad_seat", "seat 1 is empty"),
        ({"hole_cards": {5: None}}, "bad_seat", "no seat 5"),
        ({"hole_cards": {"ann": "AsKs"}}, "bad_seat", "ann"),
        ({"manual_deal": "false"}, "wrong_type", "manual_deal"),
        ({"manual_showdown": None}, "wrong_type", "manual_showdown"),
    ],
)
def test_a_hand_that_cannot_be_set_up_is_refused_with_the_cause(arguments, code, words):
    found, message = refusal(lambda: Hand(**{"rules": BLINDS, "stacks": [9, 0, 9], **arguments}))
    assert (found, words in message) == (code, True)


def test_the_text_false_does_not_turn_hidden_cards_up():
    code, message = refusal(lambda: Hand(BLINDS, [200, 200]).describe(hole_cards="false"))
    assert (code, message) == ("wrong_type", "hole_cards is True or False, not 'false'")


@pytest.mark.parametrize(
    ("facts", "code"),
    [
        ({"straddles": 2}, "wrong_type"),
        ({"straddles": [(1, 2, 3)]}, "wrong_type"),
        ({"straddles": [(2, 4.0)]}, "bad_chips"),
        ({"posts": [(2, 100)]}, "wrong_type"),
        ({"blinds": (0,)}, "wrong_type"),
        ({"blinds": (0, "1")}, "bad_seat"),
        ({"antes": [1, -1]}, "bad_chips"),
        ({"absent": [-1]}, "bad_seat"),
        ({"runs": 1.5}, "bad_chips"),
        ({"bomb_pot": 1}, "wrong_type"),
        ({"dead_small_blind": "no"}, "wrong_type"),
    ],
)
def test_a_setup_checks_its_own_types(facts, code):
    assert refusal(lambda: Setup(**facts))[0] == code


def test_a_post_checks_its_own_types():
    assert refusal(lambda: Post(None))[0] == "bad_seat"
    assert (
        refusal(lambda: Post(0, live=-1))[0] == refusal(lambda: Post(0, dead=0.5))[0] == "bad_chips"
    )


def test_a_setup_is_a_frozen_value_that_prints_back():
    setup = Setup(straddles=[2, [3, 8]], posts=[Post(4, live=2)], antes=[1] * 5, blinds=[0, 1])
    assert len({setup, eval(repr(setup)), pickle.loads(pickle.dumps(setup))}) == 1
    assert repr(Setup()) == "Setup()"


@pytest.mark.parametrize("duplicate", [Hand.copy, copy.copy, copy.deepcopy])
def test_a_copy_has_the_same_cards_to_come_even_from_the_secure_source(duplicate):
    hand = start(BLINDS, 3, "call", rng=None)
    twin, before = duplicate(hand), state(hand)
    check_down(twin)
    assert state(hand) == before
    assert state(check_down(hand)) == state(twin)


def test_a_copy_of_a_half_dealt_hand_is_dealt_on_by_itself():
    hand = start(BLINDS, 2, manual_deal=True)
    hand.deal("AsKs")
    hand.copy().deal("QhQd")
    assert (hand.deal_to, hand.hole_cards[1]) == (1, ())


def test_a_tables_hand_is_read_only_and_its_copy_is_free():
    table = Table(BLINDS, seats=2, button=0, rng=1)
    table.sit("ann", 500)
    table.sit("bob", 500)
    table.start_hand()
    hand = table.hand
    changes = (hand.act, Action.call()), (hand.forfeit, 0), (hand.deal, "As"), (hand.show, 0)
    for change, argument in changes:
        fails(hand, lambda: change(argument), HandError, "read_only", "table.act")  # noqa: B023
    assert play(hand.copy(), "fold").is_over


def test_a_missing_seat_is_refused_with_the_last_one():
    with pytest.raises(PokerError, match="no seat 3, only 0 to 2"):
        Hand(Rules(), [50] * 3, button=3)


def test_names_are_text_and_an_empty_seat_may_have_one():
    assert Hand(Rules(), [50, 0, 50], names=["ann", "bob", "cy"]).live == (0, 2)
    with pytest.raises(PokerError, match="a name is text"):
        Hand(Rules(), [50, 50], names=["ann", 7])
