"""Compile the C with every warning an error, and run its self-check on each build.

    python -m tests.native.compilers [--every-hand] [--aarch64] [--windows]

Debian's packages: gcc and clang; for --aarch64, gcc-aarch64-linux-gnu and qemu-user; for
--windows, gcc-mingw-w64-x86-64. The Windows program is only built.
"""

import argparse
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tests.scratch import ROOT, run

CSRC = ROOT / "csrc"
SOURCES = sorted(CSRC.glob("*.c"))
WARNINGS = ("-Wall", "-Wextra", "-Werror")
STRICT = (*WARNINGS, "-std=c99", "-pedantic", "-Wvla", "-Wshadow", "-O3", "-ffp-contract=off")
NOT_GNU = ("clang", "-fgnuc-version=0")  # takes the branches that MSVC takes
STANDARD_HEADERS = {"stddef.h", "stdint.h", "stdlib.h", "string.h"}
BUILD = f"import runpy; runpy.run_path({str(CSRC / 'build_extension.py')!r})['build']('.')"


def extension(compiler, folder):
    """The real build, with the wrappers that cffi generates."""
    flags = " ".join(WARNINGS)
    run(sys.executable, "-c", BUILD, cwd=folder, CC=compiler, CFLAGS=flags)
    return f"{compiler} builds the extension module with {flags}", None


def program(compiler, folder):
    check = Path(__file__).with_name("self_check.c")
    run(*compiler, *STRICT, "-I", CSRC, check, *SOURCES, "-o", "check", cwd=folder)
    return f"{' '.join(compiler)} builds the self-check", None


def self_check(compiler, folder, *, options, emulator=()):
    program(compiler, folder)
    digest = run(*emulator, "./check", *options, cwd=folder).strip()
    return f"the self-check passes when built by {' '.join(compiler)}", digest


def nothing_that_msvc_lacks(folder):
    """-pedantic lets through what is spelled with two underscores, and any header."""
    text = run(*NOT_GNU, "-E", "-dI", *SOURCES, cwd=folder)
    parts = re.split(r'^# \d+ "(.*)".*\n', text, flags=re.MULTILINE)
    files = zip(parts[1::2], parts[2::2], strict=True)
    ours = "".join(code for name, code in files if Path(name).parent == CSRC)
    assert "pr_rank_many" in ours
    foreign = set(re.findall(r"\b(?:__\w+|_Complex|_Atomic)", ours))
    foreign |= set(re.findall(r"#include <(.*?)>", ours)) - STANDARD_HEADERS
    assert not foreign, foreign
    return "outside its guards the C uses no extension and only standard headers", None


def in_a_new_folder(check):
    with tempfile.TemporaryDirectory() as folder:
        return check(folder)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--every-hand", action="store_true", help="rank all 133,784,560 of them")
    parser.add_argument("--aarch64", action="store_true", help="cross-compile, run under qemu")
    parser.add_argument("--windows", action="store_true", help="cross-compile with MinGW")
    args = parser.parse_args()
    build_and_run = partial(self_check, options=["every-hand"] if args.every_hand else [])
    checks = [partial(extension, "gcc"), partial(extension, "clang"), nothing_that_msvc_lacks]
    checks += [partial(build_and_run, compiler) for compiler in (["gcc"], ["clang"], NOT_GNU)]
    if args.aarch64:
        compiler = ["aarch64-linux-gnu-gcc", "-static"]
        checks.append(partial(build_and_run, compiler, emulator=["qemu-aarch64"]))
    if args.windows:
        checks.append(partial(program, ["x86_64-w64-mingw32-gcc"]))
    digests = set()
    with ThreadPoolExecutor(2) as pool:
        for result, digest in pool.map(in_a_new_folder, checks):
            print("ok:", result, flush=True)
            digests.add(digest)
    digests.discard(None)
    assert len(digests) == 1, digests
    print("ok: every build samples the same odds, to the last bit")


if __name__ == "__main__":
    main()
