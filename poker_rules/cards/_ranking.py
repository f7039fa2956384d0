"""Turn a ranking into an evaluator, once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import TYPE_CHECKING

from .._util import quoted
from ..errors import PluginError
from ._backend import BACKEND
from ._card import CARDS, Card
from ._deck import blake2b
from ._errors import CardError
from ._hand_rank import STANDARD_RANKS, HandRank, Label, interned_rank, name_of
from ._low import low_value
from ._orders import STANDARD, Ranking, StandardRanking

if TYPE_CHECKING or BACKEND == "c":
    from . import _native as backend
else:
    from . import _plain as backend

__all__ = ["Evaluator", "backend", "evaluator_for", "playable_fives", "standard_label"]


class Evaluator:
    """A compiled ranking. Cards are ints here, and a value of 0 means they were not a hand."""

    __slots__ = ("cards", "deck", "rank7", "ranks", "tables")

    def __init__(
        self, deck: tuple[int, ...], ranks: tuple[HandRank, ...], tables: backend.Tables
    ) -> None:
        self.deck = deck
        self.cards = tuple([CARDS[card] for card in deck])
        self.ranks = ranks
        self.tables = tables
        self.rank7 = tables.rank7

    def high(self, hole: tuple[Card, ...], board: tuple[Card, ...], must_play: int | None) -> int:
        """The index in ``ranks`` of the best five cards that may be played."""
        if must_play is None and len(hole + board) <= 7:
            return self.tables.rank(self.indexes(hole + board))
        fives = playable_fives(hole, board, must_play)
        return max((self.tables.rank(self.indexes(five)) for five in fives), default=0)

    def low(
        self, hole: tuple[Card, ...], board: tuple[Card, ...], must_play: int | None, qualifier: int
    ) -> int:
        """The value of the best low; the higher wins, and 0 is no low."""
        return low_value(playable_fives(hole, board, must_play), qualifier)

    def indexes(self, cards: Iterable[Card]) -> bytes:
        """The cards' numbers, once each is known to be in the deck."""
        indexes = bytes([card._index for card in cards])
        if len(self.deck) < 52:
            for index in indexes:
                if index not in self.deck:
                    message = f"{CARDS[index]} is not in this game's {len(self.deck)}-card deck"
                    raise CardError(CardError.Code.NOT_IN_DECK, message)
        return indexes


def playable_fives(
    hole: tuple[Card, ...], board: tuple[Card, ...], must_play: int | None
) -> Iterator[tuple[Card, ...]]:
    if must_play is None:
        return combinations(hole + board, 5)
    return (
        own + shared
        for own in combinations(hole, must_play)
        for shared in combinations(board, 5 - must_play)
    )


STANDARD_EVALUATOR = Evaluator(tuple(range(52)), STANDARD_RANKS, backend.STANDARD_TABLES)

# Searched by equality, since a plug-in need not hash, and replaced whole, so threads need no lock.
_recent: tuple[tuple[Ranking, Evaluator], ...] = ()
_KEPT = 16


def evaluator_for(ranking: Ranking) -> Evaluator:
    global _recent
    if type(ranking) is StandardRanking:
        return STANDARD_EVALUATOR
    for known, evaluator in _recent:
        if known is ranking or (type(known) is type(ranking) and _equal(known, ranking)):
            return evaluator
    evaluator = _compile(ranking)
    _recent = ((ranking, evaluator), *_recent[: _KEPT - 1])
    return evaluator


def _equal(known: Ranking, ranking: Ranking) -> bool:
    try:
        return bool(known == ranking)
    except Exception as error:
        raise PluginError(ranking, error) from error


def _compile(ranking: Ranking) -> Evaluator:
    from ._chart import chart_of

    if isinstance(ranking, type) or not hasattr(ranking, "judge"):
        wanted = "an object with a deck and a judge method, such as ShortDeck()"
        message = f"a ranking is {wanted}, not {quoted(ranking)}"
        raise CardError(CardError.Code.WRONG_RANKING, message)
    chart = chart_of(ranking)
    # Named by content, so that ranks stay the same objects across caches, threads and pickles.
    digest = blake2b(repr(chart).encode(), digest_size=16).hexdigest()
    order = f"{type(ranking).__name__} {digest}"
    ranks = (interned_rank(order, value, label) for value, label in enumerate(chart.labels, 1))
    return Evaluator(chart.deck, (STANDARD_RANKS[0], *ranks), backend.Tables(chart))


def standard_label(value: int) -> Label:
    five = [CARDS[card] for card in backend.standard_example(value)]
    category, _ = STANDARD.judge(five)
    return category, name_of(five, category)
