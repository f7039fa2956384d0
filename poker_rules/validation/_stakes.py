"""The stakes that a hand states, against those of a house."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, wraps
from typing import ParamSpec, TypeVar

from ..errors import PokerError
from ..hand import Hand, Post, Posted
from ..history import History
from ..history._internal import Violation, stacks_in_play, violation
from ..rules import FixedLimit, Rotation, Rules, Seating
from ..rules._internal import STAKES, dealt_under, scaled

P = ParamSpec("P")
T = TypeVar("T")


def _remembered(function: Callable[P, T]) -> Callable[P, T]:
    """Rules are slow to build, and a file's hands need the same few again and again."""
    cached = lru_cache(maxsize=256)(function)

    @wraps(function)
    def call(*args: P.args, **options: P.kwargs) -> T:
        try:
            return cached(*args, **options)  # type: ignore[arg-type]
        except TypeError:  # a plug-in that cannot be hashed
            return function(*args, **options)

    return call


@_remembered
def games_of(house: Rules, scale: int) -> list[Rules]:
    """The rules that the house may deal a hand under, without what a table does between hands."""
    seating = Seating(max_players=house.seating.max_players)
    rotation = [rule for rule in house.table_rules if isinstance(rule, Rotation)]
    games = [game.replace(table_rules=rotation, seating=seating) for game in dealt_under(house)]
    return [scaled(game, scale) for game in games]


@_remembered
def at_stated_stakes(stated: Rules, house: Rules) -> Rules:
    changes = {name: getattr(stated, name) for name in (*STAKES, "button_blind", "min_bet")}
    if isinstance(house.limit, FixedLimit):
        own = stated.limit if isinstance(stated.limit, FixedLimit) else FixedLimit()
        changes["limit"] = replace(house.limit, small_bet=own.small_bet, big_bet=own.big_bet)
    if house.bomb_pot and stated.bomb_pot:
        changes["bomb_pot"] = replace(house.bomb_pot, ante=stated.bomb_pot.ante)
    # A cap is part of a table's stakes.
    return house.replace(**changes, cap=stated.cap or house.cap)


def at_house_stakes(history: History, house: Rules, fixed: bool) -> History | None:
    """The record under the house's own rules, if they take the forced bets that it shows.

    A file has no word for a button ante or a live ante, and a short stack hides what was due.
    """
    if fixed and any(played != due for played, due in _bets(history.rules, house).values()):
        return None
    stated, paid = history.setup, _forced_bets(history)
    bare = replace(stated, posts=(), antes=None)
    usual = replace(bare, blinds=None, dead_small_blind=False, bomb_pot=False)
    guesses = [bare, usual, replace(usual, dead_small_blind=True), replace(usual, bomb_pot=True)]
    for setup in guesses if paid else ():
        due = _forced_bets(replace(history, rules=house, setup=setup))
        posts = [
            Post(seat, live=paid[seat][0] * (paid[seat][0] > live), dead=paid[seat][1] - dead)
            for seat, (live, dead) in enumerate(due)
            if any(post.seat == seat for post in stated.posts) and paid[seat][1] >= dead
        ]
        same = replace(history, rules=house, setup=replace(setup, posts=posts))
        if _forced_bets(same) == paid:
            return same
    return None


def _forced_bets(history: History) -> list[tuple[int, int]]:
    """Each player's live and dead chips before the cards; empty if the hand cannot be dealt."""
    stacks, setup = stacks_in_play(history), replace(history.setup, runs=None)
    try:
        hand = Hand(history.rules, stacks, button=history.button, setup=setup, manual_deal=True)
    except PokerError:
        return []
    live, dead = [0] * len(stacks), [0] * len(stacks)
    for event in hand.events:
        if isinstance(event, Posted):
            (live if event.is_live else dead)[event.seat] += event.amount
    return list(zip(live, dead, strict=True))


def _bets(stated: Rules, house: Rules) -> dict[str, tuple[int, int]]:
    if not (isinstance(stated.limit, FixedLimit) and isinstance(house.limit, FixedLimit)):
        return {}
    small, big = zip(stated.limit.sizes(stated), house.limit.sizes(house), strict=True)
    return {"small bet": small, "big bet": big}


def stakes_differ(history: History, house: Rules) -> Iterator[Violation]:
    stated = history.rules
    pairs = {
        name.replace("_", " "): (getattr(stated, name), getattr(house, name)) for name in STAKES
    }
    if not stated.small_blind and history.setup.blinds:
        del pairs["small blind"]  # PHH writes a dead small blind as none.
    if history.setup.bomb_pot and stated.bomb_pot and house.bomb_pot:
        pairs = {"bomb pot's ante": (stated.bomb_pot.ante, house.bomb_pot.ante)}
    for what, (played, due) in (pairs | _bets(stated, house)).items():
        if played != due:
            message = f"the {what} is {history.amount(played):f}"
            code, expected = Violation.Code.WRONG_BLINDS, f"{history.amount(due):f}"
            yield violation(history, code, 0, message, expected, "the house's stakes")
