"""Run the tests with the C back end built under AddressSanitizer and UBSan.

    python -m tests.native.sanitizers [--quick] [pytest's options]

It needs gcc, and builds in a temporary copy. --quick runs only the tests of cards, odds and
batches, less the slow ones and those that start interpreters.
A planted overflow first shows that the sanitizer is watching.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.conftest import REAL_HANDS
from tests.scratch import copy_project, environment, run

SANITIZE = "-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
BATCHES = ("tests/bots/test_batch.py", "tests/bots/test_vector_env.py")
QUICK = ("tests/cards", "tests/odds", *BATCHES, "-m", "not slow", "-k", "not test_back_ends")
OVERFLOW = """
from poker_rules.cards._internal import ffi, lib
lib.pr_rank_many(lib.pr_standard(), bytes(range(7)) * 99, 7, 99, ffi.new("uint16_t[]", 64), 0)
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true", help="the tests that work the C hardest")
    args, options = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        copy = copy_project(Path(folder, "source"))
        # Python's own flags make signed overflow wrap, which would hide it.
        flags = {"CC": "gcc", "CFLAGS": f"{SANITIZE} -g -fno-wrapv", "LDFLAGS": SANITIZE}
        run(sys.executable, "csrc/build_extension.py", cwd=copy, **flags)
        # Unless the C++ library is loaded early too, an exception in any module aborts.
        names = ("libasan.so", "libstdc++.so")
        runtime = [run("gcc", f"-print-file-name={name}", cwd=copy).strip() for name in names]
        settings = {
            "LD_PRELOAD": " ".join(runtime),
            "ASAN_OPTIONS": "detect_leaks=0:malloc_context_size=0",  # Python frees little at exit
            "PYTHONMALLOC": "malloc",  # or an overflow inside Python's pools would go unseen
            "PYTHONPATH": str(copy),
            "POKER_RULES_BACKEND": "c",
            "POKER_RULES_HANDS": str(REAL_HANDS.resolve()),
        }
        report = run(sys.executable, "-c", OVERFLOW, cwd=copy, fails=True, **settings)
        assert "heap-buffer-overflow" in report, report
        # A report goes to the real standard error, just before the process dies.
        pytest = [sys.executable, "-m", "pytest", "-q", "--capture=sys"]
        pytest += [*(QUICK if args.quick else ()), *options]
        return subprocess.run(pytest, cwd=copy, env=environment(**settings)).returncode


if __name__ == "__main__":
    sys.exit(main())
