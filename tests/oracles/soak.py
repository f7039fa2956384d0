"""Play many hands under random rule sets, with the invariants on.

    python -m tests.oracles.soak --hands 1000000 --jobs 2

The rule sets are by turns hold'em, other flop games, club games with drops and restrictions, and
those with table rules. Every finished hand goes through the invariants of ``check_rules``, which
follow its chips and turns event by event and work out its pots and winners afresh. One hand in
twenty is also probed at each turn, another is judged by the tests' referee, and the first of each
rule set is put through every property of the test suite. Then ``check_rules`` itself plays single
hands and evenings, and must find no fault.
"""

import argparse
import random
import sys
import traceback
from collections import Counter
from multiprocessing import Pool

from poker_rules.validation import check_rules
from poker_rules.validation._search._invariants import check_result, check_turn
from tests.hand import properties
from tests.strategies import (
    pick_club_rules,
    pick_deal,
    pick_evening_rules,
    pick_rules,
    pick_variant_rules,
    play_one_step,
)

HANDS_PER_RULE_SET = 200
HANDS_CHECKED = 30
KINDS = pick_rules, pick_variant_rules, pick_club_rules, pick_evening_rules


def play(deal, probe):
    pick, hand = random.Random(deal.seed).choice, deal.hand()
    for decisions in range(properties.ENDLESS):
        if hand.is_over:
            check_result(hand, deal.manual_showdown)
            return hand, decisions
        if probe:
            check_turn(hand)
        play_one_step(pick, hand)
    raise AssertionError("the hand does not end")


def soak(job):
    """Play one rule set. Return what its hands came to, and the faults."""
    seed, hands = job
    pick = random.Random(seed).choice
    rules, tally, faults = KINDS[seed % len(KINDS)](pick), Counter({"rule sets": 1}), []
    for number in range(hands):
        deal = pick_deal(pick, rules)
        tally["hands"] += 1
        try:
            hand, decisions = play(deal, probe=number % 20 == 2)
            if number % 20 == 1:
                properties.every_turn_pot_and_payment_is_the_referees(deal)
            if number == 0:
                for holds in properties.OF_A_HAND:
                    holds(deal)
                if not rules.table_rules:  # the referee knows only one hand
                    properties.a_restored_table_plays_on_as_the_referee_rules(deal)
        except Exception:
            faults.append(f"rule set {seed}: {deal}\n{traceback.format_exc()}")
            continue
        pots = hand.pots
        tally["decisions"] += decisions
        tally["hands with a side pot"] += len(pots) > 1
        tally["hands with a tie"] += any(len(won) > 1 for p in pots for won in p.awards_by_board)
        tally["hands with several boards"] += len(hand.boards) > 1
        tally["hands with a rake"] += hand.rake > 0
        tally["hands with a bounty"] += any(hand.bonuses)
        tally["hands with a low"] += any(s.half == "low" for pot in pots for s in pot.shares)
        tally["hands with a drop"] += any(pot.drop for pot in pots)
    report = check_rules(rules, hands=HANDS_CHECKED, rng=seed)
    tally["evenings under table rules" if rules.table_rules else "other evenings"] += (
        report.evenings
    )
    tally.update(f"warnings of {each.check.rpartition(': ')[2]}" for each in report.warnings)
    faults += (f"rule set {seed}: {rules!r}\n{failure}" for failure in report.failures)
    return tally, faults


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hands", type=int, default=1_000_000)
    parser.add_argument("--first", type=int, default=0, help="the first rule set's seed")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    sizes = (min(left, HANDS_PER_RULE_SET) for left in range(args.hands, 0, -HANDS_PER_RULE_SET))
    total = Counter()
    with Pool(args.jobs) as pool:
        for tally, faults in pool.imap(soak, enumerate(sizes, args.first)):
            total.update(tally, faults=len(faults))
            for fault in faults:
                print(fault, flush=True)
            if total["hands"] % 100_000 == 0:
                print(f"{total['hands']:,} hands, {total['faults']} faults so far", file=sys.stderr)
    for label, count in total.items():
        print(f"{count:>11,}  {label}")
    return 1 if total["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())
