"""Read one hand of PokerStars text, or of GGPoker's dialect of it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._util import quoted
from ._draft import Draft
from ._errors import HistoryError, malformed
from ._finish import finish
from ._money import from_text
from ._record import History
from ._stars_header import MONEY, read_header
from ._step import StepKind, cards_of, spell

RUNS = ("FIRST", "SECOND", "THIRD", "FOURTH")
_RUN = f"(?:({'|'.join(RUNS)}) )?"
_CARDS = r"\[([^][]*)\]"
_ALL_IN = rf"( and is all[- ]in)?(?: and has reached the {MONEY} cap)?(?: \(disconnect\))?"

_TABLE = re.compile(r"Table (?:ID )?'(.*)'(?:\(\d+\))?(?:\s+(\d\d?)-[Mm]ax)?(.*)")
_BUTTON = re.compile(r"Seat #(\d{1,3}) is the button")
_SEAT = re.compile(rf"Seat (\d{{1,3}}): (.+) \({MONEY} in [Cc]hips(?:, ([^()]*) bounty)?\)([^:]*)")
_STREET = re.compile(rf"\*\*\* {_RUN}(FLOP|TURN|RIVER) \*\*\*((?:\s*{_CARDS})+)")
_REFUND = re.compile(rf"Uncalled bet \({MONEY}\) returned to (.+)")
_DEALT = re.compile(rf"Dealt to (.+?)(?: {_CARDS})?")
_DROP = re.compile(rf"(?:Cash Drop to Pot\s?: total|STP added:) {MONEY}")
_TOTAL = re.compile(rf"Total pot {MONEY}([^|]*)(.*)")
_POT = re.compile(rf"(?:Main|Side) pot(?:-\d+)? {MONEY}")
_FEE = re.compile(rf"\|\s*(?:Rake|Jackpot|Bingo|Fortune|Tax|Splash Fee)\s{MONEY}")
_BOARD = re.compile(rf"{_RUN}Board {_CARDS}")
_RESULT = re.compile(r"Seat (\d{1,3}): (.*)")
_DISCLOSED = re.compile(rf"\b(showed|mucked) {_CARDS}")
_WON = re.compile(rf"\b(?:won|collected) \({MONEY}\)")
_SPACES = re.compile(r"\s+")
_CHAT = re.compile(r'.*? said, ".*')
#: A line that moves chips or cards must be understood; any other is only news.
_VITAL = re.compile(
    r":\s+(?:posts|straddle|folds|checks|calls|bets|raises|shows|mucks)\b| collected \S+ from "
    r"|^Uncalled bet|^\*\*\* (?:\w+ )?(?:FLOP|TURN|RIVER)|^Seat \d+: .* in chips",
    re.IGNORECASE,
)

_PAYMENTS = (StepKind.COLLECT, StepKind.WITHHELD)
_POSTS = {
    "the ante": StepKind.ANTE,
    "ante": StepKind.ANTE,
    "small blind": StepKind.SMALL_BLIND,
    "big blind": StepKind.BIG_BLIND,
    "button blind": StepKind.BIG_BLIND,
    "small & big blinds": StepKind.POST,
    "missed blind": StepKind.DEAD_POST,
    "dead blind": StepKind.DEAD_POST,
    "straddle": StepKind.STRADDLE,
}
#: What may follow a player's name, by the method that reads it.
_DEEDS = {
    "fold": rf": (?:Bet & Muck )?folds( \(disconnect\))?(?: {_CARDS})?",
    "check": r": checks(?: \(disconnect\))?",
    "call": rf": calls {MONEY}{_ALL_IN}",
    "bet": rf": (?:bets|Bet & Muck) {MONEY}{_ALL_IN}",
    "raise": rf": raises (?:{MONEY} )?to {MONEY}{_ALL_IN}",
    "post": rf": (?:posts )?({'|'.join(_POSTS)}) {MONEY}{_ALL_IN}",
    "show": rf": shows {_CARDS}(?: \(.*\))?",
    "muck": rf": mucks(?: hand)?(?: {_CARDS})?",
    "collect": rf" collected {MONEY} from (?:main |side )?pot(?:-\d+)?",
    "cash_out": rf" cashed out the hand for {MONEY}(?: \| Cash Out Fee (.*))?",
    "settle_cash_out": rf": (Receives Cashout|Pays Cashout Risk) \({MONEY}\)",
    "sit_out": r":? (?:sits out|is sitting out)",
    "keep_hidden": r": doesn't show hand",
    "protect": r":? is being treated as all-in",
}
_PATTERNS = [(f"_{name}", re.compile(pattern)) for name, pattern in _DEEDS.items()]


def read_hand(text: str, draft: Draft) -> Iterator[History]:
    """Yield the hand; then refuse what follows it, if that is a hand without a first line."""
    reader = _Reader(draft)
    rows = text.split("\n")
    quoting = "> \t" if text.lstrip().startswith(">") else ""
    if "*** SUMMARY" not in text or ("Total pot" in rows[-1] and not _FEE.search(rows[-1])):
        rows.pop()  # The file stops in mid-line, perhaps in the middle of a number.
    first = draft.line
    lines = [(first + index, row.lstrip(quoting).strip()) for index, row in enumerate(rows)]
    stray = reader.read([(number, row) for number, row in lines if row], text.endswith("\n"))
    yield finish(draft)
    if stray:
        draft.id = None
        raise malformed("this hand's first line is missing or damaged", stray)


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.thousands = ","
        self.longest_first: list[tuple[int, str]] = []
        self.boards: dict[str, str] = {}
        self.dealt = False
        self.cashed_out: set[int] = set()
        self.in_summary: set[int] = set()
        #: The run that the summary's next board is of, where GGPoker names it on a line of its own.
        self.summary_run = RUNS[0]

    def read(self, lines: list[tuple[int, str]], whole: bool) -> int | None:
        """Fill in the draft, and return the line where a second hand begins, if one does."""
        draft = self.draft
        if not lines:
            raise _unfinished("the file stops in the hand's first line")
        rest = iter(self._read_seating(lines))
        for draft.line, line in rest:
            if line == "*** SUMMARY ***":
                break
            self._read_play(line)
        for draft.line, line in rest:
            if _TABLE.match(line) or line.startswith("*** HOLE CARDS"):
                return draft.line
            self._read_summary(line, whole or draft.line < lines[-1][0])
        if self.in_summary:
            draft.absent.update(set(range(len(draft.names))) - self.in_summary)
        # The file may stop in the middle of the rake, or before it says where a pot went.
        cut = (not whole and draft.line == draft.result_line) or self.cashed_out - self.in_summary
        paid = sum(step.amount for step in draft.steps if step.kind in _PAYMENTS)
        if cut and paid + (draft.rake or 0) < (draft.pot or 0):
            draft.pot, draft.rake, draft.side_pots = None, None, []
        return None

    def _money(self, text: str) -> int:
        return from_text(text, self.thousands)

    def _read_seating(self, lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
        draft = self.draft
        draft.line = lines[0][0]
        stakes = read_header(lines[0][1], draft)
        if any(line.lower() == "hand cancelled" for _, line in lines):
            raise _unfinished("the hand was cancelled")
        seats = []
        rest: list[tuple[int, str]] = []
        for number, line in lines[1:]:
            if not rest and (seat := _SEAT.fullmatch(line[:1000])):
                seats.append((number, seat))
            elif seats:
                rest.append((number, line))
            elif table := _TABLE.match(line[:1000]):
                self._read_table(table)
            elif button := _BUTTON.search(line):
                draft.button_seat = int(button[1])
        if not rest and (seats or len(lines) < 3):
            raise _unfinished("the file stops before the blinds")
        if any(re.search(r",\d\d?$", text) for text in [*stakes, *(seat[3] for _, seat in seats)]):
            self.thousands = "."
        if draft.tournament:
            self.thousands = ",."
        draft.small_blind, draft.big_blind, draft.cap, draft.ante = map(self._money, stakes)
        for draft.line, seat in seats:
            self._read_seat(seat)
        self.longest_first = sorted(enumerate(draft.names), key=lambda item: -len(item[1]))
        return rest

    def _read_table(self, table: re.Match[str]) -> None:
        self.draft.details["table"] = table[1]
        if table[2]:
            self.draft.details["seat_count"] = int(table[2])
        if button := _BUTTON.search(table[3]):
            self.draft.button_seat = int(button[1])

    def _read_seat(self, seat: re.Match[str]) -> None:
        draft = self.draft
        if seat[2] in draft.names:
            raise malformed(f"two players are named {quoted(seat[2])}")
        player = draft.sit(int(seat[1]), seat[2], self._money(seat[3]))
        if seat[4]:
            draft.details.setdefault("_bounties", {})[seat[2]] = seat[4]
        # A tournament deals to a player who is away, but not to one who has just changed tables.
        if "out of hand" in seat[5] or ("sitting out" in seat[5] and not draft.tournament):
            draft.absent.add(player)

    def _read_play(self, line: str) -> None:
        draft = self.draft
        draft.sat_out |= not self.dealt and line.endswith(("sits out", "is sitting out"))
        if len(line) > 1000:
            draft.add(StepKind.NOTE, note=line)
        elif self._read_deed(line):
            return
        elif street := _STREET.fullmatch(line):
            self._read_street(street)
        elif refund := _REFUND.fullmatch(line):
            draft.add(StepKind.REFUND, self._player(refund[2]), self._money(refund[1]))
        elif not _CHAT.match(line) and line.startswith("Dealt to "):
            self._read_dealt(line)
        elif drop := _DROP.fullmatch(line):
            draft.add(StepKind.HOUSE_CHIPS, None, self._money(drop[1]))
        elif self._is_vital(line):
            known = any(line.startswith((f"{name}:", f"{name} ")) for name in draft.names)
            stranger = not known and not line.startswith(("***", "Uncalled", "Seat"))
            cause = "names a player who has no seat" if stranger else "cannot be read"
            raise malformed(f"the line {quoted(line, 100)} {cause}")
        elif line.startswith("*** "):
            self.dealt = True
        else:
            draft.add(StepKind.NOTE, note=line)

    def _is_vital(self, line: str) -> bool:
        if not _VITAL.search(line) or _CHAT.match(line):
            return False
        for _, name in self.longest_first:
            line = line.replace(name, "x") if _VITAL.search(name) else line
        return bool(_VITAL.search(line))

    def _read_deed(self, line: str) -> bool:
        # Names hold colons and keywords, so a line is matched against the seated players' names.
        for player, name in self.longest_first:
            if line.startswith(bare := name.lstrip()):
                deed = _SPACES.sub(" ", line[len(bare) :])
                for method, pattern in _PATTERNS:
                    if match := pattern.fullmatch(deed):
                        getattr(self, method)(player, match)
                        return True
        return False

    def _player(self, name: str) -> int:
        for player, known in self.longest_first:
            if known.strip() == name.strip():
                return player
        raise malformed(f"{quoted(name)} has no seat")

    def _read_dealt(self, line: str) -> None:
        dealt = _DEALT.fullmatch(line)
        if dealt and dealt[2] and line.removeprefix("Dealt to ") not in self.draft.names:
            self.draft.add(StepKind.HOLE, self._player(dealt[1]), cards=cards_of(dealt[2]))

    def _read_street(self, street: re.Match[str]) -> None:
        draft, run = self.draft, street[1] or RUNS[0]
        *earlier, latest = (cards_of(text) for text in re.findall(_CARDS, street[3]))
        size = {"FLOP": 0, "TURN": 3, "RIVER": 4}[street[2]]
        if not size:
            earlier, latest = [], sum(earlier, ()) + latest
        elif not earlier and len(latest) == size + 1:
            earlier, latest = [latest[:size]], latest[size:]
        # A later run starts from the cards that it shares with the first.
        so_far = self.boards.get(run, self.boards.get(RUNS[0], "")[: 3 * size])
        draft.deal_board(latest, RUNS.index(run), size)
        if earlier and not _same_board(stated := spell(sum(earlier, ())), so_far):
            draft.contradict(f"the board so far is given as {stated}", so_far.strip() or "no cards")
        self.boards[run] = f"{so_far}{spell(latest)} "[:30]

    def _fold(self, player: int, match: re.Match[str]) -> None:
        self.draft.add(StepKind.FORFEIT if match[1] else StepKind.FOLD, player)
        if match[2]:
            self.draft.add(StepKind.SHOW, player, cards=cards_of(match[2]))

    def _check(self, player: int, match: re.Match[str]) -> None:
        self.draft.add(StepKind.CHECK, player)

    def _call(self, player: int, match: re.Match[str]) -> None:
        self.draft.add(StepKind.CALL, player, self._money(match[1]), all_in=bool(match[2]))

    def _bet(self, player: int, match: re.Match[str]) -> None:
        self.draft.add(StepKind.BET, player, self._money(match[1]), all_in=bool(match[2]))

    def _raise(self, player: int, match: re.Match[str]) -> None:
        draft, total = self.draft, self._money(match[2])
        # Over a short big blind, rooms count from the chips that are out or from the full blind.
        bases = {max(draft.bets), max(*draft.bets, 0 if self.boards else draft.full_blind())}
        draft.add(StepKind.RAISE, player, total, all_in=bool(match[3]))
        if match[1] and total - self._money(match[1]) not in bases:
            expected = f"a raise of {draft.spell(total - max(bases))}"
            draft.contradict(f"a raise of {match[1]} does not make it {match[2]}", expected)

    def _post(self, player: int, match: re.Match[str]) -> None:
        draft, kind, amount = self.draft, _POSTS[match[1]], self._money(match[2])
        draft.button_blind |= match[1] == "button blind"
        posted = draft.posts.keys()
        # The blinds are written first. Later lines in the same words are newcomers' posts.
        if kind is StepKind.BIG_BLIND and kind in posted:
            # Club apps have no word for a straddle.
            kind = StepKind.STRADDLE if amount >= 2 * draft.full_blind() else StepKind.POST
        elif kind is StepKind.SMALL_BLIND and posted & {kind, StepKind.BIG_BLIND}:
            kind = StepKind.DEAD_POST
        elif kind is StepKind.POST and amount > draft.full_blind():
            draft.add(StepKind.DEAD_POST, player, amount - draft.full_blind())
            amount = draft.full_blind()
        draft.add(kind, player, amount, all_in=bool(match[3]))

    def _show(self, player: int, match: re.Match[str]) -> None:
        self.draft.add(StepKind.SHOW, player, cards=cards_of(match[1]) or (None, None))

    def _muck(self, player: int, match: re.Match[str]) -> None:
        self.draft.add(StepKind.MUCK, player, cards=cards_of(match[1] or ""))

    def _collect(self, player: int, match: re.Match[str]) -> None:
        self.draft.add(StepKind.COLLECT, player, self._money(match[1]))

    def _cash_out(self, player: int, match: re.Match[str]) -> None:
        self.cashed_out.add(player)
        fee = f"Cash Out Fee {match[2]}" if match[2] else ""
        self.draft.add(StepKind.CASH_OUT, player, self._money(match[1]), note=fee)

    def _settle_cash_out(self, player: int, match: re.Match[str]) -> None:
        sign = -1 if match[1].startswith("Pays") else 1
        self.draft.add(StepKind.CASH_OUT, player, sign * self._money(match[2]))

    def _sit_out(self, player: int, match: re.Match[str]) -> None:
        if not self.dealt and not self.draft.tournament:
            self.draft.absent.add(player)
        self.draft.add(StepKind.NOTE, note=self.draft.names[player] + match.string)

    def _keep_hidden(self, player: int, match: re.Match[str]) -> None:
        """An unopposed winner keeps his cards down, which changes nothing."""

    def _protect(self, player: int, match: re.Match[str]) -> None:
        reason = "a disconnected player is treated as all-in, which no rule book allows for"
        raise HistoryError(HistoryError.Code.UNSUPPORTED_GAME, reason)

    def _read_summary(self, line: str, whole: bool) -> None:
        draft, line = self.draft, line[:1000]
        if total := _TOTAL.match(line):
            draft.result_line = draft.line
            draft.pot = self._money(total[1])
            draft.side_pots = [self._money(amount) for amount in _POT.findall(total[2])]
            if fees := _FEE.findall(total[3]):
                draft.rake = sum(map(self._money, fees))
        elif line in RUNS:
            self.summary_run = line
        elif board := _BOARD.fullmatch(line):
            run = board[1] or self.summary_run
            dealt, stated = self.boards.get(run, "").strip(), spell(cards_of(board[2]))
            # Of a later run GGPoker lists only the cards that are its own.
            if not _same_board(stated, dealt) and not (run != RUNS[0] and dealt.endswith(stated)):
                draft.contradict(f"the summary gives the board as {stated}", dealt or "no board")
        elif (result := _RESULT.fullmatch(line)) and int(result[1]) in draft.seats:
            player = draft.seats.index(int(result[1]))
            if player not in self.in_summary:
                self._read_result(player, result[2].removeprefix(draft.names[player]), whole)
            if whole or player not in self.cashed_out:
                self.in_summary.add(player)

    def _read_result(self, player: int, text: str, whole: bool) -> None:
        draft = self.draft
        if text.endswith("is sitting out") and not draft.tournament:
            draft.absent.add(player)
        if disclosed := _DISCLOSED.search(text):
            kind = StepKind.SHOW if disclosed[1] == "showed" else StepKind.HOLE
            cards = cards_of(disclosed[2])
            if not any(
                s.kind is kind and (s.player, s.cards) == (player, cards) for s in draft.steps
            ):
                draft.add(kind, player, cards=cards or (None, None))
        won = sum(map(self._money, _WON.findall(text)))
        paid = [step for step in draft.steps if step.kind is StepKind.COLLECT]
        collected = sum(step.amount for step in paid if step.player == player)
        if won > collected and player in self.cashed_out:
            draft.add(StepKind.WITHHELD, player, won - collected)
        elif won > collected or (won and won < collected and whole):
            said = f"the summary has {draft.names[player]} win {draft.spell(won)}"
            draft.contradict(said, f"the {draft.spell(collected)} that he collects")


def _same_board(one: str, other: str) -> bool:
    """GGPoker may put the flop in another order when it repeats it."""
    first, second = one.split(), other.split()
    return sorted(first[:3]) == sorted(second[:3]) and first[3:] == second[3:]


def _unfinished(reason: str) -> HistoryError:
    return HistoryError(HistoryError.Code.UNFINISHED, reason)
