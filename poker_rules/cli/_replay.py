"""``poker-rules replay``: show one recorded hand street by street."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from dataclasses import replace

from .._util import printable, quoted
from ..hand import Hand, Phase
from ..hand._internal import betting_round, board_due
from ..history import History, HistoryError, Step, StepKind
from ..history._errors import bad_argument
from ..history._replay import Replay
from ..history._step import spell
from ..validation._audit import AuditReport, audit
from ._histories import hands_in
from ._shared import Progress, add_plugin_argument, card_faces, chosen_plugins, styled

EXAMPLES = """\
poker-rules replay hand.phh
poker-rules replay session.phhs --hand 17
poker-rules replay monday.txt --hand 257180854 --seen-by Hero
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("path", metavar="PATH", help="a file or a folder; - is standard input")
    add("--hand", metavar="ID", help="its number or section key; by default, the first hand")
    add("--seen-by", metavar="NAME", help="hide the cards that this player did not see")
    add_plugin_argument(parser)


def run(args: argparse.Namespace) -> int:
    history = _find(args.path, args.hand, chosen_plugins(args))
    report = audit(history)
    if args.seen_by is not None:
        history = history.seen_by(args.seen_by)
    for line in (*_seats(history), *_story(history), "", *_verdict(report)):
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


def _seats(history: History) -> Iterator[str]:
    rules, money = history.rules, history._spell
    stakes = f"{money(rules.small_blind)}/{money(rules.big_blind)} {history.currency or ''}"
    limit = str(rules.limit).partition(".")[0].partition(":")[0].lower()
    yield styled(printable(f"Hand {history.id}: {limit}, blinds {stakes}".rstrip()), "bold")
    names = [printable(name) for name in history.players]
    stacks = ["unknown" if stack is None else money(stack) for stack in history.stacks]
    for player, (name, stack) in enumerate(zip(names, stacks, strict=True)):
        held = [s for s in history.steps if s.kind is StepKind.HOLE and s.player == player]
        cards = card_faces(dict.fromkeys(card for step in held for card in step.cards if card))
        notes = [cards, "(button)" * (player == history.button)]
        notes.append("(sitting out)" * (player in history.sitting_out))
        row = f"  {name:<{max(map(len, names))}}  {stack:>{max(map(len, stacks))}}"
        yield "  ".join([row, *filter(None, notes)])


def _story(history: History) -> Iterator[str]:
    yield ""
    yield styled("Preflop", "bold")
    try:
        run = Replay(history)
        for at in run.each_step():
            yield from _told(history, history.steps[at], run.hand)
    except HistoryError:
        yield styled("  The hand cannot go on from here.", "red")


def _told(history: History, step: Step, hand: Hand) -> Iterator[str]:
    """A step in words, given the hand as it stands just before it."""
    if step.kind is StepKind.BOARD:
        board = board_due(hand) if hand.phase is Phase.DEALING else 0
        cards = [*hand.boards[board], *filter(None, step.cards)]
        street = {3: "Flop", 4: "Turn", 5: "River"}.get(len(cards), "Board")
        which = f" of board {board + 1}" if board else ""
        pot = history._spell(hand.total_pot)
        yield f"{styled(street + which, 'bold')}  {card_faces(cards)}  (pot {pot})"
    elif step.kind is not StepKind.HOLE and (step.kind is not StepKind.NOTE or step.note):
        if hand.phase is Phase.BETTING and step.player == hand.to_act:
            step = _spelled_out(step, hand)
        if step.kind is StepKind.SHOW and step.cards and not any(step.cards):
            return
        text = printable(history._describe(step))
        if step.cards and all(step.cards):
            text = text.removesuffix(spell(step.cards)) + card_faces(filter(None, step.cards))
        yield f"  {styled(text, 'dim') if step.kind is StepKind.NOTE else text}"


def _spelled_out(step: Step, hand: Hand) -> Step:
    """PHH has one word for a check or a call, and one for a bet or a raise."""
    legal, betting = hand.legal_actions, betting_round(hand)
    put_in, stack = betting.bets[betting.seat], betting.stack
    if step.kind is StepKind.CHECK_OR_CALL:
        kind, all_in = StepKind(legal.check_or_call.kind), legal.to_call == stack
        return replace(step, kind=kind, amount=legal.to_call, all_in=all_in)
    if step.kind is StepKind.BET_OR_RAISE:
        kind = StepKind(legal.bet_or_raise(step.amount).kind)
        return replace(step, kind=kind, all_in=step.amount == put_in + stack)
    return step


def _verdict(report: AuditReport) -> Iterator[str]:
    if report.net is not None:
        yield styled("Result", "bold")
        rows = [
            (printable(name), f"{net:+f}")
            for name, net in zip(report.players, report.net, strict=True)
            if net
        ]
        rows += [("(rake)", f"{report.rake:f}")] if report.rake else []
        widths = [max((len(row[column]) for row in rows), default=0) for column in (0, 1)]
        yield from (f"  {name:<{widths[0]}}  {net:>{widths[1]}}" for name, net in rows)
    if report.reason:
        yield styled(f"Incomplete: {report.reason}", "yellow")
    for violation in report.violations:
        yield f"{styled(violation.code, 'red')}: {printable(str(violation))}"
