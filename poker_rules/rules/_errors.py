from __future__ import annotations

from collections.abc import Collection, Iterable
from enum import StrEnum, auto
from typing import NamedTuple, final

from .._util import printable, quoted
from ..errors import PokerError


@final
class Conflict(NamedTuple):
    """One reason why a set of rules cannot be played."""

    #: Where it lies, as in a rules file: ``"big_blind"``, ``"rake.cap"``.
    field: str
    #: What kind of fault it is.
    code: RulesError.Code
    #: What is wrong, with the figures.
    message: str
    #: What to change.
    remedy: str

    def __str__(self) -> str:
        return f"{self.field}: {self.message}; {self.remedy}"


@final
class RulesError(PokerError):
    """Rules, or a rules file, that cannot be played. Its ``code`` is the first conflict's."""

    class Code(StrEnum):
        #: A value of the wrong type, such as a float for chips.
        WRONG_TYPE = auto()
        #: A number that is too small or too large.
        OUT_OF_RANGE = auto()
        #: A word that is not one of the option's choices, or not a preset's name.
        UNKNOWN_CHOICE = auto()
        #: An amount that cannot be made from the smallest chip.
        NOT_A_MULTIPLE = auto()
        #: Options that are each possible but not together.
        INCOMPATIBLE = auto()
        #: A key that names no option.
        UNKNOWN_KEY = auto()
        #: An option that has no default was left out.
        MISSING_KEY = auto()
        #: A file names a plug-in that the caller's mapping lacks.
        UNKNOWN_PLUGIN = auto()
        #: A plug-in lacks part of its protocol, or failed when the rules were checked.
        BAD_PLUGIN = auto()
        #: A plug-in holds something that a file cannot.
        UNSAVABLE_PLUGIN = auto()
        #: The text is not TOML, or is far too large to be a rules file.
        UNREADABLE = auto()
        #: The file was written in a later format than this release reads.
        NEWER_FORMAT = auto()

    #: Every fault that was found.
    conflicts: tuple[Conflict, ...]

    def __init__(self, conflicts: Iterable[Conflict]) -> None:
        self.conflicts = found = tuple(conflicts)
        lines = [f"the rules have {len(found)} conflicts:"] if len(found) > 1 else []
        message = "\n  ".join([*lines, *map(str, found)])
        data = [{key: str(value) for key, value in each._asdict().items()} for each in found]
        super().__init__(found[0].code, message, conflicts=data)


def clash(path: str, message: str, remedy: str) -> Conflict:
    return Conflict(path, RulesError.Code.INCOMPATIBLE, message, remedy)


def wrong_type(path: str, value: object, wanted: str) -> Conflict:
    message = f"{quoted(value)} is the wrong type"
    return Conflict(path, RulesError.Code.WRONG_TYPE, message, f"give {wanted}")


def unknown_choice(
    path: str,
    word: object,
    choices: Collection[str],
    code: RulesError.Code = RulesError.Code.UNKNOWN_CHOICE,
) -> Conflict:
    return Conflict(path, code, f"{quoted(word)} is not known", _nearest(word, choices))


def unknown_key(prefix: str, key: object, keys: Collection[str]) -> Conflict:
    name = printable(key[:60]) if isinstance(key, str) else quoted(key)
    remedy = _nearest(key, keys)
    return Conflict(prefix + name, RulesError.Code.UNKNOWN_KEY, "there is no such option", remedy)


def _nearest(word: object, choices: Collection[str]) -> str:
    from difflib import get_close_matches  # only a mistake pays for this import

    if isinstance(word, str) and (close := get_close_matches(word[:100].lower(), choices, 1)):
        return f"did you mean {close[0]!r}?"
    return f"use one of {', '.join(choices)}" if choices else "remove it"


@final
class HandError(PokerError):
    """A hand cannot be set up, dealt or looked at in this way."""

    class Code(StrEnum):
        #: An argument is not of the kind that it should be.
        WRONG_TYPE = auto()
        #: An amount is not a whole number of chips, or is negative.
        BAD_CHIPS = auto()
        #: Too few or too many players have chips.
        PLAYER_COUNT = auto()
        #: There is no such seat, or nobody was dealt in there.
        BAD_SEAT = auto()
        #: The setup contradicts itself or asks for something that the rules do not offer.
        BAD_SETUP = auto()
        #: A straddle that the rules do not allow, or that the player cannot post in full.
        BAD_STRADDLE = auto()
        #: Cards were dealt when the hand was not waiting for any.
        NOT_DEALING = auto()
        #: The hand belongs to a table, and is played through it.
        READ_ONLY = auto()
