"""The file formats. Each has a folder, and one line here.

A wheel has the draft and the reader of room text compiled, as it has the engine.
"""

from ..._util import compiled_folder

__path__ = [compiled_folder(__name__, __path__[0], "_draft") or __path__[0]]

from . import _ohh, _phh, _pokernow, _pokerstars
from ._format import MAX_HAND, Format, Piece, Plugins, Skipped
from ._other_rooms import SUMMARY, why_no_history

FORMATS = {
    each.name: each
    for each in (
        _phh.FORMAT,
        _pokerstars.FORMAT,
        _ohh.FORMAT,
        _pokernow.FORMAT,
    )
}
*_TITLES, _LAST = (each.title for each in FORMATS.values())
#: The formats, as a message lists them.
READABLE = f"{', '.join(_TITLES)} and {_LAST}"

__all__ = [
    "FORMATS",
    "MAX_HAND",
    "READABLE",
    "SUMMARY",
    "Format",
    "Piece",
    "Plugins",
    "Skipped",
    "why_no_history",
]
