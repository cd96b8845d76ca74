"""Freeciv's own scripts, and its signals, here and on its servers.

With STOCK_SCRIPTS=all, every ruleset of each version plays 100 turns.
"""

import collections
import itertools
import json
import os
import re
import shutil
import unittest
from collections.abc import Iterable
from pathlib import Path

import stock_server
from harness import SOURCE, ProgramTest
from save_text import Row, sections, value, with_rows, with_settings, without_computer_players
from script_case import lua
from stock_server import VERSIONS, StockServer

IS_LONG = os.environ.get("STOCK_SCRIPTS") == "all"
SHORT_GAME = {"shieldbox": 40, "foodbox": 40, "mapsize": "FULLSIZE", "size": 1}
NO_CHANCE = {"disasters": 0, "animals": 0, "huts": 0, "barbarians": "DISABLED"}
PRODUCTION = (
    ("UnitType", "Warriors"),
    ("Building", "Barracks"),
    ("UnitType", "Settlers"),
    ("Building", "Bank"),
    ("UnitType", "Armor"),
)
WORKLIST = (("UnitType", "Armor"), ("Building", "Bank"), ("UnitType", "Warriors"))
SURE_DISASTER = """
[disaster_sure]
name = "Sure"
frequency = 1000
effects = "ReducePopulation"
"""


def rulesets() -> list[Path]:
    pattern = f"{'*' if IS_LONG else 'sandbox'}/game.ruleset"
    found = (path for each in VERSIONS for path in stock_server.require(each).data.glob(pattern))
    return sorted(path.parent for path in found if path.parent.name != "stub")


def with_script(save: str, code: str, variables: str = "") -> str:
    script = f"[script]\ncode=${code}$\nvars=${variables}$\n\n"
    return re.sub(r"(?ms)^\[script\]\n.*?(?=^\[\w+\]$)", lambda _: script, save, count=1)


def with_eventful_cities(save: str) -> str:
    """Every city is about to finish something or fail to, and to grow or to starve."""
    kinds = itertools.cycle(itertools.product((500, 0), PRODUCTION))

    def eventful(_: Row) -> Row:
        food, (kind, name) = next(kinds)
        row = {"food_stock": str(food), "shield_stock": "300", "wl_length": str(len(WORKLIST))}
        row |= {"currently_building_kind": f'"{kind}"', "currently_building_name": f'"{name}"'}
        for at, (entry_kind, entry) in enumerate(WORKLIST):
            row |= {f"wl_kind{at}": f'"{entry_kind}"', f"wl_value{at}": f'"{entry}"'}
        return row

    def idle(unit: Row) -> Row:
        cells = {"ai": "FALSE", "server_side_agent": "0", "orders_length": "0", "homecity": "0"}
        return {column: cell for column, cell in cells.items() if column in unit}

    save = with_settings(without_computer_players(save), {"endturn": "5000", "disasters": "1000"})
    save = re.sub(r"(?m)^wl_max_length=.*", f"wl_max_length={len(WORKLIST)}", save)
    return with_rows(with_rows(re.sub(r"(?m)^gold=.*", "gold=500", save), "c", eventful), "u", idle)


def records_of_one_turn(log: Iterable[str], turn: int) -> dict[str, str]:
    """What recorder.lua has logged for each subject, until the next turn has begun."""
    records: dict[str, str] = collections.defaultdict(str)
    has_begun = False
    for line in log:
        if "@@ " in line:
            subject, record = line.partition("@@ ")[2].split(": ", 1)
            has_begun = has_begun or record.startswith(f"turn_begin({turn + 1},")
            if has_begun and not re.match("turn_|player_phase_begin", record):
                break
            records[subject] += record + " "
    return records


