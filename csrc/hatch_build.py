"""The hatchling hook that compiles the C back end and, for a wheel, the engine."""

from __future__ import annotations

import os
import runpy
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_REMEDY = "it needs cffi, setuptools, mypy, a C compiler and Python's headers"


class CompileHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        self._wanted = os.environ.get("POKER_RULES_BACKEND", "").strip().lower()
        if self._wanted not in ("", "c", "python"):
            raise ValueError(f"POKER_RULES_BACKEND must be c or python, not {self._wanted!r}")
        if self._wanted == "python":
            return
        script = self._script("build_extension.py")
        module = self._build(script, "the C back end", "Installing the Python back end alone.")
        if module is None:
            return
        if version == "editable":
            # The engine stays interpreted, so that an edit takes effect at once.
            script["place_in_source"](module)
            return
        # Run from the repository's root, the source folder shadows the installed copy.
        with suppress(OSError):
            script["place_in_source"](module)
        build_data["force_include"][str(module)] = f"{script['PACKAGE']}/{module.name}"
        build_data["pure_python"] = False
        build_data["infer_tag"] = True
        if sys.implementation.name == "cpython":
            script = self._script("build_engine.py")
            engine = self._build(script, "the engine", "It will run interpreted, and more slowly.")
            for path, place in (engine or {}).items():
                build_data["force_include"][str(path)] = place

    def _script(self, name: str) -> dict[str, Any]:
        return runpy.run_path(str(Path(self.root, "csrc", name)))

    def _build(self, script: dict[str, Any], what: str, otherwise: str) -> Any:
        """What the script builds; ``None`` if it fails, unless compiling was insisted on."""
        try:
            return script["build"](tempfile.mkdtemp(dir=self._scratch.name))
        except Exception as error:  # each compiler and each setuptools fails in its own way
            problem = f"{what} could not be built ({error}); {_REMEDY}"
            if self._wanted == "c":
                raise RuntimeError(f"POKER_RULES_BACKEND is c, but {problem}") from error
            self.app.display_warning(f"{problem}. {otherwise}")
            return None

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
