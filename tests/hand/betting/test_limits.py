"""Fixed, pot and spread limit."""

import pytest

from poker_rules import FixedLimit, PotLimit, Rules, Setup, SpreadLimit
from poker_rules.hand import Post
from poker_rules.rules import Straddle

from ..helpers import DEEP, bounds, check_down, on_the, play, refused, start, turn


def fixed(**options):
    return Rules(10, 20, limit=FixedLimit(**options))


def pot_limit(small=100, big=200, **options):
    return Rules(small, big, limit=PotLimit(**options))


def wagers_allowed(hand):
    street, count = hand.street, 0
    while hand.legal_actions.can_raise and count < 10:
        hand.act(hand.legal_actions.bet_or_raise(hand.legal_actions.min_to))
        count += 1
    assert hand.street == street
    return count


@pytest.mark.parametrize(
    ("limit", "sizes"),
    [
        ({}, [40, 20, 40, 40]),
        ({"small_bet": 30}, [50, 30, 60, 60]),
        ({"big_bet": 50}, [40, 20, 50, 50]),
    ],
)
def test_the_small_bet_plays_before_and_on_the_flop_and_the_big_bet_afterwards(limit, sizes):
    for street, size in zip(["preflop", "flop", "turn", "river"], sizes, strict=True):
        assert bounds(on_the(street, fixed(**limit), 3)) == (size, size)


def test_fixed_limit_refuses_any_other_size():
    hand = on_the("flop", fixed(), 3)
    refused(hand, "bet 21", "bet_too_large", 20, 21)
    refused(hand, "all in", "bet_too_large")
    refused(play(hand, "bet 20"), "raise to 60", "raise_too_large", 40, 60)
    refused(hand, "raise to 39", "raise_too_small", 40, 39)


def test_r5_an_all_in_of_half_a_bet_or_more_counts_as_a_whole_one():
    hand = on_the("flop", fixed(), [DEEP, 15, DEEP], "check, all in")
    assert bounds(hand) == (35, 35)
    assert turn(play(hand, "call")) == (0, 15, 35)


def test_d13_an_all_in_under_half_a_bet_may_be_completed_and_does_not_reopen():
    hand = on_the("flop", fixed(), [DEEP, 5, DEEP], "check, all in")
    assert (turn(hand), bounds(hand)) == ((2, 5, 20), (20, 20))
    assert turn(play(hand.copy(), "raise to 20")) == (0, 20, 40)
    assert turn(play(hand, "call")) == (0, 5, None)


@pytest.mark.parametrize(("all_in", "next_raise", "bettors"), [(29, 40, None), (30, 50, 50)])
def test_d14_the_line_is_exactly_half_a_raise(all_in, next_raise, bettors):
    hand = on_the("flop", fixed(), [DEEP, all_in, DEEP], "bet 20, all in")
    assert turn(hand) == (2, all_in, next_raise)
    assert turn(play(hand, "call")) == (0, all_in - 20, bettors)


@pytest.mark.parametrize(("all_in", "next_raise"), [(2, 5), (3, 8)])
def test_half_of_an_odd_bet_is_not_rounded_down(all_in, next_raise):
    hand = on_the("flop", Rules(2, 5, limit=FixedLimit()), [all_in, DEEP, DEEP], "all in")
    assert turn(hand) == (1, all_in, next_raise)


def test_short_all_ins_add_up_to_half_a_bet():
    hand = on_the("flop", fixed(), [DEEP, 25, 31, DEEP], "bet 20, all in, all in, call")
    assert turn(hand) == (0, 11, 51)


def test_the_cap_is_four_bets_and_the_big_blind_is_the_first():
    assert wagers_allowed(start(fixed(), 3)) == 3
    hand = on_the("flop", fixed(), 3)
    assert wagers_allowed(hand) == 4
    refused(hand, "raise to 100", "capped", "4 bets")
    refused(hand, "all in", "capped")
    assert wagers_allowed(check_down(hand, "turn")) == 4


@pytest.mark.parametrize(("cap", "wagers"), [(1, 1), (5, 5), (None, 10)])
def test_the_house_chooses_the_cap(cap, wagers):
    assert wagers_allowed(on_the("flop", fixed(cap=cap), 3)) == wagers


def test_with_no_blinds_the_cap_allows_all_its_bets_before_the_flop():
    assert wagers_allowed(start(fixed(), 3, setup=Setup(blinds=(None, None)))) == 4


def test_the_cap_is_lifted_on_a_street_that_began_heads_up():
    assert wagers_allowed(start(fixed(), 2)) == 10
    assert wagers_allowed(start(fixed(), 3, "fold, call, check")) == 10


def test_but_not_on_one_that_became_heads_up():
    assert wagers_allowed(on_the("flop", fixed(), 3, "fold")) == 4


def test_nor_where_a_third_player_is_all_in():
    assert wagers_allowed(start(fixed(), [DEEP, DEEP, 20], "call, call, check")) == 4


def test_by_house_rule_it_is_never_lifted():
    assert wagers_allowed(on_the("flop", fixed(uncapped_heads_up=False), 2)) == 4


@pytest.mark.parametrize(("all_in", "wagers_left"), [(9, 4), (10, 3)])
def test_only_half_a_bet_or_a_completion_uses_a_step_of_the_cap(all_in, wagers_left):
    assert wagers_allowed(on_the("flop", fixed(), [all_in, DEEP, DEEP], "all in")) == wagers_left


def test_at_the_cap_all_in_is_a_call_if_nobody_could_put_in_more():
    hand = on_the("flop", fixed(cap=2, uncapped_heads_up=False), [DEEP, 40], "bet 20, all in")
    assert play(hand, "all in").pots[0].amount == 120


