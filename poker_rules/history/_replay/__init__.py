"""The one replay: a record's steps played through a ``Hand``, and its result held to the file's."""

from ._frames import Frame, frames, less_rake
from ._play import Replay, replay
from ._settle import Result, checked, judge, settle
from ._start import POSTS, stacks_in_play

__all__ = [
    "POSTS",
    "Frame",
    "Replay",
    "Result",
    "checked",
    "frames",
    "judge",
    "less_rake",
    "replay",
    "settle",
    "stacks_in_play",
]
