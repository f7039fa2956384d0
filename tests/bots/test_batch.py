import copy
import ctypes
import dataclasses
import gc
import os
import pickle
import random
import subprocess
import sys
import tracemalloc
from array import array
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from poker_rules import BACKEND, Action, FixedLimit, IllegalActionError, PokerError, PotLimit, Rules
from poker_rules.bots import HandBatch
from poker_rules.cards import ShortDeck
from poker_rules.errors import PluginError
from poker_rules.rules import Betting, BombPot, Showdown

from . import lock_step
from .players import EVERY_GAME, NoBonus

needs_c = pytest.mark.skipif(BACKEND != "c", reason="the kernel is in C")

BUFFERS = list(HandBatch.__annotations__)
#: The same game twice: a bonus that never pays keeps it out of the kernel.
PLAIN, ON_HANDS = Rules(ante=1), Rules(ante=1, bonuses=[NoBonus()])
either_engine = pytest.mark.parametrize("rules", [PLAIN, ON_HANDS], ids=["plain", "on hands"])


def contents(batch):
    return {name: getattr(batch, name).tolist() for name in BUFFERS}


def play(batch, steps, seed=1):
    """The contents after each step of a policy that reads only the buffers."""
    rng, seen = random.Random(seed), []
    for _ in range(steps):
        options = zip(batch.to_call, batch.min_to, batch.max_to, strict=True)
        batch.step(
            [rng.choice([0, 0, 0, -(owed > 0), low, low, high]) for owed, low, high in options]
        )
        seen.append(contents(batch))
    return seen


@needs_c
@pytest.mark.parametrize("seed", range(40))
def test_the_kernel_plays_as_hand_does(seed):
    assert lock_step.play_a_game(seed, hands=80, size=16, share=1) >= 80


@pytest.mark.parametrize("game", EVERY_GAME)
def test_any_rules_are_played_as_hand_plays_them(game):
    rules = EVERY_GAME[game]
    batch = HandBatch(rules, [range(1, 30 * rules.smallest_bet)] * 3, 4, rng=1, button="random")
    assert lock_step.play_in_step(random.Random(1), batch, 20) >= 20


def test_the_buffers_of_a_hand_played_by_the_book():
    # Rule-book example: at 50/100 a raise to 250 makes the least re-raise 400.
    batch = HandBatch(Rules(50, 100), [1000, 2000, 300], size=2, rng=1)
    assert [batch.to_act[0], batch.to_call[0], batch.min_to[0], batch.max_to[0]] == [
        2,
        100,
        200,
        300,
    ]
    batch.step([250, -1])
    assert [batch.to_act[0], batch.to_call[0], batch.min_to[0], batch.max_to[0]] == [
        0,
        200,
        400,
        1000,
    ]
    assert (batch.pot[0], batch.bets.tolist()[0], batch.live.tolist()[1]) == (
        400,
        [50, 100, 250],
        [True, True, False],
    )
    batch.step([0, -1])
    assert (batch.done.tolist(), batch.payoffs.tolist()) == (
        [False, True],
        [[0, 0, 0], [-50, 50, 0]],
    )
    assert (batch.to_act[1], batch.stacks.tolist()[1]) == (2, [950, 1900, 300])
    batch.step([0, 0])
    assert (batch.done.tolist(), batch.payoffs.tolist()) == ([False] * 2, [[0, 0, 0]] * 2)
    assert (batch.street.tolist(), batch.boards.tolist()[0][0][3:]) == ([1, 0], [-1, -1])


@needs_c
@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(5, 10, limit=PotLimit(), big_blind_ante=10, ante_first=True),
        Rules(limit=FixedLimit(cap=5), ante=1, ranking=ShortDeck()),
        Rules.preset("tda_tournament"),
    ],
)
def test_the_usual_games_run_in_the_kernel(rules):
    assert HandBatch(rules, [200] * 6, 1).engine == "kernel"


@pytest.mark.parametrize(
    "rules",
    [
        *(rules for name, rules in EVERY_GAME.items() if name not in ("no limit", "fixed limit")),
        Rules(limit=PotLimit(blinds="posted")),
        Rules(limit=FixedLimit(capped_until_final_two=True)),
        Rules(betting=Betting(uncallable_raise=True)),
        Rules(showdown=Showdown(odd_chips="all_to_first")),
        Rules(third_blind=1),
        Rules(button_ante=2),
        Rules(cap=20),
        Rules(1, 10**19),
    ],
)
def test_any_other_option_goes_to_hand(rules):
    batch = HandBatch(rules, [200] * 3, 1)
    assert (batch.engine, repr(batch).endswith("on Hand objects>")) == ("hand", True)


