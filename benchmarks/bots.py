"""Matches, batches and the vector environment, on the six-handed game and policy of ``hands``."""

from __future__ import annotations

import random

from poker_rules import COMPILED
from poker_rules.bots import HandBatch, holdem_vector_env, play_match

from .hands import HANDS, RULES, STACKS, open_spiel_game, play_theirs, same_payoffs
from .race import Race

SLOTS = 4096


def their_hands(game, count):
    rng, chance = random.Random(1), random.Random(2).random
    for _ in range(count):
        play_theirs(game.new_initial_state(), rng.sample(range(52), 17), chance)


def match() -> Race:
    game = open_spiel_game()

    def ours():
        chance = random.Random(2).random

        def bot(view):
            legal, roll = view.legal_actions, chance()
            if roll < 0.15:
                return legal.check_or_fold
            if roll < 0.3 and legal.can_raise:
                return legal.bet_or_raise(legal.min_to)
            return legal.check_or_call

        return play_match([bot] * 6, HANDS, rules=RULES, stacks=STACKS, rng=1)

    return Race(
        title="The same hands through `play_match`, a view at each decision",
        peer="OpenSpiel's bare hands",
        ours=ours,
        theirs=lambda: their_hands(game, HANDS),
        agree=lambda result, _: result.hands == HANDS and same_payoffs(game),
        count=HANDS,
        target=1.25 if COMPILED else None,
    )


def policy(rolls, to_call, min_to):
    """``min_to`` is 0, a call, where no wager is open."""
    folds = rolls < 0.15
    return min_to * (~folds & (rolls < 0.3)) - (folds & (to_call > 0))


def batch_agrees(game) -> bool:
    """The first hand of some slots, played again by OpenSpiel with the same cards and rolls."""
    import numpy as np

    batch = HandBatch(RULES, STACKS, 200, rng=1)
    rolls, payoffs = np.random.default_rng(2).random((150, len(batch))), {}
    hands = [batch.hand(slot) for slot in range(len(batch))]
    for row in rolls:
        batch.step(policy(row, np.asarray(batch.to_call), np.asarray(batch.min_to)))
        for slot in np.flatnonzero(batch.done):
            payoffs.setdefault(slot, np.array(batch.payoffs)[slot])
    for slot, hand in enumerate(hands):
        while not hand.is_over:  # to see the whole board
            hand.act(hand.legal_actions.check_or_call)
        cards = [int(card) for group in (*hand.hole_cards, hand.board) for card in group]
        theirs = play_theirs(game.new_initial_state(), cards, iter(rolls[:, slot]).__next__)
        if abs(payoffs[slot] - theirs).max() >= 1:
            return False
    return True


def batch() -> Race:
    import numpy as np

    game, hands = open_spiel_game(), 50_000
    slots = HandBatch(RULES, STACKS, SLOTS, rng=1)
    to_call, min_to, done = map(np.asarray, (slots.to_call, slots.min_to, slots.done))
    rng = np.random.default_rng(2)

    def ours():
        played = 0
        while played < hands:
            slots.step(policy(rng.random(SLOTS), to_call, min_to))
            played += np.count_nonzero(done)

    return Race(
        title="Six-handed hands in a batch of 4,096, the policy in NumPy included",
        peer="OpenSpiel",
        ours=ours,
        theirs=lambda: their_hands(game, HANDS),
        agree=lambda *_: batch_agrees(game),
        count=hands,
        their_count=HANDS,
        target=50,
    )


def vector_env() -> Race:
    """Fold, call or the smallest wager, as before. Both sides make a new observation each time."""
    import numpy as np

    game, steps, decisions = open_spiel_game(), 20, 10_000
    env = holdem_vector_env(RULES, size=SLOTS, players=6, stacks=STACKS, bet_sizes=[0])
    latest, rng = [env.reset(seed=1)[0]], np.random.default_rng(2)

    def ours():
        for _ in range(steps):
            mask, rolls = latest[0]["action_mask"], rng.random(SLOTS)
            folds = rolls < 0.15
            wagers = (~folds & (rolls < 0.3)) * np.where(mask[:, 2], 1, 2 * mask[:, 3])
            latest[0] = env.step(1 - folds * mask[:, 0] + wagers)[0]

    def theirs():
        cards, chance, made = random.Random(1), random.Random(2).random, 0
        while made < decisions:
            state, deck = game.new_initial_state(), iter(cards.sample(range(52), 17))
            while (player := state.current_player()) != -4:  # terminal
                if player < 0:
                    state.apply_action(next(deck))
                    continue
                state.observation_tensor(player)
                mask, roll, made = state.legal_actions_mask(), chance(), made + 1
                if roll < 0.15 or roll >= 0.3 or not mask[-1]:
                    state.apply_action(0 if roll < 0.15 and mask[0] else 1)
                else:
                    state.apply_action(mask.index(1, 2))

    return Race(
        title="Vector environment, a decision with its observation and mask",
        peer="OpenSpiel",
        ours=ours,
        theirs=theirs,
        agree=lambda *_: batch_agrees(game),
        count=steps * SLOTS,
        their_count=decisions,
        target=5,
    )


ROWS = {"match": match, "hand_batch": batch, "vector_env": vector_env}
