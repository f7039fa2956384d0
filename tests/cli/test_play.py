import io
import json
import os
import re
import sys
from itertools import repeat
from pathlib import Path

import pytest

from poker_rules import Action, Hand, Rules, Setup
from poker_rules.cli import main
from poker_rules.cli._play._screen import drawn, explained
from poker_rules.rules import BombPot, Rake, Seating, Variant
from poker_rules.table import Table
from tests.bots.players import GAMES

SAVE = Path("poker-rules-game.json")
NAMES = ["Ann", "Bob", "Cy"]


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    """Run the command, typing a line at each decision. An exception is raised there instead."""
    monkeypatch.chdir(tmp_path)

    def run(words, lines=(), status=0):
        def typed(prompt):
            print(prompt, end="")
            line = "" if "Enter" in prompt else next(waiting, EOFError)
            if not isinstance(line, str):
                raise line
            return line

        waiting = iter(lines)
        monkeypatch.setattr("builtins.input", typed)
        assert main(["play", *words.split()]) == status
        out, err = capsys.readouterr()
        return err if status == 2 else out

    return run


def saved_table():
    return Table.from_json(json.dumps(json.loads(SAVE.read_text())["table"]))


def showdown(holes, board, stacks=None, rules=None, **options):
    stacks = stacks or [50] * len(holes)
    hand = Hand(rules or Rules(), stacks, hole_cards=holes, board=board, **options)
    while not hand.is_over:
        hand.act(Action.all_in())
    return " ".join(explained(hand.view(), NAMES).split())


@pytest.mark.parametrize(
    ("holes", "board", "words"),
    [
        (
            ["AsKd", "AhQd"],
            "Ac 9h 7s 4d 2c",
            "Ann wins 100: the kicker decides, king against queen.",
        ),
        (
            ["As3d", "Ah8d"],
            "Ac Kh Qs 6d 2c",
            "Bob wins 100: the kicker decides, eight against six.",
        ),
        (["Kh3d", "Qh8d"], "Ah 9h 7h 4h 2c", "the next flush card decides, king against queen."),
        (
            ["As3d", "Ah4d"],
            "Ac Kh Qs 9d 7c",
            "Ann wins 50, Bob wins 50: equal hands split the pot.",
        ),
        (["AsAd", "KhKd"], "3c 9h 7s 4d 2c", "one pair, aces, beats one pair, kings."),
        (["AsAd", "5h6d"], "3c 9h Js 4d 2c", "Bob 6d 5h 4d 3c 2c Straight, six high Ann As Ad Js"),
    ],
)
def test_a_showdown_is_explained(holes, board, words):
    assert words in showdown(holes, board)


def test_each_pot_is_explained_with_its_own_contestants():
    rules = Rules(rake=Rake(0.05, cap=3))
    text = showdown(["AsAd", "KhKd", "QhQd"], "3c 9h 7s 4d 2c", [20, 50, 50], rules)
    main_pot, side_pot = text.split("Side pot 1 60")
    assert main_pot.startswith("Main pot 60, less 3 rake")
    assert "Ann wins 57: one pair, aces, beats one pair, kings." in main_pot
    assert "Bob wins 60: one pair, kings, beats one pair, queens." in side_pot
    assert "Ann" not in side_pot


def test_each_board_is_explained():
    rules, boards = Rules(bomb_pot=BombPot(50, boards=2)), "3c9h7s Ks8c2h 4d Jc 2c 5s"
    text = showdown(["AsAd", "KhKd"], boards, rules=rules, setup=Setup(bomb_pot=True))
    first, second = text.split("board 2: Ks 8c 2h Jc 5s")
    assert ("Ann wins 50" in first, "Bob wins 50: three of a kind" in second) == (True, True)


@pytest.mark.parametrize(
    ("holes", "board", "words"),
    [
        (
            ["As3sKdKh", "Ah3dTc9c"],
            "2c 5d 7h Kc Qs",
            ["high half Ann K", "Ann wins 25, Bob wins 25: equal hands split the half."],
        ),
        (["KdKhQsJs", "Ah3dTc9c"], "2c 5d 7h Kc Ks", ["low half Bob 7h 5d", "50: the only low."]),
        (["Ah2cQdJd", "2d3s9c9h"], "Ad 4s 6c 7h Ks", ["Bob wins 50: the best low."]),
        (["KdKh9s9d", "Ah3d4c6c"], "2c 5d Th Kc Qs", ["Ann wins 100", "ace; no low."]),
    ],
)
def test_each_half_is_explained(holes, board, words):
    rules = Rules(variant=Variant(4, must_play=2, low=8))
    text = showdown(holes, board, rules=rules)
    assert [each for each in words if each not in text] == []


