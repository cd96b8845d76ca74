"""The keys and effects of cities, players and the map that came after Freeciv 3.0.

Each is tested with a plugin, as a rule on Hearth.
"""

import unittest

from rules_case import NEIGHBOURS, ROME, TWO_REALMS, RulesTest, effect, enabler_to_rehome, table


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

    def test_trade_may_pollute(self) -> None:
        rules = (
            '[civstyle]\nbase_pollution = -20\n[extra_soot]\nname = "Soot"\ncauses = "Pollution"\n'
        )
        rules += effect("Output_Add_Tile", 60, "OutputType, Trade, Local")
        capital = 'give Home Building "High Hearth"; end'
        for pct, verb in ((0, "lacks"), (100, "has")):
            # With a radius of 1, every tile of the city is at hand.
            polluting = effect("Pollu_Trade_Pct", pct) + effect("City_Radius_Sq", -4)
            self.play(
                rules + polluting, TWO_REALMS, capital, f"expect 3,3 {verb} Extra Soot Adjacent"
            )

    def test_a_unit_in_a_base_near_a_city_makes_nobody_unhappy(self) -> None:
        for reach, unhappy in ((5, 0), (4, 1)):
            rules = (
                f'[extra_post]\nname = "Post"\nnative_to = "Land"\nno_aggr_near_city = {reach}\n'
            )
            self.play(
                rules + effect("Unhappy_Factor", 1) + enabler_to_rehome(),
                TWO_REALMS,
                "setting happyborders DISABLED; setting foodbox 1000; tile 8,3 Post",
                "unit s Ash Spearhands 3,3; home s; goto s 8,3; end 5; expect s tile 8,3",
                f"expect Home unhappy {unhappy}",
            )


class Caravans(RulesTest):
    ARRIVAL = """
map 24x10 Meadow
player Ash
player Elm
relation Ash Elm Peace
setting foodbox 1000
city Home Ash 3,3
give Home Building "High Hearth"
city Mart Elm 13,3
unit mule Ash Packtrain 3,3
home mule
goto mule 12,3
end 10
set Ash gold 0
"""
    TRADE = 'do mule "Establish Trade Route" 13,3'

    def test_an_exponent_raises_the_revenue_to_a_power(self) -> None:
        rules = enabler_to_rehome() + effect("Output_Add_Tile", 4, "OutputType, Trade, Local")
        self.play(rules, self.ARRIVAL, self.TRADE, "expect Ash gold 11")
        rules += effect("Trade_Revenue_Exponent", 1500)
        self.play(rules, self.ARRIVAL, self.TRADE, "expect Ash gold 402")

    def test_a_route_may_show_the_partner_where_the_caravan_came_from(self) -> None:
        for reveals, known in (("TRUE", 26), ("FALSE", 25)):
            rules = f"[trade]\nreveal_trade_partner = {reveals}\n" + enabler_to_rehome()
            lines = f"expect Elm explored 25; {self.TRADE}; expect Elm explored {known}"
            self.play(rules, self.ARRIVAL, lines)


class CivilWar(RulesTest):
    RULES = "[civstyle]\ncivil_war_enabled = TRUE\ncivil_war_bonus_{} = {}\n"
    FALL = """
map 24x10 Meadow
setting civilwarsize 2
player Ash
player Elm
city Seat Elm 18,6 3
give Seat Building "High Hearth"
city North Elm 18,2 3
city West Elm 12,2 3
end
unit ram Ash Axehands 17,6
move ram 18,6
"""

    def test_cities_in_disorder_change_the_chance(self) -> None:
        # The citizens are placed first, and then a tech upsets them.
        riots = effect("City_Unhappy_Size", -9, "Tech, Runes, Player")
        fall = self.FALL.replace("end", "give Elm Tech Runes")
        for bonus, left in ((100, 1), (-100, 2)):
            rules = self.RULES.format("unhappy", bonus) + riots
            self.play(rules, fall, f"expect Elm cities {left}")

    def test_celebrating_cities_change_the_chance(self) -> None:
        for bonus, left in ((100, 1), (-100, 2)):
            rules = self.RULES.format("celebrating", bonus) + effect("Make_Happy", 9)
            rules += "[parameters]\ncelebrate_size_limit = 3\n"
            self.play(rules, self.FALL, f"expect Elm cities {left}")

    def test_rebels_take_one_of_the_civil_war_nations(self) -> None:
        rules = self.RULES.format("unhappy", 0) + effect("Civil_War_Chance", 100)
        rules += '[nation_a]\nname = "Elmish"\ncivilwar_nations = "Unknown", "Twiggish"\n'
        rules += '[nation_b]\nname = "Twiggish"\n'
        fall = self.FALL.replace("player Elm", "player Elm nation Elmish")
        for seed in range(3):
            self.play(rules, f"seed {seed}", fall, "expect @p2 has Nation Twiggish")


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
        lines = "set Big size 7; set Big food 20; city Small Ash 9,4 2; end; expect Small size 2"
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

    def test_the_killer_achievement_needs_kills(self) -> None:
        self.play(
            '[achievement_a]\nname = "Feared"\ntype = "Killer"\nvalue = 2\n',
            TWO_REALMS,
            "unit axe Ash Axehands 9,5; unit a Elm Crofters 10,5; unit b Elm Crofters 9,6",
            "set a hp 1; set b hp 1; move axe 10,5; end; expect Elm units 1",
            "expect Ash lacks Achievement Feared; move axe 9,6; end",
            "expect Ash has Achievement Feared",
        )

    def test_a_tech_has_a_least_cost(self) -> None:
        rules = "[research]\nmin_tech_cost = 300\n"
        rules += '[advance_a]\nname = "Lore"\nreq1 = "None"\nreq2 = "None"\n'
        self.play(rules, TWO_REALMS, "set Ash bulbs 1000; research Ash Lore; expect Ash bulbs 700")

    def test_a_class_scales_the_cost_of_its_techs(self) -> None:
        rules = '[techclass_a]\nname = "Plain"\n[techclass_b]\nname = "Dear"\ncost_pct = 300\n'
        rules += (
            '[advance_a]\nname = "Lore"\nreq1 = "None"\nreq2 = "None"\nclass = "Dear"\ncost = 50\n'
        )
        self.play(rules, TWO_REALMS, "set Ash bulbs 1000; research Ash Lore; expect Ash bulbs 850")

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

    def test_the_frequency_of_a_resource_has_a_limit(self) -> None:
        terrain = '[terrain_scree]\nname = "Scree"\nclass = "Land"\nresources = "Elk", "Salt"\n'
        (self.folder / "a.ruleset").write_text(terrain + "resource_freq = 0, 256\n")
        self.assertIn("255", self.civrules("info", "--plugin", "a.ruleset", status=1))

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
        self.assertEqual(summary["not_acted_on"]["settings"], [])
        self.assertEqual(summary["not_acted_on"]["keys"], [])

    def test_aifill_is_the_number_of_players_unless_one_is_given(self) -> None:
        for players, *options in ((3,), (2, "--players", "2")):
            save = f"{players}.game"
            self.civrules("play", "--seed", "1", "--set", "aifill=3", "--save", save, *options)
            lines = [f"game {save}", f"expect @p{players - 1} gold > 0"]
            for status, more in ((0, []), (1, [f"expect @p{players} gold > 0"])):
                (self.folder / "a.scenario").write_text("\n".join([*lines, *more, ""]))
                self.civrules("test", "a.scenario", status=status)


if __name__ == "__main__":
    unittest.main()
