"""Audit files of 100,000 and 1,000,000 hands: memory must be flat, and time linear.

python -m benchmarks.memory.streaming [--hands 1000000] [--format phhs|txt|ohh]
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from poker_rules.history import record, to_phh, to_pokerstars
from tests.history.random_hands import plain_hand
from tests.history.samples import OHH


def samples(form):
    """Hands with ``NUMBER`` in a name, so that no two in a file are alike."""
    if form == "ohh":
        return [OHH.replace("Ann", "NUMBER") + "\n\n"]
    records = (record(plain_hand(seed)) for seed in range(1000))
    if form == "txt":
        return [to_pokerstars(each).replace("Player", "NUMBER") + "\n\n" for each in records]
    return ["[NUMBER]\n" + to_phh(each).replace("Player", "NUMBER") + "\n" for each in records]


def measure(path, hands, count):
    """The command's processor seconds and peak megabytes."""
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            file.write(hands[number % len(hands)].replace("NUMBER", f"n{number}"))
    command = [sys.executable, "-m", "poker_rules", "audit", str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        summary = child.stdout.read()
        usage = os.wait4(child.pid, 0)[2]
    if summary != f"{count:,} hands: {count:,} ok\n":
        sys.exit(f"unexpected report: {summary[-500:]}")
    seconds = usage.ru_utime + usage.ru_stime
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    size = path.stat().st_size / 1e6
    print(f"{count:>9,} hands, {size:5.0f} MB: {seconds:6.1f} s, peak {megabytes:.1f} MB")
    return seconds, megabytes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1_000_000)
    parser.add_argument("--format", choices=("phhs", "txt", "ohh"), default="phhs")
    args = parser.parse_args()
    hands = samples(args.format)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"hands.{args.format}")
        small, large = (measure(path, hands, n) for n in (args.hands // 10, args.hands))
    time, memory = large[0] / small[0], large[1] / small[1]
    print(f"ten times the hands took {time:.1f} times the time and {memory:.2f} times the memory")
    return time > 13 or memory > 1.1


if __name__ == "__main__":
    sys.exit(main())
