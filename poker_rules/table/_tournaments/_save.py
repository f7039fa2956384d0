"""A tournament's part of a save."""

from __future__ import annotations

from ...hand._internal import plain, plain_fields
from .._saves import (
    Data,
    Field,
    Plugins,
    game_options,
    opened,
    read_game,
    read_rules,
    sealed,
    write_game,
)
from ._clock import Break, Level, Position
from ._tournament import Tournament


def write_tournament(game: Tournament, plugins: Plugins) -> str:
    own = {"rules": game.rules.to_dict(plugins=plugins), "last_event": game.last_event}
    data = {**own, **write_game(game, plugins), "tournament": _tournament(game)}
    return sealed("tournament", data)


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


def read_tournament(text: object, plugins: Plugins) -> Tournament:
    with opened(text, "tournament") as save:
        return _read(save, plugins)


def _read(save: Field, plugins: Plugins) -> Tournament:
    rules, own = read_rules(save["rules"], plugins), save["tournament"]
    with own["schedule"].blamed():
        game = Tournament(rules, map(_stage, own["schedule"].items()), **game_options(save))
    game._clock._position = _position(own["clock"], game.levels)
    game._level = own["level"].number(1, len(game._by_level))
    game._rules = game._by_level[game._level - 1]
    own["level"].require(game._rules == rules, "does not agree with the stakes in its rules")
    game._out = [[each.name() for each in tied.items()] for tied in own["eliminated"].items()]
    game._journal.numbering.last = save["last_event"].number()
    read_game(game, save, plugins)
    players = game._seats.players
    placed = sorted(standing.name for standing in game._standings())
    own["eliminated"].require(placed == sorted(game.ledger), "does not agree with the ledger")
    for each in players.values():
        cash = each.adding or each.straddle or each.moving_to is not None or each.owes
        save["players"].require(each.chips and not cash, "holds one who cannot be in a tournament")
    started = game._started
    own["clock"].require(started == bool(game._deal or game._voided), "disagrees with the hand")
    result = game._standings() if started and len(players) <= 1 else None
    agrees = game._result == result and (players or not started)
    save["result"].require(agrees, "does not agree with the players left")
    return game


def _stage(field: Field) -> Level | Break:
    with field.blamed():
        if field["kind"].choice("level", "break") == "break":
            return Break(field["minutes"].value)
        keys = "small_blind", "big_blind", "ante", "big_blind_ante", "minutes", "hands"
        later = ["button_ante"] * ("button_ante" in field.value)
        return Level(**{key: field[key].value for key in (*keys, *later)})


def _position(field: Field, stages: tuple[Level | Break, ...]) -> Position:
    index = field["stage"].number(0, len(stages) - 1)
    stage, seconds = stages[index], field["seconds"].time()
    over = stage.minutes and seconds >= stage.minutes * 60 and index < len(stages) - 1
    field["seconds"].require(seconds >= 0 and not over, "is not within the level")
    hands = field["hands"].number(0, (getattr(stage, "hands", None) or 1) - 1)
    return Position(index, seconds, hands, field["at"].optional(Field.time), field["paused"].flag())
