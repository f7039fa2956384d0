"""Hands folded out of turn, and players who are not there."""

from poker_rules import FixedLimit, IllegalActionError, Setup
from poker_rules.hand import Forfeited, HandError, Post
from poker_rules.rules import Betting, Showdown

from ..helpers import (
    BLINDS,
    DEEP,
    actors,
    check_down,
    events,
    fails,
    on_the,
    play,
    pots,
    ranked,
    refunds,
    showdown,
    start,
    turn,
)

ONLINE = BLINDS.replace(betting=Betting(absent_all_in_folds=True))
CASH = BLINDS.replace(showdown=Showdown(all_in_face_up=False))


def cannot_forfeit(hand, seat, *words):
    fails(hand, lambda: hand.forfeit(seat), IllegalActionError, "cannot_fold", *words)


def test_a_forfeit_leaves_the_others_turns_as_they_were():
    hand = start(BLINDS, 5)
    hand.forfeit(3)
    assert (turn(hand), hand.live) == ((2, 100, 200), (0, 1, 2, 4))
    assert actors(check_down(hand, "flop")) == [2, 4, 0, 1]


def test_a_forfeit_in_turn_passes_the_turn():
    hand = start(BLINDS, 5)
    hand.forfeit(2)
    assert hand.to_act == 3


def test_a_forfeit_by_the_last_to_act_ends_the_street():
    hand = start(BLINDS, 3, "call, call")
    hand.forfeit(1)
    assert (hand.street, pots(hand)) == ("flop", [(300, (0, 2))])


def test_a_killed_hands_wager_stands_while_others_can_contest_it():
    hand = on_the("flop", BLINDS, 3, "bet 500")
    hand.forfeit(0)
    assert turn(hand) == (1, 500, 1000)
    assert pots(play(hand, "call, call")) == [(1800, (1, 2))]


def test_an_uncalled_bet_goes_back_even_to_a_killed_hand():
    hand = on_the("flop", BLINDS, 2, "bet 500")
    hand.forfeit(0)
    assert (refunds(hand), hand.payoffs) == ([(0, 500)], (-100, 100))


def test_a_forfeit_can_leave_nobody_to_call_a_raise():
    hand = on_the("flop", BLINDS, [300, DEEP, DEEP], "all in")
    hand.forfeit(2)
    assert turn(hand) == (1, 300, None)


def test_an_all_in_hand_stays_live():
    cannot_forfeit(start(ONLINE, [DEEP, DEEP, 300], "all in"), 2, "seat 2", "all-in")
    cannot_forfeit(start(BLINDS, [DEEP, 60, DEEP]), 1, "all-in")


def test_a_folded_hand_cannot_be_folded_again():
    cannot_forfeit(start(BLINDS, 3, "fold"), 2, "no hand")


def test_there_is_nothing_to_forfeit_before_the_deal_after_the_end_or_at_an_empty_seat():
    over, undealt = start(BLINDS, [DEEP, 0, DEEP], "fold"), start(BLINDS, 2, manual_deal=True)
    fails(over, lambda: over.forfeit(0), IllegalActionError, "hand_over")
    fails(over, lambda: over.forfeit(1), HandError, "bad_seat")
    fails(undealt, lambda: undealt.forfeit(0), IllegalActionError, "wrong_phase")


def test_a_forfeit_while_cards_are_awaited_can_end_the_hand():
    hand = start(BLINDS, 3, "call, call, check", manual_deal=True, hole_cards={})
    hand.forfeit(0)
    assert hand.phase == "dealing"
    hand.forfeit(2)
    assert hand.payoffs == (-100, 200, -100)


def test_at_the_showdown_a_forfeit_is_a_muck_out_of_turn():
    hand = check_down(start(BLINDS, 3, manual_showdown=True, **ranked(3, 2, 1)))
    hand.forfeit(2)
    assert showdown(play(hand, "show, show")) == "2 mucks, 0 shows, 1 shows"
    assert hand.payoffs == (-100, 200, -100)


def test_a_tabled_hand_cannot_be_killed_nor_one_that_must_be_tabled():
    hand = start(BLINDS, [DEEP, 100], "call, show", manual_showdown=True)
    cannot_forfeit(hand, 0, "tabled")
    cannot_forfeit(hand, 1, "must show")


def test_a_forfeit_does_not_take_another_players_say_in_running_it_twice():
    hand = start(CASH.replace(max_runs=2), [DEEP, 500, 500], "all in, call, call, run twice")
    assert (hand.phase, hand.to_act) == ("consent", 1)
    hand.forfeit(0)
    assert (hand.phase, hand.to_act) == ("consent", 1)


def test_an_absent_player_posts_is_dealt_in_and_is_folded():
    hand = start(BLINDS, 4, setup=Setup(absent=[1]))
    assert (hand.bets, hand.live, len(hand.hole_cards[1])) == ((50, 100, 0, 0), (0, 2, 3), 2)
    assert turn(hand) == (2, 100, 200)


def test_if_all_are_absent_the_big_blind_is_the_last_hand_left():
    hand = start(BLINDS, 3, setup=Setup(absent=[0, 1, 2]))
    assert [event.seat for event in events(hand, Forfeited)] == [2, 0]
    assert hand.payoffs == (-50, 50, 0)


def test_absent_players_do_not_count_against_a_heads_up_street():
    rules = BLINDS.replace(limit=FixedLimit(cap=1))
    assert start(rules, 3, setup=Setup(absent=[2])).legal_actions.can_raise


def test_an_absent_player_all_in_on_a_blind_stays_live():
    hand = start(BLINDS, [DEEP, 60, DEEP], setup=Setup(absent=[1]), **ranked(2, 1, 3))
    assert check_down(hand).stacks[1] == 180


def test_by_house_rule_his_hand_is_dead():
    hand = start(ONLINE, [DEEP, 60, DEEP], setup=Setup(absent=[1]), **ranked(2, 1, 3))
    assert check_down(hand).payoffs == (160, -60, -100)


def test_a_pot_that_forced_folds_empty_goes_to_the_last_eligible_player_to_leave():
    hand = start(BLINDS, [DEEP, DEEP, 30, 20], setup=Setup(absent=[0, 1]), **ranked(3, 4, 2, 1))
    check_down(hand)
    assert refunds(hand) == [(1, 50)]
    assert [pot.awards for pot in hand.pots] == [{3: 80}, {2: 30}, {1: 40}]


def test_the_blinds_of_killed_hands_go_to_a_live_player_who_still_has_chips():
    assert start(BLINDS, 3, setup=Setup(absent=[0, 1])).payoffs == (-50, -50, 100)


def test_the_last_to_leave_may_have_folded_in_his_turn():
    setup, cards = Setup(absent=[1], posts=[Post(2, live=100)]), ranked(3, 4, 5, 1, 2)
    options = {"setup": setup, "manual_deal": True, "hole_cards": cards["hole_cards"]}
    hand = start(CASH, [DEEP, DEEP, DEEP, 20, 20], "fold, call, call", **options)
    hand.forfeit(0)
    for street in "2c3d7h", "8s", "4d":
        hand.deal(street)
    assert [pot.awards for pot in hand.pots] == [{3: 100}, {0: 90}, {2: 100}]
