"""The rules of cities, players and the map that came after Freeciv 3.0.

What a key or an effect does is tested with a plugin on Hearth. What a version implies is tested
with that version's own rulesets.
"""

import json
import unittest
from typing import Any

import stock_server
from harness import ProgramTest

TWO_REALMS = """
map 24x10 Meadow
player Ash
player Elm
city Home Ash 3,3
city Far Elm 18,6
"""
NEIGHBOURS = TWO_REALMS + "unit envoy Ash Envoy 17,6\nrelation Ash Elm Peace\n"
ROME = """
map 24x12 Grassland
player Romans
player Greeks
city Rome Romans 2,2
give Rome Building Palace
city Athens Greeks 20,9
give Athens Building Palace
"""


def table(name: str, *rows: str) -> str:
    cells = "".join('"' + row.replace(", ", '", "') + '"\n' for row in rows)
    return f'{name} = {{ "type", "name", "range"\n{cells}}}\n' if rows else ""


def effect(kind: str, value: int, *rows: str) -> str:
    name = f"effect_{kind.lower()}_{abs(value)}"
    return f'[{name}]\ntype = "{kind}"\nvalue = {value}\n{table("reqs", *rows)}'


def enabler_to_rehome() -> str:
    """Lets a unit that a scenario adds, and that so has no home, take one."""
    return '[actionenabler_rehome]\naction = "Home City"\n'


class RulesTest(ProgramTest):
    def play(self, rules: str, *lines: str, ruleset: str = "hearth") -> None:
        """Runs a scenario under a plugin. A line may hold several, parted by semicolons."""
        (self.folder / "a.ruleset").write_text(rules)
        head = [f"ruleset {ruleset}", "plugin a.ruleset" if rules else ""]
        (self.folder / "a.scenario").write_text("\n".join([*head, *lines, ""]).replace("; ", "\n"))
        done = self.run_civrules("test", "a.scenario")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def info(self, *arguments: str) -> Any:
        return json.loads(self.civrules("info", "--json", *arguments))


