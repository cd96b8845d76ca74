"""A game that has to drop something at a limit says so."""

import unittest

from harness import ProgramTest

EACH_TILE_EACH_TURN = """
[effect_rain]
type = "Gold"
value = 1
target = "target_everywhere"
{keys}
reqs = {{ "type", "name"
  "Event", "Turn_Start"
}}

[target_everywhere]
kind = "Tile"
of = "Any"
pick = "All"

[outcome_drop]
type = "Gold"
value = 1
audience = "Nobody"
"""
LABEL = """
[effect_name]
type = "Label_Tile"
value = "{text}"
reqs = {{ "type", "name"
  "Event", "City_Turn"
}}
"""


class Limits(ProgramTest):
    def output_of(self, rules, turns):
        """Plays on a map of 5,000 tiles."""
        (self.folder / "a.ruleset").write_text(rules)
        (self.folder / "a.scenario").write_text(
            f"plugin a.ruleset\nmap 100x50 Meadow\nplayer Ash\nplayer Elm\n"
            f"city Home Ash 3,3\ncity Far Elm 50,30\nend {turns}\nexpect Home size >= 1\n"
        )
        done = self.run_civrules("test", "a.scenario")
        return done.stdout + done.stderr

    def test_messages_that_are_dropped(self):
        rules = EACH_TILE_EACH_TURN.format(keys="")
        self.assertNotIn("limit-exceeded", self.output_of(rules, 19))
        self.assertIn("More than 100000 messages wait for a player", self.output_of(rules, 21))

    def test_outcomes_that_are_not_recorded(self):
        rules = EACH_TILE_EACH_TURN.format(keys="then = " + ", ".join(['"outcome_drop"'] * 101))
        self.assertIn("more than 1000000 outcomes", self.output_of(rules, 1))

    def test_a_label_that_is_cut_short(self):
        self.assertNotIn("cut short", self.output_of(LABEL.format(text="a" * 200), 1))
        self.assertIn("cut short at 200 bytes", self.output_of(LABEL.format(text="a" * 201), 1))

    def test_what_a_script_prints_or_logs_beyond_the_limits(self):
        self.civrules("play", "--save", "game", stdin="")
        for code, warning in (
            ("log.normal(('a'):rep(4097))", "cut short at 4096 bytes"),
            ("notify.all(('a'):rep(4097))", "cut short at 4096 bytes"),
            ("local a = ('a'):rep(1 << 20) for i = 1, 33 do print(a) end", "more than 32 MiB"),
        ):
            (self.folder / "a.lua").write_text(code)
            self.assertIn(warning, self.run_civrules("lua", "a.lua", "--game", "game").stderr)


if __name__ == "__main__":
    unittest.main()
