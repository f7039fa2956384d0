import os
import signal
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from poker_rules.cli import _timer, main
from poker_rules.table import BlindClock, Level

LEVELS = ["--levels", "25/50:1", "break:0.5", "50/100/100:2", "1,000/2,000"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX terminal")


@pytest.fixture
def typist(monkeypatch):
    """Run the timer on a clock that moves ten seconds between one key, or dot, and the next."""

    def run(script, *options):
        now, presses = [0], iter(script)

        def keys(seconds):
            now[0] += 10
            return next(presses).replace(".", "")

        monkeypatch.setattr(_timer, "time", SimpleNamespace(time=lambda: now[0]))
        monkeypatch.setattr(_timer, "_keyboard", lambda: nullcontext(keys))
        assert main(["timer", *LEVELS, *options]) == 0

    return run


def announced(capsys):
    return capsys.readouterr().out.split(_timer.KEYS + "\n")[1].splitlines()


def test_the_schedule_is_printed_with_its_starting_times(capsys):
    assert main(["timer", "--schedule", "--levels", "1/2, 2/4:5,break", "1,000/2,000/5"]) == 0
    assert [line.split() for line in capsys.readouterr().out.splitlines()[1:]] == [
        ["1", "0:00:00", "1/2"],
        ["2", "0:15:00", "2/4"],
        ["0:20:00", "Break"],
        ["3", "0:30:00", "1000/2000,", "big-blind", "ante", "5"],
    ]


def test_a_schedule_is_generated_from_the_players_chips_and_time(capsys):
    assert main(["timer", "--schedule", "--players", "8", "--chips", "10000", "--antes"]) == 0
    out = capsys.readouterr().out
    assert "1  0:00:00  50/100\n" in out
    assert "2000/4000, big-blind ante 4000" in out


def test_an_ante_may_come_from_every_player(capsys):
    assert main(["timer", "--schedule", "--everyone-antes", "--levels", "100/200/25"]) == 0
    assert capsys.readouterr().out.endswith("100/200, ante 25\n")
    assert main(["timer", "--schedule", "--everyone-antes", "--chips", "10000"]) == 0
    assert "  400/800, ante 100\n" in capsys.readouterr().out


def test_in_a_pipe_each_change_is_one_line_with_a_bell(typist, capsys):
    typist("." * 21)
    assert announced(capsys) == [
        "Level 1: 25/50. 01:00 left. Next: 50/100, big-blind ante 100.",
        "\aBreak. 00:30 left. Next: 50/100, big-blind ante 100.",
        "\aLevel 2: 50/100, big-blind ante 100. 02:00 left. Next: 1000/2000.",
        "\aLevel 3: 1000/2000. Last level.",
    ]


def test_keys_pause_skip_go_back_and_quit(typist, capsys):
    typist(" ..................pbNxq", "--start-level", "2", "--no-bell")
    left = [(line[:5], line.split(" left")[0][-5:], "Paused" in line) for line in announced(capsys)]
    assert left == [
        ("Level", "02:00", False),
        ("Level", "01:50", True),
        ("Level", "01:50", False),
        ("Break", "00:30", False),
        ("Level", "02:00", False),
    ]


@pytest.mark.parametrize(("columns", "figures"), [("80", "██████  ██████"), ("30", "00:50")])
def test_a_terminal_is_drawn_on_and_given_back(typist, capsys, monkeypatch, columns, figures):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", columns)
    typist(" .nnnq")
    out = capsys.readouterr().out
    assert all(text in out for text in (figures, "PAUSED", "Break", "Last level"))
    assert out.count("\a") == 3
    assert out.endswith("\x1b[?25h\x1b[?1049l")


@posix
def test_keys_come_from_a_terminal_without_enter_and_its_modes_are_restored(monkeypatch):
    import termios

    ours, theirs = os.openpty()
    with open(ours, "wb", buffering=0) as fingers, open(theirs) as terminal:
        monkeypatch.setattr(sys, "stdin", terminal)
        modes = termios.tcgetattr(terminal)
        with _timer._keyboard() as keys:
            fingers.write(b"\x1b[Bn")
            assert keys(60) == "n"
        assert termios.tcgetattr(terminal) == modes


@pytest.mark.parametrize("has_input", [True, False])
def test_the_real_clock_runs_on_when_there_is_no_keyboard(capsys, monkeypatch, has_input):
    with open(os.devnull) as nothing:
        monkeypatch.setattr(sys, "stdin", nothing if has_input else None)
        assert main(["timer", "--levels", "1/2:0.001", "2/4"]) == 0
    assert announced(capsys)[-1].endswith("Level 2: 2/4. Last level.")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--levels", "25-50"], "'25-50' is not a level"),
        (["--levels", "50/25"], "small blind of 50"),
        (["--levels", "1/2", "break"], "end with a level"),
        (["--players", "1"], "players"),
        (["--minutes", "nan"], "minutes"),
        (["--minutes", "1e300"], "minutes is too large"),
        (["--level-minutes", "inf"], "minutes is too large"),
        (["--start-level", "99"], "--start-level"),
    ],
)
def test_a_mistake_is_one_line_that_names_it(capsys, options, cause):
    assert main(["timer", *options]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("size", [(80, 10), (40, 9), (20, 3)])
def test_the_face_fits_a_small_terminal(monkeypatch, size):
    monkeypatch.setattr(_timer.shutil, "get_terminal_size", lambda: size)
    lines = _timer._face(BlindClock([Level(1, 2, minutes=5), Level(2, 4)]).read()).split("\n")
    assert max(map(len, lines)) <= size[0]
    assert len(lines) <= size[1]
    assert "Next: 2/4" in map(str.strip, lines)


def signalled(monkeypatch, number):
    """Pause the timer on a terminal, call the signal's handler as its arrival would, and quit."""
    presses = iter(" !q")

    def keys(seconds):
        key = next(presses)
        return signal.getsignal(number)(number, None) if key == "!" else key

    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(_timer, "_keyboard", lambda: nullcontext(keys))
    inherited = signal.signal(number, signal.SIG_DFL)
    try:
        return main(["timer", *LEVELS])
    finally:
        signal.signal(number, inherited)


@posix
@pytest.mark.parametrize("name", ["SIGTSTP", "SIGQUIT"])
def test_the_terminal_is_given_back_before_a_signal_takes_effect(capsys, monkeypatch, name):
    number, taken = signal.Signals[name], []

    def take_effect(raised):
        taken.append((raised, signal.getsignal(raised), capsys.readouterr().out[-8:]))

    monkeypatch.setattr(signal, "raise_signal", take_effect)
    assert signalled(monkeypatch, number) == 0
    assert taken == [(number, signal.SIG_DFL, "\x1b[?1049l")]
    assert "PAUSED" in capsys.readouterr().out  # drawn again, as it was left


@posix
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_timer_that_is_told_to_end_gives_the_terminal_back(capsys, monkeypatch, name, status):
    assert signalled(monkeypatch, signal.Signals[name]) == status
    assert capsys.readouterr().out.endswith("\x1b[?25h\x1b[?1049l")
