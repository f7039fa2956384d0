"""What one seat may know of a hand."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any, final

from ..cards import Card, CardError, Chance, Range
from ..cards._internal import generator
from ..rules._internal import HandError
from . import _dealing
from ._events import Names
from ._legal import LegalActions, Question, asking, not_your_turn
from ._narration import narrate, summary
from ._plain import plain
from ._setup import checked_seat
from ._state import Cards, HandState

if TYPE_CHECKING:
    from ._hand import Hand

_IN_DICT = (
    "seat button small_blind_seat big_blind_seat phase street to_act legal_actions starting_stacks "
    "stacks bets total_pot live all_in hole_cards board boards shown payoffs rake bonuses"
)


@final
class View(HandState):
    """A hand as one seat or a spectator sees it, from :meth:`Hand.view`.

    It is a value: it never changes, and it holds neither the hand nor any hidden card.
    """

    __slots__ = ("_legal", "_seat", "_to_act")

    def __init__(self, _hand: HandState, _legal: LegalActions, _seat: int | None, /) -> None:
        _hand._copy_to(self)
        self._seat = _seat
        self._legal = _legal
        self._to_act = _legal._seat
        holes: list[Cards] = [()] * len(self._holes)
        if _seat is not None:
            holes[_seat] = self._holes[_seat]
        self._holes = tuple(holes)
        question = self._legal._other
        if self._to_act is not None and self._to_act != _seat:
            self._legal = not_your_turn(self._rules)
        elif isinstance(question, Question) and question.unseen:
            # The hand's own list of unseen cards would give away those of the other players.
            question = question._replace(unseen=self._unseen())
            self._legal = asking(self._rules, _seat, question)

    @property
    def seat(self) -> int | Any:
        """The viewer's seat; ``None`` for a spectator."""
        # Any in place of None: a bot is never a spectator, and should not have to assert it.
        return self._seat

    @property
    def to_act(self) -> int | None:
        """The seat whose decision it is, or ``None``."""
        return self._to_act

    @property
    def legal_actions(self) -> LegalActions:
        """What the viewer may do; empty unless it is his turn."""
        return self._legal

    @property
    def cards(self) -> tuple[Card, ...]:
        """The viewer's own hole cards."""
        return () if self._seat is None else self.hole_cards[self._seat]

    @property
    def pot_odds(self) -> float:
        """The share of the pot that the viewer needs for a call to break even; 0 if none is due.

        Chips that he is too short to win are left out of the pot.
        """
        betting, seat = self._betting, self._seat
        call = self._legal.to_call
        if seat is None or not call:
            return 0.0
        totals = [
            depth - stack for depth, stack in zip(betting.depths, betting.stacks, strict=True)
        ]
        reach = totals[seat] + call if call == betting.stacks[seat] else betting.pot + call
        return call / (betting.dead + call + sum(min(total, reach) for total in totals))

    @property
    def effective_stack(self) -> int:
        """The most that the viewer can still put in and have matched by a live opponent."""
        stacks, bets, seat, live = self._betting.stacks, self._betting.bets, self._seat, self.live
        if seat is None or seat not in live or self.is_over:
            return 0
        deepest = max(stacks[other] + bets[other] for other in live if other != seat)
        return max(0, min(stacks[seat], deepest - bets[seat]))

    @property
    def key(self) -> Hashable:
        """The information set: equal for two views of one game that a player cannot tell apart.

        It holds plain values only, and ignores the order of the hole cards and of the flop.
        """
        history = ((kind.__name__, *map(_key_of, fields)) for kind, *fields in self._betting.log)
        return self._seat, _key_of(self.cards), *history

    def sample(
        self, *, rng: Chance = None, ranges: Mapping[int, Range | str] | None = None
    ) -> Hand:
        """A playable hand that agrees with this view, with every hidden card drawn afresh.

        :param ranges: for some seats, the range to draw their cards from.
        """
        from ._hand import Hand  # it builds views, so it imports this module

        holes, deck = list(self.hole_cards), self._unseen()
        if ranges is not None:
            rng = generator(rng)
            for seat, cards in self._draw_ranges(ranges, deck, rng).items():
                holes[seat] = cards
                deck = tuple(card for card in deck if card not in cards)
        hand = Hand.__new__(Hand)
        hand._adopt(self, *_dealing.fill(self, deck, holes, (), rng))
        return hand

    def _draw_ranges(
        self, ranges: Mapping[int, Range | str], deck: Cards, rng: Chance
    ) -> dict[int, Cards]:
        from ..cards._internal import deal_ranges

        if not isinstance(ranges, Mapping):
            raise HandError(HandError.Code.WRONG_TYPE, "ranges must map seats to ranges")
        hidden = {}
        for key, cards in ranges.items():
            seat = checked_seat(key, self._starting)
            known = len(self.hole_cards[seat])
            if known == 1:
                message = f"one of seat {seat}'s cards is known, so a range cannot supply two"
                raise CardError(CardError.Code.WRONG_COUNT, message)
            if not known:
                hidden[seat] = cards if isinstance(cards, Range) else Range(cards)
        seats = sorted(hidden)
        available = [card._index for card in deck]
        drawn = deal_ranges([hidden[seat] for seat in seats], available, generator(rng))
        return {seat: (Card(a), Card(b)) for seat, (a, b) in zip(seats, drawn, strict=True)}

    def to_dict(self) -> dict[str, Any]:
        """The state of the hand, ready for JSON. Each event has a ``to_dict`` of its own."""
        data = {name: plain(getattr(self, name)) for name in _IN_DICT.split()}
        data["pots"] = [{**plain(pot), "awards": plain(pot.awards)} for pot in self.pots]
        return data

    def describe(self, names: Names = None) -> str:
        """The hand so far, for a terminal. ``names`` gives the players' names by seat."""
        return narrate(self, self._to_act, self._legal, names)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self.key)

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        viewer = "a spectator" if self._seat is None else f"seat {self._seat}"
        return f"<View of {viewer}: {summary(self, self._to_act)}>"

    def _repr_svg_(self) -> str:
        from ._picture import draw

        return draw(self)

    def _identity(self) -> tuple[object, ...]:
        facts = self._rules, self._setup, self._manual_showdown
        return self._seat, self._phase, self._holes, self._betting.log, facts


def _key_of(field: object) -> Hashable:
    if isinstance(field, tuple):
        cards = bool(field) and isinstance(field[0], Card)
        return "".join(map(str, sorted(field))) if cards else field
    if field is None or isinstance(field, int):
        return field
    return str(field)
