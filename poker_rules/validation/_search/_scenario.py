"""One hand as a value that can be played again, and the drawing of awkward ones."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from ...cards._internal import spell
from ...hand import (
    Acted,
    Action,
    Chopped,
    Discarded,
    Event,
    Forfeited,
    Hand,
    HandError,
    Post,
    RunsChosen,
    Setup,
)
from ...rules import Rules
from ...rules._internal import is_built_in, plugins_of
from ._brief import Brief
from ._cards import LayoutPicker, completed, dealt_in
from ._dice import Dice
from ._judge import Cards


class Decision(NamedTuple):
    seat: int
    #: A forfeit need not be in turn.
    action: Action | Literal["forfeit", "chop"]

    def make(self, hand: Hand) -> None:
        if isinstance(self.action, Action):
            hand.act(self.action, seat=self.seat)
        elif self.action == "chop":
            hand.chop()
        else:
            hand.forfeit(self.seat)

    def source(self) -> str:
        if isinstance(self.action, Action):
            return f"hand.act({self.action!r})"
        return "hand.chop()" if self.action == "chop" else f"hand.forfeit({self.seat})"

    @property
    def amount(self) -> int:
        return self.action.amount if isinstance(self.action, Action) else 0


@dataclass(frozen=True, slots=True)
class Scenario:
    rules: Rules
    stacks: tuple[int, ...]
    button: int
    hole_cards: tuple[Cards, ...]
    board: Cards
    #: For the burns, and any further boards.
    seed: int
    setup: Setup
    manual_showdown: bool
    moves: tuple[Decision, ...] = ()
    names: tuple[str | None, ...] | None = None

    @classmethod
    def of(cls, hand: Hand, names: tuple[str | None, ...]) -> Scenario:
        """A hand that a table has played."""
        holes, board = dealt_in(hand)[:2]
        moves = tuple(filter(None, (_move_of(event, hand) for event in hand.events)))
        stacks = hand.starting_stacks
        return cls(
            hand.rules, stacks, hand.button, holes, board, 0, hand.setup, False, moves, names
        )

    def start(self) -> Hand:
        return Hand(
            self.rules,
            self.stacks,
            button=self.button,
            hole_cards=self.hole_cards,
            board=self.board,
            rng=self.seed,
            setup=self.setup,
            manual_showdown=self.manual_showdown,
            names=self.names,
        )

    def replay(self) -> Hand:
        hand = self.start()
        for move in self.moves:
            move.make(hand)
        return hand

    def is_allowed(self) -> bool:
        try:
            self.start()
        except HandError:
            return False
        except Exception:
            pass  # playing it will say so
        return True

    def size(self) -> tuple[int, ...]:
        """What shrinking lowers, the weightiest first."""
        return (
            len(self.stacks),
            len(repr(self.setup)) + self.manual_showdown,
            sum(1 if isinstance(move.action, Action) else 2 for move in self.moves),
            sum(self.stacks),
            sum(move.amount for move in self.moves),
        )

    def reseated(self, seats: Sequence[int]) -> Scenario:
        """The hand among only these seats, numbered afresh in this order."""
        new = {seat: place for place, seat in enumerate(seats)}
        size, setup = len(self.stacks), self.setup
        behind = ((self.button - back) % size for back in range(size))
        straddles = [
            new[each] if isinstance(each, int) else (new[each[0]], each[1])
            for each in setup.straddles
            if (each if isinstance(each, int) else each[0]) in new
        ]
        posts = [replace(post, seat=new[post.seat]) for post in setup.posts if post.seat in new]
        absent = [new[seat] for seat in setup.absent if seat in new]
        setup = replace(setup, straddles=straddles, posts=posts, absent=absent)
        if setup.blinds:
            small, big = (None if seat is None else new.get(seat) for seat in setup.blinds)
            setup = replace(setup, blinds=(small, big))
        if setup.antes:
            setup = replace(setup, antes=[setup.antes[seat] for seat in seats])
        return replace(
            self,
            names=self.names and tuple(self.names[seat] for seat in seats),
            stacks=tuple(self.stacks[seat] for seat in seats),
            button=next(new[seat] for seat in behind if seat in new),
            hole_cards=tuple(self.hole_cards[seat] for seat in seats),
            setup=setup,
            moves=tuple(Decision(new[seat], action) for seat, action in self.moves if seat in new),
        )

    def story(self) -> str:
        """The hand as far as it can be played."""
        hand = None
        with suppress(Exception):
            hand = self.start()
            for move in self.moves:
                move.make(hand)
        return hand.describe(hole_cards=True) if hand else ""

    def source(self) -> str:
        """Python that plays the hand, given ``rules``."""
        holes = [spell(cards) or None for cards in self.hole_cards]
        options = [f"board={spell(self.board)!r}", f"rng={self.seed}"]
        options += [f"setup={self.setup!r}"] * (self.setup != Setup())
        options += ["manual_showdown=True"] * self.manual_showdown
        options += [f"names={list(self.names)}"] if self.names else []
        return "\n".join(
            [
                f"hand = Hand(rules, {list(self.stacks)}, button={self.button},",
                f"            hole_cards={holes},",
                f"            {', '.join(options)})",
                *(move.source() for move in self.moves),
            ]
        )


def _move_of(event: Event, hand: Hand) -> Decision | None:
    match event:
        case Acted():
            return Decision(event.seat, event.action)
        case Discarded():
            return Decision(event.seat, Action.discard(event.cards))
        case RunsChosen():
            return Decision(event.seat, Action.run(event.runs))
        case Forfeited() if event.seat not in hand.setup.absent:
            return Decision(event.seat, "forfeit")
        case Chopped():
            return Decision(hand.button, "chop")
    return None


def usual_bet(rules: Rules) -> int:
    """What stacks are measured in."""
    return max(rules.big_blind, rules.smallest_bet, rules.bomb_pot.ante if rules.bomb_pot else 0)


def awkward_scenario(
    rules: Rules, dice: Dice, dealer: LayoutPicker, brief: Brief
) -> tuple[Scenario, list[int]]:
    """Any table size, and stacks at the edges of the forced bets.

    With it come the seats whose cards were chosen to stay in the hand.
    """
    bomb_pot = bool(rules.bomb_pot) and dice.one_in(4)
    wanted = dealer.wanted(rules, rules.variant_of(bomb_pot))
    most = rules.max_players if dice.one_in(1.5) else min(4, rules.max_players)
    players = len(wanted.stacks) or max(dice.between(2, most), len(wanted.holes))
    cards = completed(wanted, rules, rules.variant_of(bomb_pot), dice, players)
    stacks, holes = list(wanted.stacks), list(cards.holes)
    if not stacks:
        stacks = [min(stack, brief.max_stack) for stack in _stacks(rules, dice, players)]
        holes = dice.shuffled(holes)
        if dice.one_in(4):
            empty = dice.between(0, players)
            stacks.insert(empty, 0)
            holes.insert(empty, ())
    seats = [seat for seat, stack in enumerate(stacks) if stack]
    button = dice.pick(range(len(stacks)) if rules.seating.button == "dead" else seats)
    order = sorted(seats, key=lambda seat: (seat <= button, seat))
    is_fated = wanted.fate is not None
    absent = dice.shuffled(order)[: dice.between(1, 2)] if dice.one_in(10) else []
    runs = dice.between(1, rules.max_runs) if rules.max_runs > 1 and dice.one_in(3) else None
    setup = Setup(bomb_pot=bomb_pot, absent=[] if is_fated else absent, runs=runs)
    scenario = Scenario(
        rules,
        tuple(stacks),
        button,
        hole_cards=tuple(holes),
        board=cards.board,
        seed=dice.between(0, 999),
        setup=setup if bomb_pot else _with_posts(setup, rules, dice, order),
        manual_showdown=not is_fated and dice.one_in(5),
    )
    if not all(is_built_in(*each) for each in plugins_of(rules)):
        names = iter(dice.shuffled(brief.names))
        scenario = replace(
            scenario, names=tuple(next(names) if chips else None for chips in stacks)
        )
    return _with_straddles(scenario, dice, order), wanted.stayers(holes)


def _stacks(rules: Rules, dice: Dice, players: int) -> list[int]:
    blind, chip, bet = rules.big_blind, rules.smallest_chip, usual_bet(rules)
    forced = rules.ante + blind + rules.big_blind_ante + rules.button_ante
    edges = [rules.ante, rules.ante + rules.small_blind, rules.ante + blind, forced, 2 * bet]
    depth = dice.pick([4, 12, 40, 200, 1000]) * bet + forced
    common = dice.between(forced, depth)
    edges += [rules.cap or common, rules.seating.max_buy_in or common]
    short_one_in, whole_chips = dice.pick([2, 4, 100]), dice.one_in(2)
    stacks = []
    for _ in range(players):
        if dice.one_in(short_one_in):
            stack = dice.pick([dice.between(1, forced), dice.pick(edges) + dice.between(-1, 1)])
        else:
            # Stacks a little apart make all-ins that fall short of a full raise.
            near = common + dice.between(0, 2 * bet)
            stack = dice.pick([common, near, dice.between(1, depth), 2 * (rules.cap or depth)])
        in_chips = whole_chips or dice.one_in(2)
        stacks.append(max(stack - stack % chip, chip) if in_chips else max(stack, 1))
    return stacks


def _with_posts(setup: Setup, rules: Rules, dice: Dice, order: list[int]) -> Setup:
    if len(order) == 2 or not rules.big_blind:
        return setup
    posts = []
    if dice.one_in(5 if rules.seating.entry == "post" else 20):
        for seat in dice.shuffled(order[2:])[: dice.between(1, 2)]:
            live, dead = dice.pick([(1, 0), (1, 1), (0, 1)])
            posts.append(Post(seat, live=live * rules.big_blind, dead=dead * rules.small_blind))
    no_small = rules.seating.button == "dead" and dice.one_in(6)
    return replace(setup, dead_small_blind=no_small, posts=posts)


def _with_straddles(scenario: Scenario, dice: Dice, order: list[int]) -> Scenario:
    """Players offer to straddle, and the hand turns down those who may not."""
    rules = scenario.rules
    if not rules.straddle or scenario.setup.bomb_pot or dice.one_in(2):
        return scenario
    total = rules.big_blind
    for seat in dice.shuffled([order[2 % len(order)], order[-1], *dice.shuffled(order)[:2]]):
        total += rules.smallest_chip * dice.between(1, 2 * total // rules.smallest_chip)
        straddle = seat if rules.straddle.big_blinds else (seat, total)
        setup = replace(scenario.setup, straddles=[*scenario.setup.straddles, straddle])
        if (offer := replace(scenario, setup=setup)).is_allowed():
            scenario = offer
            if dice.one_in(2):
                break
    return scenario
