"""Check a set of rules whole, so that every conflict is reported at once."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import MISSING, Field, fields
from typing import TYPE_CHECKING, Any

from .._util import quoted
from ..errors import PokerError
from ._bonuses import SevenDeuce
from ._errors import Conflict, RulesError
from ._limits import FixedLimit, SpreadLimit
from ._values import BUILT_IN, GROUPS, LISTS, checked, checked_group, unknown_key, wrong_type

if TYPE_CHECKING:
    from ._rules import Rules

Code = RulesError.Code

_SCALARS = {"int": int, "int | None": int | None, "bool": bool}
_METHODS = {
    "limit": ("bounds", "effect"),
    "ranking": (),
    "bonuses": ("transfers",),
    "drops": ("take",),
    "restrictions": ("restrict",),
    "table_rules": (),
}
_EXAMPLES = {
    "limit": "PotLimit()",
    "ranking": "ShortDeck()",
    "bonuses": "[SevenDeuce(10)]",
    "drops": "[JackpotDrop()]",
    "restrictions": "[NoCheckRaise()]",
    "table_rules": "[Kill()]",
}


def default_of(field: Field[Any]) -> Any:
    return field.default if field.default_factory is MISSING else field.default_factory()


def known_fields(kind: type, given: dict[str, Any]) -> dict[str, Any]:
    names = [field.name for field in fields(kind)]
    if unknown := [unknown_key("", key, names) for key in given if key not in names]:
        raise RulesError(unknown)
    return given


def check(rules: Rules) -> None:
    """Put each field of newly built rules in its plain form, or raise all that is wrong."""
    found: list[Conflict] = []
    faulty = set()
    for field in fields(rules):
        before = len(found)
        value = _checked_field(field, getattr(rules, field.name), found)
        if len(found) > before and any("." not in each.field for each in found[before:]):
            # The default stands in, so that the other fields can still be compared.
            faulty.add(field.name)
            value = default_of(field)
        object.__setattr__(rules, field.name, value)
    if not faulty & {"small_blind", "big_blind"}:
        found += _stakes(rules)
        found += _multiples(rules)
    found += _options(rules)
    found += _deck(rules) or _plugins_own(rules)
    if found:
        raise RulesError(found)


def _checked_field(field: Field[Any], value: Any, found: list[Conflict]) -> Any:
    name = field.name
    if name in LISTS:
        if isinstance(value, list | tuple):
            return tuple(_checked_plugin(name, bonus, found) for bonus in value)
        found.append(wrong_type(name, value, f"a list, such as {_EXAMPLES[name]}"))
    elif name in BUILT_IN:
        return _checked_plugin(name, value, found)
    elif name not in GROUPS:
        return checked(name, value, _SCALARS[str(field.type)], found)
    elif type(value) is GROUPS[name]:
        return checked_group(name, value, found)
    elif value is not None or field.default is not None:
        found.append(wrong_type(name, value, f"{GROUPS[name].__name__}(...)"))
    return value


def _checked_plugin(name: str, plugin: Any, found: list[Conflict]) -> Any:
    if type(plugin) in BUILT_IN[name].values():
        return checked_group(name, plugin, found)
    lacking = [method for method in _METHODS[name] if not callable(getattr(plugin, method, None))]
    if plugin is None or isinstance(plugin, type | str):
        found.append(wrong_type(name, plugin, f"an instance, such as {_EXAMPLES[name]}"))
    elif lacking:
        message = f"{type(plugin).__name__} has no {' or '.join(lacking)} method"
        found.append(Conflict(name, Code.BAD_PLUGIN, message, "implement the whole protocol"))
    return plugin


def _clash(field: str, message: str, remedy: str) -> Conflict:
    return Conflict(field, Code.INCOMPATIBLE, message, remedy)


def _stakes(rules: Rules) -> Iterator[Conflict]:
    small, big = rules.small_blind, rules.big_blind
    if not (big or rules.ante or rules.button_ante):
        remedy = "give 1 or more, or an ante for a game of antes only"
        yield Conflict("big_blind", Code.OUT_OF_RANGE, "it is 0", remedy)
        return
    if small > big:
        message = f"{small} is more than the big blind of {big}"
        yield _clash("small_blind", message, "lower it or raise big_blind")
    if small and rules.button_blind:
        yield _clash("small_blind", "a button blind is the only blind", "set it to 0")
    if rules.live_antes and (not rules.button_blind or rules.ante > big):
        message = "live antes count toward a button blind that is at least as large"
        yield _clash("live_antes", message, "set such a blind, or make the antes dead")
    entry = big * (rules.straddle.big_blinds or 1 if rules.straddle else 1)
    forced = (0 if rules.live_antes else rules.ante) + max(big + rules.big_blind_ante, entry)
    forced = max(forced, (rules.bomb_pot and rules.bomb_pot.ante) or 0)
    if rules.cap is not None and rules.cap < forced:
        message = f"{rules.cap} does not cover forced bets of {forced}"
        yield _clash("cap", message, f"give at least {forced}")
    most = rules.seating.max_buy_in
    if most is not None and most < big:
        message = f"{most} is less than the big blind of {big}"
        yield _clash("seating.max_buy_in", message, "raise it")


def _amounts(rules: Rules) -> Iterator[tuple[str, int | None]]:
    for name in (
        "small_blind",
        "big_blind",
        "ante",
        "big_blind_ante",
        "button_ante",
        "third_blind",
        "min_bet",
        "cap",
    ):
        yield name, getattr(rules, name)
    if isinstance(rules.limit, FixedLimit):
        yield "limit.small_bet", rules.limit.small_bet
        yield "limit.big_bet", rules.limit.big_bet
    if isinstance(rules.limit, SpreadLimit):
        yield "limit.min_bet", rules.limit.min_bet
        yield "limit.max_bet", rules.limit.max_bet
    yield "bomb_pot.ante", rules.bomb_pot.ante if rules.bomb_pot else None
    yield "rake.cap", rules.rake.cap if rules.rake else None
    for bonus in rules.bonuses:
        if isinstance(bonus, SevenDeuce):
            yield "bonuses.amount", bonus.amount


def _multiples(rules: Rules) -> Iterator[Conflict]:
    chip = rules.smallest_chip
    for path, amount in _amounts(rules):
        if amount and amount % chip:
            message = f"{amount} cannot be made from chips of {chip}"
            remedy = f"give a multiple of {chip}, or lower smallest_chip"
            yield Conflict(path, Code.NOT_A_MULTIPLE, message, remedy)


def _options(rules: Rules) -> Iterator[Conflict]:
    limit, straddle, seating = rules.limit, rules.straddle, rules.seating
    in_order = [("seating.min_buy_in", seating.min_buy_in, "max_buy_in", seating.max_buy_in)]
    if isinstance(limit, SpreadLimit):
        in_order.append(("limit.min_bet", limit.min_bet, "max_bet", limit.max_bet))
    if isinstance(limit, FixedLimit):
        small_bet = limit.small_bet or rules.smallest_bet
        in_order.append(("limit.small_bet", small_bet, "big_bet", limit.big_bet))
    for path, low, other, high in in_order:
        if low is not None and high is not None and low > high:
            yield _clash(path, f"{low} is more than the {other} of {high}", f"raise {other}")
    if rules.button_blind and seating.button == "dead":
        message = "a button that posts the blind must be a player"
        yield _clash("seating.button", message, "use the moving button")
    if straddle and straddle.compulsory:
        if straddle.position not in ("under_the_gun", "button"):
            message = "a compulsory straddle needs one seat to owe it"
            yield _clash("straddle.position", message, "use under_the_gun or button")
        if straddle.big_blinds is None:
            yield _clash("straddle.big_blinds", "a compulsory straddle needs a size", "give one")
    if straddle and straddle.position == "button" and rules.button_blind:
        message = "the button already posts the blind"
        yield _clash("straddle.position", message, "straddle under the gun")


def _deck(rules: Rules) -> list[Conflict]:
    try:
        cards = len(rules._evaluator.deck)
    except PokerError as error:
        return [Conflict("ranking", Code.BAD_PLUGIN, str(error), "correct the plug-in")]
    if rules.max_players < 2:
        return [_clash("ranking", f"{cards} cards are too few for a hand", "use a larger deck")]
    return []


def _plugins_own(rules: Rules) -> list[Conflict]:
    """What the plug-ins say of these rules, through their optional ``conflicts`` method."""
    found: list[Conflict] = []
    plugins: list[tuple[str, Any]] = [("limit", rules.limit), ("ranking", rules.ranking)]
    plugins += [(name, each) for name in LISTS for each in getattr(rules, name)]
    for name, plugin in plugins:
        try:
            if hasattr(plugin, "conflicts"):
                found += map(Conflict._make, plugin.conflicts(rules))
        except Exception as error:
            message = f"{type(plugin).__name__}.conflicts failed with {quoted(error)}"
            found.append(Conflict(name, Code.BAD_PLUGIN, message, "have it yield Conflict values"))
    return found
