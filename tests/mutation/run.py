"""Break the rules of play one small change at a time, and see whether the tests notice.

    python -m tests.mutation.run

Each mutant is one changed operator, constant, condition or statement in a function. It is swapped
into a forked process, so no file is touched, and meets the tests of ``tests/hand`` that reach its
line, quickest first. The Hypothesis and slow tests are left out, and other long ones are cut short,
which can only lower the score.
The run fails if under 95% are killed. It needs the interpreted engine, and ``fork``.
"""

import argparse
import ast
import copy
import gc
import os
import random
import resource
import signal
import sys
import time
import types
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import pytest
from _pytest.runner import runtestprotocol

import poker_rules

PACKAGE = Path(poker_rules.__file__).parent
CORE = sorted((PACKAGE / "hand/_core").rglob("_[!_]*.py"))
TARGETS = *(path.relative_to(PACKAGE).as_posix() for path in CORE), "rules/_limits.py"
#: These put a limit into words, and decide nothing.
WORDING = {"rules/_limits.py": {"__str__", "_cap_in_words"}}
TARGET_SCORE = 0.95
#: The seconds of processor time after which a long test is cut short, and counts as passed.
LONGEST = 0.15

SWAPS = {
    ast.Lt: [ast.LtE, ast.GtE],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.LtE],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.BitXor: [ast.BitOr],
    ast.LShift: [ast.RShift],
    ast.RShift: [ast.LShift],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any", "reversed": "list"}


def changed(node, **fields):
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def variants(node):
    """What may stand in this node's place."""
    match node:
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                for swap in SWAPS[type(op)]:
                    yield changed(node, ops=[*ops[:at], swap(), *ops[at + 1 :]])
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (changed(node, op=swap()) for swap in SWAPS.get(type(op), ()))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield changed(node, value=not value)
        case ast.Constant(value=int(value)):
            yield changed(node, value=value + 1)
        case ast.Name(id=name) if name in OPPOSITES:
            yield changed(node, id=OPPOSITES[name])
        case ast.If(test=test) | ast.IfExp(test=test):
            yield changed(node, test=ast.UnaryOp(ast.Not(), test))
    match node:
        case ast.Assign(targets=[ast.Attribute() | ast.Subscript(), *_]):
            yield ast.Pass()
        case ast.AugAssign() | ast.Expr(value=ast.Call()) | ast.Break() | ast.Raise():
            # A method that names super must go on doing so, or its code no longer fits it.
            yield ast.parse("super" if "super()" in ast.unparse(node) else "pass").body[0]


def places(parent):
    """Each node below this one, as (its holder, its key there), but for assertions and types."""
    for name, value in ast.iter_fields(parent):
        if name in ("annotation", "returns", "args") and not isinstance(parent, ast.Call):
            continue
        holder, keys = (value, range(len(value))) if type(value) is list else (vars(parent), [name])
        for key in keys:
            if isinstance(holder[key], ast.AST) and not isinstance(holder[key], ast.Assert):
                yield holder, key
                yield from places(holder[key])


class Mutant(NamedTuple):
    target: str
    tree: ast.Module
    #: The function's qualified name.
    function: str
    holder: list | dict
    key: int | str
    replacement: ast.AST

    @property
    def original(self):
        return self.holder[self.key]

    def __str__(self):
        before, after = (ast.unparse(n).split("\n")[0] for n in (self.original, self.replacement))
        return f"{self.target}:{self.original.lineno} {self.function}: {before}  ->  {after}"

    def install(self, functions):
        path = str(PACKAGE / self.target)
        self.holder[self.key] = self.replacement
        code = compile(ast.fix_missing_locations(self.tree), path, "exec")
        for name in self.function.split("."):
            code = next(each for each in code.co_consts if getattr(each, "co_name", "") == name)
        functions[path, self.function].__code__ = code


def mutants_of(target):
    tree = ast.parse((PACKAGE / target).read_text(encoding="utf-8"))
    classes = [(f"{node.name}.", node) for node in tree.body if isinstance(node, ast.ClassDef)]
    for prefix, scope in [("", tree), *classes]:
        for node in scope.body:
            if isinstance(node, ast.FunctionDef) and node.name not in WORDING.get(target, ()):
                for holder, key in places(node):
                    for variant in variants(holder[key]):
                        yield Mutant(target, tree, prefix + node.name, holder, key, variant)


