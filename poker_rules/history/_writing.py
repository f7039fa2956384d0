"""Write hands as text, or to a file."""

from __future__ import annotations

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Literal, TextIO

from .._util import quoted
from ..hand import Hand
from . import _phh_write, _stars_write
from ._capture import record
from ._errors import HistoryError, bad_argument
from ._reading import Plugins, check_plugins, path_name
from ._record import History, checked_history

SUFFIXES = {".phh": "phh", ".phhs": "phhs", ".txt": "pokerstars"}


def to_phh(hand: History | Hand, *, plugins: Mapping[str, type] | None = None) -> str:
    """One hand as a ``.phh`` document.

    :param plugins: the names under which to write plug-ins, if not their classes' own.
    :raises HistoryError: if the hand breaks its own rules.
    """
    check_plugins(plugins)
    return _phh_write.write_hand(_as_history(hand, 1), plugins)


def to_pokerstars(hand: History | Hand) -> str:
    """One hand as PokerStars text, which trackers and replayers import.

    :raises HistoryError: if the hand breaks its own rules, has no result, or holds something that
        the format cannot express.
    """
    return _stars_write.write_hand(_as_history(hand, 1))


def write(
    path: str | os.PathLike[str],
    hands: Iterable[History | Hand],
    *,
    format: Literal["phh", "phhs", "pokerstars"] | None = None,
    plugins: Mapping[str, type] | None = None,
) -> int:
    """Write hands to a UTF-8 file, one at a time, and return how many there were.

    If any is refused, the file is left as it was.

    :param format: by default it follows the suffix: ``.phh`` for one hand, ``.phhs`` for any
        number, ``.txt`` for PokerStars text.
    """
    name = path_name(path)
    check_plugins(plugins)
    if isinstance(hands, str | bytes) or not isinstance(hands, Iterable):
        raise bad_argument(f"hands must be a list or an iterator, not {quoted(hands)}")
    form, count = format_for(name, format), 0
    with replacing(name) as file:
        for count, hand in enumerate(hands, 1):
            file.write(entry(_as_history(hand, count), form, count, plugins))
    return count


def format_for(name: str, stated: str | None) -> str:
    form = SUFFIXES.get(os.path.splitext(name)[1].lower()) if stated is None else stated
    if not isinstance(form, str) or form not in SUFFIXES.values():
        advice = "give phh, phhs or pokerstars, or a name that ends in .phh, .phhs or .txt"
        raise bad_argument(f"{quoted(stated or name)} names no format; {advice}")
    return form


def entry(history: History, form: str, number: int, plugins: Plugins = None) -> str:
    """The text of a file's hand of this number, counted from 1."""
    if form == "pokerstars":
        return _stars_write.write_hand(history) + "\n\n\n"
    if form == "phh" and number > 1:
        reason = "a .phh file holds one hand; write a .phhs file"
        raise HistoryError(HistoryError.Code.BAD_ARGUMENT, reason)
    text = _phh_write.write_hand(history, plugins)
    return text if form == "phh" else f"[{number}]\n{text}\n"


@contextmanager
def replacing(name: str) -> Iterator[TextIO]:
    """A file that takes this name only once it is written whole."""
    if os.path.exists(name) and not os.path.isfile(name):
        with open(name, "w", encoding="utf-8", newline="\n") as device:
            yield device
        return
    target = os.path.realpath(name)
    draft = os.path.join(os.path.dirname(target), f".{secrets.token_hex(8)}.tmp")
    try:
        with open(draft, "x", encoding="utf-8", newline="\n") as file:
            with suppress(OSError):
                shutil.copymode(target, draft)
            yield file
        os.replace(draft, target)
    except OSError as error:
        if error.filename == draft:
            error.filename = name
        raise
    finally:
        with suppress(OSError):
            os.remove(draft)


def _as_history(hand: object, number: int) -> History:
    return record(hand, id=number) if isinstance(hand, Hand) else checked_history(hand)
