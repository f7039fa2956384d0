"""PHH's notation for one action, such as ``p2 cbr 600``."""

from __future__ import annotations

import re
from decimal import Decimal
from functools import lru_cache

from ...._util import quoted
from ..._errors import malformed
from ..._money import FINE, from_number, from_text
from ..._step import MAX_PLAYERS, Step, StepKind, cards_of

#: Steps that PHH has no word for. They are written only in ``_actions``.
OWN_VERBS = {
    "forfeit": StepKind.FORFEIT,
    "withheld": StepKind.WITHHELD,
    "cash_out": StepKind.CASH_OUT,
    "adds": StepKind.HOUSE_CHIPS,
    "transfer": StepKind.TRANSFER,
    "chop": StepKind.CHOP,
}

_HOLE, _BOARD, _SHOW, _WAGER = StepKind.HOLE, StepKind.BOARD, StepKind.SHOW, StepKind.BET_OR_RAISE
_SEATS = {f"p{seat + 1}": seat for seat in range(MAX_PLAYERS)}
_PLAIN_DECIMAL = re.compile(r"[0-9]{1,60}(\.[0-9]{1,60})?(e[+-]?[0-9]{1,3})?")
_MOST_KEPT, _LONGEST_KEPT = 1 << 15, 24


class Notation(dict[str, Step]):
    """Steps by their text, for hands of one size and scale. Most actions come again and again."""

    def __init__(self, players: int, decimals: int, own: bool = False) -> None:
        self.players, self.decimals, self.own = players, decimals, own
        self._card_heads: dict[str, tuple[StepKind, int | None]] = {"d db": (_BOARD, None)}
        for seat in range(players):
            self._card_heads |= {
                f"d dh p{seat + 1}": (_HOLE, seat),
                f"p{seat + 1} sm": (_SHOW, seat),
            }

    def __missing__(self, action: str) -> Step:
        # Cards are the bulk of what is new, so their usual spelling has a short cut.
        head, _, cards = action.rpartition(" ")
        if head in self._card_heads and cards.isalnum():
            kind, seat = self._card_heads[head]
            step = Step(kind, seat, 0, cards_of(cards), False, "")
        else:
            text, _, note = action.partition("#")
            step = self._read(text.lower().split(), note.strip())
        if len(self) >= _MOST_KEPT:
            self.clear()
        if len(action) <= _LONGEST_KEPT:
            self[action] = step
        return step

    def _read(self, words: list[str], note: str) -> Step:
        match words:
            case ["d", "dh", player, *cards] if cards:
                return Step(_HOLE, self._seat(player), 0, cards_of("".join(cards)), False, note)
            case ["d", "db", *cards] if cards:
                return Step(_BOARD, None, 0, cards_of("".join(cards)), False, note)
            case [player, "cbr", *amount] if amount:
                return Step(_WAGER, self._seat(player), self._chips(amount), (), False, note)
            case [player, "sm", *cards] if cards:
                shown = () if cards == ["-"] else cards_of("".join(cards))
                return Step(_SHOW, self._seat(player), 0, shown, False, note)
            case [player, "sd", *cards] if cards:
                return Step(
                    StepKind.DISCARD, self._seat(player), 0, cards_of("".join(cards)), note=note
                )
            case [player, "sm"]:
                return Step(StepKind.MUCK, self._seat(player), note=note)
            case [player, "f"]:
                return Step(StepKind.FOLD, self._seat(player), note=note)
            case [player, "cc"]:
                return Step(StepKind.CHECK_OR_CALL, self._seat(player), note=note)
            case []:
                return Step(StepKind.NOTE, note=note)
            case [player, verb, *amount] if self.own and verb in OWN_VERBS:
                seat = None if verb in ("adds", "chop") else self._seat(player)
                chips = self._chips(amount or ["0"])
                if chips >= 0 or verb in ("cash_out", "transfer"):
                    return Step(OWN_VERBS[verb], seat, chips, note=note)
        raise malformed("this is not an action of a flop game")

    def _seat(self, word: str) -> int:
        seat = _SEATS.get(word, MAX_PLAYERS)
        if seat >= self.players:
            raise malformed(f"{quoted(word)} is not one of the players, p1 to p{self.players}")
        return seat

    def _chips(self, words: list[str]) -> int:
        number = " ".join(words)
        if len(number) < 19 and number.isascii() and number.isdigit():
            return int(number + "0" * self.decimals)
        digits = number.removeprefix("-")
        # In TOML's company a point is a decimal point, even before three digits.
        if not digits.isdigit() and _PLAIN_DECIMAL.fullmatch(digits):
            amount = from_number(Decimal(digits), "the amount")
        else:
            amount = from_text(digits)
        chip: int = FINE // 10**self.decimals
        chips, rest = divmod(amount, chip)
        if rest:
            raise malformed(f"{number} is finer than the hand's other amounts")
        return chips if digits == number else -chips


notation = lru_cache(maxsize=12)(Notation)
