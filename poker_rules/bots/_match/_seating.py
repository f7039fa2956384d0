"""Who sits where in each hand of a match.

A bot's result depends on its neighbours as well as on its seat. So a match is played in rounds: in
one round every bot takes every seat, and each round has a new order around the table.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from ...rules import BombPot, Rules
from .._bot import seed_of


class Seating(NamedTuple):
    #: The bots' numbers by seat.
    players: tuple[int, ...]
    #: Puts the seats' results in the order of the bots.
    by_player: Callable[[Sequence[Any]], tuple[Any, ...]]


def seatings(
    deals: range, rules: Rules, players: int, rotations: int, seed: int
) -> Iterator[Seating]:
    """One for each hand of these deals."""
    orders, latest = math.factorial(players - 1), None
    for deal in deals:
        first = (
            _place_in_turn(deal, rules.bomb_pot, players) if rules.bomb_pot else deal
        ) * rotations
        for turn in range(first, first + rotations):
            if (round := turn // players) != latest:
                latest, hands = round, _round(round % orders, players, seed)
                # Or a game that changes in step with the button would always favour one bot.
                shift = seed_of(("shift", seed, round)) if rules.table_rules else 0
            yield hands[(turn + shift) % players]


def _place_in_turn(deal: int, bomb_pot: BombPot, players: int) -> int:
    """How many deals of its kind came before this one.

    Bomb pots go round the table apart from the other hands, or one bot might have the button in
    them all. Heads-up with an odd period they alternate as it is.
    """
    if not bomb_pot.every or (players == 2 and bomb_pot.every % 2):
        return deal
    bomb_pots = deal // bomb_pot.every
    return bomb_pots if bomb_pot.is_due(deal + 1) else deal - bomb_pots


@lru_cache(maxsize=120)  # all that six players need
def _round(round: int, players: int, seed: int) -> list[Seating]:
    order = _order(round, players, seed)
    turned = (order[shift:] + order[:shift] for shift in range(players))
    return [Seating(each, itemgetter(*map(each.index, range(players)))) for each in turned]


def _order(round: int, players: int, seed: int) -> tuple[int, ...]:
    """The bots by seat in a round's first hand.

    The ``(players - 1)!`` rounds hold each order around the table once: the round's digits choose
    each next neighbour. The seed shifts every choice, so that in a match too short for all the
    orders, each is as likely as another. Heads-up there is only one, and the seed is not used.
    """
    if players == 2:
        return 0, 1
    order, waiting = [0], list(range(1, players))
    while waiting:
        round, digit = divmod(round, len(waiting))
        order.append(waiting.pop((digit + seed_of(("seats", seed, *order))) % len(waiting)))
    first = seed_of(("seats", seed)) % players
    return (*order[first:], *order[:first])
