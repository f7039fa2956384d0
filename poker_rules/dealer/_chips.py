"""What chips mean when nothing was declared. A bare number means the same (TDA 2024 rule 40-C)."""

from __future__ import annotations

from dataclasses import replace

from ..hand import Action
from ._ruling import Ruling, tda
from ._turn import Turn

# The book calls a chip "relatively tiny" without a figure; its example is a fiftieth of the bet.
_TINY = 10


def silent_chips(turn: Turn, left_out: int, chips: tuple[int, ...]) -> Ruling:
    """Rule on one motion, made with ``left_out`` of the earlier chips still in front."""
    total, call = left_out + sum(chips), turn.stay
    if not turn.bet:
        reason = "With no bet to face, chips bet their value"
        return turn.held_to_wager(total, reason, tda("44" if len(chips) == 1 else "40-A"))
    if total < turn.call_to:
        return undercall(turn, total, total - min(chips))
    if turn.before >= turn.call_to or 0 < left_out < turn.before:
        why = "already covered the call" if turn.before >= turn.call_to else "were partly withdrawn"
        ruling = by_amount(turn, total)
        reason = f"The earlier chips {why}, so all that is out counts. {ruling.reason}"
        return replace(ruling, reason=reason, rule=tda("46-C"))
    if total == turn.call_to:
        return turn.held_to(call, "The chips make the call exactly", tda("41"))
    if len(chips) == 1:
        return turn.held_to(call, "One chip calls, unless a raise is declared first", tda("44"))
    if total - min(chips) < turn.call_to:
        return turn.held_to(call, "Every chip is needed to make the call", tda("45-A"))
    return by_amount(turn, total, rule="45-B")


def by_amount(turn: Turn, total: int, rule: str = "43-A") -> Ruling:
    """TDA 2024 rule 43-A: half a raise or more is a raise, and less is a call."""
    if not turn.bet:
        return turn.held_to_wager(total, f"With no bet to face, {total} is a bet", tda("40-C"))
    if total < turn.call_to:
        return undercall(turn, total, total - 1)
    excess = total - turn.call_to
    if excess and total >= turn.all_in:
        return turn.held_to_wager(turn.all_in, "A player's last chips put them all-in", tda("45-B"))
    if excess and not turn.legal.can_raise:
        return turn.held_to_wager(total, f"{total} is more than the call", tda(rule))
    if excess and 2 * excess >= turn.full_raise:
        reason = f"{total} is over the call by half a raise or more"
        return turn.held_to_wager(total, reason, tda(rule))
    reason = f"{total} is over the call by less than half a raise" if excess else "It is the call"
    return turn.held_to(turn.stay, reason, tda(rule))


def undercall(turn: Turn, total: int, less_a_chip: int) -> Ruling:
    """TDA 2024 rules 41 and 51-B. ``less_a_chip`` is the total without its smallest new chip."""
    if not turn.legal.to_call:
        return turn.held_to(Action.check(), "The blind stays out, and it is the call", tda("50-A"))
    prices = [price for price in turn.prices() if price > turn.put_in]
    # If these chips would have called an earlier bet, that is the call that was meant.
    meant = next((price for price in prices if less_a_chip < price <= total), None)
    opening = len(turn.wagers()) <= (turn.prices() == turn.wagers())
    if meant is None and _TINY * (total - turn.put_in) < turn.legal.to_call:
        reason, rule = f"{total} is tiny beside the bet of {turn.bet}", "41"
    elif opening or len(turn.hand.live) == 2:
        reason = f"An undercall {'of the opening bet' if opening else 'heads-up'} is a full call"
        return turn.held_to(Action.call(), reason, tda("51-B"))
    else:
        reason, rule = f"{total} undercalls a raise, with more than two in the pot", "51-B"
    fold = turn.choice(Action.fold(), forfeited=max((meant or total) - turn.put_in, 0))
    return turn.among("floor", [turn.choice(Action.call()), fold], reason, tda(rule))
