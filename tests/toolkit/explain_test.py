"""`explain`, and the console's `why`."""

import json
import unittest
from typing import Any

from harness import ProgramTest
from stock_server import DATA, is_installed

RULES = """[effect_jars]
type = "Growth_Food"
value = 7
[effect_cellars]
type = "Growth_Food"
value = 20
reqs = { "type", "name", "range"
  "MinSize", "8", "City"
  "Gov", "Kinship", "Player"
}
[effect_toll]
type = "Gold"
value = 10
req_random_range = 0, 25
reqs = { "type", "name"
  "Event", "Turn_Start"
  "Variable", "bridges >= 2"
}
[effect_runestone]
type = "Gold"
value = 1
reqs = { "type", "name", "range"
  "Event", "Tech_Researched", "Local"
  "Tech", "Runes", "Local"
}
"""
DISCOVERY = {
    "id": "crowds",
    "name": "Crowds",
    "gainConditions": ["has: MinSize, 8"],
    "eventTimeToTrigger": 7300000,
}
SCENARIO = """plugin mine
map 8x8 Meadow
player Ada
city Home Ada 2,2 3
city <b>=1+1 Ada 6,6
give Ada Variable "bridges = 1"
test "grown"
set Home size 8
give Ada Variable "bridges = 2"
expect Ada gold 99
"""


class Explain(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "mine/Discoveries").mkdir(parents=True)
        (self.folder / "mine/mine.ruleset").write_text(RULES)
        (self.folder / "mine/Discoveries/a.json").write_text(
            json.dumps({"discoveries": [DISCOVERY]})
        )
        (self.folder / "a.scenario").write_text(SCENARIO)

    def explain(self, *question: str, status: int = 0) -> str:
        return self.civrules("explain", "--scenario", "a.scenario", *question, status=status)

    def rules(self, *question: str) -> dict[str, Any]:
        answer = json.loads(self.explain("--json", *question))
        return {rule["name"]: rule for rule in answer["rules"]}

    def test_a_total_is_its_rules_each_with_its_place(self) -> None:
        text = self.explain("Growth_Food", "Home")
        self.assertIn("Growth_Food for Home is 7", text)
        self.assertRegex(text, r"yes effect_jars adds 7 .*mine\.ruleset:1\n")
        self.assertRegex(text, r"no  effect_cellars would add 20 .*mine\.ruleset:4\n")

    def test_only_the_failing_requirement_is_blamed_with_the_actual_value(self) -> None:
        [obstacle] = self.rules("Growth_Food", "Home")["effect_cellars"]["obstacles"]
        self.assertEqual(obstacle["message"], 'needs MinSize "8" (City), but the size is 3')
        self.assertEqual(obstacle["line"], 8)

    def test_a_test_is_played_to_its_end_whatever_it_expects(self) -> None:
        self.assertIn("is 27", self.explain("--test", "grown", "Growth_Food", "Home"))

    def test_an_event_that_would_not_fire(self) -> None:
        self.assertIn("but the value is 1", self.explain("effect_toll", "Ada"))
        self.assertIn("chance of 25%", self.explain("--test", "grown", "Turn_Start", "Ada"))

    def test_an_event_is_about_the_thing_named(self) -> None:
        for tech, applies in ("Runes", True), ("Barter", False):
            rules = self.rules("Tech_Researched", "Ada", "about", tech)
            self.assertEqual(rules["effect_runestone"]["applies"], applies)

    def test_what_is_there_in_place_of_a_thing_is_named(self) -> None:
        other_tech = self.explain("effect_runestone", "Ada", "about", "Barter")
        self.assertIn("but the event is about Barter", other_tech)
        self.assertIn("but the city lacks it", self.explain("effect_storehouse", "Home"))
        self.assertIn("the tile has no extras", self.explain("Output_Add_Tile", "0,7", "--all"))

    def test_neighbours_are_counted(self) -> None:
        shore = dict(DISCOVERY, gainConditions=["[NOT][ANY_N_CELL]has: Terrain, Meadow"])
        (self.folder / "mine/Discoveries/a.json").write_text(json.dumps({"discoveries": [shore]}))
        self.assertIn("but there are 8", self.explain("crowds", "Home"))

    def test_a_missing_output_is_pointed_out(self) -> None:
        self.assertIn("one output", self.explain("Output_Bonus", "Home"))
        self.assertNotIn("one output", self.explain("Output_Bonus", "Home", "gold"))

    def test_a_discovery_not_made(self) -> None:
        self.assertIn("but the size is 3", self.explain("crowds", "Home"))
        self.assertIn("within 4 turns", self.explain("--test", "grown", "crowds", "Home"))

    def test_something_that_cannot_be_built(self) -> None:
        self.assertIn('needs Tech "Claywork"', self.explain("Storehouse", "Home"))

    def test_names_stay_text(self) -> None:
        self.assertIn("for <b>=1+1 is 7", self.explain("Growth_Food", "<b>=1+1"))

    def test_a_bad_question_says_what_is_wrong(self) -> None:
        self.assertIn("Growth_Food", self.explain("Growth_Fod", "Home", status=1))
        self.assertIn("Home", self.explain("Growth_Food", "Hoem", status=1))
        self.assertIn("about a city", self.explain("crowds", "Ada", status=1))
        self.assertIn("grown", self.explain("--test", "groan", "crowds", "Home", status=1))
        self.assertIn("--game", self.civrules("explain", "crowds", status=2))

    def test_the_console_and_a_saved_game_give_the_same_answer(self) -> None:
        game = ("--plugin", "mine", "--players", 2, "--size", "24x24", "--name", "Ada")
        lines = 'give Ada Variable "bridges = 1"\nwhy effect_toll\n'
        console = self.civrules("play", *game, "--seed", 1, "--save", "a.civrules", stdin=lines)
        saved = self.civrules("explain", "--game", "a.civrules", "effect_toll", "Ada")
        for answer in console, saved:
            self.assertIn('needs Variable "bridges >= 2" (Player), but the value is 1', answer)

    @unittest.skipUnless(is_installed(), "Freeciv is not installed")
    def test_the_parts_add_up_in_a_freeciv_save(self) -> None:
        save = DATA / "scenarios/europe_1900_WWI.sav.gz"
        for question in ("Output_Bonus", "London", "science"), ("Make_Content", "London"):
            answer = json.loads(self.civrules("explain", "--game", save, "--json", *question))
            self.assertGreater(answer["total"], 0)
            self.assertEqual(sum(rule["value"] for rule in answer["rules"]), answer["total"])


if __name__ == "__main__":
    unittest.main()
