"""Rules written down: as plain data, as TOML and in plain English.

``Rules`` imports this when it is first needed, since playing a hand does not need it.
"""

from ._data import from_dict, to_dict
from ._description import describe, differences
from ._toml import read_file, read_toml, write_toml

__all__ = [
    "describe",
    "differences",
    "from_dict",
    "read_file",
    "read_toml",
    "to_dict",
    "write_toml",
]
