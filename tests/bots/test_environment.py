import copy
import pickle
import subprocess
import sys

import pytest

from poker_rules import Action, Card, FixedLimit, Hand, PokerError, Rules
from poker_rules.bots import Encoder, MatchError, holdem_env, play_match
from poker_rules.rules import BombPot

from .players import EVERY_GAME, shover

np = pytest.importorskip("numpy")
conformance = pytest.importorskip("pettingzoo.test")

FOLD, CALL, HALF_POT, POT, MOST = range(5)
DEAL = {"button": 2, "hole_cards": ["AsAh", "KsKh", "7c2d"], "board": "3c 8d 9h Js 4s"}

# PettingZoo advises against the masked observations that its own card games use.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


def played(*actions, deal=DEAL, **options):
    env = holdem_env(players=3, **options)
    env.reset(seed=1, options=deal)
    for action in actions:
        env.step(action)
    return env


def parts(env, agent):
    return env.parts(env.observe(agent)["observation"])


@pytest.mark.parametrize(
    "options",
    [
        {},
        *({"rules": rules, "players": 4} for rules in EVERY_GAME.values()),
        {"players": 10, "bet_sizes": [0, 0.33, 1, 2], "render_mode": "ansi"},
        {"players": 3, "stacks": [3, 500, 40], "bet_sizes": [], "history": 0},
    ],
    ids=["defaults", *EVERY_GAME, "ten players", "bare"],
)
def test_pettingzoos_own_tests_pass(options):
    conformance.api_test(holdem_env(**options), num_cycles=200)
    conformance.seed_test(lambda: holdem_env(**options))


@pytest.mark.parametrize("game", EVERY_GAME)
def test_random_episodes_stay_in_bounds_and_pay_what_the_hand_pays(game):
    env, rng = holdem_env(EVERY_GAME[game], players=3), np.random.default_rng(1)
    for seed in range(12):
        env.reset(seed=seed)
        for agent in env.agent_iter():
            seen, reward, over, *_ = env.last()
            view = env.view(agent)
            assert env.observation_space(agent).contains(seen)
            assert reward * (view.rules.big_blind or view.rules.ante) == pytest.approx(
                view.payoffs[view.seat]
            )
            assert over == view.is_over != seen["action_mask"].any()
            env.step(None if over else rng.choice(np.flatnonzero(seen["action_mask"])))


def test_rewards_are_in_big_blinds():
    env = played(FOLD, MOST, CALL, rules=Rules(5, 10), stacks=[300, 1000, 1000])
    assert env.rewards == {"player_0": 30, "player_1": -30, "player_2": 0}


def test_the_mask_offers_each_action_once():
    env = played(stacks=[200, 200, 7])
    wagers = [Action.raise_to(5), None, Action.raise_to(7)]
    assert env.actions("player_2") == [Action.fold(), Action.call(), *wagers]
    assert env.observe("player_2")["action_mask"].tolist() == [1, 1, 1, 0, 1]
    assert not env.observe("player_0")["action_mask"].any()
    limit = played(CALL, CALL, rules=Rules(limit=FixedLimit()))
    assert limit.observe("player_1")["action_mask"].tolist() == [0, 1, 0, 0, 1]


def test_the_observation_is_as_documented():
    env = played(POT, CALL, FOLD, HALF_POT, stacks=[50, 100, 80], history=3)
    seen = parts(env, "player_2")
    assert np.flatnonzero(seen["cards"]).tolist() == [int(Card("2d")), int(Card("7c"))]
    flop = [[0, 0, int(Card(text))] for text in ("3c", "8d", "9h")]
    assert np.argwhere(seen["boards"]).tolist() == flop
    assert seen["street"].tolist() == [0, 1, 0, 0]
    assert seen["prices"] == pytest.approx([0.24, 0.08, 0.16, 0.73])
    seats = [
        [0.8, 0.73, 0, 1, 0, 1, 1],
        [0.5, 0.35, 0.08, 1, 0, 0, 0],
        [1, 0.98, 0, 0, 0, 0, 0],
    ]
    assert seen["seats"] == pytest.approx(np.array(seats))
    history = [
        [0, 1, 0, *[0, 1, 0, 0], *[0, 0, 0, 1, 0], 0.08],
        [0, 0, 1, *[1, 0, 0, 0], *[1, 0, 0, 0, 0], 0],
        [0, 1, 0, *[1, 0, 0, 0], *[0, 0, 1, 0, 0], 0.06],
    ]
    assert seen["history"] == pytest.approx(np.array(history))
    flat = np.concatenate([part.ravel() for part in seen.values()])
    assert flat.tolist() == env.observe("player_2")["observation"].tolist()


