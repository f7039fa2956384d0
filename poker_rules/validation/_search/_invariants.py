"""What must hold of every hand, whatever the rules.

Everything here is worked out from a hand's public face, and by other means than the engine's: the
chips from the events, the pots from what each player could win, the winners from ``judge``.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, pairwise

from ...cards import Card
from ...hand import (
    Acted,
    Action,
    ActionKind,
    BetReturned,
    BoardDealt,
    BonusPaid,
    Event,
    Forfeited,
    Hand,
    IllegalActionError,
    Mucked,
    Phase,
    Posted,
    Pot,
    PotAwarded,
)
from ...rules import Rules

_WAGERS = ActionKind.BET, ActionKind.RAISE


class Broken(Exception):
    """An invariant, by name, and how it was broken."""

    def __init__(self, check: str, message: str) -> None:
        super().__init__(check, message)
        self.check, self.message = check, message


def _require(holds: object, check: str, message: str, *figures: object) -> None:
    if not holds:
        raise Broken(check, message.format(*figures))


def check_turn(hand: Hand) -> None:
    """Check a hand that waits for a player."""
    stacks, bets, seat, legal = hand.stacks, hand.bets, hand.to_act, hand.legal_actions
    counted = sum(stacks) + sum(bets) + sum(pot.amount for pot in hand.pots)
    brought = sum(hand.starting_stacks)
    _require(counted == brought, "chips", "{} chips have become {}", brought, counted)
    _require(min(stacks + bets) >= 0, "chips", "stacks {} and bets {}", stacks, bets)
    _require(seat in hand.live, "turn_order", "the turn is with {}, who holds no cards", seat)
    _require(legal.default in legal, "legal_actions", "the default action is refused")
    if seat is None or hand.phase is not Phase.BETTING:
        return
    _require(seat not in hand.all_in, "turn_order", "seat {} is all-in, yet must act", seat)
    most = bets[seat] + stacks[seat]
    against = max(bets[other] for other in hand.live)
    probes = {Action.check(): not legal.to_call, Action.call(): legal.to_call > 0}
    if legal.can_raise:
        in_order = against < legal.min_to <= legal.max_to <= most
        _require(in_order, "legal_actions", "{}, with {} against {}", legal, most, against)
        probes |= {legal.bet_or_raise(to): True for to in (legal.min_to, legal.max_to)}
    probes |= {legal.bet_or_raise(to): False for to in (legal.min_to - 1, legal.max_to + 1)}
    for action, listed in probes.items():
        _require((action in legal) == listed, "legal_actions", "{} against {}", action, legal)
    _check_refusal(hand, legal.bet_or_raise(legal.max_to + 1))


def _check_refusal(hand: Hand, action: Action) -> None:
    before = hand.view(hand.to_act), hand.stacks, hand.bets, hand.legal_actions
    try:
        hand.act(action)
    except IllegalActionError:
        after = hand.view(hand.to_act), hand.stacks, hand.bets, hand.legal_actions
        _require(after == before, "legal_actions", "refusing {} changed the hand", action)
    else:
        raise Broken("legal_actions", f"{action} was accepted though it is not listed")


def check_result(hand: Hand, manual_showdown: bool = False) -> None:
    """Check a finished hand whose cards are all known."""
    ledger = _Ledger(hand)
    _require(tuple(ledger.stacks) == hand.stacks, "chips", "the events give {}", ledger.stacks)
    _require(sum(hand.payoffs) == -hand.rake, "chips", "the payoffs are {}", hand.payoffs)
    _check_cards(hand)
    _check_pots(hand, ledger)
    _check_rake(hand)
    strengths = _Strengths(hand)
    for pot in hand.pots:
        _check_awards(hand, pot, ledger, strengths, manual_showdown)


class _Ledger:
    """Follows the chips and the turn through the events, and checks each step."""

    def __init__(self, hand: Hand) -> None:
        self.cap = hand.rules.cap
        self.start = hand.starting_stacks
        self.stacks = list(self.start)
        size = len(self.start)
        #: Chips in front on this street; staked in the whole hand; and paid as dead money.
        self.bets, self.staked, self.dead = [0] * size, [0] * size, [0] * size
        #: From the button's left.
        self.order = [at % size for at in range(hand.button + 1, hand.button + 1 + size)]
        self.order = [seat for seat in self.order if self.start[seat]]
        self.unfolded = set(self.order)
        self.mucked: list[int] = []
        #: Who has acted since the last wager, and who acted last.
        self.acted: set[int] = set()
        self.last: int | None = None
        for event in hand.events:
            self._follow(event)
            _require(min(self.stacks) >= 0, "chips", "{}, and a stack is negative", event)

    def is_all_in(self, seat: int) -> bool:
        return self.staked[seat] + self.dead[seat] == min(self.start[seat], self.cap or math.inf)

    def _follow(self, event: Event) -> None:
        match event:
            case Posted(kind="big_blind_ante" | "dead_blind"):
                self._move(event.seat, event.amount, self.dead)
            case Posted(kind="ante"):
                self._move(event.seat, event.amount, self.staked)
            case Posted():
                self._move(event.seat, event.amount, self.staked, self.bets)
            case Acted():
                self._act(event)
            case Forfeited():
                self.unfolded.remove(event.seat)
            case Mucked():
                self.mucked.append(event.seat)
            case BetReturned():
                self._check_matched()
                self._move(event.seat, -event.amount, self.staked, self.bets)
                self._end_street()
            case BoardDealt():
                self._end_street()
                self.last = self.order[-1]
            case PotAwarded():
                self._end_street()
                self.stacks[event.seat] += event.amount
            case BonusPaid():
                self.stacks[event.payer] -= event.amount
                self.stacks[event.payee] += event.amount

    def _move(self, seat: int, chips: int, *accounts: list[int]) -> None:
        self.stacks[seat] -= chips
        for account in accounts:
            account[seat] += chips
        paid = self.staked[seat] + self.dead[seat]
        _require(paid <= (self.cap or paid), "cap", "seat {} has put in {}", seat, paid)

    def _act(self, event: Acted) -> None:
        seat, kind = event.seat, event.action.kind
        # With every wager lifting the bet, this is why a street must end.
        _require(seat not in self.acted, "turn_order", "seat {} acts twice on one bet", seat)
        if self.last is not None:
            after = self.order.index(self.last) + 1
            due = (s for s in self.order[after:] + self.order[:after] if self._can_act(s))
            _require(next(due) == seat, "turn_order", "{} out of turn", event)
        bet = max(self.bets[other] for other in self.unfolded)
        self._move(seat, event.chips, self.staked, self.bets)
        if kind in _WAGERS:
            lifts = self.bets[seat] == event.action.amount > bet
            _require(lifts, "legal_actions", "{} against a bet of {}", event, bet)
            self.acted.clear()
        elif kind is ActionKind.FOLD:
            self.unfolded.remove(seat)
        self.acted.add(seat)
        self.last = seat

    def _can_act(self, seat: int) -> bool:
        return seat in self.unfolded and not self.is_all_in(seat)

    def _check_matched(self) -> None:
        """A street ends only when all who could have matched its bet have done so."""
        bet = max(self.bets[seat] for seat in self.unfolded)
        able = [seat for seat in self.order if self._can_act(seat)]
        for seat in able:
            had_turn = seat in self.acted or not self.acted or len(able) == 1
            done = self.bets[seat] == bet and had_turn
            _require(done, "turn_order", "a street ended with seat {} still to act", seat)

    def _end_street(self) -> None:
        if self.acted or any(self.bets):
            self._check_matched()
        second, top = sorted(self.bets)[-2:]
        _require(second == top, "refunds", "a bet of {} was called for only {}", top, second)
        self.bets = [0] * len(self.bets)
        self.acted.clear()


def _check_cards(hand: Hand) -> None:
    events, deck = hand.events, set(hand.rules.ranking.deck)
    dealt = [card for cards in hand.hole_cards for card in cards] + list(hand.burned)
    dealt += [card for event in events if isinstance(event, BoardDealt) for card in event.cards]
    _require(len(set(dealt)) == len(dealt), "cards", "a card appears twice in {}", dealt)
    _require(set(dealt) <= set(map(Card, deck)), "cards", "{} are not all of this deck", dealt)
    face_up = {shown.seat for shown in hand.shown}
    seen = {seat for seat, cards in enumerate(hand.view().hole_cards) if cards}
    _require(seen == face_up, "cards", "a spectator sees the cards of seats {}", seen)


def _check_pots(hand: Hand, ledger: _Ledger) -> None:
    """An all-in player plays for his own stake from each opponent, and the dead money."""
    pots, dead = hand.pots, sum(ledger.dead)
    whole = dead + sum(ledger.staked)
    _require(sum(pot.amount for pot in pots) == whole, "pots", "{} went into {}", whole, pots)
    for seat in ledger.unfolded:
        stake = ledger.staked[seat] if ledger.is_all_in(seat) else whole
        due = dead + sum(min(stake, other) for other in ledger.staked)
        reach = sum(pot.amount for pot in pots if seat in pot.eligible)
        _require(reach == due, "pots", "seat {} plays for {}, not {}", seat, reach, due)
    for pot in pots:
        # Forced folds can leave a pot that only a folded player had matched.
        orphaned = len(pot.eligible) == 1 and all(map(ledger.is_all_in, ledger.unfolded))
        claimable = pot.eligible and (orphaned or ledger.unfolded.issuperset(pot.eligible))
        _require(claimable and pot.amount > 0, "pots", "{} should not exist", pot)
    _require(len({pot.eligible for pot in pots}) == len(pots), "pots", "needless cuts: {}", pots)


def _check_rake(hand: Hand) -> None:
    rake, chip = hand.rules.rake, hand.rules.smallest_chip
    whole, due = sum(pot.amount for pot in hand.pots), 0
    if rake and (hand.board or not rake.no_flop_no_drop):
        exact = Fraction(str(rake.rate)) * whole / chip
        nearest = math.floor(exact + Fraction(1, 2))
        chips = {"down": math.floor(exact), "nearest": nearest, "up": math.ceil(exact)}
        due = min(chips[rake.rounding] * chip, rake.cap or whole, whole)
    taken = sum(pot.rake for pot in hand.pots)
    _require(hand.rake == taken == due, "rake", "{} was raked from {}, not {}", taken, whole, due)


class _Strengths(dict[tuple[int, int], tuple[int, ...]]):
    """Each seat's best five on each board, asked of the ranking itself and not of its tables."""

    def __init__(self, hand: Hand) -> None:
        self.hand = hand

    def __missing__(self, key: tuple[int, int]) -> tuple[int, ...]:
        hand, (seat, board) = self.hand, key
        seven = sorted(hand.hole_cards[seat] + hand.boards[board], reverse=True)
        _require(len(seven) == 7, "winners", "a pot was decided on an unfinished board")
        judged = (hand.rules.ranking.judge(five)[1] for five in combinations(seven, 5))
        self[key] = best = max(each if isinstance(each, tuple) else (each,) for each in judged)
        return best


