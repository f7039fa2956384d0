"""Read one hand of PHH, the Poker Hand History format."""

from __future__ import annotations

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from operator import add
from typing import Any

from .._util import quoted
from ..errors import PokerError
from ..hand import Setup
from ..rules import Rules
from . import _toml
from ._errors import HistoryError, Violation, malformed, too_large, unsupported
from ._money import (
    CENTS,
    FINE,
    MAX_DECIMALS,
    SYMBOLS,
    TOO_MANY,
    decimals_of,
    from_number,
)
from ._phh_actions import Notation, notation
from ._phh_terms import Terms, read_terms, setup_from_table, terms_of
from ._record import History, Source, new_history
from ._step import MAX_PLAYERS, Step

Fields = dict[str, Any]

_BETS = {"NT": ("min_bet",), "NS": ("min_bet",), "FT": ("small_bet", "big_bet")}
_OTHER_GAMES = {
    "PO": "pot-limit Omaha",
    "FO/8": "Omaha eight or better",
    "F7S": "seven-card stud",
    "F7S/8": "seven-card stud eight or better",
    "FR": "razz",
    "N2L1D": "deuce-to-seven single draw",
    "F2L3D": "deuce-to-seven triple draw",
    "FB": "badugi",
}
_ARRAYS = ("starting_stacks", "antes", "blinds_or_straddles", "finishing_stacks")
_CURRENCIES = {sign: code for code, sign in SYMBOLS.items()}
_OWN_AMOUNTS = frozenset(("_rake", "_decimals"))
_FINEST = Notation(MAX_PLAYERS, MAX_DECIMALS, own=True)
_STR = {str}
# Named tuples are built the quick way, with their fields in order.
_new_tuple = tuple.__new__
_NO_MORE = Source()[4:]


def key_of(text: str) -> str | None:
    header = _toml.HEADER.match(text)
    return _toml.key_of(header) if header else None


def read_hand(
    text: str, file: str | None, line: int, plugins: Mapping[str, type] | None
) -> History:
    """Read a table or a whole document. ``text`` starts with the newline that ends ``line``."""
    header = _toml.HEADER.match(text)
    fields, plain = _toml.fields_of(text, header, line)
    number = fields.get("hand")
    name = _toml.key_of(header) if header else str(number) if _is_label(number) else "1"
    source = _new_tuple(Source, ("phh", file, line + 1, text, *_NO_MORE))
    try:
        return _read_fields(fields, plain, name, plugins, source)
    except HistoryError as error:
        error.hand = name
        # A message about a field starts with its name.
        field = error.reason.partition(" ")[0]
        error.line = error.line or _toml.line_of(field if field.isidentifier() else "", text, line)
        raise


def _is_label(value: object) -> bool:
    return type(value) is str or (type(value) is int and abs(value) < TOO_MANY)


def _read_fields(
    fields: Fields, plain: bool, name: str, plugins: Mapping[str, type] | None, source: Source
) -> History:
    """Take out the fields that the record has a place for. What is left is its details."""
    variant = _take(fields, "variant", str)
    if variant not in _BETS:
        variant = variant.strip().upper()
        if not re.fullmatch("[A-Z0-9/]{2,8}", variant):
            raise malformed(f"variant must be a game's code, such as NT, not {quoted(variant)}")
    if variant not in _BETS:
        raise unsupported(_OTHER_GAMES.get(variant, variant))
    actions = _take(fields, "actions", tuple)
    if not (plain and actions and type(actions[0]) is str) and not _all_text(actions):
        raise malformed("actions must all be text")
    if "_actions" in fields:
        actions, source = _with_own_actions(actions, _take(fields, "_actions", tuple), source)
    currency = None
    if "currency" in fields or "currency_symbol" in fields:
        sign = _take(fields, "currency_symbol", str, "")
        currency = _take(fields, "currency", str, "") or _CURRENCIES.get(sign, sign) or None
    whole = plain and not currency and _whole_amounts(fields, variant, actions)
    amounts, decimals = (whole, 0) if whole else _amounts(fields, _BETS[variant], actions, currency)
    stacks, antes, blinds, finishing, bets, rake = amounts
    count = len(stacks)
    if currency and fields.get("venue") == "Ongame Network" and "_rules" not in fields:
        antes, blinds = _short_posts_dead(antes, blinds)
    trimmed = _take(fields, "ante_trimming_status", bool, False)
    if not trimmed and antes.count(antes[0]) == count:
        # Equal antes that all can pay make the same pots either way.
        trimmed = not antes[0] or all(stack is None or stack >= antes[0] for stack in stacks)
    terms = _new_tuple(Terms, (variant, antes, blinds, bets, trimmed))
    if "_rules" in fields:
        rules, setup, source = _own_terms(fields, terms, stacks, plugins, source)
    else:
        rules, setup = read_terms(terms)
    return new_history(
        id=name,
        players=_players(fields, count),
        stacks=stacks,
        button=count - 1,
        rules=rules,
        setup=setup,
        steps=_steps(actions, decimals, count, source),
        decimals=decimals,
        currency=currency,
        tournament=_take(fields, "_tournament", bool, False) or "level" in fields,
        finishing_stacks=finishing or None,
        rake=rake[0] if rake else None,
        details=fields,
        _source=source,
    )


