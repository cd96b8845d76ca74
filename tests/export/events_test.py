#!/usr/bin/env python3
"""Each event and outcome of an exported ruleset, at work in Freeciv's own server."""

import unittest

from exported import SEEDS, ExportTest, effect, for_later_versions, table

EVENTS_WITH_A_UNIT = ("Hut", "City_Taken", "Unit_Built", "Unit_Moved")
EVENTS_WITH_A_TILE = (
    *EVENTS_WITH_A_UNIT,
    *("City_Lost", "City_Destroyed", "City_Built", "City_Grew", "City_Turn"),
    *("Building_Built", "Disaster", "Unit_Lost"),
)
UPHEAVALS = (
    ("Kill_Unit", ""),
    ("Barbarians", ""),
    ("Change_Terrain", "Ocean"),
    ("Change_Terrain", "Plains"),
    ("Remove_Extra", "Road"),
    ("Add_Extra", "Fortress"),
    ("Units", "units_one"),
    ("Cities", "cities_one"),
    ("Partisans", "2"),
    ("Give_Imm_Tech", "1"),
)
TURMOIL = {
    "size": 1,
    "huts": 60,
    "disasters": 300,
    "onsetbarbs": 1,
    "diplomacy": "DISABLED",
    "shieldbox": 40,
    "foodbox": 40,
}


def notice(event: str, text: str, *rows: str) -> str:
    return effect(event.lower(), event, "Message", *rows, value=text)


