import math
import random
from collections import Counter
from itertools import product

import pytest

from poker_rules.cards import CardError, Range
from poker_rules.cards._ranges import _deal, deal_ranges

DECK = range(52)


@pytest.mark.parametrize("counted", [False, True])
def test_each_deal_comes_in_proportion_to_the_product_of_its_weights(monkeypatch, counted):
    if counted:
        monkeypatch.setattr(_deal, "_FIRST_ATTEMPTS", 0)
    ranges = [
        Range("AsAh, KsKh:0.5, 2c2d"),
        Range("AsKs, AdAc, AhQh:0.25"),
        Range("AdKh, 3c3d:0.2"),
    ]
    chances = {
        tuple((int(a), int(b)) for a, b in deal): math.prod(map(Range.weight, ranges, deal))
        for deal in product(*ranges)
        if len({card for hand in deal for card in hand} - {*next(iter(Range("2c2d")))}) == 6
    }
    rng, deals = random.Random(1), 3000
    seen = Counter(tuple(deal_ranges(ranges, range(1, 52), rng)) for _ in range(deals))
    assert seen.keys() == chances.keys()
    for deal, weight in chances.items():
        expected = deals * weight / sum(chances.values())
        assert abs(seen[deal] - expected) < 4 * math.sqrt(expected)


def test_ranges_that_barely_fit_are_dealt():
    deal = deal_ranges([Range("JJ+")] * 8, DECK, random.Random(1))
    assert sorted(card for hand in deal for card in hand) == list(range(36, 52))
    assert deal_ranges([], DECK, random.Random(1)) == []


@pytest.mark.parametrize(
    ("texts", "available"),
    [(["AA"] * 3, DECK), (["AA"], range(49)), (["random"] * 3, range(5)), (["AKs"] * 5, DECK)],
)
def test_ranges_that_cannot_all_be_dealt_are_an_error(texts, available):
    with pytest.raises(CardError) as refusal:
        deal_ranges(list(map(Range, texts)), available, random.Random(1))
    assert refusal.value.code == "impossible_deal"


def test_wide_ranges_that_cannot_be_dealt_are_given_up_on(monkeypatch):
    monkeypatch.setattr(_deal, "_LAST_ATTEMPTS", 1000)
    monkeypatch.setattr(_deal, "_COUNTING_STEPS", 1000)
    with pytest.raises(CardError, match="no way was found"):
        deal_ranges([Range("Ax")] * 5, DECK, random.Random(1))
