"""Action out of turn. Play always goes back to the player who was skipped."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from .._util import quoted, whole
from ..hand import Action, ActionKind, Hand
from ._errors import DealerError, wrong_type
from ._in_turn import Said, judge, steps_of
from ._motions import Chips, TakeBack, Words, checked_motions
from ._ruling import Ruling, tda
from ._speech import Verb
from ._turn import WAGERS, Book, Turn, actions_on, checked_book, is_substantial

Code = DealerError.Code


def rule_out_of_turn(
    hand: Hand,
    *motions: str | Words | Chips | TakeBack,
    skipped: int = 1,
    in_front: int | None = None,
    book: Book = "tda_2024",
) -> Ruling:
    """Rule on what the player to act did before their turn (TDA 2024 rule 53-A).

    Play the actions of those whom they skipped first, and then ask. The other arguments are as for
    :func:`rule_on`.

    :param skipped: how many players were skipped. Theirs are the hand's latest actions.
    """
    checked, book = checked_motions(motions), checked_book(book)
    turn = Turn(hand, checked, in_front)
    changed = any(action.kind in WAGERS for action in _skipped_actions(turn, skipped))
    first = next(iter(steps_of(turn, checked)), None)
    verb = first.verb if isinstance(first, Said) else None
    if verb is Verb.FOLD:
        ruling = judge(turn, checked, book)
        if ruling.action == Action.fold():
            ruling = replace(ruling, reason="A fold out of turn always binds", rule=tda("53-A"))
        return ruling
    if not changed:
        ruling = judge(turn, checked, book)
        reason = f"The bet has not changed, so the action binds. {ruling.reason}, by {ruling.rule}"
        return replace(ruling, reason=reason, rule=tda("53-A"))
    if book == "tda_2026" and verb in (Verb.CHECK, Verb.CALL) and len(hand.live) == 2:
        reason = "Heads-up, a player who checks out of turn may not raise"
        return turn.left_to("player", turn.options(may_raise=False), reason, "TDA 2026 rule 55-B")
    reason = "The bet has changed, so the chips go back and every option is open"
    return turn.left_to("player", turn.options(), reason, tda("53-A"))


def _skipped_actions(turn: Turn, skipped: object) -> list[Action]:
    hand, count = turn.hand, whole(skipped)
    since: list[Action] = []
    for event in actions_on(hand, hand.street):
        since = [] if event.seat == hand.to_act else [*since, event.action]
    if count is None or not 1 <= count <= len(since):
        message = (
            f"{len(since)} have acted ahead of seat {hand.to_act}, so it cannot have skipped "
            f"{quoted(skipped)}; play the skipped players' actions first"
        )
        raise DealerError(Code.WRONG_ORDER, message)
    return since[-count:]


def rule_skipped(hand: Hand, actions: Iterable[Action]) -> Ruling:
    """Rule on the player to act, who was skipped and kept silent (TDA 2024 rule 53-B).

    :param actions: what the players after them did meanwhile. If the floor is called, they stand.
    """
    turn = Turn(hand)
    listed = list(actions) if isinstance(actions, Iterable) else [actions]
    if not all(map(is_betting_action, listed)):
        raise wrong_type(f"give a list of betting actions, not {quoted(actions)}")
    if not is_substantial(listed):
        reason = "There has been no substantial action, so play goes back to the player"
        return turn.left_to("player", turn.options(), reason, tda("53-A"))
    reason = "Substantial action went by, and it stands: the hand is dead, or may not raise"
    choices = [Action.fold(), turn.stay]
    return turn.left_to("floor", choices, reason, tda("53-B"))


def is_betting_action(action: object) -> bool:
    answers = ActionKind.RUN, ActionKind.SHOW, ActionKind.MUCK, ActionKind.DISCARD
    return isinstance(action, Action) and action.kind not in answers
