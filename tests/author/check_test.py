"""Holds `check` to small faulty plugins and rulesets.

A line that ends in `;! CODE` must get that code, and no other line may get any.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import PROGRAM, SOURCE, ProgramTest

FREECIV = Path(os.environ.get("FREECIV_DATA_PATH", "/usr/share/games/freeciv"))
HEARTH = SOURCE / "rulesets/hearth"


def reqs(*rows: str, table: str = "reqs") -> str:
    """Each row is such as `Tech, Runes, Player, FALSE ;! code`."""
    text = f'{table} = {{ "type", "name", "range", "present"\n'
    for row in rows:
        cells, mark, comment = row.partition(" ;")
        values = [cell if cell == "FALSE" else f'"{cell}"' for cell in cells.split(", ")]
        text += ", ".join(values) + mark + comment + "\n"
    return text + "}\n"


def discovery(name: str, **lists: list[str]) -> dict[str, object]:
    return {"id": name, "name": name, "eventTimeToTrigger": 1000, **lists}


class CheckTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.text = ""

    def section(self, header: str, *rows: str, mark: str = "", **keys: object) -> None:
        self.text += f"[{header}]{mark}\n"
        self.text += "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
        self.text += reqs(*rows) if rows else ""

    def effect(self, kind: str, *rows: str, mark: str = "", **keys: object) -> None:
        self.section(f"effect_{len(self.text)}", *rows, mark=mark, type=kind, **keys)

    def on(self, event: str, kind: str, value: object, *rows: str, mark: str = "") -> None:
        self.effect(kind, f"Event, {event}, Local", *rows, mark=mark, value=value)

    def faults(self, *arguments: object) -> list[tuple[str, int, str]]:
        command = [PROGRAM, "check", "--json", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, cwd=self.folder, env=self.environment)
        found = json.loads(done.stdout)["diagnostics"]
        self.assertEqual(done.returncode, any(fault["severity"] == "error" for fault in found))
        return [(Path(fault["file"]).name, fault["line"], fault["code"]) for fault in found]

    def expect_marks(self, *arguments: object) -> None:
        (self.folder / "p.ruleset").write_text(self.text)
        lines = enumerate(self.text.splitlines(), 1)
        marks = [("p.ruleset", n, line.split(";! ")[1]) for n, line in lines if ";! " in line]
        self.assertEqual(self.faults("p.ruleset", *arguments), marks, self.text)

    def discovery_codes(self, *discoveries: object) -> list[str]:
        (self.folder / "d.json").write_text(json.dumps({"discoveries": discoveries}, indent=1))
        return [code for _, _, code in self.faults("d.json")]


class Writing(CheckTest):
    def test_what_nothing_reads_is_reported(self) -> None:
        self.text = """
[efect_a] ;! unknown-section
type = "Make_Happy"
[effect_b]
type = "Make_Happy"
vaule = 2 ;! unknown-key
req = { "type", "name" ;! unknown-key
"Tech", "Runes"
}
[effect_c]
type = "Make_Content"
value = 2, 3 ;! dropped-value
reqs = { "type", "name", "presnt" ;! unknown-key
"Tech", "Runes", FALSE
"Tech", "Oaths", FALSE
}
"""
        self.expect_marks()
        self.assertIn('did you mean "value"?', self.run_civrules("check", "p.ruleset").stdout)

    def test_a_false_that_is_lost_is_told_from_a_remark(self) -> None:
        self.text = """
[effect_a]
type = "Make_Happy"
reqs = { "type", "name", "range"
"Tech", "Runes", "Player", FALSE ;! lost-negation
"Tech", "Oaths", "Player"; FALSE ;! lost-negation
"Tech", "Barter", "Player" ; false coin is a danger
}
"""
        self.expect_marks()

    def test_a_requirement_that_slips_into_the_head_of_its_table(self) -> None:
        self.text = """
[effect_a]
type = "Make_Happy"
reqs = { "Tech", "Runes", "Player" ;! unknown-key
}
[effect_b]
type = "Make_Content"
reqs = { "type", "name", "range",
"Tech", "Runes", "Player" ;! unknown-key
"Tech", "Oaths", "Player"
}
[effect_c]
type = "Growth_Food"
reqs = { "type", "name", "range", "survives"
}
"""
        self.expect_marks()

    def test_values_that_a_comment_swallows(self) -> None:
        self.text = """
