"""Which of a player's words and motions governs their turn."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from .._util import checked_count
from ..hand import Action, Hand
from ._chips import silent_chips
from ._errors import bad_chips
from ._motions import Chips, Motion, TakeBack, Words, checked_motions
from ._ruling import Ruling, tda
from ._speech import Declaration, Verb, declaration
from ._turn import WAGERS, Book, Turn, checked_book
from ._words import declared, is_open_ended


class Said(NamedTuple):
    declaration: Declaration
    heard: bool

    @property
    def verb(self) -> Verb:
        return self.declaration.verb


class Pushed(NamedTuple):
    #: What was in front of the player as these chips landed.
    left_out: int
    chips: tuple[int, ...]

    @property
    def total(self) -> int:
        return self.left_out + sum(self.chips)


Step = Said | Pushed


def rule_on(
    hand: Hand,
    *motions: str | Words | Chips | TakeBack,
    in_front: int | None = None,
    told: int | None = None,
    book: Book = "tda_2024",
) -> Ruling:
    """Rule on all that the player to act said and did, in the order that they did it.

    >>> from poker_rules.dealer import Chips, rule_on
    >>> hand = Hand(Rules(25, 50), [5000, 5000, 5000])
    >>> print(rule_on(hand, Chips(500)))
    Call (450 back). One chip calls, unless a raise is declared first (TDA 2024 rule 44).
    >>> rule_on(hand, "raise", Chips(500)).action
    Action.raise_to(500)

    :param in_front: the value of the chips that already lay in front of them, if that is more than
        their bet: a blind posted with a large chip.
    :param told: the count of the bet that they were given, if it was wrong.
    :param book: ``"tda_2024"``, ``"tda_2026"`` or ``"wsop_live"``, for the points where they part.
    :raises DealerError: if nobody is to bet, or the player could not have done this.
    """
    checked = checked_motions(motions)
    turn = Turn(hand, checked, in_front)
    count = None if told is None else checked_count(told, "told", bad_chips, 1)
    return judge(turn, checked, checked_book(book), count)


def judge(turn: Turn, motions: Sequence[Motion], book: Book, told: int | None = None) -> Ruling:
    steps = steps_of(turn, motions)
    heard = [step for step in steps if not isinstance(step, Said) or step.heard]
    ruling = _governing(turn, steps, book, told)
    if heard and heard != steps:
        seen = _governing(turn, heard, book, told)
        if seen.choices != ruling.choices:
            choices = tuple(dict.fromkeys(ruling.choices + seen.choices))
            reason = "The words were not heard by all, and what was seen says otherwise"
            return Ruling(choices=choices, decided_by="floor", reason=reason, rule=tda("40-A"))
    if _withdrew_first(motions) and turn.legal.to_call:
        ruling = _without_fold(turn, ruling)
    return ruling


def steps_of(turn: Turn, motions: Sequence[Motion]) -> list[Step]:
    """The declarations and the pushes. Words said with chips come first (TDA 2024 rule 40-A)."""
    steps: list[Step] = []
    out = turn.before
    for motion in motions:
        if isinstance(motion, TakeBack):
            out -= sum(motion.values)
            continue
        words = motion if isinstance(motion, Words) else Words(motion.saying or "")
        if said := declaration(words.text):
            steps.append(Said(said, words.heard))
        if isinstance(motion, Chips):
            steps.append(Pushed(out, motion.values))
            out += sum(motion.values)
    return steps


def _governing(turn: Turn, steps: Sequence[Step], book: Book, told: int | None) -> Ruling:
    """TDA 2024 rule 40-A: whichever came first, the words or the chips."""
    if not steps:
        return turn.left_to("player", turn.options(), "The player has not acted yet", tda("50-A"))
    first, *rest = steps
    if isinstance(first, Pushed):
        # No word takes back chips that are in the pot.
        idle = Verb.UNCLEAR, Verb.FOLD, Verb.CHECK
        words = [step for step in rest if isinstance(step, Said) and step.verb not in idle]
        if words and book == "wsop_live":
            pushes = [step for step in steps if isinstance(step, Pushed)]
            ruling = _governing(turn, [*words, *pushes], book, told)
            return replace(ruling, rule="WSOP 2026 live-action rule 180")
        return _chips_first(turn, first, rest, told)
    said = first.declaration
    if said.verb is Verb.UNCLEAR:
        return _unclear(turn, rest, book, told)
    if said.verb is Verb.CHECK and turn.legal.to_call:
        return _check_facing_a_bet(turn, rest, book, told)
    if is_open_ended(turn, said):
        return _sized_afterwards(turn, said, rest, book)
    if said.verb is Verb.AMOUNT and said.number == told and turn.legal.to_call:
        return _accepted_action(turn, told)
    return declared(turn, said)


def _is_clear(step: Step) -> bool:
    return isinstance(step, Said) and step.verb is not Verb.UNCLEAR


def _accepted_action(turn: Turn, told: int | None) -> Ruling:
    reason = f"The player was told {told}, but a caller accepts the true amount"
    return turn.held_to(Action.call(), reason, tda("49"))


def _chips_first(turn: Turn, first: Pushed, rest: Sequence[Step], told: int | None) -> Ruling:
    if told and turn.legal.to_call and first.total - min(first.chips) < told <= first.total:
        return _accepted_action(turn, told)
    ruling = silent_chips(turn, first.left_out, first.chips)
    if ruling.decided_by and any(_makes_good(turn, step) for step in rest):
        return turn.held_to(Action.call(), "The undercall was made good, and no more", tda("51-B"))
    if ruling.action and any(isinstance(step, Pushed) for step in rest):
        if turn.after > turn.total_of(ruling.action):
            reason = f"{ruling.reason}. Only the first motion counts: the rest is a string bet"
            return replace(ruling, reason=reason, rule=tda("56"))
    elif any(map(_is_clear, rest)):
        return replace(ruling, reason=f"The chips came before the words. {ruling.reason}")
    return ruling


def _makes_good(turn: Turn, step: Step) -> bool:
    if isinstance(step, Pushed):
        return step.total >= turn.call_to
    return step.verb is Verb.CALL


def _unclear(turn: Turn, rest: Sequence[Step], book: Book, told: int | None) -> Ruling:
    """Unclear words bind nobody by themselves; what came with or after them is listed first."""
    if rest and _is_clear(rest[0]):
        return _governing(turn, rest, book, told)
    likeliest = _governing(turn, rest, book, told).choices if rest else ()
    actions = [choice.action for choice in likeliest] + turn.options()
    rule = tda("40-A" if rest else "57")
    return turn.left_to("floor", actions, "The words make no one clear declaration", rule)


def _check_facing_a_bet(turn: Turn, rest: Sequence[Step], book: Book, told: int | None) -> Ruling:
    """TDA 2024 rule 55: the player may still call or fold, but may not raise."""
    later = _governing(turn, rest, book, told)
    actions = [choice.action for choice in later.choices]
    actions = [Action.call() if action.kind in WAGERS else action for action in actions]
    reason = "A check in the face of a bet leaves only a call or a fold"
    if later.decided_by == "floor" and not any(
        each.action.kind in WAGERS for each in later.choices
    ):
        return later
    return turn.left_to(later.decided_by or "player", actions, reason, tda("55"))


def _sized_afterwards(turn: Turn, said: Declaration, rest: Sequence[Step], book: Book) -> Ruling:
    """The player said "raise" and no more. The next amount, spoken or put out, is its size."""
    pushes = [step for step in rest if isinstance(step, Pushed)]
    for step in rest:
        if isinstance(step, Pushed):
            return _raise_with_chips(turn, pushes, book)
        size = step.declaration
        if size.verb in (Verb.AMOUNT, Verb.BET, Verb.RAISE) and size.number:
            return declared(turn, size._replace(verb=Verb.RAISE))
        if size.verb in (Verb.ALL_IN, Verb.MINIMUM, Verb.POT) and not is_open_ended(turn, size):
            return declared(turn, size)
    reason, rule = "With no amount, the word binds to the minimum", "51-A" if turn.bet else "55"
    if said.verb is Verb.POT:
        reason, rule = "Outside pot limit, the word binds the player only to the minimum", "54-D"
    return turn.held_to_wager(turn.legal.min_to, reason, tda(rule))


def _raise_with_chips(turn: Turn, pushes: Sequence[Pushed], book: Book) -> Ruling:
    first = pushes[0]
    if book == "wsop_live" and len(pushes) > 1 and first.total == turn.call_to:
        reason = "Having declared a raise, a player may put out the call and then one motion more"
        return turn.held_to_wager(pushes[1].total, reason, "WSOP 2026 live-action rule 178")
    if len(pushes) > 1:
        reason, rule = "A wager is made in one motion, so only the first counts", "42"
    elif len(first.chips) == 1 and first.total > turn.call_to:
        reason, rule = "The words came first, so the chip plays for all that it can", "44"
    else:
        reason, rule = "The words came first, so the chips are a bet or raise", "43-A"
    return turn.held_to_wager(first.total, reason, tda(rule))


def _withdrew_first(motions: Sequence[Motion]) -> bool:
    for motion in motions:
        if not isinstance(motion, Words) or declaration(motion.text):
            return isinstance(motion, TakeBack)
    return False


def _without_fold(turn: Turn, ruling: Ruling) -> Ruling:
    """TDA 2024 rule 46-B."""
    actions = [choice.action for choice in ruling.choices if choice.action != Action.fold()]
    if len(actions) == len(ruling.choices):
        return ruling
    reason = "A player who pulls back their bet when raised must call or raise"
    who = ruling.decided_by or "player"
    return turn.left_to(who, actions or turn.options()[1:], reason, tda("46-B"))
