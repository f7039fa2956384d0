from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Any, Literal, final

from ..._util import frozen
from ...cards import StandardRanking
from .._errors import Conflict, RulesError, clash
from .._presets import PRESETS
from .._protocols import Outcome
from .._table_rule import State, TableFacts, TableRule
from .._variant import HOLDEM, Variant

if TYPE_CHECKING:
    from .._rules import Rules


@final
@frozen()
class Rotation(TableRule):
    """The game changes every orbit, or every so many hands.

    Views show the ``game`` of the hand in progress or to come, and its ``hands_left``, which is
    ``None`` until an orbit's first hand is over.
    """

    #: The games in turn. A name brings its preset's cards, and pot limit for the Omahas; a
    #: :class:`Variant` keeps the table's limit.
    games: Sequence[
        Variant
        | Literal[
            "holdem",
            "short_deck",
            "omaha",
            "omaha_hi_lo",
            "five_card_omaha",
            "pineapple",
            "crazy_pineapple",
        ]
    ]
    _: KW_ONLY
    #: How many hands each lasts; ``None`` for as many as there are players in its first.
    hands: int | None = None

    def public(self, state: State, /) -> State:
        return {
            "game": _name(self.games[self._turn(state)]),
            "hands_left": state.get("left", self.hands),
        }

    def changes(self, rules: Rules, /) -> list[str]:
        fields = (each for fields in changes_by_game(self) for each in fields.items())
        return [name for name, value in fields if value != getattr(rules, name)]

    def before_hand(self, state: State, table: TableFacts, /) -> Iterator[Rules]:
        yield table.rules.replace(**changes_by_game(self)[self._turn(state)])

    def after_hand(self, state: State, table: TableFacts, outcome: Outcome, /) -> None:
        left = state.pop("left", self.hands or len(outcome.seats)) - 1
        if left:
            state["left"] = left
        else:
            state["turn"] = self._turn(state) + 1

    def _turn(self, state: State) -> int:
        turn: int = state.get("turn", 0)
        return turn % len(self.games)

    def conflicts(self, rules: Rules, /) -> Iterator[Conflict]:
        """Refuse a game that cannot be played under the other rules, or by as many players."""
        if not self.games:
            yield clash("table_rules.games", "there is no game to deal", "name two or more")
        served = {}
        for game, fields in zip(self.games, changes_by_game(self), strict=True):
            dealt, found = _tried(rules, fields)
            if dealt:
                served[game] = dealt.max_players
            for each in found:
                if each not in _tried(rules, {})[1]:
                    yield each._replace(message=f"in {_name(game)}, {each.message}")
        for game, players in served.items():
            if players == min(served.values()) < max(rules.max_players, *served.values()):
                message = f"the deck serves {players} players in {_name(game)}"
                yield clash("seating.max_players", message, f"give {players} or fewer")

    def __str__(self) -> str:
        when = f"every {self.hands} hands" if self.hands else "every orbit"
        return f"The game changes {when}: {', then '.join(map(_name, self.games))}."


def _tried(rules: Rules, fields: dict[str, Any]) -> tuple[Rules | None, Sequence[Conflict]]:
    """The rules with these fields, or else their conflicts."""
    if fields and all(getattr(rules, name) == value for name, value in fields.items()):
        return rules, ()
    # A rotation that changes nothing stands in, so that its conflicts are not asked without end.
    others = [rule for rule in rules.table_rules if not isinstance(rule, Rotation)]
    still = Rotation([fields.get("variant", rules.variant)])
    try:
        return rules.replace(**fields, table_rules=[*others, still]), ()
    except RulesError as error:
        return None, error.conflicts


def changes_by_game(rotation: Rotation) -> list[dict[str, Any]]:
    """The fields of the rules that each game sets. A short deck is only its own game's."""
    deck = {"ranking": StandardRanking()} if "short_deck" in rotation.games else {}
    return [deck | _fields_of(game) for game in rotation.games]


def _fields_of(game: Variant | str) -> dict[str, Any]:
    if isinstance(game, Variant):
        return {"variant": game}
    preset = {"variant": HOLDEM, **PRESETS.get(game, {})}
    return {name: preset[name] for name in ("variant", "limit", "ranking") if name in preset}


def _name(game: Variant | str) -> str:
    fields = _fields_of(game)
    variant: Variant = fields["variant"]
    return "pot-limit " * ("limit" in fields) + "short-deck " * ("ranking" in fields) + variant.name
