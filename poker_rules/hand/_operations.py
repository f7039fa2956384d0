"""What tables, replays and rulings need of a hand, beyond its public methods."""

from __future__ import annotations

from dataclasses import fields

from ..rules import BettingRound, Rules
from ._events import Event
from ._hand import _LOCKED, Hand
from ._legal import LegalActions, Phase, Question, asking
from ._view import View


def lock(hand: Hand) -> None:
    """Make the hand read-only: it is a table's. Its copies are free to play."""
    hand._guard |= _LOCKED


def unlock(hand: Hand) -> None:
    hand._guard &= ~_LOCKED


def restore(hand: Hand, earlier: Hand) -> None:
    """Take the hand back to an earlier copy of itself."""
    earlier._copy_whole(hand)


def event_count(hand: Hand) -> int:
    return len(hand._betting.log)


def events_since(hand: Hand, start: int, first_number: int) -> list[Event]:
    """The events after the first ``start``, numbered as the caller counts them."""
    return hand._events(start, first_number)


def may_forfeit(hand: Hand, seat: int) -> bool:
    return not hand._why_no_forfeit(seat)


def no_actions(rules: Rules) -> LegalActions:
    """The empty choices of a table with no hand."""
    return asking(rules, None, Question(Phase.OVER))


def board_due(hand: Hand) -> int:
    """Which board takes the next cards."""
    return hand._board_due()


def betting_round(hand: Hand | View) -> BettingRound:
    """The betting as it stands; once it is over, as it ended."""
    facts = {field.name: getattr(hand._betting, field.name) for field in fields(BettingRound)}
    facts["bets"] = hand.bets
    return BettingRound(**facts)


def full_raise(hand: Hand) -> int:
    """What the smallest full raise adds to the bet, whether or not the player has that much."""
    return hand.legal_actions._price[2] - hand.legal_actions._bet


def mucked_seats(hand: Hand) -> tuple[int, ...]:
    return hand._mucked
