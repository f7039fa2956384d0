import pytest

from poker_rules.validation._search import _shrink


@pytest.fixture
def unshrunk(monkeypatch):
    monkeypatch.setattr(_shrink, "_BUDGET", 0)
