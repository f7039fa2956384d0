"""Find the declaration in what a player said. Words are English, and table talk is passed over."""

from __future__ import annotations

import re
import unicodedata
from enum import Enum, auto
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from ._numbers import is_numeral, is_part_of_number, read_number


class Verb(Enum):
    FOLD = auto()
    CHECK = auto()
    CALL = auto()
    COMPLETE = auto()
    BET = auto()
    RAISE = auto()
    MINIMUM = auto()
    POT = auto()
    ALL_IN = auto()
    #: A number and nothing else.
    AMOUNT = auto()
    #: Betting words that make no one declaration.
    UNCLEAR = auto()


class Declaration(NamedTuple):
    verb: Verb
    number: Fraction | None = None
    #: Whether the number comes on top of the call, and is not the street's total.
    on_top: bool = False
    #: What the number counts: chips, "bb" for big blinds, or "x" for times the bet.
    unit: str = ""


_VERBS = {
    word: verb
    for verb, words in {
        Verb.FOLD: "fold folds folding muck mucks",
        Verb.CHECK: "check checks checking tap taps knock knocks",
        Verb.CALL: "call calls calling flat limp limps",
        Verb.COMPLETE: "complete completes",
        Verb.BET: "bet bets betting wager",
        Verb.RAISE: "raise raises raising",
        Verb.MINIMUM: "min minimum",
        Verb.POT: "pot repot",
        Verb.ALL_IN: "allin shove shoves shoving jam jams jamming",
        Verb.UNCLEAR: "pass",  # a fold in Britain, and a check elsewhere
    }.items()
    for word in words.split()
}
_WAGERS = Verb.BET, Verb.RAISE, Verb.MINIMUM, Verb.POT, Verb.ALL_IN

# Rewritten, in this order, before the text is cut into words.
_PHRASES = [
    (re.compile(pattern), plain)
    for pattern, plain in {
        r"(?<=[a-z])['\u2019]": "",
        r"(?<=[0-9])[, '\u2019](?=[0-9]{3}(?![0-9]))": "",
        r"(?<=[1-9])\.(?=[0-9]{3}(?![0-9]| ?(?:[km]|mil|million|thousand)\b))": "",
        r"(?<![0-9a-z.])\.(?=[0-9])": "0.",
        r"\ball[ _-]*in\b|\ball of it\b|\ball my chips\b": "allin",
        r"\bput (?:you|him|her) allin\b": "pass",
        r"\b(?:re-?|check-)raise|\b(?:[345]|three|four|five)[ -]?bet\b": "raise",
        r"\b(?:make|making|bump|kick) (?:it|that)\b": "raise",
        r"\bmin(?=raise|bet)": "min ",
        r"\bre-pot\b": "pot",
        r"\bsee (?:you|your|it|that)\b": "call",
        r"\b(?:im|i am) out\b": "fold",
        r"\bon top\b": "more",
        r"\btimes\b": "x",
        r"\b(?:one|two) pairs?\b": "pair",
        r"\bbig blinds?\b|\bbigs\b|bbs\b": "bb",
        r"\bhalf (?:of )?(?:the )?(?=pot)": "0.5 ",
        r"\btwo[ -]thirds\b": "2/3",
        r"\bthree[ -]quarters\b": "3/4",
        r"\b(?<![.])([0-9]+) ?(?:%|percent) ?(?=(?:of )?(?:the )?pot)": r"\1/100 ",
        r"(/[0-9]+) (?=(?:of )?(?:the )?pot)": r"\1 x ",
        # People who type speech leave out the commas between its clauses.
        r" but ": ", ",
        r"\b(?!(?:can|may|[cw]ould|should|shall|will|do|did|if|think|how)\b)(\w+) "
        r"(?=(?:i|im|ill)\b)": r"\1, ",
    }.items()
]
_WORD = re.compile(r"[0-9]+(?:\.[0-9]+|/[1-9][0-9]*)?|[a-z]+")
_SENTENCE = re.compile(r"(?:[^.?!;]|(?<=[0-9])\.(?=[0-9]))+[.?!;]*")
# A clause that denies, asks, or comments on the play declares nothing.
_REMARK = re.compile(
    r"\b(?:not|never|dont|cant|wont|didnt|cannot|wouldnt|shouldnt|shouldve|was|wanted"
    r"|no (?:way|call|bet|raise)|bet you (?:have|are)"
    r"|how|what|whats|why|who|whos|whose|clock|floor|odds|nice|good|great|bad)\b"
    r"|^\s*(?:can|may|could|should|shall|do|did|does|is|are|was|will) (?:i|you|he|she|it|that)\b"
    r"|^\s*(?:he|she|they|you|your|his|her)\b|\?"
)
_HEDGE = re.compile(r"\b(?:if|unless|or|maybe|might|probably|perhaps|would|either)\b")
_FILLER_WORDS = (
    "i im ill am will lets go going gonna to the it its that thats is for of total all in make "
    "please ok okay alright right then well uh um er hmm yes yeah so just now straight even "
    "chips dollars bucks euros pounds full size sized bb x more by another up"
)
_FILLERS = frozenset(_FILLER_WORDS.split())


