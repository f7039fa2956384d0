"""Ask a ranking about every kind of hand, check its answers and put them in order."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations_with_replacement, groupby
from typing import NamedTuple, TypeAlias

from .._util import quoted
from ..errors import PluginError
from ._card import Card, parse_cards, spell
from ._errors import CardError
from ._hand_rank import Category, Label, name_of
from ._orders import Ranking

Five: TypeAlias = tuple[Card, ...]
Verdict: TypeAlias = tuple[tuple[int, ...], Category]


class Chart(NamedTuple):
    """A ranking as plain data, from which either back end builds its tables."""

    deck: tuple[int, ...]
    hands: list[bytes]  # five cards of each kind of hand, worst first
    values: list[int]  # of those hands, from 1
    labels: list[Label]  # of the values


def chart_of(ranking: Ranking) -> Chart:
    deck = _deck_of(ranking)
    judged = [(_verdict_on_kind(ranking, *examples), examples[0]) for examples in _kinds(deck)]
    judged.sort(key=lambda entry: entry[0])
    chart = Chart(tuple(map(int, deck)), [], [], [])
    for _, group in groupby(judged, key=lambda entry: entry[0][0]):
        equals = list(group)
        chart.labels.append(_shared_label(ranking, equals))
        for _, five in equals:
            chart.hands.append(bytes([card._index for card in five]))
            chart.values.append(len(chart.labels))
    return chart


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


def _kinds(deck: list[Card]) -> Iterator[tuple[Five, Five]]:
    """Two examples, as unlike in suits as may be, of each set of ranks: suited, and not."""
    by_rank = {rank: list(cards) for rank, cards in groupby(deck[::-1], lambda card: card.rank)}
    by_suit = [{card.rank: card for card in deck if card.suit == suit} for suit in "cdhs"]
    for ranks in combinations_with_replacement(by_rank, 5):
        groups = [(by_rank[rank], ranks.count(rank)) for rank in dict.fromkeys(ranks)]
        if any(len(cards) < copies for cards, copies in groups):
            continue
        first = tuple([card for cards, copies in groups for card in cards[:copies]])
        last = tuple([card for cards, copies in groups for card in cards[-copies:]])
        if len(groups) < 5:
            yield first, last
            continue
        suited = [tuple(map(suit.__getitem__, ranks)) for suit in by_suit if {*ranks} <= {*suit}]
        mixed = [
            five
            for place, (cards, _) in enumerate(groups)
            for base, card in ((first, cards[-1]), (last, cards[0]), (first, cards[0]))
            if (five := (*base[:place], card, *base[place + 1 :])) not in suited
        ]
        for examples in (suited, mixed):
            if examples:
                yield examples[0], examples[len(examples) // 2]


def _verdict_on_kind(ranking: Ranking, five: Five, twin: Five) -> Verdict:
    verdict = _verdict(ranking, five)
    if verdict != _verdict(ranking, twin):
        problem = f"judges {spell(five)} and {spell(twin)} differently, but no suit beats another"
        raise PluginError(ranking, problem)
    return verdict


def _verdict(ranking: Ranking, five: Five) -> Verdict:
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


def _shared_label(ranking: Ranking, equals: list[tuple[Verdict, Five]]) -> Label:
    """What is true of all the hands that tie at one strength."""
    (_, category), five = equals[0]
    (_, other_category), other = equals[-1]
    if category is not other_category:
        hands = f"{spell(five)} ({category}) and {spell(other)} ({other_category})"
        raise PluginError(ranking, f"gives {hands} one strength but two categories")
    names = {name_of(five, category) for _, five in equals}
    return category, names.pop() if len(names) == 1 else str(category)
