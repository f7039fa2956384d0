"""A tournament at one table: rising blinds, and play until one player has every chip."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any, SupportsIndex, final

from ..._util import quoted
from ...cards import CardsLike, Chance
from ...hand import Event, Hand, Posted
from ...rules import Rules
from .._deal import Deal
from .._errors import TableError
from .._events import RulesChanged
from .._game import Game
from .._seating._button import Ready
from .._seating._seats import Player, Standing
from . import _events
from ._clock import BlindClock, Break, ClockReading, Level
from ._schedule import rules_by_level

Code = TableError.Code


@final
class Tournament(Game):
    """A freezeout at one table. It is played, viewed and saved like a :class:`Table`.

    The first deal starts the clock. ``now`` is a time in seconds, as for a :class:`BlindClock`.

    :param rules: the game. Each level replaces the blinds and antes; there may be no rake.
    :param levels: the schedule, such as one from :func:`blind_schedule`.
    :param seats: how many, 2 to 10. By default, as many as the rules allow players.
    :param button: its seat for the first hand. By default the players draw for high card.
    :param rng: as for a :class:`Table`.
    :param keep_events: how many of the latest events are kept for clients that reconnect.
    """

    _is_cash = False

    def __init__(
        self,
        rules: Rules,
        levels: Iterable[Level | Break],
        *,
        seats: int | None = None,
        button: int | None = None,
        rng: Chance = None,
        keep_events: int = 1000,
    ) -> None:
        self._clock = BlindClock(levels)
        self._by_level = rules_by_level(rules, self.levels)
        #: The level of the current or last hand.
        self._level = 1
        #: Those who are out, the first to go first. A group is a tie.
        self._out: list[list[str]] = []
        super().__init__(self._by_level[0], seats, button, rng, keep_events)

    @classmethod
    def from_json(
        cls, text: str | bytes, *, plugins: Mapping[str, type] | None = None
    ) -> Tournament:
        """Restore what :meth:`to_json` wrote. ``plugins`` maps names to classes.

        :raises SaveError: if it is cut short, altered, or from a later release.
        """
        from ._save import read_tournament

        return read_tournament(text, plugins)

    def to_json(self, *, plugins: Mapping[str, type] | None = None) -> str:
        """The whole game as text, at any moment. It holds secrets: all cards, and any seed.

        A plug-in is written under its name in ``plugins``, or else under its class's name.
        """
        from ._save import write_tournament

        return write_tournament(self, plugins)

    @property
    def rules(self) -> Rules:
        """The rules at the level of the current or last hand. New ones apply from the next."""
        return self._rules

    @rules.setter
    def rules(self, rules: Rules) -> None:
        by_level = rules_by_level(rules, self.levels)
        self._check_room(rules, len(self._seats.players))
        self._by_level, self._rules = by_level, by_level[self._level - 1]
        self._journal.note(RulesChanged)
        self._journal.flush()

    @property
    def levels(self) -> tuple[Level | Break, ...]:
        """The schedule."""
        return self._clock.levels

    @property
    def clock(self) -> ClockReading:
        """What the clock showed at the last time that it was given; see :meth:`tick`."""
        return self._clock.read()

    @property
    def winner(self) -> str | None:
        """The last player left, once the tournament is over."""
        return self._result[0].name if self._result else None

    @property
    def can_start_hand(self) -> bool:
        """Whether a hand could be dealt at the last time that was given."""
        clock = self.clock
        stopped = self.is_over or self._playing() or clock.paused or self._resting(clock)
        return not stopped and len(self._seats.players) >= 2

    def sit(self, name: str, chips: SupportsIndex, seat: int | None = None) -> tuple[Event, ...]:
        """Enter a player, by default in the lowest free seat. A late entry owes no blind."""
        player = self._newcomer(name, chips, seat)
        if name in self._seats.accounts:
            raise TableError(Code.NAME_TAKEN, f"{quoted(name)} is out of this tournament")
        return self._seat(player)

    def sit_in(self, name: str) -> tuple[Event, ...]:
        """Bring an absent player back from the next hand."""
        return self._sit_in(self._seats.staying(name), False)

    def start_hand(
        self,
        *,
        hole_cards: Sequence[CardsLike | None] | Mapping[Any, CardsLike | None] | None = None,
        board: CardsLike | None = None,
        now: float | None = None,
    ) -> tuple[Event, ...]:
        """Deal a hand at the level that the clock shows (TDA 2024 rule 23).

        A void hand is dealt again at its own level. ``hole_cards`` and ``board`` are as for
        :meth:`Table.start_hand`.
        """
        self._refuse_unless_between_hands()
        clock = copy(self._clock)
        clock.start(now)
        reading = clock.read()
        if reading.paused:
            raise TableError(Code.PAUSED, "the tournament is paused")
        if self._resting(reading):
            message = f"the break has {reading.seconds_left:.0f} seconds to run"
            raise TableError(Code.ON_BREAK, message)
        level = self._level if self._voided else reading.level_number
        deal, drawn, key, payments = self._prepare(
            self._by_level[level - 1], hole_cards, board, bomb_pot=False
        )
        self._set_clock(clock)
        self._level, self._rules, counts = level, deal.hand.rules, not self._voided
        self._begin(deal, drawn, key, payments)
        self._tell(deal)
        if counts:
            clock = copy(clock)
            clock.count_hand(now)
            self._set_clock(clock)
        return self._report(deal)

    def tick(self, now: float) -> tuple[Event, ...]:
        """Tell the tournament the time, so that views and events show a new level or break."""
        clock = copy(self._clock)
        clock._position = clock._at(now)
        return self._change_clock(clock)

    def pause(self, now: float | None = None) -> tuple[Event, ...]:
        """Stop the clock. A hand in progress is played out, and no other is dealt."""
        clock = copy(self._clock)
        clock.pause(now)
        return self._change_clock(clock)

    def resume(self, now: float | None = None) -> tuple[Event, ...]:
        """Carry on after :meth:`pause`."""
        clock = copy(self._clock)
        clock.resume(now)
        return self._change_clock(clock)

    def skip(self, now: float | None = None, *, steps: int = 1) -> tuple[Event, ...]:
        """Go to the start of the next level or break, as :meth:`BlindClock.skip` does.

        Before the first deal the clock stands still, so a break is passed over.
        """
        clock = copy(self._clock)
        clock.skip(now, steps=steps)
        while not self._started and clock.read().on_break:
            clock.skip(now, steps=-1 if steps < 0 else 1)
        return self._change_clock(clock)

    @property
    def _started(self) -> bool:
        return self._clock._position.at is not None

    def _change_clock(self, clock: BlindClock) -> tuple[Event, ...]:
        if not self.is_over:
            self._set_clock(clock)
        return self._journal.flush()

    def _set_clock(self, clock: BlindClock) -> None:
        old, new = self._clock._position, clock._position
        self._clock = clock
        if (old.stage, old.paused, old.at is None) != (new.stage, new.paused, new.at is None):
            now = clock.read()
            blinds = now.level.small_blind, now.level.big_blind
            self._journal.note(
                _events.ClockChanged, now.level_number, *blinds, now.on_break, now.paused
            )

    def _resting(self, clock: ClockReading) -> bool:
        return clock.on_break and not self._voided

    def _wider_view(self, name: str | None) -> dict[str, Any]:
        return {"clock": self.clock, "standings": self.standings}

    def _ready(self) -> Ready:
        return {player.seat: player for player in self._seats}

    def _between_hands(self, finished: Deal | None) -> None:
        busted: dict[int, list[Player]] = {}
        for player in self._seats:
            if finished and not player.chips:
                busted.setdefault(_stack_for_placing(finished.hand, player.seat), []).append(player)
        for stack in sorted(busted):
            self._eliminate(busted[stack])
        super()._between_hands(finished)

    def _release(self, leavers: list[Player]) -> None:
        """TDA 2024 rule 71-D: the chips of a player who is removed leave play."""
        if not self._started:
            super()._release(leavers)
            for player in leavers:
                self._seats.close(player.name)  # he never played, so he is not placed
            return
        self._refuse_if_over()
        for player in sorted(leavers, key=lambda player: player.chips):
            player.leaving = False
            if len(self._seats.players) > 1:
                self._eliminate([player])
        if len(self._seats.players) == 1:
            self._end_game()

    def _eliminate(self, tied: list[Player]) -> None:
        place = len(self._seats.players) - len(tied) + 1
        self._out.append([player.name for player in tied])
        for player in tied:
            self._seats.remove(player)
            self._journal.note(_events.Eliminated, player.name, player.seat, place)

    def _standings(self) -> tuple[Standing, ...]:
        standings = self._seats.standings()
        for tied in reversed(self._out):
            standings += [Standing(len(standings) + 1, name, 0) for name in tied]
        return tuple(standings)


def _stack_for_placing(hand: Hand, seat: int) -> int:
    """WSOP 2026 tournament rule 126: of those who bust on one hand, the larger stack is higher.

    TDA 2026 rule 22 measures it after the big-blind ante.
    """
    stack = hand.starting_stacks[seat]
    if hand.rules.seating.bust_order == "after_ante":
        posts = (each for each in hand.events if isinstance(each, Posted) and each.seat == seat)
        stack -= sum(post.amount for post in posts if post.kind == "big_blind_ante")
    return stack
