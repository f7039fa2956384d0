"""Hands brought to the turn that is ruled on."""

from dataclasses import dataclass

from poker_rules import Action, Hand, Rules

DEEP = 1_000_000


@dataclass(frozen=True)
class NoLimping:
    def restrict(self, round, options):
        if round.street == "preflop" and not round.actions and options.wagers:
            return options.without("check_or_call", reason="raise or fold")
        return options


@dataclass(frozen=True)
class NoFolding:
    def restrict(self, round, options):
        if options.check_or_call:
            return options.without("fold", reason="nobody folds")
        return options


def play(hand, actions):
    for text in filter(None, actions.split(",")):
        hand.act(Action.parse(text))
    return hand


def preflop(big_blind, actions="", *, players=6, stacks=(), **options):
    """Seats 0 and 1 post the blinds. ``stacks`` overrides some seats' chips."""
    chips = [dict(stacks).get(seat, DEEP) for seat in range(players)]
    return play(Hand(Rules(big_blind // 2, big_blind, **options), chips, rng=1), actions)


def flop(big_blind, actions="", *, players=6, stacks=(), **options):
    """All limp, and seat 0 opens. ``stacks`` are what is left for the flop."""
    chips = {seat: stack + big_blind for seat, stack in dict(stacks).items()}
    hand = preflop(big_blind, players=players, stacks=chips, **options)
    while not hand.board:
        hand.act(hand.legal_actions.check_or_call)
    return play(hand, actions)


def outcome(ruling):
    """The binding action or the choices, with the rule's number."""
    actions = " | ".join(str(choice.action) for choice in ruling.choices)
    who = f"{ruling.decided_by}: " if ruling.decided_by else ""
    return who + actions, ruling.rule.removeprefix("TDA 2024 rule ")
