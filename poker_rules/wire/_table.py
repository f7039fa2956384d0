"""The view of a table, with its tournament and clock."""

from typing import Any, Literal

from ._hand import ActionDict, LegalActionsDict, PotDict, ShownHandDict, VariantDict, ViewDict
from ._words import Card, Street, TypedDict


class StakesDict(TypedDict):
    """The forced bets of the hand in progress, or else of the table's rules."""

    small_blind: int
    big_blind: int
    ante: int
    big_blind_ante: int
    button_ante: int
    third_blind: int


class LevelDict(TypedDict):
    small_blind: int
    big_blind: int
    ante: int
    big_blind_ante: int
    button_ante: int
    minutes: float | None
    hands: int | None


class ClockReadingDict(TypedDict):
    level: LevelDict
    level_number: int
    next_level: LevelDict | None
    seconds_left: float | None
    hands_left: int | None
    on_break: bool
    paused: bool


class StandingDict(TypedDict):
    place: int
    name: str
    chips: int


class EntrantDict(TypedDict):
    place: int | None
    prize: int
    bounties_won: int
    bounty: int
    knockouts: list[str]
    knocked_out_by: list[str]
    entries: int
    rebuys: int
    added_on: bool


class TournamentViewDict(TypedDict):
    table: int
    tables: int
    players_left: int
    entries: int
    chips_in_play: int
    prizes: list[int]
    bounties: list[int]
    registration_open: bool
    hand_for_hand: bool
    to_rebuy: list[str]
    entrant: EntrantDict | None
    rebuy: int
    add_on: int
    may_reenter: bool


class SeatViewDict(TypedDict):
    seat: int
    name: str
    stack: int
    bet: int
    status: Literal["playing", "all_in", "folded", "waiting", "sitting_out", "busted"]
    cards: list[Card]
    shown: ShownHandDict | None
    sitting_out: bool
    leaving: bool
    adding: int
    owes: Literal["small_blind", "big_blind", "both_blinds"] | None
    straddle: int
    last_action: ActionDict | None
    last_action_street: Street | None
    out_at_big_blind: bool
    offers_chop: bool


class TableViewDict(TypedDict):
    """``next_blinds`` and ``may_buy`` are pairs."""

    name: str | None
    seats: list[SeatViewDict | None]
    standings: list[StandingDict]
    last_event: int
    is_over: bool

    stakes: StakesDict
    limit: str
    game: str
    variant: VariantDict
    min_buy_in: int | None
    max_buy_in: int | None
    accounts: dict[str, int]
    table_rules: dict[str, dict[str, Any]]
    clock: ClockReadingDict | None
    tournament: TournamentViewDict | None

    hand: ViewDict | None
    hand_number: int
    names: list[str | None]
    button: int | None
    bomb_pot: bool
    cards: list[Card]
    board: list[Card]
    boards: list[list[Card]]
    pots: list[PotDict]
    to_act: str | None
    bomb_pot_due: bool
    next_blinds: list[str | None]

    legal_actions: LegalActionsDict
    to_call: int
    advance_action: Literal["check_or_fold", "check", "call", "call_any"] | None
    may_buy: list[int | None] | None
    may_straddle: bool
    may_chop: bool
    may_run: int
    may_rabbit_hunt: bool
