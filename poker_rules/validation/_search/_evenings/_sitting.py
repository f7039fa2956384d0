"""Play an evening request by request, and check the table after each."""

from __future__ import annotations

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from typing import Any, NamedTuple

from ....errors import PluginError, PokerError
from ....hand import Event, Hand, HandEnded, Splashed
from ....rules import RulesError
from ....rules._internal import has_hook, is_built_in, plugins_of
from ....table import ChipsAdded, HandVoided, Left, NewHand, Paid, SatDown, Table
from .. import _slips
from .._brief import Brief
from .._faults import Faults, refuted, require
from .._players import Script
from .._scenario import Scenario
from .._trial import Trial, run_trial
from ._evening import PLAY, Evening, Step
from ._fairness import Fairness

_SEATING = "sit", "leave", "sit_out", "sit_in", "move"


class Answer(NamedTuple):
    """What came of one request."""

    events: tuple[Event, ...] = ()
    choices: str = ""
    #: What the table rules show, if no hand is in progress.
    states: Any = None
    refusal: str = ""


def asked(
    table: Table, step: Step, *, with_states: bool = True
) -> tuple[Table, Answer, PokerError | None]:
    try:
        table, events = step.make(table)
    except PokerError as error:
        if isinstance(error, PluginError) or step.method in ("restore", *PLAY):
            raise
        return table, Answer(refusal=str(error)), error
    with_states = (
        with_states
        and not table.to_act
        and any(has_hook(rule, "public") for rule in table.rules.table_rules)
    )
    states = table.view().table_rules if with_states else None
    return table, Answer(events, str(table.legal_actions), states), None


