"""Habits of particular rooms, years and converters, each in a hand made up to show it."""

import json

import pytest

from poker_rules.history import parse, to_phh
from poker_rules.validation import audit

from ..samples import (
    OHH,
    TEXT,
    TEXT_NET,
    changed,
    codes,
    net,
    one,
    phh_hand,
    refusal,
    text_hand,
    verdict,
)
from .test_text import BLINDS, FOUR, RUN_OUT, SHOVE, SHOWS, STEAL, results

WON = f"{BLINDS}; {STEAL}; Cy collected 5 from pot"


def status(content):
    found = []
    found += [audit(each).status for each in parse(content, on_error=found.append)]
    (only,) = found
    return {"unfinished": "incomplete"}.get(code := getattr(only, "code", only), code)


def test_the_flop_may_be_repeated_in_another_order():
    assert (
        net(TEXT.replace("[2c 7d 9h", "[9h 2c 7d").replace("9h 2c 7d", "2c 7d 9h", 1)) == TEXT_NET
    )
    assert codes(changed(TEXT, "Board [2c 7d 9h Js", "Board [2c 7d Js 9h")) == ["contradiction"]


def test_a_summary_may_name_each_run_on_a_line_of_its_own():
    runs = f"{RUN_OUT.replace('; *** ', '; *** FIRST ').replace('*** FLOP', '*** FIRST FLOP')}; "
    runs += "*** SECOND FLOP *** [Ks 4d 5h]; *** SECOND TURN *** [Ks 4d 5h] [Tc]; "
    runs += "*** SECOND RIVER *** [Ks 4d 5h Tc] [8c]"
    hand = text_hand(
        f"{SHOVE}; {SHOWS}; {runs}; Cy collected 101 from pot; Bob collected 100 from pot",
        total="201;FIRST;Board [2c 7d 9h Js 3s];SECOND;Board [Ks 4d 5h Tc 8c]",
    )
    assert net(hand) == {"Ann": -1, "Bob": 0, "Cy": 1}
    assert codes(changed(hand, "Tc 8c]", "Tc 8d]")) == ["contradiction"]


def test_a_second_big_blind_of_twice_the_size_is_a_straddle():
    play = f"{BLINDS}; Cy: posts big blind 4; Di: folds; Ann: folds; Bob: folds; "
    play += "Uncalled bet (2) returned to Cy; Cy collected 5 from pot"
    assert results(play, 5, seats=FOUR, button=4) == [-1, -2, 3, 0]


def test_a_player_whom_only_the_summary_calls_absent_is_not_dealt_in():
    play = "Ann: posts small blind 1; Cy: posts big blind 2; Di: folds; Ann: folds; "
    play += "Uncalled bet (1) returned to Cy; Cy collected 2 from pot"
    total = "2;Seat 1: Ann folded;Seat 2: Bob is sitting out;Seat 3: Cy won (2);Seat 4: Di folded"
    assert results(play, total, seats=FOUR, button=4) == [-1, 0, 1, 0]


def test_an_archive_numbers_and_indents_its_hands():
    hand = "".join(f" {line}\n" for line in TEXT.splitlines())
    archive = "".join(f"*********** # {number} **************\n{hand}\n" for number in (1, 2))
    assert [audit(each).status for each in parse(archive)] == ["ok", "ok"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (" ", "\xa0"),
        (": raises ", ":  raises  "),
        ("in chips", "in Chips"),
        ("Table 'Vega'", 'Table "Vega"'),
        ("$", "₩"),
        ("$", "₮"),
    ],
)
def test_another_spelling_changes_nothing(old, new):
    assert net(TEXT.replace(old, new)) == TEXT_NET


def test_a_file_may_end_with_ctrl_z():
    assert net(phh_hand("p3 f, p1 f") + "\x1a") == {"p1": -1, "p2": 1, "p3": 0}


