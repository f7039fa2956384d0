"""PHH, the Poker Hand History format: TOML, with one hand in a file or a table for each."""

from ..._errors import bad_argument
from ..._record import History
from .._format import Format, Plugins, Writer
from ._fields import plain_details
from ._read import read
from ._toml import cut, find
from ._write import write_hand


def _only_hand(number: int) -> str:
    if number > 1:
        raise bad_argument("a .phh file holds one hand; write a .phhs file")
    return ""


def _table(history: History, plugins: Plugins) -> str:
    return write_hand(history, plugins) + "\n"


FORMAT = Format(
    name="phh",
    title="PHH",
    find=find,
    cut=cut,
    read=read,
    suffixes=(".phh", ".phhs"),
    writers=(
        Writer("phh", ".phh", write_hand, _only_hand),
        Writer("phhs", ".phhs", _table, "[{}]\n".format),
    ),
)

__all__ = ["FORMAT", "plain_details", "write_hand"]
