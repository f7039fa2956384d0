import json
import shlex

import pytest

from poker_rules.cli import main


@pytest.fixture
def run(capsys):
    def run(line, status=0):
        assert main(shlex.split(line)) == status
        output, errors = capsys.readouterr()
        assert not (output if status else errors)
        return errors if status else output

    return run


def test_rank_names_the_hand_and_its_five_cards(run):
    assert run("rank 4c k♥ 'Kd, Ks' 2h4d") == "Full house, kings over fours: Kh Kd Ks 4c 4d\n"
    assert json.loads(run("rank 10s Js Qs Ks As 2d --json")) == {
        "cards": ["Ts", "Js", "Qs", "Ks", "As", "2d"],
        "name": "Royal flush",
        "category": "royal_flush",
        "rank": 7462,
        "best_five": ["As", "Ks", "Qs", "Js", "Ts"],
    }


def test_rank_knows_the_short_deck(run):
    cards = "As Ad Ah 6d 7c 8h 9s"
    assert run(f"rank {cards} --short-deck").startswith("Straight, nine high")
    assert run(f"rank {cards} --trips-beat-straight").startswith("Three of a kind, aces")


def test_odds_shows_a_bar_for_each_player_and_the_first_ones_outs(run):
    # Fifteen of the 44 rivers win.
    assert run("odds Ah Kh QsQd --board 2h7h9c3s").splitlines() == [
        "Board: 2h 7h 9c 3s",
        "                            equity     win     tie",
        "AhKh  #######.............  34.09%  34.09%   0.00%",
        "QsQd  #############.......  65.91%  65.91%   0.00%",
        "Exact.",
        "",
        "Outs for AhKh (15): As Ad Ac Ks Kd Kc Qh Jh Th 9h 8h 6h 5h 4h 3h",
    ]


@pytest.mark.parametrize(
    "line",
    [
        "AhKh vs QsQd --board 2h 7h 9c --dead As 3d",
        "--board 2h7h9c AhKh --dead As 3d QsQd",
        "--dead As3d Ah Kh Qs Qd --board 2h, 7h, 9c",
        "--board 2h7h9c --dead As3d --threads 0 AhKh QsQd",
    ],
)
def test_cards_need_no_quotes_and_options_may_come_first(run, line):
    assert run(f"odds {line}") == run("odds AhKh QsQd --board 2h7h9c --dead As3d")


def test_numbers_are_read_as_people_write_them(run, capsys):
    for options in "--trials 1,000", "--trials 1e3", "--trials 1000 --precision 0.1%":
        assert "1,000 random deals" in run(f"odds AhKh QsQd {options}")
    with pytest.raises(SystemExit):
        run("odds AhKh QsQd --trials 1,00")
    assert "'1,00' is not a whole number" in capsys.readouterr().err


def test_odds_as_json(run):
    answer = json.loads(run("odds AhKh QsQd --board 2h7h9c3s --dead As --exact --json"))
    assert answer["players"][0] == {"hand": "AhKh", "equity": 14 / 43, "win": 14 / 43, "tie": 0}
    assert (answer["exact"], answer["dead"], len(answer["outs"])) == (True, ["As"], 14)


def test_a_hand_alone_plays_random_opponents_and_gets_its_chances(run):
    line = "odds AhKh --board 2h7h9c3s --trials 500 --seed 7"
    alone, crowded = (json.loads(run(f"{line} --json {more}")) for more in ("", "--opponents 3"))
    assert [player["hand"] for player in alone["players"]] == ["AhKh", "random"]
    assert len(crowded["players"]) == 4
    assert alone["categories"]["flush"] == 9 / 46
    shown = run(line)
    assert "500 random deals; standard error" in shown
    assert "Flush            ####................  19.57%" in shown
    assert run(line) == shown


def test_a_long_range_is_cut_to_fit(run):
    shown = run("odds '22+, A2s+, KTs+, QJs, ATo+, KQo' QQ+ --trials 100")
    assert "..." in shown.splitlines()[1][:28]
    assert max(map(len, shown.splitlines())) <= 80


