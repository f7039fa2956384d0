"""Running it twice, bomb pots, rake, the cap, the short deck and the seven-deuce bounty."""

import pytest

from poker_rules import Action, CardError, PotLimit, Rules, Setup, ShortDeck, parse_cards
from poker_rules.hand import BoardDealt, BonusPaid, HandError, Post, RakeTaken, RunsChosen
from poker_rules.rules import BombPot, Rake, SevenDeuce, Showdown, Straddle

from ..helpers import (
    BLINDS,
    DEEP,
    DRY_BOARD,
    ROYAL_BOARD,
    actors,
    bounds,
    check_down,
    events,
    on_the,
    play,
    posts,
    pots,
    ranked,
    refused,
    showdown,
    start,
    turn,
)

TWICE, THRICE = BLINDS.replace(max_runs=2), BLINDS.replace(max_runs=3)
BOMB = Setup(bomb_pot=True)
ONE_BOARD = BLINDS.replace(bomb_pot=BombPot(200))
TWO_BOARDS = BLINDS.replace(bomb_pot=BombPot(200, boards=2))
SHORT_DECK = Rules.preset("short_deck", ante=200, big_blind=400)


def boards_dealt(hand):
    return [(dealt.board, len(dealt.cards)) for dealt in events(hand, BoardDealt)]


def test_running_it_twice_needs_everyones_consent():
    hand = start(TWICE, [500] * 3, "all in, call, call")
    assert (hand.phase, hand.to_act, hand.board) == ("consent", 0, ())
    assert list(hand.legal_actions) == [Action.run(1), Action.run(2)]
    assert hand.legal_actions.default == Action.run(1)
    refused(hand, "run 3", "too_many_runs", 2, 3)
    refused(hand, "call", "wrong_phase")
    refused(hand, "muck", "wrong_phase")
    refused(start(THRICE, 2, "all in, call"), "run 4", "too_many_runs", "at most 3")
    assert len(play(hand.copy(), "run twice, run twice, run twice").boards) == 2
    assert (play(hand, "run twice, run once").is_over, len(hand.boards)) == (True, 1)
    assert [(said.seat, said.runs) for said in events(hand, RunsChosen)] == [(0, 2), (1, 1)]


def test_the_lowest_number_of_runs_counts_and_a_folded_player_has_no_say():
    hand = start(THRICE, [500] * 3, "all in, fold, call, run twice, run thrice")
    assert [said.seat for said in events(hand, RunsChosen)] == [1, 2]
    assert len(hand.boards) == 2


def test_nobody_is_asked_while_action_is_pending_or_once_the_river_is_out():
    assert start(TWICE, [DEEP, DEEP, 300], "all in, call, call").phase == "betting"
    assert on_the("river", TWICE, [500, 500], "all in, call").is_over
    assert len(check_down(start(TWICE, 2, setup=Setup(runs=2))).boards) == 1


def test_runs_may_be_agreed_beforehand():
    for runs in 1, 2, 3:
        hand = start(THRICE, [500, 500], "all in, call", setup=Setup(runs=runs))
        assert (hand.is_over, len(hand.boards), events(hand, RunsChosen)) == (True, runs, [])


def test_cards_already_dealt_are_shared_and_each_board_is_finished_with_its_own_burns():
    hand = on_the("flop", TWICE, [500, 500], "all in, call", setup=Setup(runs=2))
    first, second = hand.boards
    assert (first[:3], hand.board) == (second[:3], first)
    assert boards_dealt(hand) == [(0, 3), (0, 1), (0, 1), (1, 1), (1, 1)]
    assert (len(hand.burned), len({*first, *second, *hand.burned})) == (5, 12)


def test_d23_a_pot_is_divided_among_boards_and_then_among_each_boards_winners():
    cards = {"hole_cards": ["AhAd", "KhKd"], "board": f"{DRY_BOARD} {ROYAL_BOARD}"}
    rules = Rules(1, 2, big_blind_ante=1, max_runs=2)
    hand = start(rules, [51, 50], "all in, call", setup=Setup(runs=2), **cards)
    assert hand.pots[0].awards_by_board == ({0: 51}, {0: 25, 1: 25})
    assert (hand.pots[0].awards, hand.stacks) == ({0: 76, 1: 25}, (76, 25))


def test_a_hand_that_wins_either_board_is_shown():
    rules = TWICE.replace(showdown=Showdown(all_in_face_up=False))
    for board in "Kc9d9h5s5c 2c3d7h8s4d", "2c3d7h8s4d Kc9d9h5s5c":
        cards = {"hole_cards": ["KhKd", "AhAd"], "board": board}
        hand = start(rules, [500, 500], "all in, call", setup=Setup(runs=2), **cards)
        assert (showdown(hand), hand.payoffs) == ("1 shows, 0 shows", (0, 0))


