"""A fund: the drop that feeds it, and the bad beat that pays it out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, field
from typing import TYPE_CHECKING, final

from ..._util import frozen
from ...cards import CardError, Category, HandRank, evaluate
from .._errors import Conflict, RulesError, clash
from .._fields import PAID, THRESHOLD, within
from .._protocols import Outcome, Takings, Transfer
from .._street import Street
from .._table_rule import State, TableFacts, TableRule

if TYPE_CHECKING:
    from .._rules import Rules


@final
@frozen()
class JackpotDrop:
    """A set sum for a fund, taken apart from the rake once the pot is large enough."""

    #: What is taken at each of those sizes.
    amount: int = field(metadata=PAID)
    _: KW_ONLY
    #: The sizes of the pot, before the rake. ``[15, 30]`` takes the amount at 15, and again at 30.
    at: Sequence[int] = field(default=(1,), metadata=THRESHOLD)
    #: The account that collects.
    account: str = "jackpot"
    #: Whether nothing is taken from a hand that ends before the flop.
    no_flop_no_drop: bool = True
    #: Nothing is taken with fewer dealt in.
    min_players: int = field(default=2, metadata=within(2, 10))

    def take(self, takings: Takings, /) -> dict[str, int]:
        """See :meth:`Drop.take`."""
        no_flop = self.no_flop_no_drop and takings.street is Street.PREFLOP
        if no_flop or len(takings.seats) < self.min_players:
            return {}
        due = self.amount * sum(takings.pot >= size for size in self.at)
        return {self.account: min(due, takings.left)}

    def conflicts(self, rules: Rules, /) -> Iterator[Conflict]:
        """Refuse a drop that is never taken."""
        if not self.at:
            yield clash("drops.at", "with no size of pot, nothing is ever taken", "give one")

    def __str__(self) -> str:
        sizes = ", and again at ".join(map(str, sorted(self.at)))
        pots = "each pot" if self.at == (1,) else f"a pot that reaches {sizes}"
        players = f", with {self.min_players} or more dealt in" * (self.min_players > 2)
        flop = " No flop, no drop." * self.no_flop_no_drop
        return f"The {self.account} account takes {self.amount} from {pots}{players}.{flop}"


@final
@frozen(kw_only=True)
class BadBeat(TableRule):
    """A fund is paid out when a very strong hand loses at the showdown.

    Two hole cards must play in both hands, and only the first board counts. Shares are rounded
    down to the smallest chip, and the rest stays in the fund.
    """

    #: The five cards of the least hand that qualifies, such as ``"As Ah Ad Js Jh"``; ``None`` for
    #: any four of a kind.
    at_least: str | None = None
    #: The beaten player's share of the fund, in percent.
    loser: int = field(default=50, metadata=within(0, 100))
    #: The winner's share.
    winner: int = field(default=25, metadata=within(0, 100))
    #: The share that the others dealt in divide.
    others: int = field(default=25, metadata=within(0, 100))
    #: The account that pays.
    account: str = "jackpot"

    def after_hand(
        self, state: State, table: TableFacts, outcome: Outcome, /
    ) -> Iterator[Transfer]:
        ranks = {seat: outcome.ranks[seat][0] for seat in outcome.showdown if outcome.ranks[seat]}
        strong = [seat for seat in ranks if self._qualifies(outcome, seat, ranks[seat])]
        winners = [seat for seat in strong if ranks[seat] == max(ranks.values())]
        beaten = [seat for seat in strong if seat not in winners]
        if not (winners and beaten):
            return
        losers = [seat for seat in beaten if ranks[seat] == max(map(ranks.__getitem__, beaten))]
        others = [seat for seat in outcome.seats if seat not in winners + losers]
        fund, chip = max(table.accounts.get(self.account, 0), 0), outcome.rules.smallest_chip
        for seats, percent in (losers, self.loser), (winners, self.winner), (others, self.others):
            for seat in seats:
                share = fund * percent // (100 * len(seats) * chip) * chip
                yield Transfer(self.account, seat, share, show=seat not in others)

    def _qualifies(self, outcome: Outcome, seat: int, rank: HandRank) -> bool:
        ranking = outcome.rules.ranking
        if self.at_least is None:
            is_strong = rank.category >= Category.FOUR_OF_A_KIND
        else:
            is_strong = rank >= evaluate(self.at_least, ranking=ranking)
        # The same rank may be made with one hole card or with two, so the five are not enough.
        hole, board = outcome.hole_cards[seat], outcome.boards[0]
        return is_strong and rank == evaluate(hole, board=board, must_play=2, ranking=ranking)

    def conflicts(self, rules: Rules, /) -> Iterator[Conflict]:
        """Refuse shares of more than the fund, and a qualifier that is not a hand."""
        if (total := self.loser + self.winner + self.others) > 100:
            yield clash("table_rules", f"a bad beat's shares come to {total}%", "give 100 at most")
        try:
            if self.at_least is not None:
                evaluate(self.at_least, ranking=rules.ranking)
        except CardError as error:
            remedy = 'give five cards, such as "As Ah Ad Js Jh"'
            yield Conflict("table_rules.at_least", RulesError.Code.WRONG_TYPE, str(error), remedy)

    def __str__(self) -> str:
        return (
            f"Bad beat: when {self.at_least or 'four of a kind'} or better loses on the first "
            "board, with two hole cards playing in both hands, the "
            f"{self.account} account pays {self.loser}% to the loser, {self.winner}% to the winner "
            f"and {self.others}% among the others dealt in."
        )
