"""The rules of one hand, in plain typed Python that mypyc compiles.

Start at ``_betting.py`` for the rules of a wager, and at ``_course.py`` for the order of a hand.

Compiled code keeps only its properties' docstrings, and raises ``TypeError`` where an annotation is
not met. So the public classes are documented outside, and whatever a caller passes in is typed
``object`` until it has been checked. Compiled classes are unpickled through their constructors:
hence ``__reduce__``.
"""

from typing import TYPE_CHECKING

from ..._util import compiled_folder

# Hints for mypyc, whose own package is not installed with ours. An acyclic class is never part of a
# cycle, so the garbage collector need not track it; a free list re-uses its last object's memory.
if TYPE_CHECKING:
    from mypy_extensions import mypyc_attr as mypyc_attr
else:

    def mypyc_attr(**hints):
        return lambda kind: kind


_folder = compiled_folder(__name__, __path__[0], "_betting")
if _folder:
    __path__ = [_folder]

#: Whether the engine is compiled. It gives the same results either way.
COMPILED = _folder is not None