class Cities(RulesTest):
    # Home's centre yields 3 food, 2 shields and 1 trade, and a meadow 2 food and 1 shield.
    BUILD = 'build Home "High Hearth"'

    def test_granularity_is_what_a_tile_needs_for_a_bonus(self) -> None:
        bonus = effect("Output_Inc_Tile", 10, "OutputType, Shield, Local")
        for granularity, shields in ((1, 23), (2, 13), (3, 3)):
            rules = f"[civstyle]\noutput_granularity = {granularity}\n{bonus}"
            self.play(rules, TWO_REALMS, self.BUILD, f"end; expect Home shields {shields}")

    def test_granularity_is_what_the_tile_penalty_takes(self) -> None:
        rules = "[civstyle]\noutput_granularity = 4\n"
        rules += effect("Output_Add_Tile", 5, "OutputType, Shield, Local")
        rules += effect("Output_Penalty_Tile", 6, "OutputType, Shield, Local")
        self.play(rules, TWO_REALMS, self.BUILD, "end; expect Home shields 9")

    def test_a_shrinking_city_keeps_food_by_shrink_food_or_else_growth_food(self) -> None:
        famine = effect("Output_Tile_Punish_Pct", 100, "OutputType, Food, Local")
        for kind, kept in (("Growth_Food", 7), ("Shrink_Food", 7), ("Growth_Surplus_Pct", 0)):
            lines = f"set Home size 2; end; expect Home size 1; expect Home food {kept}"
            self.play(famine + effect(kind, 50), TWO_REALMS, lines)

    def test_growth_keeps_a_share_of_the_overflow(self) -> None:
        lines = "set Home food 21; end; expect Home size 2; expect Home food 5"
        self.play(effect("Growth_Surplus_Pct", 50), TWO_REALMS, lines)

    def test_a_share_of_a_surplus_is_wasted(self) -> None:
        rules = effect("Surplus_Waste_Pct", 67, "OutputType, Food, Local")
        self.play(rules, TWO_REALMS, "end; expect Home food 1")

    def test_without_a_government_centre_waste_by_distance_takes_all(self) -> None:
        rules = effect("Surplus_Waste_Pct_By_Rel_Distance", 1, "OutputType, Food, Local")
        lines = 'give Home Building "High Hearth"; end; expect Home food 3; expect Far food 0'
        self.play(rules, TWO_REALMS, lines)

    def test_citizens_may_be_unhappy_by_their_nationality(self) -> None:
        lines = "set Home size 4; expect Home unhappy 1"
        self.play(effect("Per_Citizen_Unhappy_Pct", 25), TWO_REALMS, lines)

    def test_culture_earns_interest(self) -> None:
        rules = "[culture]\nhistory_interest_pml = 500\n" + effect("History", 10)
        rules += effect("National_History", 100)
        self.play(rules, TWO_REALMS, "end 2; expect Home culture 25; expect Ash culture 275")

    def test_culture_is_scaled_by_a_percentage(self) -> None:
        rules = effect("History", 10) + effect("Performance", 100) + effect("Culture_Pct", 50)
        self.play(rules, TWO_REALMS, "end; expect Home culture 165")

    def test_the_percentage_on_culture_cannot_depend_on_culture(self) -> None:
        (self.folder / "a.ruleset").write_text(effect("Culture_Pct", 50, "MinCulture, 9, City"))
        self.assertIn("depends on itself", self.civrules("info", "--plugin", "a.ruleset", status=1))

    def test_a_counter_of_ownership_starts_at_its_default(self) -> None:
        rules = '[counter_a]\nname = "Held"\ntype = "Owned"\ndef = 3\ncheckpoint = 5\n'
        lines = "end; expect Home lacks Counter Held; end; expect Home has Counter Held"
        self.play(rules, TWO_REALMS, lines)

    def test_a_counter_of_disorder_starts_at_its_default_and_is_reset(self) -> None:
        rules = '[counter_a]\nname = "Riots"\ntype = "Disorder"\ndef = 3\ncheckpoint = 4\n'
        rules += effect("City_Unhappy_Size", -4) + effect("Make_Content", 1, "Tech, Runes, Player")
        self.play(
            rules,
            TWO_REALMS,
            "give Ash Tech Runes; arrange Home; take Ash Tech Runes",
            "expect Home unhappy 1; end; expect Home has Counter Riots",
            "give Ash Tech Runes; end; expect Home lacks Counter Riots",
        )

    def test_a_route_has_a_least_value(self) -> None:
        self.play(
            "[trade]\nmin_trade_route_val = 50\n" + enabler_to_rehome(),
            TWO_REALMS,
            'give Home Building "High Hearth"',
            "city Mart Ash 13,3; unit mule Ash Packtrain 3,3; home mule; goto mule 12,3; end 12",
            'do mule "Establish Trade Route" 13,3; rates Ash 40 60; set Ash gold 0; end',
            "expect Home routes 1; expect Ash gold > 30",
        )


