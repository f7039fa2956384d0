"""Play large tournaments down to one winner: the time, the memory, and the cost of an action.

    python -m benchmarks.field [PLAYERS ...]

The more tables a process holds, the more an action costs in the processor's caches and in Python's
cycle collector, whether they make one field or many. So the first hands of the largest field are
also played by as many players in fields of the smallest size, side by side.

Exit with 1 if the largest takes over five minutes or a gigabyte, or if an action in it costs over
a quarter more than in those small fields.
"""

from __future__ import annotations

import gc
import random
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

from poker_rules import Action, LegalActions, Rules
from poker_rules.table import MultiTableTournament, blind_schedule, prize_schedule

CHIPS, MINUTES, SECONDS_A_HAND = 10_000, 240, 60
#: A small field is played again until there are this many actions to time.
FEWEST_ACTIONS = 100_000
HANDS_SIDE_BY_SIDE = 6


class Played(NamedTuple):
    seconds: float
    actions: int


def decide(legal: LegalActions, luck: float) -> Action:
    """Mostly fold or check, sometimes call or raise, and now and then go all-in."""
    if legal.can_raise and luck < 0.12:
        return legal.bet_or_raise(legal.max_to if luck < 0.02 else legal.min_to)
    return legal.check_or_call if luck < 0.35 else legal.default


def entered(players: int, seed: int) -> MultiTableTournament:
    event = MultiTableTournament(
        Rules.preset("tda_tournament"),
        blind_schedule(players, CHIPS, MINUTES, antes=True),
        prizes=prize_schedule(players, 100 * players),
        bounty=20,
        progressive=True,
        rng=seed,
    )
    for number in range(players):
        event.sit(f"p{number}", CHIPS)
    return event


def play_hands(events: list[MultiTableTournament], now: int, luck: Callable[[], float]) -> int:
    """A hand at every table, each action from the player's own view. How many actions it took."""
    actions = 0
    for event in events:
        if not event.is_over:
            event.start_hands(now=now)
    while turns := [(event, name) for event in events for name in event.to_act]:
        for event, name in turns:
            event.act(name, decide(event.view(name).legal_actions, luck()))
        actions += len(turns)
    return actions


def play(players: int, seed: int) -> Played:
    """The time is all of it, entries included."""
    start, actions, now, luck = time.process_time(), 0, 0, random.Random(seed).random
    event = entered(players, seed)
    while not event.is_over:
        actions += play_hands([event], now := now + SECONDS_A_HAND, luck)
    assert event.stacks == {event.winner: players * CHIPS}
    assert sum(event.winnings.values()) == 120 * players
    return Played(time.process_time() - start, actions)


def side_by_side(fields: int, players: int) -> float:
    """The seconds that an action takes in the first hands of these fields."""
    events, luck = [entered(players, seed) for seed in range(fields)], random.Random(0).random
    gc.collect()
    start, hands = time.process_time(), range(HANDS_SIDE_BY_SIDE)
    actions = sum(play_hands(events, hand * SECONDS_A_HAND, luck) for hand in hands)
    return (time.process_time() - start) / actions


def peak_megabytes() -> float:
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> int:
    sizes = sorted(map(int, sys.argv[1:])) or [100, 1000, 10_000]
    print("| Players | Actions | Time | An action | Peak memory |")
    print("|--:|--:|--:|--:|--:|")
    for players in sizes:
        runs = [play(players, 0)]
        while sum(run.actions for run in runs) < FEWEST_ACTIONS:
            runs.append(play(players, len(runs)))
        each = sum(run.seconds for run in runs) / sum(run.actions for run in runs)
        (seconds, actions), memory = runs[0], peak_megabytes()
        cells = f"{actions:,} | {seconds:.1f} s | {each * 1e6:.0f} µs | {memory:.0f} MB"
        print(f"| {players:,} | {cells} |", flush=True)
    fields = players // sizes[0]
    one, many = side_by_side(1, players), side_by_side(fields, sizes[0])
    print(f"\nIn the first hands an action takes {one * 1e6:.0f} µs in one field of {players:,},")
    print(f"and {many * 1e6:.0f} µs in {fields:,} fields of {sizes[0]:,} side by side.")
    return int(seconds > 300 or memory > 1000 or one > 1.25 * many)


if __name__ == "__main__":
    sys.exit(main())
