"""A naive evaluator, written from the rules of the game and sharing nothing with the library's.

Cards are ints here: rank * 4 + suit.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

from poker_rules.cards import Card, Category, StandardRanking

USUAL = (
    "HIGH_CARD",
    "ONE_PAIR",
    "TWO_PAIR",
    "THREE_OF_A_KIND",
    "STRAIGHT",
    "FLUSH",
    "FULL_HOUSE",
    "FOUR_OF_A_KIND",
    "STRAIGHT_FLUSH",
    "ROYAL_FLUSH",
)
SHORT = (*USUAL[:5], "FULL_HOUSE", "FLUSH", *USUAL[7:])
SHORT_TRIPS = (*USUAL[:3], "STRAIGHT", "THREE_OF_A_KIND", *SHORT[5:])


@cache
def _score(ranks, suited, order):
    letters = "".join("23456789TJQKA"[rank] for rank in ranks)
    ladder = "A23456789TJQKA" if order == USUAL else "A6789TJQKA"
    runs = [step for step in range(len(ladder) - 4) if set(ladder[step : step + 5]) == set(letters)]
    copies = sorted(map(ranks.count, set(ranks)))
    if runs and suited:
        name = "ROYAL_FLUSH" if letters == "TJQKA" else "STRAIGHT_FLUSH"
    elif copies == [1, 4]:
        name = "FOUR_OF_A_KIND"
    elif copies == [2, 3]:
        name = "FULL_HOUSE"
    elif suited:
        name = "FLUSH"
    elif runs:
        name = "STRAIGHT"
    elif 3 in copies:
        name = "THREE_OF_A_KIND"
    else:
        name = ["HIGH_CARD", "ONE_PAIR", "TWO_PAIR"][copies.count(2)]
    kickers = runs or sorted(ranks, key=lambda rank: (ranks.count(rank), rank), reverse=True)
    return order.index(name), *kickers


def score_five(cards, order=USUAL):
    """A tuple that compares as the hands do. Its first item is the category's place in order."""
    a, b, c, d, e = sorted(cards)
    suited = a % 4 == b % 4 == c % 4 == d % 4 == e % 4
    return _score((a // 4, b // 4, c // 4, d // 4, e // 4), suited, order)


def low_five(cards):
    return tuple(-part for part in score_five(cards))


def best(cards, score=score_five):
    return max(map(score, combinations(cards, 5)))


@dataclass(frozen=True)
class Stripped:
    """The usual order on any deck, or upside down: a ranking as a user would write one."""

    deck: tuple[Card, ...] = StandardRanking().deck
    low: bool = False

    def judge(self, cards) -> tuple[Category, tuple[int, ...]]:
        category, strength = StandardRanking().judge(cards)
        return category, tuple(-part if self.low else part for part in strength)


def deck_of(cards):
    return tuple(map(Card, cards))


#: Eighteen cards with uneven suits: eight spades, six hearts, three diamonds and a club.
RAGGED = deck_of([51, 47, 43, 39, 35, 31, 27, 23, 50, 46, 42, 38, 34, 22, 49, 45, 21, 48])


def playable(hole, board, must_play):
    """Every five cards, less those that use the wrong number of hole cards."""
    return [
        five
        for five in combinations([*hole, *board], 5)
        if must_play in (None, sum(card in hole for card in five))
    ]


def best_high(hole, board, must_play, score=score_five):
    return max(map(score, playable(hole, board, must_play)))


def best_low(hole, board, must_play, qualifier):
    """The ranks from the top down, the ace as 1, so that the smaller list wins; or None."""
    lows = [
        sorted({(card // 4 + 1) % 13 + 1 for card in five}, reverse=True)
        for five in playable(hole, board, must_play)
    ]
    return min((low for low in lows if len(low) == 5 and low[0] <= qualifier), default=None)
