"""A record's result, and everything that is wrong with it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import sub
from typing import NamedTuple, TypeVar

from ...hand import Hand
from ...rules import Rules, RulesError
from .._errors import HistoryError, Violation, foreign
from .._record import History
from .._step import StepKind
from ._ledger import Ledger
from ._play import Replay

T = TypeVar("T")
_CASH_OUT = StepKind.CASH_OUT


class Result(NamedTuple):
    #: The record, with the rules that it turned out to be played under.
    history: History
    #: The hand as it ended; ``None`` after an illegal step.
    hand: Hand | None = None
    #: What each player won or lost; ``None`` if that cannot be known.
    net: tuple[int, ...] | None = None
    #: All that the house took from the pots.
    rake: int | None = None
    #: How much of that the room took from each winner, beyond what the rules take.
    raked: tuple[int, ...] = ()
    violations: tuple[Violation, ...] = ()
    #: Why the record has no result, if it has none.
    unfinished: str = ""

    @property
    def cash_outs(self) -> list[int]:
        """What the house paid each player for a cash-out; empty if nobody cashed out."""
        steps = [step for step in self.history.steps if step.kind is _CASH_OUT]
        if not steps:
            return []
        players = range(len(self.history.players))
        return [sum(step.amount for step in steps if step.player == player) for player in players]

    def listed(self, values: Sequence[T]) -> tuple[T, ...]:
        """A value for each player, in the order in which the file lists them."""
        order = self.history._source.listed
        return tuple([values[player] for player in order] if order else values)


def settle(history: History, rules: Rules | None = None) -> Result:
    """Replay a record under these rules, or else its own, and hold the result to the file's."""
    source = history._source
    try:
        run = Replay(history, rules).play()
    except HistoryError as error:
        assert error.violation is not None
        # The same line may also contradict itself, but the engine's word on it says more.
        earlier = [each for each in source.contradictions if each.at < error.violation.at]
        return Result(history, rake=history.rake, violations=(error.violation, *earlier))
    hand = run.hand
    simple = hand.is_over and not (history.rake or run.side_payments or sum(hand.payoffs))
    if simple and history.finishing_stacks == hand.stacks:
        nothing = (0,) * len(history.players)
        return Result(history, hand, hand.payoffs, 0, nothing, source.contradictions)
    ledger = Ledger(run)
    if run.unfinished or source.cut_off:
        faults = (*ledger.faults_so_far(), *source.contradictions)
        reason = run.unfinished or "the record stops before its result"
        return Result(history, hand, violations=faults, unfinished=reason)
    raked, faults = ledger.balance()
    faults += source.contradictions
    if raked is None:
        reason = "the file does not say who paid the rake"
        return Result(history, hand, None, history.rake, (), faults, reason)
    net = tuple(map(sub, ledger.net, raked))
    return Result(history, hand, net, ledger.taken + sum(raked), tuple(raked), faults)


def judge(history: History) -> Result:
    """Settle a record by its room's customs.

    :raises HistoryError: if it fails, and the room's customs are not known.
    """
    result, customs = settle(history), history._source.customs
    if not result.violations and (customs.known or not result.unfinished):
        return result
    split = result.hand and any(len(pot.awards) > 1 for pot in result.hand.pots)
    if split and not customs.states_its_rules:
        # A file does not name its smallest chip, so a pot may have been split to any that fits.
        for rules in _with_larger_chips(history):
            other = settle(replace(history, rules=rules))
            if not (other.violations or other.unfinished):
                return other
    if not customs.known:
        cause = result.violations[0].message if result.violations else result.unfinished
        reason = foreign(str(history.details.get("venue")), cause)
        raise history._error(HistoryError.Code.UNSUPPORTED_GAME, reason)
    return result


def _with_larger_chips(history: History) -> Iterator[Rules]:
    """The record's rules with each chip that divides every amount of the hand."""
    rules, setup = history.rules, history.setup
    amounts = [rules.small_blind, rules.big_blind, rules.ante, rules.big_blind_ante, history.rake]
    amounts += [*history.stacks, *(history.finishing_stacks or ()), *(setup.antes or ())]
    amounts += [step.amount for step in history.steps]
    common = math.gcd(*filter(None, amounts))
    small = [chip for chip in range(1, min(math.isqrt(common), 1000) + 1) if common % chip == 0]
    for chip in sorted({*small, *(common // chip for chip in small)} - {1}, reverse=True):
        try:
            yield rules.replace(smallest_chip=chip)
        except RulesError:
            continue


def checked(history: History) -> Result:
    """The result of a record that is to be written, which must not hide a fault."""
    result = judge(history)
    if result.violations:
        raise history._illegal(result.violations[0])
    return result
