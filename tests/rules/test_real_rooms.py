"""The house rules that real games play: each read from a file, described, and played at a table
that is saved and restored after every request. Every figure was worked out on paper.

Ann has the button and kings, Bob the small blind and queens, Cy the big blind and tens. Each has
100 chips, and the blinds are 1 and 2 unless stated.
"""

import pytest

from poker_rules import Action, FixedLimit, Rules, ShortDeck, SpreadLimit, parse_cards
from poker_rules.rules import (
    BadBeat,
    Betting,
    BombPot,
    JackpotDrop,
    Kill,
    MatchTheStack,
    NoRatholing,
    Rake,
    Rotation,
    Seating,
    SevenDeuce,
    Showdown,
    StandUp,
    Straddle,
    TimeRake,
    Variant,
)
from poker_rules.table import TableError
from tests.rules.cookbook import PLUGINS, book
from tests.rules.evenings import PAIRS, Restarting, act, nets, play, seated, win

TO_FLOP = "call, call, check,"
CHECKS = "check, check, check,"
HEARTS, LOW = "Kh 9h 5h 3h 2c", "2c 5d 7h Kc Qs"


def opened(rules, words, players=3):
    rules = Rules.from_toml(rules.to_toml(plugins=PLUGINS), plugins=PLUGINS)
    assert words in " ".join(rules.describe().split())
    return Restarting(seated(rules, *[100] * players), PLUGINS)


def row(name, rules, words, results, line="", **cards):
    return pytest.param(rules, words, results, line, cards, id=name)


# fmt: off
ONE_HAND = [
    row("run it twice", Rules(max_runs=2), "run up to 2 times", (1, -1, 0),
        "all in, fold, call, run 2, run 2", board="2c 7d 9h Js 3c Tc 4d 5h 8s 2d", cy="Ts Td",
        bob="6s 6d"),
    row("seven-deuce", Rules(bonuses=[SevenDeuce(5)]), "collects 5", (14, -7, -7), ann="7s 2d"),
    row("cap game", Rules(cap=30), "more than 30", (60, -30, -30), "all in"),
    row("capped rake", Rules(rake=Rake(0.1, cap=6)), "at most 6", (54, -30, -30), "raise to 30"),
    row("flat drop", Rules(rake=Rake(1, cap=3)), "at most 3", (1, -2, -2)),
    row("big-blind ante", Rules(big_blind_ante=2), "antes 2 for the table", (6, -2, -4)),
    row("short deck", Rules(ranking=ShortDeck()), "36 cards", (-2, 4, -2),
        board="Kh 9h 9c 6h 7d", bob="Ah Th"),
    row("royal hold'em", book.royal, "20 cards", (4, -2, -2), board="Kh Ah Ac Kc Qc"),
    row("button ante", Rules(button_ante=3), "button antes 3", (-5, 7, -2), bob="As Ad"),
    row("three blinds", Rules(third_blind=1), "live blind of 1", (-1, -1, 2), "fold, fold"),
    row("antes only", Rules(0, 0, ante=3), "There are none", (-3, 6, -3), "bet 3, fold, fold"),
    row("seven-deuce with opt-out", book.seven_deuce_except, "nor collect: cy", (14, -12, -2),
        ann="7s 2d"),
    row("rake cap by players", Rules(rake=Rake(0.1, cap=6, short_caps=[(3, 2)])),
        "2 with 3 or fewer", (58, -30, -30), "raise to 30"),
    row("aces cracked", book.aces_cracked, "pays 50", (4, -2, 48), ann="7s 7c", cy="As Ad"),
    row("pineapple", Rules.preset("pineapple"), "before the first betting", (4, -2, -2),
        "discard Jd, discard 4h, discard 5h", ann="Ks Kd 5h", bob="Jh Jd Qs", cy="Ts Td 4h"),
    row("crazy pineapple", Rules.preset("crazy_pineapple"), "after the flop's", (-2, 4, -2),
        TO_FLOP + CHECKS + "discard Qs", ann="Ks Kd 5h", bob="Qs Jh Jd", cy="Ts Td 4h"),
    row("irish", Rules(variant=Variant(4, discards=2, discard_street="flop")), "discards 2",
        (-2, 4, -2), TO_FLOP + CHECKS + "discard Qs Qd", ann="Ks Kd 5h 5d", bob="Qs Qd Jh Jd",
        cy="Ts Td 4h 4d"),
    row("jackpot drop", Rules(drops=[JackpotDrop(1, at=[15, 30])]), "again at 30", (18, -10, -10),
        "raise to 10"),
    row("stepped rake", Rules(rake=Rake(0.1, step=20)), "2 for each full 20", (24, -13, -13),
        "raise to 13"),
    row("drop by street", book.drop_by_street, "4 at a flop", (14, -10, -10)),
    row("omaha", Rules.preset("omaha"), "exactly 2", (-2, 4, -2), board=HEARTS,
        ann="Ah Qs Qd 7c", bob="6h 4h Jc Td", cy="Ks Kd 8s 8d"),
    row("omaha hi-lo", Rules.preset("omaha_hi_lo"), "8 or under", (1, 1, -2), board=LOW,
        ann="Kd Kh Js Jd", bob="Ah 3d Tc 9c", cy="8s 6s Td 9d"),
    row("five-card omaha", Rules.preset("five_card_omaha"), "dealt 5 cards", (-2, 4, -2),
        board=HEARTS, ann="Ah Qs Qd 7c 7d", bob="6h Js Jc Td 4h", cy="Ks Kd 8s 8d 8c"),
    row("greek", Rules(variant=Variant(must_play=2)), "Greek", (-2, 4, -2), board=HEARTS,
        ann="Ah Js"),
    row("super", Rules(variant=Variant(3)), "Super", (-2, -2, 4), board="Kh 9h 5c 3d 2c",
        ann="Ks Kd 7c", bob="Qs Qd 7d", cy="Qh Jh 4h"),
    row("double board", Rules(variant=Variant(boards=2)), "Two boards", (1, 1, -2),
        board="2c 7d 9h Qc 4d 5h Js 8s 3c 2d"),
    row("hi-lo hold'em", Rules(variant=Variant(low=8)), "high-low", (1, -2, 1), board=LOW,
        bob="Js Jd", cy="8s 6s"),
]
# fmt: on


