"""The rules of betting: whose turn it is, what they may wager, and when a street is over."""

from __future__ import annotations

from typing import Any

from ...rules import Rules, Street
from .._action import Action
from .._events import LIVE_POSTS, Forfeited, PostKind
from . import mypyc_attr
from ._log import ActionEntry, Entry, PostEntry, ReturnEntry, SeatEntry
from ._plugins import apply_restrictions, ask_bounds, ask_effect
from ._sheet import RuleSheet
from ._turn import BettingTurn, Bounds, Code
from ._words import CALL, CHECK, FOLD, PREFLOP


@mypyc_attr(acyclic=True, free_list_len=1)
class Wagering:
    """The chips and the turn. It knows nothing of cards.

    It has the fields of a ``BettingRound``, and stands in for one before a built-in limit.
    """

    def __init__(
        self,
        sheet: RuleSheet,
        log: list[Entry],
        stacks: list[int],
        bets: list[int],
        live: list[int],
    ) -> None:
        self.sheet = sheet
        self.log = log
        self.street = PREFLOP
        #: By seat: the chips behind, and those in front on this street.
        self.stacks = stacks
        self.bets = bets
        #: Who holds cards, from the button's left; and who of them is not all-in, deepest first.
        #: Copies share these lists, so they are replaced and never changed.
        self.live = live
        self.active = live
        #: As a bit for each seat: who has yet to answer the bet, and who has acted on this street.
        #: Posting is not acting, so a blind keeps their option.
        self.waiting = 0
        self.acted = 0
        #: Every chip put in, ``bets`` included.
        self.pot = 0
        #: The amount to match, and what it was after the last full wager.
        self.bet = 0
        self.full_bet = 0
        #: The largest full bet or raise so far, as the limit reckons it.
        self.step = 0
        #: What the limit has answered since the bet was last set.
        self.bounds: Bounds | None = None
        #: The full wagers made on this street, and the players who began it.
        self.wagers = 0
        self.players = 0
        #: Whose turn it is, or was last.
        self.seat = 0
        self.aggressor: int | None = None
        self.small_blind_seat: int | None = None
        self.big_blind_seat: int | None = None
        #: By seat, for plug-ins to see; empty if the hand was not told.
        self.names: tuple[str | None, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return Wagering, (self.sheet, [], [], [], []), self.__getstate__()

    def copy(self) -> Wagering:
        log, stacks, bets = self.log.copy(), self.stacks.copy(), self.bets.copy()
        twin = Wagering(self.sheet, log, stacks, bets, self.live)
        twin.street = self.street
        twin.active = self.active
        twin.waiting = self.waiting
        twin.acted = self.acted
        twin.pot = self.pot
        twin.bet = self.bet
        twin.full_bet = self.full_bet
        twin.step = self.step
        twin.bounds = self.bounds
        twin.wagers = self.wagers
        twin.players = self.players
        twin.seat = self.seat
        twin.aggressor = self.aggressor
        twin.small_blind_seat = self.small_blind_seat
        twin.big_blind_seat = self.big_blind_seat
        twin.names = self.names
        return twin

    @property
    def rules(self) -> Rules:
        return self.sheet.rules

    # The actions. Each has been checked against the player's turn, and says how many chips it took.

    def act(self, action: Action) -> None:
        seat = self.seat
        if action is CHECK:
            chips = self.check()
        elif action is CALL:
            chips = self.call(seat)
        elif action is FOLD:
            chips = self.fold(seat)
        else:
            chips = self.bet_or_raise(seat, action._amount)
        self.acted |= 1 << seat
        self.waiting &= ~(1 << seat)
        self.log.append(ActionEntry(seat, action, chips, self.stacks[seat] == 0, self.street))

    def fold(self, seat: int) -> int:
        """What the player has wagered stands."""
        self.live = _without(self.live, seat)
        self.active = _without(self.active, seat)
        return 0

    def check(self) -> int:
        return 0

    def call(self, seat: int) -> int:
        put_in = self.bets[seat]
        chips = self._take(seat, self.bet - put_in)
        self.bets[seat] = put_in + chips
        return chips

    def bet_or_raise(self, seat: int, to: int) -> int:
        """Any wager lifts the bet. Only a full one can set a new step, or counts toward a cap."""
        full, self.step = self._effect(to)
        if full:
            self.full_bet = to
            self.wagers += 1
        self.bet = to
        self.aggressor = seat
        chips = self.call(seat)
        self._await_everyone()
        return chips

    # The size of a wager. No limit is the plain game; any other limit is asked.

    def _bounds(self) -> tuple[int, int | None] | None:
        """TDA 2024 rule 43-A: a raise is by at least the largest full bet or raise so far."""
        if self.sheet.no_limit:
            return self.bet + self.step, None
        return ask_bounds(self) if self.sheet.own_limit else self.sheet.limit.bounds(self)

    def _effect(self, to: int) -> tuple[bool, int]:
        """Whether a wager is a full one, and the step after it. A short all-in leaves the step."""
        if self.sheet.no_limit:
            return to - self.bet >= self.step, max(to - self.bet, self.step)
        return ask_effect(self, to) if self.sheet.own_limit else self.sheet.limit.effect(self, to)

    # What happens out of turn.

    def post(self, seat: int, kind: PostKind, amount: int) -> int:
        """Take a forced bet, and say how much of it was paid. A live one counts toward the call."""
        if amount <= 0 or not self.stacks[seat]:
            return 0
        chips = self._take(seat, amount)
        if kind in LIVE_POSTS:
            self.bets[seat] += chips
        self.log.append(PostEntry(seat, kind, chips, self.stacks[seat] == 0))
        return chips

    def forfeit(self, seat: int) -> None:
        self.fold(seat)
        self.waiting &= ~(1 << seat)
        self.log.append(SeatEntry(Forfeited, seat))

    def give_back(self, seat: int, chips: int) -> None:
        self.stacks[seat] += chips
        self.pot -= chips
        self.log.append(ReturnEntry(seat, chips))

    def _take(self, seat: int, chips: int) -> int:
        """A player who is short puts in what they have (WSOP 2026 live-action rule 154)."""
        stack = self.stacks[seat]
        if chips >= stack:
            chips = stack
            self.active = _without(self.active, seat)
        self.stacks[seat] = stack - chips
        self.pot += chips
        return chips

    # The turn.

    def sort_by_depth(self) -> None:
        """Once the forced bets are in. Players who stay put in the same, so the order holds."""
        deepest_first: list[int] = []
        for seat in self.active:
            place = len(deepest_first)
            while place and self.reach(deepest_first[place - 1]) < self.reach(seat):
                place -= 1
            deepest_first.insert(place, seat)
        self.active = deepest_first

    def reach(self, seat: int) -> int:
        """The street total at which the player is all-in."""
        return self.bets[seat] + self.stacks[seat]

    def open_preflop(self) -> BettingTurn | None:
        """The forced bets have set the bet, the step and the seat that acts last."""
        self.players = len(self.live)
        self._await_everyone()
        return self.pass_turn()

    def open(self, street: Street, button: int) -> BettingTurn | None:
        """After the flop nothing is bet yet, and the button's left acts first."""
        self.street = street
        self.full_bet = self.wagers = self.acted = 0
        self.step = self.sheet.smallest_bet
        self.players = len(self.live)
        self.aggressor = None
        self.seat = button
        self._await_everyone()
        return self.pass_turn()

    def _await_everyone(self) -> None:
        """There is a new bet to answer, for every player with chips."""
        self.bounds = None
        self.waiting = 0
        for seat in self.active:
            self.waiting |= 1 << seat

    def pass_turn(self) -> BettingTurn | None:
        """The next player's turn; ``None`` once all with chips have acted and matched the bet."""
        if not self.waiting:
            return None
        a_later_seat_waits = self.waiting >> self.seat > 1
        seat = self.seat + 1 if a_later_seat_waits else 0
        while not self.waiting >> seat & 1:
            seat += 1
        return self._turn_of(seat)

    def resume(self) -> BettingTurn | None:
        """The turn as it stands after somebody has been folded out of turn."""
        return self._turn_of(self.seat) if self.seat in self.active else self.pass_turn()

    def _turn_of(self, seat: int) -> BettingTurn | None:
        self.seat = seat
        sheet, active, put_in, deepest = self.sheet, self.active, self.bets[seat], 0
        if len(active) > 1:
            deepest = self.reach(active[1] if active[0] == seat else active[0])
        else:
            # The only player with chips owes no more than the largest live wager against them.
            largest = max([0, *[self.bets[other] for other in self.live if other != seat]])
            if put_in >= largest:
                return None
            if largest < self.bet:
                self.bet, self.bounds = largest, None
        turn = BettingTurn(seat, sheet.chip, self.bet, put_in, self.stacks[seat], self.pot, deepest)
        if sheet.free_fold:
            turn.can_fold = True
        self._offer_wagers(turn, seat)
        if sheet.restricted:
            apply_restrictions(self, turn)
        return turn

    def _offer_wagers(self, turn: BettingTurn, seat: int) -> None:
        bet, sheet = self.bet, self.sheet
        if turn.all_in <= bet:
            reason = f"your {turn.all_in} does not go beyond the bet of {bet}"
            turn.close_wagers(Code.NOT_ENOUGH_CHIPS, reason)
        elif not self._is_open_to(seat):
            reason = (
                f"the betting is not re-opened: you face {bet - self.bets[seat]} more "
                f"since you acted, and it takes {self.step}"
            )
            turn.close_wagers(Code.NOT_REOPENED, reason)
        elif turn.deepest <= bet and not sheet.uncallable_raise:
            turn.close_wagers(Code.NOBODY_CAN_CALL, f"nobody can put in more than {bet}")
        else:
            bounds = self.bounds
            # A steady limit is asked once for each wager, as ``BettingLimit`` promises.
            if bounds is None or not sheet.steady_limit:
                bounds = self.bounds = Bounds(self._bounds(), sheet.chip)
            if bounds.capped:
                turn.close_wagers(Code.CAPPED, f"the betting is capped at {self.wagers} bets")
            else:
                turn.open_wagers(bounds)

    def _is_open_to(self, seat: int) -> bool:
        """TDA 2024 rule 47-A: a player who has acted may raise only when facing a full step more.

        It is judged player by player, so short all-ins add up against what each last matched.
        """
        has_acted = self.acted >> seat & 1
        return not has_acted or self.bet - self.bets[seat] >= self.step

    def close(self) -> None:
        """Return what nobody matched, and sweep. A killed hand gets it too (TDA 2024 rule 15-B)."""
        if self.street is not PREFLOP and self.aggressor is None:
            return  # It was checked round.
        top_seat = top = second = 0
        for seat, chips in enumerate(self.bets):
            if chips > top:
                top_seat, top, second = seat, chips, top
            elif chips > second:
                second = chips
        if top > second:
            self.give_back(top_seat, top - second)
        self.bets = [0] * len(self.stacks)
        self.bet = 0


def _without(seats: list[int], seat: int) -> list[int]:
    return [other for other in seats if other != seat]
