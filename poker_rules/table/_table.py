"""A cash table: players come and go, and chips are bought and taken away."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex, final

from .._util import quoted
from ..cards import CardsLike, Chance
from ..hand import Event, Setup
from ..rules import Rules
from . import _events
from ._arguments import (
    checked_chips,
    checked_flag,
    checked_minutes,
    checked_number,
    checked_rules,
    checked_time,
    refuse_milliseconds,
)
from ._deal import Deal
from ._errors import TableError
from ._game import Game
from ._house import atomic
from ._seating import _button, _debts
from ._seating._seats import Account, Player
from ._seating._settling import Settlement, settlements
from ._seating._straddles import checked_offer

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
        self._change_rules(checked_rules(rules))
        for player in self._seats:
            player.below_minimum &= player.chips < (rules.seating.min_buy_in or 0)
        self._journal.flush()

    @property
    def rake(self) -> int:
        """All that has been raked."""
        return self._seats.rake

    @property
    def accounts(self) -> Mapping[str, int]:
        """The chips in the house's accounts. These, the rake and the players' nets add up to 0."""
        return dict(self._seats.house)

    @property
    def can_start_hand(self) -> bool:
        """Whether the game is on, no hand is in progress, and two players are ready."""
        if self.is_over or self._playing():
            return False
        return len(self._ready() if self.bomb_pot_due else self._sure_to_play()) >= 2

    @property
    def bomb_pot_due(self) -> bool:
        """Whether the rules make a bomb pot of the next hand to be dealt."""
        return _button.bomb_pot_due(self._rules, self._hands_played + bool(self._playing()))

    @property
    def next_blinds(self) -> tuple[str | None, str | None]:
        """Who has the next small and big blind, as in :attr:`TableView.next_blinds`."""
        return self.view().next_blinds

    @atomic
    def sit(
        self, name: str, chips: SupportsIndex, seat: int | None = None, *, post: bool = False
    ) -> tuple[Event, ...]:
        """Seat a player, by default in the lowest free seat.

        :param post: where the rules charge for coming in, post and do not wait for the big blind.
        """
        player = self._newcomer(name, chips, seat)
        self._check_buy_in(player.name, player.chips)
        player.posts = self._may_post(post)
        if (self._last or self._playing()) and _button.charges_entry(self._rules):
            player.owes = _debts.debt_on_sitting(self._seats.arrears.get(player.name, 0))
        return self._seat(player)

    def sit_out(self, name: str, *, at_big_blind: bool = False) -> tuple[Event, ...]:
        """Sit a player out from the next hand. They keep their seat, and any cards that they hold.

        :param at_big_blind: play on until the big blind reaches them.
        """
        player = self._seats.staying(name)
        if not checked_flag(at_big_blind, "at_big_blind"):
            return super().sit_out(name)
        if not (player.sitting_out or player.out_at_big_blind):
            player.out_at_big_blind = True
            self._journal.note(_events.OutAtBigBlind, player.name, player.seat)
        return self._journal.flush()

    def sit_in(self, name: str, *, post: bool = False) -> tuple[Event, ...]:
        """Bring a player back from the next hand.

        :param post: post any blinds that they owe, and do not wait for the big blind.
        """
        return self._sit_in(self._seats.staying(name), self._may_post(post))

    @atomic
    def add_chips(self, name: str, chips: SupportsIndex) -> tuple[Event, ...]:
        """Top a player up. If they are in the hand, the chips join their stack when it ends."""
        self._refuse_if_over()
        player, chips = self._seats.staying(name), checked_chips(chips, "a top-up")
        self._check_buy_in(player.name, chips)
        player.adding += chips
        self._seats.record(player.name, bought=chips)
        self._journal.note(_events.ChipsAdded, player.name, player.seat, chips)
        if not self._hand_of(player):
            self._top_up(player)
        return self._journal.flush()

    def correct_stack(self, name: str, chips: SupportsIndex) -> tuple[Event, ...]:
        """Set the stack of a player who is not in a hand, as the host rules.

        The difference counts in their net result, and comes from the account ``"corrections"``.
        """
        self._refuse_if_over()
        self._correct_stack(self._seats.player(name), checked_chips(chips, "a stack", 0))
        return self._journal.flush()

    def move(self, name: str, seat: int) -> tuple[Event, ...]:
        """Move a player to a free seat. If they are in the hand, it is held until the end."""
        player = self._seats.staying(name)
        seat = self._seats.free_seat(self._seats.number(seat), player)
        player.moving_to = None if seat == player.seat else seat
        if not self._hand_of(player):
            self._move(player)
        return self._journal.flush()

    def straddle(self, name: str, chips: SupportsIndex | None = None) -> tuple[Event, ...]:
        """Offer to straddle the next hand. The offer lapses if their seat or stack rules it out.

        :param chips: by default, the size of a first straddle. Twice that offers a re-straddle,
            and 0 withdraws the offer.
        """
        player = self._seats.staying(name)
        player.straddle = checked_offer(chips, self._rules, self._seats.size)
        self._journal.note(_events.StraddleOffered, player.name, player.seat, player.straddle)
        return self._journal.flush()

    @atomic
    def start_hand(
        self,
        *,
        hole_cards: Sequence[CardsLike | None] | Mapping[Any, CardsLike | None] | None = None,
        board: CardsLike | None = None,
        bomb_pot: bool = False,
        setup: Setup | None = None,
        now: float | None = None,
    ) -> tuple[Event, ...]:
        """Move the button, post, deal, and stop at the first decision.

        :param hole_cards: cards by seat as ``Hand`` takes them, or by name; the rest are random.
        :param board: board cards in the order dealt; the rest are random.
        :param bomb_pot: call a bomb pot. The blinds wait for the hand after it.
        :param setup: facts of this deal, which are added to those that the table works out.
        :param now: the time in seconds, as for :meth:`tick`. Nothing is dealt if that ends the
            game, or if a fee for the time leaves too few players with chips.
        """
        self._refuse_unless_between_hands()
        if not isinstance(setup, Setup | None):
            raise TableError(Code.BAD_ARGUMENT, f"setup must be a Setup, not {quoted(setup)}")
        bomb_pot = checked_flag(bomb_pot, "bomb_pot") or (setup is not None and setup.bomb_pot)
        if bomb_pot and not self._rules.bomb_pot:
            raise TableError(Code.NOT_OFFERED, "these rules have no bomb pots")
        if now is not None or self._max_minutes is not None:
            could_start = bool(self._rules.table_rules) and self.can_start_hand
            self._pass_time(now := checked_time(now))
            if self.is_over or (could_start and not self.can_start_hand):
                return self._journal.flush()
        prepared = self._prepare(self._rules, hole_cards, board, bomb_pot=bomb_pot, setup=setup)
        if self._started_at is None:
            self._started_at = now
        self._begin(*prepared)
        return self._report(prepared.deal)

    @atomic
    def tick(self, now: float) -> tuple[Event, ...]:
        """Tell the table the time in seconds. If it is up, the game ends with the current hand."""
        self._pass_time(checked_time(now))
        return self._journal.flush()

    def settlements(self) -> tuple[Settlement, ...]:
        """Who pays whom to settle the ledger as it stands, in as few payments as can be found."""
        return settlements({name: account.net for name, account in self.ledger.items()})

    def close_account(self, name: str) -> Account:
        """Take a player who has left out of the ledger, and return their account.

        The ledger is all that grows with the number of players that a table has seen.
        """
        if self._seats.known(name) in self._seats.players:
            raise TableError(Code.NAME_TAKEN, f"{quoted(name)} is still seated", name=name)
        return self._seats.close(name)

    def _pass_time(self, now: float) -> None:
        # It would end the game, or take every stack as time rake, and neither can be undone.
        refuse_milliseconds(now, self._started_at if self._now is None else self._now)
        if self._max_minutes is not None and self._started_at is not None:
            self._time_up |= now - self._started_at >= self._max_minutes * 60
            self._end_if_due()
        if not self._time_up:
            self._tell_time(now)

    def _may_post(self, post: bool) -> bool:
        if checked_flag(post, "post") and self._rules.seating.entry == "wait":
            raise TableError(Code.NOT_OFFERED, "under these rules a player waits for the big blind")
        return post

    def _check_buy_in(self, name: str, chips: int) -> None:
        bounds = self._bounds(name)
        least, most, held = bounds.least, bounds.most, bounds.held
        total = f"{held} and {chips} more" if held else chips
        if held + chips < least:
            message = f"the least buy-in is {least}, not {total}"
        elif most is not None and held + chips > most:
            message = f"a player may buy in to {most}, not {total}"
        else:
            return
        message += f": {bounds.reason}" * bool(bounds.reason)
        raise TableError(Code.BUY_IN_LIMIT, message, least=least, most=most, held=held, chips=chips)

    def _top_up(self, player: Player) -> None:
        """A small top-up is fine during a hand, but is no buy-in for one who then goes bust."""
        chips, least = player.adding, self._bounds(player.name).least
        player.chips, player.adding = player.chips + chips, 0
        player.below_minimum = player.chips < least and (
            player.below_minimum or player.chips == chips
        )
        self._tell_rules("on_buy_in", player.name, chips)

    def _move(self, player: Player) -> None:
        seat, player.moving_to = player.moving_to, None
        if seat is None:
            return
        deal = self._playing()
        last = deal.lineup if deal and not deal.hand.setup.bomb_pot else self._last
        if last and _button.charges_entry(self._rules):
            others = [each for each in self._ready().values() if each is not player]
            player.owes = _debts.debt_on_moving(player, seat, others, last, self._rules)
        player.seat = seat
        self._journal.note(_events.Moved, player.name, seat)

    def _between_hands(self, finished: Deal | None) -> None:
        for player in self._seats:
            if player.adding:
                self._top_up(player)
            if player.moving_to is not None:
                self._move(player)
        super()._between_hands(finished)
        self._end_if_due()

    def _end_if_due(self) -> None:
        due = self._time_up or self._hands_played == self._max_hands
        if due and not self.is_over and not self._playing():
            self._end_game()
