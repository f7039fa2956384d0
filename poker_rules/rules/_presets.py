"""Named rule sets. Each changes only what its book changes; the stakes are the caller's."""

from __future__ import annotations

from typing import Any

from ..cards import ShortDeck
from ._errors import RulesError, unknown_choice
from ._limits import PotLimit
from ._options import Seating, Showdown, Straddle
from ._variant import Variant

PRESETS: dict[str, dict[str, Any]] = {
    "home_game": {},
    # TDA 2024 rule 32.
    "tda_tournament": {"seating": Seating(button="dead")},
    # WSOP 2026 live-action rules 149, 155, 160, 165 and 208 to 217. It departs from 165 under
    # a fixed limit, where the book has no button straddle.
    "cash_room": {
        "max_runs": 3,
        "straddle": Straddle(position="either", restraddles=1),
        "showdown": Showdown(all_in_face_up=False),
        "seating": Seating(button="dead", entry="post"),
    },
    # WSOP 2026 tournament rules, section IX.
    "short_deck": {
        "small_blind": 0,
        "big_blind": 2,
        "ante": 1,
        "button_blind": True,
        "live_antes": True,
        "ranking": ShortDeck(),
        "seating": Seating(max_players=9),
    },
    "omaha": {"limit": PotLimit(), "variant": Variant(4, must_play=2)},
    "omaha_hi_lo": {"limit": PotLimit(), "variant": Variant(4, must_play=2, low=8)},
    "five_card_omaha": {"limit": PotLimit(), "variant": Variant(5, must_play=2)},
    "pineapple": {"variant": Variant(3, discards=1)},
    "crazy_pineapple": {"variant": Variant(3, discards=1, discard_street="flop")},
}
NAMES = tuple(PRESETS)


def fields_of(name: object) -> dict[str, Any]:
    if not isinstance(name, str) or name not in PRESETS:
        raise RulesError([unknown_choice("preset", name, PRESETS)])
    return dict(PRESETS[name])
