"""The independent chip model, for a final table at which every place is paid."""

from __future__ import annotations

import math
from functools import partial

from poker_rules.odds import icm

from .race import Race

STACKS = [412_000, 305_500, 221_000, 187_500, 140_000, 96_000, 71_500, 44_000, 22_500]
PRIZES = [3000, 2000, 1400, 1000, 800, 650, 500, 400, 250]


def final_table() -> Race:
    from pokerkit import calculate_icm

    return Race(
        title="Exact ICM, nine players and nine prizes",
        peer="pokerkit",
        ours=partial(icm, STACKS, PRIZES),
        theirs=partial(calculate_icm, PRIZES, STACKS),
        agree=lambda ours, theirs: all(map(math.isclose, ours, theirs)),
        target=100,
    )


ROWS = {"icm": final_table}
