"""An action typed at a keyboard: ``Action.parse``, and the sizes that a dealer understands."""

from __future__ import annotations

import re

from ..hand import Action, ActionError, LegalActions, Phase, View
from ..hand._internal import betting_round, nearest_wager
from ._sizes import total_declared
from ._speech import Verb, declaration
from ._turn import WAGERS

# Rewritten, in this order, into the words that a player would say.
_SHORTHAND = {
    r"^(?:b|r)(?![a-z])": "raise ",
    r"\bp$": "pot",
    r"(\bhalf|%|/[0-9]+)$": r"\1 pot",
}


def typed_action(line: str, view: View) -> Action:
    """The action meant. Whether it is allowed is for the hand to say."""
    words, legal = " ".join(line.lower().split()), view.legal_actions
    if view.phase is Phase.CONSENT and re.fullmatch("once|twice|thrice|[0-9]", words):
        return Action.parse(f"run {words}")
    if view.phase is Phase.DISCARD and re.match("[2-9tjqka1].", words):
        return Action.discard(words)
    if view.phase is not Phase.BETTING:
        return legal.check_or_call if words == "c" else Action.parse(line)
    if words in ("c", f"call {legal.to_call}", f"call {legal.to_call:,}"):
        return Action.call() if legal.to_call else Action.check()
    try:
        action = Action.parse(f"bet {words}" if words[:1].isdigit() else line)
    except ActionError:
        return _sized_wager(words, view) or Action.parse(line)
    # People say "raise" for a bet and "bet" for a raise; the total means the same.
    return legal.bet_or_raise(action.amount) if action.kind in WAGERS else action


def _sized_wager(words: str, view: View) -> Action | None:
    """A wager measured by the pot, the bet or the limit. Nothing doubtful is guessed at."""
    legal = view.legal_actions
    if len(words) > 100 or not re.fullmatch(r"(?:[a-z0-9 .%]|/(?!0)|-(?=[a-z]))+", words):
        return None
    for short, spoken in _SHORTHAND.items():
        words = re.sub(short, spoken, words)
    if re.fullmatch("(?:(?:bet|raise) +(?:to )?)?max(?:[ -](?:bet|raise))?", words):
        return legal.bet_or_raise(legal.max_to)
    said = declaration(words)
    if said is None:
        return None
    if said.verb in (Verb.BET, Verb.RAISE) and said.number is None:
        return _only_wager(legal)
    if not (said.unit or said.verb in (Verb.POT, Verb.MINIMUM)):
        return None
    return nearest_wager(legal, total_declared(said, betting_round(view), legal))


def _only_wager(legal: LegalActions) -> Action:
    if legal.min_to < legal.max_to:
        example = legal.bet_or_raise(legal.min_to)
        message = f"say how much, from {legal.min_to} to {legal.max_to}, such as {example}"
        raise ActionError(ActionError.Code.BAD_AMOUNT, message)
    return legal.pot_wager()
