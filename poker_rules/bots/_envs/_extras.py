from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from .._errors import MatchError


@contextmanager
def needing(extra: str, user: str) -> Iterator[None]:
    """Around an import that needs one of the package's extras: say how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = f"{user} needs {error.name}: pip install 'poker-rules[{extra}]'"
        raise MatchError(MatchError.Code.MISSING_EXTRA, message) from error
