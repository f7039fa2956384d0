"""The requests that a tournament takes, whether it is played at one table or at many."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Self, SupportsIndex

from ..._util import checked_count, quoted
from ...cards import CardsLike
from ...hand import Action, Event
from ...rules import Rules
from .._arguments import checked_chips, checked_flag, checked_number
from .._deal import Choice
from .._errors import TableError
from .._events import ChipsAdded, RulesChanged, TimedOut, content_of
from .._seating._seats import Player
from . import _events
from ._clock import Break, Level
from ._director import Director
from ._field import Field
from ._prizes import checked_prizes, in_proportion, refuse_prizes
from ._schedule import rules_by_level
from ._table import DESERTED_HANDS, FieldTable
from ._terms import EntryTerms, Rebuys, Refusal

Code = TableError.Code


class BaseTournament(Director):
    def __init__(
        self,
        rules: Rules,
        levels: Iterable[Level | Break],
        prizes: Iterable[int],
        rebuys: Rebuys | None,
        reentries: int,
        late_registration: int | None,
        bounty: int,
        progressive: bool,
    ) -> None:
        super().__init__(rules, levels)
        bounty = checked_count(bounty, "a bounty", refuse_prizes)
        if checked_flag(progressive, "progressive") and not bounty:
            raise refuse_prizes("a progressive knockout needs a bounty")
        self._field = Field(checked_prizes(prizes), bounty, progressive)
        self._terms = EntryTerms(rebuys, reentries, late_registration, len(self._by_level))

    @abstractmethod
    def _check_room(self, rules: Rules) -> None: ...

    @property
    def rules(self) -> Rules:
        """The rules at the level of the latest hand. New ones apply from each table's next."""
        return self._by_level[self._level - 1]

    @rules.setter
    def rules(self, rules: Rules) -> None:
        by_level = rules_by_level(rules, self.levels)
        self._check_room(rules)
        content = content_of(by_level[self._level - 1], self.rules)
        houses = {table: table._house.under(rules) for table in self._every_table}
        self._by_level = by_level
        for table, house in houses.items():
            table._rules = by_level[table.level - 1]
            if not table._playing():  # a hand in progress keeps its table rules to the end
                table._house = house
        self._news.note(RulesChanged, **content)
        self._news.flush()

    @property
    def prizes(self) -> tuple[int, ...]:
        """The points for each place, from first. They may be replaced until the end."""
        return self._field.prizes

    @prizes.setter
    def prizes(self, prizes: Iterable[int]) -> None:
        self._refuse_if_over()
        self._field.prizes = checked_prizes(prizes)
        self._news.note(_events.PrizesChanged, self.prizes)
        self._follow_up([])

    # Playing

    def act(self, name: str, action: Action, *, expected: int | None = None) -> tuple[Event, ...]:
        """Play this player's action, as :meth:`Table.act` does.

        The events are uncensored, and include any busts and moves that follow.
        """
        table = self._table_of(name)
        return self._after_action(table, table.act(name, action, expected=expected))

    def act_in_advance(
        self, name: str, choice: Choice | None, amount: SupportsIndex | None = None
    ) -> tuple[Event, ...]:
        """Choose the action to play when the turn comes, as :meth:`Table.act_in_advance` does."""
        table = self._table_of(name)
        return self._after_action(table, table.act_in_advance(name, choice, amount))

    def time_out(self, name: str, *, expected: int | None = None) -> tuple[Event, ...]:
        """Play the default action, as :meth:`Table.time_out` does, or decline a rebuy."""
        table = self._table_of(name)
        if not (isinstance(name, str) and self._to_rebuy([name])):
            events = table.time_out(name, expected=expected)
            for player in table._seats if table.deserted >= DESERTED_HANDS else ():
                events += () if player.leaving else table.sit_out(player.name)
            return self._follow_up([table], events)
        if expected is not None:
            table.refuse_if_before_the_end(checked_number(expected, "expected", 0))
        table._journal.note(TimedOut, name, table.players[name].seat)
        return self.decline_rebuy(name)

    def show(self, name: str, cards: CardsLike | None = None) -> tuple[Event, ...]:
        """Turn a player's cards up by choice, after a hand: all, or those named."""
        table = self._table_of(name)
        return self._follow_up([table], table.show(name, cards))

    def chop(self, name: str) -> tuple[Event, ...]:
        """Offer or agree to chop the blinds, where the rules allow, as :meth:`Table.chop` does."""
        table = self._table_of(name)
        return self._follow_up([table], table.chop(name))

    def rabbit_hunt(self, name: str) -> tuple[Event, ...]:
        """Turn up the rest of the last hand's board, as :meth:`Table.rabbit_hunt` does."""
        table = self._table_of(name)
        return self._follow_up([table], table.rabbit_hunt(name))

    def sit_out(self, name: str) -> tuple[Event, ...]:
        """From the next hand the player is dealt in, posts, and is folded (TDA 2024 rule 30).

        A player who is absent declines any rebuy.
        """
        table = self._table_of(name)
        events = table.sit_out(name)
        if self._to_rebuy([name]):
            self._decline(name)
        return self._follow_up([table], events)

    def sit_in(self, name: str) -> tuple[Event, ...]:
        """Bring an absent player back from the next hand."""
        table = self._table_of(name)
        events = table._sit_in(table._seats.staying(name), False)
        table.deserted = 0
        return self._follow_up([table], events)

    def leave(self, name: str) -> tuple[Event, ...]:
        """Take a player out, in the lowest place still open. Their chips leave play.

        If they are in a hand they are folded at once, unless they have no betting decision left,
        and keep their seat until it ends. Before the first deal they are struck off the list.
        """
        table, player = self._staying(name)
        if player.name in self._field.busts:
            return self.decline_rebuy(name) if self._to_rebuy([name]) else ()
        return self._follow_up([table], table.leave(name))

    # Buying

    def rebuy(self, name: str) -> tuple[Event, ...]:
        """Give a player a rebuy. If they are in a hand, the chips join their stack when it ends."""
        table, player = self._staying(name)
        if refusal := self._why_no_rebuy(player):
            raise refusal.error(name, "rebuy")
        self._field.records[name].rebuys += 1
        return self._add_chips(table, player, self._terms.rebuy_chips)

    def add_on(self, name: str) -> tuple[Event, ...]:
        """Give a player the add-on, which joins their stack as a rebuy does."""
        table, player = self._staying(name)
        if refusal := self._why_no_add_on(player):
            raise refusal.error(name, "add on")
        self._field.records[name].added_on = True
        return self._add_chips(table, player, self._terms.add_on_chips)

    def decline_rebuy(self, name: str) -> tuple[Event, ...]:
        """Put out a player who has bust. All who bust on one hand are placed once all answer."""
        table, player = self._staying(name)
        if not self._to_rebuy([player.name]):
            raise Refusal("not_offered", "none is offered").error(name, "decline a rebuy")
        self._decline(player.name)
        return self._follow_up([table])

    def correct_stack(self, name: str, chips: SupportsIndex) -> tuple[Event, ...]:
        """Set the stack of a player who is not in a hand, to 1 or more, as the host rules."""
        table, player = self._staying(name)
        before = player.chips
        table._correct_stack(player, checked_chips(chips, "a stack"))
        self._field.busts.pop(player.name, None)
        self._field.chips_in_play += player.chips - before
        return self._follow_up([table])

    def close_registration(self) -> tuple[Event, ...]:
        """End late registration and re-entry now, or else with the first deal."""
        if self._terms.late_registration != 0 and not self.is_over:
            self._terms.late_registration = 0
            self._news.note(_events.RegistrationClosed)
        return self._news.flush()

    # Ending on a deal

    def propose_deal(self) -> dict[str, int]:
        """The prizes that are left, shared by :func:`~poker_rules.odds.icm` in whole points."""
        from ...odds import icm

        left = self.standings[: self._field.players_left]
        if self.is_over or not left:
            self._refuse_if_over()
            return {}
        worth = icm([each.chips for each in left], self.prizes, rng=0)
        points = in_proportion(self._field.points_left, worth)
        return {each.name: share for each, share in zip(left, points, strict=True)}

    def end_on_deal(self, shares: Mapping[str, int]) -> tuple[Event, ...]:
        """End the tournament between hands. Places go by chips, and each keeps their own bounty.

        :param shares: the points for each player still in. They add up to the prizes that are left.
        """
        deal = self._checked_deal(shares)
        self._news.note(_events.DealAgreed, tuple(deal), tuple(deal.values()), self._seats_of(deal))
        self._end(deal)
        return self._follow_up([])

    def __copy__(self) -> Self:
        return deepcopy(self)  # a shallow copy would share the chips

    def _checked_deal(self, shares: object) -> dict[str, int]:
        self._refuse_if_over()
        if not self._started:
            raise TableError(Code.NO_HAND, "a deal cannot be made before the first hand")
        for table in self._open_tables:
            table._refuse_unless_between_hands()
        self._refuse_while_busts_wait()
        names = [each.name for each in self.standings[: self._field.players_left]]
        if not isinstance(shares, Mapping) or shares.keys() != set(names):
            wanted = f"a mapping with a share for each of {quoted(names, 200)}"
            raise refuse_prizes(f"a deal is {wanted}, not {quoted(shares)}")
        deal = {name: checked_count(shares[name], "a share", refuse_prizes) for name in names}
        if (total := sum(deal.values())) != (left := self._field.points_left):
            message = f"the shares add up to {total}, but {left} points are left"
            raise refuse_prizes(message, total=total, points_left=left)
        return deal

    def _staying(self, name: str) -> tuple[FieldTable, Player]:
        table = self._table_of(name)
        player = table._seats.staying(name)
        self._refuse_if_over()
        return table, player

    def _add_chips(self, table: FieldTable, player: Player, chips: int) -> tuple[Event, ...]:
        self._field.busts.pop(player.name, None)
        self._field.chips_in_play += chips
        table.add_chips(player, chips)
        table._journal.note(ChipsAdded, player.name, player.seat, chips)
        return self._follow_up([table])
