from __future__ import annotations

from enum import StrEnum, auto
from typing import Any, final

from .. import wire


class PokerError(ValueError):
    """The base of every refusal. Whatever was refused has changed nothing.

    Each subclass lists its codes in a nested ``Code`` enum. Codes are stable from release to
    release; messages are for people and may be reworded.
    """

    #: What went wrong. It equals its own name in lower case, such as ``"raise_too_small"``.
    code: StrEnum
    #: The numbers and names that the message gives, by name, for an app that words its own.
    figures: dict[str, Any]

    def __init__(self, code: StrEnum, message: str, **figures: Any) -> None:
        super().__init__(message)
        self.code = code
        self.figures = figures

    def to_dict(self) -> wire.PokerErrorDict:
        """The code, the message and the figures, ready for JSON."""
        return {"code": str(self.code), "message": str(self), "figures": dict(self.figures)}

    def __reduce__(self) -> tuple[Any, ...]:
        # Subclasses have constructors of their own, and errors must cross process pools whole.
        return _rebuild, (type(self), self.args), self.__dict__


def _rebuild(kind: type[PokerError], args: tuple[object, ...]) -> PokerError:
    return kind.__new__(kind, *args)


@final
class PluginError(PokerError):
    """A plug-in raised, or answered something that cannot be played."""

    class Code(StrEnum):
        #: The plug-in raised; its exception is the ``__cause__``.
        PLUGIN_RAISED = auto()
        #: The plug-in's answer has the wrong type or breaks the protocol's contract.
        PLUGIN_NONSENSE = auto()

    #: The name of the plug-in's class.
    plugin: str

    def __init__(self, plugin: object, problem: str | Exception) -> None:
        self.plugin = type(plugin).__name__
        code = self.Code.PLUGIN_NONSENSE
        if isinstance(problem, Exception):
            code, problem = self.Code.PLUGIN_RAISED, f"raised {_told(problem)}"
        super().__init__(code, f"the plug-in {self.plugin} {problem}", plugin=self.plugin)


def _told(error: Exception) -> str:
    try:
        return f"{type(error).__name__}: {error}"
    except Exception:  # a user's error may fail even to describe itself
        return type(error).__name__
