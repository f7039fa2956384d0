"""Between packages there are two doors: the public names, and one ``_internal`` module."""

import ast
import importlib
from collections import Counter

import pytest

from tests.test_layers import SOURCE, imports_of, parsed

PACKAGES = sorted(path.parent.name for path in SOURCE.glob("*/__init__.py"))
#: Those of named tuples, Jupyter and the standard library, which are no package's of ours.
STANDARD = {"_asdict", "_field_defaults", "_fields", "_make", "_replace", "_repr_svg_"}
STANDARD |= {"_exit", "_writer"}


def modules_of(package):
    return {path: parsed(path) for path in sorted((SOURCE / package).rglob("*.py"))}


def borrowed(package, modules):
    """What a package imports from the others: its file, the module and the name."""
    for path, tree in modules.items():
        for module, name in imports_of(path, tree):
            parts = module.split(".")
            if parts[0] == "poker_rules" and parts[1:2] not in ([], [package]):
                yield path, module, name


def forced_imports(package, modules):
    for path, module, name in borrowed(package, modules):
        is_door = module.split(".")[2:] in ([], ["_internal"])
        if not is_door or name not in importlib.import_module(module).__all__:
            yield f"{path.relative_to(SOURCE)} imports {name} from {module}"


def is_own(node):
    return isinstance(node, ast.Name) and node.id in ("self", "cls")


def defined_in(tree):
    """The names that a module gives to itself, its classes and their instances."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            if isinstance(node, ast.Name):
                yield node.id
            elif isinstance(node, ast.Attribute) and is_own(node.value):
                yield node.attr


def attributes_of(tree):
    """Each attribute that is read or written, by a dot or by its name in quotes."""
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(value=owner, attr=name) if not is_own(owner):
                yield node.lineno, name
            case ast.Call(func=function, args=[owner, ast.Constant(value=str(name)), *_]):
                if ast.unparse(function).rstrip("_").endswith("attr") and not is_own(owner):
                    yield node.lineno, name


def forced_attributes(modules):
    own = STANDARD.union(*map(defined_in, modules.values()), (path.stem for path in modules))
    for path, tree in modules.items():
        for line, name in attributes_of(tree):
            if name.startswith("_") and not name.endswith("__") and name not in own:
                yield f"{path.relative_to(SOURCE)}:{line} uses {name}"


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_imports_only_what_another_publishes_or_lends(package):
    assert list(forced_imports(package, modules_of(package))) == []


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_touches_no_underscore_attribute_but_its_own(package):
    assert list(forced_attributes(modules_of(package))) == []


def test_all_that_a_package_lends_is_borrowed():
    taken = {each[1:] for package in PACKAGES for each in borrowed(package, modules_of(package))}
    taken.update(imports_of(SOURCE / "__init__.py", parsed(SOURCE / "__init__.py")))
    doors = [f"poker_rules.{path.parent.name}._internal" for path in SOURCE.glob("*/_internal.py")]
    lent = {(door, name) for door in doors for name in importlib.import_module(door).__all__}
    assert sorted(lent - taken) == []


def test_no_folder_of_the_source_holds_more_than_about_fifteen_files():
    files = Counter(path.parent for path in SOURCE.rglob("*.py") if path.stem != "__init__")
    assert {folder: count for folder, count in files.items() if count > 17} == {}


@pytest.mark.parametrize(
    "line",
    [
        "from ..hand._core import _course",
        "from ..hand import _events",
        "from ..hand._internal import _anything",
        "import poker_rules.hand._hand",
        "hand._state",
        "hand._locked = False",
        "getattr(hand, '_state')",
        "object.__setattr__(rules, '_evaluator', None)",
    ],
)
def test_each_way_of_forcing_a_door_is_noticed(line):
    modules = {SOURCE / "table" / "_intruder.py": ast.parse(line)}
    assert [*forced_imports("table", modules), *forced_attributes(modules)]
