import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from poker_rules.bots import always_call, play_match, random_bot
from poker_rules.cli import main
from poker_rules.cli._shared._workers import Workers
from poker_rules.history import read
from poker_rules.rules import Rotation, Rules, SevenDeuce, TimeRake
from tests.bots.players import EVERY_GAME, GAMES

ROOT = Path(__file__).parents[2]
BOTS = """
import os, time
from poker_rules import Action

def make():
    return lambda view: view.legal_actions.check_or_fold

closure = make()
number = 7

class Shover:
    def __call__(self, view):
        return Action.all_in()

def broken(view):
    return {}["raise"]

def cheat(view):
    return Action.raise_to(3)

def needs_full_stacks(view):
    assert view.starting_stacks == (200, 200)
    return Action.fold()

def chatty(view):
    print("thinking")
    return Action.fold()

class Fussy:
    def __init__(self, depth): ...

def stuck(view):
    os.write(2, b"thinking\\n")
    time.sleep(60)

class Learner(Shover):
    def hand_ended(self, view):
        print("won", view.payoffs[view.seat])
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [each for each in sys.path if each])
    yield tmp_path
    sys.modules.pop("my_bots", None)


@pytest.fixture
def simulate(capsys):
    def run(words, status=0):
        assert main(["simulate", *words.split()]) == status
        return capsys.readouterr()

    return run


def test_with_no_arguments_it_prints_a_hand_and_a_summary(simulate):
    out, err = simulate("")
    story, summary = out.rsplit("\n\n", 1)
    assert all(words in story for words in ("posts big blind", " wins ", "BTN"))
    chips = [int(line.split()[1].replace(",", "")) for line in summary.splitlines()[2:]]
    assert (len(chips), sum(chips), err) == (6, 0, "")
    assert max(map(len, out.splitlines())) <= 80


def test_the_result_is_the_librarys(simulate):
    out, _ = simulate("random caller --hands 40 --seed 7 --chips 30 --duplicate --json")
    bots = {"random": random_bot, "caller": always_call}
    assert json.loads(out) == play_match(bots, 40, stacks=30, rng=7, duplicate=True).to_dict()


def test_a_seed_prints_the_same_whatever_the_jobs(simulate):
    words = "equity random my_bots:closure my_bots:Shover --hands 12 --seed 7"
    assert simulate(words) == simulate(f"{words} --jobs 2")


@pytest.mark.parametrize("module", ["my_bots", "my_bots.py", "./my_bots.py"])
def test_a_bot_is_found_in_the_current_folder(simulate, module):
    out, _ = simulate(f"{module}:closure {module}:Shover --hands 10 --json")
    assert json.loads(out)["scores"][f"{module}:closure"]["bb_per_100"] == -75


@pytest.mark.parametrize("jobs", [1, 2])
def test_what_a_bot_prints_stays_out_of_the_json(capfd, jobs):
    assert main(f"simulate my_bots:chatty caller --hands 2 --json --jobs {jobs}".split()) == 0
    out, err = capfd.readouterr()
    assert (json.loads(out)["hands"], "thinking" in err) == (2, True)


def test_a_fault_in_the_rules_names_the_file_and_the_remedy(simulate):
    Path("house.toml").write_text('limit = "mine"')
    err = simulate("--rules house.toml", status=2).err
    assert err.startswith("poker-rules: house.toml: limit:")
    assert "--plugin NAME=MODULE:CLASS" in err


def test_a_bot_of_ones_own_is_shown_the_finished_hands(simulate):
    out, err = simulate("my_bots:Learner my_bots:closure --hands 2 --json --by-hand --all-in-ev")
    result = json.loads(out)
    assert (err, result["scores"]["my_bots:Learner"]["by_hand"]) == ("won 1\nwon 2\n", [1, 2])
    assert result["all_in_ev"]


def test_hands_left_out_of_the_histories_are_told_in_one_line(simulate):
    Path("house.toml").write_text(Rules(bonuses=[SevenDeuce(5)]).to_toml())
    words = "my_bots:Shover my_bots:closure --rules house.toml --hands 200 --seed 1"
    [line] = simulate(f"{words} --histories h.txt").err.splitlines()
    assert line.startswith("poker-rules: h.txt lacks ")


def test_one_bot_alone_plays_the_equity_bot(simulate):
    out, _ = simulate("always_call --hands 1 --json")
    assert list(json.loads(out)["scores"]) == ["always_call", "equity"]


@pytest.mark.parametrize("game", GAMES)
def test_any_rules_file_is_played_and_recorded(simulate, game):
    Path("house.toml").write_text(GAMES[game].to_toml())
    simulate("random caller random --rules house.toml --hands 4 --seed 1 --histories h.phhs")
    assert [hand.rules for hand in read("h.phhs")] == [GAMES[game]] * 4


@pytest.mark.parametrize("game", [game for game in EVERY_GAME if game not in GAMES])
def test_other_games_and_house_rules_are_played(simulate, game):
    Path("house.toml").write_text(EVERY_GAME[game].to_toml())
    plugin = "--plugin AllInOrFold=tests.bots.players:AllInOrFold"
    out, err = simulate(f"equity random caller --rules house.toml {plugin} --hands 4 --all-in-ev")
    assert ("4 hands" in out, err) == (True, "")


def test_table_rules_are_played(simulate):
    rules = Rules(table_rules=[Rotation(["omaha", "pineapple"]), TimeRake(5)])
    Path("house.toml").write_text(rules.to_toml())
    assert "time_rake +30" in simulate("--rules house.toml --hands 8").out


def test_a_preset_or_a_plug_in_can_be_named(simulate):
    assert "blinds 0/2" in simulate("random caller --rules short_deck --hands 1").out
    Path("house.toml").write_text('bonuses = ["mine"]')
    simulate("random caller --rules house.toml --hands 1 --plugin mine=tests.bots.players:NoBonus")


def test_a_fault_is_told_with_its_line_its_hand_and_its_seed(simulate):
    out, err = simulate("caller my_bots:broken --seed 5", status=1)
    assert "in hand 1, my_bots:broken raised KeyError: 'raise'" in err
    assert "my_bots.py, line 16, in broken" in err
    assert "my_bots:broken to act: fold, call 1" in err
    assert "--seed 5" in err
    assert (out, "Traceback" in err) == ("", False)


def test_a_fault_at_the_table_stops_the_run_too(simulate):
    _, err = simulate("caller my_bots:needs_full_stacks --hands 2 --seed 5", status=1)
    assert "in hand 2, my_bots:needs_full_stacks raised AssertionError" in err


def test_check_or_fold_plays_on_and_says_so(simulate):
    out, err = simulate("my_bots:Shover my_bots:cheat --hands 8 --on-fault check-or-fold")
    assert out.split()[-1] == "8"
    assert "3 is too small" in err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("shark", "module:callable"),
        ("nowhere:bot", "No module named 'nowhere'"),
        ("my_bots:missing", "no attribute 'missing'"),
        ("my_bots:number", "7 is not callable"),
        ("my_bots:Fussy", "cannot be built: TypeError"),
        ("builtins:object", "not callable"),
        ("--rules cash-room", "nor a preset: home_game, "),
        ("--hands 0", "--hands must be"),
        ("--jobs -1", "--jobs must be"),
        ("--by-hand", "needs --json"),
        ("--chips 0", "--chips must be"),
        ("caller " * 11, "2 to 10 players, not 11"),
        ("--rules missing.toml", "missing.toml: No such file"),
        ("--histories hands.csv", ".phhs"),
        ("--histories nowhere/hands.phhs", "nowhere/hands.phhs: No such file"),
    ],
)
def test_a_mistake_is_named_before_anything_is_played(simulate, words, cause):
    out, err = simulate(words, status=2)
    assert (out, cause in err) == ("", True)


def test_progress_is_shown_on_a_terminal(simulate, monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr("poker_rules.cli._shared._terminal.time.monotonic", lambda: next(ticks))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "100% 10 hands" in simulate("caller caller --hands 10").err


def stuck_match(*words):
    """A command whose bot has begun to hang."""
    process = subprocess.Popen(
        [sys.executable, "-m", "poker_rules", "simulate", "my_bots:stuck", "caller", *words],
        stderr=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        start_new_session=True,
        # A test run in the background inherits an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert process.stderr.readline() == b"thinking\n"
    return process


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="process groups")
@pytest.mark.parametrize(
    ("name", "to_workers_too"),
    [("SIGINT", True), ("SIGINT", False), ("SIGTERM", True), ("SIGHUP", False)],
)
def test_a_signal_leaves_no_worker_no_draft_and_no_traceback(folder, name, to_workers_too):
    (folder / "out").mkdir()
    with stuck_match("-j2", "--histories", "out/hands.phhs") as process:
        (os.killpg if to_workers_too else os.kill)(process.pid, getattr(signal, name))
        # The workers hold the same pipe, so it closes only when they too have ended.
        assert b"Traceback" not in process.communicate(timeout=30)[1]
    assert (process.returncode, os.listdir("out")) == (128 + getattr(signal, name), [])


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="process groups")
def test_the_workers_end_when_the_command_is_killed():
    with stuck_match("-j2") as process:
        process.kill()
        assert b"Traceback" not in process.communicate(timeout=30)[1]


def test_a_pool_on_windows_keeps_to_its_limit(monkeypatch):
    sizes = []
    monkeypatch.setattr(ProcessPoolExecutor, "__init__", lambda _, size, **__: sizes.append(size))
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    monkeypatch.setattr(sys, "platform", "win32")
    Workers(0)
    assert sizes == [61]
