"""What a searching bot leans on: honest samples, short action lists, pot odds and keys."""

import pickle
import random
from collections import Counter
from fractions import Fraction

import pytest

from poker_rules import (
    Action,
    Card,
    FixedLimit,
    Hand,
    Phase,
    PokerError,
    PotLimit,
    Rules,
    Setup,
    parse_cards,
)
from poker_rules.rules import BombPot, Rake, SevenDeuce

GAMES = {
    "no limit": (Rules(), {}),
    "pot limit, raked": (Rules(limit=PotLimit(), rake=Rake(0.05), ante=1), {}),
    "chips of five": (Rules(5, 10, smallest_chip=5, big_blind_ante=10), {}),
    "fixed limit": (Rules(limit=FixedLimit()), {}),
    "short deck": (Rules.preset("short_deck"), {}),
    "capped, with a bonus": (Rules(cap=12, bonuses=[SevenDeuce(2)]), {}),
    "consent and showdown": (Rules.preset("cash_room"), {"manual_showdown": True}),
    "two boards": (
        Rules(bomb_pot=BombPot(2, boards=2), max_runs=2),
        {"setup": Setup(bomb_pot=True)},
    ),
}


def moments(game, hands):
    """Every state of some random hands, the last included."""
    rules, options = GAMES[game]
    rng = random.Random(game)
    for _ in range(hands):
        stacks = [rng.randint(1, 15 * rules.big_blind) for _ in range(rng.choice([2, 3, 3, 6, 9]))]
        hand = Hand(rules, stacks, rng=rng, **options)
        yield hand
        while not hand.is_over:
            hand.act(rng.choice(hand.legal_actions.choices()))
            yield hand


def played(hand, *actions):
    for action in actions:
        hand.act(Action.parse(action))
    return hand


def finished(hand):
    while not hand.is_over:
        hand.act(hand.legal_actions.check_or_call)
    return hand


def chi_squared(counts, chances):
    assert set(counts) <= set(chances)
    total = sum(counts.values())
    return sum((counts[key] - total * p) ** 2 / (total * p) for key, p in chances.items())


@pytest.mark.parametrize("game", GAMES)
def test_a_sample_agrees_with_the_view_and_plays_out_in_every_phase(game):
    rng, phases = random.Random(1), set()
    for hand in moments(game, 15):
        phases.add(hand.phase)
        for seat in hand.to_act, rng.randrange(len(hand.stacks)), None:
            view = hand.view(seat)
            sample = view.sample(rng=rng)
            assert sample.view(seat) == view
            assert (sample.to_act, sample.legal_actions) == (hand.to_act, hand.legal_actions)
            finished(sample)
            held = [card for cards in sample.hole_cards for card in cards] + list(sample.burned)
            shared = {card for board in sample.boards for card in board}
            assert len({*held, *shared}) == len(held) + len(shared)
            assert all(len(cards) == 2 for cards in sample.hole_cards)
            assert min(card.rank for card in held) >= (6 if game == "short deck" else 2)
            assert sum(sample.payoffs) == -sample.rake
            assert view == hand.view(seat)
    assert game != "consent and showdown" or phases == set(Phase) - {Phase.DEALING, Phase.DISCARD}


@pytest.mark.parametrize("dealt", [0, 1, 2])
def test_a_sample_of_a_hand_dealt_by_hand_needs_no_dealer(dealt):
    hand = Hand(Rules(), [20, 20], manual_deal=True)
    for cards in ["AsKs", None][:dealt]:
        hand.deal(cards)
    if dealt == 2:
        played(hand, "call", "check")
    assert hand.phase is Phase.DEALING
    sample = finished(hand.view(0).sample(rng=1))
    assert len(sample.board) == 5
    assert not dealt or sample.hole_cards[0] == parse_cards("AsKs")


@pytest.mark.parametrize("ranges", [None, {1: "QQ+, AKs", 2: "22+"}])
@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize(
    "actions",
    [
        (),
        ("fold", "call", "check"),
        ("all in", "call", "call"),
        ("all in", "call", "call", "run once"),
    ],
    ids=["preflop", "flop", "consent", "showdown"],
)
def test_a_sample_cannot_peek(actions, seat, ranges):
    rules = Rules.preset("cash_room")
    board = "2c7d9hTc3s"
    hands = [
        Hand(rules, [9] * 3, hole_cards=holes, board=board, rng=rng, manual_showdown=True)
        for rng, holes in enumerate([["AsKs", "QhQd", "5c5d"], ["AsKs", "8h4d", "AcAd"]])
    ]
    views = [played(hand, *actions).view(seat) for hand in hands]
    assert views[0].key == views[1].key
    assert pickle.dumps(views[0]) == pickle.dumps(views[1])
    for seed in range(5):
        first, second = (finished(view.sample(rng=seed, ranges=ranges)) for view in views)
        assert (first.hole_cards, first.boards) == (second.hole_cards, second.boards)


