"""The built-in house rules at a real table. Every figure was worked out on paper."""

import pytest

from poker_rules import Hand, PotLimit, Rules
from poker_rules.rules import (
    BadBeat,
    JackpotDrop,
    MatchTheStack,
    NoRatholing,
    Rake,
    Rotation,
    Seating,
    SevenDeuce,
    ShortDeck,
    StandardRanking,
    StandUp,
    TimeRake,
    Variant,
)
from poker_rules.table import TableError
from tests.rules.cookbook import book
from tests.rules.evenings import act, check_down, nets, play, restored, seated, win

HOUR = 3600


@pytest.mark.parametrize(
    ("rake", "pots", "players", "taken"),
    [
        (Rake(0.1, step=10), [39], 6, [3]),
        (Rake(0.1, step=20), [39], 6, [2]),
        (Rake(0.1, step=20, rounding="up"), [41], 6, [6]),
        (Rake(1 / 15, step=15), [44, 1], 6, [2, 1]),
        (Rake(0.1, step=10, cap=4), [35, 100], 6, [3, 1]),
        *(
            (Rake(0.1, cap=6, short_caps=[(5, 3), (2, 0), (3, 1)]), [200], players, [cap])
            for players, cap in [(2, 0), (3, 1), (4, 3), (5, 3), (6, 6)]
        ),
    ],
)
def test_a_rake_by_steps_and_by_players(rake, pots, players, taken):
    assert Rules(rake=rake).rake.taken(pots, 1, players) == taken


def test_the_cap_follows_the_number_dealt_in():
    table = seated(Rules(5, 10, rake=Rake(0.1, cap=6, short_caps=[(2, 1)])))
    win(table, "ann", line="raise to 30")
    table.sit_out("cy")
    win(table, "ann", line="raise to 30")
    assert (table.rake, nets(table)) == (7, (83, -60, -30))


@pytest.mark.parametrize(
    ("line", "drop", "rake"),
    [("", 0, 0), ("raise to 5", 1, 1), ("raise to 10", 2, 3), ("raise to 20, fold, fold", 0, 0)],
)
def test_a_jackpot_drop_is_taken_at_each_size_apart_from_the_rake(line, drop, rake):
    table = seated(Rules(rake=Rake(0.1), drops=[JackpotDrop(1, at=[15, 30])]))
    win(table, "ann", line=line)
    assert (table.accounts.get("jackpot", 0), table.rake) == (drop, rake)
    assert sum(nets(table)) == -drop - rake


def test_drops_take_no_more_than_the_pot():
    table = seated(Rules(drops=[JackpotDrop(4), JackpotDrop(4, account="party")]))
    win(table, "ann")
    assert (dict(table.accounts), nets(table)) == ({"jackpot": 4, "party": 2}, (-2, -2, -2))


def with_a_fund(bad_beat):
    """A jackpot of 103, of which Ann, Bob, Cy and Di have paid 13, 30, 30 and 30."""
    table = seated(Rules(drops=[JackpotDrop(103)]), *[500] * 4)
    win(table, "ann", line="raise to 30")
    table.rules = Rules(table_rules=[bad_beat])
    return restored(table)


def test_a_bad_beat_pays_half_to_the_loser_though_the_quads_were_mucked():
    table = with_a_fund(BadBeat())
    # Cy shows first, so Ann's hand would never be seen.
    play(table, board="9h 9c 8h 7h 2d", ann="9s 9d", bob="Ks Kd", cy="Jh Th", di="Qs Qd")
    assert nets(table) == (-13 - 2 + 51, -30 - 2 + 12, -30 + 6 + 25, -30 - 2 + 12)
    assert table.accounts["jackpot"] == 3
    assert len(table.view().hand.hole_cards[0]) == 2


@pytest.mark.parametrize(
    ("bad_beat", "board", "ann", "cy", "left"),
    [
        (BadBeat(), "9h 9c 9d 8h Ad", "9s 2d", "Ac As", 103),  # the quads win
        (BadBeat(), "9h 9c 9d 8h 7h", "9s 2d", "Jh Th", 103),  # the deuce does not play
        (BadBeat(), "9h 9c 9d 8h 7h", "9s Ad", "Jh Th", 3),  # the ace does
        (BadBeat(), "9h 9c 8h 7h 6h", "9s 9d", "Th 2d", 103),  # the winner plays one card
        (BadBeat(), "9h 9c Ah 5s 2d", "As Ad", "9s 9d", 103),  # only a full house is beaten
        (BadBeat(at_least="As Ah Ad 9s 9h"), "9h 9c Ah 5s 2d", "As Ad", "9s 9d", 3),
        (BadBeat(at_least="As Ah Ad Ts Th"), "9h 9c Ah 5s 2d", "As Ad", "9s 9d", 103),
    ],
)
def test_what_counts_as_a_bad_beat(bad_beat, board, ann, cy, left):
    table = with_a_fund(bad_beat)
    play(table, board=board, ann=ann, bob="Ks Kd", cy=cy, di="Qs Qd")
    assert table.accounts["jackpot"] == left


def test_the_last_player_standing_pays_each_of_the_others():
    table = seated(Rules(table_rules=[StandUp(10)]))
    win(table, "ann")
    win(table, "ann")
    win(table, "bob", "cy")
    assert nets(table) == (6, -3, -3)
    table = restored(table)
    win(table, "bob")
    assert nets(table) == (4 + 10, 1 + 10, -5 - 20)
    win(table, "cy")  # a new round
    assert nets(table) == (12, 9, -21)


