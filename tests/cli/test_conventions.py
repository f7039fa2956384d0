"""What holds for every command: help, errors, colour, encodings and hostile names."""

import io
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from poker_rules import BACKEND, COMPILED, Hand, Rules, __version__, history
from poker_rules.cli import main
from poker_rules.cli._main import COMMANDS, _parser

ROOT = Path(__file__).parents[2]
#: It would clear the screen, ring the bell, and turn the rest of the line backwards.
HOSTILE = "é\x1b[2J\x07\x9b\u202e"
COLOUR = re.compile("\x1b\\[[0-9]+m")

WORKING = {
    "simulate": "random caller --hands 2 --seed 1",
    "play": f"--bots caller --seed 1 --new --name {HOSTILE}",
    "rank": "As Kh Qd Jc Ts",
    "odds": "AhKh QsQd --board 2c7d9h",
    "check": "cash_room --hands 2",
    "audit": "hand.phh",
    "replay": "hand.phh",
    "convert": "hand.phh",
    "stats": "hand.phh",
    "timer": "--schedule",
    "schema": "",
    "icm": f"{HOSTILE}=50 30 --prizes 70 30",
}
FAILING = {
    "simulate": f"{HOSTILE}:bot",
    "play": f"--rules {HOSTILE}",
    "rank": f"As Kh Qd Jc {HOSTILE}",
    "odds": HOSTILE,
    "check": HOSTILE,
    "replay": HOSTILE,
    "audit": f"hand.phh --rules {HOSTILE}",
    "convert": HOSTILE,
    "stats": f"hand.phh --player x{HOSTILE}",
    "timer": f"--levels {HOSTILE}",
    "icm": f"{HOSTILE} --prizes 1",
}
SHOWS_CARDS = ["simulate", "play", "rank", "odds", "replay"]

every_command = pytest.mark.parametrize("command", COMMANDS)


class Screen(io.TextIOWrapper):
    def __init__(self, encoding, terminal):
        super().__init__(io.BytesIO(), encoding, "backslashreplace", newline="\n")
        self.terminal = terminal

    def isatty(self):
        return self.terminal

    def text(self):
        self.flush()
        return self.buffer.getvalue().decode(self.encoding)


@pytest.fixture
def run(tmp_path, monkeypatch):
    hand = Hand(Rules(), [9, 9], rng=1)
    while not hand.is_over:
        hand.act(hand.legal_actions.check_or_call)
    history.write(tmp_path / "hand.phh", [history.record(hand, [HOSTILE, "bob"])])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "80")

    def run(line, *, terminal=False, encoding="utf-8"):
        out, err = Screen(encoding, terminal), Screen(encoding, terminal)
        out.reconfigure(errors="strict")
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", io.StringIO("c\n" * 4))
            patch.setattr(sys, "stdout", out)
            patch.setattr(sys, "stderr", err)
            try:
                status = main(line.split())
            except SystemExit as leaving:
                status = leaving.code
        return status, out.text(), err.text()

    return run


def is_harmless(text):
    return all(line.isprintable() for line in text.split("\n"))


def test_help_lists_every_command_with_examples(run):
    status, out, _ = run("--help")
    assert (status, set(COMMANDS)) == (0, set(WORKING))
    assert all(re.search(rf"^ +{command} +\w", out, re.MULTILINE) for command in COMMANDS)
    assert "examples:" in out


@every_command
def test_a_commands_help_fits_the_screen_and_its_examples_parse(run, command):
    status, out, _ = run(f"{command} --help")
    examples = out.split("examples:\n")[1].splitlines()
    assert (status, bool(examples)) == (0, True)
    assert max(map(len, out.split("examples:")[0].splitlines())) <= 80
    for example in examples:
        program, *words = shlex.split(re.split(" [>|] ", example)[0])
        assert (program, words[0]) == ("poker-rules", command)
        _parser(command).parse_args(words)


