"""A card room's rule sheet and a dealer's-choice night, as a user would write them."""

from collections.abc import Iterator
from dataclasses import dataclass

from poker_rules import NoLimit, PotLimit, Rules, Table
from poker_rules.rules import (
    BettingLimit,
    Outcome,
    Seating,
    TableFacts,
    TableRule,
    Transfer,
    Variant,
)
from poker_rules.validation import RulesReport, check_rules

SHEET = """
small_blind = 2
big_blind = 4
limit = "fixed_limit"
betting.chop = true
rake = { rate = 0.1, step = 10, cap = 5, short_caps = [[5, 3], [3, 1]] }
seating = { button = "dead", entry = "post", buy_button = true, max_players = 9, min_buy_in = 40 }
drops = [{ kind = "jackpot", amount = 1, at = [15, 30] }]
table_rules = ["kill", "bad_beat", "no_ratholing", { kind = "first_quads", prize = 100 }]
"""


@dataclass(frozen=True)
class FirstQuads(TableRule):
    """A promotion of the room's own."""

    prize: int

    def after_hand(
        self, state: dict[str, object], table: TableFacts, outcome: Outcome
    ) -> Iterator[Transfer]:
        for seat in outcome.shown:
            is_quads = any(rank.category.name == "FOUR_OF_A_KIND" for rank in outcome.ranks[seat])
            if is_quads and not state:
                state["won_by"] = outcome.names[seat]
                yield Transfer("promotions", seat, self.prize)

    def __str__(self) -> str:
        return f"The night's first four of a kind wins {self.prize}."


def room() -> Rules:
    return Rules.from_toml(SHEET, plugins={"first_quads": FirstQuads})


def the_jackpot_is_never_overdrawn(table: Table) -> bool:
    return table.accounts.get("jackpot", 0) >= 0


def check(hands: int) -> RulesReport:
    claims = [the_jackpot_is_never_overdrawn]
    return check_rules(room(), predicates=claims, hands=hands, strict=True)


CHOICES: dict[str, tuple[Variant, BettingLimit]] = {
    "ann": (Variant(4, must_play=2, low=8), PotLimit()),
    "bob": (Variant(3, discards=1, discard_street="flop"), NoLimit()),
    "cy": (Variant(5, must_play=2, boards=2), PotLimit()),
    "di": (Variant(), NoLimit()),
}


def dealers_choice() -> tuple[Table, list[str]]:
    """Each player in turn has the button and names the game. The server restarts every hand."""
    table = Table(Rules(1, 2, seating=Seating(max_players=6)), button=0, rng=7)
    for name in CHOICES:
        table.sit(name, 200)
    games = []
    for variant, limit in CHOICES.values():
        table.rules = table.rules.replace(variant=variant, limit=limit)
        table.start_hand()
        table = Table.from_json(table.to_json())
        while player := table.to_act:
            table.act(player, table.view(player).legal_actions.check_or_call)
        if hand := table.view().hand:
            games.append(f"{table.names[hand.button]}: {hand.variant.name}")
    return table, games


def main() -> None:
    print(room().describe(), check(1000), sep="\n")
    table, games = dealers_choice()
    print(*games, *table.settlements(), sep="\n")


if __name__ == "__main__":
    main()
