"""Whole hands, and copying one: six players with 100 big blinds each.

Each turn the player reads the legal actions, then folds 15% of the time when facing a bet, makes
the minimum raise 15% of the time, and otherwise checks or calls.
"""

from __future__ import annotations

import random
from operator import attrgetter

from poker_rules import COMPILED
from poker_rules.cards import Card
from poker_rules.hand import Action, Hand
from poker_rules.rules import Rules

from .race import Race

HANDS, COPIES = 1_000, 20_000
RULES = Rules(small_blind=1, big_blind=2)
STACKS = [200] * 6
FOLD, CALL = 0, 1  # OpenSpiel's actions; any other is the total to raise to


def open_spiel_game():
    import pyspiel

    settings = {
        "betting": "nolimit",
        "bettingAbstraction": "fullgame",
        "numPlayers": 6,
        "numRounds": 4,
        "numSuits": 4,
        "numRanks": 13,
        "numHoleCards": 2,
        "numBoardCards": "0 3 1 1",
        "blind": "1 2 0 0 0 0",
        "firstPlayer": "3 1 1 1",
        "stack": " ".join(map(str, STACKS)),
    }
    return pyspiel.load_game("universal_poker", settings)


def play_ours(hand: Hand, chance) -> tuple[int, ...]:
    while not hand.is_over:
        legal, roll = hand.legal_actions, chance()
        if roll < 0.15:
            hand.act(legal.check_or_fold)
        elif roll < 0.3 and legal.can_raise:
            hand.act(legal.bet_or_raise(legal.min_to))
        else:
            hand.act(legal.check_or_call)
    return hand.payoffs


def play_theirs(state, cards: list[int], chance) -> list[float]:
    """The cards are drawn beforehand, which spares OpenSpiel listing each chance outcome."""
    deck = iter(cards)
    while (player := state.current_player()) != -4:  # terminal
        if player < 0:
            state.apply_action(next(deck))
            continue
        legal, roll = state.legal_actions(), chance()
        raise_at = 2 if legal[0] == FOLD else 1
        if roll < 0.15:
            state.apply_action(legal[0])
        elif roll < 0.3 and len(legal) > raise_at:
            state.apply_action(legal[raise_at])
        else:
            state.apply_action(CALL)
    return state.returns()


def dealt(cards: list[int]) -> Hand:
    faces = [Card(card) for card in cards]
    holes = [faces[seat * 2 : seat * 2 + 2] for seat in range(6)]
    return Hand(RULES, STACKS, hole_cards=holes, board=faces[12:])


def same_payoffs(game) -> bool:
    """Given the same cards and choices; OpenSpiel splits odd chips into fractions."""
    for seed in range(HANDS):
        cards = random.Random(-seed - HANDS).sample(range(52), 17)
        ours = play_ours(dealt(cards), random.Random(seed).random)
        theirs = play_theirs(game.new_initial_state(), cards, random.Random(seed).random)
        if any(abs(a - b) >= 1 for a, b in zip(ours, theirs, strict=True)):
            return False
    return True


def whole_hands() -> Race:
    game = open_spiel_game()

    def ours():
        rng, chance = random.Random(1), random.Random(2).random
        for _ in range(HANDS):
            play_ours(Hand(RULES, STACKS, rng=rng), chance)

    def theirs():
        rng, chance = random.Random(1), random.Random(2).random
        for _ in range(HANDS):
            play_theirs(game.new_initial_state(), rng.sample(range(52), 17), chance)

    return Race(
        title="Whole hands, six players",
        peer="OpenSpiel",
        ours=ours,
        theirs=theirs,
        agree=lambda *_: same_payoffs(game),
        count=HANDS,
        target=3 if COMPILED else 0.6,
    )


def on_the_flop():
    """After a raise and five calls: our hand, and their state."""
    cards = random.Random(1).sample(range(52), 17)
    hand, state = dealt(cards), open_spiel_game().new_initial_state()
    for action in [Action.raise_to(6), *[Action.call()] * 5]:
        hand.act(action)
    for action in [*cards[:12], 6, *[CALL] * 5, *cards[12:15]]:
        state.apply_action(action)
    return hand, state


def repeated(work):
    for _ in range(COPIES - 1):
        work()
    return work()


def copies() -> Race:
    hand, state = on_the_flop()
    return Race(
        title="`hand.copy()` on the flop",
        peer="OpenSpiel",
        ours=lambda: repeated(hand.copy),
        theirs=lambda: repeated(state.clone),
        agree=lambda ours, theirs: ours.to_act == theirs.current_player(),
        count=COPIES,
        target=1 if COMPILED else None,
    )


def search_steps(title: str, key, target: float | None) -> Race:
    """One edge of a solver's tree: copy, act, and name the node that is reached."""
    (hand, state), check = on_the_flop(), Action.check()

    def ours():
        child = hand.copy()
        child.act(check)
        return child, key(child)

    def theirs():
        child = state.clone()
        child.apply_action(CALL)
        return child, child.information_state_string(1)

    return Race(
        title=title,
        peer="OpenSpiel",
        ours=lambda: repeated(ours),
        theirs=lambda: repeated(theirs),
        agree=lambda ours, theirs: ours[0].to_act == theirs[0].current_player() == 1,
        count=COPIES,
        target=target if COMPILED else None,
    )


ROWS = {
    "hands": whole_hands,
    "copy": copies,
    "betting_key": lambda: search_steps(
        "Copy, act and `betting_key`", attrgetter("betting_key"), 1
    ),
    "view_key": lambda: search_steps("Copy, act and `view.key`", lambda h: h.view(1).key, None),
}
