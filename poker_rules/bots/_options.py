"""The checks and defaults that matches and the environment share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import SupportsIndex, TypeAlias

from .._util import quoted, whole
from ..rules import Rules
from ..rules._internal import listed
from ._errors import MatchError

Stacks: TypeAlias = SupportsIndex | Iterable[SupportsIndex] | None


def bad_option(name: str, wanted: str, value: object) -> MatchError:
    return MatchError(MatchError.Code.BAD_OPTION, f"{name} must be {wanted}, not {quoted(value)}")


def count(name: str, value: object, least: int = 1) -> int:
    number = whole(value)
    if number is None or number < least:
        raise bad_option(name, f"a whole number from {least} up", value)
    return number


def checked_rules(rules: Rules | None) -> Rules:
    if rules is not None and not isinstance(rules, Rules):
        raise bad_option("rules", "a Rules", rules)
    return rules or Rules()


def check_players(players: int, rules: Rules) -> None:
    if not 2 <= players <= rules.max_players:
        message = f"these rules seat 2 to {rules.max_players} players, not {players}"
        raise MatchError(MatchError.Code.PLAYER_COUNT, message)


def usual_stack(rules: Rules) -> int:
    """A hundred big blinds, or the nearest that the buy-in limits allow."""
    chips = max(100 * rules.big_blind, rules.seating.min_buy_in or 0)
    return min(chips, rules.seating.max_buy_in or chips)


def checked_stacks(stacks: Stacks, players: int, rules: Rules) -> tuple[int, ...]:
    if stacks is None:
        return (usual_stack(rules),) * players
    if whole(stacks) is not None or not isinstance(stacks, Iterable) or isinstance(stacks, str):
        return (count("a stack", stacks),) * players
    chips = tuple(count("a stack", stack) for stack in listed(stacks, "stacks"))
    if len(chips) != players:
        raise bad_option("stacks", f"one amount, or one for each of the {players} seats", chips)
    return chips
