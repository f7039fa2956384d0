"""Silent chips. T and W numbers are worked examples from the TDA's and the WSOP's books."""

import pytest

from poker_rules import Action, FixedLimit, Hand, PotLimit, Rules, Setup
from poker_rules.dealer import Chips, Choice, TakeBack, rule_on
from poker_rules.rules import Straddle

from .spots import flop, outcome, play, preflop


def test_t3_two_500s_raise_a_bet_of_300_to_1000():
    hand = play(flop(200, players=3), "check, check, check, bet 300")
    ruling = rule_on(hand, Chips(500, 500))
    assert outcome(ruling) == ("raise to 1000", "45-B")
    hand.act(ruling.action)
    assert hand.legal_actions.min_to == 1700


def test_t6_1400_against_1000_is_a_call_pushed_or_spoken():
    hand = flop(200, "bet 1000")
    pushed = rule_on(hand, Chips(1000, 100, 100, 100, 100))
    assert (pushed.action, pushed.returned) == (Action.call(), 400)
    assert outcome(rule_on(hand, "Fourteen hundred")) == ("call", "43-A")


def test_exactly_half_a_raise_is_a_raise():
    hand = flop(200, "bet 1000")
    assert rule_on(hand, "1499").action == Action.call()
    assert rule_on(hand, "1500").action == Action.raise_to(2000)


def test_t14_every_chip_needed_is_a_call():
    hand = flop(200, "bet 400, raise to 1100")
    assert outcome(rule_on(hand, Chips(1000, 500))) == ("call", "45-A")


def test_t15_every_chip_needed_is_a_call_even_if_they_are_the_last():
    ruling = rule_on(flop(50, "bet 1050", stacks={1: 2000}), Chips(1000, 1000))
    assert (ruling.action, ruling.returned) == (Action.call(), 950)


def test_t16_two_1000s_call_1200():
    assert outcome(rule_on(flop(200, "bet 1200"), Chips(1000, 1000))) == ("call", "45-A")


def test_t17_1000_and_500_call_1100():
    assert outcome(rule_on(preflop(500, "raise to 1100"), Chips(1000, 500))) == ("call", "45-A")


def test_t18_over_half_a_raise_is_lifted_to_the_minimum():
    ruling = rule_on(preflop(500, "raise to 1100"), Chips(1000, *[100] * 5))
    assert (ruling.action, ruling.owed, ruling.returned) == (Action.raise_to(1700), 200, 0)


def test_t19_under_half_a_raise_is_a_call_with_change():
    ruling = rule_on(preflop(500, "raise to 1100"), Chips(1000, 100, 100, 100))
    assert (ruling.action, ruling.returned) == (Action.call(), 200)


def test_t20_2500_against_1400_raises_or_is_all_in():
    chips = Chips(1000, 500, 500, 500)
    assert rule_on(flop(200, "bet 1400"), chips).action == Action.raise_to(2800)
    assert rule_on(flop(200, "bet 1400", stacks={1: 2500}), chips).action == Action.raise_to(2500)


def test_t21_2000_against_1400_calls_or_is_all_in():
    chips = Chips(1000, 500, 500)
    assert rule_on(flop(200, "bet 1400"), chips).action == Action.call()
    assert rule_on(flop(200, "bet 1400", stacks={1: 2000}), chips).action == Action.raise_to(2000)


def test_a_short_stack_is_measured_against_a_full_raise():
    hand = flop(200, "bet 1000", stacks={1: 1600})
    assert rule_on(hand, Chips(1000, 100, 100, 100, 100)).action == Action.call()
    assert rule_on(hand, Chips(1000, *[100] * 5)).action == Action.raise_to(1600)


def test_t22_overbetting_for_change_is_a_raise():
    assert rule_on(flop(50, "bet 325"), Chips(500, 25)).action == Action.raise_to(650)


def big_blind_faces_600():
    return preflop(50, "raise to 600, fold", players=3)


