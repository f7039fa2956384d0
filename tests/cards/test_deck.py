import hashlib
import math
import os
import random
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from poker_rules.cards import CardError
from poker_rules.cards._deck import below, generator, shuffled

DECK = range(52)


class Scripted(random.Random):
    def __init__(self, numbers):
        super().__init__()
        self.numbers = iter(numbers)

    def getrandbits(self, bits):
        return next(self.numbers)


def test_known_answers_never_change():
    assert shuffled(DECK, 9, 7) == [31, 21, 49, 32, 35, 4, 20, 44, 6]
    assert shuffled(DECK, 9, -7) == [0, 41, 3, 40, 34, 51, 9, 14, 28]
    assert shuffled(DECK, 9, random.Random(7)) == [4, 35, 6, 50, 19, 20, 33, 25, 41]
    assert generator(7).getrandbits(32) == 505049821


def test_a_seed_is_the_blake2_hash_of_its_hexadecimal_digits():
    number = int.from_bytes(hashlib.blake2b(b"ff 0 0").digest()[:3])
    assert number < 2**24 // (52 * 51) * (52 * 51)
    first, second = number % 52, number // 52 % 51
    assert shuffled(DECK, 2, 255) == [first, second + (second >= first)]


def test_each_number_below_the_count_of_draws_gives_another_draw():
    draws = [tuple(shuffled(range(6), 4, Scripted([number]))) for number in range(360)]
    assert sorted(draws) == list(permutations(range(6), 4))


def test_the_incomplete_last_run_of_numbers_is_drawn_again():
    last_fair = 2**16 // 52 * 52 - 1
    assert below(52, Scripted([last_fair, 3])) == 51
    assert below(52, Scripted([last_fair + 1, 2**16 - 1, 3])) == 3


@pytest.mark.parametrize("size", [0, 1, 2, 5, 36, 51, 52, 53])
def test_every_size_of_draw_follows_the_digits_and_rejects_the_last_run(size):
    rng = random.Random(size)
    for count in range(size + 1):
        limit = math.perm(size, count)
        beyond = 256 ** (limit.bit_length() // 8 + 2)
        fair = beyond // limit * limit
        unfair = [fair, beyond - 1] if fair < beyond else []
        for number in 0, fair - 1, rng.randrange(fair):
            drawn = shuffled(range(size), count, Scripted([*unfair, number]))
            left, place_value, read_back = list(range(size)), 1, 0
            for card in drawn:
                read_back += left.index(card) * place_value
                place_value *= len(left)
                left.remove(card)
            assert (len(drawn), read_back) == (count, number % limit)


@pytest.mark.parametrize("rng", [None, generator(1)], ids=["a seed a deal", "one generator"])
def test_every_card_is_as_likely_in_every_position(rng):
    deals = 10_400
    seen = Counter(
        pair for seed in range(deals) for pair in enumerate(shuffled(DECK, 52, rng or seed))
    )
    expected = deals / 52
    squares = sum((seen[place, card] - expected) ** 2 for place in DECK for card in DECK)
    chi_squared, freedom = squares / expected * 51 / 52, 51 * 51
    assert abs(chi_squared - freedom) < 4 * math.sqrt(2 * freedom)


def test_distinct_seeds_give_distinct_streams():
    seeds = [*range(-300, 300), 2**64, -(2**64), 2**64 + 7, 10**5000]
    assert len({tuple(shuffled(DECK, 20, seed)) for seed in seeds}) == len(seeds)
    assert len({generator(seed).random() for seed in seeds}) == len(seeds)
    assert shuffled(DECK, 20, np.int64(7)) == shuffled(DECK, 20, 7)


def test_a_seed_can_shuffle_more_than_one_hash_holds():
    tails = {tuple(shuffled(range(500), 500, seed)[-3:]) for seed in range(20)}
    assert len(tails) == 20


def test_the_default_source_is_the_operating_systems(monkeypatch):
    assert isinstance(generator(None), random.SystemRandom)
    assert shuffled(DECK, 20, None) != shuffled(DECK, 20, None)
    monkeypatch.setattr(os, "urandom", bytes)
    assert shuffled(DECK, 20, None) == list(range(20))


def test_the_global_generator_is_left_alone():
    before = random.getstate()
    for rng in (None, 7, random.Random(7)):
        shuffled(DECK, 20, rng)
        generator(rng).random()
    assert random.getstate() == before


@pytest.mark.parametrize("rng", [True, 1.0, "7", b"7", random, np.array([1, 2])])
def test_other_sources_of_chance_are_refused(rng):
    for use in (generator, lambda rng: shuffled(DECK, 0, rng)):
        with pytest.raises(CardError, match="rng must be"):
            use(rng)


@pytest.mark.parametrize("make", [np.random.default_rng, np.random.RandomState])
def test_a_numpy_generator_is_drawn_from(make):
    rng, twin = make(7), make(7)
    deals = [shuffled(DECK, 20, rng) for _ in range(50)]
    assert deals == [shuffled(DECK, 20, twin) for _ in range(50)]
    assert len(set(map(tuple, deals))) == 50
    assert generator(rng).random() == generator(twin).random() != generator(rng).random()


def test_no_more_cards_are_drawn_than_there_are():
    with pytest.raises(CardError, match="53 cards from 52"):
        shuffled(DECK, 53, 7)
