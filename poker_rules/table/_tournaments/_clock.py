"""Levels, breaks and the blind clock. It reads no clock itself: time is passed in."""

from __future__ import annotations

from collections.abc import Iterable, Set
from dataclasses import KW_ONLY
from typing import NamedTuple, cast, final

from ... import wire
from ..._util import frozen, quoted
from ...hand._internal import plain_fields
from .._arguments import checked_minutes, checked_number, checked_time
from .._errors import TableError

Code = TableError.Code

#: The fields of the rules that a level sets.
STAKES = "small_blind", "big_blind", "ante", "big_blind_ante", "button_ante"


@final
@frozen()
class Level:
    """The stakes for a while. With both ``minutes`` and ``hands``, the first to run out ends it.

    A schedule's last level never ends, so it needs neither.
    """

    #: The small blind.
    small_blind: int
    #: The big blind; 0 for a game of antes only.
    big_blind: int
    _: KW_ONLY
    #: What every player antes.
    ante: int = 0
    #: What the big blind antes for the table.
    big_blind_ante: int = 0
    #: What the button antes for the table.
    button_ante: int = 0
    #: How long it lasts.
    minutes: float | None = None
    #: How many hands it lasts.
    hands: int | None = None

    def __post_init__(self) -> None:
        for name in STAKES:
            least = int(name == "big_blind" and not (self.ante or self.button_ante))
            chips = checked_number(getattr(self, name), name, least, code=Code.BAD_CHIPS)
            object.__setattr__(self, name, chips)
        if self.minutes is not None:
            object.__setattr__(self, "minutes", checked_minutes(self.minutes, "minutes"))
        if self.hands is not None:
            object.__setattr__(self, "hands", checked_number(self.hands, "hands", 1))
        if self.small_blind > self.big_blind:
            message = f"a small blind of {self.small_blind} is over the big one of {self.big_blind}"
            raise TableError(Code.BAD_SCHEDULE, message)

    def _stakes(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in STAKES}

    def __str__(self) -> str:
        kinds = "ante", "big-blind ante", "button ante"
        antes = zip(kinds, (self.ante, self.big_blind_ante, self.button_ante), strict=True)
        blinds = f"{self.small_blind}/{self.big_blind}" if self.big_blind else "none"
        return ", ".join([blinds, *(f"{kind} {chips}" for kind, chips in antes if chips)])

    def __repr__(self) -> str:
        options = list(plain_fields(self).items())[2:]
        stated = "".join(f", {name}={value}" for name, value in options if value)
        return f"Level({self.small_blind}, {self.big_blind}{stated})"


@final
@frozen()
class Break:
    """A rest between levels, during which no hand is dealt."""

    #: How long it lasts.
    minutes: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "minutes", checked_minutes(self.minutes, "minutes"))


@final
@frozen(kw_only=True)
class ClockReading:
    """What a blind clock shows. Read it by name: fields may be added."""

    #: The level of the next hand; during a break, the one that follows it.
    level: Level
    #: Which level that is, from 1. Breaks are not counted.
    level_number: int
    #: The level after it; ``None`` at the last.
    next_level: Level | None
    #: The time left in the level or the break; ``None`` if time does not end it.
    seconds_left: float | None
    #: The hands still to be dealt at this level; ``None`` if hands do not end it.
    hands_left: int | None
    #: Whether this is a break.
    on_break: bool
    #: Whether the clock has been paused.
    paused: bool

    def to_dict(self) -> wire.ClockReadingDict:
        """The reading, ready for JSON."""
        return cast("wire.ClockReadingDict", plain_fields(self))


class Position(NamedTuple):
    """How far a clock has run: which level or break, and how much of it is used."""

    stage: int = 0
    seconds: float = 0.0
    hands: int = 0
    #: When that was so; ``None`` until the clock starts.
    at: float | None = None
    paused: bool = False


