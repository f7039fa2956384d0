"""Building rules reports every conflict, each with its field, code and remedy."""

import pickle
from copy import deepcopy
from decimal import Decimal
from fractions import Fraction

import pytest

from poker_rules.rules import (
    BadBeat,
    Betting,
    BombPot,
    Conflict,
    FixedLimit,
    JackpotDrop,
    Kill,
    NoLimit,
    PotLimit,
    Rake,
    Rotation,
    Rules,
    RulesError,
    Seating,
    SevenDeuce,
    ShortDeck,
    Showdown,
    SpreadLimit,
    StandardRanking,
    StandUp,
    Straddle,
    TableRule,
    TimeRake,
    Variant,
)

FIVES = {"small_blind": 5, "big_blind": 10, "smallest_chip": 5}
BUTTON = {"small_blind": 0, "button_blind": True}


class HalfALimit:
    def bounds(self, round):
        return None


class EightCards:
    deck = StandardRanking().deck[:8]
    judge = StandardRanking().judge


class NeedsAnAnte:
    def transfers(self, outcome):
        return ()

    def conflicts(self, rules):
        if not rules.ante:
            yield Conflict("ante", RulesError.Code.INCOMPATIBLE, "it funds the prize", "set one")


class Mumbles(NeedsAnAnte):
    def conflicts(self, rules):
        return [7]


class Idle(TableRule):
    def after_hands(self, state, table, outcome):
        return None


OMAHA = Variant(4, must_play=2)
ANTES = {"small_blind": 0, "big_blind": 0, "ante": 1}

