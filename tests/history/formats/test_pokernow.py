"""PokerNow's log. Every expected net is worked out from the lines, by adding up the chips."""

import datetime
import io
import json
import random
from decimal import Decimal

import pytest

from poker_rules.history import HistoryError, StepKind, parse, read, to_phh, to_pokerstars
from poker_rules.history._formats._pokernow import _rows
from poker_rules.history._internal import cut
from poker_rules.validation import audit, audit_file
from tests.conftest import REAL_HANDS
from tests.history.pokernow_logs import SHOWDOWN, WALK, as_csv, log, played, rows
from tests.history.samples import changed

HOLDEM = "(No Limit Texas Hold'em)"


def nets(text):
    reports = [audit(history) for history in parse(text)]
    assert [str(each) for report in reports for each in report.violations] == []
    return [report.net and list(report.net) for report in reports]


def hand(stacks, lines, dealer="dealer: Ann", game=HOLDEM, number=7):
    story = lines.replace("; ", "\n")
    head = f"-- starting hand #{number}  {game} ({dealer}) --\nPlayer stacks: {stacks}"
    return f"{head}\n{story}\n-- ending hand #{number} --"


def refusal(text):
    errors = []
    list(parse(text, on_error=errors.append))
    (error,) = errors
    return error


def test_hands_come_oldest_first_with_the_logs_numbers_seats_and_time():
    first, second = parse(log(SHOWDOWN, WALK))
    assert (first.id, second.id, first.line, second.line) == ("1", "2", 33, 11)
    assert (first.players, first.seats) == (("Ann", "Bob", "Cy"), (2, 5, 10))
    assert (first.currency, first.tournament, first.details["venue"]) == (None, False, "PokerNow")
    assert (first.details["day"], first.details["time"]) == (9, datetime.time(20, 15, 3))
    assert nets(log(SHOWDOWN, WALK)) == [[35, -1, -34], [1, 0, -1]]


