"""The hands that a player may hold."""

from __future__ import annotations

import math
from array import array
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, TypeAlias, final

from ..._util import checked_list, quoted
from .._card import CARDS, Card, CardsLike, is_one_card, parse_cards
from .._errors import CardError
from ._combos import COMBOS, all_combos, any_two, combos_with, listed_combos, one_combo
from ._notation import ACE, bad_range, cell_name, checked_weight, combos_in, read, rounded, write


@final
class Range:
    """An immutable set of two-card hands, each with a weight from 0 to 1.

    It is made from notation such as ``"QQ+, A5s-A2s, KQo:0.5, AhKh"`` or ``"random"``, from two
    cards, from a list of those, or from a mapping of those to a weight. Weights are kept to nine
    significant digits.

    ``len``, ``in`` and iteration see the combinations of two particular cards. ``a | b`` keeps the
    greater weight of each, ``a & b`` the lesser and ``a - b`` the difference; ``a <= b`` asks
    whether ``b`` covers ``a``. ``str`` gives compact notation that reads back the same.

    :raises CardError: naming the term that cannot be read.
    """

    __slots__ = ("_weights",)
    _weights: dict[int, float]  # by combo, in order, without zeros

    def __init__(self, hands: RangeLike = "") -> None:
        if isinstance(hands, Range):
            self._weights = hands._weights
        elif isinstance(hands, str):
            self._weights = any_two() if hands == "random" else _tidy(read(hands))
        elif isinstance(hands, Mapping):
            self._weights = _joined((key, _weight(hands[key], key)) for key in hands)
        else:
            self._weights = _listed(hands)

    @classmethod
    def from_weights(cls, weights: Iterable[float]) -> Range:
        """The range that has these 1,326 weights, in the order of ``poker_rules.odds.COMBOS``."""
        listed = checked_list(weights, "the weights", bad_range)
        if len(listed) != len(COMBOS):
            raise bad_range(f"give 1326 weights, one for each of COMBOS, not {len(listed)}")
        checked = map(_weight, listed, COMBOS)
        return _range_of(dict(zip(listed_combos(), checked, strict=True)))

    def to_weights(self) -> array[float]:
        """The weight of each of ``poker_rules.odds.COMBOS``, as an ``array("d")``."""
        return array("d", [self._weights.get(combo, 0.0) for combo in listed_combos()])

    def weight(self, cards: CardsLike) -> float:
        """The weight of two particular cards; 0 if they are not in the range."""
        return self._weights.get(one_combo(cards), 0.0)

    def without(self, dead: CardsLike) -> Range:
        """What is left of the range once these cards are known to be elsewhere."""
        available = set(range(52)).difference(map(int, parse_cards(dead)))
        return _range_of(self._within(available))

    def combos(self, *, dead: CardsLike = "") -> float:
        """The number of combinations that avoid the dead cards, each counted at its weight."""
        return float(f"{math.fsum(self.without(dead)._weights.values()):.13g}")

    def grid(self) -> str:
        """The 13 x 13 chart as text, suited hands above the pairs. ``*`` marks a part of a hand."""
        rows = (
            [("." if not part else name if part == 1 else name + "*") for name, part in row]
            for row in self._cells()
        )
        return "\n".join(" ".join(cell.ljust(4) for cell in row).rstrip() for row in rows)

    def to_html(self) -> str:
        """The 13 x 13 chart as an HTML table, shaded by weight. Notebooks show it unasked."""
        rows = (
            "".join(
                f'<td title="{name}: {part:.0%}" style="padding:4px;text-align:center;'
                f'background:rgba(46,160,67,{part:.2f})">{name}</td>'
                for name, part in row
            )
            for row in self._cells()
        )
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        return f'<table style="border-collapse:collapse;font-family:monospace">{body}</table>'

    _repr_html_ = to_html

    def _cells(self) -> Iterator[list[tuple[str, float]]]:
        """Each row of the chart: the cells' names, and how much of each is in the range."""
        for row in range(ACE, -1, -1):
            cells = []
            for column in range(ACE, -1, -1):
                kind = "s" if column < row else "o" if column > row else ""
                cell = (max(row, column), min(row, column), kind)
                weights = [self._weights.get(combo, 0.0) for combo in combos_in(cell)]
                cells.append((cell_name(cell), sum(weights) / len(weights)))
            yield cells

    def _within(self, available: Collection[int]) -> dict[int, float]:
        weights = self._weights.copy()
        for card in range(52):
            if card not in available:
                for combo in combos_with(card):
                    weights.pop(combo, None)
        return weights

    def __len__(self) -> int:
        return len(self._weights)

    def __iter__(self) -> Iterator[tuple[Card, Card]]:
        pairs = map(all_combos().__getitem__, reversed(self._weights))
        return ((CARDS[high], CARDS[low]) for high, low in pairs)

    def __contains__(self, hands: Range | CardsLike) -> bool:
        wanted = Range(hands)._weights
        return bool(wanted) and wanted.keys() <= self._weights.keys()

    def __or__(self, other: Range) -> Range:
        if not isinstance(other, Range):
            return NotImplemented
        return _range_of({combo: max(both) for combo, both in self._beside(other)})

    def __and__(self, other: Range) -> Range:
        if not isinstance(other, Range):
            return NotImplemented
        return _range_of({combo: min(both) for combo, both in self._beside(other)})

    def __sub__(self, other: Range) -> Range:
        if not isinstance(other, Range):
            return NotImplemented
        return _range_of({combo: rounded(a - b) for combo, (a, b) in self._beside(other)})

    def __le__(self, other: Range) -> bool:
        return not self - other if isinstance(other, Range) else NotImplemented

    def __lt__(self, other: Range) -> bool:
        return self <= other and self != other if isinstance(other, Range) else NotImplemented

    def _beside(self, other: Range) -> Iterator[tuple[int, tuple[float, float]]]:
        for combo in self._weights | other._weights:
            yield combo, (self._weights.get(combo, 0.0), other._weights.get(combo, 0.0))

    def __eq__(self, other: object) -> bool:
        return self._weights == other._weights if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self._weights.items()))

    def __str__(self) -> str:
        return write(self._weights)

    def __repr__(self) -> str:
        return f"Range('{self}')"

    def __reduce__(self) -> tuple[Any, ...]:
        return Range, (str(self),)


