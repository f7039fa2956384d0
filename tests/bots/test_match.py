import asyncio
import functools
import gc
import json
import math
import pickle
import random
import statistics
import sys
import threading
from collections import Counter

import pytest

from poker_rules import Action, Card, IllegalActionError, PokerError, Rules, evaluate
from poker_rules.bots import BotError, always_call, bot_rng, play_match, random_bot
from poker_rules.history import HistoryError, read, replay
from poker_rules.rules import BombPot, Rake, Seating, SevenDeuce, Transfer

from .players import Moody, Reviewer, cheat, crasher, folder, shover


def spy(seen):
    """A closure is not copied, so the test sees what it saw."""

    def bot(view):
        seen.append(view)
        return always_call(view)

    return bot


def raising(error):
    def bot(view):
        raise error

    return bot


class Unspeakable(Exception):
    def __str__(self):
        raise RuntimeError

    __repr__ = __str__


def test_a_bot_that_always_folds_loses_75_big_blinds_in_100_hands():
    result = play_match([folder, shover], 100, rules=Rules(5, 10))
    loser, winner = result.scores.values()
    assert (loser.chips, loser.bb_per_100, winner.bb_per_100) == (-750, -75, 75)


def test_the_interval_is_students():
    score = play_match([folder, shover], 30).scores["folder"]
    error = statistics.stdev([-50, -100] * 15) / math.sqrt(30)
    # 2.0452 is the tables' value for 29 degrees of freedom.
    assert score.interval == pytest.approx((-75 - 2.0452 * error, -75 + 2.0452 * error), abs=1e-3)


def test_a_few_hands_give_no_interval():
    result = play_match([folder, shover], 29)
    assert result.scores["folder"].interval == (-math.inf, math.inf)
    assert "too few hands" in str(result)
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["hands"] == 29


@pytest.mark.slow
@pytest.mark.parametrize("duplicate", [False, True])
def test_the_interval_covers_the_truth_19_times_in_20(duplicate):
    # Neither looks at the cards, so the true rate is zero.
    def raiser(view):
        return shover(view) if bot_rng().random() < 0.5 else always_call(view)

    def late_raiser(view):
        return shover(view) if bot_rng().random() < 0.1 else always_call(view)

    bots = [raiser, late_raiser]
    results = (play_match(bots, 100, stacks=8, rng=s, duplicate=duplicate) for s in range(120))
    intervals = [result.scores["raiser"].interval for result in results]
    assert 105 <= sum(low <= 0 <= high for low, high in intervals) <= 119


def test_duplicate_deals_give_every_bot_every_seat_with_the_same_cards():
    seen = [[], [], []]
    result = play_match(list(map(spy, seen)), 10, duplicate=True)
    held = [{(v.seat, v.cards, v.board) for v in views if len(v.board) == 5} for views in seen]
    assert held[0] == held[1] == held[2]
    assert (result.hands, len(held[0]), len({board for *_, board in held[0]})) == (12, 12, 4)


def test_duplicate_play_cancels_luck_between_equal_bots():
    plain = play_match([random_bot] * 3, 90, rng=1)
    duplicate = play_match([random_bot] * 3, 90, rng=1, duplicate=True)
    assert all(score.margin > 0 for score in plain.scores.values())
    assert {score.interval for score in duplicate.scores.values()} == {(0, 0)}


def test_no_copy_of_a_bot_sees_a_deal_twice_and_the_callers_is_untouched():
    class Recorder:
        def __init__(self):
            self.boards = []

        def __call__(self, view):
            if len(view.board) == 5:
                assert view.board not in self.boards
                self.boards.append(view.board)
            return always_call(view)

    bot = Recorder()
    play_match([bot, bot], 20, duplicate=True, chunk_size=20, rng=1)
    assert not bot.boards


def test_a_bot_that_cannot_be_copied_plays_as_it_is():
    bot = Moody()
    bot.lock = threading.Lock()
    play_match([bot, always_call], 4)
    assert bot.decisions >= 4