@pytest.mark.parametrize(
    "variant",
    [
        Variant(6, must_play=2, low=8),
        Variant(3, discards=1),
        Variant(4, discards=2, discard_street="flop", boards=2),
    ],
    ids=lambda variant: variant.name,
)
@pytest.mark.parametrize("kind", ["--hands 3", "--tournament --hands 1 --chips 8"])
def test_every_game_is_played_to_its_end_within_80_columns(play, variant, kind):
    Path("house.toml").write_text(Rules(variant=variant).to_toml())
    words = f"{kind} --rules house.toml --seed 2 --bots random caller --opponents 4"
    out = play(f"{words} --name {'W' * 20}", repeat("c"))
    assert (variant.name in out, "Standings" in out, "No:" in out) == (True, True, False)
    assert len(out.split("You hold")[1].splitlines()[0].split()) == variant.hole_cards
    assert max(map(len, out.splitlines())) <= 80


def test_the_person_chooses_the_discard_and_a_bots_stays_hidden(play):
    play("--rules pineapple --bots caller --seed 1")
    table = saved_table()
    thrown, *kept = table.view("Hero").hand.cards
    others = table.view("caller").hand.cards
    out = play("", [str(thrown), "t", "q"])
    assert list(saved_table().view("Hero").hand.cards) == kept
    assert "caller discards" in out
    assert not [card for card in others if re.search(rf"\b{card}\b", out)]


@pytest.mark.parametrize("name", ["cash", "tournament"])
def test_a_game_saved_by_1_0_0_goes_on_as_it_did_there(play, name):
    """It pins that release: the screen is what it printed on resuming the same file."""
    saves = Path(__file__).with_name("saves")
    SAVE.write_bytes((saves / f"{name}_version_1.json").read_bytes())
    out = play("", ["c", "r 8"] * 3)
    assert out == (saves / f"{name}_version_1.txt").read_text(encoding="utf-8")


def test_hidden_cards_are_not_drawn_or_explained():
    hand = Hand(Rules(), [50, 50], hole_cards=["AsAd", "KhKd"], board="3c 9h 7s 4d 2c")
    while not hand.is_over:
        assert "Kh" not in drawn(hand.view(0), NAMES)
        hand.act(hand.legal_actions.check_or_call)
    text = explained(hand.view(0), NAMES) + drawn(hand.view(0), NAMES)
    assert ("the others mucked" in text, "Kh" in text) == (True, False)


def test_a_refusal_is_explained_and_the_question_is_asked_again(play):
    out = play("--bots caller --seed 1", ["r 3", "dance", "", "?", "t", "rules", "r 60", "q"])
    assert "No: a raise must be to at least 4; 3 is too small" in out
    assert "No: 'dance' is not an action" in out
    assert all(words in out for words in ("2/3 pot", "No limit", "Hero raises to 60"))
    assert saved_table().stacks == {"Hero": 140, "caller": 140}


@pytest.mark.parametrize("kind", ["--hands 4", "--tournament --hands 1"])
@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_played_to_its_end_within_80_columns(play, game, kind):
    Path("house.toml").write_text(GAMES[game].to_toml())
    chips = 8 * GAMES[game].big_blind
    words = f"{kind} --rules house.toml --seed 2 --bots random caller --opponents 8 --chips {chips}"
    out = play(f"{words} --name {'W' * 20}", repeat("c"))
    assert len(out.split("Standings after hand")[1].splitlines()) == 1 + 9
    assert max(map(len, out.splitlines())) <= 80
    assert not SAVE.exists()


def test_a_tournaments_blinds_rise_and_it_ends_with_a_winner(play):
    out = play("--tournament --bots caller --hands 2 --seed 1", repeat("c"))
    assert all(f"Hand {n}" in out for n in ("2, blinds 1/2", "3, blinds 2/4", "5, blinds 3/6"))
    assert [line.split()[-1] for line in out.splitlines()[-2:]] == ["400", "0"]


