"""The neutral record of one played hand."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from typing import Any, NamedTuple, Protocol, final

from .._util import quoted, whole
from ..hand import Setup
from ..rules import Rules
from ._customs import RECORDED, Customs
from ._errors import HistoryError, Violation, bad_argument
from ._money import to_decimal, to_text
from ._step import Cards, Step, StepKind, spell

_WORDS = {
    StepKind.ANTE: "posts an ante of {amount}",
    StepKind.SMALL_BLIND: "posts a small blind of {amount}",
    StepKind.BIG_BLIND: "posts a big blind of {amount}",
    StepKind.STRADDLE: "straddles for {amount}",
    StepKind.POST: "posts a live blind of {amount}",
    StepKind.DEAD_POST: "posts a dead blind of {amount}",
    StepKind.HOUSE_CHIPS: "the house adds {amount} to the pot",
    StepKind.HOLE: "holds {cards}",
    StepKind.BOARD: "the board is dealt {cards}",
    StepKind.FOLD: "folds",
    StepKind.FORFEIT: "is folded",
    StepKind.CHECK: "checks",
    StepKind.CALL: "calls {amount}",
    StepKind.CHECK_OR_CALL: "checks or calls",
    StepKind.BET: "bets {amount}",
    StepKind.RAISE: "raises to {amount}",
    StepKind.BET_OR_RAISE: "makes it {amount}",
    StepKind.REFUND: "takes back {amount}, uncalled",
    StepKind.SHOW: "shows {cards}",
    StepKind.MUCK: "mucks {cards}",
    StepKind.COLLECT: "collects {amount}",
    StepKind.WITHHELD: "wins {amount}, which the house keeps",
    StepKind.CASH_OUT: "cashes out for {amount}",
    StepKind.TRANSFER: "gets {amount} outside the pots",
    StepKind.DISCARD: "discards {cards}",
    StepKind.CHOP: "the blinds chop",
    StepKind.NOTE: "{note}",
}
_PRIVATE = StepKind.HOLE, StepKind.MUCK, StepKind.DISCARD
_PUBLIC_DETAILS = "_tournament_id", "_buy_in", "_cents"


class Lines(Protocol):
    """The line of each step; and, at -1, of the result."""

    def __getitem__(self, index: int, /) -> int: ...


class Source(NamedTuple):
    """Where a record came from, and what only its reader could see."""

    customs: Customs = RECORDED
    file: str | None = None
    line: int | None = None
    lines: Lines = ()
    #: The players as the file lists them, if that is not clockwise.
    listed: tuple[int, ...] | None = None
    contradictions: tuple[Violation, ...] = ()
    #: Whether the format always ends a hand with its total pot, and this one has none.
    cut_off: bool = False
    #: Whether the file has no more payments to come.
    paid_out: bool = True


@final
@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class History:
    """What a file says happened in one hand, right or wrong.

    :func:`read`, :func:`parse` and :func:`record` make them. Every amount is in whole chips of the
    hand's smallest unit; :meth:`amount` gives it in the file's own.
    """

    #: The section key in a ``.phhs`` file, or else the hand's number.
    id: str
    #: The names, clockwise. Indexes into this are the seats of a replayed ``Hand``.
    players: tuple[str, ...]
    #: Each player's chips at the start; ``None`` where the file does not know them.
    stacks: tuple[int | None, ...]
    #: Who has the button or, if it is dead, who sits last before it.
    button: int
    #: The stakes that the file states, with its room's customs.
    rules: Rules
    #: The straddles, posts and runs of this hand.
    setup: Setup
    #: What happened, in the file's order. In PHH there is one for each of the ``actions``.
    steps: tuple[Step, ...]
    #: Players who have a seat but were not dealt in.
    sitting_out: tuple[int, ...] = ()
    #: A chip is one in the last of so many decimals: with 2 it is a cent.
    decimals: int = 0
    #: A code such as ``"USD"``; ``None`` for tournament chips and play money.
    currency: str | None = None
    #: Whether the file says that this is a tournament hand, which is never raked.
    tournament: bool = False
    #: The stacks that the file states for the end, if it does.
    finishing_stacks: tuple[int | None, ...] | None = None
    #: The total pot that the file states, before rake.
    pot: int | None = None
    #: The main pot and side pots that it states, after rake.
    side_pots: tuple[int, ...] = ()
    #: The rake that it states, with any jackpot fee or other drop.
    rake: int | None = None
    #: All else, under PHH's names: ``"venue"``, ``"table"``, ``"seats"``, ``"year"`` and so on.
    details: Mapping[str, Any] = field(default_factory=dict, hash=False)
    _source: Source = field(default=Source(), compare=False)

    @property
    def file(self) -> str | None:
        """The file that the hand was read from, if any."""
        return self._source.file

    @property
    def line(self) -> int | None:
        """The line on which the hand starts, if it was read from text."""
        return self._source.line

    @property
    def seats(self) -> tuple[int, ...]:
        """The file's own number for each player's seat; 1, 2, 3, ... if it gives none."""
        seats, count = self.details.get("seats"), len(self.players)
        if type(seats) is tuple and len(seats) == count:
            numbers = {seat for seat in seats if type(seat) is int and 0 <= seat < 1000}
            if len(numbers) == count:
                return seats
        return tuple(range(1, count + 1))

    def amount(self, chips: int) -> Decimal:
        """Chips in the file's own units: 250 is ``Decimal("2.50")`` where a chip is a cent."""
        number = whole(chips)
        if number is None:
            raise bad_argument(f"chips are a whole number, not {quoted(chips)}")
        return to_decimal(number, self.decimals)

    def seen_by(self, player: str | int | None) -> History:
        """The hand as one player saw it, given by name or index; ``None`` is a spectator.

        Cards that others did not show are unknown. Notes and fields that start with an underscore
        could give them away, and are left out.
        """
        viewer = None if player is None else self._index_of(player)
        steps = []
        held: dict[int | None, Cards] = {}
        for step in self.steps:
            cards = step.cards
            if step.kind is StepKind.HOLE:
                held[step.player] = tuple(dict.fromkeys(held.get(step.player, ()) + cards))
            elif step.kind is StepKind.DISCARD:
                held[step.player] = tuple(x for x in held.get(step.player, ()) if x not in cards)
            if step.kind is StepKind.SHOW and not cards:
                cards = held.get(step.player, ())
            elif step.kind in _PRIVATE and step.player != viewer:
                cards = (None,) * len(cards)
            steps.append(replace(step, cards=cards, note=""))
        details = {key: value for key, value in self.details.items() if not key.startswith("_")}
        details |= {key: self.details[key] for key in _PUBLIC_DETAILS if key in self.details}
        return replace(self, steps=tuple(steps), details=details)

    def __repr__(self) -> str:
        return f"<History {quoted(self.id)}: {len(self.players)} players, {len(self.steps)} steps>"

    def _index_of(self, player: object) -> int:
        if isinstance(player, str) and self.players.count(player) == 1:
            return self.players.index(player)
        if (index := whole(player)) is not None and 0 <= index < len(self.players):
            return index
        names = ", ".join(map(quoted, self.players))
        raise bad_argument(f"{quoted(player)} is not exactly one of the players, who are {names}")

    def _spell(self, chips: int) -> str:
        return to_text(chips, self.decimals)

    def _describe(self, step: Step) -> str:
        words = _WORDS[step.kind].format(
            amount=self._spell(step.amount), cards=spell(step.cards), note=step.note
        )
        words = words.rstrip() + " and is all-in" * step.all_in
        return words if step.player is None else f"{self.players[step.player]} {words}"

    def _violation(
        self, code: StrEnum, at: int | None, message: str, expected: str, rule: str
    ) -> Violation:
        """A fault at one step; or, with ``at`` as ``None``, in the result."""
        try:
            line: int | None = self._source.lines[-1 if at is None else at]
        except IndexError:
            line = self.line
        at = max(len(self.steps) - 1, 0) if at is None else at
        return Violation(code=code, at=at, line=line, message=message, expected=expected, rule=rule)

    def _error(
        self, code: HistoryError.Code, reason: str, violation: Violation | None = None
    ) -> HistoryError:
        line = violation.line if violation else self.line
        return HistoryError(
            code, reason, file=self.file, hand=self.id, line=line, violation=violation
        )

    def _fault(
        self, code: StrEnum, at: int | None, message: str | None, expected: str, rule: str
    ) -> HistoryError:
        """A violation that ends the replay. With no message, the step speaks for itself."""
        message = message or self._describe(self.steps[at or 0])
        return self._illegal(self._violation(code, at, message, expected, rule))

    def _illegal(self, violation: Violation) -> HistoryError:
        reason = f"{violation.message}; expected {violation.expected} ({violation.rule})"
        return self._error(HistoryError.Code.ILLEGAL_HAND, reason, violation)


def checked_history(history: object) -> History:
    if not isinstance(history, History):
        advice = "read a file with history.read, or a Hand with history.record"
        raise bad_argument(f"a History is needed, not {quoted(history)}; {advice}")
    return history
