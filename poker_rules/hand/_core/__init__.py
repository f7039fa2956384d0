"""The rules of one hand, in plain typed Python that mypyc compiles.

Start at ``_betting.py`` for the rules of a wager, and at ``_course.py`` for the order of a hand.

Compiled code has no docstrings and raises ``TypeError`` where an annotation is not met. So the
public classes are documented outside, and whatever a caller passes in is typed ``object`` until it
has been checked. Compiled classes are unpickled through their constructors: hence ``__reduce__``.
"""

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from typing import TYPE_CHECKING

# Hints for mypyc, whose own package is not installed with ours. An acyclic class is never part of a
# cycle, so the garbage collector need not track it; a free list re-uses its last object's memory.
if TYPE_CHECKING:
    from mypy_extensions import mypyc_attr as mypyc_attr
else:

    def mypyc_attr(**hints):
        return lambda kind: kind


def _same_source(folder: str, other: str) -> bool:
    from filecmp import cmpfiles
    from glob import glob

    sources = glob("**/*.py", root_dir=folder, recursive=True)
    return cmpfiles(folder, other, sources, shallow=False)[0] == sources


def _compiled_folder(here: str) -> str | None:
    """Where the compiled modules are, if anywhere.

    Run from a clone's root, the source folder shadows the installed package. The installed modules
    then serve, but only if they were compiled from exactly this source.
    """
    for folder in here, *(os.path.join(entry, *__name__.split(".")) for entry in sys.path):
        built = os.path.exists(os.path.join(folder, "_betting" + EXTENSION_SUFFIXES[0]))
        if built and (folder == here or _same_source(here, folder)):
            return folder
    return None


_folder = _compiled_folder(__path__[0])
if _folder:
    __path__ = [_folder]

#: Whether the engine is compiled. It gives the same results either way.
COMPILED = _folder is not None
