"""A hand without what one seat may not know, the keys of what is left, and the way back."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, Any

from ...cards import Card
from ...rules._internal import HandError
from .._events import Forfeited
from . import _course, _dealing, mypyc_attr
from ._log import ActionEntry, AwardEntry, Entry, PostEntry, SeatEntry
from ._questions import DiscardQuestion, ShowQuestion
from ._seats import checked_seat
from ._state import State
from ._turn import Turn
from ._words import CALL, CHECK, FOLD, Cards

if TYPE_CHECKING:
    from .._legal import LegalActions
    from .._view import View


@mypyc_attr(free_list_len=1)
class Seen:
    """A view as users hold it: ``View``, whose other members are in ``_view.py``."""

    __slots__ = ("_hand_of", "_legal", "_seat", "_state")

    def __init__(
        self, _state: object = None, _seat: int | None = None, _hand_of: Any = None
    ) -> None:
        if not isinstance(_state, State):
            raise HandError(HandError.Code.WRONG_TYPE, "a View comes from hand.view(seat)")
        self._state = _state
        self._seat = _seat
        self._legal: LegalActions = own_turn(_state, _seat).legal_actions()
        #: Makes a ``Hand`` of a state. It is passed in, as a view cannot import that class.
        self._hand_of = _hand_of

    @property
    def legal_actions(self) -> LegalActions:
        """What the viewer may do; empty unless it is their turn."""
        return self._legal


def view_of(hand: State, viewer: object, hand_of: object) -> View:
    seat = None if viewer is None else checked_seat(viewer, hand.terms.starting_stacks, empty=True)
    return Seen(seen_by(hand, seat), seat, hand_of)  # type: ignore[return-value]


def turns(hand: State, hand_of: object) -> Iterator[tuple[int, int, Any]]:
    decision = 0
    while (seat := hand.turn.seat) is not None:
        yield decision, seat, Seen(seen_by(hand, seat), seat, hand_of)
        decision += 1


def seen_by(hand: State, seat: int | None) -> State:
    """A copy with no hidden card. Of another player's turn it keeps only whose it is."""
    view = hand.copy()
    view.holes = hand.terms.no_holes.copy()
    if seat is not None:
        view.holes[seat] = hand.holes[seat]
    view.stub = ()
    if hand.discarded:
        view.discarded = {
            each: cards if each == seat else () for each, cards in hand.discarded.items()
        }
    turn = hand.turn
    if _is_anothers(turn, seat):
        view.turn = Turn(turn.phase, turn.seat, turn.chip)
    # The hand's own list of unseen cards would give away those of the other players.
    elif isinstance(turn, ShowQuestion) and seat is not None:
        view.turn = ShowQuestion(seat, turn.chip, view.holding(seat), turn.may_muck)
    elif isinstance(turn, DiscardQuestion) and seat is not None:
        view.turn = DiscardQuestion(seat, turn.chip, view.holding(seat), turn.discards)
    return view


def own_turn(view: State, seat: int | None) -> Turn:
    """What is open to the viewer."""
    return view.terms.sheet.not_yours if _is_anothers(view.turn, seat) else view.turn


def _is_anothers(turn: Turn, viewer: int | None) -> bool:
    seat = turn.seat
    return seat is not None and (viewer is None or seat != viewer)


def sample(view: State, drawn: dict[int, Cards], rng: Any) -> State:
    """A hand that agrees with the view. Some seats' cards are ``drawn``; the rest are shuffled."""
    hand = view.copy()
    holes = [_all_known(view, seat) + drawn.get(seat, ()) for seat in range(len(view.holes))]
    taken = [card for cards in drawn.values() for card in cards]
    deck = view.unseen()
    if taken:
        deck = tuple([card for card in deck if card not in taken])
    _dealing.fill(hand, deck, holes, (), rng)
    # The cards that were drawn last stand for the discards that the viewer did not see.
    hand.discarded = {
        seat: cards + hand.holes[seat][view.terms.hole_cards - view.terms.discards + len(cards) :]
        for seat, cards in view.discarded.items()
    }
    hand.manual_deal = False
    if hand.undealt:
        _course.deal_to(hand, len(hand.undealt))
    else:
        _course.resume(hand)
    return hand


def _all_known(view: State, seat: int) -> Cards:
    """The seat's cards as far as they are known, discards included, in the order dealt."""
    dealt = view.holes[seat]
    if seat not in view.shown and seat not in view.discarded:
        return dealt
    later = view.discarded.get(seat, ()) + view.shown.get(seat, ())
    return dealt + tuple([card for card in later if card not in dealt])


def information_key(view: State, seat: int | None) -> Hashable:
    cards = _plain(() if seat is None else view.known(seat))
    if seat is not None and view.discarded.get(seat):
        cards = cards, _plain(view.discarded[seat])
    return seat, cards, *[_key_of(entry) for entry in view.betting.log]


def _key_of(entry: Entry) -> Hashable:
    if entry.key is None:
        parts = [_plain(value) for value in entry.values()]
        if isinstance(entry, AwardEntry) and entry.half is None:
            parts.pop()  # People store keys, and that of a whole pot has no half in it.
        entry.key = entry.event_class().__name__, *parts
    return entry.key


def _plain(value: Any) -> Hashable:
    if isinstance(value, tuple):
        return _spelled(value) if value and isinstance(value[0], Card) else value
    return value if value is None or isinstance(value, int) else str(value)


def _spelled(cards: Cards) -> str:
    return "".join([str(card) for card in sorted(cards)])


def betting_key(hand: State) -> bytes:
    """Each post, action and forced fold, as its seat, a word and its chips."""
    words = []
    for entry in hand.betting.log:
        if entry.betting_word is None:
            entry.betting_word = _betting_word(entry)
        words.append(entry.betting_word)
    return b"".join(words)


def _betting_word(entry: Entry) -> bytes:
    if isinstance(entry, ActionEntry):
        action = entry.action
        verb = "f" if action is FOLD else "k" if action is CHECK else "c" if action is CALL else "r"
        return f"{entry.seat}{verb}{entry.chips}{'!' if entry.all_in else ' '}".encode()
    if isinstance(entry, PostEntry):
        return f"{entry.seat}{entry.kind}{entry.amount}{'!' if entry.all_in else ' '}".encode()
    if isinstance(entry, SeatEntry) and entry.what is Forfeited:
        return f"{entry.seat}forfeit ".encode()
    return b""
