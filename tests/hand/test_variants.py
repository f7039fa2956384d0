"""Omaha, high-low and the other flop games. Every figure was worked out on paper."""

import json

import pytest

from poker_rules import Action, CardError, Hand, Phase, Rules, Setup, parse_cards
from poker_rules.hand import BoardDealt, HandError, PotAwarded
from poker_rules.rules import BombPot, Showdown, Variant

from .helpers import check_down, events, fails, play, showdown, start
from .test_picture import faces

OMAHA = Variant(4, must_play=2)
HIGH_LOW = Variant(4, must_play=2, low=8)


def shown_down(variant, board, *hands, pot=100, **rules):
    """A hand that is checked down for this pot. Seat 0 is on the button's left."""
    game = Rules(variant=variant, **rules)
    return check_down(
        Hand.from_spot(game, [50] * len(hands), pot=pot, board=board, hole_cards=hands)
    )


def shares(hand, pot=0):
    return [(each.half, each.seat, each.amount) for each in hand.pots[pot].shares]


def ranks(hand):
    return [str(shown.ranks[0]) for shown in hand.shown]


def test_v1_one_heart_makes_no_flush_in_omaha():
    hand = shown_down(OMAHA, "Kh 9h 5h 3h 2c", "Ah Qs Qd 7c", "6h 4h Jc Td")
    assert hand.payoffs == (0, 100)
    assert ranks(hand) == ["One pair, queens", "Flush, king high"]
    assert set(hand.pots[0].shares[0].best_five) == set(parse_cards("Kh 9h 6h 5h 4h"))


def test_v2_four_of_a_kind_on_the_board_plays_as_three():
    hand = shown_down(OMAHA, "9c 9d 9h 9s 2c", "As Kd 4h 3h", "5c 5d 7s 8s")
    assert hand.payoffs == (0, 100)
    assert ranks(hand) == ["Three of a kind, nines", "Full house, nines over fives"]


def test_v3_the_odd_chip_between_the_halves_goes_to_the_high():
    hands = "Kd Kh Qs Js", "Ah 3d Tc 9c"
    assert shown_down(HIGH_LOW, "2c 5d 7h Kc Ks", *hands, pot=101).payoffs == (51, 50)
    assert shown_down(HIGH_LOW, "2c 5d 7h Kc Ks", *hands[::-1], pot=101).payoffs == (50, 51)


def test_v4_with_two_low_cards_on_the_board_the_high_takes_all():
    hand = shown_down(HIGH_LOW, "2c 5d Th Kc Qs", "Kd Kh 9s 9d", "Ah 3d 4c 6c")
    assert (hand.payoffs, shares(hand)) == ((100, 0), [(None, 0, 100)])


def test_v5_a_tied_low_is_quartered():
    hand = shown_down(HIGH_LOW, "2c 5d 7h Kc Qs", "As 3s Kd Kh", "Ah 3d Tc 9c")
    assert hand.payoffs == (75, 25)
    assert shares(hand) == [("high", 0, 50), ("low", 0, 25), ("low", 1, 25)]
    high, low, _ = (set(share.best_five) for share in hand.pots[0].shares)
    assert (high, low) == ({*parse_cards("Kd Kh Kc Qs 7h")}, {*parse_cards("As 3s 2c 5d 7h")})


def test_v6_lows_compare_from_the_top_card_down():
    hand = shown_down(HIGH_LOW, "Ad 4s 6c 7h Ks", "Ah 2c Qd Jd", "2d 3s 9c 9h")
    assert [str(shown.lows[0]) for shown in hand.shown] == ["Low, 7-6-4-2-A", "Low, 6-4-3-2-A"]
    assert shares(hand) == [("high", 0, 50), ("low", 1, 50)]


