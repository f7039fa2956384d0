"""A record told event by event."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...hand import PotAwarded


def less_rake(awards: list[PotAwarded], raked: Sequence[int]) -> list[PotAwarded]:
    """The awards after the room's rake, which each winner pays in proportion to them."""
    owed, left = list(raked), [0] * len(raked)
    for award in awards:
        left[award.seat] += award.amount
    paid = []
    for award in awards:
        rake = owed[award.seat] * award.amount // left[award.seat]
        owed[award.seat] -= rake
        left[award.seat] -= award.amount
        paid.append(replace(award, amount=award.amount - rake))
    return paid
