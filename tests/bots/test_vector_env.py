import copy
import pickle
import subprocess
import sys

import pytest

from poker_rules import FixedLimit, PokerError, PotLimit, Rules
from poker_rules.bots import MatchError, holdem_env, holdem_vector_env
from poker_rules.hand import HoleCardsDealt

from .players import EVERY_GAME

np = pytest.importorskip("numpy")


def any_open(rng, mask):
    """The check or call is favoured, so that hands reach the river."""
    scores = rng.random(mask.shape)
    scores[:, 1] += 0.3
    return (scores * mask).argmax(axis=1)


def twin_of(hand, options):
    """A ``holdem_env`` that is dealt the same hand."""
    holes = {each.seat: each.cards for each in hand.events if isinstance(each, HoleCardsDealt)}
    deal = {"button": hand.button, "stacks": hand.starting_stacks, "hole_cards": holes}
    while not hand.is_over:
        hand.act(hand.legal_actions.check_or_call)
    boards = [board[part] for part in np.s_[:3, 3:4, 4:] for board in hand.boards]
    twin = holdem_env(**options)
    for seed in range(100):  # only the seed says whether it is a bomb pot
        twin.reset(seed, {**deal, "board": [card for cards in boards for card in cards]})
        if twin.view("player_0").setup == hand.setup:
            return twin
    raise AssertionError


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"players": 10, "history": 5, "stacks": [range(3, 60)] * 10, "merge": True},
        # In floating point, some products of these fractions only look like halves.
        {"players": 3, "bet_sizes": [0.3, 0, 0.1, 0.7, 1 / 6, 0.35, 10**8], "stacks": 5000},
        {"players": 4, "rules": Rules(limit=PotLimit(), big_blind_ante=2), "history": 0},
        {"players": 3, "rules": Rules(limit=FixedLimit()), "stacks": [9, 30, 14], "bet_sizes": []},
        {"stacks": 10**17 + 1, "rules": Rules(10**15 + 1, 2 * 10**15 + 3)},
        *(
            {"rules": EVERY_GAME[name], "players": 3}
            for name in ("short deck", "irish", "antes only")
        ),
    ],
    ids=lambda options: " ".join(options) or "defaults",
)
def test_observations_masks_and_rewards_are_holdem_envs(options):
    pytest.importorskip("pettingzoo")
    env, rng = holdem_vector_env(size=6, **options), np.random.default_rng(1)
    seen, info = env.reset(seed=1)
    twins, ended = [twin_of(env.hand(table), options) for table in range(6)], 0
    for _ in range(40):
        for table, twin in enumerate(twins):
            assert twin.agent_selection == f"player_{info['to_act'][table]}"
            for name, array in twin.observe(twin.agent_selection).items():
                assert seen[name].dtype == array.dtype
                assert np.array_equal(seen[name][table], array)
        actions = any_open(rng, seen["action_mask"])
        seen, rewards, terminated, truncated, info = env.step(actions)
        for table, twin in enumerate(twins):
            twin.step(actions[table])
            assert rewards[table].tolist() == pytest.approx(list(twin.rewards.values()), rel=1e-15)
            assert (terminated[table], truncated[table]) == (twin.terminations["player_0"], False)
            if terminated[table]:
                twins[table], ended = twin_of(env.hand(table), options), ended + 1
    assert ended >= 6


def test_the_history_of_a_very_long_hand_is_observed_whole():
    env = holdem_vector_env(size=2, stacks=10**4, bet_sizes=[0], history=150)
    env.reset(seed=1)
    for _ in range(140):
        seen, *_, info = env.step([2, 2])
    view = env.hand(1).view(info["to_act"][1])
    assert seen["observation"][1].tolist() == env.encoder.observe(view)["observation"].tolist()


def test_a_half_that_is_only_rounding_goes_down():
    # The pot after the call is 15. Its half is 7.5, but 0.3 is stored as a little less.
    env = holdem_vector_env(Rules(1, 2, big_blind_ante=11), size=2, bet_sizes=[0.3, 0.5])
    env.reset(seed=1)
    env.step([2, 3])
    assert [max(env.hand(table).bets) for table in range(2)] == [2 + 4, 2 + 8]


@pytest.mark.parametrize("game", EVERY_GAME)
def test_any_game_always_has_an_open_action(game):
    env, rng = holdem_vector_env(EVERY_GAME[game], size=3, players=3), np.random.default_rng(1)
    seen, ended = env.reset(seed=1)[0], 0
    for _ in range(30):
        seen, _, terminated, *_ = env.step(any_open(rng, seen["action_mask"]))
        ended += terminated.sum()
    assert ended >= 3


def rollout(env, seen):
    rng, steps = np.random.default_rng(1), []
    for _ in range(12):
        seen, rewards, *_ = env.step(any_open(rng, seen["action_mask"]))
        steps.append((seen["observation"], rewards))
    # Read only now, so that an array which a later step overwrote would show.
    return [(observations.tobytes(), rewards.tolist()) for observations, rewards in steps]


def test_a_seed_fixes_everything_on_any_threads_and_a_pickle_plays_on():
    env, threaded = holdem_vector_env(size=9), holdem_vector_env(size=9, threads=4)
    seen = env.reset(seed=3)[0]
    twin = pickle.loads(pickle.dumps(env))
    steps = rollout(env, seen)
    assert steps == rollout(twin, seen) == rollout(threaded, threaded.reset(seed=3)[0])
    assert len({observations for observations, _ in steps}) == len(steps)
    assert rollout(env, env.reset()[0]) == rollout(twin, twin.reset()[0]) != steps


def test_unseeded_copies_deal_different_hands():
    env = holdem_vector_env(size=9)
    assert len({copy.deepcopy(env).reset()[0]["observation"].tobytes() for _ in range(3)}) == 3


def test_a_reset_may_change_the_stacks():
    env = holdem_vector_env(size=4)
    seen, _ = env.reset(options={"stacks": [10, 20]})
    assert env.hand(3).starting_stacks == (10, 20)
    assert env.encoder.parts(seen["observation"])["seats"].shape == (4, 2, 7)


@pytest.mark.parametrize("action", [0, -1, 5])
def test_a_masked_action_names_its_table_and_changes_none(action):
    env = holdem_vector_env(size=3)
    env.reset(seed=1)
    env.step([1, 1, 1])
    with pytest.raises(MatchError, match=f"{action} is not open at table 1; choose 1, 2, 3, 4"):
        env.step([1, action, action])
    assert not env.hand(0).board


@pytest.mark.parametrize(
    ("misuse", "code"),
    [
        (lambda env: holdem_vector_env().step([1]), "needs_reset"),
        (lambda env: holdem_vector_env(size=0), "bad_option"),
        (lambda env: holdem_vector_env(threads=1.0), "bad_option"),
        (lambda env: env.step([1]), "bad_option"),
        (lambda env: env.step(np.ones(2)), "bad_option"),
        (lambda env: env.reset(options={"stacks": 2**63}), "bad_option"),
    ],
)
def test_misuse_is_refused_by_name(misuse, code):
    env = holdem_vector_env(size=2)
    env.reset()
    with pytest.raises(PokerError) as refusal:
        misuse(env)
    assert refusal.value.code == code


def test_it_needs_numpy_alone():
    program = (
        "import sys; sys.modules.update(gymnasium=None, pettingzoo=None)\n"
        "from poker_rules.bots import holdem_vector_env; holdem_vector_env(size=1).reset()"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
