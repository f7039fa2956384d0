"""Fuzz each parser with atheris, guided by coverage.

    python -m tests.fuzz.run [--seconds 60] [--keep FOLDER] [TARGET ...]

A finding is an exception other than ``PokerError``, or an input that takes over two seconds of
processor time or a gigabyte. The run goes on after one, and keeps a shortened input of each kind.
"""

import argparse
import random
import re
import signal
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

from tests.scratch import ROOT

from . import changes as mutation

PACKAGE = ROOT / "poker_rules"
SECONDS_AN_INPUT = 2


class TooSlow(BaseException):
    """Not an ``Exception``, so that no parser can take it for a fault of its input."""


def _stop(*_):
    raise TooSlow


def fault_in(read, data):
    """The kind of fault that this input shows, with its traceback; or two ``None``."""
    from poker_rules import PokerError

    signal.signal(signal.SIGVTALRM, _stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_AN_INPUT)
    try:
        try:
            read(data)
        except PokerError as error:
            str(error).encode()
    except (Exception, TooSlow) as error:
        cause = error.__cause__ if isinstance(error, AssertionError) else None
        frames = traceback.extract_tb((cause or error).__traceback__)
        ours = [each for each in frames if Path(each.filename).is_relative_to(ROOT)]
        frame = ours[-2 if isinstance(error, TooSlow) else -1]  # its last frame is the alarm's
        place = f"{Path(frame.filename).stem}-{frame.name.strip('<>')}"
        kind = f"{getattr(cause, 'code', type(error).__name__)}-{place}"
        return kind, "".join(traceback.format_exception(error, limit=-6))
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return None, None


def shortened(read, data, kind, tries=600):
    """Cut out lines, then ever smaller pieces, for as long as the fault stays."""
    for pattern in (rb".*\n?", rb"(?s).{1,512}", rb"[^,]*,?", rb"(?s).{1,8}", rb"(?s)."):
        pieces = re.findall(pattern, data)
        for index in reversed(range(len(pieces))):
            shorter = b"".join(pieces[:index] + pieces[index + 1 :])
            if (tries := tries - 1) > 0 and fault_in(read, shorter)[0] == kind:
                data = shorter
                del pieces[index]
    return data


def mutator(target, seeds, mutate_bytes):
    from .seeds import ROOM_LINES

    words = mutation.vocabulary(PACKAGE.glob(target.source))
    lines = [line for seed in seeds for line in seed.splitlines()]
    by_form = {
        "words": [lambda text, rng: f"{text} {rng.choice(seeds)}"],
        "lines": 4 * [lambda text, rng: mutation.change_a_line(text, rng, lines)]
        + [lambda text, rng: mutation.change_a_line(text, rng, ROOM_LINES)],
        "toml": 3 * [lambda text, rng: mutation.change_a_line(text, rng, lines)]
        + 3 * [mutation.change_a_toml_value],
        "json": 16 * [lambda text, rng: mutation.change_a_json_value(text, rng, rng.choice(seeds))],
    }
    changes = [*by_form[target.form], mutation.repeat_a_piece]
    changes += 3 * [mutation.change_a_number, lambda *given: mutation.change_a_word(*given, words)]

    def mutate(data, longest, seed):
        rng = random.Random(seed)
        if rng.random() < (0.5 if target.form == "words" else 0.1):
            return mutate_bytes(data, longest)
        # Starting afresh now and then keeps the run near inputs that are read to their end.
        text = rng.choice(seeds) if rng.random() < 0.1 else data.decode("utf-8", "surrogateescape")
        return rng.choice(changes)(text, rng).encode("utf-8", "surrogateescape")[:longest]

    return mutate


def fuzz(name, seconds, folder):
    """Does not return: libFuzzer ends the process."""
    import atheris

    with atheris.instrument_imports(include=["poker_rules"]):
        from .targets import TARGETS

        target = TARGETS[name]
        seeds = list(target.seeds())
    corpus, seen = folder / "corpus", set()
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed.encode("utf-8", "surrogateescape"))

    def test_one(data):
        kind, report = fault_in(target.read, data)
        if kind and kind not in seen:
            seen.add(kind)
            if not kind.startswith("TooSlow"):
                data = shortened(target.read, data, kind)
                report = fault_in(target.read, data)[1] or report
            (folder / f"found-{kind}.input").write_bytes(data)
            (folder / f"found-{kind}.txt").write_text(report, errors="backslashreplace")

    options = [f"-max_total_time={seconds}", f"-max_len={mutation.LONGEST}", "-len_control=0"]
    options += ["-rss_limit_mb=1024", "-timeout=120", f"-artifact_prefix={folder}/found-"]
    options += ["-mutate_depth=3", "-entropic_scale_per_exec_time=1", str(corpus)]
    # atheris replaces Mutate once it runs, so the name must be looked up late.
    mutate = mutator(target, seeds, lambda *given: atheris.Mutate(*given))
    atheris.Setup([name, *options], test_one, custom_mutator=mutate)
    atheris.Fuzz()


def supervise(name, seconds, folder):
    """Run one target in a process of its own, and return whether it found nothing."""
    for stale in folder.glob("found-*"):
        stale.unlink()
    command = [sys.executable, "-m", __spec__.name, name, f"--seconds={seconds}", "--child", folder]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
    progress = re.findall(r"#(\d+)\s+DONE\s+cov: (\d+)", done.stderr)
    found = sorted(path for path in folder.glob("found-*") if path.suffix != ".txt")
    if done.returncode or not progress:
        print(f"{name}: the fuzzer stopped\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    else:
        inputs, edges = map(int, progress[-1])
        print(f"{name}: {inputs:,} inputs, {edges:,} edges, {len(found)} findings", flush=True)
    for path in found:
        print(f"  {path}", flush=True)
    return bool(progress) and not (done.returncode or found)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("targets", nargs="*", metavar="TARGET", help="by default, all")
    parser.add_argument("--seconds", type=int, default=60, help="for each target")
    parser.add_argument("--keep", type=Path, help="a folder for findings, and corpora to resume")
    parser.add_argument("--child", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.child:
        fuzz(*args.targets, args.seconds, args.child)
    # The child must not import the library before atheris is ready to instrument it.
    from .targets import TARGETS

    if not TARGETS.keys() >= set(args.targets):
        parser.error(f"the targets are {', '.join(TARGETS)}")
    folder = (args.keep or Path(tempfile.mkdtemp(prefix="fuzz-"))).resolve()
    clean = [supervise(name, args.seconds, folder / name) for name in args.targets or TARGETS]
    return 0 if all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
