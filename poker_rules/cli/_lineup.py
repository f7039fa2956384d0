"""The bots that a command line names, and the options that ``play`` and ``simulate`` share."""

from __future__ import annotations

import argparse
from copy import deepcopy
from typing import Any

from .._util import quoted
from ..bots import Bot, always_call, equity_bot, random_bot
from ..bots._internal import numbered
from ..hand import Action, View
from ._shared import RULES_HELP, UsageError, add_plugin_argument, failed, imported, number

BASELINES: dict[str, Bot] = {"equity": equity_bot, "random": random_bot, "caller": always_call}
_ALIASES = {
    "equity_bot": "equity",
    "random_bot": "random",
    "always_call": "caller",
    "call": "caller",
}


def add_game_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--rules", metavar="RULES", help=RULES_HELP)
    add_plugin_argument(parser)
    add("--chips", metavar="N", type=number, help="each player's stack (default: 100 big blinds)")
    add("--seed", metavar="N", type=number, help="deal the same cards every time")


def lineup(specs: list[str]) -> dict[str, Bot]:
    """The bots by name. Each is a baseline or ``module:callable``."""
    bots = [BASELINES.get(_ALIASES.get(spec, spec)) or _Imported(spec) for spec in specs]
    return dict(zip(numbered(specs), bots, strict=True))


class _Imported:
    """A user's bot. A worker imports it afresh, so it may be a closure, which does not pickle."""

    def __init__(self, spec: str, bot: Bot | None = None) -> None:
        self._spec, self._bot = spec, _load(spec) if bot is None else bot
        if review := getattr(self._bot, "hand_ended", None):
            self.hand_ended = review

    def __call__(self, view: View) -> Action:
        return self._bot(view)

    def __deepcopy__(self, memo: dict[int, Any]) -> _Imported:
        return _Imported(self._spec, deepcopy(self._bot, memo))

    def __reduce__(self) -> tuple[Any, ...]:
        return _Imported, (self._spec,)


def _load(spec: str) -> Bot:
    if ":" not in spec:
        choices = f"{', '.join(BASELINES)} or your own as module:callable"
        raise UsageError(f"{quoted(spec)} is not a bot: name {choices}")
    found = imported(spec)
    try:
        bot: Bot = found() if isinstance(found, type) else found
    except (Exception, SystemExit) as error:
        raise failed(spec, "cannot be built", error) from error
    if not callable(bot):
        raise UsageError(f"{quoted(spec)} is not a bot: its objects are not callable")
    return bot
