"""Read one hand of room text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final

from ...._util import quoted
from ..._errors import HistoryError, foreign, malformed, unfinished
from ..._money import from_text
from ..._record import History
from ..._step import FORCED_BETS, StepKind, cards_of, spell
from .._draft import Draft
from .._finish import finish
from .._format import Piece, Plugins, check_length
from . import _lines
from ._header import CUSTOMS, read_header
from ._lines import LONGEST, RUNS, Deed, deed_of
from ._summary import Summary, same_board

_SIZES: Final = {"FLOP": 0, "TURN": 3, "RIVER": 4}
_DECIMAL_COMMA: Final = re.compile(r",\d\d?(?: |$)")
_AS_WRITTEN: Final = frozenset((StepKind.CHECK, StepKind.CALL, StepKind.BET, StepKind.MUCK))
#: Half of all lines, which move no chip and need no grammar.
_PASSES: Final = {"folds": StepKind.FOLD, "checks": StepKind.CHECK}
_KEYWORDS: Final = "*** ", "Dealt to ", "Uncalled bet "
_FOLDS: Final = frozenset((StepKind.FOLD, StepKind.FORFEIT))
_SMALL: Final = StepKind.SMALL_BLIND
_BIG: Final = StepKind.BIG_BLIND
_NOTE: Final = StepKind.NOTE
_RAISE: Final = StepKind.RAISE
_COLLECT: Final = StepKind.COLLECT
_POST: Final = StepKind.POST


def read(piece: Piece, plugins: Plugins) -> Iterator[History]:
    """Yield the hand; then refuse what follows it, if that is a hand without a first line."""
    text, draft = piece.content, Draft(CUSTOMS, piece.file, piece.line, str(piece.number))
    try:
        with draft:
            check_length(text)
            stray = _Reader(draft).read(_lines_of(text), text.endswith("\n"))
            history = finish(draft)
    except HistoryError as error:
        if error.code is HistoryError.Code.MALFORMED and not draft.customs.known:
            error.code = HistoryError.Code.UNSUPPORTED_GAME
            error.reason = foreign(draft.details["venue"], error.reason)
        raise
    yield history
    if stray:
        raise malformed("this hand's first line is missing or damaged", stray)


def _lines_of(text: str) -> list[str]:
    rows = text.split("\n")
    in_total = "Total pot" in rows[-1] and not _lines.FEE.search(rows[-1])
    if in_total or "*** SUMMARY" not in text:
        rows.pop()  # The file stops in mid-line, perhaps in the middle of a number.
    if text.lstrip().startswith(">"):
        rows = [row.lstrip("> \t") for row in rows]
    lines = [row.strip() for row in rows]
    while lines and not lines[-1]:
        lines.pop()
    return lines


def _has_decimal_comma(amounts: list[str]) -> bool:
    return any("," in amount and _DECIMAL_COMMA.search(amount) for amount in amounts)


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.thousands = ","
        self.players: dict[str, int] = {}
        #: Whether no name holds a colon, or starts as a line of the dealer's does.
        self.plain_names = True
        self.dealt = False
        self.summary = Summary(draft, self.thousands)

    def read(self, lines: list[str], whole: bool) -> int | None:
        """Fill in the draft, and return the line where a second hand begins, if one does."""
        draft = self.draft
        if not lines:
            raise unfinished("the file stops in the hand's first line")
        self._read_play(lines[self._read_seating(lines) :])
        rest = lines[draft.line - draft.first_line + 1 :]
        return self.summary.read(rest, None if whole else draft.first_line + len(lines) - 1)

    def _money(self, text: str) -> int:
        return from_text(text, self.thousands)

    def _read_seating(self, lines: list[str]) -> int:
        """Read down to the last seat, and return the index of the line after it."""
        draft, seats, end = self.draft, [], len(lines)
        stakes = read_header(lines[0], draft)
        for index, line in enumerate(lines):
            if line.startswith("Seat ") and (seat := _lines.SEAT.fullmatch(line, 0, LONGEST)):
                seats.append((draft.first_line + index, seat.groups("")))
            elif seats and line:
                end = index
                break
            elif index:
                self._read_table(line[:LONGEST])
        if end == len(lines) and (seats or len(lines) < 3):
            raise unfinished("the file stops before the blinds")
        if draft.tournament:
            self.thousands = ",."
        elif _has_decimal_comma([*stakes, *[seat[2] for _, seat in seats]]):
            self.thousands = "."
        self.summary.thousands = self.thousands
        draft.small_blind, draft.big_blind, draft.cap, draft.ante = [self._money(x) for x in stakes]
        for draft.line, (number, name, stack, bounty, rest) in seats:
            if name in draft.names:
                raise malformed(f"two players are named {quoted(name)}")
            player = draft.sit(int(number), name, from_text(stack, self.thousands))
            self.players.setdefault(name.lstrip(), player)
            self.summary.seated["Seat " + number] = player
            if ":" in name or name.lstrip().startswith(("*", "Dealt", "Uncalled")):
                self.plain_names = False
            if bounty or rest:
                self._read_standing(player, bounty, rest)
        draft.line = draft.first_line + end - 1
        return end

    def _read_table(self, line: str) -> None:
        if table := _lines.TABLE.match(line):
            self.draft.details["table"], line = table[1], table[3]
            if table[2]:
                self.draft.details["seat_count"] = int(table[2])
        if button := _lines.BUTTON.search(line):
            self.draft.button_seat = int(button[1])

    def _read_standing(self, player: int, bounty: str, rest: str) -> None:
        draft = self.draft
        if bounty:
            draft.details.setdefault("_bounties", {})[draft.names[player]] = bounty
        # A tournament deals to a player who is away, but not to one who has just changed tables.
        if "out of hand" in rest or ("sitting out" in rest and not draft.tournament):
            draft.absent.add(player)

    def _read_play(self, lines: list[str]) -> None:
        """Read down to the summary."""
        draft, players = self.draft, self.players if self.plain_names else {}
        for line in lines:
            draft.line += 1
            name, _, words = line.partition(": ")
            if name in players and words in _PASSES:
                draft.add(_PASSES[words], players[name])
            elif line == "*** SUMMARY ***":
                draft.paid_out = True
                return
            elif len(line) > LONGEST:
                draft.add(_NOTE, note=line)
            elif name in players and (deed := deed_of(line[len(name) :], self.thousands)):
                self._do(players[name], deed, line)
            elif players and line.startswith(_KEYWORDS):
                self._read_other(line)
            elif line:
                self._read_any(line)

    def _read_any(self, line: str) -> None:
        # Names hold colons and keywords, so the line is matched against the seated players'.
        names = [name for name in self.players if line.startswith(name)]
        for name in sorted(names, key=len, reverse=True) if len(names) > 1 else names:
            if deed := deed_of(line[len(name) :], self.thousands):
                return self._do(self.players[name], deed, line)
        return self._read_other(line)

    def _read_other(self, line: str) -> None:
        draft = self.draft
        if line in ("*** HOLE CARDS ***", "*** SHOW DOWN ***", "*** SHOWDOWN ***"):
            self.dealt = True
        elif line[0] == "*" and (street := _lines.STREET.fullmatch(line)):
            self._read_street(street)
        elif line[0] == "U" and (refund := _lines.REFUND.fullmatch(line)):
            draft.add(StepKind.REFUND, self._player(refund[2]), self._money(refund[1]))
        elif line.startswith("Dealt to ") and ' said, "' not in line:
            dealt = _lines.DEALT.fullmatch(line)
            if dealt and dealt[2] and line.removeprefix("Dealt to ") not in draft.names:
                draft.add(StepKind.HOLE, self._player(dealt[1]), 0, cards_of(dealt[2]))
        elif drop := _lines.DROP.fullmatch(line):
            draft.add(StepKind.HOUSE_CHIPS, None, self._money(drop[1]))
        elif line.lower() == "hand cancelled":
            raise unfinished("the hand was cancelled")
        elif self._is_vital(line):
            known = any(line.startswith((f"{name}:", f"{name} ")) for name in draft.names)
            stranger = not known and not line.startswith(("***", "Uncalled", "Seat"))
            cause = "names a player who has no seat" if stranger else "cannot be read"
            raise malformed(f"the line {quoted(line, 100)} {cause}")
        elif line.startswith("*** "):
            self.dealt = True
        else:
            draft.sat_out |= not self.dealt and line.endswith(("sits out", "is sitting out"))
            draft.add(_NOTE, note=line)

    def _is_vital(self, line: str) -> bool:
        if ' said, "' in line or not _lines.VITAL.search(line):
            return False
        for name in sorted(self.draft.names, key=len, reverse=True):
            line = line.replace(name, "x") if _lines.VITAL.search(name) else line
        return bool(_lines.VITAL.search(line))

    def _player(self, name: str) -> int:
        if name in self.players:
            return self.players[name]
        for known, player in self.players.items():
            if known.strip() == name.strip():
                return player
        raise malformed(f"{quoted(name)} has no seat")

    def _read_street(self, street: re.Match[str]) -> None:
        draft, run, size = self.draft, street[1] or RUNS[0], _SIZES[street[2]]
        # The board so far may be repeated, in brackets of its own or not.
        *before, last = _lines.BRACKETS.findall(street[3])
        cards = cards_of(" ".join(before))
        repeated = len(cards)
        cards += cards_of(last)
        if not size or (not repeated and len(cards) == size + 1):
            repeated = size
        earlier, latest = cards[:repeated], cards[repeated:]
        # A later run starts from the cards that it shares with the first.
        so_far = self.summary.boards.get(run) or self.summary.boards.get(RUNS[0], ())[:size]
        draft.deal_board(latest, RUNS.index(run), size)
        if earlier and not same_board(earlier, so_far):
            said = f"the board so far is given as {spell(earlier)}"
            draft.contradict(said, spell(so_far) or "no cards")
        self.summary.boards[run] = (so_far + latest)[:10]

    def _do(self, player: int, deed: Deed, line: str) -> None:
        draft = self.draft
        kind, amount, cards, word = deed.kind, deed.amount, deed.cards, deed.word
        if kind in _AS_WRITTEN:
            draft.add(kind, player, amount, cards, deed.all_in)
        elif kind in FORCED_BETS:
            self._post(player, deed)
        elif kind is _RAISE:
            self._raise(player, deed)
        elif kind is _COLLECT:
            self.summary.collected[player] = self.summary.collected.get(player, 0) + amount
            draft.add(kind, player, amount)
        elif kind in _FOLDS:
            draft.add(kind, player)
            if cards:
                draft.add(StepKind.SHOW, player, 0, cards)
        elif kind is StepKind.SHOW:
            draft.add(kind, player, 0, cards or (None, None))
        elif kind is StepKind.CASH_OUT:
            self._cash_out(player, amount, word)
        elif word == "is being treated as all-in":
            reason = "a disconnected player is treated as all-in, which no rule book allows for"
            raise HistoryError(HistoryError.Code.UNSUPPORTED_GAME, reason)
        elif word != "doesn't show hand":
            draft.sat_out |= not self.dealt
            if not self.dealt and not draft.tournament:
                draft.absent.add(player)
            draft.add(_NOTE, note=line)

    def _raise(self, player: int, deed: Deed) -> None:
        draft, total, by = self.draft, deed.amount, deed.by
        bet = max(draft.bets)
        draft.add(deed.kind, player, total, (), deed.all_in)
        # Other rooms give the chips added, or the total twice.
        if by is None or total - by == bet or not draft.customs.known:
            return
        # Over a short big blind, rooms count from the chips that are out or from the full blind.
        bet = bet if self.summary.boards else max(bet, draft.full_blind())
        if total - by != bet:
            said = f"a raise of {draft.spell(by)} does not make it {draft.spell(total)}"
            draft.contradict(said, f"a raise of {draft.spell(total - bet)}")

    def _post(self, player: int, deed: Deed) -> None:
        draft, kind, amount = self.draft, deed.kind, deed.amount
        draft.button_blind |= deed.word == "button blind"
        # The blinds are written first. Later lines in the same words are newcomers' posts.
        if kind is _BIG and _BIG in draft.posted:
            # Club apps have no word for a straddle.
            kind = StepKind.STRADDLE if amount >= 2 * draft.full_blind() else StepKind.POST
        elif kind is _SMALL and (_SMALL in draft.posted or _BIG in draft.posted):
            kind = StepKind.DEAD_POST
        elif kind is _POST and amount > draft.full_blind():
            draft.add(StepKind.DEAD_POST, player, amount - draft.full_blind())
            amount = draft.full_blind()
        draft.add(kind, player, amount, (), deed.all_in)

    def _cash_out(self, player: int, amount: int, word: str) -> None:
        """GGPoker settles a cash-out beside the pot. PokerStars keeps the pot in return."""
        if word.startswith(("Receives", "Pays")):
            self.draft.add(StepKind.CASH_OUT, player, -amount if "Pays" in word else amount)
        else:
            self.summary.cashed_out.add(player)
            self.draft.add(StepKind.CASH_OUT, player, amount, note=word)
