"""The table and its showdowns, for a terminal of 80 columns."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ...cards import Card, Category, HandRank, best_five
from ...cards._internal import RANK_NAMES
from ...hand import Discarded, Pot, View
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
    discarded = any(isinstance(event, Discarded) for event in view.events)
    most = max(
        view.variant.kept if discarded else view.variant.hole_cards, *map(len, view.hole_cards)
    )
    for seat in seats:
        held = view.hole_cards[seat]
        backs = ["##" if seat in view.live and not held else "  "] * (most - len(held))
        cards = " ".join([card_faces(held)] * bool(held) + backs)
        name = name_of(seat, names).ljust(width)
        name = f"> {styled(name, 'bold')}" if seat == view.to_act else f"  {name}"
        chips = f"{view.stacks[seat]:>{digits}}  {seat_status(view, seat)}"
        yield f"{name}  {places.get(seat, ''):<3}  {cards}  {chips}"


class _Contender(NamedTuple):
    seat: int
    rank: HandRank
    five: tuple[Card, ...]


def explained(view: View, names: Names) -> str:
    """Who won each pot of a finished hand, with what, and why that was enough."""
    lines = []
    for index, pot in enumerate(view.pots):
        title = pot_name(index).removeprefix("the ").capitalize() if len(view.pots) > 1 else "Pot"
        taken = [
            f"{chips} {what}" for chips, what in ((pot.rake, "rake"), (pot.drop, "drop")) if chips
        ]
        title += f" {pot.amount}" + f", less {' and '.join(taken)}" * bool(taken)
        for (board, half), shares in groupby(pot.shares, lambda share: (share.board, share.half)):
            lines.append(styled(title + f", {half} half" * bool(half), "bold"))
            if len(view.boards) > 1:
                lines[-1] += f", board {board + 1}: {card_faces(view.boards[board])}"
            hands = _contest(view, pot, board, low=half == "low")
            lines += _hands(hands, names)
            wins = ", ".join(f"{name_of(each.seat, names)} wins {each.amount}" for each in shares)
            no_low = view.variant.low and hands and not half
            lines.append(
                wrapped(f"{wins}: {_reason(hands, pot, half)}{'; no low' * bool(no_low)}.", 2)
            )
    return "\n".join(lines)


def _contest(view: View, pot: Pot, board: int, *, low: bool) -> list[_Contender]:
    """The hands shown down for a pot, best first. One shown only for a bonus is no contest."""
    hands = []
    for shown in view.shown if len(pot.eligible) > 1 else ():
        if shown.seat not in pot.eligible or not shown.ranks:
            continue
        if not low:
            hands.append(_Contender(shown.seat, shown.ranks[board], shown.best_fives[board]))
        elif rank := shown.lows[board]:
            game = view.variant
            five = best_five(
                shown.cards, board=view.boards[board], must_play=game.must_play, low=game.low
            )
            hands.append(_Contender(shown.seat, rank, five))
    return sorted(hands, key=lambda hand: hand.rank, reverse=True)


def _hands(hands: list[_Contender], names: Names) -> Iterator[str]:
    width = max((len(name_of(hand.seat, names)) for hand in hands), default=0)
    for seat, rank, five in hands:
        yield f"  {name_of(seat, names):<{width}}  {card_faces(five)}  {rank}"


def _reason(hands: list[_Contender], pot: Pot, half: str | None) -> str:
    if len(hands) < 2:
        others = "folded" if len(pot.eligible) < 2 else "mucked"
        return "the only low" if half == "low" else f"the others {others}"
    best, second = hands[:2]
    if best.rank == second.rank:
        return f"equal hands split the {'half' if half else 'pot'}"
    if half == "low":
        return "the best low"
    if str(best.rank) == str(second.rank):
        for won, lost in zip(best.five, second.five, strict=True):
            if won.rank != lost.rank:
                what = "next flush card" if best.rank.category is Category.FLUSH else "kicker"
                return f"the {what} decides, {RANK_NAMES[won.rank]} against {RANK_NAMES[lost.rank]}"
    return f"{str(best.rank).lower()}, beats {str(second.rank).lower()}"
