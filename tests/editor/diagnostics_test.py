"""The faults that the language server shows as an author types, and its quick fixes."""

import unittest

from editor_harness import EditorTest
from lsp_client import position_of, with_edits

EFFECT = """
[effect_own]
type = "Growth_Food"
value = 1
reqs = { "type", "name", "range"
  "Building", "Tithe Barn", "City"
}
"""


class DiagnosticsTest(EditorTest):
    def test_unsaved_text_is_checked_and_the_disk_is_left_alone(self):
        effects = self.hearth / "effects.ruleset"
        saved = effects.read_text()
        self.editor.open(effects)
        self.assertEqual(self.faults(effects), [])
        self.append(effects, EFFECT.replace("Tithe Barn", "Tithe Born"))
        self.assertEqual(self.faults(effects), [("unknown-name", '"Tithe Born"')])
        self.append(effects, EFFECT)
        self.assertEqual(self.faults(effects), [])
        self.assertEqual(effects.read_text(), saved)

    def test_it_shows_all_that_check_finds(self):
        effects = self.hearth / "effects.ruleset"
        faulty = [
            EFFECT.replace("value", "valeu"),
            EFFECT.replace('"City"', '"Local"').replace("Building", "Tech"),
            EFFECT.replace("value = 1", "value = 0"),
            EFFECT.replace("Growth_Food", "Growth_Fod"),
            EFFECT.replace("}", '"MinSize", "5", "City"\n"MinSize", "9", "City"\n}'),
        ]
        text = "".join(each.replace("_own", f"_own_{n}") for n, each in enumerate(faulty))
        self.append(effects, text)
        shown = self.editor.diagnostics(effects)
        effects.write_text(self.editor.texts[effects])
        found = self.checked(self.hearth)["diagnostics"]
        self.assertGreaterEqual(len(found), 4)
        self.assertCountEqual(
            [(each["code"], each["range"]["start"]["line"] + 1) for each in shown],
            [(each["code"], each["line"]) for each in found],
        )

    def test_an_edit_shows_its_faults_in_other_files_until_it_is_given_up(self):
        buildings, effects = self.hearth / "buildings.ruleset", self.hearth / "effects.ruleset"
        self.type_into(buildings, buildings.read_text().replace('"Tithe Barn"', '"Loft"'))
        self.editor.diagnostics(buildings)
        self.editor.settle()
        self.assertIn("Tithe Barn", self.editor.published[effects]["diagnostics"][0]["message"])
        self.editor.close(buildings)
        self.editor.settle()
        self.assertEqual(self.editor.published[effects]["diagnostics"], [])

    def test_a_syntax_error_hides_no_other_fault(self):
        effects = self.hearth / "effects.ruleset"
        self.append(effects, "\n[effect_broken]\ntype = = 3\n" + EFFECT.replace("Barn", "Born"))
        faults = self.faults(effects)
        self.assertIn("syntax", [code for code, _ in faults])
        self.assertIn(("unknown-name", '"Tithe Born"'), faults)

    def test_positions_count_utf16_units_whatever_the_line_ends(self):
        rules = self.plugin / "fairs.ruleset"
        text = '[effect_a]\ntype = "Gold"\nreqs = { "type", "name"\n"Event", "City_Turn"\n}\n'
        text += 'message = "🏰 à 北京 {ctiy}"\n'
        for end in ("\n", "\r\n"):
            self.type_into(rules, text.replace("\n", end))
            self.assertEqual([marked for _, marked in self.faults(rules)], ["{ctiy}"])
        at = self.editor.texts[rules].index("ctiy")
        self.editor.change(rules, at, at + 4, "city")
        self.assertEqual(self.faults(rules), [])

    def test_each_kind_of_file_has_faults_and_quick_fixes(self):
        discovery = '{"discoveries": [{"id": "a", "name": "A", "eventTimeToTrigger": 9,\n%s}]}'
        cases = [
            ("a.ruleset", EFFECT, "Tithe Barn", "Tithe Born"),
            ("a.ruleset", EFFECT, "Growth_Food", "Growth_Fod"),
            ("a.ruleset", EFFECT, "Building", "Bilding"),
            ("a.ruleset", EFFECT, "reqs", "rqes"),
            ("a.ruleset", EFFECT, "value", "valeu"),
            ("a.ruleset", EFFECT, '"City"', '"Ctiy"'),
            ("a.ruleset", EFFECT, "[effect_own]", "[efect_own]"),
            (
                "Discoveries/a.json",
                discovery % '"gainConditions": ["has: Building, Tithe Barn, City"]',
                "Tithe Barn",
                "Tithe Born",
            ),
            ("script.lua", 'print(find.unit_type("Wayfinder"))\n', "Wayfinder", "Wayfindr"),
            ("script.lua", 'signal.connect("turn_begin", "f")\nfunction f() end\n', "gin", "gun"),
            (
                "tests/a.scenario",
                "ruleset ../../hearth\nmap 8x8 Meadow\nplayer Ash\nunit scout Ash Wayfinder 1,1\n"
                'test "a"\nexpect Ash gold >= 0\n',
                "Wayfinder",
                "Wayfindr",
            ),
        ]
        for name, text, right, wrong in cases:
            with self.subTest(wrong):
                path = self.plugin / name
                path.parent.mkdir(exist_ok=True)
                path.write_text(text)
                self.type_into(path, text)
                self.assertEqual(self.faults(path), [])
                faulty = text.replace(right, wrong)
                self.type_into(path, faulty)
                place = position_of(faulty, faulty.index(wrong))
                asked = {
                    "textDocument": {"uri": path.as_uri()},
                    "range": {"start": place, "end": place},
                    "context": {"diagnostics": self.editor.diagnostics(path)},
                }
                fix = self.editor.request("textDocument/codeAction", asked)[0]
                self.assertEqual(with_edits(faulty, fix["edit"]["changes"][path.as_uri()]), text)
            self.editor.close(path)
            path.unlink()

    def test_a_scenario_shows_the_expectation_that_an_unsaved_edit_of_its_rules_breaks(self):
        scenario, rules = self.plugin / "a.scenario", self.plugin / "a.ruleset"
        rules.write_text('[effect_a]\ntype = "Growth_Food"\nvalue = 7\n')
        text = "ruleset ../hearth\nplugin .\nmap 8x8 Meadow\nplayer Ash\ncity Elm Ash 1,1\n"
        self.type_into(scenario, text + 'test "a"\nexpect Elm effect Growth_Food = 7\n')
        self.assertEqual(self.faults(scenario), [])
        self.type_into(rules, rules.read_text().replace("7", "8"))
        self.editor.ask("hover", scenario, 0)
        self.editor.settle()
        self.assertIn("8", self.editor.diagnostics(scenario)[0]["message"])

    def test_a_file_that_nothing_reads_does_not_pass_for_sound(self):
        stray = self.hearth / "more.ruleset"
        self.type_into(stray, EFFECT.replace("Barn", "Born"))
        self.assertEqual(self.faults(stray), [("unread-file", "")])

    def test_allowed_warnings_are_not_shown(self):
        rules = self.plugin / "a.ruleset"
        text = EFFECT.replace("}", '"MinSize", "5", "City"\n"MinSize", "9", "City"\n}')
        self.type_into(rules, text)
        [(code, _)] = self.faults(rules)
        (self.plugin / "civrules.ini").write_text(
            f"[civrules]\nruleset = ../hearth\nallow = {code}\n"
        )
        self.type_into(rules, text + "\n")
        self.assertEqual(self.faults(rules), [])

    def test_a_missing_ruleset_is_said_in_the_open_file(self):
        (self.plugin / "civrules.ini").write_text("[civrules]\nruleset = nowhere\n")
        rules = self.plugin / "a.ruleset"
        self.type_into(rules, EFFECT)
        self.assertIn("nowhere", self.editor.diagnostics(rules)[0]["message"])
        self.assertEqual(self.editor.ask("completion", rules, EFFECT.index("Barn"))["items"], [])
        for method in ("hover", "definition", "references", "prepareRename"):
            self.assertFalse(self.editor.ask(method, rules, EFFECT.index("Barn")), method)

    def test_faulty_settings_are_said_with_their_place(self):
        (self.plugin / "civrules.ini").write_text("[civrules]\nrulest = classic\n")
        rules = self.plugin / "a.ruleset"
        self.type_into(rules, EFFECT)
        self.assertRegex(self.editor.diagnostics(rules)[0]["message"], r"civrules.ini:2:1.*rulest")


if __name__ == "__main__":
    unittest.main()