def test_r6_a_pot_raise_is_a_call_and_then_the_pot():
    hand = on_the("flop", pot_limit(25, 50), 2)
    assert bounds(hand) == (50, 100)
    assert bounds(play(hand, "bet 50")) == (100, 250)
    refused(hand, "raise to 251", "raise_too_large", 250, 251)
    refused(hand, "all in", "raise_too_large")


def test_d11_the_first_raise_at_5_10_is_to_35():
    assert bounds(start(pot_limit(5, 10), 6)) == (20, 35)


def test_d12_a_repot_depends_on_what_the_player_has_in():
    hand = start(pot_limit(), 4, "raise to 700")
    assert [bounds(hand)[1], *(bounds(play(hand, "fold"))[1] for _ in "ab")] == [2400, 2300, 2200]


@pytest.mark.parametrize(
    ("stacks", "setup", "really_posted"),
    [
        pytest.param(4, Setup(dead_small_blind=True), 600, id="dead small blind"),
        pytest.param([DEEP, 100, DEEP, DEEP], None, 600, id="short big blind"),
        pytest.param([30, DEEP, DEEP, DEEP], None, 630, id="short small blind"),
    ],
)
def test_t36_before_the_flop_both_blinds_count_as_posted_in_full(stacks, setup, really_posted):
    hand = start(pot_limit(), stacks, setup=setup)
    assert bounds(hand) == (400, 700)
    assert bounds(play(hand, "raise to 700"))[1] == 2400
    assert bounds(start(pot_limit(blinds="posted"), stacks, setup=setup)) == (400, really_posted)


def test_after_the_flop_only_the_real_pot_counts():
    hand = start(pot_limit(), [30, DEEP, DEEP], "call, check")
    assert bounds(hand) == (200, 430)


def test_t33_t34_t35_the_engine_counts_the_pot_so_that_nobody_miscounts_it():
    hand = start(pot_limit(500, 1000), 3, "raise to 3500, call, call")
    assert hand.legal_actions.pot_wager().amount == 10500
    refused(hand, "bet 11500", "bet_too_large", 10500)
    assert play(hand, "bet 9500").bets[0] == 9500


def test_r8_by_house_rule_the_small_blind_counts_as_a_big_one():
    hand = start(pot_limit(5, 10, blinds="small_as_big").replace(smallest_chip=5), 6)
    choices = ["fold", "call", *(f"raise to {total}" for total in (20, 25, 30, 35, 40))]
    assert list(map(str, hand.legal_actions)) == choices


def test_a_small_blind_that_the_rules_lack_is_not_counted_as_a_big_one():
    assert bounds(start(pot_limit(0, 10, blinds="small_as_big"), 3)) == (20, 30)


@pytest.mark.parametrize(("count_antes", "most"), [(True, 44), (False, 35)])
def test_antes_and_dead_blinds_count_before_the_flop_unless_the_house_says_not(count_antes, most):
    rules = pot_limit(5, 10, count_antes=count_antes).replace(ante=1)
    hand = start(rules, 4, setup=Setup(posts=[Post(3, dead=5)]))
    assert bounds(hand) == (20, most)
    assert bounds(check_down(hand, "flop")) == (10, 49)


def test_a_straddle_is_part_of_the_pot():
    rules = pot_limit(1, 2).replace(straddle=Straddle())
    assert bounds(start(rules, 4, setup=Setup(straddles=[2]))) == (8, 15)


def test_where_the_pot_is_under_the_minimum_the_minimum_is_allowed():
    rules = pot_limit().replace(ante=10)
    assert bounds(start(rules, 3, setup=Setup(blinds=(None, None)))) == (200, 200)


def test_the_pot_is_rounded_down_to_the_smallest_chip_unless_that_is_all_in():
    rules = pot_limit(5, 10).replace(smallest_chip=5)
    assert bounds(start(rules, [DEEP, DEEP, 7], "call, call, check")) == (10, 25)
    assert bounds(start(rules, [37, DEEP, 7], "call, call, check")) == (10, 27)
    assert bounds(start(rules, [38, DEEP, 7], "call, call, check")) == (10, 25)


def test_pot_limit_reopens_as_no_limit_does():
    hand = on_the("flop", pot_limit(), [DEEP, 700, DEEP], "bet 400, all in")
    assert turn(hand) == (2, 700, 1100)
    assert turn(play(hand, "call")) == (0, 300, None)


def test_a_spread_limit_wager_lies_within_the_spread_and_matches_the_last_raise():
    hand = on_the("flop", Rules(1, 2, limit=SpreadLimit(4, 10)), 3)
    assert bounds(hand) == (4, 10)
    assert bounds(play(hand, "bet 6")) == (12, 16)
    assert bounds(play(hand, "raise to 16")) == (26, 26)


def test_a_spread_may_start_under_the_big_blind_but_a_raise_of_the_blind_matches_it():
    hand = start(Rules(2, 4, limit=SpreadLimit(1, 10)), 3)
    assert bounds(hand) == (8, 14)
    assert bounds(check_down(hand, "flop")) == (1, 10)


def test_a_straddle_wider_than_the_spread_is_raised_by_the_spread():
    rules = Rules(2, 4, limit=SpreadLimit(4, 6), straddle=Straddle())
    assert bounds(start(rules, 4, setup=Setup(straddles=[2]))) == (14, 14)


def test_a_short_all_in_neither_reopens_a_spread_nor_uses_its_cap():
    rules = Rules(1, 2, limit=SpreadLimit(4, 10, cap=2))
    hand = on_the("flop", rules, [DEEP, 7, DEEP], "bet 4, all in")
    assert turn(play(hand.copy(), "call")) == (0, 3, None)
    assert wagers_allowed(hand) == 1
