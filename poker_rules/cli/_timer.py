"""``poker-rules timer``: a blind clock for a game played with real cards."""

from __future__ import annotations

import argparse
import math
import os
import re
import shutil
import signal
import sys
import textwrap
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from .._util import quoted
from ..table import BlindClock, Break, ClockReading, Level, TableError, blind_schedule
from ._shared import can_encode, styled

EXAMPLES = """\
poker-rules timer --players 6 --chips 5000 --minutes 120
poker-rules timer --players 8 --antes --break-every 60 --schedule
poker-rules timer --levels 25/50 50/100 break:10 100/200/200 --level-minutes 15
"""

KEYS = "space: pause or resume   n: next   b: back   q: quit"
_USUAL_LEVEL = 15
_NUMBER = "([0-9]{1,30}|[0-9]{1,3}(?:,[0-9]{3}){1,9})"
_MINUTES = r"(?::([0-9]{0,9}\.?[0-9]{1,9}))?"
# Five rows of three cells for each figure, as octal digits.
_FONT = "75557 26227 71747 71717 55711 74717 74757 71111 75757 75717 02020"

#: Waits up to so many seconds, and answers the keys pressed.
Keyboard = Callable[[float], str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--players", type=int, default=6, metavar="N", help="how many play (default 6)")
    add("--chips", type=int, default=5000, metavar="N", help="each one's stack (default 5000)")
    add("--minutes", type=float, default=120, metavar="N", help="playing time (default 120)")
    add("--level-minutes", type=float, metavar="N", help="the length of a level")
    add("--smallest-chip", type=int, metavar="N", help="the lowest denomination in play")
    add("--antes", action="store_true", help="add a big-blind ante to the later levels")
    add(
        "--everyone-antes",
        action="store_true",
        help="take antes from every player, and not from the big blind for the table",
    )
    add("--break-every", type=float, metavar="N", help="minutes of play between breaks")
    add("--break-minutes", type=float, default=10, metavar="N", help="a break's length (10)")
    add(
        "--levels",
        nargs="+",
        metavar="LEVEL",
        help="your own schedule in place of a generated one: SMALL/BIG, SMALL/BIG/ANTE "
        f"or break, each with an optional :MINUTES (default {_USUAL_LEVEL})",
    )
    add("--start-level", type=int, default=1, metavar="N", help="begin at this level")
    add("--schedule", action="store_true", help="print the schedule and stop")
    add("--no-bell", action="store_true", help="do not ring when the blinds go up")


def run(args: argparse.Namespace) -> int:
    clock = BlindClock(_own_levels(args) if args.levels else _generated(args))
    levels = sum(isinstance(stage, Level) for stage in clock.levels)
    if not 1 <= args.start_level <= levels:
        message = f"--start-level must be 1 to {levels}, not {args.start_level}"
        raise TableError(TableError.Code.BAD_ARGUMENT, message)
    print(*_schedule_lines(clock.levels), sep="\n")
    if not args.schedule:
        clock.set(time.time(), level=args.start_level)
        _show(clock, bell="" if args.no_bell else "\a")
    return 0


def _show(clock: BlindClock, *, bell: str) -> None:
    """A signal takes effect once the terminal is given back. After Ctrl-Z, ``fg`` carries on."""
    while True:
        try:
            with _signals_raised(), _keyboard() as keys, _screen() as live:
                return _keep_time(clock, keys, live=live, bell=bell)
        except _Signal as caught:
            signal.raise_signal(caught.args[0])


def _generated(args: argparse.Namespace) -> Sequence[Level | Break]:
    options = "level_minutes", "smallest_chip", "break_every", "break_minutes"
    given = {name: getattr(args, name) for name in options}
    given["antes"] = "everyone" if args.everyone_antes else args.antes
    return blind_schedule(args.players, args.chips, args.minutes, **given)


def _own_levels(args: argparse.Namespace) -> Iterator[Level | Break]:
    usual = _USUAL_LEVEL if args.level_minutes is None else args.level_minutes
    # A comma parts two levels, unless it marks thousands.
    for word in re.split(r"[\s;]+|,(?![0-9]{3}\b)", " ".join(args.levels).lower()):
        if match := re.fullmatch(f"break{_MINUTES}", word):
            yield Break(float(match[1] or args.break_minutes))
        elif match := re.fullmatch(f"{_NUMBER}/{_NUMBER}(?:/{_NUMBER})?{_MINUTES}", word):
            small, big, ante = (int(each.replace(",", "")) for each in match.groups("0")[:3])
            antes = {"ante" if args.everyone_antes else "big_blind_ante": ante}
            yield Level(small, big, **antes, minutes=float(match[4] or usual))
        elif word:
            message = f"{quoted(word)} is not a level; write 25/50 100/200/200:20 break:10"
            raise TableError(TableError.Code.BAD_SCHEDULE, message)


def _schedule_lines(stages: Sequence[Level | Break]) -> Iterator[str]:
    yield "Level   Starts  Blinds"
    number, seconds = 0, 0.0
    for stage in stages:
        number += isinstance(stage, Level)
        label, what = (number, stage) if isinstance(stage, Level) else ("", "Break")
        yield f"{label:>5} {_duration(seconds, hours=True):>8}  {what}"
        seconds += 60 * (stage.minutes or 0)


def _keep_time(clock: BlindClock, keys: Keyboard, *, live: bool, bell: str) -> None:
    """Run until told to quit; in a pipe, until there is nothing more to announce."""
    clock.start(time.time())
    announced = drawn = None
    while True:
        reading = clock.read(time.time())
        stage = reading.level_number, reading.on_break
        ring = bell if announced and announced[0] != stage else ""
        news = (stage, reading.paused) != announced
        announced = stage, reading.paused
        if live and (face := _face(reading)) != drawn:
            print(ring + "\x1b[H" + face.replace("\n", "\x1b[K\n") + "\x1b[J", end="", flush=True)
            drawn = face
        elif not live and news:
            print(ring + _line(reading), flush=True)
        if not live and reading.seconds_left is None:
            return
        for key in keys(0.2).lower():
            if key == "q":
                return
            _press(clock, key, time.time())


def _press(clock: BlindClock, key: str, now: float) -> None:
    if key in " p":
        (clock.resume if clock.read(now).paused else clock.pause)(now)
    elif key in "nsb":
        clock.skip(now, steps=-1 if key == "b" else 1)


def _duration(seconds: float, *, hours: bool = False) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    if hours or minutes >= 60:
        return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"
    return f"{minutes:02}:{rest:02}"


def _headings(reading: ClockReading) -> tuple[str, str]:
    if reading.on_break:
        return "Break", f"Next: {reading.level}"
    after = f"Next: {reading.next_level}" if reading.next_level else "Last level"
    return f"Level {reading.level_number}: {reading.level}", after


def _line(reading: ClockReading) -> str:
    now, after = _headings(reading)
    left = "" if reading.seconds_left is None else f" {_duration(reading.seconds_left)} left."
    return f"{now}.{left} {after}.{' Paused.' * reading.paused}"


def _face(reading: ClockReading) -> str:
    """The whole screen, with the time large enough to read across a table."""
    now, after = _headings(reading)
    left, (width, height) = reading.seconds_left, shutil.get_terminal_size()
    figures = [] if left is None else _large(_duration(left), width, height)
    if left is not None and left <= 60:
        figures = [styled(row.center(width - 1), "red") for row in figures]
    keys = textwrap.wrap(KEYS, width)
    lines = ["", now, "", *figures, "", "PAUSED" * reading.paused, after, "", *keys]
    if len(lines) > height:  # the screen would scroll at every tick
        lines = [line for line in lines if line][:height]
    return "\n".join(line.center(width - 1).rstrip() for line in lines)


def _large(text: str, width: int, height: int) -> list[str]:
    if 8 * len(text) > width or height < 8:
        return [text]
    cells = str.maketrans({"0": "  ", "1": "██" if can_encode("█") else "##"})
    glyphs = [_FONT.split()["0123456789:".index(char)] for char in text]
    return [
        "  ".join(f"{int(glyph[row]):03b}".translate(cells) for glyph in glyphs) for row in range(5)
    ]


class _Signal(BaseException):
    """A signal to stop or suspend, by its number."""


@contextmanager
def _signals_raised() -> Iterator[None]:
    def interrupt(number: int, _: object) -> None:
        raise _Signal(number)

    # SIGTERM and SIGHUP are the command's own to turn into an exception.
    ours = threading.current_thread() is threading.main_thread()
    stops = (each for each in signal.Signals if each.name in ("SIGQUIT", "SIGTSTP"))
    taken = [each for each in stops if ours and signal.getsignal(each) == signal.SIG_DFL]
    try:
        for each in taken:
            signal.signal(each, interrupt)
        yield
    finally:
        for each in taken:
            signal.signal(each, signal.SIG_DFL)


@contextmanager
def _screen() -> Iterator[bool]:
    """Take over the terminal, if there is one that can be drawn on, and give it back."""
    live = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    print("\x1b[?1049h\x1b[?25l" if live else f"\n{KEYS}\n", end="")
    try:
        yield live
    finally:
        print("\x1b[?25h\x1b[?1049l" * live, end="", flush=True)


if sys.platform == "win32":  # pragma: no cover
    import msvcrt

    @contextmanager
    def _keyboard() -> Iterator[Keyboard]:
        def keys(seconds: float) -> str:
            time.sleep(seconds)
            return msvcrt.getwch() if msvcrt.kbhit() else ""

        yield keys

else:
    import select
    import termios
    import tty

    @contextmanager
    def _keyboard() -> Iterator[Keyboard]:
        """Keys as they are pressed, with no wait for Enter. The clock outlives their end."""
        try:
            sources = [sys.stdin.fileno()]
        except (AttributeError, OSError, ValueError):
            sources = []

        def keys(seconds: float) -> str:
            if not select.select(sources, [], [], seconds)[0]:
                return ""
            if not (pressed := os.read(sources[0], 64)):
                sources.clear()
            # An arrow key arrives as an escape sequence that ends in a letter.
            return re.sub(r"\x1b[\[O][0-9;]*.", "", pressed.decode("ascii", "ignore"))

        modes = [(each, termios.tcgetattr(each)) for each in sources if os.isatty(each)]
        try:
            for terminal, _ in modes:
                tty.setcbreak(terminal)
            yield keys
        finally:
            for terminal, mode in modes:
                termios.tcsetattr(terminal, termios.TCSADRAIN, mode)
