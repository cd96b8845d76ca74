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


if __name__ == "__main__":
    unittest.main()
