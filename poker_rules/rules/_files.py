"""Rules as plain data and as TOML."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from typing import TYPE_CHECKING, Any

from .._util import as_text, parse_toml, quoted, toml_key, toml_value
from . import _presets
from ._conflicts import default_of
from ._errors import Conflict, RulesError
from ._values import BUILT_IN, GROUPS, LISTS, unknown_choice, unknown_key, wrong_type

if TYPE_CHECKING:
    from ._rules import Rules

Code = RulesError.Code
Plugins = Mapping[str, type] | None

FORMAT = 1
LARGEST_FILE = 100_000
_TYPOGRAPHY = str.maketrans("\u00a0\u202f\u201c\u201d\u2018\u2019", "  \"\"''")


def to_dict(stated: dict[str, Any], plugins: Plugins) -> dict[str, Any]:
    data: dict[str, Any] = {"format": FORMAT}
    plugins = _checked_plugins(plugins)
    for name, value in stated.items():
        if name in LISTS:
            value = [_plugin_data(name, bonus, plugins) for bonus in value]
        elif name in BUILT_IN:
            value = _plugin_data(name, value, plugins)
        elif name in GROUPS:
            value = _changed_options(value)
        data[name] = value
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


def _changed_options(group: Any) -> dict[str, Any]:
    return {
        field.name: value
        for field in fields(group)
        if (value := getattr(group, field.name)) != default_of(field)
    }


def _plugin_data(field: str, plugin: Any, plugins: Mapping[str, type]) -> dict[str, Any]:
    kind = type(plugin)
    for name, built_in in BUILT_IN[field].items():
        if kind is built_in:
            return {"kind": name, **_changed_options(plugin)}
    name = next((name for name, each in plugins.items() if each is kind), kind.__name__)
    if is_dataclass(kind):
        # All of them: the defaults of a user's class may change after the file is written.
        stated = [each for each in fields(kind) if each.init and not _is_unset(plugin, each)]
        options = {each.name: getattr(plugin, each.name) for each in stated}
        savable = "kind" not in options and all(_reads_back(plugin, each) for each in stated)
    else:
        options, savable = {}, not object.__getstate__(plugin)
    if not savable or name in BUILT_IN[field] or plugins.get(name, kind) is not kind:
        remedy = (
            "make it a dataclass of numbers, text, booleans and tuples of them, "
            "with no field called kind, under a name that nothing else has"
        )
        problem = f"{kind.__name__} cannot be written down"
        raise RulesError([Conflict(field, Code.UNSAVABLE_PLUGIN, problem, remedy)])
    return {"kind": name, **{key: _nested(list, value) for key, value in options.items()}}


def _is_unset(plugin: object, field: Field[Any]) -> bool:
    """A ``None`` that ``false`` cannot stand for is left out, if it is the default."""
    unset = getattr(plugin, field.name) is None and field.default is None
    return unset and not _is_optional(field.type)


def _reads_back(plugin: object, field: Field[Any]) -> bool:
    value = getattr(plugin, field.name)
    mistaken = False if _is_optional(field.type) else None
    return value is not mistaken and _is_plain(value)


def _is_plain(value: object) -> bool:
    if type(value) is tuple:
        return all(item is not None and _is_plain(item) for item in value)
    if type(value) is str:
        return not any("\ud800" <= char <= "\udfff" for char in value)
    return value is None or type(value) in (bool, int, float)


def _nested(sequence: Callable[[Any], Any], value: Any, depth: int = 20) -> Any:
    """The value with its lists and tuples, to any sensible depth, as one kind of sequence."""
    if depth and isinstance(value, list | tuple):
        return sequence(_nested(sequence, item, depth - 1) for item in value)
    return value


def from_dict(kind: type[Rules], data: object, plugins: Plugins) -> Rules:
    if not isinstance(data, Mapping):
        raise RulesError([wrong_type("rules", data, "a table of options")])
    _check_format(data.get("format", FORMAT))
    known = {field.name: field for field in fields(kind)}
    reader = _Reader(_checked_plugins(plugins), known)
    given: dict[str, Any] = {}
    try:
        given = _presets.fields_of(data.get("preset", "home_game"))
    except RulesError as error:
        reader.found += error.conflicts
    for key, value in data.items():
        if key in known:
            value = None if value is False and _is_optional(known[key].type) else value
            if (read := reader.field(key, value, given.get(key))) is not MISSING:
                given[key] = read
        elif key not in ("format", "preset"):
            reader.found.append(_misplaced(key) or unknown_key("", key, [*known, "preset"]))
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


def _is_optional(annotation: object) -> bool:
    """Whether ``false``, which stands in for the null that TOML lacks, means ``None`` here."""
    text = str(annotation)
    return ("None" in text or "Optional" in text) and "bool" not in text


def _is_required(field: Field[Any]) -> bool:
    return field.default is MISSING and field.default_factory is MISSING


def _misplaced(key: object) -> Conflict | None:
    for name, group in GROUPS.items():
        if key in [field.name for field in fields(group)]:
            remedy = f"put it under [{name}]"
            return Conflict(str(key), Code.UNKNOWN_KEY, "it is not a top-level option", remedy)
    return None


class _Reader:
    """Builds fields from plain data. What cannot be built is ``MISSING``, and noted."""

    def __init__(self, plugins: Mapping[str, type], top_level: Collection[str]) -> None:
        self.plugins = plugins
        self.top_level = {*top_level, "preset", "format"}
        self.found: list[Conflict] = []

    def field(self, name: str, value: Any, preset: Any) -> Any:
        if name in LISTS:
            listed = value if isinstance(value, list | tuple) else [value] * (value is not False)
            built = [self._plugin(name, bonus, None) for bonus in listed]
            return [bonus for bonus in built if bonus is not MISSING]
        if name in BUILT_IN:
            return self._plugin(name, value, preset)
        if name not in GROUPS or value is None:
            return value
        if value is True or isinstance(value, Mapping):
            return self._build(name, GROUPS[name], {} if value is True else value, preset)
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
        self.found.append(unknown._replace(remedy=remedy))
        return MISSING

    def _build(self, path: str, kind: type, options: Mapping[Any, Any], preset: Any) -> Any:
        known = (
            {each.name: each for each in fields(kind) if each.init} if is_dataclass(kind) else {}
        )
        given = _changed_options(preset) if preset else {}
        for key, value in options.items():
            if key not in known:
                unknown = unknown_key(f"{path}.", key, known)
                if key in self.top_level:
                    # In TOML a line belongs to the last [table] above it, blank lines or not.
                    unknown = unknown._replace(remedy="move it above the first [table]")
                self.found.append(unknown)
            elif value is False and _is_optional(known[key].type):
                given[key] = None
            else:
                given[key] = _nested(tuple, value)
        missing = [key for key in known if key not in given and _is_required(known[key])]
        for key in missing:
            self.found.append(Conflict(f"{path}.{key}", Code.MISSING_KEY, "it is needed", "add it"))
        try:
            return MISSING if missing else kind(**given)
        except Exception as error:
            message = f"building {getattr(kind, '__name__', 'it')} raised {quoted(error)}"
            self.found.append(Conflict(path, Code.BAD_PLUGIN, message, "correct its options"))
            return MISSING


def read_file(path: object) -> bytes:
    # open() would take a number for a file descriptor.
    if not isinstance(path, str | os.PathLike) or "\0" in os.fsdecode(path):
        raise RulesError([wrong_type("path", path, "the path of a rules file")])
    with open(path, "rb") as file:
        return file.read(LARGEST_FILE + 1)


def read_toml(content: object) -> dict[str, Any]:
    if not isinstance(content, str | bytes):
        raise RulesError([wrong_type("file", content, "TOML text, or a path to Rules.load")])
    try:
        if len(content) > LARGEST_FILE:
            raise ValueError(f"it is over {LARGEST_FILE:,} bytes")
        if not (data := _parse_as_typed(as_text(content))):
            raise ValueError("it states no option")
        return data
    except ValueError as error:
        remedy = 'write one option a line, such as big_blind = 2 or limit = "pot_limit"'
        conflict = Conflict("file", Code.UNREADABLE, f"this is not a rules file: {error}", remedy)
        raise RulesError([conflict]) from None


def _parse_as_typed(text: str) -> dict[str, Any]:
    """Mail and word processors put in hard spaces and curly quotes, which TOML refuses."""
    try:
        return parse_toml(text)
    except ValueError:
        return parse_toml(text.translate(_TYPOGRAPHY))


def write_toml(data: dict[str, Any]) -> str:
    def lines(table: dict[str, Any]) -> str:
        return "".join(
            f"{toml_key(key)} = {toml_value(False if value is None else value)}\n"
            for key, value in table.items()
        )

    text = lines({key: value for key, value in data.items() if not isinstance(value, dict | list)})
    for key, value in data.items():
        if isinstance(value, dict):
            text += f"\n[{key}]\n{lines(value)}"
        elif isinstance(value, list):
            text += "".join(f"\n[[{key}]]\n{lines(table)}" for table in value)
    return text