class Sitting:
    """:param thorough: whether each hand also goes through all the checks of a hand."""

    def __init__(self, evening: Evening, brief: Brief, *, thorough: bool) -> None:
        self.opening, self.brief, self.thorough = replace(evening, steps=()), brief, thorough
        self.rules = evening.rules
        #: Every request, the refused ones too, and what came of it.
        self.steps: list[Step] = []
        self.answers: list[Answer] = []
        #: Each finished hand with its players, by the place of its ``start_hand`` in ``steps``.
        self.hands: dict[int, tuple[Hand, tuple[str, ...]]] = {}
        self.trials: list[Trial] = []
        self.faults: Faults = {}
        #: For each fault that let the evening go on, how many requests had been made.
        self.found_after: dict[str, int] = {}
        self.fairness = Fairness()
        self.brought = self.began = 0
        self.before_hand: object = None
        self.funds: set[str] = set()
        self.table: Table

    def open(self) -> None:
        self.table = self.opening.start()

    def evening(self, check: str = "") -> Evening:
        """The requests that were not refused, as far as this check's failure."""
        steps = self.steps[: self.found_after.get(check)]
        refused = {at for at, answer in enumerate(self.answers) if answer.refusal}
        made = (step for at, step in enumerate(steps) if at not in refused)
        return replace(self.opening, steps=tuple(made))

    def ask(self, method: str, *arguments: object, **options: object) -> PokerError | None:
        return self.make(Step(method, arguments, options))

    def make(self, step: Step) -> PokerError | None:
        """Make a request, and return its refusal, if any."""
        if step.method == "start_hand":
            self.began = len(self.steps)
            self.before_hand = None if "now" in step.options else self._holdings()
        elif step.method not in (*PLAY, "void_hand", "restore"):
            self.before_hand = None
        self.steps.append(step)
        self.table, answer, refusal = asked(self.table, step)
        self.answers.append(answer)
        if not refusal:
            self._check(step, answer.events)
        return refusal

    def coming_hand(self, step: Step) -> tuple[Hand, tuple[str, ...]] | None:
        """The hand that this request would start, and its players. It is tried on a copy."""
        twin = self._copy()
        try:
            _, events = step.make(twin)
        except PokerError:
            return None  # the table itself will say why
        is_dealt = any(isinstance(event, NewHand) for event in events)
        return (twin.hand, twin.names) if twin.hand and is_dealt else None

    def restore(self) -> None:
        """Save the game and go on from the save, if its rules can be written."""
        games = self.rules, self.table.hand.rules if self.table.hand else self.rules
        try:
            for rules in games:
                rules.to_dict()
        except RulesError as error:
            if self.rules.table_rules:
                self._note({"cannot_be_saved": f"no table can be saved under these rules: {error}"})
            return
        own = (each for rules in games for each in plugins_of(rules) if not is_built_in(*each))
        self.ask("restore", plugins={type(each).__name__: type(each) for _, each in own})

    def _holdings(self) -> object:
        accounts = {name: chips for name, chips in self.table.accounts.items() if chips}
        return dict(self.table.stacks), accounts, self.table.rake

    def _note(self, faults: Faults) -> None:
        for check in faults.keys() - self.faults.keys():
            self.found_after[check] = len(self.steps)
        self.faults.update(faults | self.faults)

    def _check(self, step: Step, events: tuple[Event, ...]) -> None:
        table = self.table
        for event in events:
            if isinstance(event, SatDown | ChipsAdded | Left):
                self.brought += -event.chips if isinstance(event, Left) else event.chips
        if table.hand and any(isinstance(event, HandEnded) for event in events):
            self._check_hand(table.hand, table.names)
        if step.method in _SEATING:
            self.fairness.unsettle()
        if self.rules.table_rules:
            self._note(dict(self._slips(step, events)))
        if table.to_act is None:
            self._check_ledger(events)
            self._note(refuted(self.brief.of_tables, lambda: (self._copy(),)))

    def _copy(self) -> Table:
        frozen = self.rules, *self.table.events
        return deepcopy(self.table, {id(each): each for each in frozen})

    def _check_hand(self, hand: Hand, names: tuple[str, ...]) -> None:
        self.hands[self.began] = hand, names
        self.fairness.see(hand, names, is_everyone=names == self.table.seats)
        if self.thorough:
            scenario = Scenario.of(hand, names)
            self.trials.append(run_trial(scenario, Script(scenario.moves), {}))
            self._note(self.trials[-1].faults)
        if hand.rules is not self.rules:
            self._note(dict(_slips.in_stakes(hand.rules)))
        if max(hand.starting_stacks) <= self.brief.max_stack:
            self._note(refuted(self.brief.of_both, lambda: (hand.copy(), self._copy())))
            if self.rules.table_rules:
                self._note(refuted(self.brief.of_hands, lambda: (hand.copy(),)))

    def _check_ledger(self, events: tuple[Event, ...]) -> None:
        table = self.table
        house = table.rake + sum(table.accounts.values())
        found = sum(table.stacks.values()) + house
        require(found == self.brought, "ledger", "{} chips have become {}", self.brought, found)
        nets = sum(account.net for account in table.ledger.values())
        require(nets == -house, "ledger", "the players net {}, and the house {}", nets, house)
        require(min(table.stacks.values(), default=0) >= 0, "ledger", "stacks {}", table.stacks)
        if self.before_hand and any(isinstance(event, HandVoided) for event in events):
            before, after = self.before_hand, self._holdings()
            require(before == after, "void_hand", "a void hand made {} of {}", after, before)

    def _slips(self, step: Step, events: tuple[Event, ...]) -> Iterator[_slips.Slip]:
        table, chip = self.table, self.rules.smallest_chip
        # The house itself has chips of its own, which the table does not see.
        self.funds |= {name for name, chips in table.accounts.items() if chips > 0} - {"house"}
        payments = [event for event in events if isinstance(event, Paid | Splashed)]
        if not payments:
            return
        if "not_in_chips" not in self.faults:  # the players buy only whole chips
            yield from _slips.in_payments(payments, chip)
        for payment in payments:
            fund = payment.payer if isinstance(payment, Paid) else payment.account
            is_account = isinstance(payment, Splashed) or payment.payer_seat is None
            if is_account and fund in self.funds and table.accounts.get(fund, 0) < 0:
                message = f"the {fund} account, which the players feed, pays out more than it holds"
                yield "fund_overdrawn", f"{message}: {payment}"
        if step.method == "tick" and self.steps[-2:] == [step, step]:
            yield "paid_per_tick", f"told the same time twice, the table pays again: {payments[0]}"
