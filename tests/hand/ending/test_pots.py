"""Uncalled bets, side pots and odd chips."""

import pytest

from poker_rules import Pot, Rules
from poker_rules.hand import PotAwarded
from poker_rules.rules import Showdown

from ..helpers import (
    BLINDS,
    DEEP,
    ROYAL_BOARD,
    check_down,
    events,
    on_the,
    play,
    pots,
    ranked,
    refunds,
    start,
)


def test_pots_hold_completed_streets_and_the_rest_is_in_the_bets():
    hand = start(BLINDS, 3)
    assert (hand.pots, hand.total_pot) == ((), 150)
    play(check_down(hand, "flop"), "bet 100")
    assert (hand.pots, hand.bets, hand.total_pot) == ((Pot(300, (0, 1, 2)),), (100, 0, 0), 400)
    assert (hand.pots[0].awards, hand.payoffs) == ({}, (0, 0, 0))


def test_an_all_in_cuts_the_pot_only_when_the_street_is_over():
    hand = on_the("flop", BLINDS, [50, DEEP, DEEP], "all in, raise to 200")
    assert pots(hand) == [(300, (0, 1, 2))]
    assert pots(play(hand, "call")) == [(450, (0, 1, 2)), (300, (1, 2))]
    assert pots(play(hand, "bet 100")) == [(450, (0, 1, 2)), (300, (1, 2))]


def test_the_uncalled_part_of_a_bet_is_returned_and_is_in_no_pot():
    hand = on_the("flop", BLINDS, [DEEP, 220], "bet 254, call", **ranked(2, 1))
    assert (refunds(hand), pots(hand)) == ([(0, 34)], [(640, (0, 1))])
    assert (hand.payoffs, hand.total_pot) == ((-320, 320), 640)


def test_a_bet_that_all_fold_to_is_no_part_of_the_winnings():
    hand = on_the("flop", BLINDS, 3, "bet 500, fold, fold")
    assert (refunds(hand), hand.pots[0].awards, hand.bets) == ([(0, 500)], {0: 300}, (0, 0, 0))


def test_the_refund_counts_a_folded_players_wager():
    hand = on_the("flop", BLINDS, [DEEP, DEEP, 150], "bet 200, raise to 900, call, fold")
    assert (refunds(hand), pots(hand)) == ([(1, 700)], [(750, (1, 2)), (100, (1,))])


def test_three_equal_all_ins_make_one_pot():
    assert pots(start(Rules(1, 2), [50] * 3, "all in, all in, all in")) == [(150, (0, 1, 2))]


def test_a_short_all_in_wins_only_the_main_pot_and_a_tie_splits_the_side():
    hand = start(Rules(1, 2), [50, 100, 100], "all in, call, call", **ranked(1, 2, 2))
    assert hand.stacks == (150, 50, 50)


def test_betting_goes_on_for_a_side_pot():
    hand = start(Rules(25, 50), [DEEP, DEEP, 100], "all in, call, call", **ranked(3, 2, 1))
    check_down(play(hand, "bet 200, call"))
    assert [pot.awards for pot in hand.pots] == [{2: 300}, {1: 400}]


@pytest.mark.parametrize(
    ("places", "stacks"),
    [
        ((1, 2, 3, 4), (200, 150, 200, 250)),
        ((4, 3, 2, 1), (0, 0, 0, 800)),
        ((2, 1, 4, 3), (0, 350, 0, 450)),
        ((1, 3, 1, 2), (100, 0, 450, 250)),
    ],
)
def test_d15_each_all_in_cuts_a_pot_and_a_deeper_hand_wins_all_that_it_covered(places, stacks):
    hand = start(
        Rules(1, 2), [50, 100, 200, 450], "call, all in, call, call, call", **ranked(*places)
    )
    assert pots(hand) == [(200, (0, 1, 2, 3)), (150, (1, 2, 3)), (200, (2, 3))]
    assert (refunds(hand), hand.stacks) == ([(3, 250)], stacks)


