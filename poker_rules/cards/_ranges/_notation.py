"""Range notation, read and written."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import groupby
from typing import TypeAlias

from ..._util import quoted
from .._card import CARDS, RANKS, SUIT_SYMBOLS, TO_ASCII
from .._errors import CardError
from ._combos import all_combos, one_combo

#: A cell of the 13 x 13 grid: the higher rank, the lower, and "s", "o" or "" for both or a pair.
Cell: TypeAlias = tuple[int, int, str]

ACE = 12
_RANK = "(?:10|[2-9tjqka])"
_CARD = f"{_RANK}[cdhs{SUIT_SYMBOLS}]"
_CELL = f"{_RANK}(?:{_RANK}|x)[so]?"
_GAP = r"""\s,;|()\[\]{}'"\u200b\ufeff"""
_NUMBER = r"(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d+)?"
_TERM = rf"""(?aix)
    (?: (?P<cards> {_CARD} [{_GAP}/-]* {_CARD} )
      | (?P<every> random | any (?: \s+ two (?: \s+ cards )? )? | xx | 100% )
      | (?P<cell> {_CELL} ) (?: \s* (?P<up> \+ ) | \s*-\s* (?P<end> {_CELL} | {_RANK}[so]? ) )?
    )
    (?: \s* (?P<sign> [:@] ) \s* (?P<weight> {_NUMBER} ) (?P<percent> \s*% )? )?
    (?= [{_GAP}] | $ )
  | [^{_GAP}]+
"""
# Terms between [25] and [/25]. Alone, [22] is still a pair in brackets, unless a hand touches it.
_SPAN = rf"""(?aix)
    \[ (?P<weight> {_NUMBER} ) %? \]
    (?: (?P<terms> [^\[\]]*+ ) \[ / (?P<end> {_NUMBER} ) %? \] | (?=\w) )
"""


@cache
def combos_in(cell: Cell) -> tuple[int, ...]:
    high, low, kind = cell
    suits = [(one, other) for one in range(4) for other in range(one if high == low else 4)]
    wanted = (one << 2 | other for one, other in suits if kind != ("o" if one == other else "s"))
    return tuple(high << 8 | low << 4 | pair for pair in wanted)


def cell_name(cell: Cell) -> str:
    return RANKS[cell[0]] + RANKS[cell[1]] + cell[2]


def bad_range(message: str) -> CardError:
    return CardError(CardError.Code.BAD_RANGE, message)


def checked_weight(weight: float, hands: object) -> float:
    if not 0 <= weight <= 1 + 1e-9:  # a solver's sums overshoot, and this much is rounded off
        raise bad_range(f"the weight of {quoted(hands)} must be from 0 to 1, or from 0% to 100%")
    return rounded(float(weight))


def rounded(weight: float) -> float:
    """To nine significant digits, so that 0.3 - 0.1 is 0.2 and a tiny weight is not lost."""
    return weight if weight in (0, 1) else float(f"{weight:.9g}")


def read(text: str) -> dict[int, float]:
    """The weight of each combo named. A later term overrides an earlier one."""
    text = text.translate(TO_ASCII)
    weights: dict[int, float] = {}
    start = 0
    for span in re.finditer(_SPAN, text):
        opening = f"[{span['weight']}]"
        if not span["end"] or float(span["end"]) != float(span["weight"]):
            raise bad_range(f"{quoted(opening)} opens a weight that is not closed by the same one")
        scale = checked_weight(float(span["weight"]) / 100, span[0])
        weights |= _read_terms(text[start : span.start()], 1) | _read_terms(span["terms"], scale)
        start = span.end()
    return weights | _read_terms(text[start:], 1)


def _read_terms(text: str, scale: float) -> dict[int, float]:
    weights: dict[int, float] = {}
    for term in re.finditer(_TERM, text):
        whole = 100 if term["percent"] or term["sign"] == "@" else 1
        weight = checked_weight(float(term["weight"] or 1) / whole, term[0])
        weights.update(dict.fromkeys(_combos_in_term(term), rounded(weight * scale)))
    return weights


