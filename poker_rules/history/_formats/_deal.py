"""What a hand's forced bets and boards say of its button, its stakes and its setup."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import dropwhile, takewhile
from typing import Any, Final

from ...hand import Post, Setup
from ...rules import BombPot, Rules
from ...rules._internal import USUAL
from .._customs import Stakes
from .._errors import malformed, unsupported
from .._step import FORCED_BETS, PLAYS, TURNS, Step, StepKind
from ._draft import LIVE_POSTS, Draft

_TWO_BLINDS: Final = Rules()
_MOST_RUNS: Final = 3
_ANTE: Final = StepKind.ANTE
_SMALL: Final = StepKind.SMALL_BLIND
_BIG: Final = StepKind.BIG_BLIND
_BOARD: Final = StepKind.BOARD
_STRADDLE: Final = StepKind.STRADDLE
_FORFEIT: Final = StepKind.FORFEIT
_OUT_OF_POSITION: Final = frozenset((StepKind.POST, StepKind.DEAD_POST))


#: Folds, checks and blinds come again and again, and a step is slow to make.
_usual_step = lru_cache(maxsize=1024)(Step)


class Deal:
    """A draft in chips, and what its forced bets and boards say of how it was dealt."""

    def __init__(self, draft: Draft, chip: int) -> None:
        self.draft, self.chip = draft, chip
        self.stacks = tuple([stack // chip for stack in draft.stacks])
        self.steps: list[Step] = []
        self.posts: list[Step] = []
        self.kinds: set[StepKind] = set()
        firsts: dict[StepKind, Step] = {}
        for kind, player, amount, cards, all_in, note in draft.rows:
            self.kinds.add(kind)
            if kind in FORCED_BETS:
                step = _usual_step(kind, player, amount // chip, cards, all_in, note)
                self.posts.append(step)
                firsts.setdefault(kind, step)
            elif amount or cards or all_in or note:
                step = Step(kind, player, amount // chip, cards, all_in, note)
            else:
                step = _usual_step(kind, player)
            self.steps.append(step)
        self.small_post, self.big_post = firsts.get(_SMALL), firsts.get(_BIG)
        self.small = self.small_post.player if self.small_post else None
        self.big = self.big_post.player if self.big_post else None
        self.sitting_out = self._sitting_out()
        dealt = [player for player in range(len(self.stacks)) if player not in self.sitting_out]
        if len(dealt) < 2:
            raise malformed("fewer than two players with chips are dealt in")
        self.button = self._button(dealt)
        after = dealt.index(self.button) + 1
        #: The players dealt in, from the button's left.
        self.order = dealt[after:] + dealt[:after]

    def _sitting_out(self) -> tuple[int, ...]:
        absent = self.draft.absent
        if absent:
            absent -= {s.player for s in self.steps if s.kind in FORCED_BETS or s.kind in TURNS}
        elif all(self.stacks):
            return ()
        return tuple([at for at, stack in enumerate(self.stacks) if not stack or at in absent])

    def _button(self, dealt: list[int]) -> int:
        """The player on the button, or the last one before it."""
        draft, small, big, seat = self.draft, self.small, self.big, self.draft.button_seat
        if seat is None:
            first = next((s.player for s in self.steps if s.kind in PLAYS), None)
            stated = dealt[dealt.index(first) - 1] if first in dealt else dealt[-1]
        elif seat in draft.seats and draft.seats.index(seat) in dealt:
            stated = draft.seats.index(seat)
        else:
            stated = max([(draft.seats[at] <= seat, draft.seats[at], at) for at in dealt])[2]
        draft.button_blind |= draft.short_deck and small is None and big == stated
        if draft.customs.blinds_skip_players and draft.seats[stated] == seat:
            return stated
        dead_heads_up = len(dealt) == 2 and draft.seats[stated] != seat
        if draft.button_blind or not (draft.customs.blinds_place_the_button or dead_heads_up):
            return stated
        if seat is not None and self._acts_first_after(stated, dealt):
            return stated
        if small is not None and small in dealt:
            return small if len(dealt) == 2 else dealt[dealt.index(small) - 1]
        if big is not None and big in dealt and draft.small_blind and not self._anted_all(big):
            before = dealt[dealt.index(big) - 1]
            return stated if self._anted_all(before) else before
        return stated

    def _acts_first_after(self, button: int, dealt: list[int]) -> bool:
        """Whether a newcomer sits between this button and the small blind, and opens the flop."""
        after = dealt.index(button) + 1
        order = dealt[after:] + dealt[:after]
        if self.small not in order[1:-1]:
            return False
        streets = dropwhile(lambda step: step.kind is not _BOARD, self.steps)
        first = next((step.player for step in streets if step.kind in PLAYS), None)
        return first in order[: order.index(self.small)]

    def _anted_all(self, player: int) -> bool:
        antes = (s.amount for s in self.posts if s.kind is _ANTE and s.player == player)
        return sum(antes) >= self.stacks[player]

    def terms(self) -> tuple[Stakes, Setup]:
        draft, order, small, big = self.draft, self.order, self.small, self.big
        bomb = self._is_bomb_pot()
        boards, runs = self._boards_and_runs(bomb)
        stakes, stated_ante = self._stakes()
        facts: dict[str, Any] = {}
        if small is None and stakes.small_blind and not bomb:
            # With no big blind either, the one player who was due for it has no chips left.
            skipped = self._anted_all(order[0]) and not self._anted_all(order[1])
            facts["dead_small_blind"] = skipped if big is None else big == order[0]
        if not stakes.small_blind and not stakes.button_blind and big == order[0] and order[2:]:
            facts["blinds"] = None, big
        elif draft.sat_out and [small, big] == order:
            # The player due for the big blind sat out, and it passed on to the button.
            facts["blinds"] = small, big
        elif draft.customs.blinds_skip_players and big is not None:
            usual = _TWO_BLINDS.blind_seats(order)
            if (small, big) != usual and not facts.get("dead_small_blind"):
                facts["blinds"] = small, big
        elif draft.customs.blinds_place_the_button and small in order[1:-1] and order[2:]:
            facts["blinds"] = small, order[order.index(small) + 1]
        posts: list[Post] = []
        if _ANTE in self.kinds:
            stakes, posts = self._antes(stakes, 0 if bomb else stated_ante)
        if posts := posts + self._late_posts():
            facts["posts"] = posts
        if _STRADDLE in draft.posted:
            facts["straddles"] = [(s.player, s.amount) for s in self.posts if s.kind is _STRADDLE]
            stakes = stakes._replace(straddled=True)
        if _FORFEIT in self.kinds:
            turns = (step for step in self.steps if step.kind in TURNS or step.kind is _BOARD)
            absent = [step.player for step in takewhile(lambda step: step.kind is _FORFEIT, turns)]
            facts["absent"] = [player for player in absent if player in order]
        if runs > 1:
            stakes, facts["runs"] = stakes._replace(runs=runs), runs
        if bomb:
            one_board, facts["bomb_pot"] = replace(draft.variant, boards=1), True
            bomb_pot = BombPot(stakes.ante or 1, boards=boards)
            stakes = stakes._replace(ante=0, variant=one_board, bomb_pot=bomb_pot)
        elif boards != draft.variant.boards:
            stakes = stakes._replace(variant=replace(draft.variant, boards=boards))
        if stakes.ante and sorted([self.stacks[player] for player in order])[-2] < stakes.ante:
            # A room takes a whole ante even where no opponent can match it.
            facts["antes"] = [stakes.ante] * len(self.stacks)
        return stakes, Setup(**facts) if facts else USUAL

    def _is_bomb_pot(self) -> bool:
        if self.small_post or self.big_post or _ANTE not in self.draft.posted:
            return False
        first = next((s.kind for s in self.steps if s.kind in PLAYS or s.kind is _BOARD), None)
        if first is not _BOARD:
            return False
        # Antes that leave nobody to post a blind or to bet look the same in any hand.
        able = [player for player in self.order if not self._anted_all(player)]
        owed = self.draft.big_blind and set(able) & set(self.order[:2])
        return len(able) > 1 or bool(owed) or self.draft.streets[:2] == [(0, 0), (1, 0)]

    def _boards_and_runs(self, bomb: bool) -> tuple[int, int]:
        """Count them, and put the streets in the engine's order: run after run."""
        streets, lines, boards = self.draft.streets, self.draft.lines, self.draft.variant.boards
        count = 1 + max([0, *[board for board, _ in streets]])
        if count == 1:
            return boards, 1
        places = [at for at, step in enumerate(self.steps) if step.kind is _BOARD]
        last_play = max((at for at, step in enumerate(self.steps) if step.kind in PLAYS), default=0)
        if streets[:2] == [(0, 0), (1, 0)] and (bomb or last_play > places[1]):
            boards = 2
        runs, odd = divmod(count, boards)
        if odd or runs > _MOST_RUNS:
            raise unsupported(f"a hand with {count} boards")
        keys = [(board // boards, size, board) for board, size in streets]
        in_order = [at for _, at in sorted(zip(keys, places, strict=True))]
        if any(at != due and at < last_play for at, due in zip(places, in_order, strict=True)):
            raise unsupported("a hand whose board forks while the betting goes on")
        moved = [(self.steps[at], lines[at]) for at in in_order]
        for at, (step, line) in zip(places, moved, strict=True):
            self.steps[at], lines[at] = step, line
        return boards, runs

    def _stakes(self) -> tuple[Stakes, int]:
        """The game and its blinds; and the ante, if it is stated."""
        draft, chip = self.draft, self.chip
        small, big, ante = draft.small_blind // chip, draft.full_blind() // chip, draft.ante // chip
        bets: tuple[int | None, int | None] = None, None
        if big != draft.big_blind // chip:
            bets = big, draft.big_blind // chip
            small = big // 2
        if draft.tournament and (level := self._level_played(small, big)):
            (small, big), ante = level, 0
            bets = (big, 2 * big) if bets[0] else bets
        elif bets[0] and (posted := self.small_post):
            # A limit header leaves the small blind out: it is what was posted, or half if short.
            small = min(max(posted.amount, small) if posted.all_in else posted.amount, big)
        elif not bets[0] and draft.button_blind and ante:
            bets = ante, None
        stakes = Stakes(
            draft.limit,
            draft.short_deck,
            0 if draft.button_blind else small,
            big,
            draft.button_blind,
            draft.variant,
            min_bet=bets[0],
            big_bet=bets[1],
            most_bets=draft.customs.most_bets,
            cap=draft.cap // chip or None,
        )
        return stakes, ante

    def _level_played(self, small: int, big: int) -> tuple[int, int] | None:
        """The posted blinds, if no full one is the header's: the level had just changed."""
        paid_small, paid_big = self._in_full(self.small_post), self._in_full(self.big_post)
        if not (paid_small or paid_big) or not small or paid_small == small or paid_big == big:
            return None
        posted_small = self.small_post.amount if self.small_post else 0
        posted_big = self.big_post.amount if self.big_post else 0
        level = (
            paid_small or max(paid_big * small // big, posted_small),
            paid_big or max(paid_small * big // small, posted_big),
        )
        return level if level[0] <= level[1] else None

    def _in_full(self, post: Step | None) -> int:
        """The amount of a post that left the player some chips; otherwise 0."""
        if post is None or post.player is None or post.all_in:
            return 0
        posted = sum([step.amount for step in self.posts if step.player == post.player])
        return post.amount if posted < self.stacks[post.player] else 0

    def _antes(self, stakes: Stakes, stated: int) -> tuple[Stakes, list[Post]]:
        """Everyone's ante; and one that a single player pays for the table."""
        antes = [step for step in self.posts if step.kind is _ANTE]
        payers, posts = [step.player for step in antes], []
        if antes and (len(antes) == 1 or payers.count(payers[-1]) == 2):
            extra = antes.pop()
            assert extra.player is not None
            if extra.player == self.big or (self.big is None and extra.player in self.order[:2]):
                first = not self.big_post or self.big_post.amount < stakes.big_blind
                stakes = stakes._replace(big_blind_ante=extra.amount, ante_first=first)
            else:
                posts.append(Post(extra.player, dead=extra.amount))
        if antes:
            full = Counter([s.amount for s in antes if s.amount < self.stacks[s.player or 0]])
            usual = max(full, key=full.__getitem__) if full else max(s.amount for s in antes)
            stakes = stakes._replace(ante=stated or usual)
        return stakes, posts

    def _late_posts(self) -> list[Post]:
        if _OUT_OF_POSITION.isdisjoint(self.kinds):
            return []
        posts, in_front = [], [0] * len(self.stacks)
        for step in self.posts:
            assert step.player is not None
            if step.kind in LIVE_POSTS:
                in_front[step.player] += step.amount
            if step.kind is StepKind.POST:
                posts.append(Post(step.player, live=in_front[step.player]))
            elif step.kind is StepKind.DEAD_POST:
                posts.append(Post(step.player, dead=step.amount))
        return posts
