from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cached_property
from typing import Any, final

from ..cards import Card, Ranking, StandardRanking
from ..cards._internal import Evaluator, evaluator_for
from . import _checks, _presets
from ._fields import PAID, PAID_OR_ZERO, changed, with_amounts, within
from ._kinds import is_built_in
from ._limits import FixedLimit, NoLimit
from ._options import Betting, BombPot, Rake, Seating, Showdown, Straddle
from ._protocols import BettingLimit, Bonus, Drop, Restriction
from ._table_rule import TableRule
from ._variant import HOLDEM, Variant

#: The fields that hold forced bets.
STAKES = "small_blind", "big_blind", "third_blind", "ante", "big_blind_ante", "button_ante"


@final
@dataclass(frozen=True, repr=False)
class Rules:
    """Which game is played. With only the blinds given, it is a no-limit home game.

    Building one checks it whole, and raises a :class:`RulesError` that lists every conflict.

    >>> Rules(small_blind=5, big_blind=10, ante=1)
    Rules(small_blind=5, big_blind=10, ante=1)
    """

    #: The small blind; 0 for none.
    small_blind: int = field(default=1, metadata=PAID_OR_ZERO)
    #: The big blind; 0 for a game of antes only.
    big_blind: int = field(default=2, metadata=PAID_OR_ZERO)
    _: KW_ONLY
    #: What every player puts in before the blinds.
    ante: int = field(default=0, metadata=PAID_OR_ZERO)
    #: One ante for the table, paid by the big blind into the main pot.
    big_blind_ante: int = field(default=0, metadata=PAID_OR_ZERO)
    #: One ante for the table, paid by the button into the main pot.
    button_ante: int = field(default=0, metadata=PAID_OR_ZERO)
    #: Whether a player too short for both pays the table's ante before their blind.
    ante_first: bool = False
    #: A live blind that the button posts besides the other two, except heads-up.
    third_blind: int = field(default=0, metadata=PAID_OR_ZERO)
    #: Whether the button posts the big blind, as the only blind.
    button_blind: bool = False
    #: Under a button blind: whether antes count toward the call, and the button pays none.
    live_antes: bool = False
    #: How much may be bet.
    limit: BettingLimit = field(default_factory=NoLimit)
    #: The smallest opening bet, if it is not the usual one: see :attr:`smallest_bet`.
    min_bet: int | None = field(default=None, metadata=PAID)
    #: Wagers are multiples of this chip, all-ins aside, and pots are split down to it.
    smallest_chip: int = 1
    #: The most that a player can put into one hand, antes included. There they are all-in.
    cap: int | None = field(default=None, metadata=PAID)
    #: Which flop game is dealt.
    variant: Variant = HOLDEM
    #: The deck and the order of hands.
    ranking: Ranking = field(default_factory=StandardRanking)
    #: The most times that the board may be run, by consent, after an all-in.
    max_runs: int = field(default=1, metadata=within(1, 3))
    #: Which straddles are allowed, if any.
    straddle: Straddle | None = None
    #: How bomb pots are played, if at all.
    bomb_pot: BombPot | None = None
    #: What is taken from the pots, if anything.
    rake: Rake | None = None
    #: What else is taken from the pots, for the house's accounts.
    drops: Sequence[Drop] = ()
    #: Payments after the hand, in order.
    bonuses: Sequence[Bonus] = ()
    #: What closes actions that the limit leaves open. An action must pass them all.
    restrictions: Sequence[Restriction] = ()
    #: Rules that outlast a hand. A table asks them in this order.
    table_rules: Sequence[TableRule] = ()
    #: The points of betting on which rooms differ.
    betting: Betting = field(default_factory=Betting)
    #: How hands are shown and tied pots are split.
    showdown: Showdown = field(default_factory=Showdown)
    #: What a table does between hands.
    seating: Seating = field(default_factory=Seating)

    def __post_init__(self) -> None:
        _checks.check(self)

    @cached_property
    def smallest_bet(self) -> int:
        """``min_bet``; else the ante under a button blind or with no blinds; else the big blind."""
        usual = (self.button_blind and self.ante) or self.big_blind or self.ante or self.button_ante
        return self.min_bet or usual

    def blind_seats(self, order: Sequence[int]) -> tuple[int | None, int | None]:
        """Who usually posts the small and the big blind, of these seats from the button's left.

        >>> Rules(1, 2).blind_seats([4, 7, 2]), Rules(1, 2).blind_seats([4, 2])
        ((4, 7), (2, 4))
        """
        small, big = blind_places(self, order)
        return small if self.small_blind else None, big if self.big_blind else None

    def variant_of(self, bomb_pot: bool) -> Variant:
        """The game that is dealt in an ordinary hand, or in a bomb pot with its boards."""
        if not (bomb_pot and self.bomb_pot):
            return self.variant
        variant = self.bomb_pot.variant or self.variant
        return replace(variant, boards=max(variant.boards, self.bomb_pot.boards))

    @cached_property
    def max_players(self) -> int:
        """The most players that the seating and the deck allow in one hand."""
        cards, games = len(self._evaluator.cards), (self.variant, self.variant_of(bomb_pot=True))
        served = ((cards - game.cards_needed(0)) // game.hole_cards for game in games)
        return int(min(self.seating.max_players, *served))

    @cached_property
    def _evaluator(self) -> Evaluator:
        return evaluator_for(self.ranking)

    @cached_property
    def _has_plugins(self) -> bool:
        """Whether a user's code runs during a hand. A ranking has been compiled by then."""
        own_limit = not is_built_in("limit", self.limit)
        return own_limit or bool(self.bonuses or self.drops or self.restrictions)

    @cached_property
    def _kept(self) -> dict[object, Any]:
        return {}

    @classmethod
    def preset(cls, name: str, /, **changes: Any) -> Rules:
        """A named set of rules, with some fields changed.

        The names are ``"home_game"``, ``"tda_tournament"``, ``"cash_room"``, ``"short_deck"``,
        ``"omaha"``, ``"omaha_hi_lo"``, ``"five_card_omaha"``, ``"pineapple"`` and
        ``"crazy_pineapple"``.

        >>> Rules.preset("tda_tournament", small_blind=100, big_blind=200).seating.button
        'dead'
        """
        return cls(**_checks.known_fields(cls, _presets.fields_of(name) | changes))

    def replace(self, **changes: Any) -> Rules:
        """These rules with some fields changed, checked afresh."""
        return Rules(**_checks.known_fields(Rules, self._stated() | changes))

    def describe(self, *, compared_to: Rules | None = None) -> str:
        """The rules in plain English, or only those that differ from another set."""
        from . import _text

        if compared_to is None:
            return _text.describe(self)
        return _text.differences(self, compared_to)

    def to_dict(self, *, plugins: Mapping[str, type] | None = None) -> dict[str, Any]:
        """What a rules file holds, as data ready for JSON.

        A plug-in is written under its name in ``plugins``, or else under its class's name.
        """
        from . import _text

        return _text.to_dict(self._stated(), plugins)

    @classmethod
    def from_dict(
        cls, data: Mapping[str, Any], *, plugins: Mapping[str, type] | None = None
    ) -> Rules:
        """Read :meth:`to_dict`'s form. ``plugins`` maps names to classes: nothing is imported."""
        from . import _text

        return _text.from_dict(cls, data, plugins)

    def to_toml(self, *, plugins: Mapping[str, type] | None = None) -> str:
        """The text of a rules file."""
        from . import _text

        return _text.write_toml(self.to_dict(plugins=plugins))

    @classmethod
    def from_toml(cls, text: str | bytes, *, plugins: Mapping[str, type] | None = None) -> Rules:
        """Read the content of a rules file."""
        from . import _text

        return cls.from_dict(_text.read_toml(text), plugins=plugins)

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], *, plugins: Mapping[str, type] | None = None
    ) -> Rules:
        """Read a rules file, in UTF-8, UTF-16 or cp1252."""
        from . import _text

        return cls.from_toml(_text.read_file(path), plugins=plugins)

    def _stated(self) -> dict[str, Any]:
        """The blinds, and every other field that is not at its default."""
        return {"small_blind": self.small_blind, "big_blind": self.big_blind} | changed(self)

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{key}={value!r}' for key, value in self._stated().items())})"

    def __getstate__(self) -> dict[str, Any]:
        # The evaluator points into C, so it is looked up again after unpickling.
        return {each.name: getattr(self, each.name) for each in fields(self)}


