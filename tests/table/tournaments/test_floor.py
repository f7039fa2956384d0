"""Many tables: the draw, balancing, breaking, the bubble and the final table."""

import copy
import pickle
import sys
from collections import Counter

import pytest

from poker_rules import Action, Rules
from poker_rules.hand import HoleCardsDealt
from poker_rules.table import (
    Arrived,
    Break,
    Departed,
    Level,
    MultiTableTournament,
    NewHand,
    Rebuys,
    TableError,
)

from ..helpers import BOARD, kinds
from .helpers import FLAT, HANDS, field, finish, of_kind, order, restored, sizes


def bust(game, *groups):
    """Deal, with cards that make the first of each group beat the rest of it."""
    holes = {name: hand for group in groups for name, hand in zip(group, HANDS, strict=False)}
    game.start_hands(hole_cards=holes, board=BOARD)


def fold_round(game):
    game.start_hands()
    for table in game.tables.values():
        finish(game, table=table)


def names(game, number):
    return list(game.tables[number].stacks)


def dealt(events):
    return len(of_kind(NewHand, events))


@pytest.mark.parametrize(
    ("players", "expected"), [(2, [2]), (9, [9]), (10, [5, 5]), (27, [9] * 3), (28, [7] * 4)]
)
def test_the_draw_fills_as_few_tables_as_will_do_evenly(players, expected):
    assert sizes(field(players, seats=9)) == expected


def test_the_order_of_entry_says_nothing_of_who_sits_together():
    together = Counter()
    for seed in range(300):
        game = field(6, seats=3, rng=seed)
        together.update(next(t.stacks for t in game.tables.values() if "p0" in t.stacks).keys())
    # Each of the other five shares the table two times in five: 120, give or take 8.5.
    assert all(90 < together[f"p{number}"] < 150 for number in range(1, 6))


def test_tables_play_independently():
    game = field(12, seats=6)
    assert (dealt(game.start_hands()), len(game.to_act)) == (2, 2)
    waiting = game.tables[2].to_act
    for _ in range(3):
        finish(game, table=game.tables[1])
        assert (game.to_act, dealt(game.start_hands())) == ((waiting,), 1)
    assert game.start_hands() == ()


@pytest.mark.parametrize("seed", range(12))
def test_tda_11_the_next_big_blind_moves_to_the_worst_seat_and_only_between_hands(seed):
    game = field(12, rules=Rules.preset("tda_tournament"), seats=7, rng=seed)
    game.start_hands()
    finish(game, table=game.tables[1])
    for name in names(game, 1)[seed % 5 :][:2]:
        game.leave(name)
    assert sizes(game) == [4, 6]
    full, short = game.tables[2], game.tables[1]
    due = full.view().next_blinds[1]
    [departed] = of_kind(Departed, finish(game, table=full))
    assert (departed.name, departed.table, sizes(game)) == (due, 1, [5, 5])

    # No other free seat would have met the big blind sooner, unless as the small blind first.
    last_big, seat = short.hand.big_blind_seat, short.seats.index(due)
    game.start_hands()
    assert short.hand.small_blind_seat != seat
    passed = [(last_big + step) % 7 for step in range(1, (seat - last_big) % 7 or 7)]
    taken = [bool(short.seats[each]) for each in passed]
    assert taken == sorted(taken, reverse=True)


@pytest.mark.parametrize("seed", range(5))
def test_T46_a_table_three_short_halts_when_the_big_blind_would_pass_an_empty_seat(seed):
    game = field(16, seats=9, rng=seed)
    game.start_hands()
    short = game.tables[1]
    finish(game, table=short)
    for name in names(game, 1)[:3]:
        game.leave(name)
    assert sizes(game) == [5, 8]
    while short.seats[(short.hand.big_blind_seat + 1) % 9]:
        assert dealt(game.start_hands()) == 1
        finish(game, table=short)
    assert dealt(game.start_hands()) == 0
    finish(game, table=game.tables[2])
    assert (sizes(game), dealt(game.start_hands())) == ([6, 7], 2)


def test_a_table_is_broken_as_soon_as_the_rest_can_seat_its_players():
    game = field(13, seats=6)
    fold_round(game)
    events = game.leave("p0")
    assert (sizes(game), kinds(events).count("table_broken")) == ([6, 6], 1)


