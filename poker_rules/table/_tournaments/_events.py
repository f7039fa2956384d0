"""What happens in a tournament around the hands."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Self, final

from ..._util import frozen
from ...hand._internal import Names
from .._events import OfChips, OfPlayer, TableEvent, called


@final
@frozen()
class ClockChanged(TableEvent):
    """A tournament's level or break began, or its clock was paused, resumed or set."""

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
    #: What every player antes at that level.
    ante: int = 0
    #: What the big blind antes for the table.
    big_blind_ante: int = 0
    #: What the button antes for the table.
    button_ante: int = 0

    def _words(self) -> str:
        level = f"Level {self.level_number}: blinds {self.small_blind}/{self.big_blind}"
        return level + " after the break" * self.on_break + ", paused" * self.paused


@final
@frozen()
class Eliminated(OfPlayer):
    """A player is out of a tournament."""

    #: Where they finished. Players who tie share the higher place.
    place: int
    #: Who won their last chips; nobody, if they left with some.
    by: tuple[str, ...] = field(default=(), compare=False)

    def _words(self) -> str:
        return f"{self.name} is out in place {self.place}"


@final
@frozen()
class BountyWon(OfPlayer):
    """A player won a bounty, or a share of one."""

    #: Whom they knocked out.
    knocked_out: str
    #: Where that player sat.
    knocked_out_seat: int
    #: The points paid.
    points: int
    #: The points added to their own bounty, in a progressive knockout.
    added: int

    def _renamed(self, names: Names | Mapping[str, str]) -> Self:
        knocked_out = called(self.knocked_out, self.knocked_out_seat, names)
        return replace(self, name=called(self.name, self.seat, names), knocked_out=knocked_out)

    def _words(self) -> str:
        added = f", and {self.added} joins their own bounty" if self.added else ""
        return f"{self.name} wins {self.points} for knocking out {self.knocked_out}{added}"


@final
class RebuyOffered(OfChips):
    """A player has bust, and may rebuy these chips. Their table waits for the answer."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} may rebuy for {self.chips}"


@final
class RebuyDeclined(OfPlayer):
    """A player who has bust will not rebuy."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} does not rebuy"


@final
class RegistrationClosed(TableEvent):
    """The director ended late registration and re-entry."""

    __slots__ = ()

    def _words(self) -> str:
        return "Registration is closed"


@final
@frozen()
class PrizesChanged(TableEvent):
    """The prizes were replaced."""

    #: The points for each place, from first.
    prizes: tuple[int, ...]

    def _words(self) -> str:
        return f"The prizes are now {', '.join(map(str, self.prizes)) or 'none'}"


@final
@frozen()
class DealAgreed(TableEvent):
    """Those who were still in shared the prizes that were left. The game ends."""

    #: The players, the chip leader first.
    names: tuple[str, ...]
    #: The points that each takes.
    points: tuple[int, ...]
    #: Their seats; empty if they are at several tables.
    seats: tuple[int, ...]

    def _renamed(self, names: Names | Mapping[str, str]) -> Self:
        seats = dict(zip(self.names, self.seats, strict=False))
        return replace(self, names=tuple(called(e, seats.get(e), names) for e in self.names))

    def _words(self) -> str:
        return "A deal is agreed: " + ", ".join(map("{} takes {}".format, self.names, self.points))


@final
@frozen()
class Departed(OfPlayer):
    """A player was moved from this seat. :class:`Arrived` follows, at their new table."""

    #: The number of the table that they go to.
    table: int

    def _words(self) -> str:
        return f"{self.name} goes to table {self.table}"


@final
@frozen()
class Arrived(OfChips):
    """A player was moved to this seat. Their own screen should take a fresh view."""

    #: The number of this table.
    table: int

    def _words(self) -> str:
        return f"{self.name} takes seat {self.seat} at table {self.table} with {self.chips}"


@final
@frozen()
class TableBroken(TableEvent):
    """This table is closed, and its players draw seats elsewhere."""

    #: Its number.
    table: int

    def _words(self) -> str:
        return f"Table {self.table} is broken"


@final
@frozen()
class FinalTableDrawn(TableEvent):
    """All who are left draw seats at one new table."""

    #: Its number.
    table: int

    def _words(self) -> str:
        return f"Table {self.table} is the final table"


@final
@frozen()
class HandForHandChanged(TableEvent):
    """The tables began or ceased to play hand-for-hand."""

    #: Whether they do so from now on.
    hand_for_hand: bool

    def _words(self) -> str:
        return "Play is hand-for-hand" if self.hand_for_hand else "Hand-for-hand play is over"
