"""What every hand needs of its rules, read from them once."""

from __future__ import annotations

from typing import Any, Final

from ...rules import FixedLimit, NoLimit, PotLimit, Rules, SpreadLimit, Variant
from ...rules._internal import kept_with
from ._turn import Turn
from ._words import BETTING, DEALING, OVER

_BUILT_IN_LIMITS: Final = (NoLimit, PotLimit, FixedLimit, SpreadLimit)


class RuleSheet:
    """Compiled code reads these fields many times as fast as those of a ``Rules``."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.game = FlopGame(rules.variant)
        self.bomb_pot_game = FlopGame(rules.variant_of(True))
        self.max_players = rules.max_players
        self.max_runs = rules.max_runs
        self.cap = rules.cap
        self.chip = rules.smallest_chip
        self.smallest_bet = rules.smallest_bet
        self.small_blind = rules.small_blind
        self.big_blind = rules.big_blind
        self.third_blind = rules.third_blind
        self.ante = rules.ante
        self.big_blind_ante = rules.big_blind_ante
        self.button_ante = rules.button_ante
        self.ante_first = rules.ante_first
        self.straddle = rules.straddle
        #: The places of the blinds, counted from the button's left; -1 is the button's.
        self.blinds = rules.blind_seats([0, 1, -1])
        self.blinds_heads_up = rules.blind_seats([0, -1])
        self.raked = rules.rake is not None
        self.free_fold = rules.betting.free_fold
        self.uncallable_raise = rules.betting.uncallable_raise
        self.limit: Any = rules.limit
        self.no_limit = type(rules.limit) is NoLimit
        self.steady_limit = getattr(rules.limit, "steady", False) is True
        #: Whether a user's code is asked at each turn, and when the pots are awarded.
        self.own_limit = type(rules.limit) not in _BUILT_IN_LIMITS
        self.restricted = bool(rules.restrictions)
        self.settled_by_plugins = bool(rules.bonuses) or bool(rules.drops)
        self.has_plugins = self.own_limit or self.restricted or self.settled_by_plugins
        #: The turns that are nobody's: cards are due, the hand is over, or another is to act.
        self.dealing = Turn(DEALING, None, self.chip)
        self.over = Turn(OVER, None, self.chip)
        self.not_yours = Turn(BETTING, None, self.chip)

    def __reduce__(self) -> tuple[Any, ...]:
        return sheet_of, (self.rules,)


class FlopGame:
    """The same for a ``Variant``."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.hole_cards = variant.hole_cards
        self.must_play = variant.must_play
        self.discards = variant.discards
        self.boards = variant.boards
        self.low = variant.low


def sheet_of(rules: Rules) -> RuleSheet:
    sheet: RuleSheet = kept_with(rules, RuleSheet)
    return sheet
