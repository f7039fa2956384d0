"""Play random hands in step with pokerkit, and trace each difference to a listed departure.

    python -m tests.oracles.against_pokerkit --hands 100000

The games are hold'em and Omaha, for high and high-low.
Compared are the chips posted, every turn (who acts, the call, the bounds of a wager), the order
of showing and the final stacks. A departure is a class below that changes one ruling of the
referee. A difference counts as traced only if the plain referee gives exactly our answer and the
referee with the departures gives exactly pokerkit's. Any other difference fails the run.
"""

import argparse
import random
import sys
import warnings
from collections import Counter
from functools import cache, lru_cache
from multiprocessing import Pool
from typing import NamedTuple

import pokerkit

from poker_rules import Action, FixedLimit, Hand, NoLimit, PotLimit, Rules, Setup
from poker_rules.hand import Posted
from poker_rules.rules import Straddle, Variant
from tests.oracles.referee import Referee, Turn, turn_of
from tests.strategies import BOARDS, SELDOM, pick_stack


class ShortBigBlind:
    """The price of entry is the largest blind really posted."""

    def entry_price(self):
        return self.posted_price


class StraddleIsARaise:
    """The smallest raise over a straddle is one big blind."""

    def first_step(self):
        return self.rules.big_blind


class Reopening:
    """Re-opening is judged from the street's largest raise, however short, for all at once."""

    def reopened(self, seat):
        largest, all_ins = 0, []
        for (raiser, total), size in zip(self.wagers, self.raises(), strict=True):
            largest = max(largest, size)
            all_in = not self.stacks[raiser] and total == self.bets[raiser]
            all_ins = [*all_ins, size] if all_in else []
            if sum(all_ins) >= largest:
                all_ins = []
        last_full = max((at for at, size in enumerate(self.raises()) if size == largest), default=0)
        acted = self.wagers and self.seen.get(seat, -1) >= self.wagers[last_full][1]
        return self.to_call(seat) >= largest and not (all_ins and acted)


class NoCompletion:
    """In fixed limit a raise goes a whole bet above any all-in, and each uses up the cap."""

    def full_levels(self):
        return self.levels()


class BlindIsNoBet:
    """The big blind does not count toward the fixed-limit cap."""

    def blind_as_a_bet(self):
        return 0


class CapHeadsUp:
    """The fixed-limit cap is never lifted."""

    def capped(self):
        return isinstance(self.limit, FixedLimit) and self.bets_made() >= self.limit.cap


class PotAsPosted:
    """Pot limit counts a short blind at what was posted."""

    def blinds_not_posted(self, seat):
        return 0


class OddChipsToFirst:
    """All of a pot's odd chips go to its first winner."""

    def split(self, chips, winners):
        return self.share_out(chips, winners, all_to_first=True)


class PotsMerged:
    """Once the losing hands are gone, pots with the same claimants are split as one."""

    def pots(self):
        merged, paid = [], self.paid()
        for chips, seats in super().pots():
            claimants = [seat for seat in seats if seat in paid]
            if merged and merged[-1][1] == claimants:
                chips += merged.pop()[0]
            merged.append((chips, claimants))
        return merged


class LowOfAnotherPot:
    """A low in any pot halves them all. In one that has none, all who won anything share that."""

    def halves(self, eligible, board):
        halves = super().halves(eligible, board)
        if len(halves) == 1 and len(eligible) > 1 and self.hand.variant.low:
            paid = self.paid()
            if any(self.low(seat, board) for seat in paid):
                halves.append([seat for seat in eligible if seat in paid])
        return halves


class ShowOrder:
    """Side pots do not show first, and an unraised preflop all-in shows after the blinds."""

    def show_order(self):
        first = self.wagers[-1][0] - 1 if self.wagers else self.opens_after
        return [seat for seat in self.clockwise(first) if seat in self.live]


DEPARTURES = (
    ShortBigBlind,
    StraddleIsARaise,
    Reopening,
    NoCompletion,
    BlindIsNoBet,
    CapHeadsUp,
    PotAsPosted,
    OddChipsToFirst,
    PotsMerged,
    LowOfAnotherPot,
    ShowOrder,
)
#: The last three are not rulings of the referee: ``Match`` has a method for each.
NAMES = (*(each.__name__ for each in DEPARTURES), "AnteFirst", "UnmatchedAnte", "IdleTurn")


