"""What the rules allow, but their author probably did not mean."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement, cycle, groupby, pairwise
from typing import TypeAlias

from ...cards import Category, HandRank, Ranking, ShortDeck, StandardRanking, evaluate, parse_cards
from ...cards._internal import spell
from ...hand import Event, Hand, IllegalActionError, Phase, Shown
from ...hand._internal import betting_round, full_raise
from ...rules import Rules, Street
from ...rules._internal import deck_of, evaluator_of, limit_name
from ._judge import Cards
from ._scenario import usual_bet

#: The name of a check, and what it has to say.
Slip: TypeAlias = tuple[str, str]

#: A fee may well swallow a tiny pot, but not one of this many bets.
_LARGE_POT = 20


def in_stakes(rules: Rules) -> Iterator[Slip]:
    if rules.cap and rules.smallest_bet > rules.cap:
        yield _above_cap(rules.smallest_bet, rules.cap)
    most = rules.seating.max_buy_in
    bomb = rules.bomb_pot.ante if rules.bomb_pot else 0
    for name, ante in ("a bomb pot's ante", bomb), ("the ante", rules.ante):
        if most and ante > most:
            message = f"{name} of {ante} is more than the largest buy-in of {most}"
            yield "ante_above_buy_in", f"{message}, so it puts every newcomer all-in"


def in_ranking(rules: Rules) -> Iterator[Slip]:
    if isinstance(rules.ranking, StandardRanking | ShortDeck):
        return
    name, order = type(rules.ranking).__name__, _categories(rules)
    usual: list[Ranking] = [StandardRanking(), ShortDeck(), ShortDeck(trips_beat_straight=True)]
    orders = (_categories(Rules(ranking=ranking)) for ranking in usual)
    if not any(order == [each for each in known if each in order] for known in orders):
        words = " < ".join(category.name.lower().replace("_", " ") for category in order)
        yield "unusual_ranking", f"{name} orders hands as no usual game does: {words}"
    elif pair := next(_misordered(rules), None):
        yield "unusual_ranking", f"by {name}, {spell(pair[1])} does not beat {spell(pair[0])}"


def _misordered(rules: Rules) -> Iterator[tuple[Cards, Cards]]:
    """Two hands of one category, the usually better one second, that are not ranked so."""
    suits, deck = cycle("cdhs"), set(deck_of(rules))
    hands: dict[HandRank, tuple[HandRank, Cards]] = {}
    for ranks in combinations_with_replacement("23456789TJQKA", 5):
        for suited in range(0 if len({*ranks}) == 1 else 1 + (len({*ranks}) == 5)):
            five = parse_cards([rank + ("s" if suited else next(suits)) for rank in ranks])
            if deck.issuperset(five):
                usual, own = evaluate(five), evaluate(five, ranking=rules.ranking)
                if usual.category is own.category:
                    hands[usual] = own, five
    for (worse, five), (better, other) in pairwise(hands[rank] for rank in sorted(hands)):
        if worse.category is better.category and worse >= better:
            yield five, other


def _categories(rules: Rules) -> list[Category]:
    """From the weakest hand up."""
    return [kind for kind, _ in groupby(rank.category for rank in evaluator_of(rules).ranks[1:])]


def _above_cap(least: int, cap: int) -> Slip:
    message = f"the minimum bet of {least} is more than the cap of {cap}"
    return "min_bet_above_cap", f"{message}, so every bet is all-in"


class BettingWatch:
    """Is shown each turn of one hand."""

    def __init__(self) -> None:
        #: The street, and the least that a full wager was to when one was last open on it.
        self.last: tuple[Street, int] | None = None

    def slips(self, hand: Hand) -> Iterator[Slip]:
        if hand.phase is not Phase.BETTING:
            return
        rules, street, legal = hand.rules, hand.street, hand.legal_actions
        if not legal.can_raise:
            if not (legal.can_check or legal.can_call):
                yield "must_fold", f"the restrictions leave seat {hand.to_act} nothing but a fold"
            if not any(hand.bets) and _refusal_of_a_bet(hand) is IllegalActionError.Code.CAPPED:
                name = limit_name(rules.limit)
                yield "nobody_can_bet", f"{name} allows no bet at all on the {street}"
            return
        round = betting_round(hand)
        least = round.bet + full_raise(hand)
        if rules.cap and least > rules.cap and not round.bet:
            yield _above_cap(least, rules.cap)
        after_all_in = any(move.all_in and move.to == round.bet for move in round.actions)
        if after_all_in and self.last and self.last[0] is street and least < self.last[1]:
            message = f"a full raise was to {self.last[1]}, and after an all-in for {round.bet}"
            yield "short_all_in_lowers_raise", f"{message} it is to only {least}"
        self.last = street, least


def _refusal_of_a_bet(hand: Hand) -> object:
    try:
        hand.copy().act(hand.legal_actions.bet_or_raise(hand.rules.smallest_bet))
    except IllegalActionError as error:
        return error.code
    return None


def in_result(hand: Hand) -> Iterator[Slip]:
    pots = hand.pots if hand.rules.rake or hand.rules.drops else ()
    whole, taken = sum(pot.amount for pot in pots), sum(pot.rake + pot.drop for pot in pots)
    if taken == whole >= _LARGE_POT * usual_bet(hand.rules):
        yield "house_takes_all", f"the house takes all of a pot of {whole}, and the winner nothing"
    chip = hand.rules.smallest_chip
    if chip > 1 and not any(stack % chip for stack in hand.starting_stacks):
        yield from in_payments(hand.events, chip)


def in_payments(events: Iterable[Event], chip: int) -> Iterator[Slip]:
    """The first amount that breaks a chip, where all stacks were in whole chips before."""
    for event in events:
        if getattr(event, "amount", 0) % chip:
            yield "not_in_chips", f"chips of {chip} cannot make this payment: {event}"
            return


def given_away(events: Iterable[Event], twins: Iterable[Event]) -> Iterator[Slip]:
    """Compare a hand with its twin, in which those who never showed held other cards."""
    seen, other = ([event.seen_by(None) for event in each] for each in (events, twins))
    if shows(seen) == shows(other):
        for event, twin in zip(seen, other, strict=False):
            if event != twin:
                yield gives_away(f'"{event if hasattr(event, "amount") else twin}"')
                return


def gives_away(what: str) -> Slip:
    message = f"{what} depends on cards that were never shown, and so tells of them"
    return "gives_away_cards", f"{message}; Transfer(..., show=True) turns up the payee's"


def shows(events: Iterable[Event]) -> list[tuple[int, Cards]]:
    return [(event.seat, event.cards) for event in events if isinstance(event, Shown)]
