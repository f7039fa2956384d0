"""Which cards go where: cards that the caller names, and the shuffle that supplies the rest."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..cards import Card, CardError, CardsLike, Chance, parse_cards
from ..cards._internal import shuffled
from ..rules import Rules, Setup
from ..rules._internal import HandError, listed
from ._setup import checked_seat
from ._state import Cards, HandState

Code = CardError.Code


def boards_per_run(rules: Rules, setup: Setup) -> int:
    return rules.bomb_pot.boards if setup.bomb_pot and rules.bomb_pot else 1


def read_hole(cards: Any) -> Cards:
    """The known ones among a player's two cards. ``None`` and ``??`` stand for unknown ones."""
    if cards is None:
        return ()
    unknown = 0
    if isinstance(cards, str):
        unknown, cards = cards.count("??"), cards.replace("??", " ")
    elif isinstance(cards, tuple | list):
        named = [card for card in cards if card is not None]
        unknown, cards = len(cards) - len(named), named
    known = parse_cards(cards)
    if len(known) + unknown not in (0, 2):
        raise CardError(Code.WRONG_COUNT, f"a player holds 2 cards, not {len(known) + unknown}")
    return known


def read_holes(hole_cards: Any, stacks: Sequence[int]) -> list[Cards]:
    holes: list[Cards] = [()] * len(stacks)
    if isinstance(hole_cards, Mapping):
        given = list(hole_cards.items())
    else:
        given = list(enumerate(listed(hole_cards, "hole_cards")))
        if len(given) != len(stacks):
            message = f"hole_cards has {len(given)} entries for {len(stacks)} seats"
            raise HandError(HandError.Code.BAD_SEAT, f"{message}; give None for a random hand")
    for seat, cards in given:
        known = read_hole(cards)
        holes[checked_seat(seat, stacks, empty=not known)] = known
    return holes


def check_fresh(cards: Iterable[Card], used: Iterable[Cards], rules: Rules) -> None:
    """TDA 2024 rule 35-E: no card may appear twice. Nor may one come from another deck."""
    seen = [card for each in used for card in each]
    for card in cards:
        if card in seen:
            raise CardError(Code.DUPLICATE_CARD, f"{card} appears twice")
        seen.append(card)
    if len(rules._deck) < 52:
        rules._evaluator.indexes(seen)


def _check_board(board: Cards, rules: Rules, setup: Setup, *, manual: bool) -> None:
    per_run = boards_per_run(rules, setup)
    most = 5 * per_run * rules.max_runs
    if len(board) > most:
        raise CardError(Code.WRONG_COUNT, f"the board takes at most {most} cards, not {len(board)}")
    part_of_a_flop = len(board) < 3 * per_run and len(board) % 3
    if manual and (part_of_a_flop or len(board) > 5 * per_run):
        message = f"dealing by hand takes whole streets of one run, not {len(board)} preset cards"
        raise CardError(Code.WRONG_COUNT, message)


def shuffle_and_deal(hand: HandState, rng: Chance) -> tuple[tuple[Cards, ...], Cards]:
    """Each seat's cards, dealt one at a time from the button's left, and the stub."""
    deck, players = hand._rules._deck, len(hand._order)
    count = 2 * players + _stub_size(hand)
    cards = shuffled(deck, count if count < len(deck) else len(deck), rng)
    holes: list[Cards] = [()] * len(hand._starting)
    for place, seat in enumerate(hand._order):
        holes[seat] = cards[place], cards[players + place]
    return tuple(holes), tuple(cards[2 * players :])


def arrange(
    hand: HandState, hole_cards: object, board: CardsLike | None, rng: Chance, manual: bool
) -> tuple[tuple[Cards, ...], Cards]:
    """The same around the cards that the caller names. Dealing by hand draws none."""
    rules = hand._rules
    holes = read_holes({} if hole_cards is None else hole_cards, hand._starting)
    preset = () if board is None else parse_cards(board)
    named = [card for cards in (*holes, preset) for card in cards]
    check_fresh(named, (), rules)
    if preset:
        _check_board(preset, rules, hand._setup, manual=manual)
    if manual:
        return tuple(holes), preset
    return fill(hand, [card for card in rules._deck if card not in named], holes, preset, rng)


def fill(
    hand: HandState, deck: Sequence[Card], holes: list[Cards], preset: Cards, rng: Chance
) -> tuple[tuple[Cards, ...], Cards]:
    due = [seat for count in (0, 1) for seat in hand._order if len(holes[seat]) <= count]
    cards = shuffled(deck, min(len(due) + _stub_size(hand) - len(preset), len(deck)), rng)
    for seat, card in zip(due, cards, strict=False):
        holes[seat] += (card,)
    return tuple(holes), (*preset, *cards[len(due) :])


def board_due(boards: Sequence[Cards], per_run: int) -> int:
    """Which board takes the next cards: run after run, the two of a double board side by side."""
    first = 0
    while len(boards[first + per_run - 1]) == 5:
        first += per_run
    return first + (len(boards[first + per_run - 1]) < len(boards[first]))


def _stub_size(hand: HandState) -> int:
    """The most cards that burns and boards can take."""
    return (3 + 5 * boards_per_run(hand._rules, hand._setup)) * hand._rules.max_runs
