"""Rules as values: presets, equality, and their description in plain English."""

import copy
import pickle
from dataclasses import FrozenInstanceError, dataclass, fields, is_dataclass, replace
from typing import Literal, get_args, get_origin, get_type_hints

import pytest
from hypothesis import given, settings

import poker_rules.rules
from poker_rules import Action, Hand, Setup
from poker_rules.errors import PluginError
from poker_rules.rules import (
    BadBeat,
    Betting,
    BombPot,
    FixedLimit,
    JackpotDrop,
    Kill,
    NoRatholing,
    PotLimit,
    Rake,
    Rotation,
    Rules,
    RulesError,
    Seating,
    SevenDeuce,
    ShortDeck,
    SpreadLimit,
    StandUp,
    Straddle,
    TimeRake,
    Variant,
)
from poker_rules.rules._internal import scaled
from tests.strategies import valid_rules


@settings(max_examples=30)
@given(valid_rules())
def test_rules_hash_pickle_copy_and_print_as_values(rules):
    Hand(rules, [100, 100], rng=1)  # fills the caches, which must not travel
    twins = [pickle.loads(pickle.dumps(rules)), copy.deepcopy(rules), rules.replace()]
    twins.append(eval(repr(rules), vars(poker_rules.rules)))
    assert {rules, *twins} == {rules}
    assert Hand(twins[0], [100, 100], rng=1).events == Hand(rules, [100, 100], rng=1).events
    assert max(map(len, rules.describe().split("\n"))) < 80


def test_rules_are_frozen():
    with pytest.raises(FrozenInstanceError):
        Rules().ante = 1


def test_presets_change_what_their_books_change():
    assert Rules.preset("home_game") == Rules()
    assert Rules.preset("tda_tournament") == Rules(seating=Seating(button="dead"))
    cash = Rules.preset("cash_room")
    assert (cash.seating.entry, cash.showdown.all_in_face_up, cash.max_runs) == ("post", False, 3)
    short = Rules.preset("short_deck", ante=200, big_blind=400)
    hand = Hand(short, [9000] * 3)
    assert (short.max_players, len(short.ranking.deck), short.smallest_bet) == (9, 36, 200)
    assert (hand.bets, hand.to_act, hand.legal_actions.min_to) == ((200, 200, 400), 0, 800)


@pytest.mark.parametrize("name", ["tda", None, []])
def test_an_unknown_preset_is_refused(name):
    with pytest.raises(RulesError, match="tda_tournament"):
        Rules.preset(name)


def other_values(owner, name):
    value, hint = getattr(owner, name), get_type_hints(type(owner))[name]
    if get_origin(hint) is Literal:
        return [choice for choice in get_args(hint) if choice != value]
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, float):
        return [value + 0.0001]
    if isinstance(value, str):
        return ["other"]
    if isinstance(value, tuple):
        items = [each for each in value if is_dataclass(each)]
        swaps = [(each, changed) for each in items for _, changed in variations(each)]
        return [(), *(tuple(new if each is old else each for each in value) for old, new in swaps)]
    none = [None] * (value is not None and type(None) in get_args(hint))
    if is_dataclass(value):
        return none + [changed for _, changed in variations(value)]
    return none + ([40, 400] if value is None else [value - 1, value + 1, 2 * value])


def variations(owner):
    """Each valid change of one option, at any depth."""
    for field in fields(owner):
        for value in other_values(owner, field.name):
            try:
                yield field.name, replace(owner, **{field.name: value})
            except RulesError:
                continue


class NoCheckRaise:
    def restrict(self, round, options):
        return options


HOUSE = Rules(
    10,
    20,
    ante=10,
    big_blind_ante=20,
    straddle=Straddle(),
    bomb_pot=BombPot(50),
    rake=Rake(0.05),
    bonuses=[SevenDeuce(20)],
)
CLUB = Rules(
    10,
    20,
    big_blind_ante=20,
    variant=Variant(4, discards=1, low=8),
    bomb_pot=BombPot(50, variant=Variant(4, discards=1)),
    rake=Rake(0.1, step=100, short_caps=[(3, 10)]),
    drops=[JackpotDrop(10, at=[150, 300])],
    restrictions=[NoCheckRaise()],
    seating=Seating(entry="post"),
    table_rules=[Kill(), NoRatholing(), StandUp(20), TimeRake(60), BadBeat()],
)
BASES = [
    HOUSE,
    HOUSE.replace(limit=PotLimit()),
    HOUSE.replace(limit=FixedLimit(), straddle=None),
    HOUSE.replace(limit=SpreadLimit(10, 100)),
    HOUSE.replace(small_blind=0, button_blind=True, ranking=ShortDeck(), bonuses=[]),
    CLUB,
    Rules(table_rules=[Rotation(["holdem", "omaha"])]),
    Rules(button_ante=2),
]


