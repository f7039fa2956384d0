"""What may be done to a hand besides acting in turn. Each is checked before anything changes."""

from __future__ import annotations

from typing import Any

from ...cards import parse_cards
from ...cards._internal import wrong_count
from ...rules._internal import HandError
from .._errors import IllegalActionError
from .._events import Chopped, RabbitHunted
from . import _course, _dealing
from ._ending import _settlement, _showdown
from ._log import ActionEntry, HouseEntry
from ._seats import checked_seat
from ._state import State
from ._turn import Code
from ._views import own_turn, seen_by
from ._words import BETTING, DEALING, FOLD, PREFLOP, Cards


def check_turn(hand: State, claimed: object) -> None:
    turn = hand.turn
    if turn.seat is not None and checked_seat(claimed, hand.terms.starting_stacks) != turn.seat:
        message = f"it is seat {turn.seat}'s turn, not seat {claimed}'s"
        raise hand.terms.sheet.not_yours.refusal(Code.OUT_OF_TURN, message)


def cards_due(hand: State) -> int:
    if hand.turn.phase is not DEALING:
        return 0
    if hand.undealt:
        return hand.terms.hole_cards
    return _dealing.street_size(hand.boards[_dealing.board_due(hand.boards, hand.terms.boards)])


def deal(hand: State, cards: Any) -> None:
    due = cards_due(hand)
    if not due:
        message = "the hand is over" if hand.is_over else f"seat {hand.turn.seat} is to act"
        raise HandError(HandError.Code.NOT_DEALING, f"no cards are due: {message}")
    if hand.undealt:
        known = _dealing.read_hole(cards, due)
    else:
        known = _dealing.read_cards(() if cards is None else cards)
        if len(known) != due:
            message = f"the next street is {due} card{'s' * (due > 1)}, not {len(known)}"
            raise wrong_count(message)
    _dealing.check_fresh(known, [*hand.placed(), *hand.stub], hand.terms.rules)
    if hand.undealt:
        hand.holes = hand.holes.copy()
        hand.holes[hand.undealt[0]] = known
        _course.deal_to(hand, 1)
    else:
        hand.stub = known
        _course.play_on(hand)


def forfeit(hand: State, player: object) -> None:
    seat = checked_seat(player, hand.terms.starting_stacks)
    if hand.is_over or hand.undealt:
        raise hand.turn.no_betting()
    if reason := _course.why_no_forfeit(hand, seat):
        raise _refusal(hand, seat, Code.CANNOT_FOLD, f"seat {seat} {reason}")
    if hand.layers is None:
        hand.betting.forfeit(seat)
    else:
        _showdown.muck(hand, seat)
    _course.resume(hand)


def show(hand: State, player: object, cards: Any) -> None:
    seat = checked_seat(player, hand.terms.starting_stacks)
    if not hand.is_over:
        raise _refusal(hand, seat, Code.WRONG_PHASE, "cards may be shown once the hand is over")
    holding = hand.holding(seat)
    named = holding.known if cards is None else parse_cards(cards)
    reason = holding.why_not_held(named)
    if reason or not named:
        raise hand.turn.refusal(Code.WRONG_CARDS, reason or "name the cards to show")
    already = hand.shown.get(seat, ())
    more = tuple([card for card in named if card not in already])
    if more:
        _showdown.show(hand, seat, already + more)


def why_no_chop(hand: State) -> str:
    """WSOP 2026 live-action rule 71: the blinds may take their chips back if all others fold."""
    betting, terms = hand.betting, hand.terms
    if not terms.rules.betting.chop:
        return "these rules do not let the blinds chop"
    blinds = [betting.small_blind_seat, betting.big_blind_seat]
    only_blinds = len(betting.live) == 2 and all(seat in blinds for seat in betting.live)
    log = betting.log
    only_folds = all(entry.action is FOLD for entry in log if isinstance(entry, ActionEntry))
    if not (
        hand.turn.phase is BETTING and betting.street is PREFLOP and only_blinds and only_folds
    ):
        return "the blinds may chop only when everyone else has folded, before either has acted"
    if betting.pot > sum([_put_in(hand, seat) for seat in betting.live]):
        return "the blinds may not chop a pot that holds chips which are not theirs"
    return ""


def _put_in(hand: State, seat: int) -> int:
    reserve = hand.terms.reserve[seat] if hand.terms.reserve else 0
    return hand.terms.starting_stacks[seat] - reserve - hand.betting.stacks[seat]


def chop(hand: State) -> None:
    if reason := why_no_chop(hand):
        raise _refusal(hand, None, Code.CANNOT_CHOP, reason)
    betting = hand.betting
    betting.log.append(HouseEntry(Chopped(0)))
    for seat in betting.live:
        betting.give_back(seat, _put_in(hand, seat))
    betting.bets = [0] * len(betting.bets)
    hand.layers = []
    _settlement.release_reserve(hand)
    _settlement.end(hand)


def rabbit_hunt(hand: State) -> None:
    """Turn up the cards that the boards would have had. No other card of the deck is seen."""
    if not hand.terms.rules.showdown.rabbit_hunt:
        fault = "these rules have no rabbit hunt"
    elif not hand.is_over:
        fault = "the rest of the board may be seen once the hand is over"
    elif len(hand.boards[-1]) == 5:
        fault = "the whole board was dealt"
    elif hand.manual_deal:
        fault = "a hand that is dealt by hand does not know the cards to come"
    else:
        if not hand.rabbit:
            _turn_up_rabbit(hand)
        return
    raise _refusal(hand, None, Code.CANNOT_RABBIT_HUNT, fault)


def _turn_up_rabbit(hand: State) -> None:
    boards, stub = hand.boards, hand.stub
    while len(boards[-1]) < 5:
        due = _dealing.board_due(boards, hand.terms.boards)
        count = _dealing.street_size(boards[due])
        boards, stub = _dealing.replaced(boards, due, boards[due] + stub[:count]), stub[count:]
    rest: list[Cards] = [board[len(hand.boards[index]) :] for index, board in enumerate(boards)]
    hand.rabbit = tuple(rest)
    for index, cards in enumerate(rest):
        if cards:
            hand.betting.log.append(HouseEntry(RabbitHunted(0, cards, index)))


def _refusal(hand: State, seat: int | None, code: Code, message: str) -> IllegalActionError:
    """A refusal for this seat to read: another player's choices may hold their cards."""
    return own_turn(seen_by(hand, seat), seat).refusal(code, message)
