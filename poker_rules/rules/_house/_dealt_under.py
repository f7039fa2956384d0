"""What one hand, taken by itself, can show of the built-in table rules."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._kill import Kill, killed
from ._rotation import Rotation, changes_by_game

if TYPE_CHECKING:
    from .._rules import Rules


def dealt_under(rules: Rules) -> list[Rules]:
    """Each set of rules that a table may deal a hand under: every game, killed or not."""
    found = [rules]
    for rule in rules.table_rules:
        if isinstance(rule, Rotation):
            found = [each.replace(**game) for each in found for game in changes_by_game(rule)]
        elif isinstance(rule, Kill):
            found += [killed(each, rule) for each in found]
    return found
