"""The entries of a hand's log.

They never change, so copies and views share them. They are cheap to make; the public events are
built from them only when somebody asks. No entry holds a hidden card.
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
from . import mypyc_attr
from ._words import Cards


@mypyc_attr(acyclic=True)
class Entry:
    #: Its parts of ``view.key`` and of ``betting_key``, kept once they have been asked for.
    key: Hashable = None
    betting_word: bytes | None = None

    def event_class(self) -> type[Event]:
        return Event

    def values(self) -> tuple[Any, ...]:
        """The event's fields after its number."""
        return ()

    def arguments(self) -> tuple[Any, ...]:
        """What the constructor was given."""
        return self.values()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.arguments()


@mypyc_attr(acyclic=True)
class StartEntry(Entry):
    def __init__(self, button: int, stacks: tuple[int, ...]) -> None:
        self.button = button
        self.stacks = stacks

    def event_class(self) -> type[Event]:
        return HandStarted

    def values(self) -> tuple[Any, ...]:
        return self.button, self.stacks


@mypyc_attr(acyclic=True)
class PostEntry(Entry):
    def __init__(self, seat: int, kind: PostKind, amount: int, all_in: bool) -> None:
        self.seat = seat
        self.kind = kind
        self.amount = amount
        self.all_in = all_in

    def event_class(self) -> type[Event]:
        return Posted

    def values(self) -> tuple[Any, ...]:
        return self.seat, self.kind, self.amount, self.all_in


@mypyc_attr(acyclic=True)
class SeatEntry(Entry):
    """A player was dealt in, discarded, was folded out of turn, or mucked."""

    def __init__(self, what: type[Event], seat: int) -> None:
        self.what = what
        self.seat = seat

    def event_class(self) -> type[Event]:
        return self.what

    def values(self) -> tuple[Any, ...]:
        return (self.seat,)

    def arguments(self) -> tuple[Any, ...]:
        return self.what, self.seat


@mypyc_attr(acyclic=True)
class ActionEntry(Entry):
    def __init__(self, seat: int, action: Action, chips: int, all_in: bool, street: Street) -> None:
        self.seat = seat
        self.action = action
        self.chips = chips
        self.all_in = all_in
        self.street = street

    def event_class(self) -> type[Event]:
        return Acted

    def values(self) -> tuple[Any, ...]:
        return self.seat, self.action, self.chips, self.all_in, self.street


@mypyc_attr(acyclic=True)
class ReturnEntry(Entry):
    def __init__(self, seat: int, amount: int) -> None:
        self.seat = seat
        self.amount = amount

    def event_class(self) -> type[Event]:
        return BetReturned

    def values(self) -> tuple[Any, ...]:
        return self.seat, self.amount


@mypyc_attr(acyclic=True)
class BoardEntry(Entry):
    def __init__(self, street: Street, cards: Cards, board: int) -> None:
        self.street = street
        self.cards = cards
        self.board = board

    def event_class(self) -> type[Event]:
        return BoardDealt

    def values(self) -> tuple[Any, ...]:
        return self.street, self.cards, self.board


@mypyc_attr(acyclic=True)
class ShowEntry(Entry):
    def __init__(self, seat: int, cards: Cards) -> None:
        self.seat = seat
        self.cards = cards

    def event_class(self) -> type[Event]:
        return Shown

    def values(self) -> tuple[Any, ...]:
        return self.seat, self.cards


@mypyc_attr(acyclic=True)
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
        self.pot = pot
        self.board = board
        self.seat = seat
        self.amount = amount
        self.rank = rank
        self.half = half

    def event_class(self) -> type[Event]:
        return PotAwarded

    def values(self) -> tuple[Any, ...]:
        return self.pot, self.board, self.seat, self.amount, self.rank, self.half


@mypyc_attr(acyclic=True)
class EndEntry(Entry):
    def __init__(self, stacks: tuple[int, ...], payoffs: tuple[int, ...]) -> None:
        self.stacks = stacks
        self.payoffs = payoffs

    def event_class(self) -> type[Event]:
        return HandEnded

    def values(self) -> tuple[Any, ...]:
        return self.stacks, self.payoffs


@mypyc_attr(acyclic=True)
class HouseEntry(Entry):
    """Something that only a house option brings about. It is rare enough to be logged whole."""

    def __init__(self, event: Event) -> None:
        self.event = event

    def event_class(self) -> type[Event]:
        return type(self.event)

    def values(self) -> tuple[Any, ...]:
        return tuple([getattr(self.event, field.name) for field in fields(self.event)[1:]])

    def arguments(self) -> tuple[Any, ...]:
        return (self.event,)


def house_events(log: list[Entry]) -> list[Event]:
    return [entry.event for entry in log if isinstance(entry, HouseEntry)]
