"""The hands of ``hands.py`` at a table, which also moves the button, keeps a ledger and reports.

The stacks are deep enough that nobody goes bust, so both sides make the same decisions.
"""

from __future__ import annotations

import random

from poker_rules import COMPILED
from poker_rules.table import Table

from .hands import HANDS, RULES, open_spiel_game, play_theirs
from .race import Race


def play_at_table(chance) -> None:
    table = Table(RULES, seats=6, button=0, rng=1)
    for name in "abcdef":
        table.sit(name, 100_000)
    for _ in range(HANDS):
        table.start_hand()
        while name := table.to_act:
            legal, roll = table.legal_actions, chance()
            if roll < 0.15:
                table.act(name, legal.check_or_fold)
            elif roll < 0.3 and legal.can_raise:
                table.act(name, legal.bet_or_raise(legal.min_to))
            else:
                table.act(name, legal.check_or_call)


def hands_at_a_table() -> Race:
    game = open_spiel_game()

    # Each answers with the next roll, which is the same only after as many decisions.
    def ours():
        chance = random.Random(2).random
        play_at_table(chance)
        return chance()

    def theirs():
        rng, chance = random.Random(1), random.Random(2).random
        for _ in range(HANDS):
            play_theirs(game.new_initial_state(), rng.sample(range(52), 17), chance)
        return chance()

    return Race(
        title="The same hands through a `Table`",
        peer="OpenSpiel",
        ours=ours,
        theirs=theirs,
        agree=lambda ours, theirs: ours == theirs,
        count=HANDS,
        target=0.4 if COMPILED else None,
    )


ROWS = {"table": hands_at_a_table}