def test_an_option_that_is_added_later_goes_to_hand():
    @dataclasses.dataclass(frozen=True)
    class Later(Betting):
        novelty: bool = False

    rules = Rules()
    object.__setattr__(rules, "betting", Later(novelty=True))
    assert HandBatch(rules, [9, 9], 1).engine == "hand"


def test_a_seed_gives_the_same_hands_on_either_engine_and_any_threads():
    def played(rules, size=9, **options):
        stacks = [range(1, 30), 7, range(40, 2, -5)]
        return play(HandBatch(rules, stacks, size, rng=7, button="random", **options), 25)

    assert (
        played(PLAIN) == played(ON_HANDS) == played(PLAIN, threads=4) == played(PLAIN, threads=64)
    )


def test_seeds_differ_and_slots_do_not_depend_on_the_size():
    def cards(size, rng):
        return HandBatch(Rules(), [9, 9], size, rng=rng).hole_cards.tolist()

    assert cards(9, 1)[:4] == cards(4, 1) != cards(4, -1)
    assert cards(4, None) != cards(4, None)
    assert cards(4, random.Random(1)) == cards(4, random.Random(1))


def test_a_seed_deals_what_it_dealt_in_1_1_0():
    batch = HandBatch(Rules(), [9, 9], 2, rng=7)
    batch.step([-1, -1])
    assert batch.hole_cards.tolist() == [[[5, 32], [24, 20]], [[49, 6], [22, 19]]]


@needs_c
def test_every_card_is_as_likely_in_every_place_and_no_two_deals_are_alike():
    batch, deals = HandBatch(Rules(), [9] * 3, 2600, rng=1), []
    for _ in range(4):
        deals += [
            tuple(card for cards in seats for card in cards) for seats in batch.hole_cards.tolist()
        ]
        batch.step([-1] * len(batch))
        batch.step([-1] * len(batch))
    assert len(set(deals)) == len(deals)
    for place in zip(*deals, strict=True):
        counts = Counter(place)
        # Chi-squared on 51 degrees of freedom lies here 999 times in 1,000.
        assert 24 < sum((counts[card] - 200) ** 2 / 200 for card in range(52)) < 91


@either_engine
def test_a_slots_hand_has_the_cards_to_come_and_is_free_to_play(rules):
    batch = HandBatch(rules, [50, 50, 50], 3, rng=1)
    batch.step([6, 0, -1])
    before, hand = contents(batch), batch.hand(0)
    assert [list(map(int, cards)) for cards in hand.hole_cards] == before["hole_cards"][0]
    while not hand.is_over:
        hand.act(hand.legal_actions.check_or_call)
    assert contents(batch) == before
    while not batch.done[0]:
        board = batch.boards.tolist()[0]
        batch.step([0, 0, 0])
    assert (board, batch.payoffs.tolist()[0]) == ([list(map(int, hand.board))], list(hand.payoffs))


@either_engine
@pytest.mark.parametrize(
    ("action", "code"),
    [
        (3, "raise_too_small"),
        (50, "not_enough_chips"),
        (2**63 - 1, "not_enough_chips"),
        (-2, "not_an_action"),
    ],
)
def test_an_illegal_action_names_the_first_bad_slot_and_changes_none(rules, action, code):
    batch = HandBatch(rules, [50, 50], 5, rng=1)
    batch.step([-1, 0, -1, 0, -1])
    before = contents(batch)
    with pytest.raises(IllegalActionError, match=r"^slot 2: ") as refusal:
        batch.step([-1, 0, action, 4, action])
    assert (refusal.value.code, refusal.value.figures["slot"]) == (code, 2)
    assert contents(batch) == before


def test_a_plug_ins_error_changes_no_slot():
    class Broken:
        def transfers(self, outcome):
            raise KeyError

    batch = HandBatch(Rules(bonuses=[Broken()]), [9, 9], 2)
    before = contents(batch)
    with pytest.raises(PluginError):
        batch.step([0, -1])
    assert contents(batch) == before


