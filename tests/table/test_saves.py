import copy
import json
import pickle
import random
import zlib
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from poker_rules import Action, PokerError, Rules, Table, Tournament, parse_cards
from poker_rules.table import SaveError

from .helpers import call_down, fold_out, play, refused, table_of

SAVES = Path(__file__).parent / "saves"
TABLE = (SAVES / "table_version_1.json").read_text(encoding="ascii")
CLUB = (SAVES / "table_version_2.json").read_text(encoding="ascii")
TOURNAMENT = (SAVES / "tournament_version_1.json").read_text(encoding="ascii")
BOTH = pytest.mark.parametrize(
    ("kind", "text"), [(Table, TABLE), (Tournament, TOURNAMENT)], ids=["table", "tournament"]
)


def later_cards(game):
    call_down(game)
    game.start_hand()
    return game.hand.hole_cards


def edited(text, path, value, *, sealed=False):
    """The save with one value changed; sealed, with its checksum redone as the manual says."""
    data = json.loads(text)
    reduce(getitem, path[:-1], data)[path[-1]] = value
    if sealed and path != ("checksum",):
        del data["checksum"]
        canonical = json.dumps(data, sort_keys=True, separators=(",", ":")).replace(".0,", ",")
        data["checksum"] = f"{zlib.crc32(canonical.encode()):08x}"
    return json.dumps(data)


def values(node, path=()):
    if path:
        yield path, node
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield from values(node[key], (*path, key))


def test_a_version_1_table_is_read_for_good():
    table = Table.from_json(TABLE)
    assert table.stacks == {"ann": 188, "bob": 187, "cy": 189, "di": 198, "eve": 80}
    assert (table.to_act, table.hand.board) == ("cy", parse_cards("2c 7d 9h"))
    assert table.view("di").cards == parse_cards("5s 8c")
    assert str(later_cards(table)[0][0]) == "6s"
    assert table.seats == ("ann", None, None, "di", "eve", "cy")
    assert table.ledger["ann"].bought_in == 250


def test_a_version_2_table_is_read_for_good():
    table = Table.from_json(CLUB)
    assert table.stacks == {"ann": 103, "bob": 96, "cy": 95, "di": 94}
    assert table.accounts == {"time_rake": 10, "corrections": -22, "jackpot": 1}
    assert table.view().table_rules["StandUp"]["standing"] == ["bob", "cy", "di"]
    assert (table.view("bob").cards, table.view("eve").min_buy_in) == (parse_cards("Ks Kh"), 120)
    play(table, "raise to 6")
    assert (table.hand.bets[1], table.view().seats[2].out_at_big_blind) == (6, True)
    fold_out(table)
    # The time that was told during the hand brings a second hour's fee from each of the four.
    assert (table.accounts["time_rake"], table.accounts["bar"]) == (18, -10)


def test_a_version_1_save_that_kept_only_the_end_of_its_hand_is_read():
    table = Table.from_json((SAVES / "table_few_events_version_1.json").read_bytes())
    assert [(event.number, event.describe(table.names)) for event in table.events] == [
        (9, "cy sits down in seat 2 with 200"),
        (10, "ann raises to 6"),
    ]
    assert table.act("bob", Action.call(), expected=10)[0].number == 11


def test_a_version_1_tournament_is_read_for_good():
    game = Tournament.from_json(TOURNAMENT)
    assert (game.to_act, game.rules.big_blind, game.standings[-1]) == ("ann", 20, (4, "di", 0))
    assert (game.clock.paused, game.clock.seconds_left) == (True, 499.5)


@BOTH
def test_restoring_and_saving_gives_the_same_save(kind, text):
    game = kind.from_json(text)
    again = kind.from_json(game.to_json())
    assert (again.to_json(), again.events) == (game.to_json(), game.events)
    assert json.loads(game.to_json())["version"] == 2


@BOTH
@pytest.mark.parametrize("upgraded", [False, True])
def test_a_key_that_the_format_lacks_is_refused_wherever_it_is(kind, text, upgraded):
    text = kind.from_json(text).to_json() if upgraded else text
    objects = [path for path, value in values(json.loads(text)) if isinstance(value, dict)]
    for path in (), *objects:
        with pytest.raises(SaveError, match="mascot"):
            kind.from_json(edited(text, (*path, "mascot"), 1, sealed=True))


def test_a_key_of_format_2_is_not_overwritten_in_a_save_of_format_1():
    with pytest.raises(SaveError, match=r"ledger\[0\] has the key 'arrived'"):
        Table.from_json(edited(TABLE, ("ledger", 0, "arrived"), 5, sealed=True))


@pytest.mark.parametrize(
    "clone",
    [
        lambda table: Table.from_json(table.to_json()),
        lambda table: pickle.loads(pickle.dumps(table)),
        copy.deepcopy,
        copy.copy,
    ],
)
@pytest.mark.parametrize("source", [int, random.Random])
def test_a_seeded_table_goes_on_the_same_in_an_independent_clone(clone, source):
    table = table_of([0, 1, 2], rng=source(7))
    table.start_hand()
    play(table, "raise to 6")
    twin = clone(table)
    with refused(twin, "read_only"):
        twin.hand.act(Action.fold())
    cards = later_cards(twin)
    assert (table.to_act, table.hands_played) == ("b", 0)
    assert (later_cards(table), table.events) == (cards, twin.events)


