"""In a round, each city sees its neighbours as they were when it began."""

import itertools
import unittest

from scenario_case import ScenarioTestCase, effect

MARK = 'type = "Variable"\nvalue = "sick"\nrange = "City"\n'
NEXT_TO_SICK = 'condition = "[ANY_N_GROUP]has: Variable, sick, City"'


class Rounds(ScenarioTestCase):
    def assert_spreads_one_step(self, rules: str, has: str, gap: int = 4, seed: str = "") -> None:
        """From the first of three cities in a row, whatever their ages and owners."""
        lines = "map 30x10 Meadow\nplayer Ash\nplayer Elm\nrelation Ash Elm Alliance\n"
        for order in itertools.permutations(range(3)):
            lines += f'test "{order}"\n'
            for n in order:
                lines += f"city C{n} {'Elm' if n == order[0] else 'Ash'} {2 + gap * n},3\n"
            lines += seed or f"give C0 {has.rsplit(maxsplit=1)[0]}\n"
            lines += f"end\nexpect C1 has {has}\nexpect C2 lacks {has}\nend\nexpect C2 has {has}\n"
        self.run_scenario(rules, lines)

    def test_a_variable(self) -> None:
        rules = effect("a", "City_Turn", MARK + NEXT_TO_SICK)
        self.assert_spreads_one_step(rules, "Variable sick City")

    def test_a_building(self) -> None:
        keys = 'type = "Give_Building"\nvalue = "Kiln"\n'
        keys += 'condition = "[ANY_N_GROUP]has: Building, Kiln, City"'
        self.assert_spreads_one_step(effect("a", "City_Turn", keys), "Building Kiln City")

    def test_the_terrain_of_the_tiles_around(self) -> None:
        keys = 'type = "Change_Terrain"\nvalue = "Heath"\n'
        for gap, rules in (
            (1, effect("a", "City_Turn", keys, "Terrain, Heath, Adjacent")),
            (2, effect("a", "City_Turn", keys, "Terrain, Heath, City")),
            (
                1,
                effect(
                    "a", "City_Turn", keys + 'condition = "[ANY_N_CELL]has: Terrain, Heath, Tile"'
                ),
            ),
        ):
            with self.subTest(rules):
                self.assert_spreads_one_step(rules, "Terrain Heath Tile", gap, "tile 2,3 Heath\n")

    def test_an_event_that_the_round_fires(self) -> None:
        rules = '[event_visit]\nname = "Visit"\nparts = "city"\n'
        rules += effect("a", "City_Turn", 'type = "Fire_Event"\nvalue = "Visit"')
        rules += effect("b", "Visit", MARK + NEXT_TO_SICK)
        self.assert_spreads_one_step(rules, "Variable sick City")

    def test_a_total_that_reads_neighbours(self) -> None:
        rules = f'[effect_risk]\ntype = "Health_Pct"\nvalue = 900\n{NEXT_TO_SICK}\n'
        rules += effect("a", "City_Turn", MARK, "Effect, Health_Pct > 800, Local")
        self.assert_spreads_one_step(rules, "Variable sick City")

    def test_the_events_of_discoveries(self) -> None:
        (self.folder / "a.json").write_text(
            '{"discoveries": [{"id": "x", "name": "X", "eventTimeToTrigger": 1}]}'
        )
        self.run_scenario(
            effect("a", "Discovery_Gained", MARK + NEXT_TO_SICK),
            "plugin a.json\nmap 30x10 Meadow\nplayer Ash\n"
            "city A Ash 2,3\ncity B Ash 6,3\ncity C Ash 10,3\ngive A Variable sick\nend\n"
            "expect B has Variable sick City\nexpect C lacks Variable sick City\n",
        )

    def test_what_the_player_holds_is_seen_as_it_is_now(self) -> None:
        unpaid = "Variable, paid = 0, Player"
        near = 'condition = "[ANY_N_GROUP]has: MinSize, 1"'
        self.run_scenario(
            effect("a", "City_Turn", f'type = "Variable"\nvalue = "paid"\n{near}', unpaid),
            "map 30x10 Meadow\nplayer Ash\ncity A Ash 2,3\ncity B Ash 6,3\nend\n"
            "expect fired effect_a 1\n",
        )


if __name__ == "__main__":
    unittest.main()
