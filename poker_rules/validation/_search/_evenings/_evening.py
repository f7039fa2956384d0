"""An evening as a value that can be played again: a table, and the requests made of it."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from ....cards._internal import spell
from ....hand import Event, HoleCardsDealt
from ....rules import Rules
from ....table import Table
from .._cards import Layout

#: The requests that play a hand out.
PLAY = "act", "chop", "time_out"
_EVENTS_KEPT = 300


class Step(NamedTuple):
    """A call of one of the table's methods, or ``"restore"``: a save, and a table read from it."""

    method: str
    arguments: tuple[Any, ...] = ()
    options: Mapping[str, Any] = {}

    def make(self, table: Table) -> tuple[Table, tuple[Event, ...]]:
        if self.method == "restore":
            return Table.from_json(table.to_json(), **self.options), ()
        return table, getattr(table, self.method)(*self.arguments, **self.options)

    def source(self) -> str:
        if self.method == "restore":
            plugins = ", ".join(f"{name!r}: {name}" for name in self.options["plugins"])
            return f"table = Table.from_json(table.to_json(), plugins={{{plugins}}})"
        named = (f"{name}={value!r}" for name, value in self.options.items())
        return f"table.{self.method}({', '.join([*map(repr, self.arguments), *named])})"

    def without_cards(self) -> Step:
        kept = self.options.keys() - {"hole_cards", "board"}
        return self._replace(options={name: self.options[name] for name in sorted(kept)})

    def with_cards(self, names: tuple[str | None, ...], deal: Layout) -> Step:
        holes = {name: spell(held) for name, held in zip(names, deal.holes, strict=True) if name}
        cards = {"hole_cards": holes, "board": spell(deal.board)}
        return self._replace(options={**self.options, **cards})


@dataclass(frozen=True, slots=True)
class Evening:
    rules: Rules
    seats: int
    button: int
    seed: int
    steps: tuple[Step, ...] = ()

    def start(self) -> Table:
        options: dict[str, Any] = {"button": self.button, "rng": self.seed}
        return Table(self.rules, self.seats, keep_events=_EVENTS_KEPT, **options)

    def replay(self) -> Table:
        table = self.start()
        for step in self.steps:
            table, _ = step.make(table)
        return table

    def size(self) -> tuple[int, ...]:
        """What shrinking lowers, the weightiest first."""
        hands = sum(step.method == "start_hand" for step in self.steps)
        requests = sum(step.method not in PLAY for step in self.steps)
        return hands, requests, len(self.steps), sum(len(step.options) for step in self.steps)

    def story(self) -> str:
        """The evening as far as it can be played."""
        lines: list[str] = []
        with suppress(Exception):
            table = self.start()
            for step in self.steps:
                table, events = step.make(table)
                lines += (_line(event, table.names) for event in events)
        return "\n".join(lines)

    def source(self) -> str:
        """Python that plays the evening, given ``rules``."""
        first = f"table = Table(rules, {self.seats}, button={self.button}, rng={self.seed})"
        return "\n".join([first, *(step.source() for step in self.steps)])


def _line(event: Event, names: tuple[str, ...]) -> str:
    cards = f": {spell(event.cards)}" if isinstance(event, HoleCardsDealt) else ""
    return event.describe(names) + cards
