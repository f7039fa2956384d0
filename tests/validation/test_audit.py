"""Each kind of fault is found, with its place, what was expected and the rule."""

from dataclasses import dataclass
from decimal import Decimal

import pytest

from poker_rules import FixedLimit, PotLimit, Rules, SpreadLimit
from poker_rules.history import HistoryError
from poker_rules.rules import Betting, BombPot, Rake, Seating, SevenDeuce, Straddle
from poker_rules.validation import audit, audit_file
from tests.history.samples import (
    PHH,
    PHH_NET,
    TEXT,
    TEXT_NET,
    changed,
    codes,
    net,
    one,
    phh_hand,
    text_hand,
    verdict,
)

RUN_OUT = "d db 2c7d9h, d db Js, d db 3s"


def test_a_violation_says_what_where_and_by_which_rule():
    report = verdict(changed(PHH, "cbr 6", "cbr 3"))
    (fault,) = report.violations
    assert (report.status, report.net) == ("violation", None)
    assert (fault.code, fault.at, fault.line) == ("raise_too_small", 3, 8)
    assert str(fault) == (
        "line 8: Cy makes it 3, which is less than a full raise; "
        "expected Cy to fold, call 2 or raise to between 4 and 100 (TDA 2024 rule 43-A)"
    )


@pytest.mark.parametrize(
    ("old", "new", "code", "at"),
    [
        ("'p1 cc',\n  'p2 f'", "'p2 f', 'p1 cc'", "out_of_turn", 4),
        ("'p2 f',", "", "out_of_turn", 5),
        ("'d db Js',", "", "out_of_turn", 10),
        ("'d db Js', 'p1 cc'", "'d db Js', 'p2 cc'", "out_of_turn", 11),
        ("'p3 sm AsAc',", "'p3 sm AsAc', 'd db 4s'", "wrong_phase", 18),
        ("'p3 sm AsAc',", "'p3 sm AsAc', 'p1 f'", "out_of_turn", 18),
        ("'p1 cc',\n  'p2 f'", "'p1 f', 'p2 f'", "hand_over", 6),
        ("'p3 cbr 10'", "'p3 sm AsAc'", "wrong_phase", 8),
        ("cbr 10", "cbr 1", "bet_too_small", 8),
        ("cbr 10", "cbr 95", "not_enough_chips", 8),
        ("d db Js", "d db As", "duplicate_card", 10),
        ("d db Js", "d db 2c", "duplicate_card", 10),
        ("p1 KhKd", "p1 KhKh", "duplicate_card", 0),
        ("p2 ????", "p2 Kh??", "duplicate_card", 1),
        ("d db Js", "d db JsJd", "wrong_cards", 10),
        ("sm KhKd", "sm KhKs", "wrong_cards", 16),
        ("p2 ????", "p2 ??????", "wrong_cards", 1),
        ("'d dh p2 ????', ", "", "wrong_cards", 2),
        ("[84, 98, 118]", "[118, 98, 84]", "wrong_winner", 17),
        ("[84, 98, 118]", "[84, 98, 119]", "wrong_stacks", 17),
        ("[84, 98, 118]", "[84, 97, 118]", "wrong_stacks", 17),
        ("[84, 98, 118]", "[84, 98, 84]", "wrong_winner", 17),
        ("118]", "117]\n_rake = 0", "wrong_rake", 17),
        ("118]", "118]\n_rake = 1", "wrong_rake", 17),
        ("118]", "117]\nlevel = 3", "wrong_rake", 17),
    ],
)
def test_each_fault_in_phh(old, new, code, at):
    fault = verdict(changed(PHH, old, new)).violations[0]
    assert (fault.code, fault.at) == (code, at)


