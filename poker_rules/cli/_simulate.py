"""``poker-rules simulate``: bots play a round at a table, to be watched, and a scored match."""

from __future__ import annotations

import argparse
import json
import os
import re
import sys
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from dataclasses import replace
from functools import partial

from .._util import checked_count, printable
from ..bots import Bot, BotError, MatchResult, play_match
from ..bots._internal import fresh, seed_from, take_turn, usual_stack
from ..cards import BACKEND, Card
from ..rules import Rules
from ..table import Table
from ._arguments import UsageError, number
from ._lineup import BASELINES, add_game_arguments, lineup
from ._loading import chosen_plugins, chosen_rules
from ._terminal import Progress, card_faces, styled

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


def run(args: argparse.Namespace) -> int:
    seed = seed_from(args.seed)
    try:
        # What a bot prints must not get into the JSON.
        with redirect_stdout(sys.stderr if args.json else sys.stdout):
            result = _simulate(args, seed)
    except BotError as fault:
        print(_account_of(fault), file=sys.stderr)
        print(f"To play it again, run the same command with --seed {seed}", file=sys.stderr)
        return 1
    title, _, scores = str(result).partition("\n")
    print(json.dumps(result.to_dict()) if args.json else f"{styled(title, 'bold')}\n{scores}")
    for each in result.faults:
        print(f"poker-rules: {each}", file=sys.stderr)
    return 0


def _simulate(args: argparse.Namespace, seed: int) -> MatchResult:
    rules = chosen_rules(args.rules, chosen_plugins(args))
    specs = args.bots or [*BASELINES, *BASELINES][: rules.max_players]
    bots = lineup(specs + ["equity"] * (len(specs) == 1))
    chips = usual_stack(rules) if args.chips is None else args.chips
    checked_count(chips, "--chips", UsageError, least=1)
    result = _match(args, bots, rules, chips, seed)
    if not args.json:
        print(_round_at_a_table(bots, rules, chips, seed, args.on_fault == "stop"), end="\n\n")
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
        )


def _workers(jobs: int, as_json: bool) -> AbstractContextManager[Executor | None]:
    if jobs == 1:
        return nullcontext()
    from ._workers import Workers

    return Workers(jobs, as_json)


def _round_at_a_table(bots: dict[str, Bot], rules: Rules, chips: int, seed: int, stop: bool) -> str:
    """Play a hand for each bot, stacks carried over, and tell the shortest that was shown down."""
    rules = rules.replace(seating=replace(rules.seating, min_buy_in=None, max_buy_in=None))
    table = Table(rules, len(bots), rng=seed, max_hands=len(bots))
    bots = {name: fresh(bot) for name, bot in bots.items()}
    for name in bots:
        table.sit(name, chips)
    played: list[tuple[bool, int, int, str]] = []
    while table.can_start_hand:
        table.start_hand()
        hand, nth = table.hand, len(played) + 1
        assert hand is not None
        while player := table.to_act:
            act, luck = partial(table.act, player), ("table", seed, table.last_event)
            if fault := take_turn(hand, act, bots[player], player, nth, luck):
                if stop:
                    raise fault
                table.time_out(player)
        story = _with_faces(hand.describe(table.names, hole_cards=True))
        played.append((len(hand.shown) < 2, len(hand.events), nth, story))
    *_, nth, story = min(played)
    title = (
        f"Hand {nth} of a warm-up round at a table, blinds {rules.small_blind}/{rules.big_blind}"
    )
    return f"{styled(title, 'bold')}\n{story}"


def _with_faces(story: str) -> str:
    """Cards as the terminal draws them. No bot's name is a word that reads as a card."""
    return re.sub(r"(?<= )[2-9TJQKA][cdhs](?!\S)", lambda card: card_faces([Card(card[0])]), story)


def _account_of(fault: BotError) -> str:
    """The fault, the line of the bot that it came from, and the hand as the bot saw it."""
    ours = os.path.dirname(os.path.dirname(__file__))
    frames = re.findall(r'^  File "(.*)", (line \d+, in .*)', fault.traceback, re.MULTILINE)
    places = [
        printable(f"  at {file}, {line}") for file, line in frames if not file.startswith(ours)
    ]
    view = fault.hand.view(fault.hand.to_act)
    story = view.describe({seat: fault.bot for seat in [view.seat] if seat is not None})
    return "\n".join([f"poker-rules: {fault}", *places[-1:], "", story, ""])
