import random
import signal
import statistics
import threading

import pytest

from poker_rules.cards import BACKEND, CardError, ShortDeck
from poker_rules.odds import _sampled, equity

needs_c = pytest.mark.skipif(BACKEND != "c", reason="needs the C back end")
TRIALS = 300_000 if BACKEND == "c" else 3_000

SPOTS = [
    (["AhKh", "QsQd"], {}),
    # Dealing one player before the other would give the first aces far too often.
    (["AA, 32s", "AA, AKs"], {"board": "Kc 7d 2h"}),
    (["AA:0.1, 76s", "AKs:0.8, QQ:0.2", "AhQh"], {"board": "Kc 7d 2h 5s", "dead": "Qd"}),
    (["random", "AhKh"], {"board": "Qh 7h 2c 5s"}),
    (["QQ+", "QQ+, AKs", "AQs", "KK+, 22"], {"board": "Jc 7d 2h 5s 9s"}),
    (["AKs", "99"], {"board": "6h 7h", "ranking": ShortDeck()}),
]


@pytest.fixture(params=["at once", "in turn"])
def dealing(request, monkeypatch):
    if request.param == "in turn":
        pilot = _sampled.Sampler._pilot
        monkeypatch.setattr(
            _sampled.Sampler, "_pilot", lambda self, n: pilot(self, n) if self._in_turn else (0, n)
        )


@pytest.mark.parametrize(("hands", "spot"), SPOTS)
def test_a_sample_lies_within_its_error_of_the_exact_answer(dealing, hands, spot):
    exact = equity(hands, exact=True, **spot)
    result = equity(hands, trials=TRIALS, rng=1, **spot)
    assert (result.exact, result.trials) == (False, TRIALS)
    assert 0 < result.standard_error < 1 / TRIALS**0.5
    assert result.equities == pytest.approx(exact.equities, abs=4 * result.standard_error)
    assert result.wins + result.ties == pytest.approx(exact.wins + exact.ties, abs=3 / TRIALS**0.5)


@needs_c
@pytest.mark.parametrize(("hands", "spot"), SPOTS)
def test_a_seed_gives_the_same_result_on_either_back_end(dealing, use_python_loops, hands, spot):
    result = equity(hands, trials=300, rng=7, **spot)
    use_python_loops()
    assert equity(hands, trials=300, rng=7, **spot) == result


def test_a_seed_gives_the_same_result_on_every_machine():
    result = equity(["AhKh", "QQ+, AKs:0.5", "random"], trials=1000, rng=7)
    assert result.wins == (0.282, 0.479, 0.161)


@needs_c
def test_a_seed_gives_the_same_result_on_any_number_of_threads(dealing):
    ask = {"hands": ["QQ+:0.3, AK", "22+", "random"], "trials": 400_001}
    assert equity(**ask, rng=7) == equity(**ask, rng=7, threads=2) != equity(**ask, rng=8)


def test_a_generator_moves_on_and_none_is_fresh_each_time():
    for rng in (random.Random(1), None):
        results = {equity(["random"] * 6, trials=200, rng=rng) for _ in range(3)}
        assert len(results) == 3


@needs_c
def test_the_standard_error_is_the_scatter_between_runs(dealing):
    results = [equity(["AA:0.2, KQs", "AK, QQ"], trials=500, rng=seed) for seed in range(400)]
    scatter = statistics.stdev(result.equities[0] for result in results)
    assert scatter == pytest.approx(statistics.mean(r.standard_error for r in results), rel=0.12)


def test_sampling_stops_at_the_wanted_precision_or_the_limit():
    precision = 0.001 if BACKEND == "c" else 0.004
    result = equity(["AhKh", "QQ"], precision=precision, rng=1)
    assert 0.9 * precision < result.standard_error <= precision
    assert equity(["AhKh", "QQ"], precision=1e-6, trials=500, rng=1).trials == 500


@pytest.mark.slow
def test_a_question_too_large_to_count_is_sampled():
    result = equity(["random"] * 4, rng=1)
    assert not result.exact
    assert result.equities == pytest.approx([0.25] * 4, abs=4 * result.standard_error)


def test_ranges_that_barely_fit_are_sampled_fairly():
    result = equity(["TT+"] * 10, trials=TRIALS // 10, rng=1)
    assert result.equities == pytest.approx([0.1] * 10, abs=4 * result.standard_error)


def test_light_hands_that_collisions_make_usual_are_sampled_fairly():
    result = equity(["AsAh, KK:0.000001"] * 2, trials=TRIALS, rng=1)
    assert result.equities == pytest.approx([0.5, 0.5], abs=4 * result.standard_error)


@pytest.mark.parametrize(
    "hands", [["AA"] * 3, ["QQ+"] * 7, pytest.param(["Ax"] * 5, marks=pytest.mark.slow)]
)
def test_ranges_that_cannot_all_be_dealt_are_an_error_not_a_hang(hands):
    with pytest.raises(CardError) as refusal:
        equity(hands, trials=10**9)
    assert refusal.value.code == "impossible_deal"


@needs_c
@pytest.mark.parametrize("how", [{"trials": 10**6}, {"precision": 0.0004}, {"exact": True}])
@pytest.mark.parametrize("threads", [1, 2])
def test_progress_rises_to_one_in_the_callers_thread(how, threads):
    calls = []

    def note(fraction):
        calls.append((fraction, threading.current_thread()))

    equity(["QQ+, AK", "88+"], threads=threads, progress=note, **how)
    fractions, callers = zip(*calls, strict=True)
    assert list(fractions) == sorted(fractions) and 0 < fractions[0] < 0.5 and fractions[-1] == 1
    assert set(callers) == {threading.current_thread()}


@needs_c
@pytest.mark.parametrize("how", [{"trials": 10**12}, {"exact": True}])
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_ends_a_run_of_hours_and_its_threads(how, threads):
    before = set(threading.enumerate())
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            equity(
                ["random"] * 3,
                threads=threads,
                progress=lambda _: signal.raise_signal(signal.SIGINT),
                **how,
            )
    finally:
        signal.signal(signal.SIGINT, handler)
    assert set(threading.enumerate()) <= before


CROWD = ["AA, KQs", "AA, KK, AKs", "AK, QQ", "KK, AQs"]


@needs_c
def test_crowded_ranges_reach_a_precision_by_running_each_deal_several_times():
    exact = equity(CROWD, exact=True).equities
    results = [equity(CROWD, precision=1, rng=seed) for seed in range(200)]
    assert {result.trials for result in results} > {10_000}  # whole deals, of several runs each
    shares = list(zip(*[result.equities for result in results], strict=True))
    error = statistics.mean(result.standard_error for result in results)
    assert max(map(statistics.stdev, shares)) == pytest.approx(error, rel=0.15)
    assert error > 1.3 * 0.5 / 10_000**0.5  # the most that independent deals could have
    assert list(map(statistics.mean, shares)) == pytest.approx(exact, abs=4 * error / 200**0.5)


@needs_c
def test_several_runs_are_alike_on_either_back_end_and_any_threads(use_python_loops):
    fine = {"precision": 0.0005, "rng": 7}
    assert equity(CROWD, **fine) == equity(CROWD, **fine, threads=2)
    result = equity(CROWD, precision=1, rng=7)
    use_python_loops()
    assert equity(CROWD, precision=1, rng=7) == result
