"""The kinds of line that PokerStars and GGPoker write."""

import re
from decimal import Decimal

import pytest

from poker_rules import FixedLimit, PotLimit, ShortDeck
from poker_rules.history import StepKind, parse
from poker_rules.validation import audit

from ..samples import TEXT, TEXT_NET, changed, codes, net, one, refusal, text_hand, verdict

BLINDS = "Ann: posts small blind 1; Bob: posts big blind 2"
STEAL = "Cy: raises 4 to 6; Ann: folds; Bob: folds; Uncalled bet (4) returned to Cy"
SHOVE = f"{BLINDS}; Cy: raises 98 to 100 and is all-in; Ann: folds; Bob: calls 98 and is all-in"
RUN_OUT = "*** FLOP *** [2c 7d 9h]; *** TURN *** [2c 7d 9h] [Js]; *** RIVER *** [2c 7d 9h Js] [3s]"
SHOWS = "Bob: shows [Kh Kd]; Cy: shows [As Ac]"
FOUR = dict.fromkeys(["Ann", "Bob", "Cy", "Di"], 100)


def results(play, total, **options):
    return list(net(text_hand(play, total=total, **options)).values())


def test_a_hand_with_a_side_pot_and_rake():
    history = one(TEXT)
    assert (history.id, history.currency, history.stacks) == ("1001", "USD", (400, 1000, 125050))
    assert (history.pot, history.side_pots, history.rake) == (2400, (1140, 1160), 100)
    assert (history.details["table"], history.details["seats"]) == ("Vega", (1, 3, 5))
    assert net(TEXT) == TEXT_NET


@pytest.mark.parametrize(
    "start",
    [
        "PokerStars Game #1001:  Hold'em No Limit ($0.50/$1.00) - 2007/03/09 - 21:05:00 (ET)",
        "PokerStars Zoom Hand #1001:  Hold'em No Limit ($0.50/$1.00) - 2024/03/09 9:05:00 CET",
        "PokerStars Home Game Hand #1001: {Omaha Club (5/10)}  Hold'em No Limit ($0.50/$1.00 USD)",
        "POKERSTARS GAME #1001:  HOLD'EM NO LIMIT ($0.50/$1.00) - 2008/03/09 21:05:00 ET",
        "PokerStars Hand #1001:  8-Game (Hold'em No Limit, $0.50/$1.00 USD) - 2024/03/09 1:05",
        "Poker Hand #1001: Hold'em No Limit  ($0.5/$1) - 2024/03/09 21:05:00",
        "Some Club Hand #1001:  Hold'em No Limit ($0.50/$1.00 USD) - 2024/03/09 21:05:00 ET",
    ],
)
def test_each_kind_of_cash_header(start):
    assert net(start + TEXT[TEXT.index("\n") :]) == TEXT_NET


@pytest.mark.parametrize(
    ("stakes", "level"),
    [
        ("Tournament #9, $1.50+$0.25 USD Hold'em No Limit - Level XIV (1/2)", 14),
        ("Tournament #9, Hold'em No Limit - Match Round I, Level IX (1/2) [ADM ID: X1]", 9),
        ("Tournament #9, Omaha Lovers' Limit $5 (6/Max) Hold'em No Limit - Level12(1/2(0))", 12),
    ],
)
def test_a_tournament_is_played_for_chips(stakes, level):
    history = one(text_hand(f"{BLINDS}; {STEAL}; Cy collected 5 from pot", stakes=stakes, total=5))
    assert (history.tournament, history.currency, history.decimals) == (True, None, 0)
    assert (history.details["level"], audit(history).status) == (level, "ok")


@pytest.mark.parametrize(
    "game",
    [
        "Courchevel Pot Limit",
        "HORSE (Razz Limit,",
        "Split Hold'em No Limit",
        "Hold'em Pot Limit Pre-Flop, No Limit Post-Flop",
    ],
)
def test_other_games_are_unsupported(game):
    error = refusal(changed(TEXT, "Hold'em No Limit", game))
    assert (error.code, error.hand) == ("unsupported_game", "1001")