def _combos_in_term(term: re.Match[str]) -> list[int]:
    if term["cards"]:
        return [one_combo(term["cards"])]
    if term["every"]:
        return list(all_combos())
    if not term["cell"]:
        examples = "QQ+, AKs, A5s-A2s, KQo, AhKh, AKs:0.5 or random"
        raise bad_range(f"cannot read {quoted(term[0])} as a hand or range; write {examples}")
    return [combo for cell in _cells_in_term(term) for combo in combos_in(cell)]


def _read_cell(text: str) -> Cell:
    """The unknown kicker of ``Ax`` is the rank -1."""
    letters = text.upper().replace("10", "T")
    low, high = sorted(map(RANKS.find, letters[:2]))
    if high == low and letters[2:]:
        raise bad_range(f"a pair is neither suited nor offsuit: write {letters[:2]}, not {text}")
    return high, low, letters[2:].lower()


def _read_end(text: str, high: int) -> Cell:
    """The end of a run may be a kicker alone, as in ``A2s-5s``."""
    if not re.fullmatch(f"(?i){_RANK}[so]?", text):
        return _read_cell(text)
    if (cell := _read_cell(RANKS[high] + text))[0] != high:
        raise bad_range(f"a run cannot end in {text}, which is no kicker for {RANKS[high]}")
    return cell


def _cells_in_term(term: re.Match[str]) -> list[Cell]:
    high, low, kind = first = _read_cell(term["cell"])
    if low < 0:
        if term["up"] or term["end"]:
            raise bad_range(f"{quoted(term[0])} is unclear: x takes no + or -")
        return [(high, kicker, kind) for kicker in range(high)]
    last = _read_end(term["end"], high) if term["end"] else first
    kind = kind or last[2]  # A2-A5s says it once for both ends
    if term["up"]:
        last = (ACE, ACE, kind) if high == low else (high, high - 1, kind)
    (high, low, _), (top, top_low, _) = sorted((first, last))
    if last[2] in (kind, "") and low >= 0:
        if top - high == top_low - low:
            return [(high + step, low + step, kind) for step in range(top - high + 1)]
        if high == top != top_low:
            return [(high, kicker, kind) for kicker in range(low, top_low + 1)]
    examples = "99-66, A5s-A2s or T9s-65s"
    raise bad_range(f"the ends of {quoted(term[0])} are not in one line, as in {examples}")


def write(weights: Mapping[int, float]) -> str:
    """The shortest usual spelling: pairs, then each high card's runs, then stray combos."""
    if len(weights) == len(all_combos()) and len(set(weights.values())) == 1:
        return "random" + _suffix(max(weights.values()))
    left = dict(weights)
    terms = list(_runs([(rank, rank, "") for rank in range(ACE, -1, -1)], left))
    for high in range(ACE, 0, -1):
        suited, offsuit = (
            list(_runs([(high, low, kind) for low in range(high - 1, -1, -1)], left))
            for kind in "so"
        )
        for term in suited:
            twin = term.replace("s", "o")
            terms.append(term.replace("s", "") if twin in offsuit else term)
        terms += [term for term in offsuit if term.replace("o", "s") not in suited]
    for combo in sorted(left, reverse=True):
        high, low = all_combos()[combo]
        terms.append(f"{CARDS[high]}{CARDS[low]}{_suffix(left[combo])}")
    return ", ".join(terms)


def _runs(line: list[Cell], left: dict[int, float]) -> Iterator[str]:
    """Name each run of whole, equally weighted cells in a line, and take it out of ``left``."""

    def whole_weight(cell: Cell) -> float:
        weights = {left.get(combo, 0.0) for combo in combos_in(cell)}
        return weights.pop() if len(weights) == 1 else 0.0

    for weight, group in groupby(line, whole_weight):
        if not weight:
            continue
        run = list(group)
        for cell in run:
            for combo in combos_in(cell):
                del left[combo]
        name = cell_name(run[-1])
        if len(run) > 1:
            name = f"{name}+" if run[0] == line[0] else f"{cell_name(run[0])}-{name}"
        yield name + _suffix(weight)


def _suffix(weight: float) -> str:
    if round(weight, 9) != weight:
        return f":{weight:.9g}"
    return "" if weight == 1 else f":{weight:.9f}".rstrip("0")
