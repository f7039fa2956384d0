"""Real views, events, actions and errors, of every kind that there is."""

import random
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

from poker_rules import Action, PokerError, Rules, Table
from poker_rules.rules import (
    Betting,
    JackpotDrop,
    Rake,
    Rotation,
    Seating,
    SevenDeuce,
    Showdown,
    StandUp,
    Straddle,
    Transfer,
)
from poker_rules.table import Break, Level, MultiTableTournament, Rebuys
from tests import strategies


@dataclass(frozen=True)
class HousePaysTheWinner:
    def transfers(self, outcome):
        return [Transfer("house", seat, 1) for seat in outcome.winners[:1]]


@dataclass
class Samples:
    #: Each with the ranking of its game.
    events: list = field(default_factory=list)
    #: Anything else that has a ``to_dict``.
    values: list = field(default_factory=list)

    def ask(self, request, *arguments, **options):
        try:
            answer = request(*arguments, **options)
        except PokerError as error:
            self.values.append(error)
        else:
            self.events += [(event, Rules().ranking) for event in answer]


@cache
def samples():
    found = Samples()
    for seed in range(60):
        _hand(found, random.Random(seed).choice)
    _cash_game(found, random.Random(1).choice)
    for seed in range(3):
        _tournament(found, seed)
    return found


def _hand(found, pick):
    rules = strategies.pick_club_rules(pick)
    hand = strategies.pick_deal(pick, rules).hand()
    while not hand.is_over:
        found.values += [hand.view(hand.to_act), hand.legal_actions]
        if isinstance(step := strategies.play_one_step(pick, hand), Action):
            found.values.append(step)
    with suppress(PokerError):
        hand.rabbit_hunt()
    found.values.append(hand.view(None))
    found.events += [(event, rules.ranking) for event in hand.events]


def _cash_game(found, pick):
    rules = Rules(
        max_runs=2,
        straddle=Straddle(),
        rake=Rake(0.05),
        drops=[JackpotDrop(1)],
        bonuses=[SevenDeuce(2), HousePaysTheWinner()],
        table_rules=[StandUp(2), Rotation(["holdem", "omaha_hi_lo", "pineapple"], hands=2)],
        betting=Betting(chop=True),
        showdown=Showdown(rabbit_hunt=True),
        seating=Seating(max_players=5, max_buy_in=60, entry="post"),
    )
    table, ask = Table(rules, rng=1, max_hands=60), found.ask
    while not table.is_over:
        name = pick("abcd")
        ask(table.sit, name, 40)
        errand = pick(["sit_out", "leave", "straddle", *["sit_in", "chop", "rabbit_hunt"] * 3])
        ask(getattr(table, errand), name)
        ask(*pick([(table.move, name, 4), (table.correct_stack, name, 30), (table.show, name)]))
        ask(table.act, name, Action.run(2))
        ask(table.act_in_advance, name, pick([None, None, "call_any"]))
        ask(table.add_chips, name, 10)
        if pick(range(40)) == 0:
            ask(table.void_hand)
            ask(table.sit_out, name, at_big_blind=True)
        if table.to_act and pick(range(4)):
            ask(table.act, table.to_act, strategies.pick_action(pick, table.legal_actions))
        elif table.to_act:
            ask(table.time_out, table.to_act)
        elif not table.is_over:
            ask(table.start_hand)
        found.values.append(table.view(name if name in table.ledger else None))

    table = Table(rules.replace(table_rules=[]), rng=1, button=0)
    for name in "abc":
        table.sit(name, 40)
    table.start_hand()
    for request in lambda: table.act("a", Action.fold()), lambda: table.chop("b"):
        ask(request)
        found.values.append(table.view("c"))
    ask(table.chop, "c")
    table.start_hand(hole_cards={"b": "7s2d"})
    ask(table.act, "b", Action.raise_to(6))
    while table.to_act:
        ask(table.time_out, table.to_act)
    table.rules = rules
    found.events.append((table.events[-1], rules.ranking))


def _tournament(found, seed):
    pick, ask = random.Random(seed).choice, found.ask
    game = MultiTableTournament(
        Rules(),
        [Level(5, 10, minutes=1.5), Break(1), Level(10, 20, ante=2)],
        seats=3,
        rebuys=Rebuys(100, last_level=1, add_on=50),
        bounty=10,
        progressive=True,
        rng=seed,
    )
    for name in "abcdefghij":
        ask(game.sit, name, 100)
    game.prizes = [50, 30, 20, 10]
    found.events.append((game.events_for("a")[-1], Rules().ranking))
    ask(game.close_registration)
    for now in range(0, 10_000, 10):
        ask(game.start_hands, now=now)
        while game.to_act:
            view = game.view(game.to_act[0])
            found.values += [view, view.clock, view.tournament]
            ask(game.act, view.name, strategies.pick_action(pick, view.legal_actions))
        for name in game.to_rebuy:
            ask(pick([game.rebuy, game.decline_rebuy]), name)
        if seed and len(game.stacks) <= 3 and not game.is_over:
            ask(game.end_on_deal, game.propose_deal())
        if game.is_over:
            break
    found.values.append(game.view("a"))