@pytest.mark.parametrize(("final", "players"), [(None, 7), (7, 8)])
def test_the_final_table_waits_for_every_hand_and_is_drawn_afresh(final, players):
    game = field(players, seats=6, final_table=final)
    game.start_hands()
    finish(game, table=game.tables[1])
    game.leave(names(game, 1)[0])
    assert (game.start_hands(), len(game.tables)) == ((), 2)
    events = finish(game, table=game.tables[2])
    assert (list(game.tables), len(of_kind(Arrived, events))) == ([3], players - 1)
    assert kinds(game.start_hands()).count("drew_for_button") == players - 1


def test_T47_with_50_paid_and_52_left_three_who_bust_on_one_hand_share_50th():
    game = field(52, seats=9, prizes=[*[100] * 49, 60])
    pairs = {number: names(game, number)[:2] for number in (1, 2, 3)}
    bust(game, *pairs.values())
    for number, table in game.tables.items():
        finish(game, *pairs.get(number, ()), table=table)
    assert game.winnings == {loser: 20 for _, loser in pairs.values()}


def on_the_bubble(**terms):
    game = field(8, seats=4, prizes=[70, 60, 50, 40, 30, 20, 11], **terms)
    (a, b, *_), (c, d, *_) = names(game, 1), names(game, 2)
    game.correct_stack(b, 300)
    bust(game, [a, b], [c, d])
    return game, (a, b), (c, d)


def test_hand_for_hand_the_tables_wait_and_busts_at_different_tables_tie():
    game, first, second = on_the_bubble()
    assert game.hand_for_hand
    finish(game, *second, table=game.tables[2])
    game = restored(game)
    assert (game.start_hands(), game.entrants[second[1]].place) == ((), None)
    finish(game, *first, table=game.tables[1])
    assert sorted(order(game)[-2:]) == sorted([(7, first[1]), (7, second[1])])
    assert (sorted(game.winnings.values()), game.hand_for_hand) == ([5, 6], False)


def test_hand_for_hand_nobody_is_placed_until_every_rebuy_is_answered():
    game, first, second = on_the_bubble(rebuys=Rebuys(500, last_level=1))
    finish(game, *first, table=game.tables[1])
    finish(game, *second, table=game.tables[2])
    game.decline_rebuy(first[1])
    game = restored(game)
    assert (game.start_hands(), game.winnings) == ((), {})
    game.rebuy(second[1])
    assert (game.entrants[first[1]].place, game.hand_for_hand) == (8, False)


def test_hand_for_hand_a_table_with_no_bust_waits_too():
    game, _, _ = on_the_bubble()
    finish(game, table=game.tables[1])
    assert game.start_hands() == ()
    finish(game, table=game.tables[2])
    assert dealt(game.start_hands()) == 2


def test_off_the_bubble_the_first_to_bust_places_lower_whatever_the_stacks():
    game, first, second = on_the_bubble(bubble=0)
    finish(game, *second, table=game.tables[2])
    finish(game, *first, table=game.tables[1])
    assert order(game)[-2:] == [(7, first[1]), (8, second[1])]


def test_a_players_view_and_stream_follow_them_from_table_to_table():
    game = field(7, seats=6)
    since = game.last_event
    fold_round(game)
    game.leave("p0")
    game.start_hands()
    stream = game.events_for("p1", since=since)
    story = [kind for kind in kinds(stream) if kind in ("new_hand", "table_broken")]
    assert story == ["new_hand", "table_broken", "new_hand"]
    own = [event for event in of_kind(HoleCardsDealt, stream) if event.cards]
    assert [game.names_at(event.number)[event.seat] for event in own] == ["p1", "p1"]
    view = restored(game).view("p1")
    assert (view.tournament.table, view.cards, view.last_event) == (
        3,
        own[1].cards,
        game.last_event,
    )
    assert game.events_for("p1")[0].name == "p1"


def test_a_stream_that_is_no_longer_kept_says_so():
    game = field(7, seats=6, keep_events=5)
    since = game.last_event
    fold_round(game)
    with pytest.raises(TableError) as refusal:
        game.events_for("p1", since=since)
    assert (refusal.value.code, len(game.events_for("p1"))) == ("events_gone", 5)


def test_one_clock_sets_every_tables_next_hand():
    levels = [Level(5, 10, minutes=10), Break(5), Level(10, 20, ante=3, button_ante=4)]
    game = field(8, levels, seats=4)
    game.start_hands(now=0)
    finish(game, table=game.tables[1])
    [changed] = game.start_hands(now=600)
    assert (changed.on_break, changed.ante, changed.button_ante) == (True, 3, 4)
    assert all(game.events_for(name)[-1] == changed for name in game.entrants)
    game.start_hands(now=900)
    assert [table.hand.rules.big_blind for table in game.tables.values()] == [20, 10]


