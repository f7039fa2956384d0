"""The file formats. Each has a folder, and one line here."""

from . import _ohh, _phh, _pokerstars
from ._format import MAX_HAND, Format, Piece, Plugins

FORMATS = {
    each.name: each
    for each in (
        _phh.FORMAT,
        _pokerstars.FORMAT,
        _ohh.FORMAT,
    )
}

__all__ = ["FORMATS", "MAX_HAND", "Format", "Piece", "Plugins"]
