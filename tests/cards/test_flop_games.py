"""Ranks where a set number of hole cards must play, and lows."""

import pickle
import random
from functools import partial
from itertools import pairwise

import numpy as np
import pytest

from poker_rules.cards import (
    CardError,
    Category,
    ShortDeck,
    StandardRanking,
    best_five,
    evaluate,
    parse_cards,
)
from poker_rules.cards._backends import _python, ranked_hands
from poker_rules.cards._evaluator import evaluator_for

from . import reference
from .reference import Stripped, deck_of

omaha = partial(evaluate, must_play=2)
omaha_low = partial(evaluate, must_play=2, low=8)


def test_v1_a_flush_needs_two_of_the_suit_in_the_hand():
    first, second = (omaha(hole, board="Kh 9h 5h 3h 2c") for hole in ("AhQsQd7c", "6h4hJcTd"))
    assert (str(first), str(second)) == ("One pair, queens", "Flush, king high")
    assert second > first


def test_v2_four_nines_on_the_board_are_only_three_in_a_hand():
    first, second = (omaha(hole, board="9c 9d 9h 9s 2c") for hole in ("AsKd4h3h", "5c5d7s8s"))
    assert (str(first), str(second)) == ("Three of a kind, nines", "Full house, nines over fives")
    assert second > first


def test_v3_one_player_has_the_high_and_the_other_the_only_low():
    board, first, second = "2c 5d 7h Kc Ks", "Kd Kh Qs Js", "Ah 3d Tc 9c"
    assert omaha(first, board=board) > omaha(second, board=board)
    assert omaha_low(first, board=board) is None
    assert str(omaha_low(second, board=board)) == "Low, 7-5-3-2-A"


def test_v4_two_low_cards_on_the_board_allow_no_low():
    assert omaha_low("Ah 3d 4c 6c", board="2c 5d Th Kc Qs") is None
    assert best_five("Ah 3d 4c 6c", board="2c 5d Th Kc Qs", must_play=2, low=8) == ()


def test_v5_a_player_may_use_other_cards_for_the_low_and_tie_it():
    board, first, second = "2c 5d 7h Kc Qs", "As 3s Kd Kh", "Ah 3d Tc 9c"
    assert omaha_low(first, board=board) is omaha_low(second, board=board)
    assert best_five(first, board=board, must_play=2) == parse_cards("Kd Kh Kc Qs 7h")
    assert best_five(first, board=board, must_play=2, low=8) == parse_cards("7h 5d 3s 2c As")


def test_v6_lows_compare_from_the_top_card_down():
    first, second = (omaha_low(hole, board="Ad 4s 6c 7h Ks") for hole in ("Ah2cQdJd", "2d3s9c9h"))
    assert (str(first), str(second)) == ("Low, 7-6-4-2-A", "Low, 6-4-3-2-A")
    assert second > first


def test_a_straight_flush_does_not_spoil_a_low():
    wheel = evaluate("As 2s 3s 4s 5s", low=8)
    assert (int(wheel), wheel.card_ranks, wheel.is_low) == (1287, (5, 4, 3, 2, 14), True)
    assert wheel.category is Category.HIGH_CARD
    assert pickle.loads(pickle.dumps(wheel)) is wheel
    with pytest.raises(CardError, match="two different rankings"):
        max(wheel, evaluate("As 2s 3s 4s 5s"))


def random_deals(deck, count):
    rng = random.Random(1)
    for _ in range(count):
        held, shared = rng.randint(2, 6), rng.randint(3, 5)
        # Half the deals are from few suits or ranks, so that flushes and lows are common.
        pool = rng.choice([deck, deck, deck[::2], sorted({*deck[:24], *deck[-4:]})])
        cards = rng.sample(pool, held + shared)
        must_play = rng.choice([None, 2, rng.randint(5 - shared, min(held, 5))])
        yield cards[:held], cards[held:], must_play


