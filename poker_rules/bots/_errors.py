from __future__ import annotations

from enum import StrEnum, auto
from traceback import format_exception
from typing import final

from .._util import described, printable
from ..errors import PokerError
from ..hand import Action, Hand
from ._bot import Bot, SeedKey, ask


@final
class MatchError(PokerError):
    """A match, a batch or an environment cannot be set up or run in this way."""

    class Code(StrEnum):
        #: Something that should be a bot is not callable.
        NOT_A_BOT = auto()
        #: There are too few players, or too many for the rules.
        PLAYER_COUNT = auto()
        #: An option has the wrong type or is out of range.
        BAD_OPTION = auto()
        #: The executor could not run the work; its exception is the ``__cause__``.
        EXECUTOR_FAILED = auto()
        #: The environment needs NumPy, or the ``pettingzoo`` or the ``gymnasium`` extra.
        MISSING_EXTRA = auto()
        #: The environment was used before its first ``reset``, or stepped after its last agent.
        NEEDS_RESET = auto()
        #: The environment has no agent of this name.
        UNKNOWN_AGENT = auto()
        #: The environment was given an action that its mask does not allow.
        MASKED_ACTION = auto()


@final
class BotError(PokerError):
    """A bot raised an exception or answered with an action that was refused."""

    class Code(StrEnum):
        #: The bot raised an exception.
        BOT_RAISED = auto()
        #: The bot's answer was not a legal action.
        BOT_PLAYED_ILLEGALLY = auto()

    #: The bot's name.
    bot: str
    #: The hand's number in the match, from 1.
    number: int
    #: The hand as it stood, with the same cards to come. It is over if ``hand_ended`` raised.
    hand: Hand
    #: The bot's seat in it.
    seat: int
    #: The exception as Python prints it. Unlike ``__cause__``, it survives a change of process.
    traceback: str

    def __init__(
        self,
        _code: Code,
        _bot: str,
        _number: int,
        _hand: Hand,
        _seat: int,
        _key: SeedKey,
        _cause: BaseException,
    ) -> None:
        raised = _code is self.Code.BOT_RAISED
        what = f"raised {described(_cause)}" if raised else f"played illegally: {_cause}"
        message = printable(f"in hand {_number}, {_bot} {what}".removesuffix(": "))
        super().__init__(_code, message, bot=_bot, number=_number, seat=_seat)
        self.bot, self.number, self.hand, self.seat, self._key = _bot, _number, _hand, _seat, _key
        self.traceback = "".join(format_exception(_cause))
        self.__cause__ = _cause

    def retry(self, bot: Bot) -> Action:
        """Put the same decision to a bot, with the same :func:`bot_rng`, and play it on a copy.

        :raises Exception: whatever the bot raises, or the hand's refusal of its answer.
        """
        action = ask(bot, self.hand.view(self.seat), self._key)
        self.hand.copy().act(action)
        return action