THREE = "#1 Ann (100) | #2 Bob (100) | #3 Cy (100)"
FOUR = f"{THREE} | #9 Di (100)"
BLINDS = "Bob posts a small blind of 1; Cy posts a big blind of 2"
FLOP = "Flop:  [2c, 7d, Js]"
RUN_OUT = f"{FLOP}; Turn: 2c, 7d, Js [3h]; River: 2c, 7d, Js, 3h [9c]"
CASES = {
    "a missing small blind is dead, and a missed big blind live": (
        hand(
            FOUR,
            f"{BLINDS}; Di posts a missing small blind of 1; Di posts a missed big blind of 2; "
            "Di checks; Ann raises to 9; Bob folds; Cy folds; Di folds; "
            "Uncalled bet of 7 returned to Ann; Ann collected 8 from pot",
        ),
        [6, -1, -2, -3],
    ),
    "a small blind counts toward a missed big blind": (
        hand(
            THREE,
            f"{BLINDS}; Bob posts a missed big blind of 2; Ann folds; Bob checks; Cy raises to 6; "
            "Bob folds; Uncalled bet of 4 returned to Cy; Cy collected 4 from pot",
        ),
        [0, -2, 2],
    ),
    "a straddle is a total, heads-up too": (
        hand(
            "#1 Ann (100) | #2 Bob (100)",
            "Ann posts a small blind of 1; Bob posts a big blind of 2; Ann posts a straddle of 4; "
            "Bob folds; Uncalled bet of 2 returned to Ann; Ann collected 4 from pot",
        ),
        [2, -2],
    ),
    "a straddle may be all-in for less": (
        hand(
            f"{THREE} | #9 Di (3)",
            f"{BLINDS}; Di posts a straddle of 3 and go all in ; Ann folds; Bob folds; Cy folds; "
            "Uncalled bet of 1 returned to Di; Di collected 5 from pot",
        ),
        [0, -1, -2, 3],
    ),
    "a dead button and a dead small blind": (
        hand(
            THREE,
            "Dead Small Blind; Bob posts a big blind of 2; Cy calls 2; Ann folds; Bob checks; "
            f"{FLOP}; Bob checks; Cy bets 2; Bob folds; Uncalled bet of 2 returned to Cy; "
            "Cy collected 4 from pot",
            "dead button",
        ),
        [0, -2, 2],
    ),
    "a dead small blind heads-up": (
        hand(
            "#1 Ann (100) | #2 Bob (100)",
            f"Dead Small Blind; Bob posts a big blind of 2; Ann calls 2; Bob checks; {FLOP}; "
            "Bob checks; Ann bets 2; Bob folds; Uncalled bet of 2 returned to Ann; "
            "Ann collected 4 from pot",
        ),
        [2, -2],
    ),
    **{
        f"a player between the button and the blinds acts first after the flop ({dealer})": (
            hand(
                FOUR,
                "Cy posts a small blind of 1; Di posts a big blind of 2; Ann folds; Bob calls 2; "
                f"Cy folds; Di checks; {FLOP}; Bob bets 4; Di folds; "
                "Uncalled bet of 4 returned to Bob; Bob collected 5 from pot",
                dealer,
            ),
            [0, 3, -1, -2],
        )
        for dealer in ("dealer: Ann", "dead button")
    },
    "a dead button heads-up": (
        hand(
            "#1 Ann (100) | #2 Bob (100)",
            "Bob posts a small blind of 1; Ann posts a big blind of 2; Bob calls 2; Ann checks; "
            f"{FLOP}; Bob checks; Ann folds; Bob collected 4 from pot",
            "dead button",
        ),
        [-2, 2],
    ),
    "the ante leaves nothing for the big blind": (
        "The game's big blind was changed from 20 to 4.\n"
        + hand(
            "#1 Ann (100) | #2 Bob (100) | #3 Cy (1)",
            "Ann posts an ante of 1; Bob posts an ante of 1; Cy posts an ante of 1 and go all in; "
            "Bob posts a small blind of 2; Cy posts a big blind of 0; Ann calls 4; Bob folds; "
            "Uncalled bet of 2 returned to Ann; Cy shows a As, Ad.; Ann shows a Ks, Kd.; "
            f"{RUN_OUT}; Cy collected 3 from pot; Ann collected 4 from pot",
        ),
        [1, -3, 2],
    ),
    "a short big blind does not lower the price": (
        "The game's big blind was changed from 20 to 4.\n"
        + hand(
            "#1 Ann (100) | #2 Bob (100) | #3 Cy (1)",
            "Bob posts a small blind of 2; Cy posts a big blind of 1 and go all in ; Ann calls 4; "
            "Bob folds; Uncalled bet of 2 returned to Ann; Cy shows a As, Ad.; Ann shows a Ks, Kd."
            f"; {RUN_OUT}; Cy collected 3 from pot; Ann collected 2 from pot",
        ),
        [0, -2, 2],
    ),
    "the small blind calls a short big blind in full, and has the rest back": (
        "The game's big blind was changed from 20 to 10.\n"
        + hand(
            "#1 Ann (100) | #2 Bob (7)",
            "Ann posts a small blind of 5; Bob posts a big blind of 7 and go all in ; Ann calls 10"
            "; Uncalled bet of 3 returned to Ann; Bob shows a As, Ad.; Ann shows a Ks, Kd.; "
            f"{RUN_OUT}; Bob collected 14 from pot",
        ),
        [-7, 7],
    ),
    "a raise that only matches an all-in is a call; cards may be shown one by one": (
        hand(
            "#1 Ann (40) | #2 Bob (100) | #3 Cy (100)",
            f"{BLINDS}; Ann raises to 40 and go all in; Bob folds; Cy raises to 40; "
            f"Ann shows a As.; Ann shows a Ad.; Cy shows a Ks, Kd.; {RUN_OUT}; "
            "Ann collected 81 from pot",
        ),
        [41, -1, -40],
    ),
    "a second run shares the flop, and the odd chip goes to the first": (
        hand(
            THREE,
            f"{BLINDS}; Ann calls 2; Bob folds; Cy checks; {FLOP}; Cy bets 98 and go all in; "
            "Ann calls 98 and go all in; Remaining players decide whether to run it twice.; "
            "Cy chooses to  run it twice.; All players in hand choose to run it twice.; "
            "Ann shows a As, Ad.; Cy shows a Ks, Kd.; Turn: 2c, 7d, Js [3h]; "
            "River: 2c, 7d, Js, 3h [9c]; Turn (second run): 2c, 7d, Js [Kc]; "
            "River (second run): 2c, 7d, Js, Kc [4h]; Ann collected 101 from pot with Pair; "
            "Cy collected 100 from pot with Three of a Kind on the second run  (combination: Ks)",
        ),
        [1, -1, 0],
    ),
    "a bomb pot on top of the table's ante": (
        hand(
            "#1 Ann (10.00) | #2 Bob (10.00)",
            "Ann posts an ante of 0.05; Bob posts an ante of 0.05; "
            f"Bob posts a bet of 1.00 (bomb pot bet); Ann calls 1.00 (bomb pot bet); {FLOP}; "
            "Bob bets 0.25; Ann folds; Uncalled bet of 0.25 returned to Bob; "
            "Bob collected 2.10 from pot",
        ),
        [Decimal("-1.05"), Decimal("1.05")],
    ),
    "a bomb pot's bet that nobody can match goes back": (
        hand(
            "#1 Ann (12) | #2 Bob (100)",
            "Bob posts a bet of 30 (bomb pot bet); Ann calls 12 and go all in  (bomb pot bet); "
            "Uncalled bet of 18 returned to Bob; Ann shows a As, Ad.; Bob shows a Ks, Kd.; "
            f"{RUN_OUT}; Ann collected 24 from pot",
        ),
        [12, -12],
    ),
    "high-low": (
        hand(
            "#1 Ann (2) | #2 Bob (2)",
            "Ann posts a small blind of 1; Bob posts a big blind of 2 and go all in ; "
            "Ann calls 2 and go all in; Ann shows a As, 4d, Qh, Qd.; Bob shows a Ks, Kd, 10s, 10d."
            f"; {RUN_OUT}; Bob collected 2 from pot with hi hand with Pair; "
            "Ann collected 2 from pot with low hand with 7, 4, 3, 2, A",
            game="(Pot Limit Omaha Hi/Lo 8 or Better)",
        ),
        [0, 0],
    ),
    "a bounty is paid after the hand, and its total is not paid again": (
        WALK + "Ann shows a 7c, 2h.\nBob paid 5 for the 7-2 bounty to Ann\n"
        "Cy paid 5 for the 7-2 bounty to Ann\nAnn collected 10 from the 7-2 bounty",
        [11, -5, -6],
    ),
    "the nit pays each of the others": (
        WALK + "Ann cleared the Nit.\nBob paid 4 each to Ann, Cy as the Nit penalty.",
        [5, -8, 3],
    ),
    "a card shown during the betting": (
        changed(SHOWDOWN, "Ann bets 8", "Ann shows a Ah.\nAnn bets 8"),
        [35, -1, -34],
    ),
    "a player who logs in gets another id": (
        changed(SHOWDOWN, "Ann calls 28", '"Ann @ new" calls 28'),
        [35, -1, -34],
    ),
    "the call button makes the least bet": (
        "The game's big blind was changed from 20 to 2.\n"
        + hand(
            THREE,
            f"{BLINDS}; Ann folds; Bob calls 2; Cy checks; {FLOP}; Bob calls 2; Cy folds; "
            "Uncalled bet of 2 returned to Bob; Bob collected 4 from pot",
        ),
        [0, 2, -2],
    ),
    "the wording of 2020": (
        "-- starting hand #7 (dealer: Ann) --\nPlayers stacks: Ann (40) | Bob (90) | Cy (90)\n"
        f"{BLINDS}; Ann raises and all in with 40; Bob folds; Cy calls with 40; {RUN_OUT.lower()}; "
        "Ann wins 81 with Pair, A's (hand: As, Ad); -- ending hand #7 --".replace(
            "; ", "\n"
        ).replace("js", "Js"),
        [41, -1, -40],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_each_kind_of_hand_is_read_and_keeps_its_result_when_converted(case):
    text, net = CASES[case]
    assert nets(log(text)) == [net]
    (history,) = parse(log(text))
    assert sorted(*nets(to_phh(history))) == sorted(net)


@pytest.mark.parametrize("first", range(0, 200, 100))
def test_hands_that_the_engine_plays_come_back_with_their_payoffs(first):
    for seed in range(first, first + 100):
        text, payoffs = played(seed)
        assert nets(log(text)) == [list(payoffs)], text


NEWS = """\
The player Di joined the game with a stack of 100.
The player Di changed the ID from a1 to b2 because authenticated login.
The admin updated the player Di stack from 100 to 300.
WARNING: the admin queued the stack change for the player Di adding 200 chips in the next hand.
Game Config Changes\\n* 7-2 bounty: off » 30\\n* Blind Schedule: L1: 10/20 » L1: 5/10
Di will be playing on table #2 (ID: abc).
Ann, Bob confirmed the Nit Game using their existing Nit Escrow.
The board will run it twice due the game settings.
A wording that nobody has seen yet."""


def test_the_tables_news_changes_nothing_wherever_it_comes():
    lines = SHOWDOWN.split("\n")
    assert nets(log(f"\n{NEWS}\n".join(lines))) == [[35, -1, -34]]


def test_cards_shown_late_belong_to_the_hand_before_and_undealt_ones_to_nobody():
    late = "Cy shows a 9s.\nUndealt cards:  [Ad, 2c, 3c, 4c, 5c]\nCy shows a 9d."
    _, history = parse(log(SHOWDOWN, WALK, late))
    shown = [str(*step.cards) for step in history.steps if step.kind is StepKind.SHOW]
    assert (shown, audit(history).status) == (["9s", "9d"], "ok")
    assert all(step.kind is not StepKind.BOARD for step in history.steps)


@pytest.mark.parametrize(
    "line",
    [
        "Bob posts a kill blind of 4",
        "Bob goes all in",
        "The house takes 3 from the pot",
        "The player Bob was fined 5 chips.",
        "Flop (third run):  [2c, 3c, 4c]",
        "Bob discards a 4d.",
        "Di calls 2",
        "Player stacks: #1 Di (5)",
    ],
)
def test_a_line_that_may_move_chips_or_cards_makes_its_own_hand_unreadable(line):
    text = log(changed(SHOWDOWN, "Bob folds", f"{line}\nBob folds"), WALK)
    error = refusal(text)
    assert (error.code, error.hand, error.line) == ("malformed", "1", 28)
    assert [history.id for history in parse(text, on_error=str)] == ["2"]


def test_an_unknown_payment_after_the_hand_makes_it_unreadable_too():
    assert refusal(log(WALK, "Bob paid 5 to the jackpot")).hand == "2"


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("Ann collected 69", "Cy collected 69", "wrong_winner"),
        ("Ann collected 69", "Ann collected 68", "wrong_pot"),
        ("Cy raises to 28\nAnn calls 28", "Cy raises to 9\nAnn calls 9", "raise_too_small"),
        ("Ann calls 28", "Ann calls 20", "wrong_amount"),
        ("Ann raises to 6\nBob folds", "Bob folds\nAnn raises to 6", "out_of_turn"),
        ("River: Ad, 10c", "River: Ad, Jc", "contradiction"),
        ("[9h]", "[Ad]", "duplicate_card"),
    ],
)
def test_a_wrong_hand_is_a_violation(old, new, code):
    (history,) = parse(log(changed(SHOWDOWN, old, new)))
    assert audit(history).violations[0].code == code


