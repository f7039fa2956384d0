"""A hand in plain ASCII, for a terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...cards._internal import spell
from .._events import BoardDealt, HandEnded, HandStarted, HoleCardsDealt, Names, Shown, name_of
from .._legal import LegalActions

if TYPE_CHECKING:
    from .._hand import Hand
    from .._view import View


def summary(hand: Hand | View) -> str:
    board = f" {spell(hand.board)}" if hand.board else ""
    waiting = "over" if hand.is_over else "waiting for cards"
    turn = waiting if hand.to_act is None else f"seat {hand.to_act} to act"
    return f"{hand.street}{board}, pot {hand.total_pot}, {turn}"


def narrate(hand: Hand | View, legal: LegalActions, names: Names) -> str:
    lines = [*_story(hand, names), "", *_seats(hand, names)]
    if hand.to_act is not None:
        choices = f": {legal}" if legal else ""
        lines += ["", f"Pot {hand.total_pot}. {name_of(hand.to_act, names)} to act{choices}"]
    elif not hand.is_over:
        lines += ["", f"Pot {hand.total_pot}. Waiting for cards"]
    return "\n".join(lines)


def _story(hand: Hand | View, names: Names) -> list[str]:
    lines = ["Preflop"]
    shown = {each.seat: each for each in hand.shown}
    events = hand.events
    # A hand is named only once every board is complete.
    last_card = max((each.number for each in events if isinstance(each, BoardDealt)), default=0)
    complete = len(hand.boards[-1]) == 5
    for event in events:
        if isinstance(event, BoardDealt):
            lines.append(event.describe(names))
        elif isinstance(event, Shown) and complete and event.number > last_card:
            held = shown[event.seat]
            ranks = [*held.ranks, *filter(None, held.lows)] if event.cards == held.cards else []
            named = f" ({'; '.join(map(str, ranks))})" if ranks else ""
            lines.append(f"  {event.describe(names)}{named}")
        elif not isinstance(event, HandStarted | HoleCardsDealt | HandEnded):
            lines.append(f"  {event.describe(names)}")
    return lines


def _seats(hand: Hand | View, names: Names) -> list[str]:
    places = {hand.small_blind_seat: "SB", hand.big_blind_seat: "BB", hand.button: "BTN"}
    rows = []
    for seat in (seat for seat, chips in enumerate(hand.starting_stacks) if chips):
        known = hand.hole_cards[seat]
        cards = [*map(str, known), *["??"] * (cards_held(hand, seat) - len(known))]
        name, stack = name_of(seat, names), str(hand.stacks[seat])
        rows.append((name, places.get(seat, ""), " ".join(cards), stack, seat_status(hand, seat)))
    name_width, card_width, stack_width = (max(len(row[at]) for row in rows) for at in (0, 2, 3))
    return [
        f"{name:<{name_width}}  {place:<3}  {cards:<{card_width}}  "
        + f"{stack:>{stack_width}}  {status}".rstrip()
        for name, place, cards, stack, status in rows
    ]


def seat_status(hand: Hand | View, seat: int) -> str:
    if hand.is_over:
        return f"{hand.payoffs[seat]:+}" if hand.payoffs[seat] else ""
    if seat not in hand.live:
        return "folded"
    notes = [f"bet {hand.bets[seat]}"] * bool(hand.bets[seat]) + ["all-in"] * (seat in hand.all_in)
    return ", ".join(notes)


def cards_held(hand: Hand | View, seat: int) -> int:
    """How many cards the player holds now, known or not."""
    return hand._state.cards_held(seat)
