"""Cards, ranges, the order of hands and the evaluator."""

from ._backend import BACKEND
from ._batch import evaluate_many
from ._card import Card, CardsLike, parse_cards
from ._deck import Chance
from ._errors import CardError
from ._evaluate import best_five, evaluate
from ._hand_rank import Category, HandRank
from ._orders import Ranking, ShortDeck, StandardRanking
from ._range import Range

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