def test_t23_chips_added_to_an_untouched_blind_call_if_all_are_needed():
    added = Chips(1000), Chips(500, 500), Chips(500, 100)
    rulings = [rule_on(big_blind_faces_600(), chips) for chips in added]
    assert [ruling.action for ruling in rulings] == [Action.call()] * 3
    assert [ruling.returned for ruling in rulings] == [450, 450, 50]


def test_t24_a_spare_chip_makes_the_whole_a_wager():
    assert rule_on(big_blind_faces_600(), Chips(1000, 500)).action == Action.raise_to(1550)


def test_t25_with_the_blind_taken_back_whole_or_in_part():
    hand, both = big_blind_faces_600(), TakeBack(25, 25)
    assert outcome(rule_on(hand, both, Chips(1000))) == ("call", "44")
    assert outcome(rule_on(hand, both, Chips(500, 500))) == ("call", "45-A")
    assert outcome(rule_on(hand, both, Chips(1000, 500))) == ("raise to 1500", "45-B")
    assert outcome(rule_on(hand, TakeBack(25), Chips(1000))) == ("raise to 1150", "46-C")
    assert outcome(rule_on(hand, TakeBack(25), Chips(500, 100))) == ("call", "46-C")


def test_t26_when_earlier_chips_cover_the_call_all_of_them_count():
    hand = preflop(100, "raise to 700, fold", players=3)
    assert outcome(rule_on(hand, Chips(25), in_front=1000)) == ("raise to 1300", "46-C")
    assert rule_on(hand, Chips(500), in_front=1000).action == Action.raise_to(1500)
    assert rule_on(hand, TakeBack(1000), Chips(5000), in_front=1000).action.amount == 5000
    assert rule_on(hand, "call", in_front=1000).returned == 300


def test_w2_two_1000s_call_a_raise_to_1200():
    assert rule_on(preflop(400, "raise to 1200"), Chips(1000, 1000)).action == Action.call()


def test_w3_mixing_new_chips_with_the_blind_wagers_them_all():
    ruling = rule_on(big_blind_faces_600(), TakeBack(25, 25), Chips(500, 500, 25, 25))
    assert (ruling.action, ruling.owed) == (Action.raise_to(1150), 100)


def test_w4_one_large_chip_calls_in_limit():
    hand = play(flop(4, players=2, limit=FixedLimit()), "check, check, bet 8")
    ruling = rule_on(hand, Chips(25))
    assert (ruling.action, ruling.returned) == (Action.call(), 17)


def test_one_chip_calls_even_if_it_is_the_last():
    assert outcome(rule_on(flop(50, "bet 100", stacks={1: 5000}), Chips(5000))) == ("call", "44")


def test_one_chip_with_no_bet_bets_its_value_up_to_the_limit():
    assert outcome(rule_on(flop(50), Chips(5000))) == ("bet 5000", "44")
    capped = rule_on(flop(50, limit=PotLimit()), Chips(5000))
    assert (capped.action, capped.returned) == (Action.bet(300), 4700)
    assert rule_on(flop(50), Chips(25)).choices == (Choice(Action.bet(50), owed=25),)


def test_chips_below_the_unit_go_back():
    ruling = rule_on(flop(50, smallest_chip=25), Chips(100, 5, 5))
    assert (ruling.action, ruling.returned) == (Action.bet(100), 10)


def test_chips_cannot_raise_a_betting_that_is_not_reopened():
    hand = flop(100, "bet 100, all in, call", players=3, stacks={1: 150})
    ruling = rule_on(hand, Chips(500, 500))
    assert (ruling.action, ruling.returned) == (Action.call(), 950)


def test_a_second_trip_to_the_stack_is_a_string_bet():
    ruling = rule_on(flop(100, "bet 200"), Chips(100, 100), Chips(500))
    assert (*outcome(ruling), ruling.returned) == ("call", "56", 500)
    assert outcome(rule_on(flop(100), Chips(100), Chips(100))) == ("bet 100", "56")
    assert outcome(rule_on(flop(100, "bet 200"), Chips(100), Chips(100))) == ("call", "51-B")


