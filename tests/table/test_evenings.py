"""Every request at random, under all the house rules at once, beside a twin that is restored.

``python -m tests.table.test_evenings N`` plays N evenings.
"""

import json
import random
import sys
from dataclasses import dataclass

import pytest

from poker_rules import Action, PokerError, Rules, Setup, Table
from poker_rules.hand import Discarded, HoleCardsDealt
from poker_rules.rules import (
    BadBeat,
    Betting,
    BombPot,
    JackpotDrop,
    Kill,
    MatchTheStack,
    NoRatholing,
    Post,
    Rake,
    Rotation,
    Seating,
    SevenDeuce,
    Showdown,
    StandUp,
    Straddle,
    TimeRake,
    Transfer,
    Variant,
)

NAMES = "abcdef"


@dataclass(frozen=True)
class Moody:
    """Pays a seat before each deal, and fails in every hook at certain times."""

    def before_hand(self, state, table):
        self.on_time(dict(state), table)
        yield Transfer("gifts", max(table.seat_of.values()), 2)

    def on_time(self, state, table, *news):
        state["told"] = state.get("told", 0) + 1
        if news and (table.now or 0) % 5 == 1:
            raise RuntimeError

    after_hand = on_buy_in = on_leave = on_time


PLUGINS = {"Moody": Moody}
TABLE_RULES = [Kill(), StandUp(5), TimeRake(2), NoRatholing(), MatchTheStack(), BadBeat(), Moody()]
TABLE_RULES += [Rotation(["holdem", "crazy_pineapple", "omaha_hi_lo", "pineapple"], hands=1)]


def house(rng):
    entry = rng.choice(["free", "post", "post", "wait"])
    seating = {"button": rng.choice(["moving", "dead"]), "buy_button": entry == "post"}
    return Rules(
        *rng.choice([(1, 2), (2, 2), (2, 4)]),
        max_runs=2,
        rake=Rake(0.05),
        drops=[JackpotDrop(1)],
        bonuses=[SevenDeuce(3)],
        betting=Betting(chop=True),
        showdown=Showdown(rabbit_hunt=True),
        straddle=Straddle(position="either", restraddles=1),
        bomb_pot=BombPot(3, every=5, variant=Variant(hole_cards=4, must_play=2)),
        seating=Seating(entry=entry, max_players=6, min_buy_in=20, max_buy_in=60, **seating),
        table_rules=rng.sample(TABLE_RULES, rng.randint(0, 4)),
    )


def request(rng, table):
    seated = [name for name in table.seats if name]
    name, seat = rng.choice(seated or NAMES), rng.randrange(6)
    if len(seated) < 3 or rng.random() < 0.04:
        return "sit", (rng.choice(NAMES), rng.randint(20, 70), seat), {"post": rng.random() < 0.7}
    if table.hand and table.hand.can_chop and rng.random() < 0.8:
        return "chop", (table.names[rng.choice(table.hand.live)],), {}
    if table.to_act and rng.random() < 0.65:
        action = rng.choice([*table.legal_actions.choices(), table.legal_actions.default])
        return "act", (table.to_act, action), {"expected": table.last_event}
    if table.can_start_hand and rng.random() < 0.4:
        setups = [None, None, Setup(splash={"bar": 3}), Setup(posts=[Post(seat, live=4, dead=1)])]
        return "start_hand", (), {"setup": rng.choice(setups), "bomb_pot": rng.random() < 0.1}
    choice = rng.choice(["check_or_fold", "check", "call", "call_any", None])
    return rng.choice(
        [
            *(
                (verb, (name,), {})
                for verb in ("leave", "show", "straddle", "rabbit_hunt", "time_out")
            ),
            *[("act_in_advance", (name, choice), {}), ("act", (name, Action.run(2)), {})] * 3,
            *[("sit_in", (name,), {"post": rng.random() < 0.5})] * 2,
            *[("add_chips", (name, rng.choice([1, 20, 40])), {})] * 3,
            *[("tick", (rng.randrange(20_000),), {})] * 2,
            ("sit_out", (name,), {"at_big_blind": rng.random() < 0.5}),
            ("move", (name, seat), {}),
            ("correct_stack", (name, rng.randrange(40)), {}),
            ("close_account", (rng.choice(NAMES),), {}),
            ("void_hand", (), {}),
        ]
    )


def check_view(table, twin, name):
    view = table.view(name)
    assert json.loads(json.dumps(view.to_dict())) == twin.view(name).to_dict()
    for event in table.events_for(name):
        if isinstance(event, HoleCardsDealt | Discarded) and event.cards:
            assert table.names_at(event.number)[event.seat] == name


def evening(seed, requests):
    rng = random.Random(seed)
    table, closed = Table(house(rng), 6, rng=seed, keep_events=40), 0
    for _ in range(requests):
        if rng.random() < 0.01:
            table.rules = house(rng)
        save, last = table.to_json(), table.last_event
        twin = Table.from_json(save, plugins=PLUGINS)
        method, arguments, options = request(rng, table)
        try:
            answer = getattr(table, method)(*arguments, **options)
        except PokerError as error:
            assert table.to_json() == save
            json.dumps(error.to_dict())
            continue
        assert getattr(twin, method)(*arguments, **options) == answer
        if method == "close_account":
            closed += answer.net
        else:
            assert [event.number for event in answer] == [*range(last + 1, table.last_event + 1)]
        nets = sum(account.net for account in table.ledger.values()) + closed
        assert nets + table.rake + sum(table.accounts.values()) == 0
        if rng.random() < 0.2:
            check_view(table, twin, rng.choice([None, *table.ledger]))
    return table.hands_played


@pytest.mark.parametrize("seed", range(8))
def test_the_ledger_balances_a_refusal_changes_nothing_and_a_save_loses_nothing(seed):
    assert evening(seed, 150)


if __name__ == "__main__":
    print(sum(evening(seed, 300) for seed in range(int(sys.argv[1]))), "hands")
