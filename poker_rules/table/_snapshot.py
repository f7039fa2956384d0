"""What a view is worked out from. It is cheap to take, and holds nothing hidden from the viewer."""

from __future__ import annotations

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import fields, replace
from operator import attrgetter
from typing import Any, NamedTuple

from ..errors import PokerError
from ..hand import Acted, Action, Forfeited, Setup, ShownHand, View
from ..rules import BuyIn, Rules, Street
from ..rules._internal import USUAL, limit_name
from ._deal import Advance, Deal
from ._journal import Company
from ._seating import _button
from ._seating._button import Lineup, Past, Ready
from ._seating._seats import Player, Standing, ranked
from ._seating._straddles import with_straddles
from ._view import SeatView, Status, TableView

#: A player's fields, from which ``Player(*facts)`` makes a copy.
facts_of = attrgetter(*(field.name for field in fields(Player)))


class Asked(NamedTuple):
    """What the hand in progress has heard from the viewer, or waits to hear."""

    advance: Advance | None = None
    runs: int = 0
    chop_offer: int | None = None

    @classmethod
    def of(cls, deal: Deal, seat: int | None) -> Asked:
        advance = None if seat is None else deal.advance.get(seat)
        return cls(advance, deal.runs_open_to(seat), deal.chop_offer)


class Snapshot(NamedTuple):
    players: tuple[tuple[Any, ...], ...]
    size: int
    is_cash: bool
    hands_played: int
    first_button: int | None
    last: Lineup | None
    voided: Lineup | None
    #: The lineup of the current or last hand, and the number of its first event.
    dealt: Lineup | None
    first_event: int
    asked: Asked
    result: tuple[Standing, ...] | None
    accounts: Mapping[str, int]
    table_rules: Mapping[str, dict[str, Any]]
    #: The table rules' bounds on a buy-in; ``None`` leaves those of the seating.
    bounds: BuyIn | None
    #: Between hands, the rules and setup that the table rules would give the next.
    planned: tuple[Rules, Setup] | None
    #: The fields that come from beyond this table.
    wider: Mapping[str, Any]

    def fields_of(self, view: TableView) -> dict[str, Any]:
        """The fields that the view was not given at once."""
        players = sorted((Player(*facts) for facts in self.players), key=attrgetter("seat"))
        hand, rules = view.hand, view.rules
        playing = hand is not None and not hand.is_over
        viewer = next((each for each in players if each.name == view.name), None)
        lineup = self.dealt or self.voided
        bomb_pot_due = _button.bomb_pot_due(rules, self.hands_played + playing)
        stacks = ((player.name, player.chips) for player in players)
        next_rules, next_setup = self.planned or (rules, USUAL)
        own = {
            "variant": hand.variant if hand and playing else next_rules.variant,
            "limit": limit_name((hand.rules if hand and playing else next_rules).limit),
            "seats": self._seats(players, hand),
            "hand_number": self.hands_played + playing,
            "button": lineup.places.button if lineup else self.first_button,
            "clock": None,
            "standings": ranked(stacks) if self.result is None else self.result,
            "is_over": self.result is not None,
            "bomb_pot_due": bomb_pot_due,
            "advance_action": self._advance_action(),
            "may_run": self.asked.runs,
            "may_chop": hand is not None and self._may_chop(hand),
            "accounts": self.accounts,
            "table_rules": deepcopy(self.table_rules),
            "tournament": None,
            **self._buy_in(view.name, viewer, rules),
        }
        # Last, since it takes the players forward to the next hand.
        coming = self._coming(players, hand if playing else None, rules)
        own["next_blinds"] = _blinds(coming[0], rules) if coming else (None, None)
        offers = self.is_cash and not (bomb_pot_due or next_setup.bomb_pot)
        own["may_straddle"] = bool(
            offers and coming and viewer and _may_straddle(viewer, *coming, next_rules, next_setup)
        )
        return {**own, **self.wider}

    def _seats(self, players: list[Player], hand: View | None) -> tuple[SeatView | None, ...]:
        seats: list[SeatView | None] = [None] * self.size
        company = Company(self.first_event, self.dealt.names if self.dealt else ())
        actions = _last_actions(hand) if hand else {}
        shown = {each.seat: each for each in hand.shown} if hand else {}
        for player in players:
            seat, chops = player.seat, player.seat == self.asked.chop_offer
            if company.seat_of(player.name, player.arrived) == seat:
                seats[seat] = _seat_view(player, hand, actions.get(seat), shown.get(seat), chops)
            else:
                seats[seat] = _seat_view(player, None, None, None, chops)
        return tuple(seats)

    def _advance_action(self) -> str | None:
        advance = self.asked.advance
        return advance.choice if advance and advance.choice != "run" else None

    def _may_chop(self, hand: View) -> bool:
        return hand.can_chop and hand.seat in hand.live and hand.seat != self.asked.chop_offer

    def _buy_in(self, name: str | None, viewer: Player | None, rules: Rules) -> dict[str, Any]:
        if not self.is_cash:
            return {"min_buy_in": None, "max_buy_in": None, "may_buy": None}
        bounds = self.bounds or stated_bounds(name or "", viewer, rules)
        least = max(1, bounds.least - bounds.held)
        most = None if bounds.most is None else bounds.most - bounds.held
        closed = self.result is not None or (viewer and viewer.leaving)
        return {
            "min_buy_in": rules.seating.min_buy_in if _is_in_play(viewer) else bounds.least or None,
            "max_buy_in": bounds.most,
            "may_buy": None if closed or (most is not None and most < least) else (least, most),
        }

    def _coming(
        self, players: list[Player], playing: View | None, rules: Rules
    ) -> tuple[Lineup, Ready] | None:
        """The next hand that has blinds, if nobody busts, comes or goes but as they have said."""
        last = self.last
        if playing and self.dealt:
            last = last if playing.setup.bomb_pot else self.dealt
            for player in players:
                if self.dealt.names[player.seat] and not playing.setup.bomb_pot:
                    player.owes, player.posts = None, False
                player.seat = player.seat if player.moving_to is None else player.moving_to
        if self.result is not None or self.first_button is None:
            return None
        past = Past(self.size, self.first_button, last, self.voided)
        present = [each for each in players if each.is_ready or not self.is_cash]
        ready = past.staying({each.seat: each for each in present if not each.leaving}, rules)
        return (past.lineup(ready, rules), ready) if len(ready) >= 2 else None


