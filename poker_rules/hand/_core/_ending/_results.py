"""A hand's pots, hands and accounts, as the public values that users and plug-ins read."""

from __future__ import annotations

from typing import Any, Final, cast

from ....cards import Card, HandRank, best_five
from ....cards._internal import low_rank
from ....rules import Outcome, Pot, Share
from ....rules._internal import evaluator_of
from ..._events import (
    AccountPaid,
    BonusPaid,
    Discarded,
    DropTaken,
    Event,
    HoleCardsDealt,
    RakeTaken,
    Splashed,
)
from ..._shown import ShownHand
from .._log import (
    AwardEntry,
    BoardEntry,
    Entry,
    HouseEntry,
    PostEntry,
    ReturnEntry,
    SeatEntry,
    house_events,
)
from .._plugins import moves
from .._state import State
from .._words import Cards
from ._pots import layers

_new: Final = object.__new__


def events(hand: State, start: int, first_number: int) -> list[Event]:
    """The events after the first ``start``, numbered as the caller counts them."""
    entries = hand.betting.log[start:]
    return [_event(hand, entry, first_number + place) for place, entry in enumerate(entries)]


def _event(hand: State, entry: Entry, number: int) -> Event:
    values = entry.values()
    # The log holds no hidden card, so that a view can share it. Those come from the hand.
    if isinstance(entry, SeatEntry) and entry.what is HoleCardsDealt:
        values = entry.seat, hand.holes[entry.seat]
    elif isinstance(entry, SeatEntry) and entry.what is Discarded:
        values = entry.seat, hand.discarded[entry.seat]
    # Compiled, this is three times as fast as a frozen dataclass's own constructor.
    kind: Any = entry.event_class()
    event: Event = _new(kind)
    object.__setattr__(event, "number", number)
    for place, name in enumerate(cast(tuple[str, ...], kind.__slots__)):
        object.__setattr__(event, name, values[place])
    return event


def hole_cards(hand: State) -> tuple[Cards, ...]:
    if not hand.shown and not hand.discarded:
        return tuple(hand.holes)
    return tuple([hand.known(seat) for seat in range(len(hand.holes))])


def stacks(hand: State) -> tuple[int, ...]:
    behind, reserve = hand.betting.stacks, hand.terms.reserve
    if not reserve or hand.is_over:
        return tuple(behind)
    return tuple([chips + reserve[seat] for seat, chips in enumerate(behind)])


def burned(hand: State) -> Cards:
    """TDA 2024 rule 38. One burn serves both halves of a double board."""
    streets = 0
    for entry in hand.betting.log:
        if isinstance(entry, BoardEntry) and entry.board % hand.terms.boards == 0:
            streets += 1
    return () if hand.manual_deal else hand.stub[::-1][:streets]


def rake(hand: State) -> int:
    if not hand.terms.rules.rake:
        return 0
    return sum([e.amount for e in house_events(hand.betting.log) if isinstance(e, RakeTaken)])


def bonuses(hand: State) -> tuple[int, ...]:
    net = [0] * len(hand.holes)
    for event in house_events(hand.betting.log):
        if isinstance(event, BonusPaid | AccountPaid):
            if isinstance(event.payer, int):
                net[event.payer] -= event.amount
            if isinstance(event.payee, int):
                net[event.payee] += event.amount
    return tuple(net)


def accounts(hand: State) -> dict[str, int]:
    net: dict[str, int] = {}
    for event in house_events(hand.betting.log):
        changes: list[tuple[int | str, int]] = []
        if isinstance(event, Splashed):
            changes = [(event.account, -event.amount)]
        elif isinstance(event, DropTaken):
            changes = [(event.account, event.amount)]
        elif isinstance(event, AccountPaid):
            changes = [(event.payer, -event.amount), (event.payee, event.amount)]
        for party, chips in changes:
            if isinstance(party, str):
                net[party] = net.get(party, 0) + chips
    return net


def forced_bets(hand: State) -> list[tuple[int, str, int]]:
    """The seat, the kind and the chips of each."""
    log = hand.betting.log
    return [(entry.seat, entry.kind, entry.amount) for entry in log if isinstance(entry, PostEntry)]


def _posted(hand: State) -> list[int]:
    posted = [0] * len(hand.holes)
    for seat, _, chips in forced_bets(hand):
        posted[seat] += chips
    return posted


def refunds(hand: State) -> list[int]:
    returned = [0] * len(hand.holes)
    for entry in hand.betting.log:
        if isinstance(entry, ReturnEntry):
            returned[entry.seat] += entry.amount
    return returned


def winnings(hand: State) -> list[int]:
    won = [0] * len(hand.holes)
    for entry in hand.betting.log:
        if isinstance(entry, AwardEntry):
            won[entry.seat] += entry.amount
    return won


def _contributions(hand: State) -> list[int]:
    won, extra = winnings(hand), bonuses(hand)
    return [won[seat] + extra[seat] - net for seat, net in enumerate(hand.net())]


