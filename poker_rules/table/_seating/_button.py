"""Where the button and the blinds go, and who is dealt in."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from operator import attrgetter
from typing import NamedTuple

from ...cards import Card
from ...cards._internal import shuffled
from ...rules import Rules
from ...rules._internal import blind_places, deck_of
from .._events import DealtIn
from ._seats import Player

#: The players who could be dealt in, by seat.
Ready = Mapping[int, Player]
_out_at_big_blind = attrgetter("out_at_big_blind")


class Places(NamedTuple):
    """Three seats. Under the dead button the first two may be empty."""

    button: int
    small: int
    big: int


class Lineup(NamedTuple):
    names: DealtIn
    places: Places
    #: The seats whose players were ready, and had to wait.
    waiting: tuple[int, ...]
    #: Whether the player in the small blind's place posts both blinds, to buy the button.
    bought: bool = False

    @property
    def seats(self) -> list[int]:
        return [seat for seat, name in enumerate(self.names) if name]


def clockwise(after: int, seats: Iterable[int]) -> list[int]:
    """The seats from the left of this one, round to itself."""
    return sorted(seats, key=lambda seat: (seat <= after, seat))


def between(first: int, seat: int, last: int) -> bool:
    return first < seat < last if first < last else seat > first or seat < last


def draw_for_button(seats: Iterable[int], rules: Rules, seed: int) -> dict[int, Card]:
    """WSOP 2026 live-action rules 95 and 150: a card each; the highest wins, by suit if need be."""
    seats = sorted(seats)
    cards = shuffled(deck_of(rules), len(seats), seed)
    return dict(zip(seats, cards, strict=True))


class Past(NamedTuple):
    """All that the next hand's places follow from, but for who is ready."""

    size: int
    first_button: int
    #: The last finished hand that moved the blinds; and a void one, to be dealt again.
    last: Lineup | None
    voided: Lineup | None

    def lineup(self, ready: Ready, rules: Rules) -> Lineup:
        lineup, voided = self._next(ready, rules), self.voided
        if voided and lineup.places != voided.places:
            # TDA 2024 rule 35-C: a newcomer may not shift the button or blinds of a re-deal.
            same = {seat: each for seat, each in ready.items() if voided.names[seat] == each.name}
            if len(same) >= 2:
                lineup = self._next(same, rules)
                return lineup._replace(waiting=tuple(sorted(ready.keys() - lineup.seats)))
        return lineup

    def staying(self, ready: Ready, rules: Rules) -> Ready:
        """Without those who sit out at the big blind, if it has come to them."""
        while len(ready) >= 2 and any(map(_out_at_big_blind, ready.values())):
            big = self.lineup(ready, rules).places.big
            if not ready[big].out_at_big_blind:
                break
            ready = {seat: player for seat, player in ready.items() if seat != big}
        return ready

    def bomb_pot_lineup(self, ready: Ready, rules: Rules, last_button: int | None) -> Lineup:
        """All who are ready play, and the blinds wait (WSOP 2026 live-action rule 31).

        Bomb pots pass their own button round. The usual one could give them all to one player.
        """
        places = self.lineup(ready, rules).places
        if self.voided:
            places = places._replace(button=self.voided.places.button)
        elif last_button is not None:
            places = places._replace(button=clockwise(last_button, ready)[0])
        return lineup_of(ready, ready, places, self.size)

    def _next(self, ready: Ready, rules: Rules) -> Lineup:
        if self.last is None:
            return first_lineup(self.first_button, ready, rules, self.size)
        usual = next_lineup(self.last, ready, rules)
        return _with_button_bought(self.last, usual, ready, rules) if usual.waiting else usual


def first_lineup(button: int, ready: Ready, rules: Rules, size: int) -> Lineup:
    order = clockwise(button, ready)
    small, big = blind_places(rules, order)
    places = Places(small if small == order[-1] else button, small, big)
    return lineup_of(ready, ready, places, size)


def next_lineup(last: Lineup, ready: Ready, rules: Rules) -> Lineup:
    button, small, big = last.places
    order = clockwise(button, ready)
    settled = [
        seat for seat in order if last.names[seat] == ready[seat].name and not ready[seat].owes
    ]
    same_players = len(settled) == len(order) == len(last.names) - last.names.count(None)
    if same_players and len(order) > 2 and (order[-1], order[0], order[1]) == (button, small, big):
        # Under every rule, the button and the blinds then just move on by one player.
        return Lineup(last.names, Places(*order[:3]), ())
    return _Rotation(last, ready, rules).lineup()


def lineup_of(ready: Ready, seats: Collection[int], places: Places, size: int) -> Lineup:
    names = DealtIn(ready[seat].name if seat in seats else None for seat in range(size))
    return Lineup(names, places, tuple(seat for seat in sorted(ready) if seat not in seats))


def blinds_of(lineup: Lineup) -> tuple[int | None, int]:
    """Who posts them. Nobody posts a dead small blind, or one beside a button blind."""
    _, small, big = lineup.places
    if lineup.bought:
        return None, small
    return small if lineup.names[small] and small != big else None, big


def bomb_pot_due(rules: Rules, hands_dealt: int) -> bool:
    return rules.bomb_pot is not None and rules.bomb_pot.is_due(hands_dealt + 1)


