"""What can be read of a game. Tables and tournaments share it."""

from __future__ import annotations

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, Self

from ..cards import Chance
from ..hand import Event, Hand, LegalActions
from ..hand._internal import no_actions
from ..rules import Rules
from ._arguments import checked_number, checked_rules
from ._deal import Deal, first_key
from ._journal import Journal, Numbering
from ._seating._button import Lineup
from ._seating._seats import Account, Seats, Standing
from ._view import SeatView, TableView, seat_view

MOST_SEATS = 10
MOST_EVENTS = 10**9


class GameState:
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
        seat = self._deal.hand.to_act if self._deal else None
        return None if seat is None else self.names[seat]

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
        """What this player may know; ``None`` is a spectator. He need not still be seated."""
        name = None if name is None else self._seats.known(name)
        names = self.names
        hand = self._deal.hand.view(self._seat_in_hand(name)) if self._deal else None
        seats: list[SeatView | None] = [None] * self._seats.size
        for player in self._seats:
            dealt_in = self._seat_in_hand(player.name) == player.seat
            seats[player.seat] = seat_view(player, hand if dealt_in else None)
        own: dict[str, Any] = {
            "name": name,
            "rules": self._rules,
            "seats": tuple(seats),
            "hand": hand,
            "names": names,
            "hand_number": self._hands_played + bool(self._playing()),
            "button": self.button,
            "last_event": self._journal.last,
            "clock": None,
            "standings": self.standings,
            "is_over": self.is_over,
        }
        return TableView(**own | self._wider_view(name))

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

    def _standings(self) -> tuple[Standing, ...]:
        return tuple(self._seats.standings())

    def _seat_in_hand(self, name: str | None) -> int | None:
        """Where a player of this table sat in the current or last hand."""
        if self._deal is None or name is None:
            return None
        return self._deal.company.seat_of(name, self._seats.arrived[name])

    def _wider_view(self, name: str | None) -> dict[str, Any]:
        """The fields of a view that come from beyond this table."""
        return {}
