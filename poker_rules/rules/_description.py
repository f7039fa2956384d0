"""Rules in plain English, fit to post by the table."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING

from .._util import printable
from ..errors import PluginError
from ._errors import RulesError
from ._limits import FixedLimit, SpreadLimit
from ._options import BombPot, Rake, Seating, Straddle
from ._values import BUILT_IN, wrong_type
from ._variant import HOLDEM

if TYPE_CHECKING:
    from ._rules import Rules

_WORDS = {
    "one_each": "go one each to the tied winners, clockwise from the button's left",
    "all_to_first": "all go to the first tied winner on the button's left",
    "button_first": "go one each to the tied winners, clockwise from the button itself",
    "moving": "It moves to the next player each hand.",
    "dead": "Dead button: the big blind moves on one player each hand, and the small blind and "
    "the button follow it, even onto empty seats.",
    "free": "are dealt in at the next hand and owe nothing",
    "post": "post to be dealt in, or wait for the big blind",
    "wait": "wait for the big blind",
    "start": "the larger stack at the start of the hand",
    "after_ante": "the larger stack after the big-blind ante",
    "under_the_gun": "The player under the gun",
    "button": "The button",
    "either": "The button or the player under the gun",
    "mississippi": "Any player but the blinds",
    "any": "Any player",
    "double": "to twice the straddle",
    "big_blind": "by one big blind",
    "down": "down",
    "nearest": "to the nearest chip",
    "up": "up",
}


def describe(rules: Rules) -> str:
    return "\n".join(paragraph(topic, text) for topic, text in _topics(rules).items() if text)


def differences(rules: Rules, other: Rules) -> str:
    if not isinstance(other, type(rules)):
        raise RulesError([wrong_type("compared_to", other, "another Rules")])
    theirs = _topics(other)
    changes = [
        paragraph(topic, text or "None.") + "\n" + paragraph("  not", theirs[topic] or "None.")
        for topic, text in _topics(rules).items()
        if text != theirs[topic]
    ]
    if not changes and _own_plugins(rules) != _own_plugins(other):
        return "The two sets of rules read the same, but their plug-ins differ."
    return "\n".join(changes) or "The two sets of rules play the same."


def _own_plugins(rules: Rules) -> list[object]:
    built_in = [kind for kinds in BUILT_IN.values() for kind in kinds.values()]
    plugins = rules.limit, rules.ranking, *rules.bonuses
    return [plugin for plugin in plugins if type(plugin) not in built_in]


def paragraph(topic: str, text: str) -> str:
    first, rest = f"{topic}:".ljust(13), " " * 13
    return textwrap.fill(
        text, 79, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def _topics(rules: Rules) -> dict[str, str]:
    """Each topic's sentences; empty where the option is not in use."""
    betting, seating = rules.betting, rules.seating
    return {
        "Game": "" if rules.variant == HOLDEM else f"{rules.variant.name}.",
        "Cards": _plugin(rules.ranking),
        "Blinds": _blinds(rules),
        "Antes": _antes(rules),
        "Limit": _plugin(rules.limit),
        "Bets": _bets(rules),
        "Cap": f"Nobody puts more than {rules.cap} into one hand; there he counts as all-in."
        if rules.cap
        else "",
        "Straddles": _straddle(rules.straddle) if rules.straddle else "",
        "Bomb pots": _bomb_pot(rules.bomb_pot) if rules.bomb_pot else "",
        "Folding": f"A player who can check {'may' if betting.free_fold else 'may not'} fold.",
        "Absence": "An absent player whom a forced bet puts all-in "
        + ("is folded." if betting.absent_all_in_folds else "stays in the hand."),
        "All-in": "Once the betting is over, hands "
        + ("are turned up." if rules.showdown.all_in_face_up else "stay down until the showdown."),
        "Chop": "The blinds may agree to take their chips back when all others have folded."
        * betting.chop,
        "Rabbit hunt": "The rest of the board may be seen after the hand."
        * rules.showdown.rabbit_hunt,
        "Runs": f"If all players in an all-in pot agree, the board is run up to {rules.max_runs} "
        "times, and each run wins an equal part."
        if rules.max_runs > 1
        else "",
        "Ties": f"Odd chips {_WORDS[rules.showdown.odd_chips]}.",
        "Rake": _rake(rules.rake) if rules.rake else "",
        "Bonuses": " ".join(map(_plugin, rules.bonuses)),
        "Button": _WORDS[seating.button],
        "Seats": f"Up to {rules.max_players} play. Newcomers and those who missed the blinds "
        f"{_WORDS[seating.entry]}.",
        "Buy-in": _buy_in(seating),
        "Busting": "Of tournament players who bust on one hand, "
        f"{_WORDS[seating.bust_order]} places higher.",
    }


