"""Places, prizes, bounties and deals."""

from itertools import pairwise, product

import pytest

from poker_rules import Action, Rules
from poker_rules.table import BountyWon, TableError, prize_schedule

from ..helpers import BOARD, play, refused
from .helpers import OTHER_ACES, cards, finish, of_kind, one_table, order, restored, showdown


def test_prizes_go_by_place_and_a_tie_shares_with_odd_points_by_name():
    game = one_table([1000, 300, 300, 100], prizes=[50, 30, 15])
    showdown(game, "a", "c", "b", "d")
    assert list(restored(game).winnings.items()) == [("a", 50), ("b", 23), ("c", 22)]
    assert game.winnings["d"] == 0


def test_a_tie_on_the_bubble_shares_the_last_prize():
    game = one_table([1000, 1000, 300, 300], prizes=[50, 30, 20])
    showdown(game, "a", "c", "d")
    assert game.winnings == {"c": 10, "d": 10}


def test_prizes_may_be_set_once_the_entries_are_known():
    game = one_table([100, 100])
    game.prizes = [7, 3]
    assert str(game.events[-1]) == "The prizes are now 7, 3"
    showdown(game, "b", "a")
    assert game.winnings == {"b": 7, "a": 3}
    with refused(game, "game_over"):
        game.prizes = [1]


@pytest.mark.parametrize("leaves_all_in", [False, True])
def test_one_who_leaves_in_mid_hand_places_below_one_who_busts_later_in_it(leaves_all_in):
    game = one_table([500, 1000, 100, 1000])
    game.start_hand(**cards("b", "a", "c"))
    play(game, "fold", "all in" if leaves_all_in else "call")
    game.leave("a")
    game = restored(game)
    finish(game, "b", "c")
    assert order(game)[2:] == [(3, "c"), (4, "a")]


def test_those_who_leave_one_hand_are_placed_in_the_order_of_their_leaving():
    game = one_table([900, 500, 700, 700])
    game.start_hand()
    game.leave("a")
    game.leave("b")
    finish(game)
    assert order(game)[2:] == [(3, "b"), (4, "a")]


def test_a_bounty_goes_to_the_winner_of_the_pot_that_held_the_last_chips():
    game = one_table([100, 1000, 500, 50], bounty=10)
    events = showdown(game, "a", "b", "c", "d")
    assert [str(event) for event in of_kind(BountyWon, events)] == [
        "a wins 10 for knocking out d",
        "b wins 10 for knocking out c",
    ]
    entrants = restored(game).entrants
    assert (entrants["c"].knocked_out_by, entrants["a"].knockouts) == (("b",), ("d",))


def test_a_split_pot_shares_the_bounty():
    game = one_table([1000, 1000, 100], bounty=15)
    game.start_hand(hole_cards=["AsAh", OTHER_ACES, "KsKh"], board=BOARD)
    finish(game, *"abc")
    assert game.winnings == {"a": 8, "b": 7}


def test_the_high_and_the_low_share_a_bounty():
    game = one_table([100, 100, 10], rules=Rules.preset("omaha_hi_lo"), bounty=10)
    game.start_hand(hole_cards=["KsKhQdQc", "As2h3d9c", "JsJhTdTc"], board="4c 5d 8h Kd Qs")
    while game.to_act:
        game.act(game.to_act, game.legal_actions.check_or_call)
    assert game.winnings == {"a": 5, "b": 5}


def test_a_progressive_bounty_is_half_paid_and_the_champion_keeps_their_own():
    game = one_table([5000, 1000, 100], bounty=100, progressive=True, prizes=[7])
    showdown(game, "b", "c")
    assert (game.winnings, game.view().tournament.bounties[:3]) == ({"b": 50}, (100, 150, 0))
    game = restored(game)
    showdown(game, "a", "b")
    assert game.winnings == {"a": 7 + 75 + 175, "b": 50}


def test_the_bounty_of_one_who_walks_away_goes_to_the_champion():
    game = one_table([1000, 500, 500], bounty=10)
    showdown(game)
    game.leave("c")
    showdown(game, "a", "b")
    assert (game.winnings, game.entrants["a"].knockouts) == ({"a": 30}, ("b",))


def test_a_deal_is_proposed_by_icm_and_ends_the_tournament():
    game = one_table([5000, 3005, 1995], prizes=[5000, 3000, 2000], bounty=1)
    showdown(game)
    assert game.stacks == {"a": 5000, "b": 3000, "c": 2000}
    deal = game.propose_deal()
    assert deal == {"a": 3839, "b": 3275, "c": 2886}
    ended = game.end_on_deal(deal)[-1]
    assert ended.describe(["Ann"]) == "The game is over, won by Ann"
    game = restored(game)
    assert (game.winner, game.view().is_over) == ("a", True)
    assert game.winnings == {"a": 3840, "b": 3276, "c": 2887}
    with refused(game, "game_over"):
        game.start_hand()


def test_a_deal_is_of_all_who_are_left_and_all_that_is_left_between_hands():
    game = one_table([1000, 500, 100], prizes=[50, 30, 20])
    with refused(game, "no_hand"):
        game.end_on_deal({"a": 40, "b": 30, "c": 30})
    showdown(game, "a", "c")
    for shares, cause in (
        ({"a": 80}, "a share for each"),
        ({"a": 40, "b": 20, "c": 20}, "a share for each"),
        ({"a": 50, "b": 50}, "add up to 100, but 80"),
        ({"a": 90, "b": -10}, "a share"),
        ([40, 40], "a mapping"),
    ):
        with refused(game, "bad_prizes", cause):
            game.end_on_deal(shares)
    game.start_hand()
    with refused(game, "hand_in_progress"):
        game.end_on_deal({"a": 40, "b": 40})
    game.act(game.to_act, Action.fold())
    game.end_on_deal({"a": 40, "b": 40})
    assert game.winnings == {"a": 40, "b": 40, "c": 20}


def test_every_event_is_described_with_the_names_given():
    game = one_table([1000, 500, 100], bounty=10, prizes=[9])
    events = [*showdown(game, "a", "c"), *game.end_on_deal({"a": 5, "b": 4})]
    for names in ["Ann", "Bo", "Cy"], {"a": "Ann", "b": "Bo", "c": "Cy"}:
        assert [event.describe(names) for event in events[-4:-1]] == [
            "Cy is out in place 3",
            "Ann wins 10 for knocking out Cy",
            "A deal is agreed: Ann takes 5, Bo takes 4",
        ]


def test_a_proposed_payout_spends_the_pool_and_never_rises():
    for players, points, unit in product((2, 6, 27, 180, 10_000), (3, 1000, 10**7 + 3), (1, 3)):
        prizes = prize_schedule(players, points, round_to=unit)
        assert sum(prizes) == points
        assert 1 <= len(prizes) <= max(3, players * 0.16)
        assert all(higher >= lower > 0 == lower % unit for higher, lower in pairwise(prizes))
    assert [len(prize_schedule(n, 10**6)) for n in (2, 4, 7, 27, 100)] == [1, 2, 3, 4, 15]
    assert len(prize_schedule(27, 2700, paid=9)) == 9


@pytest.mark.parametrize("wrong", [{"players": 1}, {"points": 0}, {"paid": 10}, {"round_to": 1.5}])
def test_a_payout_for_nonsense_is_refused(wrong):
    with pytest.raises(TableError, match=next(iter(wrong))):
        prize_schedule(**{"players": 9, "points": 100} | wrong)