@pytest.mark.parametrize("sign", ["€{}", "£{}", "Rs. {}", "₹{}", "{} €", "{}\xa0€", "C${}"])
def test_each_currency_sign(sign):
    content = re.sub(r"\$([\d,]+(\.\d+)?)", lambda m: sign.format(m[1]), TEXT.replace(" USD", ""))
    assert net(content) == TEXT_NET
    assert one(content).decimals == 2


def test_a_limit_header_gives_the_bets_and_the_room_caps_them_at_four():
    raises = "Cy: raises 2 to 4; Ann: raises 2 to 6; Bob: raises 2 to 8; Cy: "
    play = f"{BLINDS}; {raises}folds; Ann: folds; Bob collected 16 from pot"
    hand = text_hand(play, stakes="Hold'em Limit (2/4)", total=16)
    assert one(hand).rules.limit == FixedLimit(small_bet=2, big_bet=4)
    assert net(hand) == {"Ann": -6, "Bob": 10, "Cy": -4}
    assert net(changed(hand, "(2/4)", "(1/2)")) == net(hand)
    assert codes(changed(hand, "Cy: folds", "Cy: raises 2 to 10")) == ["capped"]


def test_pot_limit_is_enforced():
    play = f"{BLINDS}; {STEAL}; Cy collected 5 from pot"
    hand = text_hand(play, stakes="Hold'em Pot Limit (1/2)", total=5)
    assert one(hand).rules.limit == PotLimit()
    assert codes(changed(hand, "4 to 6", "6 to 8")) == ["raise_too_large"]


@pytest.mark.parametrize(
    "stakes", ["6+ Hold'em No Limit (Button Blind 2 - Ante 2 )", "ShortDeck No Limit (2)"]
)
def test_short_deck_has_antes_and_a_button_blind(stakes):
    antes = "; ".join(f"{name}: posts the ante 2" for name in ("Bob", "Cy", "Ann"))
    play = f"Cy: posts button blind 2; {antes}; Ann: folds; Bob: folds; Cy collected 6 from pot"
    assert results(play, 6, stakes=stakes) == [-2, -2, 4]
    assert one(text_hand(play, stakes=stakes, total=6)).rules.ranking == ShortDeck()


@pytest.mark.parametrize(
    ("post", "lost"),
    [
        ("Di: posts big blind 2", 2),
        ("Di: posts small blind 1", 1),
        ("Di: posts small & big blinds 3", 3),
        ("Di: posts missed blind 1; Di: posts big blind 2", 3),
        ("Di: posts the ante 1", 1),
    ],
)
def test_posts_out_of_position(post, lost):
    play = f"{BLINDS}; {post}; Cy: raises 4 to 6; Di: folds; Ann: folds; Bob: folds; "
    play += f"Uncalled bet (4) returned to Cy; Cy collected {5 + lost} from pot"
    assert results(play, 5 + lost, seats=FOUR, button=4) == [-1, -2, 3 + lost, -lost]


def test_a_dead_small_blind_and_a_dead_button():
    play = "Ann: posts big blind 2; Bob: folds; Cy: folds; Uncalled bet (2) returned to Ann"
    assert results(play, 0) == [0, 0, 0]
    assert results(f"{BLINDS}; {STEAL}; Cy collected 5 from pot", 5, button=6) == [-1, -2, 3]


def test_the_big_blind_passes_to_the_button_when_a_player_sits_out():
    play = "Ann: posts small blind 1; Di: sits out; Bob: posts big blind 2; Ann: folds; "
    hand = text_hand(
        play + "Bob collected 2 from pot", seats={"Ann": 9, "Bob": 9}, button=2, total=2
    )
    assert net(hand) == {"Ann": -1, "Bob": 1}
    assert codes(changed(hand, "Di: sits out\n", "")) == ["wrong_blinds"]


