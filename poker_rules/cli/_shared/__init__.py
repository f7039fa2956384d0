"""What several commands use: argument types, rules and plug-ins by name, and the terminal."""

from ._arguments import UsageError, fraction, number
from ._loading import (
    RULES_HELP,
    add_plugin_argument,
    chosen_plugins,
    chosen_rules,
    failed,
    imported,
    is_preset,
    plugin_advice,
    read_rules,
)
from ._terminal import Progress, bar, can_encode, card_faces, styled, write_utf8

__all__ = [
    "RULES_HELP",
    "Progress",
    "UsageError",
    "add_plugin_argument",
    "bar",
    "can_encode",
    "card_faces",
    "chosen_plugins",
    "chosen_rules",
    "failed",
    "fraction",
    "imported",
    "is_preset",
    "number",
    "plugin_advice",
    "read_rules",
    "styled",
    "write_utf8",
]