def test_an_action_that_cannot_be_read_is_not_taken_for_chat():
    assert "'Bob: CHECKS' cannot be read" in str(refusal(changed(TEXT, "checks", "CHECKS")))


@pytest.mark.parametrize("name", ["a: folds", "Uncalled bet", "Poker Hand #1:"])
def test_news_of_a_player_with_an_awkward_name_is_only_news(name):
    text = changed(TEXT, "*** FLOP", "Ann has returned\n*** FLOP") if "#" not in name else TEXT
    assert net(text.replace("Ann", name))[name] == TEXT_NET["Ann"]


def test_a_date_in_a_tournaments_name_is_not_the_hands():
    stakes = "Tournament #9, Flight 2023/01/02 18:00 Hold'em No Limit - Level3 (1/2)"
    assert one(text_hand(WON, stakes=stakes, total=5)).details["year"] == 2024


@pytest.mark.parametrize(
    ("game", "name"),
    [
        ("PLO5", "five-card Omaha"),
        ("PLO-6", "six-card Omaha"),
        ("NLO", "Omaha"),
        ("NLO8", "Omaha high-low"),
        ("Omaha H/L Pot Limit", "Omaha high-low"),
        ("5 Card Omaha Hi/Lo Pot Limit", "five-card Omaha high-low"),
    ],
)
def test_the_omahas_by_their_names(game, name):
    assert one(text_hand(WON, stakes=f"{game} (1/2)", total=5)).rules.variant.name == name


def test_a_game_with_powers_is_unsupported():
    game = "Power Up No Limit (1/2)"
    assert refusal(text_hand(WON, stakes=game, total=5)).code == "unsupported_game"


def test_disconnection_protection_is_unsupported_and_no_fault():
    hand = changed(TEXT, "Bob: checks", "Bob is being treated as all-in")
    assert refusal(hand).code == "unsupported_game"


CASHED_OUT = text_hand(
    f"{SHOVE}; {RUN_OUT}; {SHOWS}; Cy cashed out the hand for 160",
    total="201 | Rake 11;Seat 1: Ann folded;Seat 3: Cy showed [As Ac] and won (190) with aces",
)


@pytest.mark.parametrize("hand", [TEXT, CASHED_OUT])
def test_a_file_cut_off_anywhere_is_never_a_violation(hand):
    statuses = {status(hand[:end]) for end in range(hand.index("\n"), len(hand) + 1)}
    assert statuses == {"incomplete", "ok"}


def test_a_pot_paid_before_the_last_player_has_acted_skips_them():
    (fault,) = verdict(text_hand(changed(WON, "Bob: folds; ", ""), total=5)).violations
    assert (fault.code, fault.message) == ("out_of_turn", "Cy collects 5 before Bob has acted")
    document = json.loads(OHH)
    document["ohh"]["rounds"][0]["actions"].pop()
    assert codes(json.dumps(document)) == ["out_of_turn"]


def test_a_showdown_begun_over_a_player_is_wrong_at_its_first_show():
    actions = "p3 cbr 100, p1 f, p3 sm AsAc, p2 sm KhKd, d db 2c7d9h"
    assert [(v.code, v.at) for v in verdict(phh_hand(actions)).violations] == [("wrong_phase", 5)]
    assert net(phh_hand("p3 cbr 100, p3 sm AsAc, p1 f, p2 f"))["p3"] == 3


def test_ongames_short_posts_are_dead():
    def hand(venue, stacks):
        return phh_hand(
            "p3 cc, p1 f, p2 cc, d db 2c7d9h, p2 cbr 2, p3 f",
            blinds=[1, 2, -1],
            venue=repr(venue),
            currency_symbol="'$'",
            finishing_stacks=stacks,
        )

    ongame = hand("Ongame Network", [99, 104, 97])
    assert net(ongame) == net(to_phh(one(ongame))) == {"p1": -1, "p2": 4, "p3": -3}
    assert net(hand("Elsewhere", [99, 103, 98])) == {"p1": -1, "p2": 3, "p3": -2}
