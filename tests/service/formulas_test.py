"""Descriptions, formulas and missing facts, over JSON-RPC."""

import functools
import unittest

import stock_server
from serving import ServiceTest


class Formulas(ServiceTest):
    def setUp(self):
        super().setUp()
        self.serve("--data", stock_server.require("3.2").data, "--ruleset", "classic")
        self.host = self.client()

    def open(self, **options):
        """A city on tile 12 with a Legion in it, and another player's Phalanx on tile 13."""
        number = self.host("world.new", **options)
        self.world = functools.partial(self.host, world=number)
        self.failure = functools.partial(self.host.failure, world=number)
        self.world("world.make_map", width=5, height=5, terrain="Plains")
        for player, unit_type in (1, "Legion"), (2, "Phalanx"):
            self.world("world.add_player", player=player)
            self.world("world.add_unit", unit=player, owner=player, unit_type=unit_type)
            self.state("unit.tile", player, other=11 + player)
            self.state("unit.moves", player, value=self.world("world.move_rate", unit=player))
            self.state("player.government", player, name="Despotism")
        self.world("world.add_city", city=1, owner=1)
        self.state("city.tile", 1, other=12)

    def state(self, fact, subject, **parts):
        self.world("world.set", facts=[{"fact": fact, "subject": subject, **parts}])

    def test_a_description_has_numbers_as_numbers(self):
        legion = self.host("rules.describe", kind="unit_type", name="Legion")
        wanted = {"name": "Legion", "attack": 4, "defense": 2, "build_cost": 40}
        self.assertEqual({key: legion[key] for key in wanted}, wanted)
        self.assertEqual(legion["veteran_power_fact"][:2], [100, 150])
        self.open()
        self.assertIs(self.world("world.describe", kind="setting", name="killstack")["value"], True)
        typo = self.host.failure("unknown_name", "rules.describe", kind="tech", name="Potery")
        self.assertIn('did you mean "Pottery"', typo)

    def test_a_city_has_figures_once_its_facts_are_stated(self):
        self.open()
        for fact, subject, parts in (
            ("city.size", 1, {"value": 1}),
            ("tile.worked_by", 12, {"other": 1}),
            ("city.specialists", 1, {"name": "taxman"}),
            ("player.rate", 1, {"name": "science", "value": 100}),
        ):
            self.assertIn(fact, self.failure("missing_fact", "world.city_figures", city=1))
            self.state(fact, subject, **parts)
        figures = self.world("world.city_figures", city=1)
        centre = self.world("world.tile_output", context={"city": 1})
        self.assertEqual(figures["production"]["food"], centre["food"])
        self.assertEqual(figures["usage"]["food"], 2)
        self.assertEqual(self.world("world.get", fact="tile.worked_by", subject=12, other=1), 1)
        specialists = self.world("world.get_all", fact="city.specialists", subject=1)
        self.assertEqual(specialists, [{"name": "taxman", "value": 1}])

    def test_fights_steps_and_prices(self):
        self.open()
        odds = self.world("world.combat_odds", attacker=1, defender=2)
        self.assertEqual((odds["attack_power"], odds["defense_power"]), (40, 20))
        self.assertEqual(self.world("world.best_defender", attacker=1, tile=13), 2)
        self.assertIsNone(self.world("world.best_defender", attacker=1, tile=0))
        attack = {
            "kind": "action",
            "name": "Attack",
            "context": {"unit": 1},
            "target": {"tile": 13},
        }
        self.state("player.diplomacy", 1, other=2, name="Peace")
        self.assertEqual(self.world("world.legal", **attack)["reason"], "not_at_war")
        self.state("player.diplomacy", 1, other=2, name="War")
        self.assertTrue(self.world("world.legal", **attack)["is_legal"])
        step = self.world("world.step_cost", unit=1, to=11, **{"from": 12})
        self.assertEqual(step, self.world("world.move_rate", unit=1))
        self.assertEqual(
            sorted(self.world("world.tiles_within", tile=0, radius_sq=2)), [0, 1, 5, 6]
        )
        self.assertEqual(
            self.world("world.build_cost", city=1, kind="unit_type", name="Legion"), 40
        )
        self.state("city.producing_unit", 1, name="Legion")
        self.state("city.shields", 1, value=20)
        self.assertEqual(self.world("world.buy_price", city=1), 60)
        self.assertEqual(self.world("world.tech_cost", player=1, tech="Pottery"), 28)
        temple = {"city": 1, "building": "Temple"}
        self.assertEqual(self.world("world.upkeep", context=temple)["gold"], 1)

    def test_each_load_tells_which_rules_read_a_fact_that_is_not_kept(self):
        kept = [fact["name"] for fact in self.host("rules.list", kind="fact")]
        kept.remove("city.size")
        checked = [
            each
            for each in self.host("rules.check", kept_facts=kept)
            if each["code"] == "unkept-fact"
        ]
        self.assertEqual({each["message"].split()[3] for each in checked}, {"city.size,"})
        self.open(kept_facts=kept)
        self.world("world.reload")
        for _ in range(2):
            self.assertEqual(self.host.await_push("world.warnings")["diagnostics"], checked)
        self.host.failure("unknown_name", "world.new", kept_facts=["city.sise"])


if __name__ == "__main__":
    unittest.main()
