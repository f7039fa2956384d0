"""Rules in plain English, fit to post by the table. A sentence is given only where it is true."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._util import paragraph, printable
from ...errors import PluginError
from .._errors import RulesError, wrong_type
from .._house import SevenDeuce, dealt_under
from .._kinds import is_built_in, plugins_of
from .._limits import FixedLimit, NoLimit, PotLimit, SpreadLimit
from .._options import BombPot, Rake, Seating, Straddle, per_step
from .._variant import HOLDEM, Variant

if TYPE_CHECKING:
    from .._rules import Rules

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
    "preflop": "before the first betting",
    "flop": "after the flop's betting",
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
        if text != theirs[topic] and topic != "Precedence"
    ]
    if not changes and _own_plugins(rules) != _own_plugins(other):
        return "The two sets of rules read the same, but their plug-ins differ."
    return "\n".join(changes) or "The two sets of rules play the same."


def _own_plugins(rules: Rules) -> list[object]:
    return [plugin for name, plugin in plugins_of(rules) if not is_built_in(name, plugin)]


def _topics(rules: Rules) -> dict[str, str]:
    """Each topic's sentences; empty where the option is not in use."""
    betting, showdown, seating = rules.betting, rules.showdown, rules.seating
    return {
        "Game": "" if rules.variant == HOLDEM else _variant(rules.variant),
        "Cards": _plugin(rules.ranking),
        "Blinds": _blinds(rules),
        "Antes": _antes(rules),
        "Limit": _plugin(rules.limit),
        "Bets": _bets(rules),
        "Restricted": " ".join(map(_plugin, rules.restrictions)),
        "Cap": f"Nobody puts more than {rules.cap} into one hand; there they count as all-in."
        if rules.cap
        else "",
        "Straddles": _straddle(rules.straddle, rules) if rules.straddle else "",
        "Bomb pots": _bomb_pot(rules.bomb_pot, rules) if rules.bomb_pot else "",
        "Chopping": "If all fold to the blinds, and the pot holds no chips but theirs, the two may "
        "agree to take them back."
        if betting.chop
        else "",
        "Folding": f"A player who can check {'may' if betting.free_fold else 'may not'} fold.",
        "Absence": "An absent player whom a forced bet puts all-in "
        + ("is folded." if betting.absent_all_in_folds else "stays in the hand."),
        "All-in": "Once the betting is over, hands "
        + ("are turned up." if showdown.all_in_face_up else "stay down until the showdown."),
        "Runs": _runs(rules) if rules.max_runs > 1 else "",
        "Ties": f"Odd chips {_WORDS[showdown.odd_chips]}.",
        "Rabbit hunt": "After a hand that ends early, the rest of the board may be seen."
        if showdown.rabbit_hunt
        else "",
        "Rake": _rake(rules.rake, rules.smallest_chip) if rules.rake else "",
        "Drops": " ".join(map(_plugin, rules.drops)),
        "Bonuses": _bonuses(rules),
        "Button": _WORDS[seating.button],
        "Seats": _seats(rules),
        "Buy-in": _buy_in(seating),
        "Busting": "Of tournament players who bust on one hand, "
        f"{_WORDS[seating.bust_order]} places higher.",
        "Table rules": "\n".join(map(_plugin, rules.table_rules)),
        "Precedence": _precedence(rules),
    }


def _precedence(rules: Rules) -> str:
    """What a plug-in decides cannot be told in advance, so say whose word holds."""
    lists = ("restrictions", rules.restrictions), ("table rules", rules.table_rules)
    first = " and ".join(name for name, plugins in lists if plugins).capitalize()
    text = f"{first} come before anything else that is said here." if first else ""
    if rules.table_rules and not is_built_in("limit", rules.limit):
        text += " But it is the limit that decides whether bets rise with the stakes."
    return text


def _bonuses(rules: Rules) -> str:
    text = " ".join(map(_plugin, rules.bonuses))
    games = (each.variant_of(bomb) for each in dealt_under(rules) for bomb in (False, True))
    if SevenDeuce in map(type, rules.bonuses) and any(game.hole_cards > 2 for game in games):
        text += " Seven-deuce counts only when it is all that the player holds."
    return text


def _plugin(plugin: object) -> str:
    """A plug-in describes itself through ``__str__``, or else is named."""
    kind = type(plugin)
    if kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__:
        return kind.__name__
    try:
        return printable(" ".join(str(plugin).split())) or kind.__name__
    except Exception as error:
        raise PluginError(plugin, error) from error


def _variant(game: Variant) -> str:
    text = f"{game.name[0].upper()}{game.name[1:]}. Each player is dealt {game.hole_cards} cards"
    if game.discards:
        text += f", and discards {game.discards} {_WORDS[game.discard_street]}"
    used = f"exactly {game.must_play}" if game.must_play else "any number"
    text += f". A hand uses {used} of them."
    if game.boards == 2:
        text += " Two boards are dealt, and each wins half."
    if game.low:
        top = {11: "jack", 12: "queen", 13: "king"}.get(game.low, game.low)
        text += f" The best low of five different ranks, {top} or under, splits with the best high."
    return text


