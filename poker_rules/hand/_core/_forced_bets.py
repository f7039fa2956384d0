"""Antes, blinds, posts and straddles: who owes them, and in what order."""

from __future__ import annotations

from ...rules import Straddle
from ...rules._internal import USUAL, HandError
from .._events import PostKind, Splashed
from ._betting import Wagering
from ._log import HouseEntry
from ._state import Terms
from ._words import PREFLOP


def post_forced_bets(betting: Wagering, terms: Terms) -> None:
    """Take them all. That sets the bet, the step, and the seat that acts last before the flop."""
    sheet, setup, bomb_pot = terms.sheet, terms.setup, terms.rules.bomb_pot
    terms.depths = betting.stacks.copy()
    betting.step = sheet.smallest_bet
    betting.seat = terms.order[-1]
    if setup.street is not PREFLOP:
        _post_antes(betting, terms, 0)
    elif bomb_pot is not None and setup.bomb_pot:
        _post_antes(betting, terms, bomb_pot.ante)
    else:
        betting.small_blind_seat, betting.big_blind_seat = _blind_seats(terms)
        _post_antes(betting, terms, sheet.ante)
        _post_blinds(betting, terms)
    if setup is not USUAL:
        _post_out_of_position(betting, terms)
    if betting.bet:
        betting.full_bet = betting.bet
        betting.wagers = 1
        betting.step = max(betting.step, max(sheet.big_blind, setup.to_call))
    if setup.straddles or (sheet.straddle is not None and betting.big_blind_seat is not None):
        _post_straddles(betting, terms)


def _blind_seats(terms: Terms) -> tuple[int | None, int | None]:
    sheet, setup, order = terms.sheet, terms.setup, terms.order
    if setup.blinds:
        small, big = setup.blinds
        return small if sheet.small_blind else None, big if sheet.big_blind else None
    if setup.dead_small_blind and sheet.big_blind and not terms.rules.button_blind:
        return None, order[0]
    small, big = sheet.blinds_heads_up if len(order) == 2 else sheet.blinds
    return None if small is None else order[small], None if big is None else order[big]


def _post_antes(betting: Wagering, terms: Terms, ante: int) -> None:
    antes, big = terms.setup.antes, betting.big_blind_seat
    if antes:
        for seat in terms.order:
            betting.post(seat, "ante", antes[seat])
    elif ante and terms.rules.live_antes and big is not None:
        for seat in terms.order:
            betting.post(seat, "live_blind", 0 if seat == big else ante)
    elif ante:
        # What no opponent can match would only come back, and must not be raked on the way.
        ante = min(ante, sorted(betting.stacks)[-2])
        for seat in terms.order:
            betting.post(seat, "ante", ante)


def _post_blinds(betting: Wagering, terms: Terms) -> None:
    sheet, button = terms.sheet, terms.order[-1]
    small, big = betting.small_blind_seat, betting.big_blind_seat
    # TDA 2024 procedure RP-11 has a short player pay the blind first, unless the house differs.
    if sheet.ante_first:
        _post_dead(betting, terms, button, "button_ante", sheet.button_ante)
    if small is not None:
        betting.post(small, "small_blind", sheet.small_blind)
    if big is not None:
        if sheet.ante_first:
            _post_dead(betting, terms, big, "big_blind_ante", sheet.big_blind_ante)
        betting.post(big, "big_blind", sheet.big_blind)
        if not sheet.ante_first:
            _post_dead(betting, terms, big, "big_blind_ante", sheet.big_blind_ante)
        # Others call the full big blind, however little of it is posted.
        betting.bet, betting.seat = sheet.big_blind, big
    if sheet.third_blind and button != small and button != big:
        betting.post(button, "third_blind", sheet.third_blind)
        betting.bet = max(betting.bet, sheet.third_blind)
    if not sheet.ante_first:
        _post_dead(betting, terms, button, "button_ante", sheet.button_ante)


def _post_dead(betting: Wagering, terms: Terms, seat: int, kind: PostKind, amount: int) -> None:
    """These chips go to the main pot, and are no part of the player's stake in any pot."""
    chips = betting.post(seat, kind, amount)
    terms.dead += chips
    terms.depths[seat] -= chips


def _post_out_of_position(betting: Wagering, terms: Terms) -> None:
    setup = terms.setup
    for post in setup.posts:
        betting.post(post.seat, "live_blind", post.live - betting.bets[post.seat])
        _post_dead(betting, terms, post.seat, "dead_blind", post.dead)
        betting.bet = max(betting.bet, betting.bets[post.seat])
    betting.bet = max(betting.bet, setup.to_call)
    for account, chips in dict(setup.splash).items():
        betting.pot += chips
        terms.dead += chips
        betting.log.append(HouseEntry(Splashed(0, account, chips)))


def _post_straddles(betting: Wagering, terms: Terms) -> None:
    """WSOP 2026 live-action rule 165: a straddle is a blind, not a raise, and it acts last."""
    rules, setup, house = terms.rules, terms.setup, terms.rules.straddle
    if house is None:
        raise _bad_straddle("these rules have no straddles")
    straddles = list(setup.straddles)
    if house.restraddles is not None and len(straddles) > 1 + house.restraddles:
        fault = f"these rules allow {house.restraddles} re-straddles, not {len(straddles) - 1}"
        raise _bad_straddle(fault)
    allowed = _first_straddlers(betting, terms.order, house)
    usual = house.size(rules.big_blind)
    if house.compulsory and not straddles and usual > betting.bet:
        present = [seat for seat in allowed if seat not in setup.absent]
        straddles = [seat for seat in present if betting.stacks[seat] + betting.bets[seat] >= usual]
    for straddle in straddles:
        seat, total = (straddle, usual) if isinstance(straddle, int) else straddle
        if seat not in allowed:
            only = f"only seat {' or '.join(map(str, allowed))}" if allowed else "nobody here"
            raise _bad_straddle(f"seat {seat} may not straddle; {only} may")
        if house.big_blinds and total != usual:
            raise _bad_straddle(f"seat {seat} must straddle for {usual}, not {total}")
        _post_straddle(betting, seat, total, house)
        usual = house.size(rules.big_blind, total)
        allowed = [other for other in terms.order if other != seat or house.position == "any"]


def _post_straddle(betting: Wagering, seat: int, total: int, house: Straddle) -> None:
    held, chip = betting.stacks[seat] + betting.bets[seat], betting.rules.smallest_chip
    if total <= betting.bet:
        raise _bad_straddle(f"seat {seat} must straddle for more than {betting.bet}, not {total}")
    if total > held:
        fault = f"seat {seat} has {held}, and cannot post a straddle of {total} in full"
        raise _bad_straddle(fault)
    if total % chip and total < held:
        raise _bad_straddle(f"seat {seat} cannot make a straddle of {total} from chips of {chip}")
    betting.post(seat, "straddle", total - betting.bets[seat])
    betting.seat = seat
    betting.bet = betting.full_bet = total
    if house.min_raise == "double":
        betting.step = max(betting.step, total)


def _first_straddlers(betting: Wagering, order: list[int], house: Straddle) -> list[int]:
    if house.position == "any":
        return order
    under_the_gun, button = order[(order.index(betting.seat) + 1) % len(order)], order[-1]
    seats = {
        "under_the_gun": [under_the_gun],
        "button": [button],
        "either": [under_the_gun, button],
    }.get(house.position, order)
    blinds = [betting.small_blind_seat, betting.big_blind_seat]
    return [seat for seat in order if seat in seats and seat not in blinds]


def _bad_straddle(message: str) -> HandError:
    return HandError(HandError.Code.BAD_STRADDLE, message)
