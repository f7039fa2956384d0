"""Make a record of a hand that the engine has played."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from .._util import checked_flag, quoted
from ..hand import (
    Acted,
    BetReturned,
    BoardDealt,
    Chopped,
    Discarded,
    Forfeited,
    Hand,
    HoleCardsDealt,
    Mucked,
    Posted,
    PotAwarded,
    Shown,
    Splashed,
)
from ._errors import bad_argument, unfinished
from ._formats._phh import plain_details
from ._money import CENTS
from ._record import History
from ._replay import POSTS
from ._setups import reseated
from ._step import Step, StepKind, padded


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
        raise unfinished("the hand is still being played")
    rake = sum(pot.rake + pot.drop for pot in hand.pots)
    _check_options(id, currency, tournament, rake)
    seats = [seat for seat, stack in enumerate(hand.starting_stacks) if stack]
    rules, setup = hand.rules, reseated(hand.setup, seats)
    if rules.max_runs > 1:
        setup = replace(setup, runs=len(hand.boards) // hand.variant.boards)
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
        rake=rake,
        details={"hand": str(id), "seats": tuple(s + 1 for s in seats), **_details(details)},
    )


def _check_options(number: object, currency: object, tournament: object, rake: int) -> None:
    if type(number) not in (str, int) or (isinstance(number, int) and number.bit_length() > 128):
        raise bad_argument(f"a hand's id is text or a whole number, not {quoted(number)}")
    if currency is not None and not (
        isinstance(currency, str) and re.fullmatch("[A-Z]{3}", currency)
    ):
        raise bad_argument(f"a currency is a code such as 'USD', not {quoted(currency)}")
    if checked_flag(tournament, "tournament", bad_argument) and (currency or rake):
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
    return plain_details(details)


def _steps(hand: Hand, seats: list[int]) -> Iterator[Step]:
    in_front = dict.fromkeys(seats, 0)
    events, variant = hand.events, hand.variant
    discards = {event.seat: event.cards for event in events if isinstance(event, Discarded)}
    for event in events:
        match event:
            case Posted(seat=seat, kind=kind, amount=amount):
                if event.is_live:
                    in_front[seat] += amount
                amount = in_front[seat] if kind == "straddle" else amount
                yield Step(POSTS[kind], seats.index(seat), amount, all_in=event.all_in)
            case Splashed(amount=amount):
                yield Step(StepKind.HOUSE_CHIPS, amount=amount)
            case HoleCardsDealt(seat=seat, cards=dealt):
                # Cards that were dealt unknown may have been shown or discarded since.
                known = tuple(dict.fromkeys(dealt + hand.hole_cards[seat] + discards.get(seat, ())))
                yield Step(
                    StepKind.HOLE, seats.index(seat), cards=padded(known, variant.hole_cards)
                )
            case Discarded(seat=seat, cards=gone):
                yield Step(
                    StepKind.DISCARD, seats.index(seat), cards=padded(gone, variant.discards)
                )
            case Chopped():
                yield Step(StepKind.CHOP)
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
