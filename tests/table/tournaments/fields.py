"""Seeded fields of 2 to 200 players, each played down to one winner.

python -m tests.table.tournaments.fields FIRST COUNT
"""

import random
import sys

from poker_rules import Rules
from poker_rules.table import Level, MultiTableTournament, prize_schedule

LEVELS = [
    Level(10, 20, hands=2),
    Level(25, 50, ante=5, hands=2),
    Level(80, 160, big_blind_ante=160),
]


def play_field(seed, most=200):
    rng = random.Random(seed)
    players, bounty = rng.randint(2, most), rng.choice([0, 25])
    game = MultiTableTournament(
        rng.choice([Rules(), Rules.preset("tda_tournament")]),
        LEVELS,
        seats=rng.choice([2, 3, 6, 8, 9, 10]),
        prizes=prize_schedule(players, 100 * players),
        bounty=bounty,
        progressive=bool(bounty),
        keep_events=0,
        rng=seed,
    )
    stacks = {f"p{number}": rng.choice([7, 100, 100, 250]) for number in range(players)}
    for name, chips in stacks.items():
        game.sit(name, chips)
    for name in rng.sample(list(stacks), rng.choice([0, players // 5, players])):
        game.sit_out(name)
    while not game.is_over:
        assert game.start_hands() or game.to_act, "nothing can be dealt or played"
        for table in game.tables.values():
            while table.to_act and rng.random() < 0.9:
                game.act(table.to_act, rng.choice(table.legal_actions.choices(())))
    assert game.stacks == {game.winner: sum(stacks.values())}
    assert sorted(each.name for each in game.standings) == sorted(stacks)
    places = [each.place for each in game.standings]
    assert places == [1 + places.index(place) for place in places]
    assert places[1] > 1
    assert sum(game.winnings.values()) == (100 + bounty) * players


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    for seed in range(first, first + count):
        play_field(seed)
    print(f"{count} fields each ended with one winner.")
