"""The checks on a hand's stacks, seats and setup."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Final, cast

from ..._util import quoted
from ...rules import Rules, Setup, Street
from ...rules._internal import HandError, chips, deck_of, listed, seat_number
from ._sheet import RuleSheet

_SURELY_FEW_ENOUGH: Final = 10**18


def checked_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        message = f"rules must be a Rules, not a {type(rules).__name__}"
        raise HandError(HandError.Code.WRONG_TYPE, message)
    return rules


def checked_stacks(stacks: object) -> list[int]:
    usual = type(stacks) is list or type(stacks) is tuple
    checked: list[Any] = list(cast(Any, stacks)) if usual else listed(stacks, "stacks")
    for seat, stack in enumerate(checked):
        plain: int = stack if type(stack) is int else -1
        if not 0 <= plain < _SURELY_FEW_ENOUGH:
            checked[seat] = chips(stack, f"the stack of seat {seat}")
    return checked


def dealt_in(sheet: RuleSheet, stacks: list[int], manual_deal: bool) -> list[int]:
    seats = [seat for seat, stack in enumerate(stacks) if stack]
    most = sheet.max_players
    if manual_deal and sheet.game.hole_cards > 2:
        # Online rooms burn no cards, and so seat nine at five-card Omaha.
        deck, games = len(deck_of(sheet.rules)), [sheet.game, sheet.bomb_pot_game]
        served = [(deck - 5 * game.boards) // game.hole_cards for game in games]
        most = min([sheet.rules.seating.max_players, *served])
    if len(seats) < 2 or len(seats) > most:
        message = f"a hand takes 2 to {most} players with chips, not {len(seats)}"
        raise HandError(HandError.Code.PLAYER_COUNT, message, players=len(seats), most=most)
    return seats


def from_left_of(button: int, seats: list[int]) -> list[int]:
    if button >= seats[-1]:
        return seats
    return [seat for seat in seats if seat > button] + [seat for seat in seats if seat <= button]


def checked_seat(value: object, stacks: Sequence[int], *, empty: bool = False) -> int:
    seat: int = value if type(value) is int and value >= 0 else seat_number(value)
    if seat >= len(stacks):
        message = f"there is no seat {seat}, only 0 to {len(stacks) - 1}"
        raise HandError(HandError.Code.BAD_SEAT, message, seat=seat)
    if not empty and not stacks[seat]:
        raise HandError(HandError.Code.BAD_SEAT, f"seat {seat} is empty", seat=seat)
    return seat


def checked_names(names: object, stacks: Sequence[int]) -> tuple[str | None, ...]:
    """A name or ``None`` for each seat, from a list or a mapping."""
    given = names.items() if isinstance(names, Mapping) else enumerate(listed(names, "names"))
    checked: list[str | None] = [None] * len(stacks)
    for seat, name in given:
        if name is not None:
            if not isinstance(name, str):
                raise HandError(HandError.Code.WRONG_TYPE, f"a name is text, not {quoted(name)}")
            checked[checked_seat(seat, stacks, empty=True)] = name
    return tuple(checked)


def checked_setup(setup: object, rules: Rules, stacks: Sequence[int]) -> Setup:
    if not isinstance(setup, Setup):
        message = f"setup must be a Setup, not a {type(setup).__name__}"
        raise HandError(HandError.Code.WRONG_TYPE, message)
    blinds = [seat for seat in list(setup.blinds or []) if seat is not None]
    straddlers = [each if isinstance(each, int) else each[0] for each in setup.straddles]
    for seat in [*blinds, *straddlers, *setup.absent, *[post.seat for post in setup.posts]]:
        checked_seat(seat, stacks)
    has_blinds = bool(blinds or straddlers or setup.to_call) or any(p.live for p in setup.posts)
    if len(set(blinds)) < len(blinds):
        fault = "one player cannot post both blinds"
    elif blinds and setup.blinds == (blinds[0], None):
        fault = "a small blind needs a big blind"
    elif setup.blinds and setup.dead_small_blind:
        fault = "give either blinds or dead_small_blind"
    elif setup.antes is not None and len(setup.antes) != len(stacks):
        fault = f"antes must give one amount for each of the {len(stacks)} seats"
    elif setup.bomb_pot and not rules.bomb_pot:
        fault = "these rules have no bomb pots"
    elif setup.bomb_pot and has_blinds:
        fault = "a bomb pot has no blinds or straddles"
    elif setup.street is not Street.PREFLOP and has_blinds:
        fault = f"a hand that starts on the {setup.street} has no blinds or straddles"
    elif setup.runs is not None and not 1 <= setup.runs <= rules.max_runs:
        fault = f"these rules run the board 1 to {rules.max_runs} times, not {setup.runs}"
    else:
        return setup
    raise HandError(HandError.Code.BAD_SETUP, fault)
