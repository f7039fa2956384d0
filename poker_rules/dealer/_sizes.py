"""What a declared size comes to in chips, whether it was spoken or typed."""

from __future__ import annotations

from fractions import Fraction

from ..hand import LegalActions
from ..rules import BettingRound, PotLimit
from ._speech import Declaration, Verb


def total_declared(said: Declaration, round: BettingRound, legal: LegalActions) -> int:
    """The street total that the words ask for. It may not be one that the rules allow."""
    if said.verb is Verb.MINIMUM:
        return legal.min_to
    if said.verb is Verb.POT:
        if said.number is None and isinstance(round.rules.limit, PotLimit):
            return legal.max_to
        return legal.pot_wager(float(said.number or 1)).amount if legal.can_raise else 0
    assert said.number is not None
    base, rules = round.bet if said.on_top else 0, round.rules
    if not said.unit:
        return base + int(said.number)
    size = round.bet if said.unit == "x" and round.bet else rules.big_blind or rules.smallest_bet
    # To the nearest chip, and a half goes up, as with a fraction of the pot.
    chips = int(said.number * size / rules.smallest_chip + Fraction(1, 2))
    return base + chips * rules.smallest_chip