def test_pulling_back_a_bet_when_raised_rules_out_a_fold():
    hand = big_blind_faces_600()
    left = "player: call | raise to 1150 | raise to 1000000", "46-B"
    assert outcome(rule_on(hand, TakeBack(25, 25), "fold")) == left
    assert outcome(rule_on(hand, "hmm", TakeBack(25))) == left
    assert rule_on(hand, "fold", TakeBack(25, 25)).choices == (Choice(Action.fold(), owed=50),)


def test_a_big_blind_cannot_take_back_part_of_the_blind():
    ruling = rule_on(preflop(50, "call", players=2), TakeBack(25, 25), Chips(25))
    assert (ruling.action, ruling.owed) == (Action.check(), 25)


def test_t27_a_tiny_chip_is_for_the_floor():
    assert outcome(rule_on(flop(4000, "bet 50000"), Chips(1000))) == ("floor: call | fold", "41")


def test_t28_undercalling_a_raise_multiway_is_for_the_floor():
    ruling = rule_on(flop(2000, "bet 2000, raise to 8000"), Chips(1000, 1000))
    assert (ruling.action, ruling.decided_by) == (None, "floor")
    assert ruling.choices == (
        Choice(Action.call(), owed=6000),
        Choice(Action.fold(), forfeited=2000),
    )


def test_t29_undercalling_the_opening_bet_is_a_full_call():
    ruling = rule_on(flop(2000, "bet 8000", players=4), Chips(1000, 1000))
    assert (*outcome(ruling), ruling.owed) == ("call", "51-B", 6000)


def test_t31_the_floor_may_keep_the_intended_call_and_return_the_change():
    ruling = rule_on(flop(400, "bet 400, raise to 1200"), Chips(500), "fold")
    assert Choice(Action.fold(), returned=100, forfeited=400) in ruling.choices
    assert ruling.decided_by == "floor"


def test_before_the_flop_the_big_blind_is_the_opening_bet():
    assert rule_on(preflop(200), Chips(100)).action == Action.call()
    assert rule_on(preflop(200, "raise to 600"), Chips(100, 100)).decided_by == "floor"


def test_any_undercall_heads_up_is_a_full_call():
    hand = flop(100, "bet 100, raise to 900", players=2)
    assert outcome(rule_on(hand, Chips(100))) == ("call", "51-B")


def test_an_undercall_made_good_is_a_call_and_no_more():
    hand = flop(400, "bet 400, raise to 1200")
    assert rule_on(hand, Chips(500), Chips(5000)).choices == (Choice(Action.call(), returned=4300),)
    assert rule_on(hand, Chips(500), "oh, I call").action == Action.call()


def test_a_call_on_a_wrong_count_owes_the_true_amount():
    hand = flop(100, "bet 100, raise to 5000")
    short = rule_on(hand, Chips(1000, 1000, 1000), told=3000)
    assert (*outcome(short), short.owed) == ("call", "49", 2000)
    assert outcome(rule_on(hand, Chips(5000, 1000, 1000, 1000), told=8000)) == ("call", "49")
    assert outcome(rule_on(hand, "three thousand", told=3000)) == ("call", "49")


@pytest.mark.parametrize("straddler", [0, 1, 2])
def test_an_undercall_forfeits_the_straddle_whoever_posted_it(straddler):
    rules = Rules(200, 400, straddle=Straddle(position="any"))
    hand = Hand(rules, [50_000] * 6, setup=Setup(straddles=[straddler]), rng=1)
    while hand.to_act != 3:
        hand.act(Action.call())
    hand.act(Action.raise_to(3000))
    assert rule_on(hand, Chips(500, 500)).choices[-1].forfeited == 800