@pytest.mark.parametrize(
    ("variant", "board", "hands", "payoffs"),
    [
        # A straight flush does not spoil a low, and scoops.
        (HIGH_LOW, "3h 4h 5h Kc Ks", ("Ah 2h Tc 9c", "Kd Kh 6s 2s"), (100, 0)),
        # One low card in the hand is no low, however low the board.
        (HIGH_LOW, "2c 3d 4h 5s 7c", ("As Kd Kh Qs", "Ts Td 9c 9h"), (100, 0)),
        (HIGH_LOW, "2c 3d 4h Ks Kc", ("9s Ad Qh Qs", "Kd Kh Tc Th"), (0, 100)),
        (
            Variant(4, must_play=2, low=9),
            "2c 3d 4h Ks Kc",
            ("9s Ad Qh Qs", "Kd Kh Tc Th"),
            (50, 50),
        ),
        # In hold'em one card may make the low, or none.
        (Variant(low=8), "2c 3d 4h 7s Kc", ("8s Qd", "Ks Kd"), (50, 50)),
        (Variant(low=8), "2c 3d 4h 7s 8c", ("Qs Qd", "Ks Kd"), (25, 75)),
        # In Greek hold'em the ace of hearts alone is no flush.
        (Variant(must_play=2), "Kh 9h 5h 3h 2c", ("Ah Qs", "4c 4d"), (0, 100)),
        # In Super hold'em all three may play.
        (Variant(3), "Kh 9h 5c 3d 2c", ("Qh Jh 4h", "Ks Kd 7c"), (100, 0)),
        (Variant(5, must_play=2), "Kh 9h 5c 3d Jc", ("As Ad Ac Ah 8s", "Ks 9d 7c 7d 7h"), (0, 100)),
        (
            Variant(6, must_play=2),
            "Kh 9h 5c 3d Jc",
            ("2s 2d 2c 2h Ts Qs", "Ks Kd 7c 7d 7h 7s"),
            (100, 0),
        ),
    ],
)
def test_which_cards_may_play(variant, board, hands, payoffs):
    assert shown_down(variant, board, *hands).payoffs == payoffs


@pytest.mark.parametrize(
    ("pot", "rules", "payoffs"),
    [
        (103, {}, (26, 25, 52)),
        (102, {}, (26, 25, 51)),
        (115, {"small_blind": 5, "big_blind": 10, "smallest_chip": 5}, (30, 25, 60)),
    ],
)
def test_the_odd_chip_of_a_half_goes_to_the_first_winner_left_of_the_button(pot, rules, payoffs):
    hands = "As 3s Td 9d", "Ah 3d Tc 9c", "Kd Kh Js Jd"
    assert shown_down(HIGH_LOW, "2c 5d 7h Kc Qs", *hands, pot=pot, **rules).payoffs == payoffs


def test_a_hand_is_mucked_only_if_it_can_win_neither_half():
    hands = "Kd Kh Js Jd", "8s 6s Td 9d", "8h 4d Tc Th", "8c 6c Jc Jh", "8d 4h 9c 9h"
    hand = shown_down(HIGH_LOW, "2c 5d 7h Kc Qs", *hands)
    assert showdown(hand) == "0 shows, 1 shows, 2 shows, 3 mucks, 4 shows"
    assert hand.payoffs == (50, 0, 25, 0, 25)


def test_each_pot_is_halved_by_itself():
    cards = {"hole_cards": ["Ah 3d Tc 9c", "Kd Kh Js Jd", "Qd Qh Ts 9s"], "board": "2c 5d 7h Kc Qs"}
    hand = start(Rules(variant=HIGH_LOW), [11, 50, 50], "all in, call, call", **cards)
    assert shares(hand) == [("high", 1, 17), ("low", 0, 16)]
    assert shares(hand, 1) == [(None, 1, 78)]


def test_a_pot_is_divided_among_the_boards_and_then_into_halves():
    # The first board is 2c 5d 7h Kc Qs, and the second Th Td 9h Jh 8h.
    board = "2c 5d 7h Th Td 9h Kc Jh Qs 8h"
    hand = shown_down(
        Variant(4, must_play=2, low=8, boards=2), board, "Ah 3d Tc Ts", "Kd Kh 4s 4d", pot=101
    )
    assert [(e.board, e.half, e.seat, e.amount) for e in events(hand, PotAwarded)] == [
        (0, "high", 1, 26),
        (0, "low", 0, 25),
        (1, None, 0, 50),
    ]


def test_double_board_holdem_has_blinds_and_one_burn_a_street():
    hand = start(Rules(variant=Variant(boards=2)), 3)
    assert (hand.bets, hand.boards) == ((1, 2, 0), ((), ()))
    check_down(hand)
    assert [event.board for event in events(hand, BoardDealt)] == [0, 1] * 3
    assert len(hand.burned) == 3