@final
class BlindClock:
    """A schedule of levels and breaks, and how far it has run.

    ``now`` is a time in seconds from any one source, such as ``time.time()``. A time earlier than
    one already given counts as that one, except in :meth:`set`. A schedule by hands alone needs no
    ``now``.

    >>> clock = BlindClock([Level(5, 10, minutes=15), Level(10, 20)])
    >>> clock.start(now=0)
    >>> clock.read(now=600).seconds_left, clock.read(now=900).level
    (300.0, Level(10, 20))
    """

    def __init__(self, levels: Iterable[Level | Break]) -> None:
        self._stages = _checked_schedule(levels)
        self._timed = any(stage.minutes for stage in self._stages[:-1])
        self._position = Position()

    @property
    def levels(self) -> tuple[Level | Break, ...]:
        """The schedule."""
        return self._stages

    def read(self, now: float | None = None) -> ClockReading:
        """What the clock shows at this time, or else at the last time that it was given."""
        return self._reading(self._position if now is None else self._at(now))

    def start(self, now: float | None = None) -> None:
        """Set the clock going, if it has not been started."""
        self._position = self._started(now)

    def pause(self, now: float | None = None) -> None:
        """Stop the clock where it is."""
        self._position = self._at(now)._replace(paused=True)

    def resume(self, now: float | None = None) -> None:
        """Carry on from where the clock was paused."""
        self._position = self._at(now)._replace(paused=False)

    def skip(self, now: float | None = None, *, steps: int = 1) -> None:
        """Go to the start of the next level or break. ``steps=-1`` goes back, and 0 restarts."""
        position, last = self._at(now), len(self._stages) - 1
        stage = position.stage + checked_number(steps, "steps", -(10**9))
        self._position = position._replace(stage=min(max(stage, 0), last), seconds=0.0, hands=0)

    def set(
        self,
        now: float | None = None,
        *,
        level: int | None = None,
        seconds_left: float | None = None,
    ) -> None:
        """Take ``now`` as the present, even if a later time was given, and run on from there.

        :param level: go to the start of this level, counted from 1 without the breaks.
        :param seconds_left: the time left in that level, or else in the current level or break.
        """
        position = self._at(now)
        if position.at is not None and now is not None:
            position = position._replace(at=checked_time(now))
        if level is not None:
            starts = [at for at, stage in enumerate(self._stages) if isinstance(stage, Level)]
            start = starts[checked_number(level, "level", 1, len(starts)) - 1]
            position = position._replace(stage=start, seconds=0.0, hands=0)
        if seconds_left is not None:
            length = self._reading(position._replace(seconds=0.0)).seconds_left
            if length is None:
                raise TableError(Code.BAD_TIME, "time does not end this level, so none is left")
            used = length - checked_time(seconds_left)
            if not 0 <= used < length:
                message = f"seconds_left must be above 0 and at most {length:g}, not {seconds_left}"
                raise TableError(Code.BAD_TIME, message, most=length)
            position = position._replace(seconds=used)
        self._position = position

    def count_hand(self, now: float | None = None) -> None:
        """Note that a hand has been dealt. The first one starts the clock."""
        position = self._started(now)
        stage = self._stages[position.stage]
        if isinstance(stage, Level) and stage.hands and position.stage < len(self._stages) - 1:
            position = position._replace(hands=position.hands + 1)
            if position.hands == stage.hands:
                position = position._replace(stage=position.stage + 1, seconds=0.0, hands=0)
        self._position = position

    def __repr__(self) -> str:
        reading = self.read()
        return f"<BlindClock: level {reading.level_number}, {reading.level}>"

    def _started(self, now: float | None) -> Position:
        position = self._at(now)
        if position.at is not None:
            return position
        return position._replace(at=0.0 if now is None else checked_time(now))

    def _at(self, now: float | None) -> Position:
        if now is None and not self._timed:
            return self._position
        now = checked_time(now)
        stage, seconds, hands, at, paused = self._position
        if at is None or now <= at or not self._timed:
            return self._position
        seconds += 0 if paused else now - at
        for each in self._stages[stage:-1]:
            if each.minutes is None or seconds < each.minutes * 60:
                break
            stage, seconds, hands = stage + 1, seconds - each.minutes * 60, 0
        return Position(stage, seconds, hands, now, paused)

    def _reading(self, position: Position) -> ClockReading:
        stage = self._stages[position.stage]
        number = 1 + sum(isinstance(each, Level) for each in self._stages[: position.stage])
        ahead = [each for each in self._stages[position.stage :] if isinstance(each, Level)]
        ends = position.stage < len(self._stages) - 1
        hands = stage.hands if isinstance(stage, Level) else None
        return ClockReading(
            level=ahead[0],
            level_number=number,
            next_level=ahead[1] if len(ahead) > 1 else None,
            seconds_left=stage.minutes * 60 - position.seconds if ends and stage.minutes else None,
            hands_left=hands - position.hands if ends and hands else None,
            on_break=isinstance(stage, Break),
            paused=position.paused,
        )


def _checked_schedule(levels: object) -> tuple[Level | Break, ...]:
    if not isinstance(levels, Iterable) or isinstance(levels, Set | str):
        raise TableError(Code.BAD_SCHEDULE, f"a schedule is a list, not {quoted(levels)}")
    stages = tuple(levels)
    for place, stage in enumerate(stages, 1):
        if not isinstance(stage, Level | Break):
            message = f"a schedule holds Level and Break values, not {quoted(stage)}"
            raise TableError(Code.BAD_SCHEDULE, message)
        if isinstance(stage, Level) and not (stage.minutes or stage.hands or place == len(stages)):
            message = f"the level {stage} is not the last, so it needs minutes or hands"
            raise TableError(Code.BAD_SCHEDULE, message)
    if not stages or isinstance(stages[0], Break) or isinstance(stages[-1], Break):
        raise TableError(Code.BAD_SCHEDULE, "a schedule must begin and end with a level")
    return stages
