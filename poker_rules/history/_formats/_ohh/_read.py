"""Read one hand of Open Hand History JSON."""

from __future__ import annotations

import datetime
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import Any

from ...._util import quoted
from ....rules import Variant
from ..._customs import Customs
from ..._errors import HistoryError, malformed, too_large, unsupported
from ..._money import CENTS, FINE, MAX_DIGITS, SYMBOLS, from_number, from_text, to_text
from ..._record import History
from ..._step import PLAYS, Cards, StepKind, cards_of
from .._draft import Draft
from .._finish import finish
from .._format import Piece, Plugins, check_length, check_nesting, split

# PokerNow's converter leaves a dead button where it last was.
CUSTOMS = Customs(blinds_place_the_button=True)

_START = re.compile(r'\{\s{0,1000}+"ohh"\s{0,1000}+:')

_DECODER = json.JSONDecoder(parse_float=Decimal, parse_constant=Decimal)
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"?')
_WHOLE = re.compile(r"([0-9]{1,9})(?:\.0+)?")
_ACTION = re.compile(r'"action"\s*:')
_POTS = re.compile(r'"pots"\s*:')
_STREETS = {"preflop": None, "flop": 0, "turn": 3, "river": 4, "showdown": None}
_KINDS = {
    "dealt cards": StepKind.HOLE,
    "dealt card": StepKind.HOLE,
    "shows cards": StepKind.SHOW,
    "mucks cards": StepKind.MUCK,
    "post ante": StepKind.ANTE,
    "post sb": StepKind.SMALL_BLIND,
    "post bb": StepKind.BIG_BLIND,
    "straddle": StepKind.STRADDLE,
    "post dead": StepKind.DEAD_POST,
    "post extra blind": StepKind.POST,
    "fold": StepKind.FOLD,
    "check": StepKind.CHECK,
    "call": StepKind.CALL,
    "bet": StepKind.BET_OR_RAISE,
    "raise": StepKind.BET_OR_RAISE,
    "add to pot": StepKind.HOUSE_CHIPS,
    "added to pot": StepKind.HOUSE_CHIPS,
    **dict.fromkeys(("sits down", "stands up", "added chips", "add to stack"), StepKind.NOTE),
    **dict.fromkeys(("payout", "player adjustment"), StepKind.NOTE),
}
_GAMES = {
    **dict.fromkeys(("holdem", "texasholdem", "shortdeck"), Variant()),
    **dict.fromkeys(("omaha", "omahahi"), Variant(4, must_play=2)),
    "omahahilo": Variant(4, must_play=2, low=8),
}
_EXTRA = {StepKind.SMALL_BLIND: StepKind.DEAD_POST, StepKind.BIG_BLIND: StepKind.POST}

Json = dict[str, Any]


def find(head: str) -> int | None:
    return next(_starts(head), None)


def cut(chunks: Iterator[str], line: int) -> Iterator[tuple[int, str]]:
    return split(chunks, line, _starts)


def _starts(text: str) -> Iterator[int]:
    return (match.start() for match in _START.finditer(text))


def read(piece: Piece, plugins: Plugins) -> Iterator[History]:
    """Yield the hand; then refuse what follows it, if that is more JSON."""
    text = piece.content
    with Draft(CUSTOMS, piece.file, piece.line, str(piece.number)) as draft:
        end = _read_hand(text, draft)
        history = finish(draft)
    yield history
    if (stray := text.find("{", end)) >= 0:
        line = piece.line + text.count("\n", 0, stray)
        raise malformed('this object does not start with "ohh"', line)


def _read_hand(text: str, draft: Draft) -> int:
    """Fill in the draft, and return where the hand's JSON ends."""
    first = draft.line
    check_length(text)
    check_nesting(text, _STRING)
    try:
        document, end = _DECODER.raw_decode(text, len(text) - len(text.lstrip()))
    except json.JSONDecodeError as error:
        raise malformed(f"not valid JSON: {error.msg}", first + error.lineno - 1) from None
    except (ValueError, ArithmeticError):
        raise too_large(f"a number has more than {MAX_DIGITS} digits") from None
    hand = _get(document, "ohh", dict)
    _read_game(hand, draft)
    players = _read_players(hand, draft)
    _read_rounds(hand, draft, players, _lines(_ACTION, text, first))
    draft.line = draft.result_line = next(_lines(_POTS, text, first), first)
    _read_pots(hand, draft, players)
    if draft.variant.must_play:
        # The format has one name for Omaha, however many cards are dealt.
        held = [len(cards) for _, player, _, cards, _, _ in draft.rows if player is not None]
        draft.variant = replace(draft.variant, hole_cards=min(max([4, *held]), 6))
    return end


