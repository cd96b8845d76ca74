#!/usr/bin/env python3
"""On Freeciv 3.2's server, each discovery of old-ways comes as often as `odds` says.

All games start from one save with other dice. No city teaches another, and the script holds
still what the gain conditions read, since `odds` gives the wait of a city by itself.
"""

import json
import math
import unittest
from collections import Counter

from exported import ExportTest
from harness import SOURCE

GAMES = 20
TURNS = 8

HOLD_STILL = """
function each_city(visit)
  for city in Ada:cities_iterate() do
    visit(city, string.format("civrules_group_city%d_all", city.id))
  end
end
function hold_still()
  each_city(function(city, name)
    local own = (_G[name] or ""):gsub("%S*_shipbuilding=%d+", ""):gsub("%S*_agriculture=%d+", "")
    _G[name] = own .. " value_shipbuilding=900 limit_shipbuilding=1000 value_agriculture=900"
      .. " limit_agriculture=1000" .. (city.id % 2 == 0 and " held_guest_right=1" or "")
  end)
end
"""
SETTLE = """
for tile in whole_map_iterate() do
  if Ada:num_cities() < 30 and tile.nat_y > 8 and edit.create_city(Ada, tile, "C" .. tile.id) then
    for _ = 1, 4 do
      local settlers = unit_of(Ada, "Settlers", tile)
      settlers:perform_action(find.action("Join City"), tile:city())
    end
  end
end
next_turn(6)
each_city(function(city, name) _G[name] = nil say(city.name) end)
hold_still()
server.save("start")
"""


class DiscoveryOdds(ExportTest):
    version = "3.2"

    def chance(self, discovery: str, city: str) -> float:
        game = (*self.sources(), "--plugin", "old-ways", "--game", "start.sav")
        odds = json.loads(self.civrules("odds", *game, discovery, city, "--json"))
        if odds["held"] or not odds["can_gain"]:
            return 0
        return min(1.0, TURNS * float(odds["within"][0]["chance"]))

    def test_each_comes_as_often_as_its_odds_say(self) -> None:
        self.export("[discovery_settings]\ncontact_pct = 0\n", "--plugin", "old-ways")
        cities = self.play(HOLD_STILL + SETTLE, settings={"foodbox": 10000, "citymindist": 3})
        save = self.folder / "start.sav"
        names = [
            each["id"]
            for path in sorted(SOURCE.glob("rulesets/old-ways/Discoveries/*.json"))
            for each in json.loads(path.read_text())["discoveries"]
        ]
        chances = {(name, city): self.chance(name, city) for name in names for city in cities}
        seen: Counter[str] = Counter()
        for game in range(GAMES):
            # The first turn has ended when this script starts.
            text = save.read_text().replace("\nsaved=TRUE\n", "\nsaved=FALSE\n")
            (self.folder / "game.sav").write_text(
                text.replace('"gameseed",1,1', f'"gameseed",{game + 2},{game + 2}')
            )
            script = f"""{HOLD_STILL}
                for _ = 2, {TURNS} do hold_still() next_turn() end
                each_city(function(city, name) say(city.name, _G[name]) end)"""
            for line in self.play(script, save=self.folder / "game.sav"):
                city, *fields = line.split()
                seen.update(n for n in names if chances[n, city] > 0 and f"held_{n}=1" in fields)
        for name in names:
            own = [chances[name, city] for city in cities]
            expected = GAMES * sum(own)
            spread = math.sqrt(GAMES * sum(chance * (1 - chance) for chance in own))
            print(f"{name}: {seen[name]} seen, {expected:.0f} expected, deviation {spread:.1f}")
            with self.subTest(name):
                self.assertGreater(expected, 10)
                self.assertLessEqual(abs(seen[name] - expected), 3.5 * spread)


if __name__ == "__main__":
    unittest.main()