class Huts(ExportTest):
    def test_a_prize_is_paid_once_also_across_a_save(self) -> None:
        unclaimed = table("nreqs", ["Building, Pyramids, Player", "Variable, prize, World"])
        self.export(
            "".join(
                effect(
                    name,
                    "Hut",
                    kind,
                    "Tech, Pottery, Player",
                    value=value,
                    req_random_range="0, 20",
                )
                + unclaimed
                for name, kind, value in (
                    ("gold", "Gold", 50),
                    ("any_tech", "Give_Imm_Tech", 1),
                    ("wheel", "Give_Imm_Tech", "The Wheel"),
                    ("claim", "Variable", "prize"),
                )
            )
        )
        searching = """
            local spot = meadow()
            function search(player, huts)
              local gold = player:gold()
              for _ = 1, huts do
                local _, unit = enter_hut(player, "Warriors", spot)
                unit:kill("disbanded")
              end
              say(player:gold() - gold, player:knows_tech(find.tech_type("The Wheel")), #told)
              told = {}
            end
            function learn(player) player:give_tech(find.tech_type("Pottery"), 0, false, "test") end
        """
        said = self.play(f"""{searching}
            search(Ada, 40)
            learn(Ada)
            search(Ada, 60)
            server.save("claimed")""")
        self.assertEqual(said, ["0 false 0", "50 true 3"])
        said = self.play(
            f"{searching} learn(Bob) search(Ada, 60) search(Bob, 60)",
            save=self.folder / "claimed.sav",
        )
        self.assertEqual(said, ["0 true 0", "0 false 0"])

    def test_a_free_tech_is_left_to_the_server_to_pick(self) -> None:
        self.export(effect("lore", "Hut", "Give_Imm_Tech", value=2, pick="free"))
        said = self.play("""
            enter_hut(Ada, "Warriors", meadow())
            local known = 0
            for id = 1, 87 do
              if Ada:knows_tech(find.tech_type(id)) then known = known + 1 end
            end
            say(known, #told)""")
        self.assertEqual(said, ["2 1"])

    def test_a_tech_is_announced_as_in_our_game(self) -> None:
        self.export(effect("lore", "Hut", "Give_Imm_Tech", value="Pottery"))
        self.assertEqual(self.play("enter_hut(Ada) report()"), ["Ada: You have learnt Pottery."])

    def test_a_free_tech_waits_while_the_server_removes_a_unit(self) -> None:
        self.export(effect("lore", "Unit_Lost", "Give_Imm_Tech", value=1, pick="free"))
        said = self.play("""
            unit_of(Ada, "Warriors", meadow()):kill("killed", nil)
            say(#told)
            next_turn(1)
            say(#told)""")
        self.assertEqual(said, ["0", "1"])

    def test_units_and_cities_appear_or_else_what_stands_in(self) -> None:
        self.export(
            effect("band", "Hut", "Units", value="units_band", req_random_range="0, 1, 3")
            + effect(
                "town",
                "Hut",
                "Cities",
                value="cities_town",
                req_random_range="1, 2, 3",
                otherwise="outcome_boat",
            )
            + effect("new", "Hut", "Units", value="units_new", req_random_range="2, 3, 3")
            + """
[units_band]
units = { "type_by_name", "type_from_role", "veteran", "hp"
  "Archers", "", 1, 3
  "", "Hut", 0, 20
}
[units_new]
units = { "type_from_role", "pick"
  "FirstBuild", "newest"
}
[cities_town]
cities = { "id", "size", "name"
  "new", 1, "Newtown"
}
[outcome_boat]
type = "Units"
value = "units_boat"
otherwise = "outcome_coins"
[units_boat]
units = { "type_by_name"
  "Trireme"
}
[outcome_coins]
type = "Gold"
value = 7
"""
        )
        said = self.play("""
            function log.error(...) say(string.format(...)) end
            roll(0)
            say(types_on(enter_hut(Ada)))
            roll(99)
            Ada:give_tech(find.tech_type("Gunpowder"), 0, false, "test")
            say(types_on(enter_hut(Ada)))
            roll(50)
            local town = enter_hut(Ada):city()
            say(town.name, town.size, town.owner.name)
            told = {}
            say(enter_hut(Ada, "Warriors", beside(town.tile)):city(), Ada:gold())
            report()""")
        self.assertEqual(
            said,
            [
                "The outcome of [mine:effect_band] is cut short: its hp is beyond the limit of 10.",
                "Archers+Legion+Warriors",
                "Musketeers+Warriors",
                "Newtown 1 Ada",
                "nil 57",
                "Ada: You gain 7 gold.",
            ],
        )

    def test_stock_huts_stay_unless_the_rules_have_their_own(self) -> None:
        own = effect("tip", "Hut", "Gold", value=1)
        for rules, options, gain in (
            (notice("Game_Start", "Hello"), (), "25"),
            (own, (), "1"),
            (own, ("--plugin", "stock-huts"), "26"),
        ):
            self.export(rules, *options)
            self.assertEqual(self.play("roll(0) enter_hut(Ada) say(Ada:gold() - 50)"), [gain])

    def test_a_message_stays_text(self) -> None:
        written = r"""It's \"{value}\" %s %d 100% $x ]] --[[ \n{player}'); error('é"""
        self.export(effect("odd", "Hut", "Gold", value=3, message=written))
        said = self.play("""
            enter_hut(Ada)
            say(told[1] == "Ada: It's \\"3\\" %s %d 100% $x ]] --[[ \\nAda'); error('é")""")
        self.assertEqual(said, ["true"])

    def test_outcomes_on_the_map(self) -> None:
        kinds: tuple[tuple[str, dict[str, str]], ...] = (
            ("Add_Extra", {"value": "Fortress"}),
            ("Remove_Extra", {"value": "Road"}),
            ("Change_Terrain", {"value": "Hills"}),
            ("Partisans", {"value": "1 + 2"}),
            ("Kill_Unit", {}),
            ("Barbarians", {}),
            ("Add_Extra", {"value": "Buoy", "otherwise": "outcome_dry"}),
        )
        self.export(
            "".join(
                effect(str(i), "Hut", kind, req_random_range=f"{i}, {i + 1}", **keys)
                for i, (kind, keys) in enumerate(kinds)
            )
            + '[outcome_dry]\ntype = "Message"\nvalue = "Too dry for it: {terrain}"\n'
        )
        said = self.play(
            """
            roll(0) say(enter_hut(Ada):has_extra("Fortress"))
            local road = meadow()
            road:create_extra("Road")
            roll(1) say(enter_hut(Ada, "Warriors", road):has_extra("Road"))
            roll(2) say(enter_hut(Ada).terrain:rule_name())
            local units = Ada:num_units()
            roll(3) enter_hut(Ada) say(Ada:num_units() - units)
            roll(4) say(enter_hut(Ada):num_units())
            roll(5) enter_hut(Ada)
            say(find.player(2).nation:rule_name(), find.player(2):num_units() >= 3)
            told = {}
            roll(6) enter_hut(Ada) report()""",
            settings={"onsetbarbs": 1},
        )
        self.assertEqual(
            said,
            [
                "true",
                "false",
                "Hills",
                "4",
                "0",
                "Barbarian true",
                "Ada: Too dry for it: Grassland",
            ],
        )

    def test_victory_ends_the_game(self) -> None:
        self.export(effect("win", "Hut", "Victory"))
        said = self.play(
            'next_turn(2) enter_hut(Ada) report() next_turn(2) say("still playing")',
            settings={"autosaves": "GAMEOVER", "savename": "end"},
        )
        self.assertRegex("\n".join(said), r"^Ada: The game is over: the [^.]+ have won\.$")
        (final,) = self.folder.glob("*final*.sav")
        self.assertRegex(final.name, r"T0*[34]-")