def test_every_unseen_card_is_as_likely_as_any_other_in_each_place():
    hand = Hand(Rules(), [20] * 3, hole_cards=["AsKs", "QhQd", "5c5d"], board="2c7d9hTc3s")
    view, rng = played(hand, "fold", "call", "check").view(0), random.Random(2)
    samples = [finished(view.sample(rng=rng)) for _ in range(2350)]
    unseen = set(map(Card, range(52))) - set(parse_cards("AsKs2c7d9h"))
    places = zip(*(s.hole_cards[1] + s.hole_cards[2] + s.board[3:] for s in samples), strict=True)
    for cards in places:
        # With 46 degrees of freedom, 91 is passed once in 10,000 times.
        assert chi_squared(Counter(cards), dict.fromkeys(unseen, 1 / 47)) < 91


def test_ranges_are_drawn_in_proportion_to_the_product_of_their_weights():
    view = Hand(Rules(), [20] * 3, hole_cards={0: "AsKs"}, rng=1).view(0)
    ranges, rng = {1: "AhAd, KhKd:0.5, AsAc", 2: "AhQh, JcJd, KhQh:0.5"}, random.Random(3)
    # The viewer holds the As, and the two opponents cannot share the Ah or the Kh.
    weights = {("AhAd", "JcJd"): 4, ("AhAd", "KhQh"): 2, ("KhKd", "AhQh"): 2, ("KhKd", "JcJd"): 2}
    chances = {
        tuple(frozenset(parse_cards(cards)) for cards in deal): weight / 10
        for deal, weight in weights.items()
    }
    deals = (view.sample(rng=rng, ranges=ranges).hole_cards[1:] for _ in range(1000))
    assert chi_squared(Counter(tuple(map(frozenset, deal)) for deal in deals), chances) < 21


def test_a_range_does_not_replace_cards_that_are_known():
    view = Hand(Rules(), [20] * 2, hole_cards={0: "2s3s"}, rng=1).view(0)
    with pytest.warns(UserWarning, match="seat 0 is unused"):
        sample = view.sample(rng=1, ranges={0: "KK", 1: "AA"})
    assert sample.hole_cards[0] == parse_cards("2s3s")
    assert [card.rank for card in sample.hole_cards[1]] == [14, 14]


@pytest.mark.parametrize(
    ("ranges", "code"),
    [
        ({1: "AsAh"}, "impossible_deal"),
        ({1: "AA", 2: "AA"}, "impossible_deal"),
        ({7: "AA"}, "bad_seat"),
        (["AA"], "wrong_type"),
    ],
)
def test_ranges_that_cannot_be_dealt_are_refused(ranges, code):
    with pytest.raises(PokerError) as refusal:
        Hand(Rules(), [20] * 3, hole_cards={0: "AsKs"}).view(0).sample(ranges=ranges)
    assert refusal.value.code == code


@pytest.mark.parametrize("game", GAMES)
def test_choices_are_legal_and_lead_to_different_states(game):
    for hand in moments(game, 15):
        legal = hand.legal_actions
        choices = legal.choices([0, 0.33, 0.5, 0.5, 1, 50])
        states = {played(hand.copy(), str(action)).view().key for action in choices}
        assert len(states) == len(choices) >= bool(legal)
        if legal.can_raise:
            assert {legal.min_to, legal.max_to} <= {action.amount for action in choices}


def test_a_pot_wager_is_a_call_and_then_a_share_of_the_pot():
    hand = Hand(Rules(5, 10), [1000] * 3)
    # The call makes the pot 25.
    assert hand.legal_actions.choices([1, 2]) == [
        Action.parse(text) for text in ("fold", "call", "r 35", "r 60", "r 1000")
    ]
    legal = played(hand, "call", "call", "check").legal_actions
    wagers = [legal.pot_wager(share) for share in (0, 0.5, Fraction(2, 3), 1, 99)]
    assert wagers == [Action.bet(chips) for chips in (10, 15, 20, 30, 990)]


