"""Write a table in format 2."""

from __future__ import annotations

import math
from typing import Any

from ....cards._internal import spell
from ....hand import ActionKind, Event, Setup
from ..._deal import Deal, Play
from ..._events import TableEvent
from ..._game import Game
from ..._seating._button import Lineup
from ..._seating._seats import Seats
from ..._table import Table
from .._envelope import Data, Plugins, sealed


def write_table(table: Table, plugins: Plugins) -> str:
    limits = {
        "max_hands": table._max_hands,
        "max_minutes": table._max_minutes,
        "started_at": table._started_at,
        "time_up": table._time_up,
    }
    own = {"rules": table.rules.to_dict(plugins=plugins), "last_event": table.last_event}
    return sealed("table", {**own, **write_game(table, plugins), "limits": limits})


def write_game(game: Game, plugins: Plugins) -> Data:
    """All of one table but its rules and the last event's number, which tables may share."""
    return {
        "seed": None if game._key is None else f"{game._key:064x}",
        **_seats(game._seats),
        "first_button": game._first_button,
        "hands_played": game._hands_played,
        "rotation": _lineup(game._last),
        "voided": _lineup(game._voided),
        "bomb_button": game._bomb_button,
        "table_rules": {
            "states": game._house.under(game._rules_in_force()).states,
            "now": game._now,
            "time_untold": game._time_untold,
        },
        "hand": game._deal and _hand(game._deal, game, plugins),
        "events": _events(game),
        "result": None if game._result is None else [each._asdict() for each in game._result],
    }


def _seats(seats: Seats) -> Data:
    players = [
        {
            "name": player.name,
            "seat": player.seat,
            "chips": player.chips,
            "sitting_out": player.sitting_out,
            "owes": player.owes,
            "posts": player.posts,
            "straddle": player.straddle,
            "adding": player.adding,
            "moving_to": player.moving_to,
            "leaving": player.leaving,
            "collecting": player.collecting,
            "out_at_big_blind": player.out_at_big_blind,
            "below_minimum": player.below_minimum,
        }
        for player in seats
    ]
    ledger = [
        {
            "name": name,
            "bought_in": account.bought_in,
            "left_with": account.left_with,
            "bonuses": account.bonuses,
            "arrived": seats.arrived[name],
            "arrears": seats.players[name].arrears
            if name in seats.players
            else seats.arrears.get(name, 0),
        }
        for name, account in seats.accounts.items()
    ]
    totals = {"rake": seats.rake, "accounts": list(seats.house.items()), "closed_net": seats.closed}
    return {"seats": seats.size, "players": players, "ledger": ledger, **totals}


def _lineup(lineup: Lineup | None) -> Data | None:
    if lineup is None:
        return None
    button, small, big = lineup.places
    places = {"button": button, "small_blind": small, "big_blind": big}
    return {"names": lineup.names, **places, "waiting": lineup.waiting, "bought": lineup.bought}


def _hand(deal: Deal, game: Game, plugins: Plugins) -> Data:
    hand = deal.hand
    return {
        "rules": None if hand.rules == game._rules else hand.rules.to_dict(plugins=plugins),
        "lineup": _lineup(deal.lineup),
        "starting_stacks": hand.starting_stacks,
        **_setup(hand.setup),
        "seed": f"{deal.seed:064x}",
        "preset_hole_cards": [spell(cards) for cards in deal.holes],
        "preset_board": spell(deal.board),
        "moves": [_move(move) for move in deal.moves],
        "stacks": hand.stacks,
        "event_numbers": [event.number for event in deal.events],
        "advance": [[seat, *waiting] for seat, waiting in sorted(deal.advance.items())],
        "chop_offer": deal.chop_offer,
        "offers": list(deal.offers.items()),
        "payments": [paid.to_dict() for paid in deal.payments],
        "new_accounts": deal.new_accounts,
    }


def _setup(setup: Setup) -> Data:
    straddles = [each if isinstance(each, tuple) else (each, None) for each in setup.straddles]
    return {
        "bomb_pot": setup.bomb_pot,
        "posts": [
            {"seat": each.seat, "live": each.live, "dead": each.dead} for each in setup.posts
        ],
        "straddles": [{"seat": seat, "total": total} for seat, total in straddles],
        "absent": setup.absent,
        "blinds": setup.blinds,
        "dead_small_blind": setup.dead_small_blind,
        "antes": setup.antes,
        "runs": setup.runs,
        "to_call": setup.to_call,
        "splash": setup.splash,
        "street": setup.street,
    }


def _move(move: Play) -> list[Any]:
    if move.kind == "show":
        return [move.seat, "show", spell(move.what)]
    if move.kind != "act":
        return [move.seat, move.kind]
    action = move.what
    if action.kind is ActionKind.DISCARD:
        return [move.seat, "discard", spell(action.cards)]
    return [move.seat, action.kind.value, *([action.amount] if action.amount else [])]


def _events(game: Game) -> Data:
    """Only the table's own events are written; the hand's come back when it is replayed."""
    journal, first = game._journal, game._deal.events[0].number if game._deal else math.inf
    dropped, notes = journal.dropped, list[Event]()
    for event in journal.kept:
        if isinstance(event, TableEvent):
            notes.append(event)
        elif event.number < first:  # of an earlier hand, which is not saved
            dropped, notes = event.number, []
    return {"keep": journal.keep, "dropped": dropped, "table": [each.to_dict() for each in notes]}
