"""A record under construction, for the formats that list every forced bet as it is posted."""

from __future__ import annotations

import datetime
from dataclasses import dataclass, field
from typing import Any

from ..._util import quoted
from ...rules import Variant
from ...rules._internal import HOLDEM
from .._customs import Customs
from .._errors import HistoryError, Violation, malformed, too_large
from .._money import CENTS, MAX_DECIMALS, decimals_of, to_text
from .._step import FORCED_BETS, MAX_PLAYERS, Cards, StepKind

LIVE_POSTS = frozenset((StepKind.SMALL_BLIND, StepKind.BIG_BLIND, StepKind.POST))
_ADDS = LIVE_POSTS | {StepKind.CALL}
_TOTALS = frozenset((StepKind.STRADDLE, StepKind.BET, StepKind.RAISE, StepKind.BET_OR_RAISE))

#: The fields of a ``Step``, in order. The step is made once the hand's chip is known.
Row = tuple[StepKind, int | None, int, Cards, bool, str]


@dataclass(slots=True, eq=False)
class Draft:
    """What a reader has found so far. Amounts are in fine units until it is finished."""

    customs: Customs
    file: str | None
    first_line: int
    id: str | None
    #: The line being read.
    line: int = 0
    details: dict[str, Any] = field(default_factory=dict)

    #: ``"NL"``, ``"PL"`` or ``"FL"``.
    limit: str = "NL"
    #: Two boards need not be stated where the betting shows them.
    variant: Variant = HOLDEM
    short_deck: bool = False
    button_blind: bool = False
    tournament: bool = False
    currency: str | None = None
    #: The fewest decimals that make a chip. A currency has two in any case.
    decimals: int = 0
    #: Whether the two stakes are fixed limit's bets, as in a text header, and not the blinds.
    stakes_are_bets: bool = False
    small_blind: int = 0
    big_blind: int = 0
    ante: int = 0
    cap: int = 0

    button_seat: int | None = None
    names: list[str] = field(default_factory=list)
    seats: list[int] = field(default_factory=list)
    stacks: list[int] = field(default_factory=list)
    #: Players who were not dealt in, unless they turn out to post or act.
    absent: set[int] = field(default_factory=set)
    #: Whether anyone, seated or not, declined to be dealt in.
    sat_out: bool = False

    rows: list[Row] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    #: The amount of the first forced bet of each kind.
    posted: dict[StepKind, int] = field(default_factory=dict)
    #: The chips in front of each player, as the file has them.
    bets: list[int] = field(default_factory=list)
    #: For each board step: its board, and how many cards come before it there.
    streets: list[tuple[int, int]] = field(default_factory=list)
    contradictions: list[Violation] = field(default_factory=list)

    #: The total pot. Without one the hand is cut off.
    pot: int | None = None
    side_pots: list[int] = field(default_factory=list)
    rake: int | None = None
    result_line: int | None = None
    #: Whether the file goes on past the last payment, even if it then stops before the total pot.
    paid_out: bool = False

    def __enter__(self) -> Draft:
        self.line = self.first_line
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        """Give any refusal this hand's number, and the line that was being read."""
        if isinstance(error, HistoryError):
            error.hand, error.line = self.id, error.line or self.line

    def set_time(self, start: datetime.datetime, zone: str) -> None:
        self.details.update(time=start.time(), day=start.day, month=start.month, year=start.year)
        if zone:
            self.details["time_zone_abbreviation"] = zone

    def sit(self, seat: int, name: str, stack: int) -> int:
        """Seat a player, and return the index by which steps name them."""
        player = len(self.names)
        if player == MAX_PLAYERS:
            raise too_large(f"the hand lists more than {MAX_PLAYERS} players")
        if not 0 <= seat < 1000 or seat in self.seats:
            raise malformed(f"{quoted(name)} has a seat that is taken, or that no table has")
        self.names.append(name)
        self.seats.append(seat)
        self.stacks.append(stack)
        self.bets.append(0)
        return player

    def add(
        self,
        kind: StepKind,
        player: int | None = None,
        amount: int = 0,
        cards: Cards = (),
        all_in: bool = False,
        note: str = "",
    ) -> None:
        self.rows.append((kind, player, amount, cards, all_in, note))
        self.lines.append(self.line)
        if kind in FORCED_BETS and kind not in self.posted:
            self.posted[kind] = amount
        if amount and player is not None:
            if kind in _ADDS:
                self.bets[player] += amount
            elif kind in _TOTALS:
                self.bets[player] = amount

    def deal_board(self, cards: Cards, board: int, size: int) -> None:
        """Add a street to a board that has ``size`` cards. Boards count from 0, run after run."""
        self.streets.append((board, size))
        self.add(StepKind.BOARD, None, 0, cards)
        self.bets = [0] * len(self.bets)

    def contradict(self, message: str, expected: str) -> None:
        self.contradictions.append(
            Violation(
                code=Violation.Code.CONTRADICTION,
                at=max(len(self.rows) - 1, 0),
                line=self.line,
                message=message,
                expected=expected,
                rule="a record must agree with itself",
            )
        )

    def decimals_of(self, amounts: list[int]) -> int:
        return decimals_of(amounts, CENTS if self.currency else self.decimals)

    def spell(self, amount: int) -> str:
        decimals = self.decimals_of([amount])
        return to_text(amount // 10 ** (MAX_DECIMALS - decimals), decimals)

    def full_blind(self) -> int:
        """The big blind. A limit header gives the bets, unless the posts show it to give blinds."""
        if self.stakes_are_bets and self.posted.get(StepKind.BIG_BLIND) != self.big_blind:
            return self.small_blind
        return self.big_blind
