"""Read a game in format 1. Its hand is played again, and its chips must balance."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any, get_args

from .._util import MOST_CHIPS, quoted
from ..cards import Card, parse_cards
from ..hand import Action, Event, Post, Setup
from ..hand._internal import event_count, events_since
from ..rules import Rules, RulesError
from . import _events
from ._button import Lineup, Places, blinds_of
from ._clock import Break, Level, Position
from ._deal import Deal, Move
from ._errors import SaveError
from ._fields import Field, parse
from ._game import Game
from ._save import VERSION, Plugins, checksum
from ._seats import Account, Debt, Player, Seats, Standing
from ._state import MOST_EVENTS, MOST_SEATS
from ._table import Table
from ._tournament import Tournament

Code = SaveError.Code

_PLAIN = {str(each.kind): each for each in (Action.fold(), Action.check(), Action.call())}
_PLAIN["all_in"] = Action.all_in()
_SIZED = {"bet": Action.bet, "raise": Action.raise_to, "run": Action.run}
_NOTES: dict[str, Any] = {
    "sat_down": _events.SatDown,
    "chips_added": _events.ChipsAdded,
    "leaving": _events.Leaving,
    "left": _events.Left,
    "sat_out": _events.SatOut,
    "sat_in": _events.SatIn,
    "moved": _events.Moved,
    "straddle_offered": _events.StraddleOffered,
    "timed_out": _events.TimedOut,
    "drew_for_button": _events.DrewForButton,
    "new_hand": _events.NewHand,
    "hand_voided": _events.HandVoided,
    "rules_changed": _events.RulesChanged,
    "clock_changed": _events.ClockChanged,
    "eliminated": _events.Eliminated,
    "game_ended": _events.GameEnded,
}
_BY_ANNOTATION: dict[str, Callable[[Field], object]] = {
    "int": Field.number,
    "bool": Field.flag,
    "str": Field.name,
    "Card": lambda field: Card(field.text()),
    "tuple[str, ...]": lambda field: tuple(each.name() for each in field.items()),
    "tuple[str | None, ...]": lambda field: tuple(e.optional(Field.name) for e in field.items()),
}


def read_table(text: object, plugins: Plugins) -> Table:
    save = _opened(text, "table")
    rules, limits = _rules(save["rules"], plugins), save["limits"]
    with limits.blamed():
        table = Table(
            rules,
            max_hands=limits["max_hands"].value,
            max_minutes=limits["max_minutes"].value,
            **_options(save),
        )
    table._started_at = limits["started_at"].optional(Field.time)
    table._time_up = limits["time_up"].flag()
    _restore(table, save, plugins)
    most = table._max_hands or MOST_CHIPS
    save["hands_played"].require(table.hands_played <= most, "is more than max_hands")
    due = table.hands_played == most or (table._time_up and not table._playing())
    save["result"].require(table.is_over == due, "does not agree with the game's limits")
    _verify(save)
    return table


def read_tournament(text: object, plugins: Plugins) -> Tournament:
    save = _opened(text, "tournament")
    rules, own = _rules(save["rules"], plugins), save["tournament"]
    with own["schedule"].blamed():
        game = Tournament(rules, map(_stage, own["schedule"].items()), **_options(save))
    game._clock._position = _position(own["clock"], game.levels)
    game._level = own["level"].number(1, len(game._by_level))
    game._rules = game._by_level[game._level - 1]
    own["level"].require(game._rules == rules, "does not agree with the stakes in its rules")
    game._out = [[each.name() for each in tied.items()] for tied in own["eliminated"].items()]
    _restore(game, save, plugins)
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
    _verify(save)
    return game


def _opened(text: object, kind: str) -> Field:
    save = parse(text)
    version = save["version"].number(1)
    if version > VERSION:
        message = f"the save is format version {version}, and this release reads {VERSION}"
        raise SaveError(Code.NEWER_VERSION, f"{message}; upgrade poker-rules")
    if (found := save["kind"].choice("table", "tournament")) != kind:
        message = f"this is a {found}'s save; {found.capitalize()}.from_json reads it"
        raise SaveError(Code.WRONG_KIND, message)
    return save


def _verify(save: Field) -> None:
    """Last of all, since the other checks can say more about what is wrong."""
    try:
        intact = save["checksum"].text() == checksum(save.value)
    except RecursionError:
        intact = False
    save["checksum"].require(intact, "does not match: the save has been altered")


def _rules(field: Field, plugins: Plugins) -> Rules:
    try:
        return Rules.from_dict(field.value, plugins=plugins)
    except RulesError as error:
        if any(each.code is RulesError.Code.UNKNOWN_PLUGIN for each in error.conflicts):
            raise  # the caller's to mend, and not the save's
        raise field.fault(f"cannot be played: {error}") from error


def _options(save: Field) -> dict[str, Any]:
    seats = save["seats"].number(2, MOST_SEATS)
    return {
        "seats": seats,
        "button": save["first_button"].optional(lambda field: field.number(0, seats - 1)),
        "keep_events": save["events"]["keep"].number(0, MOST_EVENTS),
    }


def _restore(game: Game, save: Field, plugins: Plugins) -> None:
    size = game._seats.size
    game._key = save["seed"].optional(Field.seed)
    game._hands_played = save["hands_played"].number()
    _seat_players(game._seats, save)
    with save["players"].blamed():
        game._check_room(game._rules, len(game._seats.players))
    game._last = save["rotation"].optional(lambda field: _lineup(field, size))
    game._voided = save["voided"].optional(lambda field: _lineup(field, size))
    game._deal = save["hand"].optional(lambda field: _replay(field, game, plugins))
    game._result = save["result"].optional(lambda field: tuple(map(_standing, field.items())))
    _check_hand(game, save)
    _restore_events(game, save["events"])


def _seat_players(seats: Seats, save: Field) -> None:
    for line in save["ledger"].items():
        name = line["name"].name()
        line.require(name not in seats.accounts, f"repeats {quoted(name)}")
        bought, taken = line["bought_in"].number(1), line["left_with"].number()
        seats.accounts[name] = Account(bought, taken, 0, line["bonuses"].number(-MOST_CHIPS))
    for entry in save["players"].items():
        with entry.blamed():
            name = seats.known(entry["name"].name())
            entry.require(name not in seats.players, f"repeats {quoted(name)}")
            player = Player(name, seats.free_seat(entry["seat"].number()), entry["chips"].number())
            seats.players[name] = player
            player.moving_to = entry["moving_to"].optional(lambda e: seats.free_seat(e.value))
        player.sitting_out, player.posts = entry["sitting_out"].flag(), entry["posts"].flag()
        player.owes = entry["owes"].optional(lambda field: field.choice(*get_args(Debt)))
        player.straddle, player.adding = entry["straddle"].number(), entry["adding"].number()
        player.leaving = entry["leaving"].flag()
    seats.rake, seats.closed = save["rake"].number(), save["closed_net"].number(-MOST_CHIPS)
    surplus = sum(account.net for account in seats.ledger().values()) + seats.closed + seats.rake
    save["ledger"].require(not surplus, f"does not balance: the chips are out by {surplus}")


def _standing(field: Field) -> Standing:
    return Standing(field["place"].number(1), field["name"].name(), field["chips"].number())


def _lineup(field: Field, size: int) -> Lineup:
    names = tuple(each.optional(Field.name) for each in field["names"].items(size))
    dealt = [name for name in names if name]
    field["names"].require(len(set(dealt)) == len(dealt) >= 2, "must be two or more, all different")
    seats = (field[key].number(0, size - 1) for key in ("button", "small_blind", "big_blind"))
    places = Places(*seats)
    field["big_blind"].require(names[places.big], "is an empty seat")
    return Lineup(names, places, tuple(e.number(0, size - 1) for e in field["waiting"].items()))


def _replay(field: Field, game: Game, plugins: Plugins) -> Deal:
    size = game._seats.size
    rules = field["rules"].optional(lambda own: _rules(own, plugins)) or game._rules
    lineup = _lineup(field["lineup"], size)
    stacks = [each.number() for each in field["starting_stacks"].items(size)]
    dealt = list(map(bool, stacks)) == list(map(bool, lineup.names))
    field["starting_stacks"].require(dealt, "do not agree with who was dealt in")
    with field.blamed():
        holes = [parse_cards(each.text()) for each in field["preset_hole_cards"].items(size)]
        field["preset_hole_cards"].require(max(map(len, holes)) <= 2, "gives a player over two")
        board = parse_cards(field["preset_board"].text())
        setup = _setup(field, lineup)
        deal = Deal(rules, lineup, stacks, setup, field["seed"].seed(), holes, board)
    for entry in field["moves"].items():
        with entry.blamed():
            move = _move(entry)
            entry.require(move.kind != "act" or move.seat == deal.hand.to_act, "is out of turn")
            deal.play(move)
    saved = tuple(each.number() for each in field["stacks"].items(size))
    agrees = saved == deal.hand.stacks
    field["stacks"].require(agrees, f"are not the {list(deal.hand.stacks)} that the moves leave")
    deal.told = event_count(deal.hand)
    deal.last_event = field["last_event"].number(deal.told)
    return deal


def _setup(field: Field, lineup: Lineup) -> Setup:
    bomb_pot = field["bomb_pot"].flag()
    straddles = [
        (each["seat"].number(), each["total"].optional(Field.number))
        for each in field["straddles"].items()
    ]
    return Setup(
        blinds=None if bomb_pot else blinds_of(lineup),
        straddles=[seat if total is None else (seat, total) for seat, total in straddles],
        posts=[
            Post(each["seat"].number(), live=each["live"].number(), dead=each["dead"].number())
            for each in field["posts"].items()
        ],
        absent=[each.number() for each in field["absent"].items()],
        bomb_pot=bomb_pot,
    )


def _move(field: Field) -> Move:
    parts = field.items()
    field.require(len(parts) >= 2, "must give a seat and a move")
    seat, kind = parts[0].number(), parts[1].choice(*_PLAIN, *_SIZED, "forfeit", "show")
    if kind == "show":
        return Move(seat, "show", parse_cards(field.items(3)[2].text()))
    if kind in _SIZED:
        return Move(seat, "act", _SIZED[kind](field.items(3)[2].number()))
    field.items(2)
    return Move(seat, "forfeit") if kind == "forfeit" else Move(seat, "act", _PLAIN[kind])


def _check_hand(game: Game, save: Field) -> None:
    """The players, the hand and the button must tell one story."""
    deal = game._playing()
    if deal:
        held = {player.seat: (player.name, player.chips) for player in game._seats}
        for seat, began in enumerate(zip(game.names, deal.hand.starting_stacks, strict=True)):
            agrees = began[0] is None or held.get(seat) == began
            save["hand"].require(agrees, f"does not agree with the player in seat {seat}")
        save["hand"].require(deal.hand.to_act not in game._gone(deal), "waits for one who has gone")
        save["result"].require(not game.is_over, "is given while a hand is in progress")
    for player in game._seats:
        waits = player.adding or player.leaving or player.moving_to is not None
        problem = f"has {quoted(player.name)} waiting for the end of a hand that he is not in"
        save["players"].require(game._hand_of(player) or not waits, problem)
    save["voided"].require(not (game._deal and game._voided), "is given together with a hand")
    dealt = bool(game._deal or game._voided)
    save["hand"].require(dealt or not (game._last or game._hands_played), "is missing")
    save["first_button"].require(not dealt or game._first_button is not None, "is missing")
    if game._deal and not deal:
        save["hands_played"].require(game._hands_played, "does not count the last hand")
        agrees = game._deal.hand.setup.bomb_pot or game._last == game._deal.lineup
        save["rotation"].require(agrees, "is not that of the last hand")


def _restore_events(game: Game, field: Field) -> None:
    """The numbers that the table's own events leave free belong to the end of the hand's log."""
    journal, deal = game._journal, game._deal
    last = field["last"].number(deal.last_event if deal else 0)
    first = field["first"].number(1, last + 1)
    notes = {note.number: note for note in map(_note, field["table"].items())}
    of_hand, told = last + 1 - first - len(notes), deal.told if deal else 0
    fits = 0 <= of_hand <= told and all(first <= number <= last for number in notes)
    field.require(fits, "are not numbered one after another")
    numbers = [number for number in range(first, last + 1) if number not in notes]
    events = dict(notes)
    if deal and numbers:
        field.require(numbers[-1] == deal.last_event, "do not agree with hand.last_event")
        replayed = events_since(deal.hand, told - of_hand, 0)
        for number, event in zip(numbers, replayed, strict=True):
            events[number] = replace(event, number=number)
    journal.last = first - 1
    for number in range(first, last + 1):
        journal.add([events[number]], () if number in notes else game.names)
    journal.flush()


def _note(field: Field) -> Event:
    kind = _NOTES[field["type"].choice(*_NOTES)]
    with field.blamed():
        values = (_BY_ANNOTATION[str(each.type)](field[each.name]) for each in fields(kind))
        event: Event = kind(*values)
    return event


def _stage(field: Field) -> Level | Break:
    with field.blamed():
        if field["kind"].choice("level", "break") == "break":
            return Break(field["minutes"].value)
        keys = "small_blind", "big_blind", "ante", "big_blind_ante", "minutes", "hands"
        return Level(**{key: field[key].value for key in keys})


def _position(field: Field, stages: tuple[Level | Break, ...]) -> Position:
    index = field["stage"].number(0, len(stages) - 1)
    stage, seconds = stages[index], field["seconds"].time()
    over = stage.minutes and seconds >= stage.minutes * 60 and index < len(stages) - 1
    field["seconds"].require(seconds >= 0 and not over, "is not within the level")
    hands = field["hands"].number(0, (getattr(stage, "hands", None) or 1) - 1)
    return Position(index, seconds, hands, field["at"].optional(Field.time), field["paused"].flag())
