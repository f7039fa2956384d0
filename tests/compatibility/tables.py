"""One seeded table or tournament, with its requests told as a stream of observations.

What 1.0.0 got wrong is never asked for: a change of seat where entry is not free, a bomb pot's
button, a top-up below the least buy-in, leaving a tournament in mid-hand, a name used twice, and
a clock that runs backwards.
"""

from dataclasses import replace

from poker_rules import Action, FixedLimit, NoLimit, Phase, PokerError, PotLimit, Table, Tournament
from poker_rules.table import Break, Level

from . import draws
from .fields import attempt, event_dicts, kept, known_events

REQUESTS = 100


def cash_table(draw, entry="free"):
    rules = draws.rules(draw)
    least, most = draw((None, None), (None, None), (rules.big_blind * 2, rules.big_blind * 50))
    seating = replace(rules.seating, entry=entry, min_buy_in=least, max_buy_in=most)
    return Table(rules.replace(seating=seating), max_hands=draw(None, None, 8), **_options(draw))


def table_with_entry(draw):
    return cash_table(draw, draw("post", "wait"))


def tournament(draw):
    rules = draws.rules(draw).replace(rake=None, cap=None, min_bet=None)
    small, big = rules.small_blind, rules.big_blind
    length = draw({"minutes": 5}, {"hands": 2})
    levels = [
        Level(small * n, big * n, ante=rules.ante, big_blind_ante=rules.big_blind_ante, **length)
        for n in (1, 2, 4)
    ]
    if "minutes" in length:
        levels.insert(1, Break(1))
    limit = draw(NoLimit(), PotLimit(), FixedLimit())
    return Tournament(rules.replace(limit=limit), levels, **_options(draw))


def _options(draw):
    seats = draw(2, 3, 4, 6, 6, 9)
    return {"seats": seats, "button": draw(None, 1), "rng": draw.below(2**32), "keep_events": 8}


def opened(new_game, number):
    draw = draws.Draw(f"{new_game.__name__} {number}")
    return Evening(new_game(draw), draw)


class Evening:
    """Makes requests of a game, knowing only what the game shows."""

    def __init__(self, game, draw, now=0):
        self.game, self.draw, self.now = game, draw, now
        self.is_cash = isinstance(game, Table)

    def play(self, requests=REQUESTS):
        draw = self.draw
        for _ in range(requests):
            if self.game.is_over:
                break
            self.now += draw.below(20)
            method, *arguments = self._request()
            options = arguments.pop() if arguments and type(arguments[-1]) is dict else {}
            answer = attempt(getattr(self.game, method), *arguments, **options)
            yield method, answer if isinstance(answer, PokerError) else known_events(answer)
            if draw.one_in(25):
                yield from self._look()
            if draw.one_in(50):
                self.game = type(self.game).from_json(self.game.to_json())
        yield "end", self.game

    def _look(self):
        game, draw = self.game, self.draw
        asked = game.hand and game.hand.phase is Phase.CONSENT
        name = game.to_act if asked else draw(None, *game.ledger)
        view = game.view(name)
        yield "view", view if draw.one_in(2) else kept(view.to_dict(), "table")
        yield "events", event_dicts(known_events(game.events_for(name))[-2:])

    def _request(self):
        game, draw = self.game, self.draw
        seated = [name for name in game.seats if name]
        if len(seated) < min(3, len(game.seats)) and (self.is_cash or not game.hands_played):
            return self._arrival()
        name = draw(*seated)
        if draw.one_in(12 if game.to_act else 2):
            return self._errand(name)
        if game.to_act:
            return "act", game.to_act, draws.action(draw, game.hand.phase, game.legal_actions)
        if self.is_cash and not game.stacks[name]:
            return "add_chips", name, 20 * game.rules.big_blind
        return "start_hand", {"now": self.now}

    def _arrival(self):
        game, draw = self.game, self.draw
        name = f"player {self.now}"
        seat = draw(None, draw.below(len(game.seats)))
        options = {"post": draw.one_in(3)} if self.is_cash else {}
        return "sit", name, draws.stack(draw, game.rules), seat, options

    def _errand(self, name):
        game, draw = self.game, self.draw
        errands = [self._arrival(), self._arrival(), ("sit_out", name), ("show", name)]
        errands += [("tick", self.now), ("sit_in", draw(name, name, "nobody", 7))]
        if game.to_act:
            doubtful = draws.doubtful_action(draw, game.legal_actions)
            errands += [("act", game.to_act, doubtful), ("time_out", game.to_act), ("void_hand",)]
            errands += [("time_out", game.to_act, {"expected": 0})]
        if not game.to_act or game.hand.phase is not Phase.CONSENT:
            errands += [("act", name, Action.call())]
        if not self.is_cash:
            errands += [(draw("pause", "resume", "resume", "resume", "skip"), self.now)] * 2
            return draw(*errands, ("sit_in" if game.to_act else "leave", name))
        top_up = draw(2, 10, 60) * game.rules.big_blind
        errands += [("leave", name), ("add_chips", name, draw(top_up, top_up, 1.5))]
        errands += [("sit_in", name, {"post": draw.one_in(2)}), *[("straddle", name)] * 2]
        if game.rules.seating.entry == "free":
            errands += [("move", name, draw.below(len(game.seats)))]
        return draw(*errands)
