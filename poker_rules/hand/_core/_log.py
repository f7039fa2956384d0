"""What has happened in a hand, newest entry first.

Each entry points to the one before and never changes, so copies and views share their past. Entries
are cheap to make; the public events are built from them only when somebody asks. No entry holds a
hidden card.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import fields
from typing import Any

from ...cards import HandRank
from ...rules import Street
from .._action import Action
from .._events import (
    Acted,
    BetReturned,
    BoardDealt,
    Event,
    Half,
    HandEnded,
    HandStarted,
    Posted,
    PostKind,
    PotAwarded,
    Shown,
)
from ._words import Cards


class Entry:
    def __init__(self) -> None:
        self.previous: Entry | None = None
        self.number = 1
        #: Its parts of ``view.key`` and of ``betting_key``, kept once they have been asked for.
        self.key: Hashable = None
        self.betting_word: bytes | None = None

    def event_class(self) -> type[Event]:
        return Event

    def values(self) -> tuple[Any, ...]:
        """The event's fields after its number."""
        return ()

    def arguments(self) -> tuple[Any, ...]:
        """What the constructor was given."""
        return self.values()

    def since(self, count: int) -> list[Entry]:
        """The entries after the first so many, up to this one, oldest first."""
        entries: list[Entry] = []
        entry: Entry | None = self
        while entry is not None and entry.number > count:
            entries.append(entry)
            entry = entry.previous
        entries.reverse()
        return entries

    def __reduce__(self) -> tuple[Any, ...]:
        # As a flat list: pickle would recurse once for each link.
        return _linked, ([(type(entry), entry.arguments()) for entry in self.since(0)],)


def append(log: Entry, entry: Entry) -> Entry:
    entry.previous = log
    entry.number = log.number + 1
    return entry


def _linked(entries: list[Any]) -> Entry:
    built: list[Entry] = [kind(*arguments) for kind, arguments in entries]
    for index in range(1, len(built)):
        append(built[index - 1], built[index])
    return built[-1]


class StartEntry(Entry):
    def __init__(self, button: int, stacks: tuple[int, ...]) -> None:
        super().__init__()
        self.button = button
        self.stacks = stacks

    def event_class(self) -> type[Event]:
        return HandStarted

    def values(self) -> tuple[Any, ...]:
        return self.button, self.stacks


class PostEntry(Entry):
    def __init__(self, seat: int, kind: PostKind, amount: int, all_in: bool) -> None:
        super().__init__()
        self.seat = seat
        self.kind = kind
        self.amount = amount
        self.all_in = all_in

    def event_class(self) -> type[Event]:
        return Posted

    def values(self) -> tuple[Any, ...]:
        return self.seat, self.kind, self.amount, self.all_in


class SeatEntry(Entry):
    """A player was dealt in, discarded, was folded out of turn, or mucked."""

    def __init__(self, what: type[Event], seat: int) -> None:
        super().__init__()
        self.what = what
        self.seat = seat

    def event_class(self) -> type[Event]:
        return self.what

    def values(self) -> tuple[Any, ...]:
        return (self.seat,)

    def arguments(self) -> tuple[Any, ...]:
        return self.what, self.seat


class ActionEntry(Entry):
    def __init__(self, seat: int, action: Action, chips: int, all_in: bool, street: Street) -> None:
        super().__init__()
        self.seat = seat
        self.action = action
        self.chips = chips
        self.all_in = all_in
        self.street = street

    def event_class(self) -> type[Event]:
        return Acted

    def values(self) -> tuple[Any, ...]:
        return self.seat, self.action, self.chips, self.all_in, self.street


class ReturnEntry(Entry):
    def __init__(self, seat: int, amount: int) -> None:
        super().__init__()
        self.seat = seat
        self.amount = amount

    def event_class(self) -> type[Event]:
        return BetReturned

    def values(self) -> tuple[Any, ...]:
        return self.seat, self.amount


class BoardEntry(Entry):
    def __init__(self, street: Street, cards: Cards, board: int) -> None:
        super().__init__()
        self.street = street
        self.cards = cards
        self.board = board

    def event_class(self) -> type[Event]:
        return BoardDealt

    def values(self) -> tuple[Any, ...]:
        return self.street, self.cards, self.board


class ShowEntry(Entry):
    def __init__(self, seat: int, cards: Cards) -> None:
        super().__init__()
        self.seat = seat
        self.cards = cards

    def event_class(self) -> type[Event]:
        return Shown

    def values(self) -> tuple[Any, ...]:
        return self.seat, self.cards


class AwardEntry(Entry):
    def __init__(
        self,
        pot: int,
        board: int,
        seat: int,
        amount: int,
        rank: HandRank | None,
        half: Half | None = None,
    ) -> None:
        super().__init__()
        self.pot = pot
        self.board = board
        self.seat = seat
        self.amount = amount
        self.rank = rank
        self.half = half

    def event_class(self) -> type[Event]:
        return PotAwarded

    def values(self) -> tuple[Any, ...]:
        # People store keys, which are made of these values: a whole pot's must stay as they are.
        whole: tuple[Any, ...] = self.pot, self.board, self.seat, self.amount, self.rank
        return whole if self.half is None else (*whole, self.half)


class EndEntry(Entry):
    def __init__(self, stacks: tuple[int, ...], payoffs: tuple[int, ...]) -> None:
        super().__init__()
        self.stacks = stacks
        self.payoffs = payoffs

    def event_class(self) -> type[Event]:
        return HandEnded

    def values(self) -> tuple[Any, ...]:
        return self.stacks, self.payoffs


class HouseEntry(Entry):
    """Something that only a house option brings about. It is rare enough to be logged whole."""

    def __init__(self, event: Event) -> None:
        super().__init__()
        self.event = event

    def event_class(self) -> type[Event]:
        return type(self.event)

    def values(self) -> tuple[Any, ...]:
        return tuple([getattr(self.event, field.name) for field in fields(self.event)[1:]])

    def arguments(self) -> tuple[Any, ...]:
        return (self.event,)


def house_events(log: Entry) -> list[Event]:
    return [entry.event for entry in log.since(0) if isinstance(entry, HouseEntry)]
