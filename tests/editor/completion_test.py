"""What the language server offers at the cursor."""

import unittest

from editor_harness import CURSOR, EditorTest
from lsp_client import with_edits

REQS = '\n[effect_own]\ntype = "Growth_Food"\nvalue = 1\nreqs = { "type", "name", "range"\n%s\n}\n'


class CompletionTest(EditorTest):
    def items(self, path, offset):
        reply = self.editor.ask("completion", path, offset)
        return {item["label"]: item for item in reply["items"]}

    def offers(self, path, text):
        if path.exists():
            return set(self.items(path, self.append(path, text)))
        return set(self.items(path, self.type_into(path, text)))

    def assert_offers(self, path, text, wanted, unwanted):
        offered = self.offers(path, text)
        self.assertEqual(set(wanted) - offered, set(), text)
        self.assertEqual(set(unwanted) & offered, set(), text)

    def test_keys_are_those_of_the_section_that_it_still_lacks(self):
        units = self.hearth / "units.ruleset"
        text = '\n[unit_mine]\nname = "Mine"\nattack = 1\n‸\n'
        self.assert_offers(units, text, ["defense", "build_cost"], ["attack", "min_speed", "value"])
        self.assert_offers(units, "\n[unitclass_mine]\nmi‸", ["min_speed"], ["defense"])

    def test_a_row_offers_types_then_names_of_that_type_then_its_ranges(self):
        effects = self.hearth / "effects.ruleset"
        self.assert_offers(effects, REQS % '"‸"', ["Tech", "Building"], ["Tithe Barn", "City"])
        self.assert_offers(effects, REQS % '"Building", "‸"', ["Tithe Barn"], ["Wayfinder", "Tech"])
        self.assert_offers(effects, REQS % '"UnitFlag", "‸', ["Mounted", "IgZOC"], ["Tithe Barn"])
        self.assertEqual(
            self.offers(effects, REQS % '"Tech", "Any", ‸'), {"Player", "Team", "Alliance", "World"}
        )

    def test_only_a_wonder_is_looked_for_beyond_its_city(self):
        effects = self.hearth / "effects.ruleset"
        self.assert_offers(effects, REQS % '"Building", "Kiln", ‸', ["City"], ["Player", "World"])
        self.assert_offers(effects, REQS % '"Building", "Saga Tree", ‸', ["Player", "World"], [])

    def test_values_fit_their_key(self):
        units = self.hearth / "units.ruleset"
        self.assertEqual(self.offers(units, '\n[unit_mine]\nclass = "‸"'), {"Land", "Sea"})
        self.assert_offers(units, '\n[unit_mine]\nflags = "NonMil", "‸"', ["Mounted"], ["Land"])
        effects = self.hearth / "effects.ruleset"
        self.assert_offers(effects, "\n[effect_own]\ntype = ‸", ["Growth_Food", "Gold"], ["Tech"])
        self.assertEqual(self.offers(effects, "\n; type = ‸"), set())

    def test_each_version_offers_its_own_words(self):
        words = {"MaxUnitsOnTile": "3.0", "CityStatus": "3.1", "Counter": "3.2"}
        for version in ("3.0", "3.1", "3.2"):
            with self.subTest(version):
                ruleset = self.stock_ruleset(version)
                offered = self.offers(ruleset / "effects.ruleset", REQS % '"‸"')
                known = {word for word, since in words.items() if since <= version}
                self.assertEqual(offered & set(words), known)
                ranges = self.offers(ruleset / "effects.ruleset", REQS % '"Terrain", "Ocean", "‸"')
                self.assertIn("Tile" if version == "3.2" else "Local", ranges)
                self.assertNotIn("Local" if version == "3.2" else "Tile", ranges)
                keys = self.offers(ruleset / "units.ruleset", "\n[unit_mine]\n‸")
                self.assertEqual(
                    ("reqs" in keys, "tech_req" in keys), (version == "3.2", version < "3.2")
                )

    def test_an_unsaved_name_is_offered_in_another_file(self):
        buildings = self.hearth / "buildings.ruleset"
        self.type_into(buildings, buildings.read_text().replace('"Tithe Barn"', '"Loft"'))
        self.editor.diagnostics(buildings)
        self.assert_offers(
            self.hearth / "effects.ruleset", REQS % '"Building", "‸"', ["Loft"], ["Tithe Barn"]
        )

    def test_an_item_leaves_a_whole_string(self):
        rules = self.plugin / "a.ruleset"
        for typed in ("‸", '"‸', '"Ti‸', '"Ti‸"', '"Ti‸the Born"', "Ti‸"):
            with self.subTest(typed):
                text = REQS % f'"Building", {typed}'
                item = self.items(rules, self.type_into(rules, text))["Tithe Barn"]
                self.assertEqual(
                    with_edits(text.replace(CURSOR, ""), [item["textEdit"]]),
                    REQS % '"Building", "Tithe Barn"',
                )

    def test_it_works_below_and_above_broken_lines(self):
        text = "\n[effect_a\ntype = = {\n" + REQS % '"Building", "‸"' + '\n[x]\ny = "open\n'
        self.assertIn("Tithe Barn", self.offers(self.hearth / "effects.ruleset", text))

    def test_conditions_formulas_and_messages_have_their_own_words(self):
        rules = self.plugin / "a.ruleset"
        event = '[effect_a]\ntype = "Gold"\nreqs = { "type", "name"\n"Event", "City_Turn"\n}\n'
        self.assert_offers(rules, event + 'message = "In {‸"', ["city"], ["Tech"])
        self.assert_offers(rules, event + 'value = "2 * ‸"', ["cities", "min"], ["Tech"])
        self.assert_offers(
            rules, event + 'condition = "has: Building, ‸"', ["Tithe Barn"], ["Tech"]
        )

    def test_discovery_files(self):
        file = self.plugin / "Discoveries/a.json"
        file.parent.mkdir()
        start = '{"discoveries": [{"id": "a", '
        self.assert_offers(file, start + '"‸', ["gainConditions", "name"], ["id"])
        self.assert_offers(
            file, start + '"gainConditions": ["has: Building, ‸"]}]}', ["Tithe Barn"], ["name"]
        )

    def test_scripts(self):
        script = self.plugin / "script.lua"
        self.assert_offers(script, "local u = find.‸", ["unit_type"], ["create_unit"])
        self.assert_offers(script, 'local u = find.unit_type("‸', ["Wayfinder"], ["Tithe Barn"])
        self.assert_offers(script, "signal.connect('‸')", ["turn_begin"], ["Wayfinder"])

    def test_scenarios(self):
        scenario = self.plugin / "a.scenario"
        start = "ruleset ../hearth\nmap 8x8 Meadow\nplayer Ash\n"
        self.assert_offers(scenario, start + "‸", ["city", "unit", "test"], ["Wayfinder"])
        self.assert_offers(
            scenario, start + "unit u Ash Way‸", ["Wayfinder"], ["Tithe Barn", "city"]
        )
        self.assert_offers(scenario, start + "unit u ‸", ["Ash"], ["Wayfinder"])


if __name__ == "__main__":
    unittest.main()
