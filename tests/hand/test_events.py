"""What a hand tells of itself: typed events, and the same in words."""

import dataclasses
import json

import pytest

from poker_rules import Action, Rules, Setup, Street, evaluate, parse_cards
from poker_rules import hand as public
from poker_rules.hand import (
    Acted,
    BetReturned,
    BoardDealt,
    Event,
    HandEnded,
    HandError,
    HandStarted,
    HoleCardsDealt,
    Mucked,
    Posted,
    PotAwarded,
    Shown,
)
from poker_rules.rules import Betting, JackpotDrop, Rake, SevenDeuce, Showdown, Transfer

from .helpers import DRY_BOARD, check_down, events, play, ranked, start

NAMES = ["ann", "bob", "cy", "di"]


def simple_hand():
    rules = Rules(1, 2, showdown=Showdown(all_in_face_up=False))
    actions = "raise to 6, fold, call, check, all in, all in"
    return start(rules, [50, 20, 50], actions, **ranked(3, 2, 1))


def hand_with_every_event():
    cash = Showdown(all_in_face_up=False)
    rules = Rules(1, 2, max_runs=2, rake=Rake(0.1), bonuses=[SevenDeuce(5)], showdown=cash)
    cards = {"hole_cards": {1: "KsQs", 3: "7s2d"}, "board": "7c 7d 2h 3s 4s 9c 9d"}
    actions = "raise to 6, fold, call, check, all in, call, run twice, run twice"
    return start(rules, [50, 20, 50, 50], actions, setup=Setup(absent=[2]), **cards)


class Consolation:
    def transfers(self, outcome):
        yield Transfer("promotions", outcome.seats[0], 5)


def house_events():
    """Of a Pineapple hand under house rules that ends on the flop, and of a chop."""
    rules = Rules.preset(
        "pineapple",
        drops=[JackpotDrop(1)],
        bonuses=[Consolation()],
        betting=Betting(chop=True),
        showdown=Showdown(rabbit_hunt=True),
    )
    hand, chopped = start(rules, 2, setup=Setup(splash={"promotions": 10})), start(rules, 2)
    for _ in range(2):
        hand.act(hand.legal_actions.default)
        chopped.act(chopped.legal_actions.default)
    play(hand, "call, check, bet 2, fold").rabbit_hunt()
    chopped.chop()
    old = {type(event) for event in hand_with_every_event().events}
    return tuple(event for event in hand.events + chopped.events[-4:] if type(event) not in old)


def test_the_events_tell_the_whole_hand_in_order():
    aces, cards = parse_cards("AsAh"), parse_cards
    assert simple_hand().events == (
        HandStarted(1, button=2, stacks=(50, 20, 50)),
        Posted(2, seat=0, kind="small_blind", amount=1, all_in=False),
        Posted(3, seat=1, kind="big_blind", amount=2, all_in=False),
        HoleCardsDealt(4, 0, cards("QsQh")),
        HoleCardsDealt(5, 1, cards("KsKh")),
        HoleCardsDealt(6, 2, aces),
        Acted(7, 2, Action.raise_to(6), chips=6, all_in=False, street=Street.PREFLOP),
        Acted(8, 0, Action.fold(), chips=0, all_in=False, street=Street.PREFLOP),
        Acted(9, 1, Action.call(), chips=4, all_in=False, street=Street.PREFLOP),
        BoardDealt(10, Street.FLOP, cards("2c3d7h"), board=0),
        Acted(11, 1, Action.check(), chips=0, all_in=False, street=Street.FLOP),
        Acted(12, 2, Action.bet(44), chips=44, all_in=True, street=Street.FLOP),
        Acted(13, 1, Action.call(), chips=14, all_in=True, street=Street.FLOP),
        BetReturned(14, seat=2, amount=30),
        BoardDealt(15, Street.TURN, cards("8s"), board=0),
        BoardDealt(16, Street.RIVER, cards("4d"), board=0),
        Shown(17, 2, aces),
        Mucked(18, 1),
        PotAwarded(19, pot=0, board=0, seat=2, amount=41, rank=evaluate(aces + cards(DRY_BOARD))),
        HandEnded(20, stacks=(49, 0, 71), payoffs=(-1, -20, 21)),
    )


