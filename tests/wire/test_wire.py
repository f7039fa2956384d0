"""What ``to_dict`` really gives is held to the types, by a schema validator and by pydantic."""

import json
import subprocess
import sys
import typing
from functools import cache

import jsonschema
import pydantic
import pytest

from poker_rules import Action, Category, Event, Phase, PokerError, Rules, Street, hand, table, wire
from poker_rules.cli import main
from poker_rules.hand import ActionKind, HandError
from poker_rules.table import TableEvent

from .samples import samples

SCHEMA = wire.json_schema()
EVENTS = {
    kind.__name__
    for package in (hand, table)
    for kind in (getattr(package, name) for name in package.__all__)
    if isinstance(kind, type) and issubclass(kind, Event) and kind not in (Event, TableEvent)
}


def shape(data):
    if isinstance(data, dict):
        return frozenset((key, shape(value)) for key, value in data.items())
    return frozenset(map(shape, data)) if isinstance(data, list) else type(data)


@cache
def output():
    """One of each shape, with the name of its type."""
    found = {}
    for value in (*(event for event, _ in samples().events), *samples().values):
        name = "PokerError" if isinstance(value, PokerError) else type(value).__name__
        data = value.to_dict()
        found[name, shape(data)] = name, data
    return list(found.values())


@cache
def validator(name):
    return jsonschema.Draft202012Validator({"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{name}"})


@cache
def adapter(name):
    return pydantic.TypeAdapter(getattr(wire, f"{name}Dict"))


def test_the_samples_have_every_kind_of_event_and_view():
    others = {"View", "TableView", "TournamentView", "ClockReading", "LegalActions", "Action"}
    assert {name for name, _ in output()} == {*EVENTS, *others, "PokerError"}


def test_any_event_is_one_of_the_union():
    assert {kind.__name__ for kind in typing.get_args(wire.EventDict)} == {
        f"{name}Dict" for name in EVENTS
    }


def test_real_output_is_json_and_satisfies_the_schema():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    for name, data in output():
        assert json.loads(json.dumps(data)) == data
        validator(name).validate(data)
    for data in dict(output()).values():
        if "players_left" not in data:  # a tournament's view travels only within a table's
            jsonschema.Draft202012Validator(SCHEMA).validate(data)


def test_pydantic_takes_real_output_whole():
    for name, data in output():
        kind = adapter("Event" if name in EVENTS else name)
        assert kind.validate_json(json.dumps(data), strict=True) == data


@pytest.mark.parametrize(
    "change",
    [{"seat": "1"}, {"cards": ["1x"]}, {"type": "mucked"}, {"type": "flashed"}, {"more": 1}],
)
def test_the_schema_refuses_what_the_engine_never_gives(change):
    shown = {"type": "shown", "number": 1, "seat": 1, "cards": ["As"]}
    assert validator("Event").is_valid(shown)
    assert not validator("Event").is_valid(shown | change)
    assert not validator("Event").is_valid({"type": "shown", "number": 1})


@pytest.mark.parametrize(
    ("name", "key", "words"),
    [
        ("Action", "kind", [*ActionKind]),
        ("View", "phase", [*Phase]),
        ("View", "street", [*Street]),
        ("HandRank", "category", [each.name.lower() for each in Category]),
        ("Posted", "kind", typing.get_args(typing.get_type_hints(hand.Posted)["kind"])),
        ("SeatView", "status", typing.get_args(typing.get_type_hints(table.SeatView)["status"])),
    ],
)
def test_the_schema_has_the_engines_words(name, key, words):
    assert sorted(SCHEMA["$defs"][name]["properties"][key]["enum"]) == sorted(words)


@pytest.mark.parametrize(
    "kind",
    [Action, Event, PokerError, hand.View, hand.LegalActions, table.TableView, table.ClockReading],
)
def test_to_dict_is_annotated_with_its_type(kind):
    assert typing.get_type_hints(kind.to_dict)["return"] == getattr(wire, f"{kind.__name__}Dict")


def test_a_stored_log_is_read_back():
    for event, ranking in samples().events:
        data = json.loads(json.dumps(event.to_dict()))
        read = Event.from_dict(data, ranking=ranking)
        assert (read, read.to_dict()) == (event, data)


