"""What a player may ask for out of turn: an action in advance, a chop, runs and a rabbit hunt."""

import pytest

from poker_rules import Action, Rules, Table
from poker_rules.rules import Betting, Showdown, Straddle

from .helpers import BOARD, call_down, fold_out, kinds, play, refused, table_of


def dealt(rules=None, **options):
    """Four players: d is to act, then a, and then the blinds, b and c."""
    table = table_of([0, 1, 2, 3], rules, **options)
    table.start_hand(board=BOARD)
    return table


def acted(events):
    return [(event.seat, str(event.action)) for event in events if kinds([event]) == ["acted"]]


def restored(table):
    return Table.from_json(table.to_json())


@pytest.mark.parametrize(
    ("choice", "after_a_call", "after_a_raise"),
    [
        ("check_or_fold", ["fold"], ["fold"]),
        ("call", ["call"], []),
        ("call_any", ["call"], ["call"]),
    ],
)
def test_an_action_chosen_in_advance_is_played_in_turn(choice, after_a_call, after_a_raise):
    for words, expected in ("call", after_a_call), ("raise to 6", after_a_raise):
        table = dealt()
        table.act_in_advance("a", choice)
        table = restored(table)
        assert table.view("a").advance_action == choice
        assert acted(play(table, words))[1:] == [(0, each) for each in expected]
        assert table.view("a").advance_action is None


def test_nobody_else_can_tell_that_a_choice_was_made():
    table = dealt()
    before = [table.view(name).to_dict() for name in (None, "b", "d")], table.events
    assert table.act_in_advance("a", "call_any") == ()
    assert ([table.view(name).to_dict() for name in (None, "b", "d")], table.events) == before


def test_several_choices_are_played_together_and_none_outlasts_the_street():
    table = dealt()
    for name, choice in ("a", "call"), ("b", "call_any"), ("c", "check"):
        table.act_in_advance(name, choice)
    assert acted(play(table, "call")) == [(3, "call"), (0, "call"), (1, "call"), (2, "check")]
    play(table, "check")
    table.act_in_advance("b", "check_or_fold")
    play(table, "check", "check", "check")
    assert (len(table.hand.board), table.to_act, table.view("b").advance_action) == (4, "b", None)


def test_a_check_lapses_at_a_raise_and_a_choice_may_be_withdrawn():
    table = dealt()
    table.act_in_advance("c", "check")
    table.act_in_advance("a", "call_any")
    table.act_in_advance("a", None)
    play(table, "raise to 6")
    assert (table.to_act, table.view("c").advance_action) == ("a", None)


def test_a_choice_that_arrives_with_the_turn_is_played_at_once():
    assert acted(dealt().act_in_advance("d", "call", 2)) == [(3, "call")]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (("a", "call", 2), "stale_request"),
        (("c", "check"), "stale_request"),
        (("a", "raise"), "bad_argument"),
        (("a", "call_any", 6), "bad_argument"),
        (("a", "call", 6.0), "bad_chips"),
        (("d", "call_any"), "no_hand"),
        (("zed", "call"), "unknown_player"),
    ],
)
def test_a_choice_that_cannot_hold_is_refused(arguments, code):
    table = dealt(chips={0: 200, 1: 200, 2: 200, 3: 6})
    play(table, "all in")
    with refused(table, code):
        table.act_in_advance(*arguments)


def test_what_each_player_would_owe_off_turn():
    table = dealt(chips={0: 200, 1: 5, 2: 200, 3: 200})
    play(table, "raise to 10", "fold")
    assert [table.view(name).to_call for name in (*"abcd", None)] == [0, 4, 8, 0, 0]


def all_in_three_ways():
    table = dealt(Rules(max_runs=3))
    play(table, "all in", "call", "call", "fold")
    return table, table.to_act, [name for name in "abd" if name != table.to_act]


def test_runs_are_answered_in_any_order_and_the_lowest_counts():
    table, first, (second, third) = all_in_three_ways()
    seen = table.last_event
    assert [table.view(name).may_run for name in (*"abcd", None)] == [3, 3, 0, 3, 0]
    assert kinds(table.act(third, Action.run(2), expected=seen)) == ["runs_answered"]
    table = restored(table)
    assert table.view(third).may_run == 0
    with refused(table, "out_of_turn"):
        table.act(third, Action.run(1))
    table.act(first, Action.run(3), expected=seen)
    table.act(second, Action.run(3), expected=seen)
    assert (table.hand.is_over, len(table.hand.boards)) == (True, 2)


