"""Results. Each expected figure is worked out here from its definition in the manual."""

import decimal
import json
from collections import Counter
from dataclasses import replace
from decimal import Decimal

import pytest

from poker_rules import Action, Hand, Rules
from poker_rules.hand import Setup
from poker_rules.history import HistoryError, Step, StepKind, parse, read, record, stats
from poker_rules.rules import BombPot, Straddle
from tests.conftest import REAL_HANDS
from tests.history.pokernow_logs import SHOWDOWN, WALK, log, played
from tests.history.samples import changed

NAMES = ["Ann", "Bob", "Cy"]


def by_name(hands, **options):
    return {row.player: row for row in stats(hands, **options)}


def story(actions, stacks=(100, 100, 100), rules=None, **deal):
    """Ann has the button. Whatever is left after these actions is checked and called."""
    hand = Hand(rules or Rules(1, 2), stacks, button=0, rng=1, **deal)
    for action in filter(None, actions.split(", ")):
        hand.act(Action.parse(action))
    while not hand.is_over:
        hand.act(hand.legal_actions.check_or_call)
    return record(hand, names=NAMES[: len(stacks)])


def test_the_figures_of_two_hands():
    ann, bob, cy = stats(parse(log(SHOWDOWN, WALK)))
    assert ann.to_dict() == {
        "player": "Ann",
        "unit": "chips",
        "hands": 2,
        "net": "36",
        "bb_per_100": 900.0,
        "ev_net": "36.00",
        "ev_bb_per_100": 900.0,
        "vpip": 1.0,  # the walk is no chance to enter
        "pfr": 1.0,
        "three_bet": None,
    }
    assert (bob.net, bob.vpip, bob.pfr, bob.three_bet) == (-1, 0, 0, 0)
    assert (cy.net, cy.bb_per_100, cy.vpip, cy.pfr, cy.three_bet) == (-35, -875, 0.5, 0, 0)


@pytest.mark.parametrize(
    ("history", "rates"),
    [
        (story("call, call, check"), [(1, 0, None), (1, 0, None), (0, 0, None)]),
        (story("raise 6, raise 20, raise 50"), [(1, 1, None), (1, 1, 1), (1, 1, None)]),
        (story("call, raise 8, fold, raise 30"), [(1, 1, 1), (1, 1, None), (0, 0, 0)]),
        # Bob's call is all-in, and then nobody is left for Cy to raise.
        (story("raise 50", (50, 30, 100)), [(1, 1, None), (1, 0, None), (1, 0, None)]),
        (
            story(
                "raise 12, fold, fold",
                rules=Rules(1, 2, straddle=Straddle()),
                setup=Setup(straddles=[0]),
            ),
            [(0, 0, 0), (1, 1, None), (0, 0, 0)],
        ),
        (
            story("bet 9", rules=Rules(1, 2, bomb_pot=BombPot(5)), setup=Setup(bomb_pot=True)),
            [(None, None, None)] * 3,
        ),
    ],
    ids=["limps", "a four-bet", "a limp-raise", "all-ins", "a straddle", "a bomb pot"],
)
def test_vpip_pfr_and_three_bet(history, rates):
    rows = by_name([history])
    assert [(rows[name].vpip, rows[name].pfr, rows[name].three_bet) for name in NAMES] == rates


#: Aces and kings go all-in on the turn, and one of the two kings in the 44 cards left comes.
ALL_IN = story(
    "call, check, check, check, all in",
    (44, 44),
    hole_cards=["AsAd", "KsKd"],
    board="2c 7d Jh 3h Kc",
)


def test_an_all_in_counts_at_its_expected_value():
    rows = by_name([ALL_IN])
    assert (rows["Ann"].net, rows["Ann"].ev_net, rows["Bob"].ev_net) == (-44, 40, -40)
    assert rows["Ann"].ev_bb_per_100 == pytest.approx(2000)


def _paid(history, *steps, rake=0):
    kept = [step for step in history.steps if step.kind is not StepKind.COLLECT]
    return replace(history, steps=(*kept, *steps), rake=rake, finishing_stacks=None, pot=88)


