"""Read a tournament. Its field and its tables must tell one story."""

from __future__ import annotations

from collections import Counter
from dataclasses import fields
from typing import Any, TypeVar

from ...._util import quoted
from ..._events import TableEvent
from ..._saves import Plugins, SaveField, game_options, opened, read_game, read_note, read_rules
from .._base import BaseTournament
from .._clock import Break, Level, Position
from .._field import Bust, Record
from .._floor import Floor, Stay
from .._multi_table import MultiTableTournament
from .._table import FieldTable
from .._terms import Rebuys
from .._tournament import Tournament
from . import _format_1

T = TypeVar("T")
_Game = TypeVar("_Game", Tournament, MultiTableTournament)


def read_tournament(text: object, plugins: Plugins) -> Tournament:
    with opened(text, "tournament") as save:
        if save["version"].value == 1:
            _format_1.upgrade(save)
        game = _new(Tournament, save, plugins, **game_options(save))
        table = game._table
        _fill_table(game, table, save, game._level, plugins)
        result, table._result = table._result, None
        dealt = bool(table._deal or table._voided)
        save["tournament"]["clock"].require(game._started == dealt, "disagrees with the hand")
        whole = len(game.events) == game.last_event - game._news.dropped
        save["events"].require(whole, "are not numbered one after another")
        _fill_field(game, save["tournament"])
        _check_seats(game, save["tournament"])
        _finish_if_over(game, save["tournament"]["deal"])
        same = list(game.ledger) == list(game._field.records)
        save["ledger"].require(same, "does not agree with the entrants")
        agrees = result == (game.standings if game.is_over else None)
        save["result"].require(agrees, "does not agree with the players left")
    return game


def read_multi_table(text: object, plugins: Plugins) -> MultiTableTournament:
    with opened(text, "multi_table_tournament") as save:
        options = {key: save[key].number() for key in ("seats", "final_table", "bubble")}
        keep = save["news"]["keep"].number()
        game = _new(MultiTableTournament, save, plugins, keep_events=keep, **options)
        game._hand_for_hand = save["hand_for_hand"].flag()
        _fill_news(game, save["news"])
        _fill_floor(game, save["tables"], plugins)
        game._floor.key = save["seed"].optional(SaveField.seed)
        _fill_field(game, save["tournament"])
        _fill_stays(game, save["stays"])
        _check_seats(game, save["tournament"])
        _finish_if_over(game, save["tournament"]["deal"])
    return game


def _new(kind: type[_Game], save: SaveField, plugins: Plugins, **options: Any) -> _Game:
    """A tournament with its terms and its clock, but no players."""
    rules, own = read_rules(save["rules"], plugins), save["tournament"]
    stages = [_stage(each) for each in own["schedule"].items()]
    terms = "reentries", "late_registration", "bounty", "progressive"
    with own.blamed():
        game = kind(
            rules,
            stages,
            prizes=[each.number() for each in own["prizes"].items()],
            rebuys=own["rebuys"].optional(lambda field: _value(Rebuys, field)),
            **{key: own[key].value for key in terms},
            **options,
        )
    game._clock._position = _position(own["clock"], game.levels)
    game._reading = game._clock.read()
    game._level = own["level"].number(1, len(game._by_level))
    own["level"].require(game.rules == rules, "does not agree with the stakes in its rules")
    game._news.numbering.last = save["last_event"].number()
    return game


def _value(kind: type[T], field: SaveField) -> T:
    """A dataclass that checks its own fields."""
    keys = [each.name for each in fields(kind)]  # type: ignore[arg-type]
    with field.blamed():
        return kind(**{key: field[key].value for key in keys})


def _stage(field: SaveField) -> Level | Break:
    is_break = field["kind"].choice("level", "break") == "break"
    return _value(Break, field) if is_break else _value(Level, field)


def _position(field: SaveField, stages: tuple[Level | Break, ...]) -> Position:
    index = field["stage"].number(0, len(stages) - 1)
    stage, seconds = stages[index], field["seconds"].time()
    over = stage.minutes and seconds >= stage.minutes * 60 and index < len(stages) - 1
    field["seconds"].require(seconds >= 0 and not over, "is not within the level")
    hands = field["hands"].number(0, (getattr(stage, "hands", None) or 1) - 1)
    return Position(
        index, seconds, hands, field["at"].optional(SaveField.time), field["paused"].flag()
    )


def _fill_table(
    game: BaseTournament, table: FieldTable, save: SaveField, level: int, plugins: Plugins
) -> None:
    table.level, table._rules = level, game._by_level[level - 1]
    table.hands_at_level, table.deserted = (
        save["hands_at_level"].number(),
        save["deserted"].number(),
    )
    read_game(table, save, plugins)
    for each in table.players.values():
        cash = each.straddle or each.owes or each.moving_to is not None or each.out_at_big_blind
        save["players"].require(not cash, "holds one who cannot be in a tournament")


def _fill_news(game: MultiTableTournament, field: SaveField) -> None:
    dropped = field["dropped"].number(0, game.last_event)
    events = [read_note(each, TableEvent) for each in field["events"].items()]
    numbers = [dropped, *(event.number for event in events), game.last_event + 1]
    field.require(numbers == sorted(set(numbers)), "are not numbered in order")
    game._news.restore(dropped, events)


