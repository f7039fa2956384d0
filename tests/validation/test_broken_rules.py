"""The search finds a mistake in a plug-in of each of the six protocols, and names it."""

import pytest

from poker_rules import FixedLimit, Rules
from poker_rules.rules import BombPot, JackpotDrop, Seating
from poker_rules.validation import check_rules
from tests.validation import broken_rules as broken

pytestmark = pytest.mark.usefixtures("unshrunk")


def at_a_table(rule, **changes):
    return {"table_rules": [rule], "seating": Seating(max_players=4), **changes}


FAULTS = [
    ({"limit": broken.HalfPot()}, "HalfPot: plugin_nonsense", "minimum is above the maximum"),
    ({"limit": broken.FloatOnRiver()}, "FloatOnRiver: plugin_nonsense", "whole numbers"),
    ({"limit": broken.SharesThePot()}, "SharesThePot: plugin_raised", "ZeroDivisionError"),
    ({"limit": broken.ByOneChip(), "big_blind": 100}, "endless_betting", "after 200"),
    ({"limit": broken.Moody()}, "impure_plugin", "played again"),
    ({"limit": broken.NotSoSteady()}, "unsteady_limit", "NotSoSteady is not steady"),
    ({"bonuses": [broken.UncappedBounty()]}, "UncappedBounty: plugin_nonsense", "from nowhere"),
    ({"bonuses": [broken.EveryThirdHand()]}, "impure_plugin", "the payoffs"),
    ({"bonuses": [broken.LowestSeatCollects()]}, "seat_numbers", "one seat on"),
    ({"bonuses": [broken.RoyalPaysDouble()]}, "RoyalPaysDouble: plugin_nonsense", "from nowhere"),
    ({"drops": [broken.FlatDrop()]}, "FlatDrop: plugin_nonsense", "5"),
    ({"drops": [broken.TenthOfThePot()]}, "TenthOfThePot: plugin_nonsense", "whole"),
    ({"drops": [broken.SidePotDrop()]}, "SidePotDrop: plugin_raised", "IndexError"),
    ({"restrictions": [broken.NoLimping()]}, "NoLimping: plugin_nonsense", "no action"),
    ({"restrictions": [broken.NoReturn()]}, "NoReturn: plugin_nonsense", "must be Options"),
    (at_a_table(broken.RockThatStays()), "RockThatStays: plugin_raised", "KeyError"),
    (at_a_table(broken.RockBySeat()), "RockBySeat: plugin_nonsense", "cannot be dealt"),
    (at_a_table(broken.KeepsASet()), "KeepsASet: plugin_nonsense", "cannot be saved"),
    (at_a_table(broken.ExitFee()), "ExitFee: plugin_nonsense", "from nowhere"),
    (at_a_table(broken.CountsOutside()), "impure_plugin", "played again"),
    (at_a_table(broken.CachesOnItself()), "save_and_restore", "a save loses"),
    (at_a_table(broken.EveryFifthHand()), "EveryFifthHand: plugin_nonsense", "whole number"),
    (at_a_table(broken.ClosedDoors()), "table_stalls", "no two players"),
]

SLIPS = [
    ({"limit": broken.AlwaysCapped()}, "nobody_can_bet", "AlwaysCapped allows no bet"),
    ({"restrictions": [broken.NoWagers()]}, "nobody_can_bet", "nobody could bet"),
    (
        {"limit": broken.AnyRaiseSetsTheStep(), "big_blind": 10},
        "short_all_in_lowers_raise",
        "after an all-in",
    ),
    ({"bonuses": [broken.PocketPair(show=False)]}, "gives_away_cards", "never shown"),
    (
        {"bonuses": [broken.PocketPair(amount=3)], "small_blind": 5, "big_blind": 10}
        | {"smallest_chip": 5},
        "not_in_chips",
        "chips of 5 cannot make",
    ),
    ({"ranking": broken.StraightOverFlush()}, "unusual_ranking", "flush < straight"),
    ({"ranking": broken.WheelOnTop()}, "unusual_ranking", "does not beat"),
    ({"min_bet": 50, "cap": 40}, "min_bet_above_cap", "50 is more than the cap of 40"),
    ({"limit": FixedLimit(big_bet=50), "cap": 40}, "min_bet_above_cap", "50 is more"),
    (
        {"bomb_pot": BombPot(500), "seating": Seating(max_buy_in=200)},
        "ante_above_buy_in",
        "500 is more than the largest buy-in of 200",
    ),
    ({"restrictions": [broken.AllInOrFold()]}, "must_fold", "nothing but a fold"),
    ({"drops": [broken.MaxForMin()]}, "house_takes_all", "the winner nothing"),
    (
        {"restrictions": [broken.NoCheckRaiseOnFifthStreet()]},
        "NoCheckRaiseOnFifthStreet applied: never_met",
        "made no difference",
    ),
    (at_a_table(broken.ShowsTheWinnersCards()), "gives_away_cards", "never shown"),
    (at_a_table(broken.FeePerTick()), "paid_per_tick", "the same time twice"),
    (at_a_table(broken.FixedJackpot(), drops=[JackpotDrop(1)]), "fund_overdrawn", "jackpot"),
    (at_a_table(broken.KillThatNeverComes()), "KillThatNeverComes applied: never_met", "made no"),
    (at_a_table(broken.WithAConstructor({"welcome": 5})), "cannot_be_saved", "WithAConstructor"),
]


def name(value):
    return value if isinstance(value, str) and " " not in value.replace(": ", "") else ""


def first_report_with(check, rules, hands):
    """Small searches, which together are at most half of the default one."""
    for seed in range(500 // hands):
        report = check_rules(rules, hands=hands, rng=seed)
        if check in [each.check for each in report.failures + report.warnings]:
            return report
    raise AssertionError(f"{check} was not found")


@pytest.mark.parametrize(("changes", "check", "words"), FAULTS, ids=name)
def test_a_broken_rule_fails(changes, check, words):
    report = first_report_with(check, Rules(**changes), hands=8)
    assert not report
    assert words in {failure.check: failure.message for failure in report.failures}[check]
    assert f": {check}\n" in str(report)


@pytest.mark.parametrize(("changes", "check", "words"), SLIPS, ids=name)
def test_a_slip_is_a_warning(changes, check, words):
    hands = 30 if words.startswith("nobody") or "never_met" in check else 8
    report = first_report_with(check, Rules(**changes), hands)
    assert report.sound
    assert words in {warning.check: warning.message for warning in report.warnings}[check]
    assert f": {check}\n" in str(report)


def test_two_bonuses_of_one_class_are_counted_apart():
    rules = Rules(bonuses=[broken.PocketPair(14), broken.PocketPair(1), broken.PocketPair(13)])
    report = check_rules(rules, hands=4, deals=["AsAh", "KsKh"], strict=True)
    assert [failure.check for failure in report.failures] == ["PocketPair 2 paid: never_met"]
