import gc
import operator
import pickle
import random
from collections import Counter
from dataclasses import dataclass
from itertools import combinations

import pytest

from poker_rules.cards import (
    Card,
    CardError,
    Category,
    Ranking,
    ShortDeck,
    StandardRanking,
    _evaluator,
    best_five,
    evaluate,
    parse_cards,
)
from poker_rules.cards._backends import ranked_hands
from poker_rules.cards._evaluator import evaluator_for
from poker_rules.errors import PluginError, PokerError
from poker_rules.rules import Rules

from . import reference
from .reference import RAGGED, Stripped

SHORT, TRIPS_HIGH = ShortDeck(), ShortDeck(trips_beat_straight=True)
ROYAL_DECK = reference.deck_of(range(32, 52))


def test_in_short_deck_the_ace_plays_under_the_six():
    rank = evaluate("As 6d 7c 8h 9s Kd", ranking=SHORT)
    assert str(rank) == "Straight, nine high"
    assert rank < evaluate("6d 7c 8h 9s Td", ranking=SHORT)
    assert best_five("As 6d 7c 8h 9s Kd", ranking=SHORT) == parse_cards("9s 8h 7c 6d As")
    assert evaluate("As 6s 7s 8s 9s", ranking=SHORT).category is Category.STRAIGHT_FLUSH


@pytest.mark.parametrize("ranking", [SHORT, TRIPS_HIGH])
def test_in_short_deck_a_flush_beats_a_full_house(ranking):
    assert evaluate("6s 7s 8s 9s Js", ranking=ranking) > evaluate("AsAdAhKsKd", ranking=ranking)


def test_a_hand_with_trips_and_a_straight_plays_whichever_the_house_ranks_higher():
    cards = "6s 7d 8c 9h Ts Td Th"
    assert evaluate(cards, ranking=SHORT).category is Category.STRAIGHT
    assert best_five(cards, ranking=TRIPS_HIGH) == parse_cards("Ts Td Th 9h 8c")


def test_a_card_outside_the_deck_is_named():
    with pytest.raises(CardError, match="5d is not in this game's 36-card deck") as refusal:
        evaluate("As 5d 7c 8h 9s", ranking=SHORT)
    assert refusal.value.code == "not_in_deck"


def test_the_built_in_rankings_are_plug_ins_that_describe_themselves():
    assert isinstance(SHORT, Ranking) and isinstance(StandardRanking(), Ranking)
    assert "52 cards" in str(StandardRanking())
    assert "a straight beats three of a kind" in str(SHORT)
    assert "three of a kind beats a straight" in str(TRIPS_HIGH)
    with pytest.raises(CardError, match="true or false"):
        ShortDeck(trips_beat_straight="no")


@pytest.mark.parametrize("compare", [operator.lt, operator.le, operator.gt, operator.ge])
def test_ranks_of_different_rankings_have_no_order(compare):
    ranks = [
        evaluate("AsKsQsJsTs", ranking=each) for each in (StandardRanking(), SHORT, TRIPS_HIGH)
    ]
    for first, second in combinations(ranks, 2):
        assert first != second
        with pytest.raises(CardError, match="two different rankings"):
            compare(first, second)


def test_lowball_breaks_up_a_flush():
    low = Stripped(low=True)
    assert best_five("2s 3s 4s 5s 7s Kd 8s", ranking=low) == parse_cards("Kd 5s 4s 3s 2s")
    assert int(evaluate("7s 5d 4c 3h 2h", ranking=low)) == 7462
    rng = random.Random(1)
    deck = [card for card in range(52) if card % 4 == 0 or card % 5 == 0]
    hands = [rng.sample(deck, size) for size in (5, 6, 7) * 100]
    naive = sorted(hands, key=lambda hand: reference.best(hand, reference.low_five))
    assert sorted(hands, key=lambda hand: evaluate(hand, ranking=low)) == naive


@dataclass
class NoKickers:
    """Not hashable, and all hands of a category tie."""

    deck: tuple = ROYAL_DECK
    asked = 0

    def judge(self, cards):
        NoKickers.asked += 1
        assert [card.rank for card in cards] == sorted((card.rank for card in cards), reverse=True)
        category, _ = StandardRanking().judge(cards)
        return category, category


def test_hands_that_tie_share_a_rank_and_only_the_name_that_fits_them_all():
    rank = evaluate("As Ad Kc Qh Js", ranking=NoKickers())
    assert rank is evaluate("Ts Td Kc Qh Js", ranking=NoKickers())
    assert (int(rank), str(rank)) == (1, "One pair")
    assert rank.card_ranks == ()


