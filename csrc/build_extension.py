"""Compile the C back end. Run this file to rebuild it in place after changing the C."""

from __future__ import annotations

import os
import shutil
import sys
import tempfile
from pathlib import Path
from sysconfig import get_config_var

SOURCES = Path(__file__).resolve().parent
PACKAGE = "poker_rules/cards"
_FLAGS = [
    "-O3",
    "-fvisibility=hidden",
    "-ffp-contract=off",  # fused multiply-adds round differently, and odds must not vary by CPU
    "-fno-tree-slp-vectorize",  # GCC would move a hand's two words in and out of a vector register
]


def build(folder: str) -> Path:
    """Compile in an empty folder, and return the extension module's path."""
    from cffi import FFI

    builder = FFI()
    # A folder's api.h declares what Python may call in it. The top one comes first.
    headers = sorted(SOURCES.rglob("api.h"), key=lambda path: (len(path.parts), path))
    builder.cdef("\n".join(path.read_text(encoding="ascii") for path in headers))
    includes = [path.relative_to(SOURCES).as_posix() for path in headers]
    builder.set_source(
        "_compiled",
        "\n".join(f"#include <{name}>" for name in ("stddef.h", "stdint.h", *includes)),
        sources=[str(path) for path in sorted(SOURCES.rglob("*.c"))],
        define_macros=[("Py_LIMITED_API", "0x030B0000")] if has_stable_abi() else [],
        include_dirs=[str(SOURCES)],
        extra_compile_args=[] if sys.platform == "win32" else _FLAGS,
    )
    return Path(builder.compile(tmpdir=folder, target=_file_name()))


def has_stable_abi() -> bool:
    """Whether one build serves later Pythons too: not so on PyPy or without the GIL."""
    return sys.implementation.name == "cpython" and not get_config_var("Py_GIL_DISABLED")


def _file_name() -> str:
    if not has_stable_abi():
        return "_compiled.*"
    return "_compiled.pyd" if sys.platform == "win32" else "_compiled.abi3.so"


def place_in_source(module: Path) -> None:
    """Put the module beside its package, in one step: a running program may have it open."""
    target = SOURCES.parent / PACKAGE / module.name
    partial = target.with_name(f"{os.getpid()}.{module.name}")
    shutil.copy(module, partial)
    partial.replace(target)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        place_in_source(build(scratch))
