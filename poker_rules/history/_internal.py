"""What ``history`` lends to the other packages, besides its public names."""

from ._errors import Violation, bad_argument
from ._formats import SUMMARY, Piece, Plugins
from ._money import to_decimals
from ._reading import check_plugins, cut, hands_of, path_name, scan
from ._record import History, checked_history
from ._replay import Result, judge, settle, stacks_in_play
from ._setups import in_cents
from ._writing import entry, format_for

#: A fault at one step of a record; or, with ``None`` for the step, in its result.
violation = History._violation

__all__ = [
    "SUMMARY",
    "Piece",
    "Plugins",
    "Result",
    "Violation",
    "bad_argument",
    "check_plugins",
    "checked_history",
    "cut",
    "entry",
    "format_for",
    "hands_of",
    "in_cents",
    "judge",
    "path_name",
    "scan",
    "settle",
    "stacks_in_play",
    "to_decimals",
    "violation",
]
