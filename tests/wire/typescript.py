"""Generate TypeScript from the schema, and compile a client and real output against it.

    python -m tests.wire.typescript

It needs Node.js and a package index, and installs its own tools in a temporary folder.
"""

import json
import subprocess
import tempfile
from pathlib import Path

from poker_rules.wire import json_schema

from .test_wire import output

TOOLS = "typescript@7", "json-schema-to-typescript@16"
CLIENT = """
import type * as poker from "./poker";

export function caption(event: poker.Event, view: poker.TableView): string {
  switch (event.type) {
    case "acted":
      return `${view.names[event.seat]}: ${event.action.kind} ${event.action.amount}`;
    case "pot_awarded":
      return `${event.amount} with ${event.rank?.card_ranks.join("-")}`;
    case "eliminated":
      // @ts-expect-error: only some events have cards
      event.cards;
      return `${event.name} is out; ${view.tournament?.players_left} are left`;
    default:
      return "";
  }
}

export const fold: poker.ActionRequest = { kind: "fold" };
// @ts-expect-error: there is no such action
export const limp: poker.ActionRequest = { kind: "limp" };
"""


def main():
    real = [
        f"export const sample{at}: poker.{name} = {json.dumps(data)};"
        for at, (name, data) in enumerate(output())
    ]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "poker.json").write_text(json.dumps(json_schema()), encoding="ascii")
        Path(folder, "client.ts").write_text("\n".join([CLIENT, *real]), encoding="ascii")
        for command in (
            ["npm", "install", "--silent", "--no-audit", "--prefix", ".", *TOOLS],
            ["npx", "--no", "--", "json2ts", "poker.json", "poker.d.ts"],
            ["npx", "--no", "--", "tsc", "--strict", "--noEmit", "client.ts"],
        ):
            subprocess.run(command, cwd=folder, check=True)
    print(f"The TypeScript compiles, with {len(real)} samples of real output.")


if __name__ == "__main__":
    main()
