"""Nobody gains hands without blinds, and everybody gets each position equally often."""

from collections import Counter
from contextlib import suppress

import pytest

from poker_rules import Rules, Table
from poker_rules.rules import BombPot, Seating
from poker_rules.table import TableError

from . import dodging
from .helpers import POST, fold_out, kinds, next_hand, places, play, posted, refused, table_of

BUY = Rules(seating=Seating(button="dead", entry="post", buy_button=True))


@pytest.mark.parametrize("seating", [Seating(entry="wait"), BUY.seating], ids=["wait", "post"])
def test_no_cycle_of_requests_buys_hands_without_blinds(seating):
    assert dodging.best_dodge(seating, 4, (0, 2)).gain <= dodging.ALLOWED


def test_the_search_finds_the_dodge_where_entry_is_free():
    assert dodging.best_dodge(Seating(), 4, (0, 2)).gain > dodging.ALLOWED


@pytest.mark.parametrize("post", [False, True])
def test_changing_seats_whenever_a_blind_is_due_saves_nothing(post):
    table = table_of([0, 2, 4, 6, 8], POST, size=9, chips=999)
    hands = paid = 0
    for _ in range(100):
        if "a" in table.next_blinds:
            table.move("a", {0: 3, 3: 5, 5: 0}[table.seats.index("a")])
            table.sit_in("a", post=post)
        next_hand(table)
        hands += "a" in table.names
        paid += sum(chips for seat, _, chips in posted(table) if table.names[seat] == "a")
    assert paid >= hands * 3 / 5 - 3


def test_one_who_stays_in_their_seat_never_owes_whatever_the_others_do():
    table = table_of([0, 1, 2, 4], Rules(seating=Seating(entry="post")), chips=999)
    for number in range(60):
        for request in ("leave", "b"), ("sit", "b", 999, 1 + 2 * (number % 2)):
            with suppress(TableError):
                if number % 3 == (request[0] == "sit"):
                    getattr(table, request[0])(*request[1:])
        next_hand(table)
        assert [table.names[seat] for seat in (0, 2, 4)] == ["a", "c", "e"]
        assert {post.seat for post in table.hand.setup.posts} <= {1, 3}


@pytest.mark.parametrize("button", ["moving", "dead"])
@pytest.mark.parametrize(("players", "every"), [(9, 10), (6, 4), (4, 4), (2, 3), (3, 1), (5, 2)])
def test_each_player_gets_each_position_equally_often(button, players, every):
    rules = Rules(bomb_pot=BombPot(2, every=every), seating=Seating(button=button))
    table, held = table_of(range(players), rules, size=10, chips=999), Counter()
    for _ in range(players * every):
        bomb_pot = table.bomb_pot_due
        held.update((bomb_pot, *each) for each in enumerate(next_hand(table)))
    for bomb_pot, position in {key[:2] for key in held if key[2] is not None}:
        assert len({held[bomb_pot, position, seat] for seat in range(players)}) == 1


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize(
    "rules",
    [
        Rules(0, 0, ante=1, min_bet=2),
        Rules(1, 2, third_blind=1, button_ante=2),
        Rules.preset("short_deck"),
    ],
)
def test_other_forced_bets_go_round_evenly_too(rules, players):
    table, buttons, paid = table_of(range(players), rules, chips=10**5), [], Counter()
    for _ in range(2 * players):
        buttons.append(next_hand(table)[0])
        for seat, _, chips in posted(table):
            paid[seat] += chips
    assert buttons == [*range(players)] * 2
    assert (len(paid), len(set(paid.values()))) == (players, 1)


def test_bomb_pots_that_are_called_pass_their_button_round_across_saves():
    table, buttons = table_of([0, 1, 3], Rules(bomb_pot=BombPot(2))), []
    for _ in range(4):
        table.start_hand(bomb_pot=True)
        table.void_hand()
        buttons.append(next_hand(table, bomb_pot=True)[0])
        table = Table.from_json(table.to_json())
    assert (buttons, next_hand(table)) == ([0, 1, 3, 0], (0, 1, 3))


