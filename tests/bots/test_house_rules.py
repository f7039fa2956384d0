"""Matches, batches and environments under other games and house rules."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest

from poker_rules import FixedLimit, Rules
from poker_rules.bots import HandBatch, always_call, equity_bot, play_match, random_bot
from poker_rules.errors import PluginError
from poker_rules.rules import JackpotDrop, Kill, Rotation, StandUp, TimeRake, Transfer
from tests.strategies import pick_club_rules, pick_evening_rules

from . import lock_step
from .players import Reviewer, folder, shover


@pytest.mark.parametrize("seed", range(40))
def test_the_baselines_play_any_evening_legally_and_no_chip_is_lost(seed):
    rules = pick_evening_rules(random.Random(seed).choice)
    bots = [random_bot, always_call, random_bot, equity_bot][: rules.max_players]
    result = play_match(bots, 4, rules=rules, stacks=20 * rules.smallest_bet, rng=seed)
    won = sum(score.chips for score in result.scores.values())
    assert (result.faults, won + result.rake + sum(result.accounts.values())) == ((), 0)


@pytest.mark.parametrize("seed", range(20))
def test_a_batch_plays_any_club_rules_as_hand_does(seed):
    rng = random.Random(seed)
    rules = pick_club_rules(rng.choice)
    stacks = [range(1, 30 * rules.smallest_bet)] * min(3, rules.max_players)
    assert lock_step.play_in_step(rng, HandBatch(rules, stacks, 2, rng=seed), 5) >= 5


def test_a_drop_is_counted_in_its_account():
    result = play_match([always_call] * 2, 10, rules=Rules(drops=[JackpotDrop(1)]))
    assert result.accounts == result.to_dict()["accounts"] == {"jackpot": 10}
    assert "jackpot +10" in str(result)


def test_a_kill_follows_the_winner_from_seat_to_seat():
    def caller_who_gives_up(view):
        return folder(view) if view.board else always_call(view)

    winner = Reviewer(shover)
    rules = Rules(limit=FixedLimit(), table_rules=[Kill()])
    play_match([winner, caller_who_gives_up, caller_who_gives_up], 8, rules=rules)
    posts = [[(post.seat, post.live) for post in view.setup.posts] for view in winner.seen]
    assert posts == [[], [], *([(view.seat, 4)] for view in winner.seen[2:])]
    assert [view.rules.smallest_bet for view in winner.seen] == [2, 2, 4, 4, 4, 4, 4, 4]


def test_what_a_table_rule_pays_is_in_the_scores():
    # Heads-up, the loser of each hand is the last one standing.
    rules = Rules(table_rules=[StandUp(10)])
    result = play_match([folder, shover], 4, rules=rules, by_hand=True, all_in_ev=True)
    assert sorted(result.scores["folder"].by_hand) == [-12, -12, -11, -11]
    assert result.scores["shover"].chips == 46


@pytest.mark.parametrize(("hands", "fees"), [(1, 1), (30, 1), (31, 2)])
def test_an_hour_passes_in_thirty_hands(hands, fees):
    result = play_match([folder] * 3, hands, rules=Rules(table_rules=[TimeRake(7)]))
    assert result.accounts == {"time_rake": 3 * 7 * fees}


def test_each_bot_buys_in_once_for_each_chunk_on_any_executor():
    @dataclass(frozen=True)
    class DoorFee:
        def on_buy_in(self, state, table, name, chips):
            yield Transfer(table.seat_of[name], "door", chips // 100)

    options = {"rules": Rules(table_rules=[DoorFee()]), "rng": 1, "chunk_size": 4}
    result = play_match([random_bot] * 2, 10, **options)
    assert result.accounts == {"door": 3 * 2 * 2}
    with ThreadPoolExecutor(2) as threads:
        assert play_match([random_bot] * 2, 10, executor=threads, **options) == result


def test_a_game_that_changes_with_the_button_favours_neither_bot():
    bot, rules = Reviewer(folder), Rules(table_rules=[Rotation(["holdem", "omaha"], hands=1)])
    play_match([bot, folder], 200, rules=rules, rng=1)
    assert [len(view.cards) for view in bot.seen] == [2, 4] * 100
    seats = Counter(view.seat for view in bot.seen[::2])
    assert 35 <= seats[0] <= 65  # 50, give or take 5


def test_a_table_rules_failure_is_named_and_blamed_on_no_bot():
    @dataclass(frozen=True)
    class Greedy:
        def after_hand(self, state, table, outcome):
            yield Transfer(0, "house", 10**6)

    with pytest.raises(PluginError, match="Greedy"):
        play_match([folder] * 2, rules=Rules(table_rules=[Greedy()]), on_fault="check_or_fold")


def test_a_batch_and_an_environment_name_the_table_rules_that_they_leave_out():
    pytest.importorskip("pettingzoo")
    from poker_rules.bots import holdem_env, holdem_gym_env, holdem_vector_env

    rules = Rules(limit=FixedLimit(), table_rules=[Kill()])
    for make in (
        lambda: HandBatch(rules, [99, 99], 1),
        lambda: holdem_env(rules).reset(),
        lambda: holdem_vector_env(rules, size=1).reset(),
        lambda: holdem_gym_env([folder], rules).reset(),
    ):
        with pytest.warns(UserWarning, match="table rules are not played: Kill") as warned:
            make()
        assert [each.filename for each in warned] == [__file__]
