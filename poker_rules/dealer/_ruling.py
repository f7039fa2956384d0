"""What the dealer answers."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Literal, final

from ..hand import Action


@final
@dataclass(frozen=True, slots=True)
class Choice:
    """One way for the turn to end, and how the chips in front of the player are put right."""

    #: It is legal in the hand as it stands.
    action: Action
    _: KW_ONLY
    #: The chips that go back to the player.
    returned: int = 0
    #: The chips that they must still put out.
    owed: int = 0
    #: The chips of an undercall that they lose by folding, beyond their earlier bet.
    forfeited: int = 0

    def __str__(self) -> str:
        sums = (self.returned, "back"), (self.owed, "owed"), (self.forfeited, "forfeited")
        notes = ", ".join(f"{chips} {fate}" for chips, fate in sums if chips)
        return f"{self.action} ({notes})" if notes else str(self.action)


@final
@dataclass(frozen=True, slots=True, kw_only=True)
class Ruling:
    """What a player is held to, and why; or who must choose, and among what."""

    #: One, if the rules settle it. Where any wager is open, the least and the most are listed.
    choices: tuple[Choice, ...]
    #: Who chooses; ``None`` if there is nothing to choose.
    decided_by: Literal["floor", "player"] | None
    #: Why, as a dealer would put it. The wording may change between releases.
    reason: str
    #: The book and the rule's number, such as ``"TDA 2024 rule 45-A"``.
    rule: str

    @property
    def action(self) -> Action | None:
        """The binding action; ``None`` while the floor or the player has still to choose."""
        return None if self.decided_by else self.choices[0].action

    @property
    def returned(self) -> int:
        """The chips that go back to the player, whichever choice is made."""
        return min(choice.returned for choice in self.choices)

    @property
    def owed(self) -> int:
        """The chips that they must still put out, whichever choice is made."""
        return min(choice.owed for choice in self.choices)

    def __str__(self) -> str:
        outcome = " or ".join(map(str, self.choices))
        if self.decided_by:
            outcome = f"the {self.decided_by} chooses: {outcome}"
        return f"{outcome[0].upper()}{outcome[1:]}. {self.reason} ({self.rule})."


def tda(number: str) -> str:
    return f"TDA 2024 rule {number}"
