"""What a plug-in must offer, and the frozen values that it is shown."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import field, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, final

from .._util import frozen
from ..cards import Card, HandRank
from ._pot import Pot
from ._setup import USUAL, Setup
from ._street import Street
from ._variant import HOLDEM, Variant

if TYPE_CHECKING:
    from ._rules import Rules


@final
class Move(NamedTuple):
    """One betting action."""

    #: Who acted.
    seat: int
    #: What they did.
    kind: Literal["fold", "check", "call", "bet", "raise"]
    #: The chips in front of them afterwards.
    to: int
    #: Whether that was their whole stack.
    all_in: bool
    #: When.
    street: Street


@final
@frozen(kw_only=True)
class BettingRound:
    """The betting as it stands at one player's turn."""

    #: The rules in force.
    rules: Rules
    #: The street being bet.
    street: Street
    #: The seat whose turn it is.
    seat: int
    #: The chips that this player can still put in.
    stack: int
    #: The chips in front of each seat on this street.
    bets: tuple[int, ...]
    #: Every chip put in so far, ``bets`` included.
    pot: int
    #: The amount to match. Before the flop it starts at the big blind or the straddle.
    bet: int
    #: What ``bet`` was after the last wager that counted as a full one.
    full_bet: int
    #: The step that the limit last answered; it starts at the minimum bet, blind or straddle.
    step: int
    #: The full wagers made on this street. The big blind is one, and a straddle is none.
    wagers: int
    #: How many players began this street.
    players: int
    #: Who posted the small blind, if anyone.
    small_blind_seat: int | None
    #: Who posted the big blind, if anyone.
    big_blind_seat: int | None
    #: This street's actions so far.
    actions: tuple[Move, ...] = ()
    #: The actions of the streets before it.
    earlier_actions: tuple[Move, ...] = ()
    #: The seats that hold cards, clockwise from the button's left.
    live: tuple[int, ...] = ()
    #: The chips that each seat can still put in.
    stacks: tuple[int, ...] = ()
    #: Each seat's player; ``None`` where the hand was not told.
    names: tuple[str | None, ...] = ()
    #: The boards, as far as they have been dealt.
    boards: tuple[tuple[Card, ...], ...] = ((),)


class BettingLimit(Protocol):
    """How much may be bet. Both answers must depend on their arguments alone.

    The engine caps the bounds by the player's stack, rounds them to the smallest chip, and
    applies the step player by player.

    A limit whose bounds are not changed by a check, a call or a fold may set the class attribute
    ``steady = True``. It is then asked once for each wager and not at every turn.
    """

    def bounds(self, round: BettingRound, /) -> tuple[int, int | None] | None:
        """The least and the most that the next wager may be *to*.

        The most is ``None`` for no maximum. The whole answer is ``None`` once betting is capped.
        """

    def effect(self, round: BettingRound, to: int, /) -> tuple[bool, int]:
        """Whether a wager to this amount counts as a full one, and the step from now on.

        The step is how much more than they last matched a player must face to raise again.
        """


@final
@frozen(kw_only=True)
class Options:
    """The actions that are open to a player, as a restriction sees and answers them."""

    #: Whether they may fold.
    fold: bool
    #: Whether they may check, or call if there is a bet.
    check_or_call: bool
    #: The totals that they may bet or raise to, as spans ``(least, most)`` that include both ends.
    wagers: tuple[tuple[int, int], ...]
    #: The total that is their whole stack, whether or not they may wager it.
    all_in: int
    #: Why the other actions are closed. A player who tries one is told this.
    reason: str = ""

    def without(self, *kinds: Literal["fold", "check_or_call", "wagers"], reason: str) -> Options:
        """These options, with some kinds of action closed."""
        closed: dict[str, Any] = {kind: () if kind == "wagers" else False for kind in kinds}
        return replace(self, **closed, reason=reason)

    def only_wagers(self, *totals: int | tuple[int, int], reason: str) -> Options:
        """These options, with no bet or raise but to these totals or within these spans.

        >>> options = Options(fold=True, check_or_call=True, wagers=((10, 20),), all_in=90)
        >>> options.only_wagers(10, (18, 50), reason="house sizes").wagers
        ((10, 10), (18, 20))
        """
        wanted = [each if isinstance(each, tuple) else (each, each) for each in totals]
        shared = {(max(a, c), min(b, d)) for a, b in self.wagers for c, d in wanted}
        spans = tuple(sorted((least, most) for least, most in shared if least <= most))
        return replace(self, wagers=spans, reason=reason)


