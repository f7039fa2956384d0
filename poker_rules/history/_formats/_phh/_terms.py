"""PHH's arrays of blinds and antes, to and from ``Rules`` and ``Setup``.

Seats are PHH's: 0 is on the button's left, and the button is last.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields
from functools import lru_cache
from typing import Any, NamedTuple

from ....cards import ShortDeck
from ....hand import Hand, Post, Posted, Setup
from ....rules import FixedLimit, Rules, Variant
from ....rules._internal import HOLDEM, USUAL, has_plugins
from ..._customs import Stakes, rules_for
from ..._errors import malformed
from ..._step import DEEP

#: The codes of the games that the engine deals, each with its limit.
GAMES = {
    "NT": ("NL", HOLDEM),
    "NS": ("NL", HOLDEM),
    "FT": ("FL", HOLDEM),
    "PO": ("PL", Variant(4, must_play=2)),
    "FO/8": ("FL", Variant(4, must_play=2, low=8)),
}


def bet_fields(code: str) -> tuple[str, ...]:
    return ("small_bet", "big_bet") if GAMES[code][0] == "FL" else ("min_bet",)


class Terms(NamedTuple):
    """The standard fields, in chips and as the file orders them."""

    variant: str
    antes: tuple[int, ...]
    blinds: tuple[int, ...]
    #: ``min_bet``; or ``small_bet`` and ``big_bet``.
    bets: tuple[int, ...]
    #: Whether antes count toward side pots, as bets do. Otherwise they all join the main pot.
    trimmed: bool


def _by_seat(amounts: tuple[int, ...]) -> tuple[int, ...]:
    """Heads-up the arrays are reversed, so that they still start with the small blind."""
    return amounts[::-1] if len(amounts) == 2 else amounts


def _posters(
    blinds: tuple[int, ...], seats: tuple[int, ...]
) -> tuple[int | None, int | None, list[int]]:
    """Who posts the small blind, the big blind and straddles. ``seats`` is the file's order."""
    posters = sorted((seat for seat in seats if blinds[seat] > 0), key=blinds.__getitem__)
    small = posters.pop(0) if posters[:2] == list(seats[:2]) else None
    if not posters:
        return None, None, []
    rising = len({blinds[seat] for seat in posters}) == len(posters)
    if rising and (small is not None or seats[0] not in posters[1:]):
        return small, posters[0], posters[1:]
    # Whatever else the amounts mean, the action starts after the last of the largest.
    return None, posters[-1], []


@lru_cache(maxsize=256)
def read_terms(terms: Terms) -> tuple[Rules, Setup]:
    if min(terms.antes) < 0:
        raise malformed("antes cannot be negative")
    if min(terms.bets) <= 0:
        raise malformed("the minimum bet must be more than 0")
    blinds, count = _by_seat(terms.blinds), len(terms.blinds)
    seats = _by_seat(tuple(range(count)))
    small, big, straddlers = _posters(blinds, seats)
    on_button = small is None and big == count - 1
    limit, variant = GAMES[terms.variant]
    stakes = Stakes(
        limit,
        terms.variant == "NS",
        0 if small is None else blinds[small],
        terms.bets[0] if big is None else blinds[big],
        on_button,
        variant,
        min_bet=terms.bets[0],
        big_bet=terms.bets[1] if limit == "FL" else None,
        straddled=bool(straddlers),
    )
    others = (seat for seat in seats if blinds[seat] and seat not in (small, big, *straddlers))
    posts = [Post(seat, live=abs(blinds[seat])) for seat in others]
    antes, each = _by_seat(terms.antes), None
    if terms.trimmed:
        # The part of the largest ante that nobody matches goes back.
        antes = tuple(min(ante, sorted(antes)[-2]) for ante in antes)
    if terms.trimmed and len(set(antes)) == 1:
        stakes = stakes._replace(ante=antes[0])
    elif terms.trimmed:
        each = antes
    elif big is not None and sum(antes) == antes[big]:
        stakes = stakes._replace(big_blind_ante=antes[big], ante_first=bool(antes[big]))
    else:
        posts += [Post(seat, dead=ante) for seat, ante in enumerate(antes) if ante]
    setup = Setup(
        blinds=None if on_button or big == seats[1] else (None, big),
        straddles=[(seat, blinds[seat]) for seat in straddlers],
        posts=posts,
        antes=each,
    )
    return rules_for(stakes), USUAL if setup == USUAL else setup


@lru_cache(maxsize=256)
def _cached_terms(rules: Rules, setup: Setup, stacks: tuple[int, ...]) -> Terms:
    return _terms_of(rules, setup, stacks)


def terms_of(rules: Rules, setup: Setup, stacks: tuple[int | None, ...]) -> Terms:
    """The nearest that the standard fields come to these rules."""
    # PHH's amounts are nominal, so the engine posts them from stacks that cover everything. Only
    # a compulsory straddle depends on what the players really have.
    real = rules.straddle is not None and rules.straddle.compulsory
    deep = tuple(stack if real and stack else DEEP for stack in stacks)
    return (_terms_of if has_plugins(rules) else _cached_terms)(rules, setup, deep)


def _terms_of(rules: Rules, setup: Setup, stacks: tuple[int, ...]) -> Terms:
    hand = Hand(rules, stacks, setup=setup, manual_deal=True)
    antes, blinds = [0] * len(stacks), [0] * len(stacks)
    trimmed, late = True, set()
    for event in hand.events:
        if not isinstance(event, Posted):
            continue
        if not event.is_live:
            antes[event.seat] += event.amount
            trimmed &= event.kind == "ante"
        else:
            if event.kind in ("live_blind", "third_blind") and not blinds[event.seat]:
                late.add(event.seat)
            blinds[event.seat] += event.amount
    signed = tuple(-blind if seat in late else blind for seat, blind in enumerate(blinds))
    limit, omaha = rules.limit, hand.variant.must_play == 2 and hand.variant.kept > 2
    bets: tuple[int, ...] = (rules.smallest_bet,)
    code = "PO" if omaha else "NS" if isinstance(rules.ranking, ShortDeck) else "NT"
    if isinstance(limit, FixedLimit):
        code, bets = "FO/8" if omaha else "FT", limit.sizes(rules)
    trimmed &= sorted(antes)[-1] == sorted(antes)[-2]
    return Terms(code, _by_seat(tuple(antes)), _by_seat(signed), bets, trimmed)


def setup_to_table(setup: Setup) -> dict[str, Any]:
    """The setup as TOML data. TOML has no null, so -1 is the seat of a blind that nobody posts."""
    table = {
        field.name: value
        for field in fields(setup)
        if (value := getattr(setup, field.name)) != field.default
    }
    if setup.blinds:
        table["blinds"] = [-1 if seat is None else seat for seat in setup.blinds]
    if setup.posts:
        table["posts"] = [{"seat": p.seat, "live": p.live, "dead": p.dead} for p in setup.posts]
    return table


def setup_from_table(table: Mapping[str, Any]) -> Setup:
    given = dict(table)
    if "blinds" in given:
        given["blinds"] = tuple(None if seat == -1 else seat for seat in given["blinds"])
    given["posts"] = [Post(**post) for post in given.get("posts", ())]
    return Setup(**given)