def test_a_dead_big_blind_is_nobodys_fault():
    lines = "Bob posts a small blind of 1; Dead Big Blind; Cy folds; Ann folds"
    error = refusal(log(hand(THREE, f"{lines}; Bob collected 1 from pot")))
    assert (error.code, "dead big blind" in error.reason) == ("unsupported_game", True)


def test_another_game_is_unsupported():
    error = refusal(log(changed(WALK, HOLDEM, "(Limit Razz)")))
    assert (error.code, "Razz" in error.reason) == ("unsupported_game", True)


@pytest.mark.parametrize("name", ['a "b" c', "x @ y", "all in", "1) | #2", '" folds', "é 😀", "="])
def test_a_name_may_hold_anything(name):
    table = [[entry.replace('"Ann @', f'"{name} @'), *rest] for entry, *rest in rows(SHOWDOWN)]
    (history,) = parse(as_csv(table[::-1]))
    assert (history.players[0], audit(history).net) == (name, (35, -1, -34))


def test_two_players_of_one_name_keep_their_ids_all_through_the_log():
    text = log(SHOWDOWN.replace("Bob", '"Cy @ other"'), WALK)
    first, second = parse(text)
    assert first.players == ("Ann", "Cy @ other", "Cy @ id-Cy")
    assert second.players == ("Ann", "Bob", "Cy @ id-Cy")


