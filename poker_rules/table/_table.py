"""A cash table: players come and go, and chips are bought and taken away."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex, final

from .._util import quoted
from ..cards import CardsLike, Chance
from ..hand import Event
from ..rules import Rules
from . import _events
from ._arguments import (
    checked_chips,
    checked_flag,
    checked_minutes,
    checked_number,
    checked_rules,
    checked_time,
)
from ._deal import Deal
from ._errors import TableError
from ._game import Game
from ._seating import _button
from ._seating._seats import Account, Player

Code = TableError.Code


@final
class Table(Game):
    """Seats, stacks and a button over many hands.

    Each method that changes the table returns the events that it caused. One that is refused has
    changed nothing. A table is not safe to use from two threads at once; its views and events are.

    :param rules: the game.
    :param seats: how many, 2 to 10. By default, as many as the rules allow players.
    :param button: its seat for the first hand. By default the players draw for high card.
    :param rng: a seed, or a ``random.Random`` to draw one from; ``None`` takes each hand from the
        operating system's secure source.
    :param max_hands: end the game after this many hands.
    :param max_minutes: end the game this long after the first deal, once the hand is over.
    :param keep_events: how many of the latest events are kept for clients that reconnect.
    """

    def __init__(
        self,
        rules: Rules,
        seats: int | None = None,
        *,
        button: int | None = None,
        rng: Chance = None,
        max_hands: int | None = None,
        max_minutes: float | None = None,
        keep_events: int = 1000,
    ) -> None:
        self._max_hands = None if max_hands is None else checked_number(max_hands, "max_hands", 1)
        self._max_minutes = (
            None if max_minutes is None else checked_minutes(max_minutes, "max_minutes")
        )
        self._started_at: float | None = None
        self._time_up = False
        super().__init__(rules, seats, button, rng, keep_events)

    @classmethod
    def from_json(cls, text: str | bytes, *, plugins: Mapping[str, type] | None = None) -> Table:
        """Restore what :meth:`to_json` wrote. ``plugins`` maps names to classes.

        :raises SaveError: if it is cut short, altered, or from a later release.
        """
        from ._saves import read_table

        return read_table(text, plugins)

    def to_json(self, *, plugins: Mapping[str, type] | None = None) -> str:
        """The whole game as text, at any moment. It holds secrets: all cards, and any seed.

        A plug-in is written under its name in ``plugins``, or else under its class's name.
        """
        from ._saves import write_table

        return write_table(self, plugins)

    @property
    def rules(self) -> Rules:
        """The rules. They may be replaced at any moment, and apply from the next hand."""
        return self._rules

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self._check_room(checked_rules(rules), len(self._seats.players))
        self._rules = rules
        self._journal.note(_events.RulesChanged)
        self._journal.flush()

    @property
    def rake(self) -> int:
        """All that has been raked. The players' net results add up to minus this."""
        return self._seats.rake

    @property
    def can_start_hand(self) -> bool:
        """Whether the game is on, no hand is in progress, and two players are ready."""
        return not self.is_over and not self._playing() and len(self._ready()) >= 2

    @property
    def bomb_pot_due(self) -> bool:
        """Whether the rules make a bomb pot of the next hand to be dealt."""
        return self._bomb_pot_due(self._rules)

    def sit(
        self, name: str, chips: SupportsIndex, seat: int | None = None, *, post: bool = False
    ) -> tuple[Event, ...]:
        """Seat a player, by default in the lowest free seat.

        :param post: where the rules charge for coming in, post and do not wait for the big blind.
        """
        player = self._newcomer(name, chips, seat)
        self._check_buy_in(0, player.chips)
        player.posts = self._may_post(post)
        if (self._last or self._playing()) and self._rules.seating.entry != "free":
            player.owes = "big_blind"
        return self._seat(player)

    def sit_in(self, name: str, *, post: bool = False) -> tuple[Event, ...]:
        """Bring a player back from the next hand.

        :param post: post any blinds that he owes, and do not wait for the big blind.
        """
        return self._sit_in(self._seats.staying(name), self._may_post(post))

    def add_chips(self, name: str, chips: SupportsIndex) -> tuple[Event, ...]:
        """Top a player up. If he is in the hand, the chips join his stack when it ends."""
        self._refuse_if_over()
        player, chips = self._seats.staying(name), checked_chips(chips, "a top-up")
        self._check_buy_in(player.chips + player.adding, chips)
        if self._hand_of(player):
            player.adding += chips
        else:
            player.chips += chips
        self._seats.record(player.name, bought=chips)
        self._journal.note(_events.ChipsAdded, player.name, player.seat, chips)
        return self._journal.flush()

    def move(self, name: str, seat: int) -> tuple[Event, ...]:
        """Move a player to a free seat. If he is in the hand, it is held for him until the end."""
        player = self._seats.staying(name)
        seat = self._seats.free_seat(self._seats.number(seat), player)
        player.moving_to = None if seat == player.seat else seat
        if not self._hand_of(player):
            self._move(player)
        return self._journal.flush()

    def straddle(self, name: str, chips: SupportsIndex | None = None) -> tuple[Event, ...]:
        """Offer to straddle the next hand. The offer lapses if his seat or stack rules it out.

        :param chips: by default, the size of a first straddle. Twice that offers a re-straddle,
            and 0 withdraws the offer.
        """
        player, house, big = self._seats.staying(name), self._rules.straddle, self._rules.big_blind
        if house is None:
            raise TableError(Code.NOT_OFFERED, "these rules have no straddles")
        usual = big * (house.big_blinds or 2)
        total = checked_chips(usual if chips is None else chips, "a straddle", 0)
        if house.big_blinds:
            doublings = self._seats.size if house.restraddles is None else house.restraddles
            sizes = [usual << times for times in range(min(doublings, self._seats.size) + 1)]
            possible, wanted = total in sizes, " or ".join(map(str, sizes))
        else:
            possible, wanted = total > big, f"more than {big}"
        if total and not possible:
            raise TableError(Code.BAD_CHIPS, f"a straddle here is for {wanted}, not {total}")
        player.straddle = total
        self._journal.note(_events.StraddleOffered, player.name, player.seat, total)
        return self._journal.flush()

    def start_hand(
        self,
        *,
        hole_cards: Sequence[CardsLike | None] | Mapping[Any, CardsLike | None] | None = None,
        board: CardsLike | None = None,
        bomb_pot: bool = False,
        now: float | None = None,
    ) -> tuple[Event, ...]:
        """Move the button, post, deal, and stop at the first decision.

        :param hole_cards: cards by seat as ``Hand`` takes them, or by name; the rest are random.
        :param board: board cards in the order dealt; the rest are random.
        :param bomb_pot: call a bomb pot. The blinds wait for the hand after it.
        :param now: the time in seconds, which ``max_minutes`` needs. If time is up, the game
            ends and nothing is dealt.
        """
        self._refuse_unless_between_hands()
        if checked_flag(bomb_pot, "bomb_pot") and not self._rules.bomb_pot:
            raise TableError(Code.NOT_OFFERED, "these rules have no bomb pots")
        if now is not None or self._max_minutes is not None:
            now = checked_time(now)
            if ended := self.tick(now):
                return ended
        deal, drawn, key = self._prepare(self._rules, hole_cards, board, bomb_pot=bomb_pot)
        if self._started_at is None:
            self._started_at = now
        self._begin(deal, drawn, key)
        return self._report(deal)

    def tick(self, now: float) -> tuple[Event, ...]:
        """Tell the table the time in seconds. If it is up, the game ends with the current hand."""
        now = checked_time(now)
        if self._max_minutes is not None and self._started_at is not None:
            self._time_up |= now - self._started_at >= self._max_minutes * 60
            self._end_if_due()
        return self._journal.flush()

    def close_account(self, name: str) -> Account:
        """Take a player who has left out of the ledger, and return his account.

        The ledger is all that grows with the number of players that a table has seen.
        """
        if self._seats.known(name) in self._seats.players:
            raise TableError(Code.NAME_TAKEN, f"{quoted(name)} is still seated")
        return self._seats.close(name)

    def _may_post(self, post: bool) -> bool:
        if checked_flag(post, "post") and self._rules.seating.entry == "wait":
            raise TableError(Code.NOT_OFFERED, "under these rules a player waits for the big blind")
        return post

    def _check_buy_in(self, held: int, chips: int) -> None:
        least, most = self._rules.seating.min_buy_in, self._rules.seating.max_buy_in
        if least and not held and chips < least:
            raise TableError(Code.BUY_IN_LIMIT, f"the least buy-in is {least}, not {chips}")
        if most and held + chips > most:
            total = f"{held} and {chips} more" if held else chips
            raise TableError(Code.BUY_IN_LIMIT, f"a player may buy in to {most}, not {total}")

    def _move(self, player: Player) -> None:
        seat, player.moving_to = player.moving_to, None
        if seat is None:
            return
        if self._last and self._rules.seating.entry != "free":
            others = [each for each in self._ready() if each != player.seat]
            if _button.dodges_blind(self._last, others, player.seat, seat):
                player.owes = "big_blind" if player.owes in (None, "big_blind") else "both_blinds"
        player.seat = seat
        self._journal.note(_events.Moved, player.name, seat)

    def _between_hands(self, finished: Deal | None) -> None:
        for player in self._seats:
            player.chips, player.adding = player.chips + player.adding, 0
            self._move(player)
        super()._between_hands(finished)
        self._end_if_due()

    def _end_if_due(self) -> None:
        due = self._time_up or self._hands_played == self._max_hands
        if due and not self.is_over and not self._playing():
            self._end_game()