def test_a_discard_is_a_bit_for_each_card_and_0_is_the_default():
    batch = HandBatch(Rules.preset("pineapple"), [9, 9], 2, rng=1)
    (a, b, c), (d, e, _) = (seats[0] for seats in batch.hole_cards.tolist())
    assert (batch.to_discard.tolist(), batch.to_act.tolist(), batch.min_to[0]) == (
        [1, 1],
        [0, 0],
        0,
    )
    for bad in -1, 0b011, 0b1000:
        with pytest.raises(IllegalActionError, match="slot 0"):
            batch.step([bad, 0])
    batch.step([0b001, 0])
    assert [seats[0] for seats in batch.hole_cards.tolist()] == [[b, c, -1], [d, e, -1]]
    assert a not in map(int, batch.hand(0).hole_cards[0])


def test_bomb_pots_come_up_with_their_own_game():
    omaha = Rules.preset("omaha").variant
    batch = HandBatch(
        Rules(bomb_pot=BombPot(4, boards=2, every=2, variant=omaha)), [50] * 2, 20, rng=1
    )
    slots = zip(batch.hole_cards.tolist(), batch.boards.tolist(), strict=True)
    assert {(seats[0].count(-1), boards[1].count(-1)) for seats, boards in slots} == {
        (2, 5),
        (0, 2),
    }


@either_engine
def test_stacks_change_from_the_next_deal(rules):
    batch = HandBatch(rules, [range(10, 31, 10), 50], 40, rng=1)
    first = batch.starting_stacks.tolist()
    assert set(map(tuple, first)) == {(10, 50), (20, 50), (30, 50)}
    batch.set_stacks([7, 8])
    assert list(batch.hand(0).starting_stacks) == first[0]
    batch.step([-1] * 39 + [0])
    assert batch.starting_stacks.tolist() == [[7, 8]] * 39 + first[39:]


@either_engine
def test_a_deal_without_a_decision_is_passed_over(rules):
    # With 2 chips, the ante and a blind put a player all-in, and the other owes nothing.
    batch = HandBatch(rules, [range(2, 4), 9], 20, rng=1)
    assert batch.starting_stacks.tolist() == [[3, 9]] * 20


@either_engine
def test_a_copy_or_a_pickle_plays_on_alike(rules):
    batch = HandBatch(rules, [range(5, 60)] * 3, 6, rng=1, button="random")
    play(batch, 7)
    batch.set_stacks([20, 30, 40])
    twins = pickle.loads(pickle.dumps(batch)), copy.deepcopy(batch), copy.copy(batch)
    assert all(contents(twin) == contents(batch) for twin in twins)
    future = play(batch, 15)
    assert all(play(twin, 15) == future for twin in twins)


@pytest.mark.slow
def test_a_pickle_plays_on_under_the_python_back_end():
    batch = HandBatch(Rules(), [range(5, 60)] * 3, 6, rng=1)
    play(batch, 7)
    program = (
        "import pickle, sys; batch = pickle.load(sys.stdin.buffer)\n"
        "for _ in range(30): batch.step([0] * 6)\n"
        "print(batch.engine, batch.hole_cards.tolist(), batch.stacks.tolist())"
    )
    settings = {**os.environ, "POKER_RULES_BACKEND": "python"}
    out = subprocess.check_output(
        [sys.executable, "-c", program], input=pickle.dumps(batch), env=settings
    )
    for _ in range(30):
        batch.step([0] * 6)
    assert out.decode().strip() == f"hand {batch.hole_cards.tolist()} {batch.stacks.tolist()}"


@needs_c
def test_a_hand_of_a_thousand_raises_is_kept_whole():
    batch = HandBatch(Rules(), [10**6] * 2, 2, rng=1)
    for _ in range(1000):
        batch.step(batch.min_to)
    assert pickle.loads(pickle.dumps(batch)).hand(1).bets == (2002, 2000)
    batch.step([-1, 0])
    assert batch.payoffs.tolist()[0] == [2000, -2000]
    batch.step([0, 0])
    assert batch.hand(0).bets == (2, 2)


@pytest.mark.parametrize("limit", [Rules().limit, PotLimit()])
def test_the_most_chips_allowed_are_played_exactly(limit):
    rules = Rules(10**16, 10**17, limit=limit)
    batch = HandBatch(rules, [10**18 - 6 * 10**17, 3 * 10**17 + 1, 3 * 10**17 - 1], 4, rng=1)
    assert lock_step.play_in_step(random.Random(1), batch, 20) >= 20


@needs_c
def test_threads_that_share_a_batch_take_turns():
    shared, alone = (HandBatch(Rules(), [200] * 6, 2000, rng=1) for _ in range(2))
    calls = array("q", [0] * 2000)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(shared.step, [calls] * 100))
    for _ in range(100):
        alone.step(calls)
    assert contents(shared) == contents(alone)


