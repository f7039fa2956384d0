"""Actions as values and as text, and the list of those that are legal."""

import copy
import pickle

import numpy
import pytest

from poker_rules import Action, CardError, IllegalActionError, PotLimit, Rules, parse_cards
from poker_rules.hand import ActionError, HandError

from ..helpers import BLINDS, DEEP, check_down, fails, on_the, play, refused, start

TYPED = {
    Action.fold(): ["fold", "F", " folds. "],
    Action.check(): ["check", "x", "k", "CHECKS"],
    Action.call(): ["call", "c", "Call!"],
    Action.all_in(): ["all in", "all-in", "All_In", "allin", "shove"],
    Action.bet(20): ["bet 20", "b20", "bets  20"],
    Action.raise_to(1200): ["raise to 1200", "raise 1,200", "r 1 200", "re-raise to 1200"],
    Action.run(2): ["run twice", "run it 2 times", "run it two times"],
    Action.show(): ["show", "shows"],
    Action.show("As Th"): ["show AsTh", "show as, 10h", "show A♠ T♥"],
    Action.muck(): ["muck"],
}


@pytest.mark.parametrize("action", TYPED, ids=str)
def test_an_action_is_read_as_people_type_it(action):
    assert {Action.parse(text) for text in TYPED[action]} == {action}


@pytest.mark.parametrize("action", TYPED, ids=str)
def test_an_action_is_a_value_that_prints_and_pickles_back(action):
    assert Action.parse(str(action)) == eval(repr(action)) == action
    assert pickle.loads(pickle.dumps(action)) == action
    assert [action == other for other in (*TYPED, str(action))].count(True) == 1
    with pytest.raises(AttributeError):
        action.amount = 1


def test_an_action_gives_its_parts():
    assert (Action.raise_to(6).kind, Action.raise_to(6).amount) == ("raise", 6)
    assert (Action.call().amount, Action.show("AsKs").cards) == (0, parse_cards("AsKs"))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "bet",
        "bet -5",
        "bet 2.5",
        "bet 1,20",
        "bet ٣",
        "fold call",
        "bet " + "9" * 5000,
        None,
        6,
    ],
    ids=lambda text: ascii(text)[:20],
)
def test_text_that_names_no_action_is_refused(text):
    with pytest.raises(ActionError) as caught:
        Action.parse(text)
    assert caught.value.code == "unreadable_action"
    assert len(str(caught.value)) < 200


def test_a_raise_by_an_amount_is_refused_and_not_misread():
    with pytest.raises(ActionError, match="total"):
        Action.parse("raise by 40")


def test_a_show_of_something_that_is_no_card_names_it():
    with pytest.raises(CardError, match="zz"):
        Action.parse("show zz")


@pytest.mark.parametrize("build", [Action.bet, Action.raise_to, Action.run])
@pytest.mark.parametrize(
    "amount", [6.0, float("nan"), True, "6", None, parse_cards("2d")[0], numpy.float64(6)], ids=repr
)
def test_an_amount_is_a_whole_number(build, amount):
    with pytest.raises(ActionError) as caught:
        build(amount)
    assert caught.value.code == "bad_amount"


def test_anything_with_an_index_is_an_amount():
    action = Action.raise_to(numpy.int16(6))
    assert (action, type(action.amount)) == (Action.raise_to(6), int)


def test_the_board_is_run_at_least_once():
    with pytest.raises(ActionError, match="not 0"):
        Action.run(0)


def test_facing_a_bet_the_ready_actions_are_a_call_a_fold_and_a_raise():
    legal = start(Rules(1, 2), [50, 50, 6]).legal_actions
    assert (legal.can_fold, legal.can_check, legal.to_call, legal.step) == (True, False, 2, 1)
    assert (legal.check_or_call, legal.check_or_fold) == (Action.call(), Action.fold())
    assert legal.default == Action.fold()
    assert list(legal) == [Action.fold(), Action.call(), *map(Action.raise_to, (4, 5, 6))]
    assert repr(legal) == "<LegalActions: fold, call 2, raise to 4-6>"
    assert legal.to_dict() == {
        "actions": ["fold", "call", "raise"],
        "default": "fold",
        "can_fold": True,
        "can_check": False,
        "to_call": 2,
        "can_raise": True,
        "min_to": 4,
        "max_to": 6,
        "step": 1,
        "max_runs": 0,
    }


def test_with_no_bet_they_are_a_check_and_a_bet():
    legal = on_the("flop", Rules(1, 2), [2, 50]).legal_actions
    assert legal.default == legal.check_or_call == legal.check_or_fold == Action.check()
    assert (legal.can_raise, legal.bet_or_raise(2), legal.to_call) == (True, Action.bet(2), 0)
    assert str(legal) == "fold, check, bet 2"


def test_with_no_raise_open_the_bounds_are_zero():
    legal = start(Rules(1, 2), [50, 50, 2]).legal_actions
    assert (legal.can_raise, legal.min_to, legal.max_to, len(legal)) == (False, 0, 0, 2)
    assert (str(legal), legal.to_dict()["actions"]) == ("fold, call 2", ["fold", "call"])
    assert legal.choices() == [Action.fold(), Action.call()]
    with pytest.raises(IllegalActionError) as caught:
        legal.pot_wager()
    assert caught.value.code == "not_enough_chips"