def _short_posts_dead(
    antes: tuple[int, ...], blinds: tuple[int, ...]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Ongame's missed small blinds are written as live posts, but its stacks show them dead."""
    dead = [-blind if 0 < -blind < max(blinds) else 0 for blind in blinds]
    return tuple(map(add, antes, dead)), tuple(map(add, blinds, dead))


def _take(fields: Fields, name: str, kind: type, default: Any = None) -> Any:
    value = fields.pop(name, default)
    if type(value) is not kind:
        if value is None:
            raise malformed(f"{name} is missing")
        wanted = {str: "text", tuple: "an array", bool: "true or false", dict: "a table"}
        raise malformed(f"{name} must be {wanted.get(kind, 'a whole number')}, not {quoted(value)}")
    return value


def _all_text(values: tuple[Any, ...]) -> bool:
    return _STR.issuperset(map(type, values))


def _players(fields: Fields, count: int) -> tuple[str, ...]:
    if "players" not in fields:
        return tuple(f"p{seat}" for seat in range(1, count + 1))
    players: tuple[str, ...] = _take(fields, "players", tuple)
    if len(players) != count or not _all_text(players):
        raise malformed(f"players must be {count} names, one for each stack")
    return players


def _whole_amounts(
    fields: Fields, variant: str, actions: tuple[str, ...]
) -> list[tuple[Any, ...]] | None:
    """What ``_amounts`` would give, for the common hand whose amounts are plain integers."""
    written = "".join(actions)
    if variant == "FT" or "." in written or "," in written or not _OWN_AMOUNTS.isdisjoint(fields):
        return None
    try:
        stacks, antes, blinds = fields[_ARRAYS[0]], fields[_ARRAYS[1]], fields[_ARRAYS[2]]
        finishing, bet, count = fields.get(_ARRAYS[3]) or stacks, fields["min_bet"], len(stacks)
        if not (
            type(sum(stacks + antes + blinds + finishing)) is type(bet) is int
            and 2 <= count == len(antes) == len(blinds) == len(finishing) <= MAX_PLAYERS
            and min(stacks) > 0 <= min(finishing)
        ):
            return None
    except (KeyError, TypeError):
        return None
    del fields[_ARRAYS[0]], fields[_ARRAYS[1]], fields[_ARRAYS[2]], fields["min_bet"]
    return [stacks, antes, blinds, fields.pop(_ARRAYS[3], ()), (bet,), ()]


def _amounts(
    fields: Fields, bets: tuple[str, ...], actions: tuple[str, ...], currency: str | None
) -> tuple[list[tuple[Any, ...]], int]:
    """The four arrays, the bets and the rake in chips; and how many decimals make a chip."""
    arrays = [_take(fields, name, tuple) for name in _ARRAYS[:3]]
    count = len(arrays[0])
    arrays.append(_take(fields, _ARRAYS[3], tuple, ()))
    if not 2 <= count <= MAX_PLAYERS:
        refusal = malformed if count < 2 else too_large
        raise refusal(f"starting_stacks must list 2 to {MAX_PLAYERS} players, not {count}")
    for name, array in zip(_ARRAYS, arrays, strict=True):
        if len(array) != count and (array or name != _ARRAYS[3]):
            reason = f"{name} has {len(array)} amounts, and starting_stacks has {count}"
            raise malformed(f"{reason}; {_toml.NO_COMMAS}")
    arrays.append(tuple([fields.pop(name, None) for name in bets]))
    arrays.append((fields.pop("_rake"),) if "_rake" in fields else ())
    names = [*_ARRAYS, " and ".join(bets), "_rake"]
    fine = [_fine(name, array) for name, array in zip(names, arrays, strict=True)]
    decimals = _decimals(fields, sum(fine, ()), actions, currency)
    chip = FINE // 10**decimals
    arrays = [tuple([amount and amount // chip for amount in array]) for array in fine]
    if 0 in arrays[0]:
        raise malformed("starting_stacks must all be more than 0")
    return arrays, decimals


def _fine(name: str, array: tuple[Any, ...]) -> tuple[int | None, ...]:
    if None in array:
        raise malformed(f"{name} must be given")
    unknown = name.endswith("stacks")
    amounts = [
        None if unknown and isinstance(x, Decimal) and x.is_infinite() and x > 0
        else from_number(x, name)
        for x in array
    ]  # fmt: skip
    if name != "blinds_or_straddles" and any(amount and amount < 0 for amount in amounts):
        raise malformed(f"{name} cannot be negative")
    return tuple(amounts)


def _decimals(
    fields: Fields, amounts: tuple[int | None, ...], actions: tuple[str, ...], currency: str | None
) -> int:
    wagers = []
    for action in actions:
        if "." in action or "," in action:
            try:
                wagers.append(_FINEST[action].amount)
            except HistoryError:
                continue  # It is reported with its line when the steps are read.
    needed = decimals_of([*wagers, *filter(None, amounts)])
    if "_decimals" not in fields and "_rules" not in fields:
        return max(needed, CENTS if currency else 0)
    stated: int = _take(fields, "_decimals", int, 0)
    if not needed <= stated <= MAX_DECIMALS:
        raise malformed(f"_decimals is {quoted(stated)}, but the amounts have {needed}")
    return stated


def _steps(actions: tuple[str, ...], decimals: int, count: int, source: Source) -> tuple[Step, ...]:
    steps: list[Step] = []
    try:
        steps.extend(map(notation(count, decimals, source.has_own_steps).__getitem__, actions))
    except HistoryError as error:
        at = len(steps)
        reason = f"action {at}, {quoted(actions[at])}: {error.reason}"
        line = source.lines(len(actions))[at]
        raise HistoryError(HistoryError.Code(error.code), reason, line=line) from None
    return tuple(steps)


def _with_own_actions(
    actions: tuple[str, ...], own: tuple[Any, ...], source: Source
) -> tuple[tuple[str, ...], Source]:
    """Put back the steps that the format has no words for, each at its index."""
    standard = zip(actions, source.lines(len(actions)), strict=True)
    merged: list[tuple[str, int]] = []
    for entry in own:
        match entry:
            case (int(index), str(action)) if len(merged) <= index < len(actions) + len(own):
                merged += islice(standard, index - len(merged))
                merged.append((action, merged[-1][1] if merged else source.line or 1))
            case _:
                reason = "_actions holds an index and an action, in rising order, not"
                raise malformed(f"{reason} {quoted(entry)}")
    merged += standard
    lines = tuple(line for _, line in merged)
    source = source._replace(step_lines=lines, has_own_steps=True)
    return tuple(action for action, _ in merged), source


@lru_cache(maxsize=256)
def _plain_rules(text: str) -> Rules:
    return Rules.from_toml(text)


def _own_terms(
    fields: Fields,
    terms: Terms,
    stacks: tuple[int | None, ...],
    plugins: Mapping[str, type] | None,
    source: Source,
) -> tuple[Rules, Setup, Source]:
    """The whole rules, from a file that this library wrote. The standard fields must agree."""
    text, table = _take(fields, "_rules", str), _take(fields, "_setup", dict, {})
    try:
        rules = Rules.from_toml(text, plugins=plugins) if plugins else _plain_rules(text)
        setup = setup_from_table(table)
        implied = terms_of(rules, setup, stacks)
    except (PokerError, TypeError) as error:
        raise malformed(f"_rules and _setup cannot be played: {error}") from None
    if implied[:4] != terms[:4]:
        fault = Violation(
            code=Violation.Code.WRONG_BLINDS,
            at=0,
            line=source.line,
            message="the variant, antes, blinds or bets differ from those in _rules",
            expected="the same stakes in both",
            rule="a record must agree with itself",
        )
        source = source._replace(contradictions=(fault,))
    return rules, setup, source
