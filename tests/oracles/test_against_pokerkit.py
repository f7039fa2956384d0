"""A short run of the comparison with pokerkit, and proof that it notices a difference."""

import re
from pathlib import Path

import pytest

from poker_rules.rules import Variant
from tests.oracles import against_pokerkit
from tests.oracles.against_pokerkit import DEPARTURES, NAMES, compare

pytestmark = pytest.mark.slow


def test_every_difference_in_a_short_run_is_traced():
    results = [compare(seed) for seed in range(60)]
    assert [result.fault for result in results if result.fault] == []
    assert sum(result.turns for result in results) > 400


#: For each departure, a hand that shows it.
SEEDS = {
    "ShortBigBlind": 123,
    "StraddleIsARaise": 6,
    "Reopening": 0,
    "NoCompletion": 9,
    "BlindIsNoBet": 8,
    "CapHeadsUp": 307,
    "PotAsPosted": 123,
    "OddChipsToFirst": 10,
    "PotsMerged": 264,
    "LowOfAnotherPot": 360,
    "ShowOrder": 3,
}


@pytest.mark.parametrize("departure", DEPARTURES, ids=lambda each: each.__name__)
def test_a_difference_fails_the_run_once_its_departure_is_unlisted(departure, monkeypatch):
    hand = SEEDS[departure.__name__], Variant(low=8 if "Low" in departure.__name__ else None)
    assert departure.__name__ in compare(*hand).departures
    others = tuple(each for each in DEPARTURES if each is not departure)
    monkeypatch.setattr(against_pokerkit, "DEPARTURES", others)
    assert "in pokerkit" in compare(*hand).fault


def test_the_rule_book_lists_exactly_these_departures():
    page = (Path(__file__).parents[2] / "docs/rule-book.md").read_text(encoding="utf-8")
    section = page.partition("## Departures from pokerkit")[2]
    assert sorted(re.findall(r"^\| `(\w+)`", section, re.MULTILINE)) == sorted(NAMES)