def _lines(pattern: re.Pattern[str], text: str, line: int) -> Iterator[int]:
    seen = 0
    for match in pattern.finditer(text):
        line += text.count("\n", seen, match.start())
        seen = match.start()
        yield line


def _get(holder: Json, key: str, kind: type, default: Any = None) -> Any:
    value = holder.get(key) if isinstance(holder, dict) else None
    if value is None or (value == "" and default is not None):
        if default is None:
            raise malformed(f'"{key}" is missing')
        return default
    if kind is int and isinstance(value, str | Decimal) and (match := _WHOLE.fullmatch(str(value))):
        return int(match[1])
    if kind is str and type(value) is int:
        return str(value)
    if type(value) is not kind:
        wanted = {int: "a whole number", str: "text", list: "a list", dict: "an object"}
        raise malformed(f'"{key}" must be {wanted.get(kind, "true or false")}, not {quoted(value)}')
    return value


def _objects(holder: Json, key: str) -> list[Json]:
    items: list[Json] = _get(holder, key, list, [])
    if not all(isinstance(item, dict) for item in items):
        raise malformed(f'"{key}" must be a list of objects')
    return items


def _amount(holder: Json, key: str) -> int:
    value = holder.get(key)
    if value is None:
        return 0
    amount = from_text(value) if isinstance(value, str) else from_number(value, f'"{key}"')
    if amount < 0:
        raise malformed(f'"{key}" is negative')
    return amount


def _cards(holder: Json) -> Cards:
    cards = holder.get("cards") or ""
    if isinstance(cards, list) and all(card is None or isinstance(card, str) for card in cards):
        cards = " ".join(card or "??" for card in cards)
    if not isinstance(cards, str):
        raise malformed(f'"cards" must be a list of cards, not {quoted(cards)}')
    return cards_of(cards)


def _read_game(hand: Json, draft: Draft) -> None:
    draft.id = draft.details["hand"] = _get(hand, "game_number", str, draft.id)
    game = _get(hand, "game_type", str)
    spelling = re.sub(r"[\W_]", "", game.lower())
    if spelling not in _GAMES:
        raise unsupported(quoted(game))
    draft.variant, draft.short_deck = _GAMES[spelling], spelling == "shortdeck"
    limit = _get(hand, "bet_limit", dict)
    draft.limit, draft.cap = _get(limit, "bet_type", str).strip().upper(), _amount(limit, "bet_cap")
    if draft.limit not in ("NL", "PL", "FL"):
        raise malformed(f'"bet_type" must be NL, PL or FL, not {quoted(draft.limit)}')
    draft.small_blind = _amount(hand, "small_blind_amount")
    draft.big_blind = _amount(hand, "big_blind_amount")
    draft.ante = _amount(hand, "ante_amount")
    draft.button_seat = _get(hand, "dealer_seat", int)
    draft.tournament = _get(hand, "tournament", bool, False)
    currency = _get(hand, "currency", str, "").upper()
    if not draft.tournament and re.fullmatch("[A-Z]{3}", currency):
        draft.currency = currency
    info = _get(hand, "tournament_info", dict, {})
    for name, value in (
        ("venue", _get(hand, "site_name", str, "")),
        ("table", _get(hand, "table_name", str, "")),
        ("seat_count", _get(hand, "table_size", int, 0)),
        ("event", _get(info, "name", str, "")),
        ("_tournament_id", _get(info, "tournament_number", str, "")),
        ("_buy_in", _buy_in(info, currency)),
    ):
        if value:
            draft.details[name] = value
    with suppress(ValueError, OverflowError):
        start = datetime.datetime.fromisoformat(_get(hand, "start_date_utc", str, ""))
        draft.set_time(start.astimezone(datetime.UTC) if start.tzinfo else start, "UTC")