class Events(ExportTest):
    def test_turns_and_variables(self) -> None:
        self.export(
            effect("feast", "Game_Start", "Variable", value="Zeal", turns=2)
            + effect("hello", "Game_Start", "Gold", value="0 - 99")
            + notice("Turn_Start", "feast in turn {turn}", "Variable, Zeal, Player")
            + effect(
                "count", "City_Turn", "Add_Variable", value="n", range="City", amount="size + turn"
            )
            + effect("ring", "City_Turn", "Fire_Event", "Variable, n >= 5, City", value="Bell")
            + effect(
                "clear", "Bell", "Clear_Variable", value="n", range="City", message="{city} rings"
            )
            + effect(
                "era", "Bell", "Add_Variable", value="era", range="World", message="era {var:era}"
            )
            + '[event_bell]\nname = "Bell"\nparts = "city"\n'
        )
        said = self.play(
            """
            say(Ada:gold())
            city_of(Ada, "Ur")
            server.save("first")
            next_turn(2)
            report()
            server.save("third")""",
            settings={"foodbox": 10000},
        )
        feasts = [f"{name}: feast in turn {turn}" for turn in (1, 2) for name in ("Ada", "Bob")]
        self.assertEqual(said, ["0", "Ada: You lose 99 gold.", "Bob: You lose 99 gold.", *feasts])
        said = self.play("report() next_turn(1) report()", save=self.folder / "third.sav")
        self.assertEqual(said, ["Ada: Ur rings", "Ada: era 1"])
        self.assertEqual(
            self.play("next_turn(1) report()", save=self.folder / "first.sav"), feasts[2:]
        )

    def test_a_formula_is_exact_or_reported(self) -> None:
        formulas = {
            "exact": "turn * 100000 * 100000 / 100000",
            "sum": "9223372036854775807 + turn",
            "difference": "0 - 9223372036854775807 - turn - turn",
            "product": "turn * 4000000000 * 4000000000",
            "share": "1 / (turn - 1)",
            "draw": "rand(0 - turn)",
            "large": "turn * 3000000000",
        }
        self.export(
            "".join(effect(name, "Hut", "Gold", value=text) for name, text in formulas.items())
            + effect("wide", "Hut", "Add_Variable", value="n", amount="turn * 5000000000")
            + notice("Hut", "{var:n}")
        )
        said = self.play(
            "function log.error(...) say(string.format(...)) end enter_hut(Ada) report()"
        )
        self.assertEqual(said[-2:], ["Ada: You gain 100000 gold.", "Ada: 5000000000"])
        for line, name in zip(said[:-2], list(formulas)[1:], strict=True):
            self.assertIn(f"[mine:effect_{name}] is skipped", line)

    def test_a_city_sees_its_neighbours_as_they_were_when_the_round_began(self) -> None:
        near_plains = "Terrain, Plains, Adjacent"
        spreads = effect("spread", "City_Turn", "Change_Terrain", near_plains, value="Plains")
        through_an_event = (
            '[event_visit]\nname = "Visit"\nparts = "city", "tile"\n'
            + effect("call", "City_Turn", "Fire_Event", value="Visit")
            + effect("spread", "Visit", "Change_Terrain", near_plains, value="Plains")
        )
        for rules in (spreads, through_an_event):
            self.export(rules)
            said = self.play(
                """
                local middle = meadow()
                local row = {}
                for i = 1, 3 do
                  row[i] = find.tile(middle.nat_x + i - 2, middle.nat_y)
                  Ada:create_city(row[i], "City " .. i)
                end
                row[1]:change_terrain(find.terrain("Plains"))
                for _ = 1, 2 do
                  next_turn(1)
                  say(row[2].terrain:rule_name(), row[3].terrain:rule_name())
                end""",
                settings={"citymindist": 1, "topology": "WRAPX" if self.version < "3.2" else ""},
            )
            self.assertEqual(said, ["Plains Grassland", "Plains Plains"])

    def test_the_date_and_its_fragments(self) -> None:
        self.export(
            '[calendar]\nfragments = 4\n[effect_season]\ntype = "Turn_Fragments"\nvalue = 1\n'
            + notice(
                "City_Turn", "late in turn {turn}", "MinCalFrag, 2, World", "Gov, Despotism, Player"
            )
        )
        said = self.play('city_of(Ada, "Ur") next_turn(6) report()')
        self.assertEqual(said, ["Ada: late in turn 3", "Ada: late in turn 4"])

    def test_war_and_travel(self) -> None:
        self.export(
            notice("City_Built", "built {city}")
            + notice("City_Grew", "{city} grew", "MinSize, 2, City")
            + notice("City_Taken", "{unit} took {city} from {other_player}")
            + notice("City_Lost", "lost {city} to {other_player}")
            + notice("City_Destroyed", "razed by {other_player}")
            + effect("exiles", "City_Destroyed", "Partisans", value=2, message="{value} exiles")
            + notice("Unit_Lost", "lost {unit} on {terrain}")
            + notice("Unit_Moved", "{unit} in {city}", "CityTile, Center, Local")
            + notice("Hut_Frighten", "{unit} frightens")
            + notice("Tech_Researched", "learnt {thing}", "Tech, Pottery, Local")
            + notice("Achievement_Gained", "gained {thing}", "Achievement, Glimpse, Local")
            + '[achievement_glimpse]\nname = "Glimpse"\ntype = "Metropolis"\nvalue = 2\n'
        )
        said = self.play(
            """
            local function attack(city)
              for unit in city.tile:units_iterate() do unit:kill("disbanded") end
              step(unit_of(Ada, "Legion", beside(city.tile)), city.tile)
            end
            local ur = city_of(Bob, "Ur")
            while ur.size < 2 do next_turn() end
            attack(city_of(Bob, "Kish"))
            attack(ur)
            unit_of(Ada, "Archers", meadow()):kill("fuel")
            enter_hut(Ada, "Fighter")
            for _, name in ipairs({ "Alphabet", "Pottery" }) do
              Ada:give_tech(find.tech_type(name), 0, false, "test")
            end
            report()""",
            settings={"foodbox": 10, "diplomacy": "DISABLED", "contactturns": 0},
        )
        self.assertEqual(
            said,
            [
                "Bob: built Ur",
                "Bob: Ur grew",
                "Bob: gained Glimpse",
                "Bob: built Kish",
                "Bob: razed by Ada",
                "Bob: 2 exiles",
                "Ada: Legion took Ur from Bob",
                "Bob: lost Ur to Ada",
                "Ada: Legion in Ur",
                "Ada: lost Archers on Grassland",
                "Ada: Fighter frightens",
                "Ada: learnt Pottery",
            ],
        )

    def test_what_cities_build_and_suffer(self) -> None:
        self.export(
            notice("Unit_Built", "unit {unit} in {city}")
            + effect("dud", "Unit_Built", "Kill_Unit", req_random_range="0, 30")
            + notice(
                "Building_Built", "building {thing} in {city}", "BuildingGenus, Improvement, Local"
            )
            + notice("Disaster", "disaster {thing} in {city}")
            + notice("Unit_Lost", "lost {unit} to {other_player}.")
        )
        said = self.play(
            "next_turn(40) report()",
            players=("create Ada", "create Bob", "hard"),
            settings={"disasters": 1000, "shieldbox": 10, "techlevel": 10, "size": 1},
        )
        for word in ("unit", "building", "disaster"):
            self.assertRegex("\n".join(said), rf": {word} \w.* in \w")
        self.assertRegex("\n".join(said), r": lost \w.* to somebody\.", "no dud was killed")

    def test_a_unit_that_falls_in_battle_names_its_killer(self) -> None:
        self.export(notice("Unit_Lost", "lost {unit} to {other_player}"))
        said = self.play(
            """
            for _ = 1, 4 do
              local field = meadow()
              unit_of(Bob, "Warriors", field)
              unit_of(Ada, "Cavalry", beside(field))
            end
            next_turn(2)
            report()""",
            players=("create Ada", "create Bob", "hard"),
            settings={"diplomacy": "DISABLED"},
        )
        self.assertEqual(set(said), {"Bob: lost Warriors to Ada"})

    def test_the_server_stands_every_outcome_in_the_midst_of_every_event(self) -> None:
        rules = '[units_one]\nunits = { "type_by_name"\n"Legion"\n}\n'
        rules += '[cities_one]\ncities = { "size"\n1\n}\n'
        for event in EVENTS_WITH_A_TILE:
            odds = 300 if event in ("Unit_Moved", "City_Turn") else 30
            for i, (outcome, value) in enumerate(UPHEAVALS):
                if outcome != "Kill_Unit" or event in EVENTS_WITH_A_UNIT:
                    keys = {"req_random_range": f"0, 2, {odds}", "req_random_die": f"d{i}"}
                    keys |= {"value": value} if value else {}
                    rules += effect(f"{event}_{i}", event, outcome, message=outcome, **keys)
        self.export(rules)
        for seed in SEEDS:
            with self.subTest(seed=seed):
                said = self.play(
                    "next_turn(40) report()",
                    players=("set aifill 6", "hard"),
                    settings={"gameseed": seed, "mapseed": seed, **TURMOIL},
                )
                seen = {line.split()[-1] for line in said}
                self.assertEqual(seen, {outcome for outcome, _ in UPHEAVALS})

    def test_a_loop_is_cut_off(self) -> None:
        self.export(
            '[event_echo]\nname = "Echo"\n'
            + effect("start", "Hut", "Fire_Event", value="Echo")
            + effect("again", "Echo", "Fire_Event", value="Echo")
        )
        said = self.play("function log.error(...) say(string.format(...)) end enter_hut(Ada)")
        self.assertEqual(
            said, ["The event Echo is in a loop: 10000 firings have followed from one."]
        )

    def test_the_event_pack_plays_fifty_turns(self) -> None:
        for ruleset in ("hearth", "civ2civ3") if self.version == "3.0" else ("civ2civ3",):
            output = self.export("", "--plugin", "tidings", "--skip-unsupported", ruleset=ruleset)
            self.assertEqual(
                "Left out: [tidings:effect_wedding_cheer]" in output, self.version == "3.0"
            )
            script = (self.folder / "exported/script.lua").read_text()
            self.assertGreaterEqual(script.count("\n-- [tidings:effect_"), 20)
            said = self.play(
                "next_turn(50) report()",
                players=("set aifill 4", "hard"),
                settings={"size": 1, "huts": 30, "disasters": 200, "techlevel": 6},
            )
            self.assertRegex("\n".join(said), "finds a purse|augurs|in-laws")


globals().update(for_later_versions(Huts, Events))

if __name__ == "__main__":
    unittest.main()
