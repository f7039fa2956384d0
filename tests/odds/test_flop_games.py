"""Odds in Omaha, high-low, Pineapple and the rest, against the naive reference."""

import math
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from poker_rules.cards import BACKEND, Category, Range, StandardRanking, parse_cards
from poker_rules.errors import PokerError
from poker_rules.odds import category_chances, equity, outs
from poker_rules.rules import Variant
from tests.cards import reference

needs_c = pytest.mark.skipif(BACKEND != "c", reason="needs the C back end")
OMAHA, HIGH_LOW = Variant(4, must_play=2), Variant(4, must_play=2, low=8)
PINEAPPLE, DOUBLE = Variant(3, discards=1), Variant(4, must_play=2, low=8, boards=2)


def numbers(cards):
    return tuple(map(int, parse_cards(cards)))


def all_but(*parts):
    """Dead cards that leave only these, so that a naive count is quick."""
    kept = set(parse_cards(" ".join(parts)))
    return [card for card in StandardRanking().deck if card not in kept]


def deals(hands, stub, size):
    if not hands:
        yield (), 1
        return
    if hands[0] == "random":
        choices = [(hole, 1) for hole in combinations(stub, size)]
    elif size == 2:
        choices = [(numbers(hole), Range(hands[0]).weight(hole)) for hole in Range(hands[0])]
    else:
        choices = [(numbers(hands[0]), 1)]
    for hole, weight in choices:
        if set(hole) <= set(stub):
            for others, rest in deals(hands[1:], [c for c in stub if c not in hole], size):
                yield (hole, *others), weight * rest


def naive(hands, board, dead, variant):
    """Equities, scoops, part pots, and the parts won high and low."""
    board, sums, total = numbers(board), 0, 0
    stub = sorted(set(range(52)) - {*board, *numbers(dead)})
    for holes, weight in deals(hands, stub, variant.kept):
        for run_out in combinations(sorted(set(stub).difference(*holes)), 5 - len(board)):
            seen = [(hole, board + run_out, variant.must_play) for hole in holes]
            highs = [reference.best_high(*each) for each in seen]
            lows = [reference.best_low(*each, variant.low or 0) for each in seen]
            high = np.array([each == max(highs) for each in highs]) / highs.count(max(highs))
            low = np.zeros(len(holes))
            if best := min(filter(None, lows), default=None):
                high, low = (
                    high / 2,
                    np.array([each == best for each in lows]) / lows.count(best) / 2,
                )
            share = high + low
            sums += weight * np.array([share, share == 1, (share > 0) & (share < 1), high, low])
            total += weight
    return sums / total


FEW = "Ac 2d 3c 4s 6s 8d 9c Kc Qh"
SPOTS = [
    (
        ["AsAhKsKh", "JdTd9s8c"],
        "2c 7d 9h",
        all_but("AsAhKsKh JdTd9s8c 2c7d9h Qd 4d", FEW[:-5]),
        OMAHA,
    ),
    (["As2sKdKh", "Ah2hTc7c", "3d4d5s5h"], "2c 5d Th Kc", "", HIGH_LOW),
    (["As2sKdKh", "Ah2hTc7c"], "", all_but("As2sKdKh Ah2hTc7c", FEW), HIGH_LOW),
    (
        ["As2sKdKhQs", "Ah2hTc7c5h"],
        "7s",
        all_but("As2sKdKhQs Ah2hTc7c5h 7s", FEW[:-6]),
        Variant(5, must_play=2),
    ),
    (["As2sKdKh", "random"], "2c 5d 7h Ts", all_but("As2sKdKh 2c5d7hTs", FEW[:-6]), HIGH_LOW),
    (["As2s", "A3s:0.5, 9c9d", "4h4d"], "2c 5d Th Kc", "", Variant(low=8)),
    (["AsKs", "QQ"], "2s 5s 9s Js", "", Variant(must_play=2)),
    (["AsKs7d", "QhQd2c"], "2s 5s 9h Jd", "", Variant(3)),
    (["AsKs7d4c", "QhQd2c6h"], "2s 5s 3h Jd", "", Variant(4, must_play=1, low=7)),
    (
        ["AsKs7d4c3c8d", "QhQd2c6hTh9d"],
        "2s 5s 9h Jd",
        all_but("AsKs7d4c3c8d QhQd2c6hTh9d 2s5s9hJd 6s Kd 4h"),
        Variant(6, low=8),
    ),
]


