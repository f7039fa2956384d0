"""One sitting of ``play``: hand after hand, until the game ends or the person leaves."""

from __future__ import annotations

import sys
from collections.abc import Iterable

from ..._util import printable
from ...bots._internal import ask
from ...dealer._internal import typed_action
from ...errors import PokerError
from ...hand import BoardDealt, Event, HandEnded, HoleCardsDealt, PotAwarded, RakeTaken, Shown, View
from ...rules import Variant
from ...table import ClockChanged, DrewForButton, NewHand, Table
from .._shared import card_faces, styled
from ._game import Game, bot_called, save
from ._screen import drawn, explained, wrapped

HELP = """\
  f, fold            k, check           c, call (c also checks)
  r 60, raise to 60  b 20, bet 20, 20   An amount is your total for the street.
  pot, 2/3 pot, 75%, 3x, min, max       The nearest wager that is allowed.
  a, all in          once, twice        How often to run the board, when asked.
  7c, discard 7c                        What to throw away, when asked.
  t, table           rules              q, quit (the game is saved)"""

#: The account of the showdown and the hand's title say these better.
_UNTOLD = PotAwarded, RakeTaken, ClockChanged, DrewForButton, HoleCardsDealt


class Quit(Exception):
    """The person has asked to leave, or their input has ended."""


class Session:
    def __init__(self, game: Game, path: str) -> None:
        self._game, self._table, self._person, self._path = game, game.table, game.person, path
        # Taken between moves. Ctrl-C can come in the middle of one, so it is this that is saved.
        self._checkpoint = game.to_json()

    def save(self) -> None:
        save(self._checkpoint, self._path)

    def play(self) -> None:
        """Return when the game is over."""
        if self._table.to_act:
            self._tell_title()
            self._tell(self._view().events)
        while not self._game.is_over:
            if self._table.to_act is None:
                self._buy_in_again()
                self._moved(self._table.start_hand())
            while name := self._table.to_act:
                self._moved(self._persons_turn() if name == self._person else self._bots_turn(name))
            if not self._game.is_over:
                next_up = "deals" if self._table.stacks[self._person] else "buys in again"
                self._ask(f"Enter {next_up}, q quits")

    def _view(self) -> View:
        view = self._table.view(self._person).hand
        assert view is not None
        return view

    def _buy_in_again(self) -> None:
        if isinstance(self._table, Table):
            for name, chips in self._table.stacks.items():
                if not chips:
                    self._moved(self._table.add_chips(name, self._game.buy_in))

    def _bots_turn(self, name: str) -> tuple[Event, ...]:
        view = self._table.view(name).hand
        assert view is not None
        # The bot's luck is a hash of the game so far, so a resumed game goes on as it would have.
        return self._table.act(name, ask(bot_called(name), view, (self._checkpoint,)))

    def _persons_turn(self) -> tuple[Event, ...]:
        view = self._view()
        print(drawn(view, self._table.names))
        while True:
            if line := self._ask(str(view.legal_actions)):
                try:
                    return self._table.act(self._person, typed_action(line, view))
                except PokerError as refusal:
                    print(styled(wrapped(printable(f"No: {refusal}")), "yellow"))

    def _ask(self, prompt: str) -> str:
        """A line from the person, once any request for help has been met."""
        self.save()  # now, so that a closed terminal loses nothing either
        while True:
            line = _read_line(f"[{prompt}] > ")
            match line.lower():
                case "q" | "quit" | "exit" | "save":
                    raise Quit
                case "?" | "h" | "help":
                    print(HELP)
                case "t" | "table":
                    print(drawn(self._view(), self._table.names))
                case "rules":
                    print(self._table.rules.describe())
                case _:
                    return line

    def _moved(self, events: Iterable[Event]) -> None:
        self._checkpoint = self._game.to_json()
        self._tell(events)

    def _tell(self, events: Iterable[Event]) -> None:
        names = self._table.names
        for event in events:
            if isinstance(event, NewHand):
                self._tell_title()
            elif isinstance(event, HandEnded):
                print(explained(self._view(), names), drawn(self._view(), names), sep="\n")
            elif isinstance(event, BoardDealt | Shown):
                words = event.describe(names).rsplit(" ", len(event.cards))[0]
                print(
                    words if isinstance(event, BoardDealt) else f"  {words}",
                    card_faces(event.cards),
                )
            elif not isinstance(event, _UNTOLD):
                print(wrapped(event.describe(names), 2))

    def _tell_title(self) -> None:
        number, view = self._table.view().hand_number, self._view()
        rules = view.rules
        stakes = (
            f"blinds {rules.small_blind}/{rules.big_blind}" if rules.big_blind else "antes only"
        )
        game = f", {view.variant.name}" * (view.variant != Variant())
        title = f"Hand {number}, {stakes}{', a bomb pot' * view.setup.bomb_pot}{game}"
        print("\n" + styled(wrapped(title), "bold"))
        if view.cards:
            print(f"  You hold {card_faces(view.cards)}")


def _read_line(prompt: str) -> str:
    try:
        line = input(prompt).strip()
    except EOFError:
        print()
        raise Quit from None
    if not sys.stdin.isatty():
        print(printable(line))  # a terminal would have echoed it
    return line
