"""Main and side pots: how they are built, raked and split."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from ..rules import Rake, Rules
from ._action import FOLD
from ._betting import Betting
from ._events import Acted, Forfeited

#: A pot's chips, and the seats that can win it, from the button's left.
Layer = tuple[int, list[int]]


def layers(betting: Betting) -> list[Layer]:
    """The pots of the completed streets, main pot first.

    They are cut only where a live player is all-in. A cut at a folded player's total would invent
    pots, and with them odd chips.
    """
    left = betting.pot - sum(betting.bets)
    claimants = betting.live.copy()
    if claimants == betting.active:
        return [(left, claimants)] if left else []
    return _cut_layers(betting, claimants, left)


def _cut_layers(betting: Betting, claimants: list[int], left: int) -> list[Layer]:
    held = [stack + bet for stack, bet in zip(betting.stacks, betting.bets, strict=True)]
    totals = [depth - chips for depth, chips in zip(betting.depths, held, strict=True)]
    pots = []
    taken = 0

    def cut(level: int, eligible: list[int]) -> None:
        nonlocal taken
        reached = betting.dead + sum(min(total, level) for total in totals)
        if reached > taken:
            pots.append((reached - taken, eligible))
            taken = reached

    for level, seat in sorted((totals[seat], seat) for seat in claimants if not held[seat]):
        cut(level, claimants.copy())
        claimants.remove(seat)
    if claimants:
        cut(max(totals), claimants)
    elif taken < left:
        # Forced folds left chips that no live player matched: the last to leave keeps them.
        for kind, seat, *fields in reversed(betting.log):
            if kind is Forfeited or (kind is Acted and fields[0] == FOLD):
                cut(totals[seat], [seat])
    return pots


def rakes(pots: Sequence[int], rake: Rake, chip: int) -> list[int]:
    """The rake is reckoned on the running total, so that it is rounded and capped once a hand."""
    from fractions import Fraction  # costs milliseconds to import

    top, bottom = Fraction(repr(rake.rate)).as_integer_ratio()
    bottom *= chip
    lift = {"down": 0, "nearest": bottom // 2, "up": bottom - 1}[rake.rounding]
    taken: list[int] = []
    due = 0
    for amount, total in zip(pots, accumulate(pots), strict=True):
        due = (total * top + lift) // bottom * chip
        due = min(due, rake.cap or due)
        taken.append(min(due - sum(taken), amount))
    # Rounding can ask more of the last pot than it holds; the others make that up.
    for index, amount in enumerate(pots):
        taken[index] = min(taken[index] + due - sum(taken), amount)
    return taken


def split(amount: int, ways: int, chip: int, *, all_to_first: bool = False) -> list[int]:
    """Equal shares down to the smallest chip, the odd chips to the earliest (TDA 2024 rule 20).

    What is left of less than one chip counts as the last odd chip.
    """
    shares = [amount // (ways * chip) * chip] * ways
    odd = amount - sum(shares)
    for index in range(ways):
        extra = odd if all_to_first else min(odd, chip)
        shares[index] += extra
        odd -= extra
    return shares


def split_among(
    amount: int, winners: list[int], button: int, rules: Rules
) -> list[tuple[int, int]]:
    """Each winner's seat and share. ``winners`` run clockwise from the button's left."""
    if len(winners) == 1:
        return [(winners[0], amount)]
    odd_chips = rules.showdown.odd_chips
    if odd_chips == "button_first" and winners[-1] == button:
        winners = [button, *winners[:-1]]
    greedy = odd_chips == "all_to_first"
    shares = split(amount, len(winners), rules.smallest_chip, all_to_first=greedy)
    return list(zip(winners, shares, strict=True))
