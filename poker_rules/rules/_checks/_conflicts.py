"""Check a set of rules whole, so that every conflict is reported at once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import Field, fields
from math import isclose
from typing import TYPE_CHECKING, Any

from ..._util import quoted
from ...cards import Card
from ...cards._internal import evaluator_for
from ...errors import PokerError
from .._errors import Conflict, RulesError, clash, unknown_key, wrong_type
from .._fields import amounts_paid, default_of, measure_of, type_of
from .._kinds import SLOTS, is_built_in, plugins_of
from .._limits import FixedLimit, SpreadLimit
from .._options import UNSTATED_SEATS, per_step
from .._table_rule import HOOKS, has_hook
from .._variant import HOLDEM, Variant
from ._values import checked, checked_group

if TYPE_CHECKING:
    from .._rules import Rules

Code = RulesError.Code


def known_fields(kind: type, given: dict[str, Any]) -> dict[str, Any]:
    names = [field.name for field in fields(kind)]
    if unknown := [unknown_key("", key, names) for key in given if key not in names]:
        raise RulesError(unknown)
    return given


def check(rules: Rules) -> None:
    """Put each field of newly built rules in its plain form, or raise all that is wrong."""
    found: list[Conflict] = []
    for field in fields(rules):
        if getattr(rules, field.name) is not field.default:
            object.__setattr__(rules, field.name, _checked_field(rules, field, found))
    if not {each.field for each in found} & {"small_blind", "big_blind"}:
        found += _stakes(rules) if rules.big_blind else _antes_only(rules)
        found += _multiples(rules)
    found += _options(rules)
    found += _rake(rules)
    if problems := list(_cards(rules)):
        found += problems
    else:
        faulty = {each.field.partition(".")[0] for each in found}
        found += _plugins_own(rules, skipped=faulty & {"drops", "table_rules"})
    if found:
        raise RulesError(dict.fromkeys(found))


def _checked_field(rules: Rules, field: Field[Any], found: list[Conflict]) -> Any:
    name, value, before = field.name, getattr(rules, field.name), len(found)
    if name not in SLOTS:
        value = checked(name, value, type_of(type(rules), field), found, measure_of(field))
    elif not SLOTS[name].is_list:
        value = _checked_plugin(name, value, found)
    elif isinstance(value, list | tuple):
        value = tuple(_checked_plugin(name, plugin, found) for plugin in value)
    else:
        found.append(wrong_type(name, value, f"a list, such as {SLOTS[name].example}"))
    # The default stands in for a faulty value, so that the other fields can still be compared.
    return default_of(field) if any(each.field == name for each in found[before:]) else value


def _checked_plugin(name: str, plugin: Any, found: list[Conflict]) -> Any:
    if is_built_in(name, plugin):
        return checked_group(name, plugin, found)
    if plugin is None or isinstance(plugin, type | str):
        found.append(wrong_type(name, plugin, f"an instance, such as {SLOTS[name].example}"))
    elif lacking := _lacking(name, plugin):
        message = f"{type(plugin).__name__} has no {' or '.join(lacking)} method"
        fits = [other for other in SLOTS if SLOTS[other].is_list and not _lacking(other, plugin)]
        remedy = f"put it in {fits[0]}" if fits else "implement the protocol"
        found.append(Conflict(name, Code.BAD_PLUGIN, message, remedy))
    return plugin


def _lacking(name: str, plugin: object) -> Sequence[str]:
    if name == "table_rules":
        return () if any(has_hook(plugin, hook) for hook in HOOKS) else HOOKS
    return [each for each in SLOTS[name].methods if not callable(getattr(plugin, each, None))]


def _stakes(rules: Rules) -> Iterator[Conflict]:
    big = rules.big_blind
    for name, blind in ("small_blind", rules.small_blind), ("third_blind", rules.third_blind):
        if blind > big:
            message = f"{blind} is more than the big blind of {big}"
            yield clash(name, message, "lower it or raise big_blind")
        if blind and rules.button_blind:
            yield clash(name, "a button blind is the only blind", "set it to 0")
    if rules.live_antes and (not rules.button_blind or rules.ante > big):
        message = "live antes count toward a button blind that is at least as large"
        yield clash("live_antes", message, "set such a blind, or make the antes dead")
    if rules.button_ante and rules.big_blind_ante:
        yield clash("button_ante", "the big blind antes for the table already", "choose one")
    most = rules.seating.max_buy_in
    if most is not None and most < big:
        yield clash("seating.max_buy_in", f"{most} is less than the big blind of {big}", "raise it")
    yield from _cap(rules)


def _antes_only(rules: Rules) -> Iterator[Conflict]:
    if not (rules.ante or rules.button_ante):
        remedy = "give 1 or more, or an ante for a game of antes only"
        yield Conflict("big_blind", Code.OUT_OF_RANGE, "it is 0", remedy)
        return
    message = "it needs a big blind, and there is none"
    for name in "small_blind", "third_blind", "big_blind_ante", "button_blind", "live_antes":
        if getattr(rules, name):
            yield clash(name, message, "set it to 0" if name == "small_blind" else "leave it out")
    for path, is_used in (
        ("straddle", rules.straddle),
        ("betting.chop", rules.betting.chop),
        ("seating.entry", rules.seating.entry != "free"),
        ("seating.button", rules.seating.button == "dead"),
    ):
        if is_used:
            yield clash(path, message, "leave it out")
    yield from _cap(rules)


def _cap(rules: Rules) -> Iterator[Conflict]:
    big, straddle = rules.big_blind, rules.straddle
    on_the_button = rules.button_ante + max(rules.third_blind, big * rules.button_blind)
    entry = straddle.size(big) if straddle and straddle.big_blinds else big
    most = max(big + rules.big_blind_ante, on_the_button, entry)
    forced = (0 if rules.live_antes else rules.ante) + most
    forced = max(forced, (rules.bomb_pot and rules.bomb_pot.ante) or 0)
    if rules.cap is not None and rules.cap < forced:
        message = f"{rules.cap} does not cover forced bets of {forced}"
        yield clash("cap", message, f"give at least {forced}")


def _multiples(rules: Rules) -> Iterator[Conflict]:
    chip = rules.smallest_chip
    for path, amount in amounts_paid(rules) if chip > 1 else ():
        if amount % chip:
            message = f"{amount} cannot be made from chips of {chip}"
            remedy = f"give a multiple of {chip}, or lower smallest_chip"
            yield Conflict(path, Code.NOT_A_MULTIPLE, message, remedy)


def _options(rules: Rules) -> Iterator[Conflict]:
    limit, straddle, seating = rules.limit, rules.straddle, rules.seating
    in_order = [("seating.min_buy_in", seating.min_buy_in, "max_buy_in", seating.max_buy_in)]
    if isinstance(limit, SpreadLimit):
        in_order.append(("limit.min_bet", limit.min_bet, "max_bet", limit.max_bet))
    if isinstance(limit, FixedLimit):
        in_order.append(("limit.small_bet", limit.sizes(rules)[0], "big_bet", limit.big_bet))
    for path, low, other, high in in_order:
        if low is not None and high is not None and low > high:
            yield clash(path, f"{low} is more than the {other} of {high}", f"raise {other}")
    if (rules.button_blind or rules.third_blind) and seating.button == "dead":
        message = "a button that posts a blind must be a player"
        yield clash("seating.button", message, "use the moving button")
    if seating.buy_button and (seating.entry != "post" or rules.button_blind):
        message = "the button is bought by posting both blinds to come in"
        yield clash("seating.buy_button", message, 'use two blinds, and entry="post"')
    if rules.betting.chop and rules.big_blind and not rules.small_blind:
        yield clash("betting.chop", "a chop takes two blinds", "set a small blind")
    if straddle and straddle.compulsory:
        if straddle.position not in ("under_the_gun", "button"):
            message = "a compulsory straddle needs one seat to owe it"
            yield clash("straddle.position", message, "use under_the_gun or button")
        if straddle.big_blinds is None:
            yield clash("straddle.big_blinds", "a compulsory straddle needs a size", "give one")
    if straddle and straddle.position == "button" and rules.button_blind:
        message = "the button already posts the blind"
        yield clash("straddle.position", message, "straddle under the gun")


def _rake(rules: Rules) -> Iterator[Conflict]:
    rake = rules.rake
    if rake is None or rake.rate is None:
        return
    sizes = [players for players, _ in rake.short_caps]
    if len({*sizes}) < len(sizes) or not all(2 <= players <= 10 for players in sizes):
        remedy = "give [players, cap], once for each number of players from 2 to 10"
        yield Conflict("rake.short_caps", Code.OUT_OF_RANGE, f"it is for {sizes} players", remedy)
    if rake.step:
        # A rate such as 1 in 15 cannot be written exactly.
        exact, chip = rake.step * rake.rate, rules.smallest_chip
        if not isclose(exact, per_step(rake, chip), rel_tol=0.01):
            message = f"a step would pay {exact:g}, which cannot be made from chips of {chip}"
            yield Conflict("rake.step", Code.NOT_A_MULTIPLE, message, "change it or the rate")


def _cards(rules: Rules) -> Iterator[Conflict]:
    try:
        deck = evaluator_for(rules.ranking).cards
    except PokerError as error:
        yield Conflict("ranking", Code.BAD_PLUGIN, str(error), "correct the plug-in")
        return
    yield from _variant("variant", rules.variant, deck)
    if rules.bomb_pot and rules.bomb_pot.variant:
        yield from _variant("bomb_pot.variant", rules.bomb_pot.variant, deck)
    if rules.variant == HOLDEM and not (rules.bomb_pot and rules.bomb_pot.variant):
        # In hold'em a small deck just seats fewer, and is run less often.
        if rules.max_players < 2:
            message = f"{len(deck)} cards are too few for a hand"
            yield clash("ranking", message, "use a larger deck")
        return
    promised = rules.seating.max_players is not UNSTATED_SEATS
    players = rules.seating.max_players if promised else 2
    for game, runs in (rules.variant, rules.max_runs), (rules.variant_of(bomb_pot=True), 1):
        if (needed := game.cards_needed(players, runs)) > len(deck):
            run = f", run {runs} times," * (runs > 1)
            message = f"{game.name}{run} takes {needed} cards for {players} players"
            remedy = f"the deck has {len(deck)}, so have fewer players, cards, boards or runs"
            yield clash("seating.max_players" if promised else "variant", message, remedy)
            return


def _variant(path: str, variant: Variant, deck: Iterable[Card]) -> Iterator[Conflict]:
    if variant.kept < 2:
        message = f"a player would keep {variant.kept} of {variant.hole_cards} cards"
        yield clash(f"{path}.discards", message, "leave two or more")
    elif variant.must_play and variant.must_play > variant.kept:
        message = f"{variant.must_play} cannot play when a player holds {variant.kept}"
        yield clash(f"{path}.must_play", message, f"give {variant.kept} or fewer")
    if variant.low and len({card.rank for card in deck if not variant.low < card.rank < 14}) < 5:
        message = f"this deck has no five ranks of {variant.low} or under"
        yield clash(f"{path}.low", message, "raise it, or play with the full deck")


def _plugins_own(rules: Rules, skipped: set[str]) -> list[Conflict]:
    """What the plug-ins say through their optional ``conflicts`` and ``changes`` methods."""
    found: list[Conflict] = []
    changed_by: dict[str, str] = {}
    for name, plugin in plugins_of(rules):
        if name in skipped:
            continue  # a value that it needs may be missing
        kind = type(plugin).__name__
        try:
            if hasattr(plugin, "conflicts"):
                found += map(Conflict._make, plugin.conflicts(rules))
            if name == "table_rules" and has_hook(plugin, "changes"):
                found += _clashes(kind, sorted({*plugin.changes(rules)}), changed_by)
        except Exception as error:
            message = f"{kind} failed with {quoted(error)} when asked for its conflicts"
            found.append(Conflict(name, Code.BAD_PLUGIN, message, "have it yield Conflict values"))
    return found


def _clashes(kind: str, changes: list[str], changed_by: dict[str, str]) -> Iterator[Conflict]:
    for field in changes:
        if field in changed_by:
            message = f"{changed_by[field]} and {kind} both change {field}"
            yield clash("table_rules", message, "drop one, or write one rule that does both")
        changed_by[field] = kind
