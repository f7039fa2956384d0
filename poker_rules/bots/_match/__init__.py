"""Matches between bots: the seating, the play of a chunk of hands, and the scores."""

from ._result import MatchResult, Score
from ._run import play_match

__all__ = ["MatchResult", "Score", "play_match"]
