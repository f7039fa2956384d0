"""A record under construction, for the formats that list every forced bet as it is posted."""

from __future__ import annotations

import datetime
from typing import Any

from .._util import quoted
from ._errors import Violation, malformed, too_large
from ._money import CENTS, MAX_DECIMALS, decimals_of, to_text
from ._step import FORCED_BETS, MAX_PLAYERS, Cards, Step, StepKind

LIVE_POSTS = (StepKind.SMALL_BLIND, StepKind.BIG_BLIND, StepKind.POST)
_ADDS = (*LIVE_POSTS, StepKind.CALL)
_TOTALS = (StepKind.STRADDLE, StepKind.BET, StepKind.RAISE, StepKind.BET_OR_RAISE)


class Draft:
    """What a reader has found so far. Amounts are in fine units until it is finished."""

    def __init__(self, form: str, file: str | None, line: int, number: str) -> None:
        self.format, self.file, self.first_line = form, file, line
        #: The line being read.
        self.line = line
        self.id: str | None = number
        self.details: dict[str, Any] = {}
        self.limit = "NL"
        self.short_deck = self.button_blind = self.tournament = False
        #: Whether the two stakes are fixed limit's bets, as in a text header, and not the blinds.
        self.stakes_are_bets = False
        self.currency: str | None = None
        self.small_blind = self.big_blind = self.ante = self.cap = 0
        self.button_seat: int | None = None
        self.names: list[str] = []
        self.seats: list[int] = []
        self.stacks: list[int] = []
        #: Players who were not dealt in, unless they turn out to post or act.
        self.absent: set[int] = set()
        #: Whether anyone, seated or not, declined to be dealt in.
        self.sat_out = False
        self.steps: list[Step] = []
        self.lines: list[int] = []
        #: The first post of each kind.
        self.posts: dict[StepKind, Step] = {}
        #: The chips in front of each player, as the file has them.
        self.bets: list[int] = []
        #: For each board step: its run, the cards that come before it, and its index.
        self.streets: list[tuple[int, int, int]] = []
        self.contradictions: list[Violation] = []
        self.pot: int | None = None
        self.side_pots: list[int] = []
        self.rake: int | None = None
        self.result_line: int | None = None

    def set_time(self, start: datetime.datetime, zone: str) -> None:
        self.details.update(time=start.time(), day=start.day, month=start.month, year=start.year)
        if zone:
            self.details["time_zone_abbreviation"] = zone

    def sit(self, seat: int, name: str, stack: int) -> int:
        if len(self.names) == MAX_PLAYERS:
            raise too_large(f"the hand lists more than {MAX_PLAYERS} players")
        if not 0 <= seat < 1000 or seat in self.seats:
            raise malformed(f"{quoted(name)} has a seat that is taken, or that no table has")
        self.names.append(name)
        self.seats.append(seat)
        self.stacks.append(stack)
        self.bets.append(0)
        return len(self.names) - 1

    def add(
        self, kind: StepKind, player: int | None = None, amount: int = 0, **fields: Any
    ) -> None:
        step = Step(kind, player, amount, **fields)
        self.steps.append(step)
        self.lines.append(self.line)
        if kind in FORCED_BETS:
            self.posts.setdefault(kind, step)
        if player is not None and kind in _ADDS + _TOTALS:
            self.bets[player] = amount + (self.bets[player] if kind in _ADDS else 0)

    def deal_board(self, cards: Cards, run: int, size: int) -> None:
        self.streets.append((run, size, len(self.steps)))
        self.add(StepKind.BOARD, cards=cards)
        self.bets = [0] * len(self.bets)

    def contradict(self, message: str, expected: str) -> None:
        self.contradictions.append(
            Violation(
                code=Violation.Code.CONTRADICTION,
                at=max(len(self.steps) - 1, 0),
                line=self.line,
                message=message,
                expected=expected,
                rule="a record must agree with itself",
            )
        )

    def spell(self, amount: int) -> str:
        decimals = max(decimals_of([amount]), CENTS if self.currency else 0)
        return to_text(amount // 10 ** (MAX_DECIMALS - decimals), decimals)

    def full_blind(self) -> int:
        """The big blind. A limit header gives the bets, unless the posts show it to give blinds."""
        posted = self.posts.get(StepKind.BIG_BLIND)
        if self.stakes_are_bets and not (posted and posted.amount == self.big_blind):
            return self.small_blind
        return self.big_blind
