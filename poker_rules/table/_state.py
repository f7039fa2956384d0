"""What can be read of a game. Tables and tournaments share it."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from typing import Any, Self

from ..cards import Chance
from ..errors import PluginError
from ..hand import Event, Hand, LegalActions
from ..hand._internal import no_actions
from ..rules import BuyIn, Rules, Setup, TableFacts
from ._arguments import checked_number, checked_rules
from ._deal import Deal, first_key
from ._errors import TableError
from ._journal import Journal, Numbering
from ._seating._button import Lineup, Past, Ready, clockwise
from ._seating._seats import Account, Player, Seats, Standing, ranked
from ._snapshot import Asked, Snapshot, facts_of, stated_bounds
from ._table_rules import RuleStates
from ._view import TableView, new_view

MOST_SEATS = 10
MOST_EVENTS = 10**9


class GameState:
    #: Whether chips are bought and taken away, and table rules may make payments.
    _is_cash = True

    def __init__(
        self,
        rules: Rules,
        seats: int | None,
        button: int | None,
        rng: Chance,
        keep_events: int,
        numbering: Numbering | None = None,
    ) -> None:
        self._rules = checked_rules(rules)
        size = rules.max_players if seats is None else checked_number(seats, "seats", 2, MOST_SEATS)
        self._seats = Seats(size)
        self._first_button = None if button is None else self._seats.number(button, "the button")
        keep = checked_number(keep_events, "keep_events", 0, MOST_EVENTS)
        self._journal = Journal(keep, numbering)
        self._key = first_key(rng)
        self._hands_played = 0
        #: The current or last hand.
        self._deal: Deal | None = None
        #: The last finished hand that moved the blinds; and a voided one, to be dealt again.
        self._last: Lineup | None = None
        self._voided: Lineup | None = None
        #: The button of the last bomb pot.
        self._bomb_button: int | None = None
        self._house = RuleStates().under(rules)
        #: The last time that table rules were given, and whether they are yet to hear of it.
        self._now: float | None = None
        self._time_untold = False
        #: The standings at the end of the game.
        self._result: tuple[Standing, ...] | None = None

    @property
    def hand(self) -> Hand | None:
        """The current or last hand, with the table's seat numbers and everyone's cards.

        It is for reading; its ``copy()`` is free to play. ``None`` before the first hand and
        after a void one.
        """
        return self._deal.hand if self._deal else None

    @property
    def names(self) -> tuple[str | Any, ...]:
        """Who was dealt into :attr:`hand`, by seat."""
        return self._deal.lineup.names if self._deal else (None,) * self._seats.size

    @property
    def seats(self) -> tuple[str | None, ...]:
        """Who is in each seat now; ``None`` where it is empty."""
        seated = {player.seat: name for name, player in self._seats.players.items()}
        return tuple(map(seated.get, range(self._seats.size)))

    @property
    def stacks(self) -> Mapping[str, int]:
        """Each seated player's chips behind, in seat order."""
        stacks = {player.name: player.chips for player in self._seats}
        if deal := self._playing():
            dealt = zip(deal.lineup.names, deal.hand.stacks, strict=True)
            stacks.update((name, chips) for name, chips in dealt if name)
        return stacks

    @property
    def to_act(self) -> str | None:
        """Whose decision it is; ``None`` between hands."""
        deal = self._deal
        return None if not deal or (seat := deal.hand.to_act) is None else deal.lineup.names[seat]

    @property
    def legal_actions(self) -> LegalActions:
        """What the player to act may do. It is empty and falsy between hands."""
        return self._deal.hand.legal_actions if self._deal else no_actions(self._rules)

    @property
    def button(self) -> int | None:
        """Where the button lies; ``None`` until it has been drawn for."""
        lineup = self._deal.lineup if self._deal else self._voided
        return lineup.places.button if lineup else self._first_button

    @property
    def hands_played(self) -> int:
        """How many hands have been finished. Void ones do not count."""
        return self._hands_played

    @property
    def ledger(self) -> Mapping[str, Account]:
        """The account of everyone who has sat here, in order of arrival."""
        return self._seats.ledger()

    @property
    def standings(self) -> tuple[Standing, ...]:
        """The seated players by chips, with ties; in a tournament, then those who are out."""
        return self._standings() if self._result is None else self._result

    @property
    def is_over(self) -> bool:
        """Whether the game has ended. The standings are then final."""
        return self._result is not None

    @property
    def last_event(self) -> int:
        """The number of the latest event; 0 before the first."""
        return self._journal.last

    @property
    def events(self) -> tuple[Event, ...]:
        """The events that are kept, with everyone's cards. Send players :meth:`events_for`."""
        return self._journal.kept

    def events_for(self, name: str | None, *, since: int | None = None) -> tuple[Event, ...]:
        """The events as this player may know them; ``None`` is a spectator.

        :param since: give those after this number, and not all that are kept.
        :raises TableError: ``events_gone``, if some of them are no longer kept.
        """
        arrived = 0 if name is None else self._seats.arrived[self._seats.known(name)]
        return self._journal.seen_by(name, since, arrived)

    def names_at(self, number: int) -> tuple[str | Any, ...]:
        """The names by seat in the hand of this event; empty for an event of the table."""
        return self._journal.names_at(number)

    def view(self, name: str | None = None) -> TableView:
        """What this player may know; ``None`` is a spectator. They need not still be seated."""
        name = None if name is None else self._seats.known(name)
        deal, seat, bounds = self._deal, self._seat_in_hand(name), None
        if self._is_cash and self._house.have("buy_in_bounds"):
            # A faulty rule is reported to whoever buys in, and must not keep a view from anyone.
            with suppress(PluginError):
                bounds = self._bounds(name or "")
        snapshot = Snapshot(
            players=tuple(map(facts_of, self._seats.players.values())),
            size=self._seats.size,
            is_cash=self._is_cash,
            hands_played=self._hands_played,
            first_button=self._first_button,
            last=self._last,
            voided=self._voided,
            dealt=deal.lineup if deal else None,
            first_event=deal.events[0].number if deal else 0,
            asked=Asked.of(deal, seat) if deal else Asked(),
            result=self._result,
            accounts=self._seats.house.copy(),
            table_rules=self._house.public,
            bounds=bounds,
            planned=self._planned() if self._rules.table_rules else None,
            wider=self._wider_view(name),
        )
        hand = deal.hand.view(seat) if deal else None
        return new_view(name, self._rules, hand, self.names, self._journal.last, snapshot)

    def __copy__(self) -> Self:
        return deepcopy(self)  # a shallow copy would share the chips

    def __str__(self) -> str:
        return self.view().describe()

    def __repr__(self) -> str:
        seated = f"{len(self._seats.players)} of {self._seats.size} seats"
        turn = "" if self.to_act is None else f", {self.to_act!r} to act"
        return f"<{type(self).__name__}: {seated}, {self._hands_played} hands played{turn}>"

    def _repr_svg_(self) -> str | None:
        return self.view()._repr_svg_()

    def _playing(self) -> Deal | None:
        """The hand in progress."""
        return self._deal if self._deal and not self._deal.hand.is_over else None

    def _hand_of(self, player: Player) -> Deal | None:
        """The hand in progress, if they were dealt into it."""
        deal = self._playing()
        return deal if deal and deal.lineup.names[player.seat] else None

    def _rules_in_force(self) -> Rules:
        deal = self._playing()
        return deal.hand.rules if deal else self._rules

    def _ready(self) -> Ready:
        return {each.seat: each for each in self._seats.players.values() if each.is_ready}

    def _past(self, first_button: int) -> Past:
        return Past(self._seats.size, first_button, self._last, self._voided)

    def _check_room(self, rules: Rules, players: int) -> None:
        if players > (most := rules.max_players):
            message = f"these rules take at most {most} players, not {players}"
            raise TableError(TableError.Code.TABLE_FULL, message, most=most, players=players)

    def _facts(self, lineup: Lineup | None = None) -> TableFacts:
        """What table rules see, with this hand or else the one in progress."""
        if lineup is None and (deal := self._playing()):
            lineup = deal.lineup
        players = list(self._seats)
        order = clockwise(lineup.places.button, lineup.seats) if lineup else []
        return TableFacts(
            rules=self._rules,
            seat_of={player.name: player.seat for player in players},
            stacks={player.name: player.chips for player in players},
            dealt_in=tuple(lineup.names[seat] or "" for seat in order) if lineup else (),
            sitting_out=tuple(player.name for player in players if player.sitting_out),
            button=lineup.places.button if lineup else None,
            accounts=dict(self._seats.house),
            hands_played=self._hands_played,
            now=self._now,
        )

    def _bounds(self, name: str) -> BuyIn:
        """The stacks that this player may buy in to."""
        stated = stated_bounds(name, self._seats.players.get(name), self._rules)
        return self._house.bounds(self._facts(), stated) if self._house.rules else stated

    def _standings(self) -> tuple[Standing, ...]:
        return ranked((player.name, player.chips) for player in self._seats)

    def _seat_in_hand(self, name: str | None) -> int | None:
        """Where a player of this table sat in the current or last hand."""
        if self._deal is None or name is None:
            return None
        return self._deal.company.seat_of(name, self._seats.arrived[name])

    @abstractmethod
    def _planned(self) -> tuple[Rules, Setup] | None:
        """Between hands, the rules and setup that the table rules would give the next."""

    def _wider_view(self, name: str | None) -> dict[str, Any]:
        """The fields of a view that come from beyond this table."""
        return {}
