"""Exports rules, and plays them on the installed freeciv-server."""

import os
import unittest
from collections.abc import Mapping, Sequence
from pathlib import Path

import stock_server
from harness import SOURCE, ProgramTest

_FIRST, _LAST = map(int, os.environ.get("EXPORT_SEEDS", "1..1").split(".."))
SEEDS = range(_FIRST, _LAST + 1)
PRELUDE = (SOURCE / "tests/export/prelude.lua").read_text()
QUIET_WORLD = {
    "gameseed": 1,
    "mapseed": 1,
    "size": 2,
    "aifill": 0,
    "minplayers": 0,
    "huts": 0,
    "animals": 0,
    "disasters": 0,
    "barbarians": "HUTS_ONLY",
    "autosaves": "",
    "compresstype": "PLAIN",
}
TWO_PEOPLE = ("create Ada", "create Bob", "aitoggle Ada", "aitoggle Bob")


def effect(name: str, event: str, outcome: str, *rows: str, **keys: object) -> str:
    """An event effect. A row is written as `Tech, Pottery, Player`."""
    text = f'[effect_{name}]\ntype = "{outcome}"\n'
    for key, value in keys.items():
        is_bare = isinstance(value, int) or key == "req_random_range"
        text += f"{key} = {value}\n" if is_bare else f'{key} = "{value}"\n'
    return text + table("reqs", [f"Event, {event}, Local", *rows])


def table(key: str, rows: Sequence[str]) -> str:
    cells = "".join('  "' + row.replace(", ", '", "') + '"\n' for row in rows)
    return f'{key} = {{ "type", "name", "range"\n{cells}}}\n' if rows else ""


@unittest.skipUnless(stock_server.is_installed(), "freeciv-server is not installed")
class ExportTest(ProgramTest):
    def export(self, rules: str, *options: object, ruleset: object = "classic") -> str:
        """Exports the rules, as a plugin of the ruleset, to the folder `exported`."""
        (self.folder / "mine.ruleset").write_text(rules)
        sources = ("--ruleset", ruleset, "--plugin", "mine.ruleset")
        return self.civrules("export", *sources, "--out", "exported", *options)

    def play(
        self,
        script: str,
        *,
        players: Sequence[str] = TWO_PEOPLE,
        settings: Mapping[str, object] | None = None,
        save: Path | None = None,
    ) -> list[str]:
        """What the Lua says. A game that it saves as `name` is then in the test's folder."""
        with stock_server.StockServer(self.folder / "exported", save, timeout=600) as server:
            if not save:
                server.set({**QUIET_WORLD, **(settings or {})})
                server.console(*players)
            server.set({"timeout": -1})
            server.lua(f"{PRELUDE}\nperform(function()\n{script}\nend)")
            server.send("start")
            said = []
            for line in (each.removeprefix("2: ") for each in server.lines()):
                if line == "@@end":
                    break
                if line.startswith("@@said "):
                    said.append(line.removeprefix("@@said "))
                if server.errors:
                    server.send("quit")
                    self.fail("\n".join([line, *server.lines()]))
            else:
                has_ended = any(server.home.glob("saves/*final*"))
                self.assertTrue(has_ended, f"the server stopped after {said[-3:]}")
            self.assertEqual(server.errors, [])
            for path in server.home.glob("saves/*.sav"):
                (self.folder / path.name).write_bytes(path.read_bytes())
            return said
