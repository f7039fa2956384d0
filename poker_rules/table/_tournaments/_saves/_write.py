"""Write a tournament in format 2."""

from __future__ import annotations

from ....hand._internal import plain_fields
from ..._saves import Data, Plugins, sealed, write_game
from .._base import BaseTournament
from .._clock import Break
from .._multi_table import MultiTableTournament
from .._table import FieldTable
from .._tournament import Tournament


def write_tournament(game: Tournament, plugins: Plugins) -> str:
    result = [each._asdict() for each in game.standings] if game.is_over else None
    table = _table(game._table, plugins)
    return sealed("tournament", {**_shared(game, plugins), **table, "result": result})


def write_multi_table(game: MultiTableTournament, plugins: Plugins) -> str:
    floor, news = game._floor, game._news
    events = [event.to_dict() for event in news.kept]
    own = {
        "seats": floor.seats,
        "final_table": floor.final_seats,
        "bubble": game._bubble,
        "hand_for_hand": game.hand_for_hand,
        "seed": None if floor.key is None else f"{floor.key:064x}",
        "news": {"keep": news.keep, "dropped": news.dropped, "events": events},
        "stays": list(floor.stays.values()),
        "tables": [
            {"open": number in floor.open, "level": table.level, **_table(table, plugins)}
            for number, table in floor.tables.items()
        ],
    }
    return sealed("multi_table_tournament", {**_shared(game, plugins), **own})


def _table(table: FieldTable, plugins: Plugins) -> Data:
    counts = {"hands_at_level": table.hands_at_level, "deserted": table.deserted}
    return {**write_game(table, plugins), **counts}


def _shared(game: BaseTournament, plugins: Plugins) -> Data:
    field, terms = game._field, game._terms
    own = {
        "schedule": [
            {"kind": "break" if isinstance(each, Break) else "level", **plain_fields(each)}
            for each in game.levels
        ],
        "clock": game._clock._position._asdict(),
        "level": game._level,
        "rebuys": terms.rebuys and plain_fields(terms.rebuys),
        "reentries": terms.reentries,
        "late_registration": terms.late_registration,
        "prizes": field.prizes,
        "bounty": field.bounty,
        "progressive": field.progressive,
        "entrants": [{"name": name, **plain_fields(each)} for name, each in field.records.items()],
        "busts": [{"name": name, **bust._asdict()} for name, bust in field.busts.items()],
        "eliminated": [each.names for each in field.exits],
        "unclaimed": field.unclaimed,
        "deal": field.deal and list(field.deal.items()),
    }
    rules = game.rules.to_dict(plugins=plugins)
    return {"rules": rules, "last_event": game.last_event, "tournament": own}
