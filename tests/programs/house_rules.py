"""A club's house rules, as a user would write them: options, plug-ins, a check and a ruling."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from poker_rules import Action, Card, Category, Hand, NoLimit, PotLimit, Rules, RulesError, Street
from poker_rules.dealer import Chips, Ruling, rule_on
from poker_rules.rules import (
    BettingRound,
    Conflict,
    Outcome,
    Rake,
    Seating,
    StandardRanking,
    Straddle,
    Transfer,
)
from poker_rules.validation import RulesReport, check_rules


@dataclass(frozen=True)
class PotLimitUntil:
    """Pot limit before one street, and no limit from there on."""

    street: str

    def bounds(self, round: BettingRound) -> tuple[int, int | None] | None:
        streets = list(Street)
        early = streets.index(round.street) < streets.index(Street(self.street))
        return (PotLimit() if early else NoLimit()).bounds(round)

    def effect(self, round: BettingRound, to: int) -> tuple[bool, int]:
        return NoLimit().effect(round, to)

    def __str__(self) -> str:
        return f"Pot limit until the {self.street}, and then no limit."


@dataclass(frozen=True)
class Piquet:
    """Sevens and up, where a flush beats four of a kind."""

    deck = tuple(card for card in StandardRanking().deck if card.rank >= 7)

    def judge(self, cards: Sequence[Card]) -> tuple[Category, tuple[int, ...]]:
        category, (_, *ranks) = StandardRanking().judge(cards)
        if category is Category.FLUSH:
            return category, (Category.FOUR_OF_A_KIND, 1, *ranks)
        return category, (category, 0, *ranks)


@dataclass(frozen=True)
class AcesCracked:
    """The winners console a player whose aces lose at the showdown."""

    amount: int

    def transfers(self, outcome: Outcome) -> Iterator[Transfer]:
        left = list(outcome.stacks)
        for seat in outcome.showdown:
            aces = all(card.rank == 14 for card in outcome.hole_cards[seat])
            if aces and seat not in outcome.winners:
                for winner in outcome.winners:
                    paid = min(self.amount, left[winner])
                    left[winner] -= paid
                    yield Transfer(winner, seat, paid, show=True)

    def conflicts(self, rules: Rules) -> Iterator[Conflict]:
        if self.amount % rules.smallest_chip:
            message = f"{self.amount} cannot be made from chips of {rules.smallest_chip}"
            yield Conflict("bonuses", RulesError.Code.NOT_A_MULTIPLE, message, "round it")


PLUGINS = {"mixed": PotLimitUntil, "piquet": Piquet, "aces_cracked": AcesCracked}

CLUB = Rules(
    small_blind=25,
    big_blind=50,
    smallest_chip=25,
    cap=5000,
    limit=PotLimitUntil("turn"),
    ranking=Piquet(),
    bonuses=[AcesCracked(500)],
    straddle=Straddle(position="button"),
    rake=Rake(0.05, cap=100),
    seating=Seating(max_players=6),
)

FILE = """
small_blind = 25
big_blind = 50
smallest_chip = 25
cap = 5000
ranking = "piquet"
limit = { kind = "mixed", street = "turn" }
bonuses = [{ kind = "aces_cracked", amount = 500 }]
straddle = { position = "button" }
rake = { rate = 0.05, cap = 100 }
seating = { max_players = 6 }
"""


def from_file() -> Rules:
    return Rules.from_toml(FILE, plugins=PLUGINS)


def conflicts() -> dict[str, RulesError.Code]:
    try:
        CLUB.replace(small_blind=100, bonuses=[AcesCracked(30)])
    except RulesError as error:
        return {conflict.field: conflict.code for conflict in error.conflicts}
    return {}


def nobody_loses_over_the_cap(hand: Hand) -> bool:
    return min(hand.payoffs) >= -5000


def bonuses_are_never_paid(hand: Hand) -> bool:
    return not any(hand.bonuses)


def check(hands: int) -> RulesReport:
    claims = [nobody_loses_over_the_cap, bonuses_are_never_paid]
    return check_rules(CLUB, predicates=claims, hands=hands)


def disputed_hand() -> tuple[Hand, list[Ruling]]:
    """Aces lose to a flush, played from what the players said and pushed."""
    hand = Hand(CLUB, [2000, 2000], hole_cards=["AsAd", "Kh7h"], board="Ah 9h Ac Qh 8c")
    rulings: list[Ruling] = []
    for motions in ["raise", Chips(1000)], [Chips(500)]:
        rulings.append(rule_on(hand, *motions))
        hand.act(rulings[-1].action or Action.fold())
    while not hand.is_over:
        hand.act(hand.legal_actions.check_or_call)
    return hand, rulings


def main() -> None:
    print(from_file().describe(compared_to=Rules(25, 50)), conflicts(), sep="\n")
    report = check(200)
    print(report)
    for failure in report.failures:
        print(failure.check, failure.replay().bonuses, failure.source, sep="\n")
    hand, rulings = disputed_hand()
    print(*rulings, hand.payoffs, sep="\n")


if __name__ == "__main__":
    main()