CONFLICTS = {
    "wrong_type": [
        ("big_blind", {"big_blind": 2.0}),
        ("small_blind", {"small_blind": "1"}),
        ("ante", {"ante": True}),
        ("ante", {"ante": None}),
        ("cap", {"cap": float("nan")}),
        ("ante_first", {"ante_first": 1}),
        ("limit", {"limit": "pot_limit"}),
        ("limit", {"limit": PotLimit}),
        ("limit.max_bet", {"limit": SpreadLimit(2, None)}),
        ("ranking", {"ranking": None}),
        ("rake", {"rake": 0.05}),
        ("rake.rate", {"rake": Rake("5%")}),
        ("seating", {"seating": None}),
        ("straddle", {"straddle": Betting()}),
        ("bonuses", {"bonuses": SevenDeuce(2)}),
        ("bonuses.amount", {"bonuses": [SevenDeuce(2.5)]}),
        ("bomb_pot.ante", {"bomb_pot": BombPot("4"), "cap": 100}),
        ("variant", {"variant": "omaha"}),
        ("bomb_pot.variant", {"bomb_pot": BombPot(4, variant=4)}),
        ("rake.short_caps", {"rake": Rake(0.1, short_caps={3: 1})}),
        ("rake.short_caps", {"rake": Rake(0.1, short_caps=[(3, 1, 1)])}),
        ("drops.at", {"drops": [JackpotDrop(1, at=15)]}),
        ("drops.account", {"drops": [JackpotDrop(1, account="")]}),
        ("table_rules", {"table_rules": Kill()}),
        ("table_rules", {"table_rules": [Kill]}),
        ("table_rules.games", {"table_rules": [Rotation("omaha")]}),
        ("table_rules.at_least", {"table_rules": [BadBeat(at_least="quads")]}),
        (
            "table_rules.at_least",
            {"table_rules": [BadBeat(at_least="2s2h2d2c3s"), Rotation(["holdem", "short_deck"])]},
        ),
    ],
    "out_of_range": [
        ("variant.hole_cards", {"variant": Variant(7)}),
        ("variant.low", {"variant": Variant(low=4)}),
        ("bomb_pot.variant.boards", {"bomb_pot": BombPot(4, variant=Variant(boards=3))}),
        ("rake.short_caps", {"rake": Rake(0.1, short_caps=[(3, 1), (3, 2)])}),
        ("table_rules.minutes", {"table_rules": [TimeRake(5, minutes=0)]}),
        ("big_blind", {"big_blind": 0}),
        ("big_blind", {"big_blind": 10**5000}),
        ("ante", {"ante": -1}),
        ("smallest_chip", {"smallest_chip": 0}),
        ("max_runs", {"max_runs": 4}),
        ("limit.cap", {"limit": FixedLimit(cap=0)}),
        ("rake.rate", {"rake": Rake(5)}),
        ("rake.rate", {"rake": Rake(10**400)}),
        ("straddle.big_blinds", {"straddle": Straddle(big_blinds=1)}),
        ("bomb_pot.boards", {"bomb_pot": BombPot(4, boards=3)}),
        ("seating.max_players", {"seating": Seating(max_players=11)}),
    ],
    "unknown_choice": [
        ("table_rules.games", {"table_rules": [Rotation(["holdem", "stud"])]}),
        ("showdown.odd_chips", {"showdown": Showdown(odd_chips="by_suit")}),
        ("limit.blinds", {"limit": PotLimit(blinds=[])}),
    ],
    "not_a_multiple": [
        ("third_blind", FIVES | {"third_blind": 2}),
        ("rake.short_caps", FIVES | {"rake": Rake(0.1, short_caps=[(3, 2)])}),
        ("rake.step", {"rake": Rake(0.05, step=10)}),
        ("drops.amount", FIVES | {"drops": [JackpotDrop(1, at=[12])]}),
        ("table_rules.amount", FIVES | {"table_rules": [StandUp(7)]}),
        ("small_blind", FIVES | {"small_blind": 2}),
        ("big_blind", FIVES | {"big_blind": 12}),
        *((name, FIVES | {name: 101}) for name in ("ante", "big_blind_ante", "min_bet", "cap")),
        ("limit.big_bet", FIVES | {"limit": FixedLimit(big_bet=22)}),
        ("limit.max_bet", FIVES | {"limit": SpreadLimit(10, 22)}),
        ("bomb_pot.ante", FIVES | {"bomb_pot": BombPot(22)}),
        ("rake.cap", FIVES | {"rake": Rake(0.1, cap=6)}),
        ("bonuses.amount", FIVES | {"bonuses": [SevenDeuce(7)]}),
    ],
    "incompatible": [
        ("small_blind", ANTES | {"small_blind": 1}),
        ("straddle", ANTES | {"straddle": Straddle()}),
        ("seating.entry", ANTES | {"seating": Seating(entry="wait")}),
        ("table_rules", ANTES | {"table_rules": [Kill()]}),
        ("third_blind", {"third_blind": 3}),
        ("third_blind", {"third_blind": 3, "table_rules": [Rotation(["omaha", "pineapple"])]}),
        ("button_ante", {"button_ante": 2, "big_blind_ante": 2}),
        ("cap", {"button_ante": 5, "cap": 4}),
        ("cap", {"table_rules": [Kill()], "cap": 3}),
        ("betting.chop", {"small_blind": 0, "betting": Betting(chop=True)}),
        ("seating.buy_button", {"seating": Seating(buy_button=True)}),
        ("variant.discards", {"variant": Variant(3, discards=2)}),
        ("variant.must_play", {"variant": Variant(3, discards=1, must_play=3)}),
        ("variant.low", {"variant": Variant(low=8), "ranking": ShortDeck()}),
        # 2 * 6 + 3 * 13 cards, of 36; then 9 * 5 + 8, 9 * 4 + 3 * 8 and 8 * 5 + 13, of 52.
        ("variant", {"variant": Variant(6, boards=2), "max_runs": 3, "ranking": ShortDeck()}),
        ("seating.max_players", {"variant": Variant(5), "seating": Seating(max_players=9)}),
        ("seating.max_players", {"variant": Variant(5), "seating": Seating(max_players=10)}),
        (
            "seating.max_players",
            {"variant": OMAHA, "max_runs": 3, "seating": Seating(max_players=9)},
        ),
        (
            "seating.max_players",
            {
                "bomb_pot": BombPot(4, boards=2, variant=Variant(5)),
                "seating": Seating(max_players=8),
            },
        ),
        ("seating.max_players", {"table_rules": [Rotation(["holdem", "five_card_omaha"])]}),
        (
            "variant.low",
            {
                "ranking": ShortDeck(),
                "seating": Seating(max_players=6),
                "table_rules": [Rotation(["holdem", "omaha_hi_lo"])],
            },
        ),
        ("bonuses", {"variant": OMAHA, "bonuses": [SevenDeuce(2)]}),
        ("table_rules", {"table_rules": [Kill(), Kill(half=True)]}),
        (
            "table_rules",
            {"limit": SpreadLimit(2, 6), "table_rules": [Rotation(["holdem", "omaha"]), Kill()]},
        ),
        ("table_rules", {"table_rules": [BadBeat(loser=60)]}),
        ("small_blind", {"small_blind": 3}),
        ("small_blind", {"button_blind": True}),
        ("live_antes", {"live_antes": True}),
        ("live_antes", BUTTON | {"live_antes": True, "ante": 3}),
        ("cap", {"ante": 1, "cap": 2}),
        ("cap", {"straddle": Straddle(), "cap": 3}),
        ("cap", {"bomb_pot": BombPot(10), "cap": 9}),
        ("seating.max_buy_in", {"seating": Seating(max_buy_in=1)}),
        ("seating.min_buy_in", {"seating": Seating(min_buy_in=50, max_buy_in=40)}),
        ("seating.button", BUTTON | {"seating": Seating(button="dead")}),
        ("limit.min_bet", {"limit": SpreadLimit(6, 2)}),
        ("limit.small_bet", {"limit": FixedLimit(big_bet=1)}),
        ("straddle.position", {"straddle": Straddle(position="either", compulsory=True)}),
        ("straddle.position", BUTTON | {"straddle": Straddle(position="button")}),
        ("straddle.big_blinds", {"straddle": Straddle(compulsory=True, big_blinds=None)}),
        ("bonuses", {"ranking": ShortDeck(), "bonuses": [SevenDeuce(2)]}),
        ("ranking", {"ranking": EightCards()}),
        ("ante", {"bonuses": [NeedsAnAnte()]}),
    ],
    "bad_plugin": [
        ("drops", {"drops": [NoLimit()]}),
        ("restrictions", {"restrictions": [NoLimit()]}),
        ("table_rules", {"table_rules": [Idle()]}),
        ("limit", {"limit": HalfALimit()}),
        ("ranking", {"ranking": NoLimit()}),
        ("bonuses", {"bonuses": [NoLimit()]}),
        ("bonuses", {"bonuses": [Mumbles()]}),
    ],
}


