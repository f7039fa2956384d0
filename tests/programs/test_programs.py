"""Users' programs, written from the manual. ``mypy --strict`` holds their types too."""

from math import isclose

from poker_rules import Action, parse_cards

from . import app, bot, card_room, house_rules


def test_a_cash_hand_survives_refusals_a_dropped_player_and_a_restart() -> None:
    room, replies = app.cash_game()
    assert " ".join(replies) == "out_of_turn raise_too_small unreadable_action ok stale_request ok"
    assert room.log == ["bob may raise to 0", "ann may raise to 20"]
    # Two stakes of 100 and a big blind, less 5% rounded down.
    assert (room.won, room.raked) == ({"ann": 200}, 10)
    results = {name: account.net for name, account in room.game.ledger.items()}
    assert results == {"ann": 100, "bob": -100, "cy": -10}
    assert app.headline(room.game.view(None)) == "ann 1100, bob 1000; pot 210"


def test_a_player_who_reconnects_misses_nothing_and_is_dealt_only_his_own_cards() -> None:
    room, _ = app.cash_game()
    events = room.clients["cy"].events
    assert [event["number"] for event in events] == list(range(1, room.game.last_event + 1))
    dealt = [event["cards"] for event in events if event["type"] == "hole_cards_dealt"]
    assert (len(dealt), [cards for cards in dealt if cards]) == (room.deals, [["7c", "2d"]])


def test_a_tournament_that_restarts_after_every_hand_ends_with_one_winner() -> None:
    room = app.tournament()
    assert room.game.stacks == {room.game.winner: 10_000}
    assert [line[-7:] for line in room.log] == ["place 4", "place 3", "place 2"]
    assert all(client.view["is_over"] for client in room.clients.values())


def test_a_search_calls_only_with_the_better_hand() -> None:
    assert bot.river_decision("AsAh") == Action.call()
    assert bot.river_decision("TsTh") == Action.fold()


def test_each_decision_of_a_small_tree_has_a_key_of_its_own() -> None:
    # On each street both players decide, and either may move in and put the other to a decision.
    assert len(bot.information_sets(bot.SHORT_STACKS)) == 4 * 4


def test_the_odds_of_a_flush_draw_against_a_set() -> None:
    helpful, flush, worth = bot.flush_draw()
    assert helpful == parse_cards("Qh Th 8h 6h 5h 4h 3h")  # the 9h and the Jh fill the set up
    assert isclose(flush, 9 / 46)
    assert isclose(worth, 88 * 7 / 44 - 44)
    assert bot.ranks_agree(5)


def test_the_bot_steals_a_big_blind_at_each_table_in_two_steps() -> None:
    assert bot.blinds_stolen(6) == 3 * 10 * 2


def test_a_match_is_repeatable_and_a_fault_can_be_tried_again() -> None:
    result = bot.match(6)
    assert result == bot.match(6)
    assert list(result.scores) == ["odds", "search", "caller"]
    assert sum(score.chips for score in result.scores.values()) == 0
    fault = bot.first_fault()
    assert fault is not None
    assert fault.code == "bot_played_illegally"
    assert fault.retry(bot.odds_bot) in fault.hand.legal_actions


def test_a_rules_file_says_the_same_as_the_code_and_conflicts_come_together() -> None:
    assert house_rules.from_file() == house_rules.CLUB
    assert house_rules.conflicts() == {"small_blind": "incompatible", "bonuses": "not_a_multiple"}


def test_the_search_refutes_a_false_claim_and_nothing_else() -> None:
    [failure] = house_rules.check(40).failures
    assert failure.check == "bonuses_are_never_paid"
    assert any(failure.replay().bonuses)


def test_rulings_and_all_three_plug_ins_settle_one_hand() -> None:
    hand, rulings = house_rules.disputed_hand()
    # The pot limit is 150, and the small blind has 25 out already.
    assert [(ruling.action, ruling.returned) for ruling in rulings] == [
        (Action.raise_to(150), 875),
        (Action.call(), 400),
    ]
    # The flush beats four aces for 300, too little to rake a chip of 25, and then pays 500.
    assert hand.payoffs == (-150 + 500, 150 - 500)


def test_a_card_rooms_sheet_passes_the_strict_check() -> None:
    report = card_room.check(80)
    assert (report.failures, report.warnings) == ((), ())
    assert "first four of a kind wins 100" in card_room.room().describe()


def test_the_button_names_the_game() -> None:
    table, games = card_room.dealers_choice()
    assert games == [
        "ann: Omaha high-low",
        "bob: Crazy Pineapple",
        "cy: double-board five-card Omaha",
        "di: hold'em",
    ]
    assert sum(table.stacks.values()) == 800