class Book(Referee):
    """The referee, with a few more facts that the departures need."""

    def begin(self, street):
        super().begin(street)
        self.posted_price, self.opens_after = 0, self.hand.button

    def post(self, seat, kind, amount):
        super().post(seat, kind, amount)
        stacks = self.hand.starting_stacks
        blinds = [(bet * (stacks[at] > self.rules.ante), at) for at, bet in enumerate(self.bets)]
        self.posted_price, self.opens_after = max(blinds)

    def paid(self):
        """The seats that win any part of any pot by the book."""
        pots = (Referee.halves(self, seats, self.hand.board) for _, seats in Referee.pots(self))
        return {seat for halves in pots for half in halves for seat in half}


@cache
def referee_with(*departures):
    return type("Departed", (*departures, Book), {})


def remembering(kind):
    """pokerkit's own evaluation, which it would otherwise repeat many times a showdown."""

    @lru_cache(64)
    def their_hand(hole_cards, board_cards):
        return kind.from_game_or_none(hole_cards, board_cards)

    class Remembered(kind):
        @classmethod
        def from_game(cls, hole_cards, board_cards=()):
            if (hand := their_hand(tuple(hole_cards), tuple(board_cards))) is None:
                raise ValueError("no hand")
            return hand

    return Remembered


HIGH, LOW = map(remembering, (pokerkit.StandardHighHand, pokerkit.EightOrBetterLowHand))
OMAHA, OMAHA_LOW = map(remembering, (pokerkit.OmahaHoldemHand, pokerkit.OmahaEightOrBetterLowHand))
#: Each game here, and the kinds of hand that it is played for in pokerkit.
GAMES = {
    Variant(): (HIGH,),
    Variant(4, must_play=2): (OMAHA,),
    Variant(4, must_play=2, low=8): (OMAHA, OMAHA_LOW),
    Variant(5, must_play=2, low=8): (OMAHA, OMAHA_LOW),
    Variant(low=8): (HIGH, LOW),
}
#: Boards on which lows are common, and often tie.
LOW_BOARDS = (None, None, "2c 5d 7h", "Ad 2s 3c 4h", "As 2s 3s 4s 5s", "8c 8d 6h 3s Ac")
BY_HAND = {"HOLE_DEALING", "BOARD_DEALING", "CARD_BURNING"}
AUTOMATIONS = tuple(each for each in pokerkit.Automation if each.name not in BY_HAND)
STRUCTURES = {NoLimit: "NO_LIMIT", PotLimit: "POT_LIMIT", FixedLimit: "FIXED_LIMIT"}


class Untraced(Exception):
    pass


class Result(NamedTuple):
    turns: int
    departures: set
    finished: bool
    fault: str


def our_hand(pick, game):
    small, big = pick(((1, 2), (2, 5), (5, 10), (50, 100)))
    players = pick((2, 2, 3, 3, 4, 5, 6, 6, 9))
    deep = pick((0, 0, 4 * big, 40 * big))
    stacks = [deep + pick_stack(pick, big) for _ in range(players)]
    options = pick(({}, {}, {"ante": pick((1, small))}, {"big_blind_ante": big}))
    if "big_blind_ante" in options:
        options["ante_first"] = pick((False, True))
    limit = pick((NoLimit(), NoLimit(), PotLimit(), FixedLimit()))
    rules = Rules(small, big, limit=limit, straddle=Straddle(), variant=game, **options)
    stacks = stacks[: rules.max_players]
    straddles = players > 3 and stacks[2] >= 2 * big + rules.ante and pick(SELDOM)
    setup = Setup(straddles=[2] if straddles else [])
    boards = LOW_BOARDS if game.low else BOARDS
    return Hand(rules, stacks, setup=setup, rng=pick(range(2**32)), board=pick(boards))


