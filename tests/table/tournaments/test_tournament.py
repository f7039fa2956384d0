import random

import pytest

from poker_rules import Action, PokerError, Rules, Tournament
from poker_rules.rules import Betting, Rake, Seating
from poker_rules.table import Break, Level, TableError, blind_schedule

from ..helpers import BOARD, DEAD, fold_out, kinds, next_hand, play, posted, refused

TIMED = [Level(5, 10, minutes=10), Break(5), Level(10, 20, ante=2, minutes=10), Level(50, 100)]
FLAT = [Level(5, 10)]


def entered(stacks, levels=FLAT, rules=None, **options):
    game = Tournament(rules or Rules(), levels, **{"seats": 6, "button": 0, "rng": 1} | options)
    for name, chips in zip("abcdef", stacks, strict=False):
        game.sit(name, chips)
    return game


def restored(game):
    return Tournament.from_json(game.to_json())


def shove(game):
    while game.to_act:
        game.act(game.to_act, Action.all_in())


def order(game):
    return [(standing.place, standing.name) for standing in game.standings]


def test_a_level_applies_from_the_next_hand_and_nothing_is_dealt_in_a_break():
    game = entered([1000] * 3, TIMED)
    with refused(game, "bad_time"):
        game.start_hand()
    next_hand(game, now=100)
    game.start_hand(now=699)
    assert [str(event) for event in game.tick(700)] == ["Level 2: blinds 10/20 after the break"]
    game = restored(game)
    assert (game.legal_actions.min_to, game.view("a").clock.seconds_left) == (20, 300)
    fold_out(game)
    assert not game.can_start_hand
    with refused(game, "on_break", "1 seconds"):
        game.start_hand(now=999)
    game.start_hand(now=1000)
    assert [chips for _, _, chips in posted(game)] == [2, 2, 2, 10, 20]
    assert game.view().to_dict()["clock"]["next_level"]["big_blind"] == 100


def test_levels_by_hands_need_no_time_and_a_misdeal_keeps_its_level():
    game = entered([1000] * 3, [Level(1, 2, hands=2), Level(2, 4, hands=1), Level(3, 6)])
    blinds = []
    for _ in range(5):
        game.start_hand()
        game.void_hand()
        game = restored(game)
        next_hand(game)
        blinds.append(game.hand.rules.big_blind)
    assert blinds == [2, 2, 4, 6, 6]


def test_a_pause_stops_the_clock_and_the_deals_but_not_the_hand():
    game = entered([1000] * 3, TIMED)
    game.start_hand(now=0)
    assert game.pause(100)[0].paused
    fold_out(game)
    game = restored(game)
    with refused(game, "paused"):
        game.start_hand(now=9000)
    game.resume(9000)
    next_hand(game, now=9499)
    assert (game.rules.big_blind, game.clock.seconds_left) == (10, 1)
    game.skip(9499, steps=3)
    next_hand(game, now=9499)
    assert game.rules.big_blind == 100


def test_an_absent_player_posts_and_is_folded():
    game = entered([1000] * 3)
    game.sit_out("c")
    assert kinds(game.start_hand())[-1] == "forfeited"
    play(game, "call", "fold")
    assert game.stacks == {"a": 1015, "b": 995, "c": 990}
    game.sit_in("c")
    game.start_hand()
    assert game.hand.live == (0, 1, 2)


@pytest.mark.parametrize(("folds", "chips"), [(False, 12), (True, None)])
def test_an_absent_player_all_in_on_his_blind_is_dead_only_by_house_rule(folds, chips):
    game = entered([1000, 1000, 4], rules=Rules(betting=Betting(absent_all_in_folds=folds)))
    game.sit_out("c")
    game.start_hand(hole_cards=["KsKh", "QsQh", "AsAh"], board=BOARD)
    play(game, "call", "fold")
    assert game.stacks.get("c") == chips


