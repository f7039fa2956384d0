"""The grammar of the lines below the first. Most come again and again, so readings are kept."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from ..._money import from_text
from ..._step import Cards, StepKind, cards_of
from ._header import MONEY

#: A longer line is chat, whatever it looks like.
LONGEST = 1000

RUNS = ("FIRST", "SECOND", "THIRD", "FOURTH")
_RUN = f"(?:({'|'.join(RUNS)}) )?"
_CARDS = r"\[([^][]*)\]"

TABLE = re.compile(r"Table (?:ID )?'(.*)'(?:\(\d+\))?(?:\s+(\d\d?)-[Mm]ax)?(.*)")
BUTTON = re.compile(r"Seat #(\d{1,3}) is the button")
SEAT = re.compile(rf"Seat (\d{{1,3}}): (.+) \({MONEY} in [Cc]hips(?:, ([^()]*) bounty)?\)([^:]*)")
STREET = re.compile(rf"\*\*\* {_RUN}(FLOP|TURN|RIVER) \*\*\*((?:\s*{_CARDS})+)")
BRACKETS = re.compile(_CARDS)
REFUND = re.compile(rf"Uncalled bet \({MONEY}\) returned to (.+)")
DEALT = re.compile(rf"Dealt to (.+) {_CARDS}")
DROP = re.compile(rf"(?:Cash Drop to Pot\s?: total|STP added:) {MONEY}")
TOTAL = re.compile(rf"Total pot\s?:?\s*{MONEY}([^|]*)(.*)", re.IGNORECASE)
POT = re.compile(rf"(?:Main|Side) pot(?:-\d+)?:?\s*{MONEY}")
FEE = re.compile(rf"\|\s*(?:Rake|Jackpot|Bingo|Fortune|Tax|Splash Fee):?\s*{MONEY}")
BOARD = re.compile(rf"{_RUN}Board\s?:?\s*{_CARDS}")
#: A line that moves chips or cards must be understood; any other is only news.
VITAL = re.compile(
    r":\s+(?:posts|straddle|folds|checks|calls|bets|raises|shows|mucks|discards)\b"
    r"| collected \S+ from |^Uncalled bet|^\*\*\* (?:\w+ )?(?:FLOP|TURN|RIVER)"
    r"|^Seat \d+: .* in chips",
    re.IGNORECASE,
)

_POSTS = {
    "ante": StepKind.ANTE,
    "small blind": StepKind.SMALL_BLIND,
    "big blind": StepKind.BIG_BLIND,
    "button blind": StepKind.BIG_BLIND,
    "small & big blinds": StepKind.POST,
    "missed blind": StepKind.DEAD_POST,
    "dead blind": StepKind.DEAD_POST,
    "straddle": StepKind.STRADDLE,
}
_AMOUNT = MONEY.replace(r"(\d", r"(?P<amount>\d", 1)
_PLAIN = r"\$?([0-9]+(?:\.[0-9][0-9])?)"
_BY = MONEY.replace(r"(\d", r"(?P<by>\d", 1)
_HELD = r"\[(?P<cards>[^][]*)\]"
_ALL_IN = (
    rf"(?P<all_in> and is all[- ]in)?(?: and has reached the {MONEY} cap)?(?: \(disconnect\))?"
)
_POST = rf": (?:posts )?(?:the |an? )?(?P<word>{'|'.join(_POSTS)})(?: of)? {_AMOUNT}{_ALL_IN}"
#: What may follow a player's name, each with a word that the line must hold.
_DEEDS = [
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
#: Most lines that have not been seen before are one of these.
_USUAL_WAGER = re.compile(rf": (?:(calls|bets)|raises {_PLAIN} to) {_PLAIN}")
_WAGERS = {"calls": StepKind.CALL, "bets": StepKind.BET, None: StepKind.RAISE}
_DISCLOSED = re.compile(rf"\b(showed|mucked) {_CARDS}")
_WON = re.compile(rf"\b(?:won|collected) \({MONEY}\)")


class Deed(NamedTuple):
    """What a line says that a player did."""

    kind: StepKind
    amount: int
    cards: Cards
    all_in: bool
    #: Which post, cash-out or news it is.
    word: str
    #: How much a raise says that it adds.
    by: int | None


@lru_cache(maxsize=4096)
def deed_of(text: str, thousands: str) -> Deed | None:
    """Read the part of a line that follows a player's name."""
    if usual := _USUAL_WAGER.fullmatch(text):
        verb, by, amount = usual.groups()
        added = from_text(by, thousands) if by else None
        return Deed(_WAGERS[verb], from_text(amount, thousands), (), False, "", added)
    text = " " * text[:1].isspace() + " ".join(text.split())
    for needed, kind, pattern in _DEEDS:
        if needed in text and (match := pattern.fullmatch(text)):
            said = match.groupdict().get
            amount, by, cards, word = said("amount"), said("by"), said("cards"), said("word") or ""
            return Deed(
                _POSTS.get(word, kind),
                from_text(amount, thousands) if amount else 0,
                cards_of(cards) if cards else (),
                bool(said("all_in")),
                word,
                from_text(by, thousands) if by else None,
            )
    return None


@lru_cache(maxsize=1024)
def seat_of(line: str) -> tuple[str, ...] | None:
    """The number, the name, the stack, any bounty, and the rest of the line."""
    seat = SEAT.fullmatch(line)
    return seat.groups("") if seat else None


class Fate(NamedTuple):
    """What the summary says of a player."""

    won: int
    #: ``SHOW`` for cards that they showed, ``HOLE`` for cards that they mucked.
    disclosed: StepKind | None
    cards: Cards
    sitting_out: bool


@lru_cache(maxsize=1024)
def fate_of(text: str, thousands: str) -> Fate:
    won = sum([from_text(amount, thousands) for amount in _WON.findall(text)])
    if held := _DISCLOSED.search(text):
        kind = StepKind.SHOW if held[1] == "showed" else StepKind.HOLE
        return Fate(won, kind, cards_of(held[2]), False)
    return Fate(won, None, (), text.endswith("is sitting out"))
