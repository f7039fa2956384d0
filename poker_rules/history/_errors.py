"""What can be wrong with a file, and with the hand that it records."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import final

from .._util import printable
from ..errors import PokerError


@final
@dataclass(frozen=True, slots=True, kw_only=True)
class Violation:
    """One thing in a recorded hand that the rules do not allow."""

    class Code(StrEnum):
        """The faults of a record. An illegal action has its ``IllegalActionError`` code instead."""

        #: A blind, ante, post or straddle is missing, misplaced or of the wrong size.
        WRONG_BLINDS = auto()
        #: A call or an all-in is not for the chips that it takes.
        WRONG_AMOUNT = auto()
        #: An uncalled bet went back to the wrong player, or in the wrong amount.
        WRONG_REFUND = auto()
        #: One card is in two places.
        DUPLICATE_CARD = auto()
        #: Too many or too few cards, one from outside the deck, or a hand that changed.
        WRONG_CARDS = auto()
        #: Chips went to a player who did not win them.
        WRONG_WINNER = auto()
        #: The stated pot, or a side pot, is not what the players put in.
        WRONG_POT = auto()
        #: A player ends with more or less than the hand leaves them.
        WRONG_STACKS = auto()
        #: The rake is not what the winners are short of, or not what the rules take.
        WRONG_RAKE = auto()
        #: The file states one fact twice, and differently.
        CONTRADICTION = auto()
        #: The rules given cannot deal this hand: they forbid its straddle, say, or its second run.
        HOUSE_RULE = auto()

    #: A member of :class:`Violation.Code`, or of ``IllegalActionError.Code``.
    code: StrEnum
    #: The index of the action in ``History.steps``, and so in a PHH hand's ``actions``. A fault in
    #: the setting up is at the first action, and one in the result at the last.
    at: int
    #: The line of the file, counted from 1; ``None`` for a hand that was not read from one.
    line: int | None
    #: What happened, with amounts in the file's own units.
    message: str
    #: What the rules call for instead.
    expected: str
    #: The rule that was broken.
    rule: str

    def __str__(self) -> str:
        place = f"action {self.at}" if self.line is None else f"line {self.line}"
        return f"{place}: {self.message}; expected {self.expected} ({self.rule})"


@final
class HistoryError(PokerError):
    """A hand history cannot be read, replayed or written."""

    class Code(StrEnum):
        #: The content is in none of the formats that can be read.
        UNKNOWN_FORMAT = auto()
        #: A hand's syntax is broken, or a field is missing or has the wrong type.
        MALFORMED = auto()
        #: A number can be read in two ways, as ``1.500`` can.
        AMBIGUOUS_AMOUNT = auto()
        #: A hand is over a stated limit on size, nesting or digits.
        TOO_LARGE = auto()
        #: The hand is of a game that the engine does not deal, or follows an unknown room's ways.
        UNSUPPORTED_GAME = auto()
        #: The hand is cut off, cancelled or still being played.
        UNFINISHED = auto()
        #: The hand breaks the rules; see ``violation``.
        ILLEGAL_HAND = auto()
        #: The format has no way to say something that the hand holds.
        INEXPRESSIBLE = auto()
        #: An argument has the wrong type or value.
        BAD_ARGUMENT = auto()

    #: The message without its place.
    reason: str
    #: The file, where one was being read.
    file: str | None
    #: The hand's number or section key, where known.
    hand: str | None
    #: The line, counted from 1, where known.
    line: int | None
    #: What broke the rules, for the code ``illegal_hand``.
    violation: Violation | None

    def __init__(
        self,
        code: HistoryError.Code,
        reason: str,
        *,
        file: str | None = None,
        hand: str | None = None,
        line: int | None = None,
        violation: Violation | None = None,
    ) -> None:
        super().__init__(code, reason)
        self.reason, self.violation = reason, violation
        self.file, self.hand, self.line = file, hand, line

    def __str__(self) -> str:
        parts = (self.file, self.line and f"line {self.line}", self.hand and f"hand {self.hand}")
        place = ", ".join(part for part in parts if part)
        return f"{place}: {self.reason}" if place else self.reason


def malformed(reason: str, line: int | None = None) -> HistoryError:
    return HistoryError(HistoryError.Code.MALFORMED, reason, line=line)


def too_large(reason: str) -> HistoryError:
    return HistoryError(HistoryError.Code.TOO_LARGE, reason)


def bad_argument(reason: str) -> HistoryError:
    return HistoryError(HistoryError.Code.BAD_ARGUMENT, reason)


def unsupported(game: str) -> HistoryError:
    return HistoryError(HistoryError.Code.UNSUPPORTED_GAME, f"the engine does not deal {game}")


def unfinished(reason: str) -> HistoryError:
    return HistoryError(HistoryError.Code.UNFINISHED, reason)


def foreign(room: str, reason: str) -> str:
    """Why a hand from a room that only imitates a format gets no verdict."""
    from ._formats import READABLE  # Every format imports this module.

    verdict = f"the customs of {printable(room)} are not known, and by the usual ones {reason}"
    return f"{verdict}; the formats that are read are {READABLE}"
