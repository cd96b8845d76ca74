"""What Freeciv 3.1 and 3.2 imply for cities, players and the map, tested on their own rulesets."""

import unittest

from rules_case import ROME, RulesTest, effect, enabler_to_rehome


class Versions(RulesTest):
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

    def test_a_caravans_bulbs_survive_a_switch_of_research_in_3_2(self) -> None:
        for version, kept in (("3.1", "= 0"), ("3.2", "> 0")):
            self.use(version)
            self.play(
                enabler_to_rehome(),
                ROME,
                "setting sciencebox 10000; city Ostia Romans 12,2",
                "unit c Romans Caravan 2,2; home c",
                "research Romans Pottery; goto c 11,2; end 10; set Romans bulbs 0",
                'do c "Establish Trade Route" 12,2; expect Romans bulbs > 0',
                f"research Romans Alphabet; expect Romans bulbs {kept}",
                ruleset="classic",
            )

    def test_a_terrain_may_open_borders_to_armies_at_peace_in_3_2(self) -> None:
        self.use("3.2")
        rules = '[terrain_moor]\nname = "Moor"\nclass = "Land"\nnative_to = "Land"\n'
        rules += 'flags = "EnterBorders"\n'
        self.play(
            rules,
            ROME,
            "tile 18,9 Moor; end; relation Romans Greeks Peace; unit w Romans Warriors 17,9",
            "expect 18,9 owner Greeks; expect 18,8 owner Greeks",
            "expect refused move w 18,8; move w 18,9; expect w tile 18,9",
            ruleset="classic",
        )

    def test_barbarians_sail_a_better_boat_once_it_is_common_in_3_2(self) -> None:
        self.use("3.2")
        rules = '[unit_raft]\nname = "Raft"\nclass = "Sea"\ntransport_cap = 9\n'
        rules += 'cargo = "Land"\ntech_req = "Pottery"\nroles = "BarbarianBoatTech"\n'
        rules += effect("Barbarians", 1, "Event, Hut, Local")
        for knowers, verb in (("AB", "!="), ("ABC", "=")):
            self.play(
                rules,
                "map 9x9 Ocean; tile 4,4 Grassland; setting onsetbarbs 1",
                "player A; player B; player C; unit w A Warriors 4,4",
                *(f"give {player} Tech Pottery" for player in knowers),
                f"fire Hut w; expect @u1 type {verb} Raft",
                ruleset="classic",
            )

    def test_a_worker_leaves_a_tile_that_is_no_longer_workable_from_3_1(self) -> None:
        rules = effect("Tile_Workable", -1, "Tech, Pottery, Player")
        for version, food in (("3.0", 4), ("3.1", 2), ("3.2", 2)):
            self.use(version)
            lines = f"give Romans Tech Pottery; end 2; expect Rome food {food}"
            self.play(rules, ROME, lines, ruleset="classic")

    def test_a_new_palace_makes_a_capital_only_next_turn_from_3_1(self) -> None:
        lines = (
            "unit envoy Romans Diplomat 19,9; city Ostia Romans 10,2; end",
            "give Ostia Building Palace",
        )
        for version, meanwhile in (("3.0", "Ostia"), ("3.1", "Rome"), ("3.2", "Rome")):
            self.use(version)
            refused = f"expect refused propose Romans Greeks give city {meanwhile}"
            later = "end; expect refused propose Romans Greeks give city Ostia"
            later += "; propose Romans Greeks give city Rome"
            self.play("", ROME, *lines, refused, later, ruleset="classic")

    def test_the_latitude_settings_of_a_ruleset_count(self) -> None:
        self.use("3.2")
        self.play("", ROME, "expect world lacks MinLatitude 750 World", ruleset="multiplayer")
        self.assertIn(
            "generator", self.info("--ruleset", "multiplayer")["not_acted_on"]["settings"]
        )

    def test_a_city_owns_its_tile_without_borders_from_3_1(self) -> None:
        self.use("3.1")
        self.play("", ROME, "end; expect 2,2 owner Romans; expect 3,2 owner nobody", ruleset="civ2")

    def test_healing_that_equals_the_homeless_loss_cancels_it_from_3_1(self) -> None:
        for version, hit_points in (("3.0", 6), ("3.1", 10), ("3.2", 10)):
            self.use(version)
            lines = "setting killunhomed 10; unit w Romans Warriors 8,8; end 4"
            self.play("", ROME, lines, f"expect w hp {hit_points}", ruleset="classic")

    def test_a_leader_stays_with_a_player_who_gives_its_city_away(self) -> None:
        self.use("3.2")
        self.play(
            "",
            ROME,
            "city Sparta Greeks 12,6; unit ours Romans Leader 11,6; unit theirs Greeks Leader 12,6",
            "unit guard Greeks Warriors 12,6; end",
            "propose Greeks Romans give city Sparta; accept Romans Greeks; end",
            "expect guard owner Romans; expect theirs owner Greeks; expect Athens owner Greeks",
            ruleset="classic",
        )

    def test_losing_a_governments_tech_starts_a_whole_revolution(self) -> None:
        self.use("3.2")
        self.play(
            '[research]\ntech_upkeep_style = "Basic"\ntech_upkeep_divider = 1\n',
            ROME,
            "setting revolentype FIXED; setting revolen 5; setting techlossforgiveness 0",
            "give Romans Tech Monarchy; give Romans Gov Monarchy; end 3",
            "expect Romans lacks Tech Monarchy; expect Romans has Gov Anarchy",
            ruleset="classic",
        )

    def test_a_taken_tech_is_free_with_multiresearch(self) -> None:
        self.use("3.2")
        for setting, bulbs in (("disabled", "< 0"), ("enabled", "0")):
            self.play(
                "",
                ROME,
                f"setting multiresearch {setting}; setting conquercost 100; set Athens size 3",
                "give Greeks Tech Pottery; unit w Romans Warriors 19,9; move w 20,9",
                f"expect Romans has Tech Pottery; expect Romans bulbs {bulbs}",
                ruleset="classic",
            )


if __name__ == "__main__":
    unittest.main()
