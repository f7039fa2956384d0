"""What must hold of every deal. Each function plays one and asserts it."""

import copy
import pickle
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from poker_rules import Action, Hand, IllegalActionError, Phase, Setup, Table, evaluate
from poker_rules.hand import (
    Acted,
    BetReturned,
    BoardDealt,
    Discarded,
    Forfeited,
    HoleCardsDealt,
    Mucked,
    Posted,
    RunsChosen,
    Shown,
)
from tests.oracles.referee import Referee, turn_of
from tests.strategies import PLUGINS, SELDOM, pick_action, pick_stack, play_one_step

from .helpers import cards_in, events, state

#: Far more decisions than the deepest stacks allow, at one small raise each.
ENDLESS = 2000
DEAD = "dead_blind", "big_blind_ante", "button_ante"


def played(deal, at_each_turn=lambda hand: None):
    """The finished hand and its moves: actions, and the seats of forfeits."""
    pick, hand, moves = random.Random(deal.seed).choice, deal.hand(), []
    while not hand.is_over:
        assert len(moves) < ENDLESS
        at_each_turn(hand)
        moves.append(play_one_step(pick, hand))
    return hand, moves


def make(hand, move):
    if isinstance(move, Action):
        hand.act(move)
    else:
        hand.forfeit(move)


def replayed(hand, moves):
    for move in moves:
        make(hand, move)
    return hand


def board_in_dealing_order(hand):
    return [card for dealt in events(hand, BoardDealt) for card in dealt.cards]


def dealt(hand):
    """Each seat's cards, its discards included."""
    return {event.seat: event.cards for event in events(hand, HoleCardsDealt)}


def discards(hand):
    return {event.seat: event.cards for event in events(hand, Discarded)}


def check_chips(hand):
    in_pots = 0 if hand.is_over else sum(pot.amount for pot in hand.pots)
    house = hand.rake + sum(hand.accounts.values())
    assert sum(hand.stacks) + sum(hand.bets) + in_pots + house == sum(hand.starting_stacks)
    assert min(hand.stacks + hand.bets) >= 0
    assert hand.total_pot == sum(hand.bets) + sum(pot.amount for pot in hand.pots)


def check_cards(hand):
    cards = [*sum(hand.hole_cards, hand.burned), *board_in_dealing_order(hand)]
    cards += sum(discards(hand).values(), ())
    assert len(set(cards)) == len(cards)
    assert set(cards) <= set(hand.rules.ranking.deck)


def check_risks(hand):
    """The blinds of a hand that was killed before it could act are dead money too."""
    staked, dead = Counter(), sum(dict(hand.setup.splash).values())
    for event in hand.events:
        if isinstance(event, Posted) and event.kind in DEAD:
            dead += event.amount
        elif isinstance(event, Posted | Acted):
            staked[event.seat] += event.chips if isinstance(event, Acted) else event.amount
        elif isinstance(event, BetReturned):
            staked[event.seat] -= event.amount
    killed = {event.seat for event in events(hand, Forfeited)}
    for seat, start in enumerate(hand.starting_stacks):
        won = sum(pot.awards.get(seat, 0) for pot in hand.pots)
        reach = [
            stake if other in killed else min(stake, staked[seat])
            for other, stake in staked.items()
        ]
        assert won <= dead + sum(reach)
        assert hand.bonuses[seat] - hand.payoffs[seat] <= min(start, hand.rules.cap or start)


def check_turn_against(referee):
    """The referee knows nothing of restrictions, which here only ever close wagers."""
    hand, ruled = referee.hand, referee.listen().turn()
    if hand.phase is Phase.DISCARD:
        waiting = [seat for seat in referee.live if seat not in discards(hand)]
        assert (hand.to_act, hand.shown) == (waiting[0], ())
        assert len(hand.board) == {"preflop": 0, "flop": 3}[hand.variant.discard_street]
    elif hand.rules.restrictions and ruled and not hand.legal_actions.can_raise:
        assert turn_of(hand) == ruled._replace(bounds=None)
    else:
        assert turn_of(hand) == ruled


