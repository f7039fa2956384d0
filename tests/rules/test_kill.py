"""Kill pots, point by point after section 13 of Robert's Rules of Poker."""

import pytest

from poker_rules import FixedLimit, NoLimit, Rules, SpreadLimit
from poker_rules.hand import HandError
from poker_rules.rules import BombPot, Kill, Setup, Straddle, Variant
from tests.rules.evenings import act, check_down, play, restored, seated, win

LIMIT = Rules(2, 4, limit=FixedLimit(), table_rules=[Kill()])


def price(table):
    """What the next hand costs to call. The hand is then called off."""
    table.start_hand()
    most = max(table.hand.bets)
    table.void_hand()
    return most


def killed(rules=LIMIT, stacks=(200, 200, 200, 200)):
    """Cy has won twice, and will have the button. Di and Ann are the blinds."""
    table = seated(rules, *stacks)
    win(table, "cy")
    assert price(table) == rules.big_blind
    win(table, "cy")
    return table


def test_two_wins_running_double_the_blind_and_the_limits_and_the_killer_acts_in_turn():
    table = restored(killed())
    table.start_hand()
    assert table.hand.bets[:4] == (4, 0, 8, 2)
    assert (table.to_act, str(table.legal_actions)) == ("bob", "fold, call 8, raise to 16")
    act(table, "call")
    assert (table.to_act, table.legal_actions.can_check) == ("cy", True)
    table = restored(table)
    act(table, "check, call, call")
    assert table.legal_actions.min_to == 8
    act(table, "check, check, check, check")
    assert table.legal_actions.min_to == 16
    assert table.rules == LIMIT


@pytest.mark.parametrize(
    ("limit", "half", "call", "raises"),
    [
        (FixedLimit(), True, 6, (12, 12)),
        (FixedLimit(small_bet=5, big_bet=20), True, 6, (14, 14)),
        (SpreadLimit(4, 10), False, 8, (16, 28)),
        (NoLimit(), False, 8, (16, 192)),
    ],
)
def test_each_limit_rises(limit, half, call, raises):
    table = killed(LIMIT.replace(limit=limit, table_rules=[Kill(half=half)]))
    table.start_hand()
    legal = table.legal_actions
    assert (legal.to_call, (legal.min_to, legal.max_to)) == (call, raises)


def test_the_second_win_must_take_a_full_bet_beyond_the_blinds():
    table = seated(LIMIT, 200, 200, 200, 200)
    win(table, "ann")
    win(table, "ann", line="raise to 8, fold, fold, fold")  # only the blinds
    assert price(table) == 4
    win(table, "ann", line="fold, fold, call")  # half a bet from the small blind
    assert price(table) == 4
    win(table, "ann", line="call, fold, call")  # one limper
    assert price(table) == 8


def test_a_killer_who_wins_or_splits_kills_again_and_one_who_loses_does_not():
    table = killed()
    win(table, "cy")
    assert price(table) == 8
    win(table, "cy", "ann")
    assert price(table) == 8
    win(table, "ann")
    assert price(table) == 4


def test_a_split_pot_keeps_a_first_win_and_gives_none():
    table = seated(LIMIT)
    win(table, "ann", "bob")
    win(table, "ann", line="raise to 8")
    assert price(table) == 4
    win(table, "ann", "bob", line="raise to 8")
    assert price(table) == 4
    win(table, "ann", line="raise to 8")
    assert price(table) == 8


def test_a_short_kill_leaves_the_full_amount_to_call():
    table = killed(Rules(5, 10, limit=FixedLimit(), table_rules=[Kill()]), (200, 200, 200, 200))
    table.rules = table.rules.replace(small_blind=75, big_blind=150)  # Cy has 260 of the 300
    table.add_chips("bob", 1000)
    table.add_chips("ann", 1000)
    table.start_hand()
    assert (table.hand.bets[2], table.legal_actions.to_call) == (260, 300)


def test_the_kill_waits_for_a_killer_who_sits_out_and_goes_with_one_who_leaves():
    table = killed()
    table.sit_out("cy")
    assert price(table) == 4
    win(table, "ann")
    table.sit_in("cy")
    while "cy" not in table.names:
        table.start_hand()
        bets = table.hand.bets
        check_down(table)
    assert bets[2] == 8
    table = killed()
    table.leave("cy")
    table.sit("cy", 200)
    assert price(table) == 4


def test_the_kill_waits_for_the_hand_after_a_bomb_pot():
    table = killed(LIMIT.replace(bomb_pot=BombPot(4, every=3)))
    win(table, "ann")
    assert table.hand.setup.bomb_pot
    assert price(table) == 8


@pytest.mark.parametrize(("line", "kill"), [("", 4), ("raise to 8, raise to 12, raise to 16", 8)])
def test_in_high_low_one_scoop_of_five_big_bets_kills(line, kill):
    table = seated(LIMIT.replace(variant=Variant(low=8)))
    play(table, line, board="Kc 9d 9h Js 3c", ann="As Ad", bob="Qs Qd", cy="Ts Td")
    assert price(table) == kill


class ThirdSeatStraddles:
    def before_hand(self, state, table):
        yield Setup(straddles=[table.seat_of[table.dealt_in[2]]])


@pytest.mark.parametrize(
    "table_rules", [[Kill(), ThirdSeatStraddles()], [ThirdSeatStraddles(), Kill()]]
)
@pytest.mark.parametrize(("big_blinds", "bob"), [(2, 0), (3, 12)])
def test_a_straddle_lapses_unless_it_is_more_than_the_kill(table_rules, big_blinds, bob):
    table = killed()
    table.rules = Rules(2, 4, straddle=Straddle(big_blinds=big_blinds), table_rules=table_rules)
    table.start_hand()
    assert table.hand.bets[:4] == (4, bob, 8, 2)


@pytest.mark.parametrize("big_blinds", [2, 3])
def test_the_view_knows_whether_a_straddle_would_be_more_than_the_kill(big_blinds):
    table = killed(Rules(2, 4, straddle=Straddle(big_blinds=big_blinds), table_rules=[Kill()]))
    assert table.view("bob").may_straddle == (big_blinds > 2)


def test_the_hosts_faulty_setup_is_not_blamed_on_the_kill():
    with pytest.raises(HandError, match="no straddles"):
        killed().start_hand(setup=Setup(straddles=[1]))