@pytest.mark.parametrize(
    ("ranking", "score"),
    [
        (StandardRanking(), reference.score_five),
        (ShortDeck(), partial(reference.score_five, order=reference.SHORT)),
        (Stripped(deck_of(range(24)), low=True), reference.low_five),
    ],
)
def test_both_back_ends_give_the_naive_high(ranking, score):
    deck = sorted(map(int, ranking.deck))
    python, found = _python.Tables(ranked_hands(ranking)), set()
    for hole, board, must_play in random_deals(deck, 700):
        asked = {"board": deck_of(board), "must_play": must_play, "ranking": ranking}
        rank, five = evaluate(deck_of(hole), **asked), list(map(int, best_five(hole, **asked)))
        naive = reference.best_high(hole, board, must_play, score)
        assert score(five) == naive and must_play in (None, len({*five} & {*hole}))
        assert rank is evaluate(five, ranking=ranking) is evaluate(hole, **asked)
        assert python.high(deck_of(hole), deck_of(board), must_play) == int(rank)
        found.add((naive, rank))
    assert all(a[0] < b[0] and a[1] < b[1] for a, b in pairwise(sorted(found)))


@pytest.mark.parametrize("qualifier", [6, 8, 13])
def test_both_back_ends_give_the_naive_low(qualifier):
    python, found = _python.Tables(), {}
    for hole, board, must_play in random_deals(list(range(52)), 700):
        asked = {"board": board, "must_play": must_play, "low": qualifier}
        rank, five = evaluate(hole, **asked), best_five(hole, **asked)
        naive = reference.best_low(hole, board, must_play, qualifier)
        assert [card.rank % 14 or 1 for card in five] == (naive or [])
        assert python.low(deck_of(hole), deck_of(board), must_play, qualifier) == int(rank or 0)
        if naive:
            assert rank.card_ranks == tuple(card.rank for card in five)
            found[tuple(naive)] = rank
    assert all(found[a] > found[b] for a, b in pairwise(sorted(found)))


def test_no_hand_is_made_on_a_flop_where_one_card_must_play():
    evaluator = evaluator_for(StandardRanking())
    hole, flop = parse_cards("As 2s"), parse_cards("3c 4d 5h")
    assert evaluator.high(hole, flop, 1) == evaluator.low(hole, flop, 1, 8) == 0


def test_counts_may_be_numpy_integers():
    asked = {"board": "2c 5d 7h", "must_play": np.int8(2), "low": np.int64(8)}
    assert str(evaluate("As 3s Kd Kh", **asked)) == "Low, 7-5-3-2-A"


@pytest.mark.parametrize("function", [evaluate, best_five])
@pytest.mark.parametrize(
    ("cards", "options", "code", "named"),
    [
        ("AsAhKsKh", {"board": "As 7d 9h"}, "duplicate_card", "As"),
        ("AsAhKsKh", {"board": "2c 7d"}, "wrong_count", "three to five cards, not 2"),
        ("AsAhKsKh", {"board": "2c 3c 4c 5c 6c 7c"}, "wrong_count", "not 6"),
        ("AsAhKsKhQsQhJs", {"board": "2c 7d 9h"}, "wrong_count", "at most six"),
        ("As", {"board": "2c 7d 9h"}, "wrong_count", "not 4"),
        ("AsAhKsKh2c7d9h", {"must_play": 2}, "wrong_count", "board="),
        ("AsAh", {"board": "2c 7d 9h", "must_play": 3}, "wrong_count", "not 3"),
        ("AsAh", {"board": "2c 7d 9h", "must_play": 1}, "wrong_count", "not 1"),
        ("AsAh", {"board": "2c 7d 9h Ts", "must_play": True}, "wrong_count", "not True"),
        ("AsAh", {"board": "2c 7d 9h", "must_play": 2.0}, "wrong_count", "not 2.0"),
        ("AsAh", {"board": "2c 7d 9h", "must_play": -1}, "wrong_count", "not -1"),
        ("AsAh", {"board": "2c 7d 9h", "must_play": 2**64 + 2}, "wrong_count", "must_play"),
        ("AsAh", {"board": "2c 7d 9h", "low": True}, "wrong_ranking", "from 5 to 13"),
        ("AsAh", {"board": 5}, "unknown_card", "5"),
        ("AsAh", {"board": "2c 7d 9h", "ranking": ShortDeck()}, "not_in_deck", "2c"),
    ],
)
def test_what_cannot_be_ranked_is_refused(function, cards, options, code, named):
    with pytest.raises(CardError) as refusal:
        function(cards, **options)
    assert refusal.value.code == code
    assert named in str(refusal.value)
