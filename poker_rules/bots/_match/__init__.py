"""Matches between bots: the seating, the play of a chunk of hands, and the scores."""

from ._chunk import fresh, show_hand, take_turn
from ._result import MatchResult, Score
from ._run import named, numbered, play_match, seed_from

__all__ = [
    "MatchResult",
    "Score",
    "fresh",
    "named",
    "numbered",
    "play_match",
    "seed_from",
    "show_hand",
    "take_turn",
]
