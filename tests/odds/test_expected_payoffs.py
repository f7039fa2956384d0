from itertools import combinations

import numpy as np
import pytest

from poker_rules.cards import Card, parse_cards
from poker_rules.hand import Action, Hand, Phase, Setup
from poker_rules.odds import OddsError, equity, expected_payoffs
from poker_rules.rules import BombPot, Rake, Rules, Variant

RULES = Rules(small_blind=6, big_blind=12)
HOLES = ["AhKh", "QsQd", "9s8s", "AdKd"]
STACKS = [120, 240, 480, 600]  # every pot splits evenly, so no odd chip blurs the average


def all_in_on(street_cards, board, rules=RULES, **more):
    hand = Hand(rules, STACKS, hole_cards=HOLES, board=board, rng=1, **more)
    while hand.legal_actions and len(hand.board) < street_cards:
        hand.act(hand.legal_actions.check_or_call)
    for _ in STACKS:
        hand.act(Action.all_in())
    return hand


@pytest.mark.parametrize("rules", [RULES, Rules(6, 12, rake=Rake(0.1, cap=60))])
@pytest.mark.parametrize("known", ["2h 7d Ts", "2h 7d Ts Jh", "2h 7d Ts Jh 3c"])
def test_it_is_the_average_of_playing_out_every_board(rules, known):
    board = parse_cards(known)
    stub = set(map(Card, range(52))) - {*board, *parse_cards("".join(HOLES))}
    endings = [
        all_in_on(len(board), board + rest, rules) for rest in combinations(stub, 5 - len(board))
    ]
    average = np.mean([hand.payoffs for hand in endings], axis=0)
    assert len(endings[0].pots) == 3
    waiting = all_in_on(len(board), board, rules, manual_deal=True)
    for hand in (endings[0], endings[-1].view(), waiting):
        assert expected_payoffs(hand) == pytest.approx(average)


def test_a_preflop_all_in_is_worth_its_equity_however_often_it_is_run():
    hand = Hand(Rules(1, 2, max_runs=2), [100, 300, 50], hole_cards=HOLES[:3], setup=Setup(runs=2))
    for action in (Action.fold(), Action.all_in(), Action.call()):
        hand.act(action)
    assert len(hand.boards) == 2
    for dead in ("", HOLES[2]):
        share = equity(HOLES[:2], dead=dead).equities[0]
        expected = (200 * share - 100, 100 - 200 * share, 0)
        assert expected_payoffs(hand, dead=dead) == pytest.approx(expected)


def test_each_board_of_a_bomb_pot_decides_half():
    def play(rest):
        rules = Rules(1, 2, bomb_pot=BombPot(ante=4, boards=2))
        board = parse_cards("2h 7h Ts 3c 4d 9c Jc 5s") + rest
        hand = Hand(rules, [40, 40], hole_cards=HOLES[:2], board=board, setup=Setup(bomb_pot=True))
        for action in (Action.check(), Action.check(), Action.all_in(), Action.call()):
            hand.act(action)
        return hand

    stub = sorted(set(map(Card, range(52))) - set(parse_cards("AhKhQsQd 2h7hTs3c4d9cJc5s")))
    # Each river comes once on each board, which is all that an average of halves depends on.
    endings = [play((stub[i], stub[i - 1])) for i in range(len(stub))]
    average = np.mean([hand.payoffs for hand in endings], axis=0)
    assert expected_payoffs(endings[0]) == pytest.approx(average)


def test_a_hand_won_without_a_showdown_is_worth_what_it_paid():
    hand = Hand(RULES, [100, 0, 100])
    hand.act(Action.fold())
    assert expected_payoffs(hand.view()) == hand.payoffs == (6, 0, -6)


def test_a_hand_mucked_unseen_has_no_claim():
    hand = Hand(RULES, [100, 100], hole_cards=HOLES[:2], board="Ac 7d 9h 2s 3s")
    while not hand.is_over:
        hand.act(hand.legal_actions.check_or_call)
    assert hand.view().hole_cards[1] == ()
    assert expected_payoffs(hand.view()) == expected_payoffs(hand) == (12, -12)


