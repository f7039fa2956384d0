"""Read and audit hands: PHH against pokerkit's load and replay, and room text against 1.0.0."""

from __future__ import annotations

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from pathlib import Path

from poker_rules import COMPILED, Action, Hand, Rules
from poker_rules.history import History, record, write
from poker_rules.rules import Rake
from poker_rules.validation import audit_file

from .race import Race, Skipped

HANDS = Path(os.environ.get("POKER_RULES_HANDS", Path(__file__).parents[2] / "shared/hands"))

# 1.0.0 runs in a process of its own, and audits the files once for each line that it is sent.
_RELEASED = """
import json, sys
from poker_rules.validation import audit_file
for _ in sys.stdin:
    reports = (report for file in sys.argv[1:] for report in audit_file(file))
    print(json.dumps([report.net and str(max(report.net)) for report in reports]), flush=True)
"""


def _forget() -> None:
    """Start a turn as a new process would, with no line remembered."""
    for name, module in list(sys.modules.items()):
        if name.startswith("poker_rules.history"):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


def _files(pattern: str) -> list[Path]:
    if files := sorted(HANDS.glob(pattern)):
        return files
    raise Skipped(f"set POKER_RULES_HANDS to a folder that holds {pattern}")


def phh() -> Race:
    from pokerkit import HandHistory

    files = _files("phh/pluribus/*.phhs")

    def ours() -> list[tuple[Decimal, ...] | None]:
        _forget()
        reports = (report for file in files for report in audit_file(file))
        return [report.net if report.status == "ok" else None for report in reports]

    def theirs() -> list[list[int]]:
        payoffs = []
        for file in files:
            with file.open("rb") as binary:
                for history in HandHistory.load_all(binary):
                    *_, state = history
                    payoffs.append(state.payoffs)
        return payoffs

    def agree(nets: list[tuple[Decimal, ...] | None], payoffs: list[list[int]]) -> bool:
        # A few pots were split into half chips, where pokerkit gives the odd chip to one winner.
        return len(nets) == len(payoffs) and all(
            net is not None and all(abs(a - b) <= 0.5 for a, b in zip(net, payoff, strict=True))
            for net, payoff in zip(nets, payoffs, strict=True)
        )

    return Race(
        title="Read and audit a Pluribus hand",
        peer="pokerkit",
        ours=ours,
        theirs=theirs,
        agree=agree,
        count=len(ours()),
        target=5,
    )


def _session(count: int) -> Iterator[History]:
    """Hands at one six-handed cash table, as one player's client would save them."""
    rules, rng = Rules(25, 50, rake=Rake(0.05, cap=200)), random.Random(1)
    names, stacks = ["Hero", "river rat", "k1ng_22", "Mo", "nit.pick", "Zoe77"], [5000] * 6
    for number in range(count):
        hand = Hand(rules, stacks, button=number % 6, rng=number)
        while not hand.is_over:
            legal, luck = hand.legal_actions, rng.random()
            if luck < 0.2 and legal.can_raise:
                size = max(hand.bets) + int(hand.total_pot * rng.uniform(0.4, 1.2))
                hand.act(legal.bet_or_raise(min(max(size, legal.min_to), legal.max_to)))
            else:
                hand.act(Action.fold() if luck > 0.4 and legal.to_call else legal.check_or_call)
        yield record(hand, names, id=10**11 + number, currency="USD").seen_by("Hero")
        stacks = [stack if 2500 < stack < 15_000 else 5000 for stack in hand.stacks]


def text(session: bool) -> Race:
    if not (python := os.environ.get("POKER_RULES_1_0")):
        raise Skipped("set POKER_RULES_1_0 to a Python that has poker-rules 1.0.0")
    folder = tempfile.TemporaryDirectory()
    files = [Path(folder.name, "session.txt")] if session else _files("text/*/*/*")
    if session:
        write(files[0], _session(3000))
    command = [python, "-I", "-c", _RELEASED, *map(str, files)]
    child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ours(_keep: object = folder) -> list[str | None]:
        _forget()
        reports = (report for file in files for report in audit_file(file))
        return [str(max(report.net)) if report.net else None for report in reports]

    def theirs() -> object:
        assert child.stdin
        assert child.stdout
        print(file=child.stdin, flush=True)
        return json.loads(child.stdout.readline())

    return Race(
        title=f"Read and audit room text: {'one long session' if session else 'many short files'}",
        peer="poker_rules 1.0.0",
        ours=ours,
        theirs=theirs,
        agree=lambda ours, theirs: ours == theirs,
        count=len(ours()),
        target=3 if session and COMPILED else None,
    )


ROWS = {"audit": phh, "audit-text": partial(text, True), "audit-files": partial(text, False)}
