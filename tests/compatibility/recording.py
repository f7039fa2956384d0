"""What 1.0.0 did in thousands of seeded cases, and the first point at which this tree differs.

    python -m tests.compatibility.recording compare PYTHON [KIND] [--first N] [--count N]
    python -m tests.compatibility.recording record PYTHON

PYTHON is an interpreter with 1.0.0 installed. ``compare`` is not limited to the recorded cases.
"""

import argparse
import hashlib
import json
import subprocess
import sys
from functools import cache, partial
from itertools import zip_longest
from pathlib import Path

import poker_rules
from poker_rules import Table, Tournament

from . import draws, hands, tables
from .fields import plain

HERE = Path(__file__).parent
DIGESTS, SAVES = HERE / "digests_1.0.json", HERE / "saves_1.0.jsonl"
GAMES = tables.cash_table, tables.table_with_entry, tables.tournament


def _evening(new_game, number):
    return tables.opened(new_game, number).play()


@cache
def _saves():
    return SAVES.read_text(encoding="utf-8").splitlines()


def _played_on(number):
    """A save that 1.0.0 wrote, restored and played on."""
    kind = Tournament if GAMES[number % len(GAMES)] is tables.tournament else Table
    game = kind.from_json(_saves()[number % len(_saves())])
    yield "restored", game, game.hand, game.events
    yield from tables.Evening(game, draws.Draw(f"save {number}"), now=1200).play(40)


def _write_saves(count):
    with SAVES.open("w", encoding="utf-8") as file:
        for number in range(count):
            evening = tables.opened(GAMES[number % len(GAMES)], -1 - number)
            list(evening.play(10 + number))
            print(evening.game.to_json(), file=file)


#: For each kind of case, what plays one, and how many are recorded.
KINDS = {
    "hand": (hands.play, 2000),
    **{game.__name__: (partial(_evening, game), 60) for game in GAMES},
    "save": (_played_on, 45),
}


def lines(kind, number):
    return (json.dumps(plain(observation)) for observation in KINDS[kind][0](number))


def digest(kind, number):
    return hashlib.sha256("\n".join(lines(kind, number)).encode()).hexdigest()[:6]


def recorded(kind):
    return " ".join(json.loads(DIGESTS.read_text(encoding="utf-8"))[kind]).split()


def write_recording():
    _write_saves(KINDS["save"][1])
    rows = {}
    for kind, (_, count) in KINDS.items():
        digests = [digest(kind, number) for number in range(count)]
        rows[kind] = [" ".join(digests[at : at + 10]) for at in range(0, count, 10)]
    DIGESTS.write_text(json.dumps(rows, indent=1) + "\n", encoding="utf-8")


def print_cases(kind, numbers):
    for number in numbers:
        print(json.dumps(list(lines(kind, number))))


def _in_release(python, call):
    """A command that makes this call with the interpreter's own package, and these tests."""
    program = (
        f"import sys, poker_rules; sys.path.append({str(HERE.parents[1])!r}); "
        f"assert not poker_rules.__file__.startswith({str(Path(poker_rules.__file__).parent)!r}); "
        "assert poker_rules.__version__ == '1.0.0'; "
        f"from tests.compatibility import recording; recording.{call}"
    )
    return [python, "-I", "-c", program]


def compare(python, kind, numbers):
    """Print the first difference of each of the first few cases that differ, and count them all."""
    differing = 0
    command = _in_release(python, f"print_cases({kind!r}, {numbers!r})")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as release:
        for number, told in zip(numbers, release.stdout, strict=True):
            before = []
            for old, new in zip_longest(json.loads(told), lines(kind, number)):
                if old != new:
                    differing += 1
                    if differing <= 3:
                        print(f"{kind} {number}, after:", *before[-5:], sep="\n  ")
                        print(f"1.0.0: {old}\nnow:   {new}\n")
                    break
                before.append(old)
    print(f"{kind}: {differing} of {len(numbers)} differ")
    return differing


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("command", choices=["compare", "record"])
    parser.add_argument("python")
    parser.add_argument("kind", nargs="?", choices=KINDS)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, help="by default, as many as are recorded")
    args = parser.parse_args()
    if args.command == "record":
        return subprocess.call(_in_release(args.python, "write_recording()"))
    differing = 0
    for kind in [args.kind] if args.kind else KINDS:
        numbers = range(args.first, args.first + (args.count or KINDS[kind][1]))
        differing += compare(args.python, kind, numbers)
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
