import copy
import math
import pickle
import random
import statistics
from decimal import Decimal
from fractions import Fraction
from itertools import permutations

import pytest

from poker_rules import PokerError
from poker_rules.odds import OddsError, icm


def by_every_order(stacks, prizes):
    """The definition, in exact fractions."""
    worth = [Fraction(0)] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance, left = Fraction(1), sum(stacks)
        for player in order:
            chance *= Fraction(stacks[player], left)
            left -= stacks[player]
        for player, prize in zip(order, prizes, strict=False):
            worth[player] += chance * prize
    return [float(each) for each in worth]


def test_the_usual_worked_example():
    worth = icm([5000, 3000, 2000], [50, 30, 20])
    assert worth == pytest.approx([38.393, 32.750, 28.857], abs=5e-4)
    assert (worth.exact, worth.standard_error, worth.trials) == (True, 0, 0)


@pytest.mark.parametrize("seed", range(20))
def test_it_agrees_with_every_finishing_order_counted_in_fractions(seed):
    rng = random.Random(seed)
    stacks = [rng.choice([1, 7, 500, 500, 9000, 10**30]) for _ in range(rng.randint(1, 6))]
    prizes = [rng.randrange(100) for _ in range(rng.randint(0, 7))]
    assert icm(stacks, prizes) == pytest.approx(by_every_order(stacks, prizes), rel=1e-12)


def test_players_without_chips_share_the_last_places():
    assert icm([0, 300, 0, 100], [60, 20, 12, 8, 5]) == pytest.approx([10, 50, 10, 30])


def test_any_real_numbers_will_do():
    worth = icm(iter([Decimal("7.5"), 2.5]), {1: Fraction(1)}.values())
    assert worth == pytest.approx([0.75, 0.25])


def test_a_large_field_with_one_prize_is_still_exact():
    worth = icm(range(1, 1001), [500_500, 0, 0, 0, 0])
    assert worth.exact
    assert worth == pytest.approx(range(1, 1001))


def test_the_standard_error_is_that_of_the_samples():
    stacks, prizes = [90, 50, 30, 20, 7, 3], [50, 30, 20]
    truth = by_every_order(stacks, prizes)
    samples = [icm(stacks, prizes, trials=100, rng=seed) for seed in range(150)]
    errors = [[found - true for found, true in zip(s, truth, strict=True)] for s in samples]
    seen = max(math.sqrt(statistics.fmean(e * e for e in each)) for each in zip(*errors))  # noqa: B905
    stated = statistics.fmean(each.standard_error for each in samples)
    assert stated == pytest.approx(seen, rel=0.2)
    assert all(abs(statistics.fmean(each)) < stated / 3 for each in zip(*errors, strict=True))


def test_a_large_field_is_sampled_and_shares_out_the_whole_pool():
    stacks, prizes = [100 + 37 * n for n in range(300)] + [100], list(range(45, 0, -1))
    worth = icm(stacks, prizes, rng=1)
    assert not worth.exact
    assert 0 < worth.standard_error < 0.05
    assert sum(worth) == pytest.approx(sum(prizes))
    assert worth[0] == worth[-1] < worth[100] < worth[200]


def test_a_sample_repeats_by_its_seed_and_survives_copying():
    first, again, other = (icm([5, 3, 2], [5, 3], trials=50, rng=seed) for seed in (1, 1, 2))
    assert first == again != other
    for twin in copy.deepcopy(first), pickle.loads(pickle.dumps(first)):
        assert (twin, twin.trials, twin.standard_error) == (first, 50, first.standard_error)


@pytest.mark.parametrize("bad", [-1, math.nan, math.inf, 10**400, True, "5", None, 1j, 1e-200])
def test_an_amount_that_is_not_one_is_refused(bad):
    for stacks, prizes, what in ([5, bad], [1], "stacks"), ([5, 3], [bad], "prizes"):
        with pytest.raises(OddsError, match=f"each of the {what}"):
            icm(stacks, prizes)


@pytest.mark.parametrize(
    ("stacks", "options", "code"),
    [
        ([], {}, "player_count"),
        ([0, 0], {}, "player_count"),
        ({"ann": 5}, {}, "bad_option"),
        ([5, 3], {"trials": 1}, "bad_option"),
        ([5, 3], {"exact": 1}, "bad_option"),
        ([5, 3], {"exact": True, "trials": 10}, "bad_option"),
        ([5, 3], {"rng": "x"}, "bad_rng"),
        (range(1, 100_000), {"exact": True}, "too_many_deals"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(stacks, options, code):
    with pytest.raises(PokerError) as caught:
        icm(stacks, [1] * 50, **options)
    assert caught.value.code == code
