"""Hold one hand to a house's rules, as far as one hand can show them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ..history import History, HistoryError, StepKind
from ..history._internal import Result, Violation, in_cents, settle, violation
from ..rules import Rules, RulesError
from ._stakes import at_house_stakes, at_stated_stakes, games_of, stakes_differ

Code = Violation.Code


def settle_under(history: History, house: Rules, fixed: bool) -> Result:
    """The result under whichever of the house's games fits the hand best.

    :raises HistoryError: if the house deals no such game.
    """
    history, scale = in_cents(history)
    results = []
    for record, game in _readings(history, games_of(house, scale), house.min_bet, scale):
        results.append(result := _at_either_stakes(record, game, fixed))
        if not result.violations:
            return result if house.table_rules else _without_transfers(result)
    if not results:
        played = history.rules.variant_of(history.setup.bomb_pot).name
        code, reason = HistoryError.Code.UNSUPPORTED_GAME, f"the rules given do not deal {played}"
        raise HistoryError(code, reason, file=history.file, hand=history.id, line=history.line)
    return max(results, key=lambda result: min(each.at for each in result.violations))


def _readings(
    history: History, games: list[Rules], min_bet: int | None, scale: int
) -> Iterator[tuple[History, Rules]]:
    """Each game that deals this hand's cards, with the hand as that game would record it."""
    setup, played = history.setup, history.rules.variant_of(history.setup.bomb_pot)
    # A kill raises the minimum bet. It shows in a hand as a live post above the big blind.
    kills = [game for game in games if game.min_bet != (min_bet and min_bet * scale)]
    killed = setup.to_call or any(post.live > history.rules.big_blind for post in setup.posts)
    games = kills if kills and killed else [game for game in games if game not in kills]
    games += [each for game in games for each in _with_dead_button(history, game)]
    for game in games:
        dealt = game.variant_of(setup.bomb_pot)
        if replace(dealt, boards=played.boards) != played:
            continue
        if dealt.boards > played.boards:
            yield from ((record, game) for record in _on_two_boards(history))
        if dealt.boards == played.boards or setup.bomb_pot:
            yield history, game


def _with_dead_button(history: History, game: Rules) -> Iterator[Rules]:
    """A record gives a dead button to the player before it, who gets no odd chip for that."""
    after = (history.button + 1) % len(history.players)
    gap = after in history.sitting_out or history.seats[after] != history.seats[history.button] + 1
    if gap and game.showdown.odd_chips == "button_first":
        yield game.replace(showdown=replace(game.showdown, odd_chips="one_each"))


def _on_two_boards(history: History) -> Iterator[History]:
    """With no betting after the flop, a file does not tell two boards from two runs."""
    places = [at for at, step in enumerate(history.steps) if step.kind is StepKind.BOARD]
    if not places:
        yield history
    elif history.setup.runs == 2 and len(places) == 6:
        steps = list(history.steps)
        for at, street in zip(places, (0, 3, 1, 4, 2, 5), strict=True):
            steps[at] = history.steps[places[street]]
        yield replace(history, steps=tuple(steps), setup=replace(history.setup, runs=1))


def _at_either_stakes(history: History, house: Rules, fixed: bool) -> Result:
    """Try the stakes that the hand states; then the house's, if they take the same chips."""
    try:
        result = _with_rake(history, at_stated_stakes(history.rules, house))
    except RulesError as error:
        conflict = error.conflicts[0]
        message = f"the rules cannot be played at this hand's stakes: {conflict.message}"
        fault = violation(history, Code.HOUSE_RULE, 0, message, "stakes that fit", conflict.field)
        result = Result(history, rake=history.rake, violations=(fault,))
    if fixed:
        result = result._replace(violations=(*stakes_differ(history, house), *result.violations))
    if result.violations and (same := at_house_stakes(history, house, fixed)):
        other = _with_rake(same, same.rules)
        if not other.violations:
            return other
    return result


def _with_rake(history: History, rules: Rules) -> Result:
    result = settle(history, rules)
    due = sum(pot.rake + pot.drop for pot in result.hand.pots) if result.hand else 0
    unstated = history.pot is None and history.finishing_stacks is None
    if due and (result.violations or unstated):
        # The engine rakes the main pot first; a room may share the same sum out another way.
        result = settle(history, replace(rules, rake=None, drops=()))
    stated = history.rake is not None or history.finishing_stacks is not None
    if not stated or result.rake is None or result.rake == due or result.violations:
        return result
    message, expected = f"the rake is {history.amount(result.rake):f}", f"{history.amount(due):f}"
    rule = "the house's rake" + " and drops" * bool(rules.drops)
    fault = violation(history, Code.WRONG_RAKE, None, message, expected, rule)
    return result._replace(violations=(fault,))


def _without_transfers(result: Result) -> Result:
    """Refuse payments outside the pots that no bonus calls for."""
    history, hand = result.history, result.hand
    for at, step in enumerate(history.steps):
        if step.kind is StepKind.TRANSFER and hand and hand.is_over and not any(hand.bonuses):
            message, rule = "chips change hands outside the pots", "the house's bonuses"
            fault = violation(history, Code.HOUSE_RULE, at, message, "no such payment", rule)
            return result._replace(violations=(fault,))
    return result
