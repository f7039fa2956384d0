"""The manual's recipes, as they are printed, at a real table."""

import pytest

from poker_rules import IllegalActionError, Rules
from poker_rules.table import TableError
from poker_rules.validation import check_rules
from tests.rules.cookbook import PLUGINS, RECIPES, book
from tests.rules.evenings import act, check_down, nets, play, restored, seated, win


@pytest.mark.parametrize("name", RECIPES)
def test_each_recipe_saves_and_is_sound(name):
    rules = RECIPES[name]
    assert Rules.from_toml(rules.to_toml(plugins=PLUGINS), plugins=PLUGINS) == rules
    assert check_rules(rules, hands=6).failures == ()


TO_FLOP = "call, call, check,"
CHECKS = "check, check, check,"


def test_all_in_or_fold_allows_only_a_call_of_an_all_in():
    table = seated(book.all_in_or_fold)
    table.start_hand()
    with pytest.raises(IllegalActionError, match="the only actions are all-in and fold"):
        act(table, "call")
    act(table, "all in, call, fold")
    assert table.hand.pots[0].amount == 202


def test_royal_holdem_deals_only_tens_and_up():
    table = seated(book.royal)
    play(table, board=None)
    cards = [*table.hand.board, *(card for held in table.hand.hole_cards for card in held)]
    assert (book.royal.max_players, len(cards)) == (6, 11)
    assert min(card.rank for card in cards) >= 10


def test_one_who_opts_out_of_seven_deuce_neither_pays_nor_collects():
    table = seated(book.seven_deuce_except)
    play(table, ann="7s 2d", bob="Ks Kd", cy="Qs Qd")
    assert nets(table) == (14, -12, -2)
    play(table, cy="7s 2d", bob="Ks Kd", ann="Qs Qd")
    assert nets(table) == (12, -14, 2)


@pytest.mark.parametrize(
    ("cards", "results"),
    [
        ({"ann": "As Ad", "bob": "7s 7c"}, (48, 4, -2)),
        ({"bob": "As Ad", "ann": "7s 7c"}, (4, 48, -2)),
    ],
)
def test_cracked_aces_are_paid_whoever_shows_first(cards, results):
    table = seated(book.aces_cracked)
    play(table, cy="Qs Qd", **cards)
    assert (nets(table), dict(table.accounts)) == (results, {"house": -50})


@pytest.mark.parametrize(
    ("line", "drop"), [("fold, fold", 1), (TO_FLOP + CHECKS + "bet 10, fold, fold", 5), ("", 6)]
)
def test_the_drop_grows_by_street(line, drop):
    table = seated(book.drop_by_street)
    win(table, "ann", line=line)
    assert sum(nets(table)) == -drop == -table.accounts["house"]


def test_the_best_hand_of_the_hour_is_paid_once():
    table = seated(book.high_hand)
    table.tick(10)
    board = "9h 9c 5d 4s 2h"
    play(table, board=board, ann="5s 5h", bob="Ks Kd", cy="Qs Qd")
    play(table, board=board, bob="9s 9d", ann="Ks Kd", cy="Qs Qd")
    play(table, board=board, cy="4c 4d", bob="Ks Kd", ann="Qs Qd")
    table = restored(table, PLUGINS)
    table.tick(3599)
    assert nets(table) == (0, 0, 0)
    table.tick(3600)
    table.tick(7200)
    assert nets(table) == (0, 100, 0)


def test_every_tenth_pot_is_splashed_and_a_void_one_is_not():
    table = seated(book.splash)
    for _ in range(9):
        win(table, "ann")
    table.start_hand()
    table.void_hand()
    assert nets(table) == (36, -18, -18)
    win(table, "bob")
    assert (nets(table), dict(table.accounts)) == ((34, 6, -20), {"house": -20})


def test_a_one_suit_flop_brings_a_bomb_pot():
    table = seated(book.monotone_bomb)
    play(table, board="2h 7h 9h")
    table.start_hand(board="2h 7h 9c")
    assert (table.hand.total_pot, len(table.hand.board)) == (30, 3)
    check_down(table)
    table.start_hand()
    assert table.hand.total_pot == 3


def test_a_third_rebuy_is_refused():
    table = seated(book.two_rebuys)
    table.add_chips("ann", 10)
    table.add_chips("ann", 10)
    with pytest.raises(TableError, match="2 rebuys a night"):
        table.add_chips("ann", 10)
    table.add_chips("bob", 10)


def test_a_guaranteed_jackpot_is_seeded_again_once_it_is_paid():
    table = seated(book.guarantee)
    play(table, board="9h 9c 8h 7h 2d", ann="9s 9d", bob="Jh Th", cy="Qs Qd")
    assert nets(table) == (-2 + 500, 3 + 250, -2 + 250)
    table.start_hand()
    assert table.accounts == {"house": -1998, "jackpot": 999}


def test_a_players_own_game_is_dealt_on_their_button():
    table, dealt = seated(book.buttons_game), []
    for _ in range(3):
        coming = table.view().game
        play(table, board=None)
        dealt.append((coming, len(table.view("ann").cards)))
    assert dealt == [("hold'em", 2), ("Omaha", 4), ("hold'em", 2)]