@pytest.mark.parametrize(("hands", "board", "dead", "variant"), SPOTS)
def test_both_back_ends_count_as_the_naive_reference(use_python_loops, hands, board, dead, variant):
    expected = naive(hands, board, dead, variant)
    for _ in range(2):
        result = equity(hands, board, dead=dead, variant=variant, exact=True)
        found = [result.equities, result.scoops, result.ties, result.highs, result.lows]
        rows = 5 if variant.low else 3
        np.testing.assert_allclose(found[:rows], expected[:rows], rtol=0, atol=1e-12)
        assert found[rows:] in ([], [(), ()])
        use_python_loops()


@needs_c
@pytest.mark.parametrize("variant", [OMAHA, HIGH_LOW])
@pytest.mark.parametrize("board", ["", "7s", "7s 3d"])
def test_counting_by_triples_is_counting_deal_by_deal(use_python_loops, variant, board):
    from poker_rules.odds import _exact, _jobs, _kernels, _spot

    hands = [parse_cards(hand) for hand in ("As2sKdKh", "Ah2hTc7c", "QsJs4d5h")]
    dead = all_but("As2sKdKh Ah2hTc7c QsJs4d5h 7s 3d 5s Td", FEW)
    tallies = []
    for _ in range(2):
        spot = _spot.spot_of(hands, board, dead, StandardRanking(), variant)
        methods = list(_exact._variant_methods(spot, _kernels.Kernel(spot)))
        tallies += [method.run(_jobs.Runner()) for method in methods]
        use_python_loops()
    assert tallies[1:] == tallies[:1] * 3


@needs_c
@pytest.mark.parametrize(("hands", "board", "dead", "variant"), SPOTS)
def test_a_sample_is_near_the_count_and_alike_on_both_back_ends(
    use_python_loops, hands, board, dead, variant
):
    asked = {"hands": hands, "board": board, "dead": dead, "variant": variant}
    exact, sampled = equity(**asked, exact=True), equity(**asked, trials=10_000, rng=1)
    assert sampled.equities == pytest.approx(exact.equities, abs=4 * sampled.standard_error + 1e-12)
    assert sampled.lows == pytest.approx(exact.lows, abs=0.02)
    few = equity(**asked, trials=130, rng=7)
    use_python_loops()
    assert equity(**asked, trials=130, rng=7) == few


@needs_c
@pytest.mark.parametrize(
    "variant", [Variant(3), HIGH_LOW, Variant(5, must_play=2), Variant(6, must_play=2)]
)
def test_random_hands_are_even_and_alike_on_any_back_end_or_threads(use_python_loops, variant):
    result = equity(["random"] * 3, variant=variant, trials=20_000, rng=1)
    assert result.equities == pytest.approx([1 / 3] * 3, abs=4 * result.standard_error)
    assert equity(["random"] * 3, variant=variant, trials=20_000, rng=1, threads=2) == result
    few = equity(["random"] * 3, variant=variant, trials=130, rng=1)
    use_python_loops()
    assert equity(["random"] * 3, variant=variant, trials=130, rng=1) == few


@needs_c
def test_the_standard_error_of_a_split_game_is_the_scatter_between_runs():
    hands = ["As2sKdKh", "Ah2hTc7c"]
    results = [equity(hands, variant=HIGH_LOW, trials=100, rng=seed) for seed in range(400)]
    errors = np.mean([result.standard_error for result in results])
    assert np.std([result.equities[0] for result in results]) == pytest.approx(errors, rel=0.12)


@pytest.mark.parametrize(
    ("board", "hands", "highs", "lows"),
    [
        ("2c 5d 7h Kc Ks", ["Kd Kh Qs Js", "Ah 3d Tc 9c"], (0.5, 0), (0, 0.5)),
        ("2c 5d Th Kc Qs", ["Kd Kh 9s 9d", "Ah 3d 4c 6c"], (1, 0), (0, 0)),
        ("2c 5d 7h Kc Qs", ["As 3s Kd Kh", "Ah 3d Tc 9c"], (0.5, 0), (0.25, 0.25)),
    ],
    ids=["halved", "no low", "quartered"],
)
def test_a_finished_board_divides_the_pot_as_the_rules_do(board, hands, highs, lows):
    result = equity(hands, board, variant=HIGH_LOW)
    assert (result.highs, result.lows, result.scoops) == (highs, lows, (highs[0] == 1, 0))


