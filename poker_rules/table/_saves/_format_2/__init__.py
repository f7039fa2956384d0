"""Format 2, which docs/save-format.md describes."""

from ._read import game_options, read_game, read_note, read_table
from ._write import write_game, write_table

__all__ = ["game_options", "read_game", "read_note", "read_table", "write_game", "write_table"]
