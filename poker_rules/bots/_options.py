"""The checks and defaults that matches, batches and environments share."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from functools import partial
from typing import Any

from .._util import checked_count, checked_flag, quoted, whole
from ..cards import CardError, Chance
from ..cards._internal import below
from ..rules import Rules, Variant
from ..rules._internal import listed
from ._errors import MatchError

refuse = partial(MatchError, MatchError.Code.BAD_OPTION)
flag = partial(checked_flag, refuse=refuse)


def bad_option(name: str, wanted: str, value: object) -> Exception:
    return refuse(f"{name} must be {wanted}, not {quoted(value)}")


def checked_rules(rules: Rules | None) -> Rules:
    if rules is not None and not isinstance(rules, Rules):
        raise bad_option("rules", "a Rules", rules)
    return rules or Rules()


def check_players(players: int, rules: Rules) -> None:
    if not 2 <= players <= rules.max_players:
        message = f"these rules seat 2 to {rules.max_players} players, not {players}"
        raise MatchError(MatchError.Code.PLAYER_COUNT, message)


def without_table_rules(rules: Rules, stacklevel: int) -> Rules:
    """For a batch or an environment, in which no hand follows another."""
    if not rules.table_rules:
        return rules
    names = ", ".join(type(rule).__name__ for rule in rules.table_rules)
    message = f"each hand here stands alone, so the table rules are not played: {names}"
    warnings.warn(f"{message}. A match and a Table play them", stacklevel=stacklevel + 1)
    return rules.replace(table_rules=())


def seed_from(rng: Chance) -> int:
    if (seed := whole(rng)) is not None:
        return seed
    try:
        return below(10**12, rng)
    except CardError as refusal:
        raise refuse(str(refusal)) from None


def variants_of(rules: Rules) -> tuple[Variant, Variant]:
    """The games of an ordinary hand and of a bomb pot."""
    return rules.variant, rules.variant_of(rules.bomb_pot is not None)


def big_blind(rules: Rules) -> int:
    """What results and stacks are counted in. With antes alone, the smallest bet stands in."""
    return rules.big_blind or rules.smallest_bet


def usual_stack(rules: Rules) -> int:
    """A hundred big blinds, or the nearest that the buy-in limits allow."""
    chips = max(100 * big_blind(rules), rules.seating.min_buy_in or 0)
    return min(chips, rules.seating.max_buy_in or chips)


def by_seat(stacks: object, players: int, rules: Rules) -> list[Any]:
    """One stack for each seat, still unchecked, from none, one for all, or a list."""
    if stacks is None:
        return [usual_stack(rules)] * players
    # A NumPy array of no dimensions is a number, though its class is iterable.
    if (
        not isinstance(stacks, Iterable)
        or isinstance(stacks, str)
        or not getattr(stacks, "ndim", 1)
    ):
        return [stacks] * players
    if isinstance(stacks, range) and stacks[players:]:
        raise refuse(f"to draw every stack from a range, give [{stacks}] * {players}")
    chips = listed(stacks, "stacks")
    if len(chips) != players:
        raise bad_option("stacks", f"one amount, or one for each of the {players} seats", chips)
    return chips


def count(name: str, value: object, least: int = 1) -> int:
    return checked_count(value, name, refuse, least)


def stack_range(stack: object) -> range:
    """The stacks that a seat may start with, from the smallest."""
    if not isinstance(stack, range):
        chips = count("a stack", stack)
        return range(chips, chips + 1)
    if not stack:
        raise bad_option("a range of stacks", "one that holds an amount", stack)
    least, most = sorted(count("a stack", each) for each in (stack[0], stack[-1]))
    return range(least, most + 1, abs(stack.step) if most > least else 1)


def checked_stacks(stacks: object, players: int, rules: Rules) -> tuple[int, ...]:
    return tuple(count("a stack", stack) for stack in by_seat(stacks, players, rules))
