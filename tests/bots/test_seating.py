"""The order in which a match's bots are listed gives none of them an edge."""

import math
from collections import Counter
from itertools import permutations

import pytest

from poker_rules import Rules
from poker_rules.bots import always_call, play_match, random_bot
from poker_rules.rules import BombPot

from .players import folder, opener, shover


def seatings(players, hands, **options):
    """For each hand, whether it was a bomb pot, and the bots' numbers by seat."""
    seen = []

    class Sitter:
        def __init__(self, number):
            self.number = number

        def __call__(self, view):
            return folder(view)

        def hand_ended(self, view):
            if view.seat == 0:
                seen.append((view.setup.bomb_pot, []))
            seen[-1][1].append(self.number)

    play_match([Sitter(number) for number in range(players)], hands, **options)
    return [(bomb_pot, tuple(seats)) for bomb_pot, seats in seen]


@pytest.mark.parametrize("duplicate", [False, True])
def test_two_copies_of_a_bot_tie_whoever_sits_between(duplicate):
    result = play_match([opener, opener, folder], 60, duplicate=duplicate)
    assert result.scores["opener-1"].chips == result.scores["opener-2"].chips


@pytest.mark.parametrize("duplicate", [False, True])
def test_reordering_the_bots_changes_no_result_where_cards_do_not_matter(duplicate):
    def defender(view):
        return shover(view) if view.seat == view.big_blind_seat else folder(view)

    def button_raiser(view):
        return opener(view) if view.seat == view.button else folder(view)

    results = [
        {
            name: score.chips
            for name, score in play_match(bots, 24, duplicate=duplicate).scores.items()
        }
        for bots in permutations([opener, defender, button_raiser, folder])
    ]
    assert all(result == results[0] for result in results)
    assert len(set(results[0].values())) > 2


@pytest.mark.parametrize("duplicate", [False, True])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_every_seating_comes_up_once_before_any_repeats(players, duplicate):
    seen = seatings(players, math.factorial(players), duplicate=duplicate)
    assert sorted(seats for _, seats in seen) == sorted(permutations(range(players)))


def test_in_a_short_match_every_seating_is_as_likely():
    first = Counter(seatings(3, 1, rng=seed)[0] for seed in range(600))
    # 100 each, give or take 9.
    assert len(first) == 6
    assert all(65 < count < 135 for count in first.values())


def test_at_a_full_table_everyone_has_every_neighbour_equally_often():
    seen = seatings(10, 90, rng=1)
    neighbours = Counter(seats[(seats.index(0) + 1) % 10] for _, seats in seen)
    assert neighbours == dict.fromkeys(range(1, 10), 10)


@pytest.mark.parametrize("every", [1, 2, 3, 4, 6])
@pytest.mark.parametrize("players", [2, 3, 6])
def test_everyone_has_every_position_equally_often_in_bomb_pots_and_out(players, every):
    seen = seatings(players, players * every, rules=Rules(bomb_pot=BombPot(4, every=every)))
    for bomb_pot, times in (True, 1), (False, every - 1):
        places = Counter(
            pair for kind, seats in seen if kind == bomb_pot for pair in enumerate(seats)
        )
        assert all(places[seat, bot] == times for seat in range(players) for bot in range(players))


@pytest.mark.parametrize(
    ("options", "chips"),
    [
        ({}, 103),
        ({"duplicate": True}, -62),
        ({"rules": Rules(bomb_pot=BombPot(4, every=3))}, 79),
    ],
)
def test_heads_up_a_seed_gives_what_it_gave_in_1_0_0(options, chips):
    assert (
        play_match([random_bot, always_call], 51, rng=9, **options).scores["random_bot"].chips
        == chips
    )
