"""Actions, errors, and the view of a hand."""

from typing import Any, Literal, NotRequired

from ._words import ActionKind, Card, Half, Street, TypedDict


class ActionDict(TypedDict):
    kind: ActionKind
    amount: int
    cards: NotRequired[list[Card]]


class ActionRequestDict(TypedDict):
    """What ``Action.from_dict`` takes: an action, which may leave out an amount that it lacks."""

    kind: ActionKind
    amount: NotRequired[int]
    cards: NotRequired[list[Card]]


class PokerErrorDict(TypedDict):
    code: str
    message: str
    figures: dict[str, Any]


class HandRankDict(TypedDict):
    value: int
    category: Literal[
        "high_card",
        "one_pair",
        "two_pair",
        "three_of_a_kind",
        "straight",
        "flush",
        "full_house",
        "four_of_a_kind",
        "straight_flush",
        "royal_flush",
    ]
    name: str
    card_ranks: list[int]
    is_low: bool


class VariantDict(TypedDict):
    name: str
    hole_cards: int
    must_play: int | None
    discards: int
    discard_street: Literal["preflop", "flop"]
    low: int | None
    boards: int


class LegalActionsDict(TypedDict):
    """Under a restriction, ``wagers`` has the least and the most of each span that is open."""

    actions: list[ActionKind]
    default: str | None
    can_fold: bool
    can_check: bool
    to_call: int
    can_raise: bool
    min_to: int
    max_to: int
    step: int
    max_runs: int
    discards: NotRequired[int]
    wagers: NotRequired[list[list[int]]]
    restriction: NotRequired[str]


class ShownHandDict(TypedDict):
    seat: int
    cards: list[Card]
    ranks: list[HandRankDict]
    best_fives: list[list[Card]]
    lows: NotRequired[list[HandRankDict | None]]


class ShareDict(TypedDict):
    seat: int
    amount: int
    board: int
    half: Half | None
    rank: HandRankDict | None
    best_five: list[Card]


class PotDict(TypedDict):
    """The keys of the awards are seats, as text. Hold'em has no ``shares``."""

    amount: int
    eligible: list[int]
    rake: int
    awards: dict[str, int]
    awards_by_board: list[dict[str, int]]
    drop: NotRequired[int]
    shares: NotRequired[list[ShareDict]]


class ViewDict(TypedDict):
    """A key that is not required is left out where it is empty, and ``variant`` in hold'em."""

    seat: int | None
    button: int
    small_blind_seat: int | None
    big_blind_seat: int | None
    phase: Literal["betting", "discard", "dealing", "consent", "showdown", "over"]
    street: Street
    to_act: int | None
    legal_actions: LegalActionsDict
    starting_stacks: list[int]
    stacks: list[int]
    bets: list[int]
    total_pot: int
    pots: list[PotDict]
    live: list[int]
    all_in: list[int]
    hole_cards: list[list[Card]]
    board: list[Card]
    boards: list[list[Card]]
    shown: list[ShownHandDict]
    payoffs: list[int]
    rake: int
    bonuses: list[int]
    accounts: NotRequired[dict[str, int]]
    can_chop: NotRequired[bool]
    rabbit: NotRequired[list[list[Card]]]
    variant: NotRequired[VariantDict]
