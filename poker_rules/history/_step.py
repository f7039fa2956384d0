"""One line of a hand's story."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from typing import final

from .._util import quoted
from ..cards import Card, CardError
from ..cards._internal import CARDS
from ._errors import malformed

#: Cards as a record has them: ``None`` is one that nobody saw.
Cards = tuple[Card | None, ...]

MAX_PLAYERS = 30
#: Stands in for a stack that a file does not know. No amount that can be read comes near it.
DEEP: int = 10**60

_CARD = re.compile(r"(?:10|[^\s,\ufe0e\ufe0f])[^\s,]?")
_USUAL: dict[str, Card | None] = dict.fromkeys(("??", "xx", "XX", "Xx", "**", "##"))
_USUAL |= {text: card for card in CARDS for text in (str(card), str(card).lower())}


@final
class StepKind(StrEnum):
    """What a :class:`Step` records."""

    #: An ante of ``amount``.
    ANTE = auto()
    #: The small blind.
    SMALL_BLIND = auto()
    #: The big blind, or the button's blind.
    BIG_BLIND = auto()
    #: A straddle, *to* ``amount``.
    STRADDLE = auto()
    #: A live blind posted out of position.
    POST = auto()
    #: A missed blind, which goes straight into the pot.
    DEAD_POST = auto()
    #: Chips that the house adds to the pot.
    HOUSE_CHIPS = auto()
    #: A player's ``cards``, dealt to them or disclosed without being shown down.
    HOLE = auto()
    #: Board ``cards``. Several runs come one whole board after another.
    BOARD = auto()
    #: A fold.
    FOLD = auto()
    #: A hand folded by the table, without waiting for the player's turn.
    FORFEIT = auto()
    #: A check.
    CHECK = auto()
    #: A call that adds ``amount``.
    CALL = auto()
    #: A check or a call, where the file does not say which or for how much.
    CHECK_OR_CALL = auto()
    #: A bet of ``amount``.
    BET = auto()
    #: A raise *to* ``amount``.
    RAISE = auto()
    #: A bet or a raise *to* ``amount``, where the file does not say which.
    BET_OR_RAISE = auto()
    #: An uncalled ``amount`` is returned.
    REFUND = auto()
    #: A player shows ``cards``; with none given, those that they were dealt.
    SHOW = auto()
    #: A player gives up at the showdown.
    MUCK = auto()
    #: A player is paid ``amount`` from a pot, after rake.
    COLLECT = auto()
    #: A player won ``amount``, after rake, but the house keeps it because they had cashed out.
    WITHHELD = auto()
    #: The house pays ``amount`` for a cash-out, apart from the pot. If negative, the player pays.
    CASH_OUT = auto()
    #: A player gets ``amount`` from other players, outside the pots. If negative, they pay.
    TRANSFER = auto()
    #: A player throws ``cards`` away, as in Pineapple.
    DISCARD = auto()
    #: The blinds agree to take their chips back.
    CHOP = auto()
    #: Chat, commentary or table news, in ``note``. It does not affect the hand.
    NOTE = auto()


@final
@dataclass(frozen=True, slots=True)
class Step:
    """One thing that a history says happened. Whether it could have is for the audit to say."""

    #: What happened.
    kind: StepKind
    #: An index into ``History.players``, which is also the seat in a replayed ``Hand``.
    player: int | None = None
    #: In chips.
    amount: int = 0
    #: The cards; ``None`` stands for one that is not known.
    cards: tuple[Card | None, ...] = ()
    #: Whether the file says that this put the player all-in.
    all_in: bool = False
    #: Commentary.
    note: str = ""


FORCED_BETS = frozenset(
    map(StepKind, ("ante", "small_blind", "big_blind", "straddle", "post", "dead_post"))
)
#: What a player does in their turn.
PLAYS = frozenset(
    map(StepKind, ("fold", "check", "call", "check_or_call", "bet", "raise", "bet_or_raise"))
)
TURNS = PLAYS | {StepKind.FORFEIT}
#: What a player wins from a pot.
PAYMENTS = frozenset((StepKind.COLLECT, StepKind.WITHHELD))


@lru_cache(maxsize=256)
def cards_of(text: str) -> Cards:
    """Cards in any spelling. A repeated one is kept, for the audit to point at."""
    if len(text) > 60:
        raise malformed(f"{quoted(text)} is too many cards")
    if " " in text and all(map(_USUAL.__contains__, words := text.split())):
        return tuple(map(_USUAL.__getitem__, words))
    try:
        return tuple([_USUAL[one] if one in _USUAL else Card(one) for one in _CARD.findall(text)])
    except CardError as error:
        raise malformed(str(error)) from None


def padded(cards: Cards, count: int) -> Cards:
    """The known cards, and as many unknown ones as make up the count."""
    return cards + (None,) * (count - len(cards))


def spell(cards: Cards, between: str = " ") -> str:
    return between.join(["??" if card is None else str(card) for card in cards])
