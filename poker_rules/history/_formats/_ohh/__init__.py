"""Open Hand History: a JSON object for each hand."""

from .._format import Format
from ._read import cut, find, read

FORMAT = Format(
    name="ohh",
    title="Open Hand History",
    find=find,
    cut=cut,
    read=read,
    suffixes=(".ohh",),
    inside_a_hand=r'"rounds"\s*:',
)
