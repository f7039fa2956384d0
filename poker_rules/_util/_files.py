"""Writing a file whole or not at all."""

from __future__ import annotations

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

#: A write that fails for lack of room does not say which file it was.
_NO_ROOM = errno.ENOSPC, errno.EDQUOT, errno.EFBIG


@contextmanager
def replacing(name: str) -> Iterator[TextIO]:
    """A UTF-8 file that takes this name only once it is written whole."""
    target = os.path.realpath(name)
    draft = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.tmp")
    try:
        if os.path.exists(name) and not os.path.isfile(name):  # a device or a pipe
            with open(name, "w", encoding="utf-8", newline="\n") as file:
                yield file
            return
        with open(draft, "x", encoding="utf-8", newline="\n") as file:
            with suppress(OSError):
                os.chmod(draft, os.stat(target).st_mode)
            yield file
        os.replace(draft, target)
    except OSError as error:
        if error.filename == draft or (error.filename is None and error.errno in _NO_ROOM):
            error.filename = name
        raise
    finally:
        with suppress(OSError):
            os.remove(draft)
