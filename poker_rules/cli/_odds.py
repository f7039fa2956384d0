"""``poker-rules odds``: each hand's or range's chance of winning."""

from __future__ import annotations

import argparse
import json
from itertools import takewhile
from typing import Any

from ..cards import Card, Category, parse_cards
from ..cards._internal import is_one_card
from ..odds import Equity, Range, category_chances, equity, outs
from ._rank import add_shared_arguments, chosen_ranking
from ._shared import Progress, UsageError, bar, card_faces, fraction, number, styled

EXAMPLES = """\
poker-rules odds AhKh QQ+ --board 2c7d9h
poker-rules odds AhKh --opponents 3 --board "2h 7h 9c"
poker-rules odds "QQ+, AKs:0.5" "22+, A2s+" random --precision 0.0002 --seed 7 --json
"""

_BAR, _NAME = 20, 28


class _Cards(argparse.Action):
    """Take one word, or a run of single cards that the shell has split. What follows is hands."""

    def __call__(
        self, parser: object, args: argparse.Namespace, words: Any, option: object = None
    ) -> None:
        count = len(list(takewhile(is_one_card, words))) or 1
        setattr(args, self.dest, " ".join(words[:count]))
        args.hands = [*(args.hands or []), *words[count:]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("hands", nargs="*", action="extend", metavar="HAND", help="each player's cards or range")
    add(
        "--board",
        nargs="+",
        action=_Cards,
        default="",
        metavar="CARDS",
        help="up to five community cards",
    )
    add(
        "--dead",
        nargs="+",
        action=_Cards,
        default="",
        metavar="CARDS",
        help="cards that are out of play",
    )
    add("--opponents", type=number, metavar="N", help="random hands to add (1 for a hand alone)")
    add("--exact", action="store_true", help="count every deal, however long it takes")
    add("--trials", type=number, metavar="N", help="sample this many deals")
    add("--precision", type=fraction, metavar="ERROR", help="sample down to this standard error")
    add("--seed", type=number, help="make sampling repeatable")
    add("--threads", type=number, metavar="N", help="cores to use (default, or 0: all)")
    add_shared_arguments(parser)


def run(args: argparse.Namespace) -> int:
    given = [Range(text) for text in _pair_up(args.hands)]
    if not given:
        raise UsageError("name at least one hand, as in: poker-rules odds AhKh QQ+ --board 2c7d9h")
    ranges = given + [Range("random")] * _opponents(args.opponents, len(given))
    board, dead, ranking = parse_cards(args.board), parse_cards(args.dead), chosen_ranking(args)
    with Progress("Dealing") as progress:
        result = equity(
            ranges,
            board,
            dead=dead,
            ranking=ranking,
            exact=args.exact or None,
            trials=args.trials,
            precision=args.precision,
            rng=args.seed,
            threads=args.threads or None,
            progress=progress.update,
        )
    chances: dict[Category, float] = {}
    helpful = None
    if len(given) == 1:
        chances = category_chances(given[0], board, dead=dead, ranking=ranking)
    if len(board) in (3, 4) and all(len(held) == 1 for held in given):
        first, *others = (hand for held in given for hand in held)
        helpful = outs(first, board, against=others, dead=dead, ranking=ranking)
    if args.json:
        answer = {"board": list(map(str, board)), "dead": list(map(str, dead))}
        print(json.dumps(answer | _as_json(ranges, result, chances, helpful)))
    else:
        _print_equities(ranges, board, result)
        _print_draws(chances, helpful, ranges[0])
    return 0


def _pair_up(words: list[str]) -> list[str]:
    """The shell splits an unquoted ``Ah Kh`` in two. A "vs" between hands says nothing."""
    hands: list[str] = []
    for word in words:
        if hands and is_one_card(hands[-1]) and is_one_card(word):
            hands[-1] += f" {word}"
        elif word.lower() not in ("v", "vs", "vs."):
            hands.append(word)
    return hands


def _opponents(asked: int | None, given: int) -> int:
    if asked is None:
        return 1 if given == 1 else 0
    if not 0 <= asked <= 9:
        raise UsageError(f"--opponents must be from 0 to 9, not {asked}")
    return asked


def _as_json(
    ranges: list[Range],
    result: Equity,
    chances: dict[Category, float],
    helpful: tuple[Card, ...] | None,
) -> dict[str, Any]:
    rows = zip(ranges, result.equities, result.wins, result.ties, strict=True)
    return {
        "players": [
            {"hand": str(held), "equity": share, "win": win, "tie": tie}
            for held, share, win, tie in rows
        ],
        "exact": result.exact,
        "trials": result.trials,
        "standard_error": result.standard_error,
        "categories": {kind.name.lower(): chance for kind, chance in chances.items()} or None,
        "outs": None if helpful is None else list(map(str, helpful)),
    }


def _print_equities(ranges: list[Range], board: tuple[Card, ...], result: Equity) -> None:
    names = [name if len(name) <= _NAME else name[: _NAME - 3] + "..." for name in map(str, ranges)]
    width = max(map(len, names))
    if board:
        print(f"Board: {card_faces(board)}")
    print(styled(f"{'':{width}}  {'':{_BAR}} {'equity':>7} {'win':>7} {'tie':>7}", "bold"))
    for name, share, win, tie in zip(names, result.equities, result.wins, result.ties, strict=True):
        figures = f"{share:7.2%} {win:7.2%} {tie:7.2%}"
        print(f"{name:{width}}  {styled(bar(share, _BAR), 'green')} {figures}")
    sampled = f"{result.trials:,} random deals; standard error {result.standard_error:.3%}."
    print(styled("Exact." if result.exact else sampled, "dim"))


def _print_draws(
    chances: dict[Category, float], helpful: tuple[Card, ...] | None, first: Range
) -> None:
    if chances:
        print(styled("\nBy the river", "bold"))
    for category, chance in reversed(chances.items()):
        if chance:
            figure = f"{chance:.2%}" if chance >= 0.0001 else "<0.01%"
            print(f"{category:16} {bar(chance, _BAR)} {figure:>7}")
    if helpful:
        print(f"\nOuts for {first} ({len(helpful)}): {card_faces(helpful)}")
