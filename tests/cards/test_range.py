import operator
import pickle
from fractions import Fraction
from itertools import combinations, count
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poker_rules.cards import Card, CardError, Range, parse_cards


def cells(held):
    """The names of the grid's cells that a range touches."""
    return {
        str(high)[0] + str(low)[0] + ("" if high.rank == low.rank else "os"[high.suit == low.suit])
        for high, low in held
    }


@pytest.mark.parametrize(
    ("text", "names", "combos"),
    [
        ("QQ+", "QQ KK AA", 18),
        ("99-77", "77 88 99", 18),
        ("77-99", "77 88 99", 18),
        ("AKs", "AKs", 4),
        ("KQo", "KQo", 12),
        ("ka", "AKs AKo", 16),
        ("KTs+", "KTs KJs KQs", 12),
        ("AQ+", "AQs AQo AKs AKo", 32),
        ("A5s-A2s", "A2s A3s A4s A5s", 16),
        ("a2S \u2013 A4s", "A2s A3s A4s", 12),
        ("T8s-75s", "T8s 97s 86s 75s", 16),
        ("A2-A4s", "A2s A3s A4s", 12),
        ("A2s-4s", "A2s A3s A4s", 12),
        ("KQo-10", "KQo KJo KTo", 36),
        ("\u201cAA\uff0c\u3000AKs\u201d", "AA AKs", 10),
        ("4xs", "43s 42s", 8),
        ("A10s, 1010", "ATs TT", 10),
        ("AhKh", "AKs", 1),
        ("[K♥, a♥]", "AKs", 1),
        ("As Ks 2c2d", "AKs 22", 2),
        ("AKs,AKs;\nAhKh\tAA,", "AKs AA", 10),
        ("QQ+, KK:0", "QQ AA", 12),
        ("", "", 0),
    ],
)
def test_notation_names_the_hands_that_players_mean(text, names, combos):
    assert cells(Range(text)) == set(names.split())
    assert len(Range(text)) == combos


def test_random_is_any_two_cards():
    expected = {(Card(high), Card(low)) for low, high in combinations(range(52), 2)}
    assert set(Range("RANDOM")) == set(Range("any")) == expected
    assert Range("Any two cards") == Range("any two") == Range("100%") == Range("random")


def test_a_later_weight_overrides_an_earlier():
    held = Range("AKs:0.5, AhKh, AsKs : 25 %, QQ:.1, JJ:1e-2")
    weights = [held.weight(hand) for hand in ("AcKc", "KhAh", "AsKs", "QcQd", "JcJd", "2c2d")]
    assert weights == [0.5, 1, 0.25, 0.1, 0.01, 0]
    assert held.combos() == 2.91


@pytest.mark.parametrize(
    ("exported", "ours"),
    [
        ("QQ+,[25]AQs,KQs[/25]", "QQ+, AQs:0.25, KQs:0.25"),
        ("[12.5]AA,AhKh[/12.5],[50.0]KK-JJ[/50],22", "AA:0.125, AhKh:0.125, KK-JJ:0.5, 22"),
        ("[50%]AA, KK:0.5[/50%] AsAh", "AA:0.5, KK:0.25, AsAh"),
        ("AKs@50, QQ+@12.5%, JJ @ 100, TT@0", "AKs:0.5, QQ+:0.125, JJ"),
        ("AcKc: 0.5,AdKd: 1", "AcKc:0.5, AdKd"),
        ("[22], [33]", "33-22"),
    ],
)
def test_weights_are_read_as_other_programs_export_them(exported, ours):
    assert Range(exported) == Range(ours)


def test_tiny_weights_keep_their_digits():
    held = Range({"AA": 1.4e-9, "22": 0.6e-9, "33": 1e-300})
    assert [held.weight(hand) for hand in ("AsAh", "2s2h", "3s3h")] == [1.4e-9, 0.6e-9, 1e-300]
    assert Range(str(held)) == held and held.combos() == 1.2e-8
    assert held - Range("AA:1e-9") == Range("AA:4e-10, 22:6e-10, 33:1e-300")


def test_a_range_is_also_made_from_cards_or_weights():
    assert Range(parse_cards("Ah Kh")) == Range(["Kh", "Ah"]) == Range(Range("AhKh"))
    weights = {"AhKh": Fraction(1, 2), parse_cards("2c2d"): 1, "3c3d": 0}
    assert Range(weights) == Range("AhKh:0.5, 2c2d")


def test_a_range_is_made_from_a_list_or_a_mapping_of_its_parts():
    assert Range(["QQ+", "KK:0", ("Ah", "Kh"), Range("T9s:0.5")]) == Range("AA,QQ,AhKh,T9s:0.5")
    assert Range({"QQ+": 1, "AKs": 0.5, "JJ:0.5": 0.5}) == Range("QQ+, AKs:0.5, JJ:0.25")
    assert Range(hand for hand in Range("AQ+") if hand[0].suit == hand[1].suit) == Range("AQs+")
    assert Range([]) == Range("")


