"""The end of a hand: rake, drops, awards and bonuses."""

from __future__ import annotations

from ....cards import HandRank
from ....cards._internal import low_rank
from ....rules import Street, Takings
from ..._events import AccountPaid, BonusPaid, DropTaken, Event, Half, RakeTaken
from .._log import AwardEntry, EndEntry, HouseEntry
from .._plugins import ask_drop, ask_transfers, moves
from .._state import State
from .._words import PREFLOP, street_of
from ._pots import fixed_layers, split, split_among
from ._results import outcome
from ._showdown import Judge, show


def settle(hand: State, judge: Judge | None) -> None:
    """Pay the pots and end the hand. There is no judge where it ends before the showdown."""
    pots, sheet = fixed_layers(hand), hand.terms.sheet
    amounts = [pot.amount for pot in pots]
    if sheet.raked or sheet.settled_by_plugins:
        for event in take_from(amounts, hand, street_of(hand.boards[0])):
            hand.betting.log.append(HouseEntry(event))
    # The last side pot is awarded first, and each pot is split by itself (TDA 2024 rule 21).
    for index in range(len(pots) - 1, -1, -1):
        parts = split(amounts[index], len(hand.boards), hand.turn.chip)
        for board, part in enumerate(parts):
            _award(hand, judge, index, board, part)
    release_reserve(hand)
    if sheet.settled_by_plugins:
        _pay_bonuses(hand)
    end(hand)


def take_from(amounts: list[int], hand: State, street: Street) -> list[Event]:
    """Take the rake and then the drops out of these pots, main pot first, and say what went."""
    rules, seats, whole = hand.terms.rules, tuple(hand.terms.order), tuple(amounts)
    events: list[Event] = []
    if rules.rake and (street is not PREFLOP or not rules.rake.no_flop_no_drop):
        for index, chips in enumerate(rules.rake.taken(whole, rules.smallest_chip, len(seats))):
            amounts[index] -= chips
            events += [RakeTaken(0, index, chips)] if chips else []
    rake = sum(whole) - sum(amounts)
    for drop in rules.drops:
        dropped = sum(whole) - sum(amounts) - rake
        takings = Takings(
            rules=rules,
            pots=whole,
            seats=seats,
            street=street,
            rake=rake,
            dropped=dropped,
            boards=hand.boards,
            setup=hand.terms.setup,
            actions=moves(hand.betting.log),
        )
        for account, due in ask_drop(drop, takings).items():
            for index in range(len(amounts)):
                chips = min(due, amounts[index])
                amounts[index] -= chips
                due -= chips
                events += [DropTaken(0, index, account, chips)] if chips else []
    return events


def _award(hand: State, judge: Judge | None, pot: int, board: int, amount: int) -> None:
    """Pay one board's part of one pot."""
    eligible = fixed_layers(hand)[pot].eligible
    shown = [seat for seat in eligible if seat in hand.shown]
    if judge is None or not shown:
        _pay(hand, pot, board, amount, [_last_to_give_up(eligible, hand.mucked)], None, None)
        return
    high = judge.highs[board]
    winners = high.winners(shown)
    rank = judge.evaluator.ranks[high.strengths[winners[0]]]
    low_winners = judge.lows[board].winners(shown) if judge.lows else []
    if not low_winners or len(eligible) == 1:
        _pay(hand, pot, board, amount, winners, rank, None)
        return
    # TDA 2024 rule 20-C: the odd chip between the halves goes to the high.
    for_high, for_low = split(amount, 2, hand.turn.chip)
    _pay(hand, pot, board, for_high, winners, rank, "high")
    rank = low_rank(judge.lows[board].strengths[low_winners[0]])
    _pay(hand, pot, board, for_low, low_winners, rank, "low")


def _last_to_give_up(eligible: list[int], mucked: list[int]) -> int:
    """Who wins a pot for which nobody showed. Even if they mucked, it was theirs alone by then."""
    holding = [seat for seat in eligible if seat not in mucked]
    return holding[-1] if holding else [seat for seat in mucked if seat in eligible][-1]


def _pay(
    hand: State,
    pot: int,
    board: int,
    amount: int,
    winners: list[int],
    rank: HandRank | None,
    half: Half | None,
) -> None:
    if pot == 0:
        hand.winners = hand.winners + winners
    for seat, chips in split_among(amount, winners, hand.terms):
        if chips:
            hand.betting.stacks[seat] += chips
            hand.betting.log.append(AwardEntry(pot, board, seat, chips, rank, half))


def release_reserve(hand: State) -> None:
    """Give back the chips that a cap kept out of the hand."""
    for seat, chips in enumerate(hand.terms.reserve):
        hand.betting.stacks[seat] += chips


def _pay_bonuses(hand: State) -> None:
    stacks = hand.betting.stacks
    for bonus in hand.terms.rules.bonuses:
        name = type(bonus).__name__
        for transfer in ask_transfers(bonus, outcome(hand)):
            payer, payee, amount = transfer.payer, transfer.payee, transfer.amount
            if not amount:
                continue
            if isinstance(payer, int):
                stacks[payer] -= amount
            if isinstance(payee, int):
                stacks[payee] += amount
                if transfer.show and payee not in hand.shown and hand.unshown(payee):
                    show(hand, payee, hand.unshown(payee))
            if isinstance(payer, int) and isinstance(payee, int):
                hand.betting.log.append(HouseEntry(BonusPaid(0, payer, payee, amount, name)))
            else:
                hand.betting.log.append(HouseEntry(AccountPaid(0, payer, payee, amount, name)))


def end(hand: State) -> None:
    stacks = hand.betting.stacks
    hand.payoffs = hand.net()
    hand.betting.log.append(EndEntry(tuple(stacks), hand.payoffs))
    hand.is_over = True
    hand.turn = hand.terms.sheet.over
