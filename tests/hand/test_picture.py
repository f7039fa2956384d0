"""The notebook picture is well-formed SVG that shows what the viewer knows, and no more."""

from itertools import combinations
from xml.etree import ElementTree

import pytest

from poker_rules import Action, Hand, Rules, Setup
from poker_rules.hand._internal import draw
from poker_rules.rules import BombPot, Rake

SVG = "{http://www.w3.org/2000/svg}"


def elements(picture, tag):
    return list(ElementTree.fromstring(picture.encode()).iter(SVG + tag))


def texts(picture):
    return [element.text for element in elements(picture, "text")]


def faces(picture):
    return {group.get("aria-label") for group in elements(picture, "g")} - {None}


def flop(others):
    hand = Hand(Rules(), [200, 200, 200], hole_cards=["AsKs", *others], board="2c7d9hTc3s")
    for action in Action.fold(), Action.call(), Action.check():
        hand.act(action)
    return hand


def test_a_view_shows_its_own_cards_and_the_board():
    assert faces(flop(["QhQd", "5c5d"]).view(0)._repr_svg_()) == {"As", "Ks", "2c", "7d", "9h"}


def test_a_hand_shows_as_a_spectator_sees_it():
    assert faces(flop(["QhQd", "5c5d"])._repr_svg_()) == {"2c", "7d", "9h"}


@pytest.mark.parametrize("seat", [0, None])
def test_the_markup_does_not_depend_on_hidden_cards(seat):
    assert draw(flop(["QhQd", "5c5d"]).view(seat)) == draw(flop(["8h4d", "JcJd"]).view(seat))


def test_stacks_bets_and_the_pot_are_written():
    hand = Hand(Rules(500, 1000), [50_000, 60_000, 2_500])
    hand.act(Action.all_in())
    hand.act(Action.fold())
    expected = {"Pot 4,000", "49,500 folded", "59,000", "0 all-in", "● 2,500", "● 1,000", "D"}
    assert expected <= set(texts(draw(hand.view())))


def test_a_showdown_names_hands_results_side_pots_and_rake():
    holes = ["AsAh", "KsKh", "7c8c"]
    rules = Rules(rake=Rake(0.05, cap=3))
    hand = Hand(rules, [50, 100, 100], hole_cards=holes, board="2c 7d 9h Js 3s")
    while not hand.is_over:
        hand.act(Action.all_in())
    expected = {"One pair", "147 (+97)", "100", "Pot 250, rake 3", "main 150, side 100"}
    assert expected <= set(texts(hand._repr_svg_()))


@pytest.mark.parametrize("runs", [1, 3])
def test_every_board_is_drawn(runs):
    rules = Rules(bomb_pot=BombPot(10, boards=2), max_runs=3)
    hand = Hand(rules, [10, 0, 10], button=1, rng=1, setup=Setup(bomb_pot=True, runs=runs))
    assert len(faces(hand._repr_svg_())) == 4 + 10 * runs
    assert texts(hand._repr_svg_()).count("D") == 1


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("<script>", "<script>"),
        ("</text><a>", "</text><a>"),
        ("A&B \"q\" 'x' ]]>", "A&B \"q\" 'x' ]]>"),
        ("\x1b\0\n", "\\x1b\\x00\\n"),
        ("\ud800\uffff", "\\ud800\\uffff"),
        ("山田太郎", "山田太郎"),
        ("W" * 1000, "W" * 15 + "…"),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_a_name_stays_text(name, shown):
    assert shown in texts(draw(Hand(Rules(), [9, 9]).view(), [name, ""]))


@pytest.mark.parametrize("players", range(2, 11))
def test_no_two_seats_overlap_and_all_are_in_the_frame(players):
    picture = draw(Hand(Rules(), [200] * players).view(1))
    plates = [box for box in elements(picture, "rect") if box.get("width") == "136"]
    corners = [(int(box.get("x")), int(box.get("y"))) for box in plates]
    assert len(corners) == players
    assert all(-400 <= x <= 400 - 136 and -270 + 46 <= y <= 270 - 44 for x, y in corners)
    for (x, y), (other_x, other_y) in combinations(corners, 2):
        assert abs(x - other_x) >= 136 or abs(y - other_y) >= 44 + 46
