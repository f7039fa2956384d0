"""Play the batch kernel and ``Hand`` side by side, and compare every choice and payoff.

python -m tests.bots.lock_step [HANDS] [--jobs N] [--seed N]
"""

import argparse
import random
from array import array
from concurrent.futures import ProcessPoolExecutor

import pytest

from poker_rules import Action, FixedLimit, IllegalActionError, NoLimit, PotLimit, Rules
from poker_rules.bots import HandBatch
from poker_rules.cards import ShortDeck, StandardRanking
from poker_rules.rules import Betting, RulesError, Street
from tests.programs.house_rules import Piquet

GAME = 2000  # hands under one set of rules
STREETS = list(Street)
BUFFERS = "pot", "street", "button", "stacks", "bets", "live", "boards"


def pick_rules(rng):
    """Any rules that the kernel plays."""
    big = rng.choice([1, 2, 3, 10, 100])
    sizes = [None, None, rng.randint(1, 3 * big)]
    fixed = FixedLimit(
        small_bet=rng.choice(sizes),
        big_bet=rng.choice(sizes),
        cap=rng.choice([4, 4, 1, 2, None]),
        uncapped_heads_up=rng.random() < 0.5,
    )
    antes = rng.choice(
        [{}, {"ante": rng.randint(1, big)}, {"big_blind_ante": rng.randint(1, 2 * big)}]
    )
    try:
        return Rules(
            rng.choice([big // 2, big // 2, 0, big]),
            big,
            limit=rng.choice([NoLimit(), PotLimit(), fixed]),
            min_bet=rng.choice(sizes),
            ranking=rng.choice([StandardRanking(), StandardRanking(), ShortDeck(), Piquet()]),
            betting=Betting(free_fold=rng.random() < 0.5),
            ante_first="big_blind_ante" in antes and rng.random() < 0.5,
            **antes,
        )
    except RulesError:
        return pick_rules(rng)


def pick_stacks(rng, rules):
    """Mostly too short for the forced bets or for a full raise."""
    depths = rng.choice([[2, 4, 4, 8], [4, 12, 30], [1, 3, 100]])
    seats = range(rng.randint(2, rules.max_players))
    stacks = [range(1, rng.choice(depths) * rules.big_blind + 2) for _ in seats]
    return [range(1, 9 * rules.big_blind)] * 2 + stacks[2:]


def pick_code(rng, legal):
    roll = rng.random()
    if roll < 0.12 and legal.can_fold:
        return -1
    if roll < 0.65 or not legal.can_raise:
        return 0
    least, most = rng.choice(legal.wagers)
    if roll < 0.9:
        return min(least + rng.choice([0, 0, 1, 2]) * legal.step, most)
    return most if roll < 0.96 else rng.randrange(least, most + 1, legal.step)


def action_of(code, legal):
    return Action.fold() if code < 0 else legal.bet_or_raise(code) if code else legal.check_or_call


def compare_choices(batch, legals, hands):
    rows = zip(batch.to_act, batch.to_call, batch.min_to, batch.max_to, strict=True)
    for hand, legal, row in zip(hands, legals, rows, strict=True):
        assert row == (hand.to_act, legal.to_call, legal.min_to, legal.max_to), story(hand)


def compare_the_rest(rng, batch, hands):
    rows = zip(*(getattr(batch, name).tolist() for name in BUFFERS), strict=True)
    for slot, (hand, (*row, live, boards)) in enumerate(zip(hands, rows, strict=True)):
        chips = list(hand.stacks), list(hand.bets)
        assert row == [hand.total_pot, STREETS.index(hand.street), hand.button, *chips], story(hand)
        assert {seat for seat, is_live in enumerate(live) if is_live} == set(hand.live)
        assert [card for card in boards[0] if card >= 0] == list(map(int, hand.board))
        if rng.random() < 0.02:
            assert batch.hand(slot).events == hand.events


def story(hand):
    return hand.rules, str(hand)


def try_an_illegal_action(rng, batch, hands, codes):
    slot = rng.randrange(len(hands))
    legal = hands[slot].legal_actions
    for code in -1, legal.min_to - 1, legal.max_to + 1:
        if action_of(code, legal) not in legal and not legal.discards:
            with pytest.raises(IllegalActionError, match=f"^slot {slot}: "):
                batch.step([*codes[:slot], code, *codes[slot + 1 :]])


def play_in_step(rng, batch, wanted, share=1):
    """Each ``Hand`` takes only its deal from the batch. Returns how many were played.

    Every choice and payoff is compared, and everything else in this share of the steps.
    """
    hands, played = [batch.hand(slot) for slot in range(len(batch))], 0
    while played < wanted:
        legals = [hand.legal_actions for hand in hands]
        compare_choices(batch, legals, hands)
        codes = [pick_code(rng, legal) for legal in legals]
        if rng.random() < share:
            compare_the_rest(rng, batch, hands)
            if rng.random() < 0.3:
                try_an_illegal_action(rng, batch, hands, codes)
        batch.step(array("q", codes))
        results = zip(hands, legals, codes, batch.done, batch.payoffs.tolist(), strict=True)
        for slot, (hand, legal, code, done, payoffs) in enumerate(results):
            hand.act(action_of(code, legal))
            assert done == hand.is_over, story(hand)
            assert payoffs == list(hand.payoffs) if done else not any(payoffs), story(hand)
            if done:
                hands[slot], played = batch.hand(slot), played + 1
    return played


def play_a_game(seed, hands=GAME, size=64, share=0.05):
    rng = random.Random(seed)
    rules = pick_rules(rng)
    batch = HandBatch(rules, pick_stacks(rng, rules), size, rng=seed, button="random")
    assert batch.engine == "kernel"
    return play_in_step(rng, batch, hands, share)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("hands", nargs="?", type=int, default=10_000_000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1000, help="of the first game")
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + -(-args.hands // GAME))
    played = 0
    with ProcessPoolExecutor(args.jobs) as pool:
        for games, hands in enumerate(pool.map(play_a_game, seeds), 1):
            played += hands
            if games % 50 == 0:
                print(f"{played:,} so far", flush=True)
    print(f"{played:,} hands of {len(seeds):,} games: the kernel and Hand agree")


if __name__ == "__main__":
    main()
