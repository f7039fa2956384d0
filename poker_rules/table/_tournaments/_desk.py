"""What can be read of a tournament, and who may enter it or buy chips."""

from __future__ import annotations

from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any, SupportsIndex

from ..._util import quoted
from .._arguments import checked_chips, checked_name
from .._errors import TableError
from .._events import SatDown
from .._seating._seats import Player, Standing
from .._view import TableView
from ._table import FieldTable
from ._terms import OUT, EntryTerms, Refusal
from ._timekeeper import Timekeeper
from ._view import Entrant, TournamentView

Code = TableError.Code


class Desk(Timekeeper):
    _terms: EntryTerms
    #: Whether busts wait for every table to finish its hand.
    _hand_for_hand = False

    @property
    @abstractmethod
    def _open_tables(self) -> Collection[FieldTable]: ...

    @property
    def _every_table(self) -> Collection[FieldTable]:
        return self._open_tables

    @abstractmethod
    def _table_of(self, name: str) -> FieldTable:
        """Where a player sits, or last sat."""

    @property
    def stacks(self) -> Mapping[str, int]:
        """Each seated player's chips behind, by table and seat."""
        return {name: chips for table in self._open_tables for name, chips in table.stacks.items()}

    @property
    def standings(self) -> tuple[Standing, ...]:
        """Those still in by the chips that they had after their last hand, then those out."""
        return self._field.standings(self._settled_stacks())

    @property
    def winner(self) -> str | None:
        """The last player left, or the chip leader after a deal; ``None`` until the end."""
        return next(iter(self._field.winners), None)

    @property
    def entrants(self) -> Mapping[str, Entrant]:
        """The record of everyone who has entered, in order of arrival."""
        return {name: self._field.entrant(name) for name in self._field.records}

    @property
    def winnings(self) -> Mapping[str, int]:
        """The prizes and bounties won so far, the most first. Any other name gives 0."""
        won = Counter(
            {name: each.prize + each.bounties_won for name, each in self.entrants.items()}
        )
        return Counter(dict((+won).most_common()))

    @property
    def to_rebuy(self) -> tuple[str, ...]:
        """Those who have bust, and whose tables wait for them to rebuy or decline."""
        return self._to_rebuy(self._field.busts)

    @property
    def last_event(self) -> int:
        """The number of the latest event; 0 before the first."""
        return self._news.last

    def view(self, name: str | None = None) -> TableView:
        """What this player may know, at the table where they sit or last sat.

        ``None`` is a spectator, at the table with the lowest number.
        """
        table = next(iter(self._open_tables)) if name is None else self._table_of(name)
        return table.view(name)

    def _refuse_if_over(self) -> None:
        if self.is_over:
            raise TableError(Code.GAME_OVER, "the game is over")

    def _settled_stacks(self) -> dict[str, int]:
        """The chips when each table's last hand ended."""
        return {each.name: each.chips for table in self._open_tables for each in table._seats}

    def _wider_view(self, table: FieldTable, name: str | None) -> dict[str, Any]:
        field, rebuys = self._field, self._terms.rebuys
        bounties = [0] * table._seats.size
        for each in table.players.values() if field.bounty else ():
            bounties[each.seat] = field.records[each.name].bounty
        entered = name if name in field.records else None
        player = table.players.get(name) if name and not self.is_over else None
        rebuy = add_on = 0
        if rebuys and player and not player.leaving:
            rebuy = 0 if self._why_no_rebuy(player) else rebuys.chips
            add_on = 0 if self._why_no_add_on(player) else rebuys.add_on
        registration_open = self._registration_open()
        gone = entered if entered in field.out and not player else None
        view = TournamentView(
            table=table.number,
            tables=len(self._open_tables),
            players_left=field.players_left,
            entries=field.entries,
            chips_in_play=field.chips_in_play,
            prizes=field.prizes,
            bounties=tuple(bounties),
            registration_open=registration_open,
            hand_for_hand=self._hand_for_hand,
            to_rebuy=self._to_rebuy(player.name for player in table.busted) if field.busts else (),
            entrant=field.entrant(entered) if entered else None,
            rebuy=rebuy,
            add_on=add_on,
            may_reenter=bool(gone and registration_open and self._has_reentry(gone)),
        )
        wider: dict[str, Any] = {"clock": self.clock, "tournament": view}
        if self.is_over:
            # Until then a view has its own table's standings, and costs no more in a larger field.
            wider.update(is_over=True, standings=field.final_standings, next_blinds=(None, None))
        return wider

    # Entering

    def _newcomer(self, name: object, chips: SupportsIndex) -> tuple[str, int]:
        self._refuse_if_over()
        name, stack = checked_name(name), checked_chips(chips, "a buy-in")
        if name in self._field.records:
            if name in self._table_of(name).players:
                raise TableError(Code.NAME_TAKEN, f"{quoted(name)} is seated already", name=name)
            if not self._has_reentry(name):
                message = f"{quoted(name)} is out of this tournament"
                raise TableError(Code.NAME_TAKEN, message, name=name)
        if not self._registration_open():
            raise TableError(Code.REGISTRATION_CLOSED, "registration is closed")
        return name, stack

    def _enter(self, table: FieldTable, player: Player) -> None:
        self._field.enter(player.name, player.chips, self._level_in_force)
        table._seats.add(player, self._news.last)
        table._journal.note(SatDown, player.name, player.seat, player.chips)

    def _registration_open(self) -> bool:
        return not self.is_over and self._terms.registration_open(self._level_in_force)

    def _has_reentry(self, name: str) -> bool:
        return self._field.records[name].entries <= self._terms.reentries

    def _why_no_rebuy(self, player: Player) -> Refusal | None:
        if bust := self._field.busts.get(player.name):
            return None if bust.undecided else OUT
        record, stack = self._field.records[player.name], player.chips + player.adding
        return self._terms.why_no_rebuy(record, stack, self._level_in_force)

    def _why_no_add_on(self, player: Player) -> Refusal | None:
        if (bust := self._field.busts.get(player.name)) and not bust.undecided:
            return OUT
        return self._terms.why_no_add_on(self._field.records[player.name], self.clock)

    def _to_rebuy(self, names: Iterable[str]) -> tuple[str, ...]:
        busts = self._field.busts
        return tuple(name for name in names if name in busts and busts[name].undecided)
