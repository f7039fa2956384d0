"""The rules of betting: whose turn it is, what they may wager, and when a street is over."""

from __future__ import annotations

from typing import Any, Final

from ...rules import Rules, Street
from .._action import Action
from .._events import LIVE_POSTS, Forfeited, PostKind
from ._limit import Limit
from ._log import ActionEntry, Entry, PostEntry, ReturnEntry, SeatEntry, append
from ._plugins import apply_restrictions
from ._turn import BettingTurn, Code
from ._words import CALL, CHECK, FOLD, PREFLOP

#: In ``seen``, below every bet. Posting is not acting, so a blind keeps their option.
NOT_ACTED: Final = -1


class Wagering:
    """The chips and the turn. It knows nothing of cards.

    It has the fields of a ``BettingRound``, and stands in for one before a built-in limit.
    """

    def __init__(
        self, rules: Rules, limit: Limit, log: Entry, stacks: list[int], live: list[int]
    ) -> None:
        self.rules = rules
        self.limit = limit
        self.log = log
        self.street = PREFLOP
        #: By seat: the chips behind, and those in front on this street.
        self.stacks = stacks
        self.bets = [0] * len(stacks)
        #: By seat: what ``bet`` was just after the player's last action on this street.
        self.seen = [NOT_ACTED] * len(stacks)
        #: From the button's left: who holds cards, and who of them is not all-in. Copies share
        #: these lists, so they are replaced and never changed.
        self.live = live
        self.active = live
        #: Every chip put in, ``bets`` included.
        self.pot = 0
        #: The amount to match, and what it was after the last full wager.
        self.bet = 0
        self.full_bet = 0
        #: The largest full bet or raise so far, as the limit reckons it.
        self.step = 0
        #: The full wagers made on this street, and the players who began it.
        self.wagers = 0
        self.players = 0
        #: Whose turn it is, or was last.
        self.seat = 0
        self.aggressor: int | None = None
        self.small_blind_seat: int | None = None
        self.big_blind_seat: int | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Wagering, (self.rules, self.limit, self.log, [], []), self.__getstate__()

    def copy(self) -> Wagering:
        twin = Wagering(self.rules, self.limit, self.log, self.stacks.copy(), self.live)
        twin.street = self.street
        twin.bets = self.bets.copy()
        twin.seen = self.seen.copy()
        twin.active = self.active
        twin.pot = self.pot
        twin.bet = self.bet
        twin.full_bet = self.full_bet
        twin.step = self.step
        twin.wagers = self.wagers
        twin.players = self.players
        twin.seat = self.seat
        twin.aggressor = self.aggressor
        twin.small_blind_seat = self.small_blind_seat
        twin.big_blind_seat = self.big_blind_seat
        return twin

    @property
    def stack(self) -> int:
        return self.stacks[self.seat]

    def record(self, entry: Entry) -> None:
        self.log = append(self.log, entry)

    # The actions. Each has been checked against the player's turn.

    def act(self, action: Action) -> None:
        if action is CHECK:
            self.check()
        elif action is CALL:
            self.call()
        elif action is FOLD:
            self.fold()
        else:
            self.bet_or_raise(action)

    def fold(self) -> None:
        self._drop(self.seat)
        self.record(ActionEntry(self.seat, FOLD, 0, False, self.street))

    def check(self) -> None:
        self._match_bet(CHECK)

    def call(self) -> None:
        self._match_bet(CALL)

    def bet_or_raise(self, action: Action) -> None:
        """Any wager lifts the bet. Only a full one can set a new step, or counts toward a cap."""
        to = action._amount
        full, self.step = self.limit.effect(self, to)
        if full:
            self.full_bet = to
            self.wagers += 1
        self.bet = to
        self.aggressor = self.seat
        self._match_bet(action)

    def _match_bet(self, action: Action) -> None:
        seat = self.seat
        chips = self._take(seat, self.bet - self.bets[seat])
        self.bets[seat] += chips
        self.seen[seat] = self.bet
        self.record(ActionEntry(seat, action, chips, self.stacks[seat] == 0, self.street))

    # What happens out of turn.

    def post(self, seat: int, kind: PostKind, amount: int) -> int:
        """Take a forced bet, and say how much of it was paid. A live one counts toward the call."""
        if amount <= 0 or not self.stacks[seat]:
            return 0
        chips = self._take(seat, amount)
        if kind in LIVE_POSTS:
            self.bets[seat] += chips
        self.record(PostEntry(seat, kind, chips, self.stacks[seat] == 0))
        return chips

    def forfeit(self, seat: int) -> None:
        self._drop(seat)
        self.record(SeatEntry(Forfeited, seat))

    def give_back(self, seat: int, chips: int) -> None:
        self.stacks[seat] += chips
        self.pot -= chips
        self.record(ReturnEntry(seat, chips))

    def _take(self, seat: int, chips: int) -> int:
        """A player who is short puts in what they have (WSOP 2026 live-action rule 154)."""
        if chips >= self.stacks[seat]:
            chips = self.stacks[seat]
            self.active = _without(self.active, seat)
        self.stacks[seat] -= chips
        self.pot += chips
        return chips

    def _drop(self, seat: int) -> None:
        """Take a folded hand out. What it has wagered stands."""
        self.live = _without(self.live, seat)
        self.active = _without(self.active, seat)

    # The turn.

    def open_preflop(self) -> BettingTurn | None:
        """The forced bets have set the bet, the step and the seat that acts last."""
        self.players = len(self.live)
        return self.pass_turn()

    def open(self, street: Street) -> BettingTurn | None:
        """After the flop nothing is bet yet, and the button's left acts first."""
        self.street = street
        self.full_bet = self.wagers = 0
        self.step = self.rules.smallest_bet
        self.seen = [NOT_ACTED] * len(self.stacks)
        self.players = len(self.live)
        self.aggressor = None
        return self._turn_of(self.active[0])

    def pass_turn(self) -> BettingTurn | None:
        """The next player's turn; ``None`` once all with chips have acted and matched the bet."""
        seat, seats = self.seat, len(self.stacks)
        for _ in range(seats):
            seat = seat + 1 if seat + 1 < seats else 0
            if self.seen[seat] < self.bet and seat in self.active:
                return self._turn_of(seat)
        return None

    def resume(self) -> BettingTurn | None:
        """The turn as it stands after somebody has been folded out of turn."""
        return self._turn_of(self.seat) if self.seat in self.active else self.pass_turn()

    def _turn_of(self, seat: int) -> BettingTurn | None:
        self.seat = seat
        if len(self.active) == 1:
            # The only player with chips owes no more than the largest live wager against them.
            largest = max([0, *[self.bets[other] for other in self.live if other != seat]])
            if self.bets[seat] >= largest:
                return None
            self.bet = min(self.bet, largest)
        limit = self.limit
        turn = BettingTurn(seat, limit.chip, self.bet, self.bets[seat], self.stacks[seat], self.pot)
        turn.can_fold = turn.can_call or limit.free_fold
        turn.deepest = self._deepest_opponent(seat)
        self._offer_wagers(turn)
        if limit.restricted:
            apply_restrictions(self, turn)
        return turn

    def _offer_wagers(self, turn: BettingTurn) -> None:
        if turn.all_in <= self.bet:
            reason = f"your {turn.all_in} does not go beyond the bet of {self.bet}"
            turn.close_wagers(Code.NOT_ENOUGH_CHIPS, reason)
        elif not self._is_open_to(self.seat):
            reason = (
                f"the betting is not re-opened: you face {self.bet - self.seen[self.seat]} more "
                f"since you acted, and it takes {self.step}"
            )
            turn.close_wagers(Code.NOT_REOPENED, reason)
        elif turn.deepest <= self.bet and not self.rules.betting.uncallable_raise:
            turn.close_wagers(Code.NOBODY_CAN_CALL, f"nobody can put in more than {self.bet}")
        else:
            bounds = self.limit.bounds(self)
            if bounds.capped:
                turn.close_wagers(Code.CAPPED, f"the betting is capped at {self.wagers} bets")
            else:
                turn.open_wagers(bounds.least, bounds.most)

    def _is_open_to(self, seat: int) -> bool:
        """TDA 2024 rule 47-A: a player who has acted may raise only when facing a full step more.

        It is judged player by player, so short all-ins add up against what each last matched.
        """
        return self.seen[seat] == NOT_ACTED or self.bet - self.seen[seat] >= self.step

    def _deepest_opponent(self, seat: int) -> int:
        deepest = 0
        for other in self.active:
            if other != seat:
                deepest = max(deepest, self.bets[other] + self.stacks[other])
        return deepest

    def close(self) -> None:
        """Return what nobody matched, and sweep. A killed hand gets it too (TDA 2024 rule 15-B)."""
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
