"""What importing the library costs."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile

# The peak in getrusage is inherited from the parent process, so Linux's own figure is read.
_PROBE = """
import os, time
def megabytes():
    if not os.path.exists("/proc/self/statm"):
        return float("nan")
    with open("/proc/self/statm") as pages:
        return int(pages.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
memory, start = megabytes(), time.perf_counter()
{statement}
print(time.perf_counter() - start, megabytes() - memory)
"""


def cost(statement: str) -> str:
    with tempfile.TemporaryDirectory() as cache:
        # An installed package has its bytecode; here the first run writes it.
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        command = [sys.executable, "-c", _PROBE.format(statement=statement)]
        runs = [subprocess.check_output(command, env=env).split() for _ in range(16)][1:]
    seconds, megabytes = (statistics.median(map(float, part)) for part in zip(*runs, strict=True))
    return f"`{statement}` takes {seconds * 1e3:.0f} ms and adds {megabytes:.1f} MB"


def footprint() -> str:
    return (
        f"{cost('import poker_rules')} (aim: under 50 ms and 10 MB). "
        f"The engine loads on first use: {cost('from poker_rules import Table')} in all "
        "(aim: under 100 ms and 15 MB). Both include the standard library's modules."
    )