def test_an_absent_player_does_not_hold_up_a_question_of_runs():
    game = entered([1000, 4], rules=Rules(max_runs=2))
    game.sit_out("b")
    game.start_hand()
    assert game.hand.is_over


def test_a_table_of_absentees_is_blinded_down_to_a_winner():
    game = entered([30, 50, 70], [Level(5, 10, hands=3), Level(150, 300)])
    for name in "abc":
        game.sit_out(name)
    while not game.is_over and game.hands_played < 100:
        game.start_hand()
    assert game.stacks == {game.winner: 150}


def test_of_those_who_bust_together_the_larger_stack_is_higher_and_equals_tie():
    game = entered([1000, 300, 200, 300, 100])
    game.start_hand(hole_cards=["AsAh", "KsKh", "QsQh", "TsTh", "4s5h"], board=BOARD)
    shove(game)
    assert order(restored(game)) == [(1, "a"), (2, "b"), (2, "d"), (4, "c"), (5, "e")]
    assert [str(event) for event in game.events[-5:]] == [
        "e is out in place 5",
        "c is out in place 4",
        "b is out in place 2",
        "d is out in place 2",
        "The game is over, won by a",
    ]
    for attempt in game.start_hand, lambda: game.leave("a"), lambda: game.sit("x", 1):
        with refused(game, "game_over"):
            attempt()
    assert game.pause() == ()


@pytest.mark.parametrize(("measure", "second"), [("start", "c"), ("after_ante", "a")])
def test_D24_the_big_blind_ante_may_decide_who_busted_higher(measure, second):
    rules = Rules(seating=Seating(bust_order=measure))
    game = entered([5000, 20000, 5500], [Level(500, 1000, big_blind_ante=1000)], rules)
    game.start_hand(hole_cards=["KsKh", "AsAh", "QsQh"], board=BOARD)
    shove(game)
    assert order(game)[:2] == [(1, "b"), (2, second)]


def test_D19_a_busted_big_blind_leaves_a_dead_small_blind():
    game = entered([1000, 1000, 10, 1000], rules=DEAD)
    game.start_hand(hole_cards={"c": "4s5h", "d": "AsAh"}, board=BOARD)
    play(game, "call", "fold", "fold")
    assert next_hand(game) == (1, None, 3)
    with refused(game, "name_taken"):
        game.sit("c", 1000)
    assert game.view("c").seats[2] is None


def test_a_late_entry_owes_nothing_and_pushes_the_eliminated_down():
    game = entered([1000] * 4, rules=Rules.preset("cash_room"))
    next_hand(game)
    game.leave("a")
    game.sit("late", 1000, seat=5)
    next_hand(game)
    assert ("late" in game.names, len(posted(game)), order(game)[-1]) == (True, 2, (5, "a"))


def test_a_removed_players_chips_leave_play_and_he_is_placed():
    game = entered([1000] * 4)
    game.leave("d")
    assert list(game.ledger) == ["a", "b", "c"]
    game.start_hand()
    game.leave("b")
    play(game, "fold")
    assert (game.ledger["b"].left_with, order(game)[-1]) == (995, (3, "b"))
    assert game.winner is None
    game.leave("a")
    assert restored(game).winner == "c"


def test_a_leaver_who_wins_every_chip_is_the_winner():
    game = entered([100, 100])
    game.start_hand(hole_cards=["AsAh", "KsKh"], board=BOARD)
    play(game, "all in")
    game.leave("a")
    play(game, "call")
    assert (restored(game).winner, game.stacks) == ("a", {"a": 200})


def test_new_rules_keep_the_levels_stakes():
    game = entered([1000] * 3, [Level(5, 10, hands=1), Level(10, 20)])
    game.start_hand()
    game.rules = Rules.preset("short_deck")
    game = restored(game)
    fold_out(game)
    game.start_hand()
    assert (game.rules.small_blind, game.rules.ante, game.rules.big_blind) == (0, 10, 20)
    assert len(game.rules.ranking.deck) == 36


