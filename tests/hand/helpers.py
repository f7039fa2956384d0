"""A short way to set a hand up, play it and say what must be refused."""

import gc
import types

import pytest

from poker_rules import Action, Card, Hand, IllegalActionError, Rules
from poker_rules.hand import Acted, BetReturned, Mucked, Posted, Shown

DEEP = 100_000
BLINDS = Rules(50, 100)

#: It helps none of the pairs that ``ranked`` deals.
DRY_BOARD = "2c 3d 7h 8s 4d"
#: Everyone plays the board.
ROYAL_BOARD = "As Ks Qs Js Ts"


def ranked(*places):
    """Cards by seat that finish in these places, 1 being best. Two seats may share a place."""
    hole_cards = []
    for seat, place in enumerate(places):
        rank = "AKQJT9"[place - 1]
        hole_cards.append(f"{rank}c {rank}d" if place in places[:seat] else f"{rank}s {rank}h")
    return {"hole_cards": hole_cards, "board": DRY_BOARD}


def play(hand, actions):
    for action in filter(None, actions.split(",")):
        hand.act(Action.parse(action))
    return hand


def start(rules, stacks, actions="", **options):
    """``stacks`` may be a number of deep ones. The button is the last seat, unless stated."""
    stacks = [DEEP] * stacks if isinstance(stacks, int) else stacks
    return play(Hand(rules, stacks, **{"rng": 1, **options}), actions)


def check_down(hand, until=None):
    """Check or call until this street is dealt, or the betting is over."""
    while hand.phase == "betting" and hand.street != until:
        hand.act(hand.legal_actions.check_or_call)
    return hand


def on_the(street, rules, behind, actions="", **options):
    """All have limped and checked to this street, with these chips behind. Seat 0 is first."""
    behind = [DEEP] * behind if isinstance(behind, int) else behind
    hand = start(rules, [chips + rules.big_blind for chips in behind], **options)
    return play(check_down(hand, street), actions)


def turn(hand):
    """Whose turn it is, what a call costs, and the smallest wager or ``None``."""
    legal = hand.legal_actions
    return hand.to_act, legal.to_call, legal.min_to if legal.can_raise else None


def bounds(hand):
    return hand.legal_actions.min_to, hand.legal_actions.max_to


def pots(hand):
    return [(pot.amount, pot.eligible) for pot in hand.pots]


def events(hand, kind):
    return [event for event in hand.events if isinstance(event, kind)]


def posts(hand):
    return [(event.seat, event.kind, event.amount) for event in events(hand, Posted)]


def refunds(hand):
    return [(event.seat, event.amount) for event in events(hand, BetReturned)]


def actors(hand):
    return [event.seat for event in events(hand, Acted)]


def showdown(hand):
    """Who showed and who mucked, in order, such as ``"2 shows, 0 mucks"``."""
    verbs = {Shown: "shows", Mucked: "mucks"}
    return ", ".join(f"{each.seat} {verbs[type(each)]}" for each in events(hand, Shown | Mucked))


def state(hand):
    """All that can be read of a hand."""
    names = (
        "phase to_act legal_actions stacks bets total_pot pots live all_in hole_cards boards "
        "burned cards_due deal_to shown events"
    )
    return [getattr(hand, name) for name in names.split()]


def reachable(root):
    """Every object that this one holds, short of the rules, which hold the whole deck."""
    found, waiting = {}, [root]
    while waiting:
        each = waiting.pop()
        shared = isinstance(each, type | types.ModuleType | types.FunctionType | Rules)
        if id(each) not in found and not shared:
            found[id(each)] = each
            waiting += gc.get_referents(each)
    return list(found.values())


def cards_in(root):
    return {each for each in reachable(root) if isinstance(each, Card)}


def fails(hand, attempt, error, code, *words):
    """The attempt raises this code, with these words in its message, and changes nothing."""
    before = state(hand)
    with pytest.raises(error) as caught:
        attempt()
    assert caught.value.code == code
    for word in words:
        assert str(word) in str(caught.value)
    assert state(hand) == before
    return caught.value


def refused(hand, action, code, *words):
    action = Action.parse(action)
    assert action not in hand.legal_actions
    error = fails(hand, lambda: hand.act(action), IllegalActionError, code, *words)
    assert error.legal == hand.legal_actions