[effect_a]
type = "Make_Happy"
reqs = { "type", "name", "range", "present", "survives"
"Tech", "Oaths"; "Player", FALSE ;! lost-negation
"Tech", "Runes", "World", TRUE; TRUE ;! dropped-value
"Tech", "Barter", "Player" ; TRUE
}
"""
        self.expect_marks()

    def test_a_slip_is_named(self) -> None:
        for line, hint in [
            ("value 3", 'is the = missing after "value"?'),
            ("// remark", "a comment starts with ; or #"),
            ("effect_b]", "did you mean [effect_b]?"),
            ("multiplier = Tax_Rate", 'a string needs quotes: "Tax_Rate"'),
            ("value =\u00a03", "no-break space"),
            ("present = FALSE", "only as a column"),
            (reqs("Tech, Kiln, Player"), "goes with the type Building"),
            (reqs("Tech, Runes, Playr"), 'did you mean "Player"?'),
            (reqs("MinSize, eight, City"), 'not "eight"'),
            (reqs("Tech, Runes, Player, FALSE").replace("FALSE", "FLASE"), "did you mean FALSE?"),
        ]:
            with self.subTest(line):
                (self.folder / "p.ruleset").write_text(f'[effect_a]\ntype = "Make_Happy"\n{line}\n')
                self.assertIn(hint, self.run_civrules("check", "p.ruleset").stdout)

    def test_an_error_hides_only_what_its_section_might_have_set(self) -> None:
        self.on("Hut", "Variable", "feast", "Tech, Rune, Player ;! unknown-name")
        self.effect("Make_Happy", "Variable, feast, Player")
        self.effect("Make_Happy", "Variable, drought, Player ;! never-set")
        self.text += '[advance_a]\nname = "Secret"\nroot_req = "Secret" ;! unreachable\n'
        self.section("advance_b", name="Gift", root_req="Gift")
        self.on("Hut", "Give_Imm_Tech", "Gift", "Tech, Rune, Player ;! unknown-name")
        self.expect_marks()

    def test_faults_after_a_syntax_error_are_found_in_the_same_run(self) -> None:
        self.text = """
