"""The shape of the package: what may import what, and what is public."""

import ast
import importlib
import inspect
import subprocess
import sys
from enum import Enum
from functools import cache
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


@cache
def parsed(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def imports_of(path, tree):
    """Each import as its module and the name that it takes, if it takes one."""
    folder = ".".join(path.relative_to(SOURCE.parent).parts[:-1])
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), folder)
            yield from ((module, alias.name) for alias in node.names)


def packages_imported_by(path):
    """Each as its first two words, such as ``("poker_rules", "hand")``."""
    return {(*module.split("."), name)[:2] for module, name in imports_of(path, parsed(path))}


def test_every_package_has_its_place():
    assert {path.parent.name for path in SOURCE.glob("*/__init__.py")} == {"_util", *LAYERS}


@pytest.mark.parametrize("package", LAYERS)
def test_a_package_imports_only_from_those_before_it(package):
    later = {("poker_rules", name) for name in LAYERS[LAYERS.index(package) + 1 :]}
    for path in (SOURCE / package).rglob("*.py"):
        assert not packages_imported_by(path) & later, path


def test_modules_are_private():
    assert [path for path in SOURCE.rglob("*.py") if not path.name.startswith("_")] == []


def test_only_the_environment_and_the_wire_import_a_third_party_package():
    """``mypy_extensions`` is read only by the compiler."""
    outside = {
        path.parent.relative_to(SOURCE).as_posix()
        for path in SOURCE.rglob("*.py")
        for name, _ in packages_imported_by(path)
        if name not in {"poker_rules", "mypy_extensions", *sys.stdlib_module_names}
    }
    assert outside == {"bots/_envs", "wire"}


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