@pytest.mark.parametrize(
    ("rules", "words"), [(Rules(rake=Rake(0.1)), "raked"), (Rules(cap=50), "level 3, 50/100")]
)
def test_rules_that_a_level_cannot_play_are_refused_at_once(rules, words):
    with pytest.raises(TableError, match=words):
        Tournament(rules, TIMED)


def test_a_generated_schedule_is_played_to_the_end_through_restores():
    game, now = entered([1500] * 4, blind_schedule(4, 1500, 40, antes=True, break_every=20)), 0
    while not game.is_over:
        now += 240
        game.tick(now)
        twin = restored(game)
        if game.can_start_hand:
            assert twin.start_hand(now=now) == game.start_hand(now=now)
        while name := game.to_act:
            game.act(name, game.legal_actions.check_or_call)
    assert game.stacks == {game.winner: 6000}


@pytest.mark.parametrize("seed", range(12))
def test_any_mix_of_operations_leaves_a_tournament_that_restores_and_balances(seed):
    rng = random.Random(seed)
    rules = Rules(max_runs=2, seating=Seating(button=rng.choice(["moving", "dead"])))
    levels = [Level(5, 10, hands=2), Break(1), Level(10, 20, ante=2, minutes=3), Level(30, 60)]
    game = entered([rng.choice([9, 60, 200]) for _ in range(4)], levels, rules, rng=seed)
    for now in range(0, 600, 10):
        name, choices = rng.choice("abcdefg"), game.legal_actions.choices()
        requests = [
            *[(method, (name,), {}) for method in ("sit_out", "sit_in", "leave", "show")],
            *[(method, (now,), {}) for method in ("pause", "resume", "resume", "tick", "skip")],
            *[("start_hand", (), {"now": now})] * 4,
            *[("act", (game.to_act, action), {}) for action in choices * 3],
            ("sit", (name, 100), {}),
            ("void_hand", (), {}),
        ]
        (method, args, options), twin, answers = rng.choice(requests), restored(game), []
        before = twin.to_json()
        for each in game, twin:
            try:
                answers.append(getattr(each, method)(*args, **options))
            except PokerError as error:
                answers.append(error.code)
                assert each.to_json() == before
        assert (answers[0], game.view()) == (answers[1], twin.view())
        assert sum(account.net for account in game.ledger.values()) == 0
        assert sorted(name for _, name in order(game)) == sorted(game.ledger)


@pytest.mark.slow
def test_a_thousand_tournaments_each_end_with_one_player_holding_every_chip():
    levels = [
        Level(5, 10, hands=2),
        Level(15, 30, ante=5, hands=2),
        Level(40, 80, big_blind_ante=80),
    ]
    for seed in range(1000):
        rng = random.Random(seed)
        stacks = [rng.choice([7, 60, 60, 120]) for _ in range(rng.choice([2, 3, 4, 6]))]
        game = entered(stacks, levels, DEAD if seed % 2 else None, rng=seed, button=None)
        if seed % 5 == 0:
            game.sit_out("a")
        last_big = None
        while not game.is_over:
            game.start_hand()
            assert game.hands_played < 1000
            assert game.hand.big_blind_seat != last_big
            last_big = game.hand.big_blind_seat
            while game.to_act:
                game.act(game.to_act, rng.choice(game.legal_actions.choices(())))
        assert game.stacks == {game.winner: sum(stacks)}
        assert sorted(name for _, name in order(game)) == list("abcdef"[: len(stacks)])
        finishes = [place for place, _ in order(game)]
        assert finishes == [1 + sum(other < place for other in finishes) for place in finishes]


def test_skipping_before_the_first_deal_passes_over_a_break_that_would_never_end():
    game = entered([500, 500], TIMED)
    game.skip(0)
    game.skip(0, steps=-1)
    assert (game.clock.level_number, game.clock.on_break) == (1, False)
    game.skip(0)
    game.start_hand(now=0)
    assert game.hand.rules.big_blind == 20
