"""The events of tables and tournaments."""

from typing import Literal

from ._hand_events import HandEventDict
from ._table import StakesDict
from ._words import Card, Numbered


class _OfPlayer(Numbered):
    name: str
    seat: int


class _OfChips(_OfPlayer):
    chips: int


class SatDownDict(_OfChips):
    type: Literal["sat_down"]


class ChipsAddedDict(_OfChips):
    type: Literal["chips_added"]


class StackCorrectedDict(_OfChips):
    type: Literal["stack_corrected"]
    change: int


class LeavingDict(_OfPlayer):
    type: Literal["leaving"]


class LeftDict(_OfChips):
    type: Literal["left"]


class SatOutDict(_OfPlayer):
    type: Literal["sat_out"]


class OutAtBigBlindDict(_OfPlayer):
    type: Literal["out_at_big_blind"]


class SatInDict(_OfPlayer):
    type: Literal["sat_in"]


class MovedDict(_OfPlayer):
    type: Literal["moved"]


class StraddleOfferedDict(_OfChips):
    type: Literal["straddle_offered"]


class StraddleLapsedDict(_OfChips):
    type: Literal["straddle_lapsed"]


class ChopOfferedDict(_OfPlayer):
    type: Literal["chop_offered"]


class RunsAnsweredDict(_OfPlayer):
    type: Literal["runs_answered"]
    runs: int


class TimedOutDict(_OfPlayer):
    type: Literal["timed_out"]


class PaidDict(Numbered):
    type: Literal["paid"]
    payer: str
    payer_seat: int | None
    payee: str
    payee_seat: int | None
    amount: int
    rule: str


class DrewForButtonDict(_OfPlayer):
    type: Literal["drew_for_button"]
    card: Card


class NewHandDict(Numbered):
    type: Literal["new_hand"]
    hand_number: int
    names: list[str | None]


class HandVoidedDict(Numbered):
    type: Literal["hand_voided"]


class RulesChangedDict(Numbered, StakesDict):
    type: Literal["rules_changed"]
    limit: str
    game: str
    changes: str


class GameEndedDict(Numbered):
    type: Literal["game_ended"]
    winners: list[str]
    seats: list[int]


class ClockChangedDict(Numbered):
    type: Literal["clock_changed"]
    level_number: int
    small_blind: int
    big_blind: int
    ante: int
    big_blind_ante: int
    button_ante: int
    on_break: bool
    paused: bool


class EliminatedDict(_OfPlayer):
    type: Literal["eliminated"]
    place: int
    by: list[str]


class BountyWonDict(_OfPlayer):
    type: Literal["bounty_won"]
    knocked_out: str
    knocked_out_seat: int
    points: int
    added: int


class RebuyOfferedDict(_OfChips):
    type: Literal["rebuy_offered"]


class RebuyDeclinedDict(_OfPlayer):
    type: Literal["rebuy_declined"]


class RegistrationClosedDict(Numbered):
    type: Literal["registration_closed"]


class PrizesChangedDict(Numbered):
    type: Literal["prizes_changed"]
    prizes: list[int]


class DealAgreedDict(Numbered):
    type: Literal["deal_agreed"]
    names: list[str]
    points: list[int]
    seats: list[int]


class DepartedDict(_OfPlayer):
    type: Literal["departed"]
    table: int


class ArrivedDict(_OfChips):
    type: Literal["arrived"]
    table: int


class TableBrokenDict(Numbered):
    type: Literal["table_broken"]
    table: int


class FinalTableDrawnDict(Numbered):
    type: Literal["final_table_drawn"]
    table: int


class HandForHandChangedDict(Numbered):
    type: Literal["hand_for_hand_changed"]
    hand_for_hand: bool


#: Any event of a table or a tournament that is not a hand's.
TableEventDict = (
    SatDownDict
    | ChipsAddedDict
    | StackCorrectedDict
    | LeavingDict
    | LeftDict
    | SatOutDict
    | OutAtBigBlindDict
    | SatInDict
    | MovedDict
    | StraddleOfferedDict
    | StraddleLapsedDict
    | ChopOfferedDict
    | RunsAnsweredDict
    | TimedOutDict
    | PaidDict
    | DrewForButtonDict
    | NewHandDict
    | HandVoidedDict
    | RulesChangedDict
    | GameEndedDict
    | ClockChangedDict
    | EliminatedDict
    | BountyWonDict
    | RebuyOfferedDict
    | RebuyDeclinedDict
    | RegistrationClosedDict
    | PrizesChangedDict
    | DealAgreedDict
    | DepartedDict
    | ArrivedDict
    | TableBrokenDict
    | FinalTableDrawnDict
    | HandForHandChangedDict
)
#: Any event. Its ``"type"`` tells which.
EventDict = HandEventDict | TableEventDict
