"""Rules written down: as plain data, as TOML and in plain English."""

from ._data import from_dict, to_dict
from ._description import describe, differences, paragraph
from ._toml import read_file, read_toml, write_toml

__all__ = [
    "describe",
    "differences",
    "from_dict",
    "paragraph",
    "read_file",
    "read_toml",
    "to_dict",
    "write_toml",
]
