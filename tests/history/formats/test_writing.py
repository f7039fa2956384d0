"""What is written reads back the same, or is refused by name."""

import datetime
import os
import re
import tomllib
import warnings
from collections import Counter
from dataclasses import dataclass

import pytest

from poker_rules import Action, Hand, Rules, Setup, ShortDeck, SpreadLimit
from poker_rules.history import HistoryError, read, record, to_phh, to_pokerstars, write
from poker_rules.rules import Rake, SevenDeuce, Showdown

from ..random_hands import house_hand, plain_hand, room_hand, uncontroversial_hand
from ..samples import OHH, PHH, TEXT, changed, codes, net, one, phh_hand, text_hand, verdict
from .test_text import BLINDS, FOUR, RUN_OUT, SHOVE, SHOWS, STEAL


def payoffs(hand):
    seats = [seat for seat, stack in enumerate(hand.starting_stacks) if stack]
    return {f"Player {seat + 1}": hand.payoffs[seat] for seat in seats}


def checked_down(rules=None, holes=("KhKd", "QhQd", "AsAc"), **options):
    hand = Hand(rules or Rules(), [100] * 3, hole_cards=holes, board="9c 7d 8h Js 6s", **options)
    while not hand.is_over:
        hand.act(hand.legal_actions.check_or_call)
    return hand


@pytest.mark.parametrize("writer", [to_phh, to_pokerstars])
def test_random_hands_round_trip(writer):
    for seed in range(80):
        hand = plain_hand(seed)
        assert net(writer(hand)) == payoffs(hand), seed


def test_hands_with_a_rooms_extras_round_trip_as_text():
    for seed in range(80):
        hand = room_hand(seed)
        if len(hand.boards) < 4:
            assert net(to_pokerstars(hand)) == payoffs(hand), seed


def test_phh_holds_any_rules_and_text_is_right_or_refused():
    written = 0
    for seed in range(80):
        hand = house_hand(seed)
        text = to_phh(hand)
        assert (net(text), one(text).rules) == (payoffs(hand), hand.rules), seed
        assert net(to_phh(record(hand).seen_by(None))) == payoffs(hand), seed
        try:
            assert net(to_pokerstars(hand)) == payoffs(hand), seed
            written += 1
        except HistoryError as error:
            assert error.code == "inexpressible"
    assert written > 10


@pytest.mark.slow
def test_pokerkit_reaches_the_same_stacks_where_its_rules_are_the_books():
    pokerkit = pytest.importorskip("pokerkit")
    seen = Counter()
    for seed in range(400):
        hand = uncontroversial_hand(seed)
        loaded = pokerkit.HandHistory.loads(to_phh(hand))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            *_, state = loaded
        assert dict(zip(loaded.players, state.payoffs, strict=True)) == payoffs(hand), seed
        seen[type(hand.rules.limit)] += 1
        seen["side pot"] += len(hand.pots) > 1
        seen["split"] += any(len(pot.awards) > 1 for pot in hand.pots)
        seen["uncontested"] += len(hand.boards[0]) < 5
    assert len(seen) == 6
    assert min(seen.values()) >= 10, seen


def test_text_is_written_as_the_room_writes_it():
    lines = to_pokerstars(one(TEXT)).splitlines()
    assert sorted(lines) == sorted(
        TEXT.replace("1,250", "1250").replace("$1.00", "$1").splitlines()
    )


ROOM_HANDS = [
    PHH,
    changed(PHH, "'p2 f'", "'p2 f # too good', '# a pause'") + "my_field = {a = [1.5, inf]}\n",
    TEXT,
    OHH,
    text_hand(
        f"Cash Drop to Pot : total 20; {BLINDS}; {STEAL}; Cy collected 25 from pot", total=25
    ),
    text_hand(
        f"{SHOVE}; {RUN_OUT}; {SHOWS}; Bob: Pays Cashout Risk (3); Cy cashed out the hand for 160",
        total="201 | Rake 1;Seat 3: Cy showed [As Ac] and won (200)",
    ),
    text_hand(
        f'{SHOVE}; Ann: shows [2h]; Bob said, "hm"; {RUN_OUT}; '
        "Cy: shows [As Ac]; Cy collected 201 from pot",
        seats=FOUR | {"Di": "7 out of hand"},
        stakes="Tournament #9, $1+$1 USD Hold'em No Limit - Level XIV (1/2)",
        total=201,
    ).replace("Ann (100 in chips)", "Ann (100 in chips, $2 bounty)"),
    text_hand(
        "Ann: posts small blind 1; Bob: posts big blind 2 and is all-in; Cy: calls 2; Ann: folds; "
        "Bob: folds; Cy collected 5 from pot",
        seats={"Ann": 9, "Bob": 2, "Cy": 9},
        total=5,
    ),
    phh_hand("p2 f, p3 f", blinds=[2, 0, 0]),
    phh_hand("p3 cbr 0.5, p1 f, p2 f", blinds=[0.1, 0.2, 0], min_bet=0.2),
]


