"""PokerNow's log: a CSV file of one table's whole game, with the newest row first."""

from .._format import Format
from ._log import cut
from ._read import read
from ._rows import find

FORMAT = Format(name="pokernow", title="PokerNow", find=find, cut=cut, read=read)