def check_result_against(referee):
    hand = referee.listen().hand
    pots = [(chips, tuple(sorted(seats))) for chips, seats in referee.pots()]
    assert [(pot.amount, pot.eligible) for pot in hand.pots] == pots
    assert hand.stacks == referee.final_stacks()


def chips_and_cards_are_conserved_and_the_hand_ends(deal):
    hand, _ = played(deal, check_chips)
    check_chips(hand)
    check_cards(hand)
    assert sum(hand.payoffs) == -hand.rake - sum(hand.accounts.values())
    assert sum(hand.bonuses) == 0
    for pot in hand.pots:
        won = pot.amount - pot.rake - pot.drop
        assert sum(pot.awards.values()) == sum(share.amount for share in pot.shares) == won


def each_share_names_five_cards_that_the_game_allows(deal):
    hand, _ = played(deal)
    referee = Referee(hand)
    for share in (share for pot in hand.pots for share in pot.shares if share.rank):
        board = hand.boards[share.board]
        assert set(share.best_five) in map(set, referee.fives(share.seat, board))
        if share.half == "low":
            ranks = [1 if card.rank == 14 else card.rank for card in share.best_five]
            assert sorted(ranks, reverse=True) == referee.low(share.seat, board)
        else:
            rank = evaluate(share.best_five, ranking=deal.rules.ranking)
            assert share.rank == rank == referee.high(share.seat, board)


def a_view_holds_no_hidden_card_and_its_sample_plays_to_the_end(deal):
    pick = random.Random(deal.seed).choice
    moves = played(deal)[1]
    hand = replayed(deal.hand(), moves[: pick(range(len(moves) + 1))])
    seat = pick([*dealt(hand), None])
    view = hand.view(seat)
    known = {*dealt(hand).get(seat, ()), *board_in_dealing_order(hand)}
    assert cards_in(view) <= known.union(*(shown.cards for shown in hand.shown))
    sample = view.sample(rng=deal.seed)
    assert (sample.view(seat), sample.view(seat).key) == (view, view.key)
    while not sample.is_over:
        play_one_step(pick, sample)
    check_chips(sample)
    check_cards(sample)


def nobody_wins_more_from_an_opponent_than_they_risked(deal):
    check_risks(played(deal)[0])


def every_turn_pot_and_payment_is_the_referees(deal):
    pick, hand = random.Random(deal.seed).choice, deal.hand()
    referee = Referee(hand)
    for _ in range(ENDLESS):
        if hand.is_over:
            return check_result_against(referee)
        check_turn_against(referee)
        play_one_step(pick, hand)
    raise AssertionError("the hand does not end")


def the_automatic_showdown_goes_in_order_and_mucks_no_winner(deal):
    pick, hand = random.Random(deal.seed).choice, replace(deal, manual_showdown=False).hand()
    while not hand.is_over:
        hand.act(pick_action(pick, hand.legal_actions))
    referee = Referee(hand)
    if len(referee.live) > 1:
        order = [event.seat for event in events(hand, Shown | Mucked)]
        assert order[: len(referee.live)] == referee.show_order()
    referee.mucked.clear()
    assert hand.stacks == referee.final_stacks()


def candidates(hand):
    legal = hand.legal_actions
    all_in = hand.stacks[hand.to_act] + hand.bets[hand.to_act]
    edges = {0, max(hand.bets), legal.min_to, legal.min_to + legal.step, legal.max_to, all_in}
    amounts = {edge + off for edge in edges for off in (-1, 0, 1)}
    yield from (kind(to) for kind in (Action.bet, Action.raise_to) for to in amounts)
    yield from map(Action.run, (1, 2, 3, 4))
    yield from (Action.fold(), Action.check(), Action.call(), Action.show(), Action.muck())
    cards = (*dealt(hand)[hand.to_act], *hand.board[:1])
    yield from (Action.discard(cards[-count:]) for count in (1, 2, 3))


def accepts(hand, action):
    try:
        hand.act(action)
    except IllegalActionError:
        return False
    return True


