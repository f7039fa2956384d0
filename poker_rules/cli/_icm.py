"""``poker-rules icm``: what each stack of a tournament is worth in prizes."""

from __future__ import annotations

import argparse
import json
import re

from .._util import printable, quoted
from ..odds import ExpectedPrizes, icm
from ._shared import UsageError, number

EXAMPLES = """\
poker-rules icm 5000 3000 2000 --prizes 50 30 20
poker-rules icm ann=42,000 bob=18,500 cy=9,500 --prizes 500 300 200 --json
"""

_THOUSANDS = r"[0-9]{1,3}(,[0-9]{3})+(\.[0-9]+)?"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("stacks", nargs="+", metavar="STACK", help="a player's chips, or NAME=CHIPS")
    add("--prizes", nargs="+", required=True, metavar="PRIZE", help="by place, from first")
    add("--trials", type=number, metavar="N", help="sample this many finishing orders")
    add("--seed", type=int, metavar="N", help="make a sample repeatable")
    add("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    entries = [word.rpartition("=") for word in _parted(args.stacks)]
    names = [name or f"Player {at}" for at, (name, _, _) in enumerate(entries, 1)]
    stacks = [_amount(chips) for _, _, chips in entries]
    prizes = [_amount(word) for word in _parted(args.prizes)]
    worth = icm(stacks, prizes, trials=args.trials, rng=args.seed)
    if args.json:
        players = [
            {"name": name, "stack": stack, "expected_prize": prize}
            for name, stack, prize in zip(names, stacks, worth, strict=True)
        ]
        method = {name: getattr(worth, name) for name in ("exact", "standard_error", "trials")}
        print(json.dumps({"players": players, "prizes": prizes, **method}))
    else:
        print(*_table(names, stacks, worth), sep="\n")
    return 0


def _parted(words: list[str]) -> list[str]:
    """A list may be one word with commas, such as ``50,30,20``. Elsewhere they mark thousands."""
    if len(words) > 1 or not re.search(",[^0]", words[0]):
        return words
    if re.fullmatch(_THOUSANDS, words[0]):
        raise UsageError(f"{words[0]} could be one amount or several; use spaces, or no commas")
    return words[0].split(",")


def _amount(word: str) -> float:
    digits = word.removesuffix(",").removesuffix("%")
    try:
        amount = float(digits.replace(",", "") if re.fullmatch(_THOUSANDS, digits) else digits)
    except ValueError:
        raise UsageError(f"{quoted(word)} is not an amount; write 5000 or 12,500") from None
    return int(amount) if amount.is_integer() else amount


def _table(names: list[str], stacks: list[float], worth: ExpectedPrizes) -> list[str]:
    chips, pool = sum(stacks), sum(worth)
    digits = 2 if pool > 1 else 4
    rows = [("", "Chips", "of chips", "Expected prize", "of prizes")]
    for name, stack, prize in zip(names, stacks, worth, strict=True):
        of_chips, of_pool = f"{stack / chips:.1%}", f"{prize / (pool or 1):.1%}"
        rows.append((printable(name), f"{stack:,}", of_chips, f"{prize:,.{digits}f}", of_pool))
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ["  ".join([name.ljust(first), *map(str.rjust, row, widths)]) for name, *row in rows]
    if not worth.exact:
        error = f"{worth.standard_error:.2g}"
        lines.append(f"Sampled from {worth.trials:,} finishing orders; standard error {error}.")
    return lines
