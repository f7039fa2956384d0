"""One neutral record of a played hand, with a reader or writer for each file format."""

from ._capture import record
from ._errors import HistoryError
from ._reading import parse, read
from ._record import History
from ._replay import Frame, frames, replay
from ._stats import PlayerStats, stats
from ._step import Step, StepKind
from ._writing import to_phh, to_pokerstars, write

__all__ = [
    "Frame",
    "History",
    "HistoryError",
    "PlayerStats",
    "Step",
    "StepKind",
    "frames",
    "parse",
    "read",
    "record",
    "replay",
    "stats",
    "to_phh",
    "to_pokerstars",
    "write",
]
