"""Baseline players, matches between bots, and an environment for reinforcement learning."""

from ._baselines import always_call, equity_bot, random_bot
from ._bot import Bot, bot_rng
from ._errors import BotError, MatchError
from ._match import MatchResult, Score, play_match
from ._pettingzoo import holdem_env

__all__ = [
    "Bot",
    "BotError",
    "MatchError",
    "MatchResult",
    "Score",
    "always_call",
    "bot_rng",
    "equity_bot",
    "holdem_env",
    "play_match",
    "random_bot",
]
