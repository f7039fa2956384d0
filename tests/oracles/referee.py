"""A slow second reading of the rule book, which shares no betting or pot code with the engine.

It listens to a hand's events for who posted and who did what, and works out afresh whose turn it
is, what they may wager, the refunds, the pots and who is paid.
"""

import math
from fractions import Fraction
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from poker_rules import FixedLimit, Phase, PotLimit, SpreadLimit, Street, evaluate
from poker_rules.hand import Acted, BoardDealt, Forfeited, HandEnded, Mucked, Posted


class Turn(NamedTuple):
    seat: int
    to_call: int
    #: The least and the most that a wager may be to; ``None`` if they may not wager.
    bounds: tuple[int, int] | None


def turn_of(hand):
    legal = hand.legal_actions
    if hand.phase is not Phase.BETTING:
        return None
    bounds = (legal.min_to, legal.max_to) if legal.can_raise else None
    return Turn(hand.to_act, legal.to_call, bounds)


class Referee:
    def __init__(self, hand):
        self.hand, self.rules, self.limit = hand, hand.rules, hand.rules.limit
        self.stacks = [min(chips, self.rules.cap or chips) for chips in hand.starting_stacks]
        self.live = [seat for seat in self.clockwise(hand.button) if self.stacks[seat]]
        self.dealt_in = list(self.live)
        self.totals = [0] * len(self.stacks)
        self.dead, self.heard = sum(dict(hand.setup.splash).values()), 0
        self.gone, self.mucked = [], []
        self.begin(Street.PREFLOP)
        if hand.big_blind_seat is not None:
            self.price, self.last = self.rules.big_blind, hand.big_blind_seat
        self.price = max(self.price, hand.setup.to_call)
        self.listen()

    def clockwise(self, after):
        seats = len(self.stacks)
        return [(after + 1 + step) % seats for step in range(seats)]

    def begin(self, street):
        self.street, self.last, self.began_with = street, self.hand.button, None
        self.bets = [0] * len(self.stacks)
        self.price = self.straddle = 0
        #: Each bet or raise as (seat, total), and the bet as each player last left it.
        self.wagers, self.seen = [], {}

    def listen(self):
        events = self.hand.events
        for event in events[self.heard :]:
            self.hear(event)
        self.heard = len(events)
        return self

    def hear(self, event):
        match event:
            case Posted(seat=seat, kind=kind, amount=amount):
                self.post(seat, kind, amount)
            case Acted(seat=seat, action=action):
                self.act(seat, action)
            case Forfeited(seat=seat):
                if self.betting_has_begun(event):
                    self.began_with = self.began_with or len(self.live)
                self.fold(seat)
            case Mucked(seat=seat):
                self.mucked.append(seat)
            case BoardDealt(street=street, board=0):
                self.close()
                if len(self.with_chips()) > 1:
                    self.begin(street)
            case HandEnded():
                self.close()

    def betting_has_begun(self, forfeit):
        """Absent players are folded before the first street begins."""
        return self.street is not Street.PREFLOP or forfeit.seat not in self.hand.setup.absent

    def post(self, seat, kind, amount):
        self.stacks[seat] -= amount
        if kind in ("big_blind_ante", "button_ante", "dead_blind"):
            self.dead += amount
        elif kind == "ante":
            self.totals[seat] += amount
        else:
            self.bets[seat] += amount
            self.price = max(self.price, self.bets[seat])
        if kind == "straddle":
            self.straddle, self.last = self.bets[seat], seat

    def act(self, seat, action):
        self.began_with = self.began_with or len(self.live)
        self.last = seat
        if action.kind == "fold":
            return self.fold(seat)
        if action.amount:
            self.wagers.append((seat, action.amount))
        chips = action.amount - self.bets[seat] if action.amount else self.to_call(seat)
        self.seen[seat] = action.amount or self.bet()
        self.stacks[seat] -= chips
        self.bets[seat] += chips
        return None

    def fold(self, seat):
        self.live.remove(seat)
        self.gone.append(seat)

    def close(self):
        """Refund the top wager down to the second highest, and sweep the rest in."""
        assert self.to_act() is None, f"the street ended before seat {self.to_act()} had acted"
        second = sorted(self.bets)[-2]
        for seat, bet in enumerate(self.bets):
            self.totals[seat] += min(bet, second)
            self.stacks[seat] += bet - min(bet, second)
        self.bets = [0] * len(self.bets)

    # The betting.

    def with_chips(self):
        return [seat for seat in self.live if self.stacks[seat]]

    def entry_price(self):
        return self.price

    def levels(self):
        """The amount to match at the start of the street and after each wager."""
        return [self.entry_price(), *(total for _, total in self.wagers)]

    def raises(self):
        return [higher - lower for lower, higher in pairwise(self.levels())]

    def bet(self):
        able = self.with_chips()
        if len(able) == 1:
            against = [self.bets[seat] for seat in self.live if seat not in able]
            return min(self.levels()[-1], max(against, default=0))
        return self.levels()[-1]

    def to_act(self):
        able = self.with_chips()
        if self.hand.setup.bomb_pot and self.street is Street.PREFLOP:
            return None
        for seat in self.clockwise(self.last):
            if seat in able and (self.to_call(seat) or (len(able) > 1 and seat not in self.seen)):
                return seat
        return None

    def to_call(self, seat):
        return max(0, min(self.bet() - self.bets[seat], self.stacks[seat]))

    def turn(self):
        seat = self.to_act()
        return None if seat is None else Turn(seat, self.to_call(seat), self.bounds(seat))

    def smallest_bet(self):
        rules = self.rules
        if not rules.big_blind:
            return rules.min_bet or rules.ante or rules.button_ante
        return rules.min_bet or (rules.ante if rules.button_blind else 0) or rules.big_blind

    def first_step(self):
        if self.straddle and self.rules.straddle.min_raise == "double":
            return max(self.straddle, self.smallest_bet(), self.blind())
        return max(self.smallest_bet(), self.blind())

    def blind(self):
        """The big blind, or the kill that stands for it; 0 after the flop."""
        return max(self.rules.big_blind, self.hand.setup.to_call) if self.price else 0

    def step(self):
        """The largest full bet or raise so far."""
        if isinstance(self.limit, SpreadLimit):
            first = self.first_step() if self.price else 0
            return min(max(first, self.limit.min_bet, *self.raises()), self.limit.max_bet)
        return max([self.first_step(), *self.raises()])

    def fixed_size(self):
        small = self.limit.small_bet or self.smallest_bet()
        early = self.street in (Street.PREFLOP, Street.FLOP)
        return small if early else self.limit.big_bet or 2 * small

    def full_levels(self):
        """In fixed limit, the levels reached by half a bet or more."""
        levels = self.levels()[:1]
        for level in self.levels()[1:]:
            if 2 * (level - levels[-1]) >= self.fixed_size():
                levels.append(level)
        return levels

    def fixed_to(self):
        return self.full_levels()[-1] + self.fixed_size()

    def bets_made(self):
        return self.blind_as_a_bet() + self.full_wagers()

    def blind_as_a_bet(self):
        return 1 if self.price else 0

    def full_wagers(self):
        if isinstance(self.limit, FixedLimit):
            return len(self.full_levels()) - 1
        first = self.first_step() if self.price else 0
        step, count = min(max(first, self.limit.min_bet), self.limit.max_bet), 0
        for size in self.raises():
            count += size >= step
            step = min(max(step, size), self.limit.max_bet)
        return count

    def capped(self):
        cap = getattr(self.limit, "cap", None)
        heads_up = (self.began_with or len(self.live)) == 2
        lifted = heads_up and getattr(self.limit, "uncapped_heads_up", False)
        return cap is not None and self.bets_made() >= cap and not lifted

    def reopening_raise(self):
        if isinstance(self.limit, FixedLimit):
            return Fraction(self.fixed_size(), 2)
        return self.step()

    def reopened(self, seat):
        return seat not in self.seen or self.bet() - self.seen[seat] >= self.reopening_raise()

    def blinds_not_posted(self, seat):
        """What pot limit adds to the real pot before the flop."""
        small, big = self.rules.small_blind, self.rules.big_blind
        if self.limit.blinds == "posted" or self.hand.big_blind_seat is None:
            return 0
        if self.limit.blinds == "small_as_big" and small:
            small = big
        blinds = (self.hand.small_blind_seat, small), (self.hand.big_blind_seat, big)
        called = {**dict(enumerate(self.bets)), seat: self.bet()}
        return sum(max(0, blind - called.get(poster, 0)) for poster, blind in blinds)

    def pot_after_call(self, seat):
        middle = self.dead + sum(self.totals)
        if self.street is Street.PREFLOP:
            middle = middle * self.limit.count_antes + self.blinds_not_posted(seat)
        return middle + sum(self.bets) + self.bet() - self.bets[seat]

    def bounds(self, seat):
        bet, chip = self.bet(), self.rules.smallest_chip
        depth = {each: self.stacks[each] + self.bets[each] for each in self.live}
        answerable = any(depth[other] > bet for other in self.with_chips() if other != seat)
        if not answerable and not self.rules.betting.uncallable_raise:
            return None
        if depth[seat] <= bet or not self.reopened(seat) or self.capped():
            return None
        least, most = bet + self.step(), depth[seat]
        if isinstance(self.limit, FixedLimit):
            least = most = self.fixed_to()
        elif isinstance(self.limit, SpreadLimit):
            most = bet + self.limit.max_bet
        elif isinstance(self.limit, PotLimit):
            most = bet + self.pot_after_call(seat)
        least += -least % chip
        most = depth[seat] if depth[seat] <= most else max(least, most - most % chip)
        return min(least, depth[seat]), min(most, depth[seat])

    # The pots, once the hand is over.

    def pots(self):
        """Each pot as (chips, eligible seats from the button's left), main pot first."""
        cuts = [
            (level, [seat for seat in self.live if self.totals[seat] >= level])
            for level in sorted({self.totals[seat] for seat in self.live if not self.stacks[seat]})
        ]
        # What killed hands left above that goes to whoever could match it, or else left last.
        if self.with_chips():
            cuts.append((max(self.totals), self.with_chips()))
        cuts += [(self.totals[seat], [seat]) for seat in reversed(self.gone)]
        pots, below = [], 0
        for level, eligible in cuts:
            chips = self.dead + sum(min(total, level) for total in self.totals)
            if chips > below:
                pots.append((chips - below, eligible))
                below = chips
        return pots

    def show_order(self):
        """From the last street's aggressor or the button's left; side pots go first."""
        first = self.wagers[-1][0] - 1 if self.wagers else self.hand.button
        contested = [seats for _, seats in Referee.pots(self) if len(seats) > 1]
        seats = [seat for seat in self.clockwise(first) if seat in self.live]
        return sorted(seats, key=lambda seat: -sum(seat in pot for pot in contested))

    def rake_on(self, chips):
        rake, chip = self.rules.rake, self.rules.smallest_chip
        if not rake or (rake.no_flop_no_drop and not self.hand.board):
            return 0
        rate = Fraction(str(rake.rate))
        exact, unit = (
            (Fraction(chips, rake.step), rake.step * rate)
            if rake.step
            else (chips * rate / chip, chip)
        )
        rounded = {
            "down": math.floor(exact),
            "nearest": math.floor(exact + Fraction(1, 2)),
            "up": math.ceil(exact),
        }[rake.rounding]
        caps = [cap for most, cap in sorted(rake.short_caps) if len(self.dealt_in) <= most]
        return min(int(rounded * unit), caps[0] if caps else rake.cap or math.inf)

    def rakes(self, pots):
        """Each pot pays what it adds to the rake; what a tiny one cannot comes from the first."""
        rakes = []
        for chips, running in zip(pots, accumulate(pots), strict=True):
            rakes.append(min(self.rake_on(running) - sum(rakes), chips))
        for index, chips in enumerate(pots):
            rakes[index] = min(rakes[index] + self.rake_on(sum(pots)) - sum(rakes), chips)
        return rakes

    def dropped_from(self, pots):
        """What is left of each pot once the jackpot drops have followed the rake."""
        left = [chips - rake for chips, rake in zip(pots, self.rakes(pots), strict=True)]
        for drop in self.rules.drops:
            if self.hand.board or not drop.no_flop_no_drop:
                due = drop.amount * len([size for size in drop.at if size <= sum(pots)])
                for index, chips in enumerate(left):
                    left[index], due = max(chips - due, 0), max(due - chips, 0)
        return left

    def fives(self, seat, board):
        """Every five cards that the game lets this player use."""
        hole, used = self.hand.hole_cards[seat], self.hand.variant.must_play
        if used is None:
            return list(combinations(hole + board, 5))
        return [a + b for a in combinations(hole, used) for b in combinations(board, 5 - used)]

    def high(self, seat, board):
        return max(evaluate(five, ranking=self.rules.ranking) for five in self.fives(seat, board))

    def low(self, seat, board):
        """The ranks from the top down, with the ace as 1; ``None`` if no five qualify."""
        ranks = ({1 if c.rank == 14 else c.rank for c in five} for five in self.fives(seat, board))
        lows = [sorted(low, reverse=True) for low in ranks if len(low) == 5]
        return min((low for low in lows if low[0] <= self.hand.variant.low), default=None)

    def halves(self, eligible, board):
        """The winners of the high, and then those of the low if there is one."""
        claimants = [seat for seat in eligible if seat not in self.mucked]
        if len(claimants) < 2:
            return [claimants or [max(eligible, key=self.mucked.index)]]
        highs = {seat: self.high(seat, board) for seat in claimants}
        halves = [[seat for seat in claimants if highs[seat] == max(highs.values())]]
        lows = {seat: self.hand.variant.low and self.low(seat, board) for seat in claimants}
        if best := min(filter(None, lows.values()), default=None):
            halves.append([seat for seat in claimants if lows[seat] == best])
        return halves

    def share_out(self, chips, takers, all_to_first=False):
        """Equal shares down to the smallest chip, and the odd chips from the first taker on."""
        chip = self.rules.smallest_chip
        each = chips // chip // len(takers) * chip
        shares, left = dict.fromkeys(takers, each), chips - each * len(takers)
        for taker in takers:
            odd = left if all_to_first else min(left, chip)
            shares[taker] += odd
            left -= odd
        return shares

    def split(self, chips, winners):
        odd_chips = self.rules.showdown.odd_chips
        if odd_chips == "button_first":
            winners = sorted(winners, key=lambda seat: seat != self.hand.button)
        return self.share_out(chips, winners, odd_chips == "all_to_first")

    def final_stacks(self):
        stacks = [
            behind + max(0, start - (self.rules.cap or start))
            for behind, start in zip(self.stacks, self.hand.starting_stacks, strict=True)
        ]
        boards, pots = self.hand.boards, self.pots()
        left = self.dropped_from([chips for chips, _ in pots])
        for (_, eligible), chips in zip(pots, left, strict=True):
            for index, part in self.share_out(chips, range(len(boards))).items():
                halves = self.halves(eligible, boards[index])
                for half, amount in self.share_out(part, range(len(halves))).items():
                    for seat, share in self.split(amount, halves[half]).items():
                        stacks[seat] += share
        if pots and self.rules.bonuses:
            halves = [half for board in boards for half in self.halves(pots[0][1], board)]
            self.pay_bounties(stacks, {seat for half in halves for seat in half})
        return tuple(stacks)

    def pay_bounties(self, stacks, winners):
        winner = min(winners)
        cards = self.hand.hole_cards[winner]
        if len(winners) > 1 or sorted(card.rank for card in cards) != [2, 7]:
            return
        for bounty in self.rules.bonuses:
            if not bounty.offsuit_only or cards[0].suit != cards[1].suit:
                for seat in set(self.dealt_in) - winners:
                    paid = min(bounty.amount, stacks[seat])
                    stacks[seat] -= paid
                    stacks[winner] += paid
