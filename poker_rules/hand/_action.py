from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from enum import StrEnum, auto
from typing import Any, SupportsIndex, cast, final

from .. import wire
from .._util import MOST_CHIPS, quoted, whole
from ..cards import Card, CardsLike, parse_cards
from ..cards._internal import spell
from ._errors import ActionError


@final
class ActionKind(StrEnum):
    """The six betting actions, and the answers to what else a player may be asked."""

    FOLD = auto()
    CHECK = auto()
    CALL = auto()
    BET = auto()
    RAISE = auto()
    ALL_IN = auto()
    RUN = auto()
    SHOW = auto()
    MUCK = auto()
    DISCARD = auto()


BET, RAISE = ActionKind.BET, ActionKind.RAISE


@final
class Action:
    """What a player does. Build one with the methods below; ``str`` of it parses back.

    Amounts are street totals: a raise is *to* an amount, never *by* one.
    """

    __slots__ = ("_amount", "_cards", "_kind")

    def __init__(self, _kind: ActionKind, _amount: int, _cards: tuple[Card, ...], /) -> None:
        self._kind = _kind
        self._amount = _amount
        self._cards = _cards

    @property
    def kind(self) -> ActionKind:
        """Which action this is."""
        return self._kind

    @property
    def amount(self) -> int:
        """The total of a bet or raise, or the number of runs; otherwise 0."""
        return self._amount

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards named in a show or a discard, if any."""
        return self._cards

    @staticmethod
    def fold() -> Action:
        """Give up the hand."""
        return FOLD

    @staticmethod
    def check() -> Action:
        """Pass, when there is nothing to call."""
        return CHECK

    @staticmethod
    def call() -> Action:
        """Match the bet, or as much of it as the stack allows."""
        return CALL

    @staticmethod
    def bet(amount: SupportsIndex) -> Action:
        """Make a street's first wager. Before the flop the blinds have made it already."""
        return wager(BET, amount)

    @staticmethod
    def raise_to(amount: SupportsIndex) -> Action:
        """Raise the bet to this total."""
        return wager(RAISE, amount)

    @staticmethod
    def all_in() -> Action:
        """Bet or raise the whole stack; a call where that is all that it could amount to."""
        return ALL_IN

    @staticmethod
    def run(times: SupportsIndex) -> Action:
        """Agree to run the board up to so many times. The lowest answer counts."""
        number = whole(times)
        if number is None or number < 1:
            message = f"the board is run once or more, not {quoted(times)} times"
            raise ActionError(ActionError.Code.BAD_AMOUNT, message)
        return Action(ActionKind.RUN, number, ())

    @staticmethod
    def show(cards: CardsLike = ()) -> Action:
        """Turn the hand up. The cards need naming only if they were dealt unknown."""
        return Action(ActionKind.SHOW, 0, parse_cards(cards))

    @staticmethod
    def muck() -> Action:
        """Give up the hand at the showdown, unseen."""
        return MUCK

    @staticmethod
    def discard(cards: CardsLike = ()) -> Action:
        """Throw these hole cards away. Cards that were dealt unknown need no naming."""
        return Action(ActionKind.DISCARD, 0, tuple(sorted(parse_cards(cards), reverse=True)))

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Action:
        """Read the form that :meth:`to_dict` gives, such as a client's request.

        >>> Action.from_dict({"kind": "raise", "amount": 60})
        Action.raise_to(60)
        """
        kind = data.get("kind") if isinstance(data, Mapping) else None
        if not isinstance(kind, str) or kind not in _BUILDERS:
            message = (
                f'{quoted(data)} is not an action; its "kind" is one of {", ".join(_BUILDERS)}'
            )
            raise ActionError(ActionError.Code.UNREADABLE_ACTION, message)
        build, argument = _BUILDERS[kind]
        for key, value in data.items():
            # An amount of 0 and an empty list of cards say nothing, so any kind may carry them.
            if key not in ("kind", argument) and (key not in ("amount", "cards") or value):
                message = f"an action of the kind {kind} takes no {quoted(key)}"
                raise ActionError(ActionError.Code.UNREADABLE_ACTION, message)
        if argument is None:
            return build()
        return build(data.get("amount") if argument == "amount" else data.get("cards") or ())

    def to_dict(self) -> wire.ActionDict:
        """The kind and the amount, and any cards that it names, ready for JSON."""
        data = cast("wire.ActionDict", {"kind": self._kind.value, "amount": self._amount})
        if self._cards:
            data["cards"] = list(map(str, self._cards))
        return data

    @staticmethod
    def parse(text: str) -> Action:
        """Read an action as people type it.

        >>> [Action.parse(text) for text in ("Raise to 1,200", "b 60", "all-in", "x")]
        [Action.raise_to(1200), Action.bet(60), Action.all_in(), Action.check()]
        """
        words = " ".join(text.lower().replace("_", " ").split()) if isinstance(text, str) else ""
        words = words.rstrip(".!")
        if action := _WORDS.get(words):
            return action
        if match := re.fullmatch(_WAGER, words):
            return wager(BET if match["bet"] else RAISE, int(re.sub("[, ]", "", match["amount"])))
        if match := re.fullmatch(_RUN, words):
            return Action.run(_TIMES.get(match[1]) or int(match[1]))
        if match := re.fullmatch("shows?(?: (.*))?", words):
            return Action.show(match[1] or "")
        if match := re.fullmatch("(?:d|discards?)(?: (.*))?", words):
            return Action.discard(match[1] or "")
        advice = "try fold, check, call, bet 20, raise to 60 or all in"
        if re.match("(r|raises?) by", words):
            advice = "a raise is given as its total, such as raise to 60"
        message = f"{quoted(text)} is not an action; {advice}"
        raise ActionError(ActionError.Code.UNREADABLE_ACTION, message)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Action) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, self._key()

    def __str__(self) -> str:
        verb, argument = self._call()
        return f"{verb.replace('_', ' ')} {argument}".strip()

    def __repr__(self) -> str:
        verb, argument = self._call()
        return f"Action.{verb}({repr(argument) if argument != '' else ''})"

    def _key(self) -> tuple[ActionKind, int, tuple[Card, ...]]:
        return self._kind, self._amount, self._cards

    def _call(self) -> tuple[str, int | str]:
        verb = "raise_to" if self._kind is RAISE else self._kind.value
        counted = self._kind in (BET, RAISE, ActionKind.RUN)
        return verb, self._amount if counted else spell(self._cards)


