"""The commands that read hand histories: audit, convert and replay."""

import io
import json
import sys

import pytest

from poker_rules.cli import main
from poker_rules.history import read
from tests.cli.test_check import PLUGINS
from tests.history.samples import OHH, PHH, TEXT, changed, phh_hand, text_hand

ILLEGAL = changed(PHH, "cbr 6", "cbr 3")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(command, **files):
        for name, content in files.items():
            path = tmp_path / name.replace("__", "/").replace("_", ".")
            path.parent.mkdir(exist_ok=True)
            path.write_text(content, encoding="utf-8")
        status = main(command.split())
        return status, *capsys.readouterr()

    return run


def test_json_has_one_line_for_each_hand_in_file_order(run):
    status, out, _ = run("audit a.phhs --json", a_phhs=f"[17]\n{PHH}[2]\n{ILLEGAL}")
    first, second = map(json.loads, out.splitlines())
    assert first == {
        "file": "a.phhs",
        "hand": "17",
        "status": "ok",
        "players": ["Ann", "Bob", "Cy"],
        "net": ["-16", "-2", "18"],
        "rake": "0",
        "violations": [],
    }
    assert (status, second["status"], second["net"]) == (1, "violation", None)
    fault = second["violations"][0]
    assert (fault["code"], fault["at"], fault["line"]) == ("raise_too_small", 3, 27)


@pytest.mark.parametrize(
    ("contents", "status"),
    [
        ([PHH, changed(PHH, "'NT'", "'FR'"), phh_hand("p3 cc")], 0),
        ([PHH, ILLEGAL], 1),
        (["nonsense", ILLEGAL], 2),
    ],
)
def test_the_exit_status_is_that_of_the_worst_hand(run, contents, status):
    files = {f"d__{number}_phh": content for number, content in enumerate(contents)}
    assert run("audit d", **files)[0] == status


def test_the_summary_lists_faults_and_counts_the_rest(run):
    files = {"d__a_phh": ILLEGAL, "d__b_txt": TEXT, "d__c_phh": phh_hand("p3 cc")}
    assert run("audit d", **files)[1].replace("\\", "/").splitlines() == [
        "d/a.phh:8: hand 1: raise_too_small: Cy makes it 3, which is less than a full raise",
        "    expected Cy to fold, call 2 or raise to between 4 and 100",
        "    rule: TDA 2024 rule 43-A",
        "3 hands: 1 ok, 1 in violation, 1 incomplete (--verbose gives the reasons)",
    ]
    assert "hand 1: incomplete: the record stops" in run("audit d --verbose")[1]


def test_a_folder_is_searched_by_content_and_a_missing_file_stops_nothing(run):
    files = {"d__hands_json": OHH, "d__notes_md": "# Notes", "d___hidden": "x"}
    status, out, err = run("audit gone.txt d --json", **files)
    assert [json.loads(line)["status"] for line in out.splitlines()] == ["unreadable", "ok"]
    assert (status, "notes.md: not a hand history" in err) == (2, True)


def test_a_folder_without_histories_is_not_a_pass(run, tmp_path):
    (tmp_path / "empty").mkdir()
    assert run("audit empty")[0] == 2
    assert run("audit d", d__notes_md="# Notes")[0] == 2


def test_standard_input_and_a_long_file(run, monkeypatch):
    stream = io.TextIOWrapper(io.BufferedReader(io.BytesIO(TEXT.encode() * 70)))
    monkeypatch.setattr(sys, "stdin", stream)
    assert run("audit -")[:2] == (0, "70 hands: 70 ok\n")


def test_house_rules(run):
    files = {"a_txt": TEXT, "house_toml": "big_blind = 200\n[rake]\nrate = 0.05\ncap = 100\n"}
    assert run("audit a.txt --rules house.toml", **files)[0] == 0
    assert "the big blind is 1.00" in run("audit a.txt --rules house.toml --fixed-stakes")[1]
    assert "add --rules" in run("audit a.txt --fixed-stakes")[2]


def test_house_rules_may_be_a_preset(run):
    assert run("audit a.phh --rules cash_room", a_phh=phh_hand("p3 f, p1 f"))[0] == 0
    status, out, _ = run("audit b.phh --rules short_deck", b_phh=PHH)
    assert (status, "house_rule" in out) == (1, True)
    status, _, err = run("audit a.phh --rules nonsense")
    assert (status, "neither a file nor a preset" in err) == (2, True)


