"""Hover, definitions, references, renaming and the outline."""

import json
import re
import unittest

from editor_harness import EditorTest
from lsp_client import RequestError, path_of, text_in

SCRIPT = """-- A Wayfinder greets each city.
function greet(city)
  edit.create_unit(city.owner, city.tile, find.unit_type('Wayfinder'), 0, nil, -1)
  log.normal("Wayfinder")
end
function is_scout(unit)
  return unit.utype:rule_name() == "Wayfinder"
end
signal.connect("city_built", "greet")
"""


class NavigationTest(EditorTest):
    def setUp(self):
        super().setUp()
        self.units = self.hearth / "units.ruleset"
        self.effects = self.hearth / "effects.ruleset"
        self.script = self.hearth / "script.lua"
        self.script.write_text(SCRIPT)

    def ask(self, method, path, marked, **more):
        return self.editor.ask(method, path, self.offset(path, marked), **more)

    def hover(self, path, marked):
        return self.ask("hover", path, marked)["contents"]["value"]

    def places(self, locations):
        paths = [path_of(each["uri"]) for each in locations]
        return [
            (path.name, text_in(self.editor.text_of(path), each["range"]))
            for path, each in zip(paths, locations, strict=True)
        ]

    def test_hover_gives_the_numbers_of_the_unsaved_text(self):
        self.type_into(self.units, self.units.read_text().replace("cost       = 14", "cost = 77"))
        self.assertIn("77 shields", self.hover(self.script, "'Way‸finder'"))

    def test_hover_explains_effect_types_requirements_and_whole_effects(self):
        self.assertIn("food", self.hover(self.effects, '"Growth‸_Food"'))
        self.assertRegex(self.hover(self.effects, '"Te‸ch"'), "Ranges: Player, Team")
        self.assertIn("7", self.hover(self.effects, "[effect_city_si‸ze_limit]"))
        self.assertIsNone(self.ask("hover", self.effects, "; What every‸thing"))

    def test_hover_keeps_text_as_text(self):
        markup = "![x](http://example.com/x) <img> `a`"
        self.type_into(self.units, self.units.read_text().replace("Quick, sharp", markup))
        self.assertIn(
            r"!\[x\](http://example.com/x) \<img\> \`a\`", self.hover(self.units, '"Wayf‸')
        )

    def test_a_definition_is_found_from_each_kind_of_file(self):
        scenario = self.plugin / "a.scenario"
        scenario.write_text("ruleset ../hearth\nmap 8x8 Meadow\nplayer A\nunit u A wayfinder 1,1\n")
        discovery = self.plugin / "Discoveries/a.json"
        discovery.parent.mkdir()
        gain = {"id": "a", "name": "A", "gainConditions": ["has: Building, Tithe Barn, City"]}
        discovery.write_text(json.dumps({"discoveries": [gain | {"eventTimeToTrigger": 9}]}))
        for path, marked, place in [
            (self.effects, '"Tithe ‸Barn"', ("buildings.ruleset", "Tithe Barn")),
            (discovery, "Tithe ‸Barn", ("buildings.ruleset", "Tithe Barn")),
            (self.script, "'‸Wayfinder'", ("units.ruleset", "Wayfinder")),
            (self.script, '"gre‸et"', ("script.lua", "greet")),
            (scenario, "way‸finder", ("units.ruleset", "Wayfinder")),
        ]:
            with self.subTest(marked):
                self.assertEqual(self.places(self.ask("definition", path, marked)), [place])

    def test_references_are_uses_and_not_mere_text(self):
        found = self.ask(
            "references", self.units, '"Way‸finder"', context={"includeDeclaration": False}
        )
        lines = [e["range"]["start"]["line"] for e in found if path_of(e["uri"]) == self.script]
        self.assertEqual(lines, [2, 6])
        self.assertEqual({text.lower() for _, text in self.places(found)}, {"wayfinder"})

    def test_a_rename_reaches_scripts_scenarios_and_open_plugins(self):
        rules = self.plugin / "a.ruleset"
        rules.write_text(
            '[effect_a]\ntype = "Move_Bonus"\nvalue = 1\n'
            'reqs = { "type", "name"\n"UnitType", "wayfinder"\n}\n'
        )
        self.editor.open(rules)
        edit = self.ask("rename", self.units, '"Way‸finder"', newName="King's Scout")
        self.assertLessEqual(
            {"units.ruleset", "script.lua", "a.ruleset", "camps.scenario"}, self.save_edit(edit)
        )
        self.assertEqual(
            self.script.read_text(),
            SCRIPT.replace("'Wayfinder'", r"'King\'s Scout'").replace(
                '== "Wayfinder"', '== "King\'s Scout"'
            ),
        )
        self.civrules("check", self.plugin, "--ruleset", self.hearth)
        self.civrules("test", self.hearth)

    def test_a_rename_sees_what_has_changed_on_the_disk_since_the_last_edit(self):
        self.editor.open(self.units)
        self.editor.diagnostics(self.units)
        self.script.write_text("-- A new line.\n" + SCRIPT)
        self.save_edit(self.ask("rename", self.units, '"Way‸finder"', newName="Scout"))
        self.assertIn("find.unit_type('Scout')", self.script.read_text())

    def test_a_rename_keeps_a_byte_order_mark_and_windows_line_ends_in_line(self):
        self.script.write_bytes(
            b'\xef\xbb\xbfprint("\xf0\x9f\x8f\xb0", find.unit_type("Wayfinder"))'
        )
        self.effects.write_bytes(self.effects.read_bytes().replace(b"\n", b"\r\n"))
        for path, marked in (self.units, '"Way‸finder"'), (self.effects, '"Tithe ‸Barn"'):
            found = self.ask("references", path, marked, context={"includeDeclaration": True})
            texts = {text.lower() for _, text in self.places(found)}
            self.assertEqual(texts, {marked.replace("‸", "").strip('"').lower()})

    def test_a_rename_that_would_do_harm_is_refused_with_the_reason(self):
        for path, marked, name, reason in [
            (self.units, '"Way‸finder"', "crofters", "already named"),
            (self.units, '"Way‸finder"', 'a"b', "without quotes"),
            (self.units, '"Non‸Mil"', "Civilian", "built in"),
            (self.units, "[con‸trol]", "controls", "cannot have another name"),
            (self.units, "[unit_way‸finder]", "scout", "must start with unit_"),
            (self.units, "build_c‸ost", "cost", "no name here"),
        ]:
            with self.subTest(name), self.assertRaisesRegex(RequestError, reason):
                self.ask("rename", path, marked, newName=name)
        self.append(self.effects, '\n[effect_a]\nreqs = = "Wayfinder"\n')
        with self.assertRaisesRegex(RequestError, "first mend the syntax"):
            self.ask("rename", self.units, '"Way‸finder"', newName="Scout")

    def rename_each(self, ruleset, file, pattern, every):
        path = ruleset / file
        self.editor.open(path)
        count = len(re.findall(pattern, self.editor.texts[path], re.MULTILINE))
        self.assertGreater(count, 0, file)
        for number in range(0, count, every):
            match = list(re.finditer(pattern, self.editor.texts[path], re.MULTILINE))[number]
            name = f"{match[1]}x" if "[" in match[0] else f"Néw {path.stem} {number}"
            self.save_edit(self.editor.ask("rename", path, match.start(1), newName=name))

    def test_renaming_things_all_over_hearth_changes_nothing_but_names(self):
        self.script.unlink()
        for file in ("techs", "units", "buildings", "governments", "terrain"):
            self.rename_each(self.hearth, f"{file}.ruleset", r'^name *= "(.+)"', every=4)
        self.rename_each(self.hearth, "stories.ruleset", r"^\[((?:option|outcome)_.+)\]", every=4)
        self.assertEqual(self.checked(self.hearth)["diagnostics"], [])
        changes = json.loads(self.civrules("diff", "hearth", self.hearth, "--json"))["changes"]
        self.assertGreater(len(changes), 20)
        self.assertEqual([c for c in changes if not {"renamed_from", "renamed_to"} & set(c)], [])

    def test_the_outline_lists_sections_though_lines_are_broken(self):
        rules = self.plugin / "a.ruleset"
        self.type_into(rules, '[effect_a]\ntype = "Gold"\nreqs = {\n\n[option_b]\n= 3\n')
        document = {"textDocument": {"uri": rules.as_uri()}}
        outline = self.editor.request("textDocument/documentSymbol", document)
        self.assertEqual([each["name"] for each in outline], ["effect_a", "option_b"])
        self.assertEqual(outline[1]["range"]["start"]["line"], 4)

    def test_the_outlines_of_other_files(self):
        for path, name in [
            (self.script, "greet"),
            (self.hearth / "Discoveries/hearth.json", None),
            (self.hearth / "tests/camps.scenario", None),
        ]:
            self.editor.open(path)
            document = {"textDocument": {"uri": path.as_uri()}}
            names = [
                e["name"] for e in self.editor.request("textDocument/documentSymbol", document)
            ]
            text = self.editor.texts[path]
            wanted = re.findall(r'(?m)(?:^test |"id": )"(.+?)"', text) if not name else [name]
            self.assertEqual(names[: len(wanted)], wanted)
            self.assertTrue(wanted)


if __name__ == "__main__":
    unittest.main()
