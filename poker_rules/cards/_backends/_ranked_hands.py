"""Ask a ranking about every kind of hand, check its answers and put them in order."""

from __future__ import annotations

import random
from collections.abc import Iterator
from itertools import (
    chain,
    combinations,
    combinations_with_replacement,
    cycle,
    groupby,
    islice,
    product,
    takewhile,
)
from typing import NamedTuple, TypeAlias

from ..._util import quoted
from ...errors import PluginError
from .._card import Card, parse_cards, spell
from .._errors import CardError
from .._fives import Category, Label, label_of
from .._rankings import Ranking, ShortDeck, StandardRanking

Cards: TypeAlias = tuple[Card, ...]
Verdict: TypeAlias = tuple[tuple[int, ...], Category]


class RankedHands(NamedTuple):
    """A ranking as plain data, from which either back end builds its tables."""

    deck: tuple[int, ...]
    hands: list[bytes]  # five cards of each kind of hand, worst first
    values: list[int]  # of those hands, from 1
    labels: list[Label]  # of the values


def ranked_hands(ranking: Ranking) -> RankedHands:
    deck = _deck_of(ranking)
    # The built-in rankings are known to ignore suits, so one example of each kind will do.
    tries = 1 if type(ranking) in (StandardRanking, ShortDeck) else None
    judged = [_verdict_on_kind(ranking, *islice(examples, tries)) for examples in _kinds(deck)]
    judged.sort(key=lambda entry: entry[0])
    ranked = RankedHands(tuple(map(int, deck)), [], [], [])
    for _, group in groupby(judged, key=lambda entry: entry[0][0]):
        equals = list(group)
        ranked.labels.append(_shared_label(ranking, equals))
        for _, five in equals:
            ranked.hands.append(bytes([card._index for card in five]))
            ranked.values.append(len(ranked.labels))
    return ranked


def _deck_of(ranking: Ranking) -> list[Card]:
    try:
        deck = sorted(parse_cards(ranking.deck))
    except CardError as error:
        raise PluginError(ranking, f"has a deck that cannot be dealt: {error}") from error
    except Exception as error:
        raise PluginError(ranking, error) from error
    if len(deck) < 7:
        raise PluginError(ranking, f"has a deck of {len(deck)} cards; a hand needs seven")
    return deck


def _kinds(deck: list[Card]) -> Iterator[Iterator[Cards]]:
    """Examples of each kind of hand that the tables tell apart: a set of ranks, suited or not.

    To ask about all 2,598,960 hands would take many seconds. So the examples are those that show
    up a ranking which looks at suits: each flush, each card that spoils one, each way to suit the
    pairs, and a few more by chance.
    """
    by_rank = {rank: list(cards) for rank, cards in groupby(deck[::-1], lambda card: card.rank)}
    by_suit = [{card.rank: card for card in deck if card.suit == suit} for suit in "cdhs"]
    suitings = {(rank, n): [*combinations(by_rank[rank], n)] for rank in by_rank for n in range(6)}
    pairings: dict[tuple[tuple[int, int], ...], Iterator[tuple[Cards, ...]]] = {}
    rng = random.Random(0)

    def varied(groups: list[tuple[int, int]]) -> Iterator[Cards]:
        """Hands with the same pairs share one cycle of their suits; kickers are left to chance."""
        pairs = tuple([group for group in groups if group[1] > 1])
        turns = pairings.setdefault(pairs, cycle(product(*map(suitings.__getitem__, pairs))))
        for turn in map(iter, islice(turns, 4)):
            parts = [next(turn) if each in pairs else rng.choice(suitings[each]) for each in groups]
            yield sum(parts, ())

    for ranks in combinations_with_replacement(by_rank, 5):
        groups = [(rank, ranks.count(rank)) for rank in dict.fromkeys(ranks)]
        if not all(map(suitings.__getitem__, groups)):
            continue
        first, last = (sum([suitings[group][end] for group in groups], ()) for end in (0, -1))
        if len(groups) < 5:
            yield chain([first, last], varied(groups))
            continue
        suited = [tuple(map(suit.__getitem__, ranks)) for suit in by_suit if {*ranks} <= {*suit}]
        one_changed = [
            (*five[:place], other[place], *five[place + 1 :])
            for five, other in ((first, last), (last, first))
            for place in range(5)
        ]
        unsuited = [five for five in (*one_changed, *varied(groups)) if five not in suited]
        yield from (iter(examples) for examples in (suited, unsuited) if examples)


def _verdict_on_kind(ranking: Ranking, five: Cards, *twins: Cards) -> tuple[Verdict, Cards]:
    verdict = _verdict(ranking, five)
    for twin in twins:
        if _verdict(ranking, twin) != verdict:
            problem = (
                f"judges {spell(five)} and {spell(twin)} differently, but no suit beats another "
                "and no card can be wild: only the ranks count, and whether all five share a suit"
            )
            raise PluginError(ranking, problem)
    return verdict, five


def _verdict(ranking: Ranking, five: Cards) -> Verdict:
    try:
        answer: object = ranking.judge(five)
    except Exception as error:
        raise PluginError(ranking, error) from error
    if isinstance(answer, tuple) and len(answer) == 2 and isinstance(answer[0], Category):
        strength = answer[1] if isinstance(answer[1], tuple) else (answer[1],)
        if strength and all(isinstance(part, int) for part in strength):
            return strength, answer[0]
    wanted = "a Category and a strength (an integer or a tuple of integers)"
    raise PluginError(ranking, f"judged {spell(five)} as {quoted(answer)}, not as {wanted}")


def _shared_label(ranking: Ranking, equals: list[tuple[Verdict, Cards]]) -> Label:
    """What is true of all the hands that tie at one strength."""
    (_, category), five = equals[0]
    (_, other_category), other = equals[-1]
    if category is not other_category:
        hands = f"{spell(five)} ({category}) and {spell(other)} ({other_category})"
        raise PluginError(ranking, f"gives {hands} one strength but two categories")
    labels = [label_of(five, category) for _, five in equals]
    if len(labels) == 1:
        return labels[0]
    _, names, card_ranks = zip(*labels, strict=True)
    shared = takewhile(lambda ranks: len(ranks) == 1, map(set, zip(*card_ranks, strict=True)))
    name = names[0] if len(set(names)) == 1 else str(category)
    return Label(category, name, tuple([ranks.pop() for ranks in shared]))
