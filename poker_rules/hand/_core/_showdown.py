"""Once the betting is over: who is asked to run it twice, who shows, and in what order."""

from __future__ import annotations

from typing import Any

from ...rules._internal import evaluator_of
from .._events import Mucked
from ._dealing import runs_in_deck
from ._log import SeatEntry, ShowEntry
from ._pots import fixed_layers
from ._questions import Question, RunQuestion, ShowQuestion
from ._state import State
from ._words import Cards


class Judge:
    """Ranks holdings as the game has them played. A higher strength wins, and 0 is no hand."""

    def __init__(self, hand: State) -> None:
        self.evaluator = evaluator_of(hand.terms.rules)
        self.rank_high: Any = self.evaluator.high
        self.boards = hand.boards
        self.must_play = hand.terms.must_play
        self.qualifier = hand.terms.low

    def high(self, cards: Cards, board: int) -> int:
        strength: int = self.rank_high(cards, self.boards[board], self.must_play)
        return strength

    def low(self, cards: Cards, board: int) -> int:
        if self.qualifier is None:
            return 0
        return self.evaluator.low(cards, self.boards[board], self.must_play, self.qualifier)


class Leaders:
    """The best high and the best low that have been shown on each board."""

    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self.highs = [0] * len(judge.boards)
        self.lows = [1] * len(judge.boards)

    def admit(self, cards: Cards) -> bool:
        """Take a hand into account, and say whether it beats or ties the rest for any share."""
        leads = False
        for board in range(len(self.highs)):
            high, low = self.judge.high(cards, board), self.judge.low(cards, board)
            leads = leads or high >= self.highs[board] or low >= self.lows[board]
            self.highs[board] = max(high, self.highs[board])
            self.lows[board] = max(low, self.lows[board])
        return leads


def show(hand: State, seat: int, cards: Cards) -> None:
    shown = hand.shown.copy()
    shown[seat] = cards
    hand.shown = shown
    hand.betting.log.append(ShowEntry(seat, cards))


def muck(hand: State, seat: int) -> None:
    hand.mucked = [*hand.mucked, seat]
    hand.betting.log.append(SeatEntry(Mucked, seat))


def turn_up(hand: State) -> Question | None:
    """TDA 2024 rule 16: once a player is all-in and the betting is over, all hands go face up."""
    for seat in _yet_to_show(hand):
        if _must_be_asked(hand, seat):
            return ShowQuestion(seat, hand.turn.chip, hand.holding(seat), may_muck=False)
        show(hand, seat, hand.unshown(seat))
    return None


def agree_runs(hand: State) -> Question | None:
    """WSOP 2026 live-action rules 208 to 217: more than one run takes everyone's consent."""
    answers, agreed = hand.run_answers, hand.terms.setup.runs
    if answers is None:
        return None
    most = min(hand.terms.rules.max_runs, runs_in_deck(hand))
    runs = min([agreed or most, most, *answers.values()])
    waiting = [seat for seat in hand.claimants() if seat not in answers]
    if runs > 1 and waiting and agreed is None:
        return RunQuestion(waiting[0], hand.turn.chip, most)
    hand.boards = hand.boards * runs
    hand.run_answers = None
    return None


def show_down(hand: State, judge: Judge) -> Question | None:
    """Show or muck each hand in turn, up to the first player who must answer for themselves.

    A hand is mucked when it can neither beat nor tie those shown. They are at least as deep as it
    is, so they contest every pot that it could win.
    """
    leaders = Leaders(judge)
    for cards in hand.shown.values():
        leaders.admit(cards)
    for seat in _yet_to_show(hand):
        if _must_be_asked(hand, seat):
            return ShowQuestion(seat, hand.turn.chip, hand.holding(seat), may_muck=True)
        if leaders.admit(hand.unshown(seat)):
            show(hand, seat, hand.unshown(seat))
        else:
            muck(hand, seat)
    return None


def _must_be_asked(hand: State, seat: int) -> bool:
    return hand.terms.manual_showdown or len(hand.unshown(seat)) < hand.cards_held(seat)


def _yet_to_show(hand: State) -> list[int]:
    """TDA 2024 rule 17-A: from the last street's aggressor, or else from the button's left.

    Those with a side pot to settle go first (WSOP 2026 live-action rule 149).
    """
    pots, seats, aggressor = fixed_layers(hand), hand.betting.live, hand.betting.aggressor
    if len(hand.claimants()) == 1:
        return []  # TDA 2024 rule 17-B: the last hand wins unseen.
    if aggressor is not None and aggressor in seats:
        first = seats.index(aggressor)
        seats = seats[first:] + seats[:first]
    if len(pots) > 1:
        seats = _most_pots_first(seats, [pot.eligible for pot in pots if len(pot.eligible) > 1])
    return [seat for seat in seats if seat not in hand.shown and seat not in hand.mucked]


def _most_pots_first(seats: list[int], contested: list[list[int]]) -> list[int]:
    return sorted(seats, key=lambda seat: -sum([seat in eligible for eligible in contested]))
