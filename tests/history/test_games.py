"""The other flop games, in each format that has them."""

from decimal import Decimal

import pytest

from poker_rules import Action, Hand, Rules
from poker_rules.history import HistoryError, StepKind, record, to_phh, to_pokerstars
from poker_rules.validation import audit

from .samples import BLINDS, changed, codes, net, ohh_hand, one, phh_hand, text_hand, verdict

# On 2c 5d 7h Kc Qs the kings take the high, and both hands make the same low: a quartered pot.
KINGS, LOW = "As 3s Kd Kh", "Ah 3d Tc 9c"
STREETS = "2c 5d 7h", "Kc", "Qs"


def test_a_quartered_pot_in_phh():
    play = "p2 cc, p1 cc" + "".join(f", d db {cards}, p1 cc, p2 cc" for cards in STREETS)
    hand = {"stacks": (100, 100), "holes": [KINGS, LOW], "min_bet": None}
    hand |= {"variant": "'FO/8'", "small_bet": 2, "big_bet": 4}
    assert net(phh_hand(f"{play}, p1 sm -, p2 sm -", **hand)) == {"p1": 1, "p2": -1}


def test_a_quartered_pot_in_room_text():
    play = "Ann: posts small blind 1; Bob: posts big blind 2; Cy: folds; Ann: calls 1; Bob: checks"
    for name, cards in zip(("FLOP", "TURN", "RIVER"), STREETS, strict=True):
        play += f"; *** {name} *** [{cards}]; Ann: checks; Bob: checks"
    play += f"; Ann: shows [{KINGS}]; Bob: shows [{LOW}]; Ann collected 3 from pot"
    hand = text_hand(f"{play}; Bob collected 1 from pot", stakes="Omaha Hi/Lo Limit (2/4)", total=4)
    assert net(hand) == {"Ann": 1, "Bob": -1, "Cy": 0}
    assert set(codes(changed(hand, " Hi/Lo", ""))) == {"wrong_winner"}
    written = to_pokerstars(one(hand))
    assert "Omaha Hi/Lo Limit (2/4)" in written
    assert f"Ann: shows [{KINGS}] (HI: three of a kind, Kings; LO: 7,5,3,2,A)" in written
    assert "variant = 'FO/8'" in to_phh(one(hand))


@pytest.mark.parametrize("extra", [[], ["4c"], ["4c", "4d"]])
def test_open_hand_history_tells_the_omahas_by_their_cards(extra):
    hero = (2, "Dealt Cards", [*KINGS.split(), *extra])
    hand = ohh_hand(
        ("Preflop", "", *BLINDS, hero, (2, "Fold"), (0, "Fold")), wins={1: 0.2}, game_type="Omaha"
    )
    assert one(hand).rules.variant.hole_cards == 4 + len(extra)
    assert net(hand)["Bob"] == Decimal("0.1")


def pineapple():
    hand = Hand(
        Rules.preset("pineapple"), [50, 50], hole_cards=["AsAh2c", "KsKh3c"], board="Kd9c7d5s4h"
    )
    hand.act(Action.discard("2c"))
    hand.act(Action.discard("Kh"))
    while not hand.is_over:
        hand.act(hand.legal_actions.check_or_call)
    return hand


def test_pineapple_keeps_its_discards_in_phh_and_hides_them_from_others():
    text = to_phh(pineapple())
    assert net(text) == {"Player 1": 2, "Player 2": -2}
    assert net(changed(text, "'p1 sd 2c', 'p2 sd Kh'", "'p2 sd Kh', 'p1 sd 2c'")) == net(text)
    seen = record(pineapple()).seen_by("Player 1")
    assert [step.cards[0] for step in seen.steps if step.kind is StepKind.DISCARD][1] is None
    assert "Kh" not in to_phh(seen)
    assert net(to_phh(seen)) == net(text)
    with pytest.raises(HistoryError, match="cannot express the game Pineapple"):
        to_pokerstars(pineapple())


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("p1 sd 2c", "p1 sd As", "wrong_cards"),
        ("p1 sd 2c", "p1 sd 8c", "wrong_cards"),
        ("p2 sd Kh", "p2 sd KhKs", "wrong_cards"),
        ("p2 sd Kh", "p1 sd Ah", "out_of_turn"),
        ("'p2 sd Kh', ", "", "out_of_turn"),
    ],
)
def test_a_wrong_discard_is_a_violation(old, new, code):
    assert codes(changed(to_phh(pineapple()), old, new)) == [code]


def test_holdem_has_no_discard():
    assert codes(phh_hand("p3 sd ??")) == ["wrong_phase"]


def test_a_game_that_the_house_does_not_deal_is_not_judged_by_its_rules():
    report = verdict(to_phh(pineapple()), Rules())
    assert (report.status, report.reason) == (
        "unsupported",
        "the rules given do not deal Pineapple",
    )
    assert audit(record(pineapple()), Rules.preset("pineapple")).status == "ok"
