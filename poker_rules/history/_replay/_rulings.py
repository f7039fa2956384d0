"""The engine's refusals, put into the file's names and units, with the rule behind each."""

from __future__ import annotations

from ...hand import Hand, IllegalActionError, Phase
from .._errors import Violation
from .._record import History

Code = IllegalActionError.Code

_ORDER = "players act in turn, TDA 2024 rule 53"
_RULINGS = {
    Code.HAND_OVER: ("after the hand is over", "a hand ends when its pot is won"),
    Code.OUT_OF_TURN: ("out of turn", _ORDER),
    Code.WRONG_PHASE: ("at the wrong moment", _ORDER),
    Code.CANNOT_CHECK: ("facing a bet", "TDA 2024 rule 55"),
    Code.NOTHING_TO_CALL: ("with no bet to call", "TDA 2024 rule 55"),
    Code.CANNOT_FOLD: ("which is not open to them", "the house's rules on folding"),
    Code.CANNOT_BET: ("where there is a bet already", "a second wager is a raise"),
    Code.NOTHING_TO_RAISE: ("with no bet to raise", "TDA 2024 rule 55"),
    Code.BET_TOO_SMALL: ("which is under the minimum bet", "the betting limit"),
    Code.RAISE_TOO_SMALL: ("which is less than a full raise", "TDA 2024 rule 43-A"),
    Code.BET_TOO_LARGE: ("which is over the limit", "the betting limit"),
    Code.RAISE_TOO_LARGE: ("which is over the limit", "the betting limit"),
    Code.NOT_ENOUGH_CHIPS: ("which is more than they have", "table stakes, WSOP 2026 live rule 64"),
    Code.NOT_A_MULTIPLE: ("which the chips in play cannot make", "the house's smallest chip"),
    Code.NOT_REOPENED: ("though the betting was not re-opened to them", "TDA 2024 rule 47-A"),
    Code.CAPPED: ("though the betting is capped", "TDA 2024 rule 48"),
    Code.NOBODY_CAN_CALL: ("which nobody can call", "the house offers no such raise"),
    Code.CANNOT_MUCK: ("with a player all-in", "TDA 2024 rule 16"),
    Code.WRONG_CARDS: ("which are not the cards to give up", "the game's discards"),
    Code.RESTRICTED: ("which a house rule forbids", "the house's restrictions"),
    Code.CANNOT_CHOP: (
        "which is not open to them",
        "WSOP 2026 live rule 71, where the house has it",
    ),
}


def ruling(
    history: History, hand: Hand, at: int, code: Code, reason: str | None = None
) -> Violation:
    """``reason`` is a house rule's own word for what it forbids."""
    problem, rule = _RULINGS.get(code, ("which the rules do not allow", "the house's rules"))
    message = f"{history._describe(history.steps[at])}, {problem}"
    return history._violation(code, at, message, _awaited(history, hand), reason or rule)


def _awaited(history: History, hand: Hand) -> str:
    if hand.phase is Phase.DEALING:
        return "the flop" if hand.cards_due == 3 else "the next board card"
    if hand.to_act is None:
        return "no more action"
    name, legal, spell = history.players[hand.to_act], hand.legal_actions, history._spell
    if hand.phase is not Phase.BETTING:
        return "the showdown" if hand.phase is Phase.SHOWDOWN else f"{name} to {hand.phase}"
    options = ["fold"] * legal.can_fold
    options.append("check" if legal.can_check else f"call {spell(legal.to_call)}")
    if legal.can_raise:
        verb = "raise to" if legal.bet_or_raise(legal.min_to).kind == "raise" else "bet"
        sizes = spell(legal.min_to)
        if history.stacks[hand.to_act] is None and legal.max_to > 10**40:
            sizes = f"at least {sizes}"
        elif legal.max_to > legal.min_to:
            sizes = f"between {sizes} and {spell(legal.max_to)}"
        options.append(f"{verb} {sizes}")
    listed = ", ".join(options[:-1])
    return f"{name} to {f'{listed} or ' if listed else ''}{options[-1]}"
