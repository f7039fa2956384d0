"""A run of a match's deals. It depends only on its arguments, so any process can play it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ...hand import Hand, IllegalActionError, Setup
from ...hand._internal import betting_round, turns
from ...history import HistoryError, record
from ...history._internal import entry
from ...odds import expected_payoffs
from ...rules import Rules, Street
from ...rules._internal import has_plugins
from .._bot import Bot, Seeds, seed_of, seeded_by
from .._errors import BotError
from .._turns import fault_of, fresh, illegal, show_hand
from ._evening import Evening
from ._report import Report, Tally
from ._seating import Seating, seatings

_BOMB_POT = Setup(bomb_pot=True)
#: How many deals' results are gathered before they are added up, a bot at a time.
_DEALS_A_SHEET = 256


class Plan(NamedTuple):
    """All that a worker needs to know of a match."""

    names: tuple[str, ...]
    bots: tuple[Bot, ...]
    rules: Rules
    stacks: tuple[int, ...]
    seed: int
    #: How many times each deal is played.
    rotations: int
    stop_at_fault: bool
    all_in_ev: bool
    by_hand: bool
    #: Whether a bot asks to be shown the finished hands.
    anyone_reviews: bool
    #: The format of the histories, if they are wanted. The workers write their text.
    form: str | None
    #: New for every match. Dask names a task after its arguments, and would otherwise give this
    #: match the cancelled tasks of an earlier one.
    nonce: bytes


def play_chunk(plan: Plan, first: int, stop: int) -> Report:
    """Play these deals. A fault that stops the match is returned, and not raised."""
    chunk = _Chunk(plan)
    with seeded_by(chunk.seeds), suppress(_Stopped):
        for start in range(first, stop, _DEALS_A_SHEET):
            chunk.play(range(start, min(start + _DEALS_A_SHEET, stop)))
    return chunk.report


class _Stopped(Exception):
    """A fault has ended the match."""


class _Chunk:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.seeds, rules = plan, Seeds(), plan.rules
        self.report = Report([Tally() for _ in plan.bots])
        # Bots and table rules that remember start afresh, as they would in another process; and no
        # copy of a bot is shown the same cards twice.
        self.tables = [
            ([*map(fresh, plan.bots)], Evening(rules, plan.stacks) if rules.table_rules else None)
            for _ in range(plan.rotations)
        ]
        self.has_house = bool(rules.rake or rules.table_rules or has_plugins(rules))

    def play(self, deals: range) -> None:
        """Play each deal, from every seat if the match is duplicate, and score it."""
        plan, report = self.plan, self.report
        seats = seatings(deals, plan.rules, len(plan.bots), plan.rotations, plan.seed)
        number, chips, values = deals[0] * plan.rotations, [], []
        for deal in deals:
            for bots, evening in self.tables:
                seating, number = next(seats), number + 1
                hand = self._deal(deal, seating, evening)
                self._play_out(hand, bots, seating.players, deal, number)
                if plan.anyone_reviews:
                    self._show_hand(hand, bots, seating.players, deal, number)
                won = self._settle(hand, evening) if self.has_house else hand.payoffs
                chips.append(seating.by_player(won))
                if plan.all_in_ev:
                    values.append(seating.by_player(_without_luck(hand, won)))
                if plan.form:
                    self._write(hand, seating.players, number, plan.form)
        report.hands += len(chips)
        columns = zip(*chips, strict=True), zip(*(values or chips), strict=True)
        for tally, won, scored in zip(report.tallies, *columns, strict=True):
            tally.record(won, scored, plan.rotations, keep=plan.by_hand)

    def _deal(self, deal: int, seating: Seating, evening: Evening | None) -> Hand:
        plan, rules = self.plan, self.plan.rules
        setup = _BOMB_POT if rules.bomb_pot and rules.bomb_pot.is_due(deal + 1) else None
        names = [plan.names[player] for player in seating.players] if self.has_house else None
        if evening and names:
            rules, setup = evening.before_hand(names, setup)
        cards = seed_of(("cards", plan.seed, deal))
        return Hand(rules, plan.stacks, rng=cards, setup=setup, names=names)

    def _play_out(
        self, hand: Hand, bots: list[Bot], players: Sequence[int], deal: int, number: int
    ) -> None:
        """``take_turn`` again and again, written out because a match's time is spent here."""
        names, seed, seeds = self.plan.names, self.plan.seed, self.seeds
        for decision, seat, view in turns(hand):
            player = players[seat]
            # The same in each rotation, so that duplicate play cancels the bots' luck too.
            seeds.key = key = "bots", seed, deal, decision
            try:
                action = bots[player](view)
            except BaseException as error:
                self._blame(player, fault_of(error, hand, seat, names[player], number, key))
                action = hand.legal_actions.default
            try:
                hand.act(action)
            except IllegalActionError as error:
                self._blame(player, illegal(error, hand, names[player], number, key))
                hand.act(hand.legal_actions.default)

    def _show_hand(
        self, hand: Hand, bots: list[Bot], players: Sequence[int], deal: int, number: int
    ) -> None:
        for seat, player in enumerate(players):
            key = "ended", self.plan.seed, deal, seat
            if fault := show_hand(hand, seat, bots[player], self.plan.names[player], number, key):
                self._blame(player, fault)

    def _blame(self, player: int, fault: BotError) -> None:
        self.report.tallies[player].faults += 1
        self.report.keep(fault)
        if self.plan.stop_at_fault:
            raise _Stopped

    def _settle(self, hand: Hand, evening: Evening | None) -> Sequence[int]:
        """Count the house's part, and return each seat's result with the table rules' payments."""
        paid = evening.after_hand(hand) if evening else Counter()
        self.report.rake += hand.rake
        self.report.accounts.update(hand.accounts)
        self.report.accounts.update({key: paid[key] for key in paid if isinstance(key, str)})
        return [chips + paid[seat] for seat, chips in enumerate(hand.payoffs)]

    def _write(self, hand: Hand, players: Sequence[int], number: int, form: str) -> None:
        names = [self.plan.names[player] for player in players]
        try:
            self.report.histories.append(entry(record(hand, names, id=number), form, number))
        except HistoryError as refusal:
            self.report.left_out += 1
            self.report.why_left_out = self.report.why_left_out or str(refusal)


def _without_luck(hand: Hand, won: Sequence[int]) -> Sequence[float]:
    """The results, with the pots of an all-in at their average over the cards that could come."""
    contenders = hand.pots[0].eligible if hand.pots else ()  # a lone blind is only returned
    if betting_round(hand).street is Street.RIVER or len(contenders) < 2:
        return won
    # The folded cards could not have come, so counting them as unseen would bias the score.
    folded = [cards for seat, cards in enumerate(hand.hole_cards) if seat not in contenders]
    expected = expected_payoffs(hand, dead=[card for cards in folded for card in cards])
    columns = zip(expected, won, hand.payoffs, hand.bonuses, strict=True)
    return [value + (chips - payoff + bonus) for value, chips, payoff, bonus in columns]
