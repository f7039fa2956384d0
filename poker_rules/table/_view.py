"""A table as one player or a spectator sees it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field
from typing import TYPE_CHECKING, Any, Literal, cast, final

from .. import wire
from .._util import frozen, printable
from ..cards import Card
from ..hand import Action, LegalActions, Pot, ShownHand, View
from ..hand._internal import no_actions, plain
from ..rules import Rules, Street, Variant
from ..rules._internal import HOLDEM
from ._deal import Choice, to_call
from ._events import stakes_of
from ._seating._seats import Debt, Standing
from ._tournaments._clock import ClockReading
from ._tournaments._view import TournamentView

if TYPE_CHECKING:
    from ._snapshot import Snapshot

Status = Literal["playing", "all_in", "folded", "waiting", "sitting_out", "busted"]
#: What ``to_dict`` gives as it stands.
_PLAIN = (
    "name names hand_number button last_event is_over to_act legal_actions cards board boards "
    "limit game variant bomb_pot bomb_pot_due next_blinds min_buy_in max_buy_in to_call may_buy "
    "may_straddle may_chop may_run may_rabbit_hunt advance_action accounts table_rules"
)


@final
@frozen(kw_only=True)
class SeatView:
    """One player, as the viewer sees them. Read it by name: fields may be added."""

    #: Their seat.
    seat: int
    #: Their name.
    name: str
    #: Their chips behind.
    stack: int
    #: The chips in front of them on this street.
    bet: int
    #: In a hand they are ``"playing"``, ``"all_in"`` or ``"folded"``. Otherwise they are
    #: ``"waiting"`` for one, ``"sitting_out"``, or ``"busted"`` until they have bought in again.
    status: Status
    #: Their cards in the current or last hand, as far as the viewer knows them.
    cards: tuple[Card, ...]
    #: The cards that they have turned up, with their rank and best five.
    shown: ShownHand | None
    #: Whether they sit out from the next hand.
    sitting_out: bool
    #: Whether they give up the seat when this hand ends.
    leaving: bool
    #: The chips that join their stack when this hand ends.
    adding: int
    #: What they must post, or else wait: ``"small_blind"``, ``"big_blind"`` or ``"both_blinds"``.
    owes: Debt | None
    #: What they offer to straddle the next hand for; 0 for no offer.
    straddle: int
    #: Their latest fold, check, call, bet or raise in the current or last hand.
    last_action: Action | None = None
    #: The street of that action; ``None`` for a fold out of turn.
    last_action_street: Street | None = None
    #: Whether they will sit out when the big blind reaches them.
    out_at_big_blind: bool = False
    #: Whether they have offered to chop the blinds.
    offers_chop: bool = False


class _Lazy:
    """Most fields are worked out when one is first read, since a bot reads none of them."""

    __slots__ = ("_snapshot",)

    if not TYPE_CHECKING:  # a type checker would take any name for an attribute

        def __getattr__(self, name):
            if name not in self.__dataclass_fields__:
                raise AttributeError(f"a TableView has no attribute {name!r}", name=name, obj=self)
            for each, value in self._snapshot.fields_of(self).items():
                object.__setattr__(self, each, value)
            return object.__getattribute__(self, name)


@final
@frozen(kw_only=True)
class TableView(_Lazy):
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
    #: Whether the rules make a bomb pot of the next hand to be dealt.
    bomb_pot_due: bool = False
    #: Who has the next small and big blind, unless players bust, come or go; ``None`` for nobody.
    next_blinds: tuple[str | None, str | None] = (None, None)
    #: The least that the viewer could start with, if there is a minimum.
    min_buy_in: int | None = None
    #: The most that the viewer could start with or top up to, if there is a maximum.
    max_buy_in: int | None = None
    #: The least and the most chips that the viewer may buy now, or ``None`` if they may buy none.
    may_buy: tuple[int, int | None] | None = None
    #: Whether the next hand would take up the viewer's offer to straddle.
    may_straddle: bool = False
    #: Whether the viewer may offer to chop the blinds, or accept an offer.
    may_chop: bool = False
    #: The most runs that the viewer may ask for, in turn or not; 0 unless their answer is awaited.
    may_run: int = 0
    #: What the viewer has chosen in advance.
    advance_action: Choice | None = None
    #: The chips in each of the house's accounts.
    accounts: Mapping[str, int] = field(default_factory=dict, hash=False)
    #: What each table rule shows of its state, by its class; a second of one is ``"Kill 2"``.
    table_rules: Mapping[str, dict[str, Any]] = field(default_factory=dict, hash=False)
    #: The tournament that the table is part of.
    tournament: TournamentView | None = None
    #: The cards of the hand in progress, or else of the next as things stand, bomb pots aside.
    variant: Variant = HOLDEM
    #: The limit of the same hand in words, such as ``"pot limit"``, or a plug-in's class.
    limit: str = "no limit"

    @property
    def game(self) -> str:
        """What players call :attr:`variant`, such as ``"hold'em"`` or ``"Omaha high-low"``."""
        return self.variant.name

    @property
    def bomb_pot(self) -> bool:
        """Whether the current or last hand is a bomb pot."""
        return self.hand is not None and self.hand.setup.bomb_pot

    @property
    def to_call(self) -> int:
        """What a call would cost the viewer, whether or not it is their turn."""
        return to_call(self.hand, self.hand.seat) if self.hand else 0

    @property
    def may_rabbit_hunt(self) -> bool:
        """Whether the viewer may ask to see the rest of the last hand's board."""
        hand = self.hand
        if hand is None or hand.seat is None or not hand.rules.showdown.rabbit_hunt:
            return False
        return hand.is_over and len(hand.boards[-1]) < 5 and not hand.rabbit

    @property
    def to_act(self) -> str | None:
        """Whose decision it is, or ``None``."""
        seat = self.hand.to_act if self.hand else None
        return None if seat is None else self.names[seat]

    @property
    def legal_actions(self) -> LegalActions:
        """What the viewer may do. It is empty and falsy unless it is their turn."""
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

    def to_dict(self) -> wire.TableViewDict:
        """The view, ready for JSON. Of the rules it holds the stakes, limit and game."""
        hand = self.hand.to_dict() if self.hand else None
        rules = self.hand.rules if self.hand and not self.hand.is_over else self.rules
        data = {
            **{name: plain(getattr(self, name)) for name in _PLAIN.split()},
            "stakes": stakes_of(rules),
            "seats": [plain(seat) for seat in self.seats],
            "pots": hand["pots"] if hand else [],
            "hand": hand,
            "clock": self.clock and self.clock.to_dict(),
            "tournament": self.tournament and self.tournament.to_dict(),
            "standings": [standing._asdict() for standing in self.standings],
        }
        return cast("wire.TableViewDict", data)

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


def new_view(
    name: str | None,
    rules: Rules,
    hand: View | None,
    names: tuple[str | None, ...],
    last_event: int,
    snapshot: Snapshot,
) -> TableView:
    view, put = object.__new__(TableView), object.__setattr__
    put(view, "name", name)
    put(view, "rules", rules)
    put(view, "hand", hand)
    put(view, "names", names)
    put(view, "last_event", last_event)
    put(view, "_snapshot", snapshot)
    return view
