"""Who shows, in what order, who may muck, and whose cards win."""

import pytest

from poker_rules import Action, IllegalActionError, Rules, evaluate, parse_cards
from poker_rules.hand import BoardDealt, PotAwarded, Shown
from poker_rules.rules import Showdown

from ..helpers import (
    BLINDS,
    DEEP,
    ROYAL_BOARD,
    check_down,
    events,
    fails,
    on_the,
    play,
    pots,
    ranked,
    refused,
    showdown,
    start,
)

CASH = BLINDS.replace(showdown=Showdown(all_in_face_up=False))


def board_when_shown(hand):
    """How many board cards were out when the first hand was turned up."""
    first = events(hand, Shown)[0].number
    return sum(len(dealt.cards) for dealt in events(hand, BoardDealt) if dealt.number < first)


@pytest.mark.parametrize(
    ("board", "hole_cards", "payoffs", "hand_name"),
    [
        ("2c3d4h9sKd", ["Ah5s", "KhQc"], (100, -100), "straight"),
        ("5c6d7h8s9c", ["KhQd", "2d3h"], (0, 0), "straight"),
        ("QdJd9dKc6d", ["5dAh", "Qc7d"], (-100, 100), "flush"),
        ("8c8d5h5s2c", ["ThTd", "Ah3d"], (100, -100), "two_pair"),
        ("9c9d5h3s2c", ["AhJd", "AsTd"], (100, -100), "one_pair"),
        ("AcAdKhQsJc", ["3h2d", "9s8d"], (0, 0), "one_pair"),
        ("AcKdQh7s2c", ["Js9h", "Jd9d"], (0, 0), "high_card"),
    ],
)
def test_cards_speak_and_neither_a_sixth_card_nor_a_suit_breaks_a_tie(
    board, hole_cards, payoffs, hand_name
):
    hand = check_down(start(BLINDS, 2, hole_cards=hole_cards, board=board))
    assert hand.payoffs == payoffs
    assert events(hand, PotAwarded)[0].rank.category.name.lower() == hand_name


def test_the_last_player_left_wins_without_showing():
    hand = on_the("river", BLINDS, 2, "bet 100, fold")
    assert (hand.shown, events(hand, PotAwarded)[0].rank) == ((), None)


def test_the_last_river_aggressor_shows_first_and_then_clockwise():
    hand = on_the("river", BLINDS, 3, "bet 100, raise to 200, call, call", **ranked(1, 3, 2))
    assert showdown(hand) == "1 shows, 2 shows, 0 shows"


def test_after_check_bet_call_the_button_shows_first():
    hand = on_the("river", BLINDS, 2, "check, bet 100, call", **ranked(1, 2))
    assert showdown(hand) == "1 shows, 0 shows"


def test_with_no_river_bet_the_first_seat_shows_first_whoever_bet_earlier():
    hand = on_the("turn", BLINDS, 4, "fold, check, bet 100, call, call", **ranked(4, 3, 2, 1))
    assert showdown(check_down(hand)) == "1 shows, 2 shows, 3 shows"


def test_a_hand_that_cannot_win_or_tie_is_mucked_unseen():
    hand = check_down(start(BLINDS, 5, **ranked(2, 3, 2, 1, 4)))
    assert showdown(hand) == "0 shows, 1 mucks, 2 shows, 3 shows, 4 mucks"
    assert hand.live == (0, 2, 3)
    assert hand.view().hole_cards[1] == ()


def test_t43_the_river_aggressor_is_seen_and_a_beaten_caller_is_not():
    actions = "bet 1000, call, raise to 5000, call, call, call"
    hand = on_the("river", BLINDS, 4, actions, **ranked(2, 3, 1, 4))
    assert showdown(hand) == "2 shows, 3 mucks, 0 mucks, 1 mucks"


def test_playing_the_board_shows_both_cards():
    hand = check_down(start(BLINDS, 2, hole_cards=["2c3d", "4h5h"], board=ROYAL_BOARD))
    assert [shown.cards for shown in hand.shown] == [parse_cards("2c3d"), parse_cards("4h5h")]
    assert hand.shown[1].ranks == (evaluate(ROYAL_BOARD),)
    assert hand.shown[1].best_fives == (parse_cards(ROYAL_BOARD),)


def test_t42_an_all_in_called_on_the_turn_is_face_up_before_the_river():
    hand = on_the("turn", BLINDS, [DEEP, 500], "check, all in, call", **ranked(2, 1))
    assert (showdown(hand), board_when_shown(hand)) == ("1 shows, 0 shows", 4)


def test_t42_but_not_while_two_players_can_still_bet():
    hand = start(BLINDS, [900, DEEP, 300], "all in, call, call, check, check", **ranked(1, 2, 3))
    assert hand.shown == ()
    play(hand, "all in, call")
    assert (showdown(hand), board_when_shown(hand)) == ("0 shows, 1 shows, 2 shows", 4)