def _buy_in(info: Json, currency: str) -> str:
    """A tournament's price as rooms write it: ``$10.00+$1.00 USD``."""
    with suppress(HistoryError):
        code = _get(info, "currency", str, currency).upper()
        fields = "buyin_amount", "bounty_fee_amount", "fee_amount"
        prize, bounty, fee = (_amount(info, key) * 10**CENTS // FINE for key in fields)
        if prize:
            parts = (prize, bounty, fee) if bounty else (prize, fee)
            return "+".join(SYMBOLS.get(code, "") + to_text(x, CENTS) for x in parts) + f" {code}"
    return ""


def _read_players(hand: Json, draft: Draft) -> dict[int, int]:
    players = {}
    for entry in _objects(hand, "players"):
        number = _get(entry, "id", int)
        if number in players:
            raise malformed(f"two players have the id {quoted(number)}")
        if entry.get("starting_stack") is None:
            raise malformed('"starting_stack" is missing')
        seat, name = _get(entry, "seat", int), _get(entry, "name", str)
        players[number] = draft.sit(seat, name, _amount(entry, "starting_stack"))
        if _get(entry, "is_sitting_out", bool, False):
            draft.absent.add(players[number])
    return players


def _player(holder: Json, players: dict[int, int]) -> int:
    number = _get(holder, "player_id", int)
    if number not in players:
        raise malformed(f"no player has the id {quoted(number)}")
    return players[number]


def _read_rounds(hand: Json, draft: Draft, players: dict[int, int], lines: Iterator[int]) -> None:
    dealt = [0] * 5
    for entry in _objects(hand, "rounds"):
        street = _get(entry, "street", str).strip().lower()
        if street not in _STREETS:
            raise malformed(f"a flop game has no street {quoted(street)}")
        if (size := _STREETS[street]) is not None and (cards := _cards(entry)):
            # A street that comes again is a further run.
            run = dealt[size]
            draft.deal_board(cards[size:] if size and len(cards) == size + 1 else cards, run, size)
            dealt[size] = run + 1
        for action in _objects(entry, "actions"):
            draft.line = next(lines, draft.line)
            _read_action(action, draft, players)


def _read_action(action: Json, draft: Draft, players: dict[int, int]) -> None:
    name = _get(action, "action", str)
    kind = _KINDS.get(" ".join(name.lower().split()))
    if kind is None:
        raise malformed(f"{quoted(name)} is not an action of this format")
    if kind is StepKind.NOTE:
        who = players.get(_get(action, "player_id", int, -1))
        draft.add(kind, note=name if who is None else f"{draft.names[who]} - {name}")
        return
    amount = _amount(action, "amount")
    if kind is StepKind.HOUSE_CHIPS:
        _add_to_pot(draft, players.get(_get(action, "player_id", int, -1)), amount)
        return
    player, all_in = _player(action, players), _get(action, "is_allin", bool, False)
    if kind in (StepKind.HOLE, StepKind.SHOW, StepKind.MUCK):
        cards = _cards(action)
        draft.add(kind, player, cards=cards if cards or kind is not StepKind.HOLE else (None, None))
    elif kind in (StepKind.FOLD, StepKind.CHECK):
        draft.add(kind, player)
    elif kind is StepKind.BET_OR_RAISE and _only_calls(draft, player, amount, all_in):
        draft.add(StepKind.CALL, player, amount, all_in=all_in)
    elif kind in (StepKind.BET_OR_RAISE, StepKind.STRADDLE):
        # The format gives the chips added, never the total.
        draft.add(kind, player, draft.bets[player] + amount, all_in=all_in)
    else:
        if kind in _EXTRA and kind in draft.posted:
            kind = _EXTRA[kind]
        draft.add(kind, player, amount, all_in=all_in)


def _add_to_pot(draft: Draft, player: int | None, amount: int) -> None:
    """Chips from the house or from a player. A player's are dead money, taken with the antes."""
    draft.add(StepKind.HOUSE_CHIPS if player is None else StepKind.DEAD_POST, player, amount)
    if any(row[0] in PLAYS for row in draft.rows) and player is not None:
        draft.rows.insert(0, draft.rows.pop())
        draft.lines.insert(0, draft.lines.pop())


def _only_calls(draft: Draft, player: int, amount: int, all_in: bool) -> bool:
    """Rooms name an all-in after the button that was pressed, even where it is only a call."""
    total, bet = draft.bets[player] + amount, max(draft.bets)
    return 0 < total <= bet and (all_in or total == bet)


def _read_pots(hand: Json, draft: Draft, players: dict[int, int]) -> None:
    pots = _objects(hand, "pots")
    wins = [win for pot in pots for win in _objects(pot, "player_wins")]
    for win in wins:
        player = _player(win, players)
        won, cash_out = _amount(win, "win_amount"), _amount(win, "cashout_amount")
        # For a player who cashed out, the amount won is what they would have had.
        if won or not cash_out:
            draft.add(StepKind.WITHHELD if cash_out else StepKind.COLLECT, player, won)
        if cash_out:
            draft.add(StepKind.CASH_OUT, player, cash_out)
    if wins:
        fees = [_amount(pot, "rake") + _amount(pot, "jackpot") for pot in pots]
        amounts = [_pot_amount(pot, fee) for pot, fee in zip(pots, fees, strict=True)]
        draft.pot, draft.rake = sum(amounts), sum(fees)
        if len(pots) > 1:
            draft.side_pots = [amount - fee for amount, fee in zip(amounts, fees, strict=True)]


def _pot_amount(pot: Json, fee: int) -> int:
    if pot.get("amount") is not None:
        return _amount(pot, "amount")
    return fee + sum(_amount(win, "win_amount") for win in _objects(pot, "player_wins"))
