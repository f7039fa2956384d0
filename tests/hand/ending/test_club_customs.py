"""Chopping, the rabbit hunt, and the forced bets beyond two blinds and an ante."""

import pytest

from poker_rules import FixedLimit, IllegalActionError, PotLimit, Rules, Setup, parse_cards
from poker_rules.hand import Post, RabbitHunted
from poker_rules.rules import Betting, JackpotDrop, Rake, SevenDeuce, Showdown, Straddle, Variant

from ..helpers import (
    actors,
    bounds,
    cards_in,
    check_down,
    events,
    fails,
    play,
    posts,
    pots,
    ranked,
    start,
    turn,
)

CHOP = Rules(5, 10, betting=Betting(chop=True), straddle=Straddle())
RABBIT = Rules(showdown=Showdown(rabbit_hunt=True))


def test_chopped_blinds_go_back_whole_and_nothing_is_raked_dropped_or_paid():
    rules = CHOP.replace(
        big_blind_ante=10,
        cap=50,
        rake=Rake(1, no_flop_no_drop=False),
        drops=[JackpotDrop(1, no_flop_no_drop=False)],
        bonuses=[SevenDeuce(5)],
    )
    hand = start(rules, [100] * 3, "fold", hole_cards={1: "7s 2d"})
    assert hand.view(0).can_chop
    hand.chop()
    assert (hand.is_over, hand.stacks, hand.pots, hand.total_pot) == (True, (100,) * 3, (), 0)
    assert (hand.rake, hand.accounts, hand.shown, hand.can_chop) == (0, {}, (), False)


@pytest.mark.parametrize(
    ("rules", "line", "setup", "words"),
    [
        (Rules(), "fold", None, "do not let"),
        (CHOP, "", None, "everyone else has folded"),
        (CHOP, "fold, call", None, "before either has acted"),
        (CHOP, "call, fold", None, "everyone else has folded"),
        (CHOP, "fold, fold", None, "everyone else has folded"),
        (CHOP, "fold", Setup(straddles=[2]), "everyone else has folded"),
        (CHOP.replace(ante=1), "fold", None, "not theirs"),
        (CHOP, "fold", Setup(posts=[Post(2, dead=5)]), "not theirs"),
        (CHOP, "fold", Setup(splash={"house": 5}), "not theirs"),
    ],
)
def test_wl_71_only_the_blinds_chop_and_only_their_own_chips(rules, line, setup, words):
    hand = start(rules, 3, line, setup=setup)
    assert not hand.can_chop
    fails(hand, hand.chop, IllegalActionError, "cannot_chop", words)


@pytest.mark.parametrize("variant", [Variant(), Variant(4, must_play=2, boards=2)])
@pytest.mark.parametrize("line", ["fold", "call, check, bet 2, fold"])
def test_a_rabbit_hunt_shows_the_cards_that_would_have_come_and_no_other(variant, line):
    rules = RABBIT.replace(variant=variant)
    hand, played_out = start(rules, 2, line), check_down(start(rules, 2))
    before = hand.boards, hand.payoffs, hand.view()
    hand.rabbit_hunt()
    hand.rabbit_hunt()
    view = hand.view()
    assert tuple(a + b for a, b in zip(view.boards, view.rabbit, strict=True)) == played_out.boards
    assert cards_in(view) == set(sum(played_out.boards, ()))
    assert len(events(view, RabbitHunted)) == variant.boards
    assert (hand.boards, hand.payoffs, before[2].rabbit) == (*before[:2], ())


def test_a_sample_keeps_the_rabbit_out_of_the_hidden_hands():
    hand = start(RABBIT, 9, "fold," * 8, board="2c 3d 7h 8s 4d")
    hand.rabbit_hunt()
    for seed in range(10):
        held = sum(hand.view().sample(rng=seed).hole_cards, ())
        assert not {*held} & {*parse_cards("2c 3d 7h 8s 4d")}


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        (start(Rules(), 2, "fold"), "no rabbit hunt"),
        (start(RABBIT, 2), "once the hand is over"),
        (start(RABBIT, 2, "all in, call"), "whole board"),
        (start(RABBIT, 2, "fold", manual_deal=True, hole_cards={}), "dealt by hand"),
    ],
)
def test_when_there_is_no_rabbit(hand, words):
    fails(hand, hand.rabbit_hunt, IllegalActionError, "cannot_rabbit_hunt", words)


def test_a_button_ante_is_dead_and_any_all_in_can_win_all_of_it():
    hand = start(Rules(5, 10, button_ante=10), [3, 100, 100], **ranked(1, 2, 3))
    assert (posts(hand)[-1], turn(hand)) == ((2, "button_ante", 10), (2, 10, 20))
    check_down(hand)
    assert (pots(hand), hand.payoffs) == ([(19, (0, 1, 2)), (14, (1, 2))], (16, 4, -20))


@pytest.mark.parametrize(
    ("ante_first", "posted"),
    [(False, {"small_blind": 5, "button_ante": 7}), (True, {"button_ante": 10, "small_blind": 2})],
)
def test_heads_up_a_short_button_pays_the_blind_or_the_ante_first(ante_first, posted):
    hand = start(Rules(5, 10, button_ante=10, ante_first=ante_first), [100, 12])
    assert {kind: chips for seat, kind, chips in posts(hand) if seat == 1} == posted


def test_a_third_blind_is_live_and_changes_neither_the_order_nor_the_raise():
    rules = Rules(2, 5, third_blind=1)
    hand = start(rules, 4)
    assert (hand.bets, turn(hand)) == ((2, 5, 0, 1), (2, 5, 10))
    assert turn(play(hand, "call")) == (3, 4, 10)
    assert start(rules, 2).bets == (5, 2)


def test_with_antes_only_play_starts_on_the_buttons_left_and_the_ante_is_the_least_bet():
    hand = start(Rules(0, 0, ante=5), 3)
    assert (hand.total_pot, hand.big_blind_seat, turn(hand)) == (15, None, (0, 0, 5))
    play(hand, "check, check, bet 5, call, fold")
    assert (actors(hand), hand.street, hand.total_pot) == ([0, 1, 2, 0, 1], "flop", 25)
    assert bounds(start(Rules(0, 0, ante=5, limit=PotLimit()), 3)) == (5, 15)


def test_a_kill_is_the_price_of_a_call_however_short_and_the_killer_acts_in_turn():
    rules = Rules(2, 4, limit=FixedLimit(), min_bet=8)
    setup = Setup(posts=[Post(3, live=8)], to_call=8)
    assert turn(start(rules, [100, 100, 100, 5, 100], setup=setup)) == (2, 8, 16)
    hand = check_down(start(rules, 5, setup=setup), "flop")
    assert (actors(hand), hand.total_pot) == ([2, 3, 4, 0, 1], 40)


def test_a_third_blind_is_owed_by_the_button_even_with_no_other_blind_posted():
    hand = start(Rules(2, 5, third_blind=2), 4, setup=Setup(blinds=(None, None)))
    assert (hand.bets, turn(hand)[:2]) == ((0, 0, 0, 2), (0, 2))


def test_after_a_chop_there_is_no_bet_and_no_pot():
    hand = start(Rules(1, 2, betting=Betting(chop=True)), 3, "fold")
    hand.chop()
    assert (hand.bets, hand.pots, hand.total_pot) == ((0, 0, 0), (), 0)
