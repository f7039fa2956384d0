"""Tell one hand in the room's lines, from the engine's account of it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from ...._util import printable
from ....cards import Card
from ....hand import (
    Acted,
    BetReturned,
    BoardDealt,
    Event,
    Forfeited,
    Mucked,
    Posted,
    PotAwarded,
    Shown,
)
from ....hand._internal import event_count, mucked_seats
from ....rules import Street
from ..._replay import Replay, Result, less_rake
from ..._step import PLAYS, Step, StepKind, spell
from ._lines import RUNS
from ._words import both_halves, detail, hand_in_words, header, money, seat_numbers

_POSTS = {
    "ante": "the ante",
    "big_blind_ante": "the ante",
    "button_ante": "the ante",
    "third_blind": "big blind",
    "small_blind": "small blind",
    "big_blind": "big blind",
    "straddle": "straddle",
    "live_blind": "big blind",
    "dead_blind": "missed blind",
}


class Narrator:
    def __init__(self, result: Result) -> None:
        history = result.history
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
        awards = less_rake([e for e in events if isinstance(e, PotAwarded)], self.result.raked)
        self._showdown(events, awards)
        self.lines += [note for rest in notes.values() for note in rest]
        self._summary(awards)
        return "\n".join(self.lines) + "\n"

    def _note(self, step: Step) -> str:
        if self.history._source.customs.notes_are_lines:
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
        rules = self.history.rules
        if splash := sum(dict(self.hand.setup.splash).values()):
            self.lines.append(f"Cash Drop to Pot : total {self._money(splash)}")
        # The first big blind in the text is taken for the real one, so live antes come after it.
        for post in sorted(posts, key=lambda post: rules.live_antes and post.kind != "big_blind"):
            seat, what, amount = post.seat, _POSTS[post.kind], post.amount
            if post.is_live:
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

    def _steps_of(self, kind: StepKind) -> list[Step]:
        return [step for step in self.history.steps if step.kind is kind]

    def _shows(self, cards: Iterable[Card], seat: int, board: int) -> str:
        words = self._rank(seat, board)
        return f"{self.names[seat]}: shows [{spell(tuple(cards))}]{f' ({words})' * bool(words)}"

    def _rank(self, seat: int, board: int) -> str:
        for shown in self.hand.shown:
            if shown.seat == seat and shown.ranks:
                words = hand_in_words(shown.ranks[board], shown.best_fives[board])
                return both_halves(words, shown.lows[board]) if shown.lows else words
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
        self.lines += [self._cash_out(step, withheld) for step in self._steps_of(StepKind.CASH_OUT)]

    def _cash_out(self, step: Step, withheld: set[int | None]) -> str:
        name, amount = self.names[step.player or 0], self._money(abs(step.amount))
        if step.amount < 0:
            return f"{name}: Pays Cashout Risk ({amount})"
        if step.player not in withheld and any(step.player in p.awards for p in self.hand.pots):
            return f"{name}: Receives Cashout ({amount})"  # GGPoker pays it beside the pot.
        fee = f" | {printable(step.note)}" * step.note.startswith("Cash Out Fee ")
        return f"{name} cashed out the hand for {amount}{fee}"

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