def _fill_floor(game: MultiTableTournament, field: SaveField, plugins: Plugins) -> None:
    floor = game._floor = Floor(game._floor.seats, game._floor.final_seats, None, game._new_table)
    for save in field.items():
        options = game_options(save)
        fits = options["seats"] in (floor.seats, floor.final_seats)
        save["seats"].require(fits, "is not the size of this tournament's tables")
        kept = options["keep_events"] == game._news.keep
        save["events"].require(kept, "are not kept as the tournament's are")
        table = floor.open_table(options["seats"])
        table._first_button = options["button"]
        _fill_table(game, table, save, save["level"].number(1, len(game._by_level)), plugins)
        save["result"].require(table._result is None, "belongs to no single table")
        save["hand"].require(game._started or not table._deal, "disagrees with the clock")
        floor.file(table)
        if not save["open"].flag():
            save["open"].require(not table.players, "is false, but the table has players")
            floor.close(table)
    field.require(floor.open, "has none that is open")


def _fill_stays(game: MultiTableTournament, field: SaveField) -> None:
    floor, names = game._floor, list(game._field.records)
    seated = {name: number for number, table in floor.open.items() for name in table.players}
    for name, entry in zip(names, field.items(len(names)), strict=True):
        stays = floor.stays[name] = []
        for number, after in (each.items(2) for each in entry.items()):
            since = after.number(stays[-1].after if stays else 0, game.last_event)
            stays.append(Stay(number.number(1, len(floor.tables)), since))
            number.require(name in floor.tables[number.value]._seats.accounts, "is not their table")
        last = stays[-1].table if stays else None
        entry.require(last and seated.get(name, last) == last, "must end where the player sits")


def _fill_field(game: BaseTournament, own: SaveField) -> None:
    field = game._field
    entries = own["entrants"].items()
    known = {entry["name"].name() for entry in entries}
    own["entrants"].require(len(known) == len(entries), "repeats a name")

    def entrant(name: SaveField) -> str:
        name.require(name.name() in known, f"is {quoted(name.value)}, who has not entered")
        return name.name()

    def entrants(names: SaveField) -> tuple[str, ...]:
        return tuple(map(entrant, names.items()))

    for entry in entries:
        field.records[entry["name"].name()] = Record(
            entries=entry["entries"].number(1),
            added_on=entry["added_on"].flag(),
            knockouts=entrants(entry["knockouts"]),
            knocked_out_by=entrants(entry["knocked_out_by"]),
            **{key: entry[key].number() for key in ("rebuys", "level", "bounty", "bounties_won")},
        )
    for tied in own["eliminated"].items():
        names = entrants(tied)
        tied.require(0 < len(names) == len(set(names) - field.out.keys()), "must place each once")
        field.put_out(names)
    for bust in own["busts"].items():
        facts = bust["stack"].number(), entrants(bust["by"]), bust["undecided"].flag()
        field.busts[entrant(bust["name"])] = Bust(*facts)
    field.entries = sum(record.entries for record in field.records.values())
    field.unclaimed = own["unclaimed"].number()
    held = sum(record.bounty + record.bounties_won for record in field.records.values())
    balances = held + field.unclaimed == field.entries * field.bounty
    own["entrants"].require(balances, "hold bounties that do not add up")


def _check_seats(game: BaseTournament, own: SaveField) -> None:
    field, tables = game._field, game._open_tables
    seated = [player for table in tables for player in table.players.values()]
    field.chips_in_play = sum(player.chips + player.adding for player in seated)
    placed = Counter([*field.out, *(player.name for player in seated if not player.leaving)])
    agrees = placed == Counter(field.records.keys()) and (game._started or not field.out)
    own["eliminated"].require(agrees, "does not agree with who is seated")
    leaving = {player.name for player in seated if player.leaving}
    own["eliminated"].require(leaving <= field.out.keys(), "lacks a player who has left")
    busted = {player.name for player in seated if not player.chips}
    own["busts"].require(busted == field.busts.keys(), "does not agree with the players' chips")
    for table in tables:
        for player in table.busted:
            dealt_in = {player.name, *field.busts[player.name].by} <= set(table.names)
            own["busts"].require(dealt_in and not table._playing(), "are not of the last hand")
            together = game._tables_to_place(table)
            names = (each.name for other in together for each in other.busted)
            own["busts"].require(not together or game._to_rebuy(names), "wait for nothing")
    rebuys = game._terms.rebuys or not (game.to_rebuy or any(each.adding for each in seated))
    own["rebuys"].require(rebuys, "is missing")
    left = field.players_left > len(field.busts) or any(table._playing() for table in tables)
    own["eliminated"].require(left or not game._started, "leaves nobody to win")


def _finish_if_over(game: BaseTournament, deal: SaveField) -> None:
    field, shares = game._field, None
    if deal.value is not None:
        pairs = (each.items(2) for each in deal.items())
        with deal.blamed():
            shares = game._checked_deal({name.name(): points.value for name, points in pairs})
    if shares or game._is_won():
        field.finish(game._settled_stacks(), shares)