def test_the_seed_alone_fixes_the_result():
    bots = [random_bot, lambda view: random_bot(view)]
    first = play_match(bots, 60)
    assert play_match(bots, 60, rng=first.seed, chunk_size=7) == first
    drawn = [play_match(bots, 6, rng=random.Random(seed)) for seed in (1, 1, 2)]
    assert drawn[0] == drawn[1] != drawn[2]
    assert play_match(bots, 60, rng=-1).scores != play_match(bots, 60, rng=1).scores


def test_each_draw_of_a_decision_is_new():
    draws = []

    def bot(view):
        draws.extend(bot_rng().random() for _ in range(2))
        return always_call(view)

    play_match([bot, bot], 5, rng=1)
    assert len(set(draws)) == len(draws) == 5 * 8 * 2


def test_stacks_bomb_pots_and_rake_follow_the_arguments():
    seen = []
    rules = Rules(bomb_pot=BombPot(10, every=3), rake=Rake(0.25))
    result = play_match([spy(seen), always_call], 6, rules=rules, stacks=[30, 50])
    assert {view.starting_stacks for view in seen} == {(30, 50)}
    assert [view.setup.bomb_pot for view in seen if len(view.board) == 5] == [0, 0, 1] * 2
    assert result.rake == 4 * 1 + 2 * 5
    assert "rake 14" in str(result)


@pytest.mark.parametrize(
    ("seating", "stack"),
    [(Seating(), 200), (Seating(max_buy_in=80), 80), (Seating(min_buy_in=500), 500)],
)
def test_the_usual_stack_keeps_within_the_buy_in_limits(seating, stack):
    seen = []
    play_match([spy(seen), always_call], 1, rules=Rules(seating=seating))
    assert seen[0].starting_stacks == (stack, stack)


def test_bots_are_named_after_themselves_and_no_two_alike():
    bots = [always_call, Moody(), always_call, functools.partial(folder), lambda v: folder(v)]
    names = ["always_call-1", "Moody", "always_call-2", "folder", "lambda"]
    assert list(play_match(bots, 1).scores) == names
    assert "\x1b" not in str(play_match({"a\x1b[2J": folder, "b": folder}, 1))


def test_progress_rises_to_one():
    done = []
    play_match([folder, folder], 10, chunk_size=4, progress=done.append)
    assert done == [0.4, 0.8, 1]


@pytest.mark.parametrize("name", ["hands.phhs", "hands.txt"])
def test_the_histories_add_up_to_the_scores(name, tmp_path):
    bots = {"ann": random_bot, "bob": always_call, "cy": shover}
    result = play_match(bots, 12, rng=1, duplicate=True, histories=tmp_path / name)
    histories, won = list(read(tmp_path / name)), Counter()
    for history in histories:
        *_, hand = replay(history)
        won.update(dict(zip(history.players, hand.payoffs, strict=True)))
    assert [history.id for history in histories] == [str(number) for number in range(1, 13)]
    assert dict(won) == {name: score.chips for name, score in result.scores.items()}


def test_a_hand_that_the_format_cannot_hold_is_left_out_and_the_match_says_so(tmp_path):
    path, rules = tmp_path / "hands.txt", Rules(bonuses=[SevenDeuce(5)])
    bots = [shover, folder]
    with pytest.warns(UserWarning, match="hands.txt lacks"):
        result = play_match(bots, 200, rules=rules, rng=1, histories=path, by_hand=True)
    paid = [n for n, chips in enumerate(result.scores["shover"].by_hand, 1) if chips > 2]
    assert {int(history.id) for history in read(path)} == set(range(1, 201)) - set(paid)
    assert result.left_out == result.to_dict()["left_out"] == len(paid) > 0
    assert f"{len(paid)} left out" in str(result)


def test_a_file_that_could_never_hold_the_match_is_refused_before_any_play(tmp_path):
    seen = []
    with pytest.raises(HistoryError, match="holds one hand"):
        play_match([spy(seen), spy(seen)], 2, histories=tmp_path / "hands.phh")
    assert (seen, list(tmp_path.iterdir())) == ([], [])


