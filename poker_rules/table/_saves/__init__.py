"""Saved games. The latest format is written and read; an earlier one is upgraded to it first."""

from ._envelope import Data, Plugins, checksum, opened, read_rules, sealed
from ._fields import SaveField
from ._format_2 import game_options, read_game, read_note, read_table, write_game, write_table

__all__ = [
    "Data",
    "Plugins",
    "SaveField",
    "checksum",
    "game_options",
    "opened",
    "read_game",
    "read_note",
    "read_rules",
    "read_table",
    "sealed",
    "write_game",
    "write_table",
]
