"""What the game chooses for a person who gives no orders."""

import unittest

from rules_case import TWO_REALMS, RulesTest, effect

CAPITAL = TWO_REALMS + 'give Home Building "High Hearth"\n'


def tech(name: str, cost: int, first: str = "None", second: str = "None") -> str:
    return (
        f'[advance_{name}]\nname = "{name}"\nreq1 = "{first}"\nreq2 = "{second}"\ncost = {cost}\n'
    )


def terrain(name: str, food: int, shield: int) -> str:
    return f'[terrain_{name}]\nname = "{name}"\nclass = "Land"\nfood = {food}\nshield = {shield}\n'


class Research(RulesTest):
    TREE = tech("Cheap", 30) + tech("Dear", 90) + tech("Middle", 500, "Dear")
    TREE += tech("Goal", 500, "Middle", "Cheap")

    def test_a_person_follows_the_first_requirements_of_the_goal(self) -> None:
        lines = "set Ash bulbs 90; goal Ash Goal; end; expect Ash has Tech Dear"
        self.play(self.TREE, TWO_REALMS, lines, "expect Ash lacks Tech Cheap")

    def test_a_computer_player_takes_the_cheapest(self) -> None:
        lines = (
            "control Ash Normal; set Ash bulbs 90; goal Ash Goal; end; expect Ash has Tech Cheap"
        )
        self.play(self.TREE, TWO_REALMS, lines, "expect Ash lacks Tech Dear")


class Production(RulesTest):
    SHED = '[building_shed]\nname = "Shed"\ngenus = "Improvement"\nbuild_cost = 10\n'
    LINES = "give Ash Tech Claywork; set Home size 2; build Home Shed; set Home shields 10"
    LINES += "; end; set Home shields 30; end"

    def test_a_building_is_followed_by_the_first_that_has_an_effect(self) -> None:
        self.play(self.SHED, CAPITAL, self.LINES, "expect Home has Building Storehouse City")

    def test_a_building_without_effect_is_passed_over_for_gold(self) -> None:
        rules = self.SHED + effect("Growth_Food", -40, "Building, Storehouse, City")
        lines = "expect Home lacks Building Storehouse City; expect Ash gold > 30"
        self.play(rules, CAPITAL, self.LINES, lines)


class Citizens(RulesTest):
    def test_a_new_citizen_may_move_the_others_to_meet_the_least_surplus(self) -> None:
        # Two citizens need 2 more food than the centre's 3 to have any to spare.
        rules = terrain("Waste", 0, 0) + terrain("Quarry", 0, 9) + terrain("Croft", 1, 4)
        self.play(
            rules + terrain("Field", 2, 0),
            "map 9x9 Waste; tile 3,3 Meadow; player Ash",
            "tile 2,3 Quarry; tile 2,2 Quarry; tile 4,3 Croft; tile 4,4 Croft; tile 3,4 Field",
            'city Home Ash 3,3; give Home Building "High Hearth"; set Home size 2',
            "unwork Home 2,3; unwork Home 3,4; expect refused unwork Home 4,3",
        )

    def test_a_worker_stays_on_a_tile_that_has_ceased_to_be_workable(self) -> None:
        rules = effect("Tile_Workable", -1, "Tech, Runes, Player")
        self.play(rules, CAPITAL, "give Ash Tech Runes; end 2; expect Home food 6")

    def test_war_drives_a_worker_from_under_an_enemy(self) -> None:
        self.play(
            "",
            CAPITAL,
            "tile 4,4 Barley; arrange Home; relation Ash Elm Peace; unit axe Elm Axehands 4,4",
            "unwork Home 4,4; work Home 4,4; relation Ash Elm War; expect refused unwork Home 4,4",
        )


class Names(RulesTest):
    NATIONS = """
[nation_a]
name = "Ashen"
cities = "First", "Ford (river, !crags)", "Wood (woods)"
civilwar_nations = "Twiggish"
[nation_b]
name = "Twiggish"
cities = "Borrowed"
"""

    def found(self, setting: str, *names: str) -> None:
        """Founds cities on a river, beside a wood and twice on plain meadows."""
        self.play(
            self.NATIONS,
            f"map 24x10 Meadow; setting naturalcitynames {setting}; player Ash nation Ashen",
            "tile 2,3 River; tile 8,4 Woods",
            *(f"unit u{x} Ash Firebearers {x},3; found u{x}" for x in (2, 8, 14, 20)),
            *(
                f"unit {name}_guard Ash Firewatch {2 + 6 * i},3; expect {name} units 1"
                for i, name in enumerate(names)
            ),
        )

    def test_a_name_suits_the_site(self) -> None:
        self.found("TRUE", "Ford", "Wood", "First", "Borrowed")

    def test_without_natural_names_they_come_in_order(self) -> None:
        self.found("FALSE", "First", "Ford", "Wood", "Borrowed")


if __name__ == "__main__":
    unittest.main()
