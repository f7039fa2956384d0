"""What rooms and converters really write, and what trackers need of what we write."""

import datetime
import json
import re
from decimal import Decimal

import pytest

from poker_rules import Action, Hand, Rules, Setup
from poker_rules.history import HistoryError, parse, record, to_phh, to_pokerstars
from poker_rules.rules import BombPot, SevenDeuce

from ..samples import (
    BLINDS,
    OHH,
    PHH,
    PHH_NET,
    TEXT,
    TEXT_NET,
    changed,
    codes,
    net,
    ohh_hand,
    one,
    phh_hand,
    refusal,
    text_hand,
    verdict,
)

# Ann's 25 is dead, and Bob and Cy play the board for a pot of 125.
SPLIT = (
    "p3 cc, p1 f, p2 cc, d db AsKsQs, p2 cc, p3 cc, d db Js, p2 cc, p3 cc, d db Ts, p2 cc, p3 cc"
)
SPLIT += ", p2 sm 2c3d, p3 sm 2d3c"
STEAL = "Ann: posts small blind {}; Bob: posts big blind {}; Cy: raises {} to {}; Ann: folds; "
STEAL += "Bob: folds; Uncalled bet ({}) returned to Cy; Cy collected {} from pot"


def split(ends, stacks=(1000, 1000, 1000), **fields):
    fields |= {"min_bet": 50, "finishing_stacks": ends}
    return phh_hand(SPLIT, stacks=stacks, blinds=[25, 50, 0], **fields)


@pytest.mark.parametrize("currency", [None, "'USD'", "'JPY'"])
def test_a_pot_may_be_split_to_any_chip_that_divides_every_amount(currency):
    assert list(net(split([975, 1025, 1000], currency=currency)).values()) == [-25, 25, 0]
    assert list(net(split([975, 1015, 1010], currency=currency)).values()) == [-25, 15, 10]


def test_no_other_split_is_legal():
    assert set(codes(split([975, 1000, 1025]))) == {"wrong_winner"}
    assert set(codes(split([975, 1020, 1005]))) == {"wrong_winner"}
    assert set(codes(split([975, 1025, 1001], (1000, 1000, 1001)))) == {"wrong_winner"}
    assert set(codes(split([975, 1025, 1000]), Rules())) == {"wrong_winner"}


def test_a_room_that_imitates_pokerstars_is_ok_or_named_but_never_accused():
    other = changed(TEXT, "PokerStars Hand", "CoinPoker Hand").replace("$2 to $3", "$3 to $3")
    assert net(other) == TEXT_NET
    report = verdict(changed(other, "Bob: calls $6 and is all-in", "Bob: ALLIN $6"))
    assert (report.status, report.violations) == ("unsupported", ())
    assert re.search("CoinPoker.*PHH, PokerStars, GGPoker", report.reason)
    assert "CoinPoker" in refusal(changed(other, "calls $3", "calls three")).reason


@pytest.mark.parametrize(
    ("header", "room"),
    [
        ("Winamax Poker - CashGame - HandId: #1-2-3 - Holdem no limit (0.01€/0.02€)", "Winamax"),
        ("#Game No : 5\n***** 888poker Hand History for Game 5 *****", "888poker"),
        ("***** Hand History For Game 17 *****\n0.05/0.10 Texas Holdem Game Table", "partypoker"),
        ("Ignition Hand #41 TBL#7 HOLDEM No Limit - 2024-03-09 21:05:00", "Ignition"),
        ("Bovada Hand #41: HOLDEM Tournament #9 TBL#1, Normal- Level 1 (10/20)", "Bovada"),
        ("Full Tilt Poker Game #3: Table Vega - $1/$2 - No Limit Hold'em", "Full Tilt Poker"),
        ("Game Hand #12 - Tournament #9 - Holdem(No Limit) - Level 1", "Winning Poker Network"),
    ],
)
def test_a_room_that_is_not_read_is_named_with_those_that_are(header, room):
    error = refusal(f"{header}\nSeat 1: Ann (100)\nSeat 2: Bob (100)\n")
    assert error.code == "unknown_format"
    assert re.search(f"{room} are not read.*PHH, PokerStars.*PokerNow", error.reason)