def _plugin(plugin: object) -> str:
    """A plug-in describes itself through ``__str__``, or else is named."""
    kind = type(plugin)
    if kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__:
        return kind.__name__
    try:
        return printable(" ".join(str(plugin).split())) or kind.__name__
    except Exception as error:
        raise PluginError(plugin, error) from error


def _blinds(rules: Rules) -> str:
    if rules.button_blind:
        return f"The button posts {rules.big_blind}, the only blind."
    if not rules.big_blind:
        return "There are none."
    third = f" The button posts {rules.third_blind}, except heads-up." * bool(rules.third_blind)
    if not rules.small_blind:
        return f"One blind of {rules.big_blind}.{third}"
    return f"Small blind {rules.small_blind}, big blind {rules.big_blind}.{third}"


def _antes(rules: Rules) -> str:
    text = f"Every player antes {rules.ante}. " if rules.ante else ""
    if rules.ante and rules.live_antes:
        text = f"Every other player antes {rules.ante}, which counts toward his call. "
    if rules.big_blind_ante:
        text += (
            f"The big blind antes {rules.big_blind_ante} for the table; if short, he pays the "
            f"{'ante' if rules.ante_first else 'blind'} first."
        )
    if rules.button_ante:
        text += f" The button antes {rules.button_ante} for the table."
    return text.strip()


def _bets(rules: Rules) -> str:
    # These limits may state sizes of their own.
    limit, text = rules.limit, f"The minimum bet is {rules.smallest_bet}. "
    if isinstance(limit, SpreadLimit):
        first = min(max(rules.smallest_bet, rules.big_blind), limit.max_bet)
        text = f"The first raise of the blind is by {first} or more. " * (first > limit.min_bet)
    elif isinstance(limit, FixedLimit) and limit.small_bet:
        text = ""
    if rules.smallest_chip > 1:
        text += f"Wagers are in chips of {rules.smallest_chip}, all-ins aside. "
    allowed = "stands, and the excess goes back" if rules.betting.uncallable_raise else "is refused"
    return f"{text}A raise that nobody can call {allowed}."


def _straddle(straddle: Straddle) -> str:
    size = f"{straddle.big_blinds} big blinds" if straddle.big_blinds else "any amount"
    more = straddle.restraddles
    again = {None: "Any number of re-straddles", 0: "No re-straddle", 1: "One re-straddle"}
    return (
        f"{_WORDS[straddle.position]} {'must' if straddle.compulsory else 'may'} straddle for "
        f"{size}, and then acts last before the flop. "
        f"{again.get(more, f'Up to {more} re-straddles')} may follow. "
        f"The smallest raise is {_WORDS[straddle.min_raise]}."
    )


def _bomb_pot(bomb: BombPot) -> str:
    when = f"One hand in {bomb.every}" if bomb.every else "When one is called"
    boards = " Two boards are dealt, and each wins half." if bomb.boards == 2 else ""
    return f"{when}, all ante {bomb.ante} and the betting starts on the flop.{boards}"


def _rake(rake: Rake) -> str:
    cap = f", at most {rake.cap} a hand" if rake.cap else ""
    flop = "No flop, no rake." if rake.no_flop_no_drop else "It is taken with or without a flop."
    return f"{rake.rate * 100:.12g}% of the pot, rounded {_WORDS[rake.rounding]}{cap}. {flop}"


def _buy_in(seating: Seating) -> str:
    bounds = ("At least", seating.min_buy_in), ("At most", seating.max_buy_in)
    return " ".join(f"{words} {chips}." for words, chips in bounds if chips)
