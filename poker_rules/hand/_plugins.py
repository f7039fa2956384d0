"""A plug-in proposes; here its answers are checked before any chip moves."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields
from itertools import islice
from typing import TYPE_CHECKING, Any

from .._util import quoted, whole
from ..errors import PluginError
from ..rules import BettingLimit, BettingRound, Bonus, Outcome, Transfer

if TYPE_CHECKING:
    from ._betting import Betting

_MOST_TRANSFERS = 1000
_ROUND_FIELDS = [field.name for field in fields(BettingRound)]


class CheckedLimit:
    """A user's limit, which is shown only a frozen value and is not taken at its word."""

    __slots__ = ("_limit",)

    def __init__(self, limit: BettingLimit) -> None:
        self._limit = limit

    def bounds(self, betting: Betting) -> tuple[int, int | None] | None:
        answer = self._ask(self._limit.bounds, betting)
        if answer is None:
            return None
        least, most = map(whole, _pair(answer))
        if least is None or (most is None and answer[1] is not None):
            fault = "they must be two whole numbers, or None for no maximum"
        elif most is not None and least > most:
            fault = "the minimum is above the maximum"
        elif least <= betting.bet:
            fault = f"a wager must be more than the bet of {betting.bet}"
        else:
            return least, most
        raise PluginError(self._limit, f"answered the bounds {quoted(answer)}: {fault}")

    def effect(self, betting: Betting, to: int) -> tuple[bool, int]:
        answer = self._ask(self._limit.effect, betting, to)
        full, step = _pair(answer)
        step = whole(step)
        if type(full) is not bool or step is None or step < 1:
            wanted = "it must be True or False, and a step of one chip or more"
            raise PluginError(self._limit, f"answered the effect {quoted(answer)}: {wanted}")
        return full, step

    def _ask(self, question: Callable[..., object], betting: Betting, *arguments: int) -> Any:
        facts = {name: getattr(betting, name) for name in _ROUND_FIELDS}
        facts["bets"] = tuple(betting.bets)
        round = BettingRound(**facts)
        try:
            return question(round, *arguments)
        except Exception as error:
            raise PluginError(self._limit, error) from error


def _pair(answer: object) -> Any:
    return answer if isinstance(answer, tuple | list) and len(answer) == 2 else (None, None)


def ask_transfers(bonus: Bonus, outcome: Outcome) -> list[Transfer]:
    try:
        answers = list(islice(bonus.transfers(outcome), _MOST_TRANSFERS + 1))
    except Exception as error:
        raise PluginError(bonus, error) from error
    if len(answers) > _MOST_TRANSFERS:
        raise PluginError(bonus, f"answered more than {_MOST_TRANSFERS} transfers for one hand")
    stacks = list(outcome.stacks)
    transfers = []
    for answer in answers:
        transfer = _checked_transfer(answer, outcome.seats, stacks)
        if isinstance(transfer, str):
            raise PluginError(bonus, f"answered {quoted(answer, 100)}: {transfer}")
        stacks[transfer.payer] -= transfer.amount
        stacks[transfer.payee] += transfer.amount
        transfers.append(transfer)
    return transfers


def _checked_transfer(answer: object, seats: tuple[int, ...], stacks: list[int]) -> Transfer | str:
    """The transfer in plain numbers, or what is wrong with it."""
    if not isinstance(answer, Transfer):
        return "that is not a Transfer"
    payer, payee, amount = map(whole, answer[:3])
    if payer is None or payee is None or payer == payee or not {payer, payee} <= {*seats}:
        return "chips must pass between two players who were dealt in"
    if amount is None or amount < 0:
        return "the amount must be a whole number of chips, 0 or more"
    if amount > stacks[payer]:
        return f"seat {payer} has only {stacks[payer]}, and chips cannot come from nowhere"
    return Transfer(payer, payee, amount, bool(answer.show))
