"""The ways in to the environments: each checks its arguments, and only then imports its library."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal, SupportsIndex

from ...rules import Rules
from .._batch import checked_size
from .._bot import Bot
from .._options import bad_option
from .._turns import named
from ._encoder import Encoder
from ._episodes import Episodes
from ._extras import needing


def holdem_env(
    rules: Rules | None = None,
    *,
    players: int = 2,
    stacks: SupportsIndex | Iterable[SupportsIndex | range] | None = None,
    bet_sizes: Iterable[float] = (0.5, 1),
    history: int | None = None,
    render_mode: Literal["ansi", "human"] | None = None,
    merge: bool = False,
) -> Any:
    """A PettingZoo AEC environment in which an episode is one hand.

    :param stacks: one amount for all, or a list with an amount or a ``range`` for each seat; 100
        big blinds by default. Each episode draws from the ranges.
    :param render_mode: ``"ansi"`` returns the hand as text, and ``"human"`` prints it.
    :raises MatchError: if an option is wrong, or the ``pettingzoo`` extra is not installed.

    The other arguments are :class:`Encoder`'s.
    """
    encoder = Encoder(rules, players=players, bet_sizes=bet_sizes, history=history, merge=merge)
    episodes = _episodes(encoder, stacks, render_mode)
    with needing("pettingzoo", "holdem_env"):
        from ._pettingzoo import HoldemEnv
    return HoldemEnv(encoder, episodes, render_mode)


def holdem_vector_env(
    rules: Rules | None = None,
    *,
    size: int = 1024,
    players: int = 2,
    stacks: SupportsIndex | Iterable[SupportsIndex | range] | None = None,
    bet_sizes: Iterable[float] = (0.5, 1),
    history: int | None = None,
    merge: bool = False,
    threads: int = 1,
) -> Any:
    """Many of :func:`holdem_env`'s tables, stepped together through NumPy arrays.

    :param size: how many tables. Each is dealt again as soon as its hand ends.
    :param threads: how many share a step, where :class:`HandBatch` uses its kernel.
    :raises MatchError: if an option is wrong, or NumPy is not installed.
    """
    encoder = Encoder(rules, players=players, bet_sizes=bet_sizes, history=history, merge=merge)
    episodes, (size, threads) = _episodes(encoder, stacks), checked_size(size, threads)
    with needing("numpy", "holdem_vector_env"):
        from ._vector import HoldemVectorEnv
    return HoldemVectorEnv(encoder, episodes, size, threads)


def holdem_gym_env(
    opponents: Iterable[Bot] | Mapping[str, Bot],
    rules: Rules | None = None,
    *,
    stacks: SupportsIndex | Iterable[SupportsIndex | range] | None = None,
    bet_sizes: Iterable[float] = (0.5, 1),
    history: int | None = None,
    merge: bool = False,
    render_mode: Literal["ansi", "human"] | None = None,
) -> Any:
    """A Gymnasium environment: one learner, in seat 0, plays :func:`holdem_env`'s hand with bots.

    :param opponents: one to nine, as a list or by name, in order from the learner's left.
    :raises MatchError: if an option is wrong, or the ``gymnasium`` extra is not installed.
    """
    bots = named(opponents)
    options: dict[str, Any] = {"bet_sizes": bet_sizes, "history": history, "merge": merge}
    encoder = Encoder(rules, players=len(bots) + 1, **options)
    episodes = _episodes(encoder, stacks, render_mode)
    with needing("gymnasium", "holdem_gym_env"):
        from gymnasium.envs.registration import EnvSpec

        from ._gymnasium import HoldemGymEnv
    env = HoldemGymEnv(encoder, episodes, bots, render_mode)
    # With a spec, Gymnasium's tools can make more of the same.
    options |= {"opponents": bots, "rules": rules, "render_mode": render_mode}
    options |= {"stacks": episodes.stacks, "bet_sizes": encoder._sizes}
    env.spec = EnvSpec("poker_rules/Holdem-v0", "poker_rules.bots:holdem_gym_env", kwargs=options)
    return env


def _episodes(encoder: Encoder, stacks: object, render_mode: object = None) -> Episodes:
    if render_mode not in ("ansi", "human", None):
        raise bad_option("render_mode", "'ansi', 'human' or None", render_mode)
    return Episodes(encoder._rules, encoder._players, stacks)