@pytest.mark.parametrize(
    ("players", "street", "runs"),
    [
        # What is left of 36 cards, over the 8, 4 or 2 that a run takes with its burns.
        (6, "preflop", 3),
        (7, "preflop", 2),
        (10, "preflop", 2),
        (10, "flop", 3),
        (10, "turn", 3),
    ],
)
def test_the_board_is_run_no_more_often_than_the_deck_allows(players, street, runs):
    rules = THRICE.replace(ranking=ShortDeck())
    hand = check_down(on_the(street, rules, [500] * players, "all in"))
    assert list(hand.legal_actions)[-1] == Action.run(runs)
    hand = check_down(on_the(street, rules, [500] * players, "all in", setup=Setup(runs=3)))
    assert [len(board) for board in hand.boards] == [5] * runs


@pytest.mark.parametrize(
    ("players", "street", "runs"),
    [
        (5, "flop", 3),
        (6, "flop", 2),
        (8, "flop", 2),
        (9, "flop", 1),
        (8, "turn", 3),
        (9, "turn", 2),
        (10, "turn", 2),
    ],
)
def test_a_double_board_takes_twice_the_cards_for_each_run(players, street, runs):
    rules = TWO_BOARDS.replace(ranking=ShortDeck(), max_runs=3)
    hand = check_down(start(rules, [500] * players, setup=Setup(bomb_pot=True, runs=3)), street)
    assert [len(board) for board in check_down(play(hand, "all in")).boards] == [5] * 2 * runs


def test_a_bomb_pot_has_equal_antes_no_blinds_and_starts_on_the_flop():
    rules = ONE_BOARD.replace(ante=5, big_blind_ante=100, straddle=Straddle(compulsory=True))
    hand = start(rules, [DEEP, 0, DEEP, DEEP], button=2, setup=BOMB)
    assert posts(hand) == [(3, "ante", 200), (0, "ante", 200), (2, "ante", 200)]
    assert (hand.street, hand.small_blind_seat, hand.big_blind_seat) == ("flop", None, None)
    assert (turn(hand), pots(hand)) == ((3, 0, 100), [(600, (0, 2, 3))])


def test_other_hands_under_those_rules_are_ordinary():
    hand = start(TWO_BOARDS, 3, setup=Setup(absent=[2]))
    assert (hand.street, hand.bets, hand.boards) == ("preflop", (50, 100, 0), ((),))


def test_a_short_bomb_ante_makes_a_side_pot():
    hand = start(ONE_BOARD, [DEEP, 50, DEEP], setup=BOMB)
    assert pots(hand) == [(150, (0, 1, 2)), (300, (0, 2))]


@pytest.mark.parametrize(
    "facts", [{"blinds": (0, 1)}, {"straddles": [2]}, {"posts": [Post(2, live=100)]}]
)
def test_a_bomb_pot_refuses_live_blinds(facts):
    with pytest.raises(HandError, match="bomb pot has no blinds") as caught:
        start(ONE_BOARD, 3, setup=Setup(bomb_pot=True, **facts))
    assert caught.value.code == "bad_setup"


def test_a_double_board_has_one_burn_a_street_and_half_the_pot_for_each_board():
    cards = {"hole_cards": ["AhAd", "KhKd", "QhQd"], "board": "2c3d7h Kc9d9h 8s 5s 4d 5c"}
    hand = check_down(start(TWO_BOARDS, 3, setup=BOMB, **cards))
    assert hand.boards == (parse_cards(DRY_BOARD), parse_cards("Kc9d9h5s5c"))
    assert boards_dealt(hand) == [(0, 3), (1, 3), (0, 1), (1, 1), (0, 1), (1, 1)]
    assert (len(hand.burned), hand.pots[0].awards_by_board) == (3, ({0: 300}, {1: 300}))


def raked(rake, each, chip=1):
    """The rake on a heads-up pot to which each player gave this much."""
    rules = Rules(chip, 2 * chip, smallest_chip=chip, rake=rake)
    return start(rules, [each, each], "all in, call").rake


