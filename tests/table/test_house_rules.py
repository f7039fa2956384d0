"""House options as a table plays them."""

import random
from dataclasses import dataclass
from typing import ClassVar

import pytest

from poker_rules import Action, NoLimit, Rules, RulesError, Table
from poker_rules.rules import BombPot, Rake, Seating, SevenDeuce, Straddle, Transfer
from tests.strategies import pick_action, pick_rules

from .helpers import BOARD, call_down, fold_out, next_hand, play, posted, refused, table_of


def straddles(table):
    return [(seat, chips) for seat, kind, chips in posted(table) if kind == "straddle"]


def test_a_straddle_is_offered_for_one_hand_and_acts_last():
    table = table_of(range(5), Rules(straddle=Straddle()))
    table.straddle("d")
    table.start_hand()
    assert (straddles(table), table.to_act, table.legal_actions.min_to) == ([(3, 4)], "e", 8)
    play(table, "call", "call", "call", "call")
    assert table.to_act == "d"
    fold_out(table)
    assert table.view().seats[3].straddle == 0


@pytest.mark.parametrize(
    ("house", "offers", "expected"),
    [
        (Straddle(), {"e": 4}, []),
        (Straddle(position="either"), {"d": 4, "a": 4}, [(0, 4)]),
        (Straddle(position="mississippi"), {"e": 4}, [(4, 4)]),
        (Straddle(restraddles=1), {"e": 8, "d": 4}, [(3, 4), (4, 8)]),
        (Straddle(restraddles=1), {"e": 8}, []),
        (Straddle(restraddles=None), {"d": 4, "e": 8, "a": 16}, [(3, 4), (4, 8), (0, 16)]),
        (Straddle(big_blinds=None), {"d": 7}, [(3, 7)]),
        (Straddle(big_blinds=None), {"d": 201}, []),
        (Straddle(compulsory=True), {}, [(3, 4)]),
        (Straddle(compulsory=True, position="button"), {}, [(0, 4)]),
        (Straddle(compulsory=True, restraddles=1), {"d": 4, "a": 8}, [(3, 4), (0, 8)]),
    ],
)
def test_the_offers_that_the_rules_allow_are_taken_up(house, offers, expected):
    table = table_of(range(5), Rules(straddle=house))
    for name, chips in offers.items():
        table.straddle(name, chips)
    table.start_hand()
    assert straddles(table) == straddles(Table.from_json(table.to_json())) == expected


def test_an_offer_can_be_withdrawn_and_survives_a_misdeal():
    table = table_of(range(4), Rules(straddle=Straddle(position="either")))
    with refused(table, "bad_chips", "for 4, not 6"):
        table.straddle("d", 6)
    table.straddle("d")
    table.straddle("a")
    assert str(table.straddle("a", 0)[0]) == "a will not straddle"
    table.start_hand()
    table.void_hand()
    table.start_hand()
    assert straddles(table) == [(3, 4)]


def test_a_called_bomb_pot_has_antes_and_starts_on_the_flop():
    table = table_of(range(3), Rules(bomb_pot=BombPot(10, boards=2)))
    table.start_hand(bomb_pot=True)
    assert posted(table) == [(1, "ante", 10), (2, "ante", 10), (0, "ante", 10)]
    assert ([len(board) for board in table.hand.boards], table.to_act) == ([3, 3], "b")


@pytest.mark.parametrize("button", ["moving", "dead"])
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("every", [2, 3, 4])
def test_periodic_bomb_pots_neither_skip_nor_repeat_a_blind(button, players, every):
    rules = Rules(bomb_pot=BombPot(2, every=every), seating=Seating(button=button))
    table, plain = table_of(range(players), rules), table_of(range(players))
    for number in range(1, 13):
        assert table.bomb_pot_due == (number % every == 0)
        blinds = next_hand(table)
        assert table.hand.setup.bomb_pot == (number % every == 0)
        if number % every:
            assert blinds == next_hand(plain)


def test_opting_out_of_a_bomb_pot_misses_no_blind():
    table = table_of(range(4), Rules(bomb_pot=BombPot(2), seating=Seating(entry="post")))
    next_hand(table)
    table.sit_out("d")
    next_hand(table, bomb_pot=True)
    assert "d" not in table.names
    table.sit_in("d")
    assert next_hand(table) == (1, 2, 3)


def test_the_button_moves_when_every_hand_is_a_bomb_pot():
    table = table_of(range(3), Rules(bomb_pot=BombPot(2, every=1)))
    assert [next_hand(table)[0] for _ in range(4)] == [0, 1, 2, 0]
    table.start_hand()
    table.void_hand()
    assert next_hand(table)[0] == 1