def test_a_plug_in_serves_the_rules_file_and_the_rules_that_a_hand_records(run, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    walk = phh_hand("p3 f, p1 f", finishing_stacks=[96, 104, 100])
    rules = "bonuses = {kind = 'toll', amount = 3}"
    own = f'{walk}_rules = "small_blind = 1\\nbig_blind = 2\\n{rules}"\n'
    files = {"tolls_py": PLUGINS, "house_toml": rules, "a_phh": walk, "b_phh": own}
    status, _, err = run("audit a.phh --rules house.toml", **files)
    assert (status, "--plugin" in err) == (2, True)
    assert (run("audit a.phh")[0], run("audit b.phh")[0]) == (1, 2)
    for command in "audit a.phh --rules house.toml", "audit b.phh", "replay b.phh", "convert b.phh":
        assert run(f"{command} --plugin toll=tolls:Toll")[0] == 0, command
    del sys.modules["tolls"]


def test_convert_writes_the_format_that_the_suffix_names(run):
    status, _, err = run("convert a.txt b.ohh -o out.phhs", a_txt=TEXT, b_ohh=OHH)
    assert (status, err) == (0, "2 hands written\n")
    assert [history.details["hand"] for history in read("out.phhs")] == [1001, 55]
    assert run("convert out.phhs --to pokerstars")[1].count("*** SUMMARY ***") == 2


def test_convert_names_each_hand_that_it_leaves_out(run):
    status, out, err = run("convert a.phhs", a_phhs=f"[1]\n{ILLEGAL}[2]\n{PHH}[3]\nvariant = 1")
    assert (status, out.count("variant")) == (1, 1)
    assert "hand 1: Cy makes it 3" in err
    assert err.endswith("1 hand written; 2 left out\n")


def test_convert_as_one_player_saw_it(run):
    hand = phh_hand("p3 f, p1 f", holes=["KhKd", "QhQd", "AsAc"])
    out = run("convert a.phh --seen-by p2", a_phh=hand)[1]
    assert ("QhQd" in out, "Kh" in out, "As" in out) == (True, False, False)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("a.txt -o a.txt", "one of the files to be read"),
        ("a.txt a.txt -o kept.phh", "holds one hand"),
        ("a.txt -o kept.phh --seen-by Zed", "nobody named 'Zed'"),
        ("gone.txt -o kept.phh", "no hand was converted"),
        ("a.txt -o out.csv", "names no format"),
    ],
)
def test_a_failed_conversion_changes_no_file(run, tmp_path, options, words):
    status, _, err = run(f"convert {options}", a_txt=TEXT, kept_phh="kept")
    assert (status, words in err) == (2, True)
    assert sorted(path.read_text() for path in tmp_path.iterdir()) == [TEXT, "kept"]


def test_replay_tells_a_hand_street_by_street(run):
    status, out, _ = run("replay a.phhs --hand 2", a_phhs=f"[1]\n{ILLEGAL}[2]\n{PHH}")
    assert status == 0
    assert out.splitlines()[:13] == [
        "Hand 2: no limit, blinds 1/2",
        "  Ann  100  Kh Kd",
        "  Bob  100",
        "  Cy   100  As Ac  (button)",
        "",
        "Preflop",
        "  Cy raises to 6",
        "  Ann calls 5",
        "  Bob folds",
        "Flop  2c 7d 9h  (pot 14)",
        "  Ann checks",
        "  Cy bets 10",
        "  Ann calls 10",
    ]
    assert out.endswith("Result\n  Ann  -16\n  Bob   -2\n  Cy   +18\n")


def test_replay_lists_every_event_at_the_files_own_seats(run):
    lines = run("replay a.txt --events", a_txt=TEXT)[1].splitlines()
    assert lines[2].split() == ["Seat", "3", "Bob", "10.00"]
    assert "  Seat 5   Cy takes back 2.00, uncalled  (stack 1240.50, pot 24.00)" in lines


def test_replay_shows_rake_faults_and_unfinished_hands(run):
    assert "(rake)    1.00" in run("replay a.txt --seen-by Ann", a_txt=TEXT)[1]
    status, out, _ = run("replay a.phh", a_phh=ILLEGAL)
    assert (status, "raise_too_small: line 8" in out) == (1, True)
    assert "Incomplete: " in run("replay a.phh", a_phh=phh_hand("p3 cc, p1 f, p1 sm ????"))[1]


def test_replay_finds_a_converted_hand_by_its_rooms_number(run):
    files = {"a_phhs": f"[1]\n{PHH}[2]\nvariant = 1\n[3]\n{PHH}hand = 123456789\n"}
    assert run("replay a.phhs --hand 123456789", **files)[1].startswith("Hand 3:")
    assert "no hand '9'; it starts with 1, 3" in run("replay a.phhs --hand 9")[2]
    assert "variant must be text" in run("replay a.phhs --hand 2")[2]
    assert "No such file" in run("replay gone.txt --hand 2")[2]


def test_a_name_cannot_steer_the_terminal(run):
    hand = text_hand('Ann: posts small blind 5; Zed said, "\x1b[2J"').replace("Ann", "A\x1b[31m")
    for command in "audit", "replay":
        assert "\x1b" not in run(f"{command} a.txt", a_txt=hand.replace("None", "5"))[1]
