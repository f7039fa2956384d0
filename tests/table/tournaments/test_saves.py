"""The samples pin what each format holds, and are kept for good."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from poker_rules import Table, Tournament
from poker_rules.table import MultiTableTournament, SaveError
from poker_rules.table._saves import checksum

from .helpers import finish, order, restored

SAVES = Path(__file__).parents[1] / "saves"
LEAVER, ONE, MANY = (
    (SAVES / f"{name}.json").read_text(encoding="ascii")
    for name in ("tournament_leaver_version_1", "tournament_version_2", "multi_table_version_2")
)


def test_one_who_had_left_in_mid_hand_in_format_1_places_below_those_who_then_bust():
    game = restored(Tournament.from_json(LEAVER))
    finish(game, "b", "c")
    assert order(game) == [(1, "b"), (2, "d"), (3, "c"), (4, "a")]
    assert (game.prizes, game.entrants["c"].knocked_out_by) == ((), ("b",))


def test_a_tournament_of_format_2_is_read_for_good():
    game = Tournament.from_json(ONE)
    assert (game.to_rebuy, game.winnings) == (("b",), {"a": 5, "d": 1})
    game.decline_rebuy("b")
    assert game.winnings == {"b": 20, "a": 10, "d": 1}
    assert game.entrants["a"].bounty == 20


def test_a_multi_table_tournament_of_format_2_is_read_for_good():
    game = MultiTableTournament.from_json(MANY)
    assert (game.hand_for_hand, len(game.to_act), len(game.tables)) == (True, 1, 2)
    assert [each.chips for each in game.standings].count(0) == 2
    finish(game, table=game.tables[game.view(game.to_act[0]).tournament.table])
    assert (game.hand_for_hand, game.view().tournament.players_left) == (False, 5)


@pytest.mark.parametrize("kind", [Table, Tournament])
def test_the_wrong_reader_names_the_right_one(kind):
    with pytest.raises(SaveError, match=r"MultiTableTournament\.from_json"):
        kind.from_json(MANY)


@pytest.mark.parametrize(
    ("alter", "cause"),
    [
        (lambda save: save["tournament"]["entrants"][0].update(bounty=99), "bounties"),
        (lambda save: save["tournament"]["entrants"].pop(), "stays"),
        (lambda save: save["tournament"]["eliminated"].clear(), "who is seated"),
        (lambda save: save["tournament"]["busts"].clear(), "players' chips"),
        (lambda save: save["tournament"].update(deal=[["p1", 1]]), "deal"),
        (lambda save: save["tournament"].update(chip_race=1), "'chip_race'"),
        (lambda save: save["tables"].append(save["tables"][0]), "where the player sits"),
        (lambda save: save["tables"][0].update(open=False), "has players"),
        (lambda save: save.update(hand_for_hand=False), "wait for nothing"),
        (lambda save: save["stays"][0].clear(), "where the player sits"),
        (lambda save: save["news"]["events"].reverse(), "in order"),
    ],
)
def test_a_save_that_contradicts_itself_is_refused_with_the_cause(alter, cause):
    save = json.loads(MANY)
    alter(save)
    with pytest.raises(SaveError, match=cause):
        MultiTableTournament.from_json(json.dumps(save | {"checksum": checksum(save)}))


def test_a_cash_table_does_not_load_tournaments():
    program = "import sys; from poker_rules import Table; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert "poker_rules.table._table" in loaded
    assert "_tournaments._events" not in loaded