[effect_a]
type = "Make_Happy"
reqs = { "type", "name", "range"
"Tech", "Runes", "Player", ;! syntax
}
"""
        self.effect("Make_Happy", "Tech, Rune, Player ;! unknown-name")
        self.effect("Max_Rates", "MinSize, 3, City ;! missing-context")
        self.effect("Move_Bonus", "UnitType, Skiff, Local", "UnitClass, Land, Local ;! impossible")
        self.expect_marks()

    def test_nothing_is_concluded_from_a_broken_definition(self) -> None:
        self.text = '[unit_mole]\nname = "Mole"\nclass = "Land"\nflags = "Spi" ;! unknown-name\n'
        self.effect("Move_Bonus", "UnitType, Mole, Local", "UnitFlag, Spy, Local")
        self.expect_marks()


class Requirements(CheckTest):
    def test_a_requirement_needs_its_part_of_the_context(self) -> None:
        self.effect("Growth_Food", "OutputType, Food, Local ;! missing-context")
        self.effect("Output_Bonus", "Terrain, Fen, Local, FALSE ;! missing-context")
        self.effect("Output_Bonus", "Terrain, Fen, City")
        self.effect("Move_Bonus", "MinVeteran, 1, Local ;! missing-context")
        self.effect("Veteran_Combat", "MinVeteran, 1, Local")
        self.effect("Turn_Years", "Tech, Runes, World ;! missing-context")
        self.on("Turn_Start", "Gold", 1, "MinSize, 2, City ;! missing-context")
        self.on("Tech_Researched", "Gold", 1, "Gov, Moot, Local ;! missing-context")
        self.on("Government_Changed", "Gold", 1, "Gov, Moot, Local")
        self.section("extra_a", "OutputType, Food, Local ;! missing-context", name="Hedge")
        self.section("amend_a", "MinSize, 2, City ;! missing-context", government="Moot")
        self.expect_marks()

    def test_requirements_that_no_game_can_meet(self) -> None:
        for kind, *rows in [
            ("Move_Bonus", "UnitFlag, Cities, Local", "UnitFlag, Diplomat, Local"),
            ("Move_Bonus", "UnitClass, Land, Local, FALSE", "UnitClass, Sea, Local, FALSE"),
            ("Veteran_Combat", "UnitType, Ram, Local", "UnitState, Transporting, Local"),
            ("Veteran_Combat", "MinVeteran, 40, Local"),
            ("Make_Happy", "MinSize, 8, City", "MinSize, 5, City, FALSE"),
            ("Make_Happy", "Tech, Runes, Player", "Tech, Runes, World, FALSE"),
            ("Make_Happy", "Building, Saga Tree, City", "Building, Saga Tree, Player, FALSE"),
            ("Make_Happy", "Building, Saga Tree, City", "Building, Saga Tree, Continent, FALSE"),
            ("Make_Happy", "Building, Kiln, Adjacent"),
            ("Make_Happy", "MinTechs, 500, World"),
            ("Upkeep_Free", "Site, Kiln, Local", "Site, Saga Tree, Local"),
            ("Output_Add_Tile", "CityNearby, 2, Tile", "CityNearby, 5, Tile, FALSE"),
            (
                "Output_Add_Tile",
                "MaxRegionTiles, 10, Continent",
                "MaxRegionTiles, 20, Continent, FALSE",
            ),
            ("Output_Add_Tile", "Terrain, Fen, Local", "Terrain, Ice, Local"),
            ("Output_Add_Tile", "Terrain, Fen, Local", "TerrainClass, Land, Adjacent, FALSE"),
            ("Output_Add_Tile", "Terrain, Crags, Local", "Extra, Herring, Local"),
            ("Output_Add_Tile", "Extra, Mine, Local", "Extra, Irrigation, Local"),
        ]:
            self.effect(kind, *rows[:-1], rows[-1] + " ;! impossible")
        self.effect("Give_Imm_Tech", "Gov, Moot, Player", mark=" ;! impossible")
        self.expect_marks()

    def test_requirements_that_only_look_odd(self) -> None:
        self.effect("Make_Happy", "MinSize, 1, City", "MinSize, 7, City, FALSE")
        self.effect("Make_Happy", "Tech, Everflame, Player", "Tech, Tallies, Player, FALSE")
        self.effect("Make_Happy", "Tech, Runes, World", "Tech, Runes, Player, FALSE")
        self.effect("Make_Happy", "Terrain, Fen, City", "Terrain, Ice, City")
        self.effect("Make_Happy", "Gov, Moot, Player, FALSE", "Gov, Strife, Player, FALSE")
        self.effect("Move_Bonus", "UnitClass, Sea, Local", "UnitFlag, Cities, Local, FALSE")
        self.effect("Output_Add_Tile", "CityNearby, 5, Tile", "CityNearby, 2, Tile, FALSE")
        # No building is ever found at Adjacent, not even on the tile itself.
        self.effect("Output_Add_Tile", "Building, Kiln, Tile", "Building, Kiln, Adjacent, FALSE")
        # The city that a unit stands in may be an ally's.
        self.effect("Move_Bonus", "Building, Saga Tree, City", "Building, Saga Tree, Player, FALSE")
        self.expect_marks()

    def test_an_obsolete_building_counts_as_absent(self) -> None:
        self.section("building_a", name="Beacon")
        self.text += reqs("Tech, Lenses, World", table="obsolete_by")
        self.effect("Make_Happy", "Building, Beacon, City", "Tech, Lenses, Player ;! impossible")
        self.effect("Make_Happy", "Building, Beacon, City", "Tech, Runes, Player")
        self.section("building_b", "Tech, Lenses, Player ;! impossible", name="Mirror")
        self.text += reqs("Tech, Lenses, Player", table="obsolete_by")
        self.expect_marks()

    def test_alternatives_are_weighed_one_by_one(self) -> None:
        for condition, mark in [
            ("(has: MinSize, 3)[OR](has: MinSize, 9)", ""),
            ("([NOT]has: MinSize, 2)[OR](has: Tech, Runes)", " ;! impossible"),
            ("([NOT]has: MinSize, 2)[OR]([NOT]has: MinSize, 3)", " ;! impossible"),
        ]:
            self.effect("Make_Happy", "MinSize, 5, City")
            self.text += f'condition = "{condition}"{mark}\n'
        self.expect_marks()

    def test_rows_that_add_nothing(self) -> None:
        self.effect("Make_Happy", "Tech, Runes, Player", "Tech, Runes, Player ;! redundant")
        self.effect("Make_Happy", "Gov, Moot, Player", "Gov, Strife, Player, FALSE ;! redundant")
        self.effect("Make_Happy", "MinSize, 8, City, FALSE ;! redundant", "MinSize, 5, City, FALSE")
        self.effect("Move_Bonus", "UnitClass, Sea, Local ;! redundant", "UnitType, Skiff, Local")
        self.expect_marks()

    def test_names_that_add_nothing(self) -> None:
        self.text = """
