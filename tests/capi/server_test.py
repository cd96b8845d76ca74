"""The example server of contrib/hosts, as its players and a modder meet it."""

import os
import random
import re
import shutil
import socket
import subprocess
import unittest
from pathlib import Path

import stock_server
from harness import PROGRAM, SOURCE, ProgramTest

SERVER = Path(PROGRAM).with_name("example-server")
HOUSE_RULES = SOURCE / "contrib/hosts/server/house-rules.ruleset"


def random_orders(seed, turns):
    """Player 1 and 2 march on each other. Many of the orders are refused."""
    dice = random.Random(seed)
    lines = ["found 101 Rome", "join 2", "found 106 Ur", "found 107 Ur"]
    for _ in range(turns):
        for player in 1, 2:
            lines.append(f"join {player}")
            for unit in range(101, 125):
                lines += [f"move {unit} {dice.randint(4, 11)},5" for _ in range(4)]
            for city in range(111, 116):
                lines += [f"build {city} {name}" for name in ("Warriors", "Firewatch")]
            lines += ["research Pottery", "research Tallies", f"choose {dice.randint(1, 4)} 1"]
        lines += ["status", "choices", "end"]
    return lines


class ExampleServer(ProgramTest):
    def start(self, *arguments, data=""):
        process = subprocess.Popen(
            [SERVER, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=self.folder,
            env=self.environment | {"FREECIV_DATA_PATH": f"{SOURCE}/rulesets:{data}"},
            text=True,
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def play(self, lines, *arguments, data=""):
        server = self.start(*arguments, data=data)
        printed, _ = server.communicate("\n".join(lines))
        self.assertEqual(server.returncode, 0, printed)
        return printed

    def test_it_prints_what_the_guide_shows(self):
        guide = (SOURCE / "docs/embedding.md").read_text()
        shown = guide.partition("$ ./server --plugin chronicles --plugin ./house-rules.ruleset\n")[
            2
        ].partition("```")[0]
        typed = re.findall(r"^> (.*)", shown, re.MULTILINE)
        printed = self.play(typed, "--plugin", "chronicles", "--plugin", HOUSE_RULES)
        self.assertTrue(typed)
        for line in shown.splitlines():
            self.assertTrue(line.startswith(">") or line in printed.splitlines(), line)

    def test_a_war_is_fought_under_each_ruleset_and_no_fact_is_missing(self):
        for ruleset, version in ("hearth", ""), ("classic", "3.0"), ("classic", "3.2"):
            with self.subTest(ruleset=ruleset, version=version):
                data = stock_server.require(version).data if version else ""
                rules = "--ruleset", ruleset, "--plugin", "chronicles"
                printed = self.play(random_orders(1, 60), *rules, data=data)
                for news in "beats their", "grows to", "completes", "choose ", "Turn 61 begins":
                    self.assertIn(news, printed)
                self.assertNotRegex(printed, "been stated|needs `|needs [a-z]+[.][a-z]")

    def test_a_game_goes_on_from_its_save_as_if_it_had_not_stopped(self):
        lines = random_orders(2, 50)
        half = [at for at, line in enumerate(lines) if line == "end"][24] + 1
        rules = "--plugin", "chronicles"
        whole = self.play(lines, *rules)
        self.play(lines[:half], *rules, "--save", "game")
        resumed = self.play(lines[half:], *rules, "--save", "game")
        marker = "Turn 27 begins"
        self.assertIn(marker, whole)
        self.assertEqual(resumed.partition(marker)[2], whole.partition(marker)[2])

    def test_an_edited_plugin_is_taken_up_unless_it_is_broken(self):
        plugin = Path(shutil.copy(HOUSE_RULES, self.folder))
        server = self.start("--plugin", plugin)

        def found(unit):
            print(f"found {unit} Town", file=server.stdin, flush=True)
            printed = ""
            while "founders" not in printed:
                printed += server.stdout.readline() or self.fail(printed)
            return printed

        def edit(old, new, time):
            plugin.write_text(plugin.read_text().replace(old, new))
            os.utime(plugin, (time, time))

        self.assertIn("bring 25 gold", found(101))
        edit("25", "99", 1)
        print("join 2", file=server.stdin)
        self.assertIn("bring 99 gold", found(106))
        edit("City_Built", "City_Biult", 2)
        printed, _ = server.communicate("status\n")
        self.assertIn('did you mean "City_Built"', printed)
        self.assertIn("The old rules stay.", printed)
        self.assertIn("129 gold", printed)

    def test_a_game_outlives_a_loop_in_the_rules_and_a_building_that_they_lose(self):
        plugin = self.folder / "hall.ruleset"
        loop = HOUSE_RULES.read_text().replace("City_Built", "City_Turn")
        loop = loop.replace('"Gold"', '"Fire_Event"').replace("25", '"City_Turn"')
        plugin.write_text(
            loop + '[building_hall]\nname = "Hall"\ngenus = "Improvement"\nbuild_cost = 90\n'
        )
        rules = "--plugin", plugin, "--save", "game"
        first = self.play(["found 101 Rome", "build 111 hall", "end ", "status"], *rules)
        for words in "events were dropped", "Turn 2 begins", "builds Hall":
            self.assertIn(words, first)
        plugin.write_text(loop)
        self.assertIn("can build", self.play(["status"], *rules))

    def test_a_turn_waits_for_each_connected_player(self):
        server = self.start("--port", 0)
        port = next(line for line in server.stdout if "Listening" in line).rpartition(":")[2]

        def connect():
            link = self.enterContext(socket.create_connection(("127.0.0.1", int(port)), 60))
            return self.enterContext(link.makefile("rw", buffering=1))

        def ask(client, command, start):
            print(command, file=client, flush=True)
            return next(line for line in client if line.startswith(start))

        first, second = connect(), connect()
        ask(first, "join 1", "Turn 1 begins")
        self.assertIn("not free", ask(second, "join 1", "No"))
        ask(second, "join 2", "Turn 1 begins")
        self.assertIn("not yours", ask(second, "found 101 Mine", "No"))
        self.assertIn("Turn 1:", ask(first, "end\nstatus", "Turn"))
        self.assertIn("Turn 2 begins", ask(second, "end", "Turn"))


if __name__ == "__main__":
    unittest.main()
