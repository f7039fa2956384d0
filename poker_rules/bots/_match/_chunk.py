"""A run of a match's deals. It depends only on its arguments, so any process can play it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import NamedTuple

from ...hand import Action, Hand, IllegalActionError, Setup
from ...hand._internal import betting_round
from ...history import HistoryError, record
from ...history._internal import entry
from ...odds import expected_payoffs
from ...rules import Rules, Street
from ...rules._internal import has_plugins
from .._bot import Bot, SeedKey, ask, seed_of
from .._errors import BotError
from ._report import Report, Tally
from ._seating import order_of_round, place_in_turn

Code = BotError.Code

_BOMB_POT = Setup(bomb_pot=True)


class Plan(NamedTuple):
    """All that a worker needs to know of a match."""

    names: tuple[str, ...]
    bots: tuple[Bot, ...]
    rules: Rules
    stacks: tuple[int, ...]
    seed: int
    #: How many times each deal is played.
    rotations: int
    stop_at_fault: bool
    all_in_ev: bool
    by_hand: bool
    #: The format of the histories, if they are wanted. The workers write their text.
    form: str | None
    #: New for every match. Dask names a task after its arguments, and would otherwise give this
    #: match the cancelled tasks of an earlier one.
    nonce: bytes


def play_chunk(plan: Plan, first: int, stop: int) -> Report:
    """Play these deals. A fault that stops the match is returned, and not raised."""
    chunk = _Chunk(plan)
    try:
        for deal in range(first, stop):
            chunk.play_deal(deal)
    except _Stopped:
        pass
    return chunk.report


class _Stopped(Exception):
    """A fault has ended the match."""


class _Chunk:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.report = Report([Tally() for _ in plan.bots])
        # Bots that remember start afresh, as they would in another process; and no copy of one is
        # shown the same cards twice.
        self.lineups = [[fresh(bot) for bot in plan.bots] for _ in range(plan.rotations)]
        self.has_plugins = has_plugins(plan.rules)
        self.anyone_reviews = any(hasattr(bot, "hand_ended") for bot in plan.bots)

    def play_deal(self, deal: int) -> None:
        """Play one deal, from every seat if the match is duplicate. It is one sample of a score."""
        plan, players = self.plan, len(self.plan.bots)
        turn = place_in_turn(deal, plan.rules.bomb_pot, players) * plan.rotations
        for rotation, bots in enumerate(self.lineups):
            round, shift = divmod(turn + rotation, players)
            order = order_of_round(round, players, plan.seed)
            seating, number = order[shift:] + order[:shift], deal * plan.rotations + rotation + 1
            hand = self._play_hand(bots, seating, deal, number)
            if self.anyone_reviews:
                self._show_hand(hand, bots, seating, deal, number)
            self._score(hand, seating)
            if plan.form:
                self._write(hand, seating, number, plan.form)
        for tally in self.report.tallies:
            tally.end_sample()

    def _play_hand(self, bots: list[Bot], seating: Sequence[int], deal: int, number: int) -> Hand:
        plan = self.plan
        names, seed, bomb_pot = plan.names, plan.seed, plan.rules.bomb_pot
        setup = _BOMB_POT if bomb_pot and bomb_pot.is_due(deal + 1) else None
        seated = [names[player] for player in seating] if self.has_plugins else None
        cards = seed_of(("cards", seed, deal))
        hand = Hand(plan.rules, plan.stacks, rng=cards, setup=setup, names=seated)
        act, decision = hand.act, 0
        while (seat := hand.to_act) is not None:
            player = seating[seat]
            # The same in each rotation, so that duplicate play cancels the bots' luck too.
            key = "bots", seed, deal, decision
            if fault := take_turn(hand, act, bots[player], names[player], number, key):
                self._blame(player, fault)
                act(hand.legal_actions.default)
            decision += 1
        return hand

    def _show_hand(
        self, hand: Hand, bots: list[Bot], seating: Sequence[int], deal: int, number: int
    ) -> None:
        for seat, player in enumerate(seating):
            key = "ended", self.plan.seed, deal, seat
            if fault := show_hand(hand, seat, bots[player], self.plan.names[player], number, key):
                self._blame(player, fault)

    def _blame(self, player: int, fault: BotError) -> None:
        self.report.tallies[player].faults += 1
        self.report.keep(fault)
        if self.plan.stop_at_fault:
            raise _Stopped

    def _score(self, hand: Hand, seating: Sequence[int]) -> None:
        plan, report, payoffs = self.plan, self.report, hand.payoffs
        report.hands += 1
        values = _expected(hand) if plan.all_in_ev and _was_run_out(hand) else payoffs
        for player, chips, value in zip(seating, payoffs, values, strict=True):
            report.tallies[player].record(chips, value, keep=plan.by_hand)
        if plan.rules.rake:
            report.rake += hand.rake
        if self.has_plugins:
            report.accounts.update(hand.accounts)

    def _write(self, hand: Hand, seating: Sequence[int], number: int, form: str) -> None:
        names = [self.plan.names[player] for player in seating]
        try:
            self.report.histories.append(entry(record(hand, names, id=number), form, number))
        except HistoryError as refusal:
            self.report.left_out += 1
            self.report.why_left_out = self.report.why_left_out or str(refusal)


def _was_run_out(hand: Hand) -> bool:
    """Whether the betting ended with the pot contested and cards to come."""
    return betting_round(hand).street is not Street.RIVER and len(hand.pots[0].eligible) > 1


def _expected(hand: Hand) -> list[float]:
    # The folded cards could not have come, so counting them as unseen would bias the score.
    contenders = hand.pots[0].eligible
    folded = [cards for seat, cards in enumerate(hand.hole_cards) if seat not in contenders]
    payoffs = expected_payoffs(hand, dead=[card for cards in folded for card in cards])
    return [payoff + bonus for payoff, bonus in zip(payoffs, hand.bonuses, strict=True)]


def fresh(bot: Bot) -> Bot:
    try:
        return deepcopy(bot)
    except Exception:  # it holds a lock or a connection, so it cannot leave this process either
        return bot


def take_turn(
    hand: Hand, act: Callable[[Action], object], bot: Bot, name: str, number: int, key: SeedKey
) -> BotError | None:
    """Play the bot's answer through ``act``, or return its fault with nothing played."""
    view = hand.view(hand.to_act)
    try:
        action = ask(bot, view, key)
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # sys.exit() and asyncio.CancelledError are faults too
        return BotError(Code.BOT_RAISED, name, number, hand.copy(), view.seat, key, error)
    try:
        act(action)
    except IllegalActionError as error:
        return BotError(Code.BOT_PLAYED_ILLEGALLY, name, number, hand.copy(), view.seat, key, error)
    return None


def show_hand(
    hand: Hand, seat: int, bot: Bot, name: str, number: int, key: SeedKey
) -> BotError | None:
    """Show a finished hand to a bot that asks for it, and return its fault if it raises."""
    try:
        if review := getattr(bot, "hand_ended", None):
            ask(review, hand.view(seat), key)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return BotError(Code.BOT_RAISED, name, number, hand.copy(), seat, key, error)
    return None
