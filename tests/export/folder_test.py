#!/usr/bin/env python3
"""What `civrules export` writes, and what it refuses."""

import shutil
import unittest

from exported import ExportTest, effect, table
from harness import SOURCE
from stock_server import DATA, StockServer

UNSUPPORTED = (
    effect("fine", "Hut", "Gold", value=5)
    + effect("bulbs", "Hut", "Bulbs", value=5)
    + effect("war", "War_Declared", "Gold", value=5)
    + effect("rank", "Hut", "Gold", "MinVeteran, 1, Local", value=5)
    + '[effect_feast]\ntype = "Make_Content"\n'
    + table("reqs", ["Variable, feast, Player"])
)

DEFINITIONS = """
[advance_kites]
name = "Kites"
req1 = "Pottery"
[building_kite_field]
name = "Kite Field"
build_cost = 20
reqs = { "type", "name"
  "Tech", "Kites"
}
[unit_kite]
name = "Kite"
class = "Land"
build_cost = 10
reqs = { "type", "name"
  "Tech", "Kites"
}
[amend_temple]
building = "Temple"
nreqs = { "type", "name"
  "Gov", "Anarchy"
}
[amend_founding]
action = "Found City"
condition = "(has: Tech, Kites)[OR](has: MinYear, 1)"
[civstyle]
food_cost = 3
[effect_either]
type = "Spy_Resistant"
value = 7
condition = "(has: Tech, Kites)[OR](has: Tech, Pottery)"
nreqs = { "type", "name"
  "Tech", "Alphabet"
}
"""


