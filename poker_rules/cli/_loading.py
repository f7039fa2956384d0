"""Moved to ``_shared``."""

from ._shared import (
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

__all__ = [
    "RULES_HELP",
    "add_plugin_argument",
    "chosen_plugins",
    "chosen_rules",
    "failed",
    "imported",
    "is_preset",
    "plugin_advice",
    "read_rules",
]