def test_the_readers_cards_go_to_a_player_only_once_the_log_shows_whose_they_are():
    def holders(*texts):
        steps = list(parse(log(*texts)))[-1].steps
        return [(s.player, *map(str, s.cards)) for s in steps if s.kind is StepKind.HOLE]

    assert holders(SHOWDOWN, WALK) == [(0, "7c", "2h")]
    assert holders(WALK) == []
    assert holders(SHOWDOWN, WALK, "Bob shows a 7c.") == []
    assert holders(SHOWDOWN, WALK, "Ann shows a 8c.") == []


def test_a_tournament_is_known_by_its_lines_or_its_rising_blinds():
    def is_tournament(*lines):
        return next(parse(log(SHOWDOWN, *lines))).tournament

    rises = [f"The game's big blind was changed from {a} to {2 * a}." for a in (2, 4, 8)]
    assert is_tournament("The player Ann was moved to table #2.")
    assert (is_tournament(*rises), is_tournament(*rises[:2])) == (True, False)


def test_a_dead_button_counts_as_that_of_the_player_before_the_small_blind():
    lines = f"{BLINDS}; Di calls 2; Ann calls 2; Bob folds; Cy folds; {FLOP}; Di folds"
    (history,) = parse(log(hand(FOUR, f"{lines}; Ann collected 7 from pot", "dead button")))
    assert (history.button, history.setup.blinds, audit(history).status) == (0, None, "ok")