RangeLike: TypeAlias = Range | CardsLike | Iterable[Range | CardsLike] | Mapping[Any, float]


def relative_weights(ranges: Sequence[Range], available: Collection[int]) -> list[dict[int, float]]:
    """For each range, the weight of each combo that the available cards allow, in order of combo.

    The greatest is made 1, or a product of tiny weights could vanish. Copies of one range share
    one answer, so that nine random opponents cost no more than one.
    """
    distinct = {id(held._weights): held for held in ranges}
    found = {key: held._within(available) for key, held in distinct.items()}
    for key, weights in found.items():
        if (top := max(weights.values(), default=1)) != 1:
            found[key] = {combo: weight / top for combo, weight in weights.items()}
    return [found[id(held._weights)] for held in ranges]


def _listed(hands: Any) -> dict[int, float]:
    """The first item tells two cards from a list of hands and ranges."""
    try:
        rest = iter(hands)
    except TypeError:
        return {one_combo(hands): 1.0}  # it is no pair of cards either, so this raises
    first = list(islice(rest, 1))
    if first and is_one_card(first[0]):
        return {one_combo([*first, *islice(rest, 52)]): 1.0}
    return _joined((item, 1.0) for item in chain(first, rest))


def _joined(parts: Iterable[tuple[Any, float]]) -> dict[int, float]:
    """Each part is scaled by its weight and, as in the notation, overrides those before it."""
    weights: dict[int, float] = {}
    for part, scale in parts:
        if isinstance(part, str):
            named = read(part)
        else:
            named = part._weights if isinstance(part, Range) else {one_combo(part): 1.0}
        weights.update((combo, rounded(weight * scale)) for combo, weight in named.items())
    return _tidy(weights)


def _tidy(weights: dict[int, float]) -> dict[int, float]:
    return {combo: weights[combo] for combo in sorted(weights) if weights[combo] > 0}


def _range_of(weights: dict[int, float]) -> Range:
    made = Range.__new__(Range)
    made._weights = _tidy(weights)
    return made


def _weight(weight: Any, hand: object) -> float:
    try:
        return checked_weight(weight, hand)
    except CardError:
        raise
    except (TypeError, ValueError, ArithmeticError):
        raise bad_range(f"the weight of {quoted(hand)} is {quoted(weight)}, not a number") from None
