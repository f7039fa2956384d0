"""Any hand that the engine plays, in any format that accepts it, audits ok with its rules and none.

python -m tests.history.round_trips [FIRST_SEED] [COUNT]
"""

import random
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from poker_rules import Setup
from poker_rules.hand import IllegalActionError, Post
from poker_rules.history import HistoryError, frames, parse, record, to_phh, to_pokerstars
from poker_rules.rules import Kill, Rotation
from poker_rules.rules._internal import dealt_under
from poker_rules.validation import audit
from tests import strategies


def played(seed):
    """A house's rules, and a finished hand that one of its tables could have dealt."""
    pick = random.Random(seed).choice
    house = pick((strategies.pick_plain_rules, strategies.pick_rules, strategies.pick_club_rules))(
        pick
    )
    if pick(strategies.SELDOM):
        table_rules = pick(([Kill()], [Kill(half=True)], [Rotation(["holdem", "omaha_hi_lo"])]))
        house = strategies.with_each(house, [{"table_rules": table_rules}])
    deal = strategies.pick_deal(pick, rules := pick(dealt_under(house)))
    if rules.min_bet != house.min_bet:
        killer = pick([seat for seat, stack in enumerate(deal.stacks) if stack])
        blind = 2 * rules.big_blind
        deal = replace(deal, setup=Setup(posts=[Post(killer, live=blind)], to_call=blind))
    elif pick(range(10)) == 0:
        deal = replace(deal, setup=replace(deal.setup or Setup(), splash={"house": 10}))
    hand = deal.hand()
    while not hand.is_over:
        if hand.can_chop:
            hand.chop()
        else:
            with suppress(IllegalActionError):  # a wager in a restriction's gap
                strategies.play_one_step(pick, hand)
    return house, hand


def check(seed):
    """Return how the room text went: ``"written"``, or the reason why it was refused."""
    house, hand = played(seed)
    history = record(hand, currency="USD" if seed % 2 else None)
    nets = [net for net, stack in zip(hand.payoffs, hand.starting_stacks, strict=True) if stack]
    due = {name: history.amount(net) for name, net in zip(history.players, nets, strict=True)}
    copies, outcome = [history], "written"
    seen = history.seen_by(0) if seed % 3 == 0 and not house.bonuses else history
    copies += parse(to_phh(seen), plugins=strategies.PLUGINS)
    try:
        copies += parse(to_pokerstars(seen))
    except HistoryError as error:
        if error.code != "inexpressible":
            raise
        outcome = error.reason
    for form, copy in enumerate(copies):
        for rules, fixed in (None, False), (house, False), (house, True):
            report = audit(copy, rules, fixed_stakes=fixed)
            assert report.status == "ok", (
                form,
                bool(rules),
                fixed,
                report.reason,
                *report.violations,
            )
            assert dict(zip(report.players, report.net, strict=True)) == due
        *_, last = frames(copy)
        ends = zip(copy.players, copy.seats, copy.stacks, strict=True)
        assert {name: copy.amount(last.stacks[seat] - start) for name, seat, start in ends} == due
        assert last.pot == 0
    return outcome


def main(first=0, count=10_000):
    outcomes = Counter()
    for seed in range(first, first + count):
        try:
            outcomes[check(seed).partition("=")[0]] += 1
        except Exception as error:
            outcomes["FAILED"] += 1
            print(seed, repr(error), flush=True)
    print(*(f"{times:7} {outcome}" for outcome, times in outcomes.most_common(20)), sep="\n")
    return outcomes["FAILED"] > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
