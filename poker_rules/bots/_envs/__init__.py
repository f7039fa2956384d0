"""Environments for reinforcement learning. Their libraries are imported when one is made."""

from ._encoder import Encoder
from ._make import holdem_env, holdem_gym_env, holdem_vector_env

__all__ = ["Encoder", "holdem_env", "holdem_gym_env", "holdem_vector_env"]
