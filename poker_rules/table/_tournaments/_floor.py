"""The tables of a large tournament: who sits where, and who moves.

No step searches the whole field, so none costs more in a larger one.
"""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from .._deal import next_seed
from .._events import Moved
from .._seating._seats import Player
from .._state import MOST_SEATS
from . import _events
from ._table import FieldTable

#: TDA 2024 rule 11-D: play halts at a table that is this many players short of the fullest.
_HALTING_SHORT = 3


class Stay(NamedTuple):
    """A player's time at one table. It lasts until their next stay begins."""

    table: int
    #: The last event before they came.
    after: int


class BySize:
    """Table numbers, filed under how many players each has."""

    def __init__(self) -> None:
        self.size_of: dict[int, int] = {}
        self.players = 0
        # Each is kept in order, so that a restored tournament makes the same choices.
        self._numbers: list[list[int]] = [[] for _ in range(MOST_SEATS + 1)]

    def file(self, number: int, size: int | None) -> None:
        """``None`` takes the table out."""
        if (old := self.size_of.get(number)) == size:
            return
        self.players += (size or 0) - (old or 0)
        if old is not None:
            del self._numbers[old][bisect_left(self._numbers[old], number)], self.size_of[number]
        if size is not None:
            self.size_of[number] = size
            insort(self._numbers[size], number)

    @property
    def shortest(self) -> Sequence[int]:
        return next(filter(None, self._numbers))

    @property
    def fullest(self) -> Sequence[int]:
        return next(filter(None, reversed(self._numbers)))

    def __len__(self) -> int:
        return len(self.size_of)


class Floor:
    def __init__(
        self, seats: int, final_seats: int, key: int | None, build: Callable[..., FieldTable]
    ) -> None:
        self.seats, self.final_seats, self.key, self._build = seats, final_seats, key, build
        #: Every table there has been. A broken one is kept for its last events.
        self.tables: dict[int, FieldTable] = {}
        self.open: dict[int, FieldTable] = {}
        self.stays: dict[str, list[Stay]] = {}
        #: Who is to act at each open table.
        self.turns: dict[int, str | None] = {}
        #: The tables that have a hand to finish, or a void one to deal again.
        self.busy: set[int] = set()
        #: The open tables that have no hand in progress.
        self.between_hands: set[int] = set()
        #: The last event when each table last changed, the latest table last.
        self._changed_at: dict[int, int] = {}
        self._all = BySize()
        #: Those that players may be moved from: not busy, and with no bust waiting to be placed.
        self.idle = BySize()

    def note_turn(self, table: FieldTable) -> None:
        self._changed_at.pop(table.number, None)
        self._changed_at[table.number] = table.last_event
        if table.number in self.open:
            self.turns[table.number] = table.to_act

    def file(self, table: FieldTable) -> None:
        """Take note of any change at a table."""
        self.note_turn(table)
        if table.number not in self.open:
            return
        number, size, turn = table.number, len(table.players), table.to_act
        (self.between_hands.add if turn is None else self.between_hands.discard)(number)
        busy = turn is not None or table.must_redeal
        (self.busy.add if busy else self.busy.discard)(number)
        self._all.file(number, size)
        self.idle.file(number, None if busy or table.busted else size)

    def changed_since(self, event: int) -> Iterator[FieldTable]:
        """The tables that may have later events than this one, the most recent first."""
        for number, last in reversed(self._changed_at.items()):
            if last <= event:
                return
            yield self.tables[number]

    def open_table(self, seats: int) -> FieldTable:
        seed, self.key = next_seed(self.key)
        number = len(self.tables) + 1
        table = self._build(number, seats, None if self.key is None else seed)
        self.tables[number] = self.open[number] = table
        self.file(table)
        return table

    def draw(self, choices: int) -> int:
        seed, self.key = next_seed(self.key)
        return seed % choices

    def draw_place(self) -> tuple[FieldTable, int]:
        """TDA 2024 rule 10: a free seat by lot, at one of the shortest tables or else a new one."""
        shortest = self._all.shortest
        table = self.open[shortest[self.draw(len(shortest))]]
        if len(table.players) >= self.seats:
            table = self.open_table(self.seats)
        return table, table.draw_seat()

    def note_arrival(self, name: str, table: FieldTable) -> None:
        self.stays.setdefault(name, []).append(Stay(table.number, table.last_event))

    def move(self, player: Player, old: FieldTable, new: FieldTable, seat: int) -> None:
        if old is new:
            player.seat = seat
            old._journal.note(Moved, player.name, seat)
            return
        old._seats.remove(player)
        old._journal.note(_events.Departed, player.name, player.seat, new.number)
        self.note_arrival(player.name, new)
        player.seat = seat
        new._seats.add(player, new.last_event)
        new._journal.note(_events.Arrived, player.name, seat, player.chips, new.number)
        self.file(old)
        self.file(new)

    @property
    def final_table_due(self) -> bool:
        return len(self.open) > 1 and self._all.players <= self.final_seats

    def halts(self, table: FieldTable) -> bool:
        """A short table stops once the big blind would pass an empty seat."""
        short = self._all.size_of[self._all.fullest[0]] - len(table.players)
        return short >= _HALTING_SHORT and table.big_blind_meets_empty_seat()

    def balance(self, *, started: bool) -> None:
        """Break and balance as far as can be done with the players who are between hands."""
        while self.idle:
            if started and self.final_table_due:
                if len(self.idle) == len(self.open):
                    self._draw_final_table()
                return
            if len(self.open) > 1 and self._all.players <= (len(self.open) - 1) * self.seats:
                self._break(self.open[self.idle.shortest[-1]])
                continue
            full, short = self.open[self.idle.fullest[0]], self.open[self._all.shortest[0]]
            if len(full.players) - len(short.players) < 2:
                return
            # TDA 2024 rule 11-A: the next big blind moves to the worst seat.
            player = full.next_big_blind()
            self.move(player, full, short, short.worst_seat(player))

    def _break(self, table: FieldTable) -> None:
        players = self._vacate(table)
        while players:
            self.move(players.pop(self.draw(len(players))), table, *self.draw_place())

    def _draw_final_table(self) -> None:
        others, final = list(self.open.values()), self.open_table(self.final_seats)
        for table in others:
            for player in self._vacate(table):
                self.move(player, table, final, final.draw_seat())
        final._journal.note(_events.FinalTableDrawn, final.number)
        self.file(final)

    def _vacate(self, table: FieldTable) -> list[Player]:
        table._journal.note(_events.TableBroken, table.number)
        self.close(table)
        return list(table._seats)

    def close(self, table: FieldTable) -> None:
        del self.open[table.number], self.turns[table.number]
        self._all.file(table.number, None)
        self.idle.file(table.number, None)
        self.between_hands.discard(table.number)
        self.file(table)
