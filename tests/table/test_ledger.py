"""The house's accounts, corrections, and who pays whom."""

import random
from collections import Counter
from dataclasses import dataclass
from itertools import combinations

import pytest

from poker_rules import Rules, Setup, Table
from poker_rules.rules import BombPot, JackpotDrop, Post, Rake, TimeRake, Transfer

from .helpers import (
    POST,
    call_down,
    fold_out,
    kinds,
    next_hand,
    places,
    play,
    posted,
    refused,
    table_of,
)


def nets(table):
    results = {name: account.net for name, account in table.ledger.items()}
    assert sum(results.values()) + table.rake + sum(table.accounts.values()) == 0
    return results


def test_a_drop_feeds_its_account_once_the_hand_is_over():
    table = table_of([0, 1], Rules(rake=Rake(0.1), drops=[JackpotDrop(1)]))
    for finish in Table.void_hand, call_down:
        table.start_hand()
        play(table, "raise to 10", "call")
        assert table.accounts == {}
        finish(table)
    table = Table.from_json(table.to_json())
    assert (table.rake, table.accounts, sum(nets(table).values())) == (2, {"jackpot": 1}, -3)
    assert table.view("a").accounts == {"jackpot": 1}


def test_a_hosts_setup_is_added_to_the_tables_own_and_is_saved():
    table = table_of([0, 1, 2])
    table.start_hand(
        setup=Setup(posts=[Post(0, live=4)], antes=[1, 2, 3, 0, 0, 0], splash={"bar": 9})
    )
    again = Table.from_json(table.to_json())
    assert (again.hand.setup, again.hand.total_pot) == (table.hand.setup, 3 + 4 + 6 + 9)
    call_down(again)
    assert (again.accounts, sum(nets(again).values())) == ({"bar": -9}, 9)


def test_a_setup_may_call_a_bomb_pot_or_kill_the_small_blind():
    table = table_of([0, 1, 2], Rules(bomb_pot=BombPot(5)))
    table.start_hand(setup=Setup(bomb_pot=True))
    assert (table.hand.total_pot, table.view().bomb_pot) == (15, True)
    fold_out(table)
    table.start_hand(setup=Setup(dead_small_blind=True))
    assert (places(table), posted(table)) == ((0, None, 2), [(2, "big_blind", 2)])


@pytest.mark.parametrize(
    ("setup", "code"),
    [
        ({"bomb_pot": True}, "bad_argument"),
        (Setup(bomb_pot=True), "not_offered"),
        (Setup(blinds=(0, 1)), "bad_setup"),
        (Setup(straddles=[0]), "bad_straddle"),
    ],
)
def test_a_setup_that_does_not_fit_is_refused(setup, code):
    table = table_of([0, 1, 2], Rules(table_rules=[TimeRake(5)]))
    with refused(table, code):
        table.start_hand(setup=setup, now=0)


@dataclass(frozen=True)
class DoubleBlinds:
    def before_hand(self, state, table):
        yield table.rules.replace(small_blind=2, big_blind=4)


def test_a_newcomer_posts_the_big_blind_that_a_table_rule_has_set():
    table = table_of([0, 1, 2], POST.replace(table_rules=[DoubleBlinds()]))
    next_hand(table)
    table.sit("e", 200, 4, post=True)
    table.sit("f", 200, 5, post=True)
    table.start_hand()
    assert table.hand.bets == (0, 0, 2, 0, 4, 4)


@dataclass(frozen=True)
class TakeHalf:
    def after_hand(self, state, table, outcome):
        yield Transfer(0, "house", outcome.stacks[0] // 2)


def test_a_finished_hands_stacks_follow_the_payments_of_earlier_rules():
    table = table_of([0, 1, 2], Rules(table_rules=[TakeHalf(), TakeHalf()]))
    next_hand(table)
    assert (table.stacks["a"], table.accounts) == (50, {"house": 150})


def test_no_time_is_charged_for_once_the_game_has_run_out_of_it():
    table = table_of([0, 1], Rules(table_rules=[TimeRake(5)]), max_minutes=60)
    table.start_hand(now=0)
    table.tick(3600)
    fold_out(table)
    table.tick(9000)
    assert (table.is_over, table.accounts) == (True, {"time_rake": 10})


@pytest.mark.parametrize(("table_rules", "minutes"), [([TimeRake(5)], None), ([], 60)])
def test_a_time_in_milliseconds_neither_takes_the_stacks_nor_ends_the_game(table_rules, minutes):
    table = table_of([0, 1], Rules(table_rules=table_rules), max_minutes=minutes)
    next_hand(table, now=1.8e9)
    with refused(table, "bad_time", "milliseconds"):
        table.tick(1.8e12)


def test_a_correction_counts_in_the_players_result_and_is_no_buy_in():
    table = table_of([0, 1, 2])
    [event] = table.correct_stack("a", 190)
    assert str(event) == "The stack of a is corrected by -10 to 190"
    assert (table.accounts, table.correct_stack("a", 190)) == ({"corrections": 10}, ())
    table.correct_stack("b", 210)
    table = Table.from_json(table.to_json())
    assert (nets(table), table.ledger["b"].bought_in) == ({"a": -10, "b": 10, "c": 0}, 200)
    assert kinds(table.events)[-2:] == ["stack_corrected"] * 2
    with refused(table, "bad_chips"):
        table.correct_stack("a", -1)
    table.start_hand()
    with refused(table, "hand_in_progress"):
        table.correct_stack("a", 200)


def evening_with(results):
    table = Table(Rules())
    for number, net in enumerate(results):
        table.sit(name := f"p{number}", 1000)
        table.correct_stack(name, 1000 + net)
        table.leave(name)
    return table


def fewest_payments(nets):
    """By trying every group that the first of them could settle within."""
    if not nets:
        return 0
    first, *rest = nets
    groups = (g for size in range(len(nets)) for g in combinations(range(len(rest)), size))
    return min(
        len(group) + fewest_payments([net for at, net in enumerate(rest) if at not in group])
        for group in groups
        if first + sum(rest[at] for at in group) == 0
    )


@pytest.mark.parametrize("players", [0, 1, 2, 5, 7, 40])
def test_the_night_is_settled_in_the_fewest_payments(players):
    rng = random.Random(players)
    for _ in range(6):
        results = [rng.randint(-9, 9) for _ in range(players)]
        table, received = evening_with(results), Counter()
        for payer, payee, amount in (payments := table.settlements()):
            assert amount > 0
            received.update({payee: amount, payer: -amount})
        assert received == Counter({**nets(table), None: -sum(results)})
        assert not {each.payer for each in payments} & {each.payee for each in payments}
        assert len(payments) <= players
        if players < 10:
            assert len(payments) == fewest_payments([*results, -sum(results)])
