"""The manual's recipes, run as they are printed."""

import sys
import types

from poker_rules import Rules
from tests.test_docs import BLOCK, ROOT

book = sys.modules["cookbook"] = types.ModuleType("cookbook")
for _, source in BLOCK.findall((ROOT / "docs/cookbook.md").read_text(encoding="utf-8")):
    exec(source, vars(book))
RECIPES = {name: value for name, value in vars(book).items() if isinstance(value, Rules)}
PLUGINS = {name: value for name, value in vars(book).items() if isinstance(value, type)}
