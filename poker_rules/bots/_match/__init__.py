"""Matches between bots: the seating, the play of a chunk of hands, and the scores."""

from ._chunk import fresh, take_turn
from ._result import MatchResult, Score
from ._run import numbered, play_match, seed_from

__all__ = ["MatchResult", "Score", "fresh", "numbered", "play_match", "seed_from", "take_turn"]
