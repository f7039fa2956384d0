"""Nobody plays without paying their share of the blinds, unless entry is free.

The books charge a blind for coming in, for missing one and for a long move. Short moves, and
leaving and coming back, would still add up to free hands, so each player also has *arrears*: every
hand adds their share of a round of blinds, and every blind that they post takes its part off.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable

from ...hand import Post, Setup
from ...rules import Rules
from ._button import Lineup, Ready, between, blinds_of, clockwise, debtors, next_lineup
from ._seats import ROUND, Debt, Player


def posts(lineup: Lineup, ready: Ready, rules: Rules) -> list[Post]:
    """WSOP 2026 live-action rule 160: of the blinds missed, only the big one is live."""
    _, big = blinds_of(lineup)
    owed = [
        Post(
            seat,
            live=0 if ready[seat].owes == "small_blind" else rules.big_blind,
            dead=0 if ready[seat].owes == "big_blind" else rules.small_blind,
        )
        for seat in clockwise(lineup.places.big, debtors(ready, rules))
        if lineup.names[seat] and seat != big
    ]
    # Coming in at the big blind settles any debt, but for one who is over a round behind.
    behind = ready[big].owes and ready[big].arrears > ROUND and rules.small_blind
    return [Post(big, dead=rules.small_blind), *owed] if lineup.bought or behind else owed


def mark_missed_blinds(players: Iterable[Player], last: Lineup, new: Lineup, rules: Rules) -> None:
    if new.bought:
        return  # the blinds have not moved
    for player in players:
        seat = player.seat
        if new.names[seat] or seat in new.waiting or player.owes in ("big_blind", "both_blinds"):
            continue
        if between(last.places.big, seat, new.places.big):
            player.owes = "both_blinds"
        elif player.name == last.names[last.places.big] and rules.small_blind:
            player.owes = "small_blind"


def charge_hand(dealt_in: Collection[Player], setup: Setup, rules: Rules) -> None:
    """Add a hand to its players' arrears."""
    share = ROUND // len(dealt_in)
    small, big = _worth(rules)
    paid = dict(zip(setup.blinds or (), (small, big), strict=False))
    for post in setup.posts:
        paid[post.seat] = paid.get(post.seat, 0) + big * bool(post.live) + small * bool(post.dead)
    for player in dealt_in:
        player.arrears = max(0, player.arrears + share - paid.get(player.seat, 0))


def debt_on_sitting(arrears: int) -> Debt:
    return "both_blinds" if arrears > ROUND else "big_blind"


def debt_on_moving(
    player: Player, seat: int, others: Collection[Player], last: Lineup, rules: Rules
) -> Debt | None:
    """What a player owes once they have moved to this seat.

    WSOP 2026 live-action rule 163 lets them move away from the blind past two players. That is
    free once: the hands that it gains stay in their arrears, and take those to a whole round.
    """
    seats = [each.seat for each in others]
    old, new = (clockwise(last.places.big, [*seats, at]).index(at) for at in (player.seat, seat))
    staying, moving = (_arrears_due(player, at, others, last, rules) for at in (player.seat, seat))
    if new - old <= 2 and moving <= max(staying, ROUND):
        return player.owes
    big_is_enough = player.owes in (None, "big_blind") and moving - _worth(rules)[1] <= ROUND
    return "big_blind" if big_is_enough else "both_blinds"


def _arrears_due(
    player: Player, seat: int, others: Collection[Player], last: Lineup, rules: Rules
) -> int:
    """Their arrears by the time that the big blind reaches this seat, if nobody comes or goes."""
    names = {each.seat: each.name for each in others} | {seat: player.name}
    ready = {at: Player(name, at, 1) for at, name in names.items()}
    arrears, (small, _) = player.arrears, _worth(rules)
    while others and (last := next_lineup(last, ready, rules)).places.big != seat:
        if last.names[seat]:
            arrears += ROUND // len(last.seats) - small * (last.places.small == seat)
    return arrears


def _worth(rules: Rules) -> tuple[int, int]:
    """The parts of a round that the small and the big blind are."""
    small = ROUND * rules.small_blind // (rules.small_blind + rules.big_blind)
    return small, ROUND - small
