"""The search finds broken plug-ins, false predicates and faults planted in the engine."""

import pytest

import poker_rules.hand
from poker_rules import Action, Hand, PotLimit, Rules, RulesError, Setup, evaluate
from poker_rules.cards import parse_cards
from poker_rules.errors import PluginError
from poker_rules.hand import BetReturned, Mucked, Pot, Shown
from poker_rules.rules import (
    Betting,
    BombPot,
    FixedLimit,
    Rake,
    SevenDeuce,
    Showdown,
    SpreadLimit,
    StandardRanking,
    Straddle,
    Transfer,
)
from poker_rules.rules._internal import NAMES
from poker_rules.validation import check_rules
from poker_rules.validation._search import _invariants, _scenario
from tests.validation.broken_rules import Limit, LowestSeatCollects, UncappedBounty

EVERYTHING = Rules.preset(
    "cash_room",
    small_blind=5,
    big_blind=10,
    ante=5,
    big_blind_ante=10,
    smallest_chip=5,
    cap=300,
    rake=Rake(0.05, cap=15, rounding="up"),
    bomb_pot=BombPot(20, boards=2),
    bonuses=[SevenDeuce(20)],
)


def players(hand):
    return sum(map(bool, hand.starting_stacks))


class Steady(Limit):
    steady = True


class ChangesItsMind:
    deck = StandardRanking().deck
    sign = 1

    def judge(self, cards):
        category, strength = StandardRanking().judge(cards)
        return category, tuple(self.sign * each for each in strength)


@pytest.mark.slow
def test_winners_are_judged_by_the_ranking_and_not_by_the_evaluator(unshrunk):
    rules = Rules(ranking=ChangesItsMind())
    rules.ranking.sign = -1
    assert "winners" in [failure.check for failure in check_rules(rules, hands=10).failures]


def test_an_honest_steady_limit_passes():
    assert check_rules(Rules(limit=Steady()), hands=30)


def test_replaying_a_plug_ins_failure_raises_it_again():
    [failure] = check_rules(Rules(bonuses=[UncappedBounty()]), hands=20).failures
    with pytest.raises(PluginError, match="UncappedBounty"):
        failure.replay()


def test_a_false_predicate_is_shrunk_to_the_least_hand_that_refutes_it():
    def nobody_loses_over_100(hand):
        return min(hand.payoffs) >= -100

    [failure] = check_rules(Rules(), predicates=[nobody_loses_over_100], hands=30).failures
    hand = failure.replay()
    assert failure.check == "nobody_loses_over_100"
    assert (hand.starting_stacks, min(hand.payoffs)) == ((101, 101), -101)
    assert failure.source.count("hand.act") == 2
    assert check_rules(Rules(cap=100), predicates=[nobody_loses_over_100], hands=30)
    assert check_rules(Rules(), predicates=[nobody_loses_over_100], hands=30, max_stack=100)


@pytest.mark.parametrize(
    ("predicate", "fewest"),
    [
        (lambda hand: len(hand.pots) < 3, 4),
        (lambda hand: len(hand.boards) < 4, 2),
        (lambda hand: not hand.setup.straddles, 3),
        (lambda hand: not any("is folded" in str(event) for event in hand.events), 2),
    ],
)
def test_the_printed_source_plays_the_failing_hand(predicate, fewest):
    [failure] = check_rules(EVERYTHING, predicates={"claim": predicate}, hands=40).failures
    scope = {**vars(poker_rules.hand), "rules": EVERYTHING}
    exec(failure.source, scope)
    assert scope["hand"].events == failure.replay().events
    assert not predicate(scope["hand"])
    assert players(scope["hand"]) <= fewest


def test_each_failing_predicate_is_reported_once_under_its_name(unshrunk):
    def never(hand):
        raise AssertionError("no\x1b[2J")

    report = check_rules(Rules(), predicates=[never, lambda hand: True, lambda hand: None], hands=5)
    assert [(each.check, each.count) for each in report.failures] == [
        ("never", 5),
        ("predicate 3", 5),
    ]
    assert "\x1b" not in str(report)
    assert str(report).endswith("2 checks failed in 5 hands.")


