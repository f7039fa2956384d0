"""The built-in house rules. They use only what a user's plug-in can."""

from ._buy_ins import MatchTheStack, NoRatholing
from ._dealt_under import dealt_under
from ._jackpot import BadBeat, JackpotDrop
from ._kill import Kill
from ._rotation import Rotation
from ._seven_deuce import SevenDeuce
from ._stand_up import StandUp
from ._time_rake import TimeRake

__all__ = [
    "BadBeat",
    "JackpotDrop",
    "Kill",
    "MatchTheStack",
    "NoRatholing",
    "Rotation",
    "SevenDeuce",
    "StandUp",
    "TimeRake",
    "dealt_under",
]
