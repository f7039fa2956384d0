"""Cards, ranges, the order of hands and the evaluator."""

from ._backends import BACKEND
from ._card import Card, CardsLike, parse_cards
from ._deck import Chance
from ._errors import CardError
from ._evaluate import best_five, evaluate
from ._evaluate_many import evaluate_many
from ._fives import Category
from ._hand_rank import HandRank
from ._ranges import Range
from ._rankings import Ranking, ShortDeck, StandardRanking

__all__ = [
    "BACKEND",
    "Card",
    "CardError",
    "CardsLike",
    "Category",
    "Chance",
    "HandRank",
    "Range",
    "Ranking",
    "ShortDeck",
    "StandardRanking",
    "best_five",
    "evaluate",
    "evaluate_many",
    "parse_cards",
]