@pytest.mark.parametrize(
    ("old", "new", "code", "line"),
    [
        ("small blind $0.50", "small blind $0.40", "wrong_blinds", 6),
        ("Bob: posts big blind $1\n", "", "wrong_blinds", 6),
        ("Seat #5", "Seat #1", "wrong_blinds", 6),
        ("Bob: checks", "Bob: posts the ante $1", "wrong_blinds", 15),
        ("Bob: calls $3", "Bob: calls $2.99", "wrong_amount", 12),
        ("Bob: calls $3", "Bob: checks", "cannot_check", 12),
        ("Bob: checks", "Bob: calls $1", "nothing_to_call", 15),
        ("Cy: calls $1", "Cy: raises $4 to $8", "not_reopened", 13),
        ("Cy: calls $1", "Cy: calls $1 and is all-in", "wrong_amount", 13),
        ("Cy: bets $8", "Cy: raises $8 to $8", "nothing_to_raise", 16),
        ("Cy: raises $2 to $3", "Cy: bets $3", "cannot_bet", 10),
        ("Bob: checks", "Ann: folds", "cannot_fold", 15),
        ("bet ($2)", "bet ($2.01)", "wrong_refund", 18),
        ("Ann collected", "Bob collected", "wrong_winner", 26),
        ("Ann collected $11.40", "Ann collected $12.40", "wrong_winner", 26),
        ("Cy collected $11.60", "Cy collected $11.59", "wrong_rake", 28),
        ("Total pot $24", "Total pot $25", "wrong_pot", 28),
        ("pot $11.40. Side pot $11.60", "pot $10. Side pot $13", "wrong_pot", 28),
        ("showed [Qh Qd]", "showed [Qh Qs]", "wrong_cards", 31),
    ],
)
def test_each_fault_in_text(old, new, code, line):
    assert (code, line) in [(v.code, v.line) for v in verdict(changed(TEXT, old, new)).violations]


def test_the_result_comes_from_the_engine_even_where_the_file_is_wrong():
    assert verdict(changed(PHH, "[84, 98, 118]", "[118, 98, 84]")).net == (-16, -2, 18)


def test_with_no_rake_stated_a_winners_shortfall_is_their_rake():
    report = verdict(changed(PHH, "118]", "116]"))
    assert (report.status, report.net, report.rake) == ("ok", (-16, -2, 16), 2)


def test_a_report_as_json():
    assert verdict(TEXT).to_dict() == {
        "file": None,
        "hand": "1001",
        "status": "ok",
        "players": ["Ann", "Bob", "Cy"],
        "net": ["7.40", "-10.00", "1.60"],
        "rake": "1.00",
        "violations": [],
    }


def test_the_stakes_come_from_the_hand_unless_the_caller_insists():
    assert net(PHH, Rules(25, 50, ante=5)) == PHH_NET
    assert codes(PHH, Rules(1, 2), fixed_stakes=True) == []
    faults = verdict(PHH, Rules(1, 3, ante=1), fixed_stakes=True).violations
    assert [(fault.code, fault.message, fault.expected) for fault in faults] == [
        ("wrong_blinds", "the big blind is 2", "3"),
        ("wrong_blinds", "the ante is 0", "1"),
    ]
    assert codes(phh_hand("p2 f, p3 f", blinds=[2, 0, 0]), Rules(1, 2), fixed_stakes=True) == []


def test_fixed_stakes_cover_limit_bets_and_bomb_pots():
    limit = phh_hand("p3 f, p1 f", variant="'FT'", min_bet=None, small_bet=2, big_bet=5)
    assert codes(limit, Rules(limit=FixedLimit())) == []
    assert codes(limit, Rules(limit=FixedLimit()), fixed_stakes=True) == ["wrong_blinds"]
    play = "; ".join(f"{name}: posts the ante 5" for name in ("Ann", "Bob", "Cy"))
    play += "; *** FLOP *** [2c 7d 9h]; Ann: folds; Bob: folds; Cy collected 15 from pot"
    bomb = text_hand(play, total=15)
    assert codes(bomb, Rules(bomb_pot=BombPot(8))) == []
    assert codes(bomb, Rules(bomb_pot=BombPot(8)), fixed_stakes=True) == ["wrong_blinds"]
    assert codes(bomb, Rules()) == ["house_rule"]


@pytest.mark.parametrize(
    ("rake", "expected"),
    [(Rake(0.05, cap=100), None), (Rake(0.05), "1.20"), (Rake(0.04), "0.96"), (None, "0.00")],
)
def test_the_rules_rake_is_checked_in_cents_however_the_room_shares_it_out(rake, expected):
    report = verdict(TEXT, Rules(rake=rake))
    assert [(v.code, v.expected) for v in report.violations] == [("wrong_rake", expected)] * bool(
        expected
    )
    assert report.net == tuple(TEXT_NET.values())


def test_a_hand_with_no_recorded_result_has_no_rake_to_check():
    hand = phh_hand("p3 cbr 6, p1 f, p2 f")
    assert net(hand, Rules(rake=Rake(0.5, no_flop_no_drop=False))) == net(hand)