def test_it_needs_the_betting_over_and_the_cards_known():
    between_streets = Hand(RULES, [100, 100], hole_cards=HOLES[:2], manual_deal=True)
    between_streets.act(Action.call())
    between_streets.act(Action.check())
    for hand in (Hand(RULES, STACKS), Hand(RULES, [6, 12], manual_deal=True), between_streets):
        with pytest.raises(OddsError, match="betting is not over"):
            expected_payoffs(hand)
    with pytest.raises(OddsError, match="cards are not known"):
        expected_payoffs(all_in_on(0, None, manual_showdown=True).view(0))
    with pytest.raises(OddsError, match="not a str"):
        expected_payoffs("AhKh")


def played_out(variant, holes, board, all_in_with, **more):
    """Checked down to a board of this size, then all-in. Each discards the last cards dealt."""
    hand = Hand(Rules(6, 12, variant=variant), STACKS[:3], hole_cards=holes, board=board, **more)
    while legal := hand.legal_actions:
        if hand.phase is Phase.BETTING and len(hand.board) >= all_in_with:
            hand.act(Action.all_in())
        else:
            hand.act(legal.check_or_call)
    return hand


@pytest.mark.parametrize(
    "variant",
    [
        Variant(4, must_play=2),
        Variant(5, must_play=2, low=8),
        Variant(low=8),
        Variant(must_play=2),
        Variant(3),
        Variant(3, discards=1),
        Variant(4, discards=2, discard_street="flop"),
        Variant(5, must_play=2, discards=1, low=8),
    ],
    ids=lambda variant: variant.name,
)
def test_in_every_game_it_is_the_average_of_playing_out_every_river(variant):
    dealt = ["Ah 3h Kd Kc 9h", "As 3d Qs Js 9d", "7s 7c 4h 6h 9c"]
    holes = [parse_cards(cards)[: variant.hole_cards] for cards in dealt]
    turn = parse_cards("2h 7d Ts Jh")
    stub = set(map(Card, range(52))).difference(turn, *holes)
    endings = [played_out(variant, holes, (*turn, river), 4) for river in stub]
    average = np.mean([hand.payoffs for hand in endings], axis=0)
    assert len({hand.payoffs for hand in endings}) > 1
    for hand in endings[0], played_out(variant, holes, turn, 4, manual_deal=True):
        assert expected_payoffs(hand) == pytest.approx(average)


def test_each_board_of_double_board_omaha_is_halved_apart():
    variant, holes = Variant(4, must_play=2, low=8, boards=2), ["Ah3hKdKc", "As3dQsJs", "7s7c4h6h"]
    turns = parse_cards("2h 7d Ts 5c 8d Qh Jh Ks")
    stub = sorted(set(map(Card, range(52))).difference(turns, *map(parse_cards, holes)))
    rivers = [(stub[i], stub[i - 1]) for i in range(len(stub))]
    endings = [played_out(variant, holes, turns + two, 4) for two in rivers]
    average = np.mean([hand.payoffs for hand in endings], axis=0)
    assert expected_payoffs(endings[0]) == pytest.approx(average)


def test_an_all_in_before_the_discards_is_worth_what_is_kept_on_the_flop():
    variant, holes = Variant(3, discards=1, discard_street="flop"), ["AhKh3h", "QsQd4h", "9s8s5h"]
    for flop in "", "2h 7h Ts":
        hand = Hand(
            Rules(6, 12, variant=variant), [120] * 3, hole_cards=holes, board=flop, manual_deal=True
        )
        for _ in holes:
            hand.act(Action.all_in())
        with pytest.raises(OddsError, match="Crazy Pineapple wait for the discards"):
            expected_payoffs(hand)
    while hand.phase is Phase.DISCARD:
        hand.act(hand.legal_actions.default)
    for seen, dead in (hand, "3h 4h 5h"), (hand.view(1), "4h"), (hand.view(), ""):
        shares = equity([cards[:4] for cards in holes], flop, dead=dead).equities
        assert expected_payoffs(seen) == pytest.approx([360 * share - 120 for share in shares])
    assert expected_payoffs(hand, dead="4h") == expected_payoffs(hand)