def _blinds(rules: Rules) -> str:
    if not rules.big_blind:
        return "There are none. Play starts on the button's left."
    if rules.button_blind:
        return f"The button posts {rules.big_blind}, the only blind."
    text = f"Small blind {rules.small_blind}, big blind {rules.big_blind}."
    if not rules.small_blind:
        text = f"One blind of {rules.big_blind}."
    if rules.third_blind:
        text += f" Except heads-up, the button also posts a live blind of {rules.third_blind}."
    return text


def _antes(rules: Rules) -> str:
    text = f"Every player antes {rules.ante}. " if rules.ante else ""
    if rules.ante and rules.live_antes:
        text = f"Every other player antes {rules.ante}, which counts toward their call. "
    if rules.big_blind_ante:
        text += (
            f"The big blind antes {rules.big_blind_ante} for the table; if short, they pay the "
            f"{'ante' if rules.ante_first else 'blind'} first."
        )
    if rules.button_ante:
        text += f"The button antes {rules.button_ante} for the table."
    return text.strip()


def _bets(rules: Rules) -> str:
    limit, text = rules.limit, f"The minimum bet is {rules.smallest_bet}. "
    if isinstance(limit, SpreadLimit):
        first = min(max(rules.smallest_bet, rules.big_blind), limit.max_bet)
        is_larger = rules.big_blind and first > limit.min_bet
        text = f"The first raise of the blind is by {first} or more. " if is_larger else ""
    elif isinstance(limit, FixedLimit) and limit.small_bet:
        text = ""
    elif not is_built_in("limit", limit):
        # Only the plug-in knows what it makes of that figure.
        text = f"The limit works from a unit of {rules.min_bet}. " if rules.min_bet else ""
    if rules.smallest_chip > 1:
        text += f"Wagers are in chips of {rules.smallest_chip}, all-ins aside. "
    allowed = "stands, and the excess goes back" if rules.betting.uncallable_raise else "is refused"
    return f"{text}A raise that nobody can call {allowed}."


def _straddle(straddle: Straddle, rules: Rules) -> str:
    size = f"{straddle.big_blinds} big blinds" if straddle.big_blinds else "any amount"
    more = straddle.restraddles
    again = {None: "Any number of re-straddles", 0: "No re-straddle", 1: "One re-straddle"}
    text = (
        f"{_WORDS[straddle.position]} {'must' if straddle.compulsory else 'may'} straddle for "
        f"{size}, and then acts last before the flop. "
        f"{again.get(more, f'Up to {more} re-straddles')} may follow."
    )
    if isinstance(rules.limit, FixedLimit):
        return text
    least = _WORDS[straddle.min_raise]
    if rules.smallest_bet > rules.big_blind:
        least += ", or by the minimum bet if that is more"
    if isinstance(rules.limit, NoLimit | PotLimit):
        return f"{text} The smallest raise is {least}."
    return f"{text} Unless the limit says otherwise, the smallest raise is {least}."


def _bomb_pot(bomb: BombPot, rules: Rules) -> str:
    when = f"One hand in {bomb.every}" if bomb.every else "When one is called"
    text = f"{when}, all ante {bomb.ante} and the betting starts on the flop."
    if bomb.variant:
        return f"{text} {_variant(rules.variant_of(bomb_pot=True))}"
    return text + " Two boards are dealt, and each wins half." * (bomb.boards == 2)


def _runs(rules: Rules) -> str:
    needed = rules.variant_of(bomb_pot=True).cards_needed(rules.max_players, rules.max_runs)
    needed = max(needed, rules.variant.cards_needed(rules.max_players, rules.max_runs))
    deck = " as far as the deck allows" * (needed > len(rules.ranking.deck))
    return (
        f"If all players in an all-in pot agree, the board is run up to {rules.max_runs} "
        f"times{deck}, and each run wins an equal part."
    )


def _rake(rake: Rake, chip: int) -> str:
    text = f"{rake.rate * 100:.12g}% of the pot, rounded {_WORDS[rake.rounding]}"
    if rake.step:
        steps = {"down": "full", "nearest": "half-filled", "up": "started"}[rake.rounding]
        text = f"{per_step(rake, chip)} for each {steps} {rake.step} in the pot"
    if rake.cap:
        text += f", at most {rake.cap} a hand"
    for players, cap in sorted(rake.short_caps, reverse=True):
        text += f"; the cap is {cap} with {players} or fewer dealt in"
    flop = "No flop, no rake." if rake.no_flop_no_drop else "It is taken with or without a flop."
    return f"{text}. {flop}"


def _seats(rules: Rules) -> str:
    text = f"Up to {rules.max_players} play. Newcomers and those who missed the blinds "
    text += f"{_WORDS[rules.seating.entry]}."
    if rules.seating.buy_button:
        text += " On the button's left they may buy it by posting both blinds, the small one dead."
    return text


def _buy_in(seating: Seating) -> str:
    bounds = ("At least", seating.min_buy_in), ("At most", seating.max_buy_in)
    return " ".join(f"{words} {chips}." for words, chips in bounds if chips)
