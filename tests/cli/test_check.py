"""``poker-rules check``."""

import sys

import pytest

from poker_rules import cli

PLUGINS = """
from dataclasses import dataclass
from poker_rules.rules import Transfer

@dataclass(frozen=True)
class Toll:
    amount: int

    def transfers(self, outcome):
        yield Transfer(*outcome.seats[:2], self.amount)

class Leaver:
    def transfers(self, outcome):
        raise SystemExit(0)

def no_nine_four(hand):
    return not any(set(map(str, cards)) == {"9d", "4c"} for cards in hand.hole_cards)

def heads_up(hand):
    return sum(map(bool, hand.starting_stacks)) == 2
"""


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "house_plugins.py").write_text(PLUGINS)
    (tmp_path / "house_script.py").write_text("raise SystemExit(0)")

    def run(text, *options):
        (tmp_path / "house.toml").write_text(text)
        return cli.main(["check", "house.toml", "--hands", "10", *options]), *capsys.readouterr()

    yield run
    sys.modules.pop("house_plugins", None)


def test_sound_rules_are_described_and_searched(check):
    status, out, err = check("small_blind = 5\nbig_blind = 10")
    assert (status, err) == (0, "")
    assert "Small blind 5, big blind 10." in out
    assert out.endswith("No fault in 10 hands. This is a search, not a proof.\n")


def test_every_conflict_is_listed(check):
    status, out, _ = check("small_blind = 5\nantes = 1")
    assert status == 1
    assert out.startswith("house.toml has 2 conflicts:")
    assert "did you mean 'ante'? [unknown_key]" in out


@pytest.mark.parametrize(
    ("text", "other", "topics"),
    [
        ("big_blind = 10\ncap = 50", "home_game", ["Cap"]),
        ("preset = 'short_deck'\nante = 5\nbig_blind = 10\ncap = 50", "short_deck", ["Cap"]),
        ("ante = 0", "short_deck", ["Cards", "Blinds", "Antes", "Bets", "Seats"]),
        ("cap = 50", "house.toml", ["The two sets of rules play the same."]),
    ],
)
def test_differences_from_a_preset_at_the_same_stakes_or_from_a_file(check, text, other, topics):
    differences = check(text, "--compare", other)[1].split("\n\n")[2].split("\n")
    assert [line.split(":")[0] for line in differences if line[0] != " "] == topics


def test_a_plug_in_is_imported_only_when_the_command_line_names_it(check):
    status, out, _ = check("bonuses = 'house_plugins:Toll'")
    assert (status, "--plugin" in out, "house_plugins" in sys.modules) == (1, True, False)
    assert check("bonuses = {kind='toll', amount=0}", "--plugin=toll=house_plugins:Toll")[0] == 0
    status, out, _ = check("bonuses = {kind='Toll', amount=9}", "--plugin=house_plugins.py:Toll")
    assert status == 1
    assert "chips cannot come from nowhere" in out


def test_a_module_may_be_given_by_its_path(check, tmp_path):
    (tmp_path / "club").mkdir()
    (tmp_path / "house_plugins.py").rename(tmp_path / "club" / "house_plugins.py")
    options = "--plugin", "club/house_plugins.py:Toll"
    assert check("bonuses = {kind='Toll', amount=0}", *options)[0] == 0


def test_a_false_predicate_fails_with_a_hand_to_replay(check):
    status, out, _ = check("ante = 0", "--predicate", "house_plugins:heads_up")
    assert status == 1
    assert "hand = Hand(rules, [1, 1, 1]," in out


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("big blind: 2", [], "not a rules file"),
        ("ante = 0", ["--compare", "absent.toml"], "absent.toml"),
        ("ante = 0", ["--hands", "0"], "hands: it is 0"),
        ("bonuses = 'Leaver'", ["--plugin", "house_plugins:Leaver"], "SystemExit(0)"),
        ("ante = 0", ["--plugin", "Toll"], "MODULE:NAME"),
        ("ante = 0", ["--plugin", "house_script:Toll"], "SystemExit"),
        ("ante = 0", ["--plugin", "x=house_plugins:Tol"], "no attribute 'Tol'"),
    ],
)
def test_what_cannot_be_read_is_one_line_and_status_2(check, text, options, cause):
    status, out, err = check(text, *options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_slip_is_a_warning_that_fails_a_strict_check_unless_waived(check):
    text = "min_bet = 50\ncap = 40"
    status, out, _ = check(text)
    assert (status, "WARNING" in out, "min_bet_above_cap" in out) == (0, True, True)
    assert check(text, "--strict")[0] == 1
    assert check(text, "--strict", "--waive", "min_bet_above_cap")[0] == 0
    assert check(text, "--waive", "min_bet")[0] == 2


def test_a_deal_from_the_command_line_is_played(check):
    status, out, _ = check(
        "ante = 0", "--deal", "9d4c", "--predicate", "house_plugins:no_nine_four"
    )
    assert (status, "'9d 4c'" in out) == (1, True)
