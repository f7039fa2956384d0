"""Write a game in format 1, which docs/save-format.md describes and which never changes."""

from __future__ import annotations

import json
import zlib
from collections.abc import Mapping
from typing import Any

from ..cards._internal import spell
from ..hand import Setup
from ..hand._internal import plain, plain_fields
from ._button import Lineup
from ._clock import Break
from ._deal import Deal, Move
from ._events import TableEvent
from ._fields import int_if_whole
from ._game import Game
from ._seats import Seats
from ._table import Table
from ._tournament import Tournament

VERSION = 1
Plugins = Mapping[str, type] | None
Data = dict[str, Any]


def write(game: Game, plugins: Plugins) -> str:
    data: Data = {
        "version": VERSION,
        "kind": "table" if isinstance(game, Table) else "tournament",
        "rules": game._rules.to_dict(plugins=plugins),
        "seed": None if game._key is None else f"{game._key:064x}",
        **_seats(game._seats),
        "first_button": game._first_button,
        "hands_played": game._hands_played,
        "rotation": _lineup(game._last),
        "voided": _lineup(game._voided),
        "hand": game._deal and _hand(game._deal, game, plugins),
        "events": _events(game),
        "result": None if game._result is None else [_standing(*each) for each in game._result],
    }
    if isinstance(game, Table):
        data["limits"] = _limits(game)
    if isinstance(game, Tournament):
        data["tournament"] = _tournament(game)
    return json.dumps({**data, "checksum": checksum(data)}, separators=(",", ":"))


def checksum(data: Data) -> str:
    """It survives whatever a JSON store does to spacing, the order of keys, and ``1.0``."""
    content = {key: value for key, value in data.items() if key != "checksum"}
    content = json.loads(json.dumps(content), parse_float=int_if_whole)
    return f"{zlib.crc32(json.dumps(content, sort_keys=True, separators=(',', ':')).encode()):08x}"


def _standing(place: int, name: str, chips: int) -> Data:
    return {"place": place, "name": name, "chips": chips}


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
        }
        for player in seats
    ]
    ledger = [
        {
            "name": name,
            "bought_in": account.bought_in,
            "left_with": account.left_with,
            "bonuses": account.bonuses,
        }
        for name, account in seats.accounts.items()
    ]
    totals = {"rake": seats.rake, "closed_net": seats.closed}
    return {"seats": seats.size, "players": players, "ledger": ledger, **totals}


def _lineup(lineup: Lineup | None) -> Data | None:
    if lineup is None:
        return None
    button, small, big = lineup.places
    places = {"button": button, "small_blind": small, "big_blind": big}
    return {"names": lineup.names, **places, "waiting": lineup.waiting}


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
        "last_event": deal.last_event,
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
    }


def _move(move: Move) -> list[Any]:
    if move.kind == "show":
        return [move.seat, "show", spell(move.what)]
    if move.kind == "forfeit":
        return [move.seat, "forfeit"]
    action = move.what
    return [move.seat, action.kind.value, *([action.amount] if action.amount else [])]


def _events(game: Game) -> Data:
    """Only the table's own events are written; the hand's come back when it is replayed."""
    journal, of_hand = game._journal, game._deal.told if game._deal else 0
    first, notes = journal.last + 1, []
    for event, _ in reversed(journal.kept):
        if isinstance(event, TableEvent):
            notes.append(event.to_dict())
        elif (of_hand := of_hand - 1) < 0:
            break
        first = event.number
    return {"keep": journal.kept.maxlen, "first": first, "last": journal.last, "table": notes[::-1]}


def _limits(table: Table) -> Data:
    return {
        "max_hands": table._max_hands,
        "max_minutes": table._max_minutes,
        "started_at": table._started_at,
        "time_up": table._time_up,
    }


def _tournament(tournament: Tournament) -> Data:
    stage, seconds, hands, at, paused = tournament._clock._position
    return {
        "schedule": [
            {"kind": "break" if isinstance(each, Break) else "level", **plain_fields(each)}
            for each in tournament.levels
        ],
        "clock": {"stage": stage, "seconds": seconds, "hands": hands, "at": at, "paused": paused},
        "level": tournament._level,
        "eliminated": plain(tournament._out),
    }
