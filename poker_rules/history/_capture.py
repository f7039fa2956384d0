"""Make a record of a hand that the engine has played."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from .._util import quoted
from ..hand import (
    Acted,
    BetReturned,
    BoardDealt,
    Forfeited,
    Hand,
    HoleCardsDealt,
    Mucked,
    Posted,
    PotAwarded,
    Shown,
)
from . import _toml
from ._errors import HistoryError, bad_argument
from ._money import CENTS
from ._phh_terms import reseated
from ._record import History
from ._start import POSTS
from ._step import Step, StepKind
from ._toml_write import dump_field

#: Fields that a writer fills in from the record itself.
_RESERVED = re.compile(
    "variant|antes|blinds_or_straddles|(min|small|big)_bet|(starting|finishing)_stacks|_?actions"
    "|players|ante_trimming_status|currency(_symbol)?|_rules|_setup|_rake|_decimals|_tournament"
)


def record(
    hand: Hand,
    names: Sequence[str | None] | Mapping[int, str] | None = None,
    *,
    id: str | int = 1,
    currency: str | None = None,
    tournament: bool = False,
    details: Mapping[str, Any] | None = None,
) -> History:
    """The record of a finished hand, with every card that the hand knows. Empty seats are left out.

    :param names: the players' names by seat. One left out is ``"Player 1"``, ``"Player 2"``, ...
    :param id: the hand's number.
    :param currency: a code such as ``"USD"``, if the chips are its cents.
    :param tournament: whether to mark it as a tournament hand.
    :param details: further PHH fields, such as ``"table"``, ``"event"`` or ``"year"``.
    """
    if not isinstance(hand, Hand):
        raise bad_argument(f"a Hand is needed, not {quoted(hand)}")
    if not hand.is_over:
        raise HistoryError(HistoryError.Code.UNFINISHED, "the hand is still being played")
    _check_options(id, currency, tournament, hand)
    seats = [seat for seat, stack in enumerate(hand.starting_stacks) if stack]
    rules, setup = hand.rules, reseated(hand.setup, seats.index, seats)
    if rules.max_runs > 1:
        per_run = rules.bomb_pot.boards if setup.bomb_pot and rules.bomb_pot else 1
        setup = replace(setup, runs=len(hand.boards) // per_run)
    if hand.button not in seats and rules.showdown.odd_chips == "button_first":
        # The record gives a dead button to the player before it, who gets no odd chip for that.
        rules = rules.replace(showdown=replace(rules.showdown, odd_chips="one_each"))
    return History(
        id=str(id),
        players=_names(names, seats),
        stacks=tuple(hand.starting_stacks[seat] for seat in seats),
        button=(sum(seat <= hand.button for seat in seats) - 1) % len(seats),
        rules=rules,
        setup=setup,
        steps=tuple(_steps(hand, seats)),
        decimals=CENTS if currency else 0,
        currency=currency,
        tournament=tournament,
        finishing_stacks=tuple(hand.stacks[seat] for seat in seats),
        pot=hand.total_pot,
        rake=hand.rake,
        details={"hand": str(id), "seats": tuple(s + 1 for s in seats), **_details(details)},
    )


def _check_options(number: object, currency: object, tournament: object, hand: Hand) -> None:
    if type(number) not in (str, int) or (isinstance(number, int) and number.bit_length() > 128):
        raise bad_argument(f"a hand's id is text or a whole number, not {quoted(number)}")
    if currency is not None and not (
        isinstance(currency, str) and re.fullmatch("[A-Z]{3}", currency)
    ):
        raise bad_argument(f"a currency is a code such as 'USD', not {quoted(currency)}")
    if not isinstance(tournament, bool):
        raise bad_argument(f"tournament is True or False, not {quoted(tournament)}")
    if tournament and (currency or hand.rake):
        raise bad_argument("a tournament's chips are not money, and are not raked")


def _names(names: object, seats: list[int]) -> tuple[str, ...]:
    if names is None:
        names = {}
    elif isinstance(names, Sequence) and not isinstance(names, str | bytes):
        if len(names) <= seats[-1]:
            raise bad_argument(f"names go by seat, and {len(names)} do not reach seat {seats[-1]}")
        names = dict(enumerate(names))
    elif not isinstance(names, Mapping) or any(isinstance(seat, str) for seat in names):
        raise bad_argument(f"names are a list, or a mapping from seats, not {quoted(names)}")
    given = [names.get(seat) for seat in seats]
    if not all(name is None or isinstance(name, str) for name in given):
        raise bad_argument(f"names must be text, not {quoted(given)}")
    return tuple(
        f"Player {seat + 1}" if name is None else name
        for seat, name in zip(seats, given, strict=True)
    )


def _details(details: object) -> dict[str, Any]:
    if details is None:
        return {}
    if not isinstance(details, Mapping) or not all(isinstance(key, str) for key in details):
        raise bad_argument(f"details must map names to values, not be {quoted(details)}")
    if taken := list(filter(_RESERVED.fullmatch, details)):
        raise bad_argument(f"{taken[0]} comes from the hand, and cannot be a detail")
    # Written and read again, so that the record holds its own frozen copy of plain values.
    return _toml.parse("\n".join(dump_field(*item) for item in details.items()), 1)


def _steps(hand: Hand, seats: list[int]) -> Iterator[Step]:
    in_front = dict.fromkeys(seats, 0)
    for event in hand.events:
        match event:
            case Posted(seat=seat, kind=kind, amount=amount):
                if kind not in ("ante", "big_blind_ante", "dead_blind"):
                    in_front[seat] += amount
                amount = in_front[seat] if kind == "straddle" else amount
                yield Step(POSTS[kind], seats.index(seat), amount, all_in=event.all_in)
            case HoleCardsDealt(seat=seat):
                cards = (*hand.hole_cards[seat], None, None)[:2]
                yield Step(StepKind.HOLE, seats.index(seat), cards=cards)
            case Acted(seat=seat, action=action):
                amount = action.amount or event.chips
                yield Step(StepKind(action.kind), seats.index(seat), amount, all_in=event.all_in)
            case Forfeited(seat=seat):
                yield Step(StepKind.FORFEIT, seats.index(seat))
            case BetReturned(seat=seat, amount=amount):
                yield Step(StepKind.REFUND, seats.index(seat), amount)
            case BoardDealt(cards=board):
                yield Step(StepKind.BOARD, cards=board)
            case Shown(seat=seat, cards=shown):
                yield Step(StepKind.SHOW, seats.index(seat), cards=shown)
            case Mucked(seat=seat):
                yield Step(StepKind.MUCK, seats.index(seat))
            case PotAwarded(seat=seat, amount=amount):
                yield Step(StepKind.COLLECT, seats.index(seat), amount)
