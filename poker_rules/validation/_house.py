"""Fit a house's rules to one hand: its chips, and its stakes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ..history import History
from ..history._internal import Result, Violation, in_cents, settle, violation
from ..rules import FixedLimit, Rules, RulesError
from ..rules._internal import STAKES, scaled


def settle_under(history: History, house: Rules, fixed: bool) -> Result:
    history, scale = in_cents(history)
    try:
        rules = with_stakes_of(history, house, scale)
    except RulesError as error:
        conflict = error.conflicts[0]
        message = f"the rules cannot be played at this hand's stakes: {conflict.message}"
        code = Violation.Code.HOUSE_RULE
        fault = violation(history, code, 0, message, "stakes that fit", conflict.field)
        return Result(history, rake=history.rake, violations=(fault,))
    faults = list(stakes_differ(history, house, scale)) if fixed else []
    result = settle(history, rules)
    due = result.hand.rake if result.hand else 0
    unstated = history.pot is None and history.finishing_stacks is None
    if due and (result.violations or unstated):
        # The engine rakes the main pot first; a room may share the same sum out another way.
        result = settle(history, replace(rules, rake=None))
    stated = history.rake is not None or history.finishing_stacks is not None
    if stated and result.rake not in (None, due) and not result.violations:
        message, expected = f"the rake is {history.amount(result.rake or 0):f}", history.amount(due)
        code = Violation.Code.WRONG_RAKE
        faults.append(violation(history, code, None, message, f"{expected:f}", "the house's rake"))
    return result._replace(violations=(*faults, *result.violations))


def with_stakes_of(history: History, house: Rules, scale: int) -> Rules:
    try:
        return _merged(history.rules, house, scale)
    except TypeError:  # a plug-in that cannot be hashed
        return _merged.__wrapped__(history.rules, house, scale)


@lru_cache(maxsize=256)
def _merged(stated: Rules, house: Rules, scale: int) -> Rules:
    house = scaled(house, scale)
    changes = {name: getattr(stated, name) for name in (*STAKES, "button_blind", "min_bet")}
    if isinstance(house.limit, FixedLimit):
        own = stated.limit if isinstance(stated.limit, FixedLimit) else FixedLimit()
        changes["limit"] = replace(house.limit, small_bet=own.small_bet, big_bet=own.big_bet)
    if house.bomb_pot and stated.bomb_pot:
        changes["bomb_pot"] = replace(house.bomb_pot, ante=stated.bomb_pot.ante)
    # A cap is part of a table's stakes. What a table does between hands has no bearing on one.
    seating = replace(house.seating, button="moving", min_buy_in=None, max_buy_in=None)
    return house.replace(**changes, cap=stated.cap or house.cap, seating=seating)


def stakes_differ(history: History, house: Rules, scale: int) -> Iterator[Violation]:
    stated, house = history.rules, scaled(house, scale)
    pairs = {
        name.replace("_", " "): (getattr(stated, name), getattr(house, name)) for name in STAKES
    }
    if not stated.small_blind and history.setup.blinds:
        del pairs["small blind"]  # PHH writes a dead small blind as none.
    if history.setup.bomb_pot and stated.bomb_pot and house.bomb_pot:
        pairs = {"bomb pot's ante": (stated.bomb_pot.ante, house.bomb_pot.ante)}
    if isinstance(stated.limit, FixedLimit) and isinstance(house.limit, FixedLimit):
        sizes = zip(stated.limit.sizes(stated), house.limit.sizes(house), strict=True)
        pairs["small bet"], pairs["big bet"] = sizes
    for what, (played, due) in pairs.items():
        if played != due:
            message, code = f"the {what} is {history.amount(played):f}", Violation.Code.WRONG_BLINDS
            yield violation(
                history, code, 0, message, f"{history.amount(due):f}", "the house's stakes"
            )
