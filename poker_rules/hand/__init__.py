"""One deal: actions, betting, pots, the showdown, events and views."""

from ..rules import Post, Pot, Setup
from ..rules._internal import HandError
from ._action import Action, ActionKind
from ._errors import ActionError, IllegalActionError
from ._events import (
    Acted,
    BetReturned,
    BoardDealt,
    BonusPaid,
    Event,
    Forfeited,
    HandEnded,
    HandStarted,
    HoleCardsDealt,
    Mucked,
    Posted,
    PotAwarded,
    RakeTaken,
    RunsChosen,
    Shown,
)
from ._hand import Hand
from ._legal import LegalActions, Phase
from ._state import ShownHand
from ._view import View

__all__ = [
    "Acted",
    "Action",
    "ActionError",
    "ActionKind",
    "BetReturned",
    "BoardDealt",
    "BonusPaid",
    "Event",
    "Forfeited",
    "Hand",
    "HandEnded",
    "HandError",
    "HandStarted",
    "HoleCardsDealt",
    "IllegalActionError",
    "LegalActions",
    "Mucked",
    "Phase",
    "Post",
    "Posted",
    "Pot",
    "PotAwarded",
    "RakeTaken",
    "RunsChosen",
    "Setup",
    "Shown",
    "ShownHand",
    "View",
]
