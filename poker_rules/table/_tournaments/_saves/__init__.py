"""A tournament's part of a save. Its tables are written and read like any other."""

from ._read import read_multi_table, read_tournament
from ._write import write_multi_table, write_tournament

__all__ = ["read_multi_table", "read_tournament", "write_multi_table", "write_tournament"]
