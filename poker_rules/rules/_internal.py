"""What ``rules`` lends to the other packages, besides its public names."""

from ._description import paragraph
from ._errors import HandError
from ._presets import NAMES
from ._rules import deck_of, evaluator_of, for_final_two, has_plugins, stated
from ._setup import USUAL, chips, flag, listed, seat_number
from ._transfers import MOST_ANSWERS, is_account, settled
from ._values import BUILT_IN, checked, wrong_type
from ._variant import HOLDEM

__all__ = [
    "BUILT_IN",
    "HOLDEM",
    "MOST_ANSWERS",
    "NAMES",
    "USUAL",
    "HandError",
    "checked",
    "chips",
    "deck_of",
    "evaluator_of",
    "flag",
    "for_final_two",
    "has_plugins",
    "is_account",
    "listed",
    "paragraph",
    "seat_number",
    "settled",
    "stated",
    "wrong_type",
]
