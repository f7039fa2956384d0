"""Other games at a table, and what a view says of the game."""

import copy
import json
import pickle
from dataclasses import dataclass

import pytest

from poker_rules import Action, Phase, Rules, Table, parse_cards
from poker_rules.rules import BombPot, NoRatholing, Rotation, Seating, StandUp, Variant
from poker_rules.table import TableEvent

from .helpers import BOARD, call_down, fold_out, next_hand, play, refused, table_of

OMAHA = Variant(hole_cards=4, must_play=2)
HOLES = {"a": "As Ah 4c", "b": "Ks Kh 5c", "c": "Qs Qh 6c"}


def discarding():
    table = table_of([0, 1, 2], Rules.preset("crazy_pineapple"))
    table.start_hand(hole_cards=HOLES, board=BOARD)
    while table.hand.phase is Phase.BETTING:
        table.act(table.to_act, table.legal_actions.check_or_call)
    return table


def test_a_discard_is_known_only_to_its_player_and_survives_a_save():
    table = discarding()
    table.act("b", Action.discard("Ks"))
    table = Table.from_json(table.to_json())
    assert table.view("b").cards == parse_cards("Kh 5c")
    for _ in range(2):
        for name in None, "a", "b", "c":
            sent = [table.view(name).to_dict(), [e.to_dict() for e in table.events_for(name)]]
            assert ('"Ks"' in json.dumps(sent)) == (name == "b")
        call_down(table)
    with refused(table, "wrong_cards"):
        table.show("b", "Ks")


def test_one_who_is_out_of_time_discards_and_a_leaver_is_folded():
    table = discarding()
    table.time_out("b")
    table.leave("c")
    assert (len(table.view("b").cards), table.hand.live, table.to_act) == (2, (0, 1), "a")


def test_a_leaver_who_is_all_in_discards_and_keeps_a_live_hand():
    table = table_of([0, 1, 2], Rules.preset("crazy_pineapple"))
    table.start_hand(hole_cards=HOLES, board=BOARD)
    play(table, "all in", "call")
    table.leave("a")
    table = Table.from_json(table.to_json())
    play(table, "fold", "discard Ks")
    assert table.hand.is_over
    assert [len(shown.cards) for shown in table.hand.shown] == [2, 2]


def test_the_game_changes_between_hands_and_a_bomb_pot_has_its_own():
    table = table_of([0, 1, 2], Rules(bomb_pot=BombPot(2, boards=2, variant=OMAHA)))
    table.start_hand(bomb_pot=True, hole_cards={"a": "As Ah Ks ??"})
    view = Table.from_json(table.to_json()).view("a")
    assert (view.game, view.limit, view.bomb_pot) == ("double-board Omaha", "no limit", True)
    assert (len(view.cards), view.cards[:3], len(view.boards)) == (4, parse_cards("As Ah Ks"), 2)
    table.rules = Rules.preset("omaha_hi_lo").replace(small_blind=5, big_blind=10)
    news = Table.from_json(table.to_json()).events[-1]
    assert (news.game, news.limit, news.big_blind) == ("Omaha high-low", "pot limit", 10)
    assert "Omaha high-low" in news.changes
    assert table.view().game == "double-board Omaha"
    fold_out(table)
    view = table.view().to_dict()
    assert (view["game"], view["limit"], view["variant"]["low"]) == (
        "Omaha high-low",
        "pot limit",
        8,
    )


def test_a_game_that_the_deck_cannot_deal_to_everyone_is_refused():
    table = table_of(range(9), size=9)
    with refused(table, "table_full"):
        table.rules = Rules(
            variant=Variant(hole_cards=6, must_play=2), seating=Seating(max_players=7)
        )


def test_a_rotation_shows_in_the_view_and_goes_on_after_a_save():
    table, games = table_of([0, 1], Rules(table_rules=[Rotation(["holdem", "omaha"])])), []
    for _ in range(5):
        table.start_hand()
        table = Table.from_json(table.to_json())
        games.append(table.view().game)
        fold_out(table)
    assert games == ["hold'em", "hold'em", "Omaha", "Omaha", "hold'em"]


