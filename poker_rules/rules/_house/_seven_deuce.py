from __future__ import annotations

from collections.abc import Iterator
from dataclasses import KW_ONLY, field
from typing import TYPE_CHECKING, final

from ..._util import frozen
from .._errors import Conflict, clash
from .._fields import PAID
from .._protocols import Outcome, Transfer

if TYPE_CHECKING:
    from .._rules import Rules


@final
@frozen()
class SevenDeuce:
    """A bounty for winning the whole main pot with a seven and a deuce, shown to collect.

    They must be the whole hand, so it is paid in Pineapple after the discard, and never in Omaha.
    """

    #: What each other player dealt in pays, or all that they have if that is less.
    amount: int = field(metadata=PAID)
    _: KW_ONLY
    #: Whether the two cards must be of different suits.
    offsuit_only: bool = False

    def transfers(self, outcome: Outcome, /) -> Iterator[Transfer]:
        """See :meth:`Bonus.transfers`."""
        if len(outcome.winners) != 1:
            return
        winner = outcome.winners[0]
        cards = outcome.hole_cards[winner]
        if sorted(card.rank for card in cards) != [2, 7]:
            return
        if self.offsuit_only and cards[0].suit == cards[1].suit:
            return
        for seat in outcome.seats:
            if seat != winner:
                yield Transfer(seat, winner, min(self.amount, outcome.stacks[seat]), show=True)

    def conflicts(self, rules: Rules, /) -> Iterator[Conflict]:
        """Refuse a game in which the bounty can never be won."""
        if rules.table_rules:
            return  # one of them may deal another game
        if not {2, 7} <= {card.rank for card in rules.ranking.deck}:
            remedy = "drop the bounty or play with the full deck"
            yield clash("bonuses", "this deck cannot deal seven-deuce", remedy)
        elif 2 not in (rules.variant.kept, rules.variant_of(bomb_pot=True).kept):
            message = f"seven-deuce is two cards, and a player holds {rules.variant.kept}"
            yield clash("bonuses", message, "drop the bounty")

    def __str__(self) -> str:
        hand = "seven-deuce offsuit" if self.offsuit_only else "seven-deuce"
        return (
            f"Whoever wins the whole main pot with {hand} shows it and collects {self.amount} "
            "from each other player dealt in, or what that player has left."
        )