def _rebuilt(kind: ActionKind, amount: int, cards: tuple[Card, ...]) -> Action:
    """The engine knows a fold, a check and a call by identity, so each stays one object."""
    action = Action(kind, amount, cards)
    return next((usual for usual in (FOLD, CHECK, CALL) if usual == action), action)


def wager(kind: ActionKind, amount: object) -> Action:
    if type(amount) is int and amount.bit_length() < _SAFE_BITS:
        return Action(kind, amount, ())
    chips = whole(amount)
    if chips is None:
        message = f"a {kind} is a whole number of chips, not {quoted(amount)}"
        raise ActionError(ActionError.Code.BAD_AMOUNT, message)
    return Action(kind, chips, ())


FOLD = Action(ActionKind.FOLD, 0, ())
CHECK = Action(ActionKind.CHECK, 0, ())
CALL = Action(ActionKind.CALL, 0, ())
ALL_IN = Action(ActionKind.ALL_IN, 0, ())
SHOW = Action(ActionKind.SHOW, 0, ())
MUCK = Action(ActionKind.MUCK, 0, ())

# By kind: what builds it, and from which key of its dict.
_BUILDERS: dict[str, tuple[Callable[..., Action], str | None]] = {
    "fold": (Action.fold, None),
    "check": (Action.check, None),
    "call": (Action.call, None),
    "bet": (Action.bet, "amount"),
    "raise": (Action.raise_to, "amount"),
    "all_in": (Action.all_in, None),
    "run": (Action.run, "amount"),
    "show": (Action.show, "cards"),
    "muck": (Action.muck, None),
    "discard": (Action.discard, "cards"),
}
_SAFE_BITS = MOST_CHIPS.bit_length()
_WORDS = {
    **dict.fromkeys(["f", "fold", "folds"], FOLD),
    **dict.fromkeys(["k", "x", "check", "checks"], CHECK),
    **dict.fromkeys(["c", "call", "calls"], CALL),
    **dict.fromkeys(["a", "all in", "all-in", "allin", "shove", "jam"], ALL_IN),
    **dict.fromkeys(["muck", "mucks"], MUCK),
}
_WAGER = (
    "(?:(?P<bet>b|bets?)|(?:r|(?:re-?)?raises?)(?: ?to)?) ?"
    "(?P<amount>[0-9]{1,101}|[0-9]{1,3}(?:[, ][0-9]{3}){1,33})"
)
_RUN = "run(?: it)? (once|twice|thrice|one|two|three|[0-9]{1,3})(?: times?)?"
_TIMES = {"once": 1, "one": 1, "twice": 2, "two": 2, "thrice": 3, "three": 3}
