"""House rules that outlast a hand: the protocol, and what such a rule is shown."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import field
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, final

from .._util import frozen
from ._protocols import Outcome, Transfer
from ._setup import USUAL, Setup

if TYPE_CHECKING:
    from ._rules import Rules

State: TypeAlias = dict[str, Any]


@final
@frozen(kw_only=True)
class TableFacts:
    """The table as a table rule sees it, with the payments of the rules before it made."""

    #: The table's rules; before a hand, as the earlier table rules have changed them.
    rules: Rules
    #: The seat of each seated player, by name.
    seat_of: Mapping[str, int]
    #: The chips of each seated player. A hand in progress has not changed them yet.
    stacks: Mapping[str, int]
    #: Who is in the hand, clockwise from the button's left: the one to be dealt, in progress or
    #: just over. It is empty between hands.
    dealt_in: tuple[str, ...] = ()
    #: Who is sitting out.
    sitting_out: tuple[str, ...] = ()
    #: The button's seat in that hand. A dead button's seat is empty.
    button: int | None = None
    #: Before a hand, what has been settled about it so far, such as who has the ``blinds``.
    setup: Setup = USUAL
    #: The chips in each of the house's accounts. One that has paid out more than it took is
    #: below zero.
    accounts: Mapping[str, int] = field(default_factory=dict)
    #: How many hands have been finished, the one just over included.
    hands_played: int = 0
    #: The last time that the table was told, in seconds; ``None`` if it never was.
    now: float | None = None


@final
@frozen(kw_only=True)
class BuyIn:
    """A request to sit down or to top up, with the bounds on the stack that it may make."""

    #: Who asks.
    name: str
    #: The chips that they have at the table already.
    held: int = 0
    #: The least that they may have afterwards.
    least: int = 0
    #: The most, or ``None`` for no maximum. If it is below ``least``, they may not buy at all.
    most: int | None = None
    #: Why these are the bounds. A player who is refused is told this.
    reason: str = ""


class TableRule(Protocol):
    """A rule with a memory. Write only the hooks that it needs; inherit to satisfy a type checker.

    The rule itself is frozen. What it remembers is in ``state``, a dict of what JSON can hold,
    which the table keeps and saves. A hook changes its own copy in place, and the table adopts
    that copy once the whole request has succeeded.

    Payments are between seats and the names of accounts. A player who is in a hand in progress
    can collect, but cannot pay.
    """

    def initial_state(self) -> State:
        """The state at a new table."""
        return {}

    def public(self, state: State, /) -> State:
        """What every view shows of the state. By default, nothing."""
        return {}

    def changes(self, rules: Rules, /) -> Iterable[str]:
        """The fields that :meth:`before_hand` may change, so that a clash is known in advance."""
        return ()

    def before_hand(
        self, state: State, table: TableFacts, /
    ) -> Iterable[Rules | Setup | Transfer] | None:
        """This hand's rules, facts to add to its setup, and payments to make before the deal.

        It may not change the state, since the hand may be void. The payments are then undone.
        """
        return None

    def after_hand(
        self, state: State, table: TableFacts, outcome: Outcome, /
    ) -> Iterable[Transfer] | None:
        """A hand is over, and its bonuses are paid. Those who are leaving are still seated."""
        return None

    def on_time(self, state: State, table: TableFacts, /) -> Iterable[Transfer] | None:
        """The table was told the time. If that was during a hand, the hand is now over."""
        return None

    def buy_in_bounds(self, state: State, table: TableFacts, request: BuyIn, /) -> BuyIn | None:
        """The request with other bounds, or ``None`` to leave them. It may not change the state."""
        return None

    def on_buy_in(
        self, state: State, table: TableFacts, name: str, chips: int, /
    ) -> Iterable[Transfer] | None:
        """A player has sat down with these chips, or a top-up has joined their stack."""
        return None

    def on_leave(self, state: State, table: TableFacts, name: str, /) -> Iterable[Transfer] | None:
        """A player is about to take their chips away."""
        return None


#: A table rule must have at least one of these.
HOOKS = "before_hand", "after_hand", "on_time", "buy_in_bounds", "on_buy_in", "on_leave"


def has_hook(rule: object, hook: str) -> bool:
    """Whether a rule has written this method, and not merely inherited the protocol's."""
    inherited = getattr(type(rule), hook, None) is getattr(TableRule, hook)
    return callable(getattr(rule, hook, None)) and not inherited
