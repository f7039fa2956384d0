"""Shuffled, preset and hand-dealt cards."""

import random
from contextlib import nullcontext

import pytest

from poker_rules import (
    Action,
    Card,
    CardError,
    Hand,
    IllegalActionError,
    PokerError,
    Rules,
    Setup,
    parse_cards,
)
from poker_rules.hand import BoardDealt, HandError, HoleCardsDealt
from poker_rules.rules import BombPot, Showdown, Variant

from .helpers import (
    BLINDS,
    DEEP,
    DRY_BOARD,
    check_down,
    events,
    fails,
    play,
    refused,
    showdown,
    start,
)


def cards_of(hand):
    check_down(hand)
    return hand.hole_cards, hand.board, hand.burned


def test_each_street_follows_one_burn():
    hand, seen = start(BLINDS, 3), []
    for street in "preflop", "flop", "turn", "river":
        check_down(hand, street)
        seen.append((hand.street, len(hand.board), len(hand.burned)))
    assert seen == [("preflop", 0, 0), ("flop", 3, 1), ("turn", 4, 2), ("river", 5, 3)]


def test_the_deal_starts_on_the_buttons_left_and_ends_with_the_button():
    hand = start(BLINDS, 4, button=1)
    assert [dealt.seat for dealt in events(hand, HoleCardsDealt)] == [2, 3, 0, 1]


def test_there_is_no_rabbit_hunting():
    hand = start(BLINDS, 2, "fold", board=DRY_BOARD)
    assert (hand.board, hand.burned, hand.street) == ((), (), "preflop")


def test_a_seed_or_a_generator_decides_the_cards():
    assert cards_of(start(BLINDS, 6, rng=7)) == cards_of(start(BLINDS, 6, rng=7))
    assert cards_of(start(BLINDS, 6, rng=7)) != cards_of(start(BLINDS, 6, rng=8))
    source = random.Random(7)
    first, second = (cards_of(start(BLINDS, 6, rng=source)) for _ in range(2))
    assert second != first == cards_of(start(BLINDS, 6, rng=random.Random(7)))


def test_the_global_random_state_is_neither_read_nor_changed():
    deals = []
    for _ in range(2):
        random.seed(1)
        before = random.getstate()
        deals.append(cards_of(Hand(BLINDS, [DEEP] * 9)))
        assert random.getstate() == before
    assert deals[0] != deals[1]


def test_all_chance_is_drawn_when_the_hand_is_built():
    source = random.Random(7)
    hand = start(BLINDS.replace(max_runs=3), 2, rng=source, setup=Setup(runs=3))
    before = source.getstate()
    assert len(play(hand, "all in, call").boards) == 3
    assert source.getstate() == before


@pytest.mark.parametrize(
    "hole_cards",
    [["AsKs", "Qh ??", None], {0: "as ks", 1: ["Qh", None]}, [parse_cards("AsKs"), "??Qh", ""]],
)
def test_cards_may_be_preset_and_the_rest_are_random(hole_cards):
    deals = [
        cards_of(start(BLINDS, 3, rng=seed, hole_cards=hole_cards, board="2c 7d"))
        for seed in range(20)
    ]
    for (first, second, third), board, burned in deals:
        assert (*first, second[0], *board[:2]) == parse_cards("As Ks Qh 2c 7d")
        assert len({*first, *second, *third, *board, *burned}) == 14
    assert len(set(deals)) == 20


@pytest.mark.parametrize(
    ("cards", "code", "words"),
    [
        ({"hole_cards": ["2hKs", None], "board": "2h7d9c"}, "duplicate_card", "2h"),
        ({"hole_cards": ["AsKs", "AsQd"]}, "duplicate_card", "As"),
        ({"board": "7d 7d"}, "duplicate_card", "7d"),
        ({"hole_cards": ["As", None]}, "wrong_count", "not 1"),
        ({"hole_cards": ["AsKsQs", None]}, "wrong_count", "not 3"),
        ({"board": "2c3c4c5c6c7c"}, "wrong_count", "at most 5 cards, not 6"),
        ({"board": "2c3c", "manual_deal": True}, "wrong_count", "not 2"),
        ({"hole_cards": ["AsXx", None]}, "unknown_card", "Xx"),
        ({"rng": "seven"}, "bad_rng", "seven"),
        ({"rng": 0.5}, "bad_rng", "0.5"),
    ],
)
def test_cards_that_cannot_be_dealt_are_refused_by_name(cards, code, words):
    with pytest.raises(CardError, match=words) as caught:
        start(BLINDS, 2, **cards)
    assert caught.value.code == code


