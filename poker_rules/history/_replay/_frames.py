"""A record told event by event, at the file's own seats."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, final

from ..._util import printable
from ...cards import Card
from ...hand import (
    AccountPaid,
    Acted,
    BetReturned,
    BoardDealt,
    BonusPaid,
    Chopped,
    Discarded,
    DropTaken,
    Event,
    Forfeited,
    HoleCardsDealt,
    Mucked,
    Posted,
    PotAwarded,
    RakeTaken,
    Shown,
    Splashed,
)
from ...hand._internal import event_count, events_since
from .._errors import HistoryError
from .._record import History, checked_history
from .._step import Step, StepKind
from ._play import Replay
from ._settle import Result, judge

#: Steps that the engine has no event for.
_ASIDES = frozenset((StepKind.NOTE, StepKind.CASH_OUT, StepKind.TRANSFER))


@final
@dataclass(frozen=True, slots=True, kw_only=True)
class Frame:
    """The table just after one event. Seats are the file's own numbers, and amounts are chips."""

    #: What happened; ``None`` in the first frame, and for what is no part of a hand, such as chat
    #: or a cash-out.
    event: Event | None
    #: The same in one line, with the players' names and the file's units.
    text: str
    #: The chips behind; ``None`` where the file does not know them.
    stacks: Mapping[int, int | None]
    #: The chips in front of each seat on this street.
    bets: Mapping[int, int]
    #: Every chip put in and not yet paid out, the bets included.
    pot: int
    #: The community cards: one board, or several.
    boards: tuple[tuple[Card, ...], ...]
    #: The cards that the record has dealt face up or shown so far.
    hole_cards: Mapping[int, tuple[Card, ...]] = field(repr=False)
    #: The seats that have been dealt in, and have neither folded nor mucked.
    live: tuple[int, ...]


def frames(history: History) -> Iterator[Frame]:
    """Yield the table before the forced bets, and then after each event down to the last payment.

    :raises HistoryError: on reaching a step that the rules do not allow.
    """
    checked_history(history)

    def each() -> Iterator[Frame]:
        try:
            result = judge(history)
        except HistoryError:
            result = Result(history)
        yield from _Table(result).frames()

    return each()


def less_rake(awards: list[PotAwarded], raked: Sequence[int]) -> list[PotAwarded]:
    """The awards after the room's rake, which each winner pays in proportion to them."""
    owed, left = list(raked), [0] * len(raked)
    for award in awards:
        left[award.seat] += award.amount
    paid = []
    for award in awards:
        rake = owed[award.seat] * award.amount // left[award.seat]
        owed[award.seat] -= rake
        left[award.seat] -= award.amount
        paid.append(replace(award, amount=award.amount - rake))
    return paid


