"""The way in to the environment, which alone imports PettingZoo and NumPy."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Real
from typing import Any, Literal, SupportsIndex

from ..rules import Rules
from ..rules._internal import listed
from ._errors import MatchError
from ._options import bad_option, check_players, checked_rules, checked_stacks, count


def holdem_env(
    rules: Rules | None = None,
    *,
    players: int = 2,
    stacks: SupportsIndex | Iterable[SupportsIndex] | None = None,
    bet_sizes: Iterable[float] = (0.5, 1),
    history: int | None = None,
    render_mode: Literal["ansi", "human"] | None = None,
) -> Any:
    """A PettingZoo AEC environment in which an episode is one hand.

    :param rules: the game; no limit with blinds of 1 and 2 by default.
    :param players: from 2 to 10.
    :param stacks: one amount for all, or one for each seat; 100 big blinds by default.
    :param bet_sizes: the wagers on offer besides the largest, as fractions of the pot. 0 is the
        smallest legal wager.
    :param history: how many of the latest actions are observed; 12 for each player by default.
    :param render_mode: ``"ansi"`` returns the hand as text, and ``"human"`` prints it.
    :raises MatchError: if an option is wrong, or the ``pettingzoo`` extra is not installed.
    """
    rules, players = checked_rules(rules), count("players", players, least=0)
    check_players(players, rules)
    chips = checked_stacks(stacks, players, rules)
    history = 12 * players if history is None else count("history", history, least=0)
    sizes = tuple(map(_fraction, listed(bet_sizes, "bet_sizes")))
    if render_mode not in ("ansi", "human", None):
        raise bad_option("render_mode", "'ansi', 'human' or None", render_mode)
    try:
        from ._environment import HoldemEnv
    except ModuleNotFoundError as error:
        message = f"holdem_env needs {error.name}: pip install 'poker-rules[pettingzoo]'"
        raise MatchError(MatchError.Code.MISSING_EXTRA, message) from error
    return HoldemEnv(rules, chips, sizes, history, render_mode)


def _fraction(size: object) -> float:
    if isinstance(size, bool) or not isinstance(size, Real) or size < 0 or not size < 10**9:
        raise bad_option("a bet size", "a fraction of the pot from 0 up, such as 0.5", size)
    return float(size)