def test_a_bomb_pot_has_the_blinds_of_the_hands_around_it():
    bomb = hand(
        "#1 Ann (100) | #2 Bob (100)",
        f"Bob posts a bet of 6 (bomb pot bet); Ann calls 6 (bomb pot bet); {FLOP}; Bob folds; "
        "Ann collected 12 from pot",
    )
    assert [each.rules.big_blind for each in parse(log(bomb, WALK, bomb))] == [2, 2, 2]


def test_a_log_may_begin_or_end_anywhere(tmp_path):
    table, file = rows(SHOWDOWN, WALK), tmp_path / "log.csv"
    for end in range(1, 22):
        assert nets(as_csv(table[end:][::-1])) == [[1, 0, -1]]
    for end in range(23, 32):
        file.write_text(as_csv(table[:end][::-1]), encoding="utf-8")
        assert [report.status for report in audit_file(file)] == ["ok", "incomplete"]
    text = log(SHOWDOWN, WALK)
    for end in range(len(text) - 130, len(text) - 40):
        assert nets(text[:end]) == [[1, 0, -1]]


TABLE = rows(SHOWDOWN, WALK)[::-1]
ROUNDED = [[entry, at, f"{int(order):.5E}"] for entry, at, order in TABLE]
NO_DIGITS = [[entry, "3/9/2024 20:15", order] for entry, _, order in ROUNDED]
SAVED = {
    "semicolons": as_csv(TABLE, delimiter=";"),
    "tabs and UTF-16": as_csv(TABLE, delimiter="\t").encode("utf-16"),
    "a byte-order mark and CRLF": as_csv(TABLE, lineterminator="\r\n").encode("utf-8-sig"),
    "every cell quoted": as_csv(TABLE, quoting=1),
    "a title and empty rows": "Friday's game,,\n\n" + as_csv([["", "", ""], *TABLE, []]),
    "other columns first": as_csv(
        [[n, *row[::-1]] for n, row in enumerate(TABLE)], ("", "Order", "At", "Entry")
    ),
    "apostrophes": as_csv([[f"'{entry}", *rest] for entry, *rest in TABLE]),
    "oldest first": as_csv(TABLE[::-1]),
    "sorted by time": as_csv(sorted(TABLE, key=lambda row: row[1])),
    "sorted by text": as_csv(sorted(TABLE)),
    "shuffled": as_csv(random.Random(1).sample(TABLE, len(TABLE))),
    "two rows swapped": as_csv([*TABLE[:4], TABLE[5], TABLE[4], *TABLE[6:]]),
    "order rounded": as_csv(ROUNDED),
    "order rounded to zeros": as_csv([[a, b, c[:6] + "0" * 9] for a, b, c in TABLE]),
    "order rounded, oldest first": as_csv(ROUNDED[::-1]),
    "order rounded, sorted by time": as_csv(sorted(ROUNDED, key=lambda row: row[1])),
    "order and time rounded": as_csv(NO_DIGITS),
    "order and time rounded, oldest first": as_csv(NO_DIGITS[::-1]),
    "curly apostrophes": as_csv(TABLE).replace("'", "\u2019"),
    "two logs joined": log(SHOWDOWN) + log(WALK),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_log_that_went_through_a_spreadsheet_gives_the_same_result(form):
    assert nets(SAVED[form]) == [[35, -1, -34], [1, 0, -1]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (as_csv(sorted(NO_DIGITS)), "out of order"),
        (as_csv(sorted(ROUNDED)), "out of order"),
        (as_csv([["#NAME?", *TABLE[0][1:]], *TABLE[1:]]), "formula"),
        (log(WALK).encode("cp1252", "replace"), "UTF-8"),
        (log(WALK).encode().decode("cp1252"), "UTF-8"),
        (log(WALK).partition("\n")[2], "header"),
        (log(WALK) + f'"{"x" * 200_000}",,\n', "not valid CSV"),
    ],
    ids=range(7),
)
def test_damage_that_cannot_be_undone_is_named(content, cause):
    assert cause in refusal(content).reason


