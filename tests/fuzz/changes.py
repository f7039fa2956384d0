"""Changes that keep an input's form, so that it gets past the first check of its parser.

Each takes text and a ``random.Random``, and returns text.
"""

import ast
import json
import re
from contextlib import suppress

_WRITTEN = """0 1 2 3 5 10 11 52 -1 -0 007 0.5 0.001 1.005 1,000 1.000,5 1_0 1e3 1e-9 1e400 1e-400
1e999999999 1e9999999999999999999 inf -inf nan NaN 0x10 \u0663 \xb2 \xbd \uff11"""
NUMBERS = [
    *_WRITTEN.split(),
    *(str(2**power) for power in (31, 63, 64)),
    *("9" * digits for digits in (9, 18, 30, 61, 310, 5000)),
    "0." + "0" * 40 + "1",
    "0x" + "f" * 5000,
]
CHARACTERS = [
    *"\0\t\n\r\x1b\x1c\x85\xa0\xdf\u0130\u0131\u017f\u212a\u2028\ufeff\udc80\"'\\[]{}(),:#"
]
JSON_VALUES = [None, True, False, "", "x", "\ud800", "As", [], {}, [[]], [None], {"kind": []}]
JSON_VALUES += [0, 1, 2, 3, 9, -1, 0.5, 1.0, 1e-320, 1e308, 2**63, 10**30, 10**99, 10**320]
TOML_VALUES = ["true", "false", '""', '"x"', "[]", "{}", "[[]]", "[{}]", "{kind = []}", "[1, 'a']"]
TOML_VALUES += ["1979-05-27", "07:32:00", "0001-01-01T00:00:00+23:59", "[nan, inf]", "[0, 0]"]
LONGEST = 30_000


def vocabulary(paths):
    """The phrases in some source files' strings, patterns included."""
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]
    strings = [node.value for node in nodes if isinstance(getattr(node, "value", None), str)]
    phrases = {phrase for text in strings for phrase in re.findall(r"[\w &'+$*-]+", text)}
    return sorted(phrase for phrase in phrases if len(phrase) < 24)


def _replace_one(pattern, text, rng, change):
    found = list(re.finditer(pattern, text))
    if not found:
        return text
    match = rng.choice(found)
    return text[: match.start()] + change(match[0]) + text[match.end() :]


def change_a_number(text, rng):
    others = re.findall(r"\d+", text)
    number = rng.choice(rng.choice([NUMBERS, others or NUMBERS, range(30)]))
    return _replace_one(r"\d+(?:\.\d+)?", text, rng, lambda _: str(number))


def change_a_word(text, rng, words):
    pattern = rng.choice([r"\w+", r"\w+ \w+", r"\b|$", r"\W", "."])
    choices = rng.choice([words, words, CHARACTERS, re.findall(pattern, text) or words])
    return _replace_one(pattern, text, rng, lambda _: rng.choice([*choices, ""]))


def repeat_a_piece(text, rng):
    """This is what finds a pattern or a loop whose time is not linear."""
    start = rng.randrange(len(text) + 1)
    piece = text[start : start + rng.choice([1, 1, 2, 3, 8, 30])] or " "
    return text[:start] + piece * (rng.choice([3, 40, LONGEST // 2]) // len(piece)) + text[start:]


def change_a_line(text, rng, lines):
    """Drop, copy or move a line, or bring one in from another input."""
    own = text.split("\n")
    line = rng.choice(rng.choice([own, lines]))
    if line in own and rng.random() < 0.6:
        own.remove(line)
    if rng.random() < 0.7:
        own.insert(rng.randint(0, len(own)), line)
    return "\n".join(own)


def change_a_toml_value(text, rng):
    others = re.findall("= (.+)", text)
    value = rng.choice(rng.choice([TOML_VALUES, NUMBERS, others or NUMBERS]))
    pattern = rng.choice(["(?<== ).+", r"""(?<=[\[ ])(?:[\d.]+|"[^"\n]*"|'[^'\n]*')(?=[,\]])"""])
    return _replace_one(pattern, text, rng, lambda _: value)


def _places(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from _places(node[key])


def change_a_json_value(text, rng, other):
    """``other`` is a second document, which lends values."""
    with suppress(ValueError, RecursionError, IndexError):  # not JSON, or with nothing inside
        document = json.loads(text)
        places = list(_places(document))
        holder, key = rng.choice(places)
        old = holder[key]
        donors = [*places, *_places(json.loads(other))]
        choices = [
            JSON_VALUES,
            [each[name] for each, name in donors if name == key],
            [each[name] for each, name in donors if type(each[name]) is type(old)],
            [not old] if type(old) is bool else [old + 1, old - 1] if type(old) is int else [old],
        ]
        value = json.loads(json.dumps(rng.choice(rng.choice(choices))))
        if rng.random() < 0.15:
            del holder[key]
        elif isinstance(holder, list) and rng.random() < 0.3:
            holder.insert(key, value)
        else:
            holder[key] = value
        return json.dumps(document)
    return text