def test_every_option_is_exercised_and_counted():
    hands = []
    report = check_rules(EVERYTHING, predicates=lambda hand: not hands.append(hand), hands=100)
    assert report.sound
    assert all(report.exercised.values()), report.exercised
    assert report.exercised["bomb pot"] == sum(hand.setup.bomb_pot for hand in hands)
    assert report.exercised["rake"] == sum(sum(hand.payoffs) < 0 for hand in hands)
    assert report.exercised["SevenDeuce paid"] == sum(any(hand.bonuses) for hand in hands)
    assert {players(hand) for hand in hands} == set(range(2, 11))
    assert str(report).endswith("No fault in 100 hands. This is a search, not a proof.")


def test_what_never_happened_is_listed():
    assert "Never met:   rake\n" in str(check_rules(Rules(rake=Rake(0)), hands=60))


@pytest.mark.parametrize(
    "rules",
    [
        Rules.preset("short_deck", max_runs=3, limit=PotLimit(), straddle=Straddle()),
        Rules(
            limit=FixedLimit(cap=None),
            straddle=Straddle(position="any", big_blinds=None, restraddles=None),
            betting=Betting(free_fold=False, uncallable_raise=True, absent_all_in_folds=True),
            showdown=Showdown(odd_chips="all_to_first"),
        ),
        Rules(50, 100, limit=SpreadLimit(1, 500), showdown=Showdown(odd_chips="button_first")),
        Rules(10**97, 2 * 10**97),
    ],
)
def test_sound_rules_pass(rules):
    assert check_rules(rules, hands=40).failures == ()


def test_a_killed_straddle_is_no_bet_to_raise():
    rules = Rules(straddle=Straddle(big_blinds=15), betting=Betting(uncallable_raise=True))
    hand = Hand(rules, [1, 2, 100, 100], setup=Setup(straddles=[2], absent=[2]), rng=1)
    hand.act(Action.raise_to(hand.legal_actions.min_to))
    assert hand.is_over
    _invariants.check_result(hand)


def test_a_seed_gives_one_report_and_progress_is_told():
    played = []
    report = check_rules(Rules(), hands=8, rng=3, progress=played.append)
    assert report == check_rules(Rules(), hands=8, rng=3) != check_rules(Rules(), hands=8, rng=4)
    assert played == [eighths / 8 for eighths in range(1, 9)]


def test_a_predicate_that_exits_is_a_fault_and_no_verdict():
    def leaves(hand):
        raise SystemExit(0)

    [failure] = check_rules(Rules(), predicates=[leaves], hands=1).failures
    assert (failure.check, failure.message) == ("leaves", "the predicate raised SystemExit(0)")


def test_wrong_arguments_are_all_named():
    with pytest.raises(RulesError) as caught:
        check_rules("house.toml", predicates="x", hands=0, max_stack=1.5, progress=3)
    fields = {conflict.field for conflict in caught.value.conflicts}
    assert fields == {"rules", "predicates", "hands", "max_stack", "progress"}


def _one_pot(hand):
    return (Pot(sum(pot.amount for pot in hand.pots), hand.live),)


def _without_refunds(hand):
    return tuple(event for event in hand.events if not isinstance(event, BetReturned))


def _without_checks(hand):
    skipped = [event for event in hand.events if getattr(event, "action", 0) == Action.check()][:1]
    return tuple(event for event in hand.events if event not in skipped)


