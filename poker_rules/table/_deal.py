"""One hand at a table, kept as what it takes to play it again: a seed and the moves."""

from __future__ import annotations

import random
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from ..cards import Card, Chance
from ..cards._internal import below, spell
from ..hand import Hand, HandError, Phase, Posted, Setup
from ..hand._internal import lock, may_forfeit, read_holes, restore, unlock
from ..rules import Rules
from ..rules._internal import listed
from ._journal import Company
from ._seating._button import Lineup, Ready, clockwise
from ._seating._seats import Seats

Cards = tuple[Card, ...]
SEEDS = 1 << 256


def first_key(rng: Chance) -> int | None:
    """The secret that all of a table's cards follow from; ``None`` for the operating system's."""
    return None if rng is None or isinstance(rng, random.SystemRandom) else below(SEEDS, rng)


def next_seed(key: int | None) -> tuple[int, int | None]:
    """A hand's seed, and the key from then on. Neither can be worked out from the other."""
    seed, later = divmod(below(SEEDS * SEEDS, key), SEEDS)
    return seed, None if key is None else later


class Move(NamedTuple):
    seat: int
    kind: Literal["act", "forfeit", "show"]
    #: The action, or the cards shown.
    what: Any = None


class Deal:
    def __init__(
        self,
        rules: Rules,
        lineup: Lineup,
        stacks: Sequence[int],
        setup: Setup,
        seed: int,
        holes: Sequence[Cards],
        board: Cards,
    ) -> None:
        self.lineup, self.seed, self.holes, self.board = lineup, seed, holes, board
        self.moves: list[Move] = []
        #: The numbers of those of the hand's events that are in the journal.
        self.numbers: list[int] = []
        # As text, in which ?? stands for the other of a single card.
        preset = {seat: spell(held) + " ??" * (2 - len(held)) for seat, held in enumerate(holes)}
        self.hand = Hand(
            rules,
            stacks,
            button=lineup.places.button,
            setup=setup,
            rng=seed,
            hole_cards=preset if any(holes) else None,
            board=board or None,
        )
        lock(self.hand)

    @property
    def company(self) -> Company:
        return Company(self.numbers[0], self.lineup.names)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A copy of a hand is free to play, but that of a copied table is the table's again.
        vars(self).update(state)
        lock(self.hand)

    def play(self, move: Move | None, gone: Collection[int] = ()) -> None:
        """Make a move, then give the default answers of those who have gone; or do neither."""
        hand = self.hand
        moves = [] if move is None else [move]
        # The hand undoes a single move itself if a plug-in fails.
        before = hand.copy() if gone else None
        unlock(hand)
        try:
            if move is None:
                pass
            elif move.kind == "act":
                hand.act(move.what)
            elif move.kind == "show":
                hand.show(move.seat, move.what)
            else:
                hand.forfeit(move.seat)
            while (seat := hand.to_act) is not None and seat in gone:
                moves.append(Move(seat, "act", hand.legal_actions.default))
                hand.act(moves[-1].what)
        except BaseException:
            if before:
                restore(hand, before)
            raise
        finally:
            lock(hand)
        self.moves += moves

    def leaving_move(self, seat: int) -> Move | None:
        """A leaver is folded, unless he has no betting decision left."""
        folds = self.hand.phase is Phase.BETTING and may_forfeit(self.hand, seat)
        return Move(seat, "forfeit") if folds else None


def preset_holes(hole_cards: object, seats: Seats, stacks: Sequence[int]) -> list[Cards]:
    """Cards by seat, from what ``Hand`` takes, or from a mapping by name."""
    if hole_cards is None:
        return [()] * len(stacks)
    if isinstance(hole_cards, Mapping):
        by_seat = {
            seats.player(key).seat if isinstance(key, str) else key: cards
            for key, cards in hole_cards.items()
        }
        return read_holes(by_seat, stacks)
    given = listed(hole_cards, "hole_cards")
    return read_holes(given + [None] * (len(stacks) - len(given)), stacks)


def with_straddles(
    setup: Setup, rules: Rules, lineup: Lineup, ready: Ready, stacks: Sequence[int]
) -> Setup:
    """Take up the offers that the rules allow, smallest first.

    Between equal offers the button has priority (WSOP 2026 live-action rule 165).
    """
    button = lineup.places.button
    order = clockwise(lineup.places.big, (seat for seat in ready if stacks[seat]))
    offers = [(seat, ready[seat].straddle) for seat in order if ready[seat].straddle]
    if not offers:
        return setup

    def posted(trial: Setup) -> list[Posted]:
        hand = Hand(rules, stacks, button=button, setup=trial, manual_deal=True)
        return [e for e in hand.events if isinstance(e, Posted) and e.kind == "straddle"]

    taken: list[int | tuple[int, int]] = [event.seat for event in posted(setup)]  # compulsory
    for offer in sorted(offers, key=lambda offer: (offer[1], offer[0] != button)):
        trial = replace(setup, straddles=[*taken, offer])
        try:
            posted(trial)
        except HandError:
            continue
        setup, taken = trial, [*taken, offer]
    return setup
