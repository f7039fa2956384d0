"""Who pays whom at the end of the night."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple, final

#: The search for the fewest payments doubles in length with each party.
_MOST_SEARCHED = 14

_Party = tuple[str | None, int]


@final
class Settlement(NamedTuple):
    """One payment that settles the ledger. Read it by name: fields may be added."""

    #: Who pays; ``None`` is the house.
    payer: str | None
    #: Who is paid; ``None`` is the house.
    payee: str | None
    #: How much, in chips.
    amount: int


def settlements(nets: Mapping[str, int]) -> tuple[Settlement, ...]:
    """A group whose results cancel needs one payment fewer than it has members.

    So the fewest payments come from the most groups. The house has whatever the players lost.
    """
    parties: list[_Party] = [*nets.items(), (None, -sum(nets.values()))]
    pairs, rest = _opposites([party for party in parties if party[1]])
    groups = _most_groups(rest) if len(rest) <= _MOST_SEARCHED else [rest]
    return tuple(payment for group in pairs + groups for payment in _within(group))


def _opposites(parties: list[_Party]) -> tuple[list[list[_Party]], list[_Party]]:
    """The pairs in which one lost what the other won, and everyone else."""
    pairs, unmatched = [], dict[int, list[_Party]]()
    for party in parties:
        if unmatched.get(-party[1]):
            pairs.append([unmatched[-party[1]].pop(), party])
        else:
            unmatched.setdefault(party[1], []).append(party)
    return pairs, [party for alike in unmatched.values() for party in alike]


def _most_groups(parties: list[_Party]) -> list[list[_Party]]:
    """Put them in the order in which the running total is most often 0, and cut it there."""
    bits = {1 << index: party for index, party in enumerate(parties)}
    totals, cuts, last = [0], [0], [0]
    for subset in range(1, 1 << len(parties)):
        best = max((bit for bit in bits if subset & bit), key=lambda bit: cuts[subset ^ bit])
        totals.append(totals[subset ^ best] + bits[best][1])
        cuts.append(cuts[subset ^ best] + (not totals[subset]))
        last.append(best)
    groups: list[list[_Party]] = []
    subset = len(totals) - 1
    while subset:
        if not totals[subset]:
            groups.append([])
        groups[-1].append(bits[last[subset]])
        subset ^= last[subset]
    return groups


def _within(group: list[_Party]) -> Iterator[Settlement]:
    """The biggest loser pays the biggest winner, and so on down."""
    winners = sorted((party for party in group if party[1] > 0), key=lambda party: party[1])
    for payer, net in sorted(group, key=lambda party: party[1]):
        while net < 0:
            payee, due = winners.pop()
            amount = min(due, -net)
            yield Settlement(payer, payee, amount)
            net += amount
            if due > amount:
                winners.append((payee, due - amount))
