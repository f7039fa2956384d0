"""The facts of one deal that are settled before the cards."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, fields
from functools import partial
from typing import Any, final

from .._util import checked_count, checked_flag, checked_list, frozen, quoted, whole
from ._errors import HandError
from ._street import Street

Code = HandError.Code

_LONGEST_NAME = 100

chips = partial(checked_count, refuse=partial(HandError, Code.BAD_CHIPS))
flag = partial(checked_flag, refuse=partial(HandError, Code.WRONG_TYPE))
listed = partial(checked_list, refuse=partial(HandError, Code.WRONG_TYPE))


@final
@frozen()
class Post:
    """Chips that a player puts in out of position to be dealt in."""

    #: Who posts.
    seat: int
    _: KW_ONLY
    #: The total that they must have in front of them. It counts toward their call.
    live: int = 0
    #: Chips that go straight to the main pot.
    dead: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "seat", seat_number(self.seat))
        object.__setattr__(self, "live", chips(self.live, "a live post"))
        object.__setattr__(self, "dead", chips(self.dead, "a dead post"))


@final
@frozen(kw_only=True)
class Setup:
    """What is settled about one deal before the cards. The rules must allow it."""

    #: Nobody posts a small blind; the first player on the button's left posts the big one.
    dead_small_blind: bool = False
    #: The seats of the small and the big blind, if not the usual ones; ``None`` for nobody.
    blinds: tuple[int | None, int | None] | None = None
    #: Who straddles, in order: a seat, or ``(seat, total)`` where the rules let them choose.
    straddles: Sequence[int | tuple[int, int]] = ()
    #: Blinds posted out of position.
    posts: Sequence[Post] = ()
    #: Each seat's ante, in place of the rules' one.
    antes: Sequence[int] | None = None
    #: Seats that post, are dealt in and are folded at once (TDA 2024 rule 30).
    absent: Sequence[int] = ()
    #: Whether this hand is a bomb pot.
    bomb_pot: bool = False
    #: How many times an all-in is run, as far as the deck allows; ``None`` asks the players.
    runs: int | None = None
    #: The least that it costs to play before the flop, however little is posted, as in a kill pot.
    to_call: int = 0
    #: Chips that the house adds to the main pot, by the name of the account that pays them.
    splash: Mapping[str, int] | Sequence[tuple[str, int]] = ()
    #: The street on which the betting starts. After the flop there are no forced bets.
    street: Street = Street.PREFLOP

    def __post_init__(self) -> None:
        plain: dict[str, object] = {
            "straddles": tuple(map(_straddle, listed(self.straddles, "straddles"))),
            "posts": tuple(listed(self.posts, "posts")),
            "absent": tuple(map(seat_number, listed(self.absent, "absent"))),
            "to_call": chips(self.to_call, "to_call"),
            "splash": _splash(self.splash),
            "street": _street(self.street),
        }
        if self.antes is not None:
            plain["antes"] = tuple(chips(ante, "an ante") for ante in listed(self.antes, "antes"))
        if self.blinds is not None:
            seats = _two(self.blinds, "blinds are two seats, the small blind's first")
            plain["blinds"] = tuple(None if seat is None else seat_number(seat) for seat in seats)
        if self.runs is not None:
            plain["runs"] = chips(self.runs, "the number of runs")
        for name, value in plain.items():
            object.__setattr__(self, name, value)
        if not all(isinstance(post, Post) for post in self.posts):
            raise HandError(Code.WRONG_TYPE, f"posts are Post values, not {quoted(self.posts)}")
        flag(self.dead_small_blind, "dead_small_blind")
        flag(self.bomb_pot, "bomb_pot")

    def __repr__(self) -> str:
        values = ((field, getattr(self, field.name)) for field in fields(self))
        stated = (f"{field.name}={value!r}" for field, value in values if value != field.default)
        return f"Setup({', '.join(stated)})"


def seat_number(value: object) -> int:
    seat = whole(value)
    if seat is None or seat < 0:
        raise HandError(Code.BAD_SEAT, f"a seat is a number from 0, not {quoted(value)}")
    return seat


def _two(value: object, wanted: str) -> Sequence[Any]:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise HandError(Code.WRONG_TYPE, f"{wanted}, not {quoted(value)}")
    return value


def _straddle(value: object) -> int | tuple[int, int]:
    if not isinstance(value, tuple | list):
        return seat_number(value)
    seat, total = _two(value, "a straddle is a seat, or a seat and a total")
    return seat_number(seat), chips(total, "a straddle")


def _splash(value: object) -> tuple[tuple[str, int], ...]:
    """As pairs, which can be hashed. An account that is named twice pays both amounts."""
    totals: dict[str, int] = {}
    for pair in value.items() if isinstance(value, Mapping) else listed(value, "splash"):
        account, amount = _two(pair, "a splash is the name of an account and its chips")
        if not is_account(account):
            raise HandError(Code.WRONG_TYPE, f"{quoted(account)} cannot name an account")
        totals[account] = totals.get(account, 0) + chips(amount, f"the chips from {account}")
    return tuple((account, total) for account, total in totals.items() if total)


def is_account(name: object) -> bool:
    """Whether this may name one of the house's accounts."""
    return type(name) is str and 0 < len(name) <= _LONGEST_NAME and name.isprintable()


def _street(value: Any) -> Street:
    if not isinstance(value, str) or value not in list(Street):
        message = f"a street is one of {', '.join(Street)}, not {quoted(value)}"
        raise HandError(Code.WRONG_TYPE, message)
    return Street(value)


USUAL = Setup()
