"""What a view says of a tournament as a whole, and of one entrant."""

from __future__ import annotations

from typing import NamedTuple, final

from ... import wire
from ...hand._internal import plain


@final
class Entrant(NamedTuple):
    """One player's record in a tournament. Read it by name: fields may be added."""

    #: Where the player finished; ``None`` while they are still in.
    place: int | None
    #: The points won by that place, or by a deal.
    prize: int
    #: The points won by knockouts. At the end, those still in collect their own bounty too.
    bounties_won: int
    #: The points on the player's head.
    bounty: int
    #: Whom they have knocked out, alone or with others, in order.
    knockouts: tuple[str, ...]
    #: Who won their last chips, once they are out.
    knocked_out_by: tuple[str, ...]
    #: How often they have entered.
    entries: int
    #: How many rebuys they have taken.
    rebuys: int
    #: Whether they have taken the add-on.
    added_on: bool


@final
class TournamentView(NamedTuple):
    """The tournament as seen from one table. Read it by name: fields may be added."""

    #: The number of the table, from 1.
    table: int
    #: How many tables are open.
    tables: int
    #: How many players are still in.
    players_left: int
    #: How many entries there have been, re-entries included.
    entries: int
    #: The chips on all tables together.
    chips_in_play: int
    #: The points for each place, from first.
    prizes: tuple[int, ...]
    #: The points on the head of the player in each seat.
    bounties: tuple[int, ...]
    #: Whether a newcomer may still enter.
    registration_open: bool
    #: Whether each table waits for the others after every hand.
    hand_for_hand: bool
    #: Those at this table who have bust, and have yet to rebuy or decline.
    to_rebuy: tuple[str, ...]
    #: The viewer's own record; ``None`` for a spectator.
    entrant: Entrant | None
    #: The chips that the viewer may rebuy now; 0 if they may not.
    rebuy: int
    #: The chips that the viewer may add on now; 0 if they may not.
    add_on: int
    #: Whether the viewer is out, and may enter again now.
    may_reenter: bool

    def to_dict(self) -> wire.TournamentViewDict:
        """The view, ready for JSON."""
        entrant = self.entrant and self.entrant._asdict()
        data: wire.TournamentViewDict = plain({**self._asdict(), "entrant": entrant, "prizes": ()})
        data["prizes"] = list(self.prizes)  # a large field has too many to convert one by one
        return data