def test_the_rules_chips_follow_the_hands_scale():
    house = Rules(rake=Rake(0.5, cap=2), limit=SpreadLimit(2, 10), bonuses=[SevenDeuce(1)])
    halves = changed(changed(PHH, "100, 100]", "100.5, 100]"), "98, 118", "98.5, 116")
    assert codes(halves, house) == []
    tenths = phh_hand("p3 cbr 0.6, p1 f, p2 f", blinds=[0.1, 0.2, -0.2], min_bet=0.2)
    assert net(tenths, Rules(limit=SpreadLimit(20, 40)))["p3"] == Decimal("0.30")
    assert codes(tenths, Rules(limit=SpreadLimit(20, 39))) == ["raise_too_large"]


SHORT = {"stacks": (100, 100, 20), "holes": ["KhKd", "QhQd", "AsAc"]}


@pytest.mark.parametrize(
    ("hand", "rules", "code"),
    [
        (
            changed(PHH, "cbr 6", "cbr 8").partition("finish")[0],
            Rules(limit=PotLimit()),
            "raise_too_large",
        ),
        (PHH, Rules(limit=FixedLimit()), "raise_too_large"),
        (PHH, Rules(cap=12), "not_enough_chips"),
        (PHH, Rules(5, 10, smallest_chip=5), "house_rule"),
        (PHH, Rules(seating=Seating(max_players=2)), "house_rule"),
        (TEXT, Rules(straddle=Straddle(compulsory=True)), "wrong_blinds"),
        (phh_hand("p1 f, p2 f", blinds=[1, 2, 4]), Rules(), "house_rule"),
        (
            phh_hand("p1 cbr 6, p2 f, p3 f", blinds=[1, 2, 4]),
            Rules(straddle=Straddle()),
            "raise_too_small",
        ),
        (phh_hand("p3 cc, p1 f, p2 f"), Rules(betting=Betting(free_fold=False)), "cannot_fold"),
        (
            phh_hand(f"p3 cbr 20, p1 f, p2 cbr 50, {RUN_OUT}, p2 sm -, p3 sm -", **SHORT),
            Rules(),
            "nobody_can_call",
        ),
        (
            phh_hand(f"p3 cbr 20, p1 f, p2 cc, {RUN_OUT}, p3 sm -, p2 sm", **SHORT),
            Rules(),
            "cannot_muck",
        ),
    ],
    ids=range(11),
)
def test_what_a_room_allows_a_house_may_not(hand, rules, code):
    assert codes(hand) == []
    assert codes(hand, rules) == [code]


def test_a_bonus_is_part_of_the_result():
    hand = phh_hand("p3 cbr 6, p1 f, p2 f, p3 sm 7c2d", finishing_stacks=[94, 93, 113])
    assert codes(hand, Rules(bonuses=[SevenDeuce(5)])) == []
    assert set(codes(hand)) == {"wrong_stacks"}


@dataclass
class Broken:
    def bounds(self, round):
        raise RuntimeError("no")

    effect = bounds


def test_every_hand_in_a_file_gets_a_report(tmp_path):
    hands = [
        PHH,
        changed(PHH, "'NT'", "'FR'"),
        "variant = 5",
        changed(PHH, "cbr 6", "cbr 3"),
        PHH[: PHH.index("  'd db 3s'")] + "]",
    ]
    path = tmp_path / "mixed.phhs"
    path.write_text("".join(f"[h{number}]\n{hand}\n" for number, hand in enumerate(hands)))
    assert [(report.hand, report.status) for report in audit_file(path)] == [
        ("h0", "ok"),
        ("h1", "unsupported"),
        ("h2", "unreadable"),
        ("h3", "violation"),
        ("h4", "incomplete"),
    ]
    assert "Broken raised RuntimeError" in next(audit_file(path, Rules(limit=Broken()))).reason


@pytest.mark.parametrize(
    "call",
    [
        lambda: audit("a.phh"),
        lambda: audit(one(PHH), "house.toml"),
        lambda: audit(one(PHH), fixed_stakes=True),
        lambda: audit_file(None),
    ],
)
def test_a_wrong_argument_is_refused(call):
    with pytest.raises(HistoryError) as caught:
        call()
    assert caught.value.code == "bad_argument"
