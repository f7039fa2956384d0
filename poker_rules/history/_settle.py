"""Hold the engine's result against the file's. Only the rake is taken from the file."""

from __future__ import annotations

from collections.abc import Iterator
from operator import add, sub
from typing import NamedTuple

from ..hand import BetReturned, PotAwarded
from ._errors import HistoryError, Violation
from ._record import History
from ._replay import Replay
from ._step import StepKind

Code = Violation.Code

_BEST_HAND = "the best live hand wins each pot, TDA 2024 rules 12 and 21"
_CONSERVED = "a player ends with his stack, less his bets, plus his pots"
_RAKE = "the rake is what the winners are short of"


class Result(NamedTuple):
    #: What each player won or lost; ``None`` if that cannot be known.
    net: tuple[int, ...] | None
    rake: int | None
    #: The rake that the room took from each player.
    raked: tuple[int, ...] = ()
    violations: tuple[Violation, ...] = ()
    #: Why the record has no result, if it has none.
    unfinished: str = ""


def settle(run: Replay) -> Result:
    """The result of a replay that has been played through."""
    history, hand = run.history, run.hand
    source = history._source
    if run.unfinished or source.cut_off:
        reason = run.unfinished or "the record stops before its result"
        return Result(None, None, (), source.contradictions, reason)
    plain = not (hand.rules.rake or history.rake or source.has_own_steps)
    if plain and history.finishing_stacks == hand.stacks:
        return Result(hand.payoffs, 0, (0,) * len(history.players), source.contradictions)
    return _Ledger(run).result()


def checked(history: History) -> tuple[Replay, Result]:
    """Replay a record that is to be written, which must not launder a fault."""
    run = Replay(history).play()
    result = settle(run)
    if result.violations:
        raise history._illegal(result.violations[0])
    return run, result


def unfinished(history: History, result: Result) -> HistoryError:
    return history._error(HistoryError.Code.UNFINISHED, result.unfinished)


