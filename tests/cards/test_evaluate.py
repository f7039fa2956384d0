import copy
import operator
import pickle
import random
from collections import deque

import pytest

from poker_rules.cards import (
    Card,
    CardError,
    Category,
    HandRank,
    ShortDeck,
    StandardRanking,
    best_five,
    evaluate,
    parse_cards,
)
from poker_rules.cards._evaluator import evaluator_for

from . import reference

LADDER = [
    ("7s 5d 4c 3h 2h", "High card, seven", "7s 5d 4c 3h 2h"),
    ("2d 6s 6h Ac 9d Jh 3c", "One pair, sixes", "6s 6h Ac Jh 9d"),
    ("8c 8d 5h 5s 2c Th Td", "Two pair, tens and eights", "Th Td 8c 8d 5h"),
    ("Ac 2d 2h 2s 9c 4d", "Three of a kind, twos", "2d 2h 2s Ac 9c"),
    ("2c 3d 4h 9s Kd Ah 5s", "Straight, five high", "5s 4h 3d 2c Ah"),
    ("Tc Jd Qh Ks Ad 9d", "Straight, ace high", "Ad Ks Qh Jd Tc"),
    ("9c Th Jh Qh Kh 2h 3h", "Flush, king high", "Kh Qh Jh Th 3h"),
    ("4c 4d 4h Kh Kd Ks", "Full house, kings over fours", "Kh Kd Ks 4c 4d"),
    ("9c 9d 9h 9s 3c 3d Qs", "Four of a kind, nines", "9c 9d 9h 9s Qs"),
    ("Ad 2d 3d 4d 5d 6c Kd", "Straight flush, five high", "5d 4d 3d 2d Ad"),
    ("As Ks Qs Js Ts 2d 2c", "Royal flush", "As Ks Qs Js Ts"),
]


@pytest.mark.parametrize(("cards", "name", "five"), LADDER)
def test_a_hand_has_its_name_and_its_five_cards_in_order(cards, name, five):
    rank = evaluate(cards)
    assert str(rank) == name
    assert f"{rank.category}" == name.partition(",")[0]
    assert best_five(cards) == parse_cards(five)
    assert evaluate(five) is rank
    assert rank.card_ranks == tuple(card.rank for card in parse_cards(five)) and not rank.is_low


def test_the_categories_rank_in_the_usual_order():
    ranks = [evaluate(cards) for cards, _, _ in LADDER]
    assert sorted(set(ranks)) == ranks
    assert (int(ranks[0]), int(ranks[-1])) == (1, 7462)
    assert tuple(category.name for category in Category) == reference.USUAL
    low, high = ranks[:2]
    assert low < high and low <= high and high > low and high >= low and low <= low >= low
    assert not (high < low or high <= low or low > high or low >= high or low < low or low > low)


@pytest.mark.parametrize(
    ("board", "first", "second", "result"),
    [
        ("2c3d4h9sKd", "Ah5s", "KhQc", operator.gt),
        ("5c6d7h8s9c", "KhQd", "2d3h", operator.eq),
        ("QdJd9dKc6d", "5dAh", "Qc7d", operator.lt),
        ("8c8d5h5s2c", "ThTd", "Ah3d", operator.gt),
        ("AcKd9h7s7c", "Ah3d", "As2d", operator.eq),  # a sixth card breaks no tie
        ("QcKdAh8s8c", "2h3d", "4s5d", operator.eq),  # no straight runs round the ace
        ("AcKd9h4s2c", "AhJd", "AsTd", operator.gt),  # the kickers count in turn
    ],
)
def test_showdowns_that_other_engines_get_wrong(board, first, second, result):
    assert result(evaluate(board + first), evaluate(board + second))


def test_every_way_to_give_the_cards_has_the_same_rank():
    rng = random.Random(1)
    for size in (5, 6, 7) * 100:
        numbers = rng.sample(range(52), size)
        cards = [Card(number) for number in numbers]
        texts = list(map(str, cards))
        forms = [numbers, tuple(cards), set(cards), iter(cards), deque(cards), texts]
        forms += ["".join(texts), " ".join(texts).swapcase(), ", ".join(texts).replace("T", "10")]
        assert {evaluate(form) for form in forms} == {evaluate(cards, ranking=StandardRanking())}
        assert reference.score_five(map(int, best_five(cards))) == reference.best(numbers)


@pytest.mark.parametrize("function", [evaluate, best_five])
@pytest.mark.parametrize(
    ("cards", "code", "named"),
    [
        ("2h 3c 4d 9s Kd 2h As", "duplicate_card", "2h"),
        ([Card("As")] * 7, "duplicate_card", "As"),
        ([*map(Card, (0, 0, 2, 3, 4, 5, 6))], "duplicate_card", "2c"),
        ([*map(Card, (0, 1, 2, 3, 0))], "duplicate_card", "2c"),
        ("As Ks Qs Js", "wrong_count", "not 4"),
        ("As Ks Qs Js Ts 9s 8s 7s", "wrong_count", "not 8"),
        ([*map(Card, range(8))], "wrong_count", "not 8"),
        ("", "wrong_count", "not 0"),
        ("As Ks Qs Js Ts 9", "unknown_card", "'9'"),
        ("As Ks Qs Js Ts\0", "unknown_card", "x00"),
        ("As Ks Qs Js Ts ♠", "unknown_card", "'s'"),
        ("As Ks Qs Js Tsé", "unknown_card", "é"),
        ("As Ks Qs Js Ts\ud800", "unknown_card", "ud800"),
        ([0, 1, 2, 3, 4, 5, 52], "unknown_card", "52"),
        (None, "unknown_card", "None"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_is_not_a_hand_is_refused(function, cards, code, named):
    with pytest.raises(CardError) as refusal:
        function(cards)
    assert refusal.value.code == code
    assert named in str(refusal.value)


@pytest.mark.parametrize("must_play", [None, 2])
@pytest.mark.parametrize("stray", [Card("As"), Card("2c")])
def test_no_card_reaches_a_table_unchecked(stray, must_play):
    evaluator, board = evaluator_for(ShortDeck()), parse_cards("As Ah 6d 7c 8c")
    for good, hole in ((True, parse_cards("9c Td")), (False, (Card("9c"), stray))):
        assert bool(evaluator.high(hole, board, must_play)) is good
        assert bool(evaluator.low(hole, board, must_play, 13)) is good


def test_a_rank_is_one_object_that_only_evaluate_makes():
    rank = evaluate("Kh Kd Ks 4c 4d")
    assert pickle.loads(pickle.dumps(rank)) is copy.deepcopy(rank) is rank
    assert rank != int(rank)
    assert repr(rank) == f"<HandRank {int(rank)}: {rank}>"
    with pytest.raises(TypeError):
        HandRank(5)
    with pytest.raises(TypeError):
        operator.lt(rank, 5)