def their_hand(hand):
    rules, big = hand.rules, hand.rules.big_blind
    fixed = isinstance(rules.limit, FixedLimit)
    late, cap = (2 * big, 4) if fixed else (big, None)
    opening = pokerkit.Opening.POSITION
    down = (False,) * hand.variant.hole_cards
    streets = [pokerkit.Street(False, down, 0, False, opening, big, cap)]
    for cards, bet in (3, big), (1, late), (1, late):
        streets.append(pokerkit.Street(True, (), cards, False, opening, bet, cap))
    state = pokerkit.State(
        AUTOMATIONS,
        pokerkit.Deck.STANDARD,
        GAMES[hand.variant],
        tuple(streets),
        pokerkit.BettingStructure[STRUCTURES[type(rules.limit)]],
        not rules.big_blind_ante,
        {1: rules.big_blind_ante} if rules.big_blind_ante else rules.ante,
        (rules.small_blind, big, 2 * big) if hand.setup.straddles else (rules.small_blind, big),
        0,
        hand.starting_stacks,
        len(hand.starting_stacks),
        mode=pokerkit.Mode.CASH_GAME,
    )
    for seat, cards in enumerate(hand.hole_cards):
        state.deal_hole("".join(map(str, cards)), seat)
    return state


class Match:
    """One hand in both engines. Where they differ, it goes on with an action that both accept."""

    def __init__(self, seed, game):
        self.pick = random.Random(seed).choice
        self.ours = our_hand(self.pick, game)
        self.theirs = their_hand(self.ours)
        self.turns, self.departures = 0, set()

    def play(self):
        """Whether the hand could be played to its end in both."""
        if not self.same_posts():
            return False
        while not self.ours.is_over:
            self.deal()
            ours, theirs = turn_of(self.ours), self.their_turn()
            self.trace(ours, theirs, lambda referee: referee.turn())
            self.turns += 1
            self.act(ours, theirs)
        self.deal()
        while self.theirs.status:
            self.idle_turn()
            self.deal()
        self.trace(self.ours.stacks, tuple(self.theirs.stacks), lambda each: each.final_stacks())
        self.compare_shows()
        return True

    def trace(self, ours, theirs, ruling):
        if ours == theirs:
            return

        def under(*departures):
            return ruling(referee_with(*departures)(self.ours))

        if (under(), under(*DEPARTURES)) != (ours, theirs):
            raise Untraced(f"{ours} here and {theirs} in pokerkit")
        for each in DEPARTURES:
            others = (other for other in DEPARTURES if other is not each)
            if under(*others) != theirs or under(each) == theirs:
                self.departures.add(each.__name__)

    def same_posts(self):
        """Whether the same chips are at stake in both once the forced bets are in."""
        ours, theirs = Counter(), Counter()
        for event in self.ours.events:
            if isinstance(event, Posted):
                ours[event.seat, "ante" in event.kind] += event.amount
        for done in self.theirs.operations:
            if isinstance(done, pokerkit.AntePosting | pokerkit.BlindOrStraddlePosting):
                theirs[done.player_index, isinstance(done, pokerkit.AntePosting)] += done.amount
        if ours == theirs:
            return True
        if self.ours.rules.ante:
            self.unmatched_ante(ours, theirs)
            return True
        self.ante_first(ours, theirs)
        return False

    def unmatched_ante(self, ours, theirs):
        """pokerkit takes the part of an ante that nobody can match, and then gives it back."""
        stacks, ante = self.ours.starting_stacks, self.ours.rules.ante
        second, most = sorted(stacks)[-2:]
        seat = stacks.index(most)
        antes = ours.pop((seat, True)), theirs.pop((seat, True))
        del ours[seat, False], theirs[seat, False]  # nobody is left to call his blind
        if second >= ante or antes != (second, min(most, ante)) or ours != theirs:
            raise Untraced("the antes or blinds differ")
        self.departures.add("UnmatchedAnte")

    def ante_first(self, ours, theirs):
        """In pokerkit a big blind who is too short for both pays his ante first."""
        rules, seat = self.ours.rules, self.ours.big_blind_seat
        stack = self.ours.starting_stacks[seat]
        blind, ante = min(stack, rules.big_blind), min(stack, rules.big_blind_ante)
        paid = [(each.pop((seat, False), 0), each.pop((seat, True), 0)) for each in (ours, theirs)]
        as_listed = paid == [(blind, stack - blind), (stack - ante, ante)]
        if rules.ante_first or ours != theirs or not as_listed:
            raise Untraced("the blinds or the big blind's ante differ")
        self.departures.add("AnteFirst")

    def idle_turn(self):
        """pokerkit gives a turn to the only player with chips though he owes nothing."""
        state = self.theirs
        able = [
            seat for seat in state.player_indices if state.statuses[seat] and state.stacks[seat]
        ]
        if able != [state.actor_index] or state.checking_or_calling_amount:
            raise Untraced(f"the hand is over here, and pokerkit waits for {state.actor_index}")
        self.departures.add("IdleTurn")
        state.check_or_call()

    def deal(self):
        state = self.theirs
        while state.card_burning_status:
            dealt = len(state.board_cards)
            cards = self.ours.board[dealt : max(3, dealt + 1)]
            if not cards:
                raise Untraced("pokerkit deals a street that is not due here")
            state.burn_card("??")
            state.deal_board("".join(map(str, cards)))

    def their_turn(self):
        state = self.theirs
        least = state.min_completion_betting_or_raising_to_amount
        bounds = least and (least, state.max_completion_betting_or_raising_to_amount)
        return Turn(state.actor_index, state.checking_or_calling_amount, bounds)

    def act(self, ours, theirs):
        if ours.seat != theirs.seat:
            raise Untraced(f"seat {ours.seat} is to act here, and {theirs.seat} in pokerkit")
        mood, amounts = self.pick(range(20)), ()
        if ours.bounds and theirs.bounds:
            (least, most), (their_least, their_most) = ours.bounds, theirs.bounds
            amounts = range(max(least, their_least), min(most, their_most) + 1)
        same_call = ours.to_call == theirs.to_call
        if amounts and mood < (6 if same_call else 12):
            to = self.pick((amounts[0], amounts[0], self.pick(amounts), amounts[-1]))
            self.ours.act(self.ours.legal_actions.bet_or_raise(to))
            self.theirs.complete_bet_or_raise_to(to)
        elif not same_call or mood >= (16 if ours.to_call else 19):
            self.ours.act(Action.fold())
            self.theirs.fold()
        else:
            self.ours.act(self.ours.legal_actions.check_or_call)
            self.theirs.check_or_call()

    def compare_shows(self):
        ours = [shown.seat for shown in self.ours.shown]
        theirs = [
            done.player_index
            for done in self.theirs.operations
            if isinstance(done, pokerkit.HoleCardsShowingOrMucking) and done.hole_cards
        ]
        self.trace(ours, theirs, lambda referee: referee.show_order())


