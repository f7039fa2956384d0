"""Read the hands in a piece of PHH."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from itertools import chain
from operator import add
from typing import Any

from ...._util import quoted
from ....errors import PokerError
from ....hand import Setup
from ....rules import Rules
from ..._customs import Customs
from ..._errors import HistoryError, Violation, malformed, too_large, unsupported
from ..._money import CENTS, FINE, MAX_DECIMALS, SYMBOLS, TOO_MANY, decimals_of, from_number
from ..._record import History, Source
from ..._step import MAX_PLAYERS, Step
from .._format import Piece, Plugins, check_length
from ._actions import Notation, notation
from ._fields import OURS, is_ours
from ._terms import GAMES, Terms, bet_fields, read_terms, setup_from_table, terms_of
from ._toml import NO_COMMAS, ActionLines, Place, first_key, frozen, parse_hand

Fields = dict[str, Any]

CUSTOMS = Customs(lists_posts=False, lists_the_deal=True, lists_the_showdown=True)
_WITH_RULES = replace(CUSTOMS, states_its_rules=True)

_OTHER_GAMES = {
    "F7S": "seven-card stud",
    "F7S/8": "seven-card stud eight or better",
    "FR": "razz",
    "N2L1D": "deuce-to-seven single draw",
    "F2L3D": "deuce-to-seven triple draw",
    "FB": "badugi",
}
_ARRAYS = ("starting_stacks", "antes", "blinds_or_straddles", "finishing_stacks")
_CURRENCIES = {sign: code for code, sign in SYMBOLS.items()}
_FINEST = Notation(MAX_PLAYERS, MAX_DECIMALS, own=True)
_INT, _STR = {int}, {str}


def read(piece: Piece, plugins: Plugins) -> Iterator[History | HistoryError]:
    place = Place(piece.content, piece.line)
    try:
        check_length(place.text)
        hands = _hands(parse_hand(place.text, piece.line - 1))
    except HistoryError as error:
        error.hand = first_key(place.text)
        raise
    for key, fields in hands.items():
        number = fields.get("hand")
        label = type(number) is str or (type(number) is int and abs(number) < TOO_MANY)
        name = key if key is not None else str(number) if label else "1"
        here = place.of_table(key) if key and len(hands) > 1 else place
        try:
            yield _read_hand(fields, name, piece.file, here, plugins)
        except HistoryError as error:
            # A message about a field starts with its name.
            field = error.reason.partition(" ")[0]
            error.line = error.line or (here.line_of(field) if field.isidentifier() else here.line)
            error.hand = name
            yield error


def _hands(document: Fields) -> dict[str | None, Fields]:
    """The hands by key. A document that is itself a hand has none."""
    hands: dict[str | None, Fields] = {}
    for key, table in document.items():
        if key.startswith("_") and not (type(table) is dict and "variant" in table):
            continue  # the author's own
        if type(table) is not dict or "variant" in document:
            return {None: document}
        if "variant" in table or not table or any(not field.startswith("_") for field in table):
            if hands and "variant" not in table and dict in map(type, table.values()):
                raise malformed(f"the table {quoted(key)} is not a hand of its own")
            hands[key] = table
    return hands


def _read_hand(
    fields: Fields, name: str, file: str | None, place: Place, plugins: Plugins
) -> History:
    """Take out the fields that the record has a place for. What is left is its details."""
    ours = {key: fields.pop(key) for key in OURS & fields.keys() if is_ours(key, fields[key])}
    game = _game(_take(fields, "variant", str))
    actions = list(_take(fields, "actions", list))
    if not _STR.issuperset(map(type, actions)):
        raise malformed("actions must all be text")
    lines = ActionLines(place, _insert_own_actions(actions, ours.get("_actions", ())))
    sign = _take(fields, "currency_symbol", str, "")
    currency = _take(fields, "currency", str, "") or _CURRENCIES.get(sign, sign) or None
    amounts, decimals = _amounts(fields, ours, game, actions, currency)
    stacks, antes, blinds, finishing, bets, rake = amounts
    count = len(stacks)
    if currency and fields.get("venue") == "Ongame Network" and "_rules" not in ours:
        antes, blinds = _short_posts_dead(antes, blinds)
    trimmed = _take(fields, "ante_trimming_status", bool, False)
    if not trimmed and antes.count(antes[0]) == count:
        # Equal antes that all can pay make the same pots either way.
        trimmed = not antes[0] or all(stack is None or stack >= antes[0] for stack in stacks)
    terms = Terms(game, antes, blinds, bets, trimmed)
    source = Source(CUSTOMS, file, place.line, lines)
    if "_rules" in ours:
        rules, setup, source = _own_terms(fields, ours["_rules"], terms, stacks, plugins, source)
    else:
        rules, setup = read_terms(terms)
    return History(
        id=name,
        players=_players(fields, count),
        stacks=stacks,
        button=count - 1,
        rules=rules,
        setup=setup,
        steps=_steps(actions, notation(count, decimals, "_actions" in ours), lines),
        decimals=decimals,
        currency=currency,
        tournament=ours.get("_tournament", False) or "level" in fields,
        finishing_stacks=finishing or None,
        rake=rake[0] if rake else None,
        details=frozen(fields),
        _source=source,
    )


def _game(written: str) -> str:
    code = written.strip().upper()
    if code in GAMES:
        return code
    if not re.fullmatch("[A-Z0-9/]{2,8}", code):
        raise malformed(f"variant must be a game's code, such as NT, not {quoted(code)}")
    raise unsupported(_OTHER_GAMES.get(code, code))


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
        wanted = {str: "text", list: "an array", bool: "true or false", dict: "a table"}
        raise malformed(f"{name} must be {wanted[kind]}, not {quoted(value)}")
    return value


def _players(fields: Fields, count: int) -> tuple[str, ...]:
    if "players" not in fields:
        return tuple(f"p{seat}" for seat in range(1, count + 1))
    players = _take(fields, "players", list)
    if len(players) != count or not _STR.issuperset(map(type, players)):
        raise malformed(f"players must be {count} names, one for each stack")
    return tuple(players)


def _amounts(
    fields: Fields, ours: Fields, game: str, actions: list[str], currency: str | None
) -> tuple[list[tuple[Any, ...]], int]:
    """The four arrays, the bets and the rake in chips; and how many decimals make a chip."""
    arrays = [_take(fields, name, list) for name in _ARRAYS[:3]]
    arrays.append(_take(fields, _ARRAYS[3], list, []))
    count = len(arrays[0])
    if not 2 <= count <= MAX_PLAYERS:
        refusal = malformed if count < 2 else too_large
        raise refusal(f"starting_stacks must list 2 to {MAX_PLAYERS} players, not {count}")
    for name, array in zip(_ARRAYS, arrays, strict=True):
        if len(array) != count and (array or name != _ARRAYS[3]):
            reason = f"{name} has {len(array)} amounts, and starting_stacks has {count}"
            raise malformed(f"{reason}; {NO_COMMAS}")
    bets = bet_fields(game)
    arrays.append([fields.pop(name, None) for name in bets])
    arrays.append([ours["_rake"]] if "_rake" in ours else [])
    wagers, every = _fractional_wagers(actions), [*chain(*arrays)]
    whole = _INT.issuperset(map(type, every)) and 0 <= min(every) <= max(every) < TOO_MANY
    decimals = 0
    if wagers or currency or "_decimals" in ours or not whole:
        names = [*_ARRAYS, " and ".join(bets), "_rake"]
        fine = [_fine(name, array) for name, array in zip(names, arrays, strict=True)]
        decimals = _decimals(ours, decimals_of([*wagers, *filter(None, chain(*fine))]), currency)
        chip = FINE // 10**decimals
        arrays = [[amount and amount // chip for amount in array] for array in fine]
    if 0 in arrays[0]:
        raise malformed("starting_stacks must all be more than 0")
    return list(map(tuple, arrays)), decimals


def _fine(name: str, array: list[Any]) -> list[int | None]:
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
    return amounts


def _fractional_wagers(actions: list[str]) -> list[int]:
    wagers, written = [], "".join(actions)
    for action in actions if "." in written or "," in written else ():
        if "." in action or "," in action:
            try:
                wagers.append(_FINEST[action].amount)
            except HistoryError:
                continue  # It is reported with its line when the steps are read.
    return wagers


def _decimals(ours: Fields, needed: int, currency: str | None) -> int:
    if "_decimals" not in ours and "_rules" not in ours:
        return max(needed, CENTS if currency else 0)
    stated: int = ours.get("_decimals", 0)
    if not needed <= stated <= MAX_DECIMALS:
        raise malformed(f"_decimals is {quoted(stated)}, but the amounts have {needed}")
    return stated


def _steps(actions: list[str], known: Notation, lines: ActionLines) -> tuple[Step, ...]:
    steps: list[Step] = []
    try:
        steps.extend(map(known.__getitem__, actions))
    except HistoryError as error:
        at = len(steps)
        reason = f"action {at}, {quoted(actions[at])}: {error.reason}"
        raise HistoryError(HistoryError.Code(error.code), reason, line=lines[at]) from None
    return tuple(steps)


def _insert_own_actions(actions: list[str], own: list[tuple[int, str]]) -> tuple[int, ...]:
    """Put back the steps that the format has no words for, and return their indexes."""
    last = -1
    for index, action in own:
        if not last < index <= len(actions):
            reason = "_actions holds an index and an action, in rising order, not"
            raise malformed(f"{reason} {quoted([index, action])}")
        actions.insert(last := index, action)
    return tuple([index for index, _ in own])


_plain_rules = lru_cache(maxsize=256)(Rules.from_toml)


def _own_terms(
    fields: Fields,
    text: str,
    terms: Terms,
    stacks: tuple[int | None, ...],
    plugins: Plugins,
    source: Source,
) -> tuple[Rules, Setup, Source]:
    """The whole rules, from a file that this library wrote. The standard fields must agree."""
    table = _take(fields, "_setup", dict, {})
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
    return rules, setup, source._replace(customs=_WITH_RULES)
