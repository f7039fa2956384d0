"""A state machine over a tournament's requests, legal and not, with saves between the steps.

    python -m tests.table.tournaments.machine FIRST COUNT

It keeps its own account of who holds what, from the events alone.
"""

import random
import sys
from collections import Counter
from math import ceil

from poker_rules import Action, FixedLimit, PokerError, Rules, Tournament
from poker_rules.hand import Discarded, HandEnded, HoleCardsDealt, Shown
from poker_rules.rules import Betting, BombPot, Rotation, Seating, SevenDeuce, Showdown
from poker_rules.table import (
    Arrived,
    Break,
    ChipsAdded,
    Departed,
    Eliminated,
    HandVoided,
    Left,
    Level,
    MultiTableTournament,
    NewHand,
    Rebuys,
    SatDown,
    StackCorrected,
)
from tests.strategies import pick_action

RULES = [
    Rules(),
    Rules.preset("tda_tournament"),
    Rules.preset("tda_tournament", limit=FixedLimit(capped_until_final_two=True)),
    Rules.preset("omaha_hi_lo", max_runs=2, seating=Seating(button="dead", max_players=6)),
    Rules.preset("short_deck"),
    Rules(bomb_pot=BombPot(10, every=3), betting=Betting(absent_all_in_folds=True, chop=True)),
    Rules(bonuses=[SevenDeuce(40)], showdown=Showdown(rabbit_hunt=True)),
    Rules(table_rules=[Rotation(["crazy_pineapple", "holdem"], hands=2)]),
]
SCHEDULES = [
    [Level(5, 10, hands=2), Level(10, 20, ante=2, hands=2), Level(30, 60)],
    [Level(5, 10, minutes=3), Break(0.2), Level(20, 40, big_blind_ante=40)],
]
ERRANDS = "sit_out sit_in sit_in show rabbit_hunt chop time_out rebuy add_on decline_rebuy"


