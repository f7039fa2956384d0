"""Equity. Both sides start from text, so reading the ranges is part of the work."""

from __future__ import annotations

import math
import operator
from functools import partial

from poker_rules.cards import parse_cards
from poker_rules.odds import COMBOS, equities_by_combo, equity
from poker_rules.rules import Variant

from .race import Race

RANGES = ["QQ+,AKs,AKo", "22+,A2s+,KTs+,QJs,ATo+,KQo"]
FLOP = "2c7d9h"
TRIALS = 2_000_000


def within(tolerance: float):
    return lambda ours, theirs: abs(ours - theirs) <= tolerance


def our_equity(hands: list[str], board: str = "", **how) -> float:
    return equity(hands, board, **how).equities[0]


def xiapl_mask(cards) -> int:
    from xiapl.card import Card
    from xiapl.utils import cards_to_mask

    return cards_to_mask([Card.from_string(str(card)) for card in parse_cards(cards)])


def xiapl_options(trials: int = 0):
    from xiapl.simulation import SimulationOptions

    options = SimulationOptions.mc_seeded(trials, 1) if trials else SimulationOptions.exact()
    options.threads = 1
    return options


def xiapl_equity(hands: list[str], board: str = "", trials: int = 0):
    from xiapl.range import Range
    from xiapl.simulation import RangeEquityMode, calculate_range_equity

    options, mask = xiapl_options(trials), xiapl_mask(board)

    def work() -> float:
        ranges = [Range.all() if text == "random" else Range.from_string(text) for text in hands]
        result = calculate_range_equity(*ranges, mask, options, RangeEquityMode.AggregateOnly)
        return result.hero_aggregate_equity

    return work


def preflop(title: str, hands: list[str], target: float) -> Race:
    from pokerfast.equity import equity as their_equity

    return Race(
        title=title,
        peer="pokerfast",
        ours=partial(our_equity, hands, exact=True),
        theirs=lambda: their_equity(hands, exact=True, threads=1)[0],
        agree=within(1e-9),
        target=target,
    )


def on_the_flop(title: str, hands: list[str], target: float) -> Race:
    return Race(
        title=title,
        peer="xiapl",
        ours=partial(our_equity, hands, FLOP, exact=True),
        theirs=xiapl_equity(hands, FLOP),
        agree=within(1e-9),
        target=target,
    )


def by_combo(street: str, board: str, target: float) -> Race:
    from xiapl.range import Range
    from xiapl.simulation import RangeEquityMode, calculate_range_equity

    asked = xiapl_mask(board), xiapl_options(), RangeEquityMode.PerCombo

    def agree(ours, theirs) -> bool:
        rows = zip(COMBOS, ours, strict=True)
        found = {xiapl_mask(combo): share for combo, share in rows if not math.isnan(share)}
        wanted = {entry.combo_mask: entry.equity for entry in theirs.hero}
        return found.keys() == wanted.keys() and all(
            abs(found[combo] - wanted[combo]) < 1e-9 for combo in found
        )

    return Race(
        title=f"Every combination's equity, random v random, on the {street}",
        peer="xiapl",
        ours=partial(equities_by_combo, "random", "random", board),
        theirs=lambda: calculate_range_equity(Range.all(), Range.all(), *asked),
        agree=agree,
        target=target,
    )


def omaha() -> Race:
    from xiapl.simulation import GameType, calculate_equity

    hands = ["AsAhKsKh", "JdTd9c8c"]
    asked = list(map(xiapl_mask, hands)), 0, xiapl_options()
    return Race(
        title="Exact Omaha, `{}` v `{}`".format(*hands),
        peer="xiapl",
        ours=partial(our_equity, hands, variant=Variant(4, must_play=2), exact=True),
        theirs=lambda: calculate_equity(*asked, game=GameType.Plo).players[0].equity,
        agree=within(1e-9),
        target=10,
    )


def six_ranges() -> Race:
    from pokerfast.equity import equity as their_equity

    hands, error = [RANGES[1]] * 6, 0.0002
    return Race(
        title=f"Six players with `{RANGES[1]}`, to a standard error of {error}",
        peer="pokerfast",
        ours=partial(our_equity, hands, precision=error, rng=1),
        theirs=lambda: their_equity(hands, exact=False, stdev=error, threads=1)[0],
        agree=within(7 * error),  # five standard errors of the difference
        target=1.2,
    )


def monte_carlo() -> Race:
    return Race(
        title="Monte Carlo, those two ranges, a trial",
        peer="xiapl",
        ours=partial(our_equity, RANGES, trials=TRIALS, rng=1),
        theirs=xiapl_equity(RANGES, trials=TRIALS),
        agree=within(0.0025),  # five standard errors of the difference
        count=TRIALS,
        target=1.8,
    )


def threads() -> Race:
    work = partial(our_equity, RANGES, trials=5 * TRIALS, rng=1)
    return Race(
        title="The same on two threads",
        peer="one thread",
        ours=partial(work, threads=2),
        theirs=work,
        agree=operator.eq,
        count=5 * TRIALS,
    )


ROWS = {
    "exact-hands": partial(preflop, "Exact `AhKh` v `QsQd`", ["AhKh", "QsQd"], 2),
    "exact-ranges": partial(preflop, "Exact `{}` v `{}`".format(*RANGES), RANGES, 4),
    "flop-ranges": partial(on_the_flop, f"The same on `{FLOP}`", RANGES, 3),
    "flop-random": partial(on_the_flop, "Exact random v random on that flop", ["random"] * 2, 20),
    "combos-flop": partial(by_combo, "flop", FLOP, 30),
    "combos-river": partial(by_combo, "river", FLOP + "JsQd", 5),
    "exact-omaha": omaha,
    "six-ranges": six_ranges,
    "monte-carlo": monte_carlo,
    "threads": threads,
}
