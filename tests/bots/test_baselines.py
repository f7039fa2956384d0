import random
from collections import Counter

import pytest

from poker_rules import Action, Hand, IllegalActionError, Phase, Rules, Setup
from poker_rules.bots import always_call, bot_rng, equity_bot, play_match, random_bot
from poker_rules.rules import BombPot

from .players import EVERY_GAME

BASELINES = [always_call, random_bot, equity_bot]


@pytest.mark.parametrize("game", EVERY_GAME)
def test_the_baselines_play_legally_under_any_rules(game):
    result = play_match([*BASELINES, random_bot], 8, rules=EVERY_GAME[game], rng=1)
    assert (result.hands, result.faults) == (8, ())


@pytest.mark.parametrize("bot", BASELINES)
def test_a_baseline_answers_consent_and_showdown_questions(bot):
    hand = Hand(Rules.preset("cash_room"), [2, 2], manual_showdown=True)
    hand.act(Action.call())
    asked = set()
    while not hand.is_over:
        asked.add(hand.phase)
        hand.act(bot(hand.view(hand.to_act)))
    assert asked == {Phase.CONSENT, Phase.SHOWDOWN}


@pytest.mark.parametrize("bot", [random_bot, equity_bot])
@pytest.mark.parametrize("seat", [0, None])
def test_a_baseline_asked_out_of_turn_says_so(bot, seat):
    with pytest.raises(IllegalActionError, match="not your turn"):
        bot(Hand(Rules(), [9, 9]).view(seat))


def test_the_random_bot_folds_calls_and_raises_alike():
    view = Hand(Rules(), [200, 200]).view(1)
    actions = [random_bot(view) for _ in range(1800)]
    # 600 each, give or take 20; unseeded, so the bounds are seven times that.
    assert all(460 < Counter(a.kind for a in actions)[k] < 740 for k in ("fold", "call", "raise"))
    assert {action.amount for action in actions} == {0, 4, 5, 6}


def facing(cards, board, bet, rules=None):
    hand = Hand(rules or Rules(), [500, 500], hole_cards=[None, cards], board=board)
    while len(hand.board) < 5:
        hand.act(hand.legal_actions.check_or_call)
    hand.act(Action.bet(bet) if bet else Action.check())
    return equity_bot(hand.view(1)).kind


@pytest.mark.parametrize(
    ("cards", "board", "bet", "kind"),
    [
        ("AsKs", "Qs Js Ts 2d 7c", 20, "raise"),
        ("AsKs", "Qs Js Ts 2d 7c", 0, "bet"),
        ("2c3d", "Ks Qh 9s 7d 5c", 2, "fold"),
        ("2c3d", "Ks Qh 9s 7d 5c", 0, "check"),
        # The pot is sure to be split, which is more than any bet asks.
        ("2c3d", "As Ks Qs Js Ts", 400, "call"),
    ],
)
def test_the_equity_bot_weighs_its_hand_against_the_price(cards, board, bet, kind):
    assert facing(cards, board, bet) == kind


def test_the_equity_bot_judges_by_the_ranking_in_force():
    # A-6-7-8-9 is a straight only in the short deck; elsewhere this is ace high.
    assert facing("Ac6d", "7s 8h 9c Qd Ks", 400, Rules.preset("short_deck")) != "fold"
    assert facing("4c6d", "7s 8h 9c Qd Ks", 400) == "fold"


def test_the_equity_bot_looks_at_both_boards():
    rules, boards = Rules(bomb_pot=BombPot(5, boards=2)), "KsQh9s 2d2h2s"
    hand = Hand(
        rules, [99, 99], hole_cards=[None, "2c3d"], board=boards, setup=Setup(bomb_pot=True)
    )
    hand.act(Action.bet(20))
    assert equity_bot(hand.view(1)) != Action.fold()


def test_the_equity_bot_plays_two_cards_of_four_in_omaha():
    # One spade makes a royal flush in hold'em, and nothing in Omaha.
    assert facing("As2d", "Ks Qs Js Ts 7c", 4) == "raise"
    assert facing("As2d3c4h", "Ks Qs Js Ts 7c", 4, Rules.preset("omaha")) == "fold"


def test_the_equity_bot_counts_the_low_half():
    assert facing("Ac2dTh9h", "3s 4h 8c Ks Kd", 4, Rules.preset("omaha")) == "fold"
    assert facing("Ac2dTh9h", "3s 4h 8c Ks Kd", 4, Rules.preset("omaha_hi_lo")) == "call"


def test_the_equity_bot_keeps_its_best_cards():
    hand = Hand(Rules.preset("pineapple"), [9, 9], hole_cards=["2c As Ah", None])
    assert equity_bot(hand.view(0)) == Action.discard("2c")


@pytest.mark.slow
def test_the_equity_bot_beats_the_other_two():
    for other in always_call, random_bot:
        result = play_match([equity_bot, other], 400, stacks=40, rng=1, duplicate=True)
        assert result.scores["equity_bot"].interval[0] > 0


def test_outside_a_match_the_source_is_the_systems_and_the_global_one_is_never_used():
    before = random.getstate()
    play_match(BASELINES, 3, rng=1)
    assert isinstance(bot_rng(), random.SystemRandom)
    assert random.getstate() == before
