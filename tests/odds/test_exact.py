import random

import numpy as np
import pytest

from poker_rules.cards import BACKEND, Card, CardError, Range, ShortDeck
from poker_rules.odds import OddsError, _exact, _kernels, equity
from tests.cards.reference import RAGGED, Stripped, deck_of

from . import brute_force

needs_c = pytest.mark.skipif(BACKEND != "c", reason="needs the C back end")
LOW_CARDS = deck_of(range(28))


def check(hands, board="", **spot):
    result = equity(hands, board, exact=True, **spot)
    found = [result.equities, result.wins, result.ties]
    np.testing.assert_allclose(found, brute_force.odds(hands, board, **spot), rtol=0, atol=1e-12)
    assert (result.exact, result.standard_error, result.trials) == (True, 0, 0)
    return result


@pytest.fixture(params=["matchups", "sweep", "python"])
def method(request, monkeypatch, use_python_loops):
    """Each way to count, wherever it applies."""
    if request.param == "python":
        use_python_loops()
    elif BACKEND != "c":
        pytest.skip("needs the C back end")
    elif request.param == "matchups":
        monkeypatch.setattr(_kernels.Kernel, "can_sweep", False)
    else:
        monkeypatch.setattr(_exact, "_matchup_time", lambda spot, deals: 1e7)


@pytest.mark.parametrize(
    ("hands", "board", "dead"),
    [
        (["AhKh", "QsQd"], "2h7h9c", ""),
        (["AhKh", "QQ+, AKs:0.5"], "2c7d9h", "Qc"),
        (["AKs, 99:0.3, 8h7h", "AK, QQ:0.7"], "Qh Jh 9h", ""),
        (["AQs+, TT", "AK:0.1, TT+"], "Th 9h 2h 3h", "As"),
        (["A2s+", "22+"], "Ks Qs 9s 4s 2s", ""),
        (["AKs", "AKs", "QQ:0.5, JTs"], "Qd Td 2c 2s", ""),
        (["AKs", "KQs", "QJs", "JTs", "AA", "9h8h"], "7h 6h 5c 4c", ""),
        ("AsAh KsKh QsQh JsJh TsTh AdKd QdJd AcKc QcJc 9s8s".split(), "Td 7s", ""),  # noqa: SIM905
    ],
)
def test_every_method_agrees_with_brute_force(method, hands, board, dead):
    check(hands, board, dead=dead)


@pytest.mark.parametrize(
    ("ranking", "hands", "board"),
    [
        (ShortDeck(), ["AKs, 66", "TT+"], "7h 8h 9c"),
        (Stripped(RAGGED), ["AK", "QJ, 77"], ""),
        (Stripped(RAGGED, low=True), ["AKs", "QJ, 77", "9s8s"], ""),
        (Stripped(LOW_CARDS, low=True), ["32s, 72s", "54s"], "8h 6h 4h"),
    ],
)
def test_every_method_follows_the_ranking(method, ranking, hands, board):
    check(hands, board, ranking=ranking)


@needs_c
@pytest.mark.parametrize(
    ("hands", "spot"),
    [
        (["AhKh", "QsQd"], {}),
        (["AhKh", "QQ:0.5, AsKs"], {"dead": "2h 3h Qc"}),
        (["AKs", "JTs", "6c6d"], {"ranking": ShortDeck()}),
        (["AhKh", "5h4h", "AsKd"], {"board": "6h"}),
    ],
)
def test_the_whole_board_to_come_agrees_with_brute_force(hands, spot):
    check(hands, **spot)


@needs_c
def test_random_spots_agree_with_brute_force():
    rng = random.Random(1)
    for _ in range(60):
        cards = [Card(card) for card in rng.sample(range(rng.choice([0, 24]), 52), 26)]
        players = rng.randint(2, 6)
        hands = [
            Range({tuple(rng.sample(cards, 2)): rng.random(), (cards[2 * p], cards[2 * p + 1]): 1})
            for p in range(players)
        ]
        check(hands, cards[-rng.randint(3, 5) :], dead=cards[20 : rng.randint(20, 21)])


@pytest.mark.slow
def test_many_players_whose_suits_all_matter_agree_with_brute_force():
    hands = ["AKo", "QJo", "T9o", "87s", "65s"]
    check(hands, "2h 3h 4h Kd Qd", dead="Ac Jc Tc")


def test_aces_against_kings_is_the_well_known_figure():
    result = equity(["AA", "KK"])
    assert result.exact
    assert result.equities == pytest.approx((0.8195, 0.1805), abs=5e-5)


@needs_c
def test_any_two_cards_against_any_two_is_even():
    result = equity(["random", "random"], "2c7d9h")
    assert result.exact and result.equities == (0.5, 0.5)


def test_a_hand_that_cannot_win_has_exactly_nothing(method):
    result = equity(["AsKs", "22+:0.3, AK:0.7"], "Qs Js Ts")
    assert (result.equities, result.wins, result.ties) == ((1, 0), (1, 0), (0, 0))


@needs_c
def test_threads_change_nothing_not_even_the_rounding():
    hands = ["QQ+:0.3, AKs:0.7", "88+:0.9, AQ:0.1"]
    assert equity(hands, exact=True, threads=1) == equity(hands, exact=True, threads=None)


@pytest.mark.parametrize("hands", [["AsKs, AsQs", "AsJs, AsTs"], ["AA", "AA", "AA"]])
def test_ranges_that_always_collide_are_an_error(method, hands):
    with pytest.raises(CardError, match="never all be dealt"):
        equity(hands, "2c 7d 9h", exact=True)


def test_a_count_that_could_never_end_is_refused():
    with pytest.raises(OddsError, match="would take years"):
        equity(["random"] * 10, exact=True)
    with pytest.raises(CardError, match="never all be dealt"):
        equity(["random"] * 5 + ["AA"] * 3, exact=True)
