"""Who sits where in each hand of a match.

A bot's result depends on its neighbours as well as on its seat. So a match is played in rounds: in
one round every bot takes every seat, and each round has a new order around the table.
"""

from __future__ import annotations

from functools import lru_cache

from ...rules import BombPot
from .._bot import seed_of


def place_in_turn(deal: int, bomb_pot: BombPot | None, players: int) -> int:
    """How many deals of its kind came before this one.

    Bomb pots go round the table apart from the other hands, or one bot might have the button in
    them all. Heads-up with an odd period they alternate as it is.
    """
    if not bomb_pot or not bomb_pot.every or (players == 2 and bomb_pot.every % 2):
        return deal
    bomb_pots = deal // bomb_pot.every
    return bomb_pots if bomb_pot.is_due(deal + 1) else deal - bomb_pots


@lru_cache(maxsize=16)
def order_of_round(number: int, players: int, seed: int) -> tuple[int, ...]:
    """The bots by seat in a round's first hand.

    Any ``(players - 1)!`` rounds running hold each order around the table once: the round's digits
    choose each next neighbour. The seed shifts every choice, so that in a match too short for all
    the orders, each is as likely as another. Heads-up there is only one, and the seed is not used.
    """
    if players == 2:
        return 0, 1
    order, waiting = [0], list(range(1, players))
    while waiting:
        number, digit = divmod(number, len(waiting))
        order.append(waiting.pop((digit + seed_of(("seats", seed, *order))) % len(waiting)))
    first = seed_of(("seats", seed)) % players
    return (*order[first:], *order[:first])
