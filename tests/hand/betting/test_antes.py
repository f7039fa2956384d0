"""Antes are dead; one for each player is layered, and the big blind's goes to the main pot."""

from poker_rules import Rules, Setup
from poker_rules.rules import Rake

from ..helpers import DEEP, check_down, posts, pots, ranked, refunds, start, turn

BIG_BLIND_ANTE = Rules(500, 1000, big_blind_ante=1000)


def test_an_ante_counts_toward_neither_a_call_nor_a_raise():
    rules = Rules(5, 10, ante=5)
    assert turn(start(rules, [100] * 3)) == (2, 10, 20)
    hand = start(rules, [100] * 3, "raise to 20")
    assert (hand.stacks[2], hand.bets, hand.total_pot) == (75, (5, 10, 20), 50)
    assert pots(hand) == [(15, (0, 1, 2))]


def test_the_ante_is_paid_before_the_blind():
    hand = start(Rules(5, 10, ante=5), [100, 8, 100])
    antes = [(seat, "ante", 5) for seat in range(3)]
    assert posts(hand) == [*antes, (0, "small_blind", 5), (1, "big_blind", 3)]


def test_a_big_blind_all_in_on_his_ante_posts_no_blind_and_others_still_call_it():
    hand = start(Rules(5, 10, ante=5), [100, 5, 100])
    assert (hand.bets, turn(hand)) == ((5, 0, 0), (2, 10, 20))
    assert posts(hand)[3:] == [(0, "small_blind", 5)]


def test_d10_a_player_all_in_for_part_of_an_ante_wins_that_much_from_each():
    hand = check_down(start(Rules(50, 100, ante=10), [DEEP, DEEP, 4, DEEP], **ranked(2, 3, 1, 4)))
    assert pots(hand) == [(16, (0, 1, 2, 3)), (318, (0, 1, 3))]
    assert hand.stacks[2] == 16


def test_the_part_of_an_ante_that_nobody_matched_is_not_posted_and_so_not_raked():
    hand = start(Rules(5, 10, ante=10, rake=Rake(0.5)), [4, 100], **ranked(1, 2))
    assert (pots(hand), hand.rake, hand.payoffs) == ([(8, (0, 1))], 4, (0, -4))


def test_each_seat_may_have_an_ante_of_its_own():
    for rules in Rules(5, 10), Rules(5, 10, ante=1):
        hand = start(rules, [100] * 3, setup=Setup(antes=[0, 3, 7]))
        assert hand.stacks == (95, 87, 93)


def test_the_big_blind_antes_for_the_table_with_no_reduction_heads_up():
    hand = start(BIG_BLIND_ANTE, 2)
    assert posts(hand)[1:] == [(0, "big_blind", 1000), (0, "big_blind_ante", 1000)]
    assert (hand.bets, turn(hand)) == ((1000, 500), (1, 500, 2000))


def test_d8_a_short_big_blind_pays_the_blind_first():
    hand = start(BIG_BLIND_ANTE, [DEEP, 1100, DEEP], "call, fold")
    assert posts(hand)[1:] == [(1, "big_blind", 1000), (1, "big_blind_ante", 100)]
    assert (pots(hand), refunds(hand)) == ([(2600, (1, 2))], [])


def test_d8_or_by_house_rule_the_ante_first():
    hand = start(BIG_BLIND_ANTE.replace(ante_first=True), [DEEP, 1100, DEEP], "call, fold")
    assert posts(hand)[1:] == [(1, "big_blind_ante", 1000), (1, "big_blind", 100)]
    assert (pots(hand), refunds(hand)) == ([(1300, (1, 2)), (800, (2,))], [(2, 500)])


def test_a_deep_big_blind_pays_an_ante_that_comes_first_only_once():
    assert start(BIG_BLIND_ANTE.replace(ante_first=True), [5000] * 3).stacks == (4500, 3000, 5000)


def test_d9_any_all_in_player_can_win_the_whole_big_blind_ante():
    hand = start(BIG_BLIND_ANTE, [DEEP, DEEP, 300], "all in, fold", **ranked(3, 2, 1))
    assert (pots(hand), refunds(hand)) == ([(1900, (1, 2)), (400, (1,))], [(1, 500)])
    assert hand.payoffs == (-500, -1100, 1600)


def test_with_nothing_left_for_the_blind_he_is_live_for_the_ante_alone():
    rules = BIG_BLIND_ANTE.replace(ante_first=True)
    hand = check_down(start(rules, [DEEP, 700, DEEP], **ranked(2, 1, 3)))
    assert pots(hand) == [(700, (0, 1, 2)), (2000, (0, 2))]
    assert hand.payoffs == (1000, 0, -1000)
