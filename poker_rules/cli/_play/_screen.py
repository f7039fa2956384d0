"""The table and its showdowns, for a terminal of 80 columns."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from ...cards import Card, Category
from ...cards._internal import RANK_NAMES
from ...hand import Pot, ShownHand, View
from ...hand._internal import Names, name_of, pot_name, seat_status
from .._shared import card_faces, styled

WIDTH = 78


def wrapped(text: str, indent: int = 0) -> str:
    margin = " " * indent
    return textwrap.fill(text, WIDTH, initial_indent=margin, subsequent_indent=margin + "  ")


def drawn(view: View, names: Names) -> str:
    """The boards, the pot and a row for each player."""
    title = f"+-- {view.street.capitalize()}, pot {view.total_pot} "
    rows = [f"Board  {card_faces(board)}" for board in view.boards if board]
    if len(pots := view.pots) > 1:
        sides = ", ".join(str(pot.amount) for pot in pots[1:])
        rows += textwrap.wrap(f"Main pot {pots[0].amount}, side {sides}", WIDTH - 2)
    rows += [""] * bool(rows) + list(_seats(view, names))
    lines = (f"| {row}".rstrip() for row in rows)
    return "\n".join([title.ljust(WIDTH, "-"), *lines, "+".ljust(WIDTH, "-")])


def _seats(view: View, names: Names) -> Iterator[str]:
    places = {view.small_blind_seat: "SB", view.big_blind_seat: "BB", view.button: "BTN"}
    seats = [seat for seat, chips in enumerate(view.starting_stacks) if chips]
    width = max(len(name_of(seat, names)) for seat in seats)
    digits = len(str(max(view.stacks)))
    for seat in seats:
        held = view.hole_cards[seat]
        cards = card_faces(held) if held else "## ##" if seat in view.live else "     "
        name = name_of(seat, names).ljust(width)
        name = f"> {styled(name, 'bold')}" if seat == view.to_act else f"  {name}"
        chips = f"{view.stacks[seat]:>{digits}}  {seat_status(view, seat)}"
        yield f"{name}  {places.get(seat, ''):<3}  {cards}  {chips}"


def explained(view: View, names: Names) -> str:
    """Who won each pot of a finished hand, with what, and why that was enough."""
    lines = []
    for index, pot in enumerate(view.pots):
        for board, awards in enumerate(pot.awards_by_board):
            title = pot_name(index).removeprefix("the ").capitalize()
            rake = f", less {pot.rake} rake" if pot.rake else ""
            lines.append(
                styled(f"{title if len(view.pots) > 1 else 'Pot'} {pot.amount}{rake}", "bold")
            )
            if len(view.boards) > 1:
                lines[-1] += f", board {board + 1}: {card_faces(view.boards[board])}"
            hands = _contest(view, pot, board)
            lines += _hands(hands, board, names)
            shares = [f"{name_of(seat, names)} wins {chips}" for seat, chips in awards.items()]
            if shares:
                lines.append(wrapped(f"{', '.join(shares)}: {_reason(hands, pot, board)}.", 2))
    return "\n".join(lines)


def _contest(view: View, pot: Pot, board: int) -> list[ShownHand]:
    """The hands shown down for a pot, best first. One shown only for a bonus is no contest."""
    if len(pot.eligible) < 2:
        return []
    hands = [hand for hand in view.shown if hand.seat in pot.eligible and hand.ranks]
    return sorted(hands, key=lambda hand: hand.ranks[board], reverse=True)


def _hands(hands: list[ShownHand], board: int, names: Names) -> Iterator[str]:
    width = max((len(name_of(hand.seat, names)) for hand in hands), default=0)
    for hand in hands:
        name, five = name_of(hand.seat, names), card_faces(hand.best_fives[board])
        yield f"  {name:<{width}}  {five}  {hand.ranks[board]}"


def _reason(hands: list[ShownHand], pot: Pot, board: int) -> str:
    if len(hands) < 2:
        return f"the others {'folded' if len(pot.eligible) < 2 else 'mucked'}"
    best, second = (hand.ranks[board] for hand in hands[:2])
    if best == second:
        return "equal hands split the pot"
    if str(best) == str(second):
        for won, lost in zip(*(hand.best_fives[board] for hand in hands[:2]), strict=True):
            if won.rank != lost.rank:
                what = "next flush card" if best.category is Category.FLUSH else "kicker"
                return f"the {what} decides, {_rank_name(won)} against {_rank_name(lost)}"
    return f"{str(best).lower()}, beats {str(second).lower()}"


def _rank_name(card: Card) -> str:
    return RANK_NAMES[card.rank]
