"""The properties of every hand, over the limits, the games and every option in combination."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings

from poker_rules.rules import StandardRanking, Variant
from tests.oracles.referee import Referee
from tests.strategies import (
    deals,
    pick_club_rules,
    pick_deal,
    pick_rules,
    pick_variant_rules,
    plain_rules,
    valid_rules,
    with_each,
)

from . import properties

each_property = pytest.mark.parametrize(
    "holds", properties.OF_A_HAND, ids=lambda holds: holds.__name__
)


@each_property
@settings(max_examples=50)
@given(deal=deals(plain_rules()))
def test_under_each_limit(holds, deal):
    holds(deal)


@each_property
@settings(max_examples=80)
@given(deal=deals(valid_rules()))
def test_under_any_valid_rules(holds, deal):
    holds(deal)


@settings(max_examples=60)
@given(deal=deals(valid_rules()))
def test_at_a_table_that_is_saved_and_restored(deal):
    properties.a_restored_table_plays_on_as_the_referee_rules(deal)


@each_property
def test_on_evenly_drawn_deals(holds):
    """Hypothesis favours the simplest values; a plain draw reaches rare combinations sooner."""
    pick = random.Random(holds.__name__).choice
    for _ in range(300 if holds is properties.every_turn_pot_and_payment_is_the_referees else 10):
        rules = pick_rules(pick)
        for _ in range(4):
            holds(pick_deal(pick, rules))


@each_property
@pytest.mark.parametrize("pick_game", [pick_variant_rules, pick_club_rules])
def test_in_other_games_and_under_a_clubs_rules(holds, pick_game):
    pick = random.Random(holds.__name__).choice
    for _ in range(40 if holds is properties.every_turn_pot_and_payment_is_the_referees else 5):
        rules = pick_game(pick)
        for _ in range(3):
            holds(pick_deal(pick, rules))


def test_other_games_and_a_clubs_rules_at_a_table_that_is_saved_and_restored():
    pick = random.Random(2).choice
    for _ in range(25):
        deal = pick_deal(pick, pick_club_rules(pick))
        properties.a_restored_table_plays_on_as_the_referee_rules(deal)


def test_quartered_pots_and_their_odd_chips_are_the_referees():
    pick, odd_quarters = random.Random(1).choice, 0
    for seed in range(80):
        rules = pick_rules(pick).replace(ranking=StandardRanking(), bonuses=[], bomb_pot=None)
        rules = with_each(rules, [{"variant": Variant(4, must_play=2, low=8)}])
        # Every ace with a three makes the best low on this board.
        deal = replace(pick_deal(pick, rules), board="2c 5d 7h", seed=seed)
        seats = [seat for seat, chips in enumerate(deal.stacks) if chips]
        lows = {seat: f"A{suit} 3{suit} ?? ??" for seat, suit in zip(seats, "cdh", strict=False)}
        hand = replace(deal, hole_cards=lows).hand()
        while not hand.is_over:
            hand.act(hand.legal_actions.check_or_call)
        properties.check_result_against(Referee(hand))
        for pot in hand.pots:
            odd_quarters += len({share.amount for share in pot.shares if share.half == "low"}) > 1
    assert odd_quarters > 15
