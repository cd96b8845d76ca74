"""`odds`, held to what the game does when it rolls."""

import json
import math
import random
import re
import unittest
from collections import Counter
from typing import Any

from harness import ProgramTest

SETUP = 'plugin rules.ruleset\nseed 5\nmap 8x8 Meadow\nplayer Ada\ntest "sample"\n'


def gift(number: int, keys: str = "", needs: str = "") -> str:
    """The gold that a firing brings tells which of these fired."""
    return (
        f'[effect_{number}]\ntype = "Gold"\nvalue = {2**number}\n{keys}\n'
        f'reqs = {{ "type", "name"\n"Event", "Turn_Start"\n{needs}\n}}\n'
    )


def random_gift(number: int, draw: random.Random) -> str:
    sides = draw.choice([3, 6, 12, 100])
    low, high = sorted(draw.sample(range(sides + 1), 2))
    die = draw.choice(["", 'req_random_die = "red"', 'req_random_die = "blue"'])
    return gift(number, f"req_random_range = {low}, {high}, {sides}\n{die}")


class Odds(ProgramTest):
    def write(self, rules: str, scenario: str = SETUP) -> None:
        (self.folder / "rules.ruleset").write_text(rules)
        (self.folder / "a.scenario").write_text(scenario)

    def odds(self, *question: str) -> dict[str, Any]:
        answer = self.civrules("odds", "--scenario", "a.scenario", "--json", *question)
        return dict(json.loads(answer))

    def chances(self) -> dict[int, float]:
        results = self.odds("--all", "Turn_Start", "Ada")["results"]
        return {
            sum(2 ** int(name.removeprefix("effect_")) for name in it["fired"]): it["chance"]
            for it in results
        }

    def sampled(self) -> list[int]:
        """The values that the scenario's expectations find, where each expects -1."""
        report = self.run_civrules("test", "a.scenario").stdout
        return [int(found) for found in re.findall(r"error: .* is (\d+), not -1", report)]

    def assert_agrees(self, times: int, trials: int, chance: float) -> None:
        deviation = math.sqrt(trials * chance * (1 - chance))
        self.assertLessEqual(abs(times - trials * chance), 4 * deviation + 1e-6)

    def test_the_results_listed_are_the_likeliest_of_all(self) -> None:
        draw = random.Random(1)
        edges = [sorted(draw.sample(range(1, 100), 2)) for _ in range(6)]
        rules = ""
        joint = {0: 1.0}
        for die, (low, high) in enumerate(edges):
            own = f'req_random_die = "d{die}"\nreq_random_range = '
            rules += gift(2 * die, f"{own}0, {low}") + gift(2 * die + 1, f"{own}{low}, {high}")
            faces = {4**die: low, 2 * 4**die: high - low, 0: 100 - high}
            joint = {a + b: p * n / 100 for a, p in joint.items() for b, n in faces.items()}
        self.write(rules)
        found = self.chances()
        self.assertEqual(found.keys(), joint.keys())
        for fired, chance in joint.items():
            self.assertAlmostEqual(found[fired], chance)
        listed = [it["chance"] for it in self.odds("Turn_Start", "Ada")["results"]]
        for chance, expected in zip(listed, sorted(joint.values())[:-21:-1], strict=True):
            self.assertAlmostEqual(chance, expected)

    def test_ranges_share_a_roll_and_dice_are_independent(self) -> None:
        self.write(
            gift(0, "req_random_range = 0, 20")
            + gift(1, "req_random_range = 0, 1, 5")
            + gift(2, "req_random_range = 20, 50")
            + gift(3, 'req_random_range = 0, 50\nreq_random_die = "other"')
            + gift(4, needs='"Tech", "Runes"')
        )
        rounded = {gold: round(chance, 12) for gold, chance in self.chances().items()}
        self.assertEqual(rounded, {0: 0.25, 3: 0.1, 4: 0.15, 8: 0.25, 11: 0.1, 12: 0.15})
        text = self.civrules("odds", "--scenario", "a.scenario", "Turn_Start", "Ada")
        self.assertIn("10%  effect_0 (Gold 1) and effect_1 (Gold 2)\n", text)
        self.assertIn("The chance of nothing is 25%.", text)
        self.assertIn('needs Tech "Runes"', text)

    def test_random_rules_fire_as_often_as_their_odds_say(self) -> None:
        firings = 2000
        for seed in range(4):
            draw = random.Random(seed)
            self.write(
                "".join(random_gift(number, draw) for number in range(5)),
                SETUP + "set Ada gold 0\nfire Turn_Start Ada\nexpect Ada gold -1\n" * firings,
            )
            chances, counts = self.chances(), Counter(self.sampled())
            self.assertEqual(counts.total(), firings)
            for gold in range(2**5):
                with self.subTest(seed=seed, gold=gold):
                    self.assert_agrees(counts[gold], firings, chances.get(gold, 0))

    def test_many_dice_give_the_likeliest_results_and_the_sum_of_the_rest(self) -> None:
        keys = 'req_random_range = 0, 10\nreq_random_die = "die_{}"'
        self.write("".join(gift(number, keys.format(number)) for number in range(30)))
        odds = self.odds("Turn_Start", "Ada")
        self.assertAlmostEqual(odds["nothing"], 0.9**30)
        self.assertAlmostEqual(odds["results"][1]["chance"], 0.9**29 * 0.1)
        self.assertAlmostEqual(sum(it["chance"] for it in odds["results"]) + odds["unlisted"], 1)

    def test_cities_wait_as_long_as_the_odds_say(self) -> None:
        (self.folder / "lore.json").write_text(
            '{"discoveries": [{"id": "lore", "name": "Lore", "eventTimeToTrigger": 1500,'
            ' "eventTimeToTriggerFactors": ["cell_hilliness"]}]}'
        )
        places = [(x, y) for x in range(1, 100, 4) for y in range(1, 64, 4)]
        self.write(
            "[discovery_settings]\ndays_per_turn = 100\ncontact_pct = 0\n"
            '[discovery_cell_slopes]\nterrain = "Meadow"\nhilliness_pct = 50\n'
            '[effect_made]\ntype = "Gold"\nvalue = 0\nreqs = { "type", "name", "range"\n'
            '"Event", "Discovery_Gained", "Local"\n"Discovery", "lore", "Local"\n}\n',
            "plugin lore.json\nplugin rules.ruleset\nmap 100x64 Meadow\nplayer Ada\n"
            + "".join(f"city c{x}_{y} Ada {x},{y}\n" for x, y in places)
            + 'test "sample"\n'
            + "end\nexpect fired effect_made -1\n" * 9,
        )
        odds, made = self.odds("lore", "c1_1"), self.sampled()
        self.assertEqual(odds["within"][-1], {"turns": 8, "chance": 1})
        for within in odds["within"]:
            self.assert_agrees(made[within["turns"] - 1], len(places), within["chance"])
        mean = 1 + sum(len(places) - count for count in made) / len(places)
        self.assertAlmostEqual(odds["mean"], mean, delta=0.4)

    def test_an_effect_has_no_odds(self) -> None:
        self.write(gift(0))
        refusal = self.civrules("odds", "--scenario", "a.scenario", "Growth_Food", status=1)
        self.assertIn("explain", refusal)


if __name__ == "__main__":
    unittest.main()
