"""What a player can do at the table: speak, put chips out, and take chips back."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import SupportsIndex, TypeAlias, final

from .._util import quoted, whole
from ._errors import DealerError

Code = DealerError.Code

_LONGEST_SPEECH = 1000


@final
@dataclass(frozen=True, slots=True)
class Words:
    """Something said. Plain text may stand in for it."""

    #: The words as spoken, such as ``"make it twelve hundred"``.
    text: str
    _: KW_ONLY
    #: Whether the whole table heard them.
    heard: bool = True

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise DealerError(Code.WRONG_TYPE, f"words are text, not {quoted(self.text)}")
        if len(self.text) > _LONGEST_SPEECH:
            message = f"a declaration is at most {_LONGEST_SPEECH} characters, not {len(self.text)}"
            raise DealerError(Code.TOO_LONG, message)
        flag(self.heard, "heard")


@final
@dataclass(frozen=True, slots=True, init=False)
class Chips:
    """Chips put out in one motion, each by its value: ``Chips(1000, 500, 500)``."""

    #: The value of each chip.
    values: tuple[int, ...]
    #: What was said at the very same moment, if anything.
    saying: str | None

    def __init__(self, *values: SupportsIndex, saying: str | None = None) -> None:
        object.__setattr__(self, "values", _values(values))
        object.__setattr__(self, "saying", None if saying is None else Words(saying).text)

    def __repr__(self) -> str:
        saying = "" if self.saying is None else f", saying={self.saying!r}"
        return f"Chips({', '.join(map(str, self.values))}{saying})"


@final
@dataclass(frozen=True, slots=True, init=False)
class TakeBack:
    """Chips pulled back from in front of the player, each by its value."""

    #: The value of each chip.
    values: tuple[int, ...]

    def __init__(self, *values: SupportsIndex) -> None:
        object.__setattr__(self, "values", _values(values))

    def __repr__(self) -> str:
        return f"TakeBack({', '.join(map(str, self.values))})"


Motion: TypeAlias = Words | Chips | TakeBack


def checked_motions(given: Iterable[object]) -> list[Motion]:
    motions = []
    for each in given:
        motion = Words(each) if isinstance(each, str) else each
        if not isinstance(motion, Motion):
            wanted = "text, Words, Chips or TakeBack, one argument for each motion"
            raise DealerError(Code.WRONG_TYPE, f"give {wanted}, not {quoted(each)}")
        motions.append(motion)
    return motions


def amount(value: object, what: str, least: int = 1) -> int:
    number = whole(value)
    if number is None or number < least:
        message = f"{what} must be a whole number, {least} or more, not {quoted(value)}"
        raise DealerError(Code.BAD_CHIPS, message)
    return number


def flag(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise DealerError(Code.WRONG_TYPE, f"{name} is True or False, not {quoted(value)}")
    return value


def _values(values: tuple[object, ...]) -> tuple[int, ...]:
    if not values:
        raise DealerError(Code.BAD_CHIPS, "a motion takes at least one chip")
    return tuple(amount(value, "each chip") for value in values)
