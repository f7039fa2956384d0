import pickle
import warnings

import pytest

from poker_rules import Action, PokerError, Rules
from poker_rules.bots import BotError, always_call, holdem_gym_env, random_bot

from .players import EVERY_GAME, cheat, folder, shover

checker = pytest.importorskip("gymnasium.utils.env_checker")

FOLD, CALL, HALF_POT, POT, MOST = range(5)


@pytest.mark.parametrize("game", EVERY_GAME)
def test_gymnasiums_checker_passes_without_a_warning(game):
    with warnings.catch_warnings(action="error"):
        checker.check_env(holdem_gym_env([random_bot, always_call], EVERY_GAME[game]))


def test_the_learner_is_asked_at_its_own_turns_and_rewarded_in_big_blinds():
    env = holdem_gym_env([always_call, shover], Rules(5, 10), stacks=[300, 1000, 1000])
    deal = {"button": 1, "hole_cards": ["AsAh", "KsKh", "7c2d"], "board": "3c 8d 9h Js 4s"}
    seen, _ = env.reset(options=deal)
    assert env.view().bets == (10, 10, 1000)
    assert seen["action_mask"].tolist() == env.action_masks().tolist() == [1, 1, 0, 0, 0]
    assert env.step(CALL)[1:] == (60, True, False, {})


def test_a_hand_that_ends_before_the_learners_turn_is_an_episode_of_one_step():
    env, rewards = holdem_gym_env([folder]), []
    for button in 0, 1:
        seen, _ = env.reset(options={"button": button})
        assert seen["action_mask"][CALL]
        _, reward, terminated, *_ = env.step(MOST)
        rewards.append((reward, terminated))
    assert rewards == [(1, True), (0.5, True)]


def test_a_masked_action_is_played_as_the_nearest_open_one():
    env = holdem_gym_env([always_call], stacks=5)
    env.reset(options={"button": 1})
    env.step(FOLD)
    assert (env.view().live, len(env.view().board)) == ((0, 1), 3)
    assert env.actions()[POT:] == [None, Action.bet(3)]
    assert env.step(POT)[2]
    assert abs(env.view().payoffs[0]) in (0, 5)


def test_a_seed_fixes_the_bots_too_and_a_pickle_plays_on():
    def rewards(env):
        won = []
        for _ in range(15):
            env.reset()
            while not (step := env.step(CALL))[2]:
                pass
            won.append(step[1])
        return won

    first, second = (holdem_gym_env([random_bot] * 2) for _ in range(2))
    first.reset(seed=-5)
    second.reset(seed=-5)
    twin = pickle.loads(pickle.dumps(first))
    assert rewards(first) == rewards(second) == rewards(twin) != rewards(first)


def test_an_opponent_is_shown_the_finished_hand_and_the_text_hides_its_cards():
    class Reviewer:
        __call__ = staticmethod(always_call)

        def hand_ended(self, view):
            self.won = view.payoffs[view.seat]

    bot = Reviewer()
    env = holdem_gym_env({"ann": bot}, render_mode="ansi")
    env.reset(options={"button": 0, "hole_cards": ["AsAh", "KsKh"]})
    env.step(FOLD)
    assert (bot.won, "learner folds" in env.render(), "Ks" in env.render()) == (1, True, False)


def test_an_opponents_fault_is_raised_and_ends_the_episode():
    env = holdem_gym_env([cheat])
    env.reset(options={"button": 0})
    with pytest.raises(BotError, match="cheat played illegally"):
        env.step(CALL)
    with pytest.raises(PokerError, match="call reset"):
        env.step(CALL)


@pytest.mark.parametrize(
    ("misuse", "code"),
    [
        (lambda env: holdem_gym_env([]), "player_count"),
        (lambda env: holdem_gym_env(always_call), "bad_option"),
        (lambda env: holdem_gym_env(["caller"]), "not_a_bot"),
        (lambda env: holdem_gym_env([folder]).step(CALL), "needs_reset"),
        (lambda env: [env.step(FOLD), env.step(FOLD)], "needs_reset"),
        (lambda env: env.step(5), "masked_action"),
        (lambda env: env.step(1.0), "masked_action"),
        (lambda env: env.reset(seed="7"), "bad_rng"),
    ],
)
def test_misuse_is_refused_by_name(misuse, code):
    env = holdem_gym_env([folder])
    env.reset()
    with pytest.raises(PokerError) as refusal:
        misuse(env)
    assert refusal.value.code == code
