"""The house rules that one hand can show."""

from dataclasses import replace

import pytest

from poker_rules import Action, FixedLimit, Hand, Rules, Setup
from poker_rules.history import Step, StepKind, record, to_phh, to_pokerstars
from poker_rules.rules import Betting, JackpotDrop, Kill, Rake, Rotation, SevenDeuce, Variant
from poker_rules.validation import audit
from tests.history.samples import PHH, TEXT, changed, codes, one, phh_hand, text_hand, verdict
from tests.strategies import NoCheckRaise


def called_down(hand):
    while not hand.is_over:
        hand.act(hand.legal_actions.check_or_call)
    return hand


def test_a_file_need_not_record_who_agreed_to_one_run():
    hand = phh_hand(
        "p3 cbr 100, p1 f, p2 cc, d db 2c7d9h, d db Js, d db 3s, p2 sm KhKd, p3 sm AsAc"
    )
    assert verdict(hand, Rules.preset("cash_room")).net == (-1, -100, 101)


@pytest.mark.parametrize(
    ("rules", "stacks", "setup"),
    [
        (Rules(5, 10, betting=Betting(absent_all_in_folds=True)), [4, 100], Setup(absent=[0])),
        (Rules(5, 10, ante=2), [2, 2, 100], None),
        (Rules.preset("short_deck"), [100] * 3, None),
        (Rules(5, 10, button_ante=10), [100] * 3, None),
        (Rules(5, 10, third_blind=5), [100] * 4, None),
        (Rules(0, 0, ante=5), [100] * 3, None),
        (Rules(5, 10, variant=Variant(boards=2)), [10, 5], None),
    ],
)
def test_our_own_room_text_is_ok_under_its_rules(rules, stacks, setup):
    text = to_pokerstars(called_down(Hand(rules, stacks, setup=setup, rng=1)))
    assert verdict(text, rules).status == verdict(text, rules, fixed_stakes=True).status == "ok"


@pytest.mark.parametrize("change", [{"button_ante": 2}, {"third_blind": 1}])
def test_a_forced_bet_that_is_left_out_is_found(change):
    assert codes(PHH, Rules(1, 2, **change), fixed_stakes=True) == ["wrong_blinds"]


def test_drops_count_with_the_rake():
    # The pot is 24.00, and the room took 1.00.
    house = Rules(rake=Rake(0.05, cap=75), drops=[JackpotDrop(25, at=[2000])])
    assert codes(TEXT, house) == []
    (fault,) = verdict(TEXT, house.replace(drops=[JackpotDrop(25, at=[2500])])).violations
    assert (fault.code, fault.expected) == ("wrong_rake", "0.75")
    assert codes(TEXT, Rules(rake=Rake(0.05, short_caps=[(3, 100)]))) == []


def test_a_restriction_is_held_to_with_its_own_reason():
    hand = changed(PHH, "cbr 10', 'p1 cc'", "cbr 10', 'p1 cbr 20'")
    (fault,) = verdict(hand, Rules(restrictions=[NoCheckRaise()])).violations
    assert (fault.code, fault.at, fault.rule) == ("restricted", 9, "no check-raise")


def test_the_blinds_chop_only_where_the_house_lets_them():
    house = Rules(betting=Betting(chop=True))
    hand = Hand(house, [100] * 3)
    hand.act(Action.fold())
    hand.chop()
    assert verdict(to_phh(hand), house).net == (0, 0, 0)
    assert codes(to_phh(hand), Rules()) == ["cannot_chop"]


def test_a_kill_blind_and_the_raised_limits_go_together():
    house = Rules(1, 2, limit=FixedLimit(), table_rules=[Kill()])

    def faults(blinds, small_bet):
        sizes = {"min_bet": None, "small_bet": small_bet, "big_bet": 2 * small_bet}
        hand = phh_hand("p3 f, p1 f", blinds=blinds, variant="'FT'", **sizes)
        return set(codes(hand, house, fixed_stakes=True))

    assert faults([1, 2, 0], 2) == faults([1, 2, -4], 4) == set()
    assert faults([1, 2, 0], 4) == faults([1, 2, -4], 2) == {"wrong_blinds"}


def test_each_game_of_a_rotation_has_its_own_limit():
    house = Rules(table_rules=[Rotation(["holdem", "omaha"])])
    play = "Ann: posts small blind 1; Bob: posts big blind 2; Cy: raises 18 to 20; Ann: folds"
    play += "; Bob: folds; Uncalled bet (18) returned to Cy; Cy collected 5 from pot"
    assert codes(text_hand(play, total=5), house) == []
    assert codes(text_hand(play, stakes="NLO (1/2)", total=5), house) == ["raise_too_large"]


def test_payments_outside_the_pots_must_balance_and_be_the_houses():
    walk = one(phh_hand("p3 cbr 6, p1 f, p2 f, p3 sm 7c2d"))

    def paying(*amounts):
        steps = [Step(StepKind.TRANSFER, player, chips) for player, chips in enumerate(amounts)]
        return replace(walk, steps=(*walk.steps, *steps))

    assert audit(paying(-5, -5, 10)).net == (-6, -7, 13)
    assert audit(paying(-5, -5, 10), Rules(bonuses=[SevenDeuce(5)])).net == (-6, -7, 13)
    for history, rules, code in [
        (paying(-5, -5, 11), None, "wrong_stacks"),
        (paying(-5, -5, 10), Rules(bonuses=[SevenDeuce(4)]), "wrong_stacks"),
        (paying(-5, -5, 10), Rules(), "house_rule"),
    ]:
        assert audit(history, rules).violations[0].code == code


def test_a_record_counts_the_drops_in_its_rake():
    hand = called_down(Hand(Rules(5, 10, drops=[JackpotDrop(3)]), [100, 100], rng=1))
    assert (record(hand).rake, sum(audit(record(hand)).net)) == (3, -3)
