"""Play large tournaments down to one winner: the time, the memory, and the cost of an action.

    python -m benchmarks.field [PLAYERS ...]

Exit with 1 if the largest takes over five minutes or a gigabyte, or if an action in it costs over
half as much again as in the smallest. That leaves out Python's cycle collector, which is shown
apart: its cost follows the size of the whole process, whatever the field that is being played.
"""

from __future__ import annotations

import gc
import random
import sys
import time
from typing import NamedTuple

from poker_rules import Action, LegalActions, Rules
from poker_rules.table import MultiTableTournament, blind_schedule, prize_schedule

CHIPS, MINUTES, SECONDS_A_HAND = 10_000, 240, 60
#: A small field is played again until there are this many actions to time.
FEWEST_ACTIONS = 100_000


class Played(NamedTuple):
    seconds: float
    actions: int


class Collector:
    """The time that Python's cycle collector has taken."""

    seconds = 0.0

    def __call__(self, phase: str, _: object) -> None:
        self.seconds += time.process_time() * (1 if phase == "stop" else -1)


def decide(legal: LegalActions, luck: float) -> Action:
    """Mostly fold or check, sometimes call or raise, and now and then go all-in."""
    if legal.can_raise and luck < 0.12:
        return legal.bet_or_raise(legal.max_to if luck < 0.02 else legal.min_to)
    return legal.check_or_call if luck < 0.35 else legal.default


def play(players: int, seed: int) -> Played:
    """Each action is taken from the player's own view. The time is all of it, entries included."""
    start, actions, now, luck = time.process_time(), 0, 0, random.Random(seed).random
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
    while not event.is_over:
        event.start_hands(now=(now := now + SECONDS_A_HAND))
        while turns := event.to_act:
            for name in turns:
                event.act(name, decide(event.view(name).legal_actions, luck()))
            actions += len(turns)
    assert event.stacks == {event.winner: players * CHIPS}
    assert sum(event.winnings.values()) == 120 * players
    return Played(time.process_time() - start, actions)


def peak_megabytes() -> float:
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> int:
    costs, collector = [], Collector()
    gc.callbacks.append(collector)
    print("| Players | Actions | Time | An action | Of that, the collector | Peak memory |")
    print("|--:|--:|--:|--:|--:|--:|")
    for players in sorted(map(int, sys.argv[1:])) or (100, 1000, 10_000):
        collector.seconds = 0.0
        runs = [play(players, 0)]
        while sum(run.actions for run in runs) < FEWEST_ACTIONS:
            runs.append(play(players, len(runs)))
        total = sum(run.actions for run in runs)
        each, collecting = sum(run.seconds for run in runs) / total, collector.seconds / total
        costs.append(each - collecting)
        seconds, actions = runs[0]
        cells = f"{actions:,} | {seconds:.1f} s | {each * 1e6:.0f} µs | {collecting * 1e6:.0f} µs"
        print(f"| {players:,} | {cells} | {peak_megabytes():.0f} MB |", flush=True)
    return int(seconds > 300 or peak_megabytes() > 1000 or costs[-1] > 1.5 * costs[0])


if __name__ == "__main__":
    sys.exit(main())
