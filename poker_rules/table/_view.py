"""A table as one player or a spectator sees it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, final

from .._util import printable
from ..cards import Card
from ..hand import LegalActions, Pot, ShownHand, View
from ..hand._internal import no_actions, plain
from ..rules import Rules
from ._seating._seats import Debt, Player, Standing
from ._tournaments._clock import ClockReading

Status = Literal["playing", "all_in", "folded", "waiting", "sitting_out", "busted"]


@final
@dataclass(frozen=True, slots=True, kw_only=True)
class SeatView:
    """One player, as the viewer sees him. Read it by name: fields may be added."""

    #: His seat.
    seat: int
    #: His name.
    name: str
    #: His chips behind.
    stack: int
    #: The chips in front of him on this street.
    bet: int
    #: In a hand he is ``"playing"``, ``"all_in"`` or ``"folded"``. Otherwise he is ``"waiting"``
    #: for one, ``"sitting_out"`` or ``"busted"``.
    status: Status
    #: His cards in the current or last hand, as far as the viewer knows them.
    cards: tuple[Card, ...]
    #: The cards that he has turned up, with their rank and best five.
    shown: ShownHand | None
    #: Whether he sits out from the next hand.
    sitting_out: bool
    #: Whether he gives up the seat when this hand ends.
    leaving: bool
    #: The chips that join his stack when this hand ends.
    adding: int
    #: What he must post, or else wait: ``"small_blind"``, ``"big_blind"`` or ``"both_blinds"``.
    owes: Debt | None
    #: What he offers to straddle the next hand for; 0 for no offer.
    straddle: int


@final
@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class TableView:
    """All that a screen needs. It never changes, and holds no card that is hidden from its viewer.

    Get one from :meth:`Table.view` or :meth:`Tournament.view`.
    """

    #: The viewer; ``None`` for a spectator.
    name: str | None
    #: The rules of the table. A hand in progress keeps those that it was dealt under.
    rules: Rules
    #: Who is in each seat now; ``None`` where it is empty.
    seats: tuple[SeatView | None, ...]
    #: The current or last hand, as the viewer may know it.
    hand: View | None
    #: Who was dealt into that hand, by seat.
    names: tuple[str | None, ...]
    #: The number of that hand, from 1.
    hand_number: int
    #: The button's seat; ``None`` until it has been drawn for.
    button: int | None
    #: The number of the last event that this view reflects.
    last_event: int
    #: A tournament's clock, at the last time that it was given.
    clock: ClockReading | None
    #: The players in order, the leader first.
    standings: tuple[Standing, ...]
    #: Whether the game has ended.
    is_over: bool

    @property
    def to_act(self) -> str | None:
        """Whose decision it is, or ``None``."""
        seat = self.hand.to_act if self.hand else None
        return None if seat is None else self.names[seat]

    @property
    def legal_actions(self) -> LegalActions:
        """What the viewer may do. It is empty and falsy unless it is his turn."""
        return self.hand.legal_actions if self.hand else no_actions(self.rules)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The viewer's own hole cards."""
        return self.hand.cards if self.hand else ()

    @property
    def boards(self) -> tuple[tuple[Card, ...], ...]:
        """The community cards: one board, or several."""
        return self.hand.boards if self.hand else ((),)

    @property
    def board(self) -> tuple[Card, ...]:
        """The first board."""
        return self.boards[0]

    @property
    def pots(self) -> tuple[Pot, ...]:
        """The pots of the completed streets, main pot first."""
        return self.hand.pots if self.hand else ()

    def to_dict(self) -> dict[str, Any]:
        """The view, ready for JSON. Of the rules it holds the stakes alone."""
        hand = self.hand.to_dict() if self.hand else None
        rules = self.hand.rules if self.hand and not self.hand.is_over else self.rules
        stakes = "small_blind", "big_blind", "ante", "big_blind_ante"
        fields = "name names hand_number button last_event is_over to_act legal_actions cards"
        return {
            **{name: plain(getattr(self, name)) for name in [*fields.split(), "board", "boards"]},
            "stakes": {name: getattr(rules, name) for name in stakes},
            "seats": [plain(seat) for seat in self.seats],
            "pots": hand["pots"] if hand else [],
            "hand": hand,
            "clock": self.clock and self.clock.to_dict(),
            "standings": [standing._asdict() for standing in self.standings],
        }

    def describe(self) -> str:
        """The hand so far and those who are not in it, for a terminal."""
        others = [
            f"{printable(seat.name)} in seat {seat.seat} has {seat.stack}, "
            + seat.status.replace("_", " ")
            for seat in self.seats
            if seat and seat.name not in self.names
        ]
        story = [self.hand.describe(self.names)] if self.hand else []
        return "\n".join(story + others) or "The table is empty"

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        viewer = "a spectator" if self.name is None else repr(self.name)
        return f"<TableView of {viewer}: hand {self.hand_number}, event {self.last_event}>"

    def _repr_svg_(self) -> str | None:
        from ..hand._internal import draw

        return draw(self.hand, self.names) if self.hand else None


def seat_view(player: Player, hand: View | None) -> SeatView:
    """``hand`` is ``None`` unless this player was dealt into it, in this seat."""
    seat, stack, bet = player.seat, player.chips, 0
    status: Status = "sitting_out" if player.sitting_out else "waiting" if stack else "busted"
    if hand and not hand.is_over:
        stack, bet = hand.stacks[seat], hand.bets[seat]
        status = "all_in" if seat in hand.all_in else "playing" if seat in hand.live else "folded"
    return SeatView(
        seat=seat,
        name=player.name,
        stack=stack,
        bet=bet,
        status=status,
        cards=hand.hole_cards[seat] if hand else (),
        shown=next((each for each in hand.shown if each.seat == seat), None) if hand else None,
        sitting_out=player.sitting_out,
        leaving=player.leaving,
        adding=player.adding,
        owes=player.owes,
        straddle=player.straddle,
    )