@pytest.mark.parametrize(
    ("check", "played_as", "lies"),
    [
        ("pots", {}, {"pots": _one_pot}),
        ("chips", {}, {"stacks": lambda hand: (hand.stacks[0] + 1, *hand.stacks[1:])}),
        ("refunds", {}, {"events": _without_refunds}),
        ("turn_order", {}, {"events": _without_checks}),
        ("crash", {}, {"forfeit": lambda hand: 1 / 0}),
        ("splits", {"showdown": Showdown(odd_chips="button_first")}, {}),
        ("rake", {"rake": Rake(0.1, rounding="up")}, {}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_planted_in_the_engine_is_found(check, played_as, lies, monkeypatch, unshrunk):
    class FaultyHand:
        """Plays by other rules than it was given, or misreports what it did."""

        def __init__(self, rules, *arguments, **options):
            self.rules, self.hand = rules, Hand(rules.replace(**played_as), *arguments, **options)

        def __getattr__(self, name):
            return lies[name](self.hand) if name in lies else getattr(self.hand, name)

    monkeypatch.setattr(_scenario, "Hand", FaultyHand)
    reports = (check_rules(Rules(rake=Rake(0.1)), hands=10, rng=seed) for seed in range(30))
    assert check in (failure.check for report in reports for failure in report.failures)


@pytest.mark.parametrize("name", NAMES)
def test_a_preset_passes_strictly(name):
    hands = 80 if name == "cash_room" else 12
    assert check_rules(Rules.preset(name), hands=hands, strict=True).failures == ()


def test_strictly_a_slip_and_an_idle_option_fail_unless_waived():
    rules = Rules(min_bet=50, cap=40, rake=Rake(0))
    lenient, strict = (check_rules(rules, hands=10, strict=each) for each in (False, True))
    assert (lenient.failures, [each.check for each in lenient.warnings]) == (
        (),
        ["min_bet_above_cap"],
    )
    assert str(lenient).endswith("but 1 warning. This is a search, not a proof.")
    assert [each.check for each in strict.failures] == ["min_bet_above_cap", "rake: never_met"]
    for idle in "rake: never_met", "rake", "never_met":
        report = check_rules(rules, hands=10, strict=True, waive=["min_bet_above_cap", idle])
        assert (report.sound, report.waived) == (True, ("min_bet_above_cap", "rake: never_met"))


def test_a_waiver_leaves_the_other_checks_in_force(unshrunk):
    rules = Rules(bonuses=[LowestSeatCollects()])
    report = check_rules(rules, hands=10, waive="seat_numbers", predicates={"no": lambda hand: 0})
    assert ([each.check for each in report.failures], report.waived) == (["no"], ("seat_numbers",))


def test_rare_hands_are_dealt_on_purpose():
    beaten, best = set(), set()

    def note(hand):
        if len(hand.board) == 5:
            stayed = {each.seat for each in hand.events if isinstance(each, Shown | Mucked)}
            ranks = sorted(evaluate(hand.hole_cards[seat] + hand.board) for seat in stayed)
            beaten.update(rank.category.name for rank in ranks if rank < ranks[-1])
            best.update(rank.category.name for rank in ranks[-1:])
        return True

    assert check_rules(Rules(bonuses=[SevenDeuce(2)]), predicates=[note], hands=100)
    assert {"FOUR_OF_A_KIND", "STRAIGHT_FLUSH"} <= beaten
    assert "ROYAL_FLUSH" in best


def test_the_callers_deals_and_names_are_played():
    class Birthday:
        def transfers(self, outcome):
            return [Transfer("house", at, 1) for at in outcome.seats if outcome.names[at] == "Zoe"]

    hands = []
    deals = ["Ts2s AhJc / As Js Th 2c Td", {"hole_cards": ["9d 4c"], "stacks": [3, 200]}]
    options = {"predicates": [lambda hand: not hands.append(hand)], "deals": deals, "names": "Zoe"}
    assert check_rules(Rules(bonuses=[Birthday()]), hands=10, strict=True, **options)
    assert hands[0].board == parse_cards("As Js Th 2c Td")
    assert parse_cards("Ts 2s") in [shown.cards for shown in hands[0].shown]
    assert (hands[1].starting_stacks, hands[1].hole_cards[0]) == ((3, 200), parse_cards("9d 4c"))


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ({"waive": ["nobody_can_bat"]}, "did you mean 'nobody_can_bet'"),
        ({"waive": [3]}, "3 is the wrong type"),
        ({"strict": "yes"}, "strict"),
        ({"names": [""]}, "names"),
        ({"deals": ["AsAh AsKd"]}, "As"),
        ({"deals": ["2s2h"]}, "2s is not in the deck"),
        ({"deals": ["AsAhAd"]}, "too many cards"),
        ({"deals": [{"holes": ["AsAh"]}]}, "not a deal"),
        ({"deals": [{"hole_cards": ["AsAh", "KsKh", "QsQh"], "stacks": [5, 5]}]}, "needs a stack"),
    ],
)
def test_a_wrong_option_is_refused_before_any_hand(option, words):
    with pytest.raises(RulesError, match=words):
        check_rules(Rules.preset("short_deck"), **option)


def test_a_report_has_no_empty_list_and_a_faulty_plug_in_is_not_also_idle():
    class Faulty:
        def after_hand(self, state, table, outcome):
            raise ValueError

    report = check_rules(Rules(table_rules=[Faulty()]), hands=5, strict=True)
    assert [failure.check for failure in report.failures] == ["Faulty: plugin_raised"]
    assert "Waived" not in str(report)
