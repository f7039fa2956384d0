"""Equity by combination, histograms, and suit symmetry."""

import math
import random
from itertools import combinations, permutations

import numpy as np
import pytest

from poker_rules.cards import BACKEND, Card, CardError, Range, ShortDeck, parse_cards
from poker_rules.errors import PokerError
from poker_rules.odds import (
    COMBOS,
    canonical_count,
    canonical_hand,
    canonical_index,
    equities_by_combo,
    equity,
    equity_histograms,
)
from tests.cards.reference import RAGGED, Stripped

from . import brute_force

needs_c = pytest.mark.skipif(BACKEND != "c", reason="needs the C back end")


@pytest.fixture(params=[pytest.param("c", marks=needs_c), "python"])
def back_end(request, use_python_loops):
    if request.param == "python":
        use_python_loops()


def test_combos_are_every_pair_of_cards_at_the_documented_place():
    assert len(set(map(frozenset, COMBOS))) == len(COMBOS) == 1326
    assert all(COMBOS[int(a) * (int(a) - 1) // 2 + int(b)] == (a, b) for a, b in COMBOS)


def one_by_one(hands, against, board, **spot):
    expected, hands = np.full(1326, np.nan), set(Range(hands))
    for place, combo in enumerate(COMBOS):
        if combo in hands and list(brute_force.showdowns([combo, against], board, **spot)):
            expected[place] = brute_force.odds([combo, against], board, **spot)[0][0]
    return expected


@pytest.mark.parametrize(
    ("hands", "against", "board", "spot"),
    [
        ("AK, 77, Jh9h", "QQ+:0.3, AKs", "2c 7d 9h", {}),
        # Suits that the board cannot tell apart, and then one that the range or a dead card can.
        ("AQs, KsJd, 8d8c", "KK, AJs", "2h 7h 9h", {}),
        ("AQs, KsJd, 8d8c", "KK, AsJs", "2h 7h 9h Th", {"dead": "Kd"}),
        ("AA, AKs", "AsAh", "2c 7d 9h Ts Js", {}),
        ("AKs, 66", "TT+", "7h 8h 9c 9s", {"ranking": ShortDeck()}),
        ("AKs, QQ", "JJ, 7s7h", "", {"ranking": Stripped(RAGGED, low=True)}),
        # The ace of spades blocks all but a sliver of the range.
        ("AsKs, 9h8h", {"AsQs": 1, "22": 3e-30, "JJ": 1e-30}, "Kc 7d 3h 4s", {}),
    ],
)
def test_each_combination_has_its_brute_force_equity(back_end, hands, against, board, spot):
    found = equities_by_combo(hands, against, board=board, **spot)
    assert found.typecode == "d"
    np.testing.assert_allclose(found, one_by_one(hands, against, board, **spot), rtol=0, atol=1e-9)


@needs_c
@pytest.mark.parametrize(
    ("against", "board"), [("KK, T9s", ""), ("KK, Ts9s", "2h"), ("random", "2h 2c 9d")]
)
def test_long_sweeps_agree_with_equity(against, board):
    found = equities_by_combo("AsKs, AhKd, 7c7d", against, board)
    for combo in Range("AsKs, AhKd, 7c7d"):
        expected = equity([combo, against], board, exact=True).equities[0]
        assert found[COMBOS.index(combo)] == pytest.approx(expected, abs=1e-11)
    assert np.isnan(found).sum() == 1323


def test_ranges_that_cannot_meet_have_no_equities(back_end):
    for hands, against in ("AsKs", "AsQs"), ("", "AA"), ("AA", "2c2d"), ("2c2d", "AA"):
        assert np.isnan(equities_by_combo(hands, against, "2c 7d 9h Ts")).all()


@pytest.mark.parametrize("board", ["2h 7h 9h Th", "2c 7d 9h Ts Js"])
def test_a_histogram_has_the_chance_of_each_river_equity(back_end, board):
    against, bins = Range("QQ+:0.5, AJs, 88"), 4
    found = np.array(equity_histograms("AQs, KsJd", against, board, bins=bins))
    assert found.shape == (1326, bins) and np.isnan(found).all(axis=1).sum() == 1326 - 5
    for combo in Range("AQs, KsJd"):
        seen, expected = [*combo, *parse_cards(board)], np.zeros(bins)
        for cards in combinations(set(map(Card, range(52))) - set(seen), 7 - len(seen)):
            share = brute_force.odds([combo, against], [*seen[2:], *cards])[0][0]
            expected[min(int(share * bins), bins - 1)] += against.combos(dead=[*seen, *cards])
        np.testing.assert_allclose(found[COMBOS.index(combo)], expected / expected.sum())


def test_tiny_weights_count_as_their_proportions():
    usual = equity([{"AA": 0.7, "22": 0.3}, "KK"], "3c 8d Jh")
    for scale in 2e-9, 1e-200:
        tiny = equity([{"AA": 0.7 * scale, "22": 0.3 * scale}, {"KK": scale}], "3c 8d Jh")
        assert tiny.equities == pytest.approx(usual.equities, abs=1e-12)
    result = equity(["AsKs, AsQs", "AsJs, 22+:1e-30"], "3c 8d Jh")
    assert result.equities == pytest.approx(equity(["AsKs, AsQs", "22+"], "3c 8d Jh").equities)


def test_the_numbers_of_classes_are_the_published_ones():
    assert list(map(canonical_count, (0, 3, 4, 5))) == [169, 1_286_792, 13_960_050, 123_156_254]


def least_renaming(hole, board):
    return min(
        [
            sorted(int(card) // 4 * 4 + suits[int(card) % 4] for card in part)
            for part in (hole, board)
        ]
        for suits in permutations(range(4))
    )


@pytest.mark.parametrize("size", [0, 1])
def test_every_index_is_one_class_with_no_gap(size):
    hands = [canonical_hand(index, size) for index in range(canonical_count(size))]
    assert [canonical_index(*hand) for hand in hands] == list(range(len(hands)))
    assert len({str(least_renaming(*hand)) for hand in hands[:1500]}) == len(hands[:1500])
    assert len({canonical_index(combo) for combo in COMBOS}) == 169


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_the_index_ignores_suit_names_and_order_and_nothing_else(size):
    rng = random.Random(size)
    for _ in range(300):
        cards, suits = rng.sample(range(rng.choice([0, 40]), 52), 2 + size), rng.sample(range(4), 4)
        hole, board = cards[:2], cards[2:]
        index = canonical_index(hole, board)
        renamed = [card // 4 * 4 + suits[card % 4] for card in reversed(cards)]
        assert canonical_index(renamed[size:], renamed[:size]) == index
        assert least_renaming(*canonical_hand(index, size)) == least_renaming(hole, board)
    count = canonical_count(size)
    for index in 0, count - 1, *rng.sample(range(count), 300):
        assert canonical_index(*canonical_hand(index, size)) == index


@pytest.mark.parametrize(
    ("ask", "named"),
    [
        (lambda: canonical_index("As"), "not 1 and 0"),
        (lambda: canonical_index("AsKs", range(6)), "not 2 and 6"),
        (lambda: canonical_index("AsKs", "Ks 2c 3c"), "Ks appears twice"),
        (lambda: canonical_hand(169), "from 0 to 168"),
        (lambda: canonical_hand(0, 6), "from 0 to 5"),
        (lambda: equity_histograms("AA", "KK", bins=0), "bins"),
        (lambda: equities_by_combo("AA", "KK", "2c 7d 9h", dead="2c"), "2c appears twice"),
        (lambda: equities_by_combo("AA", "KK", dead=range(44)), "9 more cards"),
    ],
)
def test_a_bad_question_is_refused(ask, named):
    with pytest.raises(PokerError, match=named):
        ask()


def test_a_range_goes_to_and_from_its_1326_weights():
    held = Range("QQ+, AhKh:0.25, 2d2c:1e-12")
    weights = held.to_weights()
    assert list(weights) == [held.weight(combo) for combo in COMBOS]
    assert Range.from_weights(weights) == Range.from_weights(np.asarray(weights)) == held
    singles = np.random.default_rng(1).random(1326, np.float32)
    assert (np.float32(Range.from_weights(singles).to_weights()) == singles).all()
    assert Range.from_weights([0.1 * 3 / 0.3] * 1326) == Range("random")  # 1.0000000000000002
    for wrong in (
        weights[:-1],
        [1.000001] * 1326,
        [math.nan] * 1326,
        [2] * 1326,
        ["AA"] * 1326,
        "AA",
        None,
    ):
        with pytest.raises(CardError) as refusal:
            Range.from_weights(wrong)
        assert refusal.value.code == "bad_range"