def test_pineapple_after_the_discards_is_holdem():
    asked = {"hands": ["AhKh", "QQ+"], "board": "2h 7h 9c", "dead": "3h"}
    assert equity(**asked, variant=PINEAPPLE) == equity(**asked)


def test_two_boards_each_win_half():
    hands, boards = ["As2sKdKh", "Ah2hTc7c"], ["2c 5d Th Kc", "3s 4s 7d 7h"]
    halves = [naive(hands, own, other, HIGH_LOW) for own, other in (boards, boards[::-1])]
    fractions = []
    result = equity(hands, boards, variant=DOUBLE, progress=fractions.append)
    assert result.equities == pytest.approx(np.mean(halves, axis=0)[0])
    assert equity(hands, " / ".join(boards), variant=DOUBLE) == result
    assert fractions == sorted(fractions) and 0.5 in fractions and fractions[-1] == 1
    asked = {"trials": 50, "rng": 1}
    assert equity(hands, variant=DOUBLE, **asked) == equity(hands, variant=HIGH_LOW, **asked)


def test_chances_of_categories_in_omaha():
    hole, flop = numbers("Ah Qs Qd 7h"), numbers("Kh 9h 5c")
    run_outs = combinations(set(range(52)) - {*hole, *flop}, 2)
    counts = Counter(reference.best_high(hole, flop + cards, 2)[0] for cards in run_outs)
    expected = {kind: counts[kind - 1] / math.comb(45, 2) for kind in Category}
    assert category_chances(hole, flop, variant=HIGH_LOW) == pytest.approx(expected)


def test_outs_in_omaha_use_exactly_two_hole_cards():
    # One heart in the hand is no flush draw, and the lone jack no straight draw.
    assert outs("Ah Jc 3s 3d", "Kh Qh 9h", variant=OMAHA) == parse_cards("Ts Th Td Tc 3h 3c")
    against = outs("Jd Td 9c 8c", "2s 7d 9h 3c", against="As Ah Ks Kh", variant=OMAHA)
    assert {card.rank for card in against} == {6, 8, 9, 10, 11} and len(against) == 15


@pytest.mark.parametrize(
    ("ask", "code", "named"),
    [
        (lambda: equity(["AsAh", "JdTd9c8c"], variant=OMAHA), "wrong_count", "Omaha is 4 cards"),
        (lambda: equity(["AA", "random"], variant=OMAHA), "unsupported_variant", "Omaha has no"),
        (lambda: equity(["AsAhKsXx", "random"], variant=OMAHA), "unknown_card", "Xx"),
        (lambda: equity(["AsAhKsAs", "random"], variant=OMAHA), "duplicate_card", "As"),
        (lambda: equity(["AsAhKsKh", "AsTd9c8c"], variant=OMAHA), "duplicate_card", "As"),
        (lambda: equity(["random"] * 10, variant=Variant(5, must_play=2)), "wrong_count", "55"),
        (lambda: equity(["AsAhKs", "QQ"], variant=PINEAPPLE), "unsupported_variant", "Pineapple"),
        (lambda: equity(["random"] * 2, "2c7d9h", variant=DOUBLE), "wrong_count", "two boards"),
        (lambda: equity(["random"] * 2, ["2c", "7d"], variant=DOUBLE), "wrong_count", "two boards"),
        (lambda: equity(["random"] * 2, "2c7d9h/2c3c4c", variant=DOUBLE), "duplicate_card", "2c"),
        (lambda: equity(["random"] * 3, variant=OMAHA, exact=True), "too_many_deals", "years"),
        (lambda: equity(["random"] * 2, variant="omaha"), "bad_option", "Rules.preset"),
        (lambda: equity(["random"] * 2, variant=Variant(9)), "out_of_range", "hole_cards"),
        (lambda: outs("AsAhKsKh", "2c7d9h", variant=HIGH_LOW), "unsupported_variant", "high-low"),
        (lambda: outs("random", "2c7d9h", variant=OMAHA), "wrong_count", "4 known cards"),
        (lambda: category_chances("AsAhKsKh", variant=DOUBLE), "unsupported_variant", "double"),
        (lambda: category_chances("random", variant=OMAHA), "unsupported_variant", "Omaha"),
    ],
)
def test_what_has_no_answer_is_refused_by_name(ask, code, named):
    with pytest.raises(PokerError) as refusal:
        ask()
    assert (refusal.value.code, named in str(refusal.value)) == (code, True), refusal.value
