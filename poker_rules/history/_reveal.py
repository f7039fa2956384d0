"""Answer the engine's showdown from what a record says was shown and mucked.

Rooms have their own orders of showing, repeat a show for each run, and write ``sm ????`` before
the real cards. So all that a player ever says is gathered first, and given in the engine's order.
"""

from __future__ import annotations

from ..cards import Card
from ..hand import Hand, IllegalActionError, Phase
from ..hand._internal import SHOW
from ._errors import HistoryError
from ._record import History
from ._step import StepKind

_SHOW, _MUCK = StepKind.SHOW, StepKind.MUCK


class Reveals:
    __slots__ = ("_hand", "_history", "_mucks", "_shown", "_spoke")

    def __init__(self, history: History, hand: Hand) -> None:
        self._history, self._hand = history, hand
        self._shown: dict[int, list[Card]] = {}
        #: The step at which each player mucks; and his last word of any kind.
        self._mucks: dict[int, int] = {}
        self._spoke: dict[int, int] = {}
        for at, step in enumerate(history.steps):
            if (step.kind is _SHOW or step.kind is _MUCK) and (player := step.player) is not None:
                self._spoke[player] = at
                if step.kind is _MUCK:
                    self._mucks.setdefault(player, at)
                    continue
                cards = self._shown.setdefault(player, [])
                named = step.cards or hand.hole_cards[player]
                cards += [card for card in named if card is not None and card not in cards]

    def show_down(self, house_rules: bool) -> str:
        """Play the showdown; or say why the record does not settle it."""
        hand = self._hand
        hidden = [player for player in hand.live if len(self._shown.get(player, ())) < 2]
        # Where one hand at most stays down, and its owner says so, every pot has an answer.
        doubtful = len(hidden) > 1 or (hidden and hidden[0] not in self._spoke)
        if doubtful and (reason := self._why_unsettled(hidden)):
            return reason
        if hidden and house_rules and hand.all_in and hand.rules.showdown.all_in_face_up:
            raise self._had_to_show(hidden[0])
        hidden.sort(key=lambda player: self._mucks.get(player, len(self._history.steps)))
        while hand.phase is Phase.SHOWDOWN:
            if hand.to_act not in hidden:
                hand.act(SHOW)
                continue
            player = hidden.pop(0)
            try:
                hand.forfeit(player)
            except IllegalActionError:
                raise self._had_to_show(player) from None
        return ""

    def show_the_rest(self) -> None:
        """Once it is over, turn up the cards that players showed though they did not have to."""
        for player, cards in self._shown.items():
            if cards and self._hand.is_over:
                self._hand.show(player, cards)

    def _why_unsettled(self, hidden: list[int]) -> str:
        source, live = self._history._source, self._hand.live
        # A text history leaves out a muck at times; in PHH, silence means that more is to come.
        says_all = source.format in ("phh", None) or source.cut_off
        silent = {player for player in hidden if says_all and player not in self._spoke}
        gave_up = self._mucks.keys() & hidden
        for pot in self._hand.pots:
            claims = {player for player in pot.eligible if player in live} - gave_up
            if len(claims) > 1 and claims & silent:
                return "the record stops before the showdown is over"
            if len(claims) > 1 and claims.issubset(hidden):
                return "nobody's cards are shown for a pot at the showdown"
        return ""

    def _had_to_show(self, player: int) -> HistoryError:
        message = f"{self._history.players[player]} does not show, with a player all-in"
        code, at = IllegalActionError.Code.CANNOT_MUCK, self._spoke.get(player)
        return self._history._fault(code, at, message, "every hand face up", "TDA 2024 rule 16")
