"""The first line of a hand: where it is, and which game it names, for what stakes and when."""

from __future__ import annotations

import datetime
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from ...._util import quoted
from ....rules import Variant
from ....rules._internal import HOLDEM
from ..._customs import Customs
from ..._errors import malformed, unsupported
from ..._money import SYMBOLS
from .._draft import Draft
from .._format import split

# Both rooms allow a bet and three raises in fixed limit, and rake well under a fifth.
CUSTOMS = Customs(notes_are_lines=True, most_bets=4, most_rake=20)
_ROOMS = {"pokerstars": "PokerStars", "poker": "GGPoker"}
_OTHER_ROOM = replace(CUSTOMS, known=False)

_SIGN = r"[$£¥\u20a0-\u20c0]"
#: An amount with any currency sign around it. The group is the number alone.
MONEY = rf"(?:Rs\.?\s?|[A-Z]{{0,2}}{_SIGN}\s?)?(\d(?:\d|[.,'\u2019\s](?=\d))*+)(?:\s?{_SIGN})?"

_NUMBER = re.compile(r"#\w{1,40}+:")
_TITLE = r"(?:Home Game Hand|Home Game|Zoom Hand|Rush Hand|Hand|Game|HAND|GAME) #(\w{1,40}+):"
_ROOM = r"(?:PokerStars|POKERSTARS|Poker)"
_THEN_TABLE = r"(?=[^\n]{0,500}+\n[\s>]{0,50}+Table )"
_NO_PLAYER = r"(?!:| (?:posts|folds|checks|calls|bets|raises|shows|mucks|doesn't|collected)\b)"
_FIRST_LINE = re.compile(
    rf"[ \t>]{{0,50}}+(?:{_ROOM} {_TITLE}{_NO_PLAYER}|[\w. ]{{1,30}}? {_TITLE}{_THEN_TABLE})"
)
#: After a crash the client goes on with the next hand in mid-line.
_MID_LINE = re.compile(rf"{_ROOM} {_TITLE}{_THEN_TABLE}")

_HEADER = re.compile(rf"(PokerStars|.*?) {_TITLE}\s*(?:\{{.*\}})?(.*)")
_DATE = re.compile(r"(\d{4})[/-](\d\d?)[/-](\d\d?)[-\s]+(\d\d?):(\d\d)(?::(\d\d))?\s?\(?([A-Z]*)")
_GAME = re.compile(
    r"(?P<holdem>Hold['\u2019`]?em|Short\s?Deck|\b[NPF]LHE?\b)"
    r"|(?P<omaha>(?:\b(?P<cards>[456])[\s-]Card\s)?Omaha|\b[NPF]LO-?(?P<digits>[456]?8?)\b)"
    r"|Stud|Razz|Badugi|Draw|Courchevel|Fusion|Pineapple|Irish|Power Up",
    re.IGNORECASE,
)
_HIGH_LOW = re.compile(r"\s?(?:Hi[/\s-]?Lo|High[/\s-]Low|H/L|/?8\b)", re.IGNORECASE)
_TWIST = re.compile(r"(Split|Unfold|Swap|Deep Water|Tempest)\s$", re.IGNORECASE)
_LIMIT = re.compile(r"\b(No|Pot|)[\s-]?Limit\b", re.IGNORECASE)
_BLINDS = re.compile(rf"(?:\(|,\s){MONEY}\s?/\s?{MONEY}")
_BUTTON_BLIND = re.compile(rf"\((?:Button Blind\s)?{MONEY}")
_CAP = re.compile(rf"-\s{MONEY}\sCap")
_ANTE = re.compile(rf"-\sAnte\s{MONEY}")
_TOURNAMENT = re.compile(r"Tournament #(\w+),?(.*)", re.IGNORECASE)
_LEVEL = re.compile(r"Level\s?(?:(\d{1,4})|([IVXLC]{1,12}))\b", re.IGNORECASE)
_CODE = re.compile(r"\s([A-Z]{3})\)")
_CODE_AT_THE_END = re.compile(r"\[([A-Z]{3})\]$")
ROMAN = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def find(head: str) -> int | None:
    return next(_starts(_plain_spaces(head)), None)


def cut(chunks: Iterator[str], line: int) -> Iterator[tuple[int, str]]:
    return split(map(_plain_spaces, chunks), line, _starts)


def _plain_spaces(text: str) -> str:
    """Text that came through a web page or an e-mail has no-break spaces."""
    return text.replace("\xa0", " ")


def _starts(text: str) -> Iterator[int]:
    """Where each hand starts. Its number is looked for first, which is much the quicker."""
    for number in _NUMBER.finditer(text):
        at = number.start()
        line = text.rfind("\n", max(at - 100, 0), at) + 1
        first = _FIRST_LINE.match(text, line) if line or at <= 100 else None
        if not first or first.end() != number.end():
            first = _MID_LINE.search(text, max(at - 30, 0), at + 700)
        if first and first.end() == number.end():
            yield first.start()


