"""What one seat may know of a hand."""

from __future__ import annotations

import warnings
from collections.abc import Hashable, Mapping
from inspect import Signature
from typing import TYPE_CHECKING, Any, cast, final

from .. import wire
from ..cards import Card, Chance, Range
from ..cards._internal import deal_ranges, generator, wrong_count
from ..rules._internal import HOLDEM, HandError
from ._core import _seats, _views
from ._events import Names
from ._merging import merged_into_base
from ._rendering._data import plain
from ._rendering._narration import narrate, summary
from ._state import Readable

if TYPE_CHECKING:
    from ._hand import Hand

_IN_DICT = (
    "seat button small_blind_seat big_blind_seat phase street to_act legal_actions starting_stacks "
    "stacks bets total_pot live all_in hole_cards board boards shown payoffs rake bonuses"
)
_IN_DICT_IF_ANY = "accounts", "can_chop", "rabbit"


@final
@merged_into_base
class View(_views.Seen, Readable):
    """A hand as one seat or a spectator sees it, from :meth:`Hand.view`.

    It is a value: it never changes, and it holds neither the hand nor any hidden card.
    """

    __slots__ = ()
    __signature__ = Signature()

    @property
    def seat(self) -> int | Any:
        """The viewer's seat; ``None`` for a spectator."""
        # Any in place of None: a bot is never a spectator, and should not have to assert it.
        return self._seat

    @property
    def is_over(self) -> bool:
        """Whether the pots have been awarded."""
        return self._state.is_over

    @property
    def cards(self) -> tuple[Card, ...]:
        """The hole cards that the viewer holds."""
        return () if self._seat is None else self._state.known(self._seat)

    @property
    def pot_odds(self) -> float:
        """The share of the pot that the viewer needs for a call to break even; 0 if none is due.

        Chips that they are too short to win are left out of the pot.
        """
        betting, terms, seat = self._state.betting, self._state.terms, self._seat
        call = self.legal_actions.to_call
        if seat is None or not call:
            return 0.0
        stakes = [depth - stack for depth, stack in zip(terms.depths, betting.stacks, strict=True)]
        reach = stakes[seat] + call if call == betting.stacks[seat] else betting.pot + call
        return call / (terms.dead + call + sum(min(stake, reach) for stake in stakes))

    @property
    def effective_stack(self) -> int:
        """The most that the viewer can still put in and have matched by a live opponent."""
        betting, seat, live = self._state.betting, self._seat, self.live
        if seat is None or seat not in live or self.is_over:
            return 0
        stacks, bets = betting.stacks, betting.bets
        deepest = max(stacks[other] + bets[other] for other in live if other != seat)
        return max(0, min(stacks[seat], deepest - bets[seat]))

    @property
    def key(self) -> Hashable:
        """The information set: equal for two views of one game that a player cannot tell apart.

        It holds plain values only, and ignores the order of the hole cards and of the flop.
        """
        return _views.information_key(self._state, self._seat)

    def sample(
        self, *, rng: Chance = None, ranges: Mapping[int, Range | str] | None = None
    ) -> Hand:
        """A playable hand that agrees with this view, with every hidden card drawn afresh.

        :param ranges: for some seats, the range to draw their two cards from. Cards that are known
            stay as they are.
        """
        drawn = {}
        if ranges is not None:
            rng = generator(rng)
            drawn = self._draw_ranges(ranges, rng)
        hand: Hand = self._hand_of(_views.sample(self._state, drawn, rng))
        return hand

    def _draw_ranges(
        self, ranges: Mapping[int, Range | str], rng: Chance
    ) -> dict[int, tuple[Card, ...]]:
        if not isinstance(ranges, Mapping):
            raise HandError(HandError.Code.WRONG_TYPE, "ranges must map seats to ranges")
        hidden = {}
        for key, cards in ranges.items():
            seat = _seats.checked_seat(key, self.starting_stacks)
            known, held = len(self._state.known(seat)), self._state.cards_held(seat)
            if known == held and seat == self._seat:
                message = f"the range for seat {seat} is unused: the viewer's own cards are known"
                warnings.warn(message, stacklevel=3)
            elif known < held and (known, held) != (0, 2):
                fault = f"{known} of them known" if known else f"as {self.variant.name} is dealt"
                message = f"a range supplies two cards, and seat {seat} holds {held}, {fault}"
                raise wrong_count(message)
            elif not known:
                hidden[seat] = cards if isinstance(cards, Range) else Range(cards)
        seats, available = sorted(hidden), list(map(int, self._state.unseen()))
        drawn = deal_ranges([hidden[seat] for seat in seats], available, generator(rng))
        return {seat: (Card(a), Card(b)) for seat, (a, b) in zip(seats, drawn, strict=True)}

    def to_dict(self) -> wire.ViewDict:
        """The state of the hand, ready for JSON. Each event has a ``to_dict`` of its own."""
        names = [*_IN_DICT.split(), *(name for name in _IN_DICT_IF_ANY if getattr(self, name))]
        data = {name: plain(getattr(self, name)) for name in names}
        data["pots"] = [{**plain(pot), "awards": plain(pot.awards)} for pot in self.pots]
        if self.variant == HOLDEM:
            # In hold'em the awards and the hands that are shown already say it all.
            for pot in data["pots"]:
                pot.pop("shares", None)
        else:
            data["variant"] = plain(self.variant)
        return cast("wire.ViewDict", data)

    def describe(self, names: Names = None) -> str:
        """The hand so far, for a terminal. ``names`` gives the players' names by seat."""
        return narrate(self, self.legal_actions, names)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self.key)

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (self._state, self._seat, self._hand_of)

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        viewer = "a spectator" if self._seat is None else f"seat {self._seat}"
        return f"<View of {viewer}: {summary(self)}>"

    def _repr_svg_(self) -> str:
        return self._picture(None)

    def _picture(self, names: Names) -> str:
        from ._rendering._picture import draw  # html takes milliseconds to import

        return draw(self, names)

    def _identity(self) -> tuple[object, ...]:
        facts = self.rules, self.setup, self._state.terms.manual_showdown
        return self._seat, self.phase, self.events, facts