def test_in_a_cash_game_those_who_bust_buy_in_again(play):
    Path("house.toml").write_text(Rules(seating=Seating(max_buy_in=2, entry="wait")).to_toml())
    out = play("--rules house.toml --bots caller --hands 30 --seed 1", repeat("c"))
    assert all(words in out for words in ("Hero adds 2", "caller adds 2", "Enter buys in again"))
    assert sum(int(line.split()[-1]) for line in out.splitlines()[-2:]) == 0


@pytest.mark.parametrize("kind", ["", "--tournament"])
@pytest.mark.parametrize(("leaving", "status"), [("q", 0), (EOFError, 0), (KeyboardInterrupt, 130)])
def test_a_resumed_game_goes_on_as_it_would_have(play, kind, leaving, status):
    words = f"{kind} --bots random caller --chips 5000 --seed 4"
    play(f"{words} --save whole.json", ["c"] * 7)
    assert f"Saved to {SAVE}" in play(words, ["c", leaving], status)
    for _ in range(6):
        assert "You hold" in play("", ["c", leaving], status)
    assert SAVE.read_text() == Path("whole.json").read_text()


def test_ctrl_c_in_the_middle_of_a_move_saves_the_moves_before_it(play, monkeypatch):
    def interrupted(table, name, action):
        if name == "caller" and table.hand.bets[0] == 60:
            table._seats.players[name].chips = -1
            raise KeyboardInterrupt
        return act(table, name, action)

    act = Table.act
    monkeypatch.setattr(Table, "act", interrupted)
    play("--bots caller --seed 1", ["r 60"], status=130)
    assert (saved_table().to_act, saved_table().stacks["Hero"]) == ("caller", 140)


def test_a_save_that_fails_leaves_the_last_one_whole(play, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    play("--bots caller --seed 1", ["c"])
    before = SAVE.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in play("--new", status=2)
    assert (SAVE.read_bytes(), os.listdir()) == (before, [SAVE.name])


def test_a_file_that_is_no_save_is_never_replaced(play):
    Path("house.toml").write_text("ante = 1")
    assert "left alone" in play("--new --save house.toml", status=2)
    assert Path("house.toml").read_text() == "ante = 1"
    play("--bots caller --save mine.json")
    assert "Saved to mine.json" in play("--bots caller --save mine.json --new")


def test_a_saved_game_is_replaced_only_on_request(play):
    play("--bots caller --seed 1")
    before = SAVE.read_bytes()
    assert "--seed is for a new game" in play("--seed 0", status=2)
    assert SAVE.read_bytes() == before
    play("--new --opponents 3")
    assert list(saved_table().stacks) == ["Hero", "equity", "random", "caller"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:200], "cut short"),
        (lambda text: "[" * 100_000, "cut short"),
        (lambda text: "[]", "not a game that this command saved"),
        (lambda text: text.replace('"play": 1', '"play": 2'), "a later release"),
        (lambda text: text.replace('"buy_in": 200', '"buy_in": 0'), "not a game"),
        (lambda text: text.replace('"chips": 200', '"chips": 900', 1), "cannot be resumed"),
    ],
)
def test_a_spoiled_save_is_refused_and_left_alone(play, spoil, cause):
    play("--bots caller --seed 1")
    SAVE.write_text(text := spoil(SAVE.read_text()))
    assert cause in play("", status=2)
    assert SAVE.read_text() == text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--opponents 0", "--opponents must be"),
        ("--opponents 99999999999", "2 to 10 players"),
        ("--opponents 1 --bots equity random", "names 2 bots"),
        ("--save=", "--save must be a file"),
        ("--hands 0", "--hands must be"),
        ("--chips -5", "--chips must be"),
        (f"--name {'W' * 21}", "at most 20"),
        ("--save .", "--save must be a file"),
        ("--save nowhere/game.json", "nowhere/game.json: No such file"),
    ],
)
def test_a_mistake_is_named_before_the_first_hand(play, words, cause):
    assert cause in play(words, status=2)
    assert not os.listdir()


@pytest.mark.parametrize("typed", [b"\xff\xfe\n", None])
def test_input_that_is_not_text_or_not_there_does_no_harm(typed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", typed and io.TextIOWrapper(io.BytesIO(typed), "utf-8"))
    assert main(["play", "--bots", "caller"]) == 0
    assert saved_table().to_act == "Hero"
