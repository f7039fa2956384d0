"""Open Hand History, and the habits of PokerNow's converter."""

import json
from decimal import Decimal

import pytest

from poker_rules.history import parse

from ..samples import BLINDS, OHH, OHH_NET, changed, codes, net, ohh_hand, one, refusal, verdict

SHOWS = ("Showdown", "", (1, "Shows Cards", ["Kh", "Kd"]), (2, "Shows Cards", ["As", "Ac"]))
BOARD = [("Flop", "2c 7d 9h"), ("Turn", "Js"), ("River", "3s")]
SECOND = [("Flop", "Ks 5d 6h"), ("Turn", "Tc"), ("River", "2d")]
SHOVE = ("Preflop", "", *BLINDS, (2, "Raise", 10, True), (0, "Fold"), (1, "Call", 9.8, True))


def cents(content):
    return [int(amount * 100) for amount in net(content).values()]


def test_a_raise_is_the_chips_added():
    assert net(OHH) == OHH_NET
    assert [step.amount for step in one(OHH).steps if step.kind == "bet_or_raise"] == [60, 180]
    assert (one(OHH).id, one(OHH).details["year"]) == ("55", 2024)


def test_hands_may_be_separated_by_blank_lines_or_be_an_array():
    compact = json.dumps(json.loads(OHH))
    for content in f"{OHH}\n\n{OHH}", f"[{compact},{compact}]", compact * 2:
        assert len(list(parse(content))) == 2


def test_a_showdown_may_come_before_the_flop():
    assert cents(ohh_hand(SHOVE, SHOWS, *BOARD, wins={2: 20.1})) == [-10, -1000, 1010]


@pytest.mark.parametrize(
    "streets",
    [BOARD + SECOND, [street for pair in zip(BOARD, SECOND, strict=True) for street in pair]],
)
def test_a_street_that_comes_again_is_a_second_run(streets):
    assert cents(ohh_hand(SHOVE, SHOWS, *streets, wins={2: 10.05, 1: 10.05})) == [-10, 5, 5]


def test_two_boards_with_blinds_are_double_board_holdem():
    calls = ("Preflop", "", *BLINDS, (2, "Fold"), (0, "Call", 0.1), (1, "Check"))
    hand = ohh_hand(calls, BOARD[0], (*SECOND[0], (0, "Check")), BOARD[1], wins={0: 1})
    assert one(hand).rules.variant.boards == 2


def test_a_blind_may_also_owe_a_dead_blind_and_a_top_up():
    posts = (0, "Post Dead", 0.1), (0, "Post Extra Blind", 0.1), (2, "Post BB", 0.2)
    play = (2, "Raise", 0.4), (0, "Fold"), (1, "Fold"), (1, "Stands Up")
    assert cents(ohh_hand(("Preflop", "", *BLINDS, *posts, *play), wins={2: 0.7})) == [-30, -20, 50]


def test_the_blinds_say_where_a_stale_button_really_is():
    assert net(changed(OHH, '"dealer_seat": 3', '"dealer_seat": 2')) == OHH_NET
    no_small = ("Preflop", "", BLINDS[1], (2, "Raise", 0.6), (0, "Fold"), (1, "Fold"))
    assert cents(ohh_hand(no_small, wins={2: 0.4})) == [0, -20, 20]


def test_a_wager_may_be_cut_down_to_what_anyone_can_match():
    play = (2, "Raise", 1), (0, "Fold"), (1, "Raise", 1.1, True), (2, "Raise", 0.3, True)
    hand = ohh_hand(
        ("Preflop", "", *BLINDS, *play), SHOWS, *BOARD, wins={2: 2.7}, stacks=(9, 9, 1.3)
    )
    assert cents(hand) == [-10, -130, 140]
    assert codes(changed(hand, '"starting_stack": 1.3', '"starting_stack": 1.4')) == [
        "raise_too_small"
    ]


def test_players_keep_the_files_order_in_a_report():
    data = json.loads(OHH)
    data["ohh"]["players"].reverse()
    data["ohh"]["players"].append(
        {"id": 8, "seat": 4, "name": "Di", "starting_stack": "1,000.00", "is_sitting_out": True}
    )
    assert list(net(json.dumps(data)).items()) == [*reversed(OHH_NET.items()), ("Di", 0)]


def test_the_noise_of_a_floats_sum_is_not_money():
    assert net(changed(OHH, "1.25", "1.2499999999999998")) == OHH_NET
    assert refusal(changed(OHH, "1.25", "1.2499999999")).code == "too_large"


def test_the_houses_chips_and_separate_pots():
    play = (None, "Add to Pot", 1), *BLINDS, (2, "Fold"), (0, "Fold")
    assert cents(ohh_hand(("Preflop", "", *play), wins={1: 1.2})) == [-10, 110, 0]
    data = json.loads(OHH)
    data["ohh"]["pots"].append(
        {"amount": 0, "player_wins": [{"player_id": 2, "cashout_amount": 1}]}
    )
    assert one(json.dumps(data)).side_pots == (125, 0)


def test_a_tournament_is_not_raked_and_a_hand_without_pots_is_incomplete():
    assert codes(changed(OHH, '"currency"', '"tournament": true, "currency"')) == ["wrong_rake"]
    assert verdict(changed(OHH, '"pots"', '"other"')).status == "incomplete"
    assert verdict(OHH).rake == Decimal("0.05")


def test_a_violation_is_on_its_actions_line():
    hand = changed(OHH, '"amount": 0.6', '"amount": 0.3')
    (fault,) = verdict(hand).violations
    assert hand.split("\n")[fault.line - 1].strip() == '"action": "Raise",'


@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        ('"Holdem"', '"Stud"', "unsupported_game", "Stud"),
        ('"NL"', '"XL"', "malformed", "NL, PL or FL"),
        ('"dealer_seat": 3', '"dealer_seat": [3]', "malformed", "a whole number"),
        ('"dealer_seat": 3,', "", "malformed", '"dealer_seat" is missing'),
        ('"dealer_seat": 3,', '"dealer_seat": 3,,', "malformed", "not valid JSON"),
        ('"starting_stack"', '"stack"', "malformed", '"starting_stack" is missing'),
        ('"id": 1', '"id": 0', "malformed", "two players"),
        ('"player_id": 2', '"player_id": 9', "malformed", "no player has"),
        ('"Fold"', '"Dance"', "malformed", "not an action"),
        ('"Preflop"', '"Third"', "malformed", "no street"),
        ('"amount": 0.6', '"amount": -0.6', "malformed", "negative"),
        ('"amount": 0.6', '"amount": NaN', "malformed", "must be an amount"),
        ('"players": [', '"players": [1,', "malformed", "list of objects"),
        ('"Fold",', '"Mucks Cards", "cards": 5,', "malformed", "list of cards"),
        ("\n}", '\n}\n{"other": 1}', "malformed", 'does not start with "ohh"'),
    ],
)
def test_a_malformed_hand_is_refused_with_its_cause(old, new, code, words):
    error = refusal(changed(OHH, old, new))
    assert error.code == code
    assert words in error.reason
