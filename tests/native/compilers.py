"""Compile the C with every warning an error, and run its self-check on each build.

    python -m tests.native.compilers [--every-hand] [--aarch64] [--windows]

Debian's packages: gcc and clang; for --aarch64, gcc-aarch64-linux-gnu and qemu-user; for
--windows, gcc-mingw-w64-x86-64. The Windows program is only built.
"""

import argparse
import re
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tests.scratch import ROOT, run

CSRC = ROOT / "csrc"
DIRECT = sorted(CSRC.glob("direct/*.c"))  # these alone need Python
SOURCES = sorted({*CSRC.rglob("*.c")} - {*DIRECT})
PYTHON = ("-isystem", sysconfig.get_path("include"))
WARNINGS = ("-Wall", "-Wextra", "-Werror")
STRICT = (*WARNINGS, "-std=c99", "-pedantic", "-Wvla", "-Wshadow", "-O3", "-ffp-contract=off")
NOT_GNU = ("clang", "-fgnuc-version=0")  # takes the branches that MSVC takes
STANDARD_HEADERS = {"math.h", "stddef.h", "stdint.h", "stdlib.h", "string.h"}
PYTHON_HEADERS = {"Python.h", "structmember.h"}
BUILD = f"import runpy; runpy.run_path({str(CSRC / 'build_extension.py')!r})['build']('.')"


def extension(compiler, folder):
    """The real build, with the wrappers that cffi generates."""
    flags = " ".join(WARNINGS)
    run(sys.executable, "-c", BUILD, cwd=folder, CC=compiler, CFLAGS=flags)
    return f"{compiler} builds the extension module with {flags}", None


def program(compiler, folder):
    check = Path(__file__).with_name("self_check.c")
    run(*compiler, *STRICT, "-I", CSRC, check, *SOURCES, "-lm", "-o", "check", cwd=folder)
    return f"{' '.join(compiler)} builds the self-check", None


def self_check(compiler, folder, *, options, emulator=()):
    program(compiler, folder)
    digest = run(*emulator, "./check", *options, cwd=folder).strip()
    return f"the self-check passes when built by {' '.join(compiler)}", digest


def direct_entries(folder):
    """Not with -pedantic, since Python's type slots hold functions as void pointers."""
    flags = [flag for flag in STRICT if flag not in ("-pedantic", "-std=c99")]
    extensions = ("-std=c11", "-Wgnu", "-Wpointer-arith")
    run("clang", *flags, *extensions, "-fsyntax-only", "-I", CSRC, *PYTHON, *DIRECT, cwd=folder)
    return "the direct entries are C11 with none of GNU's extensions", None


def nothing_that_msvc_lacks(folder):
    """-pedantic lets through what is spelled with two underscores, and any header."""
    text = run(*NOT_GNU, "-E", "-dI", "-I", CSRC, *SOURCES, cwd=folder)
    parts = re.split(r'^# \d+ "(.*)".*\n', text, flags=re.MULTILINE)
    files = zip(parts[1::2], parts[2::2], strict=True)
    ours = "".join(code for name, code in files if CSRC in Path(name).parents)
    # Python's macros expand to what suits each compiler, so these are read as they were typed.
    ours += "".join(path.read_text() for path in CSRC.glob("direct/*"))
    assert all(name in ours for name in ("pr_rank_many", "pr_batch_step", "PyInit__direct"))
    code = re.sub(r'(?s)/\*.*?\*/|"[^"\n]*"', "", ours)
    foreign = set(re.findall(r"\b(?:__\w+|_Complex|_Atomic)", code))
    foreign |= set(re.findall(r"#include <(.*?)>", ours)) - STANDARD_HEADERS - PYTHON_HEADERS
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
    checks = [partial(extension, "gcc"), partial(extension, "clang")]
    checks += [direct_entries, nothing_that_msvc_lacks]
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
    print("ok: every build samples the same odds and plays the same hands, to the last bit")


if __name__ == "__main__":
    main()
