"""What ``history`` lends to the other packages, besides its public names."""

from ._errors import Violation, bad_argument
from ._formats import Plugins, Skipped
from ._money import to_decimals
from ._reading import Cut, check_plugins, cut, hands_of, passed_over, path_name, scan
from ._record import History, checked_history
from ._replay import Result, judge, settle, stacks_in_play
from ._setups import in_cents
from ._stats import Counted, Totals, count
from ._writing import WRITERS, entry, format_for

#: A fault at one step of a record; or, with ``None`` for the step, in its result.
violation = History._violation

__all__ = [
    "WRITERS",
    "Counted",
    "Cut",
    "Plugins",
    "Result",
    "Skipped",
    "Totals",
    "Violation",
    "bad_argument",
    "check_plugins",
    "checked_history",
    "count",
    "cut",
    "entry",
    "format_for",
    "hands_of",
    "in_cents",
    "judge",
    "passed_over",
    "path_name",
    "scan",
    "settle",
    "stacks_in_play",
    "to_decimals",
    "violation",
]
