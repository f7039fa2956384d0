"""Ranking hands, one at a time and in bulk."""

from __future__ import annotations

import ctypes
import random
from functools import partial
from importlib import import_module
from itertools import pairwise

from poker_rules.cards import Card, evaluate, evaluate_many

from .race import Race

SINGLES, BATCH = 5_000, 1_000_000
# Beside a far slower peer, a turn of 5,000 would mostly time the refilling of the caches.
MORE_SINGLES = 25_000


def same_order(ours, theirs) -> bool:
    """Each library numbers hands in its own way; they must tie and order them alike."""
    pairs = sorted(set(zip(map(int, ours), map(int, theirs), strict=True)))
    return all(a < c and b < d for (a, b), (c, d) in pairwise(pairs))


def spelled_hands(count: int = SINGLES) -> list[list[str]]:
    rng = random.Random(1)
    return [[str(Card(card)) for card in rng.sample(range(52), 7)] for _ in range(count)]


def from_cards(peer_name: str, target: float | None) -> Race:
    peer = import_module(peer_name)
    their_evaluate = peer.evaluate
    their_deck = {str(Card(card)): peer.Card(str(Card(card))) for card in range(52)}
    our_hands = [[Card(card) for card in hand] for hand in spelled_hands()]
    their_hands = [[their_deck[card] for card in hand] for hand in spelled_hands()]
    return Race(
        title="One hand, list of cards",
        peer=peer_name,
        ours=lambda: [evaluate(hand) for hand in our_hands],
        theirs=lambda: [their_evaluate(hand) for hand in their_hands],
        agree=same_order,
        count=SINGLES,
        target=target,
    )


def from_text() -> Race:
    from pkrbot import Card as TheirCard
    from pkrbot import evaluate as their_evaluate

    texts = [" ".join(hand) for hand in spelled_hands(MORE_SINGLES)]
    return Race(
        title="One hand, from text",
        peer="pkrbot",
        ours=lambda: [evaluate(text) for text in texts],
        theirs=lambda: [their_evaluate([TheirCard(c) for c in text.split()]) for text in texts],
        agree=same_order,
        count=MORE_SINGLES,
        target=20,
    )


def omaha() -> Race:
    from phevaluator import evaluate_omaha_cards

    rng = random.Random(1)
    deals = [rng.sample(range(52), 9) for _ in range(MORE_SINGLES)]  # it numbers the cards as we do
    hands = [(list(map(Card, deal[5:])), list(map(Card, deal[:5]))) for deal in deals]
    return Race(
        title="One Omaha hand",
        peer="phevaluator",
        ours=lambda: [evaluate(hole, board=board, must_play=2) for hole, board in hands],
        theirs=lambda: [evaluate_omaha_cards(*deal) for deal in deals],
        agree=lambda ours, theirs: list(map(int, ours)) == [7463 - rank for rank in theirs],
        count=MORE_SINGLES,
        target=5,
    )


def batch(masks: bool) -> Race:
    import numpy as np
    from pokerfast.equity import find_library

    library = ctypes.CDLL(find_library())
    library.pf_init()
    decks = np.tile(np.arange(52, dtype=np.uint8), (BATCH, 1))
    hands = np.ascontiguousarray(np.random.default_rng(1).permuted(decks, axis=1)[:, :7])
    ours = (np.uint64(1) << hands.astype(np.uint64)).sum(axis=1) if masks else hands
    packed, values = hands.tobytes(), (ctypes.c_uint16 * BATCH)()

    def theirs():
        library.pf_evaluate(packed, BATCH, 7, values)
        return values

    return Race(
        title="Batch, a 64-bit mask a hand" if masks else "Batch, 7 bytes a hand",
        peer="pokerfast (C entry)",
        ours=lambda: evaluate_many(ours),
        theirs=theirs,
        agree=same_order,
        count=BATCH,
        target=3 if masks else 2.2,
    )


ROWS = {
    "cards": partial(from_cards, "eval7", 1.5),
    "cards-pkrbot": partial(from_cards, "pkrbot", 1.3),
    "text": from_text,
    "omaha": omaha,
    "batch": partial(batch, masks=False),
    "masks": partial(batch, masks=True),
}
