"""Who sits where, with what chips, and the ledger that those chips balance against."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple, final

from ..._util import quoted
from .._arguments import checked_number
from .._errors import TableError

Code = TableError.Code
Debt = Literal["small_blind", "big_blind", "both_blinds"]


@final
class Account(NamedTuple):
    """One player's line in the ledger. Read it by name: fields may be added."""

    #: All that he has sat down with or added.
    bought_in: int = 0
    #: All that he has taken away.
    left_with: int = 0
    #: What he has at the table. A hand counts once it is over.
    chips: int = 0
    #: The part of his result that came from bonuses, less those that he paid.
    bonuses: int = 0

    @property
    def net(self) -> int:
        """What he has won or lost, after rake and bonuses."""
        return self.left_with + self.chips - self.bought_in


@final
class Standing(NamedTuple):
    """One player's place in a game. Read it by name: fields may be added."""

    #: From 1. Players who tie share the higher place.
    place: int
    #: The player.
    name: str
    #: His chips when the last hand ended.
    chips: int


class Player:
    def __init__(self, name: str, seat: int, chips: int) -> None:
        self.name = name
        self.seat = seat
        #: While he is in a hand, what he began it with.
        self.chips = chips
        self.sitting_out = False
        self.owes: Debt | None = None
        #: Whether he would rather post what he owes than wait for the big blind.
        self.posts = False
        #: What he offers to straddle the next hand for.
        self.straddle = 0
        # These three wait for the end of the hand.
        self.adding = 0
        self.moving_to: int | None = None
        self.leaving = False


class Seats:
    def __init__(self, size: int) -> None:
        self.size = size
        self.players: dict[str, Player] = {}
        #: Everyone who has sat here. ``chips`` is filled in by ``ledger``.
        self.accounts: dict[str, Account] = {}
        #: The last event before each account was opened. Earlier hands were someone else's.
        self.arrived: dict[str, int] = {}
        self.rake = 0
        #: The net results of closed accounts, so that the ledger can still be balanced.
        self.closed = 0

    def __iter__(self) -> Iterator[Player]:
        return iter(sorted(self.players.values(), key=lambda player: player.seat))

    def player(self, name: object) -> Player:
        if not isinstance(name, str) or name not in self.players:
            raise TableError(Code.UNKNOWN_PLAYER, f"{quoted(name)} is not seated at this table")
        return self.players[name]

    def staying(self, name: object) -> Player:
        player = self.player(name)
        if player.leaving:
            raise TableError(Code.LEAVING, f"{quoted(name)} has left; the hand must end first")
        return player

    def known(self, name: object) -> str:
        if not isinstance(name, str) or name not in self.accounts:
            raise TableError(Code.UNKNOWN_PLAYER, f"{quoted(name)} has not sat at this table")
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
            raise TableError(Code.TABLE_FULL, f"all {self.size} seats are taken")
        seat = self.number(wanted)
        if seat in taken:
            raise TableError(Code.SEAT_TAKEN, f"seat {seat} is taken by {quoted(taken[seat])}")
        return seat

    def record(self, name: str, *, bought: int = 0, taken: int = 0, bonus: int = 0) -> None:
        old = self.accounts.get(name, Account())
        self.accounts[name] = Account(
            old.bought_in + bought, old.left_with + taken, 0, old.bonuses + bonus
        )

    def add(self, player: Player, last_event: int = 0) -> None:
        if player.name not in self.accounts:
            self.arrived[player.name] = last_event
        self.players[player.name] = player
        self.record(player.name, bought=player.chips)

    def close(self, name: str) -> Account:
        """Take one who has left out of the ledger."""
        account = self.accounts.pop(name)
        del self.arrived[name]
        self.closed += account.net
        return account

    def remove(self, player: Player) -> None:
        del self.players[player.name]
        self.record(player.name, taken=player.chips)

    def ledger(self) -> dict[str, Account]:
        ledger = dict(self.accounts)
        for name, player in self.players.items():
            ledger[name] = ledger[name]._replace(chips=player.chips + player.adding)
        return ledger

    def standings(self) -> list[Standing]:
        players = sorted(self, key=lambda player: -player.chips)
        stacks = [player.chips for player in players]
        return [Standing(1 + stacks.index(each.chips), each.name, each.chips) for each in players]
