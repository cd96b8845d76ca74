"""The author's tools see through Lua."""

import json
import re
import unittest

import stock_server
from script_case import ScriptTest, lua

FAULTY = """
    local function size_of(city)
      return city.size
    end

    function census()
      log.normal('%d', size_of(nil))
    end
    signal.connect('turn_begin', 'census')
"""


class Tools(ScriptTest):
    def test_an_error_fails_the_test_once_with_its_place_and_traceback(self) -> None:
        self.plugin(FAULTY)
        output = self.fails("end 3\nexpect world turn 4\n")
        self.assertEqual(output.count("attempt to index a nil value"), 1, output)
        self.assertIn("at mine/script.lua:2, in size_of\n  at mine/script.lua:6", output)
        self.assertIn("the script fails here", output)
        self.assertNotIn("failed-expectation", output)

    def test_a_wrong_argument_is_named(self) -> None:
        output = self.fails(lua("find.player(0):change_gold('much')"))
        self.assertIn("line:1: edit.change_gold takes number as its amount, and not string", output)

    def test_simulate_counts_errors(self) -> None:
        self.plugin(FAULTY)
        played = self.civrules("simulate", "--plugin", "./mine", "--turns", 4, "--json")
        self.assertEqual(json.loads(played.splitlines()[0])["events"]["Script_Error"], 5)

    def test_coverage_lists_the_lines_that_no_test_ran(self) -> None:
        self.plugin("""
            function tip(unit)
              if unit.owner:gold() > 500 then
                log.normal('rich')
                return true
              end
              unit.owner:change_gold(1)
            end
            signal.connect('hut_enter', 'tip')""")
        output = self.passes("fire Hut scout\n", "--coverage")
        self.assertIn(
            "2 of 4 lines of script ran\nmine/script.lua:3: no test runs lines 3 to 4", output
        )

    def odds(self, *options: object) -> dict[str, float]:
        answer = self.civrules(
            "odds", "--scenario", "a.scenario", "Hut", "scout", "--json", *options
        )
        odds = json.loads(answer)
        chances = {" ".join(each.get("script", [])): each["chance"] for each in odds["results"]}
        return chances | {"unlisted": odds["unlisted"]}

    def test_odds_follow_each_random_call(self) -> None:
        self.plugin("""
            function find_gold(unit)
              if random(1, 4) == 1 then unit.owner:change_gold(10 * math.random(2)) end
              return true
            end
            signal.connect('hut_enter', 'find_gold')""")
        self.write_scenario("")
        self.assertEqual(
            self.odds(),
            {
                "": 0.75,
                "change_gold(Romans, 10)": 0.125,
                "change_gold(Romans, 20)": 0.125,
                "unlisted": 0,
            },
        )

    def test_odds_say_what_they_have_not_tried(self) -> None:
        self.plugin("""
            function find_gold(unit)
              if random(1, 4) == 1 and math.random() < 0.5 then unit.owner:change_gold(5) end
              return true
            end
            signal.connect('hut_enter', 'find_gold')""")
        self.write_scenario("")
        self.assertEqual(self.odds(), {"": 0.75, "unlisted": 0.25})
        text = self.civrules("odds", "--scenario", "a.scenario", "Hut", "scout")
        self.assertIn("nothing is at least 75%", text)

    def test_info_names_the_scripts_and_takes_their_effects_as_used(self) -> None:
        self.plugin("")
        options = ("--ruleset", "classic", "--plugin", "./mine", "--json")
        info = json.loads(self.civrules("info", *options))
        self.assertEqual(info["scripts"], ["script.lua", "mine/script.lua", "default.lua"])
        self.assertEqual(info["not_acted_on"]["effects"], [])
        self.assertIn("City_Image", info["not_acted_on"]["cosmetic"])

    def hut_shares(self, ruleset: str, terrain: str, sides: int) -> dict[str, float]:
        """How many sides of the die lead to each edit, far from any city."""
        lines = f"ruleset {ruleset}\nmap 16x16 {terrain}\nplayer A\nunit scout A Explorer 8,8\n"
        (self.folder / "a.scenario").write_text(lines)
        odds = self.odds("--data", stock_server.require("3.2").data)
        self.assertEqual(odds.pop("unlisted"), 0)
        return {
            re.sub(r"\((?!A, \d+\)).*| \d+ times", "", edit): round(sides * chance, 6)
            for edit, chance in odds.items()
        }

    def test_odds_of_the_huts_of_3_2_are_the_scripts_tables(self) -> None:
        both = {"change_gold(A, 50)": 3, "change_gold(A, 100)": 1, "give_tech": 3}
        both |= {"create_city": 1, "unleash_barbarians": 1}
        self.assertEqual(
            self.hut_shares("classic", "Grassland", 14),
            both | {"change_gold(A, 25)": 1, "create_unit": 2, "tile_show": 2},
        )
        self.assertEqual(self.hut_shares("alien", "Savannah", 12), both | {"change_gold(A, 25)": 3})

    def test_the_subcommand_prints_and_leaves_the_game_as_it_was(self) -> None:
        self.civrules("play", "--save", "a.civrules", "--seed", 1)
        before = (self.folder / "a.civrules").read_bytes()
        script = self.folder / "a.lua"
        script.write_text(
            "log.normal('aside') edit.change_gold(find.player(0), 5) print(1, nil, 'x')"
        )
        self.assertEqual(self.civrules("lua", script, "--game", "a.civrules"), "1\tnil\tx\n")
        self.assertEqual((self.folder / "a.civrules").read_bytes(), before)
        script.write_text("\nerror('no')")
        self.assertIn("a.lua:2: no", self.civrules("lua", script, "--game", "a.civrules", status=1))


if __name__ == "__main__":
    unittest.main()