class _Game(NamedTuple):
    """What a first line says between the hand's number and its date."""

    limit: str
    variant: Variant
    short_deck: bool
    button_blind: bool
    currency: str | None
    #: The two stakes, the cap and the ante, as written.
    amounts: tuple[str, ...]
    #: The details of a tournament.
    tournament: dict[str, Any]


def read_header(line: str, draft: Draft) -> tuple[str, ...]:
    """Note what the line says, and return its amounts: the two stakes, the cap and the ante."""
    header = _HEADER.match(line[:1000])
    if not header:
        raise malformed("this hand's first line, with its number and stakes, is missing or damaged")
    room, draft.id, rest = header.groups()
    draft.customs = CUSTOMS if room.lower() in _ROOMS else _OTHER_ROOM
    draft.details["venue"], draft.details["hand"] = _ROOMS.get(room.lower(), room), draft.id
    code = _CODE_AT_THE_END.match(rest[-5:]) if rest.endswith("]") else None
    for date in _DATE.finditer(rest):
        # A tournament's own name may hold a date.
        if rest.find("(", date.end()) < 0 or not _GAME.search(rest, date.start()):
            rest = rest[: date.start()]
            _read_date(date, draft)
            break
    game = _game(rest)
    draft.limit, draft.stakes_are_bets = game.limit, game.limit == "FL"
    draft.variant, draft.short_deck = game.variant, game.short_deck
    draft.button_blind, draft.tournament = game.button_blind, bool(game.tournament)
    draft.currency = None if game.tournament else code[1] if code else game.currency
    draft.details |= game.tournament
    return game.amounts


def _read_date(date: re.Match[str], draft: Draft) -> None:
    year, month, day, hour, minute, second = [int(part) for part in date.groups("0")[:6]]
    try:
        draft.set_time(datetime.datetime(year, month, day, hour, minute, second), date[7])
    except ValueError:
        raise malformed(f"there is no such time as {date[0].strip()}") from None


@lru_cache(maxsize=256)
def _game(text: str) -> _Game:
    # A tournament's own name may hold any of these words, so the last game counts.
    *_, game = None, *_GAME.finditer(text)
    if not game:
        raise malformed(f"the first line names no game that can be read: {quoted(text.strip())}")
    before, after = text[: game.start()], text[game.end() :]
    if twist := _TWIST.search(before):
        raise unsupported(f"{twist[1]} {game[0]}")
    variant, limit = _variant(game, after), _limit(before, game[0], after)
    short_deck = game[0].lower().startswith("short") or before.rstrip().endswith("6+")
    stakes = _BLINDS.search(after) or _BUTTON_BLIND.search(after)
    if not stakes:
        raise malformed("the first line gives no stakes, such as ($0.05/$0.10)")
    signs = (code for code, sign in SYMBOLS.items() if sign in stakes[0].replace("Rs", "₹"))
    currency = code[1] if (code := _CODE.search(after)) else next(signs, None)
    on_button = stakes.re is _BUTTON_BLIND
    others = [found[1] if found else "0" for found in (_CAP.search(after), _ANTE.search(after))]
    amounts = (*["0"] * on_button, *stakes.groups(), *others)
    return _Game(limit, variant, short_deck, on_button, currency, amounts, _event(before, after))


def _variant(game: re.Match[str], after: str) -> Variant:
    if game["holdem"]:
        return Variant(low=8) if _HIGH_LOW.match(after) else HOLDEM
    if not game["omaha"]:
        raise unsupported(game[0])
    digits = game["cards"] or game["digits"] or ""
    low = 8 if "8" in digits or _HIGH_LOW.match(after) else None
    return Variant(int(digits.removesuffix("8") or 4), must_play=2, low=low)


def _limit(before: str, game: str, after: str) -> str:
    if "(NL postflop)" in after:
        return "NL"  # The pot limit before the flop goes unchecked.
    limits = _LIMIT.findall(after)
    if len(limits) > 1:
        raise unsupported("a game whose limit changes after the flop")
    if not limits and game[:2].upper() in ("NL", "PL", "FL"):
        return game[:2].upper()
    if not (limits := limits or _LIMIT.findall(before)[-1:]):
        raise malformed("the first line does not say No Limit, Pot Limit or Limit")
    return {"no": "NL", "pot": "PL", "": "FL"}[limits[0].lower()]


def _event(before: str, after: str) -> dict[str, Any]:
    if not (tournament := _TOURNAMENT.search(before)):
        return {}
    details: dict[str, Any] = {"_tournament_id": tournament[1]}
    if event := re.sub(r"(Mixed [^(]*|HORSE |HOSE |8-Game )\($|6\+\s$", "", tournament[2]).strip():
        details["event"] = event
    if level := _LEVEL.search(after):
        numerals = re.findall("XC|XL|IX|IV|.", (level[2] or "").upper())
        details["level"] = int(level[1] or sum(ROMAN[numeral] for numeral in numerals))
    return details