class _Ledger:
    def __init__(self, run: Replay) -> None:
        self.run, self.history, self.hand = run, run.history, run.hand
        self.spell = run.history._spell
        count = len(self.history.players)
        self.won, self.returned = [0] * count, [0] * count
        for event in self.hand.events:
            if isinstance(event, PotAwarded):
                self.won[event.seat] += event.amount
            elif isinstance(event, BetReturned):
                self.returned[event.seat] += event.amount
        #: For each kind of payment that the file lists: each player's total, and its last step.
        self.paid = {
            kind: [0] * count for kind in (StepKind.COLLECT, StepKind.WITHHELD, StepKind.REFUND)
        }
        self.places: dict[tuple[StepKind, int], int] = {}
        for at, step in enumerate(self.history.steps):
            if step.kind in self.paid and step.player is not None:
                self.paid[step.kind][step.player] += step.amount
                self.places[step.kind, step.player] = at
        self.net = [
            payoff - withheld
            for payoff, withheld in zip(
                self.hand.payoffs, self.paid[StepKind.WITHHELD], strict=True
            )
        ]
        self.net[run.house_chips[0]] += run.house_chips[1]
        self.recounted = self._recounted()

    def _recounted(self) -> list[int] | None:
        """Chips that the file counts as won, and the engine as returned; or the other way round.

        Converters count an uncalled bet into the pot, or return the whole big blind of a walk.
        """
        refunds, hand = self.paid[StepKind.REFUND], self.hand
        walk = hand.live == (hand.big_blind_seat,) and sum(refunds) == hand.rules.big_blind
        if any(refunds) and not (walk and refunds[hand.live[0]] and not hand.board):
            return None
        moved = list(map(sub, self.returned, refunds))
        return moved if any(moved) and self.history.pot == hand.total_pot + sum(moved) else None

    def result(self) -> Result:
        history, stated = self.history, self.history.rake
        short = self._shortfalls()
        faults = [*self._refunds(), *self._pots()]
        if short is not None:
            faults += list(self._winners(short)) or self._rake(self.hand.rake + sum(short))
        if faults or short is None:
            short = self._apportion((stated or 0) - self.hand.rake if stated else 0)
        violations = (*faults, *history._source.contradictions)
        if short is None:
            return Result(None, stated, (), violations, "the file does not say who paid the rake")
        net = tuple([chips - rake for chips, rake in zip(self.net, short, strict=True)])
        return Result(net, self.hand.rake + sum(short), tuple(short), violations)

    def _shortfalls(self) -> list[int] | None:
        """How much less each player got than the engine gives him, if the file says what he got."""
        history = self.history
        if history.finishing_stacks is not None:
            stacks = zip(history.stacks, self.net, history.finishing_stacks, strict=True)
            return [0 if a is None or b is None else a + net - b for a, net, b in stacks]
        if history.pot is None:
            return None
        collected, withheld = self.paid[StepKind.COLLECT], self.paid[StepKind.WITHHELD]
        due = map(add, self.won, self.recounted) if self.recounted else self.won
        return [
            chips - paid - kept for chips, paid, kept in zip(due, collected, withheld, strict=True)
        ]

    def _apportion(self, rake: int) -> list[int] | None:
        """Without payouts to go by, only a sole winner's rake is known."""
        if rake and sum(map(bool, self.won)) > 1:
            return None
        return [rake if won else 0 for won in self.won]

    def _refunds(self) -> Iterator[Violation]:
        recorded = self.paid[StepKind.REFUND]
        # Exports from before 2008, PHH and Open Hand History list none.
        for player, chips in enumerate(recorded if any(recorded) and not self.recounted else ()):
            due = self.returned[player] + self.run.overpaid.get(player, 0)
            if chips != due:
                yield self.history._violation(
                    Code.WRONG_REFUND,
                    self.places.get((StepKind.REFUND, player)),
                    f"{self.history.players[player]} takes back {self.spell(chips)}, uncalled",
                    self.spell(due),
                    "the part of a wager that nobody calls goes back, TDA 2024 rule 65-A",
                )

    def _pots(self) -> Iterator[Violation]:
        history, total = self.history, self.hand.total_pot
        rule = "a pot holds the chips that were called; a side pot starts where a player is all-in"
        if history.pot is None or self.recounted:
            return
        if history.pot != total:
            message = f"the total pot is given as {self.spell(history.pot)}"
            yield history._violation(Code.WRONG_POT, None, message, self.spell(total), rule)
        elif stated := history.side_pots:
            pots = [pot.amount for pot in self.hand.pots]
            # A room also cuts the pots at an all-in player who was folded; then only the sum tells.
            too_big = len(stated) == len(pots) and any(map(int.__gt__, stated, pots))
            if too_big or sum(stated) + (history.rake or 0) != total:
                message = f"the pots are given as {', '.join(map(self.spell, stated))}"
                expected = ", ".join(map(self.spell, pots)) + " before rake" * bool(history.rake)
                yield history._violation(Code.WRONG_POT, None, message, expected, rule)

    def _winners(self, short: list[int]) -> Iterator[Violation]:
        history, spell = self.history, self.spell
        robbed = any(chips > 0 and won for chips, won in zip(short, self.won, strict=True))
        for player, (chips, won) in enumerate(zip(short, self.won, strict=True)):
            # Where no rake is stated, nothing else would catch a winner who is paid nothing.
            if not chips or (0 < chips <= won and (chips < won or history.rake is not None)):
                continue
            name, start = history.players[player], history.stacks[player] or 0
            if history.finishing_stacks is None:
                message, expected = f"{name} is paid {spell(won - chips)}", spell(won)
            else:
                due = start + self.net[player]
                message, expected = f"{name} ends with {spell(due - chips)}", spell(due)
            misplaced = robbed and (chips < 0 or chips == won)
            yield history._violation(
                Code.WRONG_WINNER if misplaced else Code.WRONG_STACKS,
                self.places.get((StepKind.COLLECT, player)),
                message,
                expected + " before any rake" * bool(won and history.rake != 0),
                _BEST_HAND if misplaced else _CONSERVED,
            )

    def _rake(self, taken: int) -> Iterator[Violation]:
        history, message = self.history, f"the winners are {self.spell(taken)} short"
        if history.tournament and taken:
            yield history._violation(
                Code.WRONG_RAKE, None, message, "no rake", "a tournament's pots are not raked"
            )
        elif history.rake is not None and taken != history.rake:
            expected = f"the stated rake of {self.spell(history.rake)}"
            yield history._violation(Code.WRONG_RAKE, None, message, expected, _RAKE)