@pytest.mark.parametrize(("rules", "words", "results", "line", "cards"), ONE_HAND)
def test_what_one_hand_pays(rules, words, results, line, cards):
    table = opened(rules, words)
    play(table, line, **{name: PAIRS[name] for name in table.stacks} | cards)
    assert nets(table) == results


@pytest.mark.parametrize(
    ("rules", "words", "line", "wagers"),
    [
        (Rules(limit=SpreadLimit(2, 6)), "by 2 to 6", TO_FLOP + "bet 3", range(6, 10)),
        (book.half_pot, "half the pot", "", range(20, 23)),
        (book.half_pot, "half the pot", TO_FLOP + "bet 15", range(30, 46)),
        (book.spread_by_street, "(4, 4, 8, 8)", TO_FLOP, range(1, 5)),
        (book.spread_by_street, "(4, 4, 8, 8)", TO_FLOP + CHECKS + "bet 3", range(6, 12)),
        (book.fixed_by_street, "(2, 5, 5, 10)", "", [4]),
        (book.fixed_by_street, "(2, 5, 5, 10)", TO_FLOP + CHECKS, [5]),
        (book.fixed_by_street, "(2, 5, 5, 10)", TO_FLOP + CHECKS * 2 + "bet 10", [20]),
        (book.no_check_raise, "may not raise", TO_FLOP + "check, bet 2", range(4, 99)),
        (book.no_check_raise, "may not raise", TO_FLOP + "check, bet 2, call", []),
        (book.one_raise, "must be all-in", TO_FLOP + "bet 2", range(4, 99)),
        (book.one_raise, "must be all-in", TO_FLOP + "bet 2, raise to 4", [98]),
        (book.all_in_or_fold, "all-in and fold", "", [100]),
        (book.five_ten_twenty, "10 or 20", TO_FLOP + CHECKS, [10]),
        (book.five_ten_twenty, "10 or 20", TO_FLOP + CHECKS * 2, [10, 20]),
        (book.five_ten_twenty, "10 or 20", TO_FLOP + CHECKS * 2 + "bet 10", [20, 30]),
        (book.five_ten_twenty, "10 or 20", TO_FLOP + CHECKS * 2 + "bet 20", [40]),
    ],
)
def test_the_wagers_that_are_open(rules, words, line, wagers):
    table = opened(rules, words)
    table.start_hand()
    act(table, line)
    wager = Action.raise_to if any(table.hand.bets) else Action.bet
    assert [to for to in range(1, 102) if wager(to) in table.legal_actions] == list(wagers)


def test_straddle_and_restraddle():
    table = opened(Rules(straddle=Straddle(restraddles=1)), "One re-straddle", 4)
    table.straddle("di")
    table.straddle("ann", 8)
    table.start_hand()
    assert (table.hand.bets[:4], table.to_act) == ((8, 1, 2, 4), "bob")


def test_mississippi_straddle():
    table = opened(Rules(straddle=Straddle(position="mississippi")), "but the blinds", 4)
    table.straddle("ann")
    table.start_hand()
    assert (table.to_act, str(table.legal_actions)) == ("bob", "fold, call 3, raise to 8-100")


def test_bomb_pot():
    table = opened(Rules(bomb_pot=BombPot(5, boards=2)), "all ante 5")
    table.start_hand(bomb_pot=True)
    assert (table.hand.total_pot, [*map(len, table.hand.boards)]) == (15, [3, 3])


