"""What happens in a tournament around the hands."""

from __future__ import annotations

from dataclasses import dataclass
from typing import final

from .._events import OfPlayer, TableEvent


@final
@dataclass(frozen=True, slots=True)
class ClockChanged(TableEvent):
    """A tournament's level or break began, or it was paused or resumed."""

    #: The level of the next hand, from 1.
    level_number: int
    #: That level's small blind.
    small_blind: int
    #: That level's big blind.
    big_blind: int
    #: Whether a break comes first.
    on_break: bool
    #: Whether the clock is stopped.
    paused: bool

    def _words(self) -> str:
        level = f"Level {self.level_number}: blinds {self.small_blind}/{self.big_blind}"
        return level + " after the break" * self.on_break + ", paused" * self.paused


@final
@dataclass(frozen=True, slots=True)
class Eliminated(OfPlayer):
    """A player is out of a tournament."""

    #: Where he finished. Players who tie share the higher place.
    place: int

    def _words(self) -> str:
        return f"{self.name} is out in place {self.place}"
