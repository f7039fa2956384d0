"""The types of what ``to_dict`` gives, and a JSON Schema of the same.

Each ``TypedDict`` is named after the class that it comes from, whose fields say what its keys mean.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._hand import *  # noqa: F403
    from ._hand_events import *  # noqa: F403
    from ._schema import json_schema as json_schema
    from ._table import *  # noqa: F403
    from ._table_events import *  # noqa: F403
else:
    # The engine names these types in its annotations, so they are built only when one is asked for.

    def __getattr__(name: str) -> object:
        if name == "__all__" or not name.startswith("_"):
            from ._schema import TYPES, json_schema

            globals().update(TYPES, json_schema=json_schema, __all__=[*TYPES, "json_schema"])
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted(__getattr__("__all__"))
