"""One hand as a value that can be played again, and the drawing of awkward ones."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias, TypeVar

from ...cards import Card
from ...cards._internal import below, shuffled, spell
from ...errors import PluginError
from ...hand import Action, Hand, HandError, Post, Setup
from ...hand._internal import Cards
from ...rules import Rules
from ...rules._internal import deck_of

T = TypeVar("T")

#: A seat and its action; ``None`` is a forfeit, which need not be in turn.
Move: TypeAlias = tuple[int, Action | None]

# The ranks of hole cards that bonuses tend to turn on, and that chance alone would seldom deal.
_FAMOUS = (7, 2), (7, 2), (14, 14), (14, 14), (13, 13), (14, 13)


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
    moves: tuple[Move, ...] = ()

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
        )

    def is_allowed(self) -> bool:
        try:
            self.start()
        except HandError:
            return False
        except PluginError:
            pass  # playing it will say so
        return True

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
        return replace(
            self,
            stacks=tuple(self.stacks[seat] for seat in seats),
            button=next(new[seat] for seat in behind if seat in new),
            hole_cards=tuple(self.hole_cards[seat] for seat in seats),
            setup=replace(setup, straddles=straddles, posts=posts, absent=absent),
            moves=tuple((new[seat], action) for seat, action in self.moves if seat in new),
        )

    def source(self) -> str:
        """Python that plays the hand, given ``rules``."""
        holes = [spell(cards) or None for cards in self.hole_cards]
        options = [f"board={spell(self.board)!r}", f"rng={self.seed}"]
        options += [f"setup={self.setup!r}"] * (self.setup != Setup())
        options += ["manual_showdown=True"] * self.manual_showdown
        return "\n".join(
            [
                f"hand = Hand(rules, {list(self.stacks)}, button={self.button},",
                f"            hole_cards={holes},",
                f"            {', '.join(options)})",
                *(
                    f"hand.act({action!r})" if action else f"hand.forfeit({seat})"
                    for seat, action in self.moves
                ),
            ]
        )


def make_move(hand: Hand, move: Move) -> None:
    seat, action = move
    if action is None:
        hand.forfeit(seat)
    else:
        hand.act(action, seat=seat)


class Dice:
    """Draws that are alike on every Python, which ``random.choice`` does not promise."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng

    def one_in(self, times: float) -> bool:
        return self.rng.random() * times < 1

    def between(self, least: int, most: int) -> int:
        return least + below(max(most - least, 0) + 1, self.rng)

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.rng.random() * len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return [items[at] for at in shuffled(range(len(items)), len(items), self.rng)]


def awkward_scenario(rules: Rules, dice: Dice, max_stack: int) -> Scenario:
    """Any table size, stacks at the edges of the forced bets, and cards that tend to tie."""
    players = dice.between(2, rules.max_players if dice.one_in(1.5) else min(4, rules.max_players))
    stacks = [min(stack, max_stack) for stack in _stacks(rules, dice, players)]
    if dice.one_in(4):
        stacks.insert(dice.between(0, players), 0)
    seats = [seat for seat, stack in enumerate(stacks) if stack]
    button = dice.pick(range(len(stacks)) if rules.seating.button == "dead" else seats)
    order = sorted(seats, key=lambda seat: (seat <= button, seat))
    board, holes = _cards(rules, dice, players)
    scenario = Scenario(
        rules,
        tuple(stacks),
        button,
        board=board,
        hole_cards=tuple(holes.pop() if stack else () for stack in stacks),
        seed=dice.between(0, 999),
        setup=_setup(rules, dice, order),
        manual_showdown=dice.one_in(5),
    )
    return _with_straddles(scenario, dice, order)


def _stacks(rules: Rules, dice: Dice, players: int) -> list[int]:
    blind, chip = rules.big_blind, rules.smallest_chip
    bet = max(blind, rules.smallest_bet, getattr(rules.bomb_pot, "ante", 0))
    forced = rules.ante + blind + rules.big_blind_ante
    edges = [rules.ante, rules.ante + rules.small_blind, rules.ante + blind, forced, 2 * bet]
    depth = dice.pick([4, 12, 40, 200, 1000]) * bet + forced
    common = dice.between(forced, depth)
    edges += [rules.cap or common, rules.seating.max_buy_in or common]
    short_one_in = dice.pick([2, 4, 100])
    stacks = []
    for _ in range(players):
        if dice.one_in(short_one_in):
            stack = dice.pick([dice.between(1, forced), dice.pick(edges) + dice.between(-1, 1)])
        else:
            # Stacks a little apart make all-ins that fall short of a full raise.
            near = common + dice.between(0, 2 * bet)
            stack = dice.pick([common, near, dice.between(1, depth), 2 * (rules.cap or depth)])
        stacks.append(max(stack if dice.one_in(4) else stack - stack % chip, 1))
    return stacks


def _cards(rules: Rules, dice: Dice, players: int) -> tuple[Cards, list[Cards]]:
    deck, holes = _stacked_deck(rules, dice), []
    for high, low in dice.shuffled(_FAMOUS)[: dice.between(0, 2) if rules.bonuses else 0]:
        first = next((card for card in deck if card.rank == high), None)
        second = next((card for card in deck if card.rank == low and card is not first), None)
        if first and second:
            holes.append((first, second))
            deck = [card for card in deck if card not in (first, second)]
    lucky = holes[0] if holes and dice.one_in(2) else ()
    if lucky:  # the board is to hit that hand
        deck = dice.shuffled(deck)
        hits = [card for card in deck if card.rank in (lucky[0].rank, lucky[1].rank)][:3]
        deck.sort(key=hits.__contains__)
    deck = deck[-5 - 2 * (players - len(holes)) :]
    if not lucky and dice.one_in(2):
        deck = dice.shuffled(deck)
    board = tuple(deck.pop() for _ in range(5))
    return board, dice.shuffled([*holes, *zip(deck[::2], deck[1::2], strict=True)])


def _stacked_deck(rules: Rules, dice: Dice) -> list[Card]:
    """Often a few ranks, a run of ranks or a suit lies on top, for ties and rare hands."""
    deck = dice.shuffled(deck_of(rules))
    ranks, top = {card.rank for card in deck[: dice.between(2, 6)]}, deck[0]
    on_top = dice.pick(
        [
            lambda card: False,
            lambda card: False,
            lambda card: card.rank in ranks,
            lambda card: card.rank in ranks,
            lambda card: 0 <= (top.rank - card.rank) % 13 < 5,
            lambda card: card.suit == top.suit,
        ]
    )
    return sorted(deck, key=on_top)


def _setup(rules: Rules, dice: Dice, order: list[int]) -> Setup:
    absent = dice.shuffled(order)[: dice.between(1, 2)] if dice.one_in(10) else []
    runs = dice.between(1, rules.max_runs) if rules.max_runs > 1 and dice.one_in(3) else None
    if rules.bomb_pot and dice.one_in(4):
        return Setup(bomb_pot=True, absent=absent, runs=runs)
    posts = []
    if len(order) > 2 and dice.one_in(5 if rules.seating.entry == "post" else 20):
        for seat in dice.shuffled(order[2:])[: dice.between(1, 2)]:
            live, dead = dice.pick([(1, 0), (1, 1), (0, 1)])
            posts.append(Post(seat, live=live * rules.big_blind, dead=dead * rules.small_blind))
    no_small = rules.seating.button == "dead" and len(order) > 2 and dice.one_in(6)
    return Setup(dead_small_blind=no_small, posts=posts, absent=absent, runs=runs)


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
