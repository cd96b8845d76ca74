"""Where the user's settings and scenarios are found."""

import unittest

from harness import ProgramTest


class UserFiles(ProgramTest):
    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def turns_played(self) -> int:
        printed = self.civrules("simulate", "--players", 2, "--size", "24x24")
        return int(printed.split()[2])

    def test_settings_may_have_any_letter_case(self) -> None:
        self.write("CivRules.INI", "[Simulate]\nTURNS = 3\n")
        self.assertEqual(self.turns_played(), 3)

    def test_a_relative_xdg_folder_is_ignored(self) -> None:
        self.write(".config/civrules/civrules.ini", "[simulate]\nturns = 2\n")
        self.write("other/civrules/civrules.ini", "[simulate]\nturns = 4\n")
        self.environment |= {"XDG_CONFIG_HOME": "other", "XDG_DATA_HOME": "relative"}
        self.assertEqual(self.turns_played(), 2)
        self.civrules("play", "--size", "24x24")
        self.assertEqual(len(list(self.folder.glob(".local/share/civrules/games/*.civrules"))), 1)
        self.environment["XDG_CONFIG_HOME"] = str(self.folder / "other")
        self.assertEqual(self.turns_played(), 4)

    def test_scenarios_are_found_in_any_letter_case(self) -> None:
        found = ["t/B.SCENARIO", "t/a.scenario", "t/deep/c.Scenario"]
        for name in [*found, "t/._a.scenario", "t/notes.txt"]:
            self.write(name, "map 8x8 Meadow\nplayer A\n")
        lines = self.civrules("test", "t").splitlines()
        self.assertEqual([line.split()[1].rstrip(":") for line in lines[:-1]], found)


if __name__ == "__main__":
    unittest.main()
