"""Write one hand as PHH. What the format has no field for goes into fields of our own."""

from __future__ import annotations

import re
from contextlib import suppress
from decimal import Decimal
from typing import Any

from ....hand import Hand, Phase, Setup
from ....hand._internal import board_due, mucked_seats
from ....rules import Rules
from ..._errors import HistoryError
from ..._money import MAX_DIGITS, TOO_MANY, to_decimal
from ..._record import History
from ..._replay import Replay, Result, checked
from ..._setups import reseated
from ..._step import FORCED_BETS, PAYMENTS, PLAYS, Step, StepKind, padded, spell
from .._format import Plugins
from ._actions import OWN_VERBS
from ._fields import is_ours, written
from ._terms import Terms, bet_fields, read_terms, setup_to_table, terms_of

_VERBS = {
    StepKind.FOLD: "f",
    **dict.fromkeys((StepKind.CHECK, StepKind.CALL, StepKind.CHECK_OR_CALL), "cc"),
    **dict.fromkeys((StepKind.BET, StepKind.RAISE, StepKind.BET_OR_RAISE), "cbr"),
    **dict.fromkeys((StepKind.SHOW, StepKind.MUCK), "sm"),
    **{kind: verb for verb, kind in OWN_VERBS.items()},
}
_SIZED = ("cbr", "withheld", "cash_out", "adds", "transfer")
#: Details that hold one value for each player.
_BY_PLAYER = ("seats", "winnings", "time_banks")
#: The names that a detail may have: PHH's optional fields, and the user's own.
_DETAIL = re.compile(
    "author|event|url|venue|address|city|region|postal_code|country|day|month|year|hand|level|seats"
    "|seat_count|table|winnings|time(_zone|_zone_abbreviation|_limit|_banks)?|_.*",
    re.DOTALL,
)


def write_hand(history: History, plugins: Plugins) -> str:
    result = checked(history)
    history = result.history
    _check_payments_survive(result)
    if any(stack and stack >= TOO_MANY // 100 for stack in history.stacks):
        reason = f"a file's amounts are limited to {MAX_DIGITS} digits"
        raise history._error(HistoryError.Code.INEXPRESSIBLE, reason)
    count = len(history.players)
    order = [(history.button + 1 + place) % count for place in range(count)]
    order = [player for player in order if player not in history.sitting_out]
    stacks = tuple(history.stacks[player] for player in order)
    setup = reseated(history.setup, order)
    terms = terms_of(history.rules, setup, stacks)
    actions, own_actions = _actions(history, order)

    def money(*amounts: int | None) -> list[Decimal]:
        return [Decimal("inf") if x is None else to_decimal(x, history.decimals) for x in amounts]

    fields: dict[str, Any] = {
        "variant": terms.variant,
        "ante_trimming_status": terms.trimmed,
        "antes": money(*terms.antes),
        "blinds_or_straddles": money(*terms.blinds),
        **dict(zip(bet_fields(terms.variant), money(*terms.bets), strict=True)),
        "starting_stacks": money(*stacks),
        "actions": actions,
        "players": [history.players[player] for player in order],
    }
    if finishing := _finishing_stacks(result):
        fields["finishing_stacks"] = money(*(finishing[player] for player in order))
    if history.currency:
        is_code = history.currency.isalpha()
        fields["currency" if is_code else "currency_symbol"] = history.currency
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
    own = {key: value for key, value in own.items() if value}
    if history.rake is not None:
        own = {"_rake": money(history.rake)[0], **own}
    for key, value in _details(history, order).items():
        # An author's field must neither be lost to one of ours, nor be read back as ours.
        fields[f"{key}_" if key in own or is_ours(key, value) else key] = value
    return written(fields | own)


def _check_payments_survive(result: Result) -> None:
    """PHH lists no payments, so those of a hand that is cut off would turn into the engine's."""
    history, hand = result.history, result.hand
    paid = sum(step.amount for step in history.steps if step.kind in PAYMENTS)
    if result.net is None and paid and hand and (paid != hand.total_pot or not hand.is_over):
        reason = f"{result.unfinished}, and PHH cannot hold the payments that it states"
        raise history._error(HistoryError.Code.UNFINISHED, reason)


def _implies(terms: Terms, rules: Rules, setup: Setup) -> bool:
    """Whether the standard fields say it all."""
    with suppress(HistoryError):
        return read_terms(terms) == (rules, setup)
    return False


def _finishing_stacks(result: Result) -> list[int | None] | None:
    """Stated only where the record has a result: an unknown rake must not turn into none."""
    history = result.history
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
    run = Replay(history)
    hand, as_is = run.hand, history._source.customs.lists_the_deal
    actions = [] if as_is else _deal(hand, order)
    spoken: set[Step] = set()
    for at in run.each_step():
        step, kind = history.steps[at], history.steps[at].kind
        own = kind in OWN_VERBS.values()
        if kind is StepKind.BOARD:
            own = hand.cards_due > 0 and board_due(hand) > 0 and bool(hand.board)
        elif kind is StepKind.FOLD and step.player != hand.to_act and not as_is:
            step, own = Step(StepKind.FORFEIT, step.player), True
        elif kind is StepKind.FOLD and hand.phase is Phase.SHOWDOWN:
            step = Step(StepKind.MUCK, step.player)
        elif kind in (StepKind.SHOW, StepKind.MUCK) and not as_is:
            # Rooms repeat a show for each run, and list cards that a folded player turned up.
            if (word := Step(kind, step.player, cards=step.cards)) in spoken:
                continue
            spoken.add(word)
            own = step.player not in hand.live or (hand.is_over and kind is StepKind.SHOW)
        elif kind in PLAYS and step.player != hand.to_act and kind is not StepKind.FOLD:
            step = Step(StepKind.CHECK_OR_CALL, step.player)
        elif kind in (*FORCED_BETS, StepKind.REFUND, StepKind.COLLECT):
            continue
        if kind is not StepKind.HOLE or as_is:
            actions.append((_action(history, step, order), own))
    if not as_is and not run.unfinished:
        # What the showdown took for granted has to be said.
        said = {step.player for step in history.steps if step.kind is StepKind.FOLD}
        said |= {step.player for step in spoken}
        words = [Step(StepKind.SHOW, shown.seat, cards=shown.cards) for shown in hand.shown]
        words += [Step(StepKind.MUCK, seat) for seat in mucked_seats(hand)]
        actions += [(_action(history, s, order), False) for s in words if s.player not in said]
    standard = [text for text, own in actions if not own]
    return standard, [(index, text) for index, (text, own) in enumerate(actions) if own]


def _deal(hand: Hand, order: list[int]) -> list[tuple[str, bool]]:
    """PHH deals to everyone first, so cards that came to light later are moved up."""
    count = hand.variant.hole_cards
    return [
        (f"d dh p{place} {spell(padded(hand.hole_cards[player], count), '')}", False)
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
        kept = history.rules.variant_of(history.setup.bomb_pot).kept
        words = [who, "sm", spell(padded(step.cards, kept), "") if cards else "-"]
    elif step.kind is StepKind.DISCARD:
        words = [who, "sd", cards]
    else:
        words = [who, verb] if verb else []
        words += [history._spell(step.amount)] * (verb in _SIZED)
    return " ".join(words + ["#", step.note] * bool(step.note))
