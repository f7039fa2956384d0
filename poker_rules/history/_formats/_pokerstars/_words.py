"""Amounts, headers and hands' names in the words that PokerStars uses, which trackers look for."""

from __future__ import annotations

import datetime
import re
import zlib
from contextlib import suppress
from zoneinfo import ZoneInfo

from ...._util import printable
from ....cards import Card, Category, HandRank, ShortDeck
from ....rules import FixedLimit, NoLimit, PotLimit, Variant
from ..._money import CENTS, SYMBOLS
from ..._record import History
from ._header import ROMAN

LIMITS = {NoLimit: "No Limit", PotLimit: "Pot Limit", FixedLimit: "Limit"}
#: The room's games, by how many cards are dealt and how many must play.
_GAMES = {(2, None): "Hold'em", (4, 2): "Omaha", (5, 2): "5 Card Omaha", (6, 2): "6 Card Omaha"}
#: The currencies that the room deals in. Trackers refuse a header with any other in its stakes.
_SIGNS = SYMBOLS | {"CAD": "$"}
_SUM = r"[$€£₹¥]?\d[\d.]*"
_BUY_IN = re.compile(rf"Freeroll|{_SUM}(?:\+{_SUM}){{1,2}}(?: [A-Z]{{3}})?|\d+ ?(?:FPP|SC)")
_PRICE = re.compile(r"([$€£₹¥])(\d[\d,]*(?:\.\d\d?)?)(?![\d,.]*\s?(?:[KM]\b|GTD|Gtd))")