def test_dead_button_and_posting_in():
    table = opened(Rules(seating=Seating(button="dead", entry="post")), "Dead button", 4)
    win(table, "ann")
    table.leave("bob")
    table.sit("ed", 100, 4, post=True)
    table.start_hand()
    assert (table.hand.button, table.hand.bets[:5]) == (1, (0, 0, 1, 2, 2))


def test_show_one_show_all():
    table = opened(Rules(), "")
    win(table, "ann", line="fold, fold")
    table.show("ann", "As")
    assert {table.view(name).hand.hole_cards[0] for name in ("bob", "cy", None)} == {
        parse_cards("As")
    }


@pytest.mark.parametrize(("half", "words", "blind"), [(False, "Kill", 8), (True, "Half kill", 6)])
def test_kill_and_half_kill(half, words, blind):
    table = opened(Rules(2, 4, limit=FixedLimit(), table_rules=[Kill(half=half)]), words)
    win(table, "cy", line="fold, fold")
    win(table, "cy", line="call, call, fold")
    table.start_hand()
    assert (table.hand.bets[2], table.legal_actions.min_to) == (blind, 2 * blind)


def test_rock():
    table = opened(book.rock, "holds the rock", 4)
    win(table, "bob")
    table.start_hand()
    assert (table.hand.bets[:4], table.legal_actions.to_call) == ((0, 4, 1, 2), 4)


def test_buying_the_button():
    rules = Rules(seating=Seating(button="dead", entry="post", buy_button=True))
    table = opened(rules, "may buy it", 2)
    for name, seat in ("cy", 3), ("di", 4):
        table.sit(name, 100, seat)
    play(table, "fold, fold, fold")
    table.sit("ed", 100, 2, post=True)
    table.start_hand()
    assert (table.hand.button, table.hand.bets[:5], table.stacks["ed"]) == (1, (0, 0, 2, 0, 0), 97)
    act(table, "fold, fold, fold, fold")
    table.start_hand()
    assert (table.hand.button, table.hand.bets[:5]) == (2, (0, 0, 0, 1, 2))


def test_chopping_the_blinds():
    table = opened(Rules(betting=Betting(chop=True)), "may agree to take them back")
    table.start_hand()
    act(table, "fold")
    table.chop("cy")
    table.chop("bob")
    assert nets(table) == (0, 0, 0)
    table.start_hand()
    assert table.hand.button == 1


def test_stand_up_game():
    table = opened(Rules(table_rules=[StandUp(10)]), "pays 10 to each")
    win(table, "ann")
    win(table, "bob")
    assert nets(table) == (12, 12, -24)


def test_time_rake():
    table = opened(Rules(table_rules=[TimeRake(6)]), "every 60 minutes")
    for now in 0, 3599, 3600:
        table.tick(now)
    assert (nets(table), table.accounts) == ((-12, -12, -12), {"time_rake": 36})


def test_bad_beat():
    table = opened(Rules(drops=[JackpotDrop(4)], table_rules=[BadBeat()]), "50% to the loser")
    play(table, board="9h 9c 8h 7h 2d", ann="9s 9d", bob="Jh Th", cy="Qs Qd")
    assert (nets(table), table.accounts) == ((-2 + 2, 0 + 1, -2 + 1), {"jackpot": 0})


def test_high_hand():
    table = opened(book.high_hand, "pays 100")
    table.tick(10)
    play(table, board="9h 9c 5d 4s 2h", bob="5s 5h", ann="Ks Kd", cy="Qs Qd")
    table.tick(3600)
    assert nets(table) == (-2, 104, -2)


def test_no_ratholing():
    table = opened(Rules(table_rules=[NoRatholing()]), "within 120 minutes")
    table.tick(0)
    table.leave("ann")
    with pytest.raises(TableError, match="left with 100"):
        table.sit("ann", 99)
    table.tick(7200)
    table.sit("ann", 99)


def test_match_the_stack():
    rules = Rules(seating=Seating(max_buy_in=100), table_rules=[MatchTheStack()])
    table = opened(rules, "the biggest stack")
    win(table, "ann")
    with pytest.raises(TableError, match="104"):
        table.sit("di", 105)
    table.sit("di", 104)


def test_rabbit_hunt():
    table = opened(Rules(showdown=Showdown(rabbit_hunt=True)), "rest of the board")
    play(table, TO_FLOP + "bet 2, fold, fold")
    table.rabbit_hunt("cy")
    assert table.view("ann").hand.rabbit == (parse_cards("Js 3c"),)


def test_splash_pot():
    table = opened(Rules(table_rules=[book.Splash(20, every=1)]), "adds 20")
    win(table, "ann")
    assert (nets(table), table.accounts) == ((24, -2, -2), {"house": -20})


def test_holdem_and_omaha_in_rotation():
    table = opened(Rules(table_rules=[Rotation(["holdem", "omaha"])]), "every orbit", 2)
    games = []
    for _ in range(5):
        table.start_hand()
        games.append(table.hand.variant.name)
        act(table, "fold")
    assert games == ["hold'em", "hold'em", "Omaha", "Omaha", "hold'em"]