@pytest.mark.parametrize(("answer", "boards"), [("run twice", 2), ("run once", 1)])
def test_the_board_is_run_twice_only_if_all_agree(answer, boards):
    table = table_of([0, 1], Rules(max_runs=3))
    table.start_hand()
    play(table, "all in", "call", "run 3")
    table = Table.from_json(table.to_json())
    play(table, answer)
    assert len(table.hand.boards) == boards


@pytest.mark.parametrize("leaver", "ab")
def test_a_leaver_with_no_bet_left_to_make_stays_live_and_runs_it_once(leaver):
    table = table_of([0, 1], Rules(max_runs=2), chips={0: 50, 1: 200})
    table.start_hand(hole_cards=["KsKh", "AsAh"], board=BOARD)
    play(table, "all in", "call")
    table.leave(leaver)
    if table.to_act:
        table.act(table.to_act, Action.run(2))
    assert (len(table.hand.boards), table.ledger["b"].net) == (1, 50)


def test_rake_and_bonuses_are_in_the_ledger():
    table = table_of(range(3), Rules(rake=Rake(0.1), bonuses=[SevenDeuce(5)]))
    table.start_hand(hole_cards=["7s2h", "AsKh", "AdQh"], board=BOARD)
    play(table, "raise to 20", "call", "fold")
    call_down(table)
    # A pot of 42, less 4 of rake and their own 20, plus two bounties.
    results = {name: (each.net, each.bonuses) for name, each in table.ledger.items()}
    assert (results, table.rake) == ({"a": (28, 10), "b": (-25, -5), "c": (-7, -5)}, 4)


@dataclass(frozen=True)
class Tip:
    chips: int
    broken: ClassVar[bool] = False

    def transfers(self, outcome):
        if self.broken:
            raise RuntimeError("no change")
        return [Transfer(outcome.seats[0], outcome.seats[1], self.chips)]


@dataclass(frozen=True)
class Flaky:
    broken: ClassVar[bool] = False

    def bounds(self, round):
        return (9, 1) if self.broken else NoLimit().bounds(round)

    def effect(self, round, to):
        return NoLimit().effect(round, to)


def test_plugins_are_saved_by_name_and_restored_through_the_mapping():
    table = table_of([0, 1], Rules(limit=Flaky(), bonuses=[Tip(3)]))
    table.start_hand()
    plugins = {"tip": Tip, "flaky": Flaky}
    text = table.to_json(plugins=plugins)
    with pytest.raises(RulesError, match="'tip'") as caught:
        Table.from_json(text)
    assert caught.value.code == "unknown_plugin"
    restored = Table.from_json(text, plugins=plugins)
    assert play(restored, "fold") == play(table, "fold")
    assert restored.ledger["a"].bonuses == 3


def test_a_failing_limit_leaves_the_table_unchanged(monkeypatch):
    table = table_of(range(3), Rules(limit=Flaky()), button=None)
    monkeypatch.setattr(Flaky, "broken", True)
    with refused(table, "plugin_nonsense", "Flaky"):
        table.start_hand()
    monkeypatch.undo()
    table.start_hand()
    monkeypatch.setattr(Flaky, "broken", True)
    for attempt in table.time_out, table.leave, lambda name: table.act(name, Action.call()):
        with refused(table, "plugin_nonsense", "Flaky"):
            attempt(table.to_act)


def test_a_bonus_that_fails_after_a_leavers_answer_undoes_the_action_before_it(monkeypatch):
    table = table_of([0, 1], Rules(max_runs=2, bonuses=[Tip(0)]))
    table.start_hand()
    play(table, "all in")
    table.leave("a")
    play(table, "call")
    monkeypatch.setattr(Tip, "broken", True)
    view = table.view("b")
    with refused(table, "plugin_raised", "Tip"):
        table.act("b", Action.run(2))
    assert table.view("b") == view
    table.void_hand()
    assert table.stacks == {"b": 200}


@pytest.mark.parametrize("seed", range(40))
def test_any_rules_conserve_chips_through_play_and_restoring(seed):
    rng = random.Random(seed)
    rules = pick_rules(rng.choice)
    table = Table(rules, rng=seed)
    least = rules.seating.min_buy_in or 1
    most = rules.seating.max_buy_in or max(least, 30 * rules.big_blind)
    for name in "abcde"[: rng.randint(2, min(5, rules.max_players))]:
        table.sit(name, rng.randint(least, most))
    total = sum(table.stacks.values())
    while table.can_start_hand and table.hands_played < 6:
        if rules.straddle:
            table.straddle(rng.choice(list(table.stacks)))
        table.start_hand(bomb_pot=bool(rules.bomb_pot) and rng.random() < 0.3)
        twin = Table.from_json(table.to_json())
        while name := table.to_act:
            action = pick_action(rng.choice, table.legal_actions)
            assert twin.act(name, action) == table.act(name, action)
        assert sum(table.stacks.values()) + table.rake == total
        assert Table.from_json(twin.to_json()).view("a") == table.view("a")
