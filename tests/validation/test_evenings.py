"""The search at a table: what it plays, how it shrinks, and what it says of the seating."""

import pytest

import poker_rules.hand
from poker_rules import FixedLimit, Hand, Rules, Table
from poker_rules.errors import PluginError
from poker_rules.rules import BadBeat, BombPot, JackpotDrop, Kill, NoRatholing, Seating
from poker_rules.table import TableError
from poker_rules.validation import check_rules
from poker_rules.validation._search import _check_rules
from poker_rules.validation._search._evenings import _evening
from poker_rules.validation._search._evenings._fairness import Fairness
from tests.validation import broken_rules as broken

SMALL = Seating(max_players=4)


def checks(report):
    return [failure.check for failure in report.failures]


def test_sound_table_rules_pass_strictly():
    table_rules = [Kill(), NoRatholing(), BadBeat()]
    rules = Rules(2, 4, limit=FixedLimit(), drops=[JackpotDrop(1)], table_rules=table_rules)
    report = check_rules(rules.replace(seating=SMALL), hands=50, strict=True)
    assert report.failures == ()
    assert 0 < report.exercised["Kill applied"] <= report.evenings


@pytest.mark.parametrize("event", ["Left", "ChipsAdded", "SatOut", "Moved", "HandVoided"])
def test_an_evening_brings(event, unshrunk):
    claims = {"never": lambda table: event not in [type(e).__name__ for e in table.events[-3:]]}
    assert not all(check_rules(Rules(), predicates=claims, hands=5, rng=n) for n in range(20))


def test_a_failing_evening_shrinks_to_a_few_requests_that_raise_again():
    rules = Rules(table_rules=[broken.RockThatStays()], seating=SMALL)
    reports = (check_rules(rules, hands=10, rng=seed) for seed in range(20))
    [failure] = next(report for report in reports if not report).failures
    # Two play a hand, the winner leaves, and with a third the next hand is asked for.
    calls = [failure.source.count(f".{name}(") for name in ("sit", "start_hand", "leave")]
    assert calls == [3, 2, 1]
    assert len(failure.source.splitlines()) <= 10
    with pytest.raises(PluginError, match="KeyError"):
        failure.replay_table()
    with pytest.raises(PluginError, match="KeyError"):
        exec(failure.source, {**vars(poker_rules.hand), "Table": Table, "rules": rules})


def test_a_predicate_of_a_hand_and_its_table_is_shrunk_and_replayed():
    def the_fund_stays_small(hand, table):
        return table.accounts.get("jackpot", 0) < 3

    rules = Rules(drops=[JackpotDrop(1, no_flop_no_drop=False)], seating=SMALL)
    [failure] = check_rules(rules, predicates=[the_fund_stays_small], hands=10).failures
    table = failure.replay_table()
    assert (table.hands_played, table.accounts["jackpot"], len(table.ledger)) == (3, 3, 2)
    assert failure.replay().events[-1].stacks == table.hand.stacks
    assert "evening: the_fund_stays_small" in str(failure)


def test_a_predicate_of_the_table_alone_is_asked_before_any_hand():
    claims = {"shallow": lambda table: max(table.stacks.values(), default=0) < 1}
    [failure] = check_rules(Rules(), predicates=claims, hands=1).failures
    assert failure.source.splitlines()[1].startswith("table.sit(")
    assert len(failure.source.splitlines()) == 2
    with pytest.raises(TableError, match="no hand dealt"):
        failure.replay()


def test_a_predicate_cannot_disturb_the_evening():
    def clears_the_table(hand, table):
        return [table.leave(name) for name in table.stacks]

    assert check_rules(Rules(seating=SMALL), predicates=[clears_the_table], hands=5)


def test_under_table_rules_a_predicate_sees_only_hands_that_they_shaped():
    class Splash:
        def before_hand(self, state, table):
            yield poker_rules.Setup(splash={"house": 3})

    rules = Rules(table_rules=[Splash()], seating=SMALL)
    assert check_rules(rules, predicates=[lambda hand: hand.accounts["house"] == -3], hands=8)


def test_a_rule_that_only_keeps_score_is_exercised():
    class MostHands:
        def after_hand(self, state, table, outcome):
            state["hands"] = table.hands_played

        def public(self, state):
            return state

    assert check_rules(Rules(table_rules=[MostHands()], seating=SMALL), hands=3, strict=True)


class FaultyTable:
    """A table with one request or figure changed."""

    def __init__(self, *arguments, **options):
        self.table = Table(*arguments, **options)

    def __getattr__(self, name):
        return getattr(self.table, name)

    @classmethod
    def from_json(cls, text, **options):
        faulty = cls(Rules())
        faulty.table = Table.from_json(text, **options)
        return faulty


class NeverCharges(FaultyTable):
    """Forgives every missed blind."""

    def start_hand(self, **options):
        for player in self.table._seats:
            player.owes, player.arrears = None, 0
        return self.table.start_hand(**options)


class StillBombButton(FaultyTable):
    """Forgets who had the button in the last bomb pot."""

    def start_hand(self, **options):
        self.table._bomb_button = 0
        return self.table.start_hand(**options)


class Skims(FaultyTable):
    @property
    def rake(self):
        return self.table.hands_played


@pytest.mark.parametrize(
    ("check", "table", "rules"),
    [
        ("fair_blinds", NeverCharges, Rules(seating=Seating(entry="post"))),
        ("fair_positions", StillBombButton, Rules(bomb_pot=BombPot(4, every=3))),
        ("ledger", Skims, Rules()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_planted_in_the_table_is_found(check, table, rules, monkeypatch, unshrunk):
    monkeypatch.setattr(_evening, "Table", table)
    monkeypatch.setattr(_check_rules._Search, "_play_hand", lambda search: None)
    assert check in checks(check_rules(rules, hands=4 if check == "ledger" else 1000))


def test_a_blind_that_the_ante_left_no_chips_for_is_not_a_dodged_one():
    rules = Rules(1, 2, ante=3, seating=Seating(entry="wait"))
    fairness = Fairness()
    for number in range(20):
        fairness.see(Hand(rules, [3, 50], button=number % 2, rng=1), ("Ann", "Bo"), True)
    assert max(fairness.ahead.values()) < 1
