"""Once the betting is over: who is asked to run it twice, who shows, and in what order."""

from __future__ import annotations

from ....rules._internal import evaluator_of
from ..._events import Mucked
from .. import mypyc_attr
from .._dealing import runs_in_deck
from .._log import SeatEntry, ShowEntry
from .._questions import Question, RunQuestion, ShowQuestion
from .._state import State
from .._words import Cards
from ._pots import fixed_layers


@mypyc_attr(acyclic=True, free_list_len=1)
class Contest:
    """The high or the low on one board. A higher strength wins, and 0 is no hand."""

    def __init__(self, seats: int) -> None:
        self.strengths = [0] * seats
        self.best = 1

    def enter(self, seat: int, strength: int) -> bool:
        """Whether the hand beats or ties all that came before it."""
        self.strengths[seat] = strength
        if strength < self.best:
            return False
        self.best = strength
        return True

    def winners(self, seats: list[int]) -> list[int]:
        best, winners = 1, []
        for seat in seats:
            if self.strengths[seat] > best:
                best, winners = self.strengths[seat], [seat]
            elif self.strengths[seat] == best:
                winners.append(seat)
        return winners


class Judge:
    """Ranks the hands at a showdown, as the game has them played."""

    def __init__(self, hand: State) -> None:
        self.evaluator = evaluator_of(hand.terms.rules)
        self.terms = hand.terms
        self.boards = hand.boards
        seats = len(hand.holes)
        self.highs = [Contest(seats) for _ in hand.boards]
        self.lows = [] if hand.terms.low is None else [Contest(seats) for _ in hand.boards]

    def enter(self, seat: int, cards: Cards) -> bool:
        """Whether the hand beats or ties those before it, for any share of the pot."""
        leads, terms, evaluator = False, self.terms, self.evaluator
        for board, contest in enumerate(self.highs):
            high = evaluator.high(cards, self.boards[board], terms.must_play)
            leads = contest.enter(seat, high) or leads
        for board, contest in enumerate(self.lows):
            assert terms.low is not None
            low = evaluator.low(cards, self.boards[board], terms.must_play, terms.low)
            leads = contest.enter(seat, low) or leads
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
        cards = hand.unshown(seat)
        if _must_be_asked(hand, seat, cards):
            return ShowQuestion(seat, hand.turn.chip, hand.holding(seat), may_muck=False)
        show(hand, seat, cards)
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
    for seat, cards in hand.shown.items():
        judge.enter(seat, cards)
    for seat in _yet_to_show(hand):
        cards = hand.unshown(seat)
        if _must_be_asked(hand, seat, cards):
            return ShowQuestion(seat, hand.turn.chip, hand.holding(seat), may_muck=True)
        if judge.enter(seat, cards):
            show(hand, seat, cards)
        else:
            muck(hand, seat)
    return None


def _must_be_asked(hand: State, seat: int, known: Cards) -> bool:
    return hand.terms.manual_showdown or len(known) < hand.cards_held(seat)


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
    if hand.shown or hand.mucked:
        seats = [seat for seat in seats if seat not in hand.shown and seat not in hand.mucked]
    return seats


def _most_pots_first(seats: list[int], contested: list[list[int]]) -> list[int]:
    return sorted(seats, key=lambda seat: -sum([seat in eligible for eligible in contested]))