def five_that_play(hand: State, cards: Cards, board: int, *, low: bool = False) -> Cards:
    variant = hand.terms.variant
    return best_five(
        cards,
        board=hand.boards[board],
        must_play=variant.must_play,
        low=variant.low if low else None,
        ranking=hand.terms.rules.ranking,
    )


def _ranked_boards(hand: State, seat: int, cards: Cards) -> list[int]:
    """The boards with which these cards make a hand: none if some of the cards are missing."""
    if len(cards) < hand.cards_held(seat):
        return []
    boards = range(len(hand.boards))
    return [board for board in boards if hand.boards[board] and _high(hand, cards, board)]


def _high(hand: State, cards: Cards, board: int) -> int:
    return evaluator_of(hand.terms.rules).high(cards, hand.boards[board], hand.terms.must_play)


def _low(hand: State, cards: Cards, board: int, qualifier: int) -> HandRank | None:
    evaluator = evaluator_of(hand.terms.rules)
    low = evaluator.low(cards, hand.boards[board], hand.terms.must_play, qualifier)
    return low_rank(low) if low else None


def _ranks(hand: State, cards: Cards, boards: list[int]) -> tuple[HandRank, ...]:
    ranks = evaluator_of(hand.terms.rules).ranks
    return tuple([ranks[_high(hand, cards, board)] for board in boards])


def _fives(hand: State, cards: Cards, boards: list[int]) -> tuple[tuple[Card, ...], ...]:
    return tuple([five_that_play(hand, cards, board) for board in boards])


def shown_hands(hand: State) -> tuple[ShownHand, ...]:
    hands, low = [], hand.terms.low
    for seat, cards in hand.shown.items():
        boards = _ranked_boards(hand, seat, cards)
        shown = ShownHand(
            seat=seat,
            cards=cards,
            ranks=_ranks(hand, cards, boards),
            best_fives=_fives(hand, cards, boards),
            lows=tuple([_low(hand, cards, board, low) for board in boards]) if low else (),
        )
        hands.append(shown)
    return tuple(hands)


def pots(hand: State) -> tuple[Pot, ...]:
    cut = layers(hand)
    if not hand.winners:
        return tuple([Pot(pot.amount, tuple(sorted(pot.eligible))) for pot in cut])
    raked, dropped = [0] * len(cut), [0] * len(cut)
    shares: list[list[Share]] = [[] for _ in cut]
    for entry in hand.betting.log:
        if isinstance(entry, AwardEntry):
            shares[entry.pot].append(_share(hand, entry))
        elif isinstance(entry, HouseEntry) and isinstance(entry.event, RakeTaken):
            raked[entry.event.pot] += entry.event.amount
        elif isinstance(entry, HouseEntry) and isinstance(entry.event, DropTaken):
            dropped[entry.event.pot] += entry.event.amount
    paid = []
    for index, pot in enumerate(cut):
        awards: list[dict[int, int]] = [{} for _ in hand.boards]
        for share in shares[index]:
            awards[share.board][share.seat] = awards[share.board].get(share.seat, 0) + share.amount
        eligible, won = tuple(sorted(pot.eligible)), tuple(shares[index])
        paid.append(Pot(pot.amount, eligible, raked[index], tuple(awards), dropped[index], won))
    return tuple(paid)


def _share(hand: State, award: AwardEntry) -> Share:
    five: Cards = ()
    if award.rank is not None:
        five = five_that_play(hand, hand.shown[award.seat], award.board, low=award.half == "low")
    return Share(award.seat, award.amount, award.board, award.half, award.rank, five)


def outcome(hand: State) -> Outcome:
    """A hand whose pots have been awarded, as plug-ins see it: mucked cards and all."""
    terms, held = hand.terms, hole_cards(hand)
    contested = len(hand.betting.live) > 1 and len(hand.boards[-1]) == 5
    showdown = hand.betting.live if contested else []
    boards = [
        _ranked_boards(hand, seat, cards) if seat in showdown else []
        for seat, cards in enumerate(held)
    ]
    return Outcome(
        rules=terms.rules,
        seats=tuple(terms.order),
        hole_cards=held,
        boards=hand.boards,
        winners=tuple(sorted(set(hand.winners))),
        shown=tuple(hand.shown),
        stacks=tuple(hand.betting.stacks),
        payoffs=hand.net(),
        pots=pots(hand),
        variant=terms.variant,
        setup=terms.setup,
        names=hand.betting.names or (None,) * len(held),
        showdown=tuple(showdown),
        contributions=tuple(_contributions(hand)),
        posted=tuple(_posted(hand)),
        ranks=tuple([_ranks(hand, cards, boards[seat]) for seat, cards in enumerate(held)]),
        best_fives=tuple([_fives(hand, cards, boards[seat]) for seat, cards in enumerate(held)]),
        actions=moves(hand.betting.log),
        accounts=accounts(hand),
    )
