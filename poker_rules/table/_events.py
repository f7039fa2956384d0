"""What happens at a table around the hands. These events hold no secret."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import final

from .._util import printable
from ..cards import Card
from ..hand import Event
from ..hand._internal import Names

#: The classes below, by the ``"type"`` that their ``to_dict`` gives.
KINDS: dict[str, type[TableEvent]] = {}


class TableEvent(Event):
    """An event of the table and not of a hand. It names its players itself."""

    # A kind that adds no field is a plain subclass: each dataclass slows the import.
    __slots__ = ()

    def __init_subclass__(cls) -> None:
        KINDS[re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()] = cls

    def describe(self, names: Names = None) -> str:
        """One line of plain English."""
        return printable(self._words())

    def _words(self) -> str:
        return repr(self)


@dataclass(frozen=True, slots=True)
class OfPlayer(TableEvent):
    #: The player.
    name: str
    #: His seat.
    seat: int


@dataclass(frozen=True, slots=True)
class OfChips(OfPlayer):
    #: How many chips.
    chips: int


@final
class SatDown(OfChips):
    """A player took a seat with these chips."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} sits down in seat {self.seat} with {self.chips}"


@final
class ChipsAdded(OfChips):
    """A player bought these chips. If he is in a hand, they join his stack when it ends."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} adds {self.chips}"


@final
class Leaving(OfPlayer):
    """A player in the hand has gone. His seat and chips stay until it ends."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} is leaving"


@final
class Left(OfChips):
    """A player gave up his seat, with these chips."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} leaves with {self.chips}"


@final
class SatOut(OfPlayer):
    """A player sits out from the next hand."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} sits out"


@final
class SatIn(OfPlayer):
    """A player is back from the next hand, or has changed his mind about posting."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} sits in"


@final
class Moved(OfPlayer):
    """A player moved to this seat."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} moves to seat {self.seat}"


@final
class StraddleOffered(OfChips):
    """A player will straddle the next hand for these chips if he may; 0 withdraws the offer."""

    __slots__ = ()

    def _words(self) -> str:
        if not self.chips:
            return f"{self.name} will not straddle"
        return f"{self.name} offers to straddle for {self.chips}"


@final
class TimedOut(OfPlayer):
    """A player ran out of time. His default action follows."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} is out of time"


@final
@dataclass(frozen=True, slots=True)
class DrewForButton(OfPlayer):
    """A player drew a card for the first button."""

    #: The card, which goes back before the deal.
    card: Card

    def _words(self) -> str:
        return f"{self.name} draws {self.card} for the button"


@final
@dataclass(frozen=True, slots=True)
class NewHand(TableEvent):
    """A hand is about to be dealt. Its events speak of seats, and these are their names."""

    #: Which hand of the game it is, from 1. A voided hand's number is used again.
    hand_number: int
    #: Who is dealt in, by seat.
    names: tuple[str | None, ...]

    def _words(self) -> str:
        return f"Hand {self.hand_number}"


@final
class HandVoided(TableEvent):
    """A misdeal was called, and every chip went back."""

    __slots__ = ()

    def _words(self) -> str:
        return "The hand is void"


@final
class RulesChanged(TableEvent):
    """The rules were replaced, from the next hand."""

    __slots__ = ()

    def _words(self) -> str:
        return "The rules change from the next hand"


@final
@dataclass(frozen=True, slots=True)
class GameEnded(TableEvent):
    """The game is over."""

    #: Who is in first place. A cash game can end in a tie.
    winners: tuple[str, ...]

    def _words(self) -> str:
        return f"The game is over, won by {' and '.join(self.winners) or 'nobody'}"
