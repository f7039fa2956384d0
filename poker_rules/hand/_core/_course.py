"""The course of a hand: the deal, each answer, and all that follows until somebody is needed."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...rules._internal import USUAL
from .._action import Action, ActionKind
from .._events import Discarded, HoleCardsDealt, RunsChosen
from . import _dealing, _seats
from ._betting import Wagering
from ._ending import _showdown
from ._ending._settlement import settle
from ._forced_bets import post_forced_bets
from ._legal import Legal
from ._log import ActionEntry, BoardEntry, Entry, HouseEntry, SeatEntry, StartEntry
from ._questions import DiscardQuestion, Question
from ._sheet import sheet_of
from ._state import State, Terms
from ._turn import Turn
from ._words import BETTING, FLOP, PREFLOP, RIVER, board_size, next_street, street_of


def seat_players(
    rules: object, stacks: object, button: object, setup: object, manual_deal: bool
) -> State:
    """A hand with its players seated, and neither chips nor cards out yet."""
    sheet = sheet_of(_seats.checked_rules(rules))
    chips = _seats.checked_stacks(stacks)
    seats = _seats.dealt_in(sheet, chips, manual_deal)
    seat = seats[-1] if button is None else _seats.checked_seat(button, chips, empty=True)
    facts = USUAL if setup is None else _seats.checked_setup(setup, sheet.rules, chips)
    terms = Terms(sheet, facts, seat, tuple(chips), _seats.from_left_of(seat, seats))
    cap = sheet.cap
    if cap is not None:
        terms.reserve = [max(stack - cap, 0) for stack in chips]
        chips = [min(stack, cap) for stack in chips]
    log: list[Entry] = [StartEntry(seat, terms.starting_stacks)]
    hand = State(terms, Wagering(sheet, log, chips, [0] * len(chips), terms.order), sheet.dealing)
    hand.manual_deal = manual_deal
    hand.boards = ((),) * terms.boards
    if sheet.max_runs > 1:
        hand.run_answers = {}
    return hand


def deal_in(hand: State, hole_cards: object, board: object, rng: Any) -> None:
    """Settle which cards go where, take the forced bets, and play on to the first decision."""
    if hole_cards is None and board is None and not hand.manual_deal:
        _dealing.shuffle_and_deal(hand, rng)
    else:
        _dealing.arrange(hand, hole_cards, board, rng)
    post_forced_bets(hand.betting, hand.terms)
    hand.betting.sort_by_depth()
    hand.undealt = hand.terms.order
    if not hand.manual_deal or hole_cards is not None:
        deal_to(hand, len(hand.undealt))


def deal_to(hand: State, players: int) -> None:
    """So many more players have their cards. After the last, play begins."""
    for seat in hand.undealt[:players]:
        hand.betting.log.append(SeatEntry(HoleCardsDealt, seat))
    hand.undealt = hand.undealt[players:]
    if not hand.undealt:
        if hand.terms.setup.absent:
            _fold_the_absent(hand)
        play_on(hand)


def _fold_the_absent(hand: State) -> None:
    """They go in the order of play, so if all are absent the last is left."""
    betting = hand.betting
    for seat in _seats.from_left_of(betting.seat, sorted(betting.live)):
        absent = seat in hand.terms.setup.absent
        if absent and len(betting.live) > 1 and not why_no_forfeit(hand, seat):
            betting.forfeit(seat)


def why_no_forfeit(hand: State, seat: int) -> str:
    betting, rules = hand.betting, hand.terms.rules
    if seat not in hand.claimants():
        return "has no hand to give up"
    if seat in hand.shown:
        return "has tabled their hand, and it cannot be killed"
    if hand.layers is not None:
        face_up = rules.showdown.all_in_face_up and hand.has_all_in()
        return "must show" if face_up and len(hand.unshown(seat)) == hand.cards_held(seat) else ""
    if seat in betting.active:
        return ""
    log = betting.log
    by_choice = any(isinstance(entry, ActionEntry) and entry.seat == seat for entry in log)
    if by_choice or not rules.betting.absent_all_in_folds:
        return "is all-in, so their hand stays live"
    return ""


def act(hand: State, action: object) -> Any:
    """Play the action of the player to act, and give the next ``LegalActions``, if any."""
    played = hand.turn.resolve(action)
    if hand.terms.sheet.has_plugins and _will_call_a_plugin(hand):
        all_or_nothing(hand, _play, played)
    else:
        _play(hand, played)
    return None if hand.is_over else Legal(hand.turn)


def all_or_nothing(hand: State, change: Callable[..., None], *arguments: object) -> None:
    """Make a change in which a plug-in may fail half-way. If one does, the hand is as it was."""
    trial = hand.copy()
    change(trial, *arguments)
    hand.become(trial)


def _play(hand: State, action: Action) -> None:
    if hand.turn.phase is BETTING:
        hand.betting.act(action)
        _go_on_with(hand, hand.betting.pass_turn())
    else:
        _answer(hand, action)
        play_on(hand)


def _will_call_a_plugin(hand: State) -> bool:
    """Limits and restrictions are asked at every turn; drops and bonuses only at the end."""
    betting, sheet = hand.betting, hand.terms.sheet
    may_be_last = len(betting.active) <= 2 or betting.street is RIVER
    return sheet.own_limit or sheet.restricted or may_be_last


def _answer(hand: State, action: Action) -> None:
    seat = hand.turn.seat
    assert seat is not None
    if action.kind is ActionKind.DISCARD:
        hand.discarded = {**hand.discarded, seat: action.cards}
        hand.betting.log.append(SeatEntry(Discarded, seat))
    elif action.kind is ActionKind.RUN:
        hand.run_answers = {**(hand.run_answers or {}), seat: action.amount}
        hand.betting.log.append(HouseEntry(RunsChosen(0, seat, action.amount)))
    elif action.kind is ActionKind.SHOW:
        _showdown.show(hand, seat, action.cards or hand.unshown(seat))
    else:
        _showdown.muck(hand, seat)


def resume(hand: State) -> None:
    """Ask afresh whoever is needed, after a change that was not their answer."""
    if hand.turn.phase is BETTING:
        _go_on_with(hand, hand.betting.resume())
    elif not hand.is_over:
        play_on(hand)


def _go_on_with(hand: State, turn: Turn | None) -> None:
    if turn is None:
        hand.betting.close()
        play_on(hand)
    else:
        hand.turn = turn


def play_on(hand: State) -> None:
    """With no betting in progress, go on until a player or a card is needed, or to the end.

    Each step below answers whether the hand must wait. This is called again after the wait, and
    the steps that are done then have nothing to do.
    """
    betting = hand.betting
    if _wait_for_discards(hand):
        return
    if not hand.begun:
        _begin(hand)
    elif len(betting.active) > 1 and betting.street is not RIVER:
        street = next_street(betting.street)
        if not _wait_for_boards(hand, board_size(street)):
            _go_on_with(hand, betting.open(street, hand.terms.button))
    elif len(betting.live) == 1:
        settle(hand, None)
    elif not (hand.has_all_in() and _wait_for_run_out(hand)):
        _show_down(hand)


def _begin(hand: State) -> None:
    betting, setup = hand.betting, hand.terms.setup
    hand.begun = True
    if setup.street is PREFLOP and not setup.bomb_pot:
        _go_on_with(hand, betting.open_preflop())
        return
    # The streets before the first are passed over, as if they had been checked round.
    while setup.street is not PREFLOP and next_street(betting.street) is not setup.street:
        betting.street = next_street(betting.street)
    play_on(hand)


def _wait_for_discards(hand: State) -> bool:
    """Players discard in turn from the button's left, all-in or not, before any hand is shown."""
    terms, betting = hand.terms, hand.betting
    if not terms.discards or len(betting.live) == 1:
        return False
    waiting = [seat for seat in betting.live if seat not in hand.discarded]
    if not waiting:
        return False
    if terms.variant.discard_street == "flop":
        flop_is_yet_to_be_bet = betting.street is PREFLOP and len(betting.active) > 1
        if not hand.begun or flop_is_yet_to_be_bet:
            return False
        if _wait_for_boards(hand, board_size(FLOP)):
            return True
    seat = waiting[0]
    return _wait_for(
        hand, DiscardQuestion(seat, hand.turn.chip, hand.holding(seat), terms.discards)
    )


