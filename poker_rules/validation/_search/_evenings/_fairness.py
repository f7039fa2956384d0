"""Whether the seating shares out the blinds and the positions, judged by the hands alone."""

from __future__ import annotations

from collections import Counter, defaultdict
from fractions import Fraction

from ....hand import Hand
from .._faults import require

#: Where blinds are charged for, nobody gets further ahead of them than this many rounds. An honest
#: player can be a round ahead, and more while newcomers keep taking the blind before them.
_MOST_ROUNDS_FREE = 3
#: After players come or go, a dead button takes this many hands to find a player again.
_HANDS_TO_SETTLE = 2


class Fairness:
    def __init__(self) -> None:
        #: The rounds of blinds that each player has played through and not paid for.
        self.ahead: dict[str, Fraction] = defaultdict(Fraction)
        self.unsettle()

    def unsettle(self) -> None:
        """Somebody has come, gone or moved."""
        self.players: tuple[str | None, ...] = ()
        self.hands = 0
        self.turns: dict[str, Counter[int]] = defaultdict(Counter)

    def see(self, hand: Hand, names: tuple[str, ...], is_everyone: bool) -> None:
        if hand.rules.seating.entry != "free" and hand.big_blind_seat is not None:
            self._check_blinds(hand, names)
        if names != self.players or not is_everyone:
            self.unsettle()
            self.players = names
        self.hands += not hand.setup.bomb_pot
        if self.hands > _HANDS_TO_SETTLE:
            self._check_positions(hand, names)

    def _check_blinds(self, hand: Hand, names: tuple[str, ...]) -> None:
        small, big = hand.rules.small_blind, hand.rules.big_blind
        # By what each was due to post: the ante may have taken a short player's last chip.
        paid = Counter({hand.small_blind_seat: small, hand.big_blind_seat: big})
        for post in hand.setup.posts:
            paid[post.seat] += big * bool(post.live) + small * bool(post.dead)
        dealt_in = {seat: name for seat, name in enumerate(names) if name}
        for seat, name in dealt_in.items():
            gain = Fraction(1, len(dealt_in)) - Fraction(paid[seat], small + big)
            ahead = self.ahead[name] = max(self.ahead[name] + gain, Fraction())
            message = "{} has played more than {} rounds for which they paid no blinds"
            require(ahead <= _MOST_ROUNDS_FREE, "fair_blinds", message, name, _MOST_ROUNDS_FREE)

    def _check_positions(self, hand: Hand, names: tuple[str, ...]) -> None:
        positions = {
            "a bomb pot's button" if hand.setup.bomb_pot else "the button": hand.button,
            "the small blind": hand.small_blind_seat,
            "the big blind": hand.big_blind_seat,
        }
        for position, holder in positions.items():
            if holder is not None:
                self.turns[position][holder] += 1
                turns = {
                    name: self.turns[position][seat] for seat, name in enumerate(names) if name
                }
                is_even = max(turns.values()) - min(turns.values()) <= 1
                message = "with nobody coming or going, the turns at {} were {}"
                require(is_even, "fair_positions", message, position, turns)
