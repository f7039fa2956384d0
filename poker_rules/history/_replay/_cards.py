"""Every card that a record names, and whether one deck could have dealt them."""

from __future__ import annotations

from itertools import chain

from ...cards import Card
from ...rules import Rules
from ...rules._internal import deck_of
from .._errors import HistoryError, Violation
from .._record import History
from .._step import PLAYS, Cards, StepKind

Code = Violation.Code
_HOLE, _BOARD = StepKind.HOLE, StepKind.BOARD
_COUNTS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}


def known_holes(history: History, rules: Rules, count: int) -> list[Cards]:
    """Each player's cards, as far as any step discloses them. They are dealt ``count`` each.

    The engine never sees a folded hand that is disclosed later, so every card is checked here.
    """
    holes: list[Cards] = [()] * len(history.players)
    seen: list[Card | None] = []
    for step in history.steps:
        if cards := step.cards:
            if not all(cards):
                cards = tuple(filter(None, cards))
            if (player := step.player) is None:
                seen += cards
            elif not holes[player]:
                holes[player] = cards
            elif cards != holes[player]:
                holes[player] += tuple(card for card in cards if card not in holes[player])
    seen += chain(*holes)
    not_dealt_in = any(map(holes.__getitem__, history.sitting_out))
    # There is one object for each card, and ids hash faster than cards do.
    if len({*map(id, seen)}) < len(seen) or max(map(len, holes)) > count or not_dealt_in:
        _find_fault(history, count)
    if history._source.customs.lists_the_deal:
        _check_deal(history, count)
    if len(deck := deck_of(rules)) < 52:
        _check_deck(history, deck)
    return holes


def _find_fault(history: History, count: int) -> None:
    owners: dict[Card, int | None] = {}
    for at, step in enumerate(history.steps):
        for card in filter(None, step.cards):
            again = card in owners and (step.player is None or owners[card] != step.player)
            if again or step.cards.count(card) > 1:
                owner = owners.get(card, step.player)
                place = "on the board" if owner is None else f"with {history.players[owner]}"
                message = f"{history._describe(step)}, but {card} is already {place}"
                rule = "TDA 2024 rule 35-E"
                raise history._fault(Code.DUPLICATE_CARD, at, message, "each card once", rule)
            owners[card] = step.player
        held = [*owners.values()].count(step.player)
        if step.player is not None and held > (0 if step.player in history.sitting_out else count):
            raise _misdealt(history, at, count, "which is not the hand dealt to them")


def _check_deal(history: History, count: int) -> None:
    """Where a record lists the deal, everyone gets their cards before the first action."""
    dealt, started = [0] * len(history.players), False
    for at, step in enumerate(history.steps):
        if step.kind is _HOLE and step.player is not None:
            dealt[step.player] += len(step.cards)
            if dealt[step.player] > count:
                raise _misdealt(history, at, count, f"which is more than {_COUNTS[count]} cards")
        elif not started and (step.kind in PLAYS or step.kind is _BOARD):
            started = True
            if min(dealt) < count:
                name = history.players[dealt.index(min(dealt))]
                problem = f"but {name} has not been dealt {_COUNTS[count]} cards"
                raise _misdealt(history, at, count, problem)


def _check_deck(history: History, deck: tuple[Card, ...]) -> None:
    for at, step in enumerate(history.steps):
        for card in step.cards:
            if card is not None and card not in deck:
                message = f"{history._describe(step)}, but this game's deck has no {card}"
                expected, rule = "a card from the deck", "the game's ranking"
                raise history._fault(Code.WRONG_CARDS, at, message, expected, rule)


def _misdealt(history: History, at: int, count: int, problem: str) -> HistoryError:
    message = f"{history._describe(history.steps[at])}, {problem}"
    expected = f"the same {_COUNTS[count]} cards throughout"
    rule = f"each player is dealt {_COUNTS[count]} cards before the betting"
    return history._fault(Code.WRONG_CARDS, at, message, expected, rule)
