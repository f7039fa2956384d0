"""Write one hand as PokerStars text, or say what in it the format cannot hold."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields, replace
from decimal import Decimal

from ...._util import quoted
from ....cards import ShortDeck, StandardRanking
from ....errors import PokerError
from ....hand import Hand
from ....rules import FixedLimit
from ....rules._internal import stated
from ..._errors import HistoryError
from ..._money import CENTS
from ..._record import History
from ..._replay import Result, checked
from ..._step import StepKind
from .._format import Piece
from ._header import cut
from ._narrator import Narrator
from ._read import read
from ._words import LIMITS, game_name

#: Rules that the text states, or whose whole effect is in its lines.
_TOLD = frozenset(
    ("small_blind", "big_blind", "ante", "big_blind_ante", "cap", "variant", "ranking", "max_runs")
) | {"rake", "drops", "bonuses", "restrictions", "table_rules", "seating", "straddle", "bomb_pot"}


def write_hand(history: History) -> str:
    result = checked(history)
    if result.net is None or result.hand is None:
        raise history._error(HistoryError.Code.UNFINISHED, result.unfinished)
    what = next(_never_written(result.history, result.hand), None)
    if what is None:
        # The format has no quoting and no place for rules, so the only proof is to read it back.
        text = Narrator(result).text()
        again = _read_back(text)
        if _agrees(again, result):
            return text
        what = _lost(result, again)
    reason = f"PokerStars text cannot express {what}; PHH can"
    raise history._error(HistoryError.Code.INEXPRESSIBLE, reason)


def _never_written(history: History, hand: Hand) -> Iterator[str]:
    rules, names, kinds = history.rules, history.players, {step.kind for step in history.steps}
    variant = rules.variant_of(history.setup.bomb_pot)
    for name in names:
        if not name or name != name.strip() or not name.isprintable() or len(name) > 200:
            yield f"the name {quoted(name)}"
    usual_rankings = StandardRanking(), ShortDeck()
    faults = {
        "two players with one name": len(set(names)) < len(names),
        f"the game {variant.name}": not game_name(variant),
        f"the limit {type(rules.limit).__name__}": type(rules.limit) not in LIMITS,
        f"the ranking {quoted(rules.ranking)}": rules.ranking not in usual_rankings,
        "a bonus, or any payment outside the pots": any(hand.bonuses) or StepKind.TRANSFER in kinds,
        "a kill pot": history.setup.to_call,
        "a chop of the blinds": StepKind.CHOP in kinds,
        "a stack that is not known": None in history.stacks,
        "amounts finer than a cent": history.decimals > CENTS,
        f"{len(hand.boards)} boards": len(hand.boards) > 3,
    }
    yield from (what for what, applies in faults.items() if applies)


def _read_back(text: str) -> History | None:
    with suppress(ValueError):  # a refusal, or more hands than one
        ((line, content),) = cut(iter([text]), 1)
        (again,) = read(Piece("pokerstars", None, 1, line, content), None)
        return again
    return None


def _agrees(again: History | None, result: Result) -> bool:
    with suppress(PokerError):
        return again is not None and _gist(checked(again)) == _gist(result)
    return False


def _gist(result: Result) -> tuple[dict[str, Decimal], list[Decimal]]:
    """Each player's result, and the sizes of a fixed limit."""
    history, rules = result.history, result.history.rules
    nets = dict(zip(history.players, map(history.amount, result.net or ()), strict=False))
    sizes = rules.limit.sizes(rules) if isinstance(rules.limit, FixedLimit) else ()
    return nets, [history.amount(size) for size in sizes]


def _lost(result: Result, again: History | None) -> str:
    """What makes a hand read back as another: the one thing whose change mends that."""
    history, names = result.history, result.history.players
    plain = tuple(f"p{player}" for player in range(len(names)))

    def mended_by(players: tuple[str, ...]) -> bool:
        renamed = result._replace(history=replace(history, players=players))
        return _agrees(_read_back(Narrator(renamed).text()), renamed)

    if mended_by(plain):
        culprits = [
            x for at, x in enumerate(names) if mended_by((*names[:at], plain[at], *names[at + 1 :]))
        ]
        return f"the name {' beside '.join(map(quoted, culprits or names))}"
    limit = history.rules.limit
    if isinstance(limit, FixedLimit) and limit.sizes(history.rules)[0] != history.rules.big_blind:
        return "a fixed limit whose small bet is not the big blind"
    rules = {name: value for name, value in stated(history.rules).items() if name not in _TOLD}
    facts = {
        field.name: value
        for field in fields(history.setup)
        if (value := getattr(history.setup, field.name)) != field.default
    }
    if again:
        for name, value in rules.items():
            with suppress(PokerError):
                if _agrees(replace(again, rules=again.rules.replace(**{name: value})), result):
                    return f"the rule {name}={quoted(value)}"
        for name, value in facts.items():
            with suppress(PokerError):
                if _agrees(replace(again, setup=replace(again.setup, **{name: value})), result):
                    return f"this deal's {name}={quoted(value)}"
    causes = [f"{name}={quoted(value)}" for name, value in (rules | facts).items()]
    return f"these together: {', '.join(causes)}" if causes else "this hand's forced bets"
