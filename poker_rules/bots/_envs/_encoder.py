"""A view as numbers, and numbers as actions. ``csrc/hands/observe.c`` does the same for a batch."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import cache
from itertools import accumulate, combinations
from numbers import Real
from typing import Any, final

from ...hand import Acted, Action, ActionKind, Phase, View
from ...rules import Rules, Street
from ...rules._internal import listed
from .._options import bad_option, check_players, checked_rules, count, flag, variants_of
from ._extras import needing

_STREETS = tuple(Street)
_KINDS = ActionKind.FOLD, ActionKind.CHECK, ActionKind.CALL, ActionKind.BET, ActionKind.RAISE
_STREET_OF_CARD = 0, 0, 0, 1, 2


@final
class Encoder:
    """The environments' observations and numbered actions, made from a player's view.

    With it, a policy that was trained in an environment can play as a bot. It needs NumPy.

    :param rules: the game; no limit with blinds of 1 and 2 by default.
    :param players: from 2 to 10.
    :param bet_sizes: the wagers on offer besides the largest, as fractions of the pot. 0 is the
        smallest legal wager.
    :param history: how many of the latest actions are observed; 12 for each player by default.
    :param merge: mask a wager that covers every opponent, since the largest does the same.
    :raises MatchError: if an option is wrong.
    """

    #: The length of an observation's array.
    size: int
    #: How many action numbers there are.
    action_count: int

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        players: int = 2,
        bet_sizes: Iterable[float] = (0.5, 1),
        history: int | None = None,
        merge: bool = False,
    ) -> None:
        self._rules = rules = checked_rules(rules)
        self._players = players = count("players", players, least=0)
        check_players(players, rules)
        self._history = 12 * players if history is None else count("history", history, least=0)
        self._sizes = tuple(map(_fraction, listed(bet_sizes, "bet_sizes")))
        self._merge = flag(merge, "merge")
        variants = variants_of(rules)
        self._shapes = {
            "cards": (52,),
            "boards": (max(each.boards for each in variants), 3, 52),
            "street": (len(_STREETS),),
            "prices": (4,),
            "seats": (players, 7),
            "history": (self._history, players + len(_STREETS) + len(_KINDS) + 1),
        }
        *starts, self.size = accumulate(map(math.prod, self._shapes.values()), initial=0)
        self._starts = dict(zip(self._shapes, starts, strict=True))
        ways = [math.comb(each.hole_cards, each.discards) for each in variants if each.discards]
        self.action_count = len(self._sizes) + 3 + max(ways, default=0)

    def observe(self, view: View) -> dict[str, Any]:
        """The ``"observation"`` and the ``"action_mask"`` that an environment would give."""
        np = _numpy()
        mask = np.array([action is not None for action in self.actions(view)], np.int8)
        return {"observation": self._array(view), "action_mask": mask}

    def actions(self, view: View) -> list[Action | None]:
        """What each action number means now; ``None`` where it is masked."""
        if not isinstance(view, View) or view.seat is None or len(view.bets) != self._players:
            raise bad_option("view", f"a player's View of a hand of {self._players} seats", view)
        legal, largest = view.legal_actions, len(self._sizes) + 2
        actions: list[Action | None] = [None] * self.action_count
        if legal.can_fold and not legal.can_check:
            actions[0] = Action.fold()
        if legal.can_check or legal.can_call:
            actions[1] = legal.check_or_call
        elif legal.discards and len(actions) > largest + 1:
            ways = combinations(sorted(view.cards, key=int), legal.discards)
            for number, cards in zip(range(largest + 1, len(actions)), ways, strict=False):
                actions[number] = Action.discard(cards)
        elif legal and view.phase is not Phase.BETTING:  # such as a match's offer to run it twice
            actions[1] = legal.default
        if legal.can_raise:
            actions[largest] = legal.bet_or_raise(legal.max_to)
            covers_all = view.bets[view.seat] + view.effective_stack if self._merge else math.inf
            for number, size in enumerate(self._sizes, 2):
                wager = legal.pot_wager(size)
                if wager not in actions and wager.amount < covers_all:
                    actions[number] = wager
        return actions

    def parts(self, observation: Any) -> dict[str, Any]:
        """An observation's array, or rows of them, cut into named parts that share its memory."""
        np = _numpy()
        if np.shape(observation)[-1:] != (self.size,):
            raise bad_option("observation", f"an array of {self.size} numbers", observation)
        pieces = np.split(np.asarray(observation), list(self._starts.values())[1:], axis=-1)
        return {
            name: piece.reshape(*piece.shape[:-1], *shape)
            for (name, shape), piece in zip(self._shapes.items(), pieces, strict=True)
        }

    def __repr__(self) -> str:
        return (
            f"<Encoder: {self._players} players, {self.size} numbers, {self.action_count} actions>"
        )

    def _nearest(self, view: View, number: int) -> Action:
        """The action of this number; if it is masked, the open one that is most like it."""
        legal, wager = view.legal_actions, number - 2
        if legal.can_raise and 0 <= wager < len(self._sizes):
            return legal.pot_wager(self._sizes[wager])
        return self.actions(view)[number] or legal.check_or_call

    def _array(self, view: View) -> Any:
        """Seats count from the viewer's, and chips in largest starting stacks."""
        array = _numpy().zeros(self.size, "float32")
        cells: memoryview[Any] = memoryview(array)
        at, unit, legal = self._starts, max(view.starting_stacks), view.legal_actions
        for card in view.cards:
            cells[at["cards"] + int(card)] = 1
        for number, board in enumerate(view.boards[: self._shapes["boards"][0]]):
            for street, card in zip(_STREET_OF_CARD, board, strict=False):
                cells[at["boards"] + (3 * number + street) * 52 + int(card)] = 1
        cells[at["street"] + _STREETS.index(view.street)] = 1
        prices = view.total_pot, legal.to_call, legal.min_to, legal.max_to
        numbers = [chips / unit for chips in prices] + _seats(view, unit)
        for place, value in enumerate(numbers, at["prices"]):
            # Only a payment from the house can exceed all the stacks together.
            cells[place] = min(value, self._players)
        self._write_history(view, cells[at["history"] :], unit)
        return array

    def _write_history(self, view: View, cells: memoryview[Any], unit: int) -> None:
        """The latest action comes first, so that it is always in one place."""
        players, width = self._players, self._shapes["history"][1]
        actions = (event for event in reversed(view.events) if isinstance(event, Acted))
        for row, acted in zip(range(0, len(cells), width), actions, strict=False):
            cells[row + (acted.seat - view.seat) % players] = 1
            cells[row + players + _STREETS.index(acted.street)] = 1
            cells[row + players + len(_STREETS) + _KINDS.index(acted.action.kind)] = 1
            cells[row + width - 1] = acted.chips / unit


def _seats(view: View, unit: int) -> list[float]:
    starting, stacks, bets = view.starting_stacks, view.stacks, view.bets
    live, all_in, numbers = view.live, view.all_in, []
    for seat in (*range(view.seat, len(bets)), *range(view.seat)):
        numbers += [starting[seat] / unit, stacks[seat] / unit, bets[seat] / unit]
        numbers += [seat in live, seat in all_in, seat == view.button, seat == view.to_act]
    return numbers


def _fraction(size: object) -> float:
    if isinstance(size, bool) or not isinstance(size, Real) or size < 0 or not size < 10**9:
        raise bad_option("a bet size", "a fraction of the pot from 0 up, such as 0.5", size)
    return float(size)


@cache
def _numpy() -> Any:
    with needing("numpy", "Encoder"):
        import numpy
    return numpy
