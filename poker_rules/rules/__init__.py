"""Which game is played: stakes, limits, house options and the plug-in protocols."""

from ..cards import Ranking, ShortDeck, StandardRanking
from ._errors import Conflict, RulesError
from ._house import (
    BadBeat,
    JackpotDrop,
    Kill,
    MatchTheStack,
    NoRatholing,
    Rotation,
    SevenDeuce,
    StandUp,
    TimeRake,
)
from ._limits import FixedLimit, NoLimit, PotLimit, SpreadLimit
from ._options import Betting, BombPot, Rake, Seating, Showdown, Straddle
from ._pot import Pot, Share
from ._protocols import (
    BettingLimit,
    BettingRound,
    Bonus,
    Drop,
    Move,
    Options,
    Outcome,
    Restriction,
    Takings,
    Transfer,
)
from ._rules import Rules
from ._setup import Post, Setup
from ._street import Street
from ._table_rule import BuyIn, TableFacts, TableRule
from ._variant import Variant

__all__ = [
    "BadBeat",
    "Betting",
    "BettingLimit",
    "BettingRound",
    "BombPot",
    "Bonus",
    "BuyIn",
    "Conflict",
    "Drop",
    "FixedLimit",
    "JackpotDrop",
    "Kill",
    "MatchTheStack",
    "Move",
    "NoLimit",
    "NoRatholing",
    "Options",
    "Outcome",
    "Post",
    "Pot",
    "PotLimit",
    "Rake",
    "Ranking",
    "Restriction",
    "Rotation",
    "Rules",
    "RulesError",
    "Seating",
    "Setup",
    "SevenDeuce",
    "Share",
    "ShortDeck",
    "Showdown",
    "SpreadLimit",
    "StandUp",
    "StandardRanking",
    "Straddle",
    "Street",
    "TableFacts",
    "TableRule",
    "Takings",
    "TimeRake",
    "Transfer",
    "Variant",
]
