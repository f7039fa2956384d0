"""What a hand exercised, and what a search under some rules should have."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ...hand import Acted, BetReturned, BonusPaid, Event, Forfeited, Hand, Posted
from ...rules import Rules

_Test = Callable[[Hand, tuple[Event, ...]], object]


def features(rules: Rules) -> dict[str, _Test]:
    """Each thing that can happen under these rules, and how to tell that it did."""
    return {name: test for applies, name, test in _features(rules) if applies}


def _any(kind: type[Event], /, **fields: object) -> _Test:
    return lambda hand, events: any(
        type(event) is kind and all(getattr(event, name) == fields[name] for name in fields)
        for event in events
    )


def _players(count: int) -> _Test:
    return lambda hand, _: sum(map(bool, hand.starting_stacks)) == count


def _runs(count: int) -> _Test:
    return lambda hand, _: len(hand.boards) == count * (1 + _has_two_boards(hand))


def _has_two_boards(hand: Hand) -> bool:
    return bool(hand.setup.bomb_pot and hand.rules.bomb_pot and hand.rules.bomb_pot.boards == 2)


def _splits(hand: Hand) -> list[list[int]]:
    awards = (board for pot in hand.pots for board in pot.awards_by_board)
    return [list(board.values()) for board in awards if len(board) > 1]


def _straddles(events: tuple[Event, ...]) -> int:
    return sum(type(event) is Posted and event.kind == "straddle" for event in events)


def _is_capped(hand: Hand, _: object) -> bool:
    return any(hand.starting_stacks[seat] > (hand.rules.cap or 0) for seat in hand.all_in)


def _features(rules: Rules) -> Iterator[tuple[object, str, _Test]]:
    for count in range(2, rules.max_players + 1):
        yield True, f"{count} players", _players(count)
    yield True, "showdown", lambda hand, _: hand.shown
    yield True, "all-in", _any(Acted, all_in=True)
    yield True, "all-in on a forced bet", _any(Posted, all_in=True)
    yield True, "uncalled bet", _any(BetReturned)
    yield rules.max_players > 2, "side pot", lambda hand, _: len(hand.pots) > 1
    yield True, "split pot", lambda hand, _: _splits(hand)
    yield True, "odd chip", lambda hand, _: any(len({*split}) > 1 for split in _splits(hand))
    yield True, "forfeit", _any(Forfeited)
    yield rules.max_players > 2, "posted blind", lambda hand, _: hand.setup.posts
    dead = rules.seating.button == "dead"
    yield dead, "dead button", lambda hand, _: not hand.starting_stacks[hand.button]
    yield dead and rules.max_players > 2, "dead small blind", lambda h, _: h.setup.dead_small_blind
    yield rules.ante, "ante", _any(Posted, kind="live_blind" if rules.live_antes else "ante")
    yield rules.big_blind_ante, "big-blind ante", _any(Posted, kind="big_blind_ante")
    straddle, bomb, rake = rules.straddle, rules.bomb_pot, rules.rake
    yield straddle, "straddle", lambda _, events: _straddles(events)
    yield straddle and straddle.restraddles != 0, "re-straddle", lambda _, e: _straddles(e) > 1
    yield bomb, "bomb pot", lambda hand, _: hand.setup.bomb_pot
    yield rules.max_runs > 1, "run twice", _runs(2)
    yield rules.max_runs > 2, "run three times", _runs(3)
    yield rules.cap, "cap reached", _is_capped
    yield rake, "rake", lambda hand, _: hand.rake
    yield rake and rake.cap, "rake at its cap", lambda hand, _: rake and hand.rake == rake.cap
    for bonus in (type(each).__name__ for each in rules.bonuses):
        yield True, f"{bonus} paid", _any(BonusPaid, bonus=bonus)
