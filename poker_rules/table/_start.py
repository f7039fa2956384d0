"""The start of a hand: all that can fail is prepared, and only then does the table change."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from .._util import quoted
from ..cards import Card, CardsLike, parse_cards
from ..errors import PokerError
from ..hand import Setup
from ..rules import Rules
from . import _events
from ._deal import Deal, next_seed, preset_holes
from ._errors import TableError
from ._house import House
from ._seating import _button, _debts
from ._seating._button import Lineup, Ready
from ._seating._straddles import with_straddles
from ._table_rules import Payment, combined

Code = TableError.Code


class _Plan(NamedTuple):
    rules: Rules
    lineup: Lineup
    setup: Setup
    #: What the table rules want paid before the deal.
    payments: list[Payment]


class Prepared(NamedTuple):
    """The next hand, and what else its start changes."""

    deal: Deal
    #: The cards drawn for the first button, by seat.
    drawn: dict[int, Card]
    key: int | None
    payments: list[Payment]


class Start(House):
    def _refuse_if_over(self) -> None:
        if self._result is not None:
            raise TableError(Code.GAME_OVER, "the game is over")

    def _refuse_unless_between_hands(self) -> None:
        self._refuse_if_over()
        if self._playing():
            message = f"a hand is in progress, with {quoted(self.to_act)} to act"
            raise TableError(Code.HAND_IN_PROGRESS, message, to_act=self.to_act)

    def _sure_to_play(self) -> Ready:
        """Those who are ready, but for any who may sit out because the big blind reaches them."""
        ready = self._ready()
        if self._first_button is None:
            return {seat: each for seat, each in ready.items() if not each.out_at_big_blind}
        return self._past(self._first_button).staying(ready, self._rules)

    def _prepare(
        self,
        rules: Rules,
        hole_cards: object,
        board: CardsLike | None,
        *,
        bomb_pot: bool,
        setup: Setup | None = None,
    ) -> Prepared:
        """Nothing changes until :meth:`_begin` is given the answer."""
        ready, key, drawn = self._ready(), self._key, {}
        _refuse_too_few(ready)
        bomb_pot = bomb_pot or _button.bomb_pot_due(rules, self._hands_played)
        button = self._first_button
        if button is None:
            _refuse_too_few(ready if bomb_pot else self._sure_to_play())
            seed, key = next_seed(key)
            drawn = _button.draw_for_button(ready, rules, seed)
            button = max(drawn, key=lambda seat: int(drawn[seat]))
        rules, lineup, setup, payments = self._plan(rules, ready, button, bomb_pot, setup)
        stacks = [ready[seat].chips if name else 0 for seat, name in enumerate(lineup.names)]
        for _, payer, payee, amount, _ in payments:
            for party, chips in (payer, -amount), (payee, amount):
                if isinstance(party, int) and lineup.names[party]:
                    stacks[party] += chips
        straddlers: list[int] = []
        if not setup.bomb_pot:
            setup, straddlers = with_straddles(setup, rules, lineup, ready, stacks)
        holes = preset_holes(hole_cards, self._seats, stacks, rules, setup)
        seed, key = next_seed(key)
        cards = () if board is None else parse_cards(board)
        deal = Deal(rules, lineup, stacks, setup, seed, holes, cards)
        deal.offers = {seat: ready[seat].straddle for seat in straddlers}
        deal.play_waiting()
        return Prepared(deal, drawn, key, payments)

    def _plan(
        self, rules: Rules, ready: Ready, button: int, bomb_pot: bool, given: Setup | None
    ) -> _Plan:
        """What the table works out, with the caller's facts added, and then the table rules'."""
        past = self._past(button)
        if bomb_pot:
            players, lineup = ready, past.bomb_pot_lineup(ready, rules, self._bomb_button)
        else:
            _refuse_too_few(players := past.staying(ready, rules))
            lineup = past.lineup(players, rules)
        setup = usual = self._setup(lineup, players, rules, bomb_pot)
        if given is not None:
            if given.dead_small_blind and not bomb_pot:
                setup = replace(setup, blinds=(None, _button.blinds_of(lineup)[1]))
                given = replace(given, dead_small_blind=False)
            setup = combined(setup, given)
        if not (rules.table_rules and (house := self._house.under(rules)).have("before_hand")):
            return _Plan(rules, lineup, setup, [])
        facts = replace(self._facts(lineup), rules=rules, setup=setup)
        own_rules, setup, payments = house.before_hand(facts)
        if setup.bomb_pot and not bomb_pot:
            # A rule has called a bomb pot, which has its own players and button.
            return self._plan(rules, ready, button, True, given)
        if usual.posts and own_rules is not rules:
            # What is owed for coming in follows the blinds of this hand.
            owed = _debts.posts(lineup, players, own_rules)
            setup = replace(setup, posts=[*owed, *setup.posts[len(usual.posts) :]])
        return _Plan(own_rules, lineup, setup, self._allowed(payments))

    def _planned(self) -> tuple[Rules, Setup] | None:
        if self._playing() or self.is_over or not self._house.have("before_hand"):
            return None
        ready, rules = self._ready(), self._rules
        button = min(ready, default=0) if self._first_button is None else self._first_button
        bomb_pot = _button.bomb_pot_due(rules, self._hands_played)
        try:
            _refuse_too_few(ready)
            plan = self._plan(rules, ready, button, bomb_pot, None)
        except PokerError:
            return None  # it is reported at the deal, and must not keep a view from anyone
        return plan.rules, plan.setup

    def _setup(self, lineup: Lineup, ready: Ready, rules: Rules, bomb_pot: bool) -> Setup:
        absent = [seat for seat, each in ready.items() if each.sitting_out and lineup.names[seat]]
        if bomb_pot or not rules.big_blind:
            return Setup(bomb_pot=bomb_pot, absent=absent)
        blinds = _button.blinds_of(lineup)
        charges = self._last and _button.charges_entry(rules)
        posts = _debts.posts(lineup, ready, rules) if charges else []
        return (
            Setup(blinds=blinds, posts=posts, absent=absent) if posts or absent else _only(blinds)
        )

    def _begin(
        self, deal: Deal, drawn: dict[int, Card], key: int | None, payments: list[Payment]
    ) -> None:
        rules, lineup, seats = deal.hand.rules, deal.lineup, self._seats
        for seat, card in drawn.items():
            self._journal.note(_events.DrewForButton, self._ready()[seat].name, seat, card)
        self._sit_out_at_big_blind(lineup)
        self._house = self._house.under(rules)
        if payments:
            accounts = set(seats.house)
            deal.payments = [self._pay(payment) for payment in payments]
            deal.new_accounts = [name for name in seats.house if name not in accounts]
        self._deal, self._key, self._voided = deal, key, None
        if self._first_button is None:
            self._first_button = lineup.places.button
        if not deal.hand.setup.bomb_pot:
            self._close_offers(deal)
            if self._last and _button.charges_entry(rules):
                _debts.mark_missed_blinds(seats, self._last, lineup, rules)
        self._journal.note(_events.NewHand, self._hands_played + 1, tuple(lineup.names))

    def _sit_out_at_big_blind(self, lineup: Lineup) -> None:
        for player in self._seats.having("out_at_big_blind"):
            seat = player.seat
            if player.is_ready and not lineup.names[seat] and seat not in lineup.waiting:
                player.sitting_out, player.out_at_big_blind = True, False
                self._journal.note(_events.SatOut, player.name, seat)

    def _close_offers(self, deal: Deal) -> None:
        for player in self._seats.having("straddle"):
            # If straddles have been abolished, the change of rules has said so.
            if player.seat not in deal.offers and deal.hand.rules.straddle:
                lapsed = player.name, player.seat, player.straddle
                self._journal.note(_events.StraddleLapsed, *lapsed)
            player.straddle = 0


def _refuse_too_few(ready: Ready) -> None:
    if len(ready) < 2:
        message = f"a hand takes two players who have chips and sit in, not {len(ready)}"
        raise TableError(Code.TOO_FEW_PLAYERS, message, ready=len(ready))


@cache
def _only(blinds: tuple[int | None, int]) -> Setup:
    """The setup of most hands. It is frozen, and there are few pairs of seats."""
    return Setup(blinds=blinds)
