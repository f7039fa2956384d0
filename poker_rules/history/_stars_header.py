"""The first line of a PokerStars or GGPoker hand: which game, for what stakes, and when."""

from __future__ import annotations

import datetime
import re

from .._util import quoted
from ._draft import Draft
from ._errors import malformed, unsupported
from ._money import SYMBOLS

_SIGN = r"[$£¥\u20a0-\u20c0]"
#: An amount with any currency sign around it. The group is the number alone.
MONEY = rf"(?:Rs\.?\s?|[A-Z]{{0,2}}{_SIGN}\s?)?(\d(?:\d|[.,'\u2019\s](?=\d))*+)(?:\s?{_SIGN})?"

_TITLE = r"(?:Home Game Hand|Home Game|Zoom Hand|Rush Hand|Hand|Game|HAND|GAME) #(\w{1,40}+):"
_ROOM = r"(?:PokerStars|POKERSTARS|Poker)"
_THEN_TABLE = r"(?=[^\n]{0,500}+\n[\s>]{0,50}+Table )"
_NO_PLAYER = r"(?!:| (?:posts|folds|checks|calls|bets|raises|shows|mucks|doesn't|collected)\b)"

#: Where a hand starts. After a crash the client goes on with the next hand in mid-line, and
#: other rooms' converters write the same text under their own names.
BOUNDARY = re.compile(
    rf"^[ \t>]{{0,50}}+(?:{_ROOM} {_TITLE}{_NO_PLAYER}|[\w. ]{{1,30}}? {_TITLE}{_THEN_TABLE})"
    rf"|{_ROOM} {_TITLE}{_THEN_TABLE}",
    re.MULTILINE,
)

_HEADER = re.compile(rf"(.*?) {_TITLE}\s*(?:\{{.*\}})?(.*)")
_DATE = re.compile(r"(\d{4})[/-](\d\d?)[/-](\d\d?)[-\s]+(\d\d?):(\d\d)(?::(\d\d))?\s?\(?([A-Z]*)")
_GAME = re.compile(
    r"(?P<game>Hold['\u2019`]?em|Short\s?Deck|Omaha|\b[PN]LO\d?\b|Stud|Razz|Badugi|Draw|Courchevel"
    r"|Fusion|Pineapple|Irish|Power Up)",
    re.IGNORECASE,
)
_OTHER_HOLDEM = re.compile(r"(Split|Unfold|Swap|Deep Water|Tempest)\s$", re.IGNORECASE)
_LIMIT = re.compile(r"\b(No|Pot|)[\s-]?Limit\b", re.IGNORECASE)
_BLINDS = re.compile(rf"(?:\(|,\s){MONEY}\s?/\s?{MONEY}")
_BUTTON_BLIND = re.compile(rf"\((?:Button Blind\s)?{MONEY}")
_CAP = re.compile(rf"-\s{MONEY}\sCap")
_ANTE = re.compile(rf"-\sAnte\s{MONEY}")
_TOURNAMENT = re.compile(r"Tournament #(\w+),?(.*)", re.IGNORECASE)
_LEVEL = re.compile(r"Level\s?(?:(\d{1,4})|([IVXLC]{1,12}))\b", re.IGNORECASE)
_CODE = re.compile(r"\s([A-Z]{3})\)")
ROMAN = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def read_header(line: str, draft: Draft) -> list[str]:
    """Note what the line says, and return its amounts: the two stakes, the cap and the ante."""
    header = _HEADER.match(line[:1000])
    if not header:
        raise malformed("this hand's first line, with its number and stakes, is missing or damaged")
    room, draft.id, rest = header.groups()
    draft.details["venue"] = {"poker": "GGPoker", "pokerstars": "PokerStars"}.get(
        room.lower(), room
    )
    draft.details["hand"] = draft.id
    # A tournament's own name may hold a date or any of these words, so the last game counts.
    games = list(_GAME.finditer(rest))
    if date := _DATE.search(rest, games[-1].end() if games else 0):
        rest = rest[: date.start()]
        _read_date(date, draft)
    if not games:
        raise malformed(f"the first line names no game that can be read: {quoted(rest.strip())}")
    before, after = rest[: games[-1].start()], rest[games[-1].end() :]
    _read_game(before, games[-1]["game"], after, draft)
    if tournament := _TOURNAMENT.search(before):
        _read_tournament(tournament, after, draft)
    return _read_stakes(after, draft)


def _read_date(date: re.Match[str], draft: Draft) -> None:
    year, month, day, hour, minute, second = (int(part or 0) for part in date.groups()[:6])
    try:
        draft.set_time(datetime.datetime(year, month, day, hour, minute, second), date[7])
    except ValueError:
        raise malformed(f"there is no such time as {date[0].strip()}") from None


def _read_game(before: str, game: str, after: str, draft: Draft) -> None:
    if other := _OTHER_HOLDEM.search(before):
        raise unsupported(f"{other[1]} {game}")
    if not game.lower().startswith(("hold", "short")):
        raise unsupported(game)
    limits = _LIMIT.findall(after) or _LIMIT.findall(before)[-1:]
    if len(limits) > 1:
        raise unsupported("one whose limit changes after the flop")
    if not limits:
        raise malformed("the first line does not say No Limit, Pot Limit or Limit")
    draft.limit = {"no": "NL", "pot": "PL", "": "FL"}[limits[0].lower()]
    draft.stakes_are_bets = draft.limit == "FL"
    draft.short_deck = game.lower().startswith("short") or before.rstrip().endswith("6+")


def _read_tournament(tournament: re.Match[str], after: str, draft: Draft) -> None:
    draft.tournament = True
    draft.details["_tournament_id"] = tournament[1]
    if event := re.sub(r"(Mixed [^(]*|HORSE |HOSE |8-Game )\($|6\+\s$", "", tournament[2]).strip():
        draft.details["event"] = event
    if level := _LEVEL.search(after):
        numerals = re.findall("XC|XL|IX|IV|.", (level[2] or "").upper())
        draft.details["level"] = int(level[1] or sum(ROMAN[numeral] for numeral in numerals))


def _read_stakes(text: str, draft: Draft) -> list[str]:
    stakes = _BLINDS.search(text) or _BUTTON_BLIND.search(text)
    if not stakes:
        raise malformed("the first line gives no stakes, such as ($0.05/$0.10)")
    signs = (code for code, sign in SYMBOLS.items() if sign in stakes[0].replace("Rs", "₹"))
    if (currency := next(signs, None)) and not draft.tournament:
        code = _CODE.search(text)
        draft.currency = code[1] if code else currency
    draft.button_blind = stakes.re is _BUTTON_BLIND
    others = [found[1] if found else "0" for found in (_CAP.search(text), _ANTE.search(text))]
    return [*["0"] * draft.button_blind, *stakes.groups(), *others]