@pytest.mark.parametrize("content", ROOM_HANDS, ids=range(len(ROOM_HANDS)))
def test_a_record_keeps_its_result_through_both_formats(content):
    def won(text):
        return {name: amount for name, amount in net(text).items() if amount}

    as_phh, as_text = to_phh(one(content)), to_pokerstars(one(content))
    assert won(as_phh) == won(as_text) == won(to_pokerstars(one(as_phh))) == won(content)
    assert verdict(as_phh).rake == verdict(as_text).rake == verdict(content).rake
    assert to_phh(one(as_phh)) == as_phh or "_sitting_out" in as_phh


def test_what_phh_has_no_field_for_is_kept_under_an_underscore():
    fields = tomllib.loads(to_phh(one(ROOM_HANDS[6])))
    assert (fields["_sitting_out"], fields["_bounties"]) == (
        [{"name": "Di", "stack": 7}],
        {"Ann": "$2"},
    )
    assert (fields["level"], fields["_tournament"], fields["_tournament_id"]) == (14, True, "9")
    assert '# Bob said, "hm"' in fields["actions"]
    assert tomllib.loads(to_phh(one(ROOM_HANDS[1])))["_my_field"] == {"a": [1.5, float("inf")]}


def test_standard_fields_that_disagree_with_the_recorded_rules_are_a_violation():
    assert codes(changed(to_phh(checked_down()), "[1, 2, 0]", "[1, 3, 0]")) == ["wrong_blinds"]


def test_an_unfinished_record_stays_unfinished():
    history = one(phh_hand("p3 cbr 6", stacks=["inf"] * 3))
    assert verdict(to_phh(history)).status == "incomplete"
    with pytest.raises(HistoryError) as caught:
        to_pokerstars(history)
    assert caught.value.code == "unfinished"


@pytest.mark.parametrize("writer", [to_phh, to_pokerstars])
def test_writing_does_not_launder_a_fault(writer):
    for old, new in ("Bob: calls $3", "Bob: calls $2"), ("Rake $1", "Rake $2"):
        with pytest.raises(HistoryError) as caught:
            writer(one(changed(TEXT, old, new)))
        assert caught.value.code == "illegal_hand"


@pytest.mark.parametrize("writer", [to_phh, to_pokerstars])
def test_a_players_view_holds_only_what_they_saw(writer):
    hand = Hand(Rules(), [100] * 3, hole_cards=["KhKd", "QhQd", "4s4c"], board="2c 7d 9h Js 3s")
    hand.act(Action.fold())
    while not hand.is_over:
        hand.act(hand.legal_actions.check_or_call)
    history = record(hand, ["Ann", "Bob", "Cy"], details={"_secret": "Qh"})

    def cards(viewer):
        return set(re.findall("Kh|Qh|4s", writer(history.seen_by(viewer))))

    assert set(re.findall("Kh|Qh|4s", writer(history))) == {"Kh", "Qh", "4s"}
    assert (cards("Cy"), cards(1), cards(None)) == ({"Kh", "4s"}, {"Kh", "Qh"}, {"Kh"})
    with pytest.raises(HistoryError, match="'Zed' is not exactly one of the players"):
        history.seen_by("Zed")


def test_a_view_keeps_cards_shown_by_a_dash_and_drops_commentary():
    history = one(changed(changed(PHH, "sm AsAc", "sm -"), "p2 f", "p2 f # they had 5h5d"))
    text = to_phh(history.seen_by(None))
    assert ("p3 sm AsAc" in text, "5h5d" in text, net(text)) == (True, False, net(PHH))


ODD_NAMES = [
    'O\'Neil "x" \\',
    "'''",
    '"""',
    "a: folds",
    "Seat 2: x (5 in chips)",
    "[2]",
    "漢 é",
    "#",
]
UNWRITABLE = [
    "a\nb: folds",
    "\n[2]\nvariant = 'x'",
    " padded ",
    "",
    "\x1b[2J",
    "a\u2028b",
    "\ufeff",
]


@pytest.mark.parametrize("name", ODD_NAMES + UNWRITABLE)
def test_a_name_stays_a_name(name, tmp_path):
    history = record(checked_down(), [name, "a", "Cy"])
    write(tmp_path / "two.phhs", [history, history])
    assert [each.players for each in read(tmp_path / "two.phhs")] == [(name, "a", "Cy")] * 2
    if name in ODD_NAMES:
        assert one(to_pokerstars(history)).players == (name, "a", "Cy")
    else:
        with pytest.raises(HistoryError, match="cannot express the name"):
            to_pokerstars(history)


