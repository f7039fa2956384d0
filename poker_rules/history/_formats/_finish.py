"""Turn a draft into a record."""

from __future__ import annotations

from .._customs import rules_for
from .._errors import malformed
from .._money import FINE
from .._record import History, Source
from ._deal import Deal
from ._draft import Draft


def finish(draft: Draft) -> History:
    draft.line = draft.first_line
    if draft.button_seat is None and not draft.customs.blinds_place_the_button:
        raise malformed("the hand does not say which seat has the button")
    listed = _seat_clockwise(draft)
    amounts = [draft.small_blind, draft.big_blind, draft.ante, draft.cap, *draft.stacks]
    amounts += [*draft.side_pots, draft.pot or 0, draft.rake or 0]
    decimals = draft.decimals_of(amounts + [row[2] for row in draft.rows if row[2]])
    chip = FINE // 10**decimals
    deal = Deal(draft, chip)
    stakes, setup = deal.terms()
    draft.details["seats"] = tuple(draft.seats)
    return History(
        id=draft.id or "",
        players=tuple(draft.names),
        stacks=deal.stacks,
        button=deal.button,
        rules=rules_for(stakes),
        setup=setup,
        steps=tuple(deal.steps),
        sitting_out=deal.sitting_out,
        decimals=decimals,
        currency=draft.currency,
        tournament=draft.tournament,
        pot=draft.pot and draft.pot // chip,
        side_pots=tuple([pot // chip for pot in draft.side_pots]),
        rake=draft.rake and draft.rake // chip,
        details=draft.details,
        _source=Source(
            customs=draft.customs,
            file=draft.file,
            line=draft.first_line,
            lines=(*draft.lines, draft.result_line or draft.first_line),
            listed=listed,
            contradictions=tuple(draft.contradictions),
            cut_off=draft.pot is None,
            paid_out=draft.paid_out or draft.pot is not None,
        ),
    )


def _seat_clockwise(draft: Draft) -> tuple[int, ...] | None:
    """Put the players in seat order, and return where each one went if any had to move."""
    seats, in_order = draft.seats, sorted(draft.seats)
    first = seats.index(in_order[0]) if seats else 0
    if seats[first:] + seats[:first] == in_order:
        return None
    order = list(map(seats.index, in_order))
    moved = tuple(map(in_order.index, seats))
    draft.names, draft.stacks = [draft.names[i] for i in order], [draft.stacks[i] for i in order]
    draft.seats, draft.absent = in_order, {moved[player] for player in draft.absent}
    draft.rows = [
        (kind, None if player is None else moved[player], amount, cards, all_in, note)
        for kind, player, amount, cards, all_in, note in draft.rows
    ]
    return moved
