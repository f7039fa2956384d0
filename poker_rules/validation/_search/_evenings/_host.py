"""What the players and the host get up to in an evening."""

from __future__ import annotations

from collections.abc import Callable

from ....errors import PokerError
from ....hand import Hand
from ....rules import Rules
from ....table import Table, TableError
from .._brief import Brief
from .._cards import Layout, LayoutPicker, completed
from .._dice import Dice
from .._faults import noting
from .._players import RandomPlayer, check_end
from .._scenario import usual_bet
from ._evening import Evening, Step
from ._replays import check_replays
from ._sitting import Sitting

#: Everyone comes and goes; nobody does; or one player does all they can to keep out of the blinds.
_TEMPERS = "busy", "steady", "dodging", "busy", "busy"
_SECONDS = 0, 20, 45, 90, 90, 300, 600, 1800, 3600, 3 * 3600, 25 * 3600
_TRIES = 30
_RICHEST = 10**60  # well within what a table lets anyone buy


def random_evening(
    rules: Rules, brief: Brief, dice: Dice, dealer: LayoutPicker | None, number: int, hands: int
) -> Sitting:
    """Play at most so many hands. With no dealer only the seating matters, and not the cards."""
    temper = _TEMPERS[number % len(_TEMPERS)]
    if temper == "dodging" and rules.seating.entry == "free":
        temper = "calm"  # there is nothing to dodge
    is_full_size = temper == "dodging" or dice.one_in(3)
    seats = rules.max_players if is_full_size else dice.between(2, rules.max_players)
    evening = Evening(rules, seats, dice.between(0, seats - 1), dice.between(0, 999))
    sitting = Sitting(evening, brief, thorough=bool(rules.table_rules))
    with noting(sitting.faults):
        sitting.open()
        _Host(sitting, dice, dealer, temper).play(hands)
        check_replays(sitting)
    return sitting


