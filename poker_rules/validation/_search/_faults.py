"""The names of the checks, and how what goes wrong is put down to one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeAlias

from ..._util import quoted
from ...errors import PluginError

#: What must hold, whatever the rules.
INVARIANTS = (
    *("chips", "cards", "legal_actions", "turn_order", "refunds", "cap", "rake", "pots"),
    *("winners", "splits", "endless_betting", "impure_plugin", "seat_numbers", "unsteady_limit"),
    *("ledger", "void_hand", "save_and_restore", "table_stalls", "fair_blinds", "fair_positions"),
    *("crash", *map(str, PluginError.Code)),
)
#: What is legal, but probably not meant.
SLIPS = (
    *("nobody_can_bet", "short_all_in_lowers_raise", "min_bet_above_cap", "ante_above_buy_in"),
    *("unusual_ranking", "gives_away_cards", "not_in_chips", "house_takes_all"),
    *("must_fold", "fund_overdrawn", "paid_per_tick", "cannot_be_saved", "never_met"),
)

#: What each check that failed has to say.
Faults: TypeAlias = dict[str, str]
Predicates: TypeAlias = Mapping[str, Callable[..., object]]


class Broken(Exception):
    """An invariant, by name, and how it was broken."""

    def __init__(self, check: str, message: str) -> None:
        super().__init__(check, message)
        self.check, self.message = check, message


def require(holds: object, check: str, message: str, *figures: object) -> None:
    if not holds:
        raise Broken(check, message.format(*figures))


@contextmanager
def noting(faults: Faults) -> Iterator[None]:
    """Leave the block at a fault, and add it to these."""
    try:
        yield
    except Broken as broken:
        faults.setdefault(broken.check, broken.message)
    except PluginError as error:
        faults.setdefault(f"{error.plugin}: {error.code}", str(error))
    except Exception as error:
        faults.setdefault("crash", f"playing raised {quoted(error, 200)}")


def refuted(predicates: Predicates, arguments: Callable[[], tuple[object, ...]]) -> Faults:
    """What the caller's predicates find wrong. Each is given its arguments afresh."""
    faults = {}
    for name, predicate in predicates.items():
        try:
            if not (answer := predicate(*arguments())):
                faults[name] = f"the predicate returned {quoted(answer)}"
        except (Exception, SystemExit) as error:  # an exit must not pass for a verdict
            faults[name] = f"the predicate raised {quoted(error, 200)}"
    return faults
