"""What tables, replays and rulings need of a hand, beyond its public methods."""

from __future__ import annotations

from ..rules import BettingRound, Outcome, Rules
from ._action import Action
from ._core import _course, _dealing, _plugins
from ._core._ending import _pots, _results, _settlement
from ._core._turn import Turn
from ._core._words import RIVER
from ._events import Event, Names
from ._hand import Hand
from ._legal import LegalActions
from ._phase import Phase
from ._view import View


def lock(hand: Hand) -> None:
    """Make the hand read-only: it is a table's. Its copies are free to play."""
    hand._locked = True


def unlock(hand: Hand) -> None:
    hand._locked = False


def restore(hand: Hand, earlier: Hand) -> None:
    """Take the hand back to an earlier copy of itself."""
    hand._become(earlier._state.copy())


def event_count(hand: Hand) -> int:
    return len(hand._state.betting.log)


def events_since(hand: Hand, start: int, first_number: int) -> list[Event]:
    """The events after the first ``start``, numbered as the caller counts them."""
    return _results.events(hand._state, start, first_number)


def act_and_tell(hand: Hand, action: Action, first_number: int) -> list[Event]:
    """Play the action, though the hand be locked, and return its events as :func:`events_since`."""
    state = hand._state
    start = len(state.betting.log)
    if (legal := _course.act(state, action)) is None:
        hand._become(state)
    else:
        hand.legal_actions = legal
    return _results.events(state, start, first_number)


def may_forfeit(hand: Hand, seat: int) -> bool:
    return not _course.why_no_forfeit(hand._state, seat)


def no_actions(rules: Rules) -> LegalActions:
    """The empty choices of a table with no hand."""
    return Turn(Phase.OVER, None, rules.smallest_chip).legal_actions()


def board_due(hand: Hand) -> int:
    """Which board takes the next cards."""
    return _dealing.board_due(hand.boards, hand.variant.boards)


def betting_round(hand: Hand | View) -> BettingRound:
    """The betting as it stands; once it is over, as it ended."""
    return _plugins.betting_round(hand._state.betting)


def full_raise(hand: Hand) -> int:
    """What the smallest full raise adds to the bet, whether or not the player has that much."""
    return hand._state.turn.full_to - hand._state.turn.bet


def nearest_wager(legal: LegalActions, to: int) -> Action:
    return legal.bet_or_raise(legal._turn.nearest_wager(to))


def forced_bets(hand: Hand) -> list[tuple[int, str, int]]:
    """The seat, the kind and the chips of each."""
    return _results.forced_bets(hand._state)


def refunds(hand: Hand) -> list[int]:
    """By seat, the chips that were returned uncalled."""
    return _results.refunds(hand._state)


def winnings(hand: Hand) -> list[int]:
    """By seat, the chips won from the pots."""
    return _results.winnings(hand._state)


def reach(hand: Hand | View, seat: int) -> int:
    """The street total at which this seat is all-in."""
    return hand._state.betting.reach(seat)


def mucked_seats(hand: Hand) -> tuple[int, ...]:
    return tuple(hand._state.mucked)


def outcome_of(hand: Hand) -> Outcome:
    """A hand that is over, as plug-ins see it."""
    return _results.outcome(hand._state)


def to_be_awarded(hand: Hand | View) -> list[int]:
    """The chips that each pot pays after rake and drops, if the board is dealt to the end."""
    if hand.is_over:
        return [pot.amount - pot.rake - pot.drop for pot in hand.pots]
    amounts = [pot.amount for pot in _pots.layers(hand._state)]
    _settlement.take_from(amounts, hand._state, RIVER)
    return amounts


def draw(view: View, names: Names = None) -> str:
    """The picture of a view, with the players' names."""
    return view._picture(names)