[advance_a]
name = "Echoes"
req1 = "Runes"
req2 = "runes" ;! redundant
flags = "Bridge", "Bridge" ;! redundant
"""
        self.expect_marks()

    def test_rules_that_add_nothing(self) -> None:
        runes, moot = "Tech, Runes, Player", "Gov, Moot, Player"
        self.effect("Make_Happy", runes, moot)
        self.effect("Make_Happy", moot, runes, mark=" ;! repeated-rule")
        self.effect("Make_Happy", moot, runes, value=2)
        self.section(
            "actionenabler_a", runes, moot, mark=" ;! repeated-rule", action="Disband Unit"
        )
        self.section("actionenabler_b", runes, action="Disband Unit")
        self.expect_marks()


class Progress(CheckTest):
    def test_only_the_start_of_a_blockage_is_reported(self) -> None:
        self.section("advance_a", name="Gone", req1="Never", req2="Never")
        self.text += '[advance_b]\nname = "Next"\nreq1 = "Gone" ;! unreachable\n'
        self.section("advance_c", name="Last", req1="Next")
        self.effect("Make_Happy", "Tech, Gone, Player ;! unreachable")
        self.section("building_a", "Building, Egg, City ;! unreachable", name="Hen")
        self.section("building_b", "Building, Hen, City", name="Egg")
        self.expect_marks()

    def test_extras_that_wait_for_one_another(self) -> None:
        self.section("extra_a", "Extra, Dyke, Local ;! unreachable", name="Ditch", causes="Mine")
        self.section("extra_b", "Extra, Ditch, Adjacent", name="Dyke", causes="Mine")
        self.section("extra_c", "Extra, Dyke, Local", name="Sluice", causes="Mine")
        self.expect_marks()

    def test_an_extra_that_comes_without_work_may_spread(self) -> None:
        for name, cause, flag in [
            ("Weed", "Appear", ""),
            ("Lane", "Mine", "AlwaysOnCityCenter"),
            ("Hedge", "Mine", ""),
        ]:
            row = f"Extra, {name}, Adjacent"
            self.section(f"extra_{name}", row, name=name, causes=cause, flags=flag)
        self.on("Hut", "Add_Extra", "Hedge")
        self.expect_marks()

    def test_a_government_that_requires_itself(self) -> None:
        self.section("government_a", "Gov, Regency, Player ;! unreachable", name="Regency")
        self.section("government_b", "Gov, Moot, Player", name="Senate")
        # Everybody starts with this one.
        self.section("amend_a", "Gov, Kinship, Player", government="Kinship")
        self.expect_marks()
        self.assertNotIn("Any_Government", self.civrules("check", "p.ruleset"))
        self.effect("Any_Government", "Tech, Runes, Player")
        self.expect_marks()
        self.assertIn("Any_Government", self.civrules("check", "p.ruleset"))

    def test_a_gift_opens_the_way(self) -> None:
        self.section("advance_a", name="Secret", root_req="Secret")
        self.on("Hut", "Give_Imm_Tech", "Secret")
        self.expect_marks()


class Events(CheckTest):
    def test_variables_must_be_set_where_and_as_far_as_they_are_tested(self) -> None:
        self.on("City_Grew", "Variable", "feast")
        self.on("City_Grew", "Add_Variable", "visits")
        self.on("City_Grew", "Variable", "forgotten", mark=" ;! unused")
        self.on("City_Grew", "Variable", "harvest")
        self.effect("Make_Happy", "Variable, harvets, Player ;! never-set")
        self.effect("Make_Happy", "Variable, feast, City ;! never-set")
        self.effect("Make_Happy", "Variable, feast >= 3, Player ;! never-set")
        self.effect("Make_Happy", "Variable, feast, World", "Variable, visits >= 3, Player")
        self.effect(
            "Make_Happy",
            "Variable, visits > 4, Player",
            "Variable, visits < 5, Player ;! impossible",
        )
        self.expect_marks()

    def test_outcomes_that_can_do_nothing(self) -> None:
        self.on("Turn_Start", "Give_Building", "Kiln", mark=" ;! missing-context")
        self.on("Hut", "Message", "Welcome to {city}.", mark=" ;! missing-context")
        self.on("Hut", "Add_Extra", "Ruins", "Extra, Ruins, Local ;! impossible-outcome")
        self.on("Hut", "Remove_Extra", "Ruins", "Extra, Ruins, Local")
        self.on("Hut", "Gold", 1)
        self.text += "req_random_range = 5, 5 ;! empty-range\n"
        self.section("outcome_spare", mark=" ;! unused", type="Gold")
        self.expect_marks()

    def ping_pong(self, ping: list[str], pong: list[str], mark: str = "") -> None:
        self.section("event_ping", name="Ping")
        self.section("event_pong", name="Pong")
        self.on("Ping", "Fire_Event", "Pong", *ping)
        self.on("Pong", "Fire_Event", "Ping", *pong, mark=mark)

    def test_a_loop_that_nothing_ends(self) -> None:
        self.ping_pong(["Gov, Moot, Player"], [], mark=" ;! event-loop")
        self.expect_marks()

    def test_a_tech_for_each_tech(self) -> None:
        self.on("Tech_Researched", "Give_Imm_Tech", 1, mark=" ;! event-loop")
        self.expect_marks()

    def test_a_tech_for_one_tech(self) -> None:
        self.on("Tech_Researched", "Give_Imm_Tech", 1, "Tech, Runes, Local")
        self.expect_marks()

    def test_a_loop_that_counts_its_rounds(self) -> None:
        self.ping_pong(["Variable, rounds < 3, Player"], [])
        self.on("Pong", "Add_Variable", "rounds")
        self.expect_marks()

    def test_a_loop_that_an_event_further_on_ends(self) -> None:
        self.ping_pong(["Variable, done, Player, FALSE"], [])
        self.on("Pong", "Give_Imm_Tech", "Runes")
        self.on("Tech_Researched", "Variable", "done")
        self.expect_marks()

    def test_a_loop_that_a_die_ends(self) -> None:
        self.ping_pong([], [])
        self.text += "req_random_range = 0, 50\n"
        self.expect_marks()

    def test_a_loop_whose_halves_exclude_each_other(self) -> None:
        self.ping_pong(["Gov, Moot, Player"], ["Gov, Strife, Player"])
        self.expect_marks()


class Discoveries(CheckTest):
    def test_hold_conditions_must_survive_the_gain(self) -> None:
        water = "[ANY_N_CELL]cell_biome_type_presence: water"
        for gain, hold, codes in [
            (water, f"[NOT]{water}", ["lost-at-once"]),
            ("has: MinSize, 2", "has: MinSize, 4", ["lost-at-once"]),
            ("has: MinSize, 2", "[NOT]has: Discovery, d", ["lost-at-once"]),
            ("has: MinSize, 4", "has: MinSize, 2", []),
            ("[NOT]has: Discovery, d", "has: Discovery, d", []),
        ]:
            with self.subTest(gain=gain, hold=hold):
                written = discovery("d", gainConditions=[gain], holdConditions=[hold])
                self.assertEqual(self.discovery_codes(written), codes)

    def test_a_discovery_cannot_wait_for_its_own_effect(self) -> None:
        needs = ["has: GroupSkill, juggling"]
        gives = ["add_group_skill: juggling"]
        self.assertEqual(self.discovery_codes(discovery("d", gainConditions=needs)), ["never-set"])
        own = discovery("d", gainConditions=needs, gainEffects=gives)
        self.assertEqual(self.discovery_codes(own), ["unreachable"])
        self.assertEqual(self.discovery_codes(own, discovery("e", gainEffects=gives)), [])

    def test_a_broken_file_is_blamed_and_not_the_rules_that_need_it(self) -> None:
        (self.folder / "d.json").write_text('{"discoveries": [{"id": "d", 7}]}')
        self.effect("Make_Happy", "Discovery, d, City")
        self.effect("Make_Happy", "Discovery, other, City")
        (self.folder / "p.ruleset").write_text(self.text)
        found = self.faults("p.ruleset", "--plugin", "d.json")
        self.assertCountEqual(found, [("d.json", 1, "syntax"), ("p.ruleset", 9, "unknown-name")])

    def test_files_that_are_passed_over_for_their_names(self) -> None:
        strays = ["Discoveries/a.json.txt", "Discoverys/b.json", "c.ruleset.txt"]
        for name in [*strays, "d.ruleset", "notes.txt", "tests/e.scenario"]:
            (self.folder / "p" / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / "p" / name).touch()
        found = [(file, code) for file, _, code in self.faults("p")]
        names = "a.json.txt", "b.json", "c.ruleset.txt"
        self.assertCountEqual(found, [(name, "unread-file") for name in names])

    def test_rules_are_not_taken_for_a_readme_or_for_another_tools_file(self) -> None:
        (self.folder / "p/Discoveries").mkdir(parents=True)
        for name in ("d.ruleset", "ci.yaml", "news.ruleset.txt", "Discoveries/d.yaml"):
            (self.folder / "p" / name).touch()
        self.assertCountEqual(
            [file for file, *_ in self.faults("p")], ["news.ruleset.txt", "d.yaml"]
        )

    def test_a_key_of_a_manifest_is_not_lost_for_where_it_stands(self) -> None:
        (self.folder / "p").mkdir()
        for text, line in (
            ("[plugin] huts = add\n", 1),
            ("[plugin]\ndescription = a\n huts = add", 3),
        ):
            (self.folder / "p/plugin.ini").write_text(text)
            self.assertEqual(self.faults("p"), [("plugin.ini", line, "syntax")])


class Silencing(CheckTest):
    blind = "MinSize, 3, City"

    def test_a_comment_covers_its_line_or_its_section(self) -> None:
        self.effect("Max_Rates", f"{self.blind} ; check: allow missing-context (on purpose)")
        self.text += "; check: allow unused, missing-context\n"
        self.effect("Max_Rates", self.blind, value=2)
        self.text += "; check: allow unused\n"
        self.effect("Max_Rates", f"{self.blind} ;! missing-context", value=3)
        self.text += "; check: allow no-such-code ;! unknown-name\n"
        self.expect_marks()

    def test_a_file_can_allow_a_warning_but_no_error(self) -> None:
        self.text = "; check: allow-file missing-context, unknown-name\n"
        self.effect("Max_Rates", self.blind)
        self.effect("Max_Rates", "Tech, Rune, Player ;! unknown-name")
        self.expect_marks()

    def test_an_option_or_a_setting_covers_everything(self) -> None:
        self.effect("Max_Rates", self.blind)
        self.expect_marks("--allow", "missing-context")
        self.civrules("check", "p.ruleset", "--strict", status=1)
        self.assertIn('"unused"', self.civrules("check", "--allow", "unusd", status=2))
        (self.folder / "civrules.ini").write_text("[check]\nallow = unused, missing-context\n")
        self.expect_marks()


class WholeRulesets(CheckTest):
    def copy_of_hearth(self) -> Path:
        mine = Path(tempfile.mkdtemp(dir=self.folder))
        for file in HEARTH.glob("*.ruleset"):
            shutil.copyfile(file, mine / file.name)
        (mine / "Discoveries").mkdir()
        for file in HEARTH.glob("Discoveries/*"):
            shutil.copyfile(file, mine / "Discoveries" / file.name)
        return mine

    def test_our_own_rules_are_clean(self) -> None:
        for folder in filter(Path.is_dir, (SOURCE / "rulesets").iterdir()):
            with self.subTest(folder.name):
                self.assertEqual(self.faults(folder), [])

    def test_a_plugin_is_not_blamed_for_its_ruleset(self) -> None:
        mine = self.copy_of_hearth()
        with (mine / "units.ruleset").open("a") as units:
            units.write("[uint_mole]\n")
        self.assertEqual([code for _, _, code in self.faults(mine)], ["unknown-section"])
        self.expect_marks("--ruleset", mine)

    def test_what_only_freeciv_needs_is_an_error_in_a_ruleset(self) -> None:
        for file, right, wrong, code in [
            ("governments", "%s", "", "bad-value"),
            ("units", "\ncargo", "\n;cargo", "incomplete-rules"),
            ("units", "\nveteran_move_bonus", "\n;veteran_move_bonus", "missing-key"),
            ("units", "\ntransport_cap", "\ntransport_cap = 0 ;", "incomplete-rules"),
            ("units", "\ntech_req", '\ntech_req = "Never" ;', "bad-value"),
            ("techs", "\nreq1", '\nreq1 = "Never" ;', "bad-value"),
            (
                "techs",
                'name     = "Tallies"',
                'name = "Tallies"\nroot_req = "Everflame"',
                "self-reference",
            ),
            ("game", "\nactor_reqs", "\nreqs", "not-stock-freeciv"),
            ("effects", '"Player"', "Player", "missing-key"),
            ("effects", '"range"', '"rnage"', "missing-key"),
            ("terrain", '"Infra"', '"Infrared"', "unknown-name"),
        ]:
            with self.subTest(wrong=wrong):
                mine = self.copy_of_hearth()
                path = mine / f"{file}.ruleset"
                path.write_text(path.read_text().replace(right, wrong))
                for own in mine.glob("*.ruleset") if code == "not-stock-freeciv" else ():
                    own.write_text(own.read_text().replace("ruleset civrules", "ruleset"))
                self.assertIn(code, [found for _, _, found in self.faults(mine)])

    def test_what_only_freeciv_reads_must_be_of_its_type(self) -> None:
        mine = self.copy_of_hearth()
        with (mine / "units.ruleset").open("a") as units:
            units.write("sound_move = 7\n")
        self.assertEqual([code for _, _, code in self.faults(mine)], ["wrong-type"])

    def test_an_effect_for_an_action_needs_an_enabler_that_suits_it(self) -> None:
        cost = "Casus_Belli_Success"
        self.effect(cost, "Action, Attack, Local", "DiplRel, War, Local")
        self.effect(cost, "Action, Attack, Local", "DiplRel, Peace, Local ;! impossible")
        self.effect(cost, "Action, Destroy City, Local ;! impossible")
        self.effect("Illegal_Action_Move_Cost", "Action, Destroy City, Local")
        self.expect_marks()

    def test_an_extra_appears_for_no_player(self) -> None:
        self.section("extra_moss", name="Moss", causes="Appear")
        rows = "TerrainClass, Land, Local", "Tech, Runes, Player ;! missing-context"
        self.text += reqs(*rows, table="appearance_reqs")
        self.expect_marks()

    def test_the_terrain_class_of_a_bridge_is_not_spare(self) -> None:
        for name, flag, mark in ("Pier", "NativeTile", ""), ("Hedge", "", " ;! redundant"):
            rows = "TerrainAlter, CanIrrigate, Local", "TerrainClass, Land, Local" + mark
            self.section(f"extra_{name}", *rows, name=name, flags=flag)
        self.expect_marks()

    @unittest.skipUnless(FREECIV.is_dir(), "Freeciv's data is not installed")
    def test_freecivs_rulesets_have_only_a_few_spare_rows(self) -> None:
        for game in FREECIV.glob("*/game.ruleset"):
            with self.subTest(game.parent.name):
                codes = [code for _, _, code in self.faults(game.parent)]
                # civ2civ3 has an effect for Enter Marketplace, which it does not enable.
                if game.parent.name == "civ2civ3":
                    codes.remove("impossible")
                self.assertIn(codes, ([], ["redundant"], ["redundant"] * 2))

    def test_the_manual_has_every_code(self) -> None:
        sources = SOURCE.glob("src/**/*.cpp")
        used = {
            name.replace("_", "-")
            for source in sources
            if {"load", "syntax", "lint"} & set(source.relative_to(SOURCE).parts)
            for name in re.findall(r"\bcode::(\w+)", source.read_text())
        }
        headings = re.findall(r"(?m)^### (.*)", (SOURCE / "docs/check.md").read_text())
        self.assertEqual(set(headings), used)


class Stories(CheckTest):
    def aimed(self, event: str, *rows: str, mark: str = "", at: str = "", **target: object) -> None:
        """`mark` is for the effect's line, and `at` for the target's."""
        name = f"target_{len(self.text)}"
        self.effect("Gold", f"Event, {event}, Local", mark=mark, target=name)
        self.section(name, *rows, mark=at, **target)

    def test_a_target_that_nothing_can_match(self) -> None:
        self.aimed("Hut", "MinSize, 5, City", "MinSize, 3, City, FALSE ;! impossible", kind="City")
        self.aimed("Hut", "Terrain, Deeps, Tile ;! impossible", kind="City")
        self.aimed("Hut", "Terrain, Deeps, Adjacent", kind="City")
        self.aimed("Hut", "MinVeteran, 1, Local ;! missing-context", kind="City")
        self.aimed("Hut", "Formula, size > 300, Local ;! impossible", kind="City")
        self.aimed(
            "Hut", "Formula, hp > 3, Local", "Formula, hp < 2, Local ;! impossible", kind="Unit"
        )
        self.aimed("Hut", at=" ;! impossible", kind="City", count="0 - cities")
        self.aimed("Turn_Start", mark=" ;! missing-context", kind="City", within=3)
        self.aimed("Turn_Start", mark=" ;! missing-context", kind="City", of="Other")
        self.section("target_spare", mark=" ;! unused", kind="City")
        self.expect_marks()

    def test_a_choice_that_may_have_no_open_option(self) -> None:
        def choice(name: str, mark: str, *rows: str) -> None:
            self.on("Turn_Start", "Choice", f"choice_{name}")
            self.section(f"choice_{name}", mark=mark, text="?")
            self.text += f'options = "option_{name}0", "option_{name}1"\n'
            for number, row in enumerate(rows):
                self.section(f"option_{name}{number}", row, text="!")

        choice("a", " ;! no-open-option", "Formula, gold >= 9, Local", "Tech, Runes, Player")
        choice("b", "", "Formula, gold >= 9, Local", "Formula, gold < 9, Local")
        self.expect_marks()

    def test_a_then_that_loops_unless_it_waits(self) -> None:
        self.effect("Gold", "Event, Hut, Local", then="outcome_rent")
        self.section("outcome_rent", type="Gold", delay=1, then="outcome_rent")
        self.effect("Gold", "Event, Game_Start, Local", mark=" ;! event-loop", then="outcome_echo")
        self.section("outcome_echo", type="Fire_Event", value="Game_Start")
        self.expect_marks()
        self.effect("Gold", "Event, Hut, Local", then="outcome_ring")
        self.section("outcome_ring", mark=" ;! self-reference", type="Gold", then="outcome_ring")
        self.expect_marks()

    def test_a_part_that_the_event_lacks_is_found_through_all_that_follows(self) -> None:
        missing = " ;! missing-context"
        self.effect("Gold", "Event, Turn_Start, Local", then="outcome_a")
        self.section("outcome_a", type="Choice", value="choice_a")
        self.section("choice_a", mark=missing, text="{city}?", options="option_a")
        self.section("option_a", mark=missing, text="!", type="Add_Veteran")
        self.effect("Add_Food", "Event, Turn_Start, Local", target="target_a", value="size")
        self.section("target_a", kind="City")
        self.effect("Gold", "Event, Turn_Start, Local", mark=missing, value="hp")
        self.effect("Gold", "Event, Turn_Start, Local", mark=missing, once="City")
        self.on("Turn_Start", "Gold", 1, "Formula, food > 1, Local" + missing)
        self.on("Turn_Start", "Gold", 1, "Reason, Fuel, Local" + missing)
        self.on("City_Lost", "Gold", 1, "Reason, Fuel, Local ;! impossible")
        self.expect_marks()

    def test_a_variable_counts_as_read_by_a_formula_and_must_expire_to_be_awaited(self) -> None:
        self.on("Hut", "Variable", "debt")
        self.on("Turn_Start", "Gold", "var(debt)")
        self.on("Turn_Start", "Gold", "var(loan)", mark=" ;! never-set")
        self.on("Variable_Expired", "Gold", 1, "Variable, debt, Local ;! never-set")
        self.expect_marks()

    def test_chronicles_is_clean(self) -> None:
        self.assertEqual(self.faults("--plugin", "chronicles"), [])


if __name__ == "__main__":
    unittest.main()
