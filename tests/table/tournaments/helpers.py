from poker_rules import Action, Rules, Tournament
from poker_rules.table import Level, MultiTableTournament

from ..helpers import BOARD

FLAT = [Level(5, 10)]
#: On ``BOARD``, from the best hand to the worst; and one that ties with the first.
HANDS = "AsAh", "KsKh", "QsQh", "TsTh", "8s8h", "6s6h", "5s5h", "4s4h"
OTHER_ACES = "AcAd"


def one_table(stacks, levels=FLAT, rules=None, **terms):
    """The players are a, b, c and so on, from seat 0, which has the button."""
    game = Tournament(rules or Rules(), levels, **{"seats": 6, "button": 0, "rng": 1} | terms)
    for name, chips in zip("abcdef", stacks, strict=False):
        game.sit(name, chips)
    return game


def field(players, levels=FLAT, rules=None, chips=1000, **terms):
    game = MultiTableTournament(rules or Rules(), levels, **{"rng": 1} | terms)
    for number in range(players):
        game.sit(f"p{number}", chips)
    return game


def restored(game):
    return type(game).from_json(game.to_json())


def cards(*best_first):
    return {"hole_cards": dict(zip(best_first, HANDS, strict=False)), "board": BOARD}


def finish(game, *all_in, table=None):
    """Play out the hand at one table: these players go all-in, and the others check or fold."""
    table, events = table or game, []
    while name := table.to_act:
        legal = table.legal_actions
        bold = Action.all_in() if Action.all_in() in legal else legal.check_or_call
        events += game.act(name, bold if name in all_in else legal.default)
    return events


def showdown(game, *best_first, now=None):
    """One hand of a tournament at one table, with these players all-in."""
    game.start_hand(**cards(*best_first), now=now)
    return finish(game, *best_first)


def order(game):
    return [(standing.place, standing.name) for standing in game.standings]


def sizes(game):
    return sorted(len(table.stacks) for table in game.tables.values())


def of_kind(kind, events):
    return [event for event in events if isinstance(event, kind)]
