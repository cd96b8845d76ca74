"""The other names of rulesets and of actions, in each place that takes a name."""

import contextlib
import json
import sqlite3
import unittest

import stock_server
from harness import SOURCE, copy_folder
from serving import ServiceTest

OLD, NEW = "Recycle Unit", "Disband Unit Recover"


class RulesetNames(ServiceTest):
    def setUp(self) -> None:
        super().setUp()
        self.data = self.folder / "data"
        copy_folder(SOURCE / "contrib/hosts/rules", self.data / "tiny")
        (self.data / "tiny/names.ruleset").rename(self.data / "tiny/units.ruleset")
        (self.data / "start.serv").write_text("rulesetdir tiny\n")
        for name, key in (("direct", 'rulesetdir = "tiny"'), ("scripted", 'serv = "start.serv"')):
            pack = f'[modpack]\nname = "The {name} one"\n[ruleset]\n{key}\n'
            (self.data / f"{name}.modpack").write_text(pack)

    def test_the_command_line_takes_a_modpack_or_a_script(self) -> None:
        def info(name: str) -> object:
            return json.loads(
                self.civrules("info", "--json", "--data", self.data, "--ruleset", name)
            )

        for name in ("start", "direct", "scripted", "The direct one"):
            self.assertEqual(info(name), info("tiny"))

    def test_the_service_takes_a_modpack_or_a_script(self) -> None:
        self.serve("--data", self.data, "--ruleset", "hearth")
        host = self.client()
        units = host("rules.list", ruleset="tiny", kind="unit_type")
        self.assertNotEqual(host("rules.list", kind="unit_type"), units)
        for name in ("start", "direct", "scripted"):
            self.assertEqual(host("rules.list", ruleset=name, kind="unit_type"), units)
        host.failure("unknown_name", "rules.list", ruleset="other", kind="unit_type")


class ActionNames(ServiceTest):
    def setUp(self) -> None:
        super().setUp()
        self.environment["FREECIV_DATA_PATH"] = str(stock_server.require("3.2").data)

    def test_a_host_sees_the_new_name_and_may_use_both(self) -> None:
        self.serve("--ruleset", "classic")
        host = self.client()
        names = {action["name"] for action in host("rules.list", kind="action")}
        self.assertEqual(names & {OLD, NEW}, {NEW})
        world = host("world.new")
        old, new = (host("world.why", world=world, kind="action", name=name) for name in (OLD, NEW))
        self.assertTrue(new)
        self.assertEqual(old, new)

    def test_a_scenario_may_use_both(self) -> None:
        lines = ["ruleset classic", "map 12x12 Grassland", "player Romans", "city Rome Romans 3,3"]
        for name in (OLD, NEW):
            lines += [f'test "{name}"', "unit spare Romans Warriors 3,3"]
            lines += [f'do spare "{name}" 3,3', "expect Rome shields 5"]
        (self.folder / "a.scenario").write_text("\n".join([*lines, ""]))
        self.civrules("test", "a.scenario")

    def test_a_journal_gets_the_new_name_and_may_hold_the_old(self) -> None:
        new_game = ("play", "--ruleset", "classic", "--seed", 4, "--players", 2, "--size", "24x24")
        self.civrules(*new_game, "--save", "game", stdin=f"found\ndo {OLD}\nquit\n")
        with contextlib.closing(sqlite3.connect(self.folder / "game")) as database, database:
            update = (
                "UPDATE journal SET command = replace(command, ?1, ?2) WHERE instr(command, ?1)"
            )
            self.assertEqual(database.execute(update, (NEW, OLD)).rowcount, 1)
        self.civrules("replay", "game")


if __name__ == "__main__":
    unittest.main()
