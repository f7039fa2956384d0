from __future__ import annotations

from enum import StrEnum, auto
from typing import final

from ..errors import PokerError


@final
class TableError(PokerError):
    """A table, a tournament or a blind clock cannot do this."""

    class Code(StrEnum):
        #: An argument is of the wrong type, or out of range.
        BAD_ARGUMENT = auto()
        #: A name is not text, or is blank or too long.
        BAD_NAME = auto()
        #: An amount is not a whole number of chips, or is too small or too large.
        BAD_CHIPS = auto()
        #: There is no such seat.
        BAD_SEAT = auto()
        #: A time is not a finite number of seconds, or is needed and was not given.
        BAD_TIME = auto()
        #: The levels of a schedule cannot be played.
        BAD_SCHEDULE = auto()
        #: Nobody of that name is at the table.
        UNKNOWN_PLAYER = auto()
        #: A player of that name is seated already, or is out of this tournament.
        NAME_TAKEN = auto()
        #: Another player has the seat, or is moving to it.
        SEAT_TAKEN = auto()
        #: There are no more seats, or the rules allow no more players.
        TABLE_FULL = auto()
        #: The player has left, and is only waiting for the hand to end.
        LEAVING = auto()
        #: The chips are outside the rules' buy-in limits.
        BUY_IN_LIMIT = auto()
        #: The rules, or the kind of game, do not offer this.
        NOT_OFFERED = auto()
        #: Fewer than two players can be dealt in.
        TOO_FEW_PLAYERS = auto()
        #: The hand must end first.
        HAND_IN_PROGRESS = auto()
        #: There is no hand to do this in.
        NO_HAND = auto()
        #: The hand has moved on since the event number given as ``expected``.
        STALE_REQUEST = auto()
        #: The events asked for are no longer kept, or have not happened; take a fresh view.
        EVENTS_GONE = auto()
        #: No hand is dealt while the tournament is paused.
        PAUSED = auto()
        #: No hand is dealt during a break.
        ON_BREAK = auto()
        #: The game has ended.
        GAME_OVER = auto()
        #: Late registration has ended.
        REGISTRATION_CLOSED = auto()
        #: The player may not rebuy or add on now.
        REBUY_REFUSED = auto()
        #: A player who has bust must first rebuy or decline.
        AWAITING_REBUY = auto()
        #: Prizes, or the shares of a deal, are not whole points that add up.
        BAD_PRIZES = auto()


@final
class SaveError(PokerError):
    """A saved game cannot be restored."""

    class Code(StrEnum):
        #: The text is not whole JSON, or is not a saved game.
        UNREADABLE_SAVE = auto()
        #: The save is in a later format than this release reads.
        NEWER_VERSION = auto()
        #: A tournament's save was given to ``Table``, or a table's to ``Tournament``.
        WRONG_KIND = auto()
        #: A field is missing or wrong, or the save contradicts itself.
        INCONSISTENT_SAVE = auto()
