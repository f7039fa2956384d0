"""Find the modules that mypyc built."""

from __future__ import annotations

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES


def compiled_folder(package: str, here: str, module: str) -> str | None:
    """The package's folder that holds this module in compiled form, if any does.

    Run from a clone's root, the source folder shadows the installed package. The installed modules
    then serve, but only if they were compiled from exactly this source.
    """
    for folder in here, *(os.path.join(entry, *package.split(".")) for entry in sys.path):
        built = os.path.exists(os.path.join(folder, module + EXTENSION_SUFFIXES[0]))
        if built and (folder == here or _same_source(here, folder)):
            return folder
    return None


def _same_source(folder: str, other: str) -> bool:
    from filecmp import cmpfiles
    from glob import glob

    sources = glob("**/*.py", root_dir=folder, recursive=True)
    return cmpfiles(folder, other, sources, shallow=False)[0] == sources