def test_the_observation_holds_no_hidden_card():
    other = {"button": 2, "hole_cards": ["AsAh", "5c6c", "QdQh"], "board": "3c 8d 9h 2s 2h"}
    first, second = (played(CALL, CALL, CALL, deal=deal) for deal in (DEAL, other))
    seen = [env.observe("player_0")["observation"].tolist() for env in (first, second)]
    assert seen[0] == seen[1]


def test_bomb_pots_come_up_and_both_boards_are_observed():
    env, flops = holdem_env(Rules(bomb_pot=BombPot(4, boards=2, every=2))), set()
    for seed in range(12):
        env.reset(seed=seed)
        flops.add(tuple(parts(env, "player_0")["boards"].sum(axis=(1, 2))))
    assert flops == {(0, 0), (3, 3)}


def test_one_seed_fixes_the_later_episodes_and_the_button_moves():
    def episodes(env):
        return [env.reset() or env.view("player_0") for _ in range(20)]

    env = played()
    twins = copy.deepcopy(env), pickle.loads(pickle.dumps(env)), played()
    views = episodes(env)
    assert all(episodes(twin) == views for twin in twins)
    assert {view.button for view in views} == {0, 1, 2}


def test_unseeded_copies_deal_different_hands():
    env = holdem_env(players=6)
    env.reset()
    twins = [copy.deepcopy(env), copy.deepcopy(env), *map(pickle.loads, [pickle.dumps(env)] * 3)]
    deals = {
        twin.reset() or tuple(twin.view(agent).cards for agent in twin.agents) for twin in twins
    }
    assert len(deals) == 5


def test_a_seed_deals_what_it_dealt_in_1_0_0():
    env = holdem_env(Rules(bomb_pot=BombPot(4, every=3)), players=3)
    env.reset(seed=4)
    env.reset()
    view = env.view("player_0")
    assert (view.button, str(view.cards[0]), str(view.cards[1])) == (2, "2h", "5h")


def test_stacks_vary_by_episode_and_can_be_given_for_one():
    env, seen = holdem_env(stacks=[range(20, 41, 10), 50]), set()
    for seed in range(20):
        env.reset(seed=seed)
        seen.add(env.view("player_0").starting_stacks)
    assert seen == {(20, 50), (30, 50), (40, 50)}
    env.reset(options={"stacks": [7, 9]})
    assert env.view("player_0").starting_stacks == (7, 9)
    env.reset()
    assert env.view("player_0").starting_stacks in seen


def test_a_bare_range_of_stacks_is_refused_with_the_remedy():
    with pytest.raises(MatchError, match=r"give \[range\(1, 10+\)\] \* 2"):
        holdem_env(stacks=range(1, 10**30))


def test_a_misspelt_option_is_warned_of():
    with pytest.warns(UserWarning, match="ignores the option 'buton'; it knows button") as caught:
        holdem_env().reset(options={"buton": 1})
    assert caught[0].filename == __file__


def test_merging_masks_the_wagers_that_cover_every_opponent():
    plain, merged = (played(stacks=[6, 7, 200], merge=merge) for merge in (False, True))
    assert plain.observe("player_2")["action_mask"].tolist() == [1, 1, 1, 1, 1]
    assert merged.observe("player_2")["action_mask"].tolist() == [1, 1, 1, 0, 1]
    choices = merged.view("player_2").legal_actions.choices(merge=True)
    assert list(filter(None, merged.actions("player_2"))) == choices


def test_a_discard_has_a_number_for_each_choice_of_cards():
    env = played(rules=Rules.preset("pineapple"), deal={"button": 2, "hole_cards": {0: "Ks2c9h"}})
    discards = [Action.discard(card) for card in ("2c", "9h", "Ks")]
    assert env.actions("player_0") == [None] * 5 + discards
    env.step(6)
    assert env.view("player_0").cards == (Card("Ks"), Card("2c"))


