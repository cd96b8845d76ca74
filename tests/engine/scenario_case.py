"""Runs a scenario under a plugin, both written by the test."""

from harness import ProgramTest

SMALL_GAME = "map 30x10 Meadow\nplayer Ash\n"


def effect(name: str, event: str, keys: str, *rows: str) -> str:
    cells = "".join('"' + row.replace(", ", '", "') + '"\n' for row in rows)
    return (
        f'[effect_{name}]\n{keys}\nreqs = {{ "type", "name", "range"\n'
        f'"Event", "{event}", "Local"\n{cells}}}\n'
    )


class ScenarioTestCase(ProgramTest):
    def write(self, rules: str, lines: str) -> None:
        (self.folder / "a.ruleset").write_text(rules)
        (self.folder / "a.scenario").write_text(("plugin a.ruleset\n" if rules else "") + lines)

    def run_scenario(self, rules: str, lines: str, status: int = 0) -> str:
        """All that `civrules test` says."""
        self.write(rules, lines)
        done = self.run_civrules("test", "a.scenario")
        said = done.stdout + done.stderr
        self.assertEqual(done.returncode, status, said[:2000])
        return said
