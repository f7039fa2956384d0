"""``poker-rules play``: a cash game or a tournament against the baselines."""

from __future__ import annotations

import argparse
import io
import os
import sys
from itertools import cycle, islice

from ..._util import checked_count, printable, quoted
from ...bots._internal import check_players, numbered, usual_stack
from ...table import Table, Tournament
from ...table._internal import rising_stakes
from .._lineup import BASELINES, add_game_arguments
from .._shared import UsageError, chosen_plugins, chosen_rules, number, styled
from ._game import Game, load, may_be_a_save
from ._screen import wrapped
from ._session import Quit, Session

EXAMPLES = """\
poker-rules play
poker-rules play --new --tournament --opponents 8 --name Ann
poker-rules play --rules house.toml --bots equity --save house-game.json
"""

_SAVE = "poker-rules-game.json"
_LONGEST_NAME = 20
_OF_A_NEW_GAME = "tournament", "opponents", "bots", "name", "hands", "rules", "chips", "seed"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--tournament", action="store_true", default=None, help="play until one has every chip")
    add(
        "--opponents",
        metavar="N",
        type=number,
        help="how many bots (default: 5, or one per --bots)",
    )
    add("--bots", nargs="+", choices=BASELINES, metavar="BOT", help=f"from {', '.join(BASELINES)}")
    add("--name", help="your name (default: Hero)")
    add(
        "--hands",
        metavar="N",
        type=number,
        help="the length of a cash game (default: endless), or of a tournament's levels (10)",
    )
    add_game_arguments(parser)
    add("--save", metavar="FILE", default=_SAVE, help=f"resumed if it exists (default: {_SAVE})")
    add("--new", action="store_true", help="start afresh, in place of the saved game")


def run(args: argparse.Namespace) -> int:
    _check_save(args.save)
    game = _resumed(args) if os.path.exists(args.save) and not args.new else _new_game(args)
    session = Session(game, args.save)
    session.save()  # a folder that cannot be written to is found before the first hand
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    try:
        print("Type ? for help. The game is saved as you play, and q or Ctrl-C leaves it.")
        session.play()
    except (Quit, KeyboardInterrupt) as leaving:
        session.save()
        if isinstance(leaving, KeyboardInterrupt):
            print()
        same = " and ".join(["--save"] * (args.save != _SAVE) + ["--plugin"] * bool(args.plugin))
        again = f"poker-rules play with the same {same}" if same else "poker-rules play"
        print(f"Saved to {printable(args.save)}", f"To resume, run {again}", sep="\n")
        if isinstance(leaving, KeyboardInterrupt):
            raise
    else:
        os.remove(args.save)
        _print_standings(game)
    return 0


def _check_save(path: str) -> None:
    """A mistyped ``--save`` must not cost anyone a file, even with ``--new``."""
    if not path or (os.path.exists(path) and not os.path.isfile(path)):
        raise UsageError(f"--save must be a file, not {quoted(path)}")
    if path != _SAVE and os.path.exists(path) and not may_be_a_save(path):
        raise UsageError(f"{path} is not a saved game, so it is left alone; --save names another")


def _resumed(args: argparse.Namespace) -> Game:
    game = load(args.save, chosen_plugins(args))
    if given := [name for name in _OF_A_NEW_GAME if getattr(args, name) is not None]:
        message = (
            f"--{given[0]} is for a new game, but {args.save} holds a saved one; leave it out "
            "to resume, add --new to replace that game, or --save FILE to keep both"
        )
        raise UsageError(message)
    print(wrapped(printable(f"Resuming {args.save}; --new would start afresh.")))
    return game


def _new_game(args: argparse.Namespace) -> Game:
    plugins = chosen_plugins(args)
    rules, name = chosen_rules(args.rules, plugins), "Hero" if args.name is None else args.name
    if len(name) > _LONGEST_NAME:
        raise UsageError(f"--name must be at most {_LONGEST_NAME} characters, not {quoted(name)}")
    usual = len(args.bots) if args.bots else min(5, rules.max_players - 1)
    opponents = _count(args, "opponents") or usual
    if args.bots and len(args.bots) > opponents:
        raise UsageError(f"--bots names {len(args.bots)} bots, but --opponents seats {opponents}")
    check_players(opponents + 1, rules)
    names = numbered([name, *islice(cycle(args.bots or BASELINES), opponents)])
    chips = _count(args, "chips") or usual_stack(rules)
    hands = _count(args, "hands")
    table: Table | Tournament
    if args.tournament:
        if rules.rake:
            print("A tournament is not raked, so the rules' rake is left out.")
        schedule = rising_stakes(rules, chips * len(names), hands or 10)
        table = Tournament(rules.replace(rake=None), schedule, seats=len(names), rng=args.seed)
    else:
        table = Table(rules, len(names), rng=args.seed, max_hands=hands)
    for each in names:
        table.sit(each, chips)
    return Game(table, chips, plugins)


def _count(args: argparse.Namespace, option: str) -> int | None:
    given = getattr(args, option)
    return None if given is None else checked_count(given, f"--{option}", UsageError, 1)


def _print_standings(game: Game) -> None:
    table = game.table
    print("\n" + styled(f"Standings after hand {table.hands_played}", "bold"))
    width = max(len(printable(name)) for name in table.ledger)
    for place, name, chips in table.standings:
        net = f"  net {table.ledger[name].net:+}" if isinstance(table, Table) else ""
        print(f"{place:>4}. {printable(name):<{width}}  {chips:>7}{net}")
