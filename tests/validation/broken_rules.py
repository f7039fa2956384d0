"""House rules with one mistake each, of the kinds that their authors make."""

import itertools
import random
from dataclasses import dataclass, field, replace

from poker_rules import Category, NoLimit, PotLimit, Setup
from poker_rules.rules import Post, StandardRanking, Street, Transfer

rule = dataclass(frozen=True)

# Limits


class Limit:
    def bounds(self, round):
        return NoLimit().bounds(round)

    def effect(self, round, to):
        return NoLimit().effect(round, to)


class HalfPot(Limit):
    """Forgets that half a small pot is less than the minimum."""

    def bounds(self, round):
        return round.bet + round.step, round.bet + round.pot // 2


class FloatOnRiver(Limit):
    def bounds(self, round):
        return round.bet + round.step * (1.5 if round.street is Street.RIVER else 1), None


class SharesThePot(Limit):
    def effect(self, round, to):
        return True, max(1, round.pot // (round.players - 2))


class ByOneChip:
    def bounds(self, round):
        return round.bet + 1, None

    def effect(self, round, to):
        return True, 1


class Moody(Limit):
    def __init__(self):
        self.dice = random.Random(1)

    def bounds(self, round):
        return round.bet + round.step + self.dice.getrandbits(1), None


class NotSoSteady(Limit):
    steady = True

    def bounds(self, round):
        return PotLimit().bounds(round)


class AlwaysCapped(Limit):
    """Means one raise a round, and has the comparison the wrong way round."""

    def bounds(self, round):
        return None if round.wagers < 2 else super().bounds(round)


class AnyRaiseSetsTheStep(Limit):
    def effect(self, round, to):
        return True, to - round.bet


# Rankings


class Ranking:
    deck = StandardRanking().deck


class StraightOverFlush(Ranking):
    def judge(self, cards):
        category, strength = StandardRanking().judge(cards)
        swapped = {Category.STRAIGHT: Category.FLUSH, Category.FLUSH: Category.STRAIGHT}
        return category, (int(swapped.get(category, category)), *strength[1:])


class WheelOnTop(Ranking):
    """Ranks a straight by its highest card, which in 5-4-3-2-A it takes for the ace."""

    def judge(self, cards):
        category, strength = StandardRanking().judge(cards)
        top = max(card.rank for card in cards)
        return category, (strength[0], top) if category is Category.STRAIGHT else strength


# Bonuses


class UncappedBounty:
    def transfers(self, outcome):
        winner = outcome.seats[0]
        return [Transfer(seat, winner, 5) for seat in outcome.seats if seat != winner]


@dataclass
class EveryThirdHand:
    hands: itertools.count = field(default_factory=itertools.count)

    def transfers(self, outcome):
        payer, payee = outcome.seats[:2]
        if next(self.hands) % 3 == 0:
            yield Transfer(payer, payee, min(1, outcome.stacks[payer]))


class LowestSeatCollects:
    def transfers(self, outcome):
        payee, payer = sorted(outcome.seats)[:2]
        yield Transfer(payer, payee, min(1, outcome.stacks[payer]))


@rule
class PocketPair:
    """The house pays a winner who holds this pair."""

    rank: int = 14
    amount: int = 10
    show: bool = True

    def transfers(self, outcome):
        for seat in outcome.winners:
            if [card.rank for card in outcome.hole_cards[seat]] == [self.rank] * 2:
                yield Transfer("house", seat, self.amount, show=self.show)


class RoyalPaysDouble:
    """The loser pays again, whether or not they can."""

    def transfers(self, outcome):
        for seat in outcome.showdown:
            if outcome.ranks[seat][0].category is Category.ROYAL_FLUSH:
                losers = (each for each in outcome.showdown if outcome.payoffs[each] < 0)
                yield from (Transfer(each, seat, -outcome.payoffs[each]) for each in losers)


# Drops


class FlatDrop:
    """Forgets that a pot may hold less."""

    def take(self, takings):
        return {"house": 5}


class TenthOfThePot:
    def take(self, takings):
        return {"house": takings.pot / 10}


class MaxForMin:
    def take(self, takings):
        return {"house": min(takings.left, max(takings.pot, 3))}


class SidePotDrop:
    def take(self, takings):
        return {"house": min(1, takings.pots[1])} if takings.street is Street.RIVER else {}


# Restrictions


class NoLimping:
    """Leaves nothing to a player who may neither raise nor, with no bet to fold to, fold."""

    def restrict(self, round, options):
        return options.without("check_or_call", "fold", reason="raise")


class NoReturn:
    def restrict(self, round, options):
        if round.wagers > 1:
            return options.without("wagers", reason="one raise")
        return None


class AllInOrFold:
    """Forgets that a call may be the all-in."""

    def restrict(self, round, options):
        shove = options.only_wagers(options.all_in, reason="all-in or fold")
        return shove.without("check_or_call", reason="all-in or fold")


class NoCheckRaiseOnFifthStreet:
    def restrict(self, round, options):
        checked = any(move.seat == round.seat and move.kind == "check" for move in round.actions)
        is_barred = checked and round.street == "fifth"
        return options.without("wagers", reason="no check-raise") if is_barred else options


class NoWagers:
    def restrict(self, round, options):
        return options.without("wagers", reason="no check-raise")


# Table rules


@rule
class RockThatStays:
    """The last winner posts, though they may have gone."""

    def after_hand(self, state, table, outcome):
        state["rock"] = outcome.names[outcome.winners[0]]

    def before_hand(self, state, table):
        seat = table.seat_of[state["rock"]] if state else None
        if state.get("rock") in table.dealt_in:
            yield Setup(posts=[Post(seat, live=2 * table.rules.big_blind)])


@rule
class RockBySeat:
    """Remembers a seat, which may be empty by the next hand."""

    def after_hand(self, state, table, outcome):
        state["rock"] = outcome.winners[0]

    def before_hand(self, state, table):
        if "rock" in state:
            yield Setup(posts=[Post(state["rock"], live=2 * table.rules.big_blind)])


@rule
class KeepsASet:
    def on_leave(self, state, table, name):
        state["gone"] = {*state.get("gone", ()), name}


@rule
class ExitFee:
    """Charges a leaver who may have nothing."""

    def on_leave(self, state, table, name):
        yield Transfer(table.seat_of[name], "house", 1)


@rule
class CountsOutside:
    """Counts the hands in the class, and not in its state."""

    hands = itertools.count()

    def after_hand(self, state, table, outcome):
        if next(self.hands) % 7 == 0:
            yield Transfer("house", outcome.seats[0], 1)


@rule
class CachesOnItself:
    """Keeps the first sitter on the rule itself, which a save does not hold."""

    def on_buy_in(self, state, table, name, chips):
        if not state:
            state["begun"] = vars(self)["host"] = name

    def after_hand(self, state, table, outcome):
        if (host := vars(self).get("host")) in table.seat_of:
            yield Transfer("house", table.seat_of[host], 1)


@rule
class ShowsTheWinnersCards:
    def after_hand(self, state, table, outcome):
        state["last"] = [str(card) for card in outcome.hole_cards[outcome.winners[0]]]

    def public(self, state):
        return state


@rule
class FeePerTick:
    def on_time(self, state, table):
        for name, seat in table.seat_of.items():
            yield Transfer(seat, "house", min(1, table.stacks[name]))


@rule
class FixedJackpot:
    """Pays a set prize for beaten quads, whatever the fund holds."""

    def after_hand(self, state, table, outcome):
        for seat in set(outcome.showdown) - set(outcome.winners):
            if outcome.ranks[seat][0].category is Category.FOUR_OF_A_KIND:
                yield Transfer("jackpot", seat, 1000, show=True)


@rule
class ClosedDoors:
    def buy_in_bounds(self, state, table, request):
        return replace(request, least=100, most=max(table.stacks.values(), default=0))


@rule
class EveryFifthHand:
    def after_hand(self, state, table, outcome):
        if table.hands_played % 5 == 0:
            yield Transfer("house", outcome.seats[0], 0.5)


@rule
class KillThatNeverComes:
    """Compares a seat with a name."""

    def after_hand(self, state, table, outcome):
        state["kills"] = state.get("winner") == outcome.winners[0]
        state["winner"] = outcome.names[outcome.winners[0]]

    def before_hand(self, state, table):
        if state.get("kills"):
            yield table.rules.replace(min_bet=2 * table.rules.big_blind)

    def public(self, state):
        return state


class WithAConstructor:
    def __init__(self, prizes):
        self.prizes = prizes

    def on_buy_in(self, state, table, name, chips):
        yield Transfer("house", table.seat_of[name], self.prizes["welcome"])
