"""Check one option's value by itself: its type, its range and its spelling."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import MISSING, fields
from functools import cache
from numbers import Number
from typing import Any, Literal, get_args, get_origin, get_type_hints

from .._util import printable, quoted, whole
from ..cards import ShortDeck, StandardRanking
from ._bonuses import SevenDeuce
from ._errors import Conflict, RulesError
from ._limits import FixedLimit, NoLimit, PotLimit, SpreadLimit
from ._options import Betting, BombPot, Rake, Seating, Showdown, Straddle
from ._variant import Variant

Code = RulesError.Code

#: The option groups, by the field of ``Rules`` that holds each.
GROUPS: dict[str, type] = {
    "variant": Variant,
    "straddle": Straddle,
    "bomb_pot": BombPot,
    "rake": Rake,
    "betting": Betting,
    "showdown": Showdown,
    "seating": Seating,
}

#: The built-in plug-ins, by field and by their names in files.
BUILT_IN: dict[str, dict[str, type]] = {
    "limit": {
        "no_limit": NoLimit,
        "pot_limit": PotLimit,
        "fixed_limit": FixedLimit,
        "spread_limit": SpreadLimit,
    },
    "ranking": {"standard": StandardRanking, "short_deck": ShortDeck},
    "bonuses": {"seven_deuce": SevenDeuce},
    "drops": {},
    "restrictions": {},
    "table_rules": {},
}
LISTS = "drops", "bonuses", "restrictions", "table_rules"

# Any whole number that is not listed here must be 1 or more.
_RANGES: dict[str, tuple[int, int | None]] = {
    "small_blind": (0, None),
    "big_blind": (0, None),
    "button_ante": (0, None),
    "third_blind": (0, None),
    "variant.hole_cards": (2, 6),
    "variant.must_play": (1, 5),
    "variant.discards": (0, 4),
    "variant.low": (5, 13),
    "variant.boards": (1, 2),
    "rake.short_caps": (0, None),
    "ante": (0, None),
    "big_blind_ante": (0, None),
    "max_runs": (1, 3),
    "straddle.big_blinds": (2, None),
    "straddle.restraddles": (0, None),
    "bomb_pot.boards": (1, 2),
    "seating.max_players": (2, 10),
}

hints_of = cache(get_type_hints)


def _nearest(word: object, choices: Collection[str]) -> str:
    from difflib import get_close_matches  # only a mistake pays for this import

    close = get_close_matches(word[:100].lower(), choices, 1) if isinstance(word, str) else []
    return f"did you mean {close[0]!r}?" if close else f"use one of {', '.join(choices)}"


def unknown_choice(
    path: str, word: object, choices: Collection[str], code: Code = Code.UNKNOWN_CHOICE
) -> Conflict:
    return Conflict(path, code, f"{quoted(word)} is not known", _nearest(word, choices))


def unknown_key(prefix: str, key: object, keys: Collection[str]) -> Conflict:
    name = printable(key[:60]) if isinstance(key, str) else quoted(key)
    remedy = _nearest(key, keys) if keys else "remove it"
    return Conflict(prefix + name, Code.UNKNOWN_KEY, "there is no such option", remedy)


def wrong_type(path: str, value: object, wanted: str) -> Conflict:
    return Conflict(path, Code.WRONG_TYPE, f"{quoted(value)} is the wrong type", f"give {wanted}")


def checked(path: str, value: Any, hint: Any, found: list[Conflict]) -> Any:
    """The value in its plain form. What is wrong with it is added to ``found``."""
    if get_origin(hint) is Literal:
        if not isinstance(value, str) or value not in get_args(hint):
            found.append(unknown_choice(path, value, get_args(hint)))
    elif hint == Variant | None:
        if type(value) is Variant:
            return checked_group(path, value, found)
        if value is not None:
            found.append(wrong_type(path, value, "Variant(...)"))
    elif get_origin(hint) is Sequence:
        pairs: Any = value if isinstance(value, list | tuple) else [None]
        if all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs):
            return tuple(tuple(_whole_number(path, n, found) for n in pair) for pair in pairs)
        found.append(wrong_type(path, value, "a list of pairs of whole numbers"))
    elif hint is bool:
        if not isinstance(value, bool):
            found.append(wrong_type(path, value, "true or false"))
    elif hint is float:
        return _share(path, value, found)
    elif value is not None or hint is int:
        return _whole_number(path, value, found)
    return value


def checked_group(path: str, group: Any, found: list[Conflict]) -> Any:
    """A built-in group of options, with each value checked and in its plain form.

    A faulty value gives way to its default, or to ``None``, so that the rest can be compared.
    """
    kind: Any = type(group)
    hints, values = hints_of(kind), {}
    for field in fields(group):
        name, before = field.name, len(found)
        values[name] = checked(f"{path}.{name}", getattr(group, name), hints[name], found)
        if len(found) > before:
            values[name] = None if field.default is MISSING else field.default
    return kind(**values)


def _whole_number(path: str, value: object, found: list[Conflict]) -> object:
    number = whole(value)
    if number is None and type(value) is int:
        found.append(Conflict(path, Code.OUT_OF_RANGE, "it is enormous", "give 100 digits at most"))
        return value
    if number is None:
        cents = "; for money, count in cents" if isinstance(value, float) and value % 1 else ""
        found.append(wrong_type(path, value, f"a whole number{cents}"))
        return value
    least, most = _RANGES.get(path.replace("bomb_pot.variant", "variant"), (1, None))
    if number < least or (most is not None and number > most):
        wanted = f"{least} or more" if most is None else f"{least} to {most}"
        found.append(Conflict(path, Code.OUT_OF_RANGE, f"it is {number}", f"give {wanted}"))
    return number


def _share(path: str, value: Any, found: list[Conflict]) -> object:
    wanted = "a share from 0 to 1, such as 0.05 for 5%"
    if isinstance(value, bool | complex) or not isinstance(value, Number):
        found.append(wrong_type(path, value, wanted))
        return value
    try:
        share = float(value)  # type: ignore[arg-type]
    except (OverflowError, ValueError):
        share = float("nan")
    if not 0 <= share <= 1:
        found.append(Conflict(path, Code.OUT_OF_RANGE, f"it is {quoted(value)}", f"give {wanted}"))
    return share
