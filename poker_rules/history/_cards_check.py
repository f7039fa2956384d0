"""Every card that a record names, and whether one deck could have dealt them."""

from __future__ import annotations

from itertools import chain

from ..cards import Card
from ..rules import Rules
from ..rules._internal import deck_of
from ._errors import HistoryError, Violation
from ._record import History
from ._step import PLAYS, Step, StepKind

Code = Violation.Code
_HOLE, _BOARD = StepKind.HOLE, StepKind.BOARD
_ONE_DECK = "TDA 2024 rule 35-E"
_TWO_CARDS = "each player is dealt two cards before the betting"


def known_holes(history: History, rules: Rules) -> tuple[tuple[Card, ...], ...]:
    """Each player's cards, as far as any step discloses them.

    The engine never sees a folded hand that is disclosed later, so every card is checked here.
    """
    steps = history.steps
    holes: list[tuple[Card, ...]] = [()] * len(history.players)
    seen: list[Card] = []
    dealt, too_many = 0, False
    for step in steps:
        if cards := step.cards:
            dealt += step.kind is _HOLE
            if None in cards:
                cards = tuple(filter(None, cards))
            if (player := step.player) is None:
                seen += cards  # type: ignore[arg-type]
            elif not holes[player]:
                holes[player] = cards  # type: ignore[assignment]
                too_many |= len(cards) > 2
            elif cards != holes[player]:
                holes[player] += tuple(card for card in cards if card and card not in holes[player])
                too_many |= len(holes[player]) > 2
    seen += chain(*holes)
    if len({*map(id, seen)}) < len(seen) or too_many:
        _find_fault(history)
    if history.sitting_out and any(holes[player] for player in history.sitting_out):
        _find_fault(history)
    if history._source.format == "phh" and not _dealt_as_usual(steps, len(holes), dealt):
        _check_deal(history)
    if len(deck_of(rules)) < 52:
        _check_deck(history, rules)
    return tuple(holes)


def _find_fault(history: History) -> None:
    owners: dict[Card, int | None] = {}
    for at, step in enumerate(history.steps):
        for card in filter(None, step.cards):
            again = card in owners and (step.player is None or owners[card] != step.player)
            if again or step.cards.count(card) > 1:
                owner = owners.get(card, step.player)
                place = "on the board" if owner is None else f"with {history.players[owner]}"
                raise _fault(history, at, Code.DUPLICATE_CARD, f"but {card} is already {place}")
            owners[card] = step.player
        held = [*owners.values()].count(step.player)
        if step.player is not None and held > (0 if step.player in history.sitting_out else 2):
            raise _fault(history, at, Code.WRONG_CARDS, "which is not the hand dealt to him")


def _dealt_as_usual(steps: tuple[Step, ...], players: int, deals: int) -> bool:
    for player, step in enumerate(steps[:players]):
        if step.kind is not _HOLE or step.player != player or len(step.cards) != 2:
            return False
    return deals == players


def _check_deal(history: History) -> None:
    """PHH deals every card, known or not, and all before the first action."""
    dealt: list[int] = [0] * len(history.players)
    started = False
    for at, step in enumerate(history.steps):
        if step.kind is _HOLE and step.player is not None:
            dealt[step.player] += len(step.cards)
            if dealt[step.player] > 2:
                raise _fault(history, at, Code.WRONG_CARDS, "which is more than two cards")
        elif not started and (step.kind in PLAYS or step.kind is _BOARD):
            _check_dealt_in(history, at, dealt)
            started = True


def _check_dealt_in(history: History, at: int, dealt: list[int]) -> None:
    if dealt.count(2) < len(dealt):
        name = history.players[dealt.index(min(dealt))]
        raise _fault(history, at, Code.WRONG_CARDS, f"but {name} has not been dealt two cards")


def _check_deck(history: History, rules: Rules) -> None:
    for at, step in enumerate(history.steps):
        for card in step.cards:
            if card is not None and card not in deck_of(rules):
                message = f"{history._describe(step)}, but this game's deck has no {card}"
                expected, rule = "a card from the deck", "the game's ranking"
                raise history._fault(Code.WRONG_CARDS, at, message, expected, rule)


def _fault(history: History, at: int, code: Code, problem: str) -> HistoryError:
    message = f"{history._describe(history.steps[at])}, {problem}"
    twice = code is Code.DUPLICATE_CARD
    expected = "each card once" if twice else "the same two cards throughout"
    rule = _ONE_DECK if twice else _TWO_CARDS
    return history._fault(code, at, message, expected, rule)
