"""Read one hand of a log."""

from __future__ import annotations

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ...._util import quoted
from ..._customs import Customs
from ..._errors import malformed, unfinished, unsupported
from ..._money import CENTS, from_text
from ..._record import History
from ..._step import PLAYS, Cards, StepKind, cards_of, spell
from .._draft import Draft
from .._finish import finish
from .._format import Piece, Plugins
from . import _words as words
from ._log import Logged, id_of, name_of

CUSTOMS = Customs(blinds_place_the_button=True, blinds_skip_players=True)

_ANTE, _SMALL, _BIG = StepKind.ANTE, StepKind.SMALL_BLIND, StepKind.BIG_BLIND


def read(piece: Piece, plugins: Plugins) -> Iterator[History]:
    with Draft(CUSTOMS, piece.file, piece.line, None) as draft:
        _Reader(piece.content, draft).read()
        history = finish(draft)
    yield history


def _cards(text: str) -> Cards:
    if "?" in text or "â" in text or "\ufffd" in text:
        raise malformed(
            f"the suits of {quoted(text)} were lost to another encoding; "
            "open and save the log as UTF-8"
        )
    return cards_of(text)


class _Reader:
    def __init__(self, hand: Logged, draft: Draft) -> None:
        self.hand, self.draft = hand, draft
        #: Each ``name @ id`` with its index.
        self.players: dict[str, int] = {}
        self.dealer: str | None = None
        self.bomb_pot = False
        self.boards: dict[int, Cards] = {}

    def read(self) -> None:
        draft, (start, *rows) = self.draft, self.hand.rows
        self._start(start.entry, start.at)
        for row in rows:
            draft.line = row.line
            if not self._line(row.entry):
                self._note(row.entry)
        draft.line = draft.first_line
        if not self.players:
            raise unfinished("the log stops before the players' stacks")
        self._stakes()
        self._disclosures()
        if draft.button_seat is None:
            self._dead_button()

    def _start(self, entry: str, at: str) -> None:
        draft = self.draft
        if not (start := words.START.fullmatch(entry)):
            raise malformed(f"{quoted(entry)} is not understood")
        draft.id = draft.details["hand"] = start[1]
        draft.details["venue"], draft.tournament = "PokerNow", self.hand.table.tournament
        with suppress(ValueError, OverflowError):
            moment = datetime.datetime.fromisoformat(at).replace(microsecond=0)
            draft.set_time(moment.astimezone(datetime.UTC) if moment.tzinfo else moment, "UTC")
        title = start[3]
        if dealer := words.DEALER.search(title):
            self.dealer, title = dealer[1], title[: dealer.start()]
        game = " ".join(re.sub("[()]", "", title).replace("\u2019", "'").lower().split())
        for prefix, limit in words.LIMITS.items():
            if game.startswith(prefix):
                game, draft.limit = game.removeprefix(prefix), limit
        if game not in words.GAMES:
            raise unsupported(quoted(title.strip()))
        draft.variant = words.GAMES[game]
        streets = (words.STREET.fullmatch(row.entry) for row in self.hand.rows)
        if any(street and "board" in street[2] for street in streets):
            draft.variant = replace(draft.variant, boards=2)

    def _line(self, entry: str) -> bool:
        """Take in a line, if it is one that plays the hand."""
        draft = self.draft
        if deed := words.DEED.fullmatch(entry):
            return self._deed(deed[1], deed[2])
        if street := words.STREET.fullmatch(entry):
            self._street(*street.groups())
        elif refund := words.REFUND.fullmatch(entry):
            self._refund(self._player(refund[2]), from_text(refund[1]))
        elif own := words.OWN_CARDS.fullmatch(entry):
            self._own_cards(_cards(own[1]))
        elif entry.lower() == "dead big blind":
            raise unsupported("a hand with a dead big blind")
        elif (stacks := words.STACKS.match(entry)) and not self.players:
            self._seat(entry, stacks.end())
        elif (end := words.END.fullmatch(entry)) and end[1] == draft.id:
            paid = [amount for kind, _, amount, *_ in draft.rows if kind is StepKind.COLLECT]
            draft.pot, draft.rake, draft.result_line = sum(paid), 0, draft.line
        else:
            return False
        return True

    def _note(self, entry: str) -> None:
        """Keep the table's news, and refuse what could be part of the hand."""
        by_player, playing = entry.startswith('"'), self.draft.pot is None
        moves = bool(words.CHIPS_OR_CARDS.search(words.PLAYER.sub("", entry)))
        suspect = (by_player or moves) if playing else (by_player and moves)
        if suspect and not words.NEWS.match(entry):
            raise malformed(f"{quoted(entry, 120)} is not understood, and may move chips or cards")
        self.draft.add(StepKind.NOTE, note=entry)

    def _seat(self, entry: str, at: int) -> None:
        draft = self.draft
        while at < len(entry):
            if not (seat := words.SEAT.match(entry, at)) or seat[2] in self.players:
                raise malformed(f"{quoted(entry[at:])} is not another player's seat and stack")
            number, player, stack = int(seat[1] or len(self.players) + 1), seat[2], seat[3]
            name = name_of(player)
            name = player if not name.strip() or name in self.hand.table.namesakes else name
            self.players[player] = draft.sit(number, name, from_text(stack))
            if player == self.dealer:
                draft.button_seat = number
            if "." in stack:
                draft.decimals, draft.details["_cents"] = CENTS, True
            at = seat.end()

    def _player(self, player: str) -> int:
        if (found := self._find(player)) is None:
            raise malformed(f"{quoted(player)} is not among the players' stacks")
        return found

    def _find(self, player: str) -> int | None:
        if player in self.players:
            return self.players[player]
        # Logging in changes a player's id, even in the middle of a hand.
        for part in id_of, name_of:
            same = [at for other, at in self.players.items() if part(other) == part(player)]
            if len(same) == 1:
                return same[0]
        return None

    def _own_cards(self, cards: Cards) -> None:
        for player, at in self.players.items():
            if id_of(player) == self.hand.table.owner:
                self.draft.add(StepKind.HOLE, at, cards=cards)

    def _deed(self, player: str, deed: str) -> bool:
        draft = self.draft
        if deed in words.PASSES:
            draft.add(words.PASSES[deed], self._player(player))
        elif wager := words.WAGER.fullmatch(deed):
            all_in = bool(wager[2] or wager[4])
            self._wager(self._player(player), wager[1] == "calls", from_text(wager[3]), all_in)
        elif (post := words.POST.fullmatch(deed)) and post[1] in words.POSTS:
            self._post(words.POSTS[post[1]], self._player(player), from_text(post[2]), post[3])
        elif bet := words.BOMB_POT.fullmatch(deed):
            self.bomb_pot = True
            self._post(_ANTE, self._player(player), from_text(bet[1]), bet[2])
        elif show := words.SHOW.fullmatch(deed):
            draft.add(StepKind.SHOW, self._player(player), cards=_cards(show[1]))
        elif win := words.COLLECT.fullmatch(deed):
            if held := words.WINNING_CARDS.search(deed):
                draft.add(StepKind.SHOW, self._player(player), cards=_cards(held[1]))
            draft.add(StepKind.COLLECT, self._player(player), from_text(win[1]))
            if draft.pot is not None:
                draft.pot += from_text(win[1])
        elif bet := words.SIDE_BET.fullmatch(deed):
            self._side_bet(player, from_text(bet[1]), words.PLAYER.findall(bet[2]))
        else:
            return False
        return True

    def _post(self, kind: StepKind, player: int, amount: int, all_in: str | None) -> None:
        draft = self.draft
        if not amount:  # the ante took all that the player had
            return
        if kind is _BIG and _BIG in draft.posted:
            kind = StepKind.POST
        if kind is StepKind.POST:  # a total, which a small blind counts toward
            if not (amount := max(amount - draft.bets[player], 0)):
                return
        elif kind is _ANTE:  # in a bomb pot, the table's ante and the forced bet make one
            for at, row in enumerate(draft.rows):
                if row[:2] == (_ANTE, player):
                    draft.rows[at] = _ANTE, player, row[2] + amount, (), bool(all_in), ""
                    return
        draft.add(kind, player, amount, all_in=bool(all_in))

    def _anted(self, player: int) -> int:
        return sum(row[2] for row in self.draft.rows if row[:2] == (_ANTE, player))

    def _refund(self, player: int, amount: int) -> None:
        """What nobody could match of a bomb pot's bet was never part of its ante."""
        draft = self.draft
        if self.bomb_pot and not draft.streets and amount < self._anted(player):
            self._post(_ANTE, player, -amount, None)
        else:
            draft.add(StepKind.REFUND, player, amount)

    def _wager(self, player: int, calls: bool, total: int, all_in: bool) -> None:
        """Every amount is the street's total. A raise that only matches the bet is a call."""
        draft, bet = self.draft, max(self.draft.bets)
        if calls and draft.streets and not bet:
            # With nothing to call, the site's call button makes the least bet.
            calls = total != from_text(self.hand.blinds.get("big", "0")) or not total
        if calls or (total <= bet if all_in else 0 < total == bet):
            if total < draft.bets[player]:
                raise malformed("the call is for less than the player has already bet")
            draft.add(StepKind.CALL, player, total - draft.bets[player], all_in=all_in)
        else:
            kind = StepKind.BET if draft.streets and not bet else StepKind.RAISE
            draft.add(kind, player, total, all_in=all_in)

    def _side_bet(self, payer: str, amount: int, payees: list[str]) -> None:
        """A bounty or a nit's penalty. A player who sat the hand out is no part of its record."""
        if not payees:
            raise malformed("the payment does not say whom it is to")
        for player, chips in (payer, -amount * len(payees)), *((each, amount) for each in payees):
            if (at := self._find(player)) is not None:
                self.draft.add(StepKind.TRANSFER, at, chips)

    def _street(self, name: str, label: str, before: str, new: str) -> None:
        draft, size, cards = self.draft, words.STREETS[name.lower()], _cards(new)
        board = ("board" in label) + draft.variant.boards * ("run" in label)
        # A second run shares the cards that were out before the all-in.
        dealt = self.boards.get(board, self.boards.get(board % draft.variant.boards, ()))[:size]
        self.boards[board] = dealt + cards
        draft.deal_board(cards, board, size)
        if (stated := _cards(before)) != dealt and len(dealt) == size:
            draft.contradict(f"the board so far is given as {spell(stated)}", spell(dealt))

    def _stakes(self) -> None:
        """The blinds are what was posted, unless a post was short or there was none."""
        draft, sizes = self.draft, {}
        for kind, name in (_SMALL, "small"), (_BIG, "big"):
            sizes[kind] = from_text(self.hand.blinds.get(name, "0"))
            for found, player, amount, _, all_in, _ in draft.rows:
                if found is kind and player is not None:
                    short = all_in or amount + self._anted(player) >= draft.stacks[player]
                    sizes[kind] = max(sizes[kind], amount) if short else amount
                    break
        small, big = sizes[_SMALL], sizes[_BIG]
        if self.bomb_pot:
            # The blinds of a bomb pot only set the least bet, and may have changed unannounced.
            bets = [row[2] for row in draft.rows if row[0] in (_ANTE, StepKind.BET) and not row[4]]
            big = min(filter(None, [big, *bets]), default=draft.posted.get(_ANTE, 0))
        else:
            big = max(big, draft.posted.get(_SMALL, 0))
        draft.small_blind, draft.big_blind = min(small or big, big), big

    def _dead_button(self) -> None:
        """The log does not say where it lies, which matters if a player sat down after it."""
        draft, kinds = self.draft, [row[0] for row in self.draft.rows]
        blind = next((row[1] for row in draft.rows if row[0] in (_SMALL, _BIG)), None)
        flop = kinds.index(StepKind.BOARD) if StepKind.BOARD in kinds else len(kinds)
        actors = [row[1] or 0 for row in draft.rows[flop:] if row[0] in PLAYS]
        if blind is not None and actors:
            in_turn = min(actors, key=lambda player: (player - blind) % len(draft.seats))
            if actors[0] != in_turn or len(draft.seats) == 2:
                draft.button_seat = draft.seats[actors[0] - 1]

    def _disclosures(self) -> None:
        """Cards that are turned up while the betting goes on are known, but not shown down."""
        rows = self.draft.rows
        last = max((at for at, row in enumerate(rows) if row[0] in PLAYS), default=0)
        for at, (kind, *_) in enumerate(rows[:last]):
            if kind is StepKind.SHOW:
                rows[at] = StepKind.HOLE, *rows[at][1:]
