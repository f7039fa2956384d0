"""``poker-rules odds``: each hand's or range's chance of winning."""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from ..cards import Card, CardError, Category, parse_cards
from ..cards._internal import is_one_card
from ..odds import Equity, OddsError, Range, category_chances, equity, outs
from ..rules import Variant
from ._rank import OTHER_GAMES, CardsOption, add_shared_arguments, chosen_game
from ._shared import Progress, UsageError, bar, card_faces, fraction, number, styled

EXAMPLES = """\
poker-rules odds AhKh QQ+ --board 2c7d9h
poker-rules odds AhKh --opponents 3 --board "2h 7h 9c"
poker-rules odds "QQ+, AKs:0.5" "22+, A2s+" random --precision 0.0002 --seed 7 --json
poker-rules odds AsAhKsKh JdTd9c8c --rules omaha
"""

T = TypeVar("T")
Cards: TypeAlias = tuple[Card, ...]

_BAR, _NAME = 20, 28


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("hands", nargs="*", action="extend", metavar="HAND", help="each player's cards or range")
    add_shared_arguments(parser, "hands", board="up to five community cards; a / parts two boards")
    add(
        "--dead",
        nargs="+",
        action=CardsOption,
        const="hands",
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


def run(args: argparse.Namespace) -> int:
    variant, ranking = chosen_game(args)
    given = [_hand(text, variant) for text in _grouped(args.hands, variant.hole_cards)]
    if not given:
        raise UsageError("name at least one hand, as in: poker-rules odds AhKh QQ+ --board 2c7d9h")
    hands = given + [Range("random")] * _opponents(args.opponents, len(given))
    boards = list(map(parse_cards, args.board.split("/") if variant.boards > 1 else [args.board]))
    board, dead = boards[0], parse_cards(args.dead)
    game: dict[str, Any] = {"dead": dead, "ranking": ranking, "variant": variant}
    with Progress("Dealing") as progress:
        result = equity(
            hands,
            boards if variant.boards > 1 else board,
            exact=args.exact or None,
            trials=args.trials,
            precision=args.precision,
            rng=args.seed,
            threads=args.threads or None,
            progress=progress.update,
            **game,
        )
    chances = helpful = None
    if len(given) == 1:
        chances = _if_defined(lambda: category_chances(given[0], board, **game))
    if len(board) in (3, 4) and all(type(hand) is tuple or len(hand) == 1 for hand in given):
        helpful = _if_defined(lambda: outs(given[0], board, against=given[1:], **game))
    names = [str(hand) if isinstance(hand, Range) else "".join(map(str, hand)) for hand in hands]
    if args.json:
        answer: dict[str, Any] = {"board": list(map(str, board)), "dead": list(map(str, dead))}
        if variant.boards > 1:
            answer["boards"] = [list(map(str, each)) for each in boards]
        print(json.dumps(answer | _as_json(names, result, chances or {}, helpful)))
    else:
        _print_equities(names, boards, result)
        _print_draws(chances or {}, helpful, names[0])
    return 0


def _grouped(words: list[str], size: int) -> list[str]:
    """The shell splits an unquoted ``Ah Kh`` into single cards. A "vs" between hands ends one."""
    hands: list[list[str]] = [[]]
    for word in words:
        if word.lower() in ("v", "vs", "vs."):
            hands.append([])
        elif len(hands[-1]) < size and all(map(is_one_card, [*hands[-1], word])):
            hands[-1].append(word)
        else:
            hands.append([word])
    return [" ".join(hand) for hand in hands if hand]


def _hand(text: str, variant: Variant) -> Range | Cards:
    """More than two cards are no range, though notation would read ``AsAh KsKh`` as one."""
    try:
        cards = parse_cards(text)
    except CardError:
        cards = ()
    if variant.hole_cards > 2 and len(cards) in (variant.hole_cards, variant.kept):
        return cards
    try:
        return Range(text)
    except CardError as error:
        if variant.kept > 2:
            return parse_cards(text)  # a wrong count is equity's to refuse
        if len(cards) > 2:
            raise UsageError(f"{error}; or {OTHER_GAMES}") from error
        raise


def _opponents(asked: int | None, given: int) -> int:
    if asked is None:
        return 1 if given == 1 else 0
    if not 0 <= asked <= 9:
        raise UsageError(f"--opponents must be from 0 to 9, not {asked}")
    return asked


def _if_defined(work_out: Callable[[], T]) -> T | None:
    """Not every game has outs, or chances of categories."""
    try:
        return work_out()
    except OddsError as error:
        if error.code is not OddsError.Code.UNSUPPORTED_VARIANT:
            raise
        return None


def _columns(result: Equity) -> dict[str, tuple[float, ...]]:
    columns = {"equity": result.equities, "win": result.wins, "tie": result.ties}
    return columns | ({"high": result.highs, "low": result.lows} if result.lows else {})


def _as_json(
    names: list[str], result: Equity, chances: dict[Category, float], helpful: Cards | None
) -> dict[str, Any]:
    columns = _columns(result)
    return {
        "players": [
            {"hand": name} | {key: column[player] for key, column in columns.items()}
            for player, name in enumerate(names)
        ],
        "exact": result.exact,
        "trials": result.trials,
        "standard_error": result.standard_error,
        "categories": {kind.name.lower(): chance for kind, chance in chances.items()} or None,
        "outs": None if helpful is None else list(map(str, helpful)),
    }


def _print_equities(names: list[str], boards: list[Cards], result: Equity) -> None:
    names = [name if len(name) <= _NAME else name[: _NAME - 3] + "..." for name in names]
    width, columns = max(map(len, names)), _columns(result)
    for board in filter(None, boards):
        print(f"Board: {card_faces(board)}")
    words = {"win": "scoop", "tie": "share"} if result.lows else {}
    heading = " ".join(f"{words.get(key, key):>7}" for key in columns)
    print(styled(f"{'':{width}}  {'':{_BAR}} {heading}", "bold"))
    for player, name in enumerate(names):
        figures = " ".join(f"{column[player]:7.2%}" for column in columns.values())
        print(f"{name:{width}}  {styled(bar(result.equities[player], _BAR), 'green')} {figures}")
    sampled = f"{result.trials:,} random deals; standard error {result.standard_error:.3%}."
    print(styled("Exact." if result.exact else sampled, "dim"))


def _print_draws(chances: dict[Category, float], helpful: Cards | None, first: str) -> None:
    if chances:
        print(styled("\nBy the river", "bold"))
    for category, chance in reversed(chances.items()):
        if chance:
            figure = f"{chance:.2%}" if chance >= 0.0001 else "<0.01%"
            print(f"{category:16} {bar(chance, _BAR)} {figure:>7}")
    if helpful:
        print(f"\nOuts for {first} ({len(helpful)}): {card_faces(helpful)}")