@needs_c
def test_a_slot_takes_little_memory_and_a_step_keeps_none():
    tracemalloc.start()
    batch = HandBatch(Rules(), [200] * 6, 2000, rng=1)
    built = tracemalloc.get_traced_memory()[0]
    for _ in range(100):
        batch.step(batch.min_to)
    grown = tracemalloc.get_traced_memory()[0] - built
    tracemalloc.stop()
    assert (built < 2000 * 2000, grown < 10_000) == (True, True)


def test_numpy_reads_the_buffers_in_place_and_any_integer_array_is_played():
    np = pytest.importorskip("numpy")
    batch = HandBatch(Rules(), np.array([200, 200]), np.int32(3), rng=np.int64(1))
    pot, stacks = np.asarray(batch.pot), np.asarray(batch.stacks)
    assert (pot.dtype, stacks.shape, np.asarray(batch.done).dtype) == (np.int64, (3, 2), bool)
    forms = [
        np.array,
        lambda row: np.array(row, np.uint8),
        lambda row: np.array(row, ">i8"),
        lambda row: np.repeat(row, 2)[::2],
        lambda row: (ctypes.c_int64 * 3)(*row),
        lambda row: map(np.int16, row),
    ]
    for to, form in zip(range(10, 70, 10), forms, strict=True):
        batch.step(form([to, to + 1, to + 2]))
        assert (200 - stacks.min(axis=1)).tolist() == [to, to + 1, to + 2]
    for bad in (
        np.zeros(3),
        np.zeros(3, bool),
        np.zeros((3, 1), int),
        np.int64(0),
        np.array(0),
        np.full(3, 2**63, np.uint64),
    ):
        with pytest.raises(PokerError):
            batch.step(bad)
    with pytest.raises(ValueError, match="read-only"):
        stacks[0, 0] = 1
    last = pot.tolist()
    del batch
    gc.collect()
    assert pot.tolist() == last


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        ([0], "each of the 2 slots, not 1"),
        (array("q", [0] * 3), "each of the 2 slots, not 3"),
        (array("q"), "not 0"),
        ([0, 4.0], "slot 1: an action is a whole number"),
        ([True, 0], "slot 0"),
        ([0, Action.call()], "slot 1"),
        ([0, 2**63], "64 bits"),
        (array("d", [0, 0]), "slot 0"),
        (bytes(2), "must be a list"),
        (None, "must be a list"),
        ({0, 4}, "must be a list"),
    ],
)
def test_what_is_not_a_row_of_actions_is_refused(actions, words):
    with pytest.raises(PokerError, match=words):
        HandBatch(Rules(), [9, 9], 2).step(actions)


@pytest.mark.parametrize(
    ("misuse", "words"),
    [
        (lambda: HandBatch("cash_room", [9, 9]), "a Rules"),
        (lambda: HandBatch(Rules(), 200), "must be a list"),
        (lambda: HandBatch(Rules(), [9]), "2 to 10 players, not 1"),
        (lambda: HandBatch(Rules(), [9] * 11), "2 to 10 players, not 11"),
        (lambda: HandBatch(Rules(), [9, 0, 9]), "a stack"),
        (lambda: HandBatch(Rules(), [9, 9.0]), "a stack"),
        (lambda: HandBatch(Rules(), [9, range(9)]), "a stack"),
        (lambda: HandBatch(Rules(), [9, range(9, 9)]), "a range of stacks"),
        (lambda: HandBatch(Rules(), [1, 9]), "larger than the forced bets"),
        (lambda: HandBatch(Rules(), [2**63, 9]), "64 bits"),
        (lambda: HandBatch(Rules(), [range(1, 10**30), 9]), "64 bits"),
        (lambda: HandBatch(Rules(), [9, 9], 0), "size"),
        (lambda: HandBatch(Rules(), [9, 9], 10**12), "size"),
        (lambda: HandBatch(Rules(), [9, 9], threads=0), "threads"),
        (lambda: HandBatch(Rules(), [9, 9], button=2), "button"),
        (lambda: HandBatch(Rules(), [9, 9], rng="7"), "rng"),
        (lambda: HandBatch(Rules(), [9, 9], 2).hand(2), "from 0 to 1"),
        (lambda: HandBatch(Rules(), [9, 9], 2).set_stacks([9]), "each of the 2 seats"),
    ],
)
def test_a_bad_argument_is_refused_by_name(misuse, words):
    with pytest.raises(PokerError, match=words):
        misuse()
