"""What the caller asks of a search, checked once."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..._util import quoted
from ...cards import CardError, parse_cards
from ...hand import Hand, HandError
from ...rules import Conflict, Rules, RulesError
from ...rules._internal import deck_of, wrong_type
from ...table import Table, TableError
from ._cards import Layout
from ._faults import Predicates

_NAMES = "Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou"


@dataclass(frozen=True, slots=True)
class Brief:
    #: The predicates, by what they take: a hand, a table, or both.
    of_hands: Predicates
    of_tables: Predicates
    of_both: Predicates
    #: Enough for a full table and a few who wait; the caller's own come first.
    names: tuple[str, ...]
    max_stack: int = 0

    @property
    def predicates(self) -> Predicates:
        return {**self.of_hands, **self.of_tables, **self.of_both}

    def only(self, check: str) -> Brief:
        """Without the predicates that have no part in this check."""
        groups = self.of_hands, self.of_tables, self.of_both
        hands, tables, both = ({check: each[check]} if check in each else {} for each in groups)
        return Brief(hands, tables, both, self.names, self.max_stack)


def brief_of(predicates: object, names: object, found: list[Conflict]) -> Brief:
    taking: dict[str, dict[str, Any]] = {"hand": {}, "table": {}, "both": {}}
    for name, predicate in _named(predicates).items():
        if callable(predicate):
            taking[_takes(predicate)][name] = predicate
        else:
            found.append(wrong_type("predicates", predicate, "functions of a finished hand"))
    everyone = tuple(dict.fromkeys([*texts("names", names, found), *_NAMES]))
    try:
        for name in everyone[: -len(_NAMES)]:
            Table(Rules()).sit(name, 1)
    except TableError as error:
        found.append(Conflict("names", RulesError.Code.WRONG_TYPE, str(error), "give another"))
    return Brief(taking["hand"], taking["table"], taking["both"], everyone)


def _items(value: Any) -> list[Any]:
    """One item may stand for a list of it."""
    is_list = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
    return list(value) if is_list else [value]


def texts(field: str, value: object, found: list[Conflict]) -> list[str]:
    items = _items(value)
    found += (wrong_type(field, each, "names") for each in items if not isinstance(each, str))
    return [each for each in items if isinstance(each, str)]


def _named(predicates: Any) -> dict[str, Any]:
    if isinstance(predicates, Mapping):
        return {str(name): predicate for name, predicate in predicates.items()}
    named: dict[str, Any] = {}
    for number, predicate in enumerate(_items(predicates), 1):
        name = getattr(predicate, "__name__", "")
        is_usable = name.isidentifier() and name not in named
        named[name if is_usable else f"predicate {number}"] = predicate
    return named


def _takes(predicate: Callable[..., object]) -> str:
    try:
        parameters = inspect.signature(predicate).parameters.values()
    except ValueError:  # some built-in functions do not say
        return "hand"
    needed = [
        each.name
        for each in parameters
        if each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD
    ]
    return "both" if len(needed) > 1 else "table" if needed == ["table"] else "hand"


def deals_of(deals: object, rules: Rules, found: list[Conflict]) -> list[Layout]:
    read = []
    for deal in _items(deals):
        try:
            read.append(_deal(deal, rules))
        except (CardError, HandError) as error:
            message = f"{quoted(deal, 60)} cannot be dealt: {error}"
            remedy = 'give each as "AsAh KdKc / Kh 9s 7d", or as hole_cards, board and stacks'
            found.append(Conflict("deals", RulesError.Code.WRONG_TYPE, message, remedy))
    return read


def _deal(given: Any, rules: Rules) -> Layout:
    if isinstance(given, str):
        holes, _, board = given.partition("/")
        given = {"hole_cards": holes.split(), "board": board}
    if not isinstance(given, Mapping) or {*given} - {"hole_cards", "board", "stacks"}:
        raise HandError(HandError.Code.WRONG_TYPE, "it is not a deal")
    held = [parse_cards(cards or ()) for cards in _items(given.get("hole_cards", ()))]
    deal = Layout(tuple(held), parse_cards(given.get("board") or ()))
    cards = parse_cards(sum(deal.holes, deal.board))  # which refuses a card that comes twice
    # A table rule may deal another game, so only then is a deal taken on trust.
    games = [rules.variant_of(bomb_pot) for bomb_pot in (False, True)]
    if not rules.table_rules and not any(deal.suits(rules, game) for game in games):
        strays = [card for card in cards if card not in deck_of(rules)]
        why = f"{strays[0]} is not in the deck" if strays else f"too many cards for {games[0].name}"
        raise HandError(HandError.Code.BAD_SETUP, why)
    if "stacks" not in given:
        return deal
    plain = Rules(seating=rules.seating, variant=rules.variant, ranking=rules.ranking)
    stacks = Hand(plain, given["stacks"], manual_deal=True).starting_stacks
    if not all(stacks) or len(stacks) < len(held):
        raise HandError(HandError.Code.BAD_SETUP, "each player needs a stack")
    return deal._replace(stacks=stacks)
