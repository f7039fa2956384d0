"""A straddle is a live blind: it sets the price, is no raise, and acts last."""

import pytest

from poker_rules import FixedLimit, Rules, Setup
from poker_rules.hand import HandError, Post
from poker_rules.rules import Straddle

from ..helpers import actors, check_down, play, posts, refused, start, turn


def straddled(straddles, stacks=(100,) * 6, *, rules=None, **house):
    rules = (rules or Rules(1, 2)).replace(straddle=Straddle(**house))
    return start(rules, stacks, setup=Setup(straddles=straddles))


def why_refused(*arguments, **house):
    with pytest.raises(HandError) as caught:
        straddled(*arguments, **house)
    assert caught.value.code == "bad_straddle"
    return str(caught.value)


def test_d7_the_minimum_raise_is_to_twice_the_straddle_and_the_flop_bet_is_the_big_blind():
    hand = straddled([2])
    assert (hand.bets, turn(hand)) == ((1, 2, 4, 0, 0, 0), (3, 4, 8))
    assert turn(check_down(hand, "flop")) == (0, 0, 2)


def test_the_straddler_acts_last_with_an_option():
    hand = play(straddled([2]), "call, call, call, call, call")
    assert (actors(hand), turn(hand)) == ([3, 4, 5, 0, 1], (2, 0, 8))


def test_by_house_rule_the_minimum_raise_is_by_one_big_blind():
    assert turn(straddled([2], min_raise="big_blind")) == (3, 4, 6)


def test_a_straddle_does_not_lower_the_raise_below_the_minimum_bet():
    assert turn(straddled([2], rules=Rules(1, 2, min_bet=6))) == (3, 4, 10)
    assert turn(straddled([2], rules=Rules(1, 2, min_bet=4), min_raise="big_blind")) == (3, 4, 8)


def test_a_voluntary_straddle_need_not_be_posted():
    assert turn(straddled([])) == (2, 2, 4)


def test_after_a_button_straddle_the_small_blind_starts():
    hand = straddled([5], position="button")
    assert actors(check_down(hand, "flop")) == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("position", "seats"),
    [
        ("under_the_gun", {2}),
        ("button", {5}),
        ("either", {2, 5}),
        ("mississippi", {2, 3, 4, 5}),
        ("any", {0, 1, 2, 3, 4, 5}),
    ],
)
def test_the_house_says_which_seats_may_straddle(position, seats):
    for seat in range(6):
        if seat in seats:
            hand = straddled([seat], position=position)
            assert (hand.bets[seat], hand.stacks[seat], hand.to_act) == (4, 96, (seat + 1) % 6)
        else:
            assert f"seat {seat} may not" in why_refused([seat], position=position)


def test_heads_up_nobody_is_under_the_gun():
    assert "nobody" in why_refused([1], [100, 100])
    assert straddled([], [100, 100], compulsory=True).bets == (2, 1)


def test_a_restraddle_doubles_and_may_come_from_any_other_seat():
    hand = straddled([2, 4], restraddles=1)
    assert (hand.bets, turn(hand)) == ((1, 2, 4, 0, 8, 0), (5, 8, 16))
    assert straddled([2, 1, 3], restraddles=None).bets == (1, 8, 4, 16, 0, 0)
    assert "seat 2 may not" in why_refused([2, 2], restraddles=1)


def test_where_any_seat_may_straddle_a_player_may_restraddle_himself():
    assert straddled([2, 2], position="any", restraddles=1).bets[2] == 8


def test_the_house_limits_the_number_of_restraddles():
    assert "0 re-straddles, not 1" in why_refused([2, 3])
    assert "1 re-straddles, not 2" in why_refused([2, 3, 4], restraddles=1)


def test_the_house_sets_the_size_or_leaves_it_to_the_player():
    assert turn(straddled([2], big_blinds=3)) == (3, 6, 12)
    assert turn(straddled([(2, 4)])) == (3, 4, 8)
    assert "for 4, not 5" in why_refused([(2, 5)])
    assert turn(straddled([(2, 7)], big_blinds=None)) == (3, 7, 14)
    assert turn(straddled([2], big_blinds=None)) == (3, 4, 8)
    assert "more than 2, not 2" in why_refused([(2, 2)], big_blinds=None)


def test_a_straddle_must_be_posted_in_full():
    assert straddled([2], [100, 100, 4, 100]).all_in == (2,)
    assert straddled([1], [100, 4, 100, 100], position="any").all_in == (1,)
    assert "has 3" in why_refused([2], [100, 100, 3, 100])


def test_a_chosen_straddle_is_made_of_whole_chips_unless_it_is_all_in():
    house = {"rules": Rules(5, 10, smallest_chip=5), "big_blinds": None}
    assert "chips of 5" in why_refused([(2, 22)], **house)
    assert straddled([(2, 25)], **house).bets[2] == 25
    assert straddled([(2, 22)], [100, 100, 22, 100], **house).bets[2] == 22


def test_a_compulsory_straddle_is_posted_by_whoever_has_the_chips():
    rules = Rules(1, 2, straddle=Straddle(compulsory=True))
    assert posts(start(rules, [100, 100, 4, 100]))[2:] == [(2, "straddle", 4)]
    assert posts(start(rules, [100, 100, 3, 100]))[2:] == []
    assert posts(straddled([2, 3], compulsory=True, restraddles=1))[3:] == [(3, "straddle", 8)]


def test_a_live_post_counts_toward_a_compulsory_straddle_and_one_as_large_replaces_it():
    rules, stacks = Rules(1, 2, straddle=Straddle(compulsory=True)), [100, 100, 4, 100]
    assert start(rules, stacks, setup=Setup(posts=[Post(2, live=2)])).bets == (1, 2, 4, 0)
    assert start(rules, stacks, setup=Setup(posts=[Post(3, live=4)])).bets == (1, 2, 0, 4)


def test_an_absent_player_owes_no_compulsory_straddle():
    rules = Rules(1, 2, straddle=Straddle(compulsory=True))
    assert start(rules, 4, setup=Setup(absent=[2])).bets == (1, 2, 0, 0)


def test_a_straddle_does_not_count_toward_the_limit_cap():
    hand = play(straddled([2], rules=Rules(1, 2, limit=FixedLimit())), "raise to 6, raise to 8")
    refused(play(hand, "raise to 10"), "raise to 12", "capped")


def test_rules_without_straddles_refuse_one():
    with pytest.raises(HandError, match="no straddles") as caught:
        start(Rules(1, 2), 4, setup=Setup(straddles=[2]))
    assert caught.value.code == "bad_straddle"
