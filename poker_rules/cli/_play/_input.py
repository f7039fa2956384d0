"""What a person types at the table."""

from __future__ import annotations

import re
from fractions import Fraction

from ...hand import Action, ActionError, ActionKind, LegalActions, Phase, View
from ...rules import Street

HELP = """\
  f, fold            k, check           c, call (c also checks)
  r 60, raise to 60  b 20, bet 20, 20   An amount is your total for the street.
  pot, 2/3 pot, 75%, 3x, min, max       The nearest wager that is allowed.
  a, all in          once, twice        How often to run the board, when asked.
  t, table           rules              q, quit (the game is saved)"""

_WAGER = "(?:b|bet|r|raise)(?: to)?"
_SHARES = {"pot": 1.0, "p": 1.0, "half": 0.5, "half pot": 0.5, "half the pot": 0.5, "min": 0.0}


def typed_action(line: str, view: View) -> Action:
    """The action meant. Whether it is allowed is for the hand to say."""
    words, legal = " ".join(line.lower().split()), view.legal_actions
    if view.phase is Phase.CONSENT and re.fullmatch("once|twice|thrice|[0-9]", words):
        return Action.parse(f"run {words}")
    if words in ("c", f"call {legal.to_call}", f"call {legal.to_call:,}"):
        return legal.check_or_call
    if re.fullmatch(_WAGER, words):
        return _only_wager(legal)
    size = re.sub(f"^{_WAGER} |[ -](?:bet|raise)$", "", words)
    if size in _SHARES:
        return legal.pot_wager(_SHARES[size])
    if share := re.fullmatch("([0-9]{1,3})/([1-9][0-9]?)(?: pot)?", size):
        return legal.pot_wager(int(share[1]) / int(share[2]))
    if percent := re.fullmatch("([0-9]{1,4}) ?%(?: pot)?", size):
        return legal.pot_wager(int(percent[1]) / 100)
    if (times := re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,2})?)x", size)) and any(view.bets):
        # A blind that is all-in for less must still be called in full.
        bet = max(*view.bets, view.rules.big_blind if view.street is Street.PREFLOP else 0)
        to = round(Fraction(times[1]) * bet / legal.step) * legal.step
        return legal.bet_or_raise(min(max(to, legal.min_to), legal.max_to))
    if size == "max":
        return legal.bet_or_raise(legal.max_to)
    action = Action.parse(f"bet {words}" if re.fullmatch("[0-9][0-9,]*", words) else line.strip())
    # People say "raise" for a bet and "bet" for a raise; the total means the same.
    if action.kind in (ActionKind.BET, ActionKind.RAISE):
        return legal.bet_or_raise(action.amount)
    return action


def _only_wager(legal: LegalActions) -> Action:
    if legal.min_to < legal.max_to:
        example = legal.bet_or_raise(legal.min_to)
        message = f"say how much, from {legal.min_to} to {legal.max_to}, such as {example}"
        raise ActionError(ActionError.Code.BAD_AMOUNT, message)
    return legal.pot_wager()
