"""Format 1, of release 1.0. It is read by turning it into format 2."""

from __future__ import annotations

from ._fields import Field

#: No hand has more events than this, so a save that says otherwise is refused at once.
_MOST_EVENTS_OF_A_HAND = 10**6


def upgrade(save: Field) -> None:
    """Give the save what format 2 added. A tournament's own section is its reader's to upgrade."""
    save["kind"].choice("table", "tournament")
    for line in save["ledger"].items():
        line.add(arrived=0)
    _number_events(save["events"], save["hand"], save)


def _number_events(events: Field, hand: Field, save: Field) -> None:
    """The numbers that the table's own events leave free belong to the end of the hand."""
    last = events.take("last").number()
    first = events.take("first").number(1, last + 1)
    noted = {note["number"].number() for note in events["table"].items()}
    fits = last - first - len(noted) < (0 if hand.value is None else _MOST_EVENTS_OF_A_HAND)
    events.require(fits, "are not numbered one after another")
    free = [number for number in range(first, last + 1) if number not in noted]
    events.add(dropped=first - 1)
    save.add(last_event=last)
    if hand.value is not None:
        latest = hand.take("last_event").number(1)
        events.require(free[-1:] in ([], [latest]), "do not agree with hand.last_event")
        hand.add(event_numbers=free or [latest])