def charges_entry(rules: Rules) -> bool:
    return rules.seating.entry != "free"


def debtors(ready: Ready, rules: Rules) -> set[int]:
    """The seats that owe a blind. Nothing is owed if there would be no game without them."""
    owing = {seat for seat, player in ready.items() if player.owes}
    return owing if charges_entry(rules) and len(ready) - len(owing) >= 2 else set()


def _with_button_bought(last: Lineup, usual: Lineup, ready: Ready, rules: Rules) -> Lineup:
    """WSOP 2026 live-action rule 158: one who posts on the button's left pays both blinds.

    The usual blinds wait a hand, and by then the button has come to the buyer.
    """
    button, small, big = usual.places
    if not (rules.seating.buy_button and button != small == last.places.big and usual.names[small]):
        return usual
    owing = debtors(ready, rules)
    for seat in clockwise(button, owing):
        if ready[seat].posts and between(button, seat, small):
            seats = {seat, *usual.seats} - (owing & {big})
            if len(seats) > 2:
                lineup = lineup_of(ready, seats, Places(button, seat, small), len(last.names))
                return lineup._replace(bought=True)
    return usual


class _Rotation:
    """One step of the button. Nobody takes the big blind twice running."""

    def __init__(self, last: Lineup, ready: Ready, rules: Rules) -> None:
        self.last, self.ready, self.rules = last, ready, rules
        self.dead_button = rules.seating.button == "dead"
        self.owing = debtors(ready, rules)
        # One who has waited a hand is not held back again, unless they owe a blind.
        new = {seat for seat in ready if last.names[seat] != ready[seat].name} - set(last.waiting)
        self.newcomers = {seat for seat in new if ready[seat].name not in last.names}
        broken_up = len(ready.keys() - new - self.owing) < 2
        self.may_wait = self.owing if broken_up else self.owing | new
        # By name: they may have changed seats since.
        name = last.names[last.places.big]
        self.last_big = next((seat for seat in ready if ready[seat].name == name), None)

    def lineup(self) -> Lineup:
        may_post = self.rules.seating.entry == "post"
        waiters = {seat for seat in self.owing if not (may_post and self.ready[seat].posts)}
        seats = set(self.ready) - waiters
        while True:
            dealt, places = self._with_waiter_due(seats, waiters - {self.last_big})
            barred = self._barred(dealt, places)
            if barred and not barred & self.may_wait:
                # The usual order cannot be kept, so the big blind leads and the rest close up.
                places = self._back_from_big_blind(dealt)
                barred = self._unable_to_post(dealt, places)
            if not barred:
                return lineup_of(self.ready, dealt, places, len(self.last.names))
            seat = clockwise(self.last.places.big, barred & self.may_wait)[-1]
            # One who may not post from where they sit can still take the big blind.
            waiters = waiters | (self.owing & {seat}) if seat in seats else waiters - {seat}
            seats = seats - {seat}

    def _with_waiter_due(self, seats: set[int], waiters: set[int]) -> tuple[set[int], Places]:
        """Let in the one who has waited for the big blind, if it has come to them."""
        for seat in clockwise(self.last.places.big, waiters):
            dealt = seats | {seat}
            # A moving button would carry the blind past them: heads-up, or after a player has gone.
            for places in self._places(dealt), self._back_from_big_blind(dealt):
                if places.big == seat:
                    return dealt, places
        return seats, self._places(seats)

    def _places(self, seats: set[int]) -> Places:
        old = self.last.places
        if len(seats) == 2 or self.rules.button_blind:
            return self._back_from_big_blind(seats)
        if self.dead_button:
            # TDA 2024 rule 32: the big blind moves on one player, and the rest follow it.
            due, after = clockwise(old.big, seats)[:2]
            if due == self.last_big:
                return Places(old.small, due, after)  # they moved, and take the small blind along
            return Places(old.small, old.big, due)
        places = Places(*clockwise(old.button, seats)[:3])
        if places.big == self.last_big and not self.newcomers & {places.button, places.small}:
            return self._back_from_big_blind(seats)  # there is no newcomer to hold back
        return places

    def _back_from_big_blind(self, seats: set[int]) -> Places:
        """TDA 2024 rule 34-B: the big blind moves on, and heads-up the other has the button."""
        due = seats - {self.last_big}
        if self.rules.button_blind:
            button = clockwise(self.last.places.button, due)[0]
            return Places(button, button, button)
        order = clockwise(clockwise(self.last.places.big, due)[0], seats)
        return Places(order[-3] if len(order) > 2 else order[0], order[-2], order[-1])

    def _barred(self, seats: set[int], places: Places) -> set[int]:
        """The seats that keep the hand from being dealt with these places."""
        if len(seats) == 2 or self.rules.button_blind:
            return set()
        if places.big == self.last_big:
            return self.newcomers & {places.button, places.small}
        barred = self._unable_to_post(seats, places)
        if self.dead_button:
            # TDA 2024 rule 10: nobody is dealt in between the button and the small blind.
            barred |= {seat for seat in seats if between(places.button, seat, places.small)}
        return barred - {places.big}

    def _unable_to_post(self, seats: set[int], places: Places) -> set[int]:
        return self.owing & seats & {places.button, places.small}
