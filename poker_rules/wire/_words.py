"""The few kinds of text that the types are made of."""

import sys
from typing import TYPE_CHECKING, Annotated, Literal
from typing import TypedDict as TypedDict

if sys.version_info < (3, 12) and not TYPE_CHECKING:
    # On Python 3.11, pydantic takes only this one. Where pydantic is installed, so is it.
    try:  # noqa: SIM105
        from typing_extensions import TypedDict
    except ImportError:
        pass

Card = Annotated[str, "^[2-9TJQKA][cdhs]$"]
Street = Literal["preflop", "flop", "turn", "river"]
Half = Literal["high", "low"]
ActionKind = Literal[
    "fold", "check", "call", "bet", "raise", "all_in", "run", "show", "muck", "discard"
]


class Numbered(TypedDict):
    number: int
