"""A batch played on ``Hand`` objects, which know every rule."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from ...cards import Card
from ...hand import Hand
from ...rules import Street
from ._actions import play, played_in_slot
from ._buffers import Buffers
from ._deals import Deal, Game

_STREETS = tuple(Street)


class _Slot(NamedTuple):
    deal: Deal
    actions: tuple[int, ...]
    hand: Hand


class Hands:
    name: Literal["hand"] = "hand"

    def __init__(self, game: Game, buffers: Buffers) -> None:
        self._game, self._buffers = game, buffers
        self._slots: dict[int, _Slot] = {}

    def set_game(self, game: Game) -> None:
        self._game = game

    def deal(self, index: int, chance: int) -> None:
        self._place(index, self._dealt(chance))

    def load(self, index: int, deal: Deal, actions: Sequence[int]) -> None:
        self._place(index, _Slot(deal, tuple(actions), play(deal.hand(self._game.rules), actions)))

    def story(self, index: int) -> tuple[Deal, Sequence[int]]:
        return self._slots[index][:2]

    def hand(self, index: int) -> Hand:
        return self._slots[index].hand.copy()

    def step(self, actions: array[int]) -> None:
        """All is played on copies first, so a refusal or a plug-in's error changes nothing."""
        outcomes = []
        for (index, slot), action in zip(self._slots.items(), actions, strict=True):
            hand = played_in_slot(slot.hand, action, index)
            if hand.is_over:
                outcomes.append((hand, self._dealt(slot.deal.chance)))
            else:
                outcomes.append((hand, _Slot(slot.deal, (*slot.actions, action), hand)))
        for index, (played, slot) in enumerate(outcomes):
            self._place(index, slot)
            self._buffers.flat["done"][index] = played.is_over
            self._write(
                "payoffs", index, played.payoffs if played.is_over else [0] * len(played.bets)
            )

    def _dealt(self, chance: int) -> _Slot:
        deal, hand = self._game.deal(chance)
        return _Slot(deal, (), hand)

    def _place(self, index: int, slot: _Slot) -> None:
        self._slots[index] = slot
        hand, flat, legal = slot.hand, self._buffers.flat, slot.hand.legal_actions
        flat["to_act"][index] = hand.to_act
        flat["to_call"][index] = legal.to_call
        flat["min_to"][index] = legal.min_to
        flat["max_to"][index] = legal.max_to
        flat["to_discard"][index] = legal.discards
        flat["pot"][index] = hand.total_pot
        flat["street"][index] = _STREETS.index(hand.street)
        flat["button"][index] = hand.button
        self._write("starting_stacks", index, hand.starting_stacks)
        self._write("stacks", index, hand.stacks)
        self._write("bets", index, hand.bets)
        live = hand.live
        self._write("live", index, [seat in live for seat in range(len(hand.bets))])
        self._write_cards("hole_cards", index, hand.hole_cards)
        self._write_cards("boards", index, hand.boards)

    def _write(self, name: str, index: int, row: Sequence[int]) -> None:
        flat = self._buffers.flat[name]
        for place, value in enumerate(row, index * len(row)):
            flat[place] = value

    def _write_cards(self, name: str, index: int, groups: Iterable[Sequence[Card]]) -> None:
        _, most_groups, width = self._buffers.shaped[name].shape or ()
        row = [-1] * (most_groups * width)
        for number, cards in enumerate(groups):
            row[number * width : number * width + len(cards)] = map(int, cards)
        self._write(name, index, row)