def test_a_log_with_no_rows_is_mentioned():
    (skipped,) = cut(io.BufferedReader(io.BytesIO(b"entry,at,order\n")), "log.csv")
    assert skipped == ("no hand starts in this log", "log.csv")


def test_a_log_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(_rows, "MAX_LOG", 1000)
    with pytest.raises(HistoryError, match="at most 1,000 characters") as caught:
        next(parse(log(SHOWDOWN)))
    assert caught.value.code == "too_large"


@pytest.mark.real_hands
def test_real_logs_give_the_results_that_their_lines_add_up_to():
    folder = REAL_HANDS / "pokernow"
    expected = [
        (row["file"], row["hand"], "ok", tuple(map(Decimal, row["net"])))
        for row in map(json.loads, (folder / "expected.jsonl").read_text().splitlines())
    ]
    found = [
        (name, report.hand, report.status, report.net)
        for name in dict.fromkeys(row[0] for row in expected)
        for report in audit_file(folder / name)
    ]
    assert (len(found), found) == (1129, expected)


@pytest.mark.real_hands
@pytest.mark.parametrize("write", [to_phh, to_pokerstars])
def test_real_cash_hands_keep_their_results_when_converted(write):
    def result(report):
        return report.status, dict(zip(report.players, report.net, strict=True))

    for history in read(REAL_HANDS / "pokernow/cash_excerpt.csv"):
        assert result(audit(*parse(write(history)))) == result(audit(history)), history