class Machine:
    def __init__(self, seed):
        self.pick = pick = random.Random(seed).choice
        self.many, self.seats = pick([True, True, True, False]), pick([2, 3, 3, 4, 5])
        self.bounty = pick([0, 7, 100])
        terms = {
            "seats": self.seats if self.many else 6,
            "rng": seed,
            "prizes": [51, 30, 20, 9, 4][: pick(range(6))],
            "rebuys": pick([None, Rebuys(60, last_level=1, limit=2, add_on=90)]),
            "reentries": pick([0, 1]),
            "late_registration": pick([None, 0, 1]),
            "bounty": self.bounty,
            "progressive": bool(self.bounty) and pick([False, True]),
        }
        self.final = self.seats + pick([0, 0, 1])
        if self.many:
            terms.update(final_table=self.final, bubble=pick([0, 1, 3]))
        kind = MultiTableTournament if self.many else Tournament
        self.game = kind(pick(RULES), pick(SCHEDULES), **terms)
        self.names = list("abcdefghijklm"[: pick([4, 7, 13]) if self.many else 7])
        self.now, self.entries, self.started = 0, 0, False
        self.chips, self.leavers, self.in_hand = {}, set(), set()
        for name in self.names[:-2]:
            self.step("sit", name, pick([9, 60, 60, 200]))

    @property
    def tables(self):
        return self.game.tables if self.many else {1: self.game}

    def run(self, steps):
        for _ in range(steps):
            self.now += 5
            self.step(*self.request(), restore=self.pick(range(4)) == 0)
        while not self.game.is_over:
            self.now += 30
            self.step(*self.progress())
        self.check_result()
        self.step(*self.request(), restore=True)

    def progress(self):
        game, pick = self.game, self.pick
        if turns := [table.to_act for table in self.tables.values() if table.to_act]:
            name = pick(turns)
            return "act", name, pick_action(pick, game.view(name).legal_actions)
        if game.to_rebuy:
            return pick(["rebuy", "decline_rebuy", "time_out"]), pick(game.to_rebuy)
        if game.clock.paused:
            return "resume", self.now
        if not self.started and len(self.chips) < 2:
            return "sit", pick(self.names), 60
        return "start_hands" if self.many else "start_hand", {"now": self.now}

    def request(self):
        game, pick = self.game, self.pick
        name = pick(self.names)
        if pick(range(3)) and not game.is_over:
            return self.progress()
        deal = {} if game.is_over or pick(range(9)) else game.propose_deal()
        return pick(
            [
                *[(errand, name) for errand in ERRANDS.split()],
                *[("start_hands" if self.many else "start_hand", {"now": self.now})] * 5,
                *[("sit", name, 60), ("leave", name)] * 2,
                *[("act_in_advance", name, each) for each in ("check_or_fold", "call", "call_any")],
                ("act", name, pick([Action.all_in(), Action.run(2), Action.raise_to(1), "fold"])),
                ("void_hand", pick([*self.tables, 0])) if self.many else ("void_hand",),
                (pick(["pause", "resume", "resume", "tick", "skip"]), self.now),
                ("set_clock", self.now, {"level": pick([1, 2, 9])}),
                ("correct_stack", name, pick([0, 35])),
                pick([("end_on_deal", deal, {}), ("close_registration",), ("rebuy", None)]),
            ]
        )

    def step(self, method, *arguments, restore=False):
        options = arguments[-1] if arguments and isinstance(arguments[-1], dict) else None
        arguments, options = (arguments, {}) if options is None else (arguments[:-1], options)
        before = self.game.to_json() if restore else None
        games = [self.game, *([type(self.game).from_json(before)] if restore else [])]
        since, answers = self.game.last_event, []
        onlooker = self.game.view() if method == "act_in_advance" else None
        for game in games:
            try:
                answers.append(getattr(game, method)(*arguments, **options))
            except PokerError as error:
                answers.append(error.code)
                assert before in (None, restore and game.to_json())
                assert game.last_event == since
        assert answers[0] == answers[-1]
        if restore:
            assert games[0].to_json() == games[1].to_json()
            name = self.pick([None, *self.game.entrants])
            assert games[0].view(name) == games[1].view(name)
        if isinstance(events := answers[0], tuple):
            assert [event.number for event in events] == [*range(since + 1, game.last_event + 1)]
            if method == "leave":
                self.leavers.add(arguments[0])
            if onlooker and not events:
                assert self.game.view() == onlooker
            self.follow(events)
            self.check_tables()
            if restore:
                self.check_streams(since, events)
        # The first has kept the events of earlier hands, so both are played on in turn.
        self.game = self.pick(games)

    def follow(self, events):
        chips = self.chips
        for event in events:
            match event:
                case SatDown(name=name):
                    assert name not in chips
                    chips[name] = event.chips
                    self.entries += 1
                    self.leavers.discard(name)
                case Left(name=name):
                    assert (self.started, chips.pop(name)) == (False, event.chips)
                    self.entries -= 1
                case ChipsAdded(name=name):
                    chips[name] += event.chips
                case StackCorrected(name=name):
                    chips[name] = event.chips
                case NewHand(names=names):
                    assert not self.in_hand & set(names)
                    self.in_hand |= set(filter(None, names))
                    self.started = True
                case HandEnded():
                    for name, won in zip(self.game.names_at(event.number), event.payoffs):  # noqa: B905
                        self.in_hand.discard(name)
                        chips.update({name: chips[name] + won} if name else {})
                case HandVoided():
                    playing = (table.names for table in self.tables.values() if table.to_act)
                    self.in_hand = {name for names in playing for name in names if name}
                case Departed(name=name) | Arrived(name=name):
                    assert name not in self.in_hand
                    assert chips[name] == getattr(event, "chips", chips[name]) > 0
                case Eliminated(name=name):
                    assert not chips.pop(name) or name in self.leavers

    def check_tables(self):
        game, held = self.game, Counter()
        for table in self.tables.values():
            for seat in filter(None, table.view().seats):
                assert seat.name not in held
                began = table.hand.starting_stacks[seat.seat] if table.to_act else 0
                held[seat.name] = (began or seat.stack) + seat.adding
        assert dict(held) == self.chips
        view = game.view().tournament
        assert (view.chips_in_play, view.entries) == (held.total(), self.entries)
        sizes = [len(table.stacks) for table in self.tables.values()]
        void = any(table.button is not None and not table.hand for table in self.tables.values())
        if self.many and not (game.to_act or void or 0 in held.values() or game.is_over):
            final = self.started and len(held) <= self.final
            assert max(sizes) - min(sizes) <= 1
            assert len(sizes) == (1 if final else max(1, ceil(len(held) / self.seats)))

    def check_streams(self, since, events):
        game, told = self.game, set()
        dealt = [each for each in events if isinstance(each, HoleCardsDealt | Discarded)]
        for name in None, *game.entrants:
            stream = game.events_for(name, since=since)
            numbers = [event.number for event in stream]
            assert numbers == sorted(set(numbers))
            told.update([name] if stream and name else [])
            own = [each for each in dealt if game.names_at(each.number)[each.seat] == name]
            secret = (each for each in stream if isinstance(each, HoleCardsDealt | Discarded))
            assert [each for each in secret if each.cards] == own
            view = game.view(name)
            shown = [each for each in view.hand.events if type(each) is Shown] if view.hand else []
            for seat, cards in enumerate(view.hand.hole_cards if view.hand else ()):
                public = {card for each in shown if each.seat == seat for card in each.cards}
                assert set(cards) <= public or view.names[seat] == name
        if self.many:
            assert set(game.to_notify(since=since)) == told

    def check_result(self):
        game = self.game
        assert sorted(each.name for each in game.standings) == sorted(game.entrants)
        places = [each.place for each in game.standings]
        assert places == [1 + sum(other < place for other in places) for place in places]
        assert all(game.entrants[name].place == place for place, name, _ in game.standings)
        pool = sum(game.prizes[: len(places)]) + self.bounty * self.entries
        assert sum(game.winnings.values()) == pool
        assert game.standings[0].chips == max(self.chips.values()) > 0


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    for seed in range(first, first + count):
        try:
            Machine(seed).run(200)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    print(f"{count} tournaments held.")