class Folder(ExportTest):
    def test_all_refusals_come_at_once_and_nothing_is_written(self) -> None:
        (self.folder / "mine.ruleset").write_text(UNSUPPORTED)
        options = ("--ruleset", "classic", "--plugin", "mine.ruleset", "--out", "exported")
        errors = self.civrules("export", *options, status=1)
        for line, reason in (
            (7, "give bulbs"),
            (13, "War_Declared"),
            (24, "MinVeteran"),
            (29, "variable"),
        ):
            self.assertRegex(errors, rf"mine.ruleset:{line}:\d+: error: .*{reason}.*not-exportable")
        self.assertFalse((self.folder / "exported").exists())

    def test_skipped_rules_are_listed(self) -> None:
        output = self.export(UNSUPPORTED, "--skip-unsupported")
        for name in ("bulbs", "war", "rank", "feast"):
            self.assertIn(f"Left out: [mine:effect_{name}]", output)
        self.assertEqual(self.play("enter_hut(Ada) say(Ada:gold())"), ["55"])

    def test_only_what_must_change_does(self) -> None:
        self.export(effect("tip", "Hut", "Gold", "Gov, Despotism, Player", value=1))
        for original in (DATA / "classic").iterdir():
            before = original.read_text().replace("*classic/README", "*exported/README")
            after = (self.folder / "exported" / original.name).read_text()
            grows = original.name in ("effects.ruleset", "script.lua")
            self.assertEqual(after[: len(before)] if grows else after, before, original.name)

    def test_the_rulesets_own_script_still_runs(self) -> None:
        shutil.copytree(DATA / "classic", self.folder / "classic")
        with (self.folder / "classic/script.lua").open("a") as script:
            script.write("""
                function own_hut(unit) unit.owner:change_gold(100) return true end
                signal.connect("hut_enter", "own_hut") -- with no line feed""")
        self.export(effect("tip", "Hut", "Gold", value=1), ruleset="./classic")
        self.assertEqual(self.play("enter_hut(Ada) say(Ada:gold())"), ["151"])

    def test_a_plugins_script_runs_though_the_rulesets_own_returns(self) -> None:
        shutil.copytree(DATA / "classic", self.folder / "classic")
        with (self.folder / "classic/script.lua").open("a") as script:
            script.write("return true")
        (self.folder / "tip").mkdir()
        (self.folder / "tip/script.lua").write_text("""\ufeff
            function tip(unit) unit.owner:change_gold(100) end
            signal.connect("hut_enter", "tip") return""")
        rules = effect("tip", "Hut", "Gold", value=1)
        self.export(rules, "--plugin", "./tip", ruleset="./classic")
        self.assertEqual(self.play("enter_hut(Ada) say(Ada:gold())"), ["151"])

    def test_scripts_and_their_data_are_written_as_the_server_reads_them(self) -> None:
        rules = shutil.copytree(DATA / "classic", self.folder / "classic")
        texts = {"script.lua": "own = 'é'", "luadata.txt": '[own]\nword = "é"'}
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            for name, text in texts.items():
                (rules / name).write_text(text, encoding)
            self.export(effect("tip", "Hut", "Gold", value=1), ruleset="./classic")
            for name, text in texts.items():
                written = (self.folder / "exported" / name).read_bytes()
                self.assertTrue(written.startswith(f"{text}\n".encode()), (encoding, name))

    def test_a_readme_is_copied_but_an_editors_backups_are_not(self) -> None:
        rules = shutil.copytree(DATA / "classic", self.folder / "classic")
        names = {"README", "README~", "game.ruleset~", "#game.ruleset#"}
        for name in names:
            (rules / name).write_text("Some words.")
        self.export(effect("tip", "Hut", "Gold", value=1), ruleset="./classic")
        written = {path.name for path in (self.folder / "exported").iterdir()}
        self.assertEqual(written & names, {"README"})

    def test_a_script_too_large_to_parse_is_exported_unless_it_names_our_api(self) -> None:
        (self.folder / "ours").mkdir()
        options = ("export", "--ruleset", "classic", "--plugin", "./ours", "--out", "exported")
        script = "x=1 " * 600_000
        (self.folder / "ours/script.lua").write_text(script)
        self.civrules(*options)
        (self.folder / "ours/script.lua").write_text(script + "civrules.fire_event('Hut')")
        self.assertIn("the script of ours cannot be", self.civrules(*options, status=1))

    def test_a_script_that_needs_our_api_is_refused(self) -> None:
        (self.folder / "ours").mkdir()
        options = ("export", "--ruleset", "classic", "--plugin", "./ours", "--out", "exported")
        (self.folder / "ours/script.lua").write_text("function f() civrules.fire_event('Hut') end")
        self.assertIn("the script of ours cannot be", self.civrules(*options, status=1))
        (self.folder / "ours/script.lua").write_text("if civrules then x = civrules.variable end")
        self.civrules(*options)

    def test_a_plugins_definitions_reach_the_server(self) -> None:
        self.export(DEFINITIONS)
        said = self.play("""
            say(find.unit_type("Kite").build_cost, find.building_type("Kite Field").build_cost)
            for _, name in ipairs({ "Pottery", "Kites", "Alphabet" }) do
              Ada:give_tech(find.tech_type(name), 0, false, "test")
              say(effects.player_bonus(Ada, "Spy_Resistant"))
            end""")
        self.assertEqual(said, ["10 20", "7", "7", "0"])
        self.civrules("check", "./exported")

    def test_other_installed_rulesets_load_after_an_export(self) -> None:
        for ruleset in ("alien", "civ1", "sandbox"):
            shutil.rmtree(self.folder / "exported", ignore_errors=True)
            self.export(effect("tip", "Hut", "Give_Imm_Tech", value=1), ruleset=ruleset)
            with StockServer(self.folder / "exported") as server:
                self.assertEqual(server.errors, [], ruleset)

    def test_a_second_export_loses_nothing_that_a_person_wrote(self) -> None:
        folder = self.folder / "exported"
        self.export("", ruleset="alien")
        (folder / "notes.txt").write_text("mine")
        (folder / "README.alien").write_text("my edition")
        self.export("", ruleset="civ1")
        self.assertEqual((folder / "README.alien").read_text(), "my edition")
        self.export("")
        self.assertFalse((folder / "README.civ1").exists())
        self.assertEqual((folder / "notes.txt").read_text(), "mine")

        (folder / "script.lua").write_text("-- mine")
        before = {path: path.read_bytes() for path in folder.iterdir() if path.is_file()}
        errors = self.civrules("export", "--ruleset", "civ2", "--out", "exported", status=1)
        self.assertRegex(errors, "nothing was written, since changes to script.lua in")
        self.assertEqual({path: path.read_bytes() for path in before}, before)

    def test_a_ruleset_of_names_alone_is_refused(self) -> None:
        rules = SOURCE / "contrib/hosts/rules"
        errors = self.civrules("export", "--ruleset", rules, "--out", "exported", status=1)
        self.assertIn("not a whole Freeciv ruleset", errors)
        self.assertNotIn("--skip-unsupported", errors)

    def test_only_an_earlier_export_is_written_over(self) -> None:
        self.export("")
        self.export("")
        (self.folder / "notes").mkdir()
        (self.folder / "notes/game.ruleset").write_text("mine")
        errors = self.civrules("export", "--ruleset", "classic", "--out", "notes", status=1)
        self.assertIn("neither empty nor an earlier export", errors)
        self.assertEqual((self.folder / "notes/game.ruleset").read_text(), "mine")
        errors = self.civrules("export", "--ruleset", "./exported", "--out", "twice", status=1)
        self.assertIn("is itself an export", errors)
        self.assertIn("--out", self.civrules("export", status=2))
        self.assertIn("letters", self.civrules("export", "--out", "my rules", status=2))


if __name__ == "__main__":
    unittest.main()
