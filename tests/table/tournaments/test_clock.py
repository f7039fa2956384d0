from decimal import Decimal
from fractions import Fraction
from itertools import pairwise, product

import pytest

from poker_rules.table import BlindClock, Break, Level, TableError, blind_schedule

LEVELS = [Level(1, 2, minutes=10), Break(5), Level(2, 4, minutes=10), Level(5, 10, ante=1)]


def shown(clock, now=None):
    reading = clock.read(now)
    return reading.level_number, reading.on_break, reading.seconds_left


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        (0, (1, False, 600)),
        (1599.5, (1, False, 0.5)),
        (1600, (2, True, 300)),
        (1900, (2, False, 600)),
        (2500, (3, False, None)),
        (10**9, (3, False, None)),
    ],
)
def test_the_clock_runs_through_levels_and_breaks_and_the_last_never_ends(now, expected):
    clock = BlindClock(LEVELS)
    assert shown(clock, now) == (1, False, 600)
    clock.start(1000)
    assert shown(clock, now) == expected
    assert clock.read(now).next_level == [LEVELS[2], LEVELS[3], None][expected[0] - 1]


def test_paused_time_does_not_count_and_time_never_runs_back():
    clock = BlindClock(LEVELS)
    clock.start(0)
    clock.pause(100)
    clock.pause(200)
    assert shown(clock, 5000) == (1, False, 500)
    clock.resume(5000)
    clock.start(5050)
    assert (shown(clock, 5100), shown(clock, 7)) == ((1, False, 400), (1, False, 450))


def test_skipping_goes_to_the_start_of_a_stage_and_stops_at_the_ends():
    clock = BlindClock(LEVELS)
    clock.start(0)
    seen = []
    for steps in 1, -5, 2, 0, 9:
        clock.skip(100 * len(seen), steps=steps)
        seen.append(shown(clock))
    starts = (2, True, 300), (1, False, 600), (2, False, 600), (2, False, 600), (3, False, None)
    assert tuple(seen) == starts
    assert repr(clock) == "<BlindClock: level 3, 5/10, ante 1>"


def test_a_clock_that_was_given_milliseconds_can_be_set_right():
    clock = BlindClock(LEVELS)
    clock.start(1000)
    clock.resume(1100 * 1000)
    assert shown(clock, 1200) == (3, False, None)
    clock.set(1200, level=1, seconds_left=400)
    assert (shown(clock, 1300), shown(clock, 1600)) == ((1, False, 300), (2, True, 300))


def test_a_clock_runs_on_after_the_time_is_set_back():
    clock = BlindClock(LEVELS)
    clock.start(5000)
    clock.resume(5100)
    clock.set(1500)
    assert shown(clock, 1560) == (1, False, 440)


@pytest.mark.parametrize(
    "wrong",
    [{"level": 0}, {"level": 4}, {"seconds_left": 601}, {"level": 3, "seconds_left": 1}],
)
def test_a_wrong_setting_changes_nothing(wrong):
    clock = BlindClock(LEVELS)
    clock.start(0)
    with pytest.raises(TableError):
        clock.set(100, **wrong)
    assert shown(clock) == (1, False, 600)


def test_a_level_ends_by_hands_or_by_time_whichever_is_first():
    levels = [Level(1, 2, hands=2, minutes=10), Level(2, 4, hands=2, minutes=10), Level(3, 6)]
    clock = BlindClock(levels)
    clock.count_hand(0)
    assert clock.read().hands_left == 1
    clock.count_hand(60)
    assert (shown(clock, 659), shown(clock, 660)) == ((2, False, 1), (3, False, None))


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: BlindClock([]),
        lambda: BlindClock(None),
        lambda: BlindClock("1/2"),
        lambda: BlindClock({Level(1, 2)}),
        lambda: BlindClock([(1, 2)]),
        lambda: BlindClock([Level(1, 2), Level(2, 4)]),
        lambda: BlindClock([Break(5), Level(2, 4)]),
        lambda: BlindClock(LEVELS[:2]),
        lambda: BlindClock(LEVELS).start(),
        lambda: BlindClock(LEVELS).read(float("nan")),
        lambda: BlindClock(LEVELS).read(10**400),
        lambda: Level(4, 2),
        lambda: Level(0, 0),
        lambda: Level(1, 2.0),
        lambda: Level(1, 2, hands=0),
        lambda: Break(True),
        lambda: blind_schedule(1, 1000, 60),
        lambda: blind_schedule(6, 1000, 0),
        lambda: blind_schedule(6, 10, 60, smallest_chip=25),
        lambda: blind_schedule(6, 1000, 60, level_minutes=0.001),
    ],
)
def test_nonsense_is_refused(attempt):
    with pytest.raises(TableError):
        attempt()


def test_any_real_number_is_a_time_but_numpys_truth_is_not():
    numpy = pytest.importorskip("numpy")
    clock = BlindClock(LEVELS)
    clock.start(0)
    for now in numpy.int64(60), numpy.float32(60), Decimal(60), Fraction(60):
        assert shown(clock, now) == (1, False, 540)
    for now in numpy.True_, numpy.complex128(60):
        with pytest.raises(TableError):
            clock.read(now)


def test_a_levels_repr_can_be_pasted_back():
    for level in *LEVELS, Level(0, 4, big_blind_ante=4, hands=3, minutes=2.5), Level(0, 0, ante=1):
        assert eval(repr(level)) == level


def test_a_schedule_rises_steadily_from_deep_stacks_to_an_end_on_time():
    for players, chips, minutes in product((2, 6, 10), (500, 1500, 10**4, 10**6), (30, 120, 300)):
        levels = blind_schedule(players, chips, minutes)
        assert 60 <= chips / levels[0].big_blind <= 130
        assert all(1 < b.big_blind / a.big_blind <= 2 for a, b in pairwise(levels))
        clock = BlindClock(levels)
        clock.start(0)
        assert 12 <= players * chips / clock.read(minutes * 60).level.big_blind <= 40
        assert clock.read(minutes * 60).next_level


@pytest.mark.parametrize("chip", [1, 3, 25, 100, 1000])
@pytest.mark.parametrize("length", [1, 15, 500])
def test_a_schedule_can_be_paid_in_the_smallest_chip(chip, length):
    levels = blind_schedule(6, 3000, 120, smallest_chip=chip, level_minutes=length)
    assert all(level.small_blind % chip == 0 and level.minutes == length for level in levels)
    assert all(a.big_blind <= b.big_blind for a, b in pairwise(levels))


def test_a_schedule_has_its_breaks_and_antes():
    stages = blind_schedule(9, 10**4, 180, level_minutes=20, break_every=60, antes=True)
    assert [at for at, stage in enumerate(stages) if stage == Break(10)][:2] == [3, 7]
    assert stages[0].big_blind_ante == 0
    assert stages[-1].big_blind_ante == stages[-1].big_blind
