"""Exhaustive proofs of the evaluator."""

import math
import random
from array import array
from collections import Counter
from functools import cache, partial
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest

from poker_rules.cards import (
    BACKEND,
    Card,
    ShortDeck,
    StandardRanking,
    evaluate,
    evaluate_many,
)
from poker_rules.cards._backends import _python, ranked_hands
from poker_rules.cards._evaluator import evaluator_for

from . import reference
from .reference import RAGGED, Stripped

pytestmark = pytest.mark.slow
needs_c = pytest.mark.skipif(BACKEND != "c", reason="needs the C back end")

# The well-known frequencies, from high card up to royal flush.
FIVES = [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4]
SEVENS = [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 37260, 4324]


def by_category(counts):
    totals = Counter()
    for rank, count in counts:
        totals[rank.category.name] += count
    return [totals[name] for name in reference.USUAL]


def all_hands(cards, size):
    """Rows in rising order, sorted by their last card first; so a smaller deck's are a prefix."""
    rows = np.zeros((1, 0), np.uint8)
    for held in range(size):
        parts = [(rows[: math.comb(top, held)], top) for top in range(held, cards)]
        rows = np.concatenate([np.insert(part, held, top, axis=1) for part, top in parts])
    return rows


def kinds_of_hand(size):
    """Each set of ranks without a flush, and each set of ranks in one suit."""
    for ranks in combinations_with_replacement(range(13), size):
        if all(ranks[i] != ranks[i + 4] for i in range(size - 4)):
            yield [rank * 4 + place % 4 for place, rank in enumerate(ranks)]
    rng = random.Random(size)
    for suited in range(5, size + 1):
        for ranks in combinations(range(13), suited):
            suit = rng.randrange(4)
            others = [card for card in range(52) if card % 4 != suit]
            yield [rank * 4 + suit for rank in ranks] + rng.sample(others, size - suited)


@cache
def naive_values():
    scores = sorted({reference.score_five(five) for five in kinds_of_hand(5)})
    return {score: value for value, score in enumerate(scores, 1)}


@needs_c
def test_all_2_598_960_five_card_hands_fall_into_the_known_counts():
    counts = Counter(map(evaluate, combinations(map(Card, range(52)), 5)))
    assert sorted(map(int, counts)) == list(range(1, 7463))
    assert by_category(counts.items()) == FIVES


@needs_c
def test_all_133_784_560_seven_card_hands_fall_into_the_known_counts_on_every_path():
    evaluator = evaluator_for(StandardRanking())
    fives = all_hands(50, 5)
    rows = np.zeros((len(fives), 7), np.uint8)
    rows[:, :5] = fives
    five_masks = sum(np.uint64(1) << column.astype(np.uint64) for column in fives.T)
    counts = np.zeros(7463, np.int64)
    for sixth, seventh in combinations(range(5, 52), 2):
        size = math.comb(sixth, 5)
        rows[:size, 5], rows[:size, 6] = sixth, seventh
        values = evaluate_many(rows[:size])
        masks = five_masks[:size] | np.uint64(1 << sixth | 1 << seventh)
        assert bytes(evaluate_many(masks)) == bytes(values)
        for hands, width in ((rows[:size], 7), (masks, 8)):
            scalar = array("H", [0]) * size
            evaluator.tables.rank_many(memoryview(hands).cast("B"), width, scalar, vector=False)
            assert bytes(scalar) == bytes(values)
        counts += np.bincount(values, minlength=7463)
    found = np.flatnonzero(counts)
    assert len(found) == 4824
    assert by_category((evaluator.ranks[value], counts[value]) for value in found) == SEVENS


@pytest.mark.parametrize("size", [5, 6, 7])
def test_both_back_ends_give_every_kind_of_hand_the_naive_best_five(size):
    plain = _python.Tables()
    for hand in kinds_of_hand(size):
        score = reference.best(hand)
        rank = evaluate(list(map(Card, hand)))
        assert int(rank) == plain.rank(hand) == naive_values()[score]
        assert rank.category.name == reference.USUAL[score[0]]


def naive_sevens(deck, score):
    """Every seven cards of a deck, their values, and each value's score."""
    scores = [score(five) for five in deck[all_hands(len(deck), 5)].tolist()]
    ladder = sorted(set(scores))
    value_of = {step: value for value, step in enumerate(ladder, 1)}
    values = np.array([value_of[step] for step in scores], np.uint16)
    choose = np.array([[math.comb(n, k) for n in range(52)] for k in range(8)], np.int32)
    for size in (6, 7):
        rows = all_hands(len(deck), size)
        columns = rows.T.copy()
        # Each hand is worth its best with one card dropped; `rest` is the smaller hand's row.
        rest = sum(choose[place][columns[place]] for place in range(1, size))
        best = values[rest]
        for place in range(1, size):
            rest += choose[place][columns[place - 1]] - choose[place][columns[place]]
            np.maximum(best, values[rest], out=best)
        values = best
    return deck[rows], values, ladder


@needs_c
@pytest.mark.parametrize(
    ("trips", "order"), [(False, reference.SHORT), (True, reference.SHORT_TRIPS)]
)
def test_all_8_347_680_short_deck_hands_have_the_naive_rank_and_category(trips, order):
    ranking = ShortDeck(trips_beat_straight=trips)
    deck = np.arange(16, 52, dtype=np.uint8)
    hands, values, ladder = naive_sevens(deck, partial(reference.score_five, order=order))
    assert len(hands) == 8_347_680
    assert np.array_equal(evaluate_many(hands, ranking=ranking), values)
    categories = [rank.category.name for rank in evaluator_for(ranking).ranks[1:]]
    assert categories == [order[score[0]] for score in ladder]


@pytest.mark.parametrize("low", [False, True])
@pytest.mark.parametrize("deck", [RAGGED, reference.deck_of(range(3, 52, 4))])
def test_every_hand_of_a_stripped_deck_is_ranked_right_high_or_low(deck, low):
    ranking = Stripped(deck, low)
    cards = np.array(sorted(map(int, deck)), np.uint8)
    hands, values, _ = naive_sevens(cards, reference.low_five if low else reference.score_five)
    assert np.array_equal(evaluate_many(hands, ranking=ranking), values)
    plain = _python.Tables(ranked_hands(ranking))
    assert [plain.rank(hand) for hand in hands[::7].tolist()] == values[::7].tolist()