def test_an_early_answer_is_checked_and_a_timer_may_give_it():
    table, first, (second, third) = all_in_three_ways()
    early = second if table.view(second).hand.to_act != table.seats.index(second) else third
    with refused(table, "out_of_turn"):
        table.act("c", Action.run(2))
    with refused(table, "out_of_turn"):
        table.act(early, Action.call())
    with pytest.raises(ValueError, match="3"):
        table.act(early, Action.run(4))
    assert kinds(table.time_out(early)) == ["timed_out", "runs_answered"]
    table.act(first, Action.run(2))
    while table.to_act:
        play(table, "run 2")
    assert len(table.hand.boards) == 1


def folded_to_the_blinds():
    table = dealt(Rules(betting=Betting(chop=True)))
    with refused(table, "cannot_chop"):
        table.chop("b")
    play(table, "fold", "fold")
    return table


@pytest.mark.parametrize("order", ["bc", "cb"])
def test_the_blinds_chop_once_both_agree_and_the_button_moves_on(order):
    table = folded_to_the_blinds()
    assert [table.view(name).may_chop for name in "abc"] == [False, True, True]
    with refused(table, "cannot_chop"):
        table.chop("a")
    assert kinds(table.chop(order[0]) + table.chop(order[0])) == ["chop_offered"]
    table = restored(table)
    assert [seat.name for seat in table.view().seats if seat and seat.offers_chop] == [order[0]]
    assert "chopped" in kinds(table.chop(order[1]))
    table = restored(table)
    assert (set(table.stacks.values()), table.next_blinds) == ({200}, ("c", "d"))


def test_an_offer_to_chop_lapses_when_a_blind_acts():
    table = folded_to_the_blinds()
    table.chop("c")
    play(table, "call")
    assert not table.view().seats[2].offers_chop
    with refused(table, "cannot_chop"):
        table.chop("b")


def test_a_rabbit_hunt_shows_everyone_the_board_that_would_have_come():
    table = dealt(Rules(showdown=Showdown(rabbit_hunt=True)))
    table.sit("e", 200)
    with refused(table, "cannot_rabbit_hunt"):
        table.rabbit_hunt("a")
    fold_out(table)
    assert [table.view(name).may_rabbit_hunt for name in ("a", "e", None)] == [True, False, False]
    with refused(table, "no_hand"):
        table.rabbit_hunt("e")
    assert kinds(table.rabbit_hunt("a") + table.rabbit_hunt("b")) == ["rabbit_hunted"]
    view = restored(table).view("a")
    assert (" ".join(map(str, view.hand.rabbit[0])), view.may_rabbit_hunt) == (BOARD, False)


def test_there_is_no_rabbit_hunt_unless_the_rules_have_one():
    table = dealt()
    fold_out(table)
    assert not table.view("a").may_rabbit_hunt
    with refused(table, "cannot_rabbit_hunt"):
        table.rabbit_hunt("a")


def test_the_view_says_who_may_straddle_and_an_offer_that_lapses_says_so():
    table = dealt(Rules(straddle=Straddle()))
    assert [name for name in "abcd" if table.view(name).may_straddle] == ["a"]
    call_down(table)
    for name in "ad":
        table.straddle(name)
    lapsed, *rest = table.start_hand()
    assert (lapsed.to_dict()["type"], lapsed.name, lapsed.chips) == ("straddle_lapsed", "d", 4)
    assert (table.hand.bets[0], kinds(rest).count("straddle_lapsed")) == (4, 0)


@pytest.mark.parametrize("seed", range(4))
def test_the_first_deal_does_not_count_on_one_who_may_draw_the_big_blind_and_sit_out(seed):
    table = table_of([0, 1], button=None, rng=seed)
    table.sit_out("a", at_big_blind=True)
    assert not table.can_start_hand
    with refused(table, "too_few_players"):
        table.start_hand()
    table.sit("c", 200)
    assert table.can_start_hand
    assert table.start_hand()
