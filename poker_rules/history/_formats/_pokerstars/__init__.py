"""PokerStars text, and the dialects of it that GGPoker and converters write."""

from ..._record import History
from .._format import Format, Plugins, Writer
from ._header import cut, find
from ._read import read
from ._write import write_hand


def _entry(history: History, plugins: Plugins) -> str:
    return write_hand(history) + "\n\n\n"


FORMAT = Format(
    name="pokerstars",
    title="PokerStars, GGPoker",
    find=find,
    cut=cut,
    read=read,
    writers=(Writer("pokerstars", ".txt", _entry),),
    suffixes=(".txt",),
    inside_a_hand=r"\*\*\* SUMMARY",
)
