"""Worlds for hosts, over JSON-RPC."""

import functools
import json
import resource
import subprocess
import sys
import unittest
from pathlib import Path

from harness import PROGRAM, SOURCE, copy_folder
from serving import ServiceTest, request

HOSTS = SOURCE / "contrib/hosts"
LOOP = """
[effect_echo]
type = "Fire_Event"
value = "Turn_Start"
reqs = { "type", "name"
  "Event", "Turn_Start"
}
"""


class Worlds(ServiceTest):
    def setUp(self) -> None:
        super().setUp()
        self.data = self.folder / "data"
        copy_folder(HOSTS / "rules", self.data / "tiny")
        self.serve("--data", self.data, "--ruleset", self.data / "tiny", "--max-worlds", 3)
        self.host = self.client()
        self.open()

    def open(self, unit_type: str = "Scout", **rules: object) -> None:
        """A world with a player, a city and a unit, each numbered 1."""
        self.number = self.host("world.new", seed=1, **rules)
        self.world = functools.partial(self.host, world=self.number)
        self.failure = functools.partial(self.host.failure, world=self.number)
        self.world("world.add_player", player=1)
        self.world("world.add_city", city=1, owner=1)
        self.world("world.add_unit", unit=1, owner=1, unit_type=unit_type)
        self.state(("world.turn", 1), ("city.size", 1))

    def state(self, *facts):
        """Each is a fact about the subject 1, with its value or its name."""
        stated = [
            {"fact": fact, "subject": 1, "name" if isinstance(value, str) else "value": value}
            for fact, value in facts
        ]
        self.world("world.set", facts=stated)

    def let_clients_name_tiny(self) -> None:
        """A name stands only for a folder with one of Freeciv's files."""
        (self.data / "tiny/names.ruleset").rename(self.data / "tiny/units.ruleset")

    def test_a_choice_is_listed_and_answered(self) -> None:
        self.open("Wayfinder", ruleset="hearth", plugins=["chronicles"])
        self.state(("city.size", 4), ("player.gold", 0))
        self.world("world.add_player", player=2)
        taken = {"city": 1, "other_player": 2, "reason": "Conquest"}
        self.world("world.fire", event="City_Taken", context=taken)
        self.world("world.take_outcomes")
        self.world("world.restore", state=self.world("world.save"))
        (choice,) = self.world("world.choices", player=1)
        self.assertEqual(choice["context"]["city"], 1)
        self.assertIn("+60 gold", choice["options"][0]["consequences"])
        self.world("world.choose", choice=choice["number"], option=choice["options"][0]["name"])
        gold = self.world("world.take_outcomes")["outcomes"][0]
        self.assertEqual((gold["amount"], gold["audience"]), (60, [1]))
        self.assertEqual(self.world("world.choices", player=1), [])

    def plunder(self) -> int:
        self.world("world.fire", event="City_Taken", context={"city": 1})
        (outcome,) = self.world("world.take_outcomes")["outcomes"]
        return int(outcome["amount"])

    def test_the_python_host_plays_as_the_c_host_does(self) -> None:
        printed = subprocess.check_output(
            [sys.executable, HOSTS / "host.py", PROGRAM], env=self.environment, text=True
        )
        self.assertIn(f"$ ./minimal\n{printed}```", (SOURCE / "docs/embedding.md").read_text())

    def test_questions_follow_the_facts(self) -> None:
        harbour = {"kind": "building", "name": "Harbour", "context": {"city": 1}}
        self.assertEqual(self.world("world.allows", **harbour), "no")
        self.assertIn("Sailing", self.world("world.why", **harbour)[0]["obstacles"][0])
        self.assertEqual(self.world("world.test", type="Tech", name="Sailing"), "maybe")
        facts = [
            {"fact": "player.tech", "subject": 1, "name": "Sailing"},
            {"fact": "city.discovery", "subject": 1, "name": "boats"},
        ]
        self.world("world.set", facts=facts)
        self.assertEqual(self.world("world.allows", **harbour), "yes")
        at = {"city": 1, "output": "food"}
        self.assertEqual(self.world("world.effect", effect="Output_Add_Tile", context=at), 2)
        was_set = {read["fact"]: read["was_set"] for read in self.world("world.facts_read")}
        self.assertEqual((was_set["player.tech"], was_set["city.cell"]), (True, False))

    def test_a_refused_fact_is_pointed_out_and_ends_its_batch(self) -> None:
        facts = [{"fact": "city.size", "subject": 1, "value": size} for size in (5, 0, 7)]
        reply = self.host.exchange(request("world.set", [self.number, facts], id=1))
        self.assertEqual(reply["error"]["data"], {"index": 1})
        self.assertEqual(self.plunder(), 50)
        self.failure("out_of_range", "world.set", facts=facts[1:])
        self.failure("unknown_name", "world.set", facts=[{"fact": "city.sise"}])

    def test_an_impossible_outcome_brings_its_otherwise(self) -> None:
        self.world("world.fire", event="Hut", context={"unit": 1})
        first = self.world("world.next_outcome")
        self.assertEqual((first["name"], first["context"]["player"]), ("Sailing", 1))
        self.assertIn("you learn knots", self.world("world.message", value="knots"))
        self.failure("busy", "world.save")
        self.world("world.impossible")
        self.assertEqual(self.world("world.next_outcome")["kind"], "Gold")
        self.assertIsNone(self.world("world.next_outcome"))

    def test_a_table_comes_as_cells(self) -> None:
        unit_type = self.host("rules.list", ruleset="hearth", kind="unit_type")[0]["name"]
        self.open(unit_type, ruleset="hearth")
        terrain = self.world("world.list", kind="terrain")[-1]["name"]
        self.failure("over_limit", "world.make_map", width=600, height=600, terrain=terrain)
        self.world("world.make_map", width=4, height=4, terrain=terrain, topology=["WrapX"])
        facts = [
            {"fact": "unit.tile", "subject": 1, "other": 5},
            {"fact": "world.fixed_roll", "value": 60},
            {"fact": "world.year", "value": 1},
            {"fact": "player.gold", "subject": 1},
        ]
        self.world("world.set", facts=facts)
        self.world("world.fire", event="Hut", context={"unit": 1})
        outcome = self.world("world.next_outcome")
        self.assertEqual((outcome["kind"], outcome["context"]["tile"]), ("Units", 5))
        self.assertIn("candidate", [cell["column"] for cell in outcome["cells"]])

    def test_a_runaway_loses_no_outcome(self) -> None:
        (self.data / "loop.ruleset").write_text(LOOP)
        self.open(plugins=["loop"])
        self.world("world.fire", event="Turn_Start", context={"player": 1})
        count = 0
        while (taken := self.world("world.take_outcomes")).get("more"):
            count += len(taken["outcomes"])
        self.assertIn("over 10000 firings", taken["runaway"])
        self.assertIn("effect_echo", taken["runaway"])
        self.assertGreaterEqual(count + len(taken["outcomes"]), 10_000)

    def test_state_goes_from_one_world_to_another(self) -> None:
        boats = {"fact": "city.discovery", "subject": 1, "name": "boats"}
        self.world("world.set", facts=[boats])
        self.world("world.take_outcomes")
        state = self.world("world.save")
        self.open()
        self.failure("bad_state", "world.restore", state=state[:-5])
        self.assertEqual(self.world("world.get", **boats), 0)
        self.assertEqual(self.world("world.restore", state=state), 0)
        self.world("world.add_city", city=2, owner=1)
        self.world("world.inherit_discoveries", city=2)
        self.assertEqual(self.world("world.get", **boats | {"subject": 2}), 1)

    def test_a_state_longer_than_a_message_is_restored_even_under_other_rules(self) -> None:
        found = [{"id": f"d{n:0100}", "name": f"D{n}", "eventTimeToTrigger": 99} for n in range(50)]
        (self.data / "many.json").write_text(json.dumps({"discoveries": found}))

        def open_with_cities(*plugins: str) -> None:
            self.open(plugins=plugins)
            cities = range(2, 1500)
            self.host.send([request("world.add_city", [self.number, city, 1]) for city in cities])

        open_with_cities("many")
        self.world("world.advance_discoveries", days=1)
        while self.world("world.take_outcomes").get("more"):
            pass
        state = self.world("world.save")
        self.assertGreater(len(state), 8 << 20)

        self.world("world.free")
        self.host = self.client()
        open_with_cities("many")
        self.assertEqual(self.world("world.restore", state=state), 0)
        self.assertTrue(self.world("world.save") == state)
        open_with_cities()
        self.assertEqual(self.world("world.restore", state=state), 50 * 1499)

    def test_only_events_that_wait_count_towards_their_limit(self) -> None:
        def fire(event: str, times: int) -> None:
            line = json.dumps(request("world.fire", [self.number, event, {"city": 1}]))
            self.host.send("\n".join([line] * times).encode())

        fire("City_Takne", 1)
        fire("City_Taken", 99_999)
        fire("City_Turn", 1)
        self.world("world.fire", event="City_Taken", context={"city": 1})
        self.failure("over_limit", "world.fire", event="City_Taken", context={"city": 1})

    def test_worlds_share_rules_however_they_came_by_them(self) -> None:
        """Rules hold the text of their files, so each copy of these shows in the memory used."""
        self.let_clients_name_tiny()
        size = 16 << 20
        with (self.data / "tiny/events.ruleset").open("a") as rules:
            rules.write(f";{'-' * 1022}\n" * (size >> 10))
        # AddressSanitizer would keep freed memory out of use, and so in the count.
        self.environment["ASAN_OPTIONS"] += ":quarantine_size_mb=0"
        self.serve("--data", self.data, "--ruleset", "./data/tiny")
        host = self.client()

        def memory() -> int:
            pages = Path(f"/proc/{self.service.pid}/statm").read_text().split()[1]
            return int(pages) * resource.getpagesize()

        for _ in range(3):
            host("world.reload", world=host("world.new"))
        before = memory()
        for _ in range(4):
            host("world.reload", world=host("world.new", ruleset="tiny"))
            host("world.use_rules", world=host("world.new", ruleset="hearth"), ruleset="tiny")
        self.assertLess(memory() - before, 2 * size)

    def test_a_reload_reaches_new_worlds_under_every_name_of_the_rules(self) -> None:
        self.let_clients_name_tiny()
        self.world("world.reload")
        first = self.world
        self.open(ruleset="tiny")
        events = self.data / "tiny/events.ruleset"
        events.write_text(events.read_text().replace("10 * size", "99"))
        first("world.reload")
        self.assertEqual(self.plunder(), 10)
        self.open(ruleset="tiny")
        self.assertEqual(self.plunder(), 99)

    def test_edited_rules_are_taken_up_unless_they_are_broken(self) -> None:
        events = self.data / "tiny/events.ruleset"
        events.write_text(events.read_text().replace("10 * size", "99"))
        self.assertEqual(self.plunder(), 10)
        self.world("world.reload")
        self.assertEqual(self.plunder(), 99)
        events.write_text(events.read_text().replace("City_Taken", "City_Takne"))
        self.assertIn("events.ruleset:", self.failure("bad_rules", "world.reload"))
        self.assertIn("unknown-name", [fault["code"] for fault in self.host("rules.check")])
        self.assertEqual(self.plunder(), 99)
        self.world("world.remove_unit", unit=1)
        self.world("world.use_rules", ruleset="hearth")
        self.assertGreater(len(self.world("world.list", kind="tech")), 10)

    def test_what_is_removed_is_gone(self) -> None:
        for kind in ("unit", "city", "player"):
            self.world(f"world.remove_{kind}", **{kind: 1})
            self.failure("unknown_id", f"world.remove_{kind}", **{kind: 1})

    def test_rules_go_by_name_and_never_by_path(self) -> None:
        for path in (self.data / "tiny", "data/tiny", "../data/tiny", ".", "..", "tiny\0"):
            self.host.failure("not_allowed", "world.new", ruleset=str(path))
            self.host.failure("not_allowed", "rules.check", plugins=[str(path)])
        # These are in the service's current folder, but not on its data path.
        copy_folder(HOSTS / "rules", self.folder / "private")
        (self.folder / "secret.ruleset").write_text(LOOP)
        self.host.failure("unknown_name", "world.new", ruleset="private")
        self.host.failure("unknown_name", "rules.check", plugins=["secret.ruleset"])
        (self.folder / "private").rename(self.data / "public")
        (self.data / "public/names.ruleset").rename(self.data / "public/units.ruleset")
        self.open(ruleset="public")

    def test_worlds_belong_to_their_connection(self) -> None:
        other = self.client()
        other.failure("unknown_id", "world.free", world=self.number)
        other("world.free", world=other("world.new"))
        self.open()
        self.open()
        other.failure("over_limit", "world.new")
        self.host.send(b"GET / HTTP/1.1")
        self.host.lines.read()
        other("world.new")


if __name__ == "__main__":
    unittest.main()