def the_actions_listed_are_those_accepted_and_a_refusal_changes_nothing(deal):
    def probe(hand):
        legal, before = hand.legal_actions, state(hand)
        listed = set(legal)
        assert len(listed) == len(legal)
        assert legal.default in listed
        for action in candidates(hand):
            assert (action in legal) == (action in listed)
            assert accepts(hand.copy() if action in listed else hand, action) == (action in listed)
        assert accepts(hand.copy(), Action.all_in()) == (Action.all_in() in legal)
        assert state(hand) == before

    assert state(played(deal, probe)[0]) == state(played(deal)[0])


def a_copy_is_independent_and_exact(deal):
    finished, moves = played(deal)
    pick = random.Random(deal.seed).choice
    cut = pick(range(len(moves) + 1))
    hand = replayed(deal.hand(), moves[:cut])
    before = state(hand)
    for twin in hand.copy(), copy.deepcopy(hand), pickle.loads(pickle.dumps(hand)):
        assert state(twin) == before
        stray = twin.copy()
        while not stray.is_over:
            play_one_step(pick, stray)
        assert state(replayed(twin, moves[cut:])) == state(finished)
    assert state(hand) == before


def renaming_the_suits_changes_no_result(deal):
    hand, moves = played(deal)
    suits = str.maketrans("cdhs", "".join(random.Random(deal.seed).sample("cdhs", 4)))

    def renamed(cards):
        return " ".join(map(str, cards)).translate(suits)

    holes = {seat: renamed(cards) for seat, cards in dealt(hand).items()}
    moves = [Action.discard(renamed(m.cards)) if getattr(m, "cards", ()) else m for m in moves]
    board = renamed(board_in_dealing_order(hand))
    twin = replayed(replace(deal, hole_cards=holes, board=board).hand(), moves)
    assert (twin.pots, twin.payoffs) == (hand.pots, hand.payoffs)


def rotating_the_seats_changes_no_result(deal):
    hand, moves = played(deal)
    size, setup = len(deal.stacks), deal.setup or Setup()
    shift = 1 + deal.seed % (size - 1)

    def moved(seat):
        return (seat + shift) % size

    def rotated(by_seat):
        return by_seat[-shift:] + by_seat[:-shift]

    setup = replace(
        setup,
        absent=[moved(seat) for seat in setup.absent],
        posts=[replace(post, seat=moved(post.seat)) for post in setup.posts],
        straddles=[
            moved(each) if isinstance(each, int) else (moved(each[0]), each[1])
            for each in setup.straddles
        ],
    )
    holes = deal.hole_cards and {moved(seat): cards for seat, cards in deal.hole_cards.items()}
    twin = replace(
        deal, stacks=rotated(deal.stacks), button=moved(deal.button), setup=setup, hole_cards=holes
    )
    moves = [move if isinstance(move, Action) else moved(move) for move in moves]
    twin = replayed(twin.hand(), moves)
    assert (twin.hole_cards, twin.payoffs) == (rotated(hand.hole_cards), rotated(hand.payoffs))


def dealing_the_same_cards_by_hand_gives_the_same_hand(deal):
    pick, hand = random.Random(deal.seed).choice, replace(deal, manual_showdown=False).hand()
    while not hand.is_over:
        hand.act(pick_action(pick, hand.legal_actions))
    needed = hand.variant.cards_needed(len(dealt(hand)), deal.rules.max_runs)
    if hand.variant.hole_cards > 2 and needed > len(deal.rules.ranking.deck):
        return  # dealing these games by hand burns no card, and so may allow another run
    twin = Hand(deal.rules, deal.stacks, button=deal.button, setup=deal.setup, manual_deal=True)
    while twin.deal_to is not None:
        twin.deal(dealt(hand)[twin.deal_to])
    for event in events(hand, BoardDealt | Acted | RunsChosen | Discarded):
        if isinstance(event, BoardDealt):
            twin.deal(event.cards)
        elif isinstance(event, Discarded):
            twin.act(Action.discard(event.cards))
        else:
            twin.act(event.action if isinstance(event, Acted) else Action.run(event.runs))
    assert twin.events == hand.events


