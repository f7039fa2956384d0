"""Minimum raises, short all-ins and who may raise again."""

import pytest

from poker_rules import Action, PokerError, Rules
from poker_rules.hand import Acted
from poker_rules.rules import Betting

from ..helpers import (
    BLINDS,
    DEEP,
    actors,
    bounds,
    events,
    fails,
    on_the,
    play,
    pots,
    refunds,
    refused,
    start,
    turn,
)


def test_the_minimum_bet_is_the_big_blind_and_the_maximum_the_stack():
    hand = on_the("flop", BLINDS, [700, 900])
    assert bounds(hand) == (100, 700)
    refused(hand, "bet 99", "bet_too_small", "a bet must be at least 100; 99 is too small")
    refused(hand, "bet 701", "not_enough_chips", 700, 701)


def test_the_house_may_set_another_minimum_bet():
    assert turn(on_the("flop", Rules(50, 100, min_bet=25), 2)) == (0, 0, 25)
    assert turn(start(Rules(50, 100, min_bet=25), 3)) == (2, 100, 200)
    assert turn(start(Rules(50, 100, min_bet=300), 3)) == (2, 100, 400)


def test_the_guides_bet_of_100_raised_to_300_needs_500():
    hand = on_the("flop", BLINDS, 3, "bet 100, raise to 300")
    refused(hand, "raise to 400", "raise_too_small", "a raise must be to at least 500; 400")
    refused(hand, "raise to 499", "raise_too_small")
    assert play(hand, "raise to 500").bets == (100, 300, 500)


