"""The one replay: a record's steps played through a ``Hand``, and its result held to the file's."""

from ._frames import less_rake
from ._play import Replay, replay
from ._settle import Result, checked, judge, settle
from ._start import POSTS

__all__ = ["POSTS", "Replay", "Result", "checked", "judge", "less_rake", "replay", "settle"]
