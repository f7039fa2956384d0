"""Run the table rules: tell them what happens, and make the payments that they ask for."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar, cast

from ..errors import PluginError
from ..hand._internal import restore
from ..rules import Rules
from . import _events
from ._events import Paid
from ._state import GameState
from ._table_rules import Hook, Payment

_Request = TypeVar("_Request", bound=Callable[..., Any])


def atomic(request: _Request) -> _Request:
    """Undo a request that a plug-in breaks off. Any other refusal comes before the first change."""

    @wraps(request)
    def guarded(game: House, /, *arguments: Any, **named: Any) -> Any:
        deal = game._deal
        if not (game._rules.table_rules or (deal and (deal.has_plugins or game._house.rules))):
            return request(game, *arguments, **named)
        with game._undone_on_error():
            return request(game, *arguments, **named)

    return cast(_Request, guarded)


class House(GameState):
    @contextmanager
    def _undone_on_error(self) -> Iterator[None]:
        deal, players = self._deal, self._seats.players.values()
        before: list[tuple[object, dict[str, Any]]] = [
            (e, vars(e).copy()) for e in (self, *players)
        ]
        before += [(each, _with_copies(vars(each))) for each in (self._seats, deal) if each]
        hand = deal.hand.copy() if deal else None
        try:
            with self._journal.on_approval():
                yield
        except BaseException:
            for part, attributes in before:
                vars(part).update(attributes)
            if deal and hand:
                restore(deal.hand, hand)
            raise

    def _change_rules(self, rules: Rules) -> None:
        """A hand in progress keeps its table rules to the end."""
        self._check_room(rules, len(self._seats.players))
        house, content = self._house.under(rules), _events.content_of(rules, self._rules)
        if not self._playing():
            self._house = house
        self._rules = rules
        self._journal.note(_events.RulesChanged, **content)

    def _tell_rules(self, hook: Hook, *news: object) -> None:
        """Tell the rules what has happened, and make their payments."""
        if self._house.have(hook) and self._result is None:
            self._house, payments = self._house.told(hook, self._facts(), *news)
            for payment in self._allowed(payments):
                self._pay(payment)

    def _tell_time(self, now: float) -> None:
        """During a hand nobody in it can pay, so the rules hear of the time when it ends."""
        if self._house.rules or self._rules.table_rules:
            self._now, self._time_untold = now, bool(self._playing())
            if not self._time_untold:
                self._tell_rules("on_time")

    def _catch_up(self) -> None:
        """Do what had to wait for the end of the hand: new table rules, and news of the time."""
        self._house = self._house.under(self._rules)
        if self._time_untold:
            self._time_untold = False
            self._tell_rules("on_time")

    def _allowed(self, payments: list[Payment]) -> list[Payment]:
        if payments and not self._is_cash:
            rule = next(e for e in self._house.rules if type(e).__name__ == payments[0].rule)
            raise PluginError(rule, "asked for a payment, but a tournament's chips are only won")
        return payments

    def _pay(self, payment: Payment) -> Paid:
        seated = {player.seat: player.name for player in self._seats}
        payer, payee = (
            (party, None) if isinstance(party, str) else (seated[party], party)
            for party in (payment.payer, payment.payee)
        )
        for (name, seat), chips in (payer, -payment.amount), (payee, payment.amount):
            if seat is None:
                self._seats.credit(name, chips)
                continue
            player = self._seats.players[name]
            player.collecting += chips
            if not self._hand_of(player):
                player.collect()  # or else, by table stakes, the chips play from the next hand
            self._seats.record(name, bonus=chips)
        number, amount, rule = self._journal.last + 1, payment.amount, payment.rule
        paid = Paid(number, payer[0], payer[1], payee[0], payee[1], amount, rule)
        self._journal.add([paid])
        return paid

    def _pay_back(self, payments: list[Paid], new_accounts: list[str]) -> None:
        """Undo the payments that came before a void hand, unless a party to one has gone since."""
        players = self._seats.players
        for paid in reversed(payments):
            payer, payee = (
                name if seat is None else players[name].seat if name in players else None
                for name, seat in ((paid.payee, paid.payee_seat), (paid.payer, paid.payer_seat))
            )
            if payer is not None and payee is not None:
                held = paid.amount if isinstance(payer, str) else players[paid.payee].chips
                if held:
                    self._pay(Payment(paid.rule, payer, payee, min(paid.amount, held)))
        for account in new_accounts:
            if not self._seats.house[account]:
                del self._seats.house[account]


def _with_copies(attributes: dict[str, Any]) -> dict[str, Any]:
    return {key: e.copy() if type(e) in (dict, list, set) else e for key, e in attributes.items()}
