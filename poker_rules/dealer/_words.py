"""What a declaration binds a player to."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from ..hand import Action
from ..rules import FixedLimit, PotLimit
from ._chips import by_amount
from ._ruling import Ruling, tda
from ._sizes import total_declared
from ._speech import Declaration, Verb
from ._turn import Turn

_UNSPOKEN_SCALES = 100, 1000, 100_000, 10**6, 10**9


def is_open_ended(turn: Turn, said: Declaration) -> bool:
    """Whether the player is bound to bet or raise, but has not said how much."""
    if said.verb is Verb.POT:
        return not isinstance(turn.hand.rules.limit, PotLimit)
    return said.verb in (Verb.BET, Verb.RAISE) and said.number is None


def declared(turn: Turn, said: Declaration) -> Ruling:
    """Rule on a declaration that is complete in itself."""
    legal = turn.legal
    match said.verb:
        case Verb.FOLD if legal.can_check and not legal.can_fold:
            reason = "The house refuses a fold when a check is free"
            return turn.held_to(legal.check_or_call, reason, "house rule")
        case Verb.FOLD:
            rule = "50-A" if legal.to_call else "58"
            return turn.held_to(Action.fold(), "A fold binds", tda(rule))
        case Verb.CALL if not legal.to_call:
            return turn.held_to(Action.check(), "With nothing to call, it is a check", tda("55"))
        case Verb.COMPLETE if _can_complete(turn):
            return turn.held_to_wager(legal.min_to, "It completes the short bet", tda("47-B"))
        case Verb.CHECK | Verb.CALL | Verb.COMPLETE:
            reason = f"Declaring a {turn.stay} binds the player to it in full"
            return turn.held_to(turn.stay, reason, tda("51-A"))
        case Verb.MINIMUM:
            return turn.held_to_wager(legal.min_to, "The minimum was declared", tda("51-A"))
        case Verb.ALL_IN if turn.all_in == turn.call_to:
            return turn.held_to(Action.call(), "The whole stack is a call", tda("51-A"))
        case Verb.ALL_IN:
            return turn.held_to_wager(turn.all_in, "All-in was declared", tda("51-A"))
        case Verb.POT:
            to = total_declared(said, turn.round, legal)
            return turn.held_to_wager(to, "The declared bet is measured by the pot", tda("54"))
    return _declared_amount(turn, said)


def _can_complete(turn: Turn) -> bool:
    """Only in limit; elsewhere "complete" is the small blind's word for a call."""
    short = turn.round.full_bet < turn.bet
    return short and isinstance(turn.hand.rules.limit, FixedLimit)


def _declared_amount(turn: Turn, said: Declaration) -> Ruling:
    assert said.number is not None
    raising = said.verb is Verb.RAISE
    base = turn.bet if said.on_top else 0
    if said.unit:
        number = spoken = total_declared(said, turn.round, turn.legal) - base
    else:
        number, spoken = _meaning(turn, said.number, base, raising), int(said.number)
    if raising:
        reason = f"The player declared a raise to {base + number} in all"
        ruling = turn.held_to_wager(base + number, reason, tda("43-B" if turn.bet else "55"))
    else:
        ruling = by_amount(turn, base + number)
    if number == spoken:
        return ruling
    reason = f"The number is read as {number}, with {turn.hand.total_pot} in the pot"
    return replace(ruling, reason=f"{reason}. {ruling.reason}", rule=tda("57"))


def _meaning(turn: Turn, number: Fraction, base: int, raising: bool) -> int:
    """TDA 2024 rule 57: "five" is the highest reasonable amount that is not above the pot."""
    rules, legal = turn.hand.rules, turn.legal
    least = turn.bet + 1 - base if raising and turn.bet else rules.smallest_bet
    least = max(least, rules.smallest_chip)
    if not turn.bet and legal.can_raise:
        least = legal.min_to
    if number >= min(least, turn.all_in, 1000) and number.denominator == 1:
        return int(number)
    scaled = (int(number * scale) for scale in _UNSPOKEN_SCALES if number < 100 or scale > 100)
    most = max(legal.max_to, turn.call_to) - base
    readings = [reading for reading in scaled if least <= reading <= most][:2]
    pot = turn.hand.total_pot
    if within := [reading for reading in readings if reading <= pot]:
        return within[-1]
    # Every reading is above the pot. The player may have meant the number as spoken.
    if readings and readings[0] * number <= max(pot, legal.min_to) * least:
        return readings[0]
    return int(number)
