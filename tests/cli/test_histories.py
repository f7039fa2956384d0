"""What audit, convert and stats share: folders, zips and ``--jobs``. And stats' own output."""

import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from poker_rules.cli import main
from poker_rules.cli._shared import _histories
from tests.history.pokernow_logs import SHOWDOWN, WALK, as_csv, log, rows
from tests.history.samples import PHH, TEXT, changed
from tests.history.test_archives import SUMMARY, zipped

posix = pytest.mark.skipif(os.name != "posix", reason="links and pipes")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("feed").mkdir()
    Path("feed/night.csv").write_text(log(SHOWDOWN, WALK), encoding="utf-8")
    return lambda command: (main(command.split()), *capsys.readouterr())


def test_stats_prints_a_table_for_each_unit(run):
    assert run("stats feed") == (
        0,
        "In chips\n"
        "Player  Hands  Net  bb/100  EV net  EV bb/100  VPIP   PFR  3-bet\n"
        "Ann         2  +36  +900.0  +36.00     +900.0  100%  100%      -\n"
        "Bob         2   -1   -25.0   -1.00      -25.0    0%    0%     0%\n"
        "Cy          2  -35  -875.0  -35.00     -875.0   50%    0%     0%\n"
        "\n2 hands\n",
        "",
    )


def test_stats_as_json_and_csv_for_one_player(run):
    row = json.loads(run("stats feed --json --player Cy")[1])
    assert (row["player"], row["net"], row["vpip"]) == ("Cy", "-35", 0.5)
    assert run("stats feed --csv --player Ann")[1].splitlines() == [
        "player,unit,hands,net,bb_per_100,ev_net,ev_bb_per_100,vpip,pfr,three_bet",
        "Ann,chips,2,36,900.0000,36.00,900.0000,1.0000,1.0000,",
    ]
    assert run("stats feed --player ann")[:2] == (2, "")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *(
            (name, f"'{name}")
            for name in ("=1+1", "+4", "-x", "@a", " =A1", "007", "1/2", "\uff1d1")
        ),
        *((name, f"'{name}") for name in ("TRUE", "May 5")),
        *((name, name) for name in ('a,"b"', "Zoë", "Mary")),
        ("a;=1+1", "a;'=1+1"),
        ("a\t=1", "a\\t=1"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(run, name, cell):
    table = [[entry.replace('"Ann @', f'"{name} @'), *rest] for entry, *rest in rows(WALK)]
    Path("a.csv").write_text(as_csv(table), encoding="utf-8")
    assert next(csv.DictReader(io.StringIO(run("stats a.csv --csv")[1])))["player"] == cell


def test_stats_names_faulty_hands_and_counts_the_others_that_it_leaves_out(run):
    wrong, cut_off = changed(WALK, "collected 2", "collected 9"), SHOWDOWN.partition("Flop")[0]
    Path("feed/other.csv").write_text(log(wrong, cut_off), encoding="utf-8")
    status, out, err = run("stats feed")
    assert (status, out.splitlines()[-1]) == (1, "2 hands; left out: 1 faulty, 1 with no result")
    assert "hand 2" in err
    assert run("stats feed/other.csv")[:2] == (2, "")


@pytest.mark.parametrize("paths", ["feed", "feed/night.csv feed/summary.txt", "export.zip"])
@pytest.mark.parametrize("command", ["audit", "convert", "stats"])
def test_a_tournaments_summary_is_skipped_with_a_note(run, command, paths):
    Path("feed/summary.txt").write_text(SUMMARY)
    Path("export.zip").write_bytes(zipped({"a.txt": TEXT, "summary.txt": SUMMARY}))
    status, _, err = run(f"{command} {paths}")
    assert (status, "skipped" in err, "summary.txt" in err) == (0, True, True)
    assert run(f"{command} feed/summary.txt")[0] == 2


def test_the_end_of_a_hand_that_a_log_does_not_hold_is_mentioned(run):
    Path("a.csv").write_text(as_csv(rows(SHOWDOWN, WALK)[:5:-1]), encoding="utf-8")
    status, out, err = run("audit a.csv")
    assert (status, out, "skipped a.csv: hand 1, since" in err) == (0, "1 hand: 1 ok\n", True)


def test_the_report_gives_a_cash_out_beside_the_net(run):
    Path("a.txt").write_text(
        changed(TEXT, "*** SUMMARY", "Ann cashed out the hand for $7.60\n*** SUMMARY")
    )
    report = json.loads(run("audit a.txt --json")[1])
    net = report["net"][report["players"].index("Ann")]
    assert "7.60" in report["cash_outs"]
    assert f"Ann cashed out for 7.60, beside a net of {net}" in run("audit a.txt -v")[1]


@pytest.mark.parametrize(
    "command",
    ["audit --json", "audit -v --rules cash_room", "convert --seen-by Ann", "stats --json"],
)
def test_jobs_change_nothing_in_the_output(run, monkeypatch, command):
    monkeypatch.setattr(_histories, "_BATCH", 3)
    hands = [PHH, changed(PHH, "cbr 6", "cbr 3"), PHH, "variant = 7\n", PHH]
    Path("feed/a.phhs").write_text("".join(f"[{n}]\n{hands[n % 5]}" for n in range(40)))
    Path("feed/b.zip").write_bytes(zipped({"a.txt": TEXT * 5, "summary.txt": SUMMARY}))
    alone = run(f"{command} feed missing.txt")
    assert len(alone[1].splitlines()) > 2
    assert run(f"{command} feed missing.txt --jobs 2") == alone


def test_jobs_take_in_only_a_few_batches_ahead():
    items = iter(range(1000))
    results = _histories._map(abs, items, 2)
    assert next(results) == 0
    results.close()
    assert next(items) <= 2 * _histories._AHEAD + 1


def test_jobs_must_be_a_count(run):
    assert "--jobs must be a whole number" in run("audit feed --jobs -1")[2]


@posix
def test_a_zip_may_come_through_a_pipe_and_workers_end_with_their_reader(run):
    command = [sys.executable, "-m", "poker_rules", "convert", "-", "--jobs", "2"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], **pipes) as process:
        process.stdin.write(zipped({"a.txt": TEXT * 700}))
        process.stdin.close()
        assert process.stdout.readline() == b"[1]\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_convert_refuses_an_input_that_is_its_output_by_another_name(run, link):
    Path("out.phhs").write_text(f"[1]\n{PHH}")
    link(os.path.abspath("out.phhs"), "feed/link.phhs")
    status, _, err = run("convert feed -o out.phhs")
    assert (status, "feed/link.phhs is one of the files to be read" in err) == (2, True)
    assert Path("out.phhs").read_text() == f"[1]\n{PHH}"


@pytest.mark.parametrize("path", ["feed", "feed/all.phhs", "-"])
def test_convert_refuses_to_read_what_the_shell_has_it_write(run, monkeypatch, path):
    Path("feed/all.phhs").write_text(f"[1]\n{PHH}")
    with (
        open("feed/all.phhs", "a") as out,
        open("feed/all.phhs") as source,
        monkeypatch.context() as patch,
    ):
        patch.setattr(sys, "stdout", out)
        patch.setattr(sys, "stdin", source)
        status, _, err = run(f"convert {path}")
    assert (status, "one of the files to be read" in err) == (2, True)
    assert Path("feed/all.phhs").read_text() == f"[1]\n{PHH}"
