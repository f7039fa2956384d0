"""What ``history`` lends to the other packages, besides its public names."""

from ._errors import Violation, bad_argument
from ._reading import Plugins, check_plugins, path_name, scan
from ._writing import entry, format_for, replacing

__all__ = [
    "Plugins",
    "Violation",
    "bad_argument",
    "check_plugins",
    "entry",
    "format_for",
    "path_name",
    "replacing",
    "scan",
]
