"""Other games and house rules work in a tournament, or are refused by name."""

from dataclasses import dataclass

import pytest

from poker_rules import FixedLimit, Rules
from poker_rules.errors import PluginError
from poker_rules.rules import (
    BadBeat,
    JackpotDrop,
    Kill,
    MatchTheStack,
    NoRatholing,
    Rotation,
    StandUp,
    TimeRake,
    Transfer,
)
from poker_rules.table import Level, TableError

from ..helpers import call_down, posted, refused
from .helpers import field, finish, one_table, restored, showdown


@dataclass(frozen=True)
class WinnerTips:
    def after_hand(self, state, table, outcome):
        return [Transfer(outcome.winners[0], "dealer", 1)]


@dataclass(frozen=True)
class HousePaysTheWinner:
    def transfers(self, outcome):
        return [Transfer("house", outcome.winners[0], 7)]


@pytest.mark.parametrize(
    "rule",
    [JackpotDrop(1), BadBeat(), Kill(), MatchTheStack(), NoRatholing(), StandUp(2), TimeRake(2)],
)
def test_a_cash_games_rule_is_refused_by_name(rule):
    drop = isinstance(rule, JackpotDrop)
    rules = Rules(drops=[rule]) if drop else Rules(table_rules=[rule])
    with pytest.raises(TableError, match=type(rule).__name__) as refusal:
        field(2, rules=rules)
    assert refusal.value.code == "not_offered"


def test_a_rotation_changes_the_game_at_each_table_through_levels_and_saves():
    rules = Rules(table_rules=[Rotation(["holdem", "omaha", "pineapple"], hands=1)])
    game, dealt = field(6, [Level(5, 10, hands=1), Level(10, 20)], rules, seats=3), []
    for _ in range(4):
        game.start_hands()
        game = restored(game)
        dealt.append({(t.view().game, t.hand.rules.big_blind) for t in game.tables.values()})
        for table in game.tables.values():
            finish(game, table=table)
    assert dealt == [{("hold'em", 10)}, {("Omaha", 20)}, {("Pineapple", 20)}, {("hold'em", 20)}]


def test_a_table_rule_that_pays_fails_and_changes_nothing_at_any_table():
    game = field(4, rules=Rules(table_rules=[WinnerTips()]), seats=2, chips=5)
    before = game.to_json()
    with pytest.raises(PluginError, match="WinnerTips"):
        game.start_hands()  # the blinds end both hands
    assert (game.to_json(), game.to_notify(since=game.last_event)) == (before, ())


def test_chips_that_a_bonus_brings_in_are_counted():
    game = one_table([100] * 3, rules=Rules(bonuses=[HousePaysTheWinner()]))
    showdown(game)
    assert game.view().tournament.chips_in_play == sum(game.stacks.values()) == 307


def test_a_level_may_have_antes_alone_or_a_button_ante():
    game = one_table([100] * 3, [Level(0, 0, ante=2, hands=1), Level(1, 2, button_ante=3)])
    showdown(game)
    assert {kind for _, kind, _ in posted(game)} == {"ante"}
    game = restored(game)
    game.start_hand()
    assert (1, "button_ante", 3) in posted(game)


def wagers_on_the_flop(game):
    game.start_hand()
    while len(game.hand.live) > 2:
        game.time_out(game.to_act)
    while not game.hand.board:
        game.act(game.to_act, game.legal_actions.check_or_call)
    wagers = 0
    while (legal := game.legal_actions).can_raise and wagers < 12:
        game.act(game.to_act, legal.bet_or_raise(legal.min_to))
        game, wagers = restored(game), wagers + 1
    call_down(game)
    return wagers


def test_tda_48_limit_is_capped_until_two_are_left_in_the_event():
    rules = Rules.preset("tda_tournament", limit=FixedLimit(cap=5, capped_until_final_two=True))
    assert wagers_on_the_flop(one_table([1000] * 3, rules=rules)) == 5
    assert wagers_on_the_flop(one_table([1000] * 2, rules=rules)) == 12
    game = field(4, rules=rules, seats=2)
    game.start_hands()
    assert [table.hand.rules.limit.cap for table in game.tables.values()] == [5, 5]


def test_new_rules_reach_every_table_from_its_next_hand():
    game = field(6, seats=3)
    game.start_hands()
    game.rules = Rules.preset("omaha")
    assert game.events_for("p0")[-1].game == "Omaha"
    game = restored(game)
    finish(game, table=game.tables[1])
    game.start_hands()
    assert [table.view().game for table in game.tables.values()] == ["Omaha", "hold'em"]


def test_rules_with_too_few_cards_for_the_table_are_refused():
    game = one_table([100] * 6)
    with refused(game, "table_full"):
        game.rules = Rules.preset("five_card_omaha", ranking=Rules.preset("short_deck").ranking)