def test_a_big_blind_ante_goes_to_the_main_pot():
    play = f"Bob: posts the ante 2; {BLINDS}; Cy: calls 1 and is all-in; Ann: folds; {RUN_OUT}; "
    play += f"{SHOWS}; Cy collected 5 from pot"
    assert results(play, 5, seats={"Ann": 9, "Bob": 9, "Cy": 1}) == [-1, -3, 4]


def test_a_straddle_may_skip_a_seat_and_be_doubled():
    play = f"{BLINDS}; Di: straddle 4; Di: straddle 8; Ann: folds; Bob: folds; Cy: folds; "
    play += "Uncalled bet (6) returned to Di; Di collected 5 from pot"
    assert results(play, 5, seats=FOUR, button=4) == [-1, -2, 0, 3]


def test_at_the_cap_a_player_is_all_in():
    play = f"{BLINDS}; Cy: raises 38 to 40 and has reached the 40 cap; Ann: folds; "
    play += (
        f"Bob: calls 38 and has reached the 40 cap; {RUN_OUT}; {SHOWS}; Cy collected 81 from pot"
    )
    assert results(play, 81, stakes="Hold'em No Limit (1/2 - 40 Cap - )") == [-1, -40, 41]


def test_a_hand_run_twice_shares_the_cards_already_dealt():
    runs = (
        "*** FLOP *** [2c 7d 9h]; *** FIRST TURN *** [2c 7d 9h] [Js]; "
        "*** FIRST RIVER *** [2c 7d 9h Js] [3s]; *** SECOND TURN *** [2c 7d 9h] [Ks]; "
        "*** SECOND RIVER *** [2c 7d 9h Ks] [4d]"
    )
    play = f"{BLINDS}; Cy: calls 2; Ann: folds; Bob: checks; "
    play += runs.replace(";", "; Bob: bets 98 and is all-in; Cy: calls 98 and is all-in;", 1)
    play += f"; {SHOWS}; Cy collected 100 from pot; {SHOWS}; Bob collected 99 from pot"
    total = "201 | Rake 1 | Jackpot 1 | Bingo 0;FIRST Board [2c 7d 9h Js 3s];SECOND Board [Ks 4d]"
    assert results(play, total) == [-1, -1, 0]
    assert refusal(text_hand(play.replace("SECOND", "FOURTH"), total=1)).code == "unsupported_game"


def test_a_cash_out_is_apart_from_the_pot():
    play = f"{SHOVE}; {RUN_OUT}; {SHOWS}; "
    gg = "Bob: Receives Cashout (35); Cy: Pays Cashout Risk (40); Cy collected 200 from pot"
    assert results(play + gg, "201 | Rake 1") == [-1, -100, 100]
    kept = "201 | Rake 1;Seat 3: Cy showed [As Ac] and won (200) with a pair (pot not awarded)"
    hand = text_hand(play + "Cy cashed out the hand for 160 | Cash Out Fee 2", total=kept)
    assert net(hand) == {"Ann": -1, "Bob": -100, "Cy": -100}
    assert [(step.kind, step.amount) for step in one(hand).steps[-2:]] == [
        (StepKind.CASH_OUT, 160),
        (StepKind.WITHHELD, 200),
    ]


def test_chips_that_the_house_drops_join_the_pot():
    play = f"Cash Drop to Pot : total 20; {BLINDS}; {STEAL}; Cy collected 25 from pot"
    assert results(play, 25) == [-1, -2, 23]


def test_old_exports_have_no_uncalled_bet_and_converters_count_it_as_won():
    play = f"{BLINDS}; Cy: raises 4 to 6; Ann: folds; Bob: folds; Cy collected"
    assert results(f"{play} 5 from pot", 5) == results(f"{play} 9 from pot", 9) == [-1, -2, 3]


def test_a_converter_may_return_the_whole_big_blind_of_a_walk():
    play = f"{BLINDS}; Cy: folds; Ann: folds; Uncalled bet (2) returned to Bob; "
    play += "Bob collected 1 from pot"
    assert results(play, 1) == [-1, 1, 0]
    assert "wrong_refund" in codes(text_hand(play, total=2))


