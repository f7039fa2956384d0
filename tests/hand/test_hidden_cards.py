"""A view holds what one seat may know, and a hidden card is nowhere that another could look."""

import json
import pickle

import pytest

from poker_rules import Action, Hand, IllegalActionError, parse_cards
from poker_rules.hand import HandError, HoleCardsDealt
from poker_rules.rules import Showdown

from .helpers import BLINDS, DEEP, cards_in, check_down, events, fails, play, reachable, start

CASH = BLINDS.replace(max_runs=2, showdown=Showdown(all_in_face_up=False))
SECRET, TO_COME = "Qh Jd", "8s 4d"
MOMENTS = {
    "before the flop": "",
    "on the flop": "call, call, check",
    "asked to run it twice": "call, call, check, all in, call, call",
    "after a fold": "call, call, check, bet 100, fold",
    "over": "call, call, check, bet 100, fold, fold",
}


def hand_at(actions, secret=SECRET, to_come=TO_COME, **options):
    """Seat 1 holds the secret."""
    cards = {"hole_cards": ["As Ah", secret, "Ks Kh"], "board": f"2c 3d 7h {to_come}"}
    return start(CASH, 3, actions, **cards, **options)


def test_a_view_has_its_own_cards_and_choices_and_everyones_chips():
    hand = hand_at("raise to 300")
    mine, his, spectators = hand.view(0), hand.view(1), hand.view()
    assert (mine.seat, mine.cards) == (0, parse_cards("As Ah"))
    assert (mine.hole_cards, spectators.hole_cards) == ((mine.cards, (), ()), ((), (), ()))
    assert mine.legal_actions == hand.legal_actions
    assert not his.legal_actions
    for view in mine, his, spectators:
        assert (view.to_act, view.stacks, view.bets) == (0, hand.stacks, (50, 100, 300))
        assert view.events == tuple(event.seen_by(view.seat) for event in hand.events)
    assert [dealt.cards for dealt in events(his, HoleCardsDealt)] == [(), parse_cards(SECRET), ()]


def test_a_view_is_a_value_that_later_play_does_not_change():
    hand = hand_at("call")
    view, data = hand.view(0), hand.view(0).to_dict()
    assert len({view, hand.view(0), hand.copy().view(0), pickle.loads(pickle.dumps(view))}) == 1
    assert view not in (hand.view(1), hand, check_down(hand).view(0))
    assert view.to_dict() == data == json.loads(json.dumps(data))


def test_an_empty_seat_sees_what_a_spectator_does_and_a_missing_one_is_refused():
    hand = start(BLINDS, [DEEP, 0, DEEP])
    assert hand.view(1).events == hand.view().events
    for seat in 3, -1, "0", True:
        fails(hand, lambda seat=seat: hand.view(seat), HandError, "bad_seat")


@pytest.mark.parametrize("viewer", [0, 2, None])
@pytest.mark.parametrize("actions", MOMENTS.values(), ids=MOMENTS)
def test_a_view_holds_neither_the_hand_nor_a_card_that_its_seat_has_not_seen(actions, viewer):
    hand = hand_at(actions)
    view = hand.view(viewer)
    assert cards_in(view) == {*view.cards, *hand.board}
    assert not any(isinstance(each, Hand) for each in reachable(view))
    assert cards_in(hand) > set(parse_cards(f"{SECRET} {TO_COME}"))


@pytest.mark.parametrize("viewer", [0, 2, None])
@pytest.mark.parametrize("actions", MOMENTS.values(), ids=MOMENTS)
def test_nothing_that_a_seat_can_read_depends_on_a_hidden_card(actions, viewer):
    def readable(hand):
        view = hand.view(viewer)
        texts = [show(each) for each in (hand, view, hand.legal_actions) for show in (str, repr)]
        told = [(repr(event), str(event)) for event in hand.events]
        return view, view.to_dict(), view.key, view.events, texts, told, hand._repr_svg_()

    assert readable(hand_at(actions)) == readable(hand_at(actions, "9c 9d", "Tc Td", rng=2))


def test_hole_cards_are_printed_only_when_asked_for_or_to_their_owner():
    hand = hand_at("")
    assert SECRET in hand.describe(hole_cards=True)
    assert SECRET in str(hand.view(1))


def test_a_mucked_hand_stays_hidden():
    hand = check_down(hand_at(""))
    assert hand.live == (0,)
    assert cards_in(hand.view()) == {*hand.hole_cards[0], *hand.board}


@pytest.mark.parametrize("seat", [0, 2])
def test_an_error_for_one_player_holds_no_card_of_the_player_who_is_to_show(seat):
    hand = play(check_down(hand_at("", manual_showdown=True)), "show")
    error = fails(
        hand, lambda: hand.act(Action.muck(), seat=seat), IllegalActionError, "out_of_turn"
    )
    assert not cards_in([error.args, vars(error)]) & set(parse_cards(SECRET))
    assert not cards_in(hand.view(seat)) & set(parse_cards(SECRET))


def test_a_wrong_show_is_refused_without_naming_the_true_cards():
    hand = play(check_down(hand_at("", manual_showdown=True)), "show")
    error = fails(hand, lambda: play(hand, "show 9c 9d"), IllegalActionError, "wrong_cards")
    assert not any(card in f"{error} {error!r} {error.legal!r}" for card in SECRET.split())


def test_a_player_asked_to_name_his_cards_learns_nothing_of_the_others():
    def view_of_seat_0(secret):
        cards = {"hole_cards": [None, secret], "board": f"2c 3d 7h {TO_COME}"}
        return check_down(start(BLINDS, 2, manual_deal=True, **cards)).view(0)

    assert cards_in(view_of_seat_0(SECRET)) == cards_in(view_of_seat_0("9c 9d"))
    assert Action.show(SECRET) in view_of_seat_0(SECRET).legal_actions
