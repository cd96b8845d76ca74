"""Runs Lua as the script of a plugin."""

import json
import subprocess
import textwrap

from harness import ProgramTest

WORLD = """
map 12x12 Grassland
player Romans
player Greeks
city Rome Romans 3,3 3
city Athens Greeks 9,9 3
unit scout Romans Warriors 5,5
"""


def lua(code: str) -> str:
    """A line of a scenario, or of the console."""
    return "lua " + json.dumps(textwrap.dedent(code).strip(), ensure_ascii=False) + "\n"


class ScriptTest(ProgramTest):
    def plugin(self, script: str, rules: str = "") -> None:
        folder = self.folder / "mine"
        folder.mkdir(exist_ok=True)
        (folder / "plugin.ini").write_text("[plugin]\nname = mine\nversion = 1.0\n")
        (folder / "script.lua").write_text(textwrap.dedent(script).lstrip("\n"))
        (folder / "rules.ruleset").write_text(textwrap.dedent(rules))

    def write_scenario(self, lines: str, ruleset: str = "classic") -> None:
        plugin = "plugin ./mine\n" if (self.folder / "mine").is_dir() else ""
        (self.folder / "a.scenario").write_text(f"ruleset {ruleset}\n{plugin}{WORLD}{lines}")

    def scenario(self, lines: str, *options: object) -> subprocess.CompletedProcess[str]:
        self.write_scenario(lines)
        return self.run_civrules("test", "a.scenario", *options)

    def passes(self, lines: str, *options: object) -> str:
        done = self.scenario(lines, *options)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def fails(self, lines: str, *options: object) -> str:
        done = self.scenario(lines, *options)
        self.assertEqual(done.returncode, 1, done.stdout + done.stderr)
        return done.stdout
