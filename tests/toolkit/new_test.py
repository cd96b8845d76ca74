"""`civrules new`."""

import unittest

from harness import SOURCE, ProgramTest, copy_folder
from stock_server import DATA, is_installed


class New(ProgramTest):
    def assert_sound(self, folder: str, *ruleset: str) -> None:
        self.civrules("new", folder, *ruleset)
        self.civrules("check", "--strict", folder, *ruleset)
        report = self.civrules("test", "--coverage", folder)
        self.assertIn("3 of 3 event effects, options and discoveries", report)
        self.assertIn("3 passed, 0 failed", report)

    def test_a_new_plugin_is_faultless_and_wholly_tested(self) -> None:
        for folder in "fairs", "deep/down/", "two words", "<b>=1+1@{0}":
            with self.subTest(folder):
                self.assert_sound(folder)

    def test_it_suits_a_ruleset_in_a_folder(self) -> None:
        copy_folder(SOURCE / "rulesets/hearth", self.folder / "own/hearth")
        self.assert_sound("fairs", "--ruleset", "own/hearth")

    @unittest.skipUnless(is_installed(), "Freeciv is not installed")
    def test_it_suits_each_of_freecivs_rulesets(self) -> None:
        for file in DATA.glob("*/game.ruleset"):
            with self.subTest(name := file.parent.name):
                self.civrules("new", f"for-{name}", "--ruleset", name)
                self.assertIn("3 passed", self.civrules("test", f"for-{name}"))

    def test_it_overwrites_nothing(self) -> None:
        (self.folder / "mine").mkdir()
        (self.folder / "mine/plugin.ini").write_text("mine")
        self.assertIn("exists already", self.civrules("new", "mine", status=1))
        self.assertEqual((self.folder / "mine/plugin.ini").read_text(), "mine")

    def test_a_refusal_leaves_nothing_behind(self) -> None:
        self.assertIn("cannot name a plugin", self.civrules("new", "a;b", status=1))
        self.assertIn("absent", self.civrules("new", "a", "--ruleset", "absent", status=1))
        self.assertIn("name the plugin", self.civrules("new", status=2))
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