def test_the_manual_covers_every_command_and_its_examples_parse():
    page = (ROOT / "docs/command.md").read_text(encoding="utf-8")
    examples = [shlex.split(line) for line in re.findall(r"^\$ poker-rules (\w.*)", page, re.M)]
    assert {words[0] for words in examples} == set(COMMANDS)
    for words in examples:
        _parser(words[0]).parse_args(words)


def test_the_version_names_the_back_end(run):
    engine = "compiled engine" if COMPILED else "interpreted engine"
    version = f"poker-rules {__version__} ({BACKEND} back end), {engine}\n"
    assert run("--version") == (0, version, "")


@pytest.mark.parametrize("line", ["", "deal", *(f"{command} --nonsense" for command in COMMANDS)])
def test_wrong_usage_goes_to_standard_error(run, line):
    status, out, err = run(line)
    assert (status, out, err.startswith("usage: poker-rules")) == (2, "", True)


def test_a_usage_error_makes_control_characters_harmless(run):
    assert is_harmless(run(f"timer {HOSTILE}")[2])


@pytest.mark.parametrize("command", FAILING)
def test_an_error_is_a_harmless_message_on_standard_error(run, command):
    status, out, err = run(f"{command} {FAILING[command]}")
    assert (status, out, err.startswith("poker-rules: ")) == (2, "", True)
    assert is_harmless(err)
    assert "Traceback" not in err


@every_command
def test_a_pipe_gets_plain_text_with_names_made_harmless(run, command):
    status, out, err = run(f"{command} {WORKING[command]}")
    assert (status, bool(out), err) == (0, True, "")
    assert is_harmless(out)
    assert not set(out) & set("♣♦♥♠█░")


@every_command
@pytest.mark.parametrize(("name", "value"), [("NO_COLOR", "1"), ("TERM", "dumb")])
def test_colour_can_be_turned_off_and_is_all_that_changes(run, monkeypatch, command, name, value):
    _, coloured, _ = run(f"{command} {WORKING[command]}", terminal=True)
    monkeypatch.setenv(name, value)
    _, plain, _ = run(f"{command} {WORKING[command]}", terminal=True)
    assert is_harmless(plain)
    assert COLOUR.sub("", coloured) == plain
    assert command not in SHOWS_CARDS or coloured != plain


@pytest.mark.parametrize("command", SHOWS_CARDS)
def test_suits_are_symbols_on_a_terminal_that_has_them(run, command):
    assert set(run(f"{command} {WORKING[command]}", terminal=True)[1]) & set("♣♦♥♠")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize("command", [each for each in COMMANDS if each != "convert"])
def test_suits_are_letters_where_the_encoding_has_no_symbols(run, command, encoding):
    status, out, _ = run(f"{command} {WORKING[command]}", terminal=True, encoding=encoding)
    assert (status, re.findall(r"\\u2[56]..", out)) == (0, [])
    assert command not in SHOWS_CARDS or re.search("[2-9TJQKA][cdhs]", out)


def test_ctrl_c_ends_a_command_quietly(run, monkeypatch):
    def interrupted(args):
        raise KeyboardInterrupt

    monkeypatch.setattr("poker_rules.cli._rank.run", interrupted)
    assert run("rank As") == (130, "", "\n")


def test_python_dash_m_runs_the_command():
    words = [sys.executable, "-m", "poker_rules", "rank", "AsKsQsJsTs"]
    done = subprocess.run(words, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "Royal flush: As Ks Qs Js Ts\n")


@pytest.mark.skipif(os.name != "posix", reason="Windows reports a closed pipe otherwise")
def test_a_reader_that_has_gone_causes_no_complaint():
    reader, writer = os.pipe()
    os.close(reader)
    words = [sys.executable, "-m", "poker_rules", "rank", "AsKsQsJsTs"]
    done = subprocess.run(words, cwd=ROOT, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_closed_output_is_no_error(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert main(["rank", "AsKsQsJsTs"]) == 0