def _wait_for_run_out(hand: State) -> bool:
    """With a player all-in: turn the hands up, agree on the runs, and deal the rest."""
    if hand.terms.rules.showdown.all_in_face_up and _wait_for(hand, _showdown.turn_up(hand)):
        return True
    if len(hand.claimants()) == 1:
        return False
    return _wait_for(hand, _showdown.agree_runs(hand)) or _wait_for_boards(hand, board_size(RIVER))


def _show_down(hand: State) -> None:
    if len(hand.boards[-1]) < board_size(RIVER):
        settle(hand, None)  # All the others mucked before the board was run out.
        return
    judge = _showdown.Judge(hand)
    if not _wait_for(hand, _showdown.show_down(hand, judge)):
        settle(hand, judge)


def _wait_for(hand: State, question: Question | None) -> bool:
    if question is not None:
        hand.turn = question
    return question is not None


def _wait_for_boards(hand: State, size: int) -> bool:
    """Bring every board to this size, as far as there are cards."""
    while len(hand.boards[-1]) < size:
        if not hand.stub:
            hand.turn = hand.terms.sheet.dealing
            return True
        due = _dealing.board_due(hand.boards, hand.terms.boards)
        count = _dealing.street_size(hand.boards[due])
        cards, hand.stub = hand.stub[:count], hand.stub[count:]
        hand.boards = _dealing.replaced(hand.boards, due, hand.boards[due] + cards)
        hand.betting.log.append(BoardEntry(street_of(hand.boards[due]), cards, due))
    return False
