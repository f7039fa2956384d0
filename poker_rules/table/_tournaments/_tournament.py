"""A tournament at one table, and what can be read of any table of a tournament."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, SupportsIndex, final

from ...cards import CardsLike, Chance
from ...hand import Event, Hand, LegalActions
from ...rules import Rules
from .._errors import TableError
from .._journal import Numbering
from .._seating._seats import Account, Player
from .._view import TableView
from ._base import BaseTournament
from ._clock import Break, Level
from ._table import FieldTable
from ._terms import Rebuys

Code = TableError.Code


class _Readable:
    _table: FieldTable

    @property
    def hand(self) -> Hand | None:
        """The current or last hand, with everyone's cards, as :attr:`Table.hand`."""
        return self._table.hand

    @property
    def names(self) -> tuple[str | Any, ...]:
        """Who was dealt into :attr:`hand`, by seat."""
        return self._table.names

    @property
    def seats(self) -> tuple[str | None, ...]:
        """Who is in each seat now; ``None`` where it is empty."""
        return self._table.seats

    @property
    def stacks(self) -> Mapping[str, int]:
        """Each seated player's chips behind, in seat order."""
        return self._table.stacks

    @property
    def to_act(self) -> str | None:
        """Whose decision it is; ``None`` between hands."""
        return self._table.to_act

    @property
    def legal_actions(self) -> LegalActions:
        """What the player to act may do. It is empty and falsy between hands."""
        return self._table.legal_actions

    @property
    def button(self) -> int | None:
        """Where the button lies; ``None`` until it has been drawn for."""
        return self._table.button

    @property
    def hands_played(self) -> int:
        """How many hands have been finished here. Void ones do not count."""
        return self._table.hands_played

    @property
    def events(self) -> tuple[Event, ...]:
        """The table's events that are kept, with everyone's cards."""
        return self._table.events

    def view(self, name: str | None = None) -> TableView:
        """What this player may know; ``None`` is a spectator. They need not still be seated."""
        return self._table.view(name)

    def events_for(self, name: str | None, *, since: int | None = None) -> tuple[Event, ...]:
        """The table's events as this player may know them, as :meth:`Table.events_for`."""
        return self._table.events_for(name, since=since)

    def names_at(self, number: int) -> tuple[str | Any, ...]:
        """The names by seat in the hand of this event; empty for an event of the table."""
        return self._table.names_at(number)

    def __str__(self) -> str:
        return str(self._table)

    def __repr__(self) -> str:
        return repr(self._table).replace(FieldTable.__name__, type(self).__name__, 1)

    def _repr_svg_(self) -> str | None:
        return self._table._repr_svg_()


@final
class TournamentTable(_Readable):
    """One of :attr:`MultiTableTournament.tables`, for reading. It follows the play."""

    def __init__(self, _table: FieldTable, /) -> None:
        self._table = _table


@final
class Tournament(_Readable, BaseTournament):
    """A tournament at one table. It is played, viewed and saved like a :class:`Table`.

    The first deal starts the clock. ``now`` is a time in seconds, as for a :class:`BlindClock`.

    :param rules: the game. Each level replaces the blinds and antes; there may be no rake.
    :param levels: the schedule, such as one from :func:`blind_schedule`.
    :param seats: how many, 2 to 10. By default, as many as the rules allow players.
    :param button: its seat for the first hand. By default the players draw for high card.
    :param rng: as for a :class:`Table`.
    :param keep_events: how many of the latest events are kept for clients that reconnect.
    :param prizes: the points for each place, from first, such as from :func:`prize_schedule`.
    :param rebuys: the rebuys and the add-on, if there are any.
    :param reentries: how often a player who is out may enter again.
    :param late_registration: the last level at which a player may enter or re-enter, a break
        after it included; 0 for none after the first deal, and ``None`` for no end.
    :param bounty: the points on the head of each entry.
    :param progressive: whether half of a bounty joins the winner's own, and only half is paid.
    """

    def __init__(
        self,
        rules: Rules,
        levels: Iterable[Level | Break],
        *,
        seats: int | None = None,
        button: int | None = None,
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
        self._table = FieldTable(
            1, self._wider_view, self._by_level[0], seats, button, rng, keep_events, Numbering()
        )
        self._news = self._table._journal

    @classmethod
    def from_json(
        cls, text: str | bytes, *, plugins: Mapping[str, type] | None = None
    ) -> Tournament:
        """Restore what :meth:`to_json` wrote. ``plugins`` maps names to classes.

        :raises SaveError: if it is cut short, altered, or from a later release.
        """
        from ._saves import read_tournament

        return read_tournament(text, plugins)

    def to_json(self, *, plugins: Mapping[str, type] | None = None) -> str:
        """The whole game as text, at any moment. It holds secrets: all cards, and any seed.

        A plug-in is written under its name in ``plugins``, or else under its class's name.
        """
        from ._saves import write_tournament

        return write_tournament(self, plugins)

    @property
    def ledger(self) -> Mapping[str, Account]:
        """The chips of everyone who has entered, in order of arrival."""
        return self._table.ledger

    @property
    def can_start_hand(self) -> bool:
        """Whether a hand could be dealt at the last time that was given."""
        table = self._table
        waits = self.is_over or table._playing() or self._field.busts
        return not waits and table.clock_allows_deal(self.clock) and len(table.players) >= 2

    def sit(self, name: str, chips: SupportsIndex, seat: int | None = None) -> tuple[Event, ...]:
        """Enter a player, by default in the lowest free seat. A late entry owes no blind.

        A player who is out may enter again if the tournament allows, and by default draws a seat.
        """
        table = self._table
        player = table._newcomer(*self._newcomer(name, chips), seat)
        if seat is None and player.name in self._field.records:
            player = Player(player.name, table.draw_seat(), player.chips)
        self._enter(table, player)
        return self._news.flush()

    def start_hand(
        self,
        *,
        hole_cards: Sequence[CardsLike | None] | Mapping[Any, CardsLike | None] | None = None,
        board: CardsLike | None = None,
        now: float | None = None,
    ) -> tuple[Event, ...]:
        """Deal a hand at the level that the clock shows (TDA 2024 rule 23).

        A void hand is dealt again at its own level. ``hole_cards`` and ``board`` are as for
        :meth:`Table.start_hand`.
        """
        self._refuse_if_over()
        self._table._refuse_unless_between_hands()
        self._refuse_while_busts_wait()
        clock = self._clock_for_deal(now)
        reading = clock.read()
        if reading.paused:
            raise TableError(Code.PAUSED, "the tournament is paused")
        if not self._table.clock_allows_deal(reading):
            message = f"the break has {reading.seconds_left:.0f} seconds to run"
            raise TableError(Code.ON_BREAK, message, seconds_left=reading.seconds_left)
        return self._deal([(self._table, hole_cards, board)], clock)

    def void_hand(self) -> tuple[Event, ...]:
        """Call a misdeal: every chip goes back, and the button stays (TDA 2024 rule 35)."""
        return self._follow_up([self._table], self._table.void_hand())

    @property
    def _open_tables(self) -> Collection[FieldTable]:
        return (self._table,)

    def _table_of(self, name: str) -> FieldTable:
        return self._table

    def _tables_to_place(self, table: FieldTable) -> list[FieldTable]:
        return [table]

    def _wider_view(self, table: FieldTable, name: str | None) -> dict[str, Any]:
        return {**super()._wider_view(table, name), "standings": self.standings}

    def _check_room(self, rules: Rules) -> None:
        self._table._check_room(rules, len(self._table.players))
