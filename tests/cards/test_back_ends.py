"""The choice of back end, and what only a fresh interpreter shows."""

import os
import pickle
import subprocess
import sys
import warnings

import pytest

from poker_rules.cards import BACKEND, ShortDeck, _backends, evaluate

WITHOUT_CFFI = "import sys; sys.modules['_cffi_backend'] = None\n"
REPORT = "import poker_rules as p; print(p.BACKEND, int(p.evaluate('AsKsQsJsTs')))"

RACE = """
import sys, threading
from concurrent.futures import ThreadPoolExecutor
sys.setswitchinterval(1e-5)
start = threading.Barrier(4)

def work(_):
    start.wait()
    from poker_rules.cards import ShortDeck, evaluate, evaluate_many
    hands = [[(seed + step * 5) % 36 + 16 for step in range(7)] for seed in range(36)] * 4
    ranks = [evaluate(hand, ranking=ShortDeck()) for hand in hands] + list(map(evaluate, hands))
    return ranks, list(map(str, ranks)), evaluate_many(bytes(sum(hands, [])))

import poker_rules
with ThreadPoolExecutor(4) as pool:
    first, *others = pool.map(work, range(4))
assert all(other == first for other in others)
print(list(map(int, first[0])), first[1:])
"""


def python(script, backend="", given=b""):
    env = os.environ | {"POKER_RULES_BACKEND": backend}
    done = subprocess.run([sys.executable, "-c", script], env=env, input=given, capture_output=True)
    return done.stdout.decode().strip(), done.stderr.decode()


def test_without_cffi_the_python_back_end_takes_over_and_warns_once():
    output, errors = python(WITHOUT_CFFI + REPORT)
    assert output == "python 7462"
    assert errors.count("RuntimeWarning: the C back end of poker_rules cannot be loaded") == 1


def test_forcing_python_is_silent():
    assert python(WITHOUT_CFFI + REPORT, "python") == ("python 7462", "")


@pytest.mark.parametrize(
    ("wanted", "outcome", "problem"),
    [
        ("c", ImportError, "is c, but the C back end"),
        ("rust", ImportError, "must be c or python, not 'rust'"),
        ("", RuntimeWarning, "Install cffi and a C compiler"),
    ],
)
def test_a_back_end_that_cannot_be_had_is_reported(monkeypatch, wanted, outcome, problem):
    monkeypatch.setitem(sys.modules, "poker_rules.cards._backends._c", None)
    monkeypatch.setenv("POKER_RULES_BACKEND", wanted)
    with warnings.catch_warnings(action="error"), pytest.raises(outcome, match=problem):
        _backends._choose()


@pytest.mark.slow
def test_threads_that_all_come_first_get_the_same_ranks_on_either_back_end():
    output, errors = python(RACE, BACKEND)
    assert output and not errors
    assert python(RACE, "python") == (output, "")


def test_a_pickled_rank_is_the_same_object_in_another_process_and_back_end():
    rank = evaluate("As 6d 7c 8h 9s", ranking=ShortDeck())
    script = """
import pickle, sys
from poker_rules.cards import ShortDeck, evaluate
rank = pickle.load(sys.stdin.buffer)
print(rank, rank is evaluate("Ah 6d 7c 8h 9s", ranking=ShortDeck()))
"""
    assert python(script, "python", pickle.dumps(rank)) == ("Straight, nine high True", "")