def test_rank_gives_both_halves_of_a_high_low_hand(run):
    line = "rank As3sKdKh --rules omaha_hi_lo --board"
    assert run(f"{line} 2c 5d 7h Kc Qs").splitlines() == [
        "Three of a kind, kings: Kd Kh Kc Qs 7h",
        "Low, 7-5-3-2-A: 7h 5d 3s 2c As",
    ]
    assert run(f"{line} 2c5dThKcQs").splitlines()[1] == "No low"
    low, none = (json.loads(run(f"{line} {board} --json")) for board in ("2c5d7h", "2c5dTh"))
    assert (low["low"]["name"], low["board"]) == ("Low, 7-5-3-2-A", ["2c", "5d", "7h"])
    assert none["low"] is None


def test_rank_plays_as_many_hole_cards_as_the_game_says(run):
    assert run("rank AhQsQd7c --board Kh9h5h3h2c --rules omaha").startswith("One pair, queens")
    assert run("rank --board Kh9h5h3h2c AhQs").startswith("Flush, ace high")


def test_odds_of_high_low_show_scoops_and_halves(run):
    line = "odds As 3s Kd Kh Ah3dTc9c --board 2c5d7hKcQs --rules omaha_hi_lo"
    assert run(line).splitlines()[1:4] == [
        "                                equity   scoop   share    high     low",
        "As3sKdKh  ###############.....  75.00%   0.00% 100.00%  50.00%  25.00%",
        "Ah3dTc9c  #####...............  25.00%   0.00% 100.00%   0.00%  25.00%",
    ]
    second = {"hand": "Ah3dTc9c", "equity": 0.25, "win": 0, "tie": 1, "high": 0, "low": 0.25}
    assert json.loads(run(f"{line} --json"))["players"][1] == second


def test_odds_show_the_draws_that_a_game_has(run):
    line = "odds AhJc3s3d --board KhQh9h --trials 100 --json --rules"
    omaha, high_low = (json.loads(run(f"{line} {game}")) for game in ("omaha", "omaha_hi_lo"))
    assert (omaha["outs"], high_low["outs"]) == (["Ts", "Th", "Td", "Tc", "3h", "3c"], None)
    assert omaha["categories"]["flush"] == high_low["categories"]["flush"] == 0


@pytest.mark.parametrize(
    "boards",
    ["AdAc2c3d7h/Qd8d2s3s4h", "AdAc2c3d7h / Qd8d2s3s4h", "Ad Ac 2c 3d 7h / Qd 8d 2s 3s 4h"],
)
def test_odds_take_two_boards_from_a_rules_file(run, tmp_path, boards):
    path = tmp_path / "double.toml"
    path.write_text("[variant]\nhole_cards = 4\nmust_play = 2\nboards = 2\n")
    line = f"odds --board {boards} AsAhKsKh 6d5dJcTc --rules {shlex.quote(str(path))} --json"
    answer = json.loads(run(line))
    # Four aces win the first board, and a straight the second.
    assert [player["equity"] for player in answer["players"]] == [0.5, 0.5]
    assert answer["boards"][1] == ["Qd", "8d", "2s", "3s", "4h"]
    line = f"rank --board {boards} AsAhKsKh --rules {shlex.quote(str(path))}"
    assert "has two boards" in run(line, status=2)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("rank As Ks Qs Js", "five to seven cards, not 4"),
        ("rank As Ks Qs Js 1s", "'1s' is not a card"),
        ("rank --json", "name the cards"),
        ("rank AsAhKsKh --board 2c7d9h", "--rules omaha"),
        ("rank AsAhKsKh2c7d9h --rules omaha", "with --board"),
        ("rank AsAh --board 2c7d9h --rules omaha", "with 4 hole cards, not 2\n"),
        ("odds AsAhKsKh JdTd9c8c", "--rules omaha"),
        ("odds AsAh JdTd9c8c --rules omaha", "Omaha is 4 cards or 'random', but 'As Ah' is 2"),
        ("odds AA JdTd9c8c --rules omaha", "Omaha has no range notation"),
        ("odds As Ah 2s Jd Td 9c --rules pineapple", "depend on the discards"),
        ("odds --opponents 3", "at least one hand"),
        ("odds AhKh AhQd", "Ah appears twice"),
        ("odds AhKh QQ++", "'QQ++'"),
        ("odds AhKh --opponents 99999999999", "from 0 to 9"),
        ("odds AhKh --opponents 0", "2 to 10"),
        ("odds AhKh 2c2d --short-deck", "2d is not in"),
        ("odds AhKh QQ --exact --trials 5", "takes no trials"),
    ],
)
def test_a_mistake_is_one_line_and_status_2(run, line, named):
    message = run(line, status=2)
    assert named in message
    assert message.count("\n") == 1
