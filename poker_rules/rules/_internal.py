"""What ``rules`` lends to the other packages, besides its public names."""

from ._description import paragraph
from ._errors import HandError
from ._presets import NAMES
from ._rules import deck_of, evaluator_of, has_plugins, stated
from ._setup import USUAL, chips, flag, listed, seat_number
from ._values import BUILT_IN, checked, wrong_type
from ._variant import HOLDEM

__all__ = [
    "BUILT_IN",
    "HOLDEM",
    "NAMES",
    "USUAL",
    "HandError",
    "checked",
    "chips",
    "deck_of",
    "evaluator_of",
    "flag",
    "has_plugins",
    "listed",
    "paragraph",
    "seat_number",
    "stated",
    "wrong_type",
]
