"""Read and audit the Pluribus hands, against pokerkit's load and replay."""

from __future__ import annotations

import os
from decimal import Decimal
from pathlib import Path

from poker_rules.history._formats._phh._actions import notation
from poker_rules.validation import audit_file

from .race import Race, Skipped

HANDS = Path(os.environ.get("POKER_RULES_HANDS", Path(__file__).parents[2] / "shared/hands"))


def make() -> Race:
    from pokerkit import HandHistory

    files = sorted((HANDS / "phh/pluribus").glob("*.phhs"))
    if not files:
        raise Skipped("set POKER_RULES_HANDS to a folder that holds phh/pluribus")

    def ours() -> list[tuple[Decimal, ...] | None]:
        # Each turn starts as a new process would.
        notation.cache_clear()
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


ROWS = {"audit": make}
