"""How long tournaments last on ``blind_schedule``, as a share of the minutes asked for.

Usage: python -m benchmarks.schedule_lengths [GAMES]

It fails if a median is off by more than a third.
"""

import statistics
import sys

from poker_rules import Category, Rules, Tournament, evaluate
from poker_rules.table import blind_schedule

GAMES = (2, 1500, 60), (4, 1000, 60), (6, 5000, 120), (9, 10_000, 240)
SHORT_STACK = 10  # big blinds


def steady(game):
    """Plays about a third of its hands, bets a pair, and goes all-in when short."""
    hand, legal = game.hand, game.legal_actions
    cards, big = hand.hole_cards[hand.to_act], hand.rules.big_blind
    stack = hand.starting_stacks[hand.to_act]
    if hand.board:
        made = evaluate(cards + hand.board).category
        paired = len({card.rank for card in hand.board}) < len(hand.board)
        strong = made >= Category.TWO_PAIR + paired
        fair = made >= Category.ONE_PAIR + paired
    else:
        low, high = sorted(card.rank for card in cards)
        strong = low >= 12 or low == high >= 9
        fair = low == high or high == 14 or low >= 9
        if fair and stack <= SHORT_STACK * big:
            return legal.bet_or_raise(legal.max_to) if legal.can_raise else legal.check_or_call
    if fair and legal.can_raise and max(hand.bets) <= (0 if hand.board else big):
        return legal.pot_wager(0.6)
    if strong or (fair and legal.to_call <= stack / 5) or legal.to_call < big:
        return legal.check_or_call
    return legal.check_or_fold


def share_of_time(players, chips, minutes, *, hands_an_hour, seed):
    game = Tournament(Rules(), blind_schedule(players, chips, minutes), rng=seed)
    for seat in range(players):
        game.sit(f"player {seat}", chips)
    while not game.is_over:
        game.start_hand(now=game.hands_played * 3600 / hands_an_hour)
        while game.to_act:
            game.act(game.to_act, steady(game))
    return game.hands_played * 60 / hands_an_hour / minutes


def main(games=30):
    medians = []
    print("players  chips  minutes  hands an hour  median  middle 80%")
    for pace in 30, 75:
        for players, chips, minutes in GAMES:
            shares = [
                share_of_time(players, chips, minutes, hands_an_hour=pace, seed=seed)
                for seed in range(games)
            ]
            tenths = statistics.quantiles(shares, n=10)
            spread = f"{tenths[4]:6.0%}  {tenths[0]:.0%} to {tenths[8]:.0%}"
            print(f"{players:7} {chips:6} {minutes:8} {pace:14}  {spread}")
            medians.append(tenths[4])
    return int(any(abs(median - 1) > 1 / 3 for median in medians))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