def test_cards_disclosed_in_a_fold_or_in_the_summary_are_known():
    play = f"{BLINDS}; {STEAL.replace('Ann: folds', 'Ann: folds [Ks]')}; Cy collected 5 from pot"
    hand = text_hand(
        play, total="5;Seat 1: Ann folded;Seat 2: Bob mucked [2c 7d];Seat 3: Cy won (5)"
    )
    assert net(hand)["Cy"] == 3
    assert codes(changed(hand, "2c", "Ks")) == ["duplicate_card"]


def test_a_street_may_repeat_the_board_in_one_bracket_or_not_at_all():
    for turn in "[2c 7d 9h Js]", "[Js]":
        assert net(changed(TEXT, "[2c 7d 9h] [Js]", turn)) == TEXT_NET
    assert net(changed(TEXT, "[2c 7d 9h]", "[2c] [7d 9h]")) == TEXT_NET


def test_an_absent_player_folds_though_their_blind_put_them_all_in():
    play = "Ann: posts small blind 1; Bob: posts big blind 2 and is all-in; Cy: calls 2; "
    play += "Ann: folds; Bob: folds; Cy collected 5 from pot"
    assert results(play, 5, seats={"Ann": 9, "Bob": 2, "Cy": 9}) == [-1, -2, 3]


@pytest.mark.parametrize(
    ("posted", "call", "returned"),
    [(7, "Ann: calls 5", 3), (7, "Ann: calls 2", 0), (3, "", 2), (3, "Ann: calls 5", 7)],
)
def test_the_last_player_may_call_a_short_big_blind_in_full(posted, call, returned):
    play = f"Ann: posts small blind 5; Bob: posts big blind {posted} and is all-in; Cy: folds; "
    play += f"{call}; " + f"Uncalled bet ({returned}) returned to Ann; " * bool(returned)
    play += f"{RUN_OUT}; Ann: shows [As Ac]; Bob: mucks hand; Ann collected {2 * posted} from pot"
    options = {"seats": {"Ann": 50, "Bob": posted, "Cy": 50}, "stakes": "Hold'em No Limit (5/10)"}
    assert results(play, 2 * posted, **options) == [posted, -posted, 0]


def test_who_is_dealt_in():
    play = f"{BLINDS}; {STEAL}; Cy collected 5 from pot"
    for away in "is sitting out", "out of hand (moved from another table into small blind)":
        hand = text_hand(play, seats=FOUR | {"Di": f"100 {away}"}, total=5)
        assert (one(hand).sitting_out, net(hand)["Di"]) == ((3,), 0)
    assert results(f"Di: sits out; {play}", 5, seats=FOUR) == [-1, -2, 3, 0]
    in_tournament = "Tournament #9, Freeroll Hold'em No Limit - Level I (1/2)"
    seats = FOUR | {"Di": "100 is sitting out"}
    assert codes(text_hand(play, seats=seats, stakes=in_tournament, total=5)) == ["wrong_blinds"]


def test_a_single_card_or_silence_does_not_claim_the_pot():
    for words in "Cy: shows [As]", "Cy: Bet & Muck folds", "Cy is disconnected":
        play = f"{BLINDS}; Cy: calls 2; Ann: folds; Bob: checks; "
        play += RUN_OUT.replace(";", "; Bob: checks; Cy: checks;") + "; Bob: checks; "
        play += (
            f"Cy: Bet & Muck 2; Bob: calls 2; {words}; Bob: shows [Kh Kd]; Bob collected 9 from pot"
        )
        assert results(play, 9) == [-1, 5, -4]


def test_chat_and_news_change_nothing():
    news = [
        'Bob said, "Cy: folds"',
        'Zed [observer] said, "PokerStars Hand #5: Ann collected $9 from pot"',
        "Zed joins the table at seat #2",
        "Ann has timed out while disconnected",
        "Ann: doesn't show hand",
        "Cy wins the $0.25 bounty for eliminating Bob",
        "x" * 2000,
    ]
    assert net(changed(TEXT, "Bob: checks", "\n".join([*news, "Bob: checks"]))) == TEXT_NET


