"""Who posts, who acts first, and what a short blind changes."""

import pytest

from poker_rules import Hand, Rules, Setup
from poker_rules.hand import HandError, Post, Posted

from ..helpers import (
    BLINDS,
    DEEP,
    actors,
    check_down,
    events,
    play,
    posts,
    pots,
    ranked,
    refunds,
    refused,
    start,
    turn,
)


def test_the_two_seats_left_of_the_button_post_and_the_next_acts_first():
    hand = start(BLINDS, [1000] * 5, button=1)
    assert (hand.button, hand.small_blind_seat, hand.big_blind_seat) == (1, 2, 3)
    assert hand.bets == (0, 0, 50, 100, 0)
    assert hand.stacks == (1000, 1000, 950, 900, 1000)
    assert turn(hand) == (4, 100, 200)


def test_the_button_defaults_to_the_last_occupied_seat_and_empty_seats_are_passed_over():
    hand = start(BLINDS, [0, 500, 0, 500, 500, 0])
    assert (hand.button, hand.small_blind_seat, hand.big_blind_seat) == (4, 1, 3)
    assert hand.live == (1, 3, 4)
    assert actors(check_down(hand, "turn")) == [4, 1, 3, 1, 3, 4]
    assert [len(cards) for cards in hand.hole_cards] == [0, 2, 0, 2, 2, 0]


def test_later_streets_start_with_the_first_player_able_to_act_left_of_the_button():
    hand = start(BLINDS, [DEEP, 100, DEEP, DEEP], "call, call, fold")
    assert (hand.street, hand.to_act) == ("flop", 2)


def test_after_fold_fold_call_the_big_blind_may_check_or_raise():
    hand = start(BLINDS, 4, "fold, fold, call")
    assert turn(hand) == (1, 0, 200)
    assert hand.legal_actions.can_check


def test_heads_up_the_button_posts_the_small_blind_and_is_first_preflop_and_last_afterwards():
    hand = start(Rules(1, 2), 2)
    assert (hand.button, hand.small_blind_seat, hand.big_blind_seat) == (1, 1, 0)
    assert actors(check_down(hand)) == [1, 0, 0, 1, 0, 1, 0, 1]


def test_two_left_in_the_pot_are_not_heads_up():
    assert actors(check_down(start(BLINDS, 3, "fold"), "turn")) == [2, 0, 1, 0, 1]


def test_a_walk_pays_the_big_blind_the_small_one():
    hand = start(BLINDS, 3, "fold, fold")
    assert (hand.is_over, hand.payoffs, hand.board) == (True, (-50, 50, 0), ())
    assert refunds(hand) == [(1, 50)]


def test_nobody_waits_for_a_big_blind_who_posted_his_last_chip():
    hand = start(Rules(1, 2), [100, 2, 100], "call, call")
    assert (hand.street, hand.to_act, hand.all_in) == ("flop", 0, (1,))
    assert [event.all_in for event in events(hand, Posted)] == [False, True]


def test_d1_others_call_the_full_big_blind_however_short_it_was():
    hand = start(BLINDS, [DEEP, 60, DEEP])
    assert hand.bets == (50, 60, 0)
    assert turn(hand) == (2, 100, 200)


def test_d2_a_small_blind_that_covers_the_short_big_blind_gets_no_turn():
    hand = start(BLINDS, [30, 1000], **ranked(1, 2))
    assert (hand.is_over, actors(hand), refunds(hand)) == (True, [], [(1, 20)])
    assert pots(hand) == [(60, (0, 1))]


def test_a_small_blind_that_just_equals_the_short_big_blind_gets_no_turn():
    hand = start(BLINDS, [50, 1000])
    assert (hand.is_over, actors(hand), refunds(hand)) == (True, [], [])


def test_d3_the_only_player_with_chips_owes_no_more_than_the_short_blind():
    hand = start(BLINDS, [80, 1000])
    assert turn(hand) == (1, 30, None)
    assert pots(play(hand.copy(), "call")) == [(160, (0, 1))]
    assert play(hand, "fold").stacks == (130, 950)


def test_d4_a_call_of_a_short_blind_is_refunded_down_to_the_folded_small_blind():
    hand = start(BLINDS, [DEEP, 30, DEEP], "call, fold", **ranked(3, 1, 2))
    assert refunds(hand) == [(2, 50)]
    assert pots(hand) == [(90, (1, 2)), (40, (2,))]
    assert hand.payoffs == (-50, 60, -10)


def test_a_short_small_blind_is_all_in_for_what_he_has():
    hand = check_down(start(BLINDS, [20, DEEP, DEEP], **ranked(1, 2, 3)))
    assert pots(hand) == [(60, (0, 1, 2)), (160, (1, 2))]
    assert hand.payoffs == (40, 60, -100)


def test_a_hand_in_which_the_blinds_put_everyone_all_in_plays_itself():
    hand = start(BLINDS, [100, 40], **ranked(2, 1))
    assert (hand.is_over, hand.stacks) == (True, (60, 80))


