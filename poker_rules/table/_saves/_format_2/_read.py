"""Read a table in format 2. Its hand is played again, and its chips must balance."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, TypeVar, get_args

from ...._util import MOST_CHIPS, quoted
from ....cards import parse_cards
from ....hand import Action, Event, Post, Setup
from ....rules._internal import is_account
from ..._deal import Advance, Choice, Deal, Play
from ..._events import DealtIn, Paid, TableEvent
from ..._game import Game
from ..._seating._button import Lineup, Places
from ..._seating._seats import Account, Debt, Player, Seats, Standing
from ..._state import MOST_EVENTS, MOST_SEATS
from ..._table import Table
from ..._table_rules import RuleStates
from .._envelope import Plugins, opened, read_rules
from .._fields import SaveField

_Note = TypeVar("_Note", bound=TableEvent)
_PLAIN = {str(each.kind): each for each in (Action.fold(), Action.check(), Action.call())}
_PLAIN["all_in"] = Action.all_in()
_CHECKED_BY_SETUP = "blinds", "dead_small_blind", "antes", "runs", "to_call", "street"
_REQUESTS = "forfeit", "chop", "rabbit_hunt"
_SIZED = {"bet": Action.bet, "raise": Action.raise_to, "run": Action.run}


def read_table(text: object, plugins: Plugins) -> Table:
    with opened(text, "table") as save:
        rules, limits = read_rules(save["rules"], plugins), save["limits"]
        with limits.blamed():
            table = Table(
                rules,
                max_hands=limits["max_hands"].value,
                max_minutes=limits["max_minutes"].value,
                **game_options(save),
            )
        table._started_at = limits["started_at"].optional(SaveField.time)
        table._time_up = limits["time_up"].flag()
        table._journal.numbering.last = save["last_event"].number()
        read_game(table, save, plugins)
        whole = len(table.events) == table.last_event - table._journal.dropped
        save["events"].require(whole, "are not numbered one after another")
        most = table._max_hands or MOST_CHIPS
        save["hands_played"].require(table.hands_played <= most, "is more than max_hands")
        due = table.hands_played == most or (table._time_up and not table._playing())
        save["result"].require(table.is_over == due, "does not agree with the game's limits")
    return table


def game_options(save: SaveField) -> dict[str, Any]:
    """The arguments for the new game that ``read_game`` fills."""
    seats = save["seats"].number(2, MOST_SEATS)
    return {
        "seats": seats,
        "button": save["first_button"].optional(lambda field: field.number(0, seats - 1)),
        "keep_events": save["events"]["keep"].number(0, MOST_EVENTS),
    }


def read_game(game: Game, save: SaveField, plugins: Plugins) -> None:
    """Fill a new game that has its rules, and whose numbering has been restored."""
    size = game._seats.size
    game._key = save["seed"].optional(SaveField.seed)
    game._hands_played = save["hands_played"].number()
    _seat_players(game._seats, save)
    with save["players"].blamed():
        game._check_room(game._rules, len(game._seats.players))
    game._last = save["rotation"].optional(lambda field: _lineup(field, size))
    game._voided = save["voided"].optional(lambda field: _lineup(field, size))
    dropped = save["events"]["dropped"].number(0, game.last_event)
    game._deal = save["hand"].optional(lambda field: _replay(field, game, dropped, plugins))
    game._result = save["result"].optional(lambda field: tuple(map(_standing, field.items())))
    game._bomb_button = save["bomb_button"].optional(lambda field: field.number(0, size - 1))
    _restore_table_rules(game, save["table_rules"])
    _check_hand(game, save)
    _restore_events(game, save["events"], dropped)


def _seat_players(seats: Seats, save: SaveField) -> None:
    for line in save["ledger"].items():
        name = line["name"].name()
        line.require(name not in seats.accounts, f"repeats {quoted(name)}")
        bought, taken = line["bought_in"].number(1), line["left_with"].number()
        seats.accounts[name] = Account(bought, taken, 0, line["bonuses"].number(-MOST_CHIPS))
        seats.arrived[name] = line["arrived"].number()
        if arrears := line["arrears"].number():
            seats.arrears[name] = arrears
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
        player.leaving, player.collecting = entry["leaving"].flag(), entry["collecting"].number()
        player.out_at_big_blind = entry["out_at_big_blind"].flag()
        player.below_minimum = entry["below_minimum"].flag()
        player.arrived, player.arrears = seats.arrived[name], seats.arrears.pop(name, 0)
    seats.house = _accounts(save["accounts"])
    seats.rake, seats.closed = save["rake"].number(), save["closed_net"].number(-MOST_CHIPS)
    nets = sum(account.net for account in seats.ledger().values()) + seats.closed
    surplus = nets + seats.rake + sum(seats.house.values())
    save["ledger"].require(not surplus, f"does not balance: the chips are out by {surplus}")


def _accounts(field: SaveField) -> dict[str, int]:
    accounts = {}
    for name, chips in (each.items(2) for each in field.items()):
        name.require(
            is_account(name.value) and name.value not in accounts, "must name a new account"
        )
        accounts[name.text()] = chips.number(-MOST_CHIPS)
    return accounts


def _restore_table_rules(game: Game, field: SaveField) -> None:
    rules = game._rules_in_force().table_rules
    states = field["states"].items(len(rules))
    for state in states:
        state.require(isinstance(state.value, dict), "must be an object")
    game._house = RuleStates.of(rules, [state.value for state in states])
    game._now, game._time_untold = (
        field["now"].optional(SaveField.time),
        field["time_untold"].flag(),
    )


def _standing(field: SaveField) -> Standing:
    return Standing(field["place"].number(1), field["name"].name(), field["chips"].number())


def _lineup(field: SaveField, size: int) -> Lineup:
    names = DealtIn(each.optional(SaveField.name) for each in field["names"].items(size))
    dealt = [name for name in names if name]
    field["names"].require(len(set(dealt)) == len(dealt) >= 2, "must be two or more, all different")
    seats = (field[key].number(0, size - 1) for key in ("button", "small_blind", "big_blind"))
    places = Places(*seats)
    field["big_blind"].require(names[places.big], "is an empty seat")
    waiting = tuple(each.number(0, size - 1) for each in field["waiting"].items())
    return Lineup(names, places, waiting, field["bought"].flag())


def _replay(field: SaveField, game: Game, dropped: int, plugins: Plugins) -> Deal:
    size = game._seats.size
    rules = field["rules"].optional(lambda own: read_rules(own, plugins)) or game._rules
    lineup = _lineup(field["lineup"], size)
    stacks = [each.number() for each in field["starting_stacks"].items(size)]
    dealt = list(map(bool, stacks)) == list(map(bool, lineup.names))
    field["starting_stacks"].require(dealt, "do not agree with who was dealt in")
    with field.blamed():
        holes = [parse_cards(each.text()) for each in field["preset_hole_cards"].items(size)]
        board = parse_cards(field["preset_board"].text())
        setup = _setup(field)
        most = rules.variant_of(setup.bomb_pot).hole_cards
        field["preset_hole_cards"].require(max(map(len, holes)) <= most, "gives a player too many")
        deal = Deal(rules, lineup, stacks, setup, field["seed"].seed(), holes, board)
    for entry in field["moves"].items():
        with entry.blamed():
            move = _move(entry)
            entry.require(move.kind != "act" or move.seat == deal.hand.to_act, "is out of turn")
            deal.make(move)
    saved = tuple(each.number() for each in field["stacks"].items(size))
    agrees = saved == deal.hand.stacks
    field["stacks"].require(agrees, f"are not the {list(deal.hand.stacks)} that the moves leave")
    events = deal.hand.events
    numbers = _event_numbers(field["event_numbers"], len(events), dropped)
    deal.events = [replace(event, number=at) for event, at in zip(events, numbers, strict=True)]
    _restore_requests(deal, field, game._seats)
    return deal


def _restore_requests(deal: Deal, field: SaveField, seats: Seats) -> None:
    """What the hand is waiting to do, and what a void hand would give back."""
    deal.gone.update(player.seat for player in seats if player.leaving)
    for entry in field["advance"].items():
        seat, choice, amount = entry.items(3)
        waiting = Advance(choice.choice(*get_args(Choice), "run"), amount.number())
        if waiting.choice == "run":
            possible = 0 < waiting.amount <= deal.runs_open_to(seat.number())
        else:
            possible = deal.may_bet(seat.number())
        entry.require(possible and seat.value != deal.hand.to_act, "is not an answer that can wait")
        deal.advance[seat.value] = waiting
    deal.chop_offer = field["chop_offer"].optional(SaveField.number)
    possible = deal.chop_offer is None or (deal.hand.can_chop and deal.chop_offer in deal.hand.live)
    field["chop_offer"].require(possible, "is not from a blind who may chop")
    offers = (each.items(2) for each in field["offers"].items())
    deal.offers = {seat.number(): chips.number(1) for seat, chips in offers}
    deal.payments = [read_note(each, Paid) for each in field["payments"].items()]
    field["payments"].require(all(paid.amount > 0 for paid in deal.payments), "must be of chips")
    deal.new_accounts = [each.choice(*seats.house) for each in field["new_accounts"].items()]


def _setup(field: SaveField) -> Setup:
    straddles = [
        (each["seat"].number(), each["total"].optional(SaveField.number))
        for each in field["straddles"].items()
    ]
    return Setup(
        straddles=[seat if total is None else (seat, total) for seat, total in straddles],
        posts=[
            Post(each["seat"].number(), live=each["live"].number(), dead=each["dead"].number())
            for each in field["posts"].items()
        ],
        absent=[each.number() for each in field["absent"].items()],
        bomb_pot=field["bomb_pot"].flag(),
        splash=_accounts(field["splash"]),
        **{key: field[key].value for key in _CHECKED_BY_SETUP},
    )


def _move(field: SaveField) -> Play:
    parts = field.items()
    field.require(len(parts) >= 2, "must give a seat and a move")
    seat, kind = parts[0].number(), parts[1].choice(*_PLAIN, *_SIZED, *_REQUESTS, "show", "discard")
    if kind == "show":
        return Play(seat, "show", parse_cards(field.items(3)[2].text()))
    if kind == "discard":
        return Play(seat, "act", Action.discard(field.items(3)[2].text()))
    if kind in _SIZED:
        return Play(seat, "act", _SIZED[kind](field.items(3)[2].number()))
    field.items(2)
    return Play(seat, kind) if kind in _REQUESTS else Play(seat, "act", _PLAIN[kind])


def _check_hand(game: Game, save: SaveField) -> None:
    """The players, the hand and the button must tell one story."""
    deal = game._playing()
    if deal:
        held = {player.seat: (player.name, player.chips) for player in game._seats}
        for seat, began in enumerate(zip(game.names, deal.hand.starting_stacks, strict=True)):
            agrees = began[0] is None or held.get(seat) == began
            save["hand"].require(agrees, f"does not agree with the player in seat {seat}")
        save["hand"].require(deal.hand.to_act not in deal.gone, "waits for one who has gone")
        save["result"].require(not game.is_over, "is given while a hand is in progress")
    for player in game._seats:
        waits = player.adding or player.collecting or player.leaving or player.moving_to is not None
        problem = f"has {quoted(player.name)} waiting for the end of a hand that they are not in"
        save["players"].require(game._hand_of(player) or not waits, problem)
    save["voided"].require(not (game._deal and game._voided), "is given together with a hand")
    dealt = bool(game._deal or game._voided)
    save["hand"].require(dealt or not (game._last or game._hands_played), "is missing")
    save["first_button"].require(not dealt or game._first_button is not None, "is missing")
    if game._deal and not deal:
        save["hands_played"].require(game._hands_played, "does not count the last hand")
        agrees = game._deal.hand.setup.bomb_pot or game._last == game._deal.lineup
        save["rotation"].require(agrees, "is not that of the last hand")


def _event_numbers(field: SaveField, count: int, dropped: int) -> list[int]:
    """Format 1 numbers only the latest. The others come just before all events that are kept."""
    numbers = [each.number(1) for each in field.items()]
    field.require(0 < len(numbers) <= count, f"must number the hand's {count} events")
    first = min(numbers[0], dropped + 1)
    numbers[:0] = range(first - count + len(numbers), first)
    field.require(numbers[0] > 0 and numbers == sorted(set(numbers)), "must rise from 1 or more")
    return numbers


def _restore_events(game: Game, field: SaveField, dropped: int) -> None:
    journal, deal = game._journal, game._deal
    events: list[Event] = [read_note(each, TableEvent) for each in field["table"].items()]
    if deal:
        journal.begin_hand(deal.company)
        events += [event for event in deal.events if event.number > dropped]
    by_number = {event.number: event for event in events if dropped < event.number <= journal.last}
    field.require(len(by_number) == len(events), "are not numbered one after another")
    journal.restore(dropped, map(by_number.__getitem__, sorted(by_number)))


def read_note(field: SaveField, kind: type[_Note]) -> _Note:
    with field.blamed():
        event = kind.from_dict(field.value)
    field.refuse_keys(field.entries().keys() - event.to_dict().keys())
    return event