def test_a_policy_enters_a_match_through_the_encoder():
    encoder = pickle.loads(pickle.dumps(Encoder(players=3)))
    env = played(POT)
    seen = encoder.observe(env.view("player_0"))
    assert all((seen[name] == env.observe("player_0")[name]).all() for name in seen)

    def policy(view):
        number = np.flatnonzero(encoder.observe(view)["action_mask"])[-1]
        return encoder.actions(view)[number]

    # The last open number is all-in, and in this game a bot is also asked to run it twice.
    options = {"rules": Rules.preset("cash_room"), "rng": 1}
    results = (play_match([bot] * 3, 6, **options) for bot in (policy, shover))
    assert next(results).scores["policy-1"] == next(results).scores["shover-1"]


def test_rendering_is_text_without_hidden_cards(capsys):
    text = played(POT, render_mode="ansi").render()
    assert "player_2 raises to 7" in text
    assert "As" not in text
    played(POT, render_mode="human")
    assert text in capsys.readouterr().out
    with pytest.warns(UserWarning, match="render_mode"):
        assert played().render() is None


@pytest.mark.parametrize("action", [FOLD, 5, -1, None, 1.0, True, "call", [1]])
def test_a_masked_action_is_refused_and_changes_nothing(action):
    env = played(CALL, CALL)
    before = env.view("player_1")
    with pytest.raises(MatchError, match=r"choose 1 \(check\), 2 \(raise to 5\)"):
        env.step(action)
    assert (env.view("player_1"), env.agent_selection) == (before, "player_1")


@pytest.mark.parametrize(
    ("misuse", "code"),
    [
        (lambda: holdem_env().step(CALL), "needs_reset"),
        (lambda: played(FOLD, FOLD, None, None, None, None), "needs_reset"),
        (lambda: holdem_env().agent_iter(), "needs_reset"),
        (lambda: holdem_env().last(), "needs_reset"),
        (lambda: holdem_env().reset(options=[1]), "bad_option"),
        (lambda: played(FOLD, FOLD, CALL), "masked_action"),
        (lambda: played().observe("player_3"), "unknown_agent"),
        (lambda: played().parts(played().observe("player_0")), "bad_option"),
        (lambda: holdem_env(players=1), "player_count"),
        (lambda: holdem_env(players=11), "player_count"),
        (lambda: holdem_env().reset(options={"stacks": 1}), "bad_option"),
        (lambda: holdem_env(stacks=[range(1, 9)] * 2), "bad_option"),
        (lambda: holdem_env(merge="yes"), "bad_option"),
        (lambda: Encoder().observe(played().view("player_0")), "bad_option"),
        (lambda: Encoder().observe(Hand(Rules(), [9, 9]).view()), "bad_option"),
        (lambda: holdem_env(6), "bad_option"),
        (lambda: holdem_env(stacks=1), "bad_option"),
        (lambda: holdem_env(Rules(bomb_pot=BombPot(200, every=9))), "bad_option"),
        (lambda: holdem_env(bet_sizes=[-1]), "bad_option"),
        (lambda: holdem_env(bet_sizes=[float("nan")]), "bad_option"),
        (lambda: holdem_env(bet_sizes=["pot"]), "bad_option"),
        (lambda: holdem_env(bet_sizes=0.5), "wrong_type"),
        (lambda: holdem_env(history=-1), "bad_option"),
        (lambda: holdem_env(render_mode="rgb_array"), "bad_option"),
    ],
)
def test_misuse_is_refused_by_name(misuse, code):
    with pytest.raises(PokerError) as refusal:
        misuse()
    assert refusal.value.code == code


def test_without_the_extra_the_package_imports_and_says_what_to_install():
    program = (
        "import sys; sys.modules.update(numpy=None, gymnasium=None, pettingzoo=None)\n"
        "from poker_rules.bots import holdem_env; print('imported'); holdem_env()"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "imported\n"
    assert "pip install 'poker-rules[pettingzoo]'" in run.stderr.splitlines()[-1]
