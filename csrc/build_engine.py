"""Compile the rules of one hand with mypyc. The build hook calls this for every wheel."""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

SCRIPT = Path(__file__).resolve()
PACKAGE = SCRIPT.parents[1] / "poker_rules"
CORE = "poker_rules/hand/_core"


def build(folder: str) -> dict[Path, str]:
    """Compile in an empty folder, and return each module built with its place in a wheel."""
    # mypyc works in the current folder, and exits when it fails: so it gets a process of its own.
    leftovers = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
    shutil.copytree(PACKAGE, Path(folder, PACKAGE.name), ignore=leftovers)
    done = subprocess.run(
        [sys.executable, SCRIPT], cwd=folder, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        raise RuntimeError("\n".join((done.stdout + done.stderr).splitlines()[-20:]))
    modules = Path(folder, CORE).rglob(f"*{EXTENSION_SUFFIXES[0]}")
    return {module: module.relative_to(folder).as_posix() for module in modules}


def _free_at_once(source: Path) -> None:
    """Take CPython's "trashcan" out of the code that frees our objects.

    It puts off freeing what lies deep in a structure, such as a solver's tree, and notes each such
    object in the garbage collector's header. Acyclic classes have no such header, so it would write
    over their neighbours. Ours nest only through lists and tuples, which have their own trashcan.
    """
    code = source.read_text(encoding="utf-8")
    source.write_text(re.sub(r"CPy_TRASHCAN_\w+\(.*\)", "", code), encoding="utf-8")


def _compile_here() -> None:
    from mypyc.build import mypycify
    from setuptools import setup

    sources = sorted(str(path) for path in Path(CORE).rglob("*.py") if path.stem != "__init__")
    options = ["--follow-imports=silent", "--ignore-missing-imports"]
    library = f"{CORE}/_engine".replace("/", ".")
    modules: Any = mypycify([*options, *sources], group_name=library, debug_level="0")
    for source in Path("build").rglob("__native*.c"):
        _free_at_once(source)
    for module in modules if sys.platform != "win32" else ():
        # What is not exported can be inlined.
        module.extra_compile_args = [*module.extra_compile_args, "-fvisibility=hidden", "-fno-plt"]
    setup(ext_modules=modules, packages=[], script_args=["--quiet", "build_ext", "--inplace"])


if __name__ == "__main__":
    _compile_here()
