"""Rebuys, the add-on, re-entry and late registration."""

import pytest

from poker_rules import Rules, Tournament
from poker_rules.table import Break, Level, Rebuys, TableError

from ..helpers import kinds, refused
from .helpers import cards, field, finish, one_table, order, restored, showdown

LEVELS = [Level(5, 10, minutes=10), Break(5), Level(10, 20, minutes=10), Level(20, 40)]
BREAK, SECOND, THIRD = 600, 900, 1500


def with_rebuys(stacks=(1000, 1000, 1000), **terms):
    return one_table(stacks, LEVELS, rebuys=Rebuys(1000, last_level=1, **terms))


def test_a_player_who_busts_keeps_their_seat_and_the_table_waits_for_their_answer():
    game = with_rebuys()
    assert kinds(showdown(game, "a", "b", now=0))[-1] == "rebuy_offered"
    game = restored(game)
    assert (game.to_rebuy, game.view("b").tournament.rebuy) == (("b",), 1000)
    assert not game.can_start_hand
    with refused(game, "awaiting_rebuy", "'b'"):
        game.start_hand(now=1)
    game.rebuy("b")
    assert (game.seats[1], game.stacks["b"], game.entrants["b"].rebuys) == ("b", 1000, 1)
    assert game.view().tournament.chips_in_play == 4000
    assert game.can_start_hand


@pytest.mark.parametrize("answer", ["decline_rebuy", "time_out", "leave", "sit_out"])
def test_a_player_who_does_not_rebuy_is_out(answer):
    game = with_rebuys()
    showdown(game, "a", "b", now=0)
    assert kinds(getattr(game, answer)("b"))[-2:] == ["rebuy_declined", "eliminated"]
    assert game.entrants["b"].place == 3


def test_only_a_timer_set_after_the_hand_declines_the_rebuy():
    game = with_rebuys()
    game.start_hand(**cards("a", "b"), now=0)
    seen = game.last_event
    offered = finish(game, "a", "b")[-1].number
    with refused(game, "stale_request"):
        game.time_out("b", expected=seen)
    game.show("c")
    assert kinds(game.time_out("b", expected=offered))[-1] == "eliminated"


def test_those_who_bust_together_are_placed_by_stack_whoever_answers_first():
    game = with_rebuys([1000, 300, 200, 1000])
    showdown(game, "a", "b", "c", now=0)
    game.decline_rebuy("b")
    assert game.entrants["b"].place is None
    game.decline_rebuy("c")
    assert order(game)[2:] == [(3, "b"), (4, "c")]


def test_the_last_opponent_may_rebuy_before_anyone_has_won():
    game = with_rebuys([1000, 1000])
    showdown(game, "a", "b", now=0)
    assert not game.is_over
    game.decline_rebuy("b")
    assert game.winner == "a"


def test_a_rebuy_is_for_a_short_stack_so_many_times_until_its_level_and_break_end():
    game = with_rebuys([1001, 400, 400], limit=1)
    with refused(game, "rebuy_refused", "1000 or less, not 1001"):
        game.rebuy("a")
    showdown(game, now=0)
    game.tick(SECOND - 1)
    game.rebuy("b")
    with refused(game, "rebuy_refused", "the most"):
        game.rebuy("b")
    game.tick(SECOND)
    with refused(game, "rebuy_refused", "ended with level 1"):
        game.rebuy("c")
    assert kinds(showdown(game, "a", "c", now=SECOND))[-1] == "eliminated"


def test_a_refusal_gives_its_reason_as_data():
    with pytest.raises(TableError) as refusal:
        with_rebuys([1001, 400]).rebuy("a")
    figures = {"name": "a", "reason": "stack", "max_stack": 1000, "stack": 1001}
    assert refusal.value.to_dict()["figures"] == figures


def test_a_bust_in_the_last_hand_of_the_period_may_still_rebuy():
    game = with_rebuys()
    game.start_hand(**cards("a", "b"), now=0)
    game.tick(THIRD)
    finish(game, "a", "b")
    game.rebuy("b")
    assert game.stacks["b"] == 1000


