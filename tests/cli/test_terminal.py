import io
import sys

import pytest

from poker_rules.cli._shared import can_encode


@pytest.mark.parametrize(("locale", "symbols"), [("C", False), ("POSIX", False), ("C.UTF-8", True)])
def test_the_plain_locale_gets_no_suit_symbols(locale, symbols, monkeypatch):
    monkeypatch.setenv("LC_ALL", locale)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "utf-8"))
    assert can_encode("♠") is symbols
