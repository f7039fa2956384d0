"""The engine's values as plain data, cut down to the fields that 1.0.0 had.

A later release may add fields and reword messages, so neither is looked at.
"""

from collections.abc import Mapping
from enum import Enum

from poker_rules import Card, HandRank, PokerError

_HAND = (
    "button small_blind_seat big_blind_seat phase street to_act legal_actions starting_stacks "
    "stacks bets total_pot live all_in hole_cards board boards shown payoffs rake bonuses pots"
)
_LEGAL = "can_fold can_check to_call can_raise min_to max_to step"
_TABLE = "names button is_over to_act legal_actions seats standings"
_TABLE_VIEW = f"{_TABLE} name hand hand_number cards board boards pots clock"

_EVENTS = {
    "HandStarted": "button stacks",
    "Posted": "seat kind amount all_in",
    "HoleCardsDealt": "seat cards",
    "Acted": "seat action chips all_in street",
    "Forfeited": "seat",
    "BetReturned": "seat amount",
    "RunsChosen": "seat runs",
    "BoardDealt": "street cards board",
    "Shown": "seat cards",
    "Mucked": "seat",
    "RakeTaken": "pot amount",
    "PotAwarded": "pot board seat amount rank",
    "BonusPaid": "payer payee amount bonus",
    "HandEnded": "stacks payoffs",
    **dict.fromkeys(["SatDown", "ChipsAdded", "Left", "StraddleOffered"], "name seat chips"),
    **dict.fromkeys(["SatIn", "SatOut", "Leaving", "Moved", "TimedOut"], "name seat"),
    **dict.fromkeys(["HandVoided", "RulesChanged"], ""),
    "DrewForButton": "name seat card",
    "NewHand": "hand_number names",
    "ClockChanged": "level_number small_blind big_blind on_break paused",
    "Eliminated": "name seat place",
    "GameEnded": "winners",
}

#: The attributes of each class.
_FIELDS = {
    **_EVENTS,
    "Hand": f"{_HAND} is_over burned cards_due deal_to",
    "View": f"{_HAND} is_over seat cards pot_odds effective_stack",
    "LegalActions": _LEGAL,
    "Action": "kind amount cards",
    "Pot": "amount eligible rake awards_by_board awards",
    "ShownHand": "seat cards ranks best_fives",
    "Table": f"{_TABLE} stacks ledger hands_played can_start_hand rake",
    "Tournament": f"{_TABLE} stacks ledger hands_played can_start_hand clock winner",
    "TableView": _TABLE_VIEW,
    "SeatView": "seat name stack bet status cards shown sitting_out leaving adding owes straddle",
    "Account": "bought_in left_with chips bonuses net",
    "Standing": "place name chips",
    "ClockReading": "level level_number next_level seconds_left hands_left on_break paused",
    "Level": "small_blind big_blind ante big_blind_ante minutes hands",
}
_FIELDS = {kind: names.split() for kind, names in _FIELDS.items()}

#: The keys of each dictionary within a ``to_dict()``, by the key that it lies under.
_KEYS = {
    "hand": ["seat", *_HAND.split()],
    "table": [*_TABLE_VIEW.split(), "stakes"],
    "legal_actions": ["actions", "default", "max_runs", *_LEGAL.split()],
    "action": ["kind", "amount"],
    "stakes": ["small_blind", "big_blind", "ante", "big_blind_ante"],
    "pots": _FIELDS["Pot"],
    "shown": _FIELDS["ShownHand"],
    "seats": _FIELDS["SeatView"],
    "standings": _FIELDS["Standing"],
    "clock": _FIELDS["ClockReading"],
    **dict.fromkeys(["rank", "ranks"], ("value", "category")),
    **dict.fromkeys(["level", "next_level"], _FIELDS["Level"]),
    **{kind: ["type", *_FIELDS[kind]] for kind in _EVENTS},
}

_SCALARS = {int, bool, str, float, type(None)}


def plain(value):
    kind = type(value)
    if kind in _SCALARS:
        return value
    if kind is list or (isinstance(value, tuple) and kind.__name__ not in _FIELDS):
        return [item if type(item) is int else plain(item) for item in value]
    if kind is Card:
        return str(value)
    if (names := _FIELDS.get(kind.__name__)) is not None:
        return kind.__name__, {name: plain(getattr(value, name)) for name in names}
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, HandRank):
        return int(value)
    if isinstance(value, PokerError):
        # A later release may raise a subclass.
        family = next(each for each in kind.__mro__ if PokerError in each.__bases__)
        return family.__name__, value.code.value
    assert isinstance(value, Mapping), kind
    return {key: plain(item) for key, item in value.items()}


def kept(data, under):
    """Part of a ``to_dict()``."""
    if type(data) is list:
        return [kept(item, under) for item in data]
    if type(data) is dict and under in _KEYS:
        return {key: kept(data[key], key) for key in _KEYS[under]}
    return data


def known_events(events):
    """A table may tell of more than it did, which also moves its events' numbers."""
    return [event for event in events if type(event).__name__ in _EVENTS]


def event_dicts(events):
    return [kept(event.to_dict(), type(event).__name__) for event in events]


def attempt(call, *arguments, **options):
    """What the call returns, or the error with which it refuses."""
    try:
        return call(*arguments, **options)
    except PokerError as error:
        return error
