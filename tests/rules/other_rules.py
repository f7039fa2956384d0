"""Real house rules that are neither built in nor recipes, written as a user would write them."""

from dataclasses import dataclass, replace

from poker_rules import Category, PotLimit, Setup, Street
from poker_rules.rules import SevenDeuce, Transfer


@dataclass(frozen=True)
class RaiserMustBet:
    """The last raiser before the flop may not check a flop with an ace."""

    def restrict(self, round, options):
        raisers = [move.seat for move in round.earlier_actions if move.kind == "raise"]
        ace = round.street is Street.FLOP and any(card.rank == 14 for card in round.boards[0])
        if ace and raisers[-1:] == [round.seat] and not round.bet and options.wagers:
            return options.without("check_or_call", reason="the raiser must bet an ace")
        return options


@dataclass(frozen=True)
class SecondBoardFee:
    def take(self, takings):
        return {"house": min(len(takings.boards) - 1, takings.left)}


@dataclass(frozen=True)
class MadeHandBonus:
    """The house pays for a big hand in which both hole cards play."""

    least: Category
    prize: int

    def transfers(self, outcome):
        for seat in outcome.showdown:
            rank, five = outcome.ranks[seat][0], outcome.best_fives[seat][0]
            if rank.category >= self.least and {*outcome.hole_cards[seat]} <= {*five}:
                yield Transfer("house", seat, self.prize, show=True)


@dataclass(frozen=True)
class NitFee:
    """Whoever folds before the flop so many times running pays into the next pot."""

    folds: int
    fee: int

    def before_hand(self, state, table):
        yield Setup(splash={"nits": table.accounts.get("nits", 0)})

    def after_hand(self, state, table, outcome):
        for name in table.dealt_in:
            seat = table.seat_of[name]
            kinds = [move.kind for move in outcome.actions if move.seat == seat]
            state[name] = state.get(name, 0) + 1 if kinds == ["fold"] else 0
            if state[name] == self.folds:
                state[name] = 0
                yield Transfer(seat, "nits", min(self.fee, table.stacks[name]))


@dataclass(frozen=True)
class ButtonDrop:
    """The last to act pays the house before the deal."""

    fee: int

    def before_hand(self, state, table):
        name = table.dealt_in[-1]
        yield Transfer(table.seat_of[name], "house", min(self.fee, table.stacks[name] - 1))


@dataclass(frozen=True)
class WinnerStraddles:
    def before_hand(self, state, table):
        name = state.get("winner")
        if name in table.dealt_in and table.stacks[name] > 4 * table.rules.big_blind:
            yield Setup(straddles=[table.seat_of[name]])

    def after_hand(self, state, table, outcome):
        if len(outcome.winners) == 1:
            state["winner"] = outcome.names[outcome.winners[0]]


@dataclass(frozen=True)
class GrowingSevenDeuce:
    """The bounty grows by a chip with each hand in which it is not won."""

    def public(self, state):
        return {"bounty": state.get("bounty", 1)}

    def after_hand(self, state, table, outcome):
        bounty = state.get("bounty", 1)
        paid = list(SevenDeuce(bounty).transfers(outcome))
        state["bounty"] = 1 if paid else bounty + 1
        return paid


@dataclass(frozen=True)
class DealerChangeBomb:
    """A pot-limit bomb pot for each new dealer."""

    minutes: int

    def on_time(self, state, table):
        state["dealer"] = table.now // (60 * self.minutes)

    def before_hand(self, state, table):
        if state.get("dealer", 0) != state.get("bombed", 0):
            yield Setup(bomb_pot=True)
            yield table.rules.replace(limit=PotLimit())

    def after_hand(self, state, table, outcome):
        if outcome.setup.bomb_pot:
            state["bombed"] = state.get("dealer", 0)


@dataclass(frozen=True)
class LastHour:
    """The blinds double from a set time."""

    starts: int

    def before_hand(self, state, table):
        if (table.now or 0) >= self.starts:
            small, big = table.rules.small_blind, table.rules.big_blind
            yield table.rules.replace(small_blind=2 * small, big_blind=2 * big)


@dataclass(frozen=True)
class ShortBuy:
    """After a full buy-in, a player may once buy for half the minimum."""

    def buy_in_bounds(self, state, table, request):
        if state.get(request.name):
            return replace(request, least=request.least // 2)
        return None

    def on_buy_in(self, state, table, name, chips):
        state[name] = chips >= (table.rules.seating.min_buy_in or 0)


@dataclass(frozen=True)
class Bounty:
    """The house pays whoever takes the last chips of one player."""

    on: str
    prize: int

    def after_hand(self, state, table, outcome):
        if self.on in table.dealt_in and not table.stacks[self.on]:
            pots = [pot for pot in outcome.pots if table.seat_of[self.on] in pot.eligible]
            for seat in pots[-1].awards if pots else ():
                yield Transfer("house", seat, self.prize // len(pots[-1].awards))


@dataclass(frozen=True)
class Rakeback:
    """A leaver gets back half of the rake, in proportion to what they put in."""

    def after_hand(self, state, table, outcome):
        rake, pot = sum(pot.rake for pot in outcome.pots), sum(outcome.contributions)
        for seat in outcome.seats if rake else ():
            name = outcome.names[seat]
            state[name] = state.get(name, 0) + rake * outcome.contributions[seat] / pot

    def on_leave(self, state, table, name):
        yield Transfer("rakeback", table.seat_of[name], int(state.pop(name, 0) / 2))


@dataclass(frozen=True)
class HitAndRun:
    """Whoever leaves just after a big win pays for the pizza."""

    win: int
    fee: int

    def after_hand(self, state, table, outcome):
        won = [seat for seat in outcome.seats if outcome.payoffs[seat] >= self.win]
        state["flush"] = [outcome.names[seat] for seat in won]

    def on_leave(self, state, table, name):
        if name in state.get("flush", ()):
            yield Transfer(table.seat_of[name], "pizza", min(self.fee, table.stacks[name]))


PLUGINS = {
    name: kind for name, kind in dict(vars()).items() if getattr(kind, "__module__", "") == __name__
}