def passes(test, seconds, *, cut=False):
    """After so many seconds the test is cut short, or else the process dies."""
    handler = (lambda *_: pytest.skip()) if cut else signal.SIG_DFL
    signal.signal(signal.SIGVTALRM, handler)
    call = test.runtest

    def timed():
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
        try:
            call()
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    test.runtest = timed
    try:
        return not any(report.failed for report in runtestprotocol(test, log=False))
    finally:
        del test.runtest


def survey(tests):
    """For each line of the targets, the tests that reach it, with the seconds that each took."""
    paths = {str(PACKAGE / target): target for target in TARGETS}
    reach, lines = defaultdict(list), set()

    def trace(frame, event, argument):
        if target := paths.get(frame.f_code.co_filename):
            lines.add((target, frame.f_lineno))
            return trace
        return None

    for test in tests:
        lines.clear()
        began = time.process_time()
        sys.settrace(trace)
        passed = passes(test, LONGEST, cut=True)
        sys.settrace(None)
        if not passed:
            pytest.exit(f"{test.nodeid} fails with no mutant", 1)
        seconds = time.process_time() - began
        if not passes(test, LONGEST, cut=True):
            print(f"left out, since it cannot be run twice: {test.nodeid}", flush=True)
            continue
        for line in lines:
            reach[line].append((seconds, test))
    return reach


def survives(mutant, reach, functions):
    """With ``None`` for the mutant, whether all the tests pass unchanged in a forked process."""
    lines = reach
    if mutant:
        node = mutant.original
        lines = [(mutant.target, line) for line in range(node.lineno, node.end_lineno + 1)]
    tests = {test: seconds for line in lines for seconds, test in reach[line]}
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status == 2:
            pytest.exit(f"could not install {mutant}", 1)
        return status == 0
    status = 2
    try:
        if mutant:
            mutant.install(functions)
        status = 1
        # A mutant that loops for ever is killed by the timer, or by running out of memory.
        resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
        for test in sorted(tests, key=tests.get):
            is_long = tests[test] >= LONGEST
            if not passes(test, LONGEST if is_long else 1, cut=is_long):
                if not mutant:
                    print(f"{test.nodeid} fails", flush=True)
                break
        else:
            status = 0
    finally:
        os._exit(status)


class Run:
    """A pytest plug-in that takes over once the tests are collected."""

    def __init__(self, mutants):
        self.mutants, self.survivors = mutants, []

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session):
        if session.testsfailed:
            pytest.exit("the tests could not be collected", 1)
        reach = survey([test for test in session.items if not hasattr(test.obj, "hypothesis")])
        functions = {
            (each.__code__.co_filename, each.__code__.co_qualname): each
            for each in gc.get_objects()
            if type(each) is types.FunctionType
        }
        gc.freeze()
        if not survives(None, reach, functions):
            pytest.exit("a test fails in a forked process, and would kill any mutant", 1)
        for number, mutant in enumerate(self.mutants, 1):
            if survives(mutant, reach, functions):
                self.survivors.append(mutant)
                print(f"mutant {number} survived: {mutant}", flush=True)
        return True


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--mutants", type=int, help="a random sample of this many; by default all")
    parser.add_argument("--seed", type=int, default=0, help="which sample")
    parser.add_argument("--match", default="", help="only those whose description holds this text")
    args = parser.parse_args()
    if poker_rules.COMPILED:
        parser.error("compiled code cannot be changed: use an editable install")
    mutants = [each for target in TARGETS for each in mutants_of(target) if args.match in str(each)]
    if args.mutants:
        mutants = random.Random(args.seed).sample(mutants, min(args.mutants, len(mutants)))
    run = Run(mutants)
    options = ["-q", "-s", "--tb=no", "--assert=plain", "-p", "no:cacheprovider", "-m", "not slow"]
    if status := pytest.main([str(Path(__file__).parents[1] / "hand"), *options], [run]):
        return status
    made, left = (Counter(each.target for each in group) for group in (mutants, run.survivors))
    for target, count in made.items():
        print(f"{count - left[target]:>6} of {count:>4} killed in {target}")
    score = 1 - len(run.survivors) / len(mutants)
    print(f"{len(mutants) - len(run.survivors):>6} of {len(mutants):>4} killed: {score:.1%}")
    return 0 if score >= TARGET_SCORE else 1


if __name__ == "__main__":
    sys.exit(main())
