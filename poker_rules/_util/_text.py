"""Text as people save it, and text made safe to show."""

from __future__ import annotations

import codecs
import io

#: The error handler that reads whatever is not UTF-8 as Windows wrote it.
_CP1252 = "poker_rules.cp1252"


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_CP1252, _as_cp1252)


def text_stream(binary: io.BufferedReader) -> io.TextIOWrapper:
    """Read UTF-8, UTF-16, UTF-32 or cp1252, with any byte-order mark and any line ends."""
    from json import detect_encoding  # most programs never read a file

    encoding = detect_encoding(binary.peek(4)[:4])
    errors = _CP1252 if encoding.startswith("utf-8") else "replace"
    return io.TextIOWrapper(binary, encoding, errors)


def as_text(content: str | bytes) -> str:
    """A whole file's content as text with plain line ends and no byte-order mark."""
    if isinstance(content, str):
        return content.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    with text_stream(io.BufferedReader(io.BytesIO(content))) as stream:
        return stream.read()


def printable(text: str) -> str:
    """Spell out control characters, so that a name cannot steer a terminal or start a line."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(value: object, limit: int = 60) -> str:
    """A short, harmless ``repr`` of a caller's value, for an error message."""
    try:
        text = printable(repr(value))
    except (ValueError, RecursionError):  # an integer too long to print, or endless nesting
        return f"an oversized {type(value).__name__}"
    except Exception:  # the caller's own __repr__ failed
        return f"an unprintable {type(value).__name__}"
    return text if len(text) <= limit else text[: limit - 3] + "..."


def described(error: BaseException) -> str:
    """The class and message of an error from a user's code, whose ``str`` may itself fail."""
    try:
        return f"{type(error).__name__}: {error}"
    except Exception:
        return type(error).__name__


def paragraph(topic: str, text: str) -> str:
    """The text wrapped for a terminal, with its topic in the margin."""
    from textwrap import wrap  # only a description pays for this import

    margin = 13
    parts = (wrap(part, 79 - margin, break_on_hyphens=False) for part in text.split("\n"))
    lines = [line for part in parts for line in part]
    return f"{topic}:".ljust(margin) + ("\n" + " " * margin).join(lines)
