from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from .._errors import MatchError


@contextmanager
def needing(package: str, user: str) -> Iterator[None]:
    """Around the import of an optional package: say how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        wanted = package if package == "numpy" else f"'poker-rules[{package}]'"
        message = f"{user} needs {error.name}: pip install {wanted}"
        raise MatchError(MatchError.Code.MISSING_EXTRA, message) from error
