"""One hand at a table, kept as what it takes to play it again: a seed and the moves."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ..cards import Card, Chance
from ..cards._internal import below, spell
from ..hand import Action, ActionKind, Event, Hand, Phase, Setup, View
from ..hand._internal import betting_round, lock, may_forfeit, reach, read_holes, unlock
from ..rules import Rules
from ..rules._internal import has_plugins, listed
from ._events import Paid
from ._journal import Company
from ._seating._button import Lineup
from ._seating._seats import Seats

Cards = tuple[Card, ...]
Choice = Literal["check_or_fold", "check", "call", "call_any"]
SEEDS = 1 << 256


def first_key(rng: Chance) -> int | None:
    """The secret that all of a table's cards follow from; ``None`` for the operating system's."""
    return None if rng is None or isinstance(rng, random.SystemRandom) else below(SEEDS, rng)


def next_seed(key: int | None) -> tuple[int, int | None]:
    """A hand's seed, and the key from then on. Neither can be worked out from the other."""
    seed, later = divmod(below(SEEDS * SEEDS, key), SEEDS)
    return seed, None if key is None else later


@dataclass(slots=True)
class Play:
    seat: int
    kind: Literal["act", "forfeit", "show", "chop", "rabbit_hunt"]
    #: The action, or the cards shown.
    what: Any = None


class Advance(NamedTuple):
    """An answer that waits for its player's turn."""

    choice: Choice | Literal["run"]
    #: What it cost to call when it was chosen; or the number of runs.
    amount: int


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
        self.moves: list[Play] = []
        #: Those of the hand's events that have been told, as the table numbers them.
        self.events: list[Event] = []
        #: The seats that are not there to answer, should the hand ask them something.
        self.gone = set(setup.absent)
        self.advance: dict[int, Advance] = {}
        #: The blind who has offered to chop, until someone acts.
        self.chop_offer: int | None = None
        # A void hand gives these back: the straddle offers taken up, by seat; what the table rules
        # had paid before the deal; and the house's accounts that those payments opened.
        self.offers: dict[int, int] = {}
        self.payments: list[Paid] = []
        self.new_accounts: list[str] = []
        self.has_plugins = has_plugins(rules)
        self.hand = Hand(
            rules,
            stacks,
            button=lineup.places.button,
            setup=setup,
            rng=seed,
            hole_cards=_as_text(holes, _hole_cards(rules, setup)) if any(holes) else None,
            board=board or None,
            names=lineup.names if self.has_plugins or rules.table_rules else None,
        )
        lock(self.hand)

    @property
    def company(self) -> Company:
        return Company(self.events[0].number, self.lineup.names)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A copy of a hand is free to play, but that of a copied table is the table's again.
        vars(self).update(state)
        lock(self.hand)

    def play(self, move: Play) -> None:
        """Make a move, and then those that were waiting for it."""
        if self.gone or self.advance:
            self._make_and_lapse(move)
            self.play_waiting()
        else:
            self.make(move)

    def play_waiting(self) -> None:
        """Answer for those who chose in advance, and for those who have gone."""
        while (seat := self.hand.to_act) is not None and (action := self._answer_of(seat)):
            self._make_and_lapse(Play(seat, "act", action))

    def leave(self, seat: int) -> None:
        """A leaver is folded, unless they have no betting decision left."""
        hand = self.hand
        self.gone.add(seat)
        self.advance.pop(seat, None)
        betting_to_come = hand.phase is Phase.BETTING or (
            hand.phase is Phase.DISCARD and len(hand.live) - len(hand.all_in) >= 2
        )
        if betting_to_come and may_forfeit(hand, seat):
            self.play(Play(seat, "forfeit"))
        self.play_waiting()

    def may_bet(self, seat: int) -> bool:
        """Whether this street's betting could still come to the seat."""
        hand = self.hand
        return hand.phase is Phase.BETTING and seat in hand.live and seat not in hand.all_in

    def runs_open_to(self, seat: int | None) -> int:
        """The most runs that the seat may ask for, if the question awaits its answer; else 0."""
        hand = self.hand
        if hand.phase is not Phase.CONSENT or seat not in hand.live:
            return 0
        answered = seat in self.advance or seat in self.gone or seat in self.runs_answered()
        return 0 if answered else len(hand.legal_actions)

    def runs_answered(self) -> list[int]:
        acts = (move for move in self.moves if move.kind == "act")
        return [move.seat for move in acts if move.what.kind is ActionKind.RUN]

    def _answer_of(self, seat: int) -> Action | None:
        legal, waiting = self.hand.legal_actions, self.advance.pop(seat, None)
        if waiting is None:
            return legal.default if seat in self.gone else None
        if waiting.choice == "run":
            return Action.run(waiting.amount)
        wanted = [Action.check()]
        wanted.append(Action.fold() if waiting.choice == "check_or_fold" else Action.call())
        # A restriction may have closed both, and then the player is asked.
        return next((action for action in wanted if action in legal), None)

    def _make_and_lapse(self, move: Play) -> None:
        """A choice made in advance holds for one street, and a check or a call for one price."""
        hand, street = self.hand, self.hand.street
        self.make(move)
        for seat, (choice, price) in list(self.advance.items()):
            if choice == "run":
                holds = hand.phase is Phase.CONSENT
            else:
                holds = hand.street is street and self.may_bet(seat)
                holds &= choice not in ("check", "call") or to_call(hand, seat) == price
            if not holds:
                del self.advance[seat]

    def make(self, move: Play) -> None:
        hand = self.hand
        seat, kind, what = move.seat, move.kind, move.what
        unlock(hand)
        try:
            if kind == "act":
                hand.act(what)
            elif kind == "show":
                hand.show(seat, what)
            elif kind == "forfeit":
                hand.forfeit(seat)
            elif kind == "chop":
                hand.chop()
            else:
                hand.rabbit_hunt()
        finally:
            lock(hand)
        self.moves.append(move)
        self.chop_offer = None


def to_call(hand: Hand | View, seat: int | None) -> int:
    """What a call would cost this seat if it were its turn now."""
    if seat is None or hand.phase is not Phase.BETTING or seat not in hand.live:
        return 0
    if seat == hand.to_act:
        return hand.legal_actions.to_call
    return max(0, min(betting_round(hand).bet, reach(hand, seat)) - hand.bets[seat])


def preset_holes(
    hole_cards: object, seats: Seats, stacks: Sequence[int], rules: Rules, setup: Setup
) -> list[Cards]:
    """Cards by seat, from what ``Hand`` takes, or from a mapping by name."""
    if hole_cards is None:
        return [()] * len(stacks)
    if isinstance(hole_cards, Mapping):
        by_seat: object = {
            seats.player(key).seat if isinstance(key, str) else key: cards
            for key, cards in hole_cards.items()
        }
    else:
        given = listed(hole_cards, "hole_cards")
        by_seat = given + [None] * (len(stacks) - len(given))
    return read_holes(by_seat, stacks, _hole_cards(rules, setup))


def _hole_cards(rules: Rules, setup: Setup) -> int:
    return rules.variant_of(setup.bomb_pot).hole_cards


def _as_text(holes: Sequence[Cards], count: int) -> list[str]:
    """With ?? for each card that is left to chance."""
    return [spell(held) + " ??" * (count - len(held)) for held in holes]
