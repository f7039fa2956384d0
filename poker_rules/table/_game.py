"""Hand after hand: what cash tables and a tournament's tables both do."""

from __future__ import annotations

from typing import SupportsIndex, get_args

from .._util import quoted
from ..cards import CardsLike, parse_cards
from ..hand import Action, ActionKind, Event, IllegalActionError
from ..hand._internal import act_and_tell, restore
from . import _events
from ._arguments import checked_chips, checked_name, checked_number
from ._deal import Advance, Choice, Deal, Play, to_call
from ._errors import TableError
from ._finish import Finish
from ._house import atomic
from ._seating._seats import Player

Code = TableError.Code
Illegal = IllegalActionError.Code


class Game(Finish):
    def act(self, name: str, action: Action, *, expected: int | None = None) -> tuple[Event, ...]:
        """Play this player's action, and return the events that it caused, uncensored.

        Those who are asked how many times to run the board may answer in any order.

        :param expected: the last event number that the player had seen. If the hand has moved on
            since, the request is stale or a repeat, and is refused.
        :raises IllegalActionError: if it is not their turn, or the rules do not allow the action.
        """
        deal = self._deal
        if deal is None or (seat := deal.hand.to_act) is None or name != deal.lineup.names[seat]:
            return self._act(name, action, expected)
        if expected is not None:
            self._refuse_if_stale(deal, seat, expected)
        if deal.gone or deal.advance:
            return self._act(name, action, None)
        # Most actions set off no other, and leave the table nothing to undo.
        hand, journal = deal.hand, self._journal
        before = hand.copy() if self._house.rules or self._rules.table_rules else None
        events = act_and_tell(hand, action, journal.numbering.last + 1)
        if before and hand.is_over:
            restore(hand, before)  # a table rule may yet refuse the hand's end
            return self._act(name, action, None)
        deal.moves.append(Play(seat, "act", action))
        deal.events += events
        deal.chop_offer = None
        journal.add(events)
        if hand.is_over:
            self._finish(deal)
        return journal.flush()

    @atomic
    def _act(self, name: str, action: Action, expected: int | None) -> tuple[Event, ...]:
        deal, seat = self._request(name, expected)
        if deal.hand.to_act == seat:
            deal.play(Play(seat, "act", action))
        else:
            self._answer_early(deal, name, seat, action)
        return self._report(deal)

    @atomic
    def act_in_advance(
        self, name: str, choice: Choice | None, amount: SupportsIndex | None = None
    ) -> tuple[Event, ...]:
        """Choose the action to play when the turn comes, or at once if it has come.

        Nobody else can see the choice. It lapses at the end of the street.

        :param choice: ``"check_or_fold"``, ``"call_any"``, or ``None`` to withdraw one; or
            ``"check"`` or ``"call"``, which also lapse if the price changes.
        :param amount: with ``"call"``, the price that the player saw. If it has changed, the
            request is stale, and is refused.
        """
        if choice not in (None, *get_args(Choice)):
            message = f"a choice is one of {', '.join(get_args(Choice))}, not {quoted(choice)}"
            raise TableError(Code.BAD_ARGUMENT, message)
        if amount is not None and choice != "call":
            raise TableError(Code.BAD_ARGUMENT, "only a call is chosen with an amount")
        seat, deal = self._seats.staying(name).seat, self._playing()
        if deal is None or not deal.may_bet(seat):
            raise TableError(Code.NO_HAND, f"{quoted(name)} has no bet to decide on", name=name)
        price = to_call(deal.hand, seat)
        seen = price if amount is None else checked_chips(amount, "a call", 0)
        if (0 if choice == "check" else seen) != price:
            raise TableError(Code.STALE_REQUEST, f"it is now {price} to call", to_call=price)
        if choice is None:
            deal.advance.pop(seat, None)
        else:
            deal.advance[seat] = Advance(choice, price)
            deal.play_waiting()
        return self._report(deal)

    @atomic
    def time_out(self, name: str, *, expected: int | None = None) -> tuple[Event, ...]:
        """TDA 2024 rule 29: play the default action for a player whose time is up.

        ``expected`` is as for :meth:`act`, and keeps a late timer from taking their next turn.
        """
        deal, seat = self._request(name, expected)
        if deal.hand.to_act != seat and not deal.runs_open_to(seat):
            raise self._out_of_turn(deal, name, seat)
        self._journal.note(_events.TimedOut, name, seat)
        return self._act(name, deal.hand.legal_actions.default, None)

    @atomic
    def chop(self, name: str) -> tuple[Event, ...]:
        """Offer to chop the blinds, or accept the other blind's offer, once all others have folded.

        An offer lapses when either of them acts.
        """
        deal, seat = self._request(name, None)
        if not deal.hand.can_chop:
            deal.hand.copy().chop()  # raises, with the reason
        if seat not in deal.hand.live:
            legal = deal.hand.view(seat).legal_actions
            raise IllegalActionError(Illegal.CANNOT_CHOP, "only the blinds may chop", legal)
        if deal.chop_offer is None:
            deal.chop_offer = seat
            self._journal.note(_events.ChopOffered, name, seat)
        elif deal.chop_offer != seat:
            deal.play(Play(seat, "chop"))
        return self._report(deal)

    def show(self, name: str, cards: CardsLike | None = None) -> tuple[Event, ...]:
        """Turn a player's cards up by choice, after a hand: all, or those named."""
        deal, seat = self._last_hand_of(name)
        shown = deal.hand.hole_cards[seat] if cards is None else parse_cards(cards)
        self._reveal(deal, Play(seat, "show", shown))
        return self._journal.flush()

    def rabbit_hunt(self, name: str) -> tuple[Event, ...]:
        """Turn up the rest of the board for all to see, as a player of the last hand asks."""
        deal, seat = self._last_hand_of(name)
        self._reveal(deal, Play(seat, "rabbit_hunt"))
        return self._journal.flush()

    def sit_out(self, name: str) -> tuple[Event, ...]:
        """Sit a player out from the next hand. They keep their seat, and any cards that they hold.

        In a tournament they are still dealt in: they post, and are folded (TDA 2024 rule 30).
        """
        player = self._seats.staying(name)
        if not player.sitting_out:
            player.sitting_out, player.out_at_big_blind = True, False
            self._journal.note(_events.SatOut, player.name, player.seat)
        return self._journal.flush()

    @atomic
    def leave(self, name: str) -> tuple[Event, ...]:
        """Take a player off the table. In a tournament their chips leave play, and they are placed.

        If they are in the hand they are folded at once, unless they have no betting decision left,
        and they keep their seat until it ends. The ledger has what they left with.
        """
        player = self._seats.staying(name)
        deal = self._hand_of(player)
        if deal is None:
            self._release([player])
            return self._journal.flush()
        deal.leave(player.seat)
        player.leaving, player.moving_to = True, None
        self._journal.note(_events.Leaving, player.name, player.seat)
        return self._report(deal)

    @atomic
    def void_hand(self) -> tuple[Event, ...]:
        """Call a misdeal: every chip goes back, and the button stays (TDA 2024 rule 35)."""
        deal = self._playing()
        if deal is None:
            raise TableError(Code.NO_HAND, "no hand is in progress, so none can be voided")
        self._deal, self._voided = None, deal.lineup
        for player in self._seats:
            player.straddle = player.straddle or deal.offers.get(player.seat, 0)
            player.collect()
        self._journal.note(_events.HandVoided)
        self._pay_back(deal.payments, deal.new_accounts)
        self._catch_up()
        self._between_hands(None)
        return self._journal.flush()

    # Seats

    def _newcomer(self, name: object, chips: SupportsIndex, seat: object) -> Player:
        self._refuse_if_over()
        name, chips = checked_name(name), checked_chips(chips, "a buy-in")
        if name in self._seats.players:
            raise TableError(Code.NAME_TAKEN, f"{quoted(name)} is seated already", name=name)
        player = Player(name, self._seats.free_seat(seat), chips)
        self._check_room(self._rules, len(self._seats.players) + 1)
        return player

    def _seat(self, player: Player) -> tuple[Event, ...]:
        self._seats.add(player, self._journal.last)
        self._journal.note(_events.SatDown, player.name, player.seat, player.chips)
        self._tell_rules("on_buy_in", player.name, player.chips)
        return self._journal.flush()

    def _sit_in(self, player: Player, post: bool) -> tuple[Event, ...]:
        if player.sitting_out or player.out_at_big_blind or post != player.posts:
            player.sitting_out, player.out_at_big_blind, player.posts = False, False, post
            self._journal.note(_events.SatIn, player.name, player.seat)
        return self._journal.flush()

    def _correct_stack(self, player: Player, chips: int) -> None:
        if self._hand_of(player):
            message = f"{quoted(player.name)} is in the hand; finish it or void it first"
            raise TableError(Code.HAND_IN_PROGRESS, message, name=player.name)
        if change := chips - player.chips:
            player.chips, player.below_minimum = chips, False
            self._seats.credit("corrections", -change)
            self._journal.note(_events.StackCorrected, player.name, player.seat, chips, change)

    # The course of a hand

    def _request(self, name: str, expected: int | None) -> tuple[Deal, int]:
        """The hand in progress, and the seat of the player who asks."""
        seat, deal = self._seats.player(name).seat, self._playing()
        if expected is not None:
            self._refuse_if_stale(deal, seat, expected)
        if deal is None:
            message = "no hand is in progress; start_hand() deals one"
            raise IllegalActionError(Illegal.HAND_OVER, message, self.legal_actions)
        return deal, seat

    def _refuse_if_stale(self, deal: Deal | None, seat: int, expected: int) -> None:
        """Someone's sitting down does not make a decision stale, nor does their answer on runs."""
        seen, last = checked_number(expected, "expected", 0), self._journal.last
        answers = len(deal.runs_answered()) if deal and deal.runs_open_to(seat) else 0
        if deal is None or not deal.events[-1 - answers].number <= seen <= last:
            raise self._stale(seen)

    def _stale(self, seen: int) -> TableError:
        message = f"the request follows event {seen}, but the last is {self.last_event}"
        return TableError(Code.STALE_REQUEST, message, expected=seen, last_event=self.last_event)

    def _answer_early(self, deal: Deal, name: str, seat: int, action: Action) -> None:
        is_run = isinstance(action, Action) and action.kind is ActionKind.RUN
        if not (is_run and deal.runs_open_to(seat)):
            raise self._out_of_turn(deal, name, seat)
        if action not in deal.hand.legal_actions:
            deal.hand.copy().act(action)  # raises, with the reason
        deal.advance[seat] = Advance("run", action.amount)
        self._journal.note(_events.RunsAnswered, name, seat, action.amount)

    def _out_of_turn(self, deal: Deal, name: str, seat: int) -> IllegalActionError:
        message = f"it is the turn of {quoted(self.to_act)}, not of {quoted(name)}"
        return IllegalActionError(Illegal.OUT_OF_TURN, message, deal.hand.view(seat).legal_actions)

    def _last_hand_of(self, name: str) -> tuple[Deal, int]:
        deal, seat = self._deal, self._seat_in_hand(self._seats.known(name))
        if deal is None or seat is None:
            raise TableError(Code.NO_HAND, f"{quoted(name)} has no cards in the hand", name=name)
        return deal, seat
