"""A hand in plain ASCII, for a terminal."""

from __future__ import annotations

from ..cards._internal import spell
from ._events import BoardDealt, HandEnded, HandStarted, HoleCardsDealt, Names, Shown, name_of
from ._legal import LegalActions
from ._state import HandState


def summary(hand: HandState, to_act: int | None) -> str:
    board = f" {spell(hand.board)}" if hand.board else ""
    waiting = "over" if hand.is_over else "waiting for cards"
    turn = waiting if to_act is None else f"seat {to_act} to act"
    return f"{hand.street}{board}, pot {hand.total_pot}, {turn}"


def narrate(hand: HandState, to_act: int | None, legal: LegalActions, names: Names) -> str:
    lines = [*_story(hand, names), "", *_seats(hand, names)]
    if to_act is not None:
        choices = f": {legal}" if legal else ""
        lines += ["", f"Pot {hand.total_pot}. {name_of(to_act, names)} to act{choices}"]
    elif not hand.is_over:
        lines += ["", f"Pot {hand.total_pot}. Waiting for cards"]
    return "\n".join(lines)


def _story(hand: HandState, names: Names) -> list[str]:
    lines = ["Preflop"]
    boards = {shown.seat: shown for shown in hand.shown}
    dealt = 0
    for event in hand.events:
        if isinstance(event, BoardDealt):
            dealt += len(event.cards)
            lines.append(event.describe(names))
        elif isinstance(event, Shown) and dealt >= 5 and len(event.cards) == 2:
            ranks = "; ".join(map(str, boards[event.seat].ranks))
            lines.append(f"  {event.describe(names)} ({ranks})")
        elif not isinstance(event, HandStarted | HoleCardsDealt | HandEnded):
            lines.append(f"  {event.describe(names)}")
    return lines


def _seats(hand: HandState, names: Names) -> list[str]:
    places = {hand.small_blind_seat: "SB", hand.big_blind_seat: "BB", hand.button: "BTN"}
    rows = []
    for seat in sorted(hand._order):
        cards = [*map(str, hand.hole_cards[seat]), "??", "??"][:2]
        name, stack = name_of(seat, names), str(hand.stacks[seat])
        rows.append((name, places.get(seat, ""), " ".join(cards), stack, seat_status(hand, seat)))
    name_width, stack_width = (max(len(row[column]) for row in rows) for column in (0, 3))
    return [
        f"{name:<{name_width}}  {place:<3}  {cards}  {stack:>{stack_width}}  {status}".rstrip()
        for name, place, cards, stack, status in rows
    ]


def seat_status(hand: HandState, seat: int) -> str:
    if hand.is_over:
        return f"{hand.payoffs[seat]:+}" if hand.payoffs[seat] else ""
    if seat not in hand.live:
        return "folded"
    notes = [f"bet {hand.bets[seat]}"] * bool(hand.bets[seat]) + ["all-in"] * (seat in hand.all_in)
    return ", ".join(notes)