def unknown_cards_and_forfeits_between_streets_still_end_as_the_referee_rules(deal):
    source = random.Random(deal.seed)
    pick, deck = source.choice, list(deal.rules.ranking.deck)
    source.shuffle(deck)
    options = {"button": deal.button, "setup": deal.setup, "manual_showdown": deal.manual_showdown}
    hand = Hand(deal.rules, deal.stacks, manual_deal=True, **options)
    holes, count = {}, hand.variant.hole_cards
    while hand.deal_to is not None:
        cards = holes[hand.deal_to] = [deck.pop() for _ in range(count)]
        hand.deal(pick((cards, None, [cards[0]] + [None] * (count - 1))))
    while not hand.is_over:
        if hand.cards_due and pick(SELDOM):
            with suppress(IllegalActionError):
                hand.forfeit(pick(hand.live))
        elif hand.cards_due:
            hand.deal([deck.pop() for _ in range(hand.cards_due)])
        elif hand.phase is Phase.SHOWDOWN and not pick(SELDOM):
            kept = [c for c in holes[hand.to_act] if c not in discards(hand).get(hand.to_act, ())]
            hand.act(Action.show(kept[: hand.variant.kept]))
        else:
            play_one_step(pick, hand)
        check_chips(hand)
    check_cards(hand)
    check_result_against(Referee(hand))
    held = count * len(holes) - hand.variant.discards * len(discards(hand))
    assert str(hand).count("??") == held - sum(map(len, hand.view().hole_cards))


def a_restored_table_plays_on_as_the_referee_rules(deal):
    """One table plays straight on; its twin is saved and restored every few actions."""
    rules, pick = deal.rules, random.Random(deal.seed).choice
    players = [(f"p{seat}", chips) for seat, chips in enumerate(deal.stacks) if chips][:5]
    tables = [Table(rules, len(players), button=0, rng=deal.seed) for _ in range(2)]

    def both(method, *arguments, **options):
        if pick(range(6)) == 0:
            tables[1] = Table.from_json(tables[1].to_json(), plugins=PLUGINS)
        plain, restored = (getattr(table, method)(*arguments, **options) for table in tables)
        assert plain == restored

    table, bought = tables[0], sum(chips for _, chips in players)
    for name, chips in players:
        both("sit", name, chips)
    for _ in range(3):
        if rules.straddle and pick((False, True)):
            both("straddle", pick(players)[0])
        both("start_hand", board=deal.board, bomb_pot=bool(rules.bomb_pot) and pick(SELDOM))
        referee = Referee(table.hand)
        while table.hand.phase is not Phase.OVER:
            check_turn_against(referee)
            both("act", table.to_act, pick_action(pick, table.hand.legal_actions))
            check_chips(table.hand)
        check_cards(table.hand)
        check_risks(table.hand)
        check_result_against(referee)
        assert sum(table.stacks.values()) + table.rake + sum(table.accounts.values()) == bought
        assert tables[1].stacks == table.stacks
        for name in [name for name, chips in table.stacks.items() if not chips]:
            chips = pick_stack(pick, rules.big_blind or rules.smallest_bet)
            both("add_chips", name, chips)
            bought += chips
        if not table.can_start_hand:
            break


OF_A_HAND = (
    chips_and_cards_are_conserved_and_the_hand_ends,
    nobody_wins_more_from_an_opponent_than_they_risked,
    every_turn_pot_and_payment_is_the_referees,
    each_share_names_five_cards_that_the_game_allows,
    a_view_holds_no_hidden_card_and_its_sample_plays_to_the_end,
    the_automatic_showdown_goes_in_order_and_mucks_no_winner,
    the_actions_listed_are_those_accepted_and_a_refusal_changes_nothing,
    a_copy_is_independent_and_exact,
    renaming_the_suits_changes_no_result,
    rotating_the_seats_changes_no_result,
    dealing_the_same_cards_by_hand_gives_the_same_hand,
    unknown_cards_and_forfeits_between_streets_still_end_as_the_referee_rules,
)