def error_of(**options):
    with pytest.raises(RulesError) as caught:
        Rules(**options)
    return caught.value


@pytest.mark.parametrize(
    ("code", "field", "options"),
    [(code, *case) for code, cases in CONFLICTS.items() for case in cases],
)
def test_one_fault_is_one_conflict(code, field, options):
    error = error_of(**options)
    [conflict] = error.conflicts
    assert (error.code, conflict.code, conflict.field) == (code, code, field)
    assert str(error) == f"{field}: {conflict.message}; {conflict.remedy}"


def test_all_conflicts_are_reported_at_once_even_within_one_group():
    error = error_of(
        small_blind=15,
        big_blind=10,
        smallest_chip=5,
        ante=0.5,
        rake=Rake(2, cap=7),
        seating=Seating(entry="pots", min_buy_in=50, max_buy_in=40),
        bonuses=[SevenDeuce(5)],
        ranking=ShortDeck(),
    )
    fields = "ante bonuses rake.cap rake.rate seating.entry seating.min_buy_in small_blind"
    assert sorted(conflict.field for conflict in error.conflicts) == fields.split()
    assert str(error).startswith("the rules have 7 conflicts:\n")
    assert "did you mean 'post'?" in str(error)
    assert pickle.loads(pickle.dumps(error)).conflicts == error.conflicts


def test_a_rule_in_the_wrong_list_is_sent_to_the_right_one():
    error = error_of(bonuses=[BadBeat()], table_rules=[JackpotDrop(1)])
    assert [each.remedy for each in error.conflicts] == ["put it in table_rules", "put it in drops"]


def test_the_edges_are_allowed():
    assert Rules(2, 2, ante=1, cap=3).cap == 3
    assert Rules.preset("short_deck", cap=2).cap == 2
    assert Rules(ante=1, bonuses=[NeedsAnAnte()]).ante == 1


@pytest.mark.parametrize(
    ("variant", "players"),
    [(OMAHA, 10), (Variant(5), 8), (Variant(6), 7), (Variant(4, boards=2), 9), (Variant(3), 10)],
)
def test_as_many_play_as_the_deck_serves_with_its_burns(variant, players):
    assert Rules(variant=variant).max_players == players
    assert Rules(bomb_pot=BombPot(4, variant=variant)).max_players == players


def test_a_number_of_players_stays_unstated_in_a_copy_a_pickle_and_a_file():
    rules = Rules.preset("cash_room")
    for twin in (
        deepcopy(rules),
        pickle.loads(pickle.dumps(rules)),
        Rules.from_toml(rules.to_toml()),
    ):
        assert twin.replace(variant=Variant(5)).max_players == 8


def test_numbers_are_kept_in_their_plain_form():
    class Ten:
        def __index__(self):
            return 10

    assert repr(Rules(5, Ten())) == "Rules(small_blind=5, big_blind=10)"
    assert {Rules(rake=Rake(rate)) for rate in (0.05, Decimal("0.05"), Fraction(1, 20))} == {
        Rules(rake=Rake(0.05))
    }


@pytest.mark.parametrize("change", [Rules().replace, lambda **kw: Rules.preset("home_game", **kw)])
def test_changes_are_checked_afresh_and_misspellings_are_named(change):
    with pytest.raises(RulesError, match="did you mean 'ante'"):
        change(antes=1)
    with pytest.raises(RulesError, match="more than the big blind"):
        change(small_blind=3)
