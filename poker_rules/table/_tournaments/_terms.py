"""Until when a player may enter, enter again, rebuy and add on."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY
from typing import NamedTuple, final

from ..._util import frozen, quoted
from .._arguments import checked_chips, checked_number
from .._errors import TableError
from ._clock import ClockReading
from ._field import Record


@final
@frozen()
class Rebuys:
    """More chips in the same seat, during the first levels of a tournament."""

    #: The chips of one rebuy.
    chips: int
    _: KW_ONLY
    #: The last level with rebuys. They stay open through a break that follows it.
    last_level: int
    #: The largest stack that may rebuy: by default ``chips``, and 0 for only those who bust.
    max_stack: int | None = None
    #: The most rebuys for one player; ``None`` for no limit, and 0 for an add-on alone.
    limit: int | None = None
    #: The chips that each player may add once, whatever their stack, when the last level has
    #: ended and until they have finished a hand of the next; 0 for no add-on.
    add_on: int = 0

    def __post_init__(self) -> None:
        most = self.chips if self.max_stack is None else self.max_stack
        checked = {
            "chips": checked_chips(self.chips, "a rebuy"),
            "last_level": checked_number(self.last_level, "last_level", 1),
            "max_stack": checked_chips(most, "max_stack", 0),
            "limit": None if self.limit is None else checked_number(self.limit, "limit", 0),
            "add_on": checked_chips(self.add_on, "an add-on", 0),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)


class Refusal(NamedTuple):
    """Why a player may not buy chips: as a word for programs, and for people."""

    reason: str
    words: str
    #: What goes into the words.
    figures: Mapping[str, int] = {}

    def error(self, name: str, verb: str) -> TableError:
        message = f"{quoted(name)} may not {verb}: {self.words.format(**self.figures)}"
        code = TableError.Code.REBUY_REFUSED
        return TableError(code, message, name=name, reason=self.reason, **self.figures)


OUT = Refusal("out", "they are out")


class EntryTerms:
    def __init__(
        self, rebuys: object, reentries: object, late_registration: object, levels: int
    ) -> None:
        if not isinstance(rebuys, Rebuys | None):
            message = f"rebuys must be a Rebuys or None, not {quoted(rebuys)}"
            raise TableError(TableError.Code.BAD_ARGUMENT, message)
        if rebuys and rebuys.add_on and rebuys.last_level >= levels:
            message = f"the add-on follows level {rebuys.last_level}, but the last is {levels}"
            raise TableError(TableError.Code.BAD_SCHEDULE, message)
        self.rebuys = rebuys
        self.reentries = checked_number(reentries, "reentries", 0)
        #: The last level at which a player may enter; ``None`` for any.
        self.late_registration = (
            None
            if late_registration is None
            else checked_number(late_registration, "late_registration", 0)
        )

    def registration_open(self, level: int) -> bool:
        return self.late_registration is None or level <= self.late_registration

    def why_no_rebuy(self, record: Record, stack: int, level: int) -> Refusal | None:
        rebuys = self.rebuys
        if rebuys is None or rebuys.limit == 0:
            return Refusal("not_offered", "this tournament has no rebuys")
        if level > (last := rebuys.last_level):
            return Refusal("level", "rebuys ended with level {last_level}", {"last_level": last})
        if record.rebuys == rebuys.limit:
            words = "they have had the most that a player may, {limit}"
            return Refusal("limit", words, {"limit": rebuys.limit})
        if stack > (most := rebuys.max_stack or 0):
            words = "that is for a stack of {max_stack} or less, not {stack}"
            return Refusal("stack", words, {"max_stack": most, "stack": stack})
        return None

    def why_no_add_on(self, record: Record, clock: ClockReading) -> Refusal | None:
        rebuys = self.rebuys
        if rebuys is None or not rebuys.add_on:
            return Refusal("not_offered", "this tournament has no add-on")
        if record.added_on:
            return Refusal("limit", "they have done so already", {"limit": 1})
        if clock.level_number != (last := rebuys.last_level) + 1 or record.level > last:
            words = "that is done at the end of level {last_level}"
            return Refusal("level", words, {"last_level": last})
        return None

    @property
    def rebuy_chips(self) -> int:
        return self.rebuys.chips if self.rebuys else 0

    @property
    def add_on_chips(self) -> int:
        return self.rebuys.add_on if self.rebuys else 0
