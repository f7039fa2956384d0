"""What the scripts that build the project share: a copy to build in, and commands to run there."""

import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]
_FOLDERS = ("benchmarks", "csrc", "docs", "poker_rules", "tests")
_FILES = (".gitignore", "CHANGELOG.md", "LICENSE", "README.md", "pyproject.toml")
_NOT_SOURCE = shutil.ignore_patterns(".*", "__pycache__", "*.so", "*.pyd", "_build")
_MISLEADING = ("POKER_RULES_BACKEND", "PYTHONPATH", "PYTHONWARNINGS")


def copy_project(folder):
    """A build leaves its module beside the source, so none may happen in the checkout."""
    for name in _FOLDERS:
        shutil.copytree(ROOT / name, folder / name, ignore=_NOT_SOURCE)
    for name in _FILES:
        shutil.copy(ROOT / name, folder)
    return folder


def environment(**settings):
    return {name: value for name, value in os.environ.items() if name not in _MISLEADING} | settings


def run(*command, cwd, fails=False, **settings):
    """Return all that a command prints; if it does not end as expected, exit with that."""
    done = subprocess.run(
        command,
        cwd=cwd,
        env=environment(**settings),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if bool(done.returncode) != fails:
        line = " ".join(map(str, command))
        raise SystemExit(f"{line}\n{done.stdout}\nunexpected exit status {done.returncode}")
    return done.stdout