def test_a_tournaments_header_may_be_a_level_ahead_of_its_blinds():
    play = STEAL.format(4, 8, 8, 16, 8, 20)
    game = "Hold'em No Limit - Level4(5/10)"
    hand = text_hand(play, stakes=f"Tournament #3, Late $1 {game}", total=20)
    assert net(hand) == {"Ann": -4, "Bob": -8, "Cy": 12}
    assert codes(text_hand(play, stakes="Hold'em No Limit (5/10)", total=20)) == ["wrong_blinds"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Total pot $24", "Total pot: $24"),
        ("Board [", "Board: ["),
        ("Hold'em No Limit", "NLH"),
        ("Cy: raises $2 to $3", "Cy: raises to $3"),
    ],
)
def test_converters_spellings(old, new):
    assert net(changed(TEXT, old, new)) == TEXT_NET


def test_antes_in_other_words_and_after_the_heading():
    antes = "".join(f"{name}: posts an ante of 1; " for name in ("Ann", "Bob", "Cy"))
    hand = text_hand(f"*** HOLE CARDS ***; {antes}{STEAL.format(1, 2, 4, 6, 4, 8)}", total=8)
    assert net(hand) == {"Ann": -2, "Bob": -3, "Cy": 5}


def test_hands_that_are_dealt_face_up_need_not_be_shown():
    dealt = "Dealt to Ann [As Ac]\nDealt to Bob [Qh Qd]\nDealt to Cy"
    hand = re.sub(r"(?m)^.*(shows|showed).*\n", "", changed(TEXT, "Dealt to Cy", dealt))
    assert net(hand) == TEXT_NET


def test_with_no_rake_stated_a_room_does_not_take_half_the_pot():
    assert net(text_hand(STEAL.format(5, 10, 20, 30, 20, 24), stakes="NLH (5/10)", total=25))
    half = text_hand(STEAL.format(5, 10, 20, 30, 20, 12), stakes="NLH (5/10)", total=25)
    assert codes(half) == codes(half.partition("*** SUMMARY")[0]) == ["wrong_rake"]


def edited(change):
    document = json.loads(OHH)
    change(document["ohh"])
    return json.dumps(document)


def test_in_open_hand_history_no_rake_means_none():
    assert codes(edited(lambda hand: hand["pots"][0].pop("rake"))) == ["wrong_rake"]


def test_a_player_who_cashes_out_gives_up_what_they_would_have_won():
    hand = edited(lambda hand: hand["pots"][0]["player_wins"][0].update(cashout_amount=0.9))
    for content in hand, to_phh(one(hand)), to_pokerstars(one(hand)):
        report = verdict(content).to_dict()
        assert (report["status"], report["net"]) == ("ok", ["-0.10", "-0.60", "-0.60"])
        assert report["cash_outs"] == ["0.00", "0.90", "0.00"]
    assert "Bob collected" not in to_pokerstars(one(hand))


def test_chips_that_a_player_adds_to_the_pot_are_theirs():
    play = ("Preflop", "", *BLINDS, (2, "Add to Pot", 1), (2, "Fold"), (0, "Fold"))
    nets = net(ohh_hand(play, wins={1: 1.2}))
    assert nets == {"Ann": Decimal("-0.1"), "Bob": Decimal("1.1"), "Cy": -1}


def test_a_newcomer_between_the_button_and_the_small_blind_opens_the_flop():
    posts = (1, "Post SB", 0.1), (2, "Post BB", 0.2), (0, "Post Extra Blind", 0.2)
    before = ("Preflop", "", *posts, (0, "Check"), (1, "Call", 0.1), (2, "Check"))
    flop = ("Flop", "2c 7d 9h", (0, "Bet", 0.2), (1, "Fold"), (2, "Fold"))
    assert net(ohh_hand(before, flop, wins={0: 0.6}))["Ann"] == Decimal("0.4")