def bust_after_adding(chips):
    table = table_of([0, 1, 2], Rules(seating=Seating(min_buy_in=100)), chips=100)
    table.start_hand(hole_cards={"a": "7c 2d", "b": "As Ad"}, board="Kc 9d 5h Js 3s")
    play(table, "all in")
    table.add_chips("a", chips)
    play(table, "call", "fold")
    return Table.from_json(table.to_json())


def test_a_small_top_up_is_no_buy_in_for_one_who_then_goes_bust():
    table = bust_after_adding(1)
    view = table.view("a")
    assert (table.stacks["a"], view.seats[0].status, view.may_buy) == (1, "busted", (99, None))
    next_hand(table)
    assert "a" not in table.names
    with refused(table, "buy_in_limit", "least buy-in is 100"):
        table.add_chips("a", 98)
    table.add_chips("a", 99)
    table.start_hand()
    assert table.hand.starting_stacks[0] == 100


def test_a_full_buy_in_or_a_lower_minimum_lets_them_play():
    table, short = bust_after_adding(100), bust_after_adding(40)
    short.rules = Rules(seating=Seating(min_buy_in=40))
    for each in table, short:
        each.start_hand()
        assert "a" in each.names


def test_a_newcomer_sees_nothing_of_the_closed_account_whose_name_they_take():
    table = table_of([0, 1, 2])
    next_hand(table)
    table.leave("a")
    table.close_account("a")
    table.sit("a", 200, 0)
    table = Table.from_json(table.to_json())
    assert (table.view("a").cards, table.view("a").seats[0].cards) == ((), ())
    assert table.events_for("a") == table.events_for(None)
    with refused(table, "no_hand"):
        table.show("a")


def test_buying_the_button():
    """WSOP 2026 live-action rule 158."""
    table = table_of([0, 1, 3, 4], BUY)
    assert next_hand(table) == (0, 1, 3)
    table.sit("c", 200, 2, post=True)
    assert table.next_blinds == (None, "c")
    table.start_hand()
    assert (places(table), table.to_act) == ((1, None, 2), "d")
    assert posted(table) == [(2, "big_blind", 2), (2, "dead_blind", 1)]
    table.void_hand()
    table = Table.from_json(table.to_json())
    assert [next_hand(table) for _ in range(3)] == [(1, None, 2), (2, 3, 4), (3, 4, 0)]
    assert not [seat.owes for seat in table.view().seats if seat and seat.owes]


@pytest.mark.parametrize(("rules", "post"), [(POST, True), (BUY, False)])
def test_the_button_is_bought_only_by_choice_and_where_the_rules_allow(rules, post):
    table = table_of([0, 1, 3, 4], rules)
    next_hand(table)
    table.sit("c", 200, 2, post=post)
    assert (next_hand(table), "c" in table.names) == ((1, 3, 4), False)


def test_sitting_out_at_the_big_blind():
    table = table_of([0, 1, 2, 3], POST)
    next_hand(table)
    assert kinds(table.sit_out("a", at_big_blind=True)) == ["out_at_big_blind"]
    assert table.next_blinds == ("c", "d")
    table.start_hand()
    assert (table.view().seats[0].status, table.next_blinds) == ("playing", ("d", "b"))
    fold_out(table)
    table = Table.from_json(table.to_json())
    assert kinds(table.start_hand())[:2] == ["sat_out", "new_hand"]
    seat = table.view().seats[0]
    assert (places(table), seat.status, seat.owes) == ((2, 3, 1), "sitting_out", "both_blinds")


def test_one_who_sits_out_at_the_big_blind_plays_a_bomb_pot_and_may_think_again():
    table = table_of([0, 1], Rules(bomb_pot=BombPot(2, every=2)))
    next_hand(table)
    table.sit_out("a", at_big_blind=True)
    next_hand(table)
    assert (table.names[0], table.can_start_hand, table.next_blinds) == ("a", False, (None, None))
    with refused(table, "too_few_players"):
        table.start_hand()
    table.sit_in("a")
    assert next_hand(table) == (1, 1, 0)