def stated_bounds(name: str, player: Player | None, rules: Rules) -> BuyIn:
    """A player who has chips in play may top up by any amount; the minimum is for starting."""
    held = player.chips + player.adding if player else 0
    least = 0 if _is_in_play(player) else rules.seating.min_buy_in or 0
    return BuyIn(name=name, held=held, least=least, most=rules.seating.max_buy_in)


def _is_in_play(player: Player | None) -> bool:
    return player is not None and player.chips > 0 and not player.below_minimum


def _blinds(lineup: Lineup, rules: Rules) -> tuple[str | None, str | None]:
    small, big = _button.blinds_of(lineup)
    return (
        lineup.names[small] if small is not None and rules.small_blind else None,
        lineup.names[big] if rules.big_blind else None,
    )


def _may_straddle(viewer: Player, lineup: Lineup, ready: Ready, rules: Rules, setup: Setup) -> bool:
    """Whether an offer would be taken up, as the first straddle or on top of those offered."""
    if rules.straddle is None or ready.get(viewer.seat) is not viewer:
        return False
    stacks = [ready[seat].chips if name else 0 for seat, name in enumerate(lineup.names)]
    setup, size = replace(setup, blinds=_button.blinds_of(lineup)), 0
    offers = sum(bool(player.straddle) for player in ready.values())
    for _ in range(1 + (len(setup.straddles) or rules.straddle.compulsory) + offers):
        size = viewer.straddle = rules.straddle.size(rules.big_blind, after=size)
        try:
            if viewer.seat in with_straddles(setup, rules, lineup, ready, stacks)[1]:
                return True
        except PokerError:
            break  # a faulty plug-in is reported at the deal, and must not keep a view from anyone
    return False


def _last_actions(hand: View) -> dict[int, tuple[Action, Street | None]]:
    actions: dict[int, tuple[Action, Street | None]] = {}
    for event in hand.events:
        if isinstance(event, Acted):
            actions[event.seat] = event.action, event.street
        elif isinstance(event, Forfeited):
            actions[event.seat] = Action.fold(), None
    return actions


def _seat_view(
    player: Player,
    hand: View | None,
    acted: tuple[Action, Street | None] | None,
    shown: ShownHand | None,
    offers_chop: bool,
) -> SeatView:
    """``hand`` is ``None`` unless this player was dealt into it, in this seat."""
    seat, stack, bet = player.seat, player.chips, 0
    status: Status = (
        "waiting" if player.is_ready else "sitting_out" if player.sitting_out else "busted"
    )
    if hand and not hand.is_over:
        stack, bet = hand.stacks[seat], hand.bets[seat]
        status = "all_in" if seat in hand.all_in else "playing" if seat in hand.live else "folded"
    return SeatView(
        seat=seat,
        name=player.name,
        stack=stack,
        bet=bet,
        status=status,
        cards=hand.hole_cards[seat] if hand else (),
        shown=shown,
        sitting_out=player.sitting_out,
        leaving=player.leaving,
        adding=player.adding + player.collecting,
        owes=player.owes,
        straddle=player.straddle,
        last_action=acted[0] if acted else None,
        last_action_street=acted[1] if acted else None,
        out_at_big_blind=player.out_at_big_blind,
        offers_chop=offers_chop,
    )
