"""House rules beyond the manual's, at a table that is restored after every request."""

import pytest

from poker_rules import Category, PotLimit, Rules
from poker_rules.rules import BombPot, JackpotDrop, Kill, Rake, Seating, Straddle
from poker_rules.table import TableError
from tests.rules import cookbook
from tests.rules import other_rules as own
from tests.rules.cookbook import book
from tests.rules.evenings import Restarting, act, check_down, nets, play, seated, win

PLUGINS = own.PLUGINS | cookbook.PLUGINS


def opened(*stacks, **options):
    rules = Rules.from_toml(Rules(**options).to_toml(), plugins=PLUGINS)
    return Restarting(seated(rules, *stacks), PLUGINS)


def test_overs_play_no_limit_once_the_others_have_folded():
    table = opened(limit=book.Overs(("ann", "cy")))
    table.start_hand()
    act(table, "call, call, check")
    assert table.legal_actions.max_to == 2
    act(table, "fold")
    assert table.legal_actions.max_to == 98


@pytest.mark.parametrize(("board", "may_check"), [("Ah 7d 2c", False), ("Kh 7d 2c", True)])
def test_the_raiser_must_bet_an_ace(board, may_check):
    table = opened(restrictions=[own.RaiserMustBet()])
    table.start_hand(board=board)
    act(table, "call, call, raise to 6, call, call, check")
    assert table.legal_actions.can_check == may_check


@pytest.mark.parametrize("runs", [1, 2, 3])
def test_each_further_board_costs_a_chip(runs):
    table = opened(100, 100, max_runs=3, drops=[own.SecondBoardFee()])
    play(table, f"all in, call, run {runs}" + f", run {runs}" * (runs > 1))
    assert sum(nets(table)) == 1 - runs


@pytest.mark.parametrize(("ann", "prize"), [("5s 5h", 50), ("9s 2d", 0)])
def test_a_full_house_pays_if_both_cards_play(ann, prize):
    table = opened(bonuses=[own.MadeHandBonus(Category.FULL_HOUSE, 50)])
    play(table, board="9h 9c 5d 5c 3h", ann=ann, bob="Ks Kd", cy="Qs Qd")
    assert nets(table) == (4 + prize, -2, -2)


def test_a_nit_pays_into_the_next_pot():
    table = opened(table_rules=[own.NitFee(2, 10)])
    win(table, "bob", line="fold")
    win(table, "bob", line="raise to 4, call, fold")
    assert (nets(table), table.accounts) == ((-12, 8, -6), {"nits": 10})
    win(table, "cy")
    assert (nets(table), table.accounts) == ((-14, 6, 8), {"nits": 0})


def test_a_time_pot_is_taken_once_a_period_from_a_large_pot():
    table = opened(drops=[JackpotDrop(1)], table_rules=[book.TimePot(9, pot=30)])
    table.tick(0)
    for line, taken in ("", 0), ("raise to 10", 9), ("raise to 10", 9):
        win(table, "ann", line=line)
        assert table.accounts.get("time", 0) == taken
    table.tick(1800)
    win(table, "ann", line="raise to 10")
    assert table.accounts == {"jackpot": 4, "time": 18}


@pytest.mark.parametrize(("chips", "fee"), [(100, 5), (3, 2)])
def test_the_button_pays_before_the_deal(chips, fee):
    table = opened(chips, 100, 100, table_rules=[own.ButtonDrop(5)])
    table.start_hand()
    assert (table.hand.starting_stacks[0], table.accounts) == (chips - fee, {"house": fee})


def test_the_winner_straddles_from_any_seat():
    table = opened(straddle=Straddle(position="any"), table_rules=[own.WinnerStraddles()])
    win(table, "cy")
    table.straddle("bob")
    table.start_hand()
    assert (table.hand.bets[:3], table.to_act) == ((2, 0, 4), "ann")


def test_a_bounty_grows_until_it_is_won():
    table = opened(table_rules=[own.GrowingSevenDeuce()])
    win(table, "bob")
    win(table, "cy")
    assert table.view().table_rules == {"GrowingSevenDeuce": {"bounty": 3}}
    play(table, "fold, raise to 4, fold", ann="7s 2d")
    assert nets(table) == (-4 + 2 + 6, 2 - 2 - 3, 2 - 3)
    assert len(table.view().hand.hole_cards[0]) == 2


def test_each_new_dealer_deals_a_pot_limit_bomb_pot():
    table = opened(bomb_pot=BombPot(5), table_rules=[own.DealerChangeBomb(30)])
    for now, is_due in (0, False), (1800, True), (1900, False):
        table.start_hand(now=now)
        assert table.hand.setup.bomb_pot == (table.hand.rules.limit == PotLimit()) == is_due
        check_down(table)


def test_a_kill_doubles_the_blinds_of_the_last_hour():
    table = opened(table_rules=[own.LastHour(3600), Kill()])
    win(table, "cy")
    win(table, "cy", line="raise to 4")
    table.start_hand(now=3600)
    assert table.hand.bets[:3] == (2, 4, 8)


def test_one_short_buy_follows_a_full_one():
    table = opened(40, 200, seating=Seating(min_buy_in=40), table_rules=[own.ShortBuy()])
    win(table, "bob", line="all in")
    table.add_chips("ann", 20)
    win(table, "bob", line="all in")
    with pytest.raises(TableError, match="40"):
        table.add_chips("ann", 20)


def test_a_bounty_goes_to_whoever_takes_the_last_chips():
    table = opened(10, 20, 100, table_rules=[own.Bounty("bob", 50)])
    play(table, "all in, all in", ann="As Ad", bob="Qs Qd", cy="Ks Kd")
    assert nets(table) == (20, -20, 50)


def test_a_leaver_gets_rake_back():
    table = opened(rake=Rake(0.1), table_rules=[own.Rakeback()])
    win(table, "ann", line="raise to 40")
    table.leave("bob")
    assert nets(table) == (68, -38, -40)


def test_a_hit_and_run_costs_a_fee():
    table = opened(table_rules=[own.HitAndRun(50, fee=10)])
    win(table, "ann", line="raise to 40")
    table.leave("bob")
    table.leave("ann")
    assert (nets(table), table.accounts) == ((70, -40, -40), {"pizza": 10})