def test_high_low_run_twice_is_halved_on_each_run():
    cards = {"hole_cards": ["Ah 3d Tc 9c", "Kd Kh Js Jd"], "board": "2c 5d Kc 7h Qs 9s 9d"}
    line = "call, check, all in, call, run 2, run 2"
    hand = start(Rules(variant=HIGH_LOW, max_runs=2), [50, 50], line, **cards)
    assert hand.pots[0].awards_by_board == ({0: 25, 1: 25}, {1: 50})


@pytest.mark.parametrize(("players", "runs"), [(7, 3), (8, 2), (9, 2), (10, 1)])
def test_omaha_is_run_as_often_as_the_deck_allows(players, runs):
    line = "all in" + ", call" * (players - 1)
    hand = start(Rules(variant=OMAHA, max_runs=3), [50] * players, line, setup=Setup(runs=3))
    assert len(hand.boards) == runs


def test_too_many_for_the_deck_are_refused_before_the_deal():
    rules = Rules(variant=Variant(6, must_play=2))
    assert check_down(start(rules, 7)).is_over
    with pytest.raises(HandError, match="2 to 7 players"):
        start(rules, 8)


def test_a_bomb_pot_has_its_own_game():
    rules = Rules(bomb_pot=BombPot(5, boards=2, variant=OMAHA))
    bomb = start(rules, 3, setup=Setup(bomb_pot=True))
    assert (bomb.variant.name, len(bomb.hole_cards[0])) == ("double-board Omaha", 4)
    assert start(rules, 3).variant == Variant()


def test_dealing_by_hand_takes_four_cards_and_all_four_are_shown_to_win():
    hand = start(Rules(variant=OMAHA, showdown=Showdown(all_in_face_up=False)), 2, manual_deal=True)
    assert hand.cards_due == 4
    fails(hand, lambda: hand.deal("As Ks"), CardError, "wrong_count", 4, 2)
    hand.deal("Ah Qs Qd 7c")
    hand.deal("6h ?? ?? ??")
    play(hand, "all in, call")
    for cards in "Kh 9h 5h", "3h", "2c":
        hand.deal(cards)
    assert (hand.phase, hand.to_act) == (Phase.SHOWDOWN, 1)
    assert Action.show("6h 4h") not in hand.legal_actions
    hand.act(Action.show("6h 4h Jc Td"))
    assert hand.stacks[0] == 0


def test_a_view_and_its_picture_show_four_cards_of_ones_own():
    hand = start(Rules(variant=OMAHA), 2, hole_cards=["Ah Qs Qd 7c", "6h 4h Jc Td"])
    view = hand.view(0)
    assert faces(view._repr_svg_()) == {"Ah", "Qs", "Qd", "7c"}
    assert str(view).count("??") == 4
    assert view.to_dict()["variant"]["name"] == "Omaha"


def test_a_sample_deals_the_others_four_cards_and_takes_no_range():
    view = start(Rules(variant=OMAHA), 2).view(0)
    samples = [view.sample(rng=seed).hole_cards for seed in range(5)]
    assert {mine for mine, _ in samples} == {view.cards}
    assert len({theirs for _, theirs in samples}) == 5
    with pytest.raises(CardError, match="Omaha"):
        view.sample(ranges={1: "AA"})


def test_the_halves_are_named_for_people_and_for_programs():
    hand = shown_down(HIGH_LOW, "2c 5d 7h Kc Qs", "As 3s Kd Kh", "Ah 3d Tc 9c")
    last = events(hand, PotAwarded)[-1]
    assert str(last) == "Seat 1 wins 25 from the low half of the main pot: Low, 7-5-3-2-A"
    assert type(last).from_dict(json.loads(json.dumps(last.to_dict()))) == last
    [pot] = hand.view().to_dict()["pots"]
    assert [share["half"] for share in pot["shares"]] == ["high", "low", "low"]


def test_a_program_that_knows_only_holdem_sees_nothing_new():
    hand = shown_down(Variant(), "2c 5d 7h Kc Qs", "As 3s", "Kd Kh")
    data = hand.view().to_dict()
    assert not {"variant", "shares", "lows", "half"} & {
        *data,
        *data["pots"][0],
        *data["shown"][0],
        *events(hand, PotAwarded)[0].to_dict(),
    }
