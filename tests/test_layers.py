"""The shape of the package: what may import what, and what is public."""

import ast
import importlib
import inspect
import subprocess
import sys
from enum import Enum
from importlib.metadata import version
from importlib.util import resolve_name
from pathlib import Path

import pytest

import poker_rules

SOURCE = Path(__file__).parents[1] / "poker_rules"
LAYERS = [
    "wire",
    "errors",
    "cards",
    "rules",
    "hand",
    "odds",
    "table",
    "dealer",
    "history",
    "validation",
    "bots",
    "cli",
]


def imports_of(path):
    package = ".".join(path.relative_to(SOURCE.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def test_every_package_has_its_place():
    assert {path.parent.name for path in SOURCE.glob("*/__init__.py")} == {"_util", *LAYERS}


@pytest.mark.parametrize("package", LAYERS)
def test_a_package_imports_only_from_those_before_it(package):
    later = {f"poker_rules.{name}" for name in LAYERS[LAYERS.index(package) + 1 :]}
    for path in (SOURCE / package).rglob("*.py"):
        assert not {".".join(name.split(".")[:2]) for name in imports_of(path)} & later, path


def test_modules_are_private():
    assert [path for path in SOURCE.rglob("*.py") if not path.name.startswith("_")] == []


def test_only_the_environment_and_the_wire_import_a_third_party_package():
    outside = {
        path.name
        for path in SOURCE.rglob("*.py")
        for name in imports_of(path)
        if name.split(".")[0] not in {"poker_rules", *sys.stdlib_module_names}
    }
    assert outside == {"_environment.py", "_observation.py", "_words.py"}


def test_importing_the_package_leaves_the_heavier_parts_alone():
    program = "import sys; from poker_rules import *; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "poker_rules.table" in loaded
    heavy = "odds", "dealer", "history", "validation", "bots", "cli", "wire._words"
    assert not {"numpy", *(f"poker_rules.{name}" for name in heavy)} & set(loaded)


@pytest.mark.parametrize("package", LAYERS)
def test_public_classes_are_final_unless_they_are_bases_or_protocols(package):
    module = importlib.import_module(f"poker_rules.{package}")
    classes = filter(inspect.isclass, (getattr(module, name) for name in module.__all__))
    open_to_subclass = {
        kind.__name__
        for kind in classes
        if not (vars(kind).get("__final__") or vars(kind).get("_is_protocol"))
        and not issubclass(kind, Enum | dict)
    }
    assert open_to_subclass <= {"PokerError", "Event", "TableEvent"}


def test_everyday_names_are_listed_and_a_misspelt_one_is_an_error():
    assert set(poker_rules.__all__) <= set(dir(poker_rules))
    assert poker_rules.Hand is poker_rules.__getattr__("hand").Hand
    assert not hasattr(poker_rules, "Hnad")


def test_the_version_is_the_installed_one():
    assert poker_rules.__version__ == version("poker-rules")