class Migration(RulesTest):
    # Big draws from five steps away, and from three with half of its score.
    GAME = """
map 24x10 Meadow
setting migration enabled
setting mgr_turninterval 1
setting mgr_nationchance 100
setting mgr_distance 3
player Ash
player Elm
city Big Ash 6,4 4
give Big Building "High Hearth"
"""
    PULL = effect("Migration_Pct", 900, "Building, High Hearth, City")

    def test_a_citizen_moves_to_a_far_better_city(self) -> None:
        lines = "city Small Ash 9,4 2; end; expect Big size 5; expect Small size 1"
        self.play(self.PULL, self.GAME, lines, 'expect Ash told "Migrants have arrived in Big"')

    def test_a_somewhat_better_city_draws_nobody(self) -> None:
        self.play("", self.GAME, "city Small Ash 9,4 2; end; expect Big size 4")

    def test_a_city_out_of_range_draws_nobody(self) -> None:
        self.play(self.PULL, self.GAME, "city Small Ash 12,4 2; end; expect Big size 4")

    def test_the_last_citizen_ends_the_city_unless_it_is_the_owners_only_one(self) -> None:
        self.play(self.PULL, self.GAME, "city Small Ash 9,4; end; expect Ash cities 1")
        lines = "setting mgr_worldchance 100; city Small Elm 9,4; end; expect Big size 4"
        self.play(self.PULL, self.GAME, lines, "set Small size 2; end; expect Big size 5")

    def test_a_full_city_takes_nobody(self) -> None:
        lines = "set Big size 7; city Small Ash 9,4 2; end; expect Small size 2"
        self.play(self.PULL, self.GAME, lines)


class Players(RulesTest):
    def test_a_clause_has_requirements_for_each_side(self) -> None:
        rules = '[clause_map]\ntype = "Map"\n' + table("giver_reqs", "Tech, Runes, Player")
        rules += table("receiver_reqs", "Tech, Tallies, Player")
        self.play(
            rules,
            NEIGHBOURS,
            "give Elm Tech Tallies; expect refused propose Ash Elm give map",
            "give Ash Tech Runes; take Elm Tech Tallies; expect refused propose Ash Elm give map",
            "give Elm Tech Tallies; propose Ash Elm give map; accept Elm Ash",
        )

    def test_shared_tiles_can_be_worked_until_they_are_withheld(self) -> None:
        self.play(
            '[clause_tiles]\ntype = "SharedTiles"\n',
            NEIGHBOURS,
            "city Near Ash 14,6; end; expect 16,6 owner Elm; arrange Near luxury 9",
            "expect refused work Near 16,6; expect refused withhold Elm Ash",
            "propose Elm Ash give tiles; accept Ash Elm; work Near 16,6",
            "withhold Elm Ash; expect refused unwork Near 16,6",
        )

    def test_whoever_kills_a_leader_may_loot_its_nation(self) -> None:
        lines = (
            "give Greeks Tech Pottery; relation Romans Greeks War; unit leader Greeks Leader 7,8",
            "set leader hp 1; unit gun Romans Howitzer 6,8; move gun 7,8; end",
        )
        for style, verb in (("Loot", "has"), ("", "lacks")):
            rules = f'[civstyle]\ngameloss_style = "{style}"\n'
            self.play(rules, ROME, *lines, f"expect Romans {verb} Tech Pottery", ruleset="classic")

    def test_tiles_cannot_be_shared_without_the_clause(self) -> None:
        self.play("", NEIGHBOURS, "expect refused propose Ash Elm give tiles")

    def test_first_contact_may_bring_an_armistice(self) -> None:
        self.play(
            '[civstyle]\ninitial_diplomatic_state = "Armistice"\n',
            TWO_REALMS,
            'relation Ash Elm "Never met"; unit envoy Ash Envoy 17,6',
            "expect Ash has DiplRel Armistice",
        )

    def test_homeless_units_may_cost_gold(self) -> None:
        rules = '[civstyle]\ngold_upkeep_style = "Mixed"\nhomeless_gold_upkeep = TRUE\n'
        rules += '[unit_hireling]\nname = "Hireling"\nclass = "Land"\nuk_gold = 7\n'
        rules += "[missing_unit_upkeep]\ngold_wipe = TRUE\n"
        self.play(
            rules + effect("Output_Bonus", -100, "OutputType, Gold, Local"),
            TWO_REALMS,
            "unit h Ash Hireling 3,3; set Ash gold 10; end; expect Ash gold 3",
            "end; expect Ash units 0; expect Ash gold 3",
        )

    def test_the_rich_achievement_needs_gold(self) -> None:
        self.play(
            '[achievement_a]\nname = "Hoard"\ntype = "Rich"\nvalue = 10000\n',
            TWO_REALMS,
            "end; expect Ash lacks Achievement Hoard; expect Elm lacks Achievement Hoard",
            "set Ash gold 10000; end; expect Ash has Achievement Hoard",
        )

    def test_a_parasite_may_count_by_share_of_the_players(self) -> None:
        self.play(
            effect("Tech_Parasite_Pct_Max", 67),
            TWO_REALMS,
            "player Oak; give Elm Tech Runes; end; expect Ash lacks Tech Runes",
            "give Oak Tech Runes; end; expect Ash has Tech Runes",
        )

    def test_a_policy_needs_its_requirements_and_its_wait(self) -> None:
        rules = '[multiplier_a]\nname = "Levy"\nstart = 0\nstop = 5\nminimum_turns = 2\n'
        rules += table("reqs", "Tech, Runes, Player")
        self.play(
            rules,
            TWO_REALMS,
            "expect refused policy Ash Levy 1; give Ash Tech Runes; policy Ash Levy 1; end",
            'expect refused policy Ash Levy 2; end; expect Ash told "Levy has gone back to 0"',
        )