def _check_awards(
    hand: Hand, pot: Pot, ledger: _Ledger, strengths: _Strengths, manual_showdown: bool
) -> None:
    rules = hand.rules
    parts = [sum(awards.values()) for awards in pot.awards_by_board]
    _require(sum(parts) == pot.amount - pot.rake, "chips", "{} is not paid out exactly", pot)
    _require(_is_even(parts, rules.smallest_chip), "splits", "the boards win {}", parts)
    claimants = [seat for seat in ledger.order if seat in pot.eligible]
    if manual_showdown:
        # Only by his own choice can a player muck a winner.
        gave_up = [seat for seat in ledger.mucked if seat in claimants]
        claimants = [seat for seat in claimants if seat not in gave_up] or gave_up[-1:]
    for board, awards in enumerate(pot.awards_by_board):
        winners = claimants
        if len(claimants) > 1:
            best = max(strengths[seat, board] for seat in claimants)
            winners = [seat for seat in claimants if strengths[seat, board] == best]
        message = "seats {} were paid, but by the ranking's judge the best hand is with {}"
        _require(set(awards) <= set(winners), "winners", message, list(awards), winners)
        if rules.showdown.odd_chips == "button_first":
            winners = sorted(winners, key=lambda seat: seat != hand.button)
        shares = [awards.get(seat, 0) for seat in winners]
        _require(_is_fair(shares, rules), "splits", "tied seats {} win {}", winners, shares)


def _is_even(shares: Sequence[int], chip: int) -> bool:
    """The earlier get no less, and no two differ by more than a chip."""
    return all(a >= b for a, b in pairwise(shares)) and shares[0] - shares[-1] <= chip


def _is_fair(shares: Sequence[int], rules: Rules) -> bool:
    chip = rules.smallest_chip
    if rules.showdown.odd_chips != "all_to_first":
        return _is_even(shares, chip)
    return len(set(shares[1:])) <= 1 and 0 <= shares[0] - shares[-1] < chip * len(shares)