def test_one_trial_hand_that_pays_a_bonus_does_not_refuse_the_file(tmp_path):
    class FirstHandOnly:
        def transfers(self, outcome):
            paid.append(not paid)
            return [Transfer(0, 1, 1)] * paid[-1]

    paid, path = [], tmp_path / "hands.txt"
    play_match([folder] * 2, 3, rules=Rules(bonuses=[FirstHandOnly()]), histories=path)
    assert len(list(read(path))) == 3


def test_results_by_hand_are_in_the_order_played():
    result = play_match([folder, shover], 5, by_hand=True, chunk_size=2)
    assert result.scores["folder"].by_hand == (-2, -1, -2, -1, -2)
    assert result.to_dict()["scores"]["shover"]["by_hand"] == [2, 1, 2, 1, 2]
    assert play_match([folder, shover], 5).scores["folder"].by_hand == ()


def test_a_bot_that_asks_is_shown_every_finished_hand_as_its_seat_saw_it():
    bot = Reviewer(folder)
    result = play_match([folder, bot], 6, by_hand=True)
    assert tuple(view.payoffs[view.seat] for view in bot.seen) == result.scores["Reviewer"].by_hand
    assert all(view.is_over and not view.hole_cards[1 - view.seat] for view in bot.seen)


def test_a_bot_that_learns_keeps_its_memory_for_a_thousand_deals():
    done = []
    play_match([Reviewer(folder), folder], 1250, progress=done.append)
    assert done == [0.8, 1]


def test_a_hand_with_no_pot_has_an_expected_value_of_nothing():
    result = play_match([folder] * 2, 2, rules=Rules(0, 2), all_in_ev=True, by_hand=True)
    assert result.scores["folder-1"].by_hand == (0, 0)


def test_an_exception_in_hand_ended_is_a_fault():
    bot = Reviewer(folder)
    bot.seen = None
    with pytest.raises(BotError, match="in hand 1, Reviewer raised AttributeError") as caught:
        play_match([folder, bot], 3)
    assert (caught.value.hand.is_over, caught.value.seat) == (True, 1)
    assert play_match([folder, bot], 3, on_fault="check_or_fold").scores["Reviewer"].faults == 3


def test_an_all_in_is_scored_by_the_rivers_that_could_come():
    def shove_the_turn(view):
        return shover(view) if len(view.board) == 4 else always_call(view)

    bot = Reviewer(shove_the_turn)
    result = play_match([bot, always_call], 12, stacks=44, rng=3, all_in_ev=True, by_hand=True)
    expected = []
    for view in bot.seen:
        mine, theirs, turn = view.cards, view.hole_cards[1 - view.seat], view.board[:4]
        rivers = [Card(n) for n in range(52) if Card(n) not in (*mine, *theirs, *turn)]
        ranks = [[evaluate((*cards, *turn, river)) for cards in (mine, theirs)] for river in rivers]
        expected.append(sum((a > b) - (a < b) for a, b in ranks))  # 44 chips, and 44 rivers
    score = result.scores["Reviewer"]
    assert score.by_hand == pytest.approx(expected)
    assert score.bb_per_100 == pytest.approx(sum(expected) * 100 / 12 / 2)
    assert score.chips == sum(view.payoffs[view.seat] for view in bot.seen)
    assert "expected value" in str(result)


@pytest.mark.slow
def test_expected_values_narrow_the_margin_and_add_up_alike_in_any_chunks():
    def score(**options):
        return play_match([shover, always_call], 60, rng=1, **options).scores["shover"]

    assert score(all_in_ev=True) == score(all_in_ev=True, chunk_size=7)
    assert score(all_in_ev=True).margin < score().margin / 2


