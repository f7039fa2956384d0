"""What must hold of every hand, whatever the rules.

Everything here is worked out from a hand's public face, and by other means than the engine's: the
chips from the events, the pots from what each player could win, the winners from ``judge``.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from ...hand import Action, Chopped, Discarded, Hand, IllegalActionError, Phase, Pot
from ...rules import Rake, Rules
from ...rules._internal import deck_of
from ._cards import dealt_in
from ._faults import Broken, require
from ._judge import Judge, Strength
from ._ledger import Ledger


def check_turn(hand: Hand) -> None:
    """Check a hand that waits for a player."""
    stacks, bets, seat, legal = hand.stacks, hand.bets, hand.to_act, hand.legal_actions
    counted = sum(stacks) + sum(bets) + sum(pot.amount for pot in hand.pots)
    brought = sum(hand.starting_stacks) + sum(dict(hand.setup.splash).values())
    require(counted == brought, "chips", "{} chips have become {}", brought, counted)
    require(min(stacks + bets) >= 0, "chips", "stacks {} and bets {}", stacks, bets)
    require(seat in hand.live, "turn_order", "the turn is with {}, who holds no cards", seat)
    require(legal.default in legal, "legal_actions", "the default action is refused")
    if seat is None or hand.phase is not Phase.BETTING:
        return
    require(seat not in hand.all_in, "turn_order", "seat {} is all-in, yet must act", seat)
    may_stay = legal.can_check or legal.can_call or not hand.rules.restrictions
    probes = {
        Action.fold(): legal.can_fold,
        Action.check(): may_stay and not legal.to_call,
        Action.call(): may_stay and legal.to_call > 0,
    }
    against, all_in = max(bets[other] for other in hand.live), bets[seat] + stacks[seat]
    for least, most in legal.wagers:
        in_order = against < least <= most <= all_in
        require(in_order, "legal_actions", "{}, with {} against {}", legal, all_in, against)
        edges = {least - 1: False, most + 1: False, least: True, most: True}
        probes |= {legal.bet_or_raise(to): listed for to, listed in edges.items()}
    for action, listed in probes.items():
        require((action in legal) == listed, "legal_actions", "{} against {}", action, legal)
    _check_refusal(hand, legal.bet_or_raise(legal.max_to + 1))


def _check_refusal(hand: Hand, action: Action) -> None:
    before = hand.betting_key, hand.to_act, hand.stacks, hand.bets, hand.legal_actions
    try:
        hand.act(action)
    except IllegalActionError:
        after = hand.betting_key, hand.to_act, hand.stacks, hand.bets, hand.legal_actions
        require(after == before, "legal_actions", "refusing {} changed the hand", action)
    else:
        raise Broken("legal_actions", f"{action} was accepted though it is not listed")


def check_result(hand: Hand, manual_showdown: bool = False) -> None:
    """Check a finished hand whose cards are all known."""
    _check_cards(hand)
    if any(isinstance(event, Chopped) for event in hand.events):
        require(not any(hand.payoffs), "refunds", "the blinds chopped, for {}", hand.payoffs)
        return
    ledger = Ledger(hand)
    require(tuple(ledger.stacks) == hand.stacks, "chips", "the events give {}", ledger.stacks)
    balance = sum(hand.payoffs) + hand.rake + sum(hand.accounts.values())
    require(not balance, "chips", "payoffs {} and accounts {}", hand.payoffs, hand.accounts)
    pots, judge = hand.pots, Judge(hand)
    _check_pots(pots, ledger)
    _check_rake(hand, pots, len(ledger.order))
    for pot in pots:
        claimants = [seat for seat in ledger.order if seat in pot.eligible]
        if manual_showdown:
            # Only by their own choice can a player muck a winner.
            gave_up = [seat for seat in ledger.mucked if seat in claimants]
            claimants = [seat for seat in claimants if seat not in gave_up] or gave_up[-1:]
        _check_awards(hand, pot, claimants, judge)


def _check_cards(hand: Hand) -> None:
    deal = dealt_in(hand)
    dealt = sum(deal.holes, deal.board + hand.burned)
    if hand.rules.showdown.rabbit_hunt and len(hand.boards[-1]) < 5:
        hunted = hand.copy()
        hunted.rabbit_hunt()
        dealt = sum(hunted.rabbit, dealt)
    require(len(set(dealt)) == len(dealt), "cards", "a card appears twice in {}", dealt)
    require(set(dealt) <= set(deck_of(hand.rules)), "cards", "{} are not all of this deck", dealt)
    view, hands = hand.view(), hand.shown
    face_up = {shown.seat for shown in hands}
    seen = {seat for seat, cards in enumerate(view.hole_cards) if cards}
    if hand.variant.discards:
        seen |= {each.seat for each in view.events if isinstance(each, Discarded) and each.cards}
    require(seen == face_up, "cards", "a spectator sees the cards of seats {}", seen)
    for shown in hands if len(hand.live) > 1 else ():
        kept = len(shown.cards) == hand.variant.kept and {*shown.cards} <= {*deal.holes[shown.seat]}
        require(kept or shown.seat not in hand.live, "cards", "seat {} shows {}", shown.seat, shown)


def _check_pots(pots: Sequence[Pot], ledger: Ledger) -> None:
    """An all-in player plays for their own stake from each opponent, and the dead money."""
    dead = sum(ledger.dead) + ledger.splashed
    whole = dead + sum(ledger.staked)
    require(sum(pot.amount for pot in pots) == whole, "pots", "{} went into {}", whole, pots)
    for seat in ledger.unfolded:
        stake = ledger.staked[seat] if ledger.is_all_in(seat) else whole
        due = dead + sum(min(stake, other) for other in ledger.staked)
        reach = sum(pot.amount for pot in pots if seat in pot.eligible)
        require(reach == due, "pots", "seat {} plays for {}, not {}", seat, reach, due)
    for pot in pots:
        # Forced folds can leave a pot that only a folded player had matched.
        orphaned = len(pot.eligible) == 1 and all(map(ledger.is_all_in, ledger.unfolded))
        claimable = pot.eligible and (orphaned or ledger.unfolded.issuperset(pot.eligible))
        require(claimable and pot.amount > 0, "pots", "{} should not exist", pot)
    require(len({pot.eligible for pot in pots}) == len(pots), "pots", "needless cuts: {}", pots)


def _check_rake(hand: Hand, pots: Sequence[Pot], players: int) -> None:
    rake, whole, due = hand.rules.rake, sum(pot.amount for pot in pots), 0
    if rake and (hand.board or not rake.no_flop_no_drop):
        caps = [cap for most, cap in sorted(rake.short_caps) if players <= most]
        cap = caps[0] if caps else rake.cap or whole
        due = min(_uncapped(rake, whole, hand.rules.smallest_chip), cap, whole)
    taken = sum(pot.rake for pot in pots)
    require(hand.rake == taken == due, "rake", "{} was raked from {}, not {}", taken, whole, due)


def _uncapped(rake: Rake, pot: int, chip: int) -> int:
    def rounded(exact: Fraction, how: str) -> int:
        nearest = math.floor(exact + Fraction(1, 2))
        return {"down": math.floor(exact), "nearest": nearest, "up": math.ceil(exact)}[how]

    rate = Fraction(str(rake.rate)) / chip
    if not rake.step:
        return rounded(rate * pot, rake.rounding) * chip
    steps = rounded(Fraction(pot, rake.step), rake.rounding)
    return steps * rounded(rate * rake.step, "nearest") * chip


def _check_awards(hand: Hand, pot: Pot, claimants: list[int], judge: Judge) -> None:
    """A pot is divided among the boards, then into halves, then among those who tie."""
    chip = hand.rules.smallest_chip
    parts = [sum(awards.values()) for awards in pot.awards_by_board]
    require(sum(parts) == pot.amount - pot.rake - pot.drop, "chips", "{} is not paid out", pot)
    require(_is_even(parts, chip), "splits", "the boards win {}", parts)
    if len(claimants) == 1:
        alone = set(pot.awards) <= set(claimants)
        require(alone, "winners", "{} is for seat {} alone", pot, *claimants)
        return
    holes = hand.hole_cards
    for index, board in enumerate(hand.boards):
        require(len(board) == 5, "winners", "a pot was decided on an unfinished board")
        highs = {seat: judge.high(holes[seat], board) for seat in claimants}
        lows = {seat: judge.low(holes[seat], board) for seat in claimants}
        halves = {"high": highs, "low": lows} if any(lows.values()) else {None: highs}
        shares = [share for share in pot.shares if share.board == index]
        paid = {
            half: {share.seat: share.amount for share in shares if share.half == half}
            for half in halves
        }
        sums = [sum(awards.values()) for awards in paid.values()]
        in_halves = sum(sums) == parts[index] and _is_even(sums, chip)
        require(in_halves, "splits", "{} chips went out as {}", parts[index], paid)
        for half, strengths in halves.items():
            _check_winners(hand, paid[half], strengths, half or "hand")


def _check_winners(
    hand: Hand, awards: dict[int, int], strengths: dict[int, Strength], half: str
) -> None:
    winners = [seat for seat in strengths if strengths[seat] == max(strengths.values())]
    message = "seats {} were paid, but by the ranking's judge the best {} is with {}"
    require(set(awards) <= set(winners), "winners", message, list(awards), half, winners)
    if hand.rules.showdown.odd_chips == "button_first":
        winners = sorted(winners, key=lambda seat: seat != hand.button)
    shares = [awards.get(seat, 0) for seat in winners]
    require(_is_fair(shares, hand.rules), "splits", "tied seats {} win {}", winners, shares)


def _is_even(shares: Sequence[int], chip: int) -> bool:
    """The earlier get no less, and no two differ by more than a chip."""
    return all(a >= b for a, b in pairwise(shares)) and shares[0] - shares[-1] <= chip


def _is_fair(shares: Sequence[int], rules: Rules) -> bool:
    chip = rules.smallest_chip
    if rules.showdown.odd_chips != "all_to_first":
        return _is_even(shares, chip)
    return len(set(shares[1:])) <= 1 and 0 <= shares[0] - shares[-1] < chip * len(shares)
