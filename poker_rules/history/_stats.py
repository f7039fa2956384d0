"""Each player's results, and how they play before the flop, over any set of hands."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields
from decimal import Decimal
from typing import Any, NamedTuple, final

from .._util import quoted
from ..hand import Acted, ActionKind, Forfeited, Hand, Posted
from ..hand._internal import betting_round, board_size, winnings
from ..rules import Street
from ._errors import HistoryError, bad_argument
from ._money import CENTS, MAX_DECIMALS, to_decimal
from ._reading import check_on_error
from ._record import History
from ._replay import Result, checked
from ._writing import as_history


@final
@dataclass(frozen=True, slots=True, kw_only=True)
class PlayerStats:
    """One player's figures over the hands that were played for one unit.

    A rate is from 0 to 1, and ``None`` if the player never had the chance.
    """

    #: The name.
    player: str
    #: A currency such as ``"USD"``; or ``"tournament chips"``, ``"chips"`` or ``"money"``.
    unit: str
    #: The hands that they were dealt.
    hands: int
    #: What they won or lost, after rake, with cash-outs and side bets.
    net: Decimal
    #: The net in each hand's own big blinds, for a hundred hands.
    bb_per_100: float
    #: The net if every all-in had paid its expected value, to two decimals or the net's own.
    ev_net: Decimal
    #: The same in big blinds, for a hundred hands.
    ev_bb_per_100: float
    #: How often they called or raised before the flop, of the hands in which they acted there.
    vpip: float | None
    #: How often they raised before the flop, of the same hands.
    pfr: float | None
    #: How often they raised the first raise before the flop, of the hands in which they could.
    three_bet: float | None

    def to_dict(self) -> dict[str, Any]:
        """The line that ``poker-rules stats --json`` prints, with amounts as decimal strings."""
        data = {field.name: getattr(self, field.name) for field in fields(self)}
        return data | {"net": f"{self.net:f}", "ev_net": f"{self.ev_net:f}"}


def stats(
    hands: Iterable[History | Hand], *, on_error: Callable[[HistoryError], object] | None = None
) -> list[PlayerStats]:
    """Add up each player's results, a hand at a time. They come by unit, the biggest winner first.

    A hand with no result, such as one that is cut off, is left out.

    :param on_error: is given a :class:`HistoryError` for each hand that is left out. With it, so
        is a hand that breaks the rules; without it, that hand's error is raised.
    """
    if isinstance(hands, str | bytes) or not isinstance(hands, Iterable):
        advice = "history.read gives a file's"
        raise bad_argument(f"hands must be a list or an iterator, not {quoted(hands)}; {advice}")
    check_on_error(on_error)
    totals = Totals()
    for number, hand in enumerate(hands, 1):
        history = as_history(hand, number)
        try:
            totals.add(count(history))
        except HistoryError as error:
            if on_error is not None:
                on_error(error)
            elif error.code is not HistoryError.Code.UNFINISHED:
                raise
    return totals.stats()


class Sums(NamedTuple):
    """What is added up for a player. Amounts are in fine units."""

    hands: int = 0
    net: int = 0
    big_blinds: float = 0
    ev_net: int = 0
    ev_big_blinds: float = 0
    acted: int = 0
    entered: int = 0
    raised: int = 0
    could_three_bet: int = 0
    three_bet: int = 0


class Counted(NamedTuple):
    """One hand's part in the totals."""

    unit: str
    decimals: int
    players: list[tuple[str, Sums]]


class Totals:
    def __init__(self) -> None:
        self._sums: dict[tuple[str, str], Sums] = {}
        self._decimals: dict[str, int] = {}

    def add(self, hand: Counted) -> None:
        self._decimals[hand.unit] = max(hand.decimals, self._decimals.get(hand.unit, 0))
        for name, sums in hand.players:
            so_far = self._sums.get((hand.unit, name), Sums())
            self._sums[hand.unit, name] = Sums._make(map(sum, zip(so_far, sums, strict=True)))

    def stats(self) -> list[PlayerStats]:
        rows = sorted(self._sums, key=lambda row: (row[0], -self._sums[row].net, row[1]))
        return [self._figures(unit, name) for unit, name in rows]

    def _figures(self, unit: str, name: str) -> PlayerStats:
        sums, decimals = self._sums[unit, name], self._decimals[unit]
        return PlayerStats(
            player=name,
            unit=unit,
            hands=sums.hands,
            net=_amount(sums.net, decimals),
            bb_per_100=100 * sums.big_blinds / sums.hands,
            ev_net=_amount(sums.ev_net, max(decimals, CENTS)),
            ev_bb_per_100=100 * sums.ev_big_blinds / sums.hands,
            vpip=sums.entered / sums.acted if sums.acted else None,
            pfr=sums.raised / sums.acted if sums.acted else None,
            three_bet=sums.three_bet / sums.could_three_bet if sums.could_three_bet else None,
        )