def test_dealing_by_hand_waits_for_each_player_and_each_street():
    hand = start(BLINDS, 3, button=0, manual_deal=True)
    assert (hand.phase, hand.to_act, hand.bets) == ("dealing", None, (0, 50, 100))
    refused(hand, "call", "wrong_phase", "waiting for cards")
    for seat, cards in (1, "AsAh"), (2, "KsKh"), (0, "QsQh"):
        assert (hand.deal_to, hand.cards_due) == (seat, 2)
        hand.deal(cards)
    for cards in "2c3d7h", "8s", "4d":
        assert (hand.phase, hand.deal_to, hand.cards_due) == ("betting", None, 0)
        assert (check_down(hand).phase, hand.cards_due) == ("dealing", len(cards) // 2)
        hand.deal(cards)
    assert check_down(hand).payoffs == (-100, 200, -100)
    assert (hand.board, hand.burned) == (parse_cards(DRY_BOARD), ())


def test_a_wrong_deal_is_refused_and_may_be_made_again():
    hand = start(BLINDS, 2, manual_deal=True)
    hand.deal("AsAh")
    fails(hand, lambda: hand.deal("KsAh"), CardError, "duplicate_card", "Ah")
    fails(hand, lambda: hand.deal("Ks"), CardError, "wrong_count")
    hand.deal("KsKh")
    fails(hand, lambda: hand.deal("2c3d7h"), HandError, "not_dealing", "seat 1")
    check_down(hand)
    fails(hand, lambda: hand.deal("2c3d"), CardError, "wrong_count", 3, 2)
    fails(hand, lambda: hand.deal(None), CardError, "wrong_count")
    fails(hand, lambda: hand.deal("2c3dKs"), CardError, "duplicate_card", "Ks")
    fails(hand, lambda: hand.deal(1.5), CardError, "unknown_card")
    hand.deal("2c3d7h")
    check_down(hand)
    fails(hand, lambda: hand.deal("7h"), CardError, "duplicate_card", "7h")
    hand.deal("8s")
    play(hand, "fold")
    fails(hand, lambda: hand.deal("4d"), HandError, "not_dealing", "over")


def test_a_preset_board_is_dealt_without_waiting_and_its_cards_are_kept_for_it():
    hand = start(BLINDS, 2, manual_deal=True, board="2c3d7h")
    fails(hand, lambda: hand.deal("2cAs"), CardError, "duplicate_card", "2c")
    hand.deal(None)
    hand.deal("????")
    assert (check_down(hand).board, hand.cards_due) == (parse_cards("2c3d7h"), 1)


def test_each_run_is_dealt_to_its_end_and_a_double_board_side_by_side():
    rules = BLINDS.replace(max_runs=2, bomb_pot=BombPot(200, boards=2))
    setup = Setup(bomb_pot=True, runs=2)
    hand = start(rules, [200, 200], setup=setup, manual_deal=True, hole_cards=["AsAh", "KsKh"])
    deck = iter(rules.ranking.deck)
    while hand.cards_due:
        hand.deal([next(deck) for _ in range(hand.cards_due)])
    assert [dealt.board for dealt in events(hand, BoardDealt)] == [0, 1] * 3 + [2, 3] * 3
    assert hand.is_over


def at_the_showdown(hole_cards, rules=BLINDS, stacks=3):
    return check_down(
        start(rules, stacks, manual_deal=True, hole_cards=hole_cards, board=DRY_BOARD)
    )


def test_unknown_cards_are_asked_for_at_the_showdown():
    hand = at_the_showdown(["KsKh", None, None])
    assert (hand.phase, hand.to_act, hand.hole_cards[1]) == ("showdown", 1, ())
    assert hand.legal_actions.default == Action.muck()
    refused(hand, "show", "wrong_cards")
    refused(hand, "show As Kh", "wrong_cards", "Kh")
    refused(hand, "show As 2c", "wrong_cards", "2c")
    play(hand, "show As Ah")
    refused(hand, "show As Ad", "wrong_cards", "As")
    assert play(hand, "muck").payoffs == (-100, 200, -100)
    assert hand.hole_cards == (parse_cards("KsKh"), parse_cards("AsAh"), ())


def test_one_known_card_must_be_among_those_shown():
    hand = at_the_showdown(["As??", "KsKh"], stacks=2)
    refused(hand, "show Ah Ad", "wrong_cards")
    assert showdown(play(hand, "show Ah As")) == "0 shows, 1 mucks"


def test_unknown_all_in_hands_are_named_before_the_board_and_cannot_come_again():
    hand = start(BLINDS, 2, "all in, call", manual_deal=True, hole_cards={})
    assert (hand.phase, hand.to_act) == ("showdown", 1)
    play(hand, "show AsAh, show KsKh")
    fails(hand, lambda: hand.deal("As2c3d"), CardError, "duplicate_card", "As")


def test_an_all_in_hand_that_nobody_names_is_mucked_and_no_board_is_needed():
    hand = start(BLINDS, [500, 500], "all in, call, muck", manual_deal=True, hole_cards={0: "AsAh"})
    assert (hand.payoffs, hand.board, hand.shown) == ((500, -500), (), ())


def test_a_muck_among_three_all_in_hands_leaves_two_to_see_the_board():
    hand = start(BLINDS, [500] * 3, "all in, call, call", manual_deal=True, hole_cards={})
    hand.forfeit(0)
    assert (play(hand, "show AsAh, show KsKh").phase, hand.live) == ("dealing", (1, 2))


def test_in_a_cash_game_the_board_comes_before_unknown_cards_are_asked_for():
    rules = BLINDS.replace(showdown=Showdown(all_in_face_up=False))
    assert start(rules, 2, "all in, call", manual_deal=True, hole_cards={}).cards_due == 3


def test_after_the_hand_unknown_cards_must_be_named_to_be_shown():
    hand = start(BLINDS, 2, "fold", manual_deal=True, hole_cards={0: "AsAh"})
    fails(hand, lambda: hand.show(1), IllegalActionError, "wrong_cards")
    fails(hand, lambda: hand.show(1, "As Kd"), IllegalActionError, "wrong_cards", "As")
    hand.show(1, "7d 2c")
    assert hand.view().hole_cards == ((), parse_cards("7d 2c"))


@pytest.mark.parametrize(
    ("variant", "most"),
    [
        # The deck less five cards a board, shared out; no card is burned.
        (Variant(5, must_play=2), 9),
        (Variant(6, must_play=2), 7),
        (Variant(5, must_play=2, boards=2), 8),
        (Variant(4, must_play=2, boards=2), 10),
        (Variant(3, discards=1), 10),
    ],
)
def test_dealing_by_hand_seats_as_many_as_the_deck_serves_without_burns(variant, most):
    assert len(Hand(Rules(variant=variant), [50] * most, manual_deal=True).live) == most
    with pytest.raises(PokerError, match=f"2 to {most} players"):
        Hand(Rules(variant=variant), [50] * (most + 1), manual_deal=True)


def test_a_shuffled_deal_burns_and_so_seats_fewer():
    with pytest.raises(PokerError, match="2 to 8 players"):
        Hand(Rules.preset("five_card_omaha"), [50] * 9)


@pytest.mark.parametrize(
    ("variant", "players", "runs"),
    [
        # The cards left, by 5 a board; hold'em, which is dealt live, burns three more for each.
        (Variant(4, must_play=2), 9, 16 // 5),
        (Variant(5, must_play=2), 8, 12 // 5),
        (Variant(4, must_play=2), 10, 12 // 5),
        (Variant(4, must_play=2, boards=2), 7, 24 // 10),
        (Variant(3, boards=2), 10, 22 // 10),
        (Variant(2, boards=2), 10, 32 // 13),
    ],
)
def test_a_deal_by_hand_is_run_as_often_as_its_cards_allow(variant, players, runs):
    rules = Rules(variant=variant, max_runs=3, showdown=Showdown(all_in_face_up=False))
    hand = Hand(rules, [2] * players, hole_cards=[None] * players, manual_deal=True)
    assert check_down(hand).legal_actions.to_dict()["max_runs"] == runs


@pytest.mark.parametrize(("boards", "accepted"), [(1, {0, 3, 4, 5}), (2, {0, 3, 6, 7, 8, 9, 10})])
def test_a_board_preset_for_dealing_by_hand_is_whole_streets_of_one_run(boards, accepted):
    rules, cards = Rules(variant=Variant(boards=boards), max_runs=2), list(map(Card, range(12)))
    for count in range(11):
        with nullcontext() if count in accepted else pytest.raises(PokerError, match="whole"):
            Hand(rules, [50, 50], board=cards[:count], manual_deal=True)


def test_a_deal_by_hand_says_how_many_cards_are_due_and_its_sample_burns():
    hand = start(BLINDS, 2, "call, check", hole_cards=["AsAd", "KsKd"], manual_deal=True)
    fails(hand, lambda: hand.deal("2c 3c"), PokerError, "wrong_count", "is 3 cards, not 2")
    hand.deal("2c 3c 4c")
    assert len(hand.view(0).sample(rng=1).burned) == 1
    play(hand, "check, check")
    fails(hand, lambda: hand.deal("5c 6c"), PokerError, "wrong_count", "is 1 card, not 2")


def test_the_burns_are_none_of_the_cards_in_play():
    hand = check_down(start(BLINDS, 2))
    in_play = {*hand.board, *hand.hole_cards[0], *hand.hole_cards[1]}
    assert len(set(hand.burned) - in_play) == 3


@pytest.mark.parametrize("cards", [[Card("As"), Card("As")], [Card("As"), "As"]])
def test_a_card_given_twice_is_refused_however_it_is_spelt(cards):
    with pytest.raises(PokerError, match="As appears twice"):
        Hand(BLINDS, [50, 50], hole_cards=[cards, None])


def test_cards_may_be_given_as_objects_and_as_text_together():
    hand = Hand(BLINDS, [50, 50], hole_cards=[[Card("As"), "Kd"], "2c ??"])
    assert (hand.hole_cards[0], hand.hole_cards[1][0]) == (parse_cards("As Kd"), Card("2c"))
    with pytest.raises(PokerError, match="not 3"):
        Hand(BLINDS, [50, 50], hole_cards=["As Kd ??", None])
