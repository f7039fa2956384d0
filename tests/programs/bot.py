"""Bots, as a user would write them: one that works out its odds, one that searches, and a match."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass

from poker_rules import Action, Card, Category, Hand, Rules, View, evaluate, evaluate_many
from poker_rules.bots import Bot, BotError, HandBatch, MatchResult, always_call, bot_rng, play_match
from poker_rules.odds import Range, category_chances, equity, expected_payoffs, outs

LOOSE = Range("22+, Ax, K2s+, K8o+, Q8+, J8+, T9s-54s:0.5")
SHORT_STACKS = Hand(Rules(1, 2), [4, 4], rng=1)


def odds_bot(view: View) -> Action:
    """Bet when ahead of a loose range, and call when the pot offers the price."""
    legal = view.legal_actions
    share = equity([view.cards, LOOSE], view.board, trials=100, rng=bot_rng()).equities[0]
    if share > 0.6 and legal.can_raise:
        return legal.bet_or_raise(min(legal.max_to, max(legal.min_to, view.total_pot)))
    return legal.check_or_call if share >= view.pot_odds else legal.check_or_fold


@dataclass(frozen=True)
class Searcher:
    """Play each choice out in the same sampled hands, and take the one that wins most."""

    samples: int
    opponents: Range = LOOSE

    def __call__(self, view: View) -> Action:
        ranges = {seat: self.opponents for seat in view.live if seat != view.seat}
        winnings: Counter[Action] = Counter()
        for _ in range(self.samples):
            sample = view.sample(rng=bot_rng(), ranges=ranges)
            for action in view.legal_actions.choices([1]):
                hand = sample.copy()
                hand.act(action)
                while not hand.is_over:
                    hand.act(hand.legal_actions.check_or_call)
                winnings[action] += hand.payoffs[view.seat]
        return winnings.most_common(1)[0][0]


def information_sets(hand: Hand) -> set[Hashable]:
    """The decisions in the betting tree under a hand."""
    if hand.to_act is None:
        return set()
    found = {hand.view(hand.to_act).key}
    for action in hand.legal_actions.choices([]):
        child = hand.copy()
        child.act(action)
        found |= information_sets(child)
    return found


def river_decision(cards: str) -> Action:
    """What the searcher does when a player who holds only queens moves in on the river."""
    hand = Hand(Rules(1, 2), [50, 50], hole_cards=["QcQd", cards], board="2c 7d 9h Js 3s")
    for _ in range(6):
        hand.act(hand.legal_actions.check_or_call)
    hand.act(Action.all_in())
    return Searcher(3, Range("QQ"))(hand.view(1))


def flush_draw() -> tuple[tuple[Card, ...], float, float]:
    """A draw's outs against a set, its chance of a flush, and what moving in with it is worth."""
    hand = Hand(Rules(1, 2), [44, 44], hole_cards=["AhKh", "7c7d"], board="2h 7h 9c Js", rng=1)
    for _ in range(4):
        hand.act(hand.legal_actions.check_or_call)
    mine, theirs = hand.hole_cards
    helpful = outs(mine, hand.board, against=[theirs])
    flush = category_chances(mine, hand.board)[Category.FLUSH]
    hand.act(Action.all_in())
    hand.act(Action.call())
    return helpful, flush, expected_payoffs(hand)[0]


def ranks_agree(deals: int) -> bool:
    hands = [Hand(Rules(), [1, 1], rng=seed) for seed in range(deals)]
    sevens = [hand.hole_cards[0] + hand.board for hand in hands]
    ranks = evaluate_many(bytes(int(card) for cards in sevens for card in cards))
    return list(ranks) == [int(evaluate(cards)) for cards in sevens]


def blinds_stolen(steps: int) -> int:
    """What the small blind wins at ten tables by raising a big blind who always folds."""
    batch, won = HandBatch(Rules(1, 2), [range(20, 201), 200], size=10, rng=1), 0
    for _ in range(steps):
        turns = zip(batch.to_act, batch.min_to, strict=True)
        batch.step([least if seat == 1 else -1 for seat, least in turns])
        won += sum(batch.payoffs[slot, 1] for slot in range(len(batch)))
    return won


def match(hands: int) -> MatchResult:
    bots: dict[str, Bot] = {"odds": odds_bot, "search": Searcher(2), "caller": always_call}
    return play_match(bots, hands, rules=Rules(1, 2), stacks=40, duplicate=True, rng=1)


def first_fault() -> BotError | None:
    try:
        play_match([always_call, lambda view: Action.bet(1)], rng=1)
    except BotError as error:
        return error
    return None


def main() -> None:
    print(len(information_sets(SHORT_STACKS)), "information sets")
    print(river_decision("AsAh"), river_decision("TsTh"), flush_draw(), ranks_agree(10))
    print(blinds_stolen(100))
    print(match(300))
    if fault := first_fault():
        print(fault, fault.hand.to_act, fault.retry(odds_bot))


if __name__ == "__main__":
    main()
