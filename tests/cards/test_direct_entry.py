"""On the C back end ``evaluate`` is not a Python function, and nobody should be able to tell."""

import copy
import gc
import inspect
import os
import pickle
import pydoc
import sys
import threading
import tracemalloc
import typing
import weakref
from contextlib import suppress

import pytest

from poker_rules.cards import BACKEND, CardError, StandardRanking, evaluate, parse_cards
from poker_rules.cards._internal import evaluator_for, shuffled

needs_c = pytest.mark.skipif(BACKEND != "c", reason="needs the C back end")
STANDARD = StandardRanking()
HOLE, BOARD = parse_cards("As Ah 3s 2h"), parse_cards("4c 7d 8h Js Qd")
SEVEN = [*HOLE[:2], *BOARD]
#: Rounds of eleven calls. For ten million calls, set it to a million.
ROUNDS = int(os.environ.get("POKER_RULES_LEAK_ROUNDS", 1000))


def test_it_has_its_signature_and_its_help():
    parameters = inspect.signature(evaluate).parameters
    assert list(parameters) == ["cards", "board", "must_play", "low", "ranking"]
    assert parameters["ranking"].default == StandardRanking()
    assert typing.get_type_hints(evaluate)["low"] == int | None
    page = pydoc.plain(pydoc.render_doc(evaluate))
    assert "evaluate(cards:" in "".join(page.split()) and "The rank of the best five" in page
    assert inspect.isroutine(evaluate) and repr(evaluate).startswith("<function evaluate")


def test_it_is_pickled_copied_and_weakly_referenced_as_itself():
    assert pickle.loads(pickle.dumps(evaluate)) is copy.deepcopy(evaluate) is evaluate
    assert weakref.ref(evaluate)() is evaluate


def test_unusual_calls_mean_what_they_do_in_python():
    class Hand(list):
        def __iter__(self):
            return iter(SEVEN)

    rank = evaluate(SEVEN)
    assert evaluate(cards=SEVEN) is evaluate.__call__(SEVEN) is evaluate(Hand(BOARD)) is rank
    assert evaluate(HOLE[:2], **{"".join("board"): BOARD}) is evaluate(SEVEN, board="") is rank
    for args, keywords in ((), {}), ((SEVEN, BOARD), {}), ((SEVEN,), {"broad": BOARD}):
        with pytest.raises(TypeError, match="evaluate"):
            evaluate(*args, **keywords)


@pytest.mark.parametrize(
    "last",
    [-1, 52, 255, 256, 2**64, True, 1.0, "", "A", "2c2d", "2c ", "10c", "2c\0", "\ud800", b"2c"],
)
def test_an_odd_item_gets_the_answer_or_the_error_that_python_gives(last):
    def outcome(function, cards):
        try:
            return function(cards)
        except CardError as error:
            return error.code, str(error)

    in_python = inspect.unwrap(evaluate)
    for cards in [*BOARD, last], (*BOARD, last), f"4c 7d 8h Js Qd {last}":
        assert outcome(evaluate, cards) == outcome(in_python, cards)


@needs_c
def test_the_usual_calls_run_no_python():
    evaluator, frames = evaluator_for(StandardRanking()), []
    previous = sys.getprofile()
    sys.setprofile(lambda frame, event, _: event == "call" and frames.append(frame.f_code.co_name))
    evaluate(SEVEN), evaluate(BOARD, ranking=STANDARD), evaluate("AsKs Qs js TS")
    evaluate([0, 51, "Kd", "th", HOLE[1]])
    evaluate(HOLE, board=BOARD, must_play=2), evaluate("AsAh", board="4c7d8h", must_play=None)
    evaluator.high(HOLE, BOARD, 2), evaluator.low(HOLE, BOARD, 2, 8)
    sys.setprofile(previous)
    assert frames == []


@needs_c
def test_no_call_leaks_a_reference_or_memory():
    evaluator, stray = evaluator_for(STANDARD), object()
    text, odd_text, mixed = "As Ah 4c 7d 8h", "A♠ Ah 4c 7d 8h", [*BOARD, 0, "aS"]
    wrong = [*BOARD, stray]

    def call(rounds):
        for _ in range(rounds):
            evaluate(SEVEN), evaluate(text), evaluate(odd_text), evaluate(mixed, ranking=STANDARD)
            evaluate(HOLE, board=BOARD, must_play=2), evaluate(HOLE, board=BOARD, low=8)
            evaluator.high(HOLE, BOARD, None), evaluator.low(HOLE, BOARD, 2, 8)
            with suppress(CardError):
                evaluate(wrong, board=None)
            with suppress(TypeError):
                evaluator.high(HOLE)
            shuffled(HOLE, 4, 7)

    def references():
        gc.collect()
        ranks = evaluate(SEVEN), evaluate(text), evaluate(HOLE, board=BOARD, must_play=2)
        given = SEVEN, HOLE, BOARD, text, odd_text, mixed, wrong, stray, STANDARD, *BOARD
        return [sys.getrefcount(each) for each in (*ranks, *given, evaluate, evaluate.__wrapped__)]

    call(10)
    before, blocks = references(), sys.getallocatedblocks()
    call(ROUNDS)
    assert references() == before
    assert sys.getallocatedblocks() - blocks < 500
    tracemalloc.start()
    call(1000)
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 1000 * 16  # less than the smallest object a round


@needs_c
def test_a_list_that_another_thread_changes_gives_a_rank_or_a_refusal():
    """Without the GIL, an item may be freed while the C reads the list."""
    cards, done = list(SEVEN), threading.Event()

    def churn():
        while not done.is_set():
            cards[:] = map(str.upper, map(str, SEVEN))
            del cards[3:]
            cards[:] = SEVEN

    thread, outcomes = threading.Thread(target=churn), set()
    thread.start()
    try:
        for _ in range(20 * ROUNDS):
            try:
                outcomes.add(evaluate(cards))
            except CardError as error:
                outcomes.add(error.code)
    finally:
        done.set()
        thread.join()
    assert outcomes <= {"wrong_count", *(evaluate(SEVEN[:size]) for size in (5, 6, 7))}