def compare(seed, game=None):
    """By default the games take turns, as the seeds go up."""
    game = game or [*GAMES][seed % len(GAMES)]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # pokerkit warns of a fold when a check is free
        match = Match(seed, game)
        try:
            finished, fault = match.play(), ""
        except Untraced as error:
            story = match.ours.describe(hole_cards=True)
            finished, fault = False, f"hand {seed}: {error}\n{match.ours.rules!r}\n{story}"
    return Result(match.turns, match.departures, finished, fault)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hands", type=int, default=100_000)
    parser.add_argument("--first", type=int, default=0, help="the first hand's seed")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    tally, traced = Counter(), Counter()
    with Pool(args.jobs) as pool:
        for result in pool.imap(compare, range(args.first, args.first + args.hands), 50):
            traced.update(result.departures)
            tally["turns compared"] += result.turns
            tally["hands played to the end in both"] += result.finished
            tally["hands alike in every respect"] += result.finished and not result.departures
            tally["hands with an untraced difference"] += bool(result.fault)
            if result.fault:
                print(result.fault, end="\n\n", flush=True)
    print(f"{args.hands:>9,}  hands")
    for label, count in tally.items():
        print(f"{count:>9,}  {label}")
    for name in NAMES:
        print(f"{traced[name]:>9,}  hands with the departure {name}")
    return 1 if tally["hands with an untraced difference"] else 0


if __name__ == "__main__":
    sys.exit(main())
