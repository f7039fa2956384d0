"""The table-rule protocol: a rule only proposes, and what is refused changes nothing."""

from dataclasses import dataclass, replace
from itertools import repeat

import pytest

from poker_rules import Rules, Setup, Table
from poker_rules.errors import PluginError
from poker_rules.rules import BombPot, JackpotDrop, Kill, Post, Seating, StandUp, Transfer
from tests.rules.evenings import act, check_down, nets, restored, seated, win


def rule(hook, answer):
    """A rule named ``Odd``, whose one hook is a function of the state and the table."""
    return type("Odd", (), {hook: lambda self, state, table, *news: answer(state, table)})()


def remembering(value):
    return lambda state, table: state.update(kept=value)


def looped():
    value = []
    value.append(value)
    return value


REQUESTS = {
    "before_hand": lambda table: table.start_hand(),
    "after_hand": lambda table: act(table, "fold"),
    "on_time": lambda table: table.tick(5),
    "buy_in_bounds": lambda table: table.sit("di", 50),
    "on_buy_in": lambda table: table.add_chips("ann", 50),
    "on_leave": lambda table: table.leave("ann"),
}
NONSENSE = [
    *((hook, lambda state, table: 1 / 0, "ZeroDivisionError") for hook in REQUESTS),
    *((hook, lambda state, table: "yes", "'yes'") for hook in REQUESTS),
    ("after_hand", lambda state, table: Transfer(0, 1, 101), "has only 100"),
    ("after_hand", lambda state, table: Transfer(0, 4, 1), "between two players"),
    ("after_hand", lambda state, table: Transfer("a", "a", 1), "between two players"),
    ("after_hand", lambda state, table: Transfer(0, "house", -1), "0 or more"),
    ("after_hand", lambda state, table: repeat(Transfer("house", 0, 1)), "more than 1000"),
    ("after_hand", lambda state, table: Setup(), "not a Transfer"),
    ("after_hand", remembering({1, 2}), "cannot be saved"),
    ("on_time", remembering({3: "a seat"}), "a key must be text"),
    ("on_time", remembering(float("nan")), "cannot be saved"),
    ("on_leave", remembering(looped()), "nested"),
    ("before_hand", remembering(1), "changed its state"),
    ("buy_in_bounds", remembering(1), "changed its state"),
    ("before_hand", lambda state, table: Transfer(0, "house", 100), "last chip"),
    ("before_hand", lambda state, table: Setup(posts=[Post(4, live=2)]), "cannot be dealt"),
    ("before_hand", lambda state, table: Setup(bomb_pot=True), "no bomb pots"),
    ("before_hand", lambda state, table: Setup(blinds=(0, 1)), "already"),
    ("before_hand", lambda state, table: Rules(), "changed table_rules"),
]


@pytest.mark.parametrize(("hook", "answer", "words"), NONSENSE)
def test_nonsense_is_named_and_changes_nothing(hook, answer, words):
    table = seated(Rules())
    table.rules = Rules(table_rules=[StandUp(5), rule(hook, answer)])
    if hook == "after_hand":
        table.start_hand()
        act(table, "fold")
    before = table.to_json()
    with pytest.raises(PluginError, match=words) as caught:
        REQUESTS[hook](table)
    assert (caught.value.plugin, table.to_json()) == ("Odd", before)


@dataclass(frozen=True)
class ButtonFee:
    """The button pays before each hand, and the rule counts the hands in secret."""

    def before_hand(self, state, table):
        yield Transfer(table.button, "house", 3)

    def after_hand(self, state, table, outcome):
        state["secret"] = "hush"
        state["hands"] = state.get("hands", 0) + 1

    def public(self, state):
        return {"hands": state.get("hands", 0)}