def test_with_a_dead_small_blind_the_buttons_neighbour_posts_the_big_one():
    hand = start(BLINDS, 3, setup=Setup(dead_small_blind=True))
    assert (hand.small_blind_seat, hand.big_blind_seat) == (None, 0)
    assert (hand.bets, turn(hand)) == ((100, 0, 0), (1, 100, 200))


def test_a_dead_button_lies_on_an_empty_seat():
    hand = start(BLINDS, [DEEP, 0, DEEP, DEEP], button=1)
    assert (hand.button, hand.small_blind_seat, hand.big_blind_seat) == (1, 2, 3)
    assert actors(check_down(hand, "turn")) == [0, 2, 3, 2, 3, 0]


def test_rules_without_a_small_blind_leave_the_big_blind_in_its_seat():
    hand = start(Rules(0, 100), 3)
    assert (hand.small_blind_seat, hand.big_blind_seat, hand.bets) == (None, 1, (0, 100, 0))


def test_equal_blinds_both_have_an_option():
    hand = start(Rules(100, 100), 2)
    assert turn(hand) == (1, 0, 200)
    assert turn(play(hand, "check")) == (0, 0, 200)


def test_the_blinds_may_be_given_to_any_seats():
    hand = start(BLINDS, 4, setup=Setup(blinds=(1, 3)))
    assert (hand.bets, hand.to_act) == ((0, 50, 0, 100), 0)
    assert start(BLINDS, 4, setup=Setup(blinds=(None, 2))).bets == (0, 0, 100, 0)


def test_with_no_blinds_the_first_wager_is_a_bet_from_the_buttons_left():
    hand = start(Rules(50, 100, ante=10), 3, setup=Setup(blinds=(None, None)))
    assert (hand.big_blind_seat, turn(hand)) == (None, (0, 0, 100))
    refused(hand, "raise to 200", "nothing_to_raise")
    assert turn(play(hand, "bet 100")) == (1, 100, 200)


def test_a_missed_blind_is_live_for_the_big_blind_only_and_keeps_an_option():
    hand = start(BLINDS, [1000] * 4, "call", setup=Setup(posts=[Post(3, live=100, dead=50)]))
    assert posts(hand)[2:] == [(3, "live_blind", 100), (3, "dead_blind", 50)]
    assert (hand.bets, hand.stacks[3], hand.total_pot) == ((50, 100, 100, 100), 850, 400)
    assert turn(hand) == (3, 0, 200)


def test_a_dead_blind_joins_the_main_pot_and_is_never_refunded():
    setup = Setup(posts=[Post(3, dead=50)])
    hand = start(BLINDS, [DEEP, DEEP, 10, DEEP], "call, call, fold, check", setup=setup)
    assert pots(hand) == [(50 + 4 * 10, (1, 2, 3)), (40 + 90 + 90, (1, 3))]


def test_a_live_post_on_a_blinds_seat_tops_it_up():
    hand = start(BLINDS, 3, setup=Setup(posts=[Post(0, live=100), Post(1, live=60)]))
    assert posts(hand)[2:] == [(0, "live_blind", 50)]


def test_a_live_post_above_the_big_blind_is_the_bet_to_match():
    assert turn(start(BLINDS, 4, setup=Setup(posts=[Post(3, live=150)]))) == (2, 150, 250)


def test_a_short_player_posts_the_live_part_first():
    hand = start(BLINDS, [DEEP, DEEP, 120], setup=Setup(posts=[Post(2, live=100, dead=50)]))
    assert posts(hand)[2:] == [(2, "live_blind", 100), (2, "dead_blind", 20)]


@pytest.mark.parametrize(
    ("setup", "code", "words"),
    [
        (Setup(blinds=(1, 1)), "bad_setup", "both blinds"),
        (Setup(blinds=(1, None)), "bad_setup", "needs a big blind"),
        (Setup(blinds=(0, 1), dead_small_blind=True), "bad_setup", "either"),
        (Setup(antes=[1, 1]), "bad_setup", "4 seats"),
        (Setup(bomb_pot=True), "bad_setup", "no bomb pots"),
        (Setup(runs=2), "bad_setup", "not 2"),
        (Setup(runs=0), "bad_setup", "not 0"),
        (Setup(blinds=(0, 2)), "bad_seat", "seat 2 is empty"),
        (Setup(posts=[Post(2, live=100)]), "bad_seat", "seat 2 is empty"),
        (Setup(absent=[4]), "bad_seat", "no seat 4"),
        (Setup(straddles=[(9, 200)]), "bad_seat", "no seat 9"),
        ({"bomb_pot": True}, "wrong_type", "dict"),
    ],
)
def test_a_setup_that_cannot_be_played_is_refused_with_the_cause(setup, code, words):
    with pytest.raises(HandError, match=words) as caught:
        Hand(BLINDS, [DEEP, DEEP, 0, DEEP], setup=setup)
    assert caught.value.code == code
