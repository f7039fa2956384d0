"""The released surface: names, signatures, enum values, error codes and the command's flags.

``public_api_1.0.txt`` pins what 1.0.0 released: a program may rely on each of its lines. After
adding to the surface, record it in ``public_api.txt`` with ``python -m tests.test_public_api``.
"""

import argparse
import dataclasses
import importlib
import inspect
import re
from enum import Enum
from functools import cached_property
from pathlib import Path

from poker_rules.cli._main import COMMANDS
from tests.test_layers import LAYERS

RELEASED = Path(__file__).with_name("public_api_1.0.txt")
SNAPSHOT = Path(__file__).with_name("public_api.txt")


def signature(function):
    """Without annotations, whose spelling varies between Pythons; mypy checks those."""
    parameters = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(function).parameters.values()
        if not each.name.startswith("_")
    ]
    return re.sub(" at 0x[0-9a-fA-F]+", "", str(inspect.Signature(parameters)))


def members(path, kind):
    if issubclass(kind, Enum):
        yield from (f"{path}.{each.name} = {each.value!r}" for each in kind)
        return
    ours = [base for base in kind.__mro__ if base.__module__.startswith("poker_rules")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    built = dataclasses.is_dataclass(kind) or {"__init__", "__new__"} & names
    if built and not issubclass(kind, Exception) and not getattr(kind, "_is_protocol", False):
        yield path + signature(kind)
    yield from (f"{path} is a {base.__name__}" for base in ours[1:] if is_exported(base))
    for name in sorted(names):
        member = inspect.getattr_static(kind, name, None)
        if re.fullmatch(f"__({OPERATORS})__", name) and member is not None:
            yield f"{path}.{name}"
        elif name.startswith("_"):
            continue
        elif inspect.isclass(member):
            yield from members(f"{path}.{name}", member)
        elif inspect.isroutine(member) and not isinstance(member, cached_property):
            yield f"{path}.{name}{signature(getattr(kind, name))}"
        else:
            yield f"{path}.{name}"


OPERATORS = "and|or|sub|xor|invert|lt|int|bool|len|iter|contains|getitem|call"


def is_exported(kind):
    package = importlib.import_module(".".join(kind.__module__.split(".")[:2]))
    return kind.__name__ in package.__all__


def names():
    yield from (f"poker_rules.{name}" for name in importlib.import_module("poker_rules").__all__)
    for package in LAYERS:
        module = importlib.import_module(f"poker_rules.{package}")
        for name in module.__all__:
            path, value = f"{package}.{name}", getattr(module, name)
            yield path + (signature(value) if inspect.isroutine(value) else "")
            if inspect.isclass(value):
                yield from members(path, value)


def flags():
    for command in COMMANDS:
        parser = argparse.ArgumentParser(add_help=False)
        importlib.import_module(f"poker_rules.cli._{command}").add_arguments(parser)
        for action in parser._actions:
            for flag in action.option_strings or [action.dest.upper()]:
                yield f"poker-rules {command} {flag}"
                yield from (f"poker-rules {command} {flag} {word}" for word in action.choices or ())


def surface():
    return {*names(), *flags()}


def recorded(path):
    return set(path.read_text(encoding="utf-8").splitlines())


def parameters_of(line):
    """The positional parameters and the keyword-only ones, each with its default."""
    positional, _, keywords = line.partition("(")[2][:-1].partition("*, ")
    return positional.removesuffix(", "), re.findall(r"\w+(?:=.*?(?=, \w+(?:=|,|$)|$))?", keywords)


def takes_the_same_calls(new, old):
    """Whether a signature has only gained parameters, each with a default."""
    (positional, keywords), (old_positional, old_keywords) = map(parameters_of, (new, old))
    added = [*positional.removeprefix(old_positional).split(", "), *{*keywords} - {*old_keywords}]
    kept = positional.startswith(old_positional) and {*old_keywords} <= {*keywords}
    return kept and all("=" in each for each in added if each)


def test_nothing_released_is_removed_or_changed():
    now = surface()
    signatures = {line.partition("(")[0]: line for line in now if "(" in line}
    lost = [
        line
        for line in sorted(recorded(RELEASED) - now)
        if (new := signatures.get(line.partition("(")[0])) is None
        or not takes_the_same_calls(new, line)
    ]
    assert lost == []


def test_everything_public_is_recorded():
    assert sorted(surface() ^ recorded(SNAPSHOT)) == []


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(surface())), encoding="utf-8")
