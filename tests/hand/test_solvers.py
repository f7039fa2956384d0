"""What a solver asks of a hand: a key for the betting, a start in mid-hand, and fewer sizes."""

import pytest

from poker_rules import (
    Action,
    FixedLimit,
    Hand,
    IllegalActionError,
    PokerError,
    Rules,
    Setup,
    Street,
)
from poker_rules.hand import Acted, Forfeited, Posted
from poker_rules.hand._internal import full_raise, nearest_wager, refunds, turns
from tests.hand.helpers import BLINDS, on_the, play, start, turn


def tree(hand):
    yield hand
    for action in hand.legal_actions if hand.street in ("preflop", "flop") else ():
        child = hand.copy()
        child.act(action)
        yield from tree(child)


def public_betting(hand):
    told = (event for event in hand.events if isinstance(event, Posted | Acted | Forfeited))
    return tuple(str(event) for event in told)


@pytest.mark.parametrize(
    ("rules", "stacks"),
    [(Rules(1, 2), [7, 5, 6]), (Rules(1, 2, ante=1, limit=FixedLimit(cap=2)), [13, 13, 4])],
)
def test_betting_keys_are_equal_exactly_when_the_betting_is(rules, stacks):
    hands = [each for seed in (1, 2) for each in tree(Hand(rules, stacks, rng=seed))]
    pairs = {(hand.betting_key, public_betting(hand)) for hand in hands}
    assert len(pairs) == len(hands) // 2 > 100
    assert len(pairs) == len({key for key, _ in pairs}) == len({told for _, told in pairs})
    for hand in hands[::7]:
        assert type(hand.betting_key) is bytes
        assert {hand.view(seat).betting_key for seat in (None, 0, 1)} == {hand.betting_key}


def test_a_betting_key_knows_an_all_in_as_what_it_came_to():
    keys = {start(BLINDS, [900] * 2, line).betting_key for line in ("all in", "raise to 900")}
    assert len(keys) == 1


def test_a_fold_out_of_turn_changes_the_betting_key():
    hand = start(BLINDS, 3)
    before = hand.betting_key
    hand.forfeit(0)
    assert hand.betting_key != before


@pytest.mark.parametrize(
    ("board", "street"), [("2c7d9h", "flop"), ("2c7d9hJs", "turn"), ("2c7d9hJs3d", "river")]
)
def test_a_spot_starts_on_the_street_that_its_board_has_reached(board, street):
    hand = Hand.from_spot(Rules(1, 2), [90, 70], pot=20, board=board)
    assert (hand.street, hand.total_pot, hand.stacks, hand.bets) == (street, 20, (90, 70), (0, 0))
    assert "".join(map(str, hand.board)) == board
    assert turn(hand) == (0, 0, 2)
    assert hand.legal_actions.pot_wager(0.5) == Action.bet(10)


def test_the_payoffs_of_a_spot_add_up_to_its_pot():
    cards = {"hole_cards": ["AsAh", "KsKh", "QsQh"], "board": "2c7d9hJs3d"}
    hand = Hand.from_spot(Rules(1, 2), [30, 90, 90], pot=20, street=Street.TURN, **cards)
    assert len(hand.board) == 4
    play(hand, "all in, all in, call")
    assert hand.payoffs == (20 + 60, -30 + 60, -90)


@pytest.mark.parametrize(
    "options", [{"pot": -1}, {"pot": 2.5}, {"pot": 9, "street": "sixth"}, {"pot": 9, "board": "2x"}]
)
def test_a_spot_that_cannot_be_is_refused(options):
    with pytest.raises(PokerError):
        Hand.from_spot(Rules(1, 2), [90, 90], **options)


def test_a_hand_that_starts_late_has_no_blinds():
    with pytest.raises(PokerError, match="no blinds"):
        Hand(Rules(1, 2), [90, 90], setup=Setup(street=Street.TURN, blinds=(0, 1)))


def test_wagers_that_put_every_opponent_all_in_are_merged_on_request():
    legal = on_the("flop", BLINDS, [5000, 250, 300]).legal_actions
    sizes = [0.5, 1, 2]
    assert [each.amount for each in legal.choices(sizes)] == [0, 150, 300, 600, 5000]
    assert [each.amount for each in legal.choices(sizes, merge=True)] == [0, 150, 5000]


def test_merging_follows_the_deepest_opponent_who_is_left():
    legal = on_the("flop", BLINDS, [9000, 5000, 250], "check, check, bet 100, fold").legal_actions
    assert legal.choices([1], merge=True) == [Action.fold(), Action.call(), Action.raise_to(5000)]


def test_the_betting_key_keeps_its_spelling():
    """This pins release 1.1: solvers store their keys."""
    hand = start(BLINDS, [500, 900, 100, 900], "call, fold, call, check, all in")
    assert hand.betting_key == b"0small_blind50 1big_blind100 2c100!3f0 0c50 1k0 0r400!"


def test_the_information_key_keeps_its_value():
    """This pins release 1.0.0, whose keys people have stored."""
    key = start(BLINDS, [500, 500], "fold", hole_cards=["AsKs", "2c2d"]).view(0).key
    assert key == (
        0,
        "KsAs",
        ("HandStarted", 1, (500, 500)),
        ("Posted", 1, "small_blind", 50, False),
        ("Posted", 0, "big_blind", 100, False),
        ("HoleCardsDealt", 0),
        ("HoleCardsDealt", 1),
        ("Acted", 1, "fold", 0, False, "preflop"),
        ("BetReturned", 0, 50),
        ("PotAwarded", 0, 0, 0, 100, None),
        ("HandEnded", (550, 450), (50, -50)),
    )


def test_a_match_is_given_each_turn_in_order_with_its_own_view():
    hand, seen = start(BLINDS, 3), []
    for number, seat, view in turns(hand):
        seen.append((number, seat, view.seat))
        hand.act(view.legal_actions.check_or_fold)
    assert seen == [(0, 2, 2), (1, 0, 0)]


def test_replays_and_rulings_are_lent_the_refunds_and_the_full_raise():
    hand = start(BLINDS, [500, 900, 350], "raise to 300")
    assert full_raise(hand) == 200
    assert refunds(play(hand, "fold, fold")) == [0, 0, 200]
    with pytest.raises(IllegalActionError):
        nearest_wager(hand.legal_actions, 300)
