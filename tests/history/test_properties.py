"""What holds across the engine, the writers, the readers and the audit."""

import random
import re
from decimal import Decimal

import pytest

from poker_rules import Rules
from poker_rules.history import HistoryError, parse, record, to_phh, to_pokerstars
from poker_rules.validation import audit

from . import round_trips
from .forgeries import changed_payments, is_caught
from .random_hands import plain_hand


@pytest.mark.parametrize("first", range(0, 200, 50))
def test_any_hand_in_any_format_audits_ok_with_its_rules_and_with_none(first):
    outcomes = [round_trips.check(seed) for seed in range(first, first + 50)]
    assert outcomes.count("written") > 15


@pytest.mark.parametrize("seed", range(12))
def test_a_changed_payment_is_caught_however_much_of_the_summary_is_missing(seed):
    text = to_pokerstars(record(plain_hand(seed), currency="USD"))
    fakes = list(changed_payments(text, random.Random(seed)))
    assert fakes
    for fake in fakes:
        assert is_caught(fake), fake


def test_a_hand_that_is_cut_off_is_not_converted_into_one_with_other_payments():
    text = to_pokerstars(record(plain_hand(3), currency="USD")).partition("Total pot")[0]
    paid = re.search(r"collected \$([\d.]+)", text)
    less = text.replace(paid[0], f"collected ${Decimal(paid[1]) - Decimal('0.01')}")
    (history,) = parse(less)
    assert audit(history, Rules()).status != "ok"
    for writer in to_phh, to_pokerstars:
        with pytest.raises(HistoryError):
            writer(history)
