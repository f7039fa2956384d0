"""``poker-rules simulate``: bots play a round at a table, to be watched, and a scored match."""

from __future__ import annotations

import argparse
import json
import re
import sys
import warnings
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from pathlib import Path

from ..._util import checked_count, printable
from ...bots import Bot, BotError, MatchResult, play_match
from ...bots._internal import seed_from, usual_stack
from ...cards import BACKEND
from ...rules import Rules
from .._lineup import BASELINES, add_game_arguments, lineup
from .._shared import Progress, UsageError, chosen_plugins, chosen_rules, number, styled
from ._warm_up import warm_up

EXAMPLES = """\
poker-rules simulate
poker-rules simulate --hands 10000 --seed 7 --jobs 4
poker-rules simulate my_bot:play equity --duplicate --hands 5000
poker-rules simulate --rules house.toml --histories hands.phhs --json
"""

#: A second or two of play.
_HANDS = 500 if BACKEND == "c" else 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "bots",
        nargs="*",
        metavar="BOT",
        help=f"{', '.join(BASELINES)}, or your own as MODULE:CALLABLE; one alone plays against "
        "equity (default: two of each baseline)",
    )
    add("--hands", metavar="N", type=number, default=_HANDS, help=f"how many (default: {_HANDS})")
    add_game_arguments(parser)
    add("--duplicate", action="store_true", help="play each deal from every seat, to cut luck")
    add("--all-in-ev", action="store_true", help="score all-ins at their expected value")
    add(
        "--jobs",
        "-j",
        metavar="N",
        type=number,
        default=1,
        help="processes; 0 for one on each core",
    )
    add(
        "--on-fault",
        choices=("stop", "check-or-fold"),
        default="stop",
        help="what follows when a bot raises an exception or plays illegally (default: stop)",
    )
    add("--histories", metavar="FILE", help="write the hands to a .phhs or PokerStars .txt file")
    add("--json", action="store_true", help="print only the result, as one JSON object")
    add("--by-hand", action="store_true", help="with --json, give every hand's result too")


def run(args: argparse.Namespace) -> int:
    if args.by_hand and not args.json:
        raise UsageError("--by-hand needs --json")
    seed = seed_from(args.seed)
    try:
        # What a bot prints must not get into the JSON.
        with redirect_stdout(sys.stderr if args.json else sys.stdout), warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: _tell(message)
            result = _simulate(args, seed)
    except BotError as fault:
        print(_account_of(fault), file=sys.stderr)
        print(f"To play it again, run the same command with --seed {seed}", file=sys.stderr)
        return 1
    title, _, scores = str(result).partition("\n")
    print(json.dumps(result.to_dict()) if args.json else f"{styled(title, 'bold')}\n{scores}")
    for each in result.faults:
        _tell(each)
    return 0


def _tell(trouble: object) -> None:
    print(printable(f"poker-rules: {trouble}"), file=sys.stderr)


def _simulate(args: argparse.Namespace, seed: int) -> MatchResult:
    rules = chosen_rules(args.rules, chosen_plugins(args))
    specs = args.bots or [*BASELINES, *BASELINES][: rules.max_players]
    bots = lineup(specs + ["equity"] * (len(specs) == 1))
    chips = usual_stack(rules) if args.chips is None else args.chips
    checked_count(chips, "--chips", UsageError, least=1)
    result = _match(args, bots, rules, chips, seed)
    if not args.json:
        print(warm_up(bots, rules, chips, seed, args.on_fault == "stop"), end="\n\n")
    return result


def _match(
    args: argparse.Namespace, bots: dict[str, Bot], rules: Rules, chips: int, seed: int
) -> MatchResult:
    jobs = checked_count(args.jobs, "--jobs", UsageError)
    with _workers(jobs, args.json) as executor, Progress("Playing") as progress:
        return play_match(
            bots,
            checked_count(args.hands, "--hands", UsageError, least=1),
            rules=rules,
            stacks=chips,
            rng=seed,
            duplicate=args.duplicate,
            on_fault="stop" if args.on_fault == "stop" else "check_or_fold",
            histories=args.histories,
            executor=executor,
            progress=lambda done: progress.update(done, f"{done * args.hands:,.0f} hands"),
            all_in_ev=args.all_in_ev,
            by_hand=args.by_hand,
        )


def _workers(jobs: int, as_json: bool) -> AbstractContextManager[Executor | None]:
    if jobs == 1:
        return nullcontext()
    from .._shared._workers import Workers

    return Workers(jobs, print_to_stderr=as_json)


def _account_of(fault: BotError) -> str:
    """The fault, the line of the bot that it came from, and the hand as the bot saw it."""
    ours = str(Path(__file__).parents[2])
    frames = re.findall(r'^  File "(.*)", (line \d+, in .*)', fault.traceback, re.MULTILINE)
    places = [
        printable(f"  at {file}, {line}") for file, line in frames if not file.startswith(ours)
    ]
    story = fault.hand.view(fault.seat).describe({fault.seat: fault.bot})
    return "\n".join([f"poker-rules: {fault}", *places[-1:], "", story, ""])
