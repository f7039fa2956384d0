"""The events of a hand."""

from typing import Literal, NotRequired

from ._hand import ActionDict, HandRankDict
from ._words import Card, Half, Numbered, Street


class HandStartedDict(Numbered):
    type: Literal["hand_started"]
    button: int
    stacks: list[int]


class PostedDict(Numbered):
    type: Literal["posted"]
    seat: int
    kind: Literal[
        "ante",
        "big_blind_ante",
        "button_ante",
        "small_blind",
        "big_blind",
        "third_blind",
        "straddle",
        "live_blind",
        "dead_blind",
    ]
    amount: int
    all_in: bool


class SplashedDict(Numbered):
    type: Literal["splashed"]
    account: str
    amount: int


class HoleCardsDealtDict(Numbered):
    type: Literal["hole_cards_dealt"]
    seat: int
    cards: list[Card]


class ActedDict(Numbered):
    type: Literal["acted"]
    seat: int
    action: ActionDict
    chips: int
    all_in: bool
    street: Street


class DiscardedDict(Numbered):
    type: Literal["discarded"]
    seat: int
    cards: list[Card]


class ForfeitedDict(Numbered):
    type: Literal["forfeited"]
    seat: int


class ChoppedDict(Numbered):
    type: Literal["chopped"]


class BetReturnedDict(Numbered):
    type: Literal["bet_returned"]
    seat: int
    amount: int


class BoardDealtDict(Numbered):
    type: Literal["board_dealt"]
    street: Street
    cards: list[Card]
    board: int


class RunsChosenDict(Numbered):
    type: Literal["runs_chosen"]
    seat: int
    runs: int


class ShownDict(Numbered):
    type: Literal["shown"]
    seat: int
    cards: list[Card]


class MuckedDict(Numbered):
    type: Literal["mucked"]
    seat: int


class RakeTakenDict(Numbered):
    type: Literal["rake_taken"]
    pot: int
    amount: int


class DropTakenDict(Numbered):
    type: Literal["drop_taken"]
    pot: int
    account: str
    amount: int


class PotAwardedDict(Numbered):
    type: Literal["pot_awarded"]
    pot: int
    board: int
    seat: int
    amount: int
    rank: HandRankDict | None
    half: NotRequired[Half]


class BonusPaidDict(Numbered):
    type: Literal["bonus_paid"]
    payer: int
    payee: int
    amount: int
    bonus: str


class AccountPaidDict(Numbered):
    type: Literal["account_paid"]
    payer: int | str
    payee: int | str
    amount: int
    bonus: str


class HandEndedDict(Numbered):
    type: Literal["hand_ended"]
    stacks: list[int]
    payoffs: list[int]


class RabbitHuntedDict(Numbered):
    type: Literal["rabbit_hunted"]
    cards: list[Card]
    board: int


#: Any event of a hand.
HandEventDict = (
    HandStartedDict
    | PostedDict
    | SplashedDict
    | HoleCardsDealtDict
    | ActedDict
    | DiscardedDict
    | ForfeitedDict
    | ChoppedDict
    | BetReturnedDict
    | BoardDealtDict
    | RunsChosenDict
    | ShownDict
    | MuckedDict
    | RakeTakenDict
    | DropTakenDict
    | PotAwardedDict
    | BonusPaidDict
    | AccountPaidDict
    | HandEndedDict
    | RabbitHuntedDict
)