def test_leaving_while_standing_loses_as_far_as_the_chips_go():
    table = seated(Rules(table_rules=[StandUp(10)]), 100, 100, 17)
    win(table, "ann")
    table.leave("cy")
    assert nets(table) == (4 + 5, -2 + 10, -17)


def test_a_time_rake_is_paid_in_advance_and_between_hands():
    table = seated(Rules(table_rules=[TimeRake(6, minutes=30)]), 100, 100, 10)
    table.tick(1000)
    table.tick(1000 + 1799)
    assert nets(table) == (-6, -6, -6)
    table.sit_out("cy")
    table.start_hand()
    table.tick(1000 + HOUR)
    assert table.accounts["time_rake"] == 18
    table = restored(table)
    act(table, "fold")
    assert nets(table) == (-18 - 1, -18 + 1, -10)


def test_setting_the_clock_back_gives_no_more_than_one_period_free():
    table = seated(Rules(table_rules=[TimeRake(6)]))
    for now in 100 * HOUR, 0, HOUR:
        table.tick(now)
    assert nets(table) == (-12, -12, -12)


def test_a_leaver_brings_it_all_back_for_two_hours_even_above_the_maximum():
    table = seated(Rules(seating=Seating(max_buy_in=100), table_rules=[NoRatholing()]))
    table.tick(0)
    win(table, "ann", line="raise to 25")
    table.leave("ann")
    table.tick(2 * HOUR - 1)
    table = restored(table)
    for chips in 100, 149, 151:
        with pytest.raises(TableError, match="150"):
            table.sit("ann", chips)
    restored(table).sit("ann", 150)
    table.sit("di", 10)
    table.tick(2 * HOUR)
    table.sit("ann", 10)


def test_with_no_clock_ratholing_is_barred_until_there_is_one():
    table = seated(Rules(table_rules=[NoRatholing(minutes=1)]))
    table.leave("ann")
    for now in 1e9, 1e9 + 59:
        with pytest.raises(TableError, match="left with 100"):
            table.sit("ann", 99)
        table.tick(now)
    table.tick(1e9 + 60)
    table.sit("ann", 99)


@pytest.mark.parametrize("order", [1, -1])
def test_the_biggest_stack_may_be_matched(order):
    rules = [MatchTheStack(), NoRatholing()][::order]
    table = seated(Rules(seating=Seating(max_buy_in=100), table_rules=rules))
    win(table, "ann", line="raise to 25")
    for refused in lambda: table.sit("di", 151), lambda: table.add_chips("bob", 76):
        with pytest.raises(TableError, match="150"):
            refused()
    table.add_chips("cy", 25)
    table.leave("ann")
    table.sit("ann", 150)
    table.sit("di", 150)


def games_dealt(table, hands):
    for _ in range(hands):
        table.start_hand()
        table = restored(table)
        yield len(table.hand.hole_cards[0]), type(table.hand.rules.limit) is PotLimit
        check_down(table)


def test_the_game_changes_every_orbit():
    table = seated(Rules(table_rules=[Rotation(["holdem", "omaha"])]))
    table.start_hand()
    table.void_hand()
    assert list(games_dealt(table, 7)) == [(2, False)] * 3 + [(4, True)] * 3 + [(2, False)]


@pytest.mark.parametrize("ranking", [StandardRanking(), ShortDeck()])
def test_a_short_deck_in_a_rotation_is_only_that_games(ranking):
    rotation = Rotation(["holdem", "omaha_hi_lo", "short_deck"], hands=1)
    table = seated(Rules(ranking=ranking, table_rules=[rotation]))
    for cards in 52, 52, 36, 52:
        play(table, "fold, fold", board=None)
        assert len(table.hand.rules.ranking.deck) == cards


def test_a_variant_in_a_rotation_keeps_the_limit():
    table = seated(
        Rules(
            table_rules=[Rotation([Variant(3), "five_card_omaha"], hands=2)],
            seating=Seating(max_players=6),
        )
    )
    assert list(games_dealt(table, 5)) == [(3, False)] * 2 + [(5, True)] * 2 + [(3, False)]


@pytest.mark.parametrize(
    ("variant", "cards", "paid"),
    [(Variant(3, discards=1), "7s 2d Ah", 5), (Variant(4, must_play=2), "7s 7d 2d 2h", 0)],
)
def test_seven_deuce_must_be_the_whole_hand(variant, cards, paid):
    rules = Rules(variant=variant, bonuses=[SevenDeuce(5)], table_rules=[NoRatholing()])
    hand = Hand(rules, [50, 50], hole_cards={0: cards})
    while not hand.is_over:
        hand.act(hand.legal_actions.default)
    assert hand.bonuses == (paid, -paid)


def test_matching_the_stack_does_not_let_in_a_player_whom_an_earlier_rule_has_barred():
    table = seated(Rules(table_rules=[book.RebuyLimit(0), MatchTheStack()]), 100, 50)
    win(table, "ann")
    with pytest.raises(TableError, match="rebuy"):
        table.add_chips("bob", 10)


def test_there_is_no_stack_to_match_before_the_first_hand():
    table = seated(Rules(table_rules=[MatchTheStack()]), 50, 200)
    win(table, "ann")
    with pytest.raises(TableError, match="the biggest stack is 198"):
        table.sit("cy", 199)


def test_a_time_rake_that_takes_a_last_chip_is_paid_though_no_hand_can_follow():
    table = seated(Rules(table_rules=[TimeRake(5)]), 100, 3)
    events = table.start_hand(now=0)
    assert [(event.payer, event.amount) for event in events] == [("ann", 5), ("bob", 3)]
    assert (table.hand, table.can_start_hand, nets(table)) == (None, False, (-5, -3))
