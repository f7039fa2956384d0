"""A save's JSON, read one checked value at a time so that a fault can be named by its path."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from ..._util import MOST_CHIPS, as_text, quoted
from ...errors import PluginError, PokerError
from .._arguments import checked_name, checked_time
from .._errors import SaveError

Code = SaveError.Code
T = TypeVar("T")
#: Each object of a save that has been looked into, by path, with the keys that were asked for.
_Read = dict[str, tuple["SaveField", set[str]]]


def parse(content: object) -> SaveField:
    if not isinstance(content, str | bytes | bytearray | memoryview):
        message = f"a save is the text that to_json gave, not {quoted(content)}"
        raise SaveError(Code.UNREADABLE_SAVE, message)
    try:
        text = as_text(content if isinstance(content, str) else bytes(content))
        data = json.loads(text, parse_int=_integer, parse_constant=_integer)
        if isinstance(data, dict) and type(data.get("version")) is float:
            # Some stores have only one kind of number, and give 200 back as 200.0.
            data = json.loads(text, parse_float=int_if_whole)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        message = f"the save is cut short or is not JSON: {cause}"
        raise SaveError(Code.UNREADABLE_SAVE, message) from None
    if not isinstance(data, dict) or "version" not in data:
        raise SaveError(Code.UNREADABLE_SAVE, "this JSON is not a saved game: it has no version")
    return SaveField(data, "", {})


def int_if_whole(digits: str) -> float:
    number = float(digits)
    return int(number) if number.is_integer() else number


def _integer(digits: str) -> int:
    # Converting a very long number would take quadratic time.
    if len(digits) > 400 or not digits[-1].isdigit():
        raise ValueError(f"{quoted(digits, 20)} is not a usable number")
    return int(digits)


class SaveField:
    def __init__(self, value: Any, path: str, read: _Read) -> None:
        self.value, self.path, self._read = value, path, read

    def fault(self, problem: str) -> SaveError:
        where = f"the save's {self.path}" if self.path else "the save"
        return SaveError(Code.INCONSISTENT_SAVE, f"{where} {problem}")

    def require(self, holds: object, problem: str) -> None:
        if not holds:
            raise self.fault(problem)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turn the engine's refusal of this value into a fault of the save."""
        try:
            yield
        except (SaveError, PluginError):
            raise
        except PokerError as error:
            raise self.fault(f"cannot be played: {error}") from error

    def _expect(self, holds: object, wanted: str) -> Any:
        if not holds:
            raise self.fault(f"must be {wanted}, not {quoted(self.value)}")
        return self.value

    def __getitem__(self, key: str) -> SaveField:
        self._expect(isinstance(self.value, dict), "an object")
        field = SaveField(self.value.get(key), f"{self.path}.{key}".lstrip("."), self._read)
        field.require(key in self.value, "is missing")
        self._read.setdefault(self.path, (self, set()))[1].add(key)
        return field

    def entries(self) -> dict[str, SaveField]:
        return {key: self[key] for key in self._expect(isinstance(self.value, dict), "an object")}

    def refuse_unread(self) -> None:
        """A key that nothing asked for would be lost at the next save."""
        for field, asked in self._read.values():
            field.refuse_keys(field.value.keys() - asked)

    def refuse_keys(self, keys: Collection[str]) -> None:
        if keys:
            raise self.fault(f"has the key {quoted(min(keys))}, which its format does not")

    def add(self, **values: object) -> None:
        """Supply keys that an earlier format lacked."""
        self._expect(isinstance(self.value, dict), "an object")
        self.refuse_keys(self.value.keys() & values)
        self.value.update(values)

    def take(self, key: str) -> SaveField:
        """Remove a key that only an earlier format had."""
        field = self[key]
        del self.value[key]
        return field

    def items(self, length: int | None = None) -> list[SaveField]:
        self._expect(isinstance(self.value, list), "a list")
        self._expect(length in (None, len(self.value)), f"a list of {length}")
        return [
            SaveField(each, f"{self.path}[{at}]", self._read) for at, each in enumerate(self.value)
        ]

    def optional(self, read: Callable[[SaveField], T]) -> T | None:
        return None if self.value is None else read(self)

    def number(self, least: int = 0, most: int = MOST_CHIPS) -> int:
        self._expect(type(self.value) is int, "a whole number")
        wanted = f"from {least} to {most}" if most < MOST_CHIPS else "in range"
        return int(self._expect(least <= self.value <= most, wanted))

    def flag(self) -> bool:
        return bool(self._expect(isinstance(self.value, bool), "true or false"))

    def text(self) -> str:
        return str(self._expect(isinstance(self.value, str), "text"))

    def choice(self, *words: str) -> Any:
        return self._expect(self.value in words, f"one of {', '.join(words)}")

    def seed(self) -> int:
        # It is a secret, so a damaged one is not quoted.
        good = isinstance(self.value, str) and re.fullmatch("[0-9a-f]{64}", self.value)
        self.require(good, "must be 64 hexadecimal digits")
        return int(self.value, 16)

    def name(self) -> str:
        with self.blamed():
            return checked_name(self.value)

    def time(self) -> float:
        with self.blamed():
            return checked_time(self.value)