def _amount(fine: int, decimals: int) -> Decimal:
    dropped = MAX_DECIMALS - decimals
    return to_decimal(round(fine, -dropped) // 10**dropped, decimals)


def count(history: History) -> Counted:
    """:raises HistoryError: if the hand breaks the rules, or has no result."""
    result = checked(history)
    hand, chip = result.hand, 10 ** (MAX_DECIMALS - history.decimals)
    if hand is None or result.net is None:
        raise history._error(HistoryError.Code.UNFINISHED, result.unfinished)
    rules, cash_outs = hand.rules, result.cash_outs or [0] * len(result.net)
    blind = rules.big_blind or rules.ante or rules.min_bet or 1
    figures = zip(result.net, cash_outs, _luck(result, hand), _before_the_flop(hand), strict=True)
    players = []
    for seat, (won, cash_out, luck, play) in enumerate(figures):
        if seat not in history.sitting_out:
            # A player who cashed out was paid the same whatever came.
            net, luck = won + cash_out, 0 if cash_out else luck
            ev = net * chip - round(luck * chip), (net - luck) / blind
            players.append((history.players[seat], Sums(1, net * chip, net / blind, *ev, *play)))
    return Counted(_unit(history), history.decimals, players)


def _unit(history: History) -> str:
    if history.tournament:
        return "tournament chips"
    return history.currency or ("money" if history.details.get("_cents") is True else "chips")


def _luck(result: Result, hand: Hand) -> list[float]:
    """How much more than its expected value each player had of an all-in with cards to come."""
    from ..odds import expected_payoffs

    contested, won = hand.pots[0].eligible if hand.pots else (), winnings(hand)
    to_come = board_size(betting_round(hand).street) < 5
    known = all(len(hand.hole_cards[seat]) == hand.variant.kept for seat in contested)
    if len(contested) < 2 or not to_come or not known or not any(won):
        return [0.0] * len(won)
    # The room's rake falls on whoever wins, so it is shared as the pots are.
    kept = 1 - sum(result.raked) / sum(won)
    figures = zip(
        won, result.raked, hand.payoffs, hand.bonuses, expected_payoffs(hand), strict=True
    )
    return [
        chips - rake - kept * (expected - (payoff - bonus - chips))
        for chips, rake, payoff, bonus, expected in figures
    ]


def _before_the_flop(hand: Hand) -> Iterator[tuple[bool, ...]]:
    """For each seat, the last five of ``Sums``."""
    acted, entered, raised, could, three_bet = groups = [set[int]() for _ in range(5)]
    #: The most that each player who is still in can have in front of them.
    reach = {seat: chips for seat, chips in enumerate(hand.starting_stacks) if chips}
    raises = price = 0
    for event in hand.events:
        if isinstance(event, Posted) and not event.is_live:
            reach[event.seat] -= event.amount
        elif isinstance(event, Forfeited):
            reach.pop(event.seat, None)
        elif isinstance(event, Acted) and event.street is Street.PREFLOP:
            seat, kind = event.seat, event.action.kind
            acted.add(seat)
            # A raise is a real choice only if the player and an opponent both have more.
            deep = {other for other, chips in reach.items() if chips > price}
            if chance := raises == 1 and seat in deep and len(deep) > 1:
                could.add(seat)
            if event.chips:
                entered.add(seat)
            if kind in (ActionKind.BET, ActionKind.RAISE):
                raises, price = raises + 1, event.action.amount or 0
                raised.add(seat)
                three_bet |= {seat} if chance else set()
            elif kind is ActionKind.FOLD:
                del reach[seat]
    return (tuple(seat in group for group in groups) for seat in range(len(hand.stacks)))
