"""The game that ``play`` sets up, saves and restores."""

from __future__ import annotations

import json
import os
from typing import NamedTuple

from ..._util import as_text, replacing
from ...bots import Bot
from ...errors import PokerError
from ...table import Table, Tournament
from .._lineup import BASELINES
from .._shared import UsageError

_VERSION = 1
_LARGEST_SAVE = 10_000_000


class Game(NamedTuple):
    """The person is the first to have sat down, and each bot is named after its baseline."""

    table: Table | Tournament
    buy_in: int
    plugins: dict[str, type]

    @property
    def person(self) -> str:
        return next(iter(self.table.ledger))

    @property
    def is_over(self) -> bool:
        return self.table.is_over or self.person not in self.table.seats

    def to_json(self) -> str:
        table = json.loads(self.table.to_json(plugins=self.plugins))
        return json.dumps({"play": _VERSION, "buy_in": self.buy_in, "table": table})


def bot_called(name: str) -> Bot:
    return BASELINES[name.partition("-")[0]]


def save(text: str, path: str) -> None:
    with replacing(path) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())


def may_be_a_save(path: str) -> bool:
    """Whether the file is empty or begins like a save, however spoiled the rest is."""
    with open(path, "rb") as file:
        head = as_text(file.read(400))
    return not head or '"buy_in":' in head


def load(path: str, plugins: dict[str, type]) -> Game:
    with open(path, "rb") as file:
        text = as_text(file.read(_LARGEST_SAVE))
    try:
        return _restored(json.loads(text), plugins)
    except (ValueError, RecursionError) as error:
        cause = error if isinstance(error, PokerError) else "it is cut short, or is not a save"
        message = f"{path} cannot be resumed: {cause}; --new replaces it, --save names another"
        raise UsageError(message) from error


def _restored(data: object, plugins: dict[str, type]) -> Game:
    match data:
        case {"play": int(version)} if version > _VERSION:
            raise UsageError("a later release saved it")
        case {"play": 1, "buy_in": int(buy_in), "table": {"kind": kind} as saved} if buy_in > 0:
            reader = Tournament if kind == "tournament" else Table
            game = Game(reader.from_json(json.dumps(saved), plugins=plugins), buy_in, plugins)
            bots = list(game.table.ledger)[1:]
            if bots and all(name.partition("-")[0] in BASELINES for name in bots):
                return game
    raise UsageError("it is not a game that this command saved")