class Map(RulesTest):
    WORKS = (
        '[extra_well]\nname = "Well"\nbuildable = TRUE\ninfracost = 10\nbuild_time = 2\n'
        + effect("Infra_Points", 4)
    )

    def test_infrastructure_points_buy_an_extra(self) -> None:
        self.play(
            self.WORKS,
            TWO_REALMS,
            "end 2; expect Ash infrapoints 8; expect refused place Ash Well 4,3; end",
            "expect refused place Ash Road 4,3; expect refused place Ash Well 17,6",
            "place Ash Well 4,3; expect Ash infrapoints 2; set Ash infrapoints 10",
            "expect refused place Ash Well 4,3; end; expect 4,3 lacks Extra Well",
            "end; expect 4,3 has Extra Well; expect refused place Ash Well 4,3",
        )

    def test_nothing_is_placed_where_a_unit_works(self) -> None:
        lines = "set Ash infrapoints 10; unit c Ash Crofters 4,3; road c"
        self.play(self.WORKS, TWO_REALMS, lines, "expect refused place Ash Well 4,3")

    def test_no_unit_builds_where_something_is_being_placed(self) -> None:
        lines = "set Ash infrapoints 10; unit c Ash Crofters 4,3; place Ash Well 4,3"
        self.play(self.WORKS, TWO_REALMS, lines, "expect refused road c")

    def test_an_effect_may_say_what_borders_claim(self) -> None:
        lines = "end; expect 4,3 owner Ash; expect 5,3 owner nobody"
        self.play(effect("Tile_Claimable", 1, "MaxDistanceSq, 2, Tile"), TWO_REALMS, lines)

    def test_latitude_runs_between_the_two_settings(self) -> None:
        self.play(
            "",
            "map 9x9 Meadow; setting northlatitude 800; setting southlatitude 0",
            "expect world lacks MinLatitude 801 World",
            "expect 0,2 has MinLatitude 600 Tile; expect 0,2 has MaxLatitude 600 Tile",
        )

    def test_a_torus_has_its_poles_at_the_edges(self) -> None:
        self.play(
            "",
            "map 9x9 Meadow WrapX WrapY",
            "expect 4,0 has MinLatitude 1000 Tile; expect 0,4 has MaxLatitude -1000 Tile",
            "expect 0,0 has MinLatitude 0 Tile; expect 0,0 has MaxLatitude 0 Tile",
        )


class Info(RulesTest):
    def test_it_lists_the_keys_and_settings_that_do_nothing(self) -> None:
        summary = self.info()
        self.assertTrue(summary["mechanics_verified"])
        self.assertIn("terrain_*.graphic", summary["not_acted_on"]["cosmetic"])
        self.assertEqual(summary["not_acted_on"]["settings"], ["aifill"])
        self.assertEqual(summary["not_acted_on"]["keys"], ["parameters.min_start_native_area"])


