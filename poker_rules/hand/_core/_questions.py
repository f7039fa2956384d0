"""What a player is asked besides a bet: to discard, to run it twice, to show."""

from __future__ import annotations

from itertools import combinations
from typing import Any

from .._action import Action, ActionKind
from .._errors import IllegalActionError
from .._phase import Phase
from . import mypyc_attr
from ._turn import Code, Turn
from ._words import MUCK, SHOW, Cards


class Holding:
    """A player's cards, as far as the hand knows them."""

    def __init__(self, known: Cards, count: int, unseen: Cards) -> None:
        self.known = known
        self.count = count
        #: What the unknown ones could be.
        self.unseen = unseen

    def __reduce__(self) -> tuple[Any, ...]:
        return Holding, (self.known, self.count, self.unseen)

    def why_not_held(self, cards: Cards) -> str:
        """Why the player cannot be holding these cards, without saying what they do hold."""
        unknown = [card for card in cards if card not in self.known]
        if len(self.known) + len(unknown) > self.count:
            return "those are not the cards that this player holds"
        for card in unknown:
            if card not in self.unseen:
                return f"{card} was dealt elsewhere, or is not in the deck"
        return ""


@mypyc_attr(acyclic=True)
class Question(Turn):
    """A choice among a few answers, of which the first is the default."""

    def __init__(self, phase: Phase, seat: int, chip: int, answers: list[Action]) -> None:
        super().__init__(phase, seat, chip)
        self.answers = answers
        self.check_or_call = answers[0]

    def unsized(self) -> list[Action]:
        return self.answers.copy()

    def resolve(self, action: object) -> Action:
        answer = self.check_is_action(action)
        return answer if answer in self.answers else self.resolve_other(answer)

    def resolve_other(self, action: Action) -> Action:
        """An answer that is not on the list, as it will be played; or else the refusal."""
        raise self.no_betting()

    def no_betting(self) -> IllegalActionError:
        return self.refusal(Code.WRONG_PHASE, f"the betting is over; you may {self.describe()}")


@mypyc_attr(acyclic=True)
class RunQuestion(Question):
    def __init__(self, seat: int, chip: int, most: int) -> None:
        answers = [Action.run(times) for times in range(1, most + 1)]
        super().__init__(Phase.CONSENT, seat, chip, answers)

    def __reduce__(self) -> tuple[Any, ...]:
        return RunQuestion, (self.seat, self.chip, len(self.answers))

    def resolve_other(self, action: Action) -> Action:
        if action.kind is not ActionKind.RUN:
            raise self.no_betting()
        message = f"the board can be run at most {len(self.answers)} times, not {action.amount}"
        raise self.refusal(Code.TOO_MANY_RUNS, message)


@mypyc_attr(acyclic=True)
class ShowQuestion(Question):
    def __init__(self, seat: int, chip: int, holding: Holding, may_muck: bool) -> None:
        answers = [SHOW, MUCK] if may_muck else [SHOW]
        if len(holding.known) < holding.count:
            answers = [MUCK]  # Cards that nobody names cannot be made to show.
        super().__init__(Phase.SHOWDOWN, seat, chip, answers)
        self.holding = holding
        self.may_muck = may_muck

    def __reduce__(self) -> tuple[Any, ...]:
        return ShowQuestion, (self.seat, self.chip, self.holding, self.may_muck)

    def resolve_other(self, action: Action) -> Action:
        if action == MUCK:
            raise self.refusal(Code.CANNOT_MUCK, "with a player all-in, every hand must be shown")
        if action.kind is not ActionKind.SHOW:
            raise self.no_betting()
        # TDA 2024 rule 13-A: all the hole cards, even when playing the board.
        if len(action.cards) != self.holding.count:
            which = "both" if self.holding.count == 2 else f"all {self.holding.count}"
            raise self.refusal(Code.WRONG_CARDS, f"name {which} hole cards to show the hand")
        if reason := self.holding.why_not_held(action.cards):
            raise self.refusal(Code.WRONG_CARDS, reason)
        return action


@mypyc_attr(acyclic=True)
class DiscardQuestion(Question):
    """By default the last cards dealt go. Cards that were dealt unknown may go unnamed."""

    def __init__(self, seat: int, chip: int, holding: Holding, count: int) -> None:
        named = max(0, len(holding.known) - (holding.count - count))
        answers = [Action.discard(cards) for cards in combinations(holding.known[::-1], named)]
        super().__init__(Phase.DISCARD, seat, chip, answers)
        self.holding = holding
        self.discards = count

    def __reduce__(self) -> tuple[Any, ...]:
        return DiscardQuestion, (self.seat, self.chip, self.holding, self.discards)

    def words(self) -> list[str]:
        return [f"discard {self.discards} card{'s' * (self.discards > 1)}"]

    def no_betting(self) -> IllegalActionError:
        return self.refusal(Code.WRONG_PHASE, f"you must first {self.describe()}")

    def resolve_other(self, action: Action) -> Action:
        if action.kind is not ActionKind.DISCARD:
            raise self.no_betting()
        if reason := self.holding.why_not_held(action.cards):
            raise self.refusal(Code.WRONG_CARDS, reason)
        kept = [card for card in self.holding.known if card not in action.cards]
        if len(action.cards) > self.discards or len(kept) > self.holding.count - self.discards:
            message = f"you must {self.describe()}, and named {len(action.cards)}"
            raise self.refusal(Code.WRONG_CARDS, message)
        return action
