"""A tournament over many tables, with one clock and one run of event numbers."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from operator import attrgetter
from typing import Any, SupportsIndex, final

from ..._util import quoted
from ...cards import CardsLike, Chance
from ...hand import Event
from ...rules import Rules
from .._arguments import checked_number
from .._deal import first_key
from .._errors import TableError
from .._journal import Journal
from .._seating._seats import Player, unknown_player
from .._state import MOST_EVENTS, MOST_SEATS
from . import _events
from ._base import BaseTournament
from ._clock import Break, ClockReading, Level
from ._director import Preset
from ._floor import Floor, Stay
from ._table import FieldTable
from ._terms import Rebuys
from ._tournament import TournamentTable

Code = TableError.Code
_USUAL_SEATS = 9


@final
class MultiTableTournament(BaseTournament):
    """A tournament at as many tables as its players need. Requests name a player, not a table.

    Tables play independently, and are balanced and broken between their hands. The parameters
    that are not listed here are those of :class:`Tournament`.

    :param seats: how many at a table, 2 to 10. By default nine, or as many as the rules allow.
    :param final_table: how many play at the final table; by default, ``seats``.
    :param bubble: play is hand-for-hand once this many players, or fewer, must go out before all
        are in the prizes; 0 for never.
    :param keep_events: how many of its latest events each table keeps.
    """

    def __init__(
        self,
        rules: Rules,
        levels: Iterable[Level | Break],
        *,
        seats: int | None = None,
        final_table: int | None = None,
        bubble: int = 2,
        rng: Chance = None,
        keep_events: int = 1000,
        prizes: Iterable[int] = (),
        rebuys: Rebuys | None = None,
        reentries: int = 0,
        late_registration: int | None = None,
        bounty: int = 0,
        progressive: bool = False,
    ) -> None:
        terms = rebuys, reentries, late_registration
        super().__init__(rules, levels, prizes, *terms, bounty, progressive)
        most = min(rules.max_players, MOST_SEATS)
        seats = (
            min(most, _USUAL_SEATS) if seats is None else checked_number(seats, "seats", 2, most)
        )
        if final_table is not None:
            final_table = checked_number(final_table, "final_table", seats, most)
        self._bubble = checked_number(bubble, "bubble", 0)
        self._news = Journal(checked_number(keep_events, "keep_events", 0, MOST_EVENTS))
        self._floor = Floor(seats, final_table or seats, first_key(rng), self._new_table)
        self._floor.open_table(seats)

    @classmethod
    def from_json(
        cls, text: str | bytes, *, plugins: Mapping[str, type] | None = None
    ) -> MultiTableTournament:
        """Restore what :meth:`to_json` wrote. ``plugins`` maps names to classes.

        :raises SaveError: if it is cut short, altered, or from a later release.
        """
        from ._saves import read_multi_table

        return read_multi_table(text, plugins)

    def to_json(self, *, plugins: Mapping[str, type] | None = None) -> str:
        """Every table as text, at any moment. It holds secrets: all cards, and any seed.

        A plug-in is written under its name in ``plugins``, or else under its class's name.
        """
        from ._saves import write_multi_table

        return write_multi_table(self, plugins)

    @property
    def tables(self) -> Mapping[int, TournamentTable]:
        """The open tables by number, from 1. The number of a broken one is not used again."""
        return {number: TournamentTable(table) for number, table in self._floor.open.items()}

    @property
    def to_act(self) -> tuple[str, ...]:
        """Whose decision it is, at each table that has a hand in progress."""
        return tuple(filter(None, self._floor.turns.values()))

    @property
    def hand_for_hand(self) -> bool:
        """Whether all tables deal together, and wait for each other after every hand."""
        return self._hand_for_hand

    def sit(self, name: str, chips: SupportsIndex) -> tuple[Event, ...]:
        """Enter a player, or re-enter one who is out, in a seat drawn by lot.

        Until the first deal each entry may move others, so that the whole draw is fair.
        """
        name, stack = self._newcomer(name, chips)
        floor = self._floor
        table, seat = floor.draw_place()
        entered = len(floor.stays)
        if not self._started and (lot := floor.draw(entered + 1)) < entered:
            # A shuffle, one player at a time: the newcomer is as likely to get any seat.
            other = next(islice(floor.stays, lot, None))
            taken = self._table_of(other)
            displaced = taken.players[other]
            vacated = displaced.seat
            floor.move(displaced, taken, table, seat)
            table, seat = taken, vacated
        floor.note_arrival(name, table)
        self._enter(table, Player(name, seat, stack))
        return self._follow_up([table])

    def start_hands(
        self,
        *,
        now: float | None = None,
        hole_cards: Mapping[str, CardsLike] | None = None,
        board: CardsLike | None = None,
    ) -> tuple[Event, ...]:
        """Deal at every table that may deal. During a break or a pause, none may.

        :param now: the time in seconds, if the levels need it.
        :param hole_cards: cards by name, for those who are dealt in now; the rest are random.
        :param board: board cards in the order dealt, for each table that deals now.
        """
        self._refuse_if_over()
        if (entered := self._field.players_left) < 2 and not self._started:
            message = f"a tournament takes two players, not {entered}"
            raise TableError(Code.TOO_FEW_PLAYERS, message, ready=entered)
        if not isinstance(hole_cards, Mapping | None):
            message = f"hole_cards maps names to cards, and is not {quoted(hole_cards)}"
            raise TableError(Code.BAD_ARGUMENT, message)
        holes: dict[FieldTable, dict[str, CardsLike]] = {}
        for name, cards in (hole_cards or {}).items():
            holes.setdefault(self._table_of(name), {})[name] = cards
        clock = self._clock_for_deal(now)
        presets: list[Preset] = [
            (table, holes.get(table), board) for table in self._may_deal(clock.read())
        ]
        return self._deal(presets, clock) if presets or self._started else ()

    def void_hand(self, table: int) -> tuple[Event, ...]:
        """Call a misdeal at the table of this number. It is dealt again at its own level."""
        number = checked_number(table, "a table's number", 1)
        if number not in self._floor.open:
            raise TableError(Code.NO_HAND, f"table {number} is not open", table=number)
        voided = self._floor.open[number]
        return self._follow_up([voided], voided.void_hand())

    def events_for(self, name: str | None, *, since: int | None = None) -> tuple[Event, ...]:
        """One stream for this player, censored: their tables in turn, and the tournament's news.

        The numbers rise, with gaps. ``None`` is a spectator, as for :meth:`view`.

        :param since: give those after this number, and not all that are kept.
        :raises TableError: ``events_gone``, if some of them are no longer kept.
        """
        floor, last = self._floor, self.last_event
        stays = [Stay(next(iter(floor.open)), 0)] if name is None else self._stays_of(name)
        ends = [*(stay.after for stay in stays[1:]), last]
        parts = [(floor.tables[n], after, end) for (n, after), end in zip(stays, ends, strict=True)]
        if since is None:
            since = self._news.dropped
            for table, after, end in parts:
                if table._journal.dropped > after:
                    since = max(since, min(table._journal.dropped, end))
        since = max(checked_number(since, "since", 0), stays[0].after)
        events = list(self._news.seen_by(None, since))
        for table, after, end in parts:
            if end > since:
                there = table.events_for(name, since=max(since, after))
                events += (event for event in there if event.number <= end)
        return tuple(sorted(events, key=attrgetter("number")))

    def names_at(self, number: int) -> tuple[str | Any, ...]:
        """The names by seat in the hand of this event; empty for an event that is of no hand."""
        number = checked_number(number, "an event's number", 1)
        for table in self._floor.changed_since(number - 1):
            if table._journal.find(number):
                return table.names_at(number)
        return self._news.names_at(number)

    def to_notify(self, *, since: int) -> tuple[str, ...]:
        """The entrants whose :meth:`events_for` has grown since the event of this number."""
        stays, since = self._floor.stays, checked_number(since, "since", 0)
        if self._news.latest > since:
            return tuple(stays)
        return tuple(
            name
            for table in sorted(self._floor.changed_since(since), key=attrgetter("number"))
            if table._journal.latest > since
            for name in table._seats.accounts
            if name in stays and stays[name][-1].table == table.number
        )

    def __repr__(self) -> str:
        left = f"{self._field.players_left} of {len(self._field.records)} players"
        tables = len(self._floor.open)
        return f"<MultiTableTournament: {left} at {tables} table{'s' * (tables != 1)}>"

    def _new_table(self, number: int, seats: int, rng: Chance) -> FieldTable:
        rules, news = self.rules, self._news
        table = FieldTable(
            number, self._wider_view, rules, seats, None, rng, news.keep, news.numbering
        )
        table.level = self._level
        return table

    def _may_deal(self, clock: ClockReading) -> Iterator[FieldTable]:
        floor = self._floor
        waits = self._hand_for_hand and bool(floor.busy or self._field.busts)
        waits = waits or (self._started and floor.final_table_due)
        for number in sorted(floor.between_hands & floor.busy if waits else floor.between_hands):
            if (table := floor.open[number]).clock_allows_deal(clock):
                ready = number in floor.idle.size_of and len(table.players) >= 2
                if table.must_redeal or (ready and not floor.halts(table)):
                    yield table

    def _stays_of(self, name: object) -> list[Stay]:
        if not isinstance(name, str) or name not in self._floor.stays:
            raise unknown_player(name, "is not in this tournament")
        return self._floor.stays[name]

    @property
    def _open_tables(self) -> Collection[FieldTable]:
        return self._floor.open.values()

    @property
    def _every_table(self) -> Collection[FieldTable]:
        return self._floor.tables.values()

    def _table_of(self, name: str) -> FieldTable:
        return self._floor.tables[self._stays_of(name)[-1].table]

    def _tables_to_place(self, table: FieldTable) -> list[FieldTable]:
        if not self._hand_for_hand:
            return [table]
        self._floor.file(table)
        return [] if self._floor.busy else self._tables_with_busts()

    def _check_room(self, rules: Rules) -> None:
        next(iter(self._open_tables))._check_room(rules, self._floor.final_seats)

    def _unseated(self, table: FieldTable, name: str) -> None:
        if name not in self._field.records:
            del self._floor.stays[name]
        self._floor.file(table)

    def _played_on(self, table: FieldTable) -> None:
        self._floor.note_turn(table)

    def _changed(self, tables: Iterable[FieldTable]) -> None:
        floor, field = self._floor, self._field
        for table in tables:
            floor.file(table)
        floor.balance(started=self._started)
        if self.is_over:
            self._hand_for_hand = False
            return
        # TDA 2024 procedure RP-8. Hands in progress when it begins count as its first.
        near = 0 < field.players_left - len(field.prizes) <= self._bubble
        on_bubble = near and self._started and bool(field.prizes) and len(floor.open) > 1
        if on_bubble != self._hand_for_hand and (on_bubble or not field.busts):
            self._hand_for_hand = on_bubble
            self._news.note(_events.HandForHandChanged, on_bubble)
