"""``poker-rules rank``: name the best five-card hand among some cards."""

from __future__ import annotations

import argparse
import json

from ..cards import Ranking, ShortDeck, StandardRanking, best_five, evaluate, parse_cards
from ._shared import card_faces, styled

EXAMPLES = """\
poker-rules rank As Ks Qs Js Ts 2d 2c
poker-rules rank KhKdKs4c4d --json
poker-rules rank --short-deck As 6d 7c 8h 9s
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cards", nargs="+", metavar="CARD", help="five to seven cards")
    add_shared_arguments(parser)


def add_shared_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--short-deck", action="store_true", help="play with 36 cards, six to ace")
    parser.add_argument(
        "--trips-beat-straight",
        action="store_true",
        help="short deck, with three of a kind above a straight",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def chosen_ranking(args: argparse.Namespace) -> Ranking:
    if args.short_deck or args.trips_beat_straight:
        return ShortDeck(trips_beat_straight=args.trips_beat_straight)
    return StandardRanking()


def run(args: argparse.Namespace) -> int:
    cards, ranking = parse_cards(" ".join(args.cards)), chosen_ranking(args)
    rank, five = evaluate(cards, ranking=ranking), best_five(cards, ranking=ranking)
    if args.json:
        answer = {
            "cards": list(map(str, cards)),
            "name": str(rank),
            "category": rank.category.name.lower(),
            "rank": int(rank),
            "best_five": list(map(str, five)),
        }
        print(json.dumps(answer))
    else:
        print(f"{styled(str(rank), 'bold')}: {card_faces(five)}")
    return 0
