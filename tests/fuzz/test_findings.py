"""What fuzzing has found stays mended, and the fuzzer's targets keep up with the library."""

import signal
from itertools import islice

import pytest

from poker_rules import CardError, parse_cards
from poker_rules.hand import Event
from poker_rules.odds import Range
from tests.fuzz import run as fuzz
from tests.fuzz.targets import TARGETS, no_refusal

needs_a_timer = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="POSIX only")


@pytest.mark.parametrize("weight", ["{}", "{0}.{0}", ".{}", "1e{}"])
def test_a_long_weight_is_refused_in_one_pass(weight):
    """A pattern that tried every split of these digits would take hours."""
    with pytest.raises(CardError, match="cannot read"):
        Range(f"AA:{weight.format('2' * 300_000)}x")


def test_an_event_that_no_hand_could_have_had_is_still_described():
    event = Event.from_dict({"type": "runs_chosen", "number": 1, "seat": 0, "runs": 22})
    assert "22 times" in event.describe()
    event = Event.from_dict({"type": "hand_started", "number": 1, "button": 1, "stacks": [0]})
    assert "dead" in event.describe()


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_reads_its_own_seeds(name):
    """Seeds that were all refused would leave the fuzzer outside the parser."""
    target = TARGETS[name]
    seeds = list(islice(target.seeds(), 2))
    assert len(seeds) == 2
    assert list(fuzz.PACKAGE.glob(target.source))
    for seed in seeds:
        target.read(seed.encode("utf-8", "surrogateescape"))


def careless(data):
    if data == b"hang":
        while True:
            pass
    if data == b"unread":
        with no_refusal():
            parse_cards("Zz")
    return 1 / (b"[]" not in data), parse_cards(data.decode())


@needs_a_timer
@pytest.mark.parametrize(
    ("data", "kind"),
    [(b"As", None), (b"Zz", None), (b"[]", "ZeroDivisionError"), (b"hang", "TooSlow")],
)
def test_only_a_refusal_is_no_finding(monkeypatch, data, kind):
    monkeypatch.setattr(fuzz, "SECONDS_AN_INPUT", 0.05 if data == b"hang" else 60)
    assert fuzz.fault_in(careless, data)[0] == (kind and f"{kind}-test_findings-careless")


@needs_a_timer
def test_a_refusal_of_what_the_library_wrote_is_a_finding():
    assert "was not to be expected" in fuzz.fault_in(careless, b"unread")[1]


@needs_a_timer
def test_a_finding_is_cut_down_to_its_cause():
    data = b"one line\nanother, with [] in it\na third"
    assert fuzz.shortened(careless, data, fuzz.fault_in(careless, data)[0]) == b"[]"