@pytest.mark.parametrize("rng", [None, random.SystemRandom()])
def test_an_unseeded_table_finishes_its_hand_the_same_and_then_cannot_be_foretold(rng):
    table = table_of(range(6), rng=rng)
    table.start_hand()
    one, other = (Table.from_json(table.to_json()) for _ in range(2))
    call_down(one)
    call_down(other)
    assert one.hand.board == other.hand.board
    assert later_cards(one) != later_cards(other)


def test_the_global_generator_is_left_alone():
    state = random.getstate()
    later_cards(table_of([0, 1], rng=None, button=None))
    assert random.getstate() == state


def test_a_tournament_is_pickled_and_copied_whole():
    game = Tournament.from_json(TOURNAMENT)
    for twin in pickle.loads(pickle.dumps(game)), copy.deepcopy(game):
        assert twin.to_json() == game.to_json()
        twin.resume(2000)
        fold_out(twin)
    assert (game.clock.paused, game.to_act) == (True, "ann")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_save_is_read_however_it_was_stored(encoding):
    table = table_of([0], Rules(), max_minutes=2.0)
    table.sit("Zoë ♠", 200)
    table.start_hand(now=10.0)
    data = json.loads(table.to_json().replace("10.0", "10"))
    text = json.dumps(data, indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    for stored in text.encode(encoding), memoryview(text.encode(encoding)), "\ufeff" + text:
        assert Table.from_json(stored).to_json() == table.to_json()


@BOTH
def test_a_save_is_read_from_a_store_that_has_only_floats(kind, text):
    stored = json.dumps(json.loads(text, parse_int=float))
    assert kind.from_json(stored).view("ann") == kind.from_json(text).view("ann")


@pytest.mark.parametrize(
    "text",
    [
        *[TABLE[:cut] for cut in (0, 1, 100, len(TABLE) // 2, len(TABLE.rstrip()) - 1)],
        None,
        {"version": 1},
        b"\xff\x00\x13",
        "[]",
        "{}",
        "[" * 100_000,
        '{"version":' + "9" * 1_000_000 + "}",
        '{"version":NaN}',
    ],
    ids=lambda text: repr(text)[-12:],
)
def test_what_is_not_a_whole_save_is_refused(text):
    with pytest.raises(SaveError) as caught:
        Table.from_json(text)
    assert caught.value.code == "unreadable_save"


def test_a_newer_version_and_the_other_kind_are_named():
    with pytest.raises(SaveError, match=r"version 3.*upgrade") as caught:
        Table.from_json('{"version": 3}')
    assert caught.value.code == "newer_version"
    with pytest.raises(SaveError, match=r"Tournament\.from_json"):
        Table.from_json(TOURNAMENT)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("players", 4, "chips"), 90, "ledger does not balance: the chips are out by 10"),
        (("players", 4, "seat"), 0, "seat 0 is taken"),
        (("players", 4, "name"), "ann", "repeats 'ann'"),
        (("players", 4, "leaving"), True, "hand that they are not in"),
        (("players", 2, "leaving"), True, "waits for one who has gone"),
        (("hand", "moves", 0, 2), 3, r"moves\[0\] cannot be played: a raise must be to at least"),
        (("hand", "moves", 0, 0), 5, "out of turn"),
        (("hand", "stacks", 0), 1, "that the moves leave"),
        (("hand", "lineup", "names", 0), "eve", "player in seat 0"),
        (("hand", "seed"), "secret", "hand.seed must be 64 hexadecimal digits$"),
        (("rules", "big_blind"), 0, "rules cannot be played"),
        (("events", "last"), 10**50, "not numbered one after another"),
        (("limits",), {}, "max_hands is missing"),
    ],
)
def test_an_inconsistent_save_is_refused_with_the_cause_whatever_its_checksum(path, value, cause):
    with pytest.raises(SaveError, match=cause):
        Table.from_json(edited(TABLE, path, value, sealed=True))


def test_a_consistent_edit_needs_a_new_checksum():
    edit = TABLE, ("players", 4, "sitting_out"), True
    with pytest.raises(SaveError, match="has been altered"):
        Table.from_json(edited(*edit))
    assert Table.from_json(edited(*edit, sealed=True)).view().seats[4].sitting_out


def damaged(text, each):
    junk = [None, True, -1, 0, 1, 3, 10**99, 1.5, "", "ann", [], [[]], {}]
    rng = random.Random(1)
    for path, old in values(json.loads(text)):
        near = [old + 1] if type(old) is int else []
        for value in rng.sample([value for value in junk + near if value != old], each):
            yield edited(text, path, value, sealed=True)


@BOTH
def test_any_damaged_value_is_refused_or_gives_a_game_that_plays_on_soundly(kind, text, each=2):
    for save in damaged(text, each):
        try:
            game = kind.from_json(save)
        except PokerError:
            continue
        json.dumps(game.view().to_dict())
        fold_out(game)
        if kind is Tournament:
            game.resume(2000)
        if game.can_start_hand:
            game.start_hand(now=2000)
        assert sum(account.net for account in kind.from_json(game.to_json()).ledger.values()) == 0
