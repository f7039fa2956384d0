"""A record under construction, for the formats that list every forced bet as it is posted."""

from __future__ import annotations

import datetime
from typing import Any, Final

from ..._util import quoted
from ...rules._internal import HOLDEM
from .._customs import Customs
from .._errors import HistoryError, Violation, malformed, too_large
from .._money import CENTS, MAX_DECIMALS, decimals_of, to_text
from .._step import FORCED_BETS, MAX_PLAYERS, Cards, StepKind

LIVE_POSTS: Final = frozenset((StepKind.SMALL_BLIND, StepKind.BIG_BLIND, StepKind.POST))
_ADDS: Final = LIVE_POSTS | {StepKind.CALL}
_TOTALS: Final = frozenset((StepKind.STRADDLE, StepKind.BET, StepKind.RAISE, StepKind.BET_OR_RAISE))

#: The fields of a ``Step``, in order. The step is made once the hand's chip is known.
Row = tuple[StepKind, int | None, int, Cards, bool, str]


class Draft:
    """What a reader has found so far. Amounts are in fine units until it is finished."""

    def __init__(self, customs: Customs, file: str | None, line: int, id: str | None) -> None:
        self.customs, self.file, self.first_line, self.id = customs, file, line, id
        #: The line being read.
        self.line = line
        self.details: dict[str, Any] = {}

        #: ``"NL"``, ``"PL"`` or ``"FL"``.
        self.limit = "NL"
        #: Two boards need not be stated where the betting shows them.
        self.variant = HOLDEM
        self.short_deck = False
        self.button_blind = False
        self.tournament = False
        self.currency: str | None = None
        #: The fewest decimals that make a chip. A currency has two in any case.
        self.decimals = 0
        #: Whether the two stakes are fixed limit's bets, as in a text header, and not the blinds.
        self.stakes_are_bets = False
        self.small_blind = 0
        self.big_blind = 0
        self.ante = 0
        self.cap = 0

        self.button_seat: int | None = None
        self.names: list[str] = []
        self.seats: list[int] = []
        self.stacks: list[int] = []
        #: Players who were not dealt in, unless they turn out to post or act.
        self.absent: set[int] = set()
        #: Whether anyone, seated or not, declined to be dealt in.
        self.sat_out = False

        self.rows: list[Row] = []
        self.lines: list[int] = []
        #: The amount of the first forced bet of each kind.
        self.posted: dict[StepKind, int] = {}
        #: The chips in front of each player, as the file has them.
        self.bets: list[int] = []
        #: For each board step: its board, and how many cards come before it there.
        self.streets: list[tuple[int, int]] = []
        self.contradictions: list[Violation] = []

        #: The total pot. Without one the hand is cut off.
        self.pot: int | None = None
        self.side_pots: list[int] = []
        self.rake: int | None = None
        self.result_line: int | None = None
        #: Whether the file goes on past the last payment, even if not as far as the total pot.
        self.paid_out = False

    def __enter__(self) -> Draft:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        """Give any refusal this hand's number, and the line that was being read."""
        if isinstance(error, HistoryError):
            error.hand, error.line = self.id, error.line or self.line

    def set_time(self, start: datetime.datetime, zone: str) -> None:
        self.details.update(
            {"time": start.time(), "day": start.day, "month": start.month, "year": start.year}
        )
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