def test_the_last_side_pot_is_awarded_first():
    hand = start(Rules(1, 2), [50, 100, 200, 200], "all in, call, call, call", **ranked(1, 2, 3, 4))
    assert [(won.pot, won.seat) for won in events(hand, PotAwarded)] == [(2, 2), (1, 1), (0, 0)]


def test_no_pot_is_cut_at_a_folded_players_total():
    actions = "call, call, fold, raise to 9, call, fold"
    hand = check_down(start(Rules(1, 3), 4, actions, board=ROYAL_BOARD))
    assert pots(hand) == [(22, (1, 2))]
    assert hand.pots[0].awards == {1: 11, 2: 11}


def test_a_side_pot_whose_rivals_fold_is_won_even_by_the_worst_hand():
    hand = start(BLINDS, [DEEP, DEEP, 150], "all in, raise to 400, call", **ranked(3, 2, 1))
    play(hand, "bet 100, fold")
    assert [pot.awards for pot in hand.pots] == [{2: 450}, {0: 500}]


def test_its_sole_claimant_gets_no_turn_in_which_to_fold_it_away():
    hand = start(BLINDS, [DEEP, DEEP, 150], "all in, raise to 400, call, fold", **ranked(3, 2, 1))
    assert (hand.is_over, hand.pots[1].awards) == (True, {1: 500})


def fourteen_three_ways(**house):
    rules = Rules(2, 4, showdown=Showdown(**house))
    hand = start(rules, 4, "call, call, fold", button=1, board=ROYAL_BOARD)
    return check_down(hand).pots[0].awards


def test_d16_odd_chips_go_one_each_from_the_buttons_left():
    assert fourteen_three_ways() == {3: 5, 0: 5, 1: 4}


def test_by_house_rule_they_all_go_to_the_first():
    assert fourteen_three_ways(odd_chips="all_to_first") == {3: 6, 0: 4, 1: 4}


def test_by_house_rule_the_button_comes_first():
    assert fourteen_three_ways(odd_chips="button_first") == {1: 5, 3: 5, 0: 4}


def test_a_button_who_does_not_win_changes_nothing_under_that_rule():
    rules = Rules(1, 3, showdown=Showdown(odd_chips="button_first"))
    assert check_down(start(rules, 3, **ranked(1, 1, 2))).pots[0].awards == {0: 5, 1: 4}


def test_heads_up_the_odd_chip_goes_to_the_big_blind():
    hand = check_down(start(Rules(1, 2, big_blind_ante=1), 2, board=ROYAL_BOARD))
    assert hand.pots[0].awards == {0: 3, 1: 2}


def test_d17_each_pot_is_split_by_itself():
    # Seat 2 is all-in for 18 and seat 3 folds after 23: 72 and the ante, then 10, 10 and 5.
    rules, actions = Rules(1, 2, big_blind_ante=3), "all in, call, call, call, check, check, bet 5"
    hand = start(rules, [DEEP, DEEP, 18, DEEP], actions, **ranked(1, 1, 2, 3))
    check_down(play(hand, "raise to 10, call, fold"))
    assert pots(hand) == [(75, (0, 1, 2)), (25, (0, 1))]
    assert [pot.awards for pot in hand.pots] == [{0: 38, 1: 37}, {0: 13, 1: 12}]


def test_d18_a_pot_is_split_down_to_the_smallest_chip():
    rules = Rules(25, 50, smallest_chip=25)
    hand = check_down(start(rules, 3, "raise to 500, fold", board=ROYAL_BOARD))
    assert hand.pots[0].awards == {1: 525, 2: 500}


def test_w6_at_2_5_ties_are_split_to_ones():
    hand = check_down(start(Rules(2, 5), 3, "call, fold", board=ROYAL_BOARD))
    assert hand.pots[0].awards == {1: 6, 2: 6}


def test_less_than_a_chip_left_by_an_odd_all_in_is_the_last_odd_chip():
    rules = Rules(5, 10, smallest_chip=5)
    hand = start(rules, [DEEP, DEEP, 12], "all in, call, call", **ranked(1, 1, 2))
    assert check_down(hand).pots[0].awards == {0: 20, 1: 16}
