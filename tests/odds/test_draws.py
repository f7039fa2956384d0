import math
from collections import Counter

import pytest

from poker_rules.cards import CardError, Category, Range, ShortDeck, StandardRanking, parse_cards
from poker_rules.cards._evaluator import evaluator_for
from poker_rules.odds import OddsError, category_chances, outs
from tests.cards.test_every_hand import SEVENS

from . import brute_force


@pytest.mark.slow
def test_a_random_hand_ends_in_each_category_as_often_as_seven_cards_do():
    assert list(category_chances("random").values()) == [count / sum(SEVENS) for count in SEVENS]


def test_a_flush_draw_comes_in_unless_both_cards_miss():
    chances = category_chances("AhKh", "2h 7h 9c")
    assert chances[Category.FLUSH] == pytest.approx(1 - math.comb(38, 2) / math.comb(47, 2))
    assert list(chances) == list(Category)


@pytest.mark.parametrize("ranking", [StandardRanking(), ShortDeck()])
@pytest.mark.parametrize("board", ["9h 8h 6c", "9h 8h 6h Th", "9h 8h 6h Th 7h"])
def test_a_ranges_chances_agree_with_brute_force(ranking, board):
    spot = {"hand": "AKs:0.3, 99, QJ", "board": board, "dead": "Jd", "ranking": ranking}
    weights = Counter()
    for value, weight in brute_force.values(**spot).items():
        weights[evaluator_for(ranking).ranks[value].category] += weight
    expected = {category: weights[category] / weights.total() for category in Category}
    assert category_chances(**spot) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("hand", "board", "count"),
    [
        ("4c4d", "Ah 9s 7d", 2),  # a pocket pair, to a set
        ("AhKd", "9s 7d 2c", 6),  # two overcards
        ("Ah9d", "9s 7d 2c", 5),  # a pair, to two pair or trips
        ("7h7c", "9s 7d 2c", 7),  # a set, to a full house or quads
        ("7h7c", "9s 7d 2c Kh", 10),
        ("Ah9d", "As 9s 2c", 4),  # two pair, to a full house
        ("AhKh", "2h 7h 9c", 15),  # a flush draw and two overcards
        ("2c2d", "9h Ts Jd Qc", 2),  # a straight on the board is everyone's
        ("AsKs", "Qs Js Ts", 0),
    ],
)
def test_the_textbook_counts_of_outs(hand, board, count):
    assert len(outs(hand, board)) == count


def test_a_card_that_helps_the_opponent_more_is_no_out():
    # The nine of hearts makes the flush, but fills the set up.
    clean = parse_cards("Qh Jh Th 8h 6h 5h 4h 3h")
    assert outs("AhKh", "2h 7h 9c", against="7c7d") == clean
    assert outs(Range("AhKh"), "2h 7h 9c", against=parse_cards("7c7d")) == clean
    assert outs("AhKh", "2h 7h 9c", against=["7c7d", "QhQs"], dead="3h") == clean[1:-1]


def test_cards_that_split_the_pot_count_only_when_asked_for():
    spot = {"hand": "Ah2d", "board": "As Kc Qd 7h", "against": ["Ad9c"]}
    assert outs(**spot) == parse_cards("2s 2h 2c")
    assert set(outs(**spot, splits=True)) - set(outs(**spot)) == set(
        parse_cards("Ac Ks Kh Kd Qs Qh Qc Js Jh Jd Jc Ts Th Td Tc 7s 7d 7c")
    )


def test_a_hand_that_is_ahead_has_no_outs_and_one_that_is_level_may():
    assert outs("7c7d", "2h 7h 9c", against="AhKh", splits=True) == ()
    assert len(outs("AhKh", "2h 7h 9c", against="AsKd", splits=True)) == 9


def test_outs_need_two_cards_and_a_flop_or_turn():
    with pytest.raises(CardError, match="three or four cards, not 5"):
        outs("AhKh", "2h 7h 9c Td 3s")
    with pytest.raises(CardError, match="cannot read 'Ah'"):
        outs("Ah", "2h 7h 9c")
    with pytest.raises(CardError, match="Ah appears twice"):
        outs("AhKh", "2h 7h 9c", against="AhAd")
    with pytest.raises(OddsError, match="a list of hands"):
        outs("AhKh", "2h 7h 9c", against=2)
    with pytest.raises(CardError, match="two known cards for each player, not 'QQ'"):
        outs("AhKh", "2h 7h 9c", against=Range("QQ"))
    with pytest.raises(OddsError, match="splits must be True or False"):
        outs("AhKh", "2h 7h 9c", against="QsQd", splits="no")