@pytest.mark.parametrize(
    ("street", "big_blind", "actions", "minimum"),
    [
        pytest.param("flop", 200, "bet 600, raise to 1600, raise to 3600", 5600, id="T1"),
        pytest.param("turn", 200, "bet 300, raise to 1000", 1700, id="T3"),
        pytest.param("preflop", 50, "raise to 125, raise to 200, raise to 500", 800, id="T4"),
        pytest.param("preflop", 50, "raise to 500, call, call", 950, id="T5"),
        pytest.param("flop", 100, "bet 100, raise to 200", 300, id="R4"),
        pytest.param("flop", 20, "bet 20, raise to 60", 100, id="second guide"),
        pytest.param("preflop", 100, "raise to 250", 400, id="250"),
        pytest.param("preflop", 100, "raise to 200, raise to 2179, raise to 4200", 6221, id="4200"),
    ],
)
def test_a_raise_must_match_the_largest_full_raise(street, big_blind, actions, minimum):
    hand = on_the(street, Rules(big_blind // 2, big_blind), 6, actions)
    assert hand.legal_actions.min_to == minimum


def test_heads_up_after_100_and_180_the_minimum_is_260_though_the_opponent_has_200():
    hand = start(Rules(10, 20), [200, 1000], "raise to 100, raise to 180")
    assert turn(hand) == (1, 80, 260)
    assert refunds(play(hand, "raise to 260, call")) == [(1, 60)]


def test_t7_a_raise_names_the_total():
    assert on_the("flop", BLINDS, 3, "bet 2000, raise 8000").bets == (2000, 8000, 0)


def test_t32_t34_t35_a_wager_of_the_wrong_size_is_refused_and_so_never_needs_correcting():
    hand = on_the("flop", Rules(100, 200), 5, "bet 600")
    refused(hand, "raise to 1000", "raise_too_small", 1200)


def test_there_is_no_cap_on_raises():
    raises = ", ".join(f"raise to {total}" for total in range(200, 2100, 100))
    assert turn(start(BLINDS, 3, raises)) == (0, 200, 2100)


def test_each_street_starts_afresh():
    assert turn(on_the("flop", BLINDS, 2, "bet 5000, call")) == (0, 0, 100)


def test_a_player_who_checked_may_raise_a_full_bet():
    assert turn(on_the("flop", BLINDS, 2, "check, bet 100")) == (0, 100, 200)


def test_a_short_stack_may_raise_all_in_for_less_than_the_minimum():
    hand = on_the("flop", Rules(5, 10), [100, 25, 100], "bet 20")
    assert bounds(hand) == (25, 25)
    refused(hand, "raise to 24", "raise_too_small", 25)
    assert play(hand, "all in").bets == (20, 25, 0)


def test_t2_a_short_all_in_lifts_the_bet_and_leaves_the_step():
    assert turn(start(BLINDS, [DEEP, DEEP, 150, DEEP], "all in")) == (3, 150, 250)


def test_r1_over_an_all_in_under_the_minimum_bet_a_raise_adds_a_big_blind():
    assert turn(on_the("flop", BLINDS, [20, DEEP, DEEP], "all in")) == (1, 20, 120)


def test_r2_a_short_all_in_cannot_be_completed():
    hand = on_the("flop", BLINDS, [DEEP, 140, DEEP], "bet 100, all in")
    assert turn(hand) == (2, 140, 240)
    refused(hand, "raise to 200", "raise_too_small")


def test_r3_a_short_all_in_reopens_the_bettor_but_not_the_raiser():
    hand = on_the("flop", BLINDS, [DEEP, DEEP, 299], "bet 100, raise to 200, all in")
    assert turn(hand) == (0, 199, 399)
    assert turn(play(hand, "call")) == (1, 99, None)


def test_an_all_in_of_exactly_a_full_raise_reopens():
    hand = on_the("flop", BLINDS, [DEEP, DEEP, 300], "bet 100, raise to 200, all in, call")
    assert turn(hand) == (1, 100, 400)


def two_short_all_ins():
    behind = [DEEP, 125, DEEP, 200, DEEP]
    return on_the("flop", BLINDS, behind, "bet 100, all in, call, all in, call")


def test_t8_short_all_ins_add_up_to_reopen():
    assert turn(two_short_all_ins()) == (0, 100, 300)


def test_t9_but_only_against_what_each_player_last_matched():
    hand = play(two_short_all_ins(), "call")
    assert turn(hand) == (2, 75, None)
    refused(hand, "raise to 300", "not_reopened", 75, 100)
    refused(hand, "all in", "not_reopened")


def test_t10_a_full_raise_then_reopens_everyone():
    assert turn(play(two_short_all_ins(), "raise to 300")) == (2, 175, 400)


def test_t11_the_sum_of_short_all_ins_never_becomes_the_step():
    behind = [DEEP, 500, 650, 800, DEEP, DEEP]
    hand = on_the("flop", BLINDS, behind, "bet 300, all in, all in, all in, call")
    assert turn(hand) == (5, 800, 1100)


def short_all_in_behind_a_limper():
    return start(Rules(2000, 4000), [DEEP, DEEP, DEEP, DEEP, 7500], "call, fold, all in, fold")


def test_t12_a_player_yet_to_act_may_raise_and_the_limper_may_not():
    hand = short_all_in_behind_a_limper()
    assert turn(hand) == (1, 3500, 11500)
    assert turn(play(hand, "call")) == (2, 3500, None)


def test_t13_unless_the_big_blind_raises():
    assert turn(play(short_all_in_behind_a_limper(), "raise to 11500")) == (2, 7500, 15500)


@pytest.mark.parametrize("answer", ["call", "fold"])
def test_w1_two_short_all_ins_reopen_the_raiser_and_his_caller(answer):
    behind = [DEEP, DEEP, DEEP, 1300, 1700]
    hand = on_the("flop", BLINDS, behind, f"bet 500, raise to 1000, call, all in, all in, {answer}")
    assert turn(hand) == (1, 700, 2200)
    assert turn(play(hand, "call")) == (2, 700, 2200)


def test_d5_an_all_in_under_the_minimum_bet_does_not_reopen_a_player_who_checked():
    assert turn(on_the("flop", BLINDS, [DEEP, 20, DEEP], "check, all in, call")) == (0, 20, None)


def test_d6_until_he_faces_a_big_blind_in_all():
    hand = on_the("flop", BLINDS, [DEEP, 20, DEEP, 110], "check, all in, call, all in")
    assert turn(hand) == (0, 110, 210)
    assert turn(play(hand, "call")) == (2, 90, None)


@pytest.mark.parametrize("stack", [220, 254])
def test_an_all_in_for_the_call_or_less_is_a_call(stack):
    hand = on_the("flop", BLINDS, [DEEP, stack, DEEP], "bet 254")
    assert turn(hand) == (1, stack, None)
    refused(hand, "raise to 508", "not_enough_chips", stack, 254)
    last = events(play(hand, "all in"), Acted)[-1]
    assert (last.action, last.chips, last.all_in) == (Action.call(), stack, True)
    assert turn(hand) == (2, 254, 508)


def test_a_refusal_counts_the_chips_that_a_blind_has_in_already():
    hand = start(BLINDS, [254, DEEP, DEEP], "raise to 300")
    refused(hand, "raise to 500", "not_enough_chips", "your 254", 300)


def test_one_chip_beyond_the_call_is_a_raise():
    assert turn(on_the("flop", BLINDS, [DEEP, 255], "bet 254")) == (1, 254, 255)


def test_a_raise_that_nobody_can_call_is_not_offered_and_all_in_is_then_a_call():
    hand = on_the("flop", BLINDS, [300, DEEP, 300], "all in")
    assert turn(hand) == (1, 300, None)
    refused(hand, "raise to 600", "nobody_can_call", 300)
    assert play(hand, "all in").bets == (300, 300, 0)


def test_a_folded_players_chips_do_not_make_a_raise_callable():
    assert turn(on_the("flop", BLINDS, [300, DEEP, DEEP], "all in, fold")) == (2, 300, None)


def test_an_opponent_with_one_more_chip_does():
    assert turn(on_the("flop", BLINDS, [300, DEEP, 301], "all in")) == (1, 300, 600)


def test_with_nobody_to_raise_all_in_is_a_call_even_where_betting_is_not_reopened():
    hand = on_the("flop", BLINDS, [DEEP, 150], "bet 100, all in, all in")
    assert pots(hand) == [(500, (0, 1))]


def test_by_house_rule_it_is_accepted_and_the_excess_returned():
    rules = BLINDS.replace(betting=Betting(uncallable_raise=True))
    hand = on_the("flop", rules, [300, 1000], "all in")
    assert bounds(hand) == (600, 1000)
    assert refunds(play(hand, "all in")) == [(1, 700)]


def test_when_at_most_one_player_has_chips_the_board_runs_out_with_no_turns():
    hand = start(BLINDS, [300, DEEP], "call, all in, call")
    assert (hand.is_over, len(hand.board), actors(hand)) == (True, 5, [1, 0, 1])


def test_a_fold_when_a_check_is_free_binds():
    assert on_the("flop", BLINDS, 2, "fold").payoffs == (-100, 100)


def test_by_house_rule_it_is_refused():
    hand = on_the("flop", BLINDS.replace(betting=Betting(free_fold=False)), 2)
    assert not hand.legal_actions.can_fold
    refused(hand, "fold", "cannot_fold")
    assert play(hand, "bet 100, fold").is_over


def test_w6_wagers_are_multiples_of_the_smallest_chip_all_ins_aside():
    hand = on_the("flop", Rules(5, 10, smallest_chip=5), [33, DEEP, DEEP])
    assert (bounds(hand), hand.legal_actions.step) == ((10, 33), 5)
    refused(hand, "bet 12", "not_a_multiple", 5, 12)
    assert turn(play(hand, "bet 33")) == (1, 33, 70)


def test_the_refusal_of_a_raise_that_is_not_reopened_gives_both_figures():
    hand = on_the("flop", BLINDS, [DEEP, 130, DEEP], "bet 100, all in, call")
    refused(hand, "raise to 300", "not_reopened", "you face 30 more", "it takes 100")


@pytest.mark.parametrize("amount", [[300], 300.0, "300", True])
def test_bet_or_raise_takes_only_whole_numbers(amount):
    with pytest.raises(PokerError) as caught:
        start(BLINDS, 3).legal_actions.bet_or_raise(amount)
    assert caught.value.code == "bad_amount"


def test_more_actions_than_python_can_count_are_refused_by_name():
    with pytest.raises(PokerError, match="too many to count"):
        len(start(BLINDS, [10**20] * 3).legal_actions)


def test_what_is_no_action_is_called_so_even_when_the_hand_is_over():
    hand = start(BLINDS, 2, "fold")
    fails(hand, lambda: hand.act("fold"), PokerError, "not_an_action")
