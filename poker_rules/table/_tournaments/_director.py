"""What follows from a hand in a tournament, at one table or many: busts, places and the end."""

from __future__ import annotations

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from copy import copy

from ..._util import quoted
from ...cards import CardsLike
from ...errors import PluginError
from ...hand import Event
from ...rules import Rules
from ...rules._internal import for_final_two
from .._errors import TableError
from .._events import GameEnded, Left
from .._seating._seats import Player
from .._start import Prepared
from . import _events
from ._clock import BlindClock
from ._desk import Desk
from ._field import Bust
from ._table import FieldTable, knocked_out_by, stack_for_placing

Code = TableError.Code
#: A table, with the hole cards and the board that the caller has chosen for its next hand.
Preset = tuple[FieldTable, object, CardsLike | None]


class Director(Desk):
    @abstractmethod
    def _tables_to_place(self, table: FieldTable) -> list[FieldTable]:
        """The tables whose busts are placed together, now that this one has no hand in progress."""

    def _unseated(self, table: FieldTable, name: str) -> None:
        """A player has left this table for good."""

    def _played_on(self, table: FieldTable) -> None:
        """The turn has passed at this table, and its hand goes on."""

    def _changed(self, tables: Iterable[FieldTable]) -> None:
        """A request has been carried out at these tables."""

    def _decline(self, name: str) -> None:
        table = self._table_of(name)
        self._field.busts[name] = self._field.busts[name]._replace(undecided=False)
        table._journal.note(_events.RebuyDeclined, name, table.players[name].seat)

    # Dealing

    def _refuse_while_busts_wait(self) -> None:
        if waiting := self._to_rebuy(self._field.busts):
            message = f"{quoted(waiting[0])} must first rebuy or decline"
            raise TableError(Code.AWAITING_REBUY, message, names=list(waiting))

    def _clock_for_deal(self, now: float | None) -> BlindClock:
        """The first deal starts the clock."""
        clock = copy(self._clock)
        clock.start(now)
        return clock

    def _deal(self, presets: list[Preset], clock: BlindClock) -> tuple[Event, ...]:
        """Deal at all these tables or at none, at the clock's level (TDA 2024 rule 23)."""
        play_out = all(table.is_deserted for table in self._open_tables)
        hands, current = [], clock.read().level_number
        for table, hole_cards, board in presets:
            level = table.level if table._voided else current
            prepared = table.prepare(self._rules_at(level), hole_cards, board, play_out=play_out)
            hands.append((table, level, prepared))
        tables = [table for table, _, _ in hands]
        with self._undone_on_error(tables):
            events = self._begin(hands, clock)
        return self._follow_up(tables, events)

    def _begin(
        self, hands: list[tuple[FieldTable, int, Prepared]], clock: BlindClock
    ) -> tuple[Event, ...]:
        self._adopt_clock(clock)
        counted, deals, ahead = clock._position.hands, [], False
        for table, level, prepared in hands:
            if not table._voided:
                # A level by hands ends when any one table has dealt that many.
                before = table.hands_at_level if table.level == level else 0
                table.hands_at_level = min(before, counted) + 1
                ahead |= before >= counted
                self._level = level
            table.level, table._rules = level, self._by_level[level - 1]
            deals.append((table, table.begin(prepared, last_level=self.clock.next_level is None)))
        if ahead:
            clock = copy(clock)
            clock.count_hand(clock._position.at)
            self._adopt_clock(clock)
        # Forced bets may have ended some hands already. All were dealt at one moment.
        return tuple(event for table, deal in deals for event in table._report(deal))

    @contextmanager
    def _undone_on_error(self, tables: list[FieldTable]) -> Iterator[None]:
        """A table rule may fail at the end of a hand that forced bets have ended."""
        before = self._clock, self._reading, self._level
        with ExitStack() as undo:
            if self._by_level[0].table_rules:
                undo.enter_context(self._news.on_approval())
                for table in tables:
                    undo.enter_context(table._undone_on_error())
            try:
                yield
            except PluginError:
                self._clock, self._reading, self._level = before
                raise

    def _rules_at(self, level: int) -> Rules:
        rules = self._by_level[level - 1]
        return for_final_two(rules) if self._field.players_left == 2 else rules

    # After a request

    def _after_action(self, table: FieldTable, events: tuple[Event, ...]) -> tuple[Event, ...]:
        table.deserted = 0
        if table.finished:
            return self._follow_up([table], events)
        self._played_on(table)
        return events

    def _follow_up(
        self, tables: list[FieldTable], events: tuple[Event, ...] = ()
    ) -> tuple[Event, ...]:
        """See to all that follows from these events, and return them with those that it adds."""
        for table in () if self.is_over else tables:
            self._note_busts(table)
            self._withdraw_leavers(table)
        for table in tables:
            if not table._playing() and not self.is_over:
                self._unseat_leavers(table)
                self._place_busts(self._tables_to_place(table))
                if self._is_won():
                    self._end(None)
            table.finished = None
        self._changed(tables)
        return events + self._news.flush()

    def _note_busts(self, table: FieldTable) -> None:
        if (deal := table.finished) is None:
            return
        terms = self._terms
        self._field.chips_in_play += sum(deal.hand.payoffs)  # a bonus may be paid by the house
        for name in filter(None, deal.lineup.names):
            player, record = table.players[name], self._field.records[name]
            record.level = table.level
            if player.chips or player.leaving:
                continue
            undecided = not player.sitting_out and not terms.why_no_rebuy(record, 0, table.level)
            stack, by = stack_for_placing(deal.hand, player.seat), knocked_out_by(deal, player.seat)
            self._field.busts[name] = Bust(stack, by, undecided)
            if undecided:
                table._journal.note(_events.RebuyOffered, name, player.seat, terms.rebuy_chips)

    def _withdraw_leavers(self, table: FieldTable) -> None:
        """A leaver takes the lowest open place at once, though their hand may not be over."""
        for player in table.players.values():
            if player.leaving and player.name not in self._field.out and self._started:
                self._field.put_out([player.name])
        for player in [each for each in table.players.values() if each.leaving]:
            if not self._started:
                self._field.strike_off(player.name, player.chips)
                table._seats.remove(player)
                table._seats.close(player.name)
                table._journal.note(Left, player.name, player.seat, player.chips)
                self._unseated(table, player.name)
            elif table._playing() and not table._hand_of(player):
                self._eliminate(table, player, ())

    def _unseat_leavers(self, table: FieldTable) -> None:
        field = self._field
        leavers = [player for player in table.players.values() if player.leaving]
        leavers.sort(key=lambda player: field.out[player.name].below)
        nobody_has_chips = len(field.busts) == field.players_left
        if nobody_has_chips and leavers:
            # Someone must win: the last to leave of those who have chips.
            winner = [player for player in leavers if player.chips][-1]
            winner.leaving = False
            leavers.remove(winner)
            field.reinstate(winner.name)
            for name in self._to_rebuy(field.busts):
                self._decline(name)
        for player in leavers:
            lost = None if player.chips else table.finished
            self._eliminate(table, player, knocked_out_by(lost, player.seat) if lost else ())
        if nobody_has_chips:
            self._place_busts(self._tables_with_busts())

    def _tables_with_busts(self) -> list[FieldTable]:
        return list(dict.fromkeys(map(self._table_of, self._field.busts)))

    def _place_busts(self, tables: list[FieldTable]) -> None:
        """WSOP 2026 tournament rule 126: stacks order those at one table, and tables tie.

        So the largest stack to bust at each table ties with the largest at each other.
        """
        busts, tiers = self._field.busts, defaultdict(list)
        for table in tables:
            busted = table.busted
            if self._to_rebuy(player.name for player in busted):
                return
            stacks = sorted({busts[player.name].stack for player in busted}, reverse=True)
            for player in busted:
                tiers[stacks.index(busts[player.name].stack)].append((table, player))
        for tier in sorted(tiers, reverse=True):
            self._field.put_out(player.name for _, player in tiers[tier])
            for table, player in tiers[tier]:
                self._eliminate(table, player, busts.pop(player.name).by)

    def _eliminate(self, table: FieldTable, player: Player, by: tuple[str, ...]) -> None:
        """Unseat a player who has their place. Any chips leave play (TDA 2024 rule 71-D)."""
        name, journal = player.name, table._journal
        table._seats.remove(player)
        self._field.chips_in_play -= player.chips
        journal.note(_events.Eliminated, name, player.seat, self._field.place(name) or 0, by)
        for winner, points, added in self._field.knock_out(name, by):
            seat = table.names.index(winner)
            journal.note(_events.BountyWon, winner, seat, name, player.seat, points, added)
        self._unseated(table, name)

    def _is_won(self) -> bool:
        one_left = self._started and self._field.players_left == 1
        return one_left and not any(table._playing() for table in self._open_tables)

    def _end(self, deal: dict[str, int] | None) -> None:
        self._field.finish(self._settled_stacks(), deal)
        self._news.note(GameEnded, self._field.winners, self._seats_of(self._field.winners))

    def _seats_of(self, names: Iterable[str]) -> tuple[int, ...]:
        """Empty, if there are several tables for a seat to be at."""
        table, *others = self._open_tables
        return () if others else tuple(table.players[name].seat for name in names)