def kept_with(rules: Rules, make: Callable[[Rules], Any]) -> Any:
    """What ``make`` works out from these rules, made once and kept as long as they are."""
    kept = rules._kept
    if make not in kept:
        kept[make] = make(rules)
    return kept[make]


def evaluator_of(rules: Rules) -> Evaluator:
    return rules._evaluator


def deck_of(rules: Rules) -> tuple[Card, ...]:
    return rules._evaluator.cards


def blind_places(rules: Rules, order: Sequence[int]) -> tuple[int, int]:
    """The places of the two blinds among these seats, whether or not the rules have both."""
    if rules.button_blind:
        return order[-1], order[-1]
    # TDA 2024 rule 34-B: heads-up, the button posts the small blind.
    return (order[1], order[0]) if len(order) == 2 else (order[0], order[1])


def has_plugins(rules: Rules) -> bool:
    """Whether a user's code runs during a hand."""
    return rules._has_plugins


def for_final_two(rules: Rules) -> Rules:
    """The rules once two players are left in a tournament."""
    if isinstance(rules.limit, FixedLimit) and rules.limit.capped_until_final_two:
        return rules.replace(limit=replace(rules.limit, cap=None))
    return rules


def scaled(rules: Rules, factor: int) -> Rules:
    """The same rules in chips so many times smaller. A user's plug-in keeps its amounts."""
    # With no smallest chip named, a pot may be split as finely as the new chips allow.
    chip = rules.smallest_chip * factor if rules.smallest_chip > 1 else 1
    finer: Rules = with_amounts(rules, lambda chips: chips * factor, smallest_chip=chip)
    return finer


def stated(rules: Rules) -> dict[str, Any]:
    """The blinds, and every other field that is not at its default."""
    return rules._stated()