def test_a_rooms_rake_is_shared_as_the_pot_is():
    rows = by_name([_paid(ALL_IN, Step(StepKind.COLLECT, 1, 66), rake=22)])
    assert (rows["Bob"].net, rows["Bob"].ev_net, rows["Ann"].ev_net) == (22, 3 - 44, 63 - 44)


def test_a_cash_out_is_part_of_the_net_and_no_matter_of_luck():
    paid = Step(StepKind.COLLECT, 1, 88), Step(StepKind.CASH_OUT, 0, 83)
    rows = by_name([_paid(ALL_IN, *paid)])
    assert (rows["Ann"].net, rows["Ann"].ev_net, rows["Bob"].ev_net) == (39, 39, -40)


def test_an_all_in_with_a_hand_that_stays_unknown_counts_as_it_fell():
    steps = [step for step in ALL_IN.steps if not (step.player == 0 and step.cards)]
    mucked = replace(ALL_IN, steps=(*steps, Step(StepKind.MUCK, 0)))
    mucked = replace(mucked, rules=next(parse(log(WALK))).rules)
    assert [(row.net, row.ev_net) for row in stats([mucked])] == [(44, 44), (-44, -44)]


def test_expected_values_add_up_to_nothing_in_every_game():
    for seed in range(40):
        text, payoffs = played(seed)
        rows = stats(parse(log(text)))
        assert sorted(row.net for row in rows) == sorted(payoffs)
        assert abs(sum(row.ev_net for row in rows)) <= Decimal("0.03")


def test_units_are_never_added_together():
    walk = story("fold, fold")
    cents = changed(WALK, "(235)", "(235.00)")
    hands = [walk, replace(walk, tournament=True), *parse(log(cents))]
    hands += [replace(walk, currency=code, decimals=2) for code in ("USD", "EUR", "USD")]
    assert [(row.unit, str(row.net)) for row in stats(hands) if row.player == "Cy"] == [
        ("EUR", "0.01"),
        ("USD", "0.02"),
        ("chips", "1"),
        ("money", "-1.00"),
        ("tournament chips", "1"),
    ]


def test_each_hand_counts_in_its_own_big_blinds_and_sums_are_exact():
    big = story("fold, fold", [10**25] * 3, Rules(10**20, 4 * 10**20))
    with decimal.localcontext(prec=3):
        cy = by_name([story("fold, fold"), big])["Cy"]
    assert (cy.net, cy.bb_per_100) == (10**20 + 1, 100 * (0.5 + 0.25) / 2)


def test_a_hand_may_be_given_and_a_player_who_sat_out_played_none():
    hand = Hand(Rules(1, 2), [50, 0, 50], rng=1)
    hand.act(Action.fold())
    assert [(row.hands, row.net) for row in stats([hand])] == [(1, 1), (1, -1)]


def test_a_hand_without_a_result_is_left_out_and_a_wrong_one_refused():
    cut_off, wrong = SHOWDOWN.partition("Flop")[0], changed(WALK, "collected 2", "collected 9")
    assert stats(parse(log(cut_off))) == []
    with pytest.raises(HistoryError, match="hand 2"):
        stats(parse(log(wrong)))
    errors = []
    assert stats(parse(log(cut_off, wrong)), on_error=errors.append) == []
    assert [error.code for error in errors] == ["unfinished", "illegal_hand"]


@pytest.mark.parametrize(("hands", "on_error"), [("a.txt", None), (5, None), ([5], None), ([], 5)])
def test_bad_arguments(hands, on_error):
    with pytest.raises(HistoryError) as caught:
        stats(hands, on_error=on_error)
    assert caught.value.code == "bad_argument"


@pytest.mark.real_hands
def test_a_real_logs_nets_are_the_sums_of_its_hands():
    file, totals = "tournament_table_2.csv", Counter()
    rows = map(json.loads, (REAL_HANDS / "pokernow/expected.jsonl").read_text().splitlines())
    nets = {row["hand"]: row["net"] for row in rows if row["file"] == file}
    hands = list(read(REAL_HANDS / "pokernow" / file))
    for history in hands:
        totals.update(dict(zip(history.players, map(Decimal, nets[history.id]), strict=True)))
    assert {row.player: row.net for row in stats(hands)} == totals
