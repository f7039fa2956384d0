"""What PHH files really hold."""

import tomllib
from decimal import Decimal

import pytest

from poker_rules import FixedLimit, ShortDeck
from poker_rules.history import StepKind, parse

from ..samples import PHH, PHH_NET, changed, codes, net, one, phh_hand, refusal, verdict

CHECKED_DOWN = "d db 2c7d9h, p1 cc, p2 cc, d db Js, p1 cc, p2 cc, d db 3s, p1 cc, p2 cc"  # heads-up
RUN_OUT = "d db 2c7d9h, d db Js, d db 3s"


def results(content):
    return list(net(content).values())


def test_a_record_has_one_step_for_each_action():
    history = one(changed(PHH, "'p2 f',", "'p2 f # at once', '', '# a pause',"))
    assert history.players == ("Ann", "Bob", "Cy")
    assert [(step.kind, step.note) for step in history.steps[5:8]] == [
        (StepKind.FOLD, "at once"),
        (StepKind.NOTE, ""),
        (StepKind.NOTE, "a pause"),
    ]
    assert len(history.steps) == 20
    assert net(PHH) == PHH_NET


def test_heads_up_reverses_the_blinds_and_antes_but_not_the_stacks():
    assert results(phh_hand("p2 f", stacks=(100, 50))) == [1, -1]
    assert results(phh_hand("p2 cbr 6, p1 f", stacks=(100, 50), antes=[0, 3])) == [-5, 5]


def test_a_negative_blind_is_a_live_post_that_does_not_move_the_first_turn():
    hand = phh_hand("p3 f, p4 cbr 6, p1 f, p2 f", stacks=[100] * 4, blinds=[1, 2, 0, -2])
    assert results(hand) == [-1, -2, 0, 3]


def test_a_lone_first_blind_is_the_big_one():
    assert results(phh_hand("p2 cbr 4, p3 f, p1 f", blinds=[2, 0, 0])) == [-2, 2, 0]


def test_a_straddle_acts_last_and_may_be_raised_by_a_big_blind():
    assert results(phh_hand("p1 cbr 6, p2 f, p3 f", blinds=[1, 2, 4])) == [6, -2, -4]


@pytest.mark.parametrize(
    ("blinds", "actions", "expected"),
    [([2, 1, 0], "p2 f, p3 f", [1, -1, 0]), ([1, 2, 2], "p1 f, p2 f", [-1, -2, 3])],
)
def test_with_odd_blinds_the_action_starts_after_the_last_of_the_largest(blinds, actions, expected):
    assert results(phh_hand(actions, blinds=blinds)) == expected


def test_antes_alone_start_the_betting_left_of_the_button():
    hand = phh_hand("p1 cbr 2, p2 f, p3 f", blinds=[0, 0, 0], antes=[1, 1, 1])
    assert results(hand) == [2, -1, -1]


@pytest.mark.parametrize(("trimmed", "short_stack_wins"), [("true", 4), ("false", 10)])
def test_untrimmed_antes_all_go_to_the_main_pot(trimmed, short_stack_wins):
    hand = phh_hand(
        f"p1 f, p2 sm KhKd, p3 sm AsAc, {RUN_OUT}",
        stacks=(100, 100, 2),
        antes=[5, 5, 5],
        ante_trimming_status=trimmed,
    )
    assert results(hand)[2] == short_stack_wins


def test_trimming_returns_the_part_of_an_ante_that_nobody_matches():
    hand = phh_hand("p3 cbr 6, p1 f, p2 f", antes=[1, 5, 0], ante_trimming_status="true")
    assert results(hand) == [-2, -3, 5]


def test_short_deck_has_a_button_blind_and_its_own_ranking():
    hand = phh_hand(
        "p1 cbr 99, p2 f, p3 cc, p1 sm AhKh, p3 sm 9c9d, d db 9h7h6h, d db 7s, d db Js",
        variant="'NS'",
        blinds=[0, 0, 2],
        antes=[1, 1, 1],
    )
    assert one(hand).rules.ranking == ShortDeck()
    assert results(hand) == [101, -1, -100]  # the flush beats the full house
    assert codes(changed(hand, "Js", "2s")) == ["wrong_cards"]


def test_fixed_limit_takes_its_two_bets_from_the_file():
    fields = {"variant": "'FT'", "min_bet": None, "small_bet": 2, "big_bet": 5}
    hand = phh_hand(
        "p3 f, p1 cc, p2 cc, d db 2c7d9h, p1 cc, p2 cc, d db Js, p1 cbr 5, p2 f", **fields
    )
    assert one(hand).rules.limit == FixedLimit(small_bet=2, big_bet=5, cap=None)
    assert results(hand) == [2, -2, 0]
    assert codes(changed(hand, "cbr 5", "cbr 6")) == ["bet_too_large"]


