"""Dealing with a user's bots: naming them, copying them, and catching their faults."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Set
from copy import deepcopy
from itertools import count

from .._util import quoted
from ..hand import Action, Hand, IllegalActionError
from ._bot import Bot, SeedKey, ask
from ._errors import BotError, MatchError
from ._options import bad_option

Code = BotError.Code


def named(bots: Iterable[Bot] | Mapping[str, Bot]) -> dict[str, Bot]:
    """The bots by name. Those in a list take their functions' or classes' names."""
    if isinstance(bots, Mapping):
        lineup = dict(bots)
    elif isinstance(bots, Iterable) and not isinstance(bots, str | Set):
        listed = list(bots)
        lineup = dict(zip(numbered([_name_of(bot) for bot in listed]), listed, strict=True))
    else:
        raise bad_option("bots", "a list of bots, or a mapping of names to bots", bots)
    for name, bot in lineup.items():
        if not isinstance(name, str) or not name.strip():
            raise bad_option("a bot's name", "some text", name)
        if not callable(bot):
            message = f"a bot is a callable from a view to an Action, not {quoted(bot)}"
            raise MatchError(MatchError.Code.NOT_A_BOT, message)
    return lineup


def _name_of(bot: object) -> str:
    bot = getattr(bot, "func", bot)  # a functools.partial
    return str(getattr(bot, "__name__", type(bot).__name__)).strip("<>") or "bot"


def numbered(names: list[str]) -> list[str]:
    """The names, with a number after each that repeats."""
    unique: list[str] = []
    for name in names:
        free = (each for n in count(1) if (each := f"{name}-{n}") not in unique + names)
        unique.append(next(free) if names.count(name) > 1 else name)
    return unique


def fresh(bot: Bot) -> Bot:
    try:
        return deepcopy(bot)
    except Exception:  # it holds a lock or a connection, so it cannot leave this process either
        return bot


def fault_of(
    error: BaseException, hand: Hand, seat: int, name: str, number: int, key: SeedKey
) -> BotError:
    """Whatever a bot raises is its fault, ``sys.exit()`` included, but for the user's Ctrl-C."""
    if isinstance(error, KeyboardInterrupt):
        raise error
    return BotError(Code.BOT_RAISED, name, number, hand.copy(), seat, key, error)


def illegal(
    error: IllegalActionError, hand: Hand, name: str, number: int, key: SeedKey
) -> BotError:
    seat = hand.to_act
    assert seat is not None
    return BotError(Code.BOT_PLAYED_ILLEGALLY, name, number, hand.copy(), seat, key, error)


def take_turn(
    hand: Hand, act: Callable[[Action], object], bot: Bot, name: str, number: int, key: SeedKey
) -> BotError | None:
    """Play the bot's answer through ``act``, or return its fault with nothing played."""
    view = hand.view(hand.to_act)
    try:
        action = ask(bot, view, key)
    except BaseException as error:
        return fault_of(error, hand, view.seat, name, number, key)
    try:
        act(action)
    except IllegalActionError as error:
        return illegal(error, hand, name, number, key)
    return None


def show_hand(
    hand: Hand, seat: int, bot: Bot, name: str, number: int, key: SeedKey
) -> BotError | None:
    """Show a finished hand to a bot that asks for it, and return its fault if it raises."""
    try:
        if review := getattr(bot, "hand_ended", None):
            ask(review, hand.view(seat), key)
    except BaseException as error:
        return fault_of(error, hand, seat, name, number, key)
    return None
