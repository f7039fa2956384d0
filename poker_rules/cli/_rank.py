"""``poker-rules rank``: name the best five-card hand among some cards."""

from __future__ import annotations

import argparse
import json
from itertools import takewhile
from typing import Any

from ..cards import Card, HandRank, Ranking, ShortDeck, best_five, evaluate, parse_cards
from ..cards._internal import is_one_card
from ..rules import Variant
from ._shared import (
    RULES_HELP,
    UsageError,
    add_plugin_argument,
    card_faces,
    chosen_plugins,
    chosen_rules,
    styled,
)

EXAMPLES = """\
poker-rules rank As Ks Qs Js Ts 2d 2c
poker-rules rank KhKdKs4c4d --json
poker-rules rank --short-deck As 6d 7c 8h 9s
poker-rules rank As3sKdKh --board 2c5d7hKcQs --rules omaha_hi_lo
"""

#: For whoever gives Omaha's cards without saying so.
OTHER_GAMES = "name another game with --rules, as in --rules omaha"


class CardsOption(argparse.Action):
    """Take one word, two around a /, or a run of single cards.

    What follows belongs to the positional argument that ``const`` names.
    """

    def __call__(
        self, parser: object, args: argparse.Namespace, words: Any, option: object = None
    ) -> None:
        count = len(list(takewhile(_is_card_or_slash, words)))
        count = count or (3 if words[1:2] == ["/"] else 1)
        setattr(args, self.dest, " ".join(words[:count]))
        setattr(args, self.const, [*(getattr(args, self.const) or []), *words[count:]])


def _is_card_or_slash(word: str) -> bool:
    return word == "/" or is_one_card(word)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    cards = "five to seven cards; with --board, the hole cards"
    parser.add_argument("cards", nargs="*", action="extend", metavar="CARD", help=cards)
    add_shared_arguments(parser, "cards", board="three to five community cards")


def add_shared_arguments(parser: argparse.ArgumentParser, positional: str, board: str) -> None:
    add = parser.add_argument
    add(
        "--board",
        nargs="+",
        action=CardsOption,
        const=positional,
        default="",
        metavar="CARDS",
        help=board,
    )
    add("--rules", metavar="RULES", help=f"the game and the order of hands: {RULES_HELP}")
    add_plugin_argument(parser)
    add("--short-deck", action="store_true", help="play with 36 cards, six to ace")
    add(
        "--trips-beat-straight",
        action="store_true",
        help="short deck, with three of a kind above a straight",
    )
    add("--json", action="store_true", help="print one JSON object")


def chosen_game(args: argparse.Namespace) -> tuple[Variant, Ranking]:
    rules = chosen_rules(args.rules, chosen_plugins(args))
    if args.short_deck or args.trips_beat_straight:
        return rules.variant, ShortDeck(trips_beat_straight=args.trips_beat_straight)
    return rules.variant, rules.ranking


def run(args: argparse.Namespace) -> int:
    variant, ranking = chosen_game(args)
    cards, board = parse_cards(" ".join(args.cards)), parse_cards(args.board)
    _check_counts(cards, board, variant)
    asked: dict[str, Any] = {"board": board, "must_play": variant.must_play, "ranking": ranking}
    high = evaluate(cards, **asked), best_five(cards, **asked)
    asked["low"] = variant.low
    low = evaluate(cards, **asked), best_five(cards, **asked)
    if args.json:
        answer = {"cards": list(map(str, cards)), **_as_json(*high)}
        if board:
            answer["board"] = list(map(str, board))
        if variant.low:
            answer["low"] = low[0] and _as_json(*low)
        print(json.dumps(answer))
    else:
        for rank, five in [high, low] if variant.low else [high]:
            print(f"{styled(str(rank), 'bold')}: {card_faces(five)}" if rank else "No low")
    return 0


def _check_counts(cards: tuple[Card, ...], board: tuple[Card, ...], variant: Variant) -> None:
    if not cards:
        raise UsageError("name the cards, as in: poker-rules rank As Ks Qs Js Ts 2d 2c")
    if not board and (variant.must_play or variant.kept > 2):
        raise UsageError(f"in {variant.name}, give the community cards apart, with --board")
    if variant.boards > 1 and len(board) > 5:
        raise UsageError(f"{variant.name} has two boards: rank the hand on each in turn")
    if board and len(cards) != variant.kept:
        held = f"a player ends {variant.name} with {variant.kept} hole cards, not {len(cards)}"
        raise UsageError(f"{held}; {OTHER_GAMES}" if variant == Variant() else held)


def _as_json(rank: HandRank, five: tuple[Card, ...]) -> dict[str, Any]:
    return {
        "name": str(rank),
        "category": rank.category.name.lower(),
        "rank": int(rank),
        "best_five": list(map(str, five)),
    }
