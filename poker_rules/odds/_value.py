"""What an all-in was worth before the last cards came."""

from __future__ import annotations

from dataclasses import replace

from ..cards import Card, CardsLike, parse_cards
from ..hand import Discarded, Hand, Phase, Pot, View
from ..hand._internal import betting_round, board_size, to_be_awarded
from ..rules import Street
from ._equity import equity
from ._errors import OddsError


def expected_payoffs(hand: Hand | View, *, dead: CardsLike = "") -> tuple[float, ...]:
    """Each seat's average payoff over all the boards that could follow the last betting.

    The hand may be over, or waiting for the rest of an all-in's cards. Each side pot is shared by
    the exact equities of those who contest it. The result is net of rake; bonuses and odd chips
    are left out. Folded cards count as unseen unless they are given as ``dead``.

    A discard is a decision too, so where it follows the flop, the average is from that flop on.
    The discards that the hand or view shows are dead.

    :raises OddsError: if the betting or the discarding is not over, or a contested hand's cards
        are unknown.
    """
    _check_betting_is_over(hand)
    dead = tuple(dict.fromkeys([*parse_cards(dead), *_discards(hand)]))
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
    if hand.variant.discards and len(hand.live) > 1:
        done = {event.seat for event in hand.events if isinstance(event, Discarded)}
        if not done.issuperset(hand.live):
            raise _not_all_in(f"the payoffs of {hand.variant.name} wait for the discards")


def _discards(hand: Hand | View) -> list[Card]:
    events = hand.events if hand.variant.discards else ()
    return [card for event in events if isinstance(event, Discarded) for card in event.cards]


def _boards_at_last_decision(hand: Hand | View) -> list[tuple[Card, ...]]:
    """Each once, however often it was run."""
    size = board_size(betting_round(hand).street)
    if hand.variant.discards and hand.variant.discard_street == "flop":
        size = max(size, board_size(Street.FLOP))
    return list(dict.fromkeys(board[:size] for board in hand.boards))


def _shares(hand: Hand | View, pot: Pot, dead: tuple[Card, ...]) -> dict[int, float]:
    holes, kept = hand.hole_cards, hand.variant.kept
    # Whoever mucked cards that nobody knows has given up their claim.
    seats = [seat for seat in pot.eligible if seat in hand.live or len(holes[seat]) == kept]
    if len(seats) < 2:
        return dict.fromkeys(seats or pot.awards or pot.eligible[:1], 1.0)
    for seat in seats:
        if len(holes[seat]) < kept:
            raise _not_all_in(f"seat {seat}'s cards are not known")
    boards = _boards_at_last_decision(hand)
    variant = hand.variant if hand.variant.boards == 1 else replace(hand.variant, boards=1)
    others = [card for seat in hand.pots[0].eligible if seat not in seats for card in holes[seat]]
    shares = dict.fromkeys(seats, 0.0)
    for board in boards:
        elsewhere = [card for other in boards if other != board for card in other]
        result = equity(
            [holes[seat] for seat in seats],
            board,
            dead=[*others, *elsewhere, *dead],
            ranking=hand.rules.ranking,
            variant=variant,
            exact=True,
        )
        for seat, share in zip(seats, result.equities, strict=True):
            shares[seat] += share / len(boards)
    return shares