@pytest.mark.parametrize(
    ("rake", "pot", "taken"),
    [
        (Rake(0.1, cap=6), 50, 5),
        (Rake(0.1, cap=6), 200, 6),
        (Rake(0.1), 200, 20),
        (Rake(0.05), 58, 2),
        (Rake(0.05, rounding="nearest"), 48, 2),
        (Rake(0.05, rounding="nearest"), 50, 3),
        (Rake(0.05, rounding="up"), 40, 2),
        (Rake(0.05, rounding="up"), 42, 3),
        (Rake(0.01, rounding="nearest"), 148, 1),
        (Rake(0.2, rounding="up"), 6, 2),
        (Rake(0.2, rounding="nearest"), 12, 2),
        (Rake(0.2), 14, 2),
        (Rake(0.07, rounding="up"), 100, 7),
        (Rake(0.29), 100, 29),
        (Rake(0), 100, 0),
    ],
)
def test_the_rake_is_the_exact_rate_rounded_and_capped(rake, pot, taken):
    assert raked(rake, pot // 2) == taken


def test_the_rake_is_rounded_to_the_smallest_chip():
    assert [raked(Rake(0.1, rounding=way), 40, chip=5) for way in ("down", "up")] == [5, 10]


def test_the_rake_is_taken_after_the_refund_and_before_the_split():
    rules = BLINDS.replace(rake=Rake(0.05))
    hand = on_the("flop", rules, [DEEP, 50], "bet 5000, call", board=ROYAL_BOARD)
    (pot,) = hand.pots
    assert (pot.amount, pot.rake, pot.awards) == (300, 15, {0: 143, 1: 142})
    assert (hand.rake, hand.payoffs) == (15, (-7, -8))


@pytest.mark.parametrize(("no_flop_no_drop", "taken"), [(True, 0), (False, 25)])
def test_a_hand_that_ends_before_the_flop_is_not_raked_by_default(no_flop_no_drop, taken):
    rules = BLINDS.replace(rake=Rake(0.1, no_flop_no_drop=no_flop_no_drop))
    assert start(rules, 3, "raise to 300, fold, fold").rake == taken


@pytest.mark.parametrize(("cap", "taken"), [(None, [15, 11]), (20, [15, 5]), (10, [10, 0])])
def test_the_rake_is_rounded_and_capped_once_a_hand_from_the_main_pot_on(cap, taken):
    rules = Rules(1, 2, rake=Rake(0.1, cap=cap))
    hand = start(rules, [52, 106, 106], "all in, call, call")
    assert [(pot.amount, pot.rake) for pot in hand.pots] == list(
        zip((156, 108), taken, strict=True)
    )
    assert [event.amount for event in events(hand, RakeTaken)] == list(filter(None, taken))


def test_the_rake_never_exceeds_a_pot():
    rules = Rules(5, 10, smallest_chip=5, rake=Rake(0.1, rounding="up"))
    hand = check_down(start(rules, [1, DEEP, DEEP]))
    assert [(pot.amount, pot.rake) for pot in hand.pots] == [(3, 3), (18, 2)]


def test_what_a_tiny_side_pot_cannot_pay_of_the_rake_comes_from_the_main_pot():
    rules = Rules(5, 10, smallest_chip=5, rake=Rake(0.1, rounding="up"))
    hand = start(rules, [50, 51, 51], "all in, call, call")
    assert [(pot.amount, pot.rake) for pot in hand.pots] == [(150, 18), (2, 2)]


def test_at_the_cap_a_player_is_all_in_and_keeps_the_rest():
    hand = start(Rules(1, 2, ante=1, cap=40), [100, 30, 500], **ranked(1, 2, 3))
    assert (bounds(hand), hand.stacks) == ((4, 39), (98, 27, 499))
    refused(hand, "raise to 40", "not_enough_chips", 39)
    play(hand, "all in, call, call")
    assert (hand.is_over, hand.stacks, hand.payoffs) == (True, (170, 0, 460), (70, -30, -40))


def test_the_cap_spans_the_streets():
    hand = start(Rules(1, 2, cap=40, limit=PotLimit()), 2, "raise to 6, call, bet 12, call")
    assert bounds(hand) == (2, 22)


def test_in_short_deck_all_ante_200_the_button_400_and_a_call_is_to_400():
    hand = start(SHORT_DECK, [1000] * 4)
    assert (hand.small_blind_seat, hand.big_blind_seat) == (None, 3)
    assert (hand.stacks, hand.bets) == ((800, 800, 800, 600), (200, 200, 200, 400))
    assert turn(hand) == (0, 200, 800)
    assert turn(play(hand, "call, call, call")) == (3, 0, 800)
    assert (turn(play(hand, "check")), pots(hand)) == ((0, 0, 200), [(1600, (0, 1, 2, 3))])


def test_or_all_pay_a_dead_ante_and_the_button_a_blind_on_top():
    hand = start(SHORT_DECK.replace(live_antes=False), [1000] * 4)
    assert (hand.stacks, hand.bets) == ((800, 800, 800, 400), (0, 0, 0, 400))
    assert turn(hand) == (0, 400, 800)


def test_a_short_deck_bomb_pot_has_dead_antes():
    hand = start(SHORT_DECK.replace(bomb_pot=BombPot(500)), 3, setup=BOMB)
    assert posts(hand) == [(seat, "ante", 500) for seat in range(3)]


def test_heads_up_the_button_blind_is_last_on_every_street():
    assert actors(check_down(start(SHORT_DECK, 2), "turn")) == [0, 1, 0, 1]


def test_short_deck_deals_no_card_under_a_six_to_at_most_nine():
    hand = check_down(start(SHORT_DECK, 9))
    assert min(card.rank for card in sum(hand.hole_cards, hand.board + hand.burned)) == 6
    with pytest.raises(HandError, match="2 to 9"):
        start(SHORT_DECK, 10)
    with pytest.raises(CardError, match="5s") as caught:
        start(SHORT_DECK, 2, hole_cards=["As5s", None])
    assert caught.value.code == "not_in_deck"


@pytest.mark.parametrize(
    ("board", "better", "worse", "ranking"),
    [
        ("Kh Kd 9h 7h 6c", "Ah Jh", "Ks 9c", ShortDeck()),
        ("7h 8d 9c Ks Qd", "As 6c", "Kh Kd", ShortDeck()),
        ("7h 8d 9c Ks Qd", "Ts 6d", "As 6c", ShortDeck()),
        ("7h 8d 9c Ks Qd", "Kh Kd", "As 6c", ShortDeck(trips_beat_straight=True)),
    ],
)
def test_short_deck_hands_are_judged_by_its_own_order(board, better, worse, ranking):
    rules = SHORT_DECK.replace(ranking=ranking)
    hand = check_down(start(rules, 2, hole_cards=[worse, better], board=board))
    assert list(hand.pots[0].awards) == [1]


def bluff_with(cards, stacks=(DEEP, DEEP, DEEP), **bounty):
    rules = BLINDS.replace(bonuses=[SevenDeuce(500, **bounty)])
    return start(rules, stacks, "raise to 300, fold, fold", hole_cards={2: cards})


def test_a_win_with_seven_deuce_is_shown_and_collects_from_everyone_dealt_in():
    hand = bluff_with("7s 2d")
    assert (hand.bonuses, hand.payoffs) == ((-500, -500, 1000), (-550, -600, 1150))
    assert (showdown(hand), hand.pots[0].awards) == ("2 shows", {2: 250})


def test_the_bounty_is_capped_by_what_the_payer_has_left():
    assert bluff_with("2d 7s", (130, DEEP, DEEP)).bonuses == (-80, -500, 580)


def test_other_cards_collect_nothing_and_stay_hidden():
    assert (bluff_with("7s 3d").bonuses, bluff_with("7s 3d").shown) == ((0, 0, 0), ())
    assert bluff_with("7s 2s").bonuses[2] == 1000
    assert bluff_with("7s 2s", offsuit_only=True).bonuses[2] == 0
    assert bluff_with("7s 2d", offsuit_only=True).bonuses[2] == 1000


def test_only_the_whole_main_pot_earns_the_bounty():
    rules = BLINDS.replace(bonuses=[SevenDeuce(500)])
    split = check_down(start(rules, 2, hole_cards=["7s2d", None], board=ROYAL_BOARD))
    cards = {"hole_cards": ["7s2d", "KhQd", "AhAd"], "board": "7c 9d 4h 3s Jc"}
    side_pot = check_down(start(rules, [DEEP, DEEP, 60], **cards))
    assert (split.bonuses, side_pot.bonuses) == ((0, 0), (0, 0, 0))


def test_a_hand_already_shown_is_not_shown_again_and_a_busted_player_pays_nothing():
    rules = BLINDS.replace(bonuses=[SevenDeuce(500)])
    cards = {"hole_cards": ["7s2d", "KhQd", "AhTd"], "board": "7c 9d 4h 3s 2c"}
    hand = check_down(start(rules, [DEEP, DEEP, 60], **cards))
    assert showdown(hand) == "0 shows, 1 shows, 2 shows"
    assert [(paid.payer, paid.payee, paid.amount) for paid in events(hand, BonusPaid)] == [
        (1, 0, 500)
    ]