def test_between_hands_the_view_has_the_game_of_the_next():
    table = table_of(range(3), Rules(table_rules=[Rotation(["omaha", "holdem"], hands=1)]))
    assert (table.view().game, table.view().limit) == ("Omaha", "pot limit")
    next_hand(table)
    assert (table.view().game, table.view().limit) == ("hold'em", "no limit")
    table.rules = Rules.preset("pineapple", table_rules=[StandUp(5)])
    assert table.view().game == "Pineapple"


def test_each_seat_shows_its_last_action():
    table = table_of([0, 1, 2, 3])
    table.start_hand()
    play(table, "raise to 6", "fold", "call", "call", "check")
    seen = [(str(e.last_action), e.last_action_street) for e in table.view().seats if e]
    assert seen == [
        ("fold", "preflop"),
        ("check", "flop"),
        ("call", "preflop"),
        ("raise to 6", "preflop"),
    ]


def test_the_buy_in_range_is_the_viewers_own():
    seating = Seating(min_buy_in=40, max_buy_in=200)
    table = table_of([0, 1, 2], Rules(seating=seating, table_rules=[NoRatholing()]), chips=200)
    next_hand(table)
    table.leave("c")
    views = map(table.view, (None, "a", "b", "c"))
    assert [(view.min_buy_in, view.max_buy_in, view.may_buy) for view in views] == [
        (40, 200, (40, 200)),
        (40, 200, None),
        (40, 200, (1, 1)),
        (201, 201, (201, 201)),
    ]


@dataclass(frozen=True)
class Faulty:
    def buy_in_bounds(self, state, table, request):
        raise RuntimeError


def test_a_faulty_rule_keeps_nobody_from_their_view():
    table = table_of([0, 1])
    table.rules = Rules(table_rules=[Faulty()])
    assert table.view("a").may_buy == (1, None)


def test_a_view_is_of_the_moment_it_was_taken_whenever_it_is_read():
    table = table_of([0, 1, 2], Rules(table_rules=[StandUp(5)]))
    table.start_hand()
    table.act_in_advance("c", "check")
    read, unread = table.view("c").to_dict(), [table.view("c") for _ in range(3)]
    fold_out(table)
    table.leave("a")
    unread[1:] = pickle.loads(pickle.dumps(unread[1])), copy.copy(unread[2])
    assert [view.to_dict() for view in unread] == [read] * 3
    assert len(set(unread)) == 1
    table.view().table_rules["StandUp"]["players"].append("zed")
    assert "zed" not in table.view().table_rules["StandUp"]["players"]
    assert not hasattr(table.view(), "stack")


@pytest.mark.parametrize(
    "names", [["Ann", "Bob"], {0: "Ann", 1: "Bob"}, {"u0": "Ann", "u1": "Bob"}]
)
def test_every_event_of_the_table_uses_the_names_that_it_is_given(names):
    table = Table(Rules(table_rules=[StandUp(5)]), 2, max_hands=1)
    table.sit("u0", 100)
    table.sit("u1", 100)
    next_hand(table)
    table.leave("u0")
    told = [event.describe(names) for event in table.events if isinstance(event, TableEvent)]
    assert not [line for line in told if "u0" in line or "u1" in line]
    assert {"Ann pays 5 to Bob (StandUp)", "Bob pays 5 to Ann (StandUp)"} & set(told)


def test_the_names_of_a_hand_do_not_rename_whoever_has_taken_a_seat_since():
    table = table_of([0, 1])
    next_hand(table)
    [event] = table.leave("a")[1:] + table.sit("zed", 200, 0)
    for names in table.names, table.view().names, [None, "Bob"]:
        assert event.describe(names) == "zed sits down in seat 0 with 200"
