"""A tournament's clock, the rules at each of its levels, and the events that announce them."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy

from ...hand import Event
from ...rules import Rules
from .._journal import Journal
from . import _events
from ._clock import BlindClock, Break, ClockReading, Level
from ._field import Field
from ._schedule import rules_by_level


class Timekeeper:
    _field: Field
    #: Where the events go that concern every table.
    _news: Journal

    def __init__(self, rules: Rules, levels: Iterable[Level | Break]) -> None:
        self._clock = BlindClock(levels)
        self._reading = self._clock.read()
        self._by_level = rules_by_level(rules, self._clock.levels)
        #: The level of the latest hand.
        self._level = 1

    @property
    def levels(self) -> tuple[Level | Break, ...]:
        """The schedule."""
        return self._clock.levels

    @property
    def clock(self) -> ClockReading:
        """What the clock showed at the last time that it was given; see :meth:`tick`."""
        return self._reading

    @property
    def is_over(self) -> bool:
        """Whether the tournament has ended. The standings and winnings are then final."""
        return bool(self._field.finalists)

    def tick(self, now: float) -> tuple[Event, ...]:
        """Tell the tournament the time, so that views and events show a new level or break."""
        clock = copy(self._clock)
        clock._position = clock._at(now)
        return self._change_clock(clock)

    def pause(self, now: float | None = None) -> tuple[Event, ...]:
        """Stop the clock. A hand in progress is played out, and no other is dealt."""
        clock = copy(self._clock)
        clock.pause(now)
        return self._change_clock(clock)

    def resume(self, now: float | None = None) -> tuple[Event, ...]:
        """Carry on after :meth:`pause`."""
        clock = copy(self._clock)
        clock.resume(now)
        return self._change_clock(clock)

    def skip(self, now: float | None = None, *, steps: int = 1) -> tuple[Event, ...]:
        """Go to the start of the next level or break, as :meth:`BlindClock.skip` does.

        Before the first deal the clock stands still, so a break is passed over.
        """
        clock = copy(self._clock)
        clock.skip(now, steps=steps)
        while not self._started and clock.read().on_break:
            clock.skip(now, steps=-1 if steps < 0 else 1)
        return self._change_clock(clock)

    def set_clock(
        self,
        now: float | None = None,
        *,
        level: int | None = None,
        seconds_left: float | None = None,
    ) -> tuple[Event, ...]:
        """Set the clock right after a wrong time was given, as :meth:`BlindClock.set` does."""
        clock = copy(self._clock)
        clock.set(now, level=level, seconds_left=seconds_left)
        return self._change_clock(clock, announce=True)

    @property
    def _started(self) -> bool:
        return self._clock._position.at is not None

    @property
    def _level_in_force(self) -> int:
        """For registration and rebuys a break belongs to the level before it; 0 before play."""
        return self._reading.level_number - self._reading.on_break if self._started else 0

    def _change_clock(self, clock: BlindClock, *, announce: bool = False) -> tuple[Event, ...]:
        if not self.is_over:
            self._adopt_clock(clock, announce=announce)
        return self._news.flush()

    def _adopt_clock(self, clock: BlindClock, *, announce: bool = False) -> None:
        old, new = self._clock._position, clock._position
        self._clock = clock
        self._reading = now = clock.read()
        changed = (old.stage, old.paused, old.at is None) != (new.stage, new.paused, new.at is None)
        if changed or announce:
            self._news.note(
                _events.ClockChanged,
                now.level_number,
                on_break=now.on_break,
                paused=now.paused,
                **now.level._stakes(),
            )
