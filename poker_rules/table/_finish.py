"""Tell a hand's events as they happen, and at its end move the chips and the blinds."""

from __future__ import annotations

from ..hand import Event
from ..hand._internal import event_count, events_since, outcome_of
from . import _events
from ._deal import Deal, Play
from ._journal import Company
from ._seating import _button, _debts
from ._seating._seats import Player
from ._start import Start


class Finish(Start):
    def _reveal(self, deal: Deal, move: Play) -> None:
        deal.play(move)
        if len(deal.events) == event_count(deal.hand):
            deal.moves.pop()  # the cards were face up already
        self._tell(deal)

    def _tell(self, deal: Deal) -> None:
        journal = self._journal
        first = journal.numbering.last + 1
        if not deal.events:
            journal.begin_hand(Company(first, deal.lineup.names))
        events = events_since(deal.hand, len(deal.events), first)
        journal.add(events)
        deal.events += events

    def _report(self, deal: Deal) -> tuple[Event, ...]:
        self._tell(deal)
        if deal.hand.is_over:
            self._finish(deal)
        return self._journal.flush()

    def _finish(self, deal: Deal) -> None:
        """Only now do the chips and the blinds move, so a void hand has little to undo."""
        hand, seats, lineup = deal.hand, self._seats, deal.lineup
        dealt_in = [seats.players[name] for name in lineup.names if name]
        stacks, bonuses = hand.stacks, hand.bonuses
        for player in dealt_in:
            player.chips = stacks[player.seat]
            player.collect()
            if bonuses[player.seat]:
                seats.record(player.name, bonus=bonuses[player.seat])
        seats.rake += hand.rake
        for account, chips in hand.accounts.items():
            seats.credit(account, chips)
        self._hands_played += 1
        if hand.setup.bomb_pot:
            self._bomb_button = lineup.places.button
        else:
            self._move_blinds(deal, dealt_in)
        if self._house.rules and self._house.have("after_hand"):
            self._tell_outcome(deal)
        self._catch_up()
        self._between_hands(deal)

    def _move_blinds(self, deal: Deal, dealt_in: list[Player]) -> None:
        if _button.charges_entry(rules := deal.hand.rules):
            _debts.charge_hand(dealt_in, deal.hand.setup, rules)
        for player in dealt_in:
            player.owes, player.posts = None, False
        self._last = deal.lineup

    def _tell_outcome(self, deal: Deal) -> None:
        facts, outcome = self._facts(deal.lineup), outcome_of(deal.hand)
        self._house, payments = self._house.told("after_hand", facts, outcome)
        for payment in self._allowed(payments):
            seat = payment.payee
            if payment.show and isinstance(seat, int) and deal.lineup.names[seat]:
                self._reveal(deal, Play(seat, "show", deal.hand.hole_cards[seat]))
            self._pay(payment)

    def _between_hands(self, finished: Deal | None) -> None:
        """Do what was waiting for the hand to end."""
        self._release(self._seats.having("leaving"))

    def _release(self, leavers: list[Player]) -> None:
        for player in leavers:
            self._tell_rules("on_leave", player.name)
            self._seats.remove(player)
            self._journal.note(_events.Left, player.name, player.seat, player.chips)

    def _end_game(self) -> None:
        self._result = self._standings()
        winners = tuple(standing.name for standing in self._result if standing.place == 1)
        seats = tuple(self._seats.players[name].seat for name in winners)
        self._journal.note(_events.GameEnded, winners, seats)
