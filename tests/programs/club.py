"""A club's back end for a tournament, as a user would write it. Its clients see only the wire."""

import json
import random
from dataclasses import dataclass, field

from poker_rules import Action, Event, PokerError, Rules
from poker_rules.table import MultiTableTournament, Rebuys, blind_schedule, prize_schedule
from poker_rules.wire import ActionRequestDict, EventDict, PokerErrorDict, TableViewDict

CHIPS, ENTRY, BOUNTY = 1500, 100, 20


@dataclass
class Screen:
    view: TableViewDict
    log: list[EventDict] = field(default_factory=list)
    errors: list[PokerErrorDict] = field(default_factory=list)
    knockouts: int = 0
    seen: int = 0

    def show(self, events: list[EventDict], view: TableViewDict) -> None:
        self.log += events
        self.view, self.seen = view, view["last_event"]
        for event in events:
            if event["type"] == "eliminated":
                self.knockouts += view["name"] in event["by"]

    def press(self, luck: float) -> ActionRequestDict:
        """A careless player, who does not look at which buttons are lit."""
        if luck < 0.4:
            return {"kind": "all_in"}
        return {"kind": "check" if luck < 0.7 else "fold"}


class Club:
    def __init__(self, players: int, seed: int) -> None:
        self.event = MultiTableTournament(
            Rules.preset("tda_tournament"),
            blind_schedule(players, CHIPS, 60, antes=True, break_every=20),
            rebuys=Rebuys(CHIPS, last_level=1, limit=1),
            late_registration=1,
            bounty=BOUNTY,
            progressive=True,
            prizes=prize_schedule(players, ENTRY * players),
            rng=seed,
        )
        self.screens: dict[str, Screen] = {}

    def register(self, name: str) -> None:
        events = self.event.sit(name, CHIPS)
        self.screens[name] = Screen(self.event.view(name).to_dict())
        self.publish(events)

    def publish(self, events: tuple[Event, ...]) -> None:
        for name in self.event.to_notify(since=events[0].number - 1) if events else ():
            screen = self.screens[name]
            news = [each.to_dict() for each in self.event.events_for(name, since=screen.seen)]
            screen.show(json.loads(json.dumps(news)), self.event.view(name).to_dict())

    def obey(self, name: str, request: ActionRequestDict) -> None:
        screen = self.screens[name]
        try:
            self.publish(self.event.act(name, Action.from_dict(request), expected=screen.seen))
        except PokerError as error:
            screen.errors.append(error.to_dict())

    def restart(self) -> None:
        self.event = MultiTableTournament.from_json(self.event.to_json())


def evening(players: int, seed: int) -> Club:
    club, luck, now = Club(players, seed), random.Random(seed).random, 0
    for number in range(players):
        club.register(f"member {number}")
    while not club.event.is_over:
        now += 10
        club.publish(club.event.start_hands(now=now))
        for name, screen in club.screens.items():
            tournament = screen.view["tournament"]
            if screen.view["to_act"] == name:
                club.obey(name, screen.press(luck()))
            elif tournament and name in tournament["to_rebuy"]:
                club.publish(club.event.rebuy(name) if luck() < 0.3 else club.event.time_out(name))
        if now % 50 == 0:
            club.restart()
    return club
