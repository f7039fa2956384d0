"""Who sits where, with what chips, and the ledger that those chips balance against."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal, NamedTuple, final

from ..._util import quoted
from .._arguments import checked_number
from .._errors import TableError

Code = TableError.Code
_seat_of = attrgetter("seat")
Debt = Literal["small_blind", "big_blind", "both_blinds"]
#: A small and a big blind together, as arrears are counted. Any number of players divides it.
ROUND = 2520 * 1000


@final
class Account(NamedTuple):
    """One player's line in the ledger. Read it by name: fields may be added."""

    #: All that they have sat down with or added.
    bought_in: int = 0
    #: All that they have taken away.
    left_with: int = 0
    #: What they have at the table. A hand counts once it is over.
    chips: int = 0
    #: The part of their result that came from bonuses and table rules, less what they paid.
    bonuses: int = 0

    @property
    def net(self) -> int:
        """What they have won or lost, after rake and bonuses."""
        return self.left_with + self.chips - self.bought_in


@final
class Standing(NamedTuple):
    """One player's place in a game. Read it by name: fields may be added."""

    #: From 1. Players who tie share the higher place.
    place: int
    #: The player.
    name: str
    #: Their chips when the last hand ended.
    chips: int


@dataclass(eq=False)
class Player:
    name: str
    seat: int
    #: While they are in a hand, what they began it with.
    chips: int
    #: The last event before their account was opened.
    arrived: int = 0
    sitting_out: bool = False
    out_at_big_blind: bool = False
    #: Whether they went bust, and have bought in since for less than the minimum.
    below_minimum: bool = False
    owes: Debt | None = None
    #: Whether they would rather post what they owe than wait for the big blind.
    posts: bool = False
    #: Their share of the blinds for the hands that they have played, less the blinds posted.
    arrears: int = 0
    #: What they offer to straddle the next hand for.
    straddle: int = 0
    # These wait for the end of the hand: chips bought, chips from a table rule, and their seat.
    adding: int = 0
    collecting: int = 0
    moving_to: int | None = None
    leaving: bool = False

    @property
    def is_ready(self) -> bool:
        """Whether a cash table could deal them in."""
        return self.chips > 0 and not (self.sitting_out or self.below_minimum)

    def collect(self) -> None:
        self.chips, self.collecting = self.chips + self.collecting, 0


class Seats:
    def __init__(self, size: int) -> None:
        self.size = size
        self.players: dict[str, Player] = {}
        #: Everyone who has sat here. ``chips`` is filled in by ``ledger``.
        self.accounts: dict[str, Account] = {}
        #: The last event before each account was opened. Earlier hands were someone else's.
        self.arrived: dict[str, int] = {}
        #: The arrears of those who have left, which wait for their return.
        self.arrears: dict[str, int] = {}
        self.rake = 0
        #: The house's accounts.
        self.house: dict[str, int] = {}
        #: The net results of closed accounts, so that the ledger can still be balanced.
        self.closed = 0

    def __iter__(self) -> Iterator[Player]:
        return iter(sorted(self.players.values(), key=_seat_of))

    def having(self, fact: str) -> list[Player]:
        """The players for whom this field is set, in seat order. Most often there is none."""
        found = list(filter(attrgetter(fact), self.players.values()))
        return sorted(found, key=_seat_of) if found else found

    def player(self, name: object) -> Player:
        if not isinstance(name, str) or name not in self.players:
            raise unknown_player(name, "is not seated at this table")
        return self.players[name]

    def staying(self, name: object) -> Player:
        player = self.player(name)
        if player.leaving:
            message = f"{quoted(name)} has left; the hand must end first"
            raise TableError(Code.LEAVING, message, name=name)
        return player

    def known(self, name: object) -> str:
        if not isinstance(name, str) or name not in self.accounts:
            raise unknown_player(name, "has not sat at this table")
        return name

    def number(self, seat: object, what: str = "a seat") -> int:
        return checked_number(seat, what, 0, self.size - 1, Code.BAD_SEAT)

    def free_seat(self, wanted: object, mover: Player | None = None) -> int:
        """The seat wanted, or with ``None`` the lowest that is free."""
        taken = {
            seat: player.name
            for player in self.players.values()
            for seat in (player.seat, player.moving_to)
            if player is not mover
        }
        if wanted is None:
            for seat in range(self.size):
                if seat not in taken:
                    return seat
            raise TableError(Code.TABLE_FULL, f"all {self.size} seats are taken", seats=self.size)
        seat = self.number(wanted)
        if seat in taken:
            message = f"seat {seat} is taken by {quoted(taken[seat])}"
            raise TableError(Code.SEAT_TAKEN, message, seat=seat, name=taken[seat])
        return seat

    def record(self, name: str, *, bought: int = 0, taken: int = 0, bonus: int = 0) -> None:
        old = self.accounts.get(name, Account())
        self.accounts[name] = Account(
            old.bought_in + bought, old.left_with + taken, 0, old.bonuses + bonus
        )

    def credit(self, account: str, chips: int) -> None:
        self.house[account] = self.house.get(account, 0) + chips

    def add(self, player: Player, last_event: int = 0) -> None:
        player.arrived = self.arrived.setdefault(player.name, last_event)
        player.arrears = self.arrears.pop(player.name, 0)
        self.players[player.name] = player
        self.record(player.name, bought=player.chips)

    def close(self, name: str) -> Account:
        """Take one who has left out of the ledger."""
        account = self.accounts.pop(name)
        del self.arrived[name]
        self.arrears.pop(name, None)
        self.closed += account.net
        return account

    def remove(self, player: Player) -> None:
        del self.players[player.name]
        if player.arrears:
            self.arrears[player.name] = player.arrears
        self.record(player.name, taken=player.chips)

    def ledger(self) -> dict[str, Account]:
        ledger = dict(self.accounts)
        for name, player in self.players.items():
            chips = player.chips + player.adding + player.collecting
            ledger[name] = ledger[name]._replace(chips=chips)
        return ledger


def unknown_player(name: object, fault: str) -> TableError:
    figures = {"name": name} if isinstance(name, str) else {}
    return TableError(Code.UNKNOWN_PLAYER, f"{quoted(name)} {fault}", **figures)


def ranked(stacks: Iterable[tuple[str, int]]) -> tuple[Standing, ...]:
    """Players by their chips. Those who tie stay in the order given."""
    places: dict[int, int] = {}
    return tuple(
        Standing(places.setdefault(chips, place), name, chips)
        for place, (name, chips) in enumerate(sorted(stacks, key=lambda each: -each[1]), 1)
    )