class Restriction(Protocol):
    """Closes some of the actions that the limit leaves open."""

    def restrict(self, round: BettingRound, options: Options, /) -> Options:
        """The options that stay open, which must be at least one. It can only take away."""


@final
@frozen(kw_only=True)
class Takings:
    """The pots of a hand whose betting is over, before they are awarded."""

    #: The rules in force.
    rules: Rules
    #: The chips in each pot after refunds and before the rake, main pot first.
    pots: tuple[int, ...]
    #: The seats dealt in, clockwise from the button's left.
    seats: tuple[int, ...]
    #: The last street that was dealt.
    street: Street
    #: The chips raked from the hand.
    rake: int
    #: The chips that the drops before this one have taken.
    dropped: int = 0
    #: The boards: more than one if the game has two, or the hand was run again.
    boards: tuple[tuple[Card, ...], ...] = ((),)
    #: What was settled before the cards.
    setup: Setup = USUAL
    #: The hand's betting.
    actions: tuple[Move, ...] = ()

    @property
    def pot(self) -> int:
        """The chips in all the pots."""
        return sum(self.pots)

    @property
    def left(self) -> int:
        """What the rake and the earlier drops have left, which is the most that can be taken."""
        return self.pot - self.rake - self.dropped


class Drop(Protocol):
    """Chips that leave the pots for the house's accounts: after the rake, main pot first."""

    def take(self, takings: Takings, /) -> Mapping[str, int]:
        """The chips for each account, by its name."""


@final
@frozen(kw_only=True)
class Outcome:
    """A hand whose pots have been awarded."""

    #: The rules in force.
    rules: Rules
    #: The seats dealt in, clockwise from the button's left.
    seats: tuple[int, ...]
    #: Each seat's cards, shown or not; empty where they are unknown.
    hole_cards: tuple[tuple[Card, ...], ...]
    #: The boards, as far as they were dealt.
    boards: tuple[tuple[Card, ...], ...]
    #: The seats that won any part of the main pot; none if the blinds chopped.
    winners: tuple[int, ...]
    #: The seats that turned their cards up.
    shown: tuple[int, ...]
    #: Each seat's chips now, which is the most that it can pay.
    stacks: tuple[int, ...]
    #: What each seat has won or lost in the hand so far.
    payoffs: tuple[int, ...]
    #: The pots and who won them, main pot first.
    pots: tuple[Pot, ...] = ()
    #: What each seat put into the pots, after refunds.
    contributions: tuple[int, ...] = ()
    #: What each seat posted before the cards: antes, blinds and straddles.
    posted: tuple[int, ...] = ()
    #: The game that was dealt.
    variant: Variant = HOLDEM
    #: What was settled before the cards.
    setup: Setup = USUAL
    #: Each seat's player; ``None`` where the hand was not told.
    names: tuple[str | None, ...] = ()
    #: The seats whose hands reached the showdown, whether they were then shown or mucked.
    showdown: tuple[int, ...] = ()
    #: Each seat's high hand on each board; empty for a seat that was not at the showdown.
    ranks: tuple[tuple[HandRank, ...], ...] = ()
    #: The five cards of each of those hands.
    best_fives: tuple[tuple[tuple[Card, ...], ...], ...] = ()
    #: The hand's betting.
    actions: tuple[Move, ...] = ()
    #: What each of the house's accounts has gained or paid in the hand so far.
    accounts: Mapping[str, int] = field(default_factory=dict, hash=False)


@final
class Transfer(NamedTuple):
    """Chips that pass outside the pots, between players or house accounts."""

    #: The seat that pays, or the name of an account.
    payer: int | str
    #: The seat that collects, or the name of an account.
    payee: int | str
    #: How many chips.
    amount: int
    #: Whether the payee turns their cards up to collect.
    show: bool = False


class Bonus(Protocol):
    """Payments after the pots are awarded."""

    def transfers(self, outcome: Outcome, /) -> Iterable[Transfer]:
        """Who pays whom, in order. Nobody may be asked for more than they have."""
