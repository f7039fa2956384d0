"""``poker-rules replay``: show one recorded hand street by street."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from itertools import islice

from .._util import printable, quoted
from ..hand import BoardDealt, HoleCardsDealt, Posted, Shown
from ..history import Frame, History, HistoryError, StepKind, frames
from ..history._internal import bad_argument
from ..rules import Variant
from ..validation import AuditReport, audit
from ._shared import Progress, add_plugin_argument, card_faces, chosen_plugins, styled
from ._shared._histories import hands_in

EXAMPLES = """\
poker-rules replay hand.phh
poker-rules replay session.phhs --hand 17
poker-rules replay monday.txt --hand 257180854 --seen-by Hero
poker-rules replay monday.txt --events
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("path", metavar="PATH", help="a file or a folder; - is standard input")
    add("--hand", metavar="ID", help="its number or section key; by default, the first hand")
    add("--seen-by", metavar="NAME", help="hide the cards that this player did not see")
    add("--events", action="store_true", help="list every event, with its seat, stack and pot")
    add_plugin_argument(parser)


def run(args: argparse.Namespace) -> int:
    history = _find(args.path, args.hand, chosen_plugins(args))
    report = audit(history)
    if args.seen_by is not None:
        history = history.seen_by(args.seen_by)
    for line in (
        *_seats(history, args.events),
        "",
        *_story(history, args.events),
        "",
        *_verdict(report),
    ):
        print(line)
    return 1 if report.violations else 0


def _find(path: str, wanted: str | None, plugins: dict[str, type]) -> History:
    others: list[str] = []
    with Progress("Searching") as progress:
        for found in hands_in([path], progress, plugins):
            if isinstance(found, HistoryError):
                if wanted in (None, found.hand) or (found.line is None and found.file == path):
                    raise found
            elif wanted in (None, found.id) or found.details.get("hand") in _spellings(wanted):
                return found
            elif len(others) < 3:
                others.append(found.id)
    examples = f"; it starts with {', '.join(others)}" if others else ""
    raise bad_argument(
        f"{path} has no hand{'' if wanted is None else f' {quoted(wanted)}'}{examples}"
    )


def _spellings(wanted: str | None) -> tuple[object, ...]:
    """A room's long number finds a hand in a ``.phhs`` file too; a short one is a section key."""
    if wanted and wanted.isascii() and wanted.isdigit() and 7 < len(wanted) < 30:
        return wanted, int(wanted)
    return ()


def _money(history: History, chips: int | None) -> str:
    return "unknown" if chips is None else f"{history.amount(chips):f}"


def _seats(history: History, numbered: bool) -> Iterator[str]:
    rules, variant = history.rules, history.rules.variant_of(history.setup.bomb_pot)
    blinds = f"{_money(history, rules.small_blind)}/{_money(history, rules.big_blind)}"
    game = str(rules.limit).partition(".")[0].partition(":")[0].lower()
    game += "" if variant == Variant() else f" {variant.name}"
    title = f"Hand {history.id}: {game}, blinds {blinds} {history.currency or ''}"
    yield styled(printable(title.rstrip()), "bold")
    names = [printable(name) for name in history.players]
    stacks = [_money(history, stack) for stack in history.stacks]
    for player, (name, stack) in enumerate(zip(names, stacks, strict=True)):
        held = [s for s in history.steps if s.kind is StepKind.HOLE and s.player == player]
        cards = card_faces(dict.fromkeys(card for step in held for card in step.cards if card))
        notes = [cards, "(button)" * (player == history.button)]
        notes.append("(sitting out)" * (player in history.sitting_out))
        seat = f"  Seat {history.seats[player]:<2}" * numbered
        row = f"{seat}  {name:<{max(map(len, names))}}  {stack:>{max(map(len, stacks))}}"
        yield "  ".join([row, *filter(None, notes)])


def _story(history: History, every_event: bool) -> Iterator[str]:
    yield styled("Preflop", "bold")
    # PHH states the forced bets as stakes, and the heading has told those.
    posts = any(step.kind in (StepKind.BIG_BLIND, StepKind.ANTE) for step in history.steps)
    try:
        for frame in islice(frames(history), 1, None):
            event = frame.event
            if isinstance(event, BoardDealt):
                yield _street(history, frame, event)
            elif every_event:
                yield _in_full(history, frame)
            elif not isinstance(event, HoleCardsDealt) and (posts or not isinstance(event, Posted)):
                yield f"  {_words(frame)}"
    except HistoryError:
        yield styled("  The hand cannot go on from here.", "red")


def _street(history: History, frame: Frame, event: BoardDealt) -> str:
    name = event.street.capitalize() + (f" of board {event.board + 1}" if event.board else "")
    cards = card_faces(frame.boards[event.board])
    return f"{styled(name, 'bold')}  {cards}  (pot {_money(history, frame.pot)})"


def _words(frame: Frame) -> str:
    if isinstance(frame.event, Shown):
        return f"{frame.text.rpartition(' shows ')[0]} shows {card_faces(frame.event.cards)}"
    return frame.text if frame.event else styled(frame.text, "dim")


def _in_full(history: History, frame: Frame) -> str:
    seat, figures = getattr(frame.event, "seat", None), f"pot {_money(history, frame.pot)}"
    if seat is None:
        return f"  {'':7}  {_words(frame)}  ({figures})"
    stack = _money(history, frame.stacks[seat])
    return f"  Seat {seat:<2}  {_words(frame)}  (stack {stack}, {figures})"


def _verdict(report: AuditReport) -> Iterator[str]:
    if report.net is not None:
        yield styled("Result", "bold")
        rows = [
            (printable(name), f"{net:+f}")
            for name, net in zip(report.players, report.net, strict=True)
            if net
        ]
        cash_outs = zip(report.players, report.cash_outs or (), strict=False)
        rows += [(f"({printable(name)} cashes out)", f"{x:+f}") for name, x in cash_outs if x]
        rows += [("(rake)", f"{report.rake:f}")] if report.rake else []
        widths = [max((len(row[column]) for row in rows), default=0) for column in (0, 1)]
        yield from (f"  {name:<{widths[0]}}  {net:>{widths[1]}}" for name, net in rows)
    if report.reason:
        yield styled(f"Incomplete: {report.reason}", "yellow")
    for violation in report.violations:
        yield f"{styled(violation.code, 'red')}: {printable(str(violation))}"
