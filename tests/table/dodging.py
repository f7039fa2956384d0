"""Search, as a player would, for a way to be dealt hands without paying for them.

``python -m tests.table.dodging`` searches further than the tests have time for.
"""

import itertools
import pickle
import sys
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from poker_rules import Action, PokerError, Rules, Table
from poker_rules.hand import Posted
from poker_rules.rules import Seating

ME, ROUND = "me", 3
#: Where the blinds stand when the player stops is worth up to a round, and so is one free move.
ALLOWED = 2 * ROUND
SEATINGS = [
    Seating(button=button, entry=entry, buy_button=buy)
    for button in ("moving", "dead")
    for entry, buy in (("post", False), ("post", True), ("wait", False))
]
#: The number of seats, and those of the other players.
TABLES = [(3, (0,)), (4, (0, 2)), (6, (0, 2, 4)), (9, (2, 4, 6, 8)), (10, (0, 1, 3, 4, 6, 7, 9))]


class Line(NamedTuple):
    #: A share of the blinds for each hand that the player was dealt, less all that they posted.
    gain: Fraction
    requests: tuple
    table: bytes


def tricks(table):
    """What the player can ask for between two hands."""
    seats = [seat for seat, name in enumerate(table.seats) if name in (None, ME)]
    posts = [False, True] if table.rules.seating.entry == "post" else [False]
    arrivals = [("sit", (999, seat), {"post": post}) for seat in seats for post in posts]
    if ME not in table.seats:
        return [[], *([each] for each in arrivals)]
    leave, moves = ("leave", (), {}), [("move", (seat,), {}) for seat in seats]
    presence = [("sit_out", (), {}), *(("sit_in", (), {"post": post}) for post in posts)]
    return [
        [leave],
        [("sit_out", (), {"at_big_blind": True})],
        *([leave, each] for each in arrivals),
        *map(list, itertools.product(moves, presence)),
        # Two short moves in place of a long one.
        *([first, second] for first, second in itertools.pairwise(moves)),
    ]


def play(line, trick):
    """One more hand: what tells the position after it from others, the gain, and the table."""
    table, gain = pickle.loads(line.table), line.gain
    for method, arguments, options in trick:
        getattr(table, method)(ME, *arguments, **options)
    events = table.start_hand()
    if ME in table.names:
        seat = table.names.index(ME)
        gain += Fraction(ROUND, sum(map(bool, table.names)))
        gain -= sum(e.amount for e in events if isinstance(e, Posted) and e.seat == seat)
    while table.to_act:
        table.act(table.to_act, Action.fold())
    own = [(e.owes, e.sitting_out) for e in table.view().seats if e and e.name == ME]
    position = table.seats, table.names, table.button, table.hand.big_blind_seat, *own
    return position, gain, table


def best_dodge(seating, size, others):
    """The most profitable line, from every position that the player can bring about.

    A position is tried again whenever a better line reaches it, so the search ends only if no
    cycle of requests pays, or once the gain is more than is allowed.
    """
    table = Table(Rules(1, 2, seating=seating), size, button=others[0], rng=1, keep_events=0)
    for seat in others:
        table.sit(f"seat {seat}", 999, seat)
    table.sit(ME, 999)
    best = Line(Fraction(0), (), pickle.dumps(table))
    gains, untried = {}, {None: best}
    while untried and best.gain <= ALLOWED:
        line = untried.pop(max(untried, key=lambda position: untried[position].gain))
        for trick in tricks(pickle.loads(line.table)):
            with suppress(PokerError):
                position, gain, table = play(line, trick)
                if position not in gains or gain > gains[position]:
                    gains[position] = gain
                    untried[position] = Line(gain, (*line.requests, trick), pickle.dumps(table))
                    best = max(best, untried[position], key=lambda line: line.gain)
    return best


def main():
    worst = 0
    for (size, others), seating in itertools.product(TABLES, SEATINGS):
        line = best_dodge(seating, size, others)
        terms = seating.button, seating.entry, *["buy_button"] * seating.buy_button
        print(*terms, others, f"gains {float(line.gain):.2f} by hand {len(line.requests)}")
        if line.gain > ALLOWED:
            print(*line.requests, sep="\n")
        worst = max(worst, line.gain)
    return int(worst > ALLOWED)


if __name__ == "__main__":
    sys.exit(main())