class Versions(RulesTest):
    def use(self, version: str) -> None:
        self.environment["FREECIV_DATA_PATH"] = str(stock_server.require(version).data)

    def test_a_clause_without_a_section_does_not_exist(self) -> None:
        self.use("3.1")
        lines = "unit envoy Romans Diplomat 19,9; expect refused propose Romans Greeks alliance"
        self.play("", ROME, lines, "propose Romans Greeks peace", ruleset="civ1")

    def test_a_change_of_government_waits_for_the_end_of_the_turn_in_3_2(self) -> None:
        for version, meanwhile in (("3.1", "Monarchy"), ("3.2", "Anarchy")):
            self.use(version)
            self.play(
                effect("No_Anarchy", 1),
                ROME,
                "give Romans Tech Monarchy; revolution Romans Monarchy",
                f"expect Romans has Gov {meanwhile}; rates Romans 40 60; end",
                "expect Romans has Gov Monarchy; expect Romans gold > 0",
                ruleset="classic",
            )

    def test_upkeep_sees_the_unit_type_in_3_2(self) -> None:
        rules = effect("Upkeep_Factor", 9, "UnitType, Warriors, Local", "OutputType, Shield, Local")
        rules += effect("Output_Add_Tile", 9, "OutputType, Shield, Local", "CityTile, Center, Tile")
        rules += enabler_to_rehome()
        for version, shields in (("3.1", 14), ("3.2", 7)):
            self.use(version)
            lines = "unit w Romans Warriors 2,2; home w; build Rome Barracks; end"
            self.play(rules, ROME, lines, f"expect Rome shields {shields}", ruleset="classic")

    def test_a_celebrating_city_pays_the_tile_penalty_in_3_2(self) -> None:
        rules = effect("Make_Happy", 9) + effect("Output_Penalty_Tile", 1, "Gov, Monarchy, Player")
        rules += "[civstyle]\nfood_cost = 0\n"
        for version, food in (("3.1", 9), ("3.2", 5)):
            self.use(version)
            lines = "give Romans Gov Monarchy; set Rome size 3; end; set Rome food 0; end"
            self.play(rules, ROME, lines, f"expect Rome food {food}", ruleset="classic")

    def test_a_flat_bonus_only_lowers_in_3_2(self) -> None:
        self.use("3.2")
        for value, food in ((5, 2), (-1, 1)):
            rules = effect("Output_Bonus_Absolute", value, "OutputType, Food, Local")
            self.play(rules, ROME, f"end; expect Rome food {food}", ruleset="classic")

    def test_freight_doubles_the_revenue_in_civ2_of_3_2(self) -> None:
        self.use("3.2")
        for caravan, gold in (("Caravan", 4), ("Freight", 7)):
            self.play(
                enabler_to_rehome(),
                ROME,
                f"city Ostia Romans 12,2; unit c Romans {caravan} 2,2; home c",
                "goto c 11,2; end 10; set Romans gold 0",
                f'do c "Establish Trade Route" 12,2; expect Romans gold {gold}',
                ruleset="civ2",
            )

    def test_the_latitude_settings_of_a_ruleset_count(self) -> None:
        self.use("3.2")
        self.play("", ROME, "expect world lacks MinLatitude 750 World", ruleset="multiplayer")
        self.assertIn(
            "generator", self.info("--ruleset", "multiplayer")["not_acted_on"]["settings"]
        )

    def test_a_city_owns_its_tile_without_borders_from_3_1(self) -> None:
        self.use("3.1")
        self.play("", ROME, "end; expect 2,2 owner Romans; expect 3,2 owner nobody", ruleset="civ2")


if __name__ == "__main__":
    unittest.main()
