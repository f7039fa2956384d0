"""The fields of ``Rules`` that hold plug-ins, and the built-in ones by their names in files."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from ..cards import ShortDeck, StandardRanking
from ._house import (
    BadBeat,
    JackpotDrop,
    Kill,
    MatchTheStack,
    NoRatholing,
    Rotation,
    SevenDeuce,
    StandUp,
    TimeRake,
)
from ._limits import FixedLimit, NoLimit, PotLimit, SpreadLimit

if TYPE_CHECKING:
    from ._rules import Rules

BUILT_IN: Mapping[str, Mapping[str, type]] = {
    "limit": {
        "no_limit": NoLimit,
        "pot_limit": PotLimit,
        "fixed_limit": FixedLimit,
        "spread_limit": SpreadLimit,
    },
    "ranking": {"standard": StandardRanking, "short_deck": ShortDeck},
    "drops": {"jackpot": JackpotDrop},
    "bonuses": {"seven_deuce": SevenDeuce},
    "restrictions": {},
    "table_rules": {
        "kill": Kill,
        "no_ratholing": NoRatholing,
        "match_the_stack": MatchTheStack,
        "stand_up": StandUp,
        "time_rake": TimeRake,
        "bad_beat": BadBeat,
        "rotation": Rotation,
    },
}


class Slot(NamedTuple):
    """What one such field takes."""

    #: The methods that a plug-in must have. A ranking's are checked when it is compiled.
    methods: tuple[str, ...]
    example: str
    is_list: bool = True


SLOTS = {
    "limit": Slot(("bounds", "effect"), "PotLimit()", is_list=False),
    "ranking": Slot((), "ShortDeck()", is_list=False),
    "drops": Slot(("take",), "[JackpotDrop(1, at=[15, 30])]"),
    "bonuses": Slot(("transfers",), "[SevenDeuce(10)]"),
    "restrictions": Slot(("restrict",), "[MyRestriction()]"),
    "table_rules": Slot((), "[Kill()]"),
}


def plugins_of(rules: Rules) -> Iterator[tuple[str, Any]]:
    """Every plug-in, built in or not, after the name of its field."""
    for name, slot in SLOTS.items():
        value = getattr(rules, name)
        yield from ((name, plugin) for plugin in (value if slot.is_list else [value]))


def labels(plugins: Iterable[object]) -> list[str]:
    """Each one's class, numbered from the second of a class: ``"Kill"``, ``"Kill 2"``."""
    names = [type(plugin).__name__ for plugin in plugins]
    counts = (names[: at + 1].count(name) for at, name in enumerate(names))
    return [name if n == 1 else f"{name} {n}" for name, n in zip(names, counts, strict=True)]


def is_built_in(field: str, plugin: object) -> bool:
    return type(plugin) in BUILT_IN[field].values()


def limit_name(limit: object) -> str:
    """A limit in a word or two, such as ``"pot limit"``."""
    names = {kind: name.replace("_", " ") for name, kind in BUILT_IN["limit"].items()}
    return names.get(type(limit), type(limit).__name__)
