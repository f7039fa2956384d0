"""Text as people save it, and text made safe to show."""

from __future__ import annotations

import codecs
import io

_FALLBACK = "poker_rules.cp1252"


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_FALLBACK, _as_cp1252)


def text_stream(binary: io.BufferedReader) -> io.TextIOWrapper:
    """Read UTF-8, UTF-16, UTF-32 or cp1252, with any byte-order mark and any line ends."""
    head = binary.peek(4)[:4]
    if head in (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE):
        encoding = "utf-32"
    elif head[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        encoding = "utf-16"
    elif head[1::2] == b"\0\0":
        encoding = "utf-16-le"
    elif head[::2] == b"\0\0":
        encoding = "utf-16-be"
    else:
        return io.TextIOWrapper(binary, "utf-8-sig", _FALLBACK)
    return io.TextIOWrapper(binary, encoding, "replace")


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
    return text if len(text) <= limit else text[: limit - 3] + "..."
