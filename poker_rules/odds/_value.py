"""What an all-in was worth before the last cards came."""

from __future__ import annotations

from ..cards import Card, CardsLike, parse_cards
from ..hand import Hand, Phase, Pot, View
from ..hand._internal import betting_round, board_size, to_be_awarded
from ._equity import equity
from ._errors import OddsError


def expected_payoffs(hand: Hand | View, *, dead: CardsLike = "") -> tuple[float, ...]:
    """Each seat's average payoff over all the boards that could follow the last betting.

    The hand may be over, or waiting for the rest of an all-in's cards. Each side pot is shared by
    the exact equities of those who contest it. The result is net of rake; bonuses and odd chips
    are left out. Folded cards count as unseen unless they are given as ``dead``.

    :raises OddsError: if the betting is not over, or a contested hand's cards are unknown.
    """
    _check_betting_is_over(hand)
    dead = parse_cards(dead)
    pots = hand.pots
    payoffs = [
        float(now - before - bonus - sum(pot.awards.get(seat, 0) for pot in pots))
        for seat, (now, before, bonus) in enumerate(
            zip(hand.stacks, hand.starting_stacks, hand.bonuses, strict=True)
        )
    ]
    for pot, chips in zip(pots, to_be_awarded(hand), strict=True):
        for seat, share in _shares(hand, pot, dead).items():
            payoffs[seat] += chips * share
    return tuple(payoffs)


def _not_all_in(message: str) -> OddsError:
    return OddsError(OddsError.Code.NOT_ALL_IN, message)


def _check_betting_is_over(hand: Hand | View) -> None:
    if not isinstance(hand, Hand | View):
        raise _not_all_in(f"expected payoffs need a Hand or a View, not a {type(hand).__name__}")
    with_chips = set(hand.live).difference(hand.all_in)
    more_to_bet = hand.phase is Phase.DEALING and (len(with_chips) > 1 or any(hand.bets))
    if hand.phase is Phase.BETTING or more_to_bet:
        raise _not_all_in("the betting is not over, so the payoffs do not rest on the cards alone")


def _shares(hand: Hand | View, pot: Pot, dead: tuple[Card, ...]) -> dict[int, float]:
    holes = hand.hole_cards
    # Whoever mucked cards that nobody knows has given up their claim.
    seats = [seat for seat in pot.eligible if seat in hand.live or len(holes[seat]) == 2]
    if len(seats) < 2:
        return dict.fromkeys(seats or pot.awards or pot.eligible[:1], 1.0)
    for seat in seats:
        if len(holes[seat]) < 2:
            raise _not_all_in(f"seat {seat}'s cards are not known")
    size = board_size(betting_round(hand).street)
    boards = list(dict.fromkeys(board[:size] for board in hand.boards))
    others = [card for seat in hand.pots[0].eligible if seat not in seats for card in holes[seat]]
    shares = dict.fromkeys(seats, 0.0)
    for board in boards:
        elsewhere = [card for other in boards if other != board for card in other]
        result = equity(
            [holes[seat] for seat in seats],
            board,
            dead=[*others, *elsewhere, *dead],
            ranking=hand.rules.ranking,
            exact=True,
        )
        for seat, share in zip(seats, result.equities, strict=True):
            shares[seat] += share / len(boards)
    return shares