@pytest.mark.parametrize("preset", ["holdem", "short_deck", "omaha_hi_lo"])
def test_a_presets_ranks_are_read_without_being_told_the_game(preset):
    for seed in range(20):
        played = hand.Hand(
            Rules() if preset == "holdem" else Rules.preset(preset), [1, 1], rng=seed
        )
        assert tuple(Event.from_dict(each.to_dict()) for each in played.events) == played.events


def test_a_log_of_release_1_0_is_read():
    rank = {"value": 7462, "category": "royal_flush", "name": "Royal flush"}
    award = {"type": "pot_awarded", "number": 9, "pot": 0, "board": 0, "seat": 1, "amount": 4}
    assert Event.from_dict(award | {"rank": rank}).rank.card_ranks == (14, 13, 12, 11, 10)
    out = {"type": "eliminated", "number": 1, "name": "a", "seat": 0, "place": 2}
    assert Event.from_dict(out).by == ()


def test_an_action_is_read_back_and_a_request_needs_only_its_kind():
    for action in {each for each in samples().values if isinstance(each, Action)}:
        assert (
            Action.from_dict(adapter("ActionRequest").validate_python(action.to_dict())) == action
        )
    assert (
        Action.from_dict(adapter("ActionRequest").validate_json('{"kind": "fold"}')).kind == "fold"
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "type None"),
        ({"type": ["left"]}, "type"),
        ({"type": "flashed", "number": 1}, "'flashed'"),
        ({"type": "eliminated", "number": 1, "name": "a", "seat": 0}, "place .* missing"),
        ({"type": "prizes_changed", "number": 1, "prizes": ["5"]}, "prizes"),
    ],
)
def test_what_is_no_event_is_refused_with_the_cause(data, cause):
    with pytest.raises(HandError, match=cause):
        Event.from_dict(data)


def test_a_users_event_does_not_take_the_place_of_ours():
    class Mucked(Event):
        pass

    assert type(Event.from_dict({"type": "mucked", "number": 1, "seat": 0})) is hand.Mucked


def test_a_tournaments_event_is_read_and_typed_with_nothing_else_imported():
    program = """
import sys; sys.modules["typing_extensions"] = None
from poker_rules import Event, wire
event = Event.from_dict({"type": "table_broken", "number": 1, "table": 2})
print(event, len(wire.json_schema()["$defs"]))
"""
    out = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert out == f"Table 2 is broken {len(SCHEMA['$defs'])}\n"


def test_a_rank_carries_its_cards_ranks():

    played = hand.Hand(Rules(), [2, 2], hole_cards=["KsKh", "3c2d"], board="Kd 4c 4d 9s Th")
    played.act(Action.call())
    [award] = (each for each in played.events if isinstance(each, hand.PotAwarded))
    rank = award.to_dict()["rank"]
    assert (rank["category"], rank["card_ranks"]) == ("full_house", [13, 13, 13, 4, 4])


def test_the_command_prints_the_schema(capsys):
    assert main(["schema"]) == 0
    assert json.loads(capsys.readouterr().out) == SCHEMA


@pytest.mark.parametrize(
    ("refused", "figures"),
    [
        (lambda game: game.sit("ann", 9, seat=6), {"least": 0, "most": 5}),
        (lambda game: game.events_for(None, since=3), {"last_event": 0, "kept": 0}),
        (lambda game: game.leave("ann"), {"name": "ann"}),
    ],
)
def test_a_tables_refusal_has_the_figures_of_its_message(refused, figures):
    with pytest.raises(PokerError) as caught:
        refused(table.Table(Rules(), seats=6))
    assert caught.value.to_dict()["figures"] == figures


def test_refused_rules_give_each_conflict_as_data():
    with pytest.raises(PokerError) as caught:
        Rules(5, 2, ante=-1)
    conflicts = json.loads(json.dumps(caught.value.to_dict()))["figures"]["conflicts"]
    assert {each["field"]: each["code"] for each in conflicts} == {
        "ante": "out_of_range",
        "small_blind": "incompatible",
    }
