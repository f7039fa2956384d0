"""The rules that a file implies: its own stakes, and what its room is known to do."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..cards import ShortDeck, StandardRanking
from ..rules import (
    Betting,
    BettingLimit,
    BombPot,
    FixedLimit,
    NoLimit,
    PotLimit,
    Rules,
    RulesError,
    Showdown,
    Straddle,
    Variant,
)
from ..rules._internal import HOLDEM
from ._errors import malformed

_BETTING = Betting(uncallable_raise=True, absent_all_in_folds=True)
_SHOWDOWN = Showdown(all_in_face_up=False)
_ANY_STRADDLE = Straddle(position="any", big_blinds=None, restraddles=None, min_raise="big_blind")


@dataclass(frozen=True, slots=True, kw_only=True)
class Customs:
    """How a room plays, and what its files say or leave out. Each format states its own."""

    #: Every forced bet is a step.
    lists_posts: bool = True
    #: Every card dealt is a step, known or not; a hand or a flop may take several.
    lists_the_deal: bool = False
    #: Every show and muck is a step, so a player who says nothing has yet to answer.
    lists_the_showdown: bool = False
    #: A note is a whole line of room text, and not a comment on the hand.
    notes_are_lines: bool = False
    #: The button's seat may be stale or missing, so the blinds say where it is.
    blinds_place_the_button: bool = False
    #: A newcomer is dealt in even between the button and the blinds, which pass them by.
    blinds_skip_players: bool = False
    #: Fixed limit's cap on the bets of one street.
    most_bets: int | None = None
    #: The largest part of a pot, in percent, that is taken for rake where none is stated.
    most_rake: int = 100
    #: The file gives the whole rules, the smallest chip included.
    states_its_rules: bool = False
    #: False where a room only imitates the format: what looks like a fault may be its custom.
    known: bool = True


#: A hand that the engine played.
RECORDED = Customs(lists_the_showdown=True, states_its_rules=True)


class Stakes(NamedTuple):
    """What a file says of its game, in chips."""

    #: ``"NL"``, ``"PL"`` or ``"FL"``.
    limit: str
    short_deck: bool
    small_blind: int
    big_blind: int
    button_blind: bool = False
    variant: Variant = HOLDEM
    ante: int = 0
    big_blind_ante: int = 0
    ante_first: bool = False
    #: In fixed limit, the small bet.
    min_bet: int | None = None
    big_bet: int | None = None
    most_bets: int | None = None
    cap: int | None = None
    straddled: bool = False
    runs: int = 1
    bomb_pot: BombPot | None = None


@lru_cache(maxsize=256)
def rules_for(stakes: Stakes) -> Rules:
    """The stakes, with all that online rooms allow."""
    limit: BettingLimit = PotLimit() if stakes.limit == "PL" else NoLimit()
    min_bet = stakes.min_bet
    if stakes.limit == "FL":
        limit = FixedLimit(small_bet=min_bet, big_bet=stakes.big_bet, cap=stakes.most_bets)
    if stakes.limit == "FL" or (min_bet == stakes.big_blind and not stakes.button_blind):
        min_bet = None
    try:
        return Rules(
            stakes.small_blind,
            stakes.big_blind,
            ante=stakes.ante,
            big_blind_ante=stakes.big_blind_ante,
            ante_first=stakes.ante_first,
            button_blind=stakes.button_blind,
            limit=limit,
            min_bet=min_bet,
            cap=stakes.cap,
            variant=stakes.variant,
            ranking=ShortDeck() if stakes.short_deck else StandardRanking(),
            max_runs=stakes.runs,
            straddle=_ANY_STRADDLE if stakes.straddled else None,
            bomb_pot=stakes.bomb_pot,
            betting=_BETTING,
            showdown=_SHOWDOWN,
        )
    except RulesError as error:
        faults = "; ".join(f"{each.field}: {each.message}" for each in error.conflicts)
        raise malformed(f"the stakes, in chips, cannot be played ({faults})") from None
