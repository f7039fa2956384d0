"""The kinds of line in a log. Some have a second wording, from the site's first year."""

from __future__ import annotations

import re

from ....rules import Variant
from ..._step import StepKind

#: ``"name @ id"``. A name may hold anything, quotes and `` @ `` included.
_WHO = r'"(.{0,200}? @ [^\s"]{1,40})"'
_CHIPS = r"([0-9]+(?:[.,][0-9]+)*)"
_ALL_IN = r"( and go all in)?"

PLAYER = re.compile(_WHO)
START = re.compile(r"-- starting hand #([0-9]{1,18})(?: \(id: (\S+)\))?(.{0,400}) --")
DEALER = re.compile(rf"\((?:dealer: {_WHO}|dead button)\)$")
END = re.compile(r"-- ending hand #([0-9]{1,18}) --")
STACKS = re.compile(r"Players? stacks: ")
SEAT = re.compile(rf"(?:#([0-9]{{1,3}}) )?{_WHO} \({_CHIPS}\)(?: \| |$)")
OWN_CARDS = re.compile(r"Your hand is (.+)")
STREET = re.compile(
    r"(flop|turn|river)((?:,? \(?second (?:board|run)\)?)*): ([^[]*)\[(.*)\]", re.IGNORECASE
)
REFUND = re.compile(rf"Uncalled bet of {_CHIPS} returned to {_WHO}")
NEW_BLIND = re.compile(rf"The game's (small|big) blind was changed from {_CHIPS} to {_CHIPS}\.")

#: A player, and what they do. The patterns that follow are for that second part.
DEED = re.compile(rf"{_WHO} (.+)")
POST = re.compile(rf"posts an? ([a-z ]+) of {_CHIPS}{_ALL_IN}")
BOMB_POT = re.compile(rf"(?:posts a bet of|calls) {_CHIPS}{_ALL_IN} +\(bomb pot bet\)")
WAGER = re.compile(rf"(calls|bets|raises)( and all in)?(?: to| with)? {_CHIPS}{_ALL_IN}")
SHOW = re.compile(r"shows a (.+)\.")
COLLECT = re.compile(rf"(?:collected|gained|wins) {_CHIPS}(?: from pot)?( with .*)?")
WINNING_CARDS = re.compile(r"\(hand: ([^()]+)\)$")
SIDE_BET = re.compile(rf"paid {_CHIPS} (?:for the .{{1,40}}? bounty|each) to (\".+)")

POSTS = {
    "ante": StepKind.ANTE,
    "small blind": StepKind.SMALL_BLIND,
    "big blind": StepKind.BIG_BLIND,
    "straddle": StepKind.STRADDLE,
    "missing small blind": StepKind.DEAD_POST,
    "missed big blind": StepKind.POST,
}
PASSES = {"folds": StepKind.FOLD, "checks": StepKind.CHECK}
STREETS = {"flop": 0, "turn": 3, "river": 4}

#: Lines that only a table of a larger tournament has.
TOURNAMENT = re.compile(
    rf"The player {_WHO} (?:is in the tournament|was moved to table|will start to play in)"
)
#: Lines that move no chips or cards of a hand. A bounty's total only repeats its payments.
NEWS = re.compile(
    rf"The player {_WHO} (?:joined|created|quits|stand up|sit back|requested|canceled|rebought"
    r"|changed the ID|passed the room|confirmed the Nit|received \S+ chips of returned Nit)"
    rf"|{TOURNAMENT.pattern}"
    rf"|(?:{_WHO}, ){{0,9}}{_WHO} (?:chooses to |will be playing|c\w+ed the Nit"
    r"|collected \S+ from the .{1,40} bounty$)"
    r"|The admin |The game's |Game Config|Game entering|Nit Game|WARNING: |IMPORTANT: "
    r"|Undealt cards"
)
CHIPS_OR_CARDS = re.compile("[0-9♠♥♦♣]")

#: Each game by its name without brackets, or its limit: the oldest logs name none.
GAMES = {
    "": Variant(),
    "texas hold'em": Variant(),
    **{
        f"omaha {cards}{half}": Variant(int(cards or 4), must_play=2, low=low)
        for cards in ("", "4 ", "5 ", "6 ")
        for half, low in (("hi", None), ("hi/lo", 8), ("hi/lo 8 or better", 8))
    },
}
LIMITS = {"no limit ": "NL", "pot limit ": "PL"}
