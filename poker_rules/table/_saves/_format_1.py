"""Format 1, of release 1.0. It is read by turning it into format 2."""

from __future__ import annotations

from ._fields import SaveField

#: No hand has more events than this, so a save that says otherwise is refused at once.
_MOST_EVENTS_OF_A_HAND = 10**6


def upgrade(save: SaveField) -> None:
    """Give the save what format 2 added. A tournament's own section is its reader's to upgrade."""
    save["kind"].choice("table", "tournament")
    for line in save["ledger"].items():
        line.add(arrived=0, arrears=0)
    for player in save["players"].items():
        player.add(collecting=0, out_at_big_blind=False, below_minimum=False)
    for lineup in save["rotation"], save["voided"]:
        lineup.optional(lambda field: field.add(bought=False))
    no_rules: dict[str, object] = {"states": [], "now": None, "time_untold": False}
    bomb_button = save["hand"].optional(_upgrade_hand)
    save.add(accounts=[], bomb_button=bomb_button, table_rules=no_rules)
    _number_events(save["events"], save["hand"], save)


def _upgrade_hand(hand: SaveField) -> int | None:
    """The answer is its button, if it is a bomb pot: no earlier one's was kept."""
    lineup, bomb_pot = hand["lineup"], hand["bomb_pot"].flag()
    lineup.add(bought=False)
    names = lineup["names"].items()
    places = (
        lineup[key].number(0, len(names) - 1) for key in ("button", "small_blind", "big_blind")
    )
    button, small, big = places
    blinds = [small if names[small].value and small != big else None, big]
    hand.add(blinds=None if bomb_pot else blinds, dead_small_blind=False, antes=None, runs=None)
    hand.add(to_call=0, splash=[], street="preflop")
    straddles = [[each["seat"].value, each["total"].value] for each in hand["straddles"].items()]
    offers = [[seat, total] for seat, total in straddles if total is not None]
    hand.add(advance=[], chop_offer=None, offers=offers, payments=[], new_accounts=[])
    return button if bomb_pot else None


def _number_events(events: SaveField, hand: SaveField, save: SaveField) -> None:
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
