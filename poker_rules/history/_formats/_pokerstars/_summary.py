"""Read a hand's summary, and hold it to the play above it."""

from __future__ import annotations

from typing import Final

from ..._money import from_text
from ..._step import PAYMENTS, Cards, StepKind, cards_of, spell
from .._draft import Draft
from . import _lines
from ._lines import LONGEST, RUNS

_FOLDED: Final = "Flop (didn't bet)", "before Flop", "on the Flop", "on the Turn", "on the River"


class Summary:
    """The reader of the play notes here what the summary must agree with."""

    def __init__(self, draft: Draft, thousands: str) -> None:
        self.draft, self.thousands = draft, thousands
        #: The players, by how a line names their seats.
        self.seated: dict[str, int] = {}
        self.boards: dict[str, Cards] = {}
        self.collected: dict[int, int] = {}
        self.cashed_out: set[int] = set()
        self.listed: set[int] = set()
        #: The run that the next board is of, where GGPoker names it on a line of its own.
        self.run = RUNS[0]

    def read(self, lines: list[str], cut_line: int | None) -> int | None:
        """Return the line where a second hand begins, if one does.

        ``cut_line`` is the file's last, if it has no line end and so may have lost its own end.
        """
        draft = self.draft
        for line in lines:
            draft.line += 1
            if line.startswith("Seat "):
                self._read_fate(line[:LONGEST], draft.line != cut_line)
            elif line.startswith(("*** HOLE CARDS", "Table '", "Table ID '")):
                return draft.line
            elif line:
                self._read_other(line[:LONGEST])
        if 0 < len(self.listed) < len(draft.names):
            draft.absent.update(set(range(len(draft.names))) - self.listed)
        # The file may stop in the middle of the rake, or before it says where a pot went.
        if (cut_line and cut_line == draft.result_line) or self.cashed_out - self.listed:
            paid = sum(amount for kind, _, amount, *_ in draft.rows if kind in PAYMENTS)
            if paid + (draft.rake or 0) < (draft.pot or 0):
                draft.pot, draft.rake, draft.side_pots = None, None, []
        return None

    def _money(self, text: str) -> int:
        return from_text(text, self.thousands)

    def _read_other(self, line: str) -> None:
        draft = self.draft
        if line[0] in "Tt" and (total := _lines.TOTAL.match(line)):
            draft.result_line, draft.pot = draft.line, self._money(total[1])
            draft.side_pots = [self._money(amount) for amount in _lines.POT.findall(total[2])]
            if fees := _lines.FEE.findall(total[3]):
                draft.rake = sum([self._money(fee) for fee in fees])
        elif line in RUNS:
            self.run = line
        elif board := _lines.BOARD.fullmatch(line):
            run = board[1] or self.run
            dealt, stated = self.boards.get(run, ()), cards_of(board[2])
            # Of a later run GGPoker lists only the cards that are its own.
            its_own = run != RUNS[0] and dealt[len(dealt) - len(stated) :] == stated
            if not same_board(stated, dealt) and not its_own:
                said = f"the summary gives the board as {spell(stated)}"
                draft.contradict(said, spell(dealt) or "no board")

    def _read_fate(self, line: str, whole: bool) -> None:
        draft = self.draft
        seat, _, text = line.partition(": ")
        if (player := self.seated.get(seat)) is None or not text:
            return
        if player in self.listed:
            return
        if whole or player not in self.cashed_out:
            self.listed.add(player)
        if text.endswith(_FOLDED):
            return
        name = draft.names[player]
        text = text.removeprefix(name)
        won = sum([self._money(amount) for amount in _lines.WON.findall(text)])
        if "[" in text and (held := _lines.DISCLOSED.search(text)):
            kind, cards = StepKind.SHOW if held[1] == "showed" else StepKind.HOLE, cards_of(held[2])
            if (kind, player, 0, cards, False, "") not in draft.rows:
                draft.add(kind, player, 0, cards or (None, None))
        elif text.endswith("is sitting out") and not draft.tournament:
            draft.absent.add(player)
        collected = self.collected.get(player, 0)
        if won > collected and player in self.cashed_out:
            draft.add(StepKind.WITHHELD, player, won - collected)
        elif won > collected or (won and won < collected and whole):
            said = f"the summary has {name} win {draft.spell(won)}"
            draft.contradict(said, f"the {draft.spell(collected)} that they collect")


def same_board(one: Cards, other: Cards) -> bool:
    """GGPoker may put the flop in another order when it repeats it."""
    return one == other or (set(one[:3]) == set(other[:3]) and one[3:] == other[3:])
