"""Turn a ranking into an evaluator, once."""

from __future__ import annotations

from collections.abc import Iterable

from .._util import quoted
from ..errors import PluginError
from ._backends import Tables, ranked_hands
from ._card import CARDS, Card
from ._deck import blake2b
from ._errors import CardError
from ._hand_rank import STANDARD_RANKS, HandRank, interned_rank
from ._rankings import Ranking, StandardRanking


class Evaluator:
    """A compiled ranking.

    ``high(hole, board, must_play)`` is the index in ``ranks`` of the best five that may be played.
    ``low(hole, board, must_play, qualifier)`` is the value of the best low; the higher wins. Both
    take tuples of cards, and answer 0 if there is no such hand or the cards cannot be dealt.
    """

    __slots__ = ("cards", "deck", "high", "low", "ranks", "tables")

    def __init__(self, deck: tuple[int, ...], ranks: tuple[HandRank, ...], tables: Tables) -> None:
        self.deck = deck
        self.cards = tuple([CARDS[card] for card in deck])
        self.ranks = ranks
        self.tables = tables
        self.high, self.low = tables.high, tables.low

    def indexes(self, cards: Iterable[Card]) -> bytes:
        """The cards' numbers, once each is known to be in the deck."""
        indexes = bytes([card._index for card in cards])
        if len(self.deck) < 52:
            for index in indexes:
                if index not in self.deck:
                    message = f"{CARDS[index]} is not in this game's {len(self.deck)}-card deck"
                    raise CardError(CardError.Code.NOT_IN_DECK, message)
        return indexes


_STANDARD = Evaluator(tuple(range(52)), STANDARD_RANKS, Tables())

# Searched by equality, since a plug-in need not hash, and replaced whole, so threads need no lock.
_recent: tuple[tuple[Ranking, Evaluator], ...] = ()
_KEPT = 16


def evaluator_for(ranking: Ranking) -> Evaluator:
    global _recent
    if type(ranking) is StandardRanking:
        return _STANDARD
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
    if isinstance(ranking, type) or not hasattr(ranking, "judge"):
        wanted = "an object with a deck and a judge method, such as ShortDeck()"
        message = f"a ranking is {wanted}, not {quoted(ranking)}"
        raise CardError(CardError.Code.WRONG_RANKING, message)
    ranked = ranked_hands(ranking)
    # Named by content, so that ranks stay the same objects across caches, threads and pickles.
    digest = blake2b(repr(ranked).encode(), digest_size=16).hexdigest()
    order = f"{type(ranking).__name__} {digest}"
    ranks = (interned_rank(order, value, label) for value, label in enumerate(ranked.labels, 1))
    return Evaluator(ranked.deck, (STANDARD_RANKS[0], *ranks), Tables(ranked))
