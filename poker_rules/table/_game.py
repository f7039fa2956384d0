"""Hand after hand: what tables and tournaments both do.

Every change does all that can fail first, so that a refusal leaves the game as it was.
"""

from __future__ import annotations

from typing import SupportsIndex

from .._util import quoted
from ..cards import Card, CardsLike, parse_cards
from ..hand import Action, Event, IllegalActionError, Setup
from ..hand._internal import event_count, events_since
from ..rules import Rules
from . import _events
from ._arguments import checked_chips, checked_name, checked_number
from ._deal import Deal, Move, next_seed, preset_holes, with_straddles
from ._errors import TableError
from ._journal import Company
from ._seating import _button
from ._seating._button import Lineup, Ready
from ._seating._seats import Player
from ._state import GameState

Code = TableError.Code


class Game(GameState):
    def act(self, name: str, action: Action, *, expected: int | None = None) -> tuple[Event, ...]:
        """Play this player's action, and return the events that it caused, uncensored.

        :param expected: the last event number that the player had seen. If the hand has moved on
            since, the request is stale or a repeat, and is refused.
        :raises IllegalActionError: if it is not his turn, or the rules do not allow the action.
        """
        deal, player = self._turn(name, expected)
        deal.play(Move(player.seat, "act", action), self._gone(deal))
        return self._report(deal)

    def time_out(self, name: str, *, expected: int | None = None) -> tuple[Event, ...]:
        """TDA 2024 rule 29: play the default action for a player whose time is up.

        ``expected`` is as for :meth:`act`, and keeps a late timer from taking his next turn.
        """
        deal, player = self._turn(name, expected)
        deal.play(Move(player.seat, "act", deal.hand.legal_actions.default), self._gone(deal))
        self._journal.note(_events.TimedOut, player.name, player.seat)
        return self._report(deal)

    def show(self, name: str, cards: CardsLike | None = None) -> tuple[Event, ...]:
        """Turn a player's cards up by choice, after a hand: both, or those named."""
        deal, seat = self._deal, self._seat_in_hand(self._seats.known(name))
        if deal is None or seat is None:
            raise TableError(Code.NO_HAND, f"{quoted(name)} has no cards to show")
        shown = deal.hand.hole_cards[seat] if cards is None else parse_cards(cards)
        deal.play(Move(seat, "show", shown))
        if len(deal.numbers) == event_count(deal.hand):
            deal.moves.pop()  # they were face up already
        self._tell(deal)
        return self._journal.flush()

    def sit_out(self, name: str) -> tuple[Event, ...]:
        """Sit a player out from the next hand. He keeps his seat, and any cards that he holds.

        In a tournament he is still dealt in: he posts, and is folded (TDA 2024 rule 30).
        """
        player = self._seats.staying(name)
        if not player.sitting_out:
            player.sitting_out = True
            self._journal.note(_events.SatOut, player.name, player.seat)
        return self._journal.flush()

    def leave(self, name: str) -> tuple[Event, ...]:
        """Take a player off the table. In a tournament his chips leave play, and he is placed.

        If he is in the hand he is folded at once, unless he has no betting decision left, and he
        keeps his seat until it ends. The ledger has what he left with.
        """
        player = self._seats.staying(name)
        deal = self._hand_of(player)
        if deal is None:
            self._release([player])
            return self._journal.flush()
        deal.play(deal.leaving_move(player.seat), {player.seat, *self._gone(deal)})
        player.leaving, player.moving_to = True, None
        self._journal.note(_events.Leaving, player.name, player.seat)
        return self._report(deal)

    def void_hand(self) -> tuple[Event, ...]:
        """Call a misdeal: every chip goes back, and the button stays (TDA 2024 rule 35)."""
        deal = self._playing()
        if deal is None:
            raise TableError(Code.NO_HAND, "no hand is in progress, so none can be voided")
        self._deal, self._voided = None, deal.lineup
        offers = dict(each for each in deal.hand.setup.straddles if isinstance(each, tuple))
        for player in self._seats:
            player.straddle = player.straddle or offers.get(player.seat, 0)
        self._journal.note(_events.HandVoided)
        self._between_hands(None)
        return self._journal.flush()

    # Seats

    def _newcomer(self, name: object, chips: SupportsIndex, seat: object) -> Player:
        self._refuse_if_over()
        name, chips = checked_name(name), checked_chips(chips, "a buy-in")
        if name in self._seats.players:
            raise TableError(Code.NAME_TAKEN, f"{quoted(name)} is seated already")
        player = Player(name, self._seats.free_seat(seat), chips)
        self._check_room(self._rules, len(self._seats.players) + 1)
        return player

    def _seat(self, player: Player) -> tuple[Event, ...]:
        self._seats.add(player, self._journal.last)
        self._journal.note(_events.SatDown, player.name, player.seat, player.chips)
        return self._journal.flush()

    def _sit_in(self, player: Player, post: bool) -> tuple[Event, ...]:
        if player.sitting_out or post != player.posts:
            player.sitting_out, player.posts = False, post
            self._journal.note(_events.SatIn, player.name, player.seat)
        return self._journal.flush()

    def _release(self, leavers: list[Player]) -> None:
        for player in leavers:
            self._seats.remove(player)
            self._journal.note(_events.Left, player.name, player.seat, player.chips)

    def _check_room(self, rules: Rules, players: int) -> None:
        if players > rules.max_players:
            message = f"these rules take at most {rules.max_players} players, not {players}"
            raise TableError(Code.TABLE_FULL, message)

    def _hand_of(self, player: Player) -> Deal | None:
        """The hand in progress, if he was dealt into it."""
        deal = self._playing()
        return deal if deal and deal.lineup.names[player.seat] else None

    def _ready(self) -> Ready:
        return {each.seat: each for each in self._seats if each.chips and not each.sitting_out}

    # The start of a hand

    def _refuse_if_over(self) -> None:
        if self.is_over:
            raise TableError(Code.GAME_OVER, "the game is over")

    def _refuse_unless_between_hands(self) -> None:
        self._refuse_if_over()
        if self._playing():
            message = f"a hand is in progress, with {quoted(self.to_act)} to act"
            raise TableError(Code.HAND_IN_PROGRESS, message)

    def _prepare(
        self, rules: Rules, hole_cards: object, board: CardsLike | None, *, bomb_pot: bool
    ) -> tuple[Deal, dict[int, Card], int | None]:
        """The next hand, any cards drawn for its button, and the key after it. Nothing changes."""
        ready, key, drawn = self._ready(), self._key, {}
        if len(ready) < 2:
            message = f"a hand takes two players who have chips and sit in, not {len(ready)}"
            raise TableError(Code.TOO_FEW_PLAYERS, message)
        button = self._first_button
        if button is None:
            seed, key = next_seed(key)
            drawn = _button.draw_for_button(ready, rules, seed)
            button = max(drawn, key=lambda seat: int(drawn[seat]))
        lineup = self._lineup(ready, rules, button)
        if bomb_pot := bomb_pot or self._bomb_pot_due(rules):
            lineup = self._bomb_pot_lineup(lineup, ready, rules)
        stacks = [ready[seat].chips if name else 0 for seat, name in enumerate(lineup.names)]
        absent = [seat for seat in ready if stacks[seat] and ready[seat].sitting_out]
        if bomb_pot:
            setup = Setup(bomb_pot=True, absent=absent)
        else:
            posts = _button.posts(lineup, ready, rules) if self._last else []
            setup = Setup(blinds=_button.blinds_of(lineup), posts=posts, absent=absent)
            setup = with_straddles(setup, rules, lineup, ready, stacks)
        holes = preset_holes(hole_cards, self._seats, stacks)
        seed, key = next_seed(key)
        cards = () if board is None else parse_cards(board)
        deal = Deal(rules, lineup, stacks, setup, seed, holes, cards)
        if absent:
            deal.play(None, absent)
        return deal, drawn, key

    def _bomb_pot_due(self, rules: Rules) -> bool:
        every = rules.bomb_pot.every if rules.bomb_pot else None
        number = self._hands_played + bool(self._playing()) + 1
        return every is not None and number % every == 0

    def _lineup(self, ready: Ready, rules: Rules, first_button: int) -> Lineup:
        def of(players: Ready) -> Lineup:
            if self._last is None:
                return _button.first_lineup(first_button, players, rules, self._seats.size)
            return _button.next_lineup(self._last, players, rules)

        lineup, voided = of(ready), self._voided
        if voided and lineup.places != voided.places:
            # TDA 2024 rule 35-C: a newcomer may not shift the button or blinds of a re-deal.
            same = {seat: each for seat, each in ready.items() if voided.names[seat] == each.name}
            if len(same) >= 2:
                lineup = of(same)
                return _button.lineup_of(ready, lineup.seats, lineup.places, self._seats.size)
        return lineup

    def _bomb_pot_lineup(self, usual: Lineup, ready: Ready, rules: Rules) -> Lineup:
        """All who are ready play, and the button waits (WSOP 2026 live-action rule 31)."""
        places = usual.places
        if self._voided:
            places = places._replace(button=self._voided.places.button)
        elif self._deal and rules.bomb_pot and rules.bomb_pot.every == 1:
            # It would otherwise never move.
            places = places._replace(button=_button.clockwise(self._deal.hand.button, ready)[0])
        return _button.lineup_of(ready, ready, places, self._seats.size)

    def _begin(self, deal: Deal, drawn: dict[int, Card], key: int | None) -> None:
        self._deal, self._key, self._voided = deal, key, None
        rules, lineup = deal.hand.rules, deal.lineup
        for seat, card in drawn.items():
            self._journal.note(_events.DrewForButton, self._ready()[seat].name, seat, card)
        if self._first_button is None:
            self._first_button = lineup.places.button
        if not deal.hand.setup.bomb_pot:
            for player in self._seats.players.values():
                player.straddle = 0
            if self._last and rules.seating.entry != "free":
                _button.mark_missed_blinds(self._seats, self._last, lineup, rules)
        self._journal.note(_events.NewHand, self._hands_played + 1, lineup.names)

    # The course of a hand

    def _turn(self, name: str, expected: int | None) -> tuple[Deal, Player]:
        player, deal = self._seats.player(name), self._playing()
        if expected is not None:
            # Someone sitting down meanwhile does not make a decision stale.
            seen = checked_number(expected, "expected", 0)
            if deal is None or not deal.numbers[-1] <= seen <= self._journal.last:
                message = f"the request follows event {seen}, but the last is {self._journal.last}"
                raise TableError(Code.STALE_REQUEST, message)
        if deal is None:
            message = "no hand is in progress; start_hand() deals one"
            raise IllegalActionError(IllegalActionError.Code.HAND_OVER, message, self.legal_actions)
        if deal.hand.to_act != player.seat:
            message = f"it is the turn of {quoted(self.to_act)}, not of {quoted(name)}"
            legal = deal.hand.view(player.seat).legal_actions
            raise IllegalActionError(IllegalActionError.Code.OUT_OF_TURN, message, legal)
        return deal, player

    def _gone(self, deal: Deal) -> list[int]:
        """The seats that are not there to answer, should the hand ask them something."""
        leavers = (player.seat for player in self._seats.players.values() if player.leaving)
        return [*leavers, *deal.hand.setup.absent]

    def _tell(self, deal: Deal) -> None:
        first = self._journal.last + 1
        if not deal.numbers:
            self._journal.begin_hand(Company(first, deal.lineup.names))
        events = events_since(deal.hand, len(deal.numbers), first)
        self._journal.add(events)
        deal.numbers += range(first, first + len(events))

    def _report(self, deal: Deal) -> tuple[Event, ...]:
        self._tell(deal)
        if deal.hand.is_over:
            self._finish(deal)
        return self._journal.flush()

    def _finish(self, deal: Deal) -> None:
        """Only now do the chips and the blinds move, so a void hand has nothing to undo."""
        hand = deal.hand
        for name, chips, bonus in zip(deal.lineup.names, hand.stacks, hand.bonuses, strict=True):
            if name:
                player = self._seats.players[name]
                player.chips = chips
                if bonus:
                    self._seats.record(name, bonus=bonus)
                if not hand.setup.bomb_pot:
                    player.owes, player.posts = None, False
        self._seats.rake += hand.rake
        self._hands_played += 1
        if not hand.setup.bomb_pot:
            self._last = deal.lineup
        self._between_hands(deal)

    def _between_hands(self, finished: Deal | None) -> None:
        """Do what was waiting for the hand to end."""
        self._release([player for player in self._seats if player.leaving])

    def _end_game(self) -> None:
        self._result = self._standings()
        winners = tuple(standing.name for standing in self._result if standing.place == 1)
        self._journal.note(_events.GameEnded, winners)
