"""Amounts, headers and hands' names in the words that PokerStars uses, which trackers look for."""

from __future__ import annotations

import datetime

from .._util import printable
from ..cards import Card, Category, HandRank, ShortDeck
from ..rules import FixedLimit, NoLimit, PotLimit
from ._money import CENTS, SYMBOLS
from ._record import History
from ._stars_header import ROMAN

LIMITS = {NoLimit: "No Limit", PotLimit: "Pot Limit", FixedLimit: "Limit"}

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


def money(history: History, chips: int) -> str:
    text = history._spell(chips)
    if "." in text:
        text = text.ljust(text.index(".") + 1 + CENTS, "0").removesuffix(".00")
    return SYMBOLS.get(history.currency or "", "$" if history.currency else "") + text


def detail(history: History, name: str, default: object) -> str:
    return printable(str(history.details.get(name, default)))[:200]


def header(history: History) -> str:
    rules, limit = history.rules, history.rules.limit
    low, high = rules.small_blind, rules.big_blind
    if isinstance(limit, FixedLimit):
        low = limit.small_bet or rules.smallest_bet
        high = limit.big_bet or 2 * low
    stakes = f"{money(history, low)}/{money(history, high)}"
    if rules.button_blind and not isinstance(limit, FixedLimit):
        stakes = f"Button Blind {money(history, high)} - Ante {money(history, rules.ante)} "
    if rules.cap:
        stakes += f" - {money(history, rules.cap)} Cap - "
    code = history.currency if history.currency and history.currency.isalpha() else ""
    stakes = f"({f'{stakes} {code}'.rstrip()})"
    game = f"{'6+ ' * (rules.ranking == ShortDeck())}Hold'em {LIMITS[type(limit)]}"
    number = detail(history, "hand", history.id)
    number = "".join(char for char in number if char.isascii() and char.isalnum())[:40] or "1"
    if not history.tournament:
        return f"PokerStars Hand #{number}:  {game} {stakes} - {_time(history)}"
    buy_in = detail(history, "event", "Freeroll")
    event = f"Tournament #{detail(history, '_tournament_id', 1)}, {buy_in}"
    level = history.details.get("level")
    numeral = _roman(level if type(level) is int and 0 < level < 400 else 1)
    return (
        f"PokerStars Hand #{number}: {event} {game} - Level {numeral} {stakes} - {_time(history)}"
    )


def _time(history: History) -> str:
    details = history.details
    try:
        day = datetime.date(details["year"], details.get("month", 1), details.get("day", 1))
        start = datetime.datetime.combine(day, details.get("time", datetime.time()))
    except (KeyError, TypeError, ValueError, OverflowError):
        # Trackers need a date, and this one is plainly none.
        start = datetime.datetime(1970, 1, 1)
    zone = detail(history, "time_zone_abbreviation", "ET")
    return f"{start.year:04}/{start:%m/%d} {start.hour}:{start:%M:%S} {zone}"


def seat_numbers(history: History) -> list[int]:
    seats, count = history.details.get("seats"), len(history.players)
    seats = [s for s in seats if type(s) is int and 0 < s < 100] if type(seats) is tuple else []
    # They must go round the table once.
    turns = sum(a >= b for a, b in zip(seats, seats[1:] + seats[:1], strict=True))
    if len(seats) == count and turns == 1:
        return seats
    return list(range(1, count + 1))


def _roman(number: int) -> str:
    numeral = ""
    for letters, value in ROMAN.items():
        count, number = divmod(number, value)
        numeral += letters * count
    return numeral
