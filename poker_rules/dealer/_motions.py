"""What a player can do at the table: speak, put chips out, and take chips back."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import SupportsIndex, TypeAlias, final

from .._util import checked_count, checked_flag, quoted
from ._errors import DealerError, bad_chips, wrong_type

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
            raise wrong_type(f"words are text, not {quoted(self.text)}")
        if len(self.text) > _LONGEST_SPEECH:
            message = f"a declaration is at most {_LONGEST_SPEECH} characters, not {len(self.text)}"
            raise DealerError(Code.TOO_LONG, message)
        checked_flag(self.heard, "heard", wrong_type)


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
            raise wrong_type(f"give {wanted}, not {quoted(each)}")
        motions.append(motion)
    return motions


def _values(values: tuple[object, ...]) -> tuple[int, ...]:
    if not values:
        raise bad_chips("a motion takes at least one chip")
    return tuple(checked_count(value, "each chip", bad_chips, 1) for value in values)