@pytest.mark.parametrize(
    "extra",
    [
        "_tournament = 'Main Event'",
        "_rake = '5% capped'",
        "_rules = 'no phones at the table'",
        "_actions = ['tank', 'sigh']",
        "_decimals = 'two'",
        '["_meta"]\nby = 1',
        "[ _meta ]\nby = 1",
        '_note = """\nShe said\n[laughs]\n"""',
        "_grid = [\n[1],\n[2]  # the last\n]",
    ],
)
def test_a_phh_authors_own_fields_are_theirs(extra):
    assert net(f"{PHH}{extra}\n") == PHH_NET
    assert net(to_phh(one(f"{PHH}{extra}\n"))) == PHH_NET
    assert [hand.id for hand in parse(f"[a]\n{PHH}{extra}\n[b]\n{PHH}")] == ["a", "b"]


def test_phh_hands_as_inline_and_dotted_tables():
    lines = phh_hand("p3 f, p1 f").splitlines()
    inline = "".join(f"{key} = {{{', '.join(lines)}}}\n" for key in "ab")
    dotted = "".join(f"{key}.{line}\n" for key in "ab" for line in lines)
    for content in inline, dotted:
        assert [(hand.id, len(hand.steps)) for hand in parse(content)] == [("a", 5), ("b", 5)]


def test_a_field_that_is_set_twice_is_not_toml():
    assert "not valid TOML" in refusal(f"[a]\n{phh_hand('p3 f, p1 f')}min_bet = 2\n").reason


def header(content):
    return to_pokerstars(one(content)).partition("\n")[0]


def test_a_header_is_one_that_trackers_read():
    assert header(changed(TEXT, "PokerStars Hand #", "Poker Hand #HD")).startswith(
        "PokerStars Hand #1001:"
    )
    info = {"tournament_number": "8", "name": "Late Shift", "buyin_amount": 5, "fee_amount": 0.5}
    walk = ("Preflop", "", (0, "Post SB", 1), (1, "Post BB", 2), (2, "Fold"), (0, "Fold"))
    stakes = {"small_blind_amount": 1, "big_blind_amount": 2}
    event = ohh_hand(walk, wins={1: 2}, tournament=True, tournament_info=info, **stakes)
    assert "Tournament #8, $5.00+$0.50 USD Hold'em No Limit - Level I (1/2)" in header(event)
    yen = to_pokerstars(one(f"{PHH}currency = 'JPY'"))
    assert ("$" in yen, one(yen).currency) == (False, "JPY")


@pytest.mark.parametrize(("zone", "utc"), [("time_zone = 'Asia/Tokyo'", 3), ("", 12)])
def test_a_hand_keeps_its_moment(zone, utc):
    hand = f"{PHH}year = 2024\nmonth = 3\nday = 9\ntime = 12:34:56\n{zone}"
    eastern = datetime.datetime(2024, 3, 9, utc, 34, 56) - datetime.timedelta(hours=5)
    assert header(hand).endswith(
        f"2024/03/09 {utc}:34:56 UTC [{eastern:%Y/%m/%d} {eastern.hour}:34:56 ET]"
    )


def called_down(hand):
    while not hand.is_over:
        hand.act(hand.legal_actions.check_or_call)
    return hand


def test_a_pot_split_to_a_large_chip_is_written():
    hand = Hand(Rules(25, 50, smallest_chip=25), [1000] * 3, board="AsKsQsJsTs", rng=1)
    hand.act(Action.call())
    hand.act(Action.fold())
    assert list(net(to_pokerstars(called_down(hand))).values()) == [-25, 25, 0]


def test_a_refusal_gives_the_true_cause():
    rules = Rules(bomb_pot=BombPot(10, boards=2), max_runs=2)
    twice = Hand(rules, [10, 10], setup=Setup(bomb_pot=True, runs=2), rng=1)
    bounty = Hand(Rules(bonuses=[SevenDeuce(5)]), [50, 50], hole_cards=["7c2d", "AsAh"])
    bounty.act(Action.fold())
    for hand, cause in (twice, "4 boards"), (bounty, "a bonus"):
        with pytest.raises(HistoryError, match=f"cannot express {cause}"):
            to_pokerstars(record(called_down(hand)))
