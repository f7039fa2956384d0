"""The grammar of the lines below the first."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Final

from ..._money import from_text
from ..._step import Cards, StepKind, cards_of
from ._header import MONEY

#: A longer line is chat, whatever it looks like.
LONGEST: Final = 1000

RUNS: Final = ("FIRST", "SECOND", "THIRD", "FOURTH")
_RUN: Final = f"(?:({'|'.join(RUNS)}) )?"
_CARDS: Final = r"\[([^][]*)\]"

TABLE: Final = re.compile(r"Table (?:ID )?'(.*)'(?:\(\d+\))?(?:\s+(\d\d?)-[Mm]ax)?(.*)")
BUTTON: Final = re.compile(r"Seat #(\d{1,3}) is the button")
#: The number, the name, the stack, any bounty, and the rest of the line.
SEAT: Final = re.compile(
    rf"Seat (\d{{1,3}}): (.+) \({MONEY} in [Cc]hips(?:, ([^()]*) bounty)?\)([^:]*)"
)
STREET: Final = re.compile(rf"\*\*\* {_RUN}(FLOP|TURN|RIVER) \*\*\*((?:\s*{_CARDS})+)")
BRACKETS: Final = re.compile(_CARDS)
REFUND: Final = re.compile(rf"Uncalled bet \({MONEY}\) returned to (.+)")
DEALT: Final = re.compile(rf"Dealt to (.+) {_CARDS}")
DROP: Final = re.compile(rf"(?:Cash Drop to Pot\s?: total|STP added:) {MONEY}")
TOTAL: Final = re.compile(rf"Total pot\s?:?\s*{MONEY}([^|]*)(.*)", re.IGNORECASE)
POT: Final = re.compile(rf"(?:Main|Side) pot(?:-\d+)?:?\s*{MONEY}")
FEE: Final = re.compile(rf"\|\s*(?:Rake|Jackpot|Bingo|Fortune|Tax|Splash Fee):?\s*{MONEY}")
BOARD: Final = re.compile(rf"{_RUN}Board\s?:?\s*{_CARDS}")
#: A line that moves chips or cards must be understood; any other is only news.
VITAL: Final = re.compile(
    r":\s+(?:posts|straddle|folds|checks|calls|bets|raises|shows|mucks|discards)\b"
    r"| collected \S+ from |^Uncalled bet|^\*\*\* (?:\w+ )?(?:FLOP|TURN|RIVER)"
    r"|^Seat \d+: .* in chips",
    re.IGNORECASE,
)

_POSTS: Final = {
    "ante": StepKind.ANTE,
    "small blind": StepKind.SMALL_BLIND,
    "big blind": StepKind.BIG_BLIND,
    "button blind": StepKind.BIG_BLIND,
    "small & big blinds": StepKind.POST,
    "missed blind": StepKind.DEAD_POST,
    "dead blind": StepKind.DEAD_POST,
    "straddle": StepKind.STRADDLE,
}
_AMOUNT: Final = MONEY.replace(r"(\d", r"(?P<amount>\d", 1)
_PLAIN: Final = r"\$?([0-9]+(?:\.[0-9][0-9])?)"
_BY: Final = MONEY.replace(r"(\d", r"(?P<by>\d", 1)
_HELD: Final = r"\[(?P<cards>[^][]*)\]"
_ALL_IN: Final = (
    rf"(?P<all_in> and is all[- ]in)?(?: and has reached the {MONEY} cap)?(?: \(disconnect\))?"
)
_POST: Final = (
    rf": (?:posts )?(?:the |an? )?(?P<word>{'|'.join(_POSTS)})(?: of)? {_AMOUNT}{_ALL_IN}"
)
#: What may follow a player's name, each with a word that the line must hold.
_DEEDS: Final = [
    (word, StepKind(kind), re.compile(pattern))
    for word, kind, pattern in (
        ("calls", "call", rf": calls {_AMOUNT}{_ALL_IN}"),
        ("raises", "raise", rf": raises (?:{_BY} )?to {_AMOUNT}{_ALL_IN}"),
        (
            "collected",
            "collect",
            rf" collected {_AMOUNT} from (?:the )?(?:main |side )?pot(?:-\d+)?",
        ),
        ("shows", "show", rf": shows {_HELD}(?: \(.*\))?"),
        ("et", "bet", rf": (?:bets|Bet & Muck) {_AMOUNT}{_ALL_IN}"),
        ("folds", "fold", rf": (?:Bet & Muck )?folds(?: {_HELD})?"),
        ("checks", "check", r": checks(?: \(disconnect\))?"),
        ("", "post", _POST),
        ("mucks", "muck", rf": mucks(?: hand)?(?: {_HELD})?"),
        ("folds", "forfeit", rf": (?:Bet & Muck )?folds \(disconnect\)(?: {_HELD})?"),
        (
            "cashed",
            "cash_out",
            rf" cashed out the hand for {_AMOUNT}(?: \| (?P<word>Cash Out Fee .*))?",
        ),
        ("Cashout", "cash_out", rf": (?P<word>Receives Cashout|Pays Cashout Risk) \({_AMOUNT}\)"),
        ("", "note", r":? (?P<word>sits out|is sitting out|is being treated as all-in)"),
        ("show", "note", r": (?P<word>doesn't show hand)"),
    )
]
#: The lines whose amounts vary the most, in their usual spelling.
_USUAL: Final = re.compile(
    rf": (?:(calls|bets)|raises {_PLAIN} to) {_PLAIN}| collected {_PLAIN} from pot"
)
_COLLECT: Final = StepKind.COLLECT
_WAGERS: Final = {"calls": StepKind.CALL, "bets": StepKind.BET, None: StepKind.RAISE}
DISCLOSED: Final = re.compile(rf"\b(showed|mucked) {_CARDS}")
WON: Final = re.compile(rf"\b(?:won|collected) \({MONEY}\)")


class Deed:
    """What a line says that a player did."""

    def __init__(self, kind: StepKind, amount: int, by: int | None) -> None:
        self.kind, self.amount = kind, amount
        #: How much a raise says that it adds.
        self.by = by
        self.cards: Cards = ()
        self.all_in = False
        #: Which post, cash-out or news it is.
        self.word = ""


def deed_of(text: str, thousands: str) -> Deed | None:
    """Read the part of a line that follows a player's name."""
    if usual := _USUAL.fullmatch(text):
        verb, by, amount, won = usual.groups()
        if won:
            return Deed(_COLLECT, from_text(won), None)
        return Deed(_WAGERS[verb], from_text(amount), from_text(by) if by else None)
    return _any_deed(text, thousands)


@lru_cache(maxsize=256)
def _any_deed(text: str, thousands: str) -> Deed | None:
    text = " " * text[:1].isspace() + " ".join(text.split())
    for needed, kind, pattern in _DEEDS:
        if needed in text and (match := pattern.fullmatch(text)):
            said = match.groupdict().get
            amount, by, cards, word = said("amount"), said("by"), said("cards"), said("word") or ""
            deed = Deed(
                _POSTS.get(word, kind),
                from_text(amount, thousands) if amount else 0,
                from_text(by, thousands) if by else None,
            )
            deed.cards, deed.all_in, deed.word = cards_of(cards or ""), bool(said("all_in")), word
            return deed
    return None
