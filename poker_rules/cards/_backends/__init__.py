"""The evaluator's two back ends, and the choice between them, which is made once, at import."""

from __future__ import annotations

import os
import warnings
from importlib import import_module
from typing import TYPE_CHECKING, Literal

from ._ranked_hands import ranked_hands


def _choose() -> Literal["c", "python"]:
    wanted = os.environ.get("POKER_RULES_BACKEND", "").strip().lower()
    if wanted not in ("", "c", "python"):
        raise ImportError(f"POKER_RULES_BACKEND must be c or python, not {wanted!r}")
    if wanted == "python":
        return "python"
    try:
        import_module("._c", __package__)
    except ImportError as error:
        problem = (
            f"the C back end of poker_rules cannot be loaded ({error}). Install cffi and a C "
            "compiler, then install poker-rules again; in its source folder, use `pip install -e .`"
        )
        if wanted == "c":
            raise ImportError(f"POKER_RULES_BACKEND is c, but {problem}") from error
        advice = "The slower Python back end is in use; POKER_RULES_BACKEND=python silences this."
        warnings.warn(f"{problem}. {advice}", RuntimeWarning, stacklevel=1)
        return "python"
    return "c"


#: Which evaluator is in use: ``"c"`` or ``"python"``.
BACKEND = _choose()

if TYPE_CHECKING or BACKEND == "c":
    from ._c import Tables, draw_cards, ffi, lib, standard_example, with_direct_entry
else:
    from ._python import Tables, standard_example, with_direct_entry

    draw_cards = ffi = lib = None

__all__ = [
    "BACKEND",
    "Tables",
    "draw_cards",
    "ffi",
    "lib",
    "ranked_hands",
    "standard_example",
    "with_direct_entry",
]
