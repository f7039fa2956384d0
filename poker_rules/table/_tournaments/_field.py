"""Who has entered a tournament, who is out and in what place, and what each has won.

The field knows nothing of tables, cards or time.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from .._seating._seats import Standing, ranked
from ._prizes import equal_shares
from ._view import Entrant


@dataclass(slots=True)
class Record:
    """What is kept of an entrant, over all their entries."""

    entries: int = 0
    rebuys: int = 0
    added_on: bool = False
    #: The level of their last finished hand, or the one at which they entered.
    level: int = 0
    bounty: int = 0
    bounties_won: int = 0
    knockouts: tuple[str, ...] = ()
    knocked_out_by: tuple[str, ...] = ()


class Bust(NamedTuple):
    """A player with no chips who is not out yet: a rebuy or another table is awaited."""

    #: What they began the hand with, which orders those who bust on it.
    stack: int
    #: Who won their last chips.
    by: tuple[str, ...]
    #: Whether they have still to rebuy or decline.
    undecided: bool


class Exit:
    """Players who went out together, and tie."""

    def __init__(self, names: list[str], below: int) -> None:
        self.names = names
        #: How many went out before them. A place counts from the top, so a late entry moves it.
        self.below = below


class Field:
    def __init__(self, prizes: tuple[int, ...], bounty: int, progressive: bool) -> None:
        self.prizes, self.bounty, self.progressive = prizes, bounty, progressive
        self.records: dict[str, Record] = {}
        self.busts: dict[str, Bust] = {}
        #: The first to go comes first.
        self.exits: list[Exit] = []
        self.out: dict[str, Exit] = {}
        self.entries = self.chips_in_play = 0
        #: The bounties of those who left with nobody to knock them out. They go to the winner.
        self.unclaimed = 0
        #: Once it is over, the places of those who were still in; and their prizes, if by a deal.
        self.finalists: dict[str, Standing] = {}
        self.deal: dict[str, int] | None = None
        self.final_standings: tuple[Standing, ...] = ()

    @property
    def players_left(self) -> int:
        return len(self.records) - len(self.out)

    @property
    def points_left(self) -> int:
        """The prizes that those who are still in play for."""
        return sum(self.prizes[: self.players_left])

    def enter(self, name: str, chips: int, level: int) -> None:
        """Only a player's last entry takes a place."""
        if name in self.out:
            self.reinstate(name)
        record = self.records.setdefault(name, Record())
        record.entries += 1
        record.level, record.bounty, record.knocked_out_by = level, self.bounty, ()
        self.entries += 1
        self.chips_in_play += chips

    def strike_off(self, name: str, chips: int) -> None:
        """Forget a player who withdraws before the first deal."""
        del self.records[name]
        self.entries -= 1
        self.chips_in_play -= chips

    def put_out(self, tied: Iterable[str]) -> None:
        """Give these players the lowest places still open."""
        exit = Exit(list(tied), len(self.out))
        self.exits.append(exit)
        self.out.update(dict.fromkeys(exit.names, exit))

    def reinstate(self, name: str) -> None:
        exit, at = self.out.pop(name), len(self.exits) - 1
        while self.exits[at] is not exit:
            self.exits[at].below -= 1
            at -= 1
        exit.names.remove(name)
        if not exit.names:
            del self.exits[at]

    def knock_out(self, name: str, by: tuple[str, ...]) -> list[tuple[str, int, int]]:
        """Share out a bounty: to whom, the points paid, and the points added to their own."""
        record, awards = self.records[name], []
        bounty, record.bounty, record.knocked_out_by = record.bounty, 0, by
        if not by:
            self.unclaimed += bounty
            return []
        for winner, share in equal_shares(bounty, by).items():
            added = share // 2 if self.progressive and winner not in self.out else 0
            theirs = self.records[winner]
            theirs.knockouts += (name,)
            theirs.bounties_won += share - added
            theirs.bounty += added
            if share:
                awards.append((winner, share - added, added))
        return awards

    def place(self, name: str) -> int | None:
        if exit := self.out.get(name):
            return len(self.records) - exit.below - len(exit.names) + 1
        return self.finalists[name].place if self.finalists else None

    def standings(self, stacks: Mapping[str, int]) -> tuple[Standing, ...]:
        """Those who are still in by their chips, and then the rest."""
        standings = list(ranked(each for each in stacks.items() if each[0] not in self.out))
        for exit in reversed(self.exits):
            standings += [Standing(len(standings) + 1, name, 0) for name in exit.names]
        return tuple(standings)

    def finish(self, stacks: Mapping[str, int], deal: dict[str, int] | None) -> None:
        self.final_standings = self.standings(stacks)
        left = self.final_standings[: self.players_left]
        self.finalists, self.deal = {each.name: each for each in left}, deal

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(name for name, each in self.finalists.items() if each.place == 1)

    def entrant(self, name: str) -> Entrant:
        record, place = self.records[name], self.place(name)
        prize, bounty, won = 0, record.bounty, record.bounties_won
        if place and name in self.out:
            tied = self.out[name].names
            prize = equal_shares(sum(self.prizes[place - 1 : place - 1 + len(tied)]), tied)[name]
        elif place:
            prize = self.points_left if self.deal is None else self.deal[name]
            unclaimed = equal_shares(self.unclaimed, self.winners)[name] if place == 1 else 0
            bounty, won = 0, won + bounty + unclaimed
        return Entrant(
            place=place,
            prize=prize,
            bounties_won=won,
            bounty=bounty,
            knockouts=record.knockouts,
            knocked_out_by=record.knocked_out_by,
            entries=record.entries,
            rebuys=record.rebuys,
            added_on=record.added_on,
        )