class StockScripts(ProgramTest):
    def game_under_way(self, version: str) -> str:
        with StockServer(stock_server.require(version).data / "classic", version=version) as server:
            played = server.play(turns=30, players=4, seed=4, settings=SHORT_GAME | NO_CHANCE)
        return played.save.decode()

    def classic_with_hunger_and_one_disaster(self, version: str) -> Path:
        folder = self.folder / version / "classic"
        shutil.copytree(stock_server.require(version).data / "classic", folder)
        rules = re.sub(
            r"(?m)^frequency\s*=.*", "frequency = 0", (folder / "game.ruleset").read_text()
        )
        rules = re.sub(r"(?m)^food_cost\s*=.*", "food_cost = 9", rules)
        (folder / "game.ruleset").write_text(rules + SURE_DISASTER)
        return folder

    def test_a_turns_signals_come_in_the_servers_order_with_its_arguments(self) -> None:
        recorder = (SOURCE / "tests/script/recorder.lua").read_text()
        for version in VERSIONS:
            with self.subTest(version=version):
                ruleset = self.classic_with_hunger_and_one_disaster(version)
                save = with_script(with_eventful_cities(self.game_under_way(version)), recorder)
                (self.folder / "a.sav").write_text(save)
                turn = int(value(sections(save, "game")[0], "turn"))
                with StockServer(ruleset, self.folder / "a.sav", version=version) as server:
                    server.set({"endturn": turn + 1, "autosaves": ""})
                    server.send("start")
                    records = records_of_one_turn(server.lines(), turn)
                heard = " ".join(records.values())
                for word in (
                    "city_growth",
                    "famine",
                    "unit_built",
                    "building_built",
                    "unavailable",
                    "need_tech",
                    "disaster_occurred",
                ):
                    self.assertIn(word, heard)
                checks = "".join(
                    lua(f"expect_heard([[{name}]], [[{record}]])")
                    for name, record in records.items()
                )
                (self.folder / "a.scenario").write_text(
                    f"game a.sav\nruleset {ruleset}\nend\n{checks}"
                )
                done = self.run_civrules(
                    "test", "a.scenario", "--data", stock_server.require(version).data
                )
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_an_imported_game_looks_to_a_script_as_it_does_on_the_server(self) -> None:
        (self.folder / "a.sav").write_text(self.game_under_way("3.2"))
        code = """
            for unit in find.player(0):units_iterate() do print(unit, unit:facing().id) end
            for _, name in ipairs{"Attack", "Found City", "Fortify", "Bribe Unit", "Help Wonder"} do
              print(find.action(name):target_kind())
            end
            print(server.setting.get("topology"), server.setting.get("wrap"))"""
        (self.folder / "a.lua").write_text(code)
        with StockServer(save=self.folder / "a.sav", version="3.2") as server:
            theirs = server.lua(code)
        data = stock_server.require("3.2").data
        ours = self.civrules("lua", "a.lua", "--game", "a.sav", "--data", data)
        self.assertEqual(ours.splitlines(), theirs)

    def test_an_imported_game_keeps_its_script_and_variables(self) -> None:
        variables = "wonder=find.building_type('Leonardo's Workshop')\ncount=3\n"
        save = with_script(
            self.game_under_way("3.0"), "count = 1 function more() return count + 1 end", variables
        )
        (self.folder / "a.sav").write_text(save)
        (self.folder / "a.lua").write_text("print(more(), wonder:rule_name())")
        done = self.run_civrules("lua", "a.lua", "--game", "a.sav")
        self.assertEqual(done.stdout, "4\tLeonardo's Workshop\n")
        self.assertIn("apostrophe", done.stderr)

    def test_the_servers_rulesets_play_without_an_error(self) -> None:
        for ruleset in rulesets():
            with self.subTest(ruleset):
                turns = 100 if IS_LONG else 15
                played = self.civrules(
                    "simulate", "--ruleset", ruleset, "--turns", turns, "--check", "--json"
                )
                self.assertEqual(json.loads(played.splitlines()[0])["events"]["Script_Error"], 0)

    def test_their_games_are_the_same_if_reopened_every_turn(self) -> None:
        turns = 100 if IS_LONG else 4
        for ruleset in rulesets():
            with self.subTest(ruleset):
                whole, pieces = self.folder / "whole", self.folder / "pieces"
                new_game = ("play", "--ruleset", ruleset, "--seed", 1, "--size", "32x32", "--save")
                self.civrules(*new_game, whole, stdin="found\n" + "end\n" * turns)
                self.civrules(*new_game, pieces, stdin="found\n")
                for _ in range(turns):
                    self.civrules("play", "--game", pieces, stdin="end\n")
                ends = []
                for game in (whole, pieces):
                    ends.append(json.loads(self.civrules("info", "--json", "--game", game))["game"])
                    game.unlink()
                self.assertEqual(ends[1], ends[0])
                # The idle player may be conquered, which ends its game.
                self.assertGreater(ends[0]["turn"], turns // 2)


if __name__ == "__main__":
    unittest.main()
