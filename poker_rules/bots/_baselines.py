"""Three small players to measure a bot against. They play under any rules."""

from __future__ import annotations

from collections.abc import Sequence

from ..cards import Card
from ..hand import Action, Phase, View
from ..odds import equity
from ..rules import Variant
from ._bot import bot_rng

_TRIALS = 300


def always_call(view: View) -> Action:
    """Check or call, whatever the cards."""
    return view.legal_actions.check_or_call


def random_bot(view: View) -> Action:
    """Fold to a bet, call or wager, each as likely as the others. A wager is at most the pot."""
    legal, rng = view.legal_actions, bot_rng()
    if view.phase is not Phase.BETTING or not legal:
        options = legal.choices() or [legal.default]
    else:
        usual = [Action.check()] if legal.can_check else [Action.fold(), Action.call()]
        options = [action for action in usual if action in legal]  # a house rule may close one
        if legal.can_raise:
            options.append(legal.pot_wager(rng.random()))
    # Unlike choice(), random() gives the same numbers in every version of Python.
    return options[int(rng.random() * len(options))]


def equity_bot(view: View) -> Action:
    """Call when its equity against random hands beats the pot odds; wager when far ahead.

    In a discard it keeps the cards with the most equity.
    """
    legal = view.legal_actions
    if legal.discards:
        return max(legal.choices(), key=lambda discard: _equity(view, 1, without=discard.cards))
    if view.phase is not Phase.BETTING or view.seat is None or not legal:
        return legal.default
    opponents = _opponents(view)
    share = _equity(view, opponents)
    even = 1 / (opponents + 1)
    # A player who raises its wager is unlikely to hold a random hand.
    lead = 0.7 if view.bets[view.seat] > view.rules.big_blind else 0.3
    if legal.can_raise and share > even + lead * (1 - even):
        return legal.pot_wager(2 / 3)
    return legal.check_or_call if share >= view.pot_odds else legal.check_or_fold


def _opponents(view: View) -> int:
    """Those who have paid to go on. The pot odds count nobody else's call, so nor does this."""
    bets, all_in = view.bets, view.all_in
    others = (seat for seat in view.live if seat != view.seat)
    return max(1, sum(bets[seat] == max(bets) or seat in all_in for seat in others))


def _equity(view: View, opponents: int, without: Sequence[Card] = ()) -> float:
    """The mean over the boards, since each wins an equal part of the pot."""
    cards, game = [card for card in view.cards if card not in without], view.variant
    # Until the discards, everyone is taken to keep all their cards.
    variant = Variant(len(cards), must_play=game.must_play, low=game.low)
    seen = [*(card for board in view.boards for card in board), *without]
    shares = [
        equity(
            [cards, *["random"] * opponents],
            board,
            dead=[card for card in seen if card not in board],
            ranking=view.rules.ranking,
            variant=variant,
            trials=_TRIALS,
            rng=bot_rng(),
        ).equities[0]
        for board in view.boards
    ]
    return sum(shares) / len(shares)