@pytest.mark.parametrize(
    ("history", "words"),
    [
        (lambda: checked_down(Rules(limit=SpreadLimit(2, 6))), "the limit SpreadLimit"),
        (lambda: checked_down(Rules(ranking=ShortDeck(trips_beat_straight=True))), "the ranking"),
        (lambda: checked_down(Rules(bonuses=[SevenDeuce(5)]), ["7c2d", "3c2h", "4d2c"]), "a bonus"),
        (lambda: checked_down(setup=Setup(antes=[1, 2, 3])), r"antes=\(1, 2, 3\)"),
        (lambda: record(checked_down(), ["a", "a", "b"]), "two players with one name"),
        (lambda: one(phh_hand("p3 f, p1 f", stacks=["inf"] * 3)), "a stack that is not known"),
        (lambda: one(phh_hand("p3 f, p1 f", stacks=[9.001] * 3)), "finer than a cent"),
    ],
)
def test_text_refuses_by_name_what_it_cannot_express(history, words):
    with pytest.raises(HistoryError, match=words) as caught:
        to_pokerstars(history())
    assert caught.value.code == "inexpressible"


def test_a_dead_button_gets_no_odd_chip():
    rules = Rules(1, 2, showdown=Showdown(odd_chips="button_first"))
    holes = ["2h3h", "AsKh", "AcKd", None]
    hand = Hand(rules, [9, 9, 9, 0], button=3, hole_cards=holes, board="2c 7d 9h Js 4s")
    for action in Action.call(), Action.fold(), *[Action.check()] * 7:
        hand.act(action)
    assert net(to_phh(hand)) == {"Player 1": -1, "Player 2": 1, "Player 3": 0}


@dataclass(frozen=True)
class Fixed:
    size: int

    def bounds(self, round):
        return round.bet + self.size, round.bet + self.size

    def effect(self, round, to):
        return True, self.size


def test_a_plug_in_is_written_by_name_and_never_imported():
    text = to_phh(checked_down(Rules(limit=Fixed(4))), plugins={"fixed": Fixed})
    assert one(text, plugins={"fixed": Fixed}).rules.limit == Fixed(4)
    with pytest.raises(HistoryError, match="'fixed' is not known"):
        one(text)


def test_a_record_takes_money_and_details():
    details = {"table": "Vega", "year": 2024, "time": datetime.time(9, 30), "_tags": ["a", 0.5]}
    history = record(checked_down(), {1: "Bob"}, id="A7", currency="EUR", details=details)
    assert history.players == ("Player 1", "Bob", "Player 3")
    assert to_pokerstars(history).startswith(
        "PokerStars Hand #7:  Hold'em No Limit (€0.01/€0.02 EUR) - 2024/01/01 9:30:00 UTC "
        "[2024/01/01 4:30:00 ET]\n"
        "Table 'Vega' 6-max Seat #3"
    )
    again = one(to_phh(history))
    assert (again.id, again.currency, again.stacks) == ("A7", "EUR", (100, 100, 100))
    assert again.details["_tags"] == ("a", 0.5)
    assert one(to_pokerstars(record(checked_down(), tournament=True))).tournament


@pytest.mark.parametrize(
    "options",
    [
        {"names": "abc"},
        {"names": ["a"]},
        {"names": [1, 2, 3]},
        {"names": {"a": 0}},
        {"id": 1.5},
        {"currency": "$"},
        {"tournament": "yes"},
        {"tournament": True, "currency": "USD"},
        {"details": [1]},
        {"details": {"actions": []}},
        {"details": {"_x": {1}}},
        {"details": {"_x": "\ud800"}},
        {"hand": None},
    ],
    ids=repr,
)
def test_record_refuses_a_wrong_argument(options):
    with pytest.raises(HistoryError) as caught:
        record(**{"hand": checked_down(Rules(rake=Rake(0.5)))} | options)
    assert caught.value.code == "bad_argument"


def test_a_hand_in_play_has_no_record():
    with pytest.raises(HistoryError, match="still being played"):
        to_phh(Hand(Rules(), [9, 9]))


@pytest.mark.parametrize(("name", "form"), [("a.phhs", None), ("a.TXT", None), ("a", "pokerstars")])
def test_write_streams_hands_to_a_file(name, form, tmp_path):
    assert write(tmp_path / name, map(plain_hand, range(3)), format=form) == 3
    assert [history.id for history in read(tmp_path / name)] == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("name", "hands"),
    [("a.phh", [checked_down()] * 2), ("a.phhs", [checked_down(), 5]), ("a.csv", []), ("a.txt", 5)],
)
def test_a_refused_write_leaves_the_file_as_it_was(name, hands, tmp_path):
    (tmp_path / name).write_text("precious")
    with pytest.raises(HistoryError):
        write(tmp_path / name, hands)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_a_missing_folder_is_named_and_a_device_is_not_replaced(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"a\.phhs"):
        write(tmp_path / "none" / "a.phhs", [])
    assert write(os.devnull, [checked_down()], format="phh") == 1
    assert not os.path.isfile(os.devnull)


def test_amounts_too_long_to_be_read_back_are_refused():
    hand = Hand(Rules(), [10**40, 9])
    hand.act(Action.fold())
    with pytest.raises(HistoryError, match="30 digits"):
        to_phh(hand)