_ONE = ("Deuce", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen")
_NAMES = (*_ONE, "King", "Ace")
_WORDS = {
    Category.HIGH_CARD: "high card {one[0]}",
    Category.ONE_PAIR: "a pair of {many[0]}",
    Category.TWO_PAIR: "two pair, {many[0]} and {many[2]}",
    Category.THREE_OF_A_KIND: "three of a kind, {many[0]}",
    Category.STRAIGHT: "a straight, {one[4]} to {one[0]}",
    Category.FLUSH: "a flush, {one[0]} high",
    Category.FULL_HOUSE: "a full house, {many[0]} full of {many[3]}",
    Category.FOUR_OF_A_KIND: "four of a kind, {many[0]}",
    Category.STRAIGHT_FLUSH: "a straight flush, {one[4]} to {one[0]}",
    Category.ROYAL_FLUSH: "a Royal Flush",
}


def hand_in_words(rank: HandRank, five: tuple[Card, ...]) -> str:
    """``five`` is the best five cards, most significant first."""
    one = [_NAMES[card.rank - 2] for card in five]
    many = [name + ("es" if name == "Six" else "s") for name in one]
    return _WORDS[rank.category].format(one=one, many=many)


def both_halves(high: str, low: HandRank | None) -> str:
    if low is None:
        return f"HI: {high}"
    ranks = ("A" if rank in (1, 14) else str(rank) for rank in low.card_ranks)
    return f"HI: {high}; LO: {','.join(ranks)}"


def money(history: History, chips: int) -> str:
    text = history._spell(chips)
    if "." in text:
        text = text.ljust(text.index(".") + 1 + CENTS, "0").removesuffix(".00")
    return _SIGNS.get(history.currency or "", "") + text


def detail(history: History, name: str, default: object) -> str:
    return printable(str(history.details.get(name, default)))[:200]


def game_name(variant: Variant) -> str | None:
    """The room's name for a game, if it deals it."""
    name = _GAMES.get((variant.hole_cards, variant.must_play))
    if not name or variant.discards or variant.low not in (None, 8 if variant.must_play else None):
        return None
    return name + " Hi/Lo" * bool(variant.low)


def header(history: History) -> str:
    rules, currency = history.rules, history.currency or ""
    name = game_name(rules.variant_of(history.setup.bomb_pot))
    game = f"{'6+ ' * (rules.ranking == ShortDeck())}{name} {LIMITS[type(rules.limit)]}"
    start = f"PokerStars Hand #{_digits(detail(history, 'hand', history.id))}:"
    if history.tournament:
        event = f"Tournament #{_digits(detail(history, '_tournament_id', 1))}, {_buy_in(history)}"
        level = history.details.get("level")
        numeral = _roman(level if type(level) is int and 0 < level < 400 else 1)
        return f"{start} {event} {game} - Level {numeral} {_stakes(history)} - {_time(history)}"
    other = f" [{currency}]" * bool(currency not in _SIGNS and re.fullmatch("[A-Z]{3}", currency))
    return f"{start}  {game} {_stakes(history)} - {_time(history)}{other}"


def _digits(number: str) -> str:
    """Trackers take only digits. A label without any gets some of its own."""
    return re.sub("[^0-9]", "", number)[:40] or str(zlib.crc32(number.encode()))


def _stakes(history: History) -> str:
    rules, limit = history.rules, history.rules.limit
    low, high = rules.small_blind, rules.big_blind
    if isinstance(limit, FixedLimit):
        low, high = limit.sizes(rules)
    stakes = f"{money(history, low)}/{money(history, high)}"
    if rules.button_blind and not isinstance(limit, FixedLimit):
        stakes = f"Button Blind {money(history, high)} - Ante {money(history, rules.ante)} "
    if rules.cap:
        stakes += f" - {money(history, rules.cap)} Cap - "
    code = history.currency if history.currency in _SIGNS else ""
    return f"({f'{stakes} {code}'.rstrip()})"


def _buy_in(history: History) -> str:
    """The price of a tournament. Some rooms give only its name, which may end in the price."""
    event = detail(history, "event", "")
    for stated in detail(history, "_buy_in", ""), event:
        if _BUY_IN.fullmatch(stated):
            return stated
    for sign, price in _PRICE.findall(event)[:1]:
        code = next(code for code, known in SYMBOLS.items() if known == sign)
        return f"{sign}{price.replace(',', '')}+{sign}0 {code}"
    return "Freeroll"


def _time(history: History) -> str:
    """The hand's time in its own zone; and then, as the room does, in the room's."""
    details = history.details
    try:
        day = datetime.date(details["year"], details.get("month", 1), details.get("day", 1))
    except (KeyError, TypeError, ValueError, OverflowError):
        day = datetime.date(1970, 1, 1)  # Trackers need a date, and this one is plainly none.
    if type(time := details.get("time")) is not datetime.time:
        return _written(datetime.datetime.combine(day, datetime.time()), "ET")
    start = datetime.datetime.combine(day, time)
    zone = detail(history, "time_zone_abbreviation", "" if "time_zone" in details else "UTC")
    # Not every system has the time zone database.
    with suppress(KeyError, ValueError, OverflowError, OSError):
        if "time_zone" in details:
            local = start.replace(tzinfo=ZoneInfo(detail(history, "time_zone", "")))
            start, zone = local.astimezone(datetime.UTC), "UTC"
        if zone in ("UTC", "GMT"):
            eastern = start.replace(tzinfo=datetime.UTC).astimezone(ZoneInfo("America/New_York"))
            return f"{_written(start, 'UTC')} [{_written(eastern, 'ET')}]"
    return _written(start, zone).rstrip()


def _written(start: datetime.datetime, zone: str) -> str:
    return f"{start.year:04}/{start:%m/%d} {start.hour}:{start:%M:%S} {zone}"


def seat_numbers(history: History) -> tuple[int, ...]:
    """The record's own, if they are the room's kind: from 1, and once round the table."""
    seats = history.seats
    turns = sum(a > b for a, b in zip(seats, seats[1:] + seats[:1], strict=True))
    usual = turns == 1 and 0 < min(seats) < max(seats) < 100
    return seats if usual else tuple(range(1, len(seats) + 1))


def _roman(number: int) -> str:
    numeral = ""
    for letters, value in ROMAN.items():
        count, number = divmod(number, value)
        numeral += letters * count
    return numeral