def test_unknown_stacks_give_a_result_without_being_invented():
    hand = phh_hand("p3 cbr 5000, p1 f, p2 f", stacks=["inf"] * 3)
    assert one(hand).stacks == (None, None, None)
    assert results(hand) == [-1, -2, 3]
    (fault,) = verdict(changed(hand, "5000", "3")).violations
    assert fault.expected == "p3 to fold, call 2 or raise to at least 4"


def test_an_unknown_show_is_not_a_muck():
    hidden = "p1 sm ????, p2 sm ????"
    play = f"p2 cbr 50, p1 cc, {hidden}, d db 2c7d9h, {hidden}, d db Js, {hidden}, d db 3s, "
    assert results(phh_hand(play + "p1 sm ????, p2 sm AsAc", stacks=(50, 50))) == [-50, 50]
    report = verdict(phh_hand(play + hidden, stacks=(50, 50), holes=["KhKd", "AsAc"]))
    assert (report.status, report.net) == ("incomplete", None)
    assert "nobody's cards are shown" in report.reason


def test_a_side_pot_that_nobody_shows_for_has_no_result():
    play = f"p3 cbr 20, p1 cbr 100, p2 cc, {RUN_OUT}, p3 sm AsAc, p1 sm ????, p2 sm"
    assert results(phh_hand(play, stacks=(100, 100, 20))) == [60, -100, 40]
    assert verdict(phh_hand(play + " ????", stacks=(100, 100, 20))).status == "incomplete"


def test_a_muck_forfeits_the_best_hand_and_a_dash_shows_the_dealt_cards():
    play = f"p2 cc, p1 cc, {CHECKED_DOWN}, "
    options = {"stacks": (50, 50), "holes": ["AsAc", "KhKd"]}
    assert results(phh_hand(play + "p1 sm, p2 sm -", **options)) == [-2, 2]
    assert results(phh_hand(play + "p2 sm -, p1 sm -", **options)) == [2, -2]


@pytest.mark.parametrize("kept", range(1, 18))
def test_a_hand_that_stops_early_is_incomplete(kept):
    actions = tomllib.loads(PHH)["actions"][:kept]
    report = verdict(_with_actions(actions))
    assert (report.status, report.net, report.rake) == ("incomplete", None, None)


def _with_actions(actions):
    return phh_hand("").partition("actions")[0] + f"actions = {actions}\n"


def test_an_unknown_board_card_gives_no_result():
    assert verdict(changed(PHH, "d db Js", "d db ??")).reason == "a board card is not known"


def test_cards_may_be_dealt_one_at_a_time():
    hand = changed(PHH, "'d db 2c7d9h'", "'d db 2c', 'd db 7d9h'")
    assert net(changed(hand, "'d dh p1 KhKd'", "'d dh p1 Kh', 'd dh p1 Kd'")) == PHH_NET
    assert codes(changed(hand, ", 'd db 7d9h'", "")) == ["wrong_cards"]


def test_winnings_are_no_ground_for_a_violation():
    assert results(phh_hand("p3 f, p1 f", winnings=[50, 0, 0])) == [-1, 1, 0]


def test_a_hand_is_scaled_to_the_smallest_unit_that_it_records():
    play = f"p3 cc, p1 f, p2 cc, {CHECKED_DOWN.replace('p2', 'p3').replace('p1', 'p2')}, "
    play += "p2 sm AsKh, p3 sm AcKd"
    assert results(phh_hand(play)) == [-1, 1, 0]
    halves = [-1, Decimal("0.5"), Decimal("0.5")]
    assert results(phh_hand(play, finishing_stacks=[99.0, 100.5, 100.5])) == halves
    assert results(phh_hand(play, currency_symbol="'$'")) == halves
    assert one(phh_hand(play, currency_symbol="'$'")).amount(150) == Decimal("1.50")


def test_money_never_passes_through_a_float():
    big = "90071992547409931.07"
    history = one(phh_hand("p3 cbr 4.01, p1 f, p2 f", stacks=(big, 100, 100)))
    assert (history.stacks[0], history.steps[3].amount) == (9007199254740993107, 401)


