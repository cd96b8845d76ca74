"""Exports rules, and plays them on the installed freeciv-server."""

import os
import re
from collections import deque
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


def for_later_versions(*cases: type["ExportTest"]) -> dict[str, type]:
    """A copy of each class of tests for each later version, to add to a module's globals."""
    copies = [
        type(case.__name__ + version.replace(".", ""), (case,), {"version": version})
        for case in cases
        for version in stock_server.VERSIONS
        if version > case.version
    ]
    return {copy.__name__: copy for copy in copies}


class ExportTest(ProgramTest):
    version = "3.0"

    def setUp(self) -> None:
        self.data = stock_server.require(self.version).data
        super().setUp()

    def sources(self, ruleset: object = "classic") -> tuple[object, ...]:
        """The options for this version's ruleset of that name, with the test's plugin."""
        return ("--data", self.data, "--ruleset", ruleset, "--plugin", "mine.ruleset")

    def export(self, rules: str, *options: object, ruleset: object = "classic") -> str:
        """Exports the rules, as a plugin of the ruleset, to the folder `exported`."""
        (self.folder / "mine.ruleset").write_text(rules)
        return self.civrules("export", *self.sources(ruleset), "--out", "exported", *options)

    def holds_here(self, scenario: str) -> None:
        """Runs a scenario in our own game, with this version's data."""
        (self.folder / "here.scenario").write_text(scenario)
        done = self.run_civrules("test", "--data", self.data, "here.scenario")
        self.assertEqual(done.returncode, 0, (done.stdout + done.stderr)[:4000])

    def play(
        self,
        script: str,
        *,
        players: Sequence[str] = TWO_PEOPLE,
        settings: Mapping[str, object] | None = None,
        save: Path | None = None,
    ) -> list[str]:
        """What the Lua says. A game that it saves as `name` is then in the test's folder."""
        with stock_server.StockServer(self.folder / "exported", save, 600, self.version) as server:
            if not save:
                server.set({**QUIET_WORLD, **(settings or {})})
                server.console(*players)
            server.set({"timeout": -1})
            server.lua(f"{PRELUDE}\nperform(function()\n{script}\nend)")
            server.send("start")
            said, last_lines = [], deque[str](maxlen=8)
            for line in (re.sub("^[23]: ", "", each) for each in server.lines()):
                last_lines.append(line)
                if line == "@@end":
                    break
                if line.startswith("@@said "):
                    said.append(line.removeprefix("@@said "))
                if server.errors:
                    server.send("quit")
                    self.fail("\n".join([line, *server.lines()]))
            else:
                has_ended = any(server.home.glob("saves/*final*"))
                self.assertTrue(has_ended, f"the server stopped after {list(last_lines)}")
            self.assertEqual(server.errors, [])
            for path in server.home.glob("saves/*.sav"):
                (self.folder / path.name).write_bytes(path.read_bytes())
            return said
