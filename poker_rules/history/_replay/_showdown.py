"""Answer the engine's showdown from what a record says was shown and mucked.

Rooms have their own orders of showing, repeat a show for each run, and write ``sm ????`` before
the real cards. So all that a player ever says is gathered first, and given in the engine's order.
"""

from __future__ import annotations

from ...cards import Card
from ...hand import Hand, IllegalActionError, Phase
from ...hand._internal import SHOW
from .._errors import HistoryError
from .._record import History
from .._step import PAYMENTS, StepKind

_SHOW, _MUCK = StepKind.SHOW, StepKind.MUCK


class Showdown:
    def __init__(self, history: History, hand: Hand) -> None:
        self.history, self.hand = history, hand
        self.kept = hand.variant.kept
        self.shown: dict[int, list[Card]] = {}
        #: The step at which each player mucks; and their last word of any kind.
        self.mucks: dict[int, int] = {}
        self.spoke: dict[int, int] = {}
        for at, step in enumerate(history.steps):
            if (step.kind is _SHOW or step.kind is _MUCK) and (player := step.player) is not None:
                self.spoke[player] = at
                if step.kind is _MUCK:
                    self.mucks.setdefault(player, at)
                    continue
                cards = self.shown.setdefault(player, [])
                named = step.cards or hand.hole_cards[player]
                cards += [card for card in named if card is not None and card not in cards]

    def hidden(self) -> list[int]:
        """The live players whose hands stay down."""
        hand, kept = self.hand, self.kept
        hidden = [player for player in hand.live if len(self.shown.get(player, ())) < kept]
        if hidden and not self.history._source.customs.lists_the_showdown:
            # A file that deals the hands face up may not show them again. It is known by paying a
            # hand that it never showed; otherwise a known hand that stays down was mucked.
            known = {p for p in hidden if len(hand.hole_cards[p]) == kept and p not in self.spoke}
            if any(s.player in known and s.kind in PAYMENTS for s in self.history.steps):
                return [player for player in hidden if player not in known]
        return hidden

    def play(self, must_show: bool) -> str:
        """Play the showdown; or say why the record does not settle it."""
        hand, hidden = self.hand, self.hidden()
        # Where one hand at most stays down, and its owner says so, every pot has an answer.
        doubtful = len(hidden) > 1 or (hidden and hidden[0] not in self.spoke)
        if doubtful and (reason := self._why_unsettled(hidden)):
            return reason
        if hidden and must_show and hand.all_in:
            raise self._had_to_show(hidden[0])
        self.answer(hidden)
        return ""

    def answer(self, hidden: list[int]) -> None:
        """Muck these hands, and show the others."""
        hand = self.hand
        hidden = sorted(hidden, key=lambda player: self.mucks.get(player, len(self.history.steps)))
        while hand.phase is Phase.SHOWDOWN:
            if hand.to_act not in hidden:
                hand.act(SHOW)
                continue
            player = hidden.pop(0)
            try:
                hand.forfeit(player)
            except IllegalActionError:
                raise self._had_to_show(player) from None

    def show_the_rest(self) -> None:
        """Once it is over, turn up the cards that players showed though they did not have to."""
        for player, cards in self.shown.items():
            held = [card for card in cards if card in self.hand.hole_cards[player]]
            if held and self.hand.is_over:
                self.hand.show(player, held)

    def _why_unsettled(self, hidden: list[int]) -> str:
        source, live = self.history._source, self.hand.live
        more_to_come = source.customs.lists_the_showdown or not source.paid_out
        silent = {player for player in hidden if more_to_come and player not in self.spoke}
        gave_up = self.mucks.keys() & hidden
        for pot in self.hand.pots:
            claims = {player for player in pot.eligible if player in live} - gave_up
            if len(claims) > 1 and claims & silent:
                return "the record stops before the showdown is over"
            if len(claims) > 1 and claims.issubset(hidden):
                return "nobody's cards are shown for a pot at the showdown"
        return ""

    def _had_to_show(self, player: int) -> HistoryError:
        message = f"{self.history.players[player]} does not show, with a player all-in"
        code, at = IllegalActionError.Code.CANNOT_MUCK, self.spoke.get(player)
        return self.history._fault(code, at, message, "every hand face up", "TDA 2024 rule 16")