def declaration(text: str) -> Declaration | None:
    """What these words declare; ``None`` if they are only talk."""
    text = unicodedata.normalize("NFKC", text).casefold()
    for pattern, plain in _PHRASES:
        text = pattern.sub(plain, text)
    clauses: list[str] = []
    for sentence in _SENTENCE.findall(text):
        parts = [part for part in sentence.split(",") if not _REMARK.search(part)]
        if _HEDGE.search(sentence) and any(map(_read, map(_WORD.findall, parts))):
            return _read(clauses) or Declaration(Verb.UNCLEAR)
        for part in parts:
            clauses += [*_WORD.findall(part), ","]
    return _read(clauses)


def _read(words: list[str]) -> Declaration | None:
    """The first verb binds (TDA 2024 rule 51-A), so "call, and raise" is a call."""
    words = [word for clause in _clauses(words) for word in clause]
    verbs = [_VERBS[word] for word in words if word in _VERBS]
    if verbs and verbs[0] not in _WAGERS:
        return Declaration(verbs[0])
    if Verb.ALL_IN in verbs:
        return Declaration(Verb.ALL_IN)
    # In "raise the 100 to 300" only the last number is the player's own.
    totals = [
        at for at, word in enumerate(words[:-1]) if word == "to" and is_numeral(words[at + 1])
    ]
    runs = _numbers(words[totals[0] if totals else 0 :])
    number = read_number(runs[0]) if runs else None
    if runs and (not number or any(read_number(run) != number for run in runs[1:])):
        return Declaration(Verb.UNCLEAR)
    if Verb.POT in verbs:
        # A number beside "pot" is a share or a multiple of it, or else the player's own count.
        return Declaration(Verb.POT, number if number and (number < 1 or "x" in words) else None)
    if Verb.MINIMUM in verbs:
        return Declaration(Verb.MINIMUM)
    if not verbs and not number:
        return None
    unit = next((word for word in words if word in ("bb", "x")), "")
    on_top = not totals and not {"by", "more", "another"}.isdisjoint(words)
    return Declaration(verbs[0] if verbs else Verb.AMOUNT, number, on_top, unit)


def _clauses(words: list[str]) -> list[list[str]]:
    """Those that bear on the bet. "Two pair" and "a big pot" do not."""
    clauses = [list(group) for comma, group in groupby(words, ",".__eq__) if not comma]
    return [[*clause, ","] for clause in clauses if _is_plain(clause) or _has_verb(clause)]


def _is_plain(clause: list[str]) -> bool:
    return all(word in _FILLERS or word in _VERBS or is_part_of_number(word) for word in clause)


def _has_verb(clause: list[str]) -> bool:
    return any(_VERBS.get(word) not in (None, Verb.POT, Verb.MINIMUM) for word in clause)


def _numbers(words: list[str]) -> list[list[str]]:
    """Each run of number words. A comma may fall within one: "two thousand, five hundred"."""
    runs = []
    for numeric, group in groupby(words, lambda word: word == "," or is_part_of_number(word)):
        run = [word for word in group if word != ","]
        if numeric and any(map(is_numeral, run)):
            runs.append(run[run[0] == "oh" :])
    return runs
