"""Rules as plain data. A field's type says how its value is written and read."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from enum import Enum, EnumType
from types import NoneType
from typing import TYPE_CHECKING, Any, get_args

from ..._util import quoted
from .._errors import Conflict, RulesError, unknown_choice, unknown_key, wrong_type
from .._fields import changed, choices_of, default_of, group_in, type_of
from .._kinds import BUILT_IN, SLOTS
from .._presets import fields_of
from .._variant import Variant

if TYPE_CHECKING:
    from .._rules import Rules

Code = RulesError.Code
Plugins = Mapping[str, type] | None

FORMAT = 1
_DEEPEST = 20


def to_dict(stated: dict[str, Any], plugins: Plugins) -> dict[str, Any]:
    data: dict[str, Any] = {"format": FORMAT}
    plugins = _checked_plugins(plugins)
    for name, value in stated.items():
        if name not in SLOTS:
            data[name] = _plain(value)
        elif SLOTS[name].is_list:
            data[name] = [_plugin_data(name, plugin, plugins) for plugin in value]
        else:
            data[name] = _plugin_data(name, value, plugins)
    return data


def _checked_plugins(plugins: object) -> Mapping[str, type]:
    if plugins is None:
        return {}
    if isinstance(plugins, Mapping) and all(
        isinstance(name, str) and callable(kind) for name, kind in plugins.items()
    ):
        return plugins
    wanted = 'a mapping of names to classes, such as {"half_pot": HalfPot}'
    raise RulesError([wrong_type("plugins", plugins, wanted)])


def _plain(value: Any) -> Any:
    """Tuples as lists, enums by name, and a group as its options that are not at their defaults."""
    if isinstance(value, Enum):
        return value.name.lower()
    if is_dataclass(value):
        return {name: _plain(option) for name, option in changed(value).items()}
    return list(map(_plain, value)) if isinstance(value, tuple) else value


def _plugin_data(field: str, plugin: Any, plugins: Mapping[str, type]) -> dict[str, Any]:
    kind = type(plugin)
    name = next((name for name, each in plugins.items() if each is kind), kind.__name__)
    for word, built_in in BUILT_IN[field].items():
        if kind is built_in:
            return {"kind": word, **_plain(plugin)}
    if is_dataclass(kind):
        # All of them: the defaults of a user's class may change after the file is written.
        stated = [each for each in fields(kind) if each.init and not _is_unset(plugin, each)]
        options = {each.name: getattr(plugin, each.name) for each in stated}
        savable = "kind" not in options and all(_reads_back(plugin, each) for each in stated)
    else:
        options, savable = {}, not object.__getstate__(plugin)
    if not savable or name in BUILT_IN[field] or plugins.get(name, kind) is not kind:
        remedy = (
            "make it a dataclass of numbers, text, booleans, enums and tuples of them, "
            "with no field called kind, under a name that nothing else has"
        )
        problem = f"{kind.__name__} cannot be written down"
        raise RulesError([Conflict(field, Code.UNSAVABLE_PLUGIN, problem, remedy)])
    return {"kind": name, **{key: _plain(value) for key, value in options.items()}}


def _false_is_none(hint: Any) -> bool:
    """Whether ``false`` stands in here for the null that TOML lacks."""
    return NoneType in choices_of(hint) and bool not in choices_of(hint)


def _types_in(hint: Any) -> list[Any]:
    """The type itself, and those that it is made of."""
    return [hint, *(each for part in get_args(hint) for each in _types_in(part))]


def _enums_in(hint: Any) -> dict[str, Enum]:
    """By their names in files, the members of the enums that a type has room for."""
    kinds: list[Any] = [each for each in _types_in(hint) if isinstance(each, EnumType)]
    return {name.lower(): member for kind in kinds for name, member in kind.__members__.items()}


def _is_unset(plugin: object, field: Field[Any]) -> bool:
    """A ``None`` that ``false`` cannot stand for is left out, if it is the default."""
    unset = getattr(plugin, field.name) is None and field.default is None
    return unset and not _false_is_none(type_of(type(plugin), field))


def _reads_back(plugin: object, field: Field[Any]) -> bool:
    value, hint = getattr(plugin, field.name), type_of(type(plugin), field)
    has_variants = Variant in _types_in(hint)

    def is_plain(item: object) -> bool:
        if type(item) is tuple:
            return all(map(is_plain, item))
        if type(item) is str:
            return not any("\ud800" <= char <= "\udfff" for char in item)
        if isinstance(item, Enum):
            return _enums_in(hint).get(str(item.name).lower()) is item
        return type(item) in (bool, int, float) or (type(item) is Variant and has_variants)

    if _false_is_none(hint):
        return value is None or (value is not False and is_plain(value))
    return is_plain(value)


def from_dict(kind: type[Rules], data: object, plugins: Plugins) -> Rules:
    if not isinstance(data, Mapping):
        raise RulesError([wrong_type("rules", data, "a table of options")])
    _check_format(data.get("format", FORMAT))
    hints = {field.name: type_of(kind, field) for field in fields(kind)}
    reader = _Reader(_checked_plugins(plugins), hints)
    given: dict[str, Any] = {}
    try:
        given = fields_of(data.get("preset", "home_game"))
    except RulesError as error:
        reader.found += error.conflicts
    for key, value in data.items():
        if key in hints:
            if (read := reader.field(key, value, given.get(key))) is not MISSING:
                given[key] = read
        elif key not in ("format", "preset"):
            reader.found.append(_misplaced(key, hints) or unknown_key("", key, [*hints, "preset"]))
    try:
        rules = kind(**given)
    except RulesError as error:
        reader.found += error.conflicts
    if reader.found:
        raise RulesError(reader.found)
    return rules


def _check_format(version: object) -> None:
    if type(version) is not int or version < 1:
        raise RulesError([wrong_type("format", version, str(FORMAT))])
    if version > FORMAT:
        message = f"this release reads format {FORMAT}, not {quoted(version)}"
        raise RulesError([Conflict("format", Code.NEWER_FORMAT, message, "upgrade poker-rules")])


def _misplaced(key: object, hints: Mapping[str, Any]) -> Conflict | None:
    for name, hint in hints.items():
        if (group := group_in(hint)) and key in [field.name for field in fields(group)]:
            remedy = f"put it under [{name}]"
            return Conflict(str(key), Code.UNKNOWN_KEY, "it is not a top-level option", remedy)
    return None


class _Reader:
    """Builds fields from plain data. What cannot be built is ``MISSING``, and noted."""

    def __init__(self, plugins: Mapping[str, type], hints: Mapping[str, Any]) -> None:
        self.plugins = plugins
        #: The type of each top-level field.
        self.hints = hints
        self.found: list[Conflict] = []

    def field(self, name: str, value: Any, preset: Any) -> Any:
        if name in SLOTS and SLOTS[name].is_list:
            listed = value if isinstance(value, list | tuple) else [value] * (value is not False)
            built = [self._plugin(name, each, None) for each in listed]
            return [plugin for plugin in built if plugin is not MISSING]
        if name in SLOTS:
            return self._plugin(name, value, preset)
        if value is False and _false_is_none(self.hints[name]):
            return None
        if (group := group_in(self.hints[name])) is None or value is None:
            return value
        if value is True or isinstance(value, Mapping):
            return self._build(name, group, {} if value is True else value, preset)
        self.found.append(wrong_type(name, value, f"a table, [{name}]"))
        return MISSING

    def _plugin(self, path: str, value: Any, preset: Any) -> Any:
        options = dict(value) if isinstance(value, Mapping) else {"kind": value}
        kinds = {**self.plugins, **BUILT_IN[path]}
        if "kind" not in options:
            if preset is not None:
                return self._build(path, type(preset), options, preset)
            remedy = f"use one of {', '.join(kinds)}"
            self.found.append(Conflict(f"{path}.kind", Code.MISSING_KEY, "it is needed", remedy))
            return MISSING
        name = options.pop("kind")
        if isinstance(name, str) and name in kinds:
            return self._build(path, kinds[name], options, None)
        unknown = unknown_choice(path, name, kinds, Code.UNKNOWN_PLUGIN)
        remedy = f"{unknown.remedy} (a plug-in of your own must be named in plugins)"
        for field, built_in in BUILT_IN.items():
            if name in list(built_in):
                remedy = f"put it under {field}"
        self.found.append(unknown._replace(remedy=remedy))
        return MISSING

    def _build(self, path: str, kind: type, options: Mapping[Any, Any], preset: Any) -> Any:
        known = {
            each.name: each for each in (fields(kind) if is_dataclass(kind) else ()) if each.init
        }
        given = changed(preset) if preset else {}
        for key, value in options.items():
            if key not in known:
                unknown = unknown_key(f"{path}.", key, known)
                if key in (*self.hints, "preset", "format"):
                    # In TOML a line belongs to the last [table] above it, blank lines or not.
                    unknown = unknown._replace(remedy="move it above the first [table]")
                self.found.append(unknown)
            elif value is False and _false_is_none(type_of(kind, known[key])):
                given[key] = None
            else:
                given[key] = self._option(f"{path}.{key}", value, type_of(kind, known[key]))
        missing = [key for key in known if key not in given and default_of(known[key]) is MISSING]
        for key in missing:
            self.found.append(Conflict(f"{path}.{key}", Code.MISSING_KEY, "it is needed", "add it"))
        try:
            return MISSING if missing else kind(**given)
        except Exception as error:
            message = f"building {getattr(kind, '__name__', 'it')} raised {quoted(error)}"
            self.found.append(Conflict(path, Code.BAD_PLUGIN, message, "correct its options"))
            return MISSING

    def _option(self, path: str, value: Any, hint: Any, depth: int = _DEEPEST) -> Any:
        """Lists as tuples; a table as a variant and a name as an enum, where the type has room."""
        if depth and isinstance(value, list | tuple):
            return tuple(self._option(path, item, hint, depth - 1) for item in value)
        if isinstance(value, Mapping) and Variant in _types_in(hint):
            return self._build(path, Variant, value, None)
        if isinstance(value, str) and (members := _enums_in(hint)):
            if value not in members and str not in _types_in(hint):
                self.found.append(unknown_choice(path, value, members))
            return members.get(value, value)
        return value