def test_t42_after_a_checked_river_all_show_and_the_side_pot_is_paid_first():
    hand = start(BLINDS, [DEEP, DEEP, 700], "all in, call, call", **ranked(2, 3, 1))
    play(hand, "check, check, bet 1000, call, check, check")
    assert (showdown(hand), board_when_shown(hand)) == ("0 shows, 1 shows, 2 shows", 5)
    assert [(won.seat, won.amount) for won in events(hand, PotAwarded)] == [(0, 2000), (2, 2100)]


def test_in_a_cash_game_all_in_hands_stay_down_and_the_all_in_bettor_shows_first():
    hand = on_the("flop", CASH, [DEEP, 500], "check, all in, call", **ranked(2, 1))
    assert (showdown(hand), board_when_shown(hand)) == ("1 shows, 0 mucks", 5)


def test_players_in_a_side_pot_show_before_a_shorter_all_in():
    hand = check_down(start(CASH, [40, DEEP, DEEP], **ranked(1, 2, 3)))
    assert showdown(hand) == "1 shows, 2 mucks, 0 shows"
    hand = start(CASH, [100, 300, DEEP, DEEP], "raise to 500, call", **ranked(1, 2, 3, 4))
    assert showdown(check_down(hand)) == "2 shows, 3 mucks, 1 shows, 0 shows"


def test_a_side_pot_with_one_claimant_does_not_move_him_up():
    hand = start(
        CASH, [100, DEEP, DEEP], "raise to 300, call, call, check, fold", **ranked(1, 2, 3)
    )
    assert showdown(hand) == "0 shows, 1 mucks"
    assert [pot.awards for pot in hand.pots] == [{0: 300}, {1: 400}]
    assert [won.rank is None for won in events(hand, PotAwarded)] == [True, False]


def asked_to_show(rules=BLINDS, stacks=3, places=(1, 2, 3)):
    return check_down(start(rules, stacks, manual_showdown=True, **ranked(*places)))


def test_a_manual_showdown_asks_each_player_in_turn():
    hand = asked_to_show()
    assert (hand.phase, hand.to_act) == ("showdown", 0)
    assert list(hand.legal_actions) == [Action.show(), Action.muck()]
    assert hand.legal_actions.default == Action.show()
    refused(hand, "check", "wrong_phase", "show, muck")
    refused(hand, "run twice", "wrong_phase")
    assert showdown(play(hand, "show, show, muck")) == "0 shows, 1 shows, 2 mucks"
    assert hand.payoffs == (200, -100, -100)


def test_mucking_the_best_hand_forfeits_it():
    assert play(asked_to_show(), "muck, show, show").payoffs == (-100, 200, -100)


def test_if_all_others_muck_the_last_hand_wins_unseen():
    hand = play(asked_to_show(), "muck, muck")
    assert (hand.is_over, hand.shown, hand.payoffs) == (True, (), (-100, -100, 200))


def test_a_muck_does_not_merge_the_pots():
    hand = play(asked_to_show(CASH, [DEEP, DEEP, 60], (2, 3, 1)), "show, show, muck")
    assert pots(hand) == [(180, (0, 1, 2)), (80, (0, 1))]
    assert hand.payoffs == (160, -100, -60)


def test_a_side_pot_stays_with_its_last_claimant_though_he_mucks():
    hand = play(asked_to_show(CASH, [DEEP, DEEP, 60]), "muck, muck")
    assert [pot.awards for pot in hand.pots] == [{2: 180}, {1: 80}]


def test_with_a_player_all_in_nobody_may_muck():
    hand = asked_to_show(BLINDS, [DEEP, 100], (1, 2))
    assert (hand.board, list(hand.legal_actions)) == ((), [Action.show()])
    refused(hand, "muck", "cannot_muck")
    assert play(hand, "show, show").payoffs == (100, -100)


def test_a_show_that_names_cards_must_name_the_players_own_two():
    hand = asked_to_show()
    refused(hand, "show As", "wrong_cards", "both")
    refused(hand, "show As Kd", "wrong_cards")
    assert play(hand, "show Ah As").shown[0].cards == parse_cards("Ah As")


def test_there_is_no_show_or_muck_while_the_betting_lasts():
    hand = start(BLINDS, 2, manual_showdown=True)
    refused(hand, "show", "wrong_phase", "fold, call 50")
    refused(hand, "muck", "wrong_phase")
    fails(hand, lambda: hand.show(0), IllegalActionError, "wrong_phase")


def test_after_the_hand_a_player_may_show_one_card_and_then_the_other():
    hand = start(Rules(1, 2), 2, "fold", **ranked(1, 2))
    hand.show(1, "Kh")
    assert hand.view().hole_cards == ((), parse_cards("Kh"))
    hand.show(1)
    hand.show(1)
    assert [shown.cards for shown in events(hand, Shown)] == [
        parse_cards("Kh"),
        parse_cards("Kh Ks"),
    ]
    assert (hand.payoffs, hand.board, hand.shown[0].ranks) == ((1, -1), (), ())
    fails(hand, lambda: hand.show(0, "Qd"), IllegalActionError, "wrong_cards")