def test_dead_cards_remove_combos():
    assert Range("AA, AKs:0.5").combos(dead="As Kd") == 3 + 1
    assert Range("AA").without("As Ah") == Range("AdAc")
    assert len(Range("random").without("2c 7d 9h")) == 49 * 48 // 2


def test_set_operations_keep_the_greater_the_lesser_or_the_difference():
    first, second = Range("QQ+, AKs:0.3"), Range("KK-JJ, AKs:0.1")
    assert first | second == Range("JJ+, AKs:0.3")
    assert first & second == Range("KK-QQ, AKs:0.1")
    assert first - second == Range("AA, AKs:0.2")
    assert first & second < first <= first and not first < first and not first <= second
    assert "AhKh" in first and "KK+" in first and "JJ+" not in first and "" not in first
    assert len({first, Range(str(first)), second}) == 2
    assert first != str(first)
    for operation in (operator.or_, operator.and_, operator.sub, operator.le, operator.lt):
        with pytest.raises(TypeError):
            operation(first, "AA")


@pytest.mark.parametrize(
    ("text", "compact"),
    [
        ("AA,KK,QQ,88,77,22", "QQ+, 88-77, 22"),
        ("A2s A3s A4s A5s AKs AKo KQo KJo", "AK, A5s-A2s, KJo+"),
        ("AsKs AhKh AdKd AcKc:1.0 2c2d:0.50", "AKs, 2d2c:0.5"),
        ("QQ+, KK:0.5", "AA, KK:0.5, QQ"),
        ("22+, Ax Kx Qx Jx Tx 9x 8x 7x 6x 5x 4x 3x", "random"),
        ("random:50%", "random:0.5"),
    ],
)
def test_a_range_prints_compactly(text, compact):
    assert str(Range(text)) == compact


ranks = st.sampled_from("23456789TJQKA")
unpaired = st.sets(ranks, min_size=2, max_size=2).map(sorted).map("".join)
terms = st.builds(
    "{}:{}".format,
    st.builds("{0}{0}{1}".format, ranks, st.sampled_from(["", "+"]))
    | st.builds(operator.add, unpaired, st.sampled_from(["", "s", "o", "+", "s+", "o+"]))
    | st.sets(st.integers(0, 51), min_size=2, max_size=2).map(lambda two: str(Range(two)))
    | st.just("random"),
    st.sampled_from([1, 0.5, 0]) | st.floats(0, 1).map(abs),
)


@settings(max_examples=40)
@given(st.lists(terms, max_size=8))
def test_what_is_printed_reads_back_the_same(terms):
    held = Range(", ".join(terms))
    assert eval(repr(held)) == pickle.loads(pickle.dumps(held)) == held


def test_the_grid_has_suited_hands_above_the_pairs():
    held = Range("AA, AKs, KQo:0.5, 3h2h")
    grid = [line.split() for line in held.grid().splitlines()]
    marked = {(r, c): grid[r][c] for r in range(13) for c in range(13) if grid[r][c] != "."}
    assert marked == {(0, 0): "AA", (0, 1): "AKs", (2, 1): "KQo*", (11, 12): "32s*"}
    table = ElementTree.fromstring(held._repr_html_())
    assert [len(row) for row in table] == [13] * 13
    assert (table[2][1].text, table[2][1].get("title")) == ("KQo", "KQo: 50%")


@pytest.mark.parametrize(
    ("hands", "named"),
    [
        ("QQ+, AKx", "'AKx'"),
        ("A", "'A'"),
        ("Ah", "'Ah'"),
        ("AhKhQh", "'AhKhQh'"),
        ("AhAh", "Ah appears twice"),
        ("QQs", "neither suited nor offsuit"),
        ("QQ++", "'QQ++'"),
        ("AKs-QJo", "not in one line"),
        ("AKs-Q9s", "not in one line"),
        ("A2s-5o", "not in one line"),
        ("T9s-Js", "no kicker for T"),
        (count(), "52 is not a card"),
        ("99-6", "not in one line"),
        ("22-55s", "neither suited nor offsuit"),
        ("AK♠", "'AK♠'"),
        (["QQ", "AKx"], "'AKx'"),
        ([["QQ"]], "'QQ' is not a card"),
        ("AA-AK", "not in one line"),
        ("A5-Ax", "not in one line"),
        ("Ax+", "x takes no"),
        ("AKs:50", "from 0 to 1"),
        ("AKs@150", "from 0% to 100%"),
        ("[150]AKs[/150]", "from 0% to 100%"),
        ("[25]AQs,KQs", "'[25]' opens a weight"),
        ("[25]AQs[/50]", "'[25]' opens a weight"),
        ("AQs[/25]", "'/25'"),
        ("AKs:1e999", "from 0 to 1"),
        ("AKs:-1", "'AKs:-1'"),
        ("AKs:nan", "'AKs:nan'"),
        ({"AhKh": float("nan")}, "from 0 to 1"),
        ({"AhKh": "half"}, "not a number"),
        (["Ah"], "two cards"),
        (None, "None"),
    ],
)
def test_what_cannot_be_read_is_named(hands, named):
    with pytest.raises(CardError) as refusal:
        Range(hands)
    assert named in str(refusal.value)
