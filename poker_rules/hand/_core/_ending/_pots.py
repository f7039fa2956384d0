"""Main and side pots: how they are built and split."""

from __future__ import annotations

from ..._events import Forfeited
from .._log import ActionEntry, SeatEntry
from .._state import Layer, State, Terms
from .._words import FOLD


def fixed_layers(hand: State) -> list[Layer]:
    """The pots once the betting is over. From then on they stay as they are."""
    if hand.layers is None:
        hand.layers = layers(hand)
    return hand.layers


def layers(hand: State) -> list[Layer]:
    """The pots of the completed streets, main pot first.

    They are cut only where a live player is all-in. A cut at a folded player's total would invent
    pots, and with them odd chips.
    """
    betting = hand.betting
    if hand.layers is not None:
        return hand.layers
    middle = betting.pot - sum(betting.bets)
    if not hand.has_all_in():
        return [Layer(middle, betting.live)] if middle else []
    held = [betting.stacks[seat] + betting.bets[seat] for seat in range(len(betting.stacks))]
    stakes = [depth - held[seat] for seat, depth in enumerate(hand.terms.depths)]
    pots: list[Layer] = []
    claimants = betting.live
    for level, seat in sorted([(stakes[seat], seat) for seat in claimants if not held[seat]]):
        _cut(pots, hand.terms.dead, stakes, level, claimants)
        claimants = [other for other in claimants if other != seat]
    if claimants:
        _cut(pots, hand.terms.dead, stakes, max(stakes), claimants)
    elif sum([pot.amount for pot in pots]) < middle:
        # Forced folds left chips that no live player matched: the last to leave keeps them.
        for seat in reversed(_folded(hand)):
            _cut(pots, hand.terms.dead, stakes, stakes[seat], [seat])
    return pots


def _cut(pots: list[Layer], dead: int, stakes: list[int], level: int, eligible: list[int]) -> None:
    """Add a pot of everybody's chips up to this level that are not in a pot yet."""
    reached = dead + sum([min(stake, level) for stake in stakes])
    amount = reached - sum([pot.amount for pot in pots])
    if amount > 0:
        pots.append(Layer(amount, eligible))


def _folded(hand: State) -> list[int]:
    """The seats that have folded or been folded, in order."""
    seats = []
    for entry in hand.betting.log:
        if isinstance(entry, ActionEntry) and entry.action is FOLD:
            seats.append(entry.seat)
        if isinstance(entry, SeatEntry) and entry.what is Forfeited:
            seats.append(entry.seat)
    return seats


def split(amount: int, ways: int, chip: int, *, all_to_first: bool = False) -> list[int]:
    """Equal shares down to the smallest chip, the odd chips to the earliest (TDA 2024 rule 20).

    What is left of less than one chip counts as the last odd chip.
    """
    if ways == 1:
        return [amount]
    shares = [amount // (ways * chip) * chip] * ways
    odd = amount - sum(shares)
    for index in range(ways):
        extra = odd if all_to_first else min(odd, chip)
        shares[index] += extra
        odd -= extra
    return shares


def split_among(amount: int, winners: list[int], terms: Terms) -> list[tuple[int, int]]:
    """Each winner's seat and share. ``winners`` run clockwise from the button's left."""
    if len(winners) == 1:
        return [(winners[0], amount)]
    odd_chips = terms.rules.showdown.odd_chips
    if odd_chips == "button_first" and winners[-1] == terms.button:
        winners = [terms.button, *winners[:-1]]
    greedy = odd_chips == "all_to_first"
    shares = split(amount, len(winners), terms.rules.smallest_chip, all_to_first=greedy)
    return [(seat, shares[place]) for place, seat in enumerate(winners)]
