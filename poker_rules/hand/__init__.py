"""One deal: actions, betting, pots, the showdown, events and views."""

from ..rules import Post, Pot, Setup, Share
from ..rules._internal import HandError
from ._action import Action, ActionKind
from ._errors import ActionError, IllegalActionError
from ._events import (
    AccountPaid,
    Acted,
    BetReturned,
    BoardDealt,
    BonusPaid,
    Chopped,
    Discarded,
    DropTaken,
    Event,
    Forfeited,
    HandEnded,
    HandStarted,
    HoleCardsDealt,
    Mucked,
    Posted,
    PotAwarded,
    RabbitHunted,
    RakeTaken,
    RunsChosen,
    Shown,
    Splashed,
)
from ._hand import Hand
from ._legal import LegalActions
from ._phase import Phase
from ._shown import ShownHand
from ._view import View

__all__ = [
    "AccountPaid",
    "Acted",
    "Action",
    "ActionError",
    "ActionKind",
    "BetReturned",
    "BoardDealt",
    "BonusPaid",
    "Chopped",
    "Discarded",
    "DropTaken",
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
    "RabbitHunted",
    "RakeTaken",
    "RunsChosen",
    "Setup",
    "Share",
    "Shown",
    "ShownHand",
    "Splashed",
    "View",
]