def test_a_director_sets_the_clock_right():
    game = field(4, [Level(5, 10, minutes=10), Level(10, 20, minutes=10), Level(50, 100)])
    game.start_hands(now=1000)
    game.tick(1060 * 1000)
    assert game.set_clock(1060, level=1, seconds_left=540)[0].level_number == 1
    game = restored(game)
    assert game.tick(1600)[0].level_number == 2


def test_a_level_by_hands_ends_when_any_table_has_dealt_them():
    game = field(8, [Level(5, 10, hands=2), Level(10, 20)], seats=4)
    blinds = []
    for _ in range(3):
        fold_round(game)
        blinds += [table.hand.rules.big_blind for table in game.tables.values()]
    assert blinds == [10, 10, 10, 10, 20, 20]


@pytest.mark.parametrize("seats", [2, 6])
@pytest.mark.parametrize("sat_out", [True, False])
def test_a_field_in_which_everyone_is_absent_still_ends(seats, sat_out):
    game = field(7, seats=seats, chips=100, prizes=[3, 2])
    for name in game.entrants if sat_out else ():
        game.sit_out(name)
    for _ in range(500):
        if not game.is_over:
            game.start_hands()
        while game.to_act:
            game.time_out(game.to_act[0])
    assert game.stacks == {game.winner: 700}


def test_the_absent_are_not_put_all_in_while_anyone_still_plays():
    game = field(8, seats=4)
    for name in names(game, 1):
        game.sit_out(name)
    for _ in range(60):
        game.start_hands()
    assert game.tables[1].hands_played == 60
    assert all(900 < chips < 1100 for chips in game.tables[1].stacks.values())


def lines_run_by_a_hand_with_a_bust(players):
    game, lines = field(players, seats=9, prizes=[3, 2, 1], bounty=1), 0
    pair, table = names(game, 1)[:2], game.tables[1]
    bust(game, pair)

    def count(frame, event, argument):
        nonlocal lines
        lines += 1
        return count

    tracer = sys.gettrace()
    sys.settrace(count)
    try:
        game.view(pair[0]).to_dict()
        events = finish(game, *pair, table=table)
        game.to_notify(since=events[0].number - 1)
        game.events_for(pair[0], since=events[0].number - 1)
    finally:
        sys.settrace(tracer)
    return lines


def test_the_work_of_a_hand_does_not_grow_with_the_field():
    small = min(lines_run_by_a_hand_with_a_bust(27) for _ in range(2))  # the first fills caches
    # The margin is for to_notify, which looks at all whom the draw ever seated at the table.
    assert lines_run_by_a_hand_with_a_bust(1800) < 1.25 * small


def test_a_bad_deal_at_one_table_deals_at_none():
    game = field(8, seats=4)
    before = game.to_json()
    with pytest.raises(ValueError, match="As"):
        game.start_hands(hole_cards=dict.fromkeys(names(game, 2)[:2], "AsKs"))
    assert game.to_json() == before


@pytest.mark.parametrize("twin", [copy.copy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_plays_on_alike_and_apart(twin):
    game = field(7, seats=6)
    game.start_hands()
    other, before = twin(game), game.to_json()
    events = other.act(other.to_act[0], Action.fold()) + other.leave("p3")
    assert game.to_json() == before
    assert game.act(game.to_act[0], Action.fold()) + game.leave("p3") == events


@pytest.mark.parametrize(
    ("attempt", "code"),
    [
        (lambda: field(1).start_hands(), "too_few_players"),
        (lambda: field(2).sit("p1", 5), "name_taken"),
        (lambda: field(2).view("nobody"), "unknown_player"),
        (lambda: field(2).act(["p1"], Action.fold()), "unknown_player"),
        (lambda: field(2).void_hand(2), "no_hand"),
        (lambda: field(2).start_hands(hole_cards=["AsKs"]), "bad_argument"),
        (lambda: field(2, seats=11), "bad_argument"),
        (lambda: field(2, seats=6, final_table=5), "bad_argument"),
        (lambda: MultiTableTournament("holdem", FLAT), "bad_argument"),
    ],
)
def test_a_wrong_request_is_refused(attempt, code):
    with pytest.raises(TableError) as refusal:
        attempt()
    assert refusal.value.code == code
