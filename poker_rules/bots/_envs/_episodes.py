"""How an environment deals its hands."""

from __future__ import annotations

import random
import warnings
from collections.abc import Mapping
from typing import Any

from ..._util import quoted
from ...cards._internal import below, generator
from ...hand import Hand
from ...rules import Rules
from .._batch import setup_of
from .._options import bad_option, by_seat, stack_range, without_table_rules


class Episodes:
    def __init__(self, rules: Rules, players: int, stacks: object) -> None:
        self.rules, self.players = without_table_rules(rules, stacklevel=4), players
        self._every = rules.bomb_pot.every if rules.bomb_pot else None
        self.stacks = self.checked_stacks(stacks)
        #: ``None`` until a seed is given, so that unseeded copies deal different hands.
        self.rng: random.Random | None = None

    def checked_stacks(self, stacks: object) -> tuple[range, ...]:
        """An episode must not be over when it starts."""
        ranges = tuple(map(stack_range, by_seat(stacks, self.players, self.rules)))
        least = [each[0] for each in ranges]
        for button in range(self.players):
            for setup in {setup_of(False), setup_of(bool(self._every))}:
                if Hand(self.rules, least, button=button, setup=setup, rng=0).is_over:
                    raise bad_option("stacks", "larger than the forced bets", least)
        return ranges

    def deal(self, seed: int | None, options: object) -> Hand:
        rng = self.rng if seed is None else generator(seed)
        given = checked_options(options, "button", "hole_cards", "board", "stacks")
        stacks = self.checked_stacks(given["stacks"]) if "stacks" in given else self.stacks
        while True:
            button = below(self.players, rng)
            bomb_pot = self._every is not None and not below(self._every, rng)
            hand = Hand(
                self.rules,
                [_draw(each, rng) for each in stacks],
                button=given.get("button", button),
                hole_cards=given.get("hole_cards"),
                board=given.get("board"),
                setup=setup_of(bomb_pot),
                rng=rng,
            )
            if not hand.is_over:  # a straddle that a larger stack can afford may leave no decision
                self.rng = rng
                return hand


def _draw(stacks: range, rng: random.Random | None) -> int:
    steps = (stacks[-1] - stacks[0]) // stacks.step
    return stacks[below(steps + 1, rng) if steps else 0]


def checked_options(options: object, *known: str) -> Mapping[str, Any]:
    """PettingZoo's own test passes an option that nobody knows, so that is only a warning."""
    if options is not None and not isinstance(options, Mapping):
        raise bad_option("options", "a mapping", options)
    for name in options or ():
        if name not in known:
            message = f"reset() ignores the option {quoted(name)}; it knows {', '.join(known)}"
            warnings.warn(message, stacklevel=4)
    return options or {}