def has_no_effect(rules):
    return (
        rules.variant == Variant(discard_street="flop")
        or (rules.ante_first and not rules.big_blind_ante)
        or (rules.rake and rules.rake.step and rules.rake.rate != 0.1)  # a step pays whole chips
    )


def test_the_description_changes_with_every_option():
    varied = set()
    for rules in BASES:
        for name, changed in variations(rules):
            if changed != rules and not has_no_effect(changed):
                assert changed.describe() != rules.describe(), changed
                varied.add(name)
    assert varied == {field.name for field in fields(Rules)}


def test_differences_list_only_what_differs():
    assert Rules(cap=100).describe(compared_to=Rules()).split("\n") == [
        "Cap:         Nobody puts more than 100 into one hand; there they count as",
        "             all-in.",
        "  not:       None.",
    ]
    assert "play the same" in Rules(ante_first=True).describe(compared_to=Rules())
    with pytest.raises(RulesError, match="another Rules"):
        Rules().describe(compared_to="cash_room")


class Fives:
    def bounds(self, round):
        return round.bet + 5, round.bet + 5

    def effect(self, round, to):
        return True, 5


def test_no_size_is_stated_that_the_limit_does_not_keep():
    own = " ".join(Rules(limit=Fives(), straddle=Straddle()).describe().split())
    assert "minimum bet" not in own
    assert "Unless the limit says otherwise, the smallest raise" in own
    fixed = Rules(limit=FixedLimit(), straddle=Straddle())
    assert Hand(fixed, [50] * 4, setup=Setup(straddles=[2])).legal_actions.min_to == 6
    assert "twice the straddle" not in " ".join(fixed.describe().split())


@pytest.mark.parametrize(
    ("options", "caveat"),
    [
        ({"limit": Fives(), "table_rules": [Kill()]}, "the limit that decides whether bets rise"),
        ({"ante": 1, "betting": Betting(chop=True)}, "no chips but theirs"),
        (
            {"bonuses": [SevenDeuce(5)], "table_rules": [Rotation(["holdem", "omaha"])]},
            "only when it is all that the player holds",
        ),
    ],
)
def test_a_sentence_that_another_rule_qualifies_says_so(options, caveat):
    assert caveat in " ".join(Rules(**options).describe().split())


def test_tda_48_keeps_the_cap_when_two_of_three_see_the_flop():
    rules = Rules.preset("tda_tournament", limit=FixedLimit(capped_until_final_two=True))
    hand = Hand(rules, [100] * 3)
    for text in "fold", "call", "check", "bet 2", "raise to 4", "raise to 6", "raise to 8":
        hand.act(Action.parse(text))
    assert not hand.legal_actions.can_raise


def test_scaling_reaches_every_amount_and_no_count():
    def club(n):
        return Rules(
            n,
            2 * n,
            third_blind=n,
            button_ante=n,
            limit=FixedLimit(big_bet=6 * n, cap=3),
            bomb_pot=BombPot(4 * n, every=5),
            rake=Rake(0.1, cap=5 * n, short_caps=[(3, n)], step=10 * n),
            drops=[JackpotDrop(n, at=[15 * n], min_players=4)],
            bonuses=[SevenDeuce(3 * n), Worded("A user's own", 7)],
            seating=Seating(max_buy_in=200 * n, max_players=6),
            table_rules=[TimeRake(6 * n, minutes=30), Kill(scoop=30 * n)],
        )

    assert scaled(club(1), 100) == club(100)


class Prize:
    def transfers(self, outcome):
        return ()


@dataclass(frozen=True)
class Worded(Prize):
    words: object
    amount: int = 1

    def __str__(self):
        return self.words


def described(bonus):
    return Rules(bonuses=[bonus]).describe(compared_to=Rules()).split("\n")[0][13:]


def test_a_plug_in_describes_itself_as_harmless_text_or_is_named():
    assert described(Worded("Two\nlines \x1b[2J")) == "Two lines \\x1b[2J"
    assert (described(Prize()), described(Worded(""))) == ("Prize", "Worded")
    with pytest.raises(PluginError, match="Worded"):
        described(Worded(None))


def test_plug_ins_that_only_read_alike_are_not_called_the_same():
    one, two = (Rules(bonuses=[Worded("A prize.", amount)]) for amount in (1, 2))
    assert "plug-ins differ" in one.describe(compared_to=two)