@pytest.mark.parametrize(
    ("stacks", "actions", "odds", "effective"),
    [
        ([100, 100, 100], [], Fraction(2, 5), 100),
        ([100, 100, 100], ["call", "call"], 0, 98),
        ([100, 100, 100], ["r 10", "fold"], Fraction(8, 21), 98),
        # All-in for 20, he can win 20 of the raise, his own 20 and the big blind.
        ([20, 100, 100], ["r 50"], Fraction(19, 42), 19),
        ([100, 500, 30], ["all in", "fold"], Fraction(28, 61), 28),
    ],
)
def test_pot_odds_and_the_effective_stack_count_only_chips_in_reach(
    stacks, actions, odds, effective
):
    hand = played(Hand(Rules(), stacks), *actions)
    view = hand.view(hand.to_act)
    assert (view.pot_odds, view.effective_stack) == (pytest.approx(float(odds)), effective)


def test_a_key_tells_apart_exactly_what_a_player_can():
    def key(mine="AsKs", his="QhQd", board="2c7d9hTc", opening="r 6", seat=0):
        hand = Hand(Rules(), [50, 50], hole_cards=[mine, his], board=board)
        return played(hand, opening, "call").view(seat).key

    assert {key(), key(mine="KsAs"), key(his="3c3d"), key(board="9h2c7dJc")} == {key()}
    others = [key(mine="AsKh"), key(board="2c7d9s"), key(opening="r 7"), key(seat=1)]
    assert len({key(), *others, key(seat=None)}) == 6


def engine_tree(hand):
    """Decisions and endings, with every amount of every wager. A free check is never folded."""
    if hand.is_over:
        return Counter(endings=1)
    nodes, legal = Counter(decisions=1), hand.legal_actions
    for action in legal:
        if not (legal.can_check and action == Action.fold()):
            branch = hand.copy()
            branch.act(action)
            nodes += engine_tree(branch)
    return nodes


def book_tree(stacks):
    """The same count for no limit with blinds of 1 and 2, from the rule book and no engine."""
    seats = range(len(stacks))

    def street(number, put_in, live, queue):
        able = [seat for seat in queue if seat in live and put_in[seat] < stacks[seat]]
        if len(live) == 1 or len(able) < 2 or number == 4:
            return Counter(endings=1)
        return turn(number, put_in, live, able, max(put_in), 2, {})

    def turn(number, put_in, live, queue, level, step, matched):
        if len(live) == 1 or not queue:
            return street(number + 1, put_in, live, seats)
        me, *rest = queue
        clockwise = [(me + gap) % len(stacks) for gap in seats[1:]]
        others = [seat for seat in clockwise if seat in live and put_in[seat] < stacks[seat]]
        if not others and put_in[me] >= level:
            return Counter(endings=1)

        def after(total, queue, level, step):
            chips = [*put_in[:me], total, *put_in[me + 1 :]]
            return turn(number, chips, live, queue, level, step, {**matched, me: level})

        nodes = Counter(decisions=1) + after(min(level, stacks[me]), rest, level, step)
        if put_in[me] < level:
            nodes += turn(number, put_in, live - {me}, rest, level, step, matched)
        reopened = me not in matched or level - matched[me] >= step
        if reopened and any(stacks[seat] > level for seat in others):
            for total in range(level + 1, stacks[me] + 1):
                if total - level >= step or total == stacks[me]:
                    nodes += after(total, others, total, max(step, total - level))
        return nodes

    if len(stacks) == 2:
        return turn(0, [2, 1], {0, 1}, [1, 0], 2, 2, {})
    return turn(0, [1, 2] + [0] * len(seats[2:]), set(seats), [*seats[2:], 0, 1], 2, 2, {})


@pytest.mark.parametrize(
    "stacks", [[3, 3], [8, 8], [5, 9], [5, 5, 5], [3, 6, 7], [7, 5, 7], [5, 3, 4, 5]], ids=str
)
def test_a_no_limit_tree_has_the_nodes_that_the_rule_book_gives(stacks):
    assert engine_tree(Hand(Rules(), stacks, rng=1)) == book_tree(stacks)


def test_the_heads_up_limit_tree_has_the_nodes_that_arithmetic_gives():
    # Capped at four bets, the first round has 8 decisions, 7 folds and 7 ways on. Each later one
    # has 10 decisions, 8 folds and 9 ways on.
    rounds = 7 + 7 * 9 + 7 * 9 * 9
    hand = Hand(Rules(limit=FixedLimit(uncapped_heads_up=False)), [100, 100], rng=1)
    assert engine_tree(hand) == {"decisions": 8 + 10 * rounds, "endings": 7 + 8 * rounds + 7 * 9**3}
