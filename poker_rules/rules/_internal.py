"""What ``rules`` lends to the other packages, besides its public names."""

from ._checks import checked
from ._errors import HandError, unknown_choice, wrong_type
from ._house import dealt_under
from ._kinds import is_built_in, labels, limit_name, plugins_of
from ._presets import NAMES
from ._rules import (
    STAKES,
    blind_places,
    deck_of,
    evaluator_of,
    for_final_two,
    has_plugins,
    kept_with,
    scaled,
    stated,
)
from ._setup import USUAL, chips, flag, is_account, listed, seat_number
from ._table_rule import has_hook
from ._transfers import MOST_ANSWERS, settled
from ._variant import HOLDEM

__all__ = [
    "HOLDEM",
    "MOST_ANSWERS",
    "NAMES",
    "STAKES",
    "USUAL",
    "HandError",
    "blind_places",
    "checked",
    "chips",
    "dealt_under",
    "deck_of",
    "evaluator_of",
    "flag",
    "for_final_two",
    "has_hook",
    "has_plugins",
    "is_account",
    "is_built_in",
    "kept_with",
    "labels",
    "limit_name",
    "listed",
    "plugins_of",
    "scaled",
    "seat_number",
    "settled",
    "stated",
    "unknown_choice",
    "wrong_type",
]
