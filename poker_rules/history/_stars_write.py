"""Write one hand as PokerStars text, from the engine's account of it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from .._util import printable, quoted
from ..cards import Card, ShortDeck, StandardRanking
from ..hand import (
    Acted,
    BetReturned,
    BoardDealt,
    Event,
    Forfeited,
    Hand,
    Mucked,
    Posted,
    PotAwarded,
    Shown,
)
from ..hand._internal import event_count, mucked_seats
from ..rules import Street
from ..rules._internal import stated
from ._errors import HistoryError
from ._money import CENTS
from ._reading import parse
from ._record import History
from ._replay import Replay
from ._settle import Result, checked, unfinished
from ._stars_read import RUNS
from ._stars_words import LIMITS, detail, hand_in_words, header, money, seat_numbers
from ._step import PLAYS, Step, StepKind, spell

_POSTS = {
    "ante": "the ante",
    "big_blind_ante": "the ante",
    "small_blind": "small blind",
    "big_blind": "big blind",
    "straddle": "straddle",
    "live_blind": "big blind",
    "dead_blind": "missed blind",
}
_STATED = frozenset(("small_blind", "big_blind", "ante", "big_blind_ante", "cap", "seating"))


def write_hand(history: History) -> str:
    run, result = checked(history)
    if result.net is None:
        raise unfinished(history, result)
    _check_expressible(history, run.hand)
    try:
        text = _Writer(history, result).text()
        # The format has no quoting and no place for rules, so the only proof is to read it back.
        (again,) = parse(text)
        net = checked(again)[1].net or ()
    except ValueError:  # a refusal, or more hands than one
        again, net = history, ()
    outcome = dict(zip(again.players, map(again.amount, net), strict=False))
    if outcome != dict(zip(history.players, map(history.amount, result.net), strict=True)):
        raise _refusal(history, _suspects(history))
    return text


def _refusal(history: History, what: str) -> HistoryError:
    reason = f"PokerStars text cannot express {what}; PHH can"
    return history._error(HistoryError.Code.INEXPRESSIBLE, reason)


def _check_expressible(history: History, hand: Hand) -> None:
    rules, names = history.rules, history.players
    for name in names:
        if not name or name != name.strip() or not name.isprintable() or len(name) > 200:
            raise _refusal(history, f"the name {quoted(name)}")
    faults = {
        "two players with one name": len(set(names)) < len(names),
        f"the limit {type(rules.limit).__name__}": type(rules.limit) not in LIMITS,
        f"the ranking {quoted(rules.ranking)}": rules.ranking
        not in (StandardRanking(), ShortDeck()),
        "a bonus": any(hand.bonuses),
        "a stack that is not known": None in history.stacks,
        "amounts finer than a cent": history.decimals > CENTS,
        f"{len(hand.boards)} boards": len(hand.boards) > 3,
    }
    for what, applies in faults.items():
        if applies:
            raise _refusal(history, what)


def _suspects(history: History) -> str:
    """Name whatever in a hand could make it read back as another."""
    options = [name for name in stated(history.rules) if name not in _STATED]
    found = [f"its rule{'s' * (len(options) > 1)} {', '.join(options)}"] * bool(options)
    if history.setup != type(history.setup)():
        found.append(f"its {history.setup!r}")
    found += [f"the name {quoted(name)}" for name in history.players if not name.isalnum()]
    causes = " or ".join(found or ["its details"])
    return f"this hand so that it reads back the same, because of {causes}"


class _Writer:
    def __init__(self, history: History, result: Result) -> None:
        self.history, self.result, self.names = history, result, history.players
        self.run = Replay(history)
        self.hand = self.run.hand
        self._money = partial(money, history)
        self.lines: list[str] = []
        self.in_front = [0] * len(self.names)
        self.bet = 0
        #: Who has put in chips other than an ante; and where each player folded.
        self.wagered: set[int] = set()
        self.folded: dict[int, Street] = {}
        self.street = Street.PREFLOP

    def text(self) -> str:
        history, hand = self.history, self.hand
        told: list[tuple[int, Step]] = [
            (event_count(hand), history.steps[at]) for at in self.run.each_step()
        ]
        if not hand.is_over:
            raise history._error(HistoryError.Code.UNFINISHED, self.run.unfinished)
        self.run.show_the_rest()
        events = hand.events
        self._seats()
        self._posts([event for event in events if isinstance(event, Posted)])
        notes: dict[int, list[str]] = {}
        for count, step in told:
            if step.note and step.kind is not StepKind.CASH_OUT:
                notes.setdefault(count, []).append(self._note(step))
        for index, event in enumerate(events):
            self.lines += notes.pop(index, ())
            self._play(event)
        awards = self._awards([event for event in events if isinstance(event, PotAwarded)])
        self._showdown(events, awards)
        self.lines += [note for rest in notes.values() for note in rest]
        self._summary(awards)
        return "\n".join(self.lines) + "\n"

    def _note(self, step: Step) -> str:
        if self.history._source.format == "pokerstars":
            return printable(step.note)
        return f'Note [observer] said, "{printable(step.note)}"'

    def _by_seat(self) -> list[tuple[int, int]]:
        return sorted((seat, player) for player, seat in enumerate(seat_numbers(self.history)))

    def _seats(self) -> None:
        history, seats = self.history, seat_numbers(self.history)
        size = history.details.get("seat_count")
        if type(size) is not int or not max(seats) <= size < 100:
            size = next((size for size in (2, 6, 9) if size >= max(seats)), max(seats))
        play = " (Play Money)" * (not history.currency and not history.tournament)
        table = f"Table '{detail(history, 'table', 'Table 1')}' {size}-max{play}"
        self.lines += [header(history), f"{table} Seat #{seats[history.button]} is the button"]
        bounties = history.details.get("_bounties")
        for seat, player in self._by_seat():
            name, stack = self.names[player], self._money(history.stacks[player] or 0)
            bounty = bounties.get(name) if isinstance(bounties, dict) else None
            extra = f", {printable(str(bounty))} bounty" if bounty else ""
            away = " out of hand (moved from another table into small blind)"
            away = away if history.tournament else " is sitting out"
            out = away if player in history.sitting_out else ""
            self.lines.append(f"Seat {seat}: {name} ({stack} in chips{extra}){out}")

    def _all_in(self, seat: int, all_in: bool) -> str:
        cap = self.history.rules.cap
        if all_in and cap and (self.history.stacks[seat] or 0) > cap:
            return f" and has reached the {self._money(cap)} cap"
        return " and is all-in" * all_in

    def _posts(self, posts: list[Posted]) -> None:
        rules, house = self.history.rules, self.run.house_chips
        if house[1]:
            posts.remove(next(p for p in reversed(posts) if p.kind == "dead_blind"))
            self.lines.append(f"Cash Drop to Pot : total {self._money(house[1])}")
        # The first big blind in the text is taken for the real one, so live antes come after it.
        for post in sorted(posts, key=lambda post: rules.live_antes and post.kind != "big_blind"):
            seat, what, amount = post.seat, _POSTS[post.kind], post.amount
            if what not in ("the ante", "missed blind"):
                self.in_front[seat] += amount
                self.wagered.add(seat)
            if post.kind == "dead_blind" and amount == rules.small_blind:
                what = "missed blind" if self.hand.big_blind_seat is None else "small blind"
            elif post.kind == "straddle":
                amount = self.in_front[seat]
            elif post.kind == "big_blind" and rules.button_blind:
                what = "button blind"
            ending = self._all_in(seat, post.all_in)
            self.lines.append(f"{self.names[seat]}: posts {what} {self._money(amount)}{ending}")
        self.bet = max(*self.in_front, 0 if self.hand.big_blind_seat is None else rules.big_blind)
        self.lines.append("*** HOLE CARDS ***")
        # Only what the record has dealt before the play: a tracker takes that for its user's hand.
        for step in self.history.steps:
            if step.kind in PLAYS or step.kind is StepKind.BOARD:
                break
            if step.kind is StepKind.HOLE and step.player is not None and any(step.cards):
                line = f"Dealt to {self.names[step.player]} [{self._held(step.player)}]"
                self.lines += [line] * (line not in self.lines)

    def _held(self, player: int) -> str:
        return spell(self.hand.hole_cards[player])

    def _ordinal(self, board: int) -> str:
        return f"{RUNS[board]} " if len(self.hand.boards) > 1 else ""

    def _play(self, event: Event) -> None:
        match event:
            case Acted(seat=seat):
                self.lines.append(f"{self.names[seat]}: {self._action(event)}")
            case Forfeited(seat=seat):
                self.folded[seat] = self.street
                self.lines.append(f"{self.names[seat]}: folds (disconnect)")
            case BetReturned(seat=seat, amount=amount):
                self.lines.append(
                    f"Uncalled bet ({self._money(amount)}) returned to {self.names[seat]}"
                )
            case BoardDealt(street=street, cards=cards, board=board):
                boards = self.hand.boards
                before = boards[board][: boards[board].index(cards[0])]
                shared = all(cards[0] in each for each in boards)
                name = f"{'' if shared else self._ordinal(board)}{street.upper()}"
                earlier = f"[{spell(before)}] " if before else ""
                self.lines.append(f"*** {name} *** {earlier}[{spell(cards)}]")
                self.street, self.bet, self.in_front = street, 0, [0] * len(self.names)

    def _action(self, event: Acted) -> str:
        seat, kind, total = event.seat, event.action.kind, event.action.amount
        if not event.chips:
            if kind == "fold":
                self.folded[seat] = event.street
            return f"{kind}s"
        self.wagered.add(seat)
        self.in_front[seat] += event.chips
        size = self._money(event.chips)
        if kind == "raise":
            # Where a short blind is all there is to call, the raise is counted from that.
            base = self.bet if total > self.bet else sorted(self.in_front)[-2]
            size = f"{self._money(total - base)} to {self._money(total)}"
        self.bet = total or self.bet
        return f"{kind}s {size}{self._all_in(seat, event.all_in)}"

    def _awards(self, awards: list[PotAwarded]) -> list[PotAwarded]:
        """The awards after the room's rake, which each winner pays in proportion to them."""
        raked, left = list(self.result.raked), [0] * len(self.names)
        for award in awards:
            left[award.seat] += award.amount
        paid = []
        for award in awards:
            rake = raked[award.seat] * award.amount // left[award.seat]
            raked[award.seat] -= rake
            left[award.seat] -= award.amount
            paid.append(replace(award, amount=award.amount - rake))
        return paid

    def _steps_of(self, kind: StepKind) -> list[Step]:
        return [step for step in self.history.steps if step.kind is kind]

    def _shows(self, cards: Iterable[Card], seat: int, board: int) -> str:
        words = self._rank(seat, board)
        return f"{self.names[seat]}: shows [{spell(tuple(cards))}]{f' ({words})' * bool(words)}"

    def _rank(self, seat: int, board: int) -> str:
        for shown in self.hand.shown:
            if shown.seat == seat and shown.ranks:
                return hand_in_words(shown.ranks[board], shown.best_fives[board])
        return ""

    def _showdown(self, events: Iterable[Event], awards: list[PotAwarded]) -> None:
        hand, pots = self.hand, len(self.hand.pots)
        contested = len(hand.live) + len(mucked_seats(hand)) > 1
        withheld = {step.player for step in self._steps_of(StepKind.WITHHELD)}
        for board in range(len(hand.boards)):
            if contested:
                self.lines.append(f"*** {self._ordinal(board)}SHOW DOWN ***")
            for event in events if contested or not board else ():
                if isinstance(event, Shown):
                    self.lines.append(self._shows(event.cards, event.seat, board))
                elif isinstance(event, Mucked):
                    self.lines.append(f"{self.names[event.seat]}: mucks hand")
            for award in awards:
                if award.board == board and award.seat not in withheld:
                    side = f"side pot{f'-{award.pot}' * (pots > 2)}"
                    pot = "pot" if pots == 1 else side if award.pot else "main pot"
                    amount = self._money(award.amount)
                    self.lines.append(f"{self.names[award.seat]} collected {amount} from {pot}")
        for step in self._steps_of(StepKind.CASH_OUT):
            name, amount = self.names[step.player or 0], self._money(abs(step.amount))
            fee = f" | {printable(step.note)}" * step.note.startswith("Cash Out Fee ")
            paid = f" cashed out the hand for {amount}{fee}"
            self.lines.append(
                name + (f": Pays Cashout Risk ({amount})" if step.amount < 0 else paid)
            )

    def _summary(self, awards: list[PotAwarded]) -> None:
        hand, money = self.hand, self._money
        pots = [sum(a.amount for a in awards if a.pot == index) for index in range(len(hand.pots))]
        parts = [f" Main pot {money(pots[0])}."] if len(pots) > 1 else []
        parts += [
            f" Side pot{f'-{index}' * (len(pots) > 2)} {money(pot)}."
            for index, pot in enumerate(pots[1:], 1)
        ]
        total = f"Total pot {money(hand.total_pot)}{''.join(parts)}"
        self.lines += ["*** SUMMARY ***", f"{total} | Rake {money(self.result.rake or 0)}"]
        if (runs := hand.setup.runs or 1) > 1 and len(hand.boards) > 1:
            self.lines.append(f"Hand was run {'twice' if runs == 2 else 'three times'}")
        for index, board in enumerate(hand.boards):
            self.lines += [f"{self._ordinal(index)}Board [{spell(board)}]"] * bool(board)
        for seat, player in self._by_seat():
            if player not in self.history.sitting_out:
                places = " (button)" * (player == hand.button)
                places += " (small blind)" * (player == hand.small_blind_seat)
                places += " (big blind)" * (player == hand.big_blind_seat != hand.button)
                fate = self._fate(player, [award for award in awards if award.seat == player])
                self.lines.append(f"Seat {seat}: {self.names[player]}{places} {fate}")

    def _fate(self, player: int, awards: list[PotAwarded]) -> str:
        hand, won = self.hand, sum(award.amount for award in awards)
        withheld = any(step.player == player for step in self._steps_of(StepKind.WITHHELD))
        if player in hand.live and self._rank(player, 0) and len(hand.board) == 5:
            fates = []
            for board in range(len(hand.boards)):
                chips = sum(award.amount for award in awards if award.board == board)
                fate = f"won ({self._money(chips)})" if chips else "lost"
                fates.append(f"and {fate} with {self._rank(player, board)}")
            ending = " (pot not awarded as player cashed out)" * withheld
            return f"showed [{self._held(player)}] {', '.join(fates)}{ending}"
        if won or (player in hand.live and not hand.pots):
            return f"collected ({self._money(won)})"
        if player not in self.folded:
            return f"mucked [{self._held(player)}]" if hand.hole_cards[player] else "mucked"
        if self.folded[player] is not Street.PREFLOP:
            return f"folded on the {self.folded[player].capitalize()}"
        return "folded before Flop" + " (didn't bet)" * (player not in self.wagered)