def test_a_match_that_stops_leaves_an_earlier_file_of_histories_alone(tmp_path):
    path = tmp_path / "hands.phhs"
    path.write_text("earlier")
    with pytest.raises(BotError):
        play_match([always_call, crasher], 100, rng=1, histories=path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("earlier", [path])


def test_a_bot_that_raises_is_reported_with_the_hand_that_reproduces_it():
    with pytest.raises(BotError, match=r"in hand \d+, crasher raised RuntimeError: no") as caught:
        play_match([always_call, crasher], 100, rng=1)
    assert isinstance(caught.value.__cause__, RuntimeError)
    fault = pickle.loads(pickle.dumps(caught.value))
    assert (fault.code, fault.bot) == ("bot_raised", "crasher")
    assert "players.py" in fault.traceback
    for _ in range(3):
        with pytest.raises(RuntimeError, match=f"no plan for {fault.hand.street}"):
            fault.retry(crasher)
    assert fault.retry(always_call) in fault.hand.legal_actions


@pytest.mark.parametrize(
    ("bot", "code", "words"),
    [
        (cheat, "bot_played_illegally", "at least 4; 3 is too small"),
        (lambda view: None, "bot_played_illegally", "None is not an Action"),
        (lambda view: "call", "bot_played_illegally", "Action.parse"),
        (lambda view: Action.bet(2.5), "bot_raised", "whole number"),
        (lambda: None, "bot_raised", "TypeError"),
        (lambda view: sys.exit(), "bot_raised", "raised SystemExit$"),
        (raising(asyncio.CancelledError()), "bot_raised", "raised CancelledError$"),
        (raising(Unspeakable()), "bot_raised", "raised Unspeakable$"),
        (lambda view: Unspeakable(), "bot_played_illegally", "unprintable Unspeakable"),
    ],
)
def test_every_kind_of_fault_is_named(bot, code, words):
    with pytest.raises(BotError, match=words) as caught:
        play_match([always_call, bot], 1)
    assert (caught.value.code, caught.value.number) == (code, 1)


def test_check_or_fold_plays_on_counting_every_fault_and_keeping_a_few():
    result = play_match([cheat, shover], 40, on_fault="check_or_fold", chunk_size=9)
    assert (result.scores["cheat"].faults, result.scores["cheat"].bb_per_100) == (40, -75)
    assert [fault.number for fault in result.faults] == [1, 2, 3, 4, 5]
    assert "Faults" in str(result)
    with pytest.raises(IllegalActionError):
        result.faults[0].retry(cheat)


def test_ctrl_c_is_not_a_fault():
    def interrupted(view):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play_match([interrupted] * 2, on_fault="check_or_fold")


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"bots": always_call}, "bad_option"),
        ({"bots": "random"}, "bad_option"),
        ({"bots": {always_call, folder}}, "bad_option"),
        ({"bots": {1: always_call, 2: folder}}, "bad_option"),
        ({"bots": [always_call, "random"]}, "not_a_bot"),
        ({"bots": [always_call]}, "player_count"),
        ({"bots": [always_call] * 10, "rules": Rules.preset("short_deck")}, "player_count"),
        *(({"hands": hands}, "bad_option") for hands in (0, -1, 1.5, True, "9")),
        *(({"stacks": stacks}, "bad_option") for stacks in (0, 1.5, "9", [9], [9, 0])),
        ({"rules": "cash_room"}, "bad_option"),
        ({"rng": "7"}, "bad_option"),
        ({"duplicate": "no"}, "bad_option"),
        ({"all_in_ev": 1}, "bad_option"),
        ({"by_hand": "yes"}, "bad_option"),
        ({"on_fault": "ignore"}, "bad_option"),
        ({"executor": 4}, "bad_option"),
        ({"chunk_size": 0}, "bad_option"),
        ({"backlog": 0}, "bad_option"),
        ({"progress": True}, "bad_option"),
        ({"histories": 1}, "bad_argument"),
        ({"histories": "hands.csv"}, "bad_argument"),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_a_bad_argument_is_refused(arguments, code):
    with pytest.raises(PokerError) as refusal:
        play_match(**{"bots": [always_call, folder], **arguments})
    assert refusal.value.code == code


@pytest.mark.slow
def test_memory_does_not_grow_with_the_match(tmp_path):
    def count_blocks(done):
        if done in (0.25, 1):
            gc.collect()
            blocks.append(sys.getallocatedblocks())

    blocks = []
    options = {"on_fault": "check_or_fold", "histories": tmp_path / "hands.phhs", "rng": 1}
    play_match([cheat, shover], 800, chunk_size=20, progress=count_blocks, **options)
    # Keeping one object for each hand would add 600.
    assert blocks[1] - blocks[0] < 200
