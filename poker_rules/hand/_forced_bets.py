"""Antes, blinds, posts and straddles: who owes them, and in what order."""

from __future__ import annotations

from collections.abc import Sequence

from ..rules import Rules, Setup
from ..rules._internal import HandError
from ._betting import Betting
from ._setup import checked_seat

Code = HandError.Code


def check_setup(setup: Setup, rules: Rules, stacks: Sequence[int]) -> Setup:
    if not isinstance(setup, Setup):
        raise HandError(Code.WRONG_TYPE, f"setup must be a Setup, not a {type(setup).__name__}")
    blinds = [seat for seat in setup.blinds or () if seat is not None]
    straddlers = [each if isinstance(each, int) else each[0] for each in setup.straddles]
    for seat in *blinds, *straddlers, *setup.absent, *(post.seat for post in setup.posts):
        checked_seat(seat, stacks)
    faults = {
        "one player cannot post both blinds": len(set(blinds)) < len(blinds),
        "a small blind needs a big blind": blinds and setup.blinds == (blinds[0], None),
        "give either blinds or dead_small_blind": setup.blinds and setup.dead_small_blind,
        f"antes must give one amount for each of the {len(stacks)} seats": setup.antes is not None
        and len(setup.antes) != len(stacks),
        "these rules have no bomb pots": setup.bomb_pot and not rules.bomb_pot,
        "a bomb pot has no blinds or straddles": setup.bomb_pot
        and (blinds or straddlers or any(post.live for post in setup.posts)),
        f"these rules run the board 1 to {rules.max_runs} times, not {setup.runs}": setup.runs
        is not None
        and not 1 <= setup.runs <= rules.max_runs,
    }
    for message, applies in faults.items():
        if applies:
            raise HandError(Code.BAD_SETUP, message)
    return setup


def post_forced_bets(betting: Betting, order: Sequence[int], setup: Setup) -> None:
    """Take them all, and leave ``betting.seat`` on the player who acts last before the flop.

    ``order`` is the seats dealt in, from the button's left.
    """
    rules = betting.rules
    small, big = betting.small_blind_seat, betting.big_blind_seat = _blinds(rules, order, setup)
    if rules.ante or setup.antes or setup.bomb_pot:
        _post_antes(betting, order, setup)
    if small is not None:
        betting.post(small, "small_blind", rules.small_blind)
    if big is None:
        bet, betting.seat = 0, order[-1]
    else:
        # Others call the full big blind, however little of it is posted.
        bet, betting.seat = rules.big_blind, big
        # TDA 2024 procedure RP-11 has a short player pay the blind first.
        if rules.ante_first:
            betting.post(big, "big_blind_ante", rules.big_blind_ante)
        betting.post(big, "big_blind", bet)
        if rules.big_blind_ante and not rules.ante_first:
            betting.post(big, "big_blind_ante", rules.big_blind_ante)
    for post in setup.posts:
        betting.post(post.seat, "live_blind", post.live - betting.bets[post.seat])
        betting.post(post.seat, "dead_blind", post.dead)
        bet = max(bet, betting.bets[post.seat])
    betting.bet = betting.full_bet = bet
    betting.wagers = 1 if bet else 0
    if bet and rules.big_blind > betting.step:
        betting.step = rules.big_blind
    if setup.straddles or (rules.straddle and big is not None):
        _post_straddles(betting, order, setup)
    if rules._steady_limit and len(betting.active) > 1:
        betting.room = min(filter(None, betting.stacks))


def _post_antes(betting: Betting, order: Sequence[int], setup: Setup) -> None:
    rules, big = betting.rules, betting.big_blind_seat
    ante = rules.bomb_pot.ante if setup.bomb_pot and rules.bomb_pot else rules.ante
    if setup.antes:
        for seat in order:
            betting.post(seat, "ante", setup.antes[seat])
    elif rules.live_antes and big is not None:
        for seat in order:
            betting.post(seat, "live_blind", 0 if seat == big else ante)
    else:
        # What no opponent can match would only come back, and must not be raked on the way.
        ante = min(ante, sorted(betting.stacks)[-2])
        for seat in order:
            betting.post(seat, "ante", ante)


def _blinds(rules: Rules, order: Sequence[int], setup: Setup) -> tuple[int | None, int | None]:
    small: int | None
    big: int | None
    if setup.bomb_pot or setup.blinds:
        small, big = setup.blinds or (None, None)
    elif rules.button_blind:
        small, big = None, order[-1]
    elif setup.dead_small_blind:
        small, big = None, order[0]
    elif len(order) == 2:
        # TDA 2024 rule 34-B: heads-up, the button posts the small blind.
        small, big = order[1], order[0]
    else:
        small, big = order[0], order[1]
    return small if rules.small_blind else None, big


def _post_straddles(betting: Betting, order: Sequence[int], setup: Setup) -> None:
    """WSOP 2026 live-action rule 165: a straddle is a blind, not a raise, and it acts last."""
    rules, house = betting.rules, betting.rules.straddle
    if house is None:
        raise HandError(Code.BAD_STRADDLE, "these rules have no straddles")
    if house.restraddles is not None and len(setup.straddles) > 1 + house.restraddles:
        message = (
            f"these rules allow {house.restraddles} re-straddles, not {len(setup.straddles) - 1}"
        )
        raise HandError(Code.BAD_STRADDLE, message)
    allowed = _first_straddlers(betting, order, house.position, betting.seat)
    usual = rules.big_blind * (house.big_blinds or 2)
    straddles = setup.straddles
    if house.compulsory and not straddles:
        able = (seat for seat in allowed if betting.stacks[seat] + betting.bets[seat] >= usual)
        straddles = [seat for seat in able if seat not in setup.absent and usual > betting.bet]
    for straddle in straddles:
        last, total = (straddle, usual) if isinstance(straddle, int) else straddle
        held = betting.stacks[last] + betting.bets[last]
        if last not in allowed:
            seats = " or ".join(map(str, allowed))
            fault = f"may not straddle; {f'only seat {seats}' if seats else 'nobody here'} may"
        elif house.big_blinds and total != usual:
            fault = f"must straddle for {usual}, not {total}"
        elif total <= betting.bet:
            fault = f"must straddle for more than {betting.bet}, not {total}"
        elif total > held:
            fault = f"has {held}, and cannot post a straddle of {total} in full"
        elif total % rules.smallest_chip and total < held:
            fault = f"cannot make a straddle of {total} from chips of {rules.smallest_chip}"
        else:
            betting.post(last, "straddle", total - betting.bets[last])
            betting.seat = last
            betting.bet = betting.full_bet = total
            betting.step = max(betting.step, total if house.min_raise == "double" else 0)
            usual = 2 * total
            allowed = [seat for seat in order if seat != last or house.position == "any"]
            continue
        raise HandError(Code.BAD_STRADDLE, f"seat {last} {fault}")


def _first_straddlers(betting: Betting, order: Sequence[int], position: str, big: int) -> list[int]:
    if position == "any":
        return list(order)
    under_the_gun, button = order[(order.index(big) + 1) % len(order)], order[-1]
    seats = {
        "under_the_gun": [under_the_gun],
        "button": [button],
        "either": [under_the_gun, button],
    }.get(position, order)
    blinds = betting.small_blind_seat, betting.big_blind_seat
    return [seat for seat in order if seat in seats and seat not in blinds]
