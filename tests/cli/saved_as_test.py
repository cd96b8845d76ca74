"""Files as people's editors save them: the same result as clean ones, or the cause by name."""

import re
import shutil
import unittest
from collections.abc import Callable

from harness import ProgramTest

SETTINGS = "[civrules]\nplugin = mine\n\n[simulate]\nturns = 3\nplayers = 2\n"
FILES = (
    "civrules.ini",
    "mine/plugin.ini",
    "mine/fairs.ruleset",
    "mine/Discoveries/markets.json",
    "mine/tests/fairs.scenario",
)
HARMLESS: dict[str, Callable[[str], bytes]] = {
    "a byte order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "no final line feed": lambda text: text.rstrip().encode(),
    "tabs": lambda text: text.replace(" = ", "\t=\t").replace("\n  ", "\n\t").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian UTF-16": lambda text: ("\ufeff" + text).encode("utf-16-be"),
}
NAMED: dict[str, Callable[[str], bytes]] = {
    "carriage return": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16 with no byte order mark": lambda text: text.encode("utf-16-le"),
}


class SavedAs(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.civrules("new", "mine")
        (self.folder / "civrules.ini").write_text(SETTINGS)
        self.clean = {name: (self.folder / name).read_text() for name in FILES}

    def results(self, plugin: str = "mine") -> tuple[str, str]:
        tested = self.civrules("test", plugin).replace(plugin, "")
        return tested, self.civrules("simulate", "--plugin", plugin, "--json")

    def complaint(self, name: str, content: bytes) -> str:
        (self.folder / name).write_bytes(content)
        done = self.run_civrules("test", "mine")
        checked = self.run_civrules("check", "mine")
        (self.folder / name).write_text(self.clean[name])
        return done.stdout + done.stderr + checked.stdout

    def test_harmless_differences_change_nothing(self) -> None:
        expected = self.results()
        for difference, save in HARMLESS.items():
            for name, text in self.clean.items():
                (self.folder / name).write_bytes(save(text))
            with self.subTest(difference):
                self.assertEqual(self.results(), expected)

    def test_the_letter_case_of_names_changes_nothing(self) -> None:
        expected = self.results()
        for name in ("mine/plugin.ini", "mine/fairs.ruleset", "mine/Discoveries/markets.json"):
            path = self.folder / name
            keys = r'(?m)^\w+(?= *=)|"\w+"(?=:)'
            path.write_text(re.sub(keys, lambda key: key[0].upper(), self.clean[name]))
            path.rename(path.with_name(path.name.upper()))
        (self.folder / "mine/Discoveries").rename(self.folder / "mine/discoveries")
        self.assertEqual(self.results(), expected)
        self.civrules("check", "mine", "--strict")

    def test_a_file_that_is_not_read_is_named_without_check(self) -> None:
        (self.folder / "mine/more.ruleset.txt").touch()
        for words in (["test", "mine"], ["info"], ["simulate"], ["play", "--no-save"]):
            with self.subTest(words[0]):
                done = self.run_civrules(*words)
                self.assertIn('nothing reads "more.ruleset.txt"', done.stdout + done.stderr)

    def test_the_path_and_the_locale_change_nothing(self) -> None:
        expected = self.results()
        shutil.copytree(self.folder / "mine", self.folder / "mes règles 世界/mine")
        (self.folder / "civrules.ini").write_text(SETTINGS.replace("plugin = mine", ""))
        self.assertEqual(self.results("mes règles 世界/mine"), expected)
        for locale in ("C", "tr_TR.ISO-8859-9", "de_DE.UTF-8"):
            self.environment["LC_ALL"] = locale
            self.assertEqual(self.results(), expected)

    def test_a_setting_ends_at_a_comment_and_at_a_no_break_space(self) -> None:
        expected = self.results()
        settings = SETTINGS.replace("= 3", "=\u00a03  # a few").replace("= 2", "= 2 ; a pair")
        (self.folder / "civrules.ini").write_text(settings)
        self.assertEqual(self.results(), expected)

    def test_what_cannot_be_read_is_named(self) -> None:
        for cause, save in NAMED.items():
            for name, text in self.clean.items():
                with self.subTest(cause=cause, file=name):
                    self.assertRegex(self.complaint(name, save(text)), f"{name}:1:1: .*{cause}")

    def test_latin_1_is_named(self) -> None:
        places = {
            "civrules.ini": ("plugin = mine", "plugin = mine\nname = Zoé"),
            "mine/plugin.ini": ("description = ", "description = Café: "),
            "mine/fairs.ruleset": ('message = "', 'message = "Café: '),
            "mine/Discoveries/markets.json": ('"name": "', '"name": "café '),
            "mine/tests/fairs.scenario": ('test "', 'test "café '),
        }
        for name, (old, new) in places.items():
            with self.subTest(name):
                content = self.clean[name].replace(old, new, 1).encode("latin-1")
                self.assertRegex(self.complaint(name, content), rf"{name}:\d+:\d+: .*UTF-8")

    def test_latin_1_in_the_rules_is_named_without_check(self) -> None:
        name = "mine/fairs.ruleset"
        text = self.clean[name].replace('message = "', 'message = "Café: ', 1)
        (self.folder / name).write_bytes(text.encode("latin-1"))
        for words in (["test", "mine"], ["info"], ["simulate"], ["play", "--no-save"]):
            with self.subTest(words[0]):
                done = self.run_civrules(*words)
                self.assertEqual((done.stdout + done.stderr).count("may be Latin-1"), 1)

    def test_a_no_break_space_in_a_scenario_is_named(self) -> None:
        name = "mine/tests/fairs.scenario"
        text = self.clean[name].replace('test "', 'test\u00a0"', 1)
        self.assertIn("no-break space", self.complaint(name, text.encode()))

    def test_curly_quotes_are_named(self) -> None:
        quoted = {"civrules.ini": SETTINGS.replace("mine", '"mine"')}
        quoted["mine/plugin.ini"] = self.clean["mine/plugin.ini"] + 'requires = "tidings"\n'
        for name, text in (self.clean | quoted).items():
            with self.subTest(name):
                curled = text.replace(' "', " \u201c").replace('"', "\u201d")
                self.assertRegex(
                    self.complaint(name, curled.encode()), "straight quotes|curly quote"
                )


if __name__ == "__main__":
    unittest.main()
