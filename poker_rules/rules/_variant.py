"""Which flop game is dealt."""

from __future__ import annotations

from dataclasses import KW_ONLY, field
from typing import Literal, final

from .._util import frozen
from ._fields import within


@final
@frozen()
class Variant:
    """The cards that are dealt, and how a hand is made of them. The defaults are hold'em.

    >>> Variant(4, must_play=2, low=8).name
    'Omaha high-low'
    """

    #: How many cards each player is dealt, from two to six.
    hole_cards: int = field(default=2, metadata=within(2, 6))
    _: KW_ONLY
    #: Exactly how many hole cards a hand must use; ``None`` for any number.
    must_play: int | None = field(default=None, metadata=within(1, 5))
    #: How many cards each player throws away.
    discards: int = field(default=0, metadata=within(0, 4))
    #: When: ``"preflop"``, before the first betting, or ``"flop"``, after the flop's betting.
    discard_street: Literal["preflop", "flop"] = "preflop"
    #: The highest card that a low may hold, such as 8; ``None`` if the high takes the whole pot.
    low: int | None = field(default=None, metadata=within(5, 13))
    #: One board, or two that each win half of every pot.
    boards: int = field(default=1, metadata=within(1, 2))

    @property
    def kept(self) -> int:
        """How many cards a player holds at the showdown."""
        return self.hole_cards - self.discards

    @property
    def name(self) -> str:
        """What players call the game."""
        street = self.discard_street if self.discards else None
        name = _NAMES.get((self.hole_cards, self.must_play, self.discards, street))
        if name is None:
            notes = [f"{self.discards} discarded"] if street else []
            notes += [f"{self.must_play} must play"] if self.must_play else []
            name = f"{self.hole_cards}-card hold'em" + f" ({', '.join(notes)})" * bool(notes)
        return "double-board " * (self.boards == 2) + name + " high-low" * bool(self.low)

    def cards_needed(self, players: int, runs: int = 1) -> int:
        """The most cards that a hand can use. Each street has one burn, whatever the boards."""
        return players * self.hole_cards + runs * (3 + 5 * self.boards)


# By hole cards, how many must play, discards and their street.
_NAMES = {
    (2, None, 0, None): "hold'em",
    (2, 2, 0, None): "Greek hold'em",
    (3, None, 0, None): "Super hold'em",
    (3, None, 1, "preflop"): "Pineapple",
    (3, None, 1, "flop"): "Crazy Pineapple",
    (4, None, 2, "flop"): "Irish",
    (4, 2, 0, None): "Omaha",
    (5, 2, 0, None): "five-card Omaha",
    (6, 2, 0, None): "six-card Omaha",
}
HOLDEM = Variant()
