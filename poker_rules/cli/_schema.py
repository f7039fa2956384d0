"""``poker-rules schema``: the JSON Schema of views, events, actions and errors."""

from __future__ import annotations

import argparse
import json

from ..wire import json_schema

EXAMPLES = """\
poker-rules schema > poker.schema.json
poker-rules schema | npx json-schema-to-typescript > poker.d.ts
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none."""


def run(args: argparse.Namespace) -> int:
    print(json.dumps(json_schema(), indent=2))
    return 0
