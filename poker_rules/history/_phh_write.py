"""Write one hand as PHH. What the format has no field for goes into fields of our own."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any

from ..hand import Setup
from ..hand._internal import board_due, mucked_seats
from ..rules import Rules
from ._errors import HistoryError
from ._money import MAX_DIGITS, TOO_MANY, to_decimal
from ._phh_actions import OWN_VERBS
from ._phh_terms import Terms, read_terms, reseated, setup_to_table, terms_of
from ._record import History
from ._replay import Replay
from ._settle import Result, checked
from ._step import FORCED_BETS, PLAYS, Step, StepKind, spell
from ._toml_write import dump_field

_VERBS = {
    StepKind.FOLD: "f",
    **dict.fromkeys((StepKind.CHECK, StepKind.CALL, StepKind.CHECK_OR_CALL), "cc"),
    **dict.fromkeys((StepKind.BET, StepKind.RAISE, StepKind.BET_OR_RAISE), "cbr"),
    **dict.fromkeys((StepKind.SHOW, StepKind.MUCK), "sm"),
    **{kind: verb for verb, kind in OWN_VERBS.items()},
}
_SIZED = ("cbr", "withheld", "cash_out", "adds")
#: Details that hold one value for each player.
_BY_PLAYER = ("seats", "winnings", "time_banks")
#: The names that a detail may have: PHH's optional fields, and the user's own.
_DETAIL = re.compile(
    "author|event|url|venue|address|city|region|postal_code|country|day|month|year|hand|level|seats"
    "|seat_count|table|winnings|time(_zone|_zone_abbreviation|_limit|_banks)?|_.*",
    re.DOTALL,
)


def write_hand(history: History, plugins: Mapping[str, type] | None) -> str:
    _, result = checked(history)
    if any(stack and stack >= TOO_MANY // 100 for stack in history.stacks):
        reason = f"a file's amounts are limited to {MAX_DIGITS} digits"
        raise history._error(HistoryError.Code.INEXPRESSIBLE, reason)
    count = len(history.players)
    order = [(history.button + 1 + place) % count for place in range(count)]
    order = [player for player in order if player not in history.sitting_out]
    stacks = tuple(history.stacks[player] for player in order)
    setup = reseated(history.setup, order.index, order)
    terms = terms_of(history.rules, setup, stacks)
    actions, own_actions = _actions(history, order)

    def money(*amounts: int | None) -> list[Decimal]:
        return [Decimal("inf") if x is None else to_decimal(x, history.decimals) for x in amounts]

    names = ("small_bet", "big_bet") if terms.variant == "FT" else ("min_bet",)
    fields: dict[str, Any] = {
        "variant": terms.variant,
        "ante_trimming_status": terms.trimmed,
        "antes": money(*terms.antes),
        "blinds_or_straddles": money(*terms.blinds),
        **dict(zip(names, money(*terms.bets), strict=True)),
        "starting_stacks": money(*stacks),
        "actions": actions,
        "players": [history.players[player] for player in order],
    }
    if finishing := _finishing_stacks(history, result):
        fields["finishing_stacks"] = money(*(finishing[player] for player in order))
    if history.currency:
        is_code = history.currency.isalpha()
        fields["currency" if is_code else "currency_symbol"] = history.currency
    fields |= _details(history, order)
    if history.rake is not None:
        fields["_rake"] = money(history.rake)[0]
    own = {
        "_tournament": history.tournament,
        "_sitting_out": [
            {"name": history.players[player], "stack": money(history.stacks[player])[0]}
            for player in history.sitting_out
        ],
        "_actions": own_actions,
        "_decimals": history.decimals,
    }
    if not _implies(terms, history.rules, setup):
        own |= {"_rules": history.rules.to_toml(plugins=plugins), "_setup": setup_to_table(setup)}
    fields |= {key: value for key, value in own.items() if value}
    return "".join(f"{dump_field(key, value)}\n" for key, value in fields.items())


def _implies(terms: Terms, rules: Rules, setup: Setup) -> bool:
    """Whether the standard fields say it all."""
    with suppress(HistoryError):
        return read_terms(terms) == (rules, setup)
    return False


def _finishing_stacks(history: History, result: Result) -> list[int | None] | None:
    """Stated only where the record has a result: an unknown rake must not turn into none."""
    if result.net is None or (history.finishing_stacks is None and history.pot is None):
        return None
    pairs = zip(history.stacks, result.net, strict=True)
    return [None if stack is None else stack + net for stack, net in pairs]


def _details(history: History, order: list[int]) -> dict[str, Any]:
    details = {}
    for key, value in history.details.items():
        if key in _BY_PLAYER and isinstance(value, tuple) and len(value) == len(history.players):
            value = [value[player] for player in order]
        elif key == "hand" and isinstance(value, str) and value.isascii() and value.isdigit():
            value = int(value) if len(value) < 19 and str(int(value)) == value else value
        details[key if _DETAIL.fullmatch(key) else f"_{key}"] = value
    if "hand" not in details and history.id != "1":
        details["hand"] = history.id
    return details


def _actions(history: History, order: list[int]) -> tuple[list[str], list[tuple[int, str]]]:
    """The standard actions; and our own, each with its index among them all."""
    written = _deal(history, order)
    run = Replay(history)
    hand, shown, from_phh = run.hand, set(), history._source.format == "phh"
    dealt = 0
    for at in run.each_step():
        step, kind = history.steps[at], history.steps[at].kind
        own = kind in OWN_VERBS.values()
        if kind is StepKind.BOARD:
            own = hand.cards_due > 0 and board_due(hand) > 0 and dealt >= 3
            dealt += len(step.cards)
        elif kind is StepKind.FOLD and step.player != hand.to_act and not from_phh:
            step, own = Step(StepKind.FORFEIT, step.player), True
        elif kind is StepKind.FOLD and hand.phase == "showdown":
            step = Step(StepKind.MUCK, step.player)
        elif kind in (StepKind.SHOW, StepKind.MUCK) and not from_phh:
            # Rooms repeat a show for each run, and list cards that a folded player turned up.
            if (kind, step.player, step.cards) in shown:
                continue
            shown.add((kind, step.player, step.cards))
            own = step.player not in hand.live or (hand.is_over and kind is StepKind.SHOW)
        elif kind in PLAYS and step.player != hand.to_act and kind is not StepKind.FOLD:
            step = Step(StepKind.CHECK_OR_CALL, step.player)
        elif kind in (*FORCED_BETS, StepKind.REFUND, StepKind.COLLECT):
            continue
        if kind is not StepKind.HOLE or from_phh:
            written.append((_action(history, step, order), own))
    if not from_phh and not run.unfinished:
        spoke = {player for _, player, _ in shown}
        silent = [seat for seat in mucked_seats(hand) if seat not in spoke]
        folded = {step.player for step in history.steps if step.kind is StepKind.FOLD}
        written += [(f"p{order.index(p) + 1} sm", False) for p in silent if p not in folded]
    standard = [text for text, own in written if not own]
    return standard, [(index, text) for index, (text, own) in enumerate(written) if own]


def _deal(history: History, order: list[int]) -> list[tuple[str, bool]]:
    """PHH deals to everyone first, so cards that came to light later are moved up."""
    if history._source.format == "phh":
        return []
    holes = Replay(history).hand.hole_cards
    return [
        (f"d dh p{place} {spell((*holes[player], None, None)[:2], '')}", False)
        for place, player in enumerate(order, 1)
    ]


def _action(history: History, step: Step, order: list[int]) -> str:
    who = "d" if step.player is None else f"p{order.index(step.player) + 1}"
    cards, verb = spell(step.cards, ""), _VERBS.get(step.kind)
    if step.kind is StepKind.HOLE:
        words = ["d", "dh", who, cards]
    elif step.kind is StepKind.BOARD:
        words = ["d", "db", cards]
    elif step.kind is StepKind.SHOW:
        words = [who, "sm", cards + "??" * (len(step.cards) == 1) or "-"]
    else:
        words = [who, verb] if verb else []
        words += [history._spell(step.amount)] * (verb in _SIZED)
    return " ".join(words + ["#", step.note] * bool(step.note))
