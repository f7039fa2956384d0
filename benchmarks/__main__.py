"""Print the table of docs/performance.md. Exit with 1 if a target is missed or a peer disagrees."""

from __future__ import annotations

import argparse
import os
import platform
import sys
import time
from importlib import import_module
from pathlib import Path

from poker_rules import BACKEND, COMPILED

from .footprint import footprint
from .race import Result, Skipped, run

ROWS = {
    name: make
    for path in sorted(Path(__file__).parent.glob("[!_]*.py"))
    for name, make in getattr(import_module(f".{path.stem}", __package__), "ROWS", {}).items()
}


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size * 0.9995:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def table_row(result: Result) -> str:
    race = result.race
    target = "none" if race.target is None else f"{race.target:g}x"
    if not result.passed:
        target += ", **missed**" if result.agreed else ", **answers differ**"
    ratio = f"{result.ratio:.{0 if result.ratio >= 20 else 2}f}x"
    cells = race.title, duration(result.ours), f"{race.peer} {duration(result.theirs)}", ratio
    return f"| {' | '.join(cells)} | {target} |"


def machine() -> str:
    processor, info = platform.processor() or platform.machine(), Path("/proc/cpuinfo")
    for line in info.read_text().splitlines() if info.exists() else ():
        if line.startswith("model name"):
            processor = line.partition(":")[2].strip()
    python = f"{platform.python_implementation()} {platform.python_version()}"
    ours = f"{BACKEND} back end, {'compiled' if COMPILED else 'interpreted'} engine"
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}, {python}, {ours}"


def main() -> int:
    names = [*ROWS, "import"]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of: {', '.join(names)}")
    parser.add_argument("--seconds", type=float, default=3, help="time for each row (default 3)")
    parser.add_argument("--cpu", action="store_true", help="use CPU time, on a busy machine")
    args = parser.parse_args()
    if unknown := set(args.rows) - set(names):
        parser.error(f"no row {', '.join(sorted(unknown))}; choose from {', '.join(names)}")
    chosen = args.rows or names
    print(
        f"{machine()}\n\n| Work | poker_rules | Peer | Speed-up | Target |\n|---|--:|--:|--:|---|"
    )
    passed, notes = True, []
    for name in filter(ROWS.__contains__, chosen):
        try:
            race = ROWS[name]()
        except Skipped as reason:
            notes.append(f"The row {name} was skipped: {reason}.")
        except ImportError as error:
            notes.append(f"The row {name} needs {error.name}: pip install '.[bench]'")
            passed = False
        else:
            clock = time.process_time if args.cpu and name != "threads" else time.perf_counter
            result = run(race, args.seconds, clock)
            passed &= result.passed
            print(table_row(result), flush=True)
    if "import" in chosen:
        notes.append(footprint())
    for note in notes:
        print(f"\n{note}")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
