"""Cut a log into hands, and give each what only the rest of the log can say."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from .._format import Skipped
from ._rows import Row, logs
from ._words import DEED, END, NEW_BLIND, OWN_CARDS, POST, SEAT, SHOW, STACKS, TOURNAMENT

#: A single-table tournament is not marked as one. It is known by so many rises of its blinds.
_RISES = 3


class Table(NamedTuple):
    """What holds for a whole log."""

    tournament: bool
    #: Whose cards ``Your hand is`` gives, if the log shows it.
    owner: str | None
    #: The names that two players bear at once.
    namesakes: frozenset[str]


class Logged(NamedTuple):
    """A hand's rows, up to the start of the next."""

    rows: list[Row]
    #: The ``"small"`` and ``"big"`` blinds in force, as they are written, where they are known.
    blinds: dict[str, str]
    table: Table


def name_of(player: str) -> str:
    return player.rpartition(" @ ")[0]


def id_of(player: str) -> str:
    return player.rpartition(" @ ")[2]


def cut(chunks: Iterator[str], line: int) -> Iterator[tuple[int, Logged | Skipped]]:
    for rows in logs(chunks, line):
        before: list[Row] = []
        hands: list[list[Row]] = []
        for row in rows:
            if row.entry.startswith("-- starting hand"):
                hands.append([])
            (hands[-1] if hands else before).append(row)
        for row in before:
            if end := END.match(row.entry):
                yield row.line, Skipped(f"hand {end[1]}, since the log begins in the middle of it")
        if not hands:
            yield rows[0].line if rows else line, Skipped("no hand starts in this log")
        table = _table(rows, hands)
        for hand, blinds in zip(hands, _blinds(rows), strict=False):
            yield hand[0].line, Logged(hand, blinds, table)


def _blinds(rows: list[Row]) -> list[dict[str, str]]:
    """Each hand's blinds, as last stated or posted in full; or else as they first turn out to be.

    A hand needs them where its own posts fall short: an all-in blind, a dead one, a bomb pot.
    """
    first: dict[str, str] = {}
    latest: dict[str, str] = {}
    changed: set[str] = set()
    hands = []
    for row in rows:
        if row.entry.startswith("-- starting hand"):
            hands.append(dict(latest))
            changed.clear()
        elif " blind " not in row.entry:
            continue
        elif change := NEW_BLIND.fullmatch(row.entry):
            first.setdefault(change[1], change[2])
            latest[change[1]] = change[3]
            changed.add(change[1])
        elif (deed := DEED.fullmatch(row.entry)) and (post := POST.fullmatch(deed[2])):
            blind = post[1].removesuffix(" blind")
            if (
                blind in ("small", "big")
                and not post[3]
                and post[2].strip("0.")
                and blind not in changed
            ):
                first.setdefault(blind, post[2])
                latest[blind] = post[2]
    return [first | blinds for blinds in hands]


def _table(rows: list[Row], hands: list[list[Row]]) -> Table:
    tournament = any(TOURNAMENT.match(row.entry) for row in rows)
    changes = (NEW_BLIND.fullmatch(row.entry) for hand in hands for row in hand)
    sizes = [change.groups()[1:] for change in changes if change and change[1] == "big"]
    rises = [new.isdigit() and (len(new), new) > (len(old), old) for old, new in sizes]
    seated = [_seated(hand) for hand in hands]
    counts = (Counter(map(name_of, players)) for players in seated)
    namesakes = frozenset(name for count in counts for name in count if count[name] > 1)
    return Table(tournament or sum(rises) >= _RISES, _owner(hands, seated), namesakes)


def _seated(hand: list[Row]) -> list[str]:
    stacks = next((row.entry for row in hand if STACKS.match(row.entry)), "")
    return [seat[2] for seat in SEAT.finditer(stacks)]


def _owner(hands: list[list[Row]], seated: list[list[str]]) -> str | None:
    """The id of the one player who shows the reader's cards, and of whom nothing says otherwise."""
    likely, ruled_out = set[str](), set[str]()
    everyone = {id_of(each) for hand in seated for each in hand}
    for hand, players in zip(hands, seated, strict=True):
        own = next((match[1] for row in hand if (match := OWN_CARDS.fullmatch(row.entry))), None)
        if own is None:
            continue
        ruled_out |= everyone.difference(map(id_of, players))
        for row in hand:
            deed = " shows a " in row.entry and DEED.fullmatch(row.entry)
            if deed and (show := SHOW.fullmatch(deed[2])):
                same = set(show[1].split(", ")) <= set(own.split(", "))
                (likely if same else ruled_out).add(id_of(deed[1]))
    return likely.pop() if len(likely) == 1 and likely.isdisjoint(ruled_out) else None