def test_every_kind_of_event_is_frozen_hashable_and_ready_for_json():
    told = hand_with_every_event().events + house_events()
    exported = (getattr(public, name) for name in public.__all__)
    assert set(map(type, told)) == {kind for kind in exported if Event in kind.__mro__[1:]}
    assert len(set(told)) == len(told)
    for event in told:
        data = event.to_dict()
        assert json.loads(json.dumps(data)) == data
        assert Event.from_dict(data) == event
        with pytest.raises(dataclasses.FrozenInstanceError):
            event.number = 0


def test_an_events_data_names_its_type_and_spells_out_its_values():
    told = simple_hand().events
    assert told[6].to_dict() == {
        "type": "acted",
        "number": 7,
        "seat": 2,
        "action": {"kind": "raise", "amount": 6},
        "chips": 6,
        "all_in": False,
        "street": "preflop",
    }
    assert (told[9].to_dict()["type"], told[9].to_dict()["cards"]) == (
        "board_dealt",
        ["2c", "3d", "7h"],
    )
    assert told[18].to_dict()["rank"]["category"] == "one_pair"


def test_each_event_has_a_line_of_plain_english():
    lines = {event.describe(NAMES) for event in hand_with_every_event().events}
    assert lines >= {
        "di has the button",
        "bob posts big blind 2",
        "ann is dealt in",
        "cy is folded",
        "di raises to 6",
        "ann folds",
        "bob checks",
        "di bets 44 and is all-in",
        "bob calls 14 and is all-in",
        "di takes back 30, uncalled",
        "bob agrees to run it twice",
        "Turn of board 2: 9c",
        "di shows 7s 2d",
        "bob mucks",
        "The rake takes 4 from the main pot",
        "di wins 18 from the main pot on board 2: Full house, sevens over nines",
        "ann pays di a bonus of 5 (SevenDeuce)",
        "The hand is over",
    }


def test_a_dead_button_and_a_side_pot_are_named_as_such():
    hand = check_down(start(Rules(1, 2), [1, 9, 9, 0], button=3))
    assert "dead" in str(hand.events[0])
    assert "side pot 1" in str(events(hand, PotAwarded)[0])


def test_a_seat_without_a_name_is_called_by_its_number_and_a_name_stays_text():
    posted = simple_hand().events[2]
    for names in None, ["ann"], {0: "ann"}, ["ann", None]:
        assert posted.describe(names) == "Seat 1 posts big blind 2"
    assert "\x1b" not in posted.describe({1: "\x1b[2Jbob"})
    for names in 5, "ann":
        with pytest.raises(HandError):
            posted.describe(names)


def test_a_hand_in_progress_prints_its_story_its_seats_and_the_choices():
    hand = start(
        Rules(1, 2), [50, 6, 50, 50], "raise to 6, call, fold, call, bet 10", board=DRY_BOARD
    )
    lines = [" ".join(line.split()) for line in hand.describe(NAMES).splitlines()]
    assert {"cy raises to 6", "Flop: 2c 3d 7h", "cy bets 10"} <= set(lines)
    assert {"ann SB ?? ?? 49 folded", "bob BB ?? ?? 0 all-in", "cy ?? ?? 34 bet 10"} <= set(lines)
    assert lines[-1] == "Pot 29. di to act: fold, call 10, raise to 20-44"
    assert repr(hand) == "<Hand: flop 2c 3d 7h, pot 29, seat 3 to act>"


def test_a_finished_hand_prints_the_hands_shown_and_the_results():
    lines = [" ".join(line.split()) for line in str(simple_hand()).splitlines()]
    assert "Seat 2 shows As Ah (One pair, aces)" in lines
    assert lines[-3:] == [
        "Seat 0 SB ?? ?? 49 -1",
        "Seat 1 BB ?? ?? 0 -20",
        "Seat 2 BTN As Ah 71 +21",
    ]


def test_a_hand_that_waits_for_cards_says_so():
    hand = start(Rules(1, 2), 2, manual_deal=True)
    assert "waiting for cards" in repr(hand)
    assert str(hand).endswith("Waiting for cards")