def test_a_ranking_is_compiled_once_and_only_a_few_are_kept():
    rank, high = evaluate("AsKsQsJsTs", ranking=NoKickers()), evaluator_for(NoKickers()).high
    asked = NoKickers.asked
    assert evaluator_for(NoKickers()) is evaluator_for(NoKickers())
    assert NoKickers.asked == asked
    for first in range(20):
        evaluator_for(Stripped(reference.deck_of(range(first, first + 7))))
    gc.collect()
    assert len(_evaluator._recent) == 16
    assert high(parse_cards("AsKs"), parse_cards("QsJsTsThTd"), None) == int(rank)
    assert evaluate("AsKsQsJsTs", ranking=NoKickers()) is rank
    assert NoKickers.asked > asked


def test_a_rank_pickles_without_its_plug_in():
    class Local(Stripped):
        pass

    rank = evaluate("As Ah Ad Ks Kh", ranking=Local(RAGGED))
    assert pickle.loads(pickle.dumps(rank)) is rank


class Broken:
    def __init__(self, judge=StandardRanking().judge, deck=ROYAL_DECK):  # noqa: B008
        self.judge, self.deck = judge, deck


@pytest.mark.parametrize(
    ("plugin", "problem"),
    [
        (Broken(lambda cards: 1 / 0), "raised ZeroDivisionError"),
        (Broken(lambda cards: None), "as None"),
        (Broken(lambda cards: 5), "as 5"),
        (Broken(lambda cards: ("flush", 1)), "not as a Category"),
        (Broken(lambda cards: (Category.FLUSH, 1.5)), "1.5"),
        (Broken(lambda cards: (Category.FLUSH, ())), "not as a Category"),
        (Broken(lambda cards: (Category.FLUSH, int(cards[0]))), "no suit beats another"),
        (Broken(lambda cards: (Category.FLUSH, cards[0].suit == "c")), "no suit beats another"),
        (Broken(lambda cards: (StandardRanking().judge(cards)[0], 1)), "two categories"),
        (Broken(deck=ROYAL_DECK[:6]), "a deck of 6 cards"),
        (Broken(deck=(*ROYAL_DECK, Card("As"))), "As appears twice"),
        (Broken(deck=None), "None is not a card"),
        (Broken(deck=(1 // n for n in [0])), "raised ZeroDivisionError"),
    ],
)
def test_a_broken_ranking_is_named_with_its_fault(plugin, problem):
    with pytest.raises(PluginError, match="the plug-in Broken") as refusal:
        evaluate("As Ks Qs Js Ts", ranking=plugin)
    assert problem in str(refusal.value)


def wild(*wilds):
    """The wild cards here fill a flush, which is all that the tables could get wrong."""
    wilds = parse_cards(" ".join(wilds))
    return lambda cards: len({card.suit for card in cards if card not in wilds}) == 1


@pytest.mark.parametrize(
    "is_special",
    [
        wild("2c 2d 2h 2s"),
        wild("Js Jh"),
        wild("7d"),
        lambda cards: 4 in Counter(card.suit for card in cards).values(),
        lambda cards: all(card.suit in "dh" for card in cards),
        lambda cards: set(parse_cards("Ad Ac 8h 8c")) <= set(cards),
        lambda cards: cards == parse_cards("Ad Kd Qd Jd Td"),
    ],
    ids=["deuces", "one-eyed jacks", "one card", "four-flush", "all red", "two pair", "one royal"],
)
def test_rules_are_refused_if_the_ranking_sees_more_of_suits_than_the_tables_do(is_special):
    def judge(cards):
        category, strength = StandardRanking().judge(cards)
        if is_special(cards):
            return Category.FLUSH, (Category.FLUSH, 15, *strength[1:])
        return category, strength

    with pytest.raises(PokerError, match="no card can be wild"):
        Rules(1, 2, ranking=Broken(judge, StandardRanking().deck))


@pytest.mark.parametrize("ranking", [StandardRanking(), SHORT, TRIPS_HIGH])
def test_the_built_in_rankings_pass_the_check_that_they_are_spared(ranking):
    assert ranked_hands(Broken(ranking.judge, ranking.deck)) == ranked_hands(ranking)


def test_a_ranking_that_cannot_be_compared_is_named():
    class Touchy(Broken):
        def __eq__(self, other):
            raise RuntimeError("no")

    evaluator_for(Touchy())
    with pytest.raises(PluginError, match="Touchy raised RuntimeError"):
        evaluator_for(Touchy())


@pytest.mark.parametrize("ranking", [None, "short", ShortDeck, 36])
def test_what_is_not_a_ranking_is_refused(ranking):
    with pytest.raises(CardError, match=r"such as ShortDeck\(\)"):
        evaluate("As Ks Qs Js Ts", ranking=ranking)
