"""Deal the hand that a record describes, and check its forced bets."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

from ..hand import Hand, HandError, Post, Posted, Setup
from ..rules import Rules
from ..rules._internal import USUAL
from ._cards_check import known_holes
from ._errors import Violation
from ._record import History
from ._step import DEEP, FORCED_BETS, PLAYS, StepKind

Code = Violation.Code

#: The engine's kinds of post, as a record has them.
POSTS = {
    "ante": StepKind.ANTE,
    "big_blind_ante": StepKind.ANTE,
    "small_blind": StepKind.SMALL_BLIND,
    "big_blind": StepKind.BIG_BLIND,
    "straddle": StepKind.STRADDLE,
    "live_blind": StepKind.POST,
    "dead_blind": StepKind.DEAD_POST,
}


def start(history: History, rules: Rules) -> tuple[Hand, tuple[int, int]]:
    """The hand; and the seat through which any chips of the house's went in, and how many."""
    holes = known_holes(history, rules)
    setup, stacks, house = history.setup, history.stacks, (0, 0)
    lists_posts = history._source.format != "phh"
    if lists_posts or None in stacks or history._source.has_own_steps:
        setup, stacks, house = _seated(history)
    try:
        named = [(*held, None, None)[:2] for held in holes]
        hand = _new_hand(rules, stacks, history.button, setup, named)
    except HandError as error:
        at = next((at for at, s in enumerate(history.steps) if s.kind is StepKind.STRADDLE), 0)
        own = rules is history.rules and error.code is not HandError.Code.PLAYER_COUNT
        message = f"the hand cannot be dealt: {error} (counting seats from 0, in chips)"
        code = Code.WRONG_BLINDS if own else Code.HOUSE_RULE
        raise history._fault(code, at, message, "a deal that they allow", "the rules") from None
    if lists_posts:
        _check_posts(history, hand, house)
    return hand, house


def _seated(history: History) -> tuple[Setup, tuple[int, ...], tuple[int, int]]:
    setup = history.setup
    stacks = [DEEP if stack is None else stack for stack in history.stacks]
    for player in history.sitting_out:
        stacks[player] = 0
    # The engine takes chips only from seats, so the house's go in by way of the deepest.
    seat = stacks.index(max(stacks))
    if chips := sum(step.amount for step in history.steps if step.kind is StepKind.HOUSE_CHIPS):
        stacks[seat] += chips
        setup = replace(setup, posts=(*setup.posts, Post(seat, dead=chips)))
    return setup, tuple(stacks), (seat, chips)


def _new_hand(rules: Rules, stacks: Any, button: int, setup: Setup, holes: Any) -> Hand:
    return Hand(
        rules,
        stacks,
        button=button,
        hole_cards=holes,
        setup=None if setup is USUAL else setup,
        manual_deal=True,
        manual_showdown=True,
    )


def _place(player: int | None, kind: StepKind) -> tuple[int, StepKind]:
    # A lone ante is dead money too, and rooms do not tell the two apart.
    return player or 0, StepKind.ANTE if kind is StepKind.DEAD_POST else kind


def _check_posts(history: History, hand: Hand, house: tuple[int, int]) -> None:
    """Compare the forced bets that the file lists with those that the engine took."""
    due: Counter[tuple[int, StepKind]] = Counter()
    for event in hand.events:
        if isinstance(event, Posted):
            due[_place(event.seat, POSTS[event.kind])] += event.amount
    due[house[0], StepKind.ANTE] -= house[1]
    posted: Counter[tuple[int, StepKind]] = Counter()
    steps = {}
    for at, step in enumerate(history.steps):
        if step.kind in FORCED_BETS:
            posted[_place(step.player, step.kind)] += step.amount
            steps[_place(step.player, step.kind)] = at
    if history._source.cut_off and not any(step.kind in PLAYS for step in history.steps):
        return  # The file may stop among the posts.
    for player, kind in [*posted, *due]:
        owed, paid = due[player, kind], posted[player, kind]
        # A straddle is recorded as a total, and the engine has already checked its size.
        if owed != paid and not (kind is StepKind.STRADDLE and owed and paid):
            what = kind.replace("_", " ")
            raise history._fault(
                Code.WRONG_BLINDS,
                steps.get((player, kind), 0),
                None if paid else f"{history.players[player]} posts no {what}",
                f"{history._spell(owed)} from him" if owed else f"no {what} from him",
                "the stakes, and TDA 2024 rules 32 and 34 on who posts",
            )
