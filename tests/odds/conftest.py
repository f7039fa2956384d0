import pytest

from poker_rules.cards import StandardRanking
from poker_rules.cards._backends import _python as python_tables
from poker_rules.cards._backends import ranked_hands
from poker_rules.odds import _kernels, _spot
from poker_rules.odds._kernels import _python as python_loops

STANDARD_TABLES = python_tables.Tables()


@pytest.fixture
def use_python_loops(monkeypatch):
    """A function that puts the Python back end behind the odds for the rest of the test."""
    real_evaluator_for = _spot.evaluator_for

    def evaluator_for(ranking):
        real = real_evaluator_for(ranking)
        standard = type(ranking) is StandardRanking
        tables = STANDARD_TABLES if standard else python_tables.Tables(ranked_hands(ranking))
        return type(real)(real.deck, real.ranks, tables)

    def switch():
        monkeypatch.setattr(_kernels, "Kernel", python_loops.Kernel)
        monkeypatch.setattr(_spot, "evaluator_for", evaluator_for)

    return switch
