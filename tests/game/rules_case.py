"""Plays scenarios under small plugins, for the tests of single rules."""

import json
from typing import Any

import stock_server
from harness import ProgramTest

TWO_REALMS = """
map 24x10 Meadow
player Ash
player Elm
city Home Ash 3,3
city Far Elm 18,6
"""
NEIGHBOURS = TWO_REALMS + "unit envoy Ash Envoy 17,6\nrelation Ash Elm Peace\n"
ROME = """
map 24x12 Grassland
player Romans
player Greeks
city Rome Romans 2,2
give Rome Building Palace
city Athens Greeks 20,9
give Athens Building Palace
"""


def table(name: str, *rows: str) -> str:
    cells = "".join('"' + row.replace(", ", '", "') + '"\n' for row in rows)
    return f'{name} = {{ "type", "name", "range"\n{cells}}}\n' if rows else ""


def effect(kind: str, value: int, *rows: str) -> str:
    name = f"effect_{kind.lower()}_{abs(value)}"
    return f'[{name}]\ntype = "{kind}"\nvalue = {value}\n{table("reqs", *rows)}'


def enabler_to_rehome() -> str:
    """Lets a unit that a scenario adds, and that so has no home, take one."""
    return '[actionenabler_rehome]\naction = "Home City"\n'


class RulesTest(ProgramTest):
    def play(self, rules: str, *lines: str, ruleset: str = "hearth") -> None:
        """Runs a scenario under a plugin. A line may hold several, parted by semicolons."""
        (self.folder / "a.ruleset").write_text(rules)
        head = [f"ruleset {ruleset}", "plugin a.ruleset" if rules else ""]
        (self.folder / "a.scenario").write_text("\n".join([*head, *lines, ""]).replace("; ", "\n"))
        done = self.run_civrules("test", "a.scenario")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def info(self, *arguments: str) -> Any:
        return json.loads(self.civrules("info", "--json", *arguments))

    def use(self, version: str) -> None:
        self.environment["FREECIV_DATA_PATH"] = str(stock_server.require(version).data)