def test_a_rebuy_during_a_hand_is_not_at_stake_in_it():
    game = with_rebuys([5000, 400, 400])
    game.start_hand(**cards("a", "b"), now=0)
    game.rebuy("b")
    game = restored(game)
    finish(game, "a", "b")
    assert (game.stacks, game.to_rebuy) == ({"a": 5410, "b": 1000, "c": 390}, ())


def test_the_add_on_is_taken_once_at_the_end_of_the_period_whatever_the_stack():
    game = with_rebuys([9000, 1000, 1000], add_on=1500)
    showdown(game, now=0)
    with refused(game, "rebuy_refused", "end of level 1"):
        game.add_on("a")
    game.tick(BREAK)
    assert game.view("a").tournament.add_on == 1500
    game.add_on("a")
    assert restored(game).stacks["a"] == 10_500
    with refused(game, "rebuy_refused", "already"):
        game.add_on("a")
    showdown(game, now=SECOND)
    with refused(game, "rebuy_refused", "end of level 1"):
        game.add_on("b")


def test_only_the_last_entry_takes_a_place():
    game = one_table([5000, 1000, 1000, 1000], reentries=1, prizes=[6, 3, 2, 1])
    showdown(game, "a", "b")
    showdown(game, "a", "c")
    assert game.view("b").tournament.may_reenter
    game.sit("b", 1000)
    assert (order(game)[-1], game.view().tournament.entries) == ((4, "c"), 5)
    showdown(game, "a", "b")
    assert order(restored(game))[2:] == [(3, "b"), (4, "c")]
    assert game.winnings == {"b": 2, "c": 1}
    with refused(game, "name_taken", "is out"):
        game.sit("b", 1000)


def test_a_re_entry_draws_a_seat():
    seats = set()
    for seed in range(25):
        game = one_table([5000, 1000, 1000], reentries=1, rng=seed)
        showdown(game, "a", "b")
        seats.add(game.sit("b", 1000)[0].seat)
    assert seats == {1, 3, 4, 5}


def test_registration_ends_with_its_level_and_break_or_when_the_director_says():
    game = field(4, LEVELS, late_registration=1)
    game.start_hands(now=0)
    game.tick(SECOND - 1)
    game.sit("late", 1000)
    early = restored(game)
    assert kinds(early.close_registration()) == ["registration_closed"]
    game.tick(SECOND)
    for closed in game, restored(early):
        assert not closed.view().tournament.registration_open
        with pytest.raises(TableError) as refusal:
            closed.sit("later", 1000)
        assert refusal.value.code == "registration_closed"


def test_the_host_corrects_a_stack_on_the_ledger():
    game = with_rebuys()
    showdown(game, "a", "b", now=0)
    game.correct_stack("b", 250)
    game = restored(game)
    assert (game.to_rebuy, game.ledger["b"].net) == ((), -750)
    assert game.view().tournament.chips_in_play == 3250
    with refused(game, "bad_chips"):
        game.correct_stack("b", 0)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        (lambda: {"rebuys": 1000}, "a Rebuys"),
        (lambda: {"rebuys": Rebuys(0, last_level=1)}, "a rebuy"),
        (lambda: {"rebuys": Rebuys(9, last_level=3, add_on=9)}, "follows level 3"),
        (lambda: {"reentries": True}, "reentries"),
        (lambda: {"late_registration": -1}, "late_registration"),
        (lambda: {"prizes": [50, 0.5]}, "a prize"),
        (lambda: {"prizes": {1: 50}}, "prizes"),
        (lambda: {"prizes": "50"}, "prizes"),
        (lambda: {"progressive": True}, "needs a bounty"),
    ],
)
def test_terms_that_cannot_be_played_are_refused_with_the_cause(terms, cause):
    with pytest.raises(TableError, match=cause):
        Tournament(Rules(), LEVELS, **terms())
