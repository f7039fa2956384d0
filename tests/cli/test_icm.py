import json

import pytest

from poker_rules.cli import main


def test_each_player_has_a_row(capsys):
    assert main(["icm", "ann=5,000", "3000,", "2e3", "--prizes", "50%,30%,20%"]) == 0
    assert [line.split() for line in capsys.readouterr().out.splitlines()[1:]] == [
        ["ann", "5,000", "50.0%", "38.39", "38.4%"],
        ["Player", "2", "3,000", "30.0%", "32.75", "32.8%"],
        ["Player", "3", "2,000", "20.0%", "28.86", "28.9%"],
    ]


def test_json_gives_the_figures_and_the_method(capsys):
    assert main(["icm", "3", "1", "--prizes", "100", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer["players"][0] == {"name": "Player 1", "stack": 3, "expected_prize": 75}
    assert answer["exact"]


def test_a_sample_says_so_and_a_name_stays_text(capsys):
    assert main(["icm", "\x1b[2J=5", "3", "2", "--prizes", "5", "3", "--trials", "1,000"]) == 0
    out = capsys.readouterr().out
    assert "Sampled from 1,000 finishing orders; standard error" in out
    assert "\x1b" not in out


@pytest.mark.parametrize("stack", ["lots", "ann=", "nan", "1e999"])
def test_a_bad_stack_is_named(stack, capsys):
    assert main(["icm", stack, "5", "--prizes", "1"]) == 2
    assert capsys.readouterr().err.startswith("poker-rules: ")


def test_commas_that_could_mean_two_things_are_refused(capsys):
    assert main(["icm", "5", "3", "2", "--prizes", "500,300,200"]) == 2
    assert "one amount or several" in capsys.readouterr().err
    assert main(["icm", "5,5", "--prizes", "1,000"]) == 0
    assert "500.00" in capsys.readouterr().out
