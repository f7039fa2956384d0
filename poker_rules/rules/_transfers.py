"""Check a payment that a plug-in proposes, before any chip moves."""

from __future__ import annotations

from collections.abc import Container, MutableMapping
from typing import Any

from .._util import quoted, whole
from ..errors import PluginError
from ._protocols import Transfer
from ._setup import is_account

#: The most that a plug-in may propose at one asking, so that an endless answer is refused.
MOST_ANSWERS = 1000


def _party(value: Any, seats: Container[int]) -> int | str | None:
    if is_account(value):
        return str(value)
    seat = whole(value)
    return seat if seat is not None and seat in seats else None


def settled(plugin: object, answer: object, stacks: MutableMapping[int, int]) -> Transfer:
    """The transfer in plain values, once it has been made in ``stacks``, which are by seat."""

    def nonsense(fault: str) -> PluginError:
        return PluginError(plugin, f"answered {quoted(answer, 100)}: {fault}")

    if not isinstance(answer, Transfer):
        raise nonsense("that is not a Transfer")
    payer, payee = _party(answer.payer, stacks), _party(answer.payee, stacks)
    if payer is None or payee is None or payer == payee:
        raise nonsense("chips must pass between two players who were dealt in, or named accounts")
    amount = whole(answer.amount)
    if amount is None or amount < 0:
        raise nonsense("the amount must be a whole number of chips, 0 or more")
    if isinstance(payer, int):
        if amount > stacks[payer]:
            held = f"seat {payer} has only {stacks[payer]}"
            raise nonsense(f"{held}, and chips cannot come from nowhere")
        stacks[payer] -= amount
    if isinstance(payee, int):
        stacks[payee] += amount
    return Transfer(payer, payee, amount, bool(answer.show))
