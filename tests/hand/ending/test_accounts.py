"""The house's accounts in one hand: drops, splashes and bonuses, and what a bonus is shown."""

from dataclasses import dataclass

import pytest

from poker_rules import PotLimit, Rules, Setup
from poker_rules.errors import PluginError
from poker_rules.hand import AccountPaid, DropTaken, HandError
from poker_rules.rules import JackpotDrop, Rake, Transfer

from ..helpers import bounds, check_down, events, play, pots, ranked, showdown, start, state


@dataclass(frozen=True)
class Odd:
    answer: object

    def take(self, takings):
        return self.answer(takings)

    def transfers(self, outcome):
        return self.answer(outcome)


def test_a_drop_follows_the_rake_and_empties_the_main_pot_first():
    rules = Rules(rake=Rake(0.1, cap=1), drops=[JackpotDrop(12)])
    hand = start(rules, [4, 50, 50], "all in, call, call", **ranked(1, 2, 3))
    assert [(pot.amount, pot.rake, pot.drop) for pot in hand.pots] == [(12, 1, 11), (92, 0, 1)]
    assert [(event.pot, event.amount) for event in events(hand, DropTaken)] == [(0, 11), (1, 1)]
    assert (hand.payoffs, hand.rake, hand.accounts) == ((-4, 41, -50), 1, {"jackpot": 12})
    assert hand.view().to_dict()["accounts"] == {"jackpot": 12}


def test_a_drop_is_shown_the_pot_after_refunds_and_those_dealt_in():
    seen = []
    rules = Rules(rake=Rake(0.5), drops=[JackpotDrop(1), Odd(lambda t: seen.append(t) or {})])
    start(rules, [50, 0, 50, 50], "call, call, check, bet 20, fold, fold")
    [takings] = seen
    assert (takings.pots, takings.seats, takings.street) == ((6,), (0, 2, 3), "flop")
    assert (takings.rake, takings.dropped, takings.left) == (3, 1, 2)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda takings: 1 / 0, "ZeroDivisionError"),
        (lambda takings: 1, "must map"),
        (lambda takings: {"house": -1}, "0 or more"),
        (lambda takings: {"house": 0.5}, "whole numbers"),
        (lambda takings: {0: 1}, "names of accounts"),
        (lambda takings: {"house": 1, "fund": 2}, "only 2 is left"),
    ],
)
@pytest.mark.parametrize("end", [lambda hand: play(hand, "fold"), lambda hand: hand.forfeit(0)])
def test_a_drops_nonsense_is_named_and_changes_nothing(answer, words, end):
    hand = start(Rules(drops=[Odd(answer)]), 3, "fold")
    before = state(hand)
    with pytest.raises(PluginError, match=words) as caught:
        end(hand)
    assert (caught.value.plugin, state(hand)) == ("Odd", before)


def test_a_splash_joins_the_main_pot_and_the_shortest_all_in_can_win_it():
    setup = Setup(splash={"house": 20, "sponsor": 5})
    hand = start(Rules(), [1, 50, 50], "all in, call", setup=setup, **ranked(1, 2, 3))
    assert pots(hand) == [(28, (0, 1, 2)), (98, (1, 2))]
    assert (hand.payoffs, hand.accounts) == ((27, 48, -50), {"house": -20, "sponsor": -5})


def test_a_splash_counts_toward_a_pot_sized_raise_and_toward_no_call():
    hand = start(Rules(limit=PotLimit()), 3, setup=Setup(splash={"house": 20}))
    assert (hand.legal_actions.to_call, bounds(hand)) == (2, (4, 27))


@pytest.mark.parametrize("splash", [{"": 5}, {3: 5}, {"house": -5}, {"house": 0.5}, 5])
def test_a_splash_is_chips_from_a_named_account(splash):
    with pytest.raises(HandError):
        Setup(splash=splash)


def test_a_bonus_may_come_from_an_account_go_to_one_or_pass_between_two():
    paid = [Transfer("house", 0, 30), Transfer(1, "tips", 2), Transfer("tips", "house", 1)]
    hand = start(Rules(bonuses=[Odd(lambda outcome: paid)]), 2, "fold")
    assert (hand.bonuses, hand.payoffs) == ((30, -2), (31, -3))
    assert hand.accounts == {"house": -29, "tips": 1}
    assert str(events(hand, AccountPaid)[0]) == "30 goes from the house account to Seat 0 (Odd)"


def outcome_of(line, **options):
    seen = []
    rules = Rules(bonuses=[Odd(lambda outcome: seen.append(outcome) or ())])
    return check_down(start(rules, 3, line, **options)), seen[0]


@pytest.mark.parametrize(
    ("places", "order"), [((1, 2, 3), "0 shows, 1 mucks"), ((2, 1, 3), "0 shows, 1 shows")]
)
def test_a_bonus_sees_every_hand_that_reached_the_showdown_mucked_or_not(places, order):
    hand, outcome = outcome_of("fold", names=["ann", "bob", "cy"], **ranked(*places))
    assert (showdown(hand), outcome.showdown) == (order, (0, 1))
    names = {outcome.names[seat]: str(outcome.ranks[seat][0]) for seat in outcome.showdown}
    pairs = {1: "One pair, aces", 2: "One pair, kings"}
    assert names == {"ann": pairs[places[0]], "bob": pairs[places[1]]}
    assert [len(fives) for fives in outcome.best_fives] == [1, 1, 0]
    assert (outcome.pots, outcome.contributions, outcome.posted) == (
        hand.pots,
        (2, 2, 0),
        (1, 2, 0),
    )


def test_a_pot_that_is_won_by_a_bet_has_no_showdown():
    _, outcome = outcome_of("fold, call, check" + ", check" * 4 + ", bet 9, fold")
    assert (outcome.winners, outcome.showdown, outcome.ranks) == ((0,), (), ((), (), ()))
    assert outcome.contributions == (2, 2, 0)


@pytest.mark.parametrize("chips", [0, 6])
def test_a_drop_may_take_nothing_or_all_that_is_left(chips):
    rules = Rules(drops=[Odd(lambda takings: {"house": chips})])
    hand = check_down(start(rules, 3, **ranked(1, 2, 3)))
    assert hand.payoffs == (4 - chips, -2, -2)


def test_a_bonus_is_shown_what_each_put_in_whatever_an_earlier_bonus_paid():
    seen = []
    bonuses = [Odd(lambda _: [Transfer(1, 0, 7)]), Odd(lambda each: seen.append(each) or [])]
    check_down(start(Rules(bonuses=bonuses), 3, "raise to 6, fold", **ranked(1, 2, 3)))
    assert seen[0].contributions == (1, 6, 6)


def test_a_drop_that_fails_on_the_river_leaves_a_crowded_hand_as_it_was():
    hand = check_down(start(Rules(drops=[Odd(lambda takings: 1 / 0)]), 4), "river")
    before = state(play(hand, "check, check, check"))
    with pytest.raises(PluginError):
        play(hand, "check")
    assert state(hand) == before
