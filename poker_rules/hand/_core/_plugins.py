"""A plug-in proposes; here its answers are checked before any chip moves."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

from ..._util import printable, quoted, whole
from ...errors import PluginError
from ...rules import BettingRound, Move, Options, Outcome, Street, Takings, Transfer
from ...rules._internal import MOST_ANSWERS, is_account, settled
from .._events import LIVE_POSTS
from ._log import ActionEntry, BoardEntry, Entry, PostEntry
from ._turn import BettingTurn, Span
from ._words import PREFLOP, Cards

if TYPE_CHECKING:
    from ._betting import Wagering


def betting_round(betting: Wagering) -> BettingRound:
    actions = moves(betting.log)
    return BettingRound(
        rules=betting.rules,
        street=betting.street,
        seat=betting.seat,
        stack=betting.stacks[betting.seat],
        bets=tuple(betting.bets),
        pot=betting.pot,
        bet=betting.bet,
        full_bet=betting.full_bet,
        step=betting.step,
        wagers=betting.wagers,
        players=betting.players,
        small_blind_seat=betting.small_blind_seat,
        big_blind_seat=betting.big_blind_seat,
        actions=tuple([move for move in actions if move.street is betting.street]),
        earlier_actions=tuple([move for move in actions if move.street is not betting.street]),
        live=tuple(betting.live),
        stacks=tuple(betting.stacks),
        names=betting.names or (None,) * len(betting.stacks),
        boards=_boards(betting.log),
    )


def moves(log: list[Entry]) -> tuple[Move, ...]:
    """The betting so far, each action with what the player then had in front of them."""
    bets: dict[tuple[Street, int], int] = {}
    found = []
    for entry in log:
        if isinstance(entry, PostEntry) and entry.kind in LIVE_POSTS:
            bets[PREFLOP, entry.seat] = bets.get((PREFLOP, entry.seat), 0) + entry.amount
        elif isinstance(entry, ActionEntry):
            where = entry.street, entry.seat
            bets[where] = bets.get(where, 0) + entry.chips
            kind: Any = entry.action.kind.value
            found.append(Move(entry.seat, kind, bets[where], entry.all_in, entry.street))
    return tuple(found)


def _boards(log: list[Entry]) -> tuple[Cards, ...]:
    boards: dict[int, Cards] = {0: ()}
    for entry in log:
        if isinstance(entry, BoardEntry):
            boards[entry.board] = boards.get(entry.board, ()) + entry.cards
    return tuple(boards.values())


def _ask(plugin: object, method: str, *arguments: object) -> Any:
    try:
        question: Callable[..., Any] = getattr(plugin, method)
        return question(*arguments)
    except Exception as error:
        raise PluginError(plugin, error) from error


def _pair(answer: object) -> Any:
    return answer if isinstance(answer, tuple | list) and len(answer) == 2 else (None, None)


def ask_bounds(betting: Wagering) -> tuple[int, int | None] | None:
    limit = betting.rules.limit
    answer = _ask(limit, "bounds", betting_round(betting))
    if answer is None:
        return None
    least, most = whole(_pair(answer)[0]), whole(_pair(answer)[1])
    if least is None or (most is None and answer[1] is not None):
        fault = "they must be two whole numbers, or None for no maximum"
    elif most is not None and least > most:
        fault = "the minimum is above the maximum"
    elif least <= betting.bet:
        fault = f"a wager must be more than the bet of {betting.bet}"
    else:
        return least, most
    raise PluginError(limit, f"answered the bounds {quoted(answer)}: {fault}")


def ask_effect(betting: Wagering, to: int) -> tuple[bool, int]:
    limit = betting.rules.limit
    answer = _ask(limit, "effect", betting_round(betting), to)
    full, step = _pair(answer)[0], whole(_pair(answer)[1])
    if type(full) is not bool or step is None or step < 1:
        wanted = "it must be True or False, and a step of one chip or more"
        raise PluginError(limit, f"answered the effect {quoted(answer)}: {wanted}")
    return full, step


def apply_restrictions(betting: Wagering, turn: BettingTurn) -> None:
    """Each restriction sees what those before it left open, and can only take more away."""
    round = betting_round(betting)
    for restriction in betting.rules.restrictions:
        options = Options(
            fold=turn.can_fold,
            check_or_call=turn.can_check or turn.can_call,
            wagers=tuple(turn.wagers()),
            all_in=turn.all_in,
        )
        answer = _ask(restriction, "restrict", round, options)
        spans = _spans(answer.wagers) if _are_options(answer) else None
        if spans is None:
            wanted = "it must be Options, with True or False and with pairs of whole numbers"
            raise PluginError(restriction, f"answered {quoted(answer, 100)}: {wanted}")
        turn.restrict(answer.fold, answer.check_or_call, spans, printable(answer.reason))
        if not turn.unsized() and not turn.can_raise:
            raise PluginError(restriction, f"left seat {turn.seat} with no action at all")


def _are_options(answer: Any) -> bool:
    if type(answer) is not Options:
        return False
    kinds: list[object] = [type(getattr(answer, name)) for name in ("fold", "check_or_call")]
    return kinds == [bool, bool] and isinstance(getattr(answer, "reason", None), str)


def _spans(wagers: object) -> list[Span] | None:
    if not isinstance(wagers, tuple | list) or len(wagers) > MOST_ANSWERS:
        return None
    spans = []
    for span in wagers:
        least, most = whole(_pair(span)[0]), whole(_pair(span)[1])
        if least is None or most is None:
            return None
        spans.append((least, most))
    return spans


def ask_drop(drop: object, takings: Takings) -> dict[str, int]:
    answer = _ask(drop, "take", takings)
    wanted = "it must map the names of accounts to whole numbers of chips, 0 or more"
    if not isinstance(answer, Mapping):
        raise PluginError(drop, f"answered {quoted(answer, 100)}: {wanted}")
    taken = {}
    for account, amount in answer.items():
        chips = whole(amount)
        if not is_account(account) or chips is None or chips < 0:
            raise PluginError(drop, f"answered {quoted(answer, 100)}: {wanted}")
        taken[account] = chips
    if sum(taken.values()) > takings.left:
        fault = f"only {takings.left} is left in the pots"
        raise PluginError(drop, f"answered {quoted(answer, 100)}: {fault}")
    return taken


def ask_transfers(bonus: Any, outcome: Outcome) -> list[Transfer]:
    try:
        answers = list(islice(bonus.transfers(outcome), MOST_ANSWERS + 1))
    except Exception as error:
        raise PluginError(bonus, error) from error
    if len(answers) > MOST_ANSWERS:
        raise PluginError(bonus, f"answered more than {MOST_ANSWERS} transfers for one hand")
    stacks = {seat: outcome.stacks[seat] for seat in outcome.seats}
    return [settled(bonus, answer, stacks) for answer in answers]