def test_once_the_betting_is_over_the_ready_actions_are_the_default():
    legal = start(BLINDS.replace(max_runs=3), 2, "all in, call").legal_actions
    assert legal.check_or_call == legal.check_or_fold == Action.run(1)
    assert (legal.can_fold, legal.can_check, legal.can_raise, legal.to_call) == (0, 0, 0, 0)
    assert (legal.min_to, legal.max_to, legal.choices()) == (0, 0, list(legal))
    assert (legal.to_dict()["actions"], legal.to_dict()["max_runs"]) == (["run"], 3)
    with pytest.raises(IllegalActionError, match="betting is over"):
        legal.pot_wager()


@pytest.mark.parametrize(
    ("legal", "code"),
    [
        (start(BLINDS, 2, "fold").legal_actions, "hand_over"),
        (start(BLINDS, 2, manual_deal=True).legal_actions, "wrong_phase"),
        (start(BLINDS, 2).view(0).legal_actions, "out_of_turn"),
    ],
)
def test_when_no_player_is_to_act_the_list_is_empty_and_falsy(legal, code):
    assert (bool(legal), len(legal), list(legal), str(legal)) == (False, 0, [], "nothing")
    assert not any(action in legal for action in TYPED)
    assert (legal.to_dict()["default"], legal.to_dict()["max_runs"]) == (None, 0)
    with pytest.raises(IllegalActionError) as caught:
        legal.default  # noqa: B018
    assert caught.value.code == code


@pytest.mark.parametrize(
    ("fraction", "to"), [(0, 20), (0.33, 20), (0.5, 25), (0.75, 30), (1, 35), (99, 98)]
)
def test_a_pot_wager_is_the_nearest_legal_one(fraction, to):
    legal = start(Rules(5, 10, smallest_chip=5), [DEEP, DEEP, 98]).legal_actions
    assert legal.pot_wager(fraction) == Action.raise_to(to)


@pytest.mark.parametrize("fraction", [-1, -0.5, float("nan"), float("inf"), "half", None, True])
def test_a_pot_fraction_is_a_number_from_zero_up(fraction):
    legal = start(BLINDS, 3).legal_actions
    for attempt in legal.pot_wager, legal.choices, lambda each: legal.choices([each]):
        with pytest.raises(ActionError) as caught:
            attempt(fraction)
        assert caught.value.code == "bad_amount"


def test_the_short_list_has_half_pot_pot_and_the_most_and_no_needless_fold():
    legal = on_the("flop", BLINDS, [900, DEEP, DEEP]).legal_actions
    assert legal.choices() == [Action.check(), *map(Action.bet, (150, 300, 900))]


def test_legal_actions_are_a_value_that_outlives_its_turn():
    hand = start(BLINDS.replace(limit=PotLimit()), 3)
    legal, words = hand.legal_actions, str(hand.legal_actions)
    assert len({legal, hand.copy().legal_actions, pickle.loads(pickle.dumps(legal))}) == 1
    assert legal not in (play(hand, "call").legal_actions, words)
    check_down(hand)
    assert (str(legal), legal.max_to, legal.pot_wager()) == (words, 350, Action.raise_to(350))


@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))]
)
def test_copied_actions_and_hands_play_like_the_originals(duplicate):
    hand = start(BLINDS, 3)
    for text in "call", "fold", "check", "bet 100", "all in", "call":
        hand = duplicate(hand)
        hand.act(duplicate(Action.parse(text)))
    assert [pot.amount for pot in hand.pots] == [2 * DEEP + 50]


def test_each_wrong_kind_of_action_has_its_code():
    facing, free = start(BLINDS, 3), on_the("flop", BLINDS, 3)
    refused(facing, "check", "cannot_check", 100)
    refused(facing, "bet 300", "cannot_bet", 100)
    refused(facing, "run twice", "wrong_phase")
    refused(free, "call", "nothing_to_call")
    refused(free, "raise to 300", "nothing_to_raise")
    refused(start(BLINDS, 2, "fold"), "check", "hand_over")
    refused(start(BLINDS, 2, "fold"), "show", "hand_over")


@pytest.mark.parametrize("amount", [0, -200])
def test_a_wager_of_nothing_or_less_is_too_small(amount):
    hand = on_the("flop", BLINDS, 2)
    fails(hand, lambda: hand.act(Action.bet(amount)), IllegalActionError, "bet_too_small")


@pytest.mark.parametrize("thing", ["call", None, 100, Action.call, [Action.call()]])
def test_something_that_is_no_action_is_refused(thing):
    hand = start(BLINDS, 3)
    assert thing not in hand.legal_actions
    error = fails(hand, lambda: hand.act(thing), IllegalActionError, "not_an_action")
    assert ("Action.parse" in str(error)) == isinstance(thing, str)


def test_an_action_may_say_whose_it_is():
    hand, call = start(BLINDS, 3), Action.call()
    fails(
        hand, lambda: hand.act(call, seat=0), IllegalActionError, "out_of_turn", "seat 2", "seat 0"
    )
    fails(hand, lambda: hand.act(call, seat=7), HandError, "bad_seat", 7)
    hand.act(call, seat=2)
    assert hand.to_act == 0


def test_a_refusal_crosses_a_process_boundary_whole():
    hand = start(BLINDS, 3)
    error = fails(hand, lambda: play(hand, "raise to 150"), ValueError, "raise_too_small")
    twin = pickle.loads(pickle.dumps(error))
    assert (twin.code, str(twin), twin.legal) == (error.code, str(error), error.legal)
