"""A view as a picture of the table, in SVG.

It is drawn from a view, so the markup cannot hold a hidden card. It has no ids and no style
sheet, which would leak from one picture into the others on a notebook's page.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from html import escape
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

from ...cards import Card
from .._events import Names, name_of
from ._narration import cards_held, summary

if TYPE_CHECKING:
    from .._view import View

_WIDTH, _HEIGHT = 800, 540
_INK, _PAPER, _GOLD, _RED, _FELT = "#1c2127", "#ffffff", "#ffd166", "#c62828", "#1f6b45"
_SUITS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
_CARD_STEP = 38
#: The width of a letter of a fixed-width font, as a share of its size.
_LETTER = 0.61


def draw(view: View, names: Names = None) -> str:
    """The table as this viewer sees it, with their own seat at the bottom."""
    seats = [seat for seat, chips in enumerate(view.starting_stacks) if chips]
    seats = sorted({*seats, view.button})
    bottom = seats.index(view.seat) if view.seat in seats else 0
    parts = [
        f"<title>{escape(summary(view))}</title>",
        _box(0, 0, _WIDTH, _HEIGHT, _INK, corner=12),
        _box(0, 0, 660, 400, "#5b3a21", corner=190),
        _box(0, 0, 636, 376, _FELT, corner=178),
        *_middle(view),
    ]
    for place, seat in enumerate(seats):
        parts += _seat(view, seat, names, math.tau * (place - bottom) / len(seats))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{_WIDTH}" height="{_HEIGHT}" '
        f'viewBox="{-_WIDTH // 2} {-_HEIGHT // 2} {_WIDTH} {_HEIGHT}" text-anchor="middle" '
        f'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">{"".join(parts)}</svg>'
    )


def _middle(view: View) -> Iterator[str]:
    """The boards, in two columns if there are many, and the pots beneath them."""
    boards = view.boards
    columns = 1 if len(boards) < 3 else 2
    rows = math.ceil(len(boards) / columns)
    scale = 1 if columns == 1 else 0.68
    for index, board in enumerate(boards):
        row, column = divmod(index, columns)
        x, y = 205 * (column - (columns - 1) / 2), 52 * (row - (rows - 1) / 2)
        cards = _cards(x, y, board, places=5, blank="#1a5c3b")
        yield f'<g transform="translate(0 -14) scale({scale})">{cards}</g>'
    below = 26 * rows * scale + 6
    rake = f", rake {view.rake:,}" if view.rake else ""
    yield _text(0, below, f"Pot {view.total_pot:,}{rake}", 16, _PAPER, room=260)
    if len(pots := view.pots) > 1:
        sides = " + ".join(f"{pot.amount:,}" for pot in pots[1:])
        yield _text(0, below + 17, f"main {pots[0].amount:,}, side {sides}", 12, _PAPER, room=330)


def _seat(view: View, seat: int, names: Names, angle: float) -> Iterator[str]:
    across, down = _on_rail(angle)
    x, y = 322 * across, 200 * down + 10
    if not view.starting_stacks[seat]:
        yield _button(x, y)
        return
    live = seat in view.live
    held = view.hole_cards[seat]
    if live or held:
        faded = "" if live else ' opacity="0.45"'
        places = cards_held(view, seat)
        # Three cards fit above a seat; more are drawn smaller.
        scale = min(1, 3.5 / places)
        cards = _cards(0, 0, held, places=places, blank="#34569c")
        where = f"translate({x:.0f} {y - 22 - 23 * scale:.0f}) scale({scale:.2f})"
        yield f'<g transform="{where}"{faded}>{cards}</g>'
    yield _box(x, y, 136, 44, "#2d353f", edge=_GOLD if seat == view.to_act else "#59636e")
    ink = _PAPER if live else "#9aa4af"
    yield _text(x, y - 4, _cut(name_of(seat, names), 16), 13, ink)
    yield _text(x, y + 14, f"{view.stacks[seat]:,} {_status(view, seat)}".strip(), 13, ink)
    if seat == view.button:
        yield _button(x + 52, y - 36) if view.variant.hole_cards == 2 else _button(x + 62, y + 20)
    if bet := view.bets[seat]:
        yield _text(198 * across, 116 * down + 4, f"● {bet:,}", 14, _GOLD, room=90)
    for shown in view.shown:
        if shown.seat == seat and shown.ranks:
            lows = [str(low).replace("-", "").replace(",", "") for low in shown.lows if low]
            kinds = " / ".join([*(str(rank.category) for rank in shown.ranks), *lows])
            yield _text(x, y + 37, _cut(kinds, 25), 11, _GOLD, room=146)


def _on_rail(angle: float) -> tuple[float, float]:
    """A point on a rounded square, clockwise from the bottom. A circle would crowd the ends."""
    across, down = -math.sin(angle), math.cos(angle)
    radius = (across**4 + down**4) ** 0.25
    return across / radius, down / radius


def _status(view: View, seat: int) -> str:
    if view.is_over:
        return f"({view.payoffs[seat]:+,})" if view.payoffs[seat] else ""
    return "all-in" if seat in view.all_in else "" if seat in view.live else "folded"


def _button(x: float, y: float) -> str:
    return _box(x, y, 22, 22, _PAPER, corner=11) + _text(x, y + 5, "D", 13, _INK)


def _cards(x: float, y: float, cards: Sequence[Card], *, places: int, blank: str) -> str:
    """A row of cards, made up to so many places with blanks."""
    parts = []
    for place in range(places):
        middle = x + _CARD_STEP * (place - (places - 1) / 2)
        if place >= len(cards):
            parts.append(_box(middle, y, 34, 46, blank, edge="#ffffff40"))
            continue
        rank, suit = str(cards[place])[0], cards[place].suit
        ink = _RED if suit in "dh" else _INK
        parts += [
            f'<g aria-label="{rank}{suit}">{_box(middle, y, 34, 46, _PAPER)}',
            _text(middle, y - 3, rank.replace("T", "10"), 19, ink),
            # The selector asks for the plain symbol, and not the emoji.
            _text(middle, y + 17, _SUITS[suit] + "\ufe0e", 22, ink) + "</g>",
        ]
    return "".join(parts)


def _box(
    x: float, y: float, width: int, height: int, fill: str, *, corner: int = 5, edge: str = "none"
) -> str:
    return (
        f'<rect x="{x - width / 2:.0f}" y="{y - height / 2:.0f}" width="{width}" '
        f'height="{height}" rx="{corner}" fill="{fill}" stroke="{edge}" stroke-width="2"/>'
    )


def _text(x: float, y: float, text: str, size: float, fill: str, *, room: int = 128) -> str:
    """Centred text, made smaller if it would not fit the room."""
    size = min(size, room / (_LETTER * _columns(text) or 1))
    return (
        f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size:.3g}" fill="{fill}">{escape(text)}</text>'
    )


def _columns(text: str) -> int:
    return sum(1 + (east_asian_width(char) in "WF") for char in text)


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
