"""Bots and games for the tests. They are at the top of a module so that workers can import them."""

from dataclasses import dataclass

from poker_rules import Action, FixedLimit, PotLimit, Rules, SpreadLimit
from poker_rules.bots import bot_rng
from poker_rules.rules import Betting, BombPot, JackpotDrop, Rake, SevenDeuce, Straddle, Variant


@dataclass(frozen=True)
class AllInOrFold:
    def restrict(self, round, options):
        if options.wagers:
            options = options.without("check_or_call", reason="all-in or fold")
        return options.only_wagers(options.all_in, reason="all-in or fold")


GAMES = {
    "no limit": Rules(),
    "pot limit": Rules(limit=PotLimit(), ante=1, rake=Rake(0.05, cap=6)),
    "fixed limit": Rules(limit=FixedLimit(), betting=Betting(free_fold=False)),
    "spread limit": Rules(5, 10, limit=SpreadLimit(10, 50), smallest_chip=5, big_blind_ante=10),
    "short deck": Rules.preset("short_deck"),
    "cash room": Rules.preset("cash_room", cap=20),
    "home game": Rules(
        straddle=Straddle(compulsory=True),
        bomb_pot=BombPot(4, boards=2, every=2),
        bonuses=[SevenDeuce(2)],
        max_runs=2,
    ),
}
#: Those, other flop games, and house rules that forbid actions or pay the house.
EVERY_GAME = GAMES | {
    "omaha high-low": Rules.preset("omaha_hi_lo"),
    "pineapple": Rules.preset("pineapple"),
    "irish": Rules(variant=Variant(4, discards=2, discard_street="flop", boards=2)),
    "antes only": Rules(0, 0, ante=2, drops=[JackpotDrop(1)]),
    "all-in or fold": Rules(restrictions=[AllInOrFold()]),
}


def folder(view):
    return view.legal_actions.check_or_fold


def shover(view):
    legal = view.legal_actions
    return legal.bet_or_raise(legal.max_to) if legal.can_raise else legal.check_or_call


def opener(view):
    """It raises the pot when nobody has raised, and otherwise gives up. Cards do not matter."""
    legal = view.legal_actions
    unraised = not view.board and max(view.bets) == view.rules.big_blind
    return legal.pot_wager(1) if unraised else legal.check_or_fold


def crasher(view):
    if bot_rng().random() < 0.1:
        raise RuntimeError(f"no plan for {view.street}")
    return view.legal_actions.check_or_call


def cheat(view):
    return Action.raise_to(3)


class Moody:
    """A bot that remembers: it folds at every third decision."""

    def __init__(self):
        self.decisions = 0

    def __call__(self, view):
        self.decisions += 1
        return folder(view) if self.decisions % 3 == 0 else view.legal_actions.check_or_call


class Reviewer:
    """Its copies all report to one list."""

    def __init__(self, play):
        self.play, self.seen = play, []

    def __deepcopy__(self, memo):
        return self

    def __call__(self, view):
        return self.play(view)

    def hand_ended(self, view):
        self.seen.append(view)


class NoBonus:
    def transfers(self, outcome):
        return ()