class _Table:
    """What a spectator sees. Lists are by player."""

    def __init__(self, result: Result) -> None:
        history = self.history = result.history
        self.raked, self.told, self.numbered = result.raked, 0, 0
        self.stacks = list(history.stacks)
        self.bets, self.pot = [0] * len(self.stacks), 0
        self.boards: list[tuple[Card, ...]] = [()]
        self.cards: list[tuple[Card, ...]] = [()] * len(self.stacks)
        self.live: set[int] = set()
        self.shown: set[tuple[int, frozenset[Card]]] = set()

    def frames(self) -> Iterator[Frame]:
        history = self.history
        yield self._frame(None, f"{history.players[history.button]} has the button")
        self.run = Replay(history)
        asides = _ASIDES - {StepKind.TRANSFER} if history.rules.bonuses else _ASIDES
        for at in self.run.each_step():
            yield from self._catch_up()
            step = history.steps[at]
            if step.kind is StepKind.SHOW and step.player is not None:
                # The engine has its own order of showing, and the file's is the true one.
                cards = step.cards or self.run.hand.hole_cards[step.player]
                yield from self._tell(Shown(0, step.player, tuple(filter(None, cards))))
            elif step.kind in asides and (step.note or step.amount):
                yield self._aside(step)
        yield from self._catch_up()

    def _catch_up(self) -> Iterator[Frame]:
        hand = self.run.hand
        events, self.told = events_since(hand, self.told, 0), event_count(hand)
        awards = [event for event in events if isinstance(event, PotAwarded)]
        paid = less_rake(awards, self.raked) if self.raked else awards.copy()
        for event in events:
            if isinstance(event, PotAwarded):
                if rake := event.amount - paid[0].amount:
                    yield from self._tell(RakeTaken(0, event.pot, rake))
                event = paid.pop(0)
            yield from self._tell(event)

    def _aside(self, step: Step) -> Frame:
        if step.kind is StepKind.TRANSFER:
            self._pay(step.player, step.amount)
        return self._frame(None, self.history._describe(step))

    def _tell(self, event: Event) -> Iterator[Frame]:
        if isinstance(event, HoleCardsDealt):
            event = replace(event, cards=self._dealt_to(event.seat))
        if self._apply(event):
            self.numbered += 1
            seats = {
                name: self.history.seats[player]
                for name in ("seat", "payer", "payee")
                if isinstance(player := getattr(event, name, None), int)
            }
            yield self._frame(replace(event, number=self.numbered, **seats), self._words(event))

    def _dealt_to(self, player: int) -> tuple[Card, ...]:
        steps = [s for s in self.history.steps if s.kind is StepKind.HOLE and s.player == player]
        return tuple(dict.fromkeys(card for step in steps for card in step.cards if card))

    def _apply(self, event: Event) -> bool:
        """Move the chips and the cards, and say whether the event is one to tell."""
        match event:
            case Posted(seat=seat, amount=chips):
                self._put_in(seat, chips, event.is_live)
            case Acted(seat=seat, chips=chips) if event.action.kind != "fold":
                self._put_in(seat, chips, True)
            case BetReturned(seat=seat, amount=chips):
                self._put_in(seat, -chips, self.bets[seat] >= chips)
            case Acted(seat=seat) | Forfeited(seat=seat) | Mucked(seat=seat):
                self.live.discard(seat)
            case HoleCardsDealt(seat=seat, cards=cards):
                self.live.add(seat)
                self.cards[seat] = cards
            case Discarded(seat=seat, cards=cards):
                self.cards[seat] = tuple(card for card in self.cards[seat] if card not in cards)
            case Shown(seat=seat, cards=cards):
                if not cards or (seat, frozenset(cards)) in self.shown:
                    return False
                self.shown.add((seat, frozenset(cards)))
                self.cards[seat] = tuple(dict.fromkeys(self.cards[seat] + cards))
            case BoardDealt(cards=cards, board=board):
                whole = self.run.hand.boards[board]
                self.boards[board : board + 1] = [whole[: whole.index(cards[-1]) + 1]]
                self.bets = [0] * len(self.bets)
            case Splashed(amount=chips):
                self.pot += chips
            case RakeTaken(amount=chips) | DropTaken(amount=chips):
                self.pot, self.bets = self.pot - chips, [0] * len(self.bets)
            case PotAwarded(seat=seat, amount=chips):
                self.pot, self.bets = self.pot - chips, [0] * len(self.bets)
                steps = self.history.steps
                if not any(s.kind is StepKind.WITHHELD and s.player == seat for s in steps):
                    self._pay(seat, chips)
            case BonusPaid() | AccountPaid():
                self._pay(event.payer, -event.amount)
                self._pay(event.payee, event.amount)
            case _:
                return isinstance(event, Chopped)
        return True

    def _put_in(self, player: int, chips: int, live: bool) -> None:
        self._pay(player, -chips)
        self.pot += chips
        self.bets[player] += chips * live

    def _pay(self, player: int | str | None, chips: int) -> None:
        if isinstance(player, int) and (stack := self.stacks[player]) is not None:
            self.stacks[player] = stack + chips

    def _words(self, event: Event) -> str:
        if isinstance(event, Acted):
            kind, chips = StepKind(event.action.kind), event.action.amount or event.chips
            return self.history._describe(Step(kind, event.seat, chips, all_in=event.all_in))
        spelled: Any = {}
        if (amount := getattr(event, "amount", None)) is not None:
            spelled["amount"] = self.history._spell(amount)
        return replace(event, **spelled).describe(self.history.players)

    def _frame(self, event: Event | None, text: str) -> Frame:
        seats = self.history.seats
        return Frame(
            event=event,
            text=printable(text),
            stacks=dict(zip(seats, self.stacks, strict=True)),
            bets=dict(zip(seats, self.bets, strict=True)),
            pot=self.pot,
            boards=tuple(self.boards),
            hole_cards=dict(zip(seats, self.cards, strict=True)),
            live=tuple(seats[player] for player in sorted(self.live)),
        )
