"""A table in a tournament. It plays hands; who is out, and who moves, is the director's to say."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...cards import CardsLike, Chance
from ...hand import Action, Hand, HandEnded, LegalActions, Posted, Setup
from ...rules import Rules
from .._deal import Deal, Play, next_seed
from .._game import Game
from .._journal import Numbering
from .._seating._button import Lineup, Ready, clockwise
from .._seating._seats import Player
from .._start import Prepared
from ._clock import ClockReading

#: At the last level, once nobody at a table has acted for so many hands, a time-out sits them all
#: out. When that is so of every table, the absent are put all-in.
DESERTED_HANDS = 20


class FieldTable(Game):
    _is_cash = False
    _plays_out = False

    def __init__(
        self,
        number: int,
        wider_view: Callable[[FieldTable, str | None], dict[str, Any]],
        rules: Rules,
        seats: int | None,
        button: int | None,
        rng: Chance,
        keep_events: int,
        numbering: Numbering,
    ) -> None:
        super().__init__(rules, seats, button, rng, keep_events, numbering)
        self.number, self._view_of_tournament = number, wider_view
        #: The level of the current or last hand, and how many hands were dealt here at it.
        self.level, self.hands_at_level = 1, 0
        #: How many hands have been dealt at the last level since a player last acted here.
        self.deserted = 0
        #: A hand that has just ended, until the director has seen to it.
        self.finished: Deal | None = None

    @property
    def players(self) -> dict[str, Player]:
        return self._seats.players

    @property
    def must_redeal(self) -> bool:
        return self._voided is not None and len(self.players) >= 2

    @property
    def busted(self) -> list[Player]:
        return [player for player in self._seats if not player.chips]

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat, name in enumerate(self.seats) if name is None]

    def draw_seat(self) -> int:
        seed, self._key = next_seed(self._key)
        free = self.free_seats
        return free[seed % len(free)]

    def add_chips(self, player: Player, chips: int) -> None:
        if self._hand_of(player):
            player.adding += chips
        else:
            player.chips += chips
        self._seats.record(player.name, bought=chips)

    # Balancing, by TDA 2024 rule 11

    def next_big_blind(self) -> Player:
        """The player to be moved away. Until the button has been drawn for, any will do."""
        ready = self._ready()
        if self._first_button is None:
            seed, self._key = next_seed(self._key)
            return list(ready.values())[seed % len(ready)]
        return ready[self._past(self._first_button).lineup(ready, self._rules).places.big]

    def worst_seat(self, mover: Player) -> int:
        """The free seat that takes the big blind soonest, and never the small blind if another."""
        button, deal = self._first_button, self._playing()
        if button is None or not self.players:
            return self.draw_seat()
        past = self._past(button)
        if deal and not deal.hand.setup.bomb_pot:
            past = past._replace(last=deal.lineup)

        def wait(seat: int) -> tuple[bool, int]:
            ready = {**self._ready(), seat: Player(mover.name, seat, mover.chips)}
            _, small, big = past.lineup(ready, self._rules).places
            return seat == small != big, clockwise(big - 1, ready).index(seat)

        return min(self.free_seats, key=wait)

    def big_blind_meets_empty_seat(self) -> bool:
        return not self._last or self.seats[(self._last.places.big + 1) % self._seats.size] is None

    # The hands

    def clock_allows_deal(self, clock: ClockReading) -> bool:
        """A void hand is dealt again before a break."""
        return not clock.paused and (self._voided is not None or not clock.on_break)

    @property
    def is_deserted(self) -> bool:
        absent = (player.sitting_out for player in self.players.values())
        return len(self.players) < 2 or (self.deserted >= DESERTED_HANDS and all(absent))

    def prepare(
        self, rules: Rules, hole_cards: object, board: CardsLike | None, *, play_out: bool
    ) -> Prepared:
        """The next hand, for :meth:`begin`. Nothing changes.

        :param play_out: put the absent all-in. To fold them would pass the blinds round for ever.
        """
        self._plays_out = play_out
        prepared = self._prepare(rules, hole_cards, board, bomb_pot=False)
        deal = prepared.deal
        while play_out and (seat := deal.hand.to_act) is not None:
            deal.play(Play(seat, "act", _boldest(deal.hand.legal_actions)))
        return prepared

    def begin(self, prepared: Prepared, *, last_level: bool) -> Deal:
        self.deserted = self.deserted + 1 if last_level else 0
        self._begin(*prepared)
        self._tell(prepared.deal)
        return prepared.deal

    def refuse_if_before_the_end(self, seen: int) -> None:
        """A rebuy is asked for as a hand ends. Cards shown since do not make the answer stale."""
        told = self._deal.events if self._deal else ()
        if not any(e.number <= seen <= self.last_event for e in told if type(e) is HandEnded):
            raise self._stale(seen)

    def _ready(self) -> Ready:
        """TDA 2024 rule 30: those who are absent are dealt in too."""
        return {player.seat: player for player in self._seats}

    def _setup(self, lineup: Lineup, ready: Ready, rules: Rules, bomb_pot: bool) -> Setup:
        setup = super()._setup(lineup, ready, rules, bomb_pot)
        return replace(setup, absent=()) if self._plays_out else setup

    def _between_hands(self, finished: Deal | None) -> None:
        self.finished = finished
        for player in self.players.values():
            player.chips, player.adding = player.chips + player.adding, 0

    def _release(self, leavers: list[Player]) -> None:
        for player in leavers:
            player.leaving = True

    def _wider_view(self, name: str | None) -> dict[str, Any]:
        return self._view_of_tournament(self, name)


def _boldest(legal: LegalActions) -> Action:
    if legal.can_raise:
        return legal.bet_or_raise(legal.max_to)
    return legal.check_or_call if legal.check_or_call in legal else legal.default


def stack_for_placing(hand: Hand, seat: int) -> int:
    """WSOP 2026 tournament rule 126: of those who bust on one hand, the larger stack is higher.

    TDA 2026 rule 22 measures it after the big-blind ante.
    """
    stack = hand.starting_stacks[seat]
    if hand.rules.seating.bust_order == "after_ante":
        posts = (each for each in hand.events if isinstance(each, Posted) and each.seat == seat)
        stack -= sum(post.amount for post in posts if post.kind == "big_blind_ante")
    return stack


def knocked_out_by(deal: Deal, seat: int) -> tuple[str, ...]:
    """The winners of the pot that held this seat's last chips."""
    pots, stacks = deal.hand.pots, deal.hand.starting_stacks
    contested = [pot for pot in pots if seat in pot.eligible]
    # A dead hand is eligible for none. Its chips reach the first pot that no shorter stack caps.
    reached = (pot for pot in pots if min(stacks[each] for each in pot.eligible) >= stacks[seat])
    pot = contested[-1] if contested else next(reached, pots[-1])
    winners = (deal.lineup.names[winner] for winner in pot.awards if winner != seat)
    return tuple(sorted(filter(None, winners)))
