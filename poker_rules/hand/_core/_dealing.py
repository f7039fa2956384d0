"""Which cards go where: cards that the caller names, and the shuffle that supplies the rest."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...cards import Card, CardError, parse_cards
from ...cards._internal import shuffled, wrong_count
from ...rules import Rules
from ...rules._internal import HandError, deck_of, evaluator_of, listed
from ._seats import checked_seat
from ._state import State, Terms
from ._words import Cards


def read_hole(cards: Any, count: int) -> Cards:
    """The known ones among a player's cards. ``None`` and ``??`` stand for unknown ones."""
    if cards is None:
        return ()
    unknown = 0
    if isinstance(cards, str):
        unknown, cards = cards.count("??"), cards.replace("??", " ")
    elif isinstance(cards, tuple | list):
        named = [card for card in cards if card is not None]
        unknown, cards = len(cards) - len(named), named
    known = read_cards(cards)
    if len(known) + unknown not in (0, count):
        message = f"a player holds {count} cards, not {len(known) + unknown}"
        raise wrong_count(message)
    return known


def read_cards(cards: Any) -> Cards:
    """``parse_cards``, which has nothing to do for distinct ``Card`` objects."""
    if isinstance(cards, tuple | list):
        given: list[Any] = list(cards)
        if all(type(card) is Card and given.count(card) == 1 for card in given[:53]):
            return tuple(given)
    return parse_cards(cards)


def read_holes(hole_cards: Any, stacks: Sequence[int], count: int = 2) -> list[Cards]:
    holes: list[Cards] = [()] * len(stacks)
    if isinstance(hole_cards, Mapping):
        given = list(hole_cards.items())
    else:
        given = list(enumerate(listed(hole_cards, "hole_cards")))
        if len(given) != len(stacks):
            message = f"hole_cards has {len(given)} entries for {len(stacks)} seats"
            raise HandError(HandError.Code.BAD_SEAT, f"{message}; give None for a random hand")
    for seat, cards in given:
        known = read_hole(cards, count)
        holes[checked_seat(seat, stacks, empty=not known)] = known
    return holes


def check_fresh(cards: Sequence[Card], used: list[Card], rules: Rules) -> None:
    """TDA 2024 rule 35-E: no card may appear twice. Nor may one come from another deck."""
    for card in cards:
        if card in used:
            raise CardError(CardError.Code.DUPLICATE_CARD, f"{card} appears twice")
        used.append(card)
    evaluator = evaluator_of(rules)
    if len(evaluator.cards) < 52:
        evaluator.indexes(used)


def _check_board(board: Cards, terms: Terms, *, manual: bool) -> None:
    most = 5 * terms.boards * terms.sheet.max_runs
    part_of_a_flop = len(board) < 3 * terms.boards and len(board) % 3 > 0
    if len(board) > most:
        fault = f"the board takes at most {most} cards, not {len(board)}"
    elif manual and (part_of_a_flop or len(board) > 5 * terms.boards):
        fault = f"dealing by hand takes whole streets of one run, not {len(board)} preset cards"
    else:
        return
    raise wrong_count(fault)


def shuffle_and_deal(hand: State, rng: Any) -> None:
    """Deal one card at a time from the button's left, and keep the cards to come."""
    terms, deck = hand.terms, deck_of(hand.terms.rules)
    players = len(terms.order)
    for_players = terms.hole_cards * players
    cards = shuffled(deck, min(for_players + _stub_size(terms), len(deck)), rng)
    holes = terms.no_holes.copy()
    for place, seat in enumerate(terms.order):
        holes[seat] = tuple([cards[turn * players + place] for turn in range(terms.hole_cards)])
    hand.holes, hand.stub = holes, tuple(cards[for_players:])


def arrange(hand: State, hole_cards: object, board: object, rng: Any) -> None:
    """Deal around the cards that the caller names. Dealing by hand draws none."""
    terms = hand.terms
    holes = terms.no_holes.copy()
    if hole_cards is not None:
        holes = read_holes(hole_cards, terms.starting_stacks, terms.hole_cards)
    preset: Cards = () if board is None else read_cards(board)
    named = [card for cards in [*holes, preset] for card in cards]
    check_fresh(named, [], terms.rules)
    _check_board(preset, terms, manual=hand.manual_deal)
    if hand.manual_deal:
        hand.holes, hand.stub = holes, preset
    else:
        deck = [card for card in deck_of(terms.rules) if card not in named]
        fill(hand, deck, holes, preset, rng)


def fill(hand: State, deck: Sequence[Card], holes: list[Cards], preset: Cards, rng: Any) -> None:
    """Make up these hole cards and these cards to come from a shuffle of the deck."""
    terms = hand.terms
    rounds = range(terms.hole_cards)
    due = [seat for turn in rounds for seat in terms.order if len(holes[seat]) <= turn]
    cards = shuffled(deck, min(len(due) + _stub_size(terms) - len(preset), len(deck)), rng)
    for place, seat in enumerate(due):
        holes[seat] = (*holes[seat], cards[place])
    hand.holes, hand.stub = holes, preset + tuple(cards[len(due) :])


def _stub_size(terms: Terms) -> int:
    """The most cards that burns and boards can take."""
    return (3 + 5 * terms.boards) * terms.sheet.max_runs


def board_due(boards: tuple[Cards, ...], per_run: int) -> int:
    """Which board takes the next cards: run after run, the two of a double board side by side."""
    first = 0
    while len(boards[first + per_run - 1]) == 5:
        first += per_run
    return first + int(len(boards[first + per_run - 1]) < len(boards[first]))


def street_size(board: Cards) -> int:
    """How many cards this board takes next."""
    return 1 if board else 3


def replaced(groups: tuple[Cards, ...], index: int, cards: Cards) -> tuple[Cards, ...]:
    changed = list(groups)
    changed[index] = cards
    return tuple(changed)


def runs_in_deck(hand: State) -> int:
    """How many times the deck can finish the boards, with a burn before each street."""
    terms, boards, dealt = hand.terms, len(hand.boards), len(hand.boards[0])
    if dealt == 5:
        return 1
    deck = len(deck_of(terms.rules))
    left = deck - terms.hole_cards * len(terms.order) - dealt * boards
    if hand.manual_deal and terms.hole_cards > 2:
        return left // ((5 - dealt) * boards)  # Online rooms burn no cards.
    burned = max(dealt - 2, 0)
    left -= burned
    return left // ((5 - dealt) * boards + 3 - burned)
