"""Rules files: what is written reads back, and what is mistyped is named."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poker_rules import Category, Street
from poker_rules.rules import (
    BadBeat,
    Betting,
    BombPot,
    FixedLimit,
    JackpotDrop,
    Kill,
    MatchTheStack,
    NoRatholing,
    PotLimit,
    Rake,
    Rotation,
    Rules,
    RulesError,
    Seating,
    SevenDeuce,
    ShortDeck,
    Showdown,
    SpreadLimit,
    StandUp,
    Straddle,
    TimeRake,
    Variant,
)
from tests.strategies import PLUGINS as RESTRICTIONS
from tests.strategies import evening_rules, valid_rules

FORMAT_1 = Path(__file__).with_name("house_format_1.toml")
HOUSE = Rules(
    10,
    20,
    ante=5,
    big_blind_ante=20,
    ante_first=True,
    limit=FixedLimit(small_bet=40, big_bet=100, cap=None, uncapped_heads_up=False),
    min_bet=40,
    smallest_chip=5,
    cap=2000,
    max_runs=2,
    straddle=Straddle(
        position="button", compulsory=True, big_blinds=3, restraddles=None, min_raise="big_blind"
    ),
    bomb_pot=BombPot(50, boards=2, every=10),
    rake=Rake(0.025, cap=30, rounding="nearest", no_flop_no_drop=False),
    bonuses=[SevenDeuce(25, offsuit_only=True)],
    betting=Betting(free_fold=False, uncallable_raise=True, absent_all_in_folds=True),
    showdown=Showdown(all_in_face_up=False, odd_chips="button_first"),
    seating=Seating(
        button="dead",
        entry="wait",
        bust_order="after_ante",
        max_players=8,
        min_buy_in=400,
        max_buy_in=4000,
    ),
)


def conflicts(text, **options):
    with pytest.raises(RulesError) as caught:
        Rules.from_toml(text, **options)
    return caught.value.conflicts


def test_a_format_1_file_is_read_and_written_as_it_always_was():
    assert Rules.load(FORMAT_1) == HOUSE
    assert HOUSE.to_toml() == FORMAT_1.read_text().partition("\n")[2]


def test_a_file_with_variants_and_house_rules_is_read_and_written_as_it_always_was():
    rules = Rules(
        2,
        4,
        button_ante=2,
        third_blind=1,
        limit=FixedLimit(capped_until_final_two=True),
        variant=Variant(3, discards=1, discard_street="flop"),
        bomb_pot=BombPot(10, variant=Variant(4, must_play=2, low=8, boards=2)),
        rake=Rake(0.1, cap=5, short_caps=[(5, 3), (3, 1)], step=10),
        drops=[JackpotDrop(1, at=[15, 30])],
        table_rules=[
            Rotation(["crazy_pineapple", Variant(4, must_play=2)], hands=8),
            Kill(half=True),
            BadBeat(at_least="As Ah Ad Js Jh"),
            StandUp(10),
            TimeRake(6, minutes=30),
            MatchTheStack(),
            NoRatholing(minutes=60),
        ],
        betting=Betting(chop=True),
        showdown=Showdown(rabbit_hunt=True),
        seating=Seating(entry="post", buy_button=True),
    )
    text = FORMAT_1.with_name("room_format_1.toml").read_text()
    assert Rules.from_toml(text) == Rules.from_toml(text.replace(" ", "\u00a0")) == rules
    assert Rules.from_toml(text.replace("As Ah", "As\u00a0Ah")) == rules
    assert rules.to_toml() == text.partition("\n")[2]


def test_format_1_keeps_its_defaults_and_its_names():
    assert Rules.from_toml("format = 1") == Rules(1, 2)
    assert Rules.from_toml('limit = "pot_limit"').limit == PotLimit(blinds="full", count_antes=True)
    spread = 'limit = {kind = "spread_limit", min_bet = 2, max_bet = 6}\nranking = "short_deck"'
    assert Rules.from_toml(spread) == Rules(limit=SpreadLimit(2, 6, cap=None), ranking=ShortDeck())


@settings(max_examples=60)
@given(valid_rules())
def test_any_rules_survive_toml_and_json(rules):
    assert Rules.from_toml(rules.to_toml()) == rules
    assert Rules.from_dict(json.loads(json.dumps(rules.to_dict()))) == rules


@settings(max_examples=40)
@given(evening_rules())
def test_variants_and_house_rules_survive_toml_and_json(rules):
    assert Rules.from_toml(rules.to_toml(), plugins=RESTRICTIONS) == rules
    assert Rules.from_dict(json.loads(json.dumps(rules.to_dict())), plugins=RESTRICTIONS) == rules


def test_a_card_rooms_sheet_reads_as_it_was_typed():
    sheet = """
        preset = "omaha"
        variant.low = 8
        rake = {rate = 0.1, cap = 6, short_caps = [[4, 2]]}
        [bomb_pot]
        ante = 10
        [bomb_pot.variant]
        [[drops]]
        kind = "jackpot"
        amount = 1
        at = [15, 30]
        [[table_rules]]
        kind = "kill"
        half = true
        [[table_rules]]
        kind = "bad_beat"
        [[table_rules]]
        kind = "rotation"
        games = ["omaha", {hole_cards = 3}]
    """
    assert Rules.from_toml(sheet) == Rules.preset(
        "omaha_hi_lo",
        rake=Rake(0.1, cap=6, short_caps=[(4, 2)]),
        bomb_pot=BombPot(10, variant=Variant()),
        drops=[JackpotDrop(1, at=[15, 30])],
        table_rules=[Kill(half=True), BadBeat(), Rotation(["omaha", Variant(3)])],
    )


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(encoding, newline, tmp_path):
    path = tmp_path / "house.toml"
    text = "# Ren\u00e9e\u2019s game, \u20ac20\n" + FORMAT_1.read_text()
    path.write_text(text, encoding, newline=newline)
    assert Rules.load(path) == HOUSE


def test_text_pasted_from_a_word_processor_reads_the_same():
    assert Rules.from_toml("limit =\u00a0\u201cpot_limit\u201d") == Rules(limit=PotLimit())


def test_a_file_may_start_from_a_preset_and_change_one_option_of_a_group():
    rules = Rules.from_toml('preset = "cash_room"\nbig_blind = 5\n[seating]\nmax_players = 6')
    seating = Seating(button="dead", entry="post", max_players=6)
    assert rules == Rules.preset("cash_room", big_blind=5, seating=seating)
    short = Rules.from_toml('preset = "short_deck"\nranking.trips_beat_straight = true')
    assert short.ranking == ShortDeck(trips_beat_straight=True)


def test_false_means_none_and_true_the_usual():
    assert Rules.from_toml('preset = "cash_room"\nstraddle = false').straddle is None
    assert Rules.from_toml("cap = false\nbonuses = false\nrake = false") == Rules()
    assert Rules.from_toml("straddle = true").straddle == Straddle()


@pytest.mark.parametrize(
    ("text", "path", "code", "remedy"),
    [
        ("smal_blind = 1", "smal_blind", "unknown_key", "'small_blind'"),
        ("Big-Blind = 2", "Big-Blind", "unknown_key", "'big_blind'"),
        ("rake = {rate = 0.1, capp = 3}", "rake.capp", "unknown_key", "'cap'"),
        ("max_players = 6", "max_players", "unknown_key", "under [seating]"),
        ("[straddle]\n\nmax_runs = 2", "straddle.max_runs", "unknown_key", "above the first"),
        ("limit = {kind = 'no_limit', x = 1}", "limit.x", "unknown_key", "remove it"),
        ("hole_cards = 4", "hole_cards", "unknown_key", "under [variant]"),
        ("bomb_pot = {ante = 4, variant.lo = 8}", "bomb_pot.variant.lo", "unknown_key", "'low'"),
        ("table_rules = ['kil']", "table_rules", "unknown_plugin", "'kill'"),
        ("bonuses = ['bad_beat']", "bonuses", "unknown_plugin", "under table_rules"),
        ("table_rules = ['stand_up']", "table_rules.amount", "missing_key", "add it"),
        ("preset = 'cash room'", "preset", "unknown_choice", "'cash_room'"),
        ("limit = 'Pot Limit'", "limit", "unknown_plugin", "'pot_limit'"),
        ("limit = 'os:system'", "limit", "unknown_plugin", "named in plugins"),
        ("[limit]\ncap = 3", "limit.kind", "missing_key", "fixed_limit"),
        ("[rake]\ncap = 3", "rake.rate", "missing_key", "add it"),
        ("rake = 0.05", "rake", "wrong_type", "[rake]"),
        ("rake.rate = 5", "rake.rate", "out_of_range", "0.05 for 5%"),
        ("small_blind = 0.5", "small_blind", "wrong_type", "cents"),
        ("ante = false", "ante", "wrong_type", "whole number"),
        ("ranking = {kind = 'short_deck', trips_beat_straight = 1}", "ranking", "bad_plugin", ""),
        ("format = 2\nnovelty = 1", "format", "newer_format", "upgrade"),
        ("format = '1'", "format", "wrong_type", "1"),
        ("limit = pot_limit", "file", "unreadable", 'limit = "pot_limit"'),
        ("", "file", "unreadable", "one option a line"),
        pytest.param("#" * 200_000, "file", "unreadable", "", id="huge"),
        pytest.param("a = " + "[" * 50_000, "file", "unreadable", "", id="deep"),
        (FORMAT_1, "file", "wrong_type", "Rules.load"),
    ],
)
def test_a_mistake_is_named_with_its_remedy(text, path, code, remedy):
    [conflict] = conflicts(text)
    assert (conflict.field, conflict.code) == (path, code)
    assert remedy in conflict.remedy


def test_mistakes_of_spelling_and_of_substance_come_together():
    found = conflicts("preset = 'x'\nantes = 1\nsmall_blind = 5\nlimit = 'y'\nrake.rate = 2")
    assert {each.field for each in found} == {
        "preset",
        "antes",
        "small_blind",
        "limit",
        "rake.rate",
    }


KEYS = st.sampled_from(
    sorted({key for line in HOUSE.to_toml().split("\n") for key in line.strip("[]").split()[:1]})
)
SCALARS = st.sampled_from([None, True, False, 0, 2, -1, 0.5, float("nan"), "", "fixed_limit"])
TABLES = st.dictionaries(KEYS, SCALARS | st.lists(SCALARS, max_size=1), max_size=2)


@settings(max_examples=60)
@given(st.dictionaries(KEYS, SCALARS | TABLES | st.lists(TABLES, max_size=1), max_size=3))
def test_any_data_is_either_playable_or_refused_with_a_remedy(data):
    try:
        rules = Rules.from_dict(data)
    except RulesError as error:
        assert all(conflict.remedy for conflict in error.conflicts)
    else:
        assert Rules.from_toml(rules.to_toml()) == rules


@pytest.mark.parametrize("path", [None, 987, "a\0b"])
def test_what_is_not_a_path_is_refused(path):
    with pytest.raises(RulesError, match="the path of a rules file"):
        Rules.load(path)


class Nothing:
    def transfers(self, outcome):
        return ()


@dataclass(frozen=True)
class Prize(Nothing):
    name: str = ""
    steps: tuple = ()
    most: int | None = 5
    shown: bool | None = None
    note: object = field(default_factory=str)


PLUGINS = {"prize": Prize, "nothing": Nothing}


@pytest.mark.parametrize(
    "prize",
    [
        Prize('"Q\\\n\u2660', (1, (2.5, "x")), most=None),
        Prize("\u201cas\u00a0typed\u201d", most=0, shown=False),
        Prize(shown=True, note=1e-07),
    ],
)
def test_a_plug_in_is_saved_by_name_with_its_fields(prize):
    text = Rules(bonuses=[prize]).to_toml(plugins=PLUGINS)
    assert 'kind = "prize"' in text
    assert Rules.from_toml(text, plugins=PLUGINS).bonuses == (prize,)
    assert conflicts(text)[0].code == "unknown_plugin"


def test_a_plug_in_that_has_no_name_goes_by_its_class():
    text = Rules(bonuses=[Nothing()]).to_toml()
    assert type(Rules.from_toml(text, plugins={"Nothing": Nothing}).bonuses[0]) is Nothing


@dataclass(frozen=True)
class Typed(Nothing):
    games: "tuple[Variant, ...]" = ()
    most: "int | None" = 5
    note: "OnlyForTheTypeChecker" = ""  # noqa: F821


def test_a_plug_ins_annotations_are_read_as_types():
    rules = Rules(bonuses=[Typed((Variant(), Variant(4, low=8)), most=None, note=False)])
    assert Rules.from_toml(rules.to_toml(), plugins={"Typed": Typed}) == rules


@dataclass(frozen=True)
class Timely(Nothing):
    least: Category | None = None
    streets: tuple[Street, ...] = ()


def test_an_enum_is_written_by_its_name_and_a_misspelt_one_is_caught():
    plugins = {"Timely": Timely}
    text = Rules(bonuses=[Timely(Category.FULL_HOUSE, (Street.TURN,))]).to_toml()
    assert text.endswith('least = "full_house"\nstreets = ["turn"]\n')
    [read] = Rules.from_toml(text, plugins=plugins).bonuses
    assert read.least is Category.FULL_HOUSE
    assert read.streets[0] is Street.TURN
    [conflict] = conflicts(text.replace("turn", "turm"), plugins=plugins)
    assert (conflict.field, conflict.remedy) == ("bonuses.streets", "did you mean 'turn'?")


def stateful():
    plugin = Nothing()
    plugin.amount = 3
    return plugin


@pytest.mark.parametrize(
    ("plugin", "plugins"),
    [
        (Prize(steps=[1]), PLUGINS),
        (Prize(steps=(None,)), PLUGINS),
        (Prize(note=None), PLUGINS),
        (Prize(note=Street.TURN), PLUGINS),
        (Prize(most=False), PLUGINS),
        (Prize(name="\ud800"), PLUGINS),
        (stateful(), PLUGINS),
        (Prize(), {"seven_deuce": Prize}),
        (Prize(), {"Prize": Nothing}),
    ],
)
def test_a_plug_in_that_would_not_read_back_is_not_written(plugin, plugins):
    with pytest.raises(RulesError) as caught:
        Rules(bonuses=[plugin]).to_toml(plugins=plugins)
    assert caught.value.code == "unsavable_plugin"


@pytest.mark.parametrize("plugins", [[Prize], {"prize": Prize()}, {1: Prize}])
def test_plugins_must_map_names_to_classes(plugins):
    assert conflicts("ante = 1", plugins=plugins)[0].field == "plugins"
    with pytest.raises(RulesError, match="mapping of names to classes"):
        Rules().to_toml(plugins=plugins)


def test_data_must_be_a_table():
    with pytest.raises(RulesError, match="a table of options"):
        Rules.from_dict([1, 2])
