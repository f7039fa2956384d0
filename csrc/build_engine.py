"""Compile the rules of one hand and the reader of room text with mypyc, for every wheel."""

from __future__ import annotations

import ast
import json
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

SCRIPT = Path(__file__).resolve()
PACKAGE = SCRIPT.parents[1] / "poker_rules"
#: Each library, with the modules that go into it as patterns from its own folder.
LIBRARIES = {
    "hand/_core/_engine": ["**/_[!_]*"],
    "history/_formats/_reader": [
        *("_deal", "_draft", "_finish"),
        *(f"_pokerstars/{name}" for name in ("_header", "_lines", "_read", "_summary")),
    ],
}


def build(folder: str) -> dict[Path, str]:
    """Compile in an empty folder, and return each module built with its place in a wheel."""
    leftovers = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
    shutil.copytree(PACKAGE, Path(folder, PACKAGE.name), ignore=leftovers)
    with ThreadPoolExecutor() as threads:
        list(threads.map(partial(_compile_in, folder), LIBRARIES))
    modules = Path(folder, PACKAGE.name).rglob(f"*{EXTENSION_SUFFIXES[0]}")
    return {module: module.relative_to(folder).as_posix() for module in modules}


def sources(library: str, package: Path = PACKAGE) -> list[Path]:
    folder = (package / library).parent
    return sorted(path for pattern in LIBRARIES[library] for path in folder.glob(f"{pattern}.py"))


def _compile_in(folder: str, library: str) -> None:
    # mypyc works in the current folder, and exits when it fails: so it gets a process of its own.
    command = [sys.executable, str(SCRIPT), library]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise RuntimeError("\n".join((done.stdout + done.stderr).splitlines()[-20:]))


def _without_trashcan(code: str) -> str:
    """Take CPython's "trashcan" out of the code that frees our objects.

    It puts off freeing what lies deep in a structure, such as a solver's tree, and notes each such
    object in the garbage collector's header. Acyclic classes have no such header, so it would write
    over their neighbours. Ours nest only through lists and tuples, which have their own trashcan.
    """
    return re.sub(r"CPy_TRASHCAN_\w+\(.*\)", "", code)


def _with_docstrings(code: str, files: list[Path]) -> str:
    """mypyc drops docstrings. Put back those of properties, which users read through ``help``."""
    modules = (ast.parse(file.read_bytes()) for file in files)
    for kind in (node for each in modules for node in each.body if isinstance(node, ast.ClassDef)):
        for member in kind.body:
            if isinstance(member, ast.FunctionDef) and (doc := ast.get_docstring(member)):
                # A property's row of its table: the getter, then no setter, and its docstring.
                start = f"___{kind.name}_get_{member.name},\n    NULL, "
                code = code.replace(f"{start}NULL", start + json.dumps(doc))
    return code


def _compile_here(library: str) -> None:
    from mypyc.build import mypycify
    from setuptools import setup

    work, name = Path(library).name, f"{PACKAGE.name}/{library}".replace("/", ".")
    options = ["--follow-imports=silent", "--ignore-missing-imports", f"--cache-dir={work}/cache"]
    files = sources(library, Path(PACKAGE.name))
    options += map(str, files)
    modules: Any = mypycify(options, group_name=name, target_dir=work, debug_level="0")
    (generated,) = Path(work).rglob("__native*.c")
    code = _with_docstrings(_without_trashcan(generated.read_text("utf-8")), files)
    generated.write_text(code, "utf-8")
    for module in modules if sys.platform != "win32" else ():
        # What is not exported can be inlined.
        module.extra_compile_args = [*module.extra_compile_args, "-fvisibility=hidden", "-fno-plt"]
    commands = ["--quiet", "build_ext", "--inplace", f"--build-temp={work}", f"--build-lib={work}"]
    setup(ext_modules=modules, packages=[], script_args=commands)


if __name__ == "__main__":
    _compile_here(sys.argv[1])
