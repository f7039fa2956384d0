"""Baseline players, matches, batches of hands, and environments for reinforcement learning."""

from ._baselines import always_call, equity_bot, random_bot
from ._batch import HandBatch
from ._bot import Bot, bot_rng
from ._envs import Encoder, holdem_env, holdem_gym_env, holdem_vector_env
from ._errors import BotError, MatchError
from ._match import MatchResult, Score, play_match

__all__ = [
    "Bot",
    "BotError",
    "Encoder",
    "HandBatch",
    "MatchError",
    "MatchResult",
    "Score",
    "always_call",
    "bot_rng",
    "equity_bot",
    "holdem_env",
    "holdem_gym_env",
    "holdem_vector_env",
    "play_match",
    "random_bot",
]
