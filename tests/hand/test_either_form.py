"""Compiled or interpreted, the engine looks the same from outside. CI runs these on both."""

import copy
import inspect
import os
import pickle
import pydoc
import subprocess
import sys
import typing
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from poker_rules import Action, Hand, LegalActions, PokerError, Rules, View
from tests.hand.helpers import BLINDS, check_down, start, state

PUBLIC = [Hand, View, LegalActions, Action]


@pytest.mark.parametrize("kind", PUBLIC)
def test_every_member_has_its_help_and_its_annotations(kind):
    assert kind.__module__.startswith("poker_rules.hand._") and "_core" not in kind.__module__
    page = " ".join(pydoc.render_doc(kind, renderer=pydoc.plaintext).replace("|", " ").split())
    assert f"class {kind.__name__}" in page
    assert kind.__doc__.splitlines()[0] in page
    for name in (name for name in dir(kind) if not name.startswith("_")):
        member = getattr(kind, name)
        if name not in kind.__annotations__:
            assert member.__doc__.splitlines()[0] in page, name
            if callable(member):
                assert inspect.signature(member).return_annotation is not inspect.Signature.empty


def test_legal_actions_are_of_the_public_class():
    hand = start(BLINDS, 2)
    assert type(hand.legal_actions) is type(hand.view().legal_actions) is LegalActions
    assert typing.get_type_hints(LegalActions.pot_wager) == {"fraction": float, "return": Action}


@pytest.mark.parametrize("kind", [View, LegalActions])
def test_what_only_a_hand_makes_cannot_be_built(kind):
    with pytest.raises(PokerError) as caught:
        kind()
    assert caught.value.code == "wrong_type"


def test_a_very_long_hand_is_pickled_copied_and_freed():
    hand = Hand(Rules(1, 2), [10**6] * 2, rng=1)
    for _ in range(30_000):
        hand.act(hand.legal_actions.bet_or_raise(hand.legal_actions.min_to))
    twins = [pickle.loads(pickle.dumps(hand)), copy.deepcopy(hand)]
    assert copy.deepcopy(hand.view(0)).key == hand.view(0).key
    assert [check_down(twin).payoffs for twin in twins] == [check_down(hand).payoffs] * 2
    assert {abs(chips) for chips in hand.payoffs} == {2 + 2 * 30_000}


def test_a_hand_deep_in_a_tree_is_freed_without_harm():
    """CPython frees what lies about 50 deep by another path. Its debug allocator sees any harm."""
    program = """
from poker_rules import Hand, Rules
for depth in range(120):
    hand = Hand(Rules(1, 2), [200] * 6)
    node = hand, hand.view(0)
    del hand
    for _ in range(depth):
        node = [node]
    del node
"""
    environment = os.environ | {"PYTHONMALLOC": "debug"}
    done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("protocol", range(2, pickle.HIGHEST_PROTOCOL + 1))
@pytest.mark.parametrize("line", ["", "call, call", "raise to 300, all in", "fold, fold"])
def test_a_pickled_hand_plays_on_alike(line, protocol):
    hand = start(BLINDS, [450, 5000, 5000], line)
    twin = pickle.loads(pickle.dumps(hand, protocol))
    assert state(twin) == state(hand)
    assert state(check_down(twin)) == state(check_down(hand))


@pytest.mark.parametrize("chips", [2**31, 2**62, 2**63, 2**64, 10**99])
def test_chips_are_not_bound_by_a_machine_word(chips):
    cards = {"hole_cards": ["AsAh", "KsKh", "QsQh"], "board": "2c7d9hJs3d"}
    hand = start(BLINDS, [chips, chips + 1, chips + 2], "all in, call, call", **cards)
    assert hand.payoffs == (2 * chips, -chips + 1, -chips - 1)


def test_seats_are_not_bound_by_a_machine_word():
    stacks = [0] * 200
    stacks[3] = stacks[70] = stacks[199] = 500
    hand = start(BLINDS, stacks)
    order = []
    while hand.street == "preflop":
        order.append(hand.to_act)
        hand.act(hand.legal_actions.check_or_call)
    assert order == [199, 3, 70]


def test_numpy_integers_come_out_as_plain_ones():
    hand = Hand(BLINDS, np.array([500, 900]), button=np.int8(1), rng=np.int64(7))
    hand.act(hand.legal_actions.bet_or_raise(np.int32(300)), seat=np.uint8(1))
    assert {type(each) for each in (*hand.stacks, *hand.bets, hand.button)} == {int}


def test_copies_of_one_hand_are_played_in_many_threads():
    hand = start(BLINDS, 6, "raise to 300")
    with ThreadPoolExecutor(4) as pool:
        results = set(pool.map(lambda _: check_down(hand.copy()).payoffs, range(400)))
    assert results == {check_down(hand).payoffs}
