"""Put together the setup of a hand, from the table's facts, the host's and the rules'."""

from __future__ import annotations

from dataclasses import fields, replace
from typing import Any

from ..._util import quoted
from ...errors import PluginError, PokerError
from ...hand import Hand, HandError
from ...rules import Setup, TableFacts, TableRule
from ...rules._internal import USUAL


def combined(first: Setup, second: Setup) -> Setup:
    """The facts of both. Lists and house chips add up, and any other fact must agree."""
    facts: dict[str, Any] = {}
    for field in fields(Setup):
        name = field.name
        one, other, usual = (getattr(each, name) for each in (first, second, USUAL))
        if usual in (one, other):
            facts[name] = other if one == usual else one
        elif name in ("straddles", "posts", "absent", "splash"):
            facts[name] = (*one, *other)
        elif name == "to_call" or one == other:
            facts[name] = max(one, other)
        else:
            message = f"the hand has {name}={quoted(one)} already, not {quoted(other)}"
            raise HandError(HandError.Code.BAD_SETUP, message)
    if facts["bomb_pot"]:
        # There is no betting before the flop, so whatever would be live lapses.
        facts["posts"] = [replace(post, live=0) for post in facts["posts"] if post.dead]
        for name in "blinds", "dead_small_blind", "straddles", "to_call":
            facts.pop(name, None)
    return Setup(**facts)


def added(rule: TableRule, setup: Setup, more: Setup) -> Setup:
    try:
        return combined(setup, more)
    except HandError as error:
        raise PluginError(rule, f"answered {quoted(more, 100)}, but {error}") from None


def without_outbid_straddles(table: TableFacts) -> TableFacts:
    """Straddles lapse when a kill, or another large post, makes a call cost as much."""
    setup, house, big = table.setup, table.rules.straddle, table.rules.big_blind
    if house and setup.straddles:
        first = setup.straddles[0]
        total = house.size(big) if isinstance(first, int) else first[1]
        if big < total <= max([setup.to_call, *(post.live for post in setup.posts)]):
            return replace(table, setup=replace(setup, straddles=()))
    return table


def check_playable(rule: TableRule, before: TableFacts, table: TableFacts) -> None:
    """Try the hand out, so that the rule which spoils it is the one that is named."""
    for name in table.dealt_in:
        if not table.stacks[name]:
            raise PluginError(rule, f"took the last chip of {quoted(name)}, who is dealt in")
    try:
        _try_out(table)
    except PluginError:
        raise
    except PokerError as error:
        _try_out(before)  # the caller's own setup may be at fault
        raise PluginError(rule, f"asked for a hand that cannot be dealt: {error}") from None


def _try_out(table: TableFacts) -> None:
    stacks = [0] * (1 + max(table.button or 0, *table.seat_of.values()))
    stacks += [0] * (len(table.setup.antes or ()) - len(stacks))
    for name in table.dealt_in:
        stacks[table.seat_of[name]] = table.stacks[name]
    Hand(table.rules, stacks, button=table.button or 0, setup=table.setup, manual_deal=True)
