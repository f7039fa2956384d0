"""Write hands as text, or to a file."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Literal

from .._util import quoted, replacing
from ..hand import Hand
from ._capture import record
from ._errors import bad_argument
from ._formats import FORMATS, Plugins
from ._reading import check_plugins, path_name
from ._record import History, checked_history

WRITERS = {writer.name: writer for form in FORMATS.values() for writer in form.writers}


def to_phh(hand: History | Hand, *, plugins: Mapping[str, type] | None = None) -> str:
    """One hand as a ``.phh`` document.

    :param plugins: the names under which to write plug-ins, if not their classes' own.
    :raises HistoryError: if the hand breaks its own rules.
    """
    check_plugins(plugins)
    return entry(as_history(hand, 1), "phh", 1, plugins)


def to_pokerstars(hand: History | Hand) -> str:
    """One hand as PokerStars text, which trackers and replayers import.

    :raises HistoryError: if the hand breaks its own rules, has no result, or holds something that
        the format cannot express.
    """
    return entry(as_history(hand, 1), "pokerstars", 1).rstrip("\n") + "\n"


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
            file.write(entry(as_history(hand, count), form, count, plugins))
    return count


def format_for(name: str, stated: str | None) -> str:
    """The format that is stated, or else that a file's name implies."""
    suffix = os.path.splitext(name)[1].lower()
    for writer in WRITERS.values():
        if writer.suffix == suffix if stated is None else writer.name == stated:
            return writer.name
    suffixes = ", ".join(writer.suffix for writer in WRITERS.values())
    advice = f"give one of {', '.join(WRITERS)}, or a name that ends in one of {suffixes}"
    raise bad_argument(f"{quoted(stated or name)} names no format; {advice}")


def entry(history: History, form: str, number: int, plugins: Plugins = None) -> str:
    """The text of a file's hand of this number, counted from 1."""
    return WRITERS[form].heading(number) + WRITERS[form].text(history, plugins)


def as_history(hand: object, number: int) -> History:
    return record(hand, id=number) if isinstance(hand, Hand) else checked_history(hand)