@pytest.mark.parametrize(
    "name",
    [
        "Bob: folds",
        "Cy: bets $8",
        "a (1) [As Ks]",
        "12345",
        "x ($9 in chips)",
        "Seat 1",
        "*** FLOP ***",
        "*** SUMMARY ***",
        'Cy said, "hi',
        "Dealt to Cy",
        "won ($3)",
        "Poker Hand #5",
        "Hand cancelled",
        "C",
    ],
)
def test_a_name_stays_a_name(name):
    assert list(net(TEXT.replace("Ann", name)).items()) == [
        (name, Decimal("7.40")),
        *[*TEXT_NET.items()][1:],
    ]


def test_a_file_cut_at_any_point_is_never_a_violation():
    for end in range(len("PokerStars Hand #1001:"), len(TEXT), 3):
        errors = []
        reports = [audit(history) for history in parse(TEXT[:end], on_error=errors.append)]
        outcomes = [report.status for report in reports] + [error.code for error in errors]
        assert outcomes in (["incomplete"], ["unfinished"], ["ok"]), TEXT[:end]
        assert outcomes != ["ok"] or reports[0].net == tuple(TEXT_NET.values())


def test_after_a_crash_the_next_hand_starts_in_mid_line():
    cut, whole = parse(TEXT[: TEXT.index("[Js]") + 2] + TEXT)
    assert (audit(cut).status, audit(whole).status, whole.line) == ("incomplete", "ok", 19)


def test_a_hand_that_has_lost_its_first_line_is_reported():
    damaged = TEXT[TEXT.index("\n") :]
    for content in TEXT + damaged, damaged + TEXT:
        errors = []
        assert len(list(parse(content, on_error=errors.append))) == 1
        assert [error.code for error in errors] == ["malformed"]


def test_a_cancelled_hand_is_unfinished():
    assert refusal(text_hand("Ann: posts small blind 1; Hand cancelled")).code == "unfinished"


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("Bob: checks", "Zed: checks", 15, "has no seat"),
        ("Cy: bets $8", "Cy: bets eight", 16, "cannot be read"),
        ("returned to Cy", "returned to Zed", 18, "has no seat"),
        ("[Js]", "[Jx]", 19, "not a card"),
        ("Seat 3: Bob (", "Seat 3: Ann (", 4, "two players are named"),
        ("Seat 3: Bob (", "Seat 1: Bob (", 4, "seat that is taken"),
        (" Seat #5 is the button", "", 1, "has the button"),
        ("2024/03/09", "2024/13/09", 1, "no such time"),
        ("($0.50/$1.00 USD)", "", 1, "no stakes"),
        ("($0.50/$1.00 USD)", "($2/$1 USD)", 1, "cannot be played"),
        ("Hold'em", "Whist", 1, "names no game"),
        ("No Limit", "", 1, "does not say No Limit"),
        ("$1,250.50", "$1,25,0", 5, "not an amount"),
    ],
)
def test_a_line_that_matters_must_be_understood(old, new, line, words):
    error = refusal(changed(TEXT, old, new))
    assert (error.code, error.line, error.hand) == ("malformed", line, "1001")
    assert words in error.reason


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("raises $2 to $3", "raises $1 to $3", 10),
        ("*** TURN *** [2c 7d 9h]", "*** TURN *** [2c 7d 9s]", 19),
        ("Board [2c 7d 9h Js 3s]", "Board [2c 7d 9h Js 4s]", 29),
        ("won ($11.60)", "won ($11.70)", 32),
    ],
)
def test_a_file_must_agree_with_itself(old, new, line):
    (fault,) = verdict(changed(TEXT, old, new)).violations
    assert (fault.code, fault.line) == ("contradiction", line)
