"""The rules of one hand, in plain typed Python that mypyc compiles.

Compiled code has no docstrings and raises ``TypeError`` where an annotation is not met. So no class
here is public, and whatever a caller passes in is typed ``object`` until it has been checked.
Compiled classes are unpickled through their constructors, so each has a ``__reduce__``.
"""