class _Host:
    def __init__(
        self, sitting: Sitting, dice: Dice, dealer: LayoutPicker | None, temper: str
    ) -> None:
        self.sitting, self.ask, self.rules = sitting, sitting.ask, sitting.rules
        self.dice, self.dealer, self.temper = dice, dealer, temper
        self.names = sitting.brief.names[: sitting.opening.seats + 3]
        self.bustle_one_in = {"busy": 1.5, "calm": 6}.get(temper)
        #: Some tables are never told the time.
        self.now = dice.pick([None, 0, 0, 1000, 1_800_000_000, 1_800_000_000])

    @property
    def table(self) -> Table:
        return self.sitting.table

    def play(self, hands: int) -> None:
        if self.dice.one_in(2):
            self.tick()
        seats = self.sitting.opening.seats
        players = min(seats, 5) if self.temper == "dodging" else self.dice.between(2, seats)
        for name in self.names[:players]:
            self.sit(name)
        for _ in range(2 * hands):
            if len(self.sitting.hands) == hands or not self.play_hand(
                len(self.sitting.hands) == hands - 1
            ):
                break
        for name in self.dice.shuffled([*self.table.stacks]):
            self.leave(name)

    def play_hand(self, is_last: bool) -> bool:
        """Whether a hand could be dealt."""
        self.between_hands()
        for _ in range(_TRIES):
            if self.table.can_start_hand and (player := self.start_hand()):
                break
            self.find_a_player()
        else:
            return False
        if is_last:  # so that some go home broke
            player.fold_one_in, player.raise_one_in, player.raises_left = 20, 1, 4
            player.shoves = True
        raises = 0
        while (name := self.table.to_act) and (hand := self.table.hand):
            if self.bustle_one_in and player.is_free and self.dice.one_in(6 * self.bustle_one_in):
                self.dice.pick([self.bustle, self.mishap])()
            elif player.chops(hand):
                for blind in [self.table.names[seat] for seat in hand.live]:
                    self.ask("chop", blind)
            else:
                action = player.action(hand)
                raises = check_end(raises, hand, action)
                self.ask("act", name, action)
        return True

    def between_hands(self) -> None:
        dice = self.dice
        for name, chips in self.table.stacks.items():
            if chips > self.sitting.brief.max_stack:
                self.leave(name)
            elif not chips and (not self.bustle_one_in or dice.one_in(2)):
                (self.leave if self.bustle_one_in and dice.one_in(3) else self.top_up)(name)
        while self.bustle_one_in and dice.one_in(self.bustle_one_in):
            self.bustle()
        if self.temper == "dodging":
            self.keep_out_of_the_blinds(self.names[0])
        if dice.one_in(4):
            self.tick()
        if dice.one_in(10 if self.rules.table_rules else 30):
            self.sitting.restore()
        if self.rules.straddle and dice.one_in(3) and self.table.stacks:
            self.ask("straddle", dice.pick([*self.table.stacks]))

    def start_hand(self) -> RandomPlayer | None:
        """Deal, and return who is to play the hand."""
        options: dict[str, object] = {}
        if self.rules.bomb_pot and self.dice.one_in(6):
            options["bomb_pot"] = True
        if self.now is not None and self.dice.one_in(2):
            options["now"] = self.now = self.now + self.dice.pick(_SECONDS[:5])
        step, stayers = Step("start_hand", (), options), list[int]()
        if self.dealer and (coming := self.sitting.coming_hand(step)):
            hand, names = coming
            wanted = self.dealer.wanted(hand.rules, hand.variant)
            deal = self.cards(wanted, hand)
            step, stayers = step.with_cards(names, deal), wanted.stayers(deal.holes)
        if self.sitting.make(step) and self.sitting.make(step.without_cards()):
            return None
        return RandomPlayer(
            self.dice, stayers=stayers, brisk=not (self.dealer and self.dice.one_in(10))
        )

    def cards(self, wanted: Layout, hand: Hand) -> Layout:
        seats = self.dice.shuffled([at for at, chips in enumerate(hand.starting_stacks) if chips])
        deal = completed(wanted, hand.rules, hand.variant, self.dice, len(seats))
        held = dict(zip(seats, deal.holes, strict=False))
        return Layout(tuple(held.get(seat, ()) for seat in range(len(hand.stacks))), deal.board)

    def find_a_player(self) -> None:
        name = self.dice.pick(self.names)
        if name not in self.table.stacks:
            self.sit(name)
        elif not self.table.stacks[name] and self.top_up(name):
            self.leave(name)
        else:
            self.sit_in(name)

    def keep_out_of_the_blinds(self, name: str) -> None:
        table = self.table
        if name not in table.stacks:
            self.sit(name)
        elif table.hand is None or name not in table.names:
            self.sit_in(name)
        elif (big := table.hand.big_blind_seat) is not None:
            after = table.seats[big + 1 :] + table.seats[: big + 1]
            if next(filter(None, after)) == name:
                self.dice.pick([self.move, self.sit_out, self.sit_out, self.leave])(name)

    def bustle(self) -> None:
        """Anything that a player may ask for, whether or not a hand is in progress."""
        name, hand = self.dice.pick(self.names), self.table.hand
        if hand and self.dice.one_in(2):
            # Rules tend to remember the last hand's winner or its loser.
            result = self.dice.pick([max, max, min])(hand.payoffs)
            name = self.table.names[hand.payoffs.index(result)] or name
        seated: list[Callable[[str], object]] = [self.leave, self.top_up, self.move, self.sit_out]
        seated += self.sit_in, self.sit_in, self.leave, self.leave_and_return, self.give_up_seat
        self.dice.pick(seated if name in self.table.stacks else [self.sit])(name)

    def mishap(self) -> None:
        mishap = self.dice.pick(["void_hand", "void_hand", "time_out", "tick", "restore"])
        if mishap == "tick":
            self.tick()
        elif mishap == "restore":
            self.sitting.restore()
        else:
            self.ask(mishap, *[self.table.to_act] * (mishap == "time_out"))

    def tick(self) -> None:
        if self.now is not None:
            self.now += self.dice.pick(_SECONDS)
            for _ in range(1 + self.dice.one_in(3)):
                self.ask("tick", self.now)

    def sit(self, name: str, seat: int | None = None) -> None:
        seat = self.free_seat() if seat is None else seat
        if seat is not None:
            self.buy(name, lambda chips: self.ask("sit", name, chips, seat, **self.entry()))

    def top_up(self, name: str) -> PokerError | None:
        return self.buy(name, lambda chips: self.ask("add_chips", name, chips))

    def buy(self, name: str, request: Callable[[int], PokerError | None]) -> PokerError | None:
        """Ask for any amount of whole chips, and if that is refused for one of the bounds."""
        chip, deepest = self.rules.smallest_chip, min(self.sitting.brief.max_stack, _RICHEST)
        bets = self.dice.pick([1, 2, 3, 10, 50, 100, 100, 200, 1000] if self.dealer else [100])
        chips = min(bets * usual_bet(self.rules) + self.dice.between(0, 3) * chip, deepest)
        refusal = request(max(chips - chips % chip, chip))
        if refusal and refusal.code is TableError.Code.BUY_IN_LIMIT:
            least, most = refusal.figures["least"], refusal.figures["most"]
            total = most if most and (chips > most or self.dice.one_in(2)) else least
            chips = total - refusal.figures["held"]
            chips += -chips % chip if total == least else -(chips % chip)
            refusal = request(chips) if chips > 0 else refusal
        return refusal

    def leave(self, name: str) -> None:
        self.ask("leave", name)

    def leave_and_return(self, name: str) -> None:
        self.leave(name)
        if self.dice.one_in(2):
            self.tick()
        self.sit(name)

    def give_up_seat(self, name: str) -> None:
        """Another takes the very seat, which a rule that remembers seats may mistake."""
        seat = self.table.seats.index(name)
        self.leave(name)
        self.sit(self.dice.pick(self.names), seat)

    def move(self, name: str) -> None:
        if (seat := self.free_seat()) is not None:
            self.ask("move", name, seat)

    def sit_out(self, name: str) -> None:
        self.ask("sit_out", name)

    def sit_in(self, name: str) -> None:
        self.ask("sit_in", name, **self.entry())

    def entry(self) -> dict[str, bool]:
        posts = self.rules.seating.entry == "post" and not self.dice.one_in(3)
        return {"post": True} if posts else {}

    def free_seat(self) -> int | None:
        free = [seat for seat, name in enumerate(self.table.seats) if name is None]
        return self.dice.pick(free) if free else None
