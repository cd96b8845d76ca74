#!/usr/bin/env python3
"""Discoveries in an exported ruleset, and the bundled plugins, in Freeciv's own server."""

import json
import re
import unittest

from exported import ExportTest, effect, for_later_versions
from harness import SOURCE

DAYS_PER_TURN = 1_825_000
NEWS = effect("gain", "Discovery_Gained", "Message", value="{city} +{thing} {turn}") + effect(
    "loss", "Discovery_Lost", "Message", value="{city} -{thing} {turn}"
)
NEIGHBOURS = """
local ur = city_of(Ada, "Ur")
local near = find.tile(ur.tile.nat_x + 2, ur.tile.nat_y)
near:change_terrain(find.terrain("Grassland"))
Bob:create_city(near, "Kish")
ur.tile:change_terrain(find.terrain("Hills"))
"""


class Discoveries(ExportTest):
    def news(self, script: str, *discoveries: dict[str, object]) -> list[str]:
        listed = [{"name": each["id"], **each} for each in discoveries]
        (self.folder / "d.json").write_text(json.dumps({"discoveries": listed}))
        self.export(NEWS, "--plugin", "d.json")
        return self.play(f"{script} report()", settings={"foodbox": 10000})

    def test_one_is_made_spreads_is_inherited_and_is_lost(self) -> None:
        said = self.news(
            f"""{NEIGHBOURS} roll(50) next_turn(4)
            city_of(Ada, "Uruk") next_turn()
            ur.tile:change_terrain(find.terrain("Swamp")) next_turn()""",
            {
                "id": "steps",
                "gainConditions": ["cell_hilliness:0.3"],
                "holdConditions": ["[NOT]has: Terrain, Swamp, Tile"],
                "eventTimeToTrigger": 5 * DAYS_PER_TURN,
                "spreadChance": 51,
                "gainText": "{city} is first.",
            },
        )
        self.assertEqual(
            said,
            [
                "Ada: Ur is first.",
                "Ada: Ur +steps 3",
                "Bob: Kish is first.",
                "Bob: Kish +steps 4",
                "Ada: Uruk +steps 5",
                "Ada: Ur -steps 6",
            ],
        )

    def test_one_drives_out_its_rival(self) -> None:
        sun = {"id": "sun", "eventTimeToTrigger": 1, "spreadChance": 0}
        moon = sun | {"id": "moon", "gainConditions": ["has: Discovery, sun"], "drivesOut": ["sun"]}
        said = self.news('city_of(Ada, "Ur") next_turn(4)', sun, moon)
        changes = [line for line in said if line.startswith("Ada: Ur")]
        self.assertEqual(changes, ["Ada: Ur +sun 1", "Ada: Ur -sun 2", "Ada: Ur +moon 2"])


class BundledPlugins(ExportTest):
    version = "3.2"

    def play_long(self) -> str:
        settings = {"size": 1, "huts": 30, "shieldbox": 50, "foodbox": 50}
        players = ("set aifill 3", "hard")
        return "\n".join(self.play("next_turn(100) report()", players=players, settings=settings))

    def test_tidings_and_old_ways_export_whole(self) -> None:
        self.export("", "--plugin", "tidings", "--plugin", "old-ways")
        modpack = (self.folder / "exported.modpack").read_text()
        self.assertIn('rulesetdir = "exported"', modpack)
        said = self.play_long()
        for news in ("Boat Making", "Seed Saving", "Guest Right", "Naming Days", "in-laws"):
            self.assertIn(news, said)

    def test_chronicles_lose_only_choices(self) -> None:
        said = self.export("", "--plugin", "chronicles", "--skip-unsupported")
        rules = "".join(path.read_text() for path in SOURCE.glob("rulesets/chronicles/*.ruleset"))
        left_out = re.findall(r"Left out: \[chronicles:(\w+)", said)
        for name in left_out:
            self.assertRegex(rules, rf'\[{name}\]\ntype +=.*"Choice"', name)
        self.assertLessEqual(len(left_out), 10)
        self.assertIn("turns", self.play_long())


globals().update(for_later_versions(Discoveries))

if __name__ == "__main__":
    unittest.main()