def test_a_void_hand_undoes_its_fee_and_only_the_public_state_is_shown():
    table = seated(Rules(table_rules=[ButtonFee()]))
    table.start_hand()
    assert table.stacks["ann"] == 97
    table = restored(table, {"ButtonFee": ButtonFee})
    table.void_hand()
    assert (nets(table), table.stacks["ann"]) == ((0, 0, 0), 100)
    win(table, "bob")
    assert nets(table) == (-5, 4, -2)
    view = table.view("ann").to_dict()
    assert view["table_rules"] == {"ButtonFee": {"hands": 1}}
    assert "hush" not in repr([view, [event.to_dict() for event in table.events]])
    assert "hush" in table.to_json()


def test_a_rule_keeps_its_state_when_the_rules_are_replaced():
    table = seated(Rules(table_rules=[StandUp(10)]))
    win(table, "ann")
    table.rules = Rules(table_rules=[Kill(), StandUp(20)])
    win(table, "bob")
    assert nets(table) == (22, 22, -44)


def test_a_later_rule_sees_what_an_earlier_one_left():
    half = rule("on_time", lambda state, table: Transfer(0, "house", table.stacks["ann"] // 2))
    table = seated(Rules(table_rules=[half, half]))
    table.tick(0)
    assert nets(table) == (-75, 0, 0)


def changing(**changes):
    return rule("before_hand", lambda state, table: table.rules.replace(**changes))


def test_changes_to_different_fields_combine_and_to_one_field_clash():
    table = seated(Rules(table_rules=[changing(ante=1), changing(big_blind=4)]))
    table.start_hand()
    assert (table.hand.total_pot, table.rules.ante) == (8, 0)
    table = seated(Rules(table_rules=[changing(ante=1), changing(ante=2)]))
    with pytest.raises(PluginError, match="both change ante"):
        table.start_hand()


def test_two_rules_may_each_add_a_drop():
    def adding(drop):
        return rule(
            "before_hand", lambda _, table: table.rules.replace(drops=[*table.rules.drops, drop])
        )

    table = seated(Rules(table_rules=[adding(JackpotDrop(1)), adding(JackpotDrop(2))]))
    win(table, "ann")
    assert table.accounts == {"jackpot": 3}


def test_setups_add_up_with_the_hosts_own():
    def splashing(chips):
        return rule("before_hand", lambda *_: Setup(splash={"house": chips}, to_call=chips))

    table = seated(Rules(table_rules=[splashing(10), splashing(4)]))
    table.start_hand(setup=Setup(splash={"house": 1, "host": 2}))
    assert (table.hand.total_pot, table.legal_actions.to_call) == (20, 10)
    check_down(table)
    assert (dict(table.accounts), sum(nets(table))) == ({"house": -15, "host": -2}, 17)


def test_a_live_post_lapses_in_a_bomb_pot():
    posting = rule("before_hand", lambda *_: Setup(posts=[Post(0, live=4)], to_call=4))
    table = seated(Rules(bomb_pot=BombPot(5), table_rules=[posting]))
    table.start_hand(bomb_pot=True)
    assert table.hand.total_pot == 15


def with_di_out_of_the_hand(transfer):
    table = seated(Rules(table_rules=[rule("on_leave", lambda *_: transfer)]), *[100] * 4)
    table.sit_out("di")
    table.start_hand()
    return table


def test_a_player_in_a_hand_collects_when_it_is_over_and_cannot_pay():
    with pytest.raises(PluginError, match="in a hand"):
        with_di_out_of_the_hand(Transfer(0, 3, 7)).leave("di")
    table = with_di_out_of_the_hand(Transfer(3, 0, 7))
    table.leave("di")
    assert table.hand.stacks[0] == 100
    act(table, "fold, fold")
    assert (nets(table), table.stacks["ann"]) == ((7, -1, 1, -7), 107)


class Deep:
    def buy_in_bounds(self, state, table, request):
        return replace(request, most=2 * request.most, reason="deep stacks tonight")


def test_a_rule_may_widen_the_buy_in_and_its_reason_is_given():
    table = Table(Rules(seating=Seating(max_buy_in=100), table_rules=[Deep()]))
    table.sit("ann", 200)
    with pytest.raises(ValueError, match="deep stacks tonight"):
        table.sit("bob", 201)
