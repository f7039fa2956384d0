"""Where the button and the blinds go, who is dealt in, and who owes for coming in."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from ...cards import Card
from ...cards._internal import shuffled
from ...hand import Post
from ...rules import Rules
from ...rules._internal import deck_of
from .._journal import Seated
from ._seats import Player

#: The players who could be dealt in, by seat.
Ready = Mapping[int, Player]


class Places(NamedTuple):
    """Three seats. Under the dead button the first two may be empty."""

    button: int
    small: int
    big: int


class Lineup(NamedTuple):
    names: Seated
    places: Places
    #: The seats whose players were ready, and had to wait.
    waiting: tuple[int, ...]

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


def first_lineup(button: int, ready: Ready, rules: Rules, size: int) -> Lineup:
    order = clockwise(button, ready)
    if rules.button_blind:
        places = Places(order[-1], order[-1], order[-1])
    elif len(order) == 2:
        places = Places(order[1], order[1], order[0])
    else:
        places = Places(button, order[0], order[1])
    return lineup_of(ready, ready, places, size)


def next_lineup(last: Lineup, ready: Ready, rules: Rules) -> Lineup:
    return _Rotation(last, ready, rules).lineup()


def lineup_of(ready: Ready, seats: Collection[int], places: Places, size: int) -> Lineup:
    names = tuple(ready[seat].name if seat in seats else None for seat in range(size))
    return Lineup(names, places, tuple(seat for seat in sorted(ready) if seat not in seats))


def blinds_of(lineup: Lineup) -> tuple[int | None, int]:
    """Who posts them. Nobody posts a dead small blind, or one beside a button blind."""
    _, small, big = lineup.places
    return small if lineup.names[small] and small != big else None, big


def debtors(ready: Ready, rules: Rules) -> set[int]:
    """The seats that owe a blind. Nothing is owed if there would be no game without them."""
    owing = {seat for seat, player in ready.items() if player.owes}
    return owing if rules.seating.entry != "free" and len(ready) - len(owing) >= 2 else set()


def posts(lineup: Lineup, ready: Ready, rules: Rules) -> list[Post]:
    """WSOP 2026 live-action rule 160: of the blinds missed, only the big one is live."""
    return [
        Post(
            seat,
            live=0 if ready[seat].owes == "small_blind" else rules.big_blind,
            dead=0 if ready[seat].owes == "big_blind" else rules.small_blind,
        )
        for seat in clockwise(lineup.places.big, debtors(ready, rules))
        if lineup.names[seat] and seat != lineup.places.big
    ]


def mark_missed_blinds(players: Iterable[Player], last: Lineup, new: Lineup, rules: Rules) -> None:
    for player in players:
        seat = player.seat
        if new.names[seat] or seat in new.waiting or player.owes in ("big_blind", "both_blinds"):
            continue
        if between(last.places.big, seat, new.places.big):
            player.owes = "both_blinds"
        elif player.name == last.names[last.places.big] and rules.small_blind:
            player.owes = "small_blind"


def dodges_blind(last: Lineup, others: Collection[int], old: int, new: int) -> bool:
    """WSOP 2026 live-action rule 163: a move away from the blind, past more than two players."""
    before, after = (clockwise(last.places.big, [*others, seat]).index(seat) for seat in (old, new))
    return after - before > 2


class _Rotation:
    """One step of the button. Nobody takes the big blind twice running."""

    def __init__(self, last: Lineup, ready: Ready, rules: Rules) -> None:
        self.last, self.ready, self.rules = last, ready, rules
        self.dead_button = rules.seating.button == "dead"
        self.owing = debtors(ready, rules)
        # One who has waited a hand is not held back again, unless he owes a blind.
        new = {seat for seat in ready if last.names[seat] != ready[seat].name} - set(last.waiting)
        self.newcomers = {seat for seat in new if ready[seat].name not in last.names}
        broken_up = len(ready.keys() - new - self.owing) < 2
        self.may_wait = self.owing if broken_up else self.owing | new
        # By name: he may have changed seats since.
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
            # One who may not post from where he sits can still take the big blind.
            waiters = waiters | (self.owing & {seat}) if seat in seats else waiters - {seat}
            seats = seats - {seat}

    def _with_waiter_due(self, seats: set[int], waiters: set[int]) -> tuple[set[int], Places]:
        """Let in the one who has waited for the big blind, if it has come to him."""
        for seat in clockwise(self.last.places.big, waiters):
            dealt = seats | {seat}
            # A moving button would carry the blind past him: heads-up, or after a player has gone.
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
                return Places(old.small, due, after)  # he moved, and his small blind goes with him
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
