"""No script breaks the game, whatever it removes in whichever handler.

CHAOS_SEEDS=200 searches longer.
"""

import json
import os
import unittest

import stock_server
from harness import SOURCE, ProgramTest

SEEDS = int(os.environ.get("CHAOS_SEEDS", "2"))


class Chaos(ProgramTest):
    def test_random_edits_keep_the_invariants(self) -> None:
        for version, ruleset in (("3.0", "classic"), ("3.1", "civ2civ3"), ("3.2", "sandbox")):
            with self.subTest(version=version):
                played = self.civrules(
                    "simulate",
                    *("--data", stock_server.require(version).data, "--ruleset", ruleset),
                    *("--plugin", SOURCE / "tests/script/chaos", "--seeds", f"1..{SEEDS}"),
                    *("--size", "24x24", "--players", 5, "--turns", 40, "--check", "--json"),
                )
                games = [json.loads(line) for line in played.splitlines()[:SEEDS]]
                self.assertGreater(sum(game["events"]["Unit_Lost"] for game in games), 10)

    def test_a_computer_player_goes_on_when_a_script_takes_its_other_units(self) -> None:
        (self.folder / "purge").mkdir()
        (self.folder / "purge/script.lua").write_text("""
            function purge(mover)
              for unit in mover.owner:units_iterate() do
                if unit ~= mover then unit:kill('killed') end
              end
              for _, name in ipairs{'Warriors', 'Caravan', 'Workers', 'Settlers', 'Diplomat'} do
                mover.owner:create_unit(mover.tile, find.unit_type(name), 0, nil, -1)
              end
            end
            signal.connect('unit_moved', 'purge')""")
        options = ("--ruleset", "classic", "--plugin", "./purge", "--players", 2, "--turns", 5)
        played = self.civrules("simulate", *options, "--check", "--json")
        self.assertGreater(json.loads(played.splitlines()[0])["events"]["Unit_Lost"], 20)


if __name__ == "__main__":
    unittest.main()
