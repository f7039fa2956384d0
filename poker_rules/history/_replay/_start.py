"""Deal the hand that a record describes, and check its forced bets."""

from __future__ import annotations

from dataclasses import replace

from ...hand import Hand, HandError
from ...hand._internal import forced_bets
from ...rules import Rules
from ...rules._internal import USUAL, has_plugins
from .._errors import Violation
from .._record import History
from .._step import DEEP, FORCED_BETS, PLAYS, StepKind, padded
from ._cards import known_holes

Code = Violation.Code

#: The engine's kinds of post, as a record has them.
POSTS = {
    "ante": StepKind.ANTE,
    "big_blind_ante": StepKind.ANTE,
    "button_ante": StepKind.ANTE,
    "third_blind": StepKind.POST,
    "small_blind": StepKind.SMALL_BLIND,
    "big_blind": StepKind.BIG_BLIND,
    "straddle": StepKind.STRADDLE,
    "live_blind": StepKind.POST,
    "dead_blind": StepKind.DEAD_POST,
}
_ANTE, _DEAD, _HOUSE_CHIPS = StepKind.ANTE, StepKind.DEAD_POST, StepKind.HOUSE_CHIPS


def start(history: History, rules: Rules) -> Hand:
    setup = history.setup
    count = rules.variant_of(setup.bomb_pot).hole_cards
    known = enumerate(known_holes(history, rules, count))
    holes = {player: padded(held, count) for player, held in known if held}
    if rules.max_runs > 1 and setup.runs is None:
        # Files do not record who agreed to what, only the boards that were dealt.
        setup = replace(setup, runs=1)
    splash = sum([step.amount for step in history.steps if step.kind is _HOUSE_CHIPS])
    if splash and not setup.splash:
        setup = replace(setup, splash={"house": splash})
    try:
        hand = Hand(
            rules,
            stacks_in_play(history),
            button=history.button,
            hole_cards=holes,  # type: ignore[arg-type]
            setup=None if setup is USUAL else setup,
            manual_deal=True,
            manual_showdown=True,
            names=history.players if has_plugins(rules) else None,
        )
    except HandError as error:
        at = next((at for at, s in enumerate(history.steps) if s.kind is StepKind.STRADDLE), 0)
        own = rules is history.rules and error.code is not HandError.Code.PLAYER_COUNT
        message = f"the hand cannot be dealt: {error} (counting seats from 0, in chips)"
        code = Code.WRONG_BLINDS if own else Code.HOUSE_RULE
        raise history._fault(code, at, message, "a deal that they allow", "the rules") from None
    if history._source.customs.lists_posts:
        _check_posts(history, hand)
    return hand


def stacks_in_play(history: History) -> list[int]:
    """The stacks to deal the hand with."""
    stacks = [DEEP if stack is None else stack for stack in history.stacks]
    for player in history.sitting_out:
        stacks[player] = 0
    return stacks


def _check_posts(history: History, hand: Hand) -> None:
    """Compare the forced bets that the file lists with those that the engine took."""
    owed_posts = [(seat, POSTS[kind], chips) for seat, kind, chips in forced_bets(hand)]
    listed = [(s.player or 0, s.kind, s.amount) for s in history.steps if s.kind in FORCED_BETS]
    if listed == owed_posts:
        return
    posted, due = _totals(listed), _totals(owed_posts)
    if history._source.cut_off and not any(step.kind in PLAYS for step in history.steps):
        return  # The file may stop among the posts.
    for player, kind in [*posted, *due]:
        owed, paid = due.get((player, kind), 0), posted.get((player, kind), 0)
        # A straddle is recorded as a total, and the engine has already checked its size.
        if owed != paid and not (kind is StepKind.STRADDLE and owed and paid):
            name, what = history.players[player], kind.replace("_", " ")
            kinds = (kind, _DEAD) if kind is _ANTE else (kind,)
            places = [
                at for at, s in enumerate(history.steps) if s.player == player and s.kind in kinds
            ]
            raise history._fault(
                Code.WRONG_BLINDS,
                places[-1] if places else 0,
                None if paid else f"{name} posts no {what}",
                f"{history._spell(owed)} from {name}" if owed else f"no {what} from {name}",
                "the stakes, and TDA 2024 rules 32 and 34 on who posts",
            )


def _totals(posts: list[tuple[int, StepKind, int]]) -> dict[tuple[int, StepKind], int]:
    totals: dict[tuple[int, StepKind], int] = {}
    for player, kind, amount in posts:
        # A lone ante is dead money too, and rooms do not tell the two apart.
        place = player, _ANTE if kind is _DEAD else kind
        totals[place] = totals.get(place, 0) + amount
    return totals
