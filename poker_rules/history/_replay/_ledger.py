"""Hold the engine's payments against the file's. Only the rake is taken from the file."""

from __future__ import annotations

from collections.abc import Iterator
from operator import add, sub

from ...hand import Phase, PotAwarded
from ...hand._internal import refunds, winnings
from .._errors import Violation
from .._step import PAYMENTS, StepKind
from ._play import Replay
from ._showdown import Showdown

Code = Violation.Code

_COLLECT, _WITHHELD, _REFUND = StepKind.COLLECT, StepKind.WITHHELD, StepKind.REFUND
_TRANSFER = StepKind.TRANSFER
_LISTED = PAYMENTS | {_REFUND, _TRANSFER}
_BEST_HAND = "the best live hand wins each pot, TDA 2024 rules 12 and 21"
_CONSERVED = "a player ends with their stack, less their bets, plus their pots"
_POTS = "a pot holds the chips that were called; a side pot starts where a player is all-in"


class Ledger:
    """What the engine and the file each give every player. All lists are by player."""

    def __init__(self, run: Replay) -> None:
        history, hand = run.history, run.hand
        self.run, self.history, self.hand, self.spell = run, history, hand, history._spell
        self.won, self.returned = winnings(hand), refunds(hand)
        #: What the rules took from the pots.
        self.taken = hand.total_pot - sum(self.won) if hand.is_over else 0
        self.net, self.paid = list(hand.payoffs), [0] * len(self.won)
        self.refunded, self.transfers = self.paid.copy(), self.paid.copy()
        for step in history.steps:
            if step.kind not in _LISTED:
                continue
            player, chips = step.player or 0, step.amount
            if step.kind is _REFUND:
                self.refunded[player] += chips
            elif step.kind is _TRANSFER:
                self.transfers[player] += chips
            else:
                self.paid[player] += chips
                self.net[player] -= chips * (step.kind is _WITHHELD)
        if any(self.transfers) and not any(hand.bonuses):
            self.net = list(map(add, self.net, self.transfers))
        self.recounted = self._recounted()
        #: What each should be paid, as the file counts it.
        self.due = list(map(add, self.won, self.recounted)) if self.recounted else self.won

    def _recounted(self) -> list[int] | None:
        """Chips that the file counts as won, and the engine as returned; or the other way round.

        Converters count an uncalled bet into the pot, or return the whole big blind of a walk.
        """
        refunded, hand = self.refunded, self.hand
        if refunded == self.returned or self.history.finishing_stacks is not None:
            return None
        walk = hand.live == (hand.big_blind_seat,) and sum(refunded) == hand.rules.big_blind
        if any(refunded) and not (walk and refunded[hand.live[0]] and not hand.board):
            return None
        moved = list(map(sub, self.returned, refunded))
        if self.history.pot is not None:
            return moved if self.history.pot == hand.total_pot + sum(moved) else None
        # With no total pot to tell, the payments must be nearer to this way of counting.
        over = sum(self.paid) - sum(self.won)
        return moved if any(refunded) or 2 * over > sum(moved) else None

    def balance(self) -> tuple[list[int] | None, tuple[Violation, ...]]:
        """The rake that each player paid, if that can be known; and the faults of a whole hand."""
        short, stated = self._shortfalls(), self.history.rake
        faults = [*self._refunds(), *self._pots(), *self._transfers()]
        if short is not None:
            faults += list(self._winners(short)) or self._rake(self.taken + sum(short))
        if faults or short is None:
            # Without payments to go by, only a sole winner's rake is known.
            rake = stated - self.taken if stated else 0
            known = not rake or sum(map(bool, self.won)) < 2
            short = [rake if won else 0 for won in self.won] if known else None
        return short, tuple(faults)

    def faults_so_far(self) -> Iterator[Violation]:
        """The payments that are wrong whatever the rest of an unfinished record would say."""
        history, source = self.history, self.history._source
        if not self.hand.is_over:
            yield from self._overpayments()
            return
        yield from self._refunds()
        short = list(map(sub, self.due, self.paid))
        cashed_out = {step.player for step in history.steps if step.kind is StepKind.CASH_OUT}
        for player, paid in enumerate(self.paid):
            to_come = not source.paid_out and self._is_part(player)
            if short[player] > 0 and (to_come or (not paid and player in cashed_out)):
                short[player] = 0
        yield from list(self._winners(short)) or self._rake(sum(short))

    def _is_part(self, player: int) -> bool:
        """Whether the player has been paid some of the pots that they won, less any rake."""
        sums = {0, self.due[player] - self.won[player]}
        for event in self.hand.events:
            if isinstance(event, PotAwarded) and event.seat == player and len(sums) < 1 << 12:
                sums |= {chips + event.amount for chips in sums}
        paid = self.paid[player]
        return any(paid <= chips <= paid + self._most_rake(chips) for chips in sums)

    def _most_rake(self, chips: int) -> int:
        history = self.history
        return 0 if history.tournament else -(-chips * history._source.customs.most_rake // 100)

    def _overpayments(self) -> Iterator[Violation]:
        """Payments above the most that a player could win of a hand that the record leaves open."""
        history, hand, paid = self.history, self.hand, self.paid
        if any(step.kind is StepKind.BOARD and not all(step.cards) for step in history.steps):
            return  # The replay stopped there, and the betting may have gone on.
        pot = hand.total_pot + sum(self.returned) * (not any(self.refunded))
        most = [pot if player in hand.live else 0 for player in range(len(paid))]
        if hand.phase is Phase.SHOWDOWN and len(hand.boards[-1]) == 5:
            if history.finishing_stacks is not None:
                ends = zip(history.stacks, history.finishing_stacks, hand.stacks, strict=True)
                paid = [0 if a is None or b is None else b - behind for a, b, behind in ends]
            # A hand that is face up does best if all the others are mucked.
            showdown = Showdown(history, hand.copy())
            showdown.answer(hidden := showdown.hidden())
            for player, won in enumerate(winnings(showdown.hand)):
                if player not in hidden or player in showdown.mucks:
                    most[player] = won + pot - hand.total_pot if won else 0
        for player, chips in enumerate(paid):
            if chips > most[player]:
                message = f"{history.players[player]} is paid {self.spell(chips)}"
                expected = f"at most {self.spell(most[player])}"
                at = self._place(_COLLECT, player)
                yield history._violation(Code.WRONG_WINNER, at, message, expected, _BEST_HAND)
        total = sum(paid) + (history.rake or 0)
        whole = history.pot is not None and (history.rake is not None or history.tournament)
        if total > pot or (whole and total not in (pot, hand.total_pot)):
            message = f"the payments and the rake come to {self.spell(total)}"
            yield history._violation(Code.WRONG_POT, None, message, self.spell(pot), _POTS)

    def _shortfalls(self) -> list[int] | None:
        """How much less each player got than the engine gives them, if the file says."""
        history = self.history
        if history.finishing_stacks is not None:
            stacks = zip(history.stacks, self.net, history.finishing_stacks, strict=True)
            return [0 if a is None or b is None else a + net - b for a, net, b in stacks]
        return None if history.pot is None else list(map(sub, self.due, self.paid))

    def _place(self, kind: StepKind, player: int) -> int | None:
        """The player's last step of this kind."""
        steps = enumerate(self.history.steps)
        return max((at for at, s in steps if s.kind is kind and s.player == player), default=None)

    def _refunds(self) -> Iterator[Violation]:
        # Exports from before 2008, PHH and Open Hand History list none.
        if self.recounted or not any(self.refunded):
            return
        if self.refunded == self.returned and not self.run.overpaid:
            return
        for player, chips in enumerate(self.refunded):
            due = self.returned[player] + self.run.overpaid.get(player, 0)
            if chips != due:
                yield self.history._violation(
                    Code.WRONG_REFUND,
                    self._place(_REFUND, player),
                    f"{self.history.players[player]} takes back {self.spell(chips)}, uncalled",
                    self.spell(due),
                    "the part of a wager that nobody calls goes back",
                )

    def _pots(self) -> Iterator[Violation]:
        history, total = self.history, self.hand.total_pot
        if history.pot is None or self.recounted:
            return
        if history.pot != total:
            message = f"the total pot is given as {self.spell(history.pot)}"
            yield history._violation(Code.WRONG_POT, None, message, self.spell(total), _POTS)
        elif stated := history.side_pots:
            pots = [pot.amount for pot in self.hand.pots]
            # A room also cuts the pots at an all-in player who was folded; then only the sum tells.
            too_big = len(stated) == len(pots) and any(map(int.__gt__, stated, pots))
            rake = total - sum(self.paid) if history.rake is None else history.rake
            if too_big or sum(stated) + rake != total:
                message = f"the pots are given as {', '.join(map(self.spell, stated))}"
                expected = ", ".join(map(self.spell, pots)) + " before rake" * bool(rake)
                yield history._violation(Code.WRONG_POT, None, message, expected, _POTS)

    def _transfers(self) -> Iterator[Violation]:
        """Payments outside the pots are taken on trust, unless the rules say what they are."""
        if not any(self.transfers):
            return
        if not any(bonuses := self.hand.bonuses):
            if left := sum(self.transfers):
                message = f"the payments outside the pots come to {self.spell(left)}"
                rule = "what one player gets, another pays"
                yield self.history._violation(Code.WRONG_STACKS, None, message, "0", rule)
            return
        for player, (chips, due) in enumerate(zip(self.transfers, bonuses, strict=True)):
            if chips != due:
                message = f"{self.history.players[player]} gets {self.spell(chips)} in bonuses"
                at, expected = self._place(_TRANSFER, player), self.spell(due)
                yield self.history._violation(Code.WRONG_STACKS, at, message, expected, _CONSERVED)

    def _winners(self, short: list[int]) -> Iterator[Violation]:
        history, spell = self.history, self.spell
        for player, (chips, won) in enumerate(zip(short, self.due, strict=True)):
            # Where no rake is stated, nothing else would catch a winner who is paid nothing.
            if not chips or (0 < chips <= won and (chips < won or history.rake is not None)):
                continue
            name, start = history.players[player], history.stacks[player] or 0
            if history.finishing_stacks is None:
                message, expected = f"{name} is paid {spell(won - chips)}", spell(won)
            else:
                due = start + self.net[player]
                message, expected = f"{name} ends with {spell(due - chips)}", spell(due)
            robbed = any(gap > 0 and due for gap, due in zip(short, self.due, strict=True))
            unearned = chips < 0 and not won and history.finishing_stacks is None
            misplaced = unearned or (robbed and (chips < 0 or chips == won))
            yield history._violation(
                Code.WRONG_WINNER if misplaced else Code.WRONG_STACKS,
                self._place(_COLLECT, player),
                message,
                expected + " before any rake" * bool(won and history.rake != 0),
                _BEST_HAND if misplaced else _CONSERVED,
            )

    def _rake(self, taken: int) -> Iterator[Violation]:
        history = self.history
        if history.tournament and taken:
            expected, rule = "no rake", "a tournament's pots are not raked"
        elif history.rake is not None and taken != history.rake:
            expected = f"the stated rake of {self.spell(history.rake)}"
            rule = "the rake is what the winners are short of"
        elif history.rake is None and taken > (most := self._most_rake(self.hand.total_pot)):
            expected, rule = f"a rake of at most {self.spell(most)}", "the room's customs"
        else:
            return
        message = f"the winners are {self.spell(taken)} short"
        yield history._violation(Code.WRONG_RAKE, None, message, expected, rule)