@pytest.mark.parametrize("amount", ["1200", "1,200", "1 200", "1200.00", "1.2e3", "1200,00"])
def test_an_amount_in_an_action_may_be_spelled_as_people_do(amount):
    hand = changed(phh_hand("p3 cbr 9, p1 f, p2 f", stacks=[5000] * 3), "cbr 9", f"cbr {amount}")
    assert one(hand).steps[3].amount == 1200


def test_a_stated_rake_without_stacks_is_known_only_for_a_sole_winner():
    assert results(phh_hand("p3 cbr 6, p1 f, p2 f", _rake=1)) == [-1, -2, 2]
    split = f"p2 cc, p1 cc, {CHECKED_DOWN}, p1 sm AsKh, p2 sm AcKd"
    assert verdict(phh_hand(split, stacks=(9, 9), _rake=1)).status == "incomplete"


def test_a_player_with_nothing_to_decide_may_still_be_logged_as_checking():
    play = f"p3 cc, p1 f, p2 cc, p2 sm KhKd, p3 sm AsAc, {RUN_OUT}"
    assert results(phh_hand(play, stacks=(100, 100, 2))) == [-1, -2, 3]
    assert codes(phh_hand(play.replace("p2 cc", "p2 cc, p2 cc"), stacks=(100, 100, 2))) == [
        "out_of_turn"
    ]


def test_sections_keep_their_keys_and_their_own_tables():
    content = (
        f"['first hand']\n{PHH}\n['first hand'._meta]\nby = 'x'\n\n"
        f"[ 7 ] # a comment\n_note = '''\n[8]\nvariant = 'FR'\n'''\n_rows = [\n[1],\n[2]\n]\n{PHH}"
    )
    first, second = parse(content)
    assert (first.id, first.details) == ("first hand", {"_meta": {"by": "x"}})
    assert (second.id, second.details["_rows"]) == ("7", ((1,), (2,)))
    assert one(f"{PHH}hand = 12\n[_meta]\nby = 'x'\n").id == "12"


@pytest.mark.parametrize("variant", ["FB", "F7S/8", "NR"])
def test_other_games_are_unsupported(variant):
    assert refusal(changed(PHH, "'NT'", repr(variant))).code == "unsupported_game"


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("min_bet = 2\n", "", 1, "min_bet must be given"),
        ("min_bet = 2", "min_bet = 0", 1, "minimum bet"),
        ("min_bet = 2", "min_bet = true", 4, "must be an amount"),
        ("'NT'", "''", 1, "a game's code"),
        ("antes = [0, 0, 0]", "antes = 0", 2, "must be an array"),
        ("antes = [0, 0, 0]\n", "", 1, "antes is missing"),
        ("[1, 2, 0]", "[0,5, 1, 0]", 3, "decimal comma"),
        ("[100, 100, 100]", "[1,000, 100, 100]", 5, "thousands separator"),
        ("[100, 100, 100]", "[100, -1, 100]", 5, "negative"),
        ("[100, 100, 100]", "[100, 0, 100]", 5, "more than 0"),
        ("[100, 100, 100]", "[100, nan, 100]", 5, "must be an amount"),
        ("[100, 100, 100]", "[100]", 5, "2 to 30 players"),
        ("'p2 f'", "2", 6, "must all be text"),
        ("'p2 f'", "'p2 dances'", 10, "action 5, 'p2 dances': this is not an action"),
        ("'p2 f'", "'p2 forfeit'", 10, "not an action"),
        ("'p2 f'", "'p4 f'", 10, "not one of the players"),
        ("cbr 6", "cbr six", 8, "not an amount"),
        ("d db Js", "d db Jx", 12, "not a card"),
        ("'Cy']", "3]", 16, "3 names"),
        ("players", "_actions = [[99, 'p1 f']]\nplayers", 16, "an index and an action"),
        ("players", "_rules = 'ante = -1'\nplayers", 16, "cannot be played"),
        ("players", "_decimals = 9\nplayers", 16, "_decimals is 9"),
    ],
)
def test_a_malformed_hand_is_refused_with_its_line_and_cause(old, new, line, words):
    error = refusal(changed(PHH, old, new))
    assert (error.code, error.line) == ("malformed", line)
    assert words in error.reason


@pytest.mark.parametrize(
    ("typed", "shown"), [("\xa0'p2 f'", r"\xa0'p2 f'"), ("\u2018p2 f\u2019", "\u2018p2 f")]
)
def test_a_syntax_error_shows_the_text_at_which_it_is(typed, shown):
    error = refusal(changed(PHH, "'p2 f'", typed))
    assert (error.line, shown in error.reason) == (10, True)
