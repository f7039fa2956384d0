"""Public classes that the engine makes at every turn.

It makes an object of a compiled class several times as fast. But a compiled class has no docstrings
or annotations, and an interpreted one cannot inherit from it. So the compiled class holds the
fields and the busiest properties, and is given the rest here.
"""

from __future__ import annotations

from typing import TypeVar, cast

_Class = TypeVar("_Class", bound=type)


def merged_into_base(documented: _Class) -> _Class:
    """Give a class's name, documentation and members to its first base, which takes its place."""
    base, *others = documented.__bases__
    for source in *others, documented:
        for name, member in vars(source).items():
            setattr(base, name, member)
    base.__name__ = base.__qualname__ = documented.__name__
    return cast(_Class, base)
