"""The events of a table's life: numbered, bounded, and censored for one viewer."""

from __future__ import annotations

from bisect import bisect
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy, deepcopy
from itertools import takewhile
from operator import attrgetter
from typing import Any, Concatenate, NamedTuple, ParamSpec

from ..hand import Event
from ._arguments import checked_number
from ._errors import TableError
from ._events import TableEvent

Events = tuple[Event, ...]
#: Who was dealt in, by seat.
Seated = tuple[str | None, ...]

_Fields = ParamSpec("_Fields")


class Numbering:
    """One run of event numbers, which several tables may share."""

    def __init__(self, last: int = 0) -> None:
        self.last = last
        #: The events that the request in progress has caused.
        self.fresh: list[Event] = []


class Company(NamedTuple):
    """Who played a hand. Its events speak of seats, which may have changed hands since."""

    first_event: int
    names: Seated

    def seat_of(self, name: str | None, arrived: int = 0) -> int | None:
        """Nobody has the cards of an earlier player who had their name."""
        played = name is not None and name in self.names and arrived < self.first_event
        return self.names.index(name) if played else None


class Journal:
    def __init__(self, keep: int, numbering: Numbering | None = None) -> None:
        self.keep, self.numbering = keep, numbering or Numbering()
        # The one extra is the latest that is no longer kept, and at first a stand-in for it.
        self._events = deque([Event(0)], maxlen=keep + 1)
        self._hands: deque[Company] = deque()

    @property
    def last(self) -> int:
        """The last number that was given out, here or at a table that shares the numbering."""
        return self.numbering.last

    @property
    def dropped(self) -> int:
        """The highest number that is no longer kept."""
        return self._events[0].number

    @property
    def latest(self) -> int:
        """The number of this journal's own last event."""
        return self._events[-1].number

    @property
    def kept(self) -> Events:
        return tuple(self._events)[1:]

    def note(
        self,
        kind: Callable[Concatenate[int, _Fields], Event],
        /,
        *fields: _Fields.args,
        **named: _Fields.kwargs,
    ) -> None:
        self.add([kind(self.last + 1, *fields, **named)])

    def add(self, events: list[Event]) -> None:
        self._events += events
        self.numbering.fresh += events
        self.numbering.last += len(events)

    def begin_hand(self, company: Company) -> None:
        """The events of a hand that are added from now on are this company's."""
        hands = self._hands
        hands.append(company)
        while len(hands) > 1 and hands[1].first_event <= self.dropped:
            hands.popleft()

    def flush(self) -> Events:
        """The events since the last call, however few are kept."""
        fresh = tuple(self.numbering.fresh)
        self.numbering.fresh.clear()
        return fresh

    @contextmanager
    def on_approval(self) -> Iterator[None]:
        """Keep the events that the block adds only if it ends without an error."""
        kept, numbering = self._events, self.numbering
        last, fresh = numbering.last, numbering.fresh.copy()
        self._events = pending = deque([kept[0]])
        try:
            yield
        except BaseException:
            numbering.last, numbering.fresh = last, fresh
            while self._hands and self._hands[-1].first_event > last:
                self._hands.pop()
            raise
        else:
            pending.popleft()
            kept += pending
        finally:
            self._events = kept

    def restore(self, dropped: int, events: Iterable[Event]) -> None:
        self._events[0] = Event(dropped)
        self._events += events

    def seen_by(self, name: str | None, since: int | None, arrived: int = 0) -> Events:
        return tuple(
            event.seen_by(self._company(event).seat_of(name, arrived))
            for event in (self.kept if since is None else self._since(since))
        )

    def find(self, number: int) -> Event | None:
        event = self._events[bisect(self._events, number, key=attrgetter("number")) - 1]
        return event if event.number == number > self.dropped else None

    def names_at(self, number: int) -> Seated:
        number = checked_number(number, "an event's number", 1)
        if (event := self.find(number)) is None:
            raise self._gone(f"event {number} cannot")
        return self._company(event).names

    def _company(self, event: Event) -> Company:
        if isinstance(event, TableEvent):
            return Company(0, ())
        return self._hands[bisect(self._hands, event.number, key=attrgetter("first_event")) - 1]

    def _since(self, since: int) -> list[Event]:
        since = checked_number(since, "since", 0)
        if not self.dropped <= since <= self.last:
            raise self._gone(f"the events since {since} cannot")
        return list(takewhile(lambda event: event.number > since, reversed(self._events)))[::-1]

    def _gone(self, subject: str) -> TableError:
        last, kept = self.last, len(self._events) - 1
        message = f"{subject} be given: the last is number {last}, and {kept} are kept"
        return TableError(TableError.Code.EVENTS_GONE, message, last_event=last, kept=kept)

    def __deepcopy__(self, memo: dict[int, Any]) -> Journal:
        twin = copy(self)
        twin.numbering = deepcopy(self.numbering, memo)
        twin._events, twin._hands = self._events.copy(), self._hands.copy()  # of frozen values
        return twin
