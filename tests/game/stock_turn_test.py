"""Turns of a Freeciv game in which nobody moves, played by the stock server and by us.

With IDLE_GAMES=all, each ruleset is played in each version and from several seeds.
"""

import collections
import csv
import itertools
import os
import re
import unittest
from collections.abc import Iterator

import stock_server
from harness import ProgramTest
from save_text import (
    Row,
    sections,
    table,
    value,
    with_rows,
    with_settings,
    without_computer_players,
)
from stock_server import VERSIONS, StockServer

RULESETS = ("classic", "civ2civ3", "sandbox")
SHORT_GAME = {"shieldbox": 40, "foodbox": 40, "mapsize": "FULLSIZE", "size": 1}
NO_CHANCE = {"disasters": 0, "animals": 0, "huts": 0, "barbarians": "DISABLED"}
IDLE_TURNS = 10
# Players and cities take their turns in random order, there and here. The order decides who gets a
# tile that two cities want, and whom a tech leaks to, so we try up to this many seeds.
ORDERS_TRIED = 24


def idle_games() -> list[tuple[str, str, int]]:
    if os.environ.get("IDLE_GAMES") == "all":
        return list(itertools.product(VERSIONS, RULESETS, (4, 5)))
    return [(version, ruleset, 4) for version, ruleset in zip(VERSIONS, RULESETS, strict=True)]


def without_automation(unit: Row) -> Row:
    idle = {"ai": "FALSE", "server_side_agent": "0", "orders_length": "0"}
    return {column: cell for column, cell in idle.items() if column in unit}


def left_idle(save: str) -> str:
    """Takes away what would be left to chance, or to Freeciv's own players and automated units.

    That is a debt, a player without a goal of research, an overdue revolution and a unit's orders.
    """
    save = with_settings(without_computer_players(save), {"foodbox": "100", "endturn": "5000"})
    save = re.sub(r"(?m)^gold=.*", "gold=500", save)
    turn = int(value(sections(save, "game")[0], "turn"))
    save = re.sub(r"(?m)^revolution_finishes=\d+", f"revolution_finishes={turn + 2}", save)
    save = with_rows(save, "r", lambda _: {"goal_name": '"Space Flight"'})
    return with_rows(save, "u", without_automation)


def names_set_in(save: str, vector: str, bits: str) -> list[str]:
    names = next(csv.reader([value(sections(save, "savefile")[0], vector)]))
    return [name for name, bit in zip(names, bits, strict=True) if bit == "1" and name != "A_NONE"]


def of_players(save: str) -> Iterator[str]:
    by_team = {row["number"]: row for row in table(sections(save, "research")[0], "r")}
    for number, player in enumerate(sections(save, r"player\d+")):
        research = by_team[value(player, "team_no")]
        techs = names_set_in(save, "technology_vector", research["done"])
        yield f"@p{number} gold {value(player, 'gold')}"
        yield f"@p{number} bulbs {research['bulbs']}"
        yield f"@p{number} techs {len(techs)}"
        yield from (f'@p{number} has Tech "{tech}"' for tech in techs)
        yield f"@p{number} cities {value(player, 'ncities')}"
        yield f"@p{number} units {value(player, 'nunits')}"
        for city in table(player, "c"):
            yield f"@c{city['id']} size {city['size']}"
            yield f"@c{city['id']} food {city['food_stock']}"
            yield f"@c{city['id']} shields {city['shield_stock']}"
            for building in names_set_in(save, "improvement_vector", city["improvements"]):
                yield f'@c{city["id"]} has Site "{building}" City'


def of_units(first: str, save: str) -> Iterator[str]:
    """A unit that is built later has another number here, so it is only counted."""

    def units(text: str) -> list[Row]:
        return [unit for player in sections(text, r"player\d+") for unit in table(player, "u")]

    numbered = {unit["id"] for unit in units(first)}
    for unit in units(save):
        if unit["id"] in numbered:
            yield f"@u{unit['id']} tile {unit['x']},{unit['y']}"
            yield f'@u{unit["id"]} type "{unit["type_by_name"]}"'
            yield f"@u{unit['id']} hp {unit['hp']}"
    for (x, y), count in collections.Counter((u["x"], u["y"]) for u in units(save)).items():
        yield f"{x},{y} units {count}"


def of_borders(save: str) -> Iterator[str]:
    for y, row in re.findall(r'(?m)^owner(\d{4})="(.*)"', sections(save, "map")[0]):
        for x, owner in enumerate(row.rstrip(",").split(",")):
            yield f"{x},{int(y)} owner {'nobody' if owner == '-' else '@p' + owner}"


def scenario_for(saves: list[str]) -> list[str]:
    lines = ["game before.sav"]
    for save in saves[1:]:
        game = sections(save, "game")[0]
        date = (f"world {key} {value(game, key)}" for key in ("turn", "year"))
        facts = (*date, *of_players(save), *of_units(saves[0], save))
        lines += ["end", *(f"expect {fact}" for fact in facts)]
    return [*lines, *(f"expect {fact}" for fact in of_borders(saves[-1]))]


class StockTurn(ProgramTest):
    def game_under_way(self, version: str, ruleset: str, seed: int) -> str:
        with StockServer(stock_server.require(version).data / ruleset, version=version) as server:
            played = server.play(turns=25, players=3, seed=seed, settings=SHORT_GAME | NO_CHANCE)
        return played.save.decode()

    def saves_of_turns(self, version: str, save: str, turns: int) -> list[str]:
        """The server saves each turn once it has begun."""
        (self.folder / "before.sav").write_text(save)
        first = int(value(sections(save, "game")[0], "turn"))
        with StockServer(save=self.folder / "before.sav", version=version) as server:
            server.set({"endturn": first + turns, "autosaves": "TURN"})
            server.send("start")
            list(server.lines())
            found = server.home.glob
            return [next(found(f"saves/*T{first + n + 1:04}*")).read_text() for n in range(turns)]

    def compare(self, version: str, save: str, turns: int) -> None:
        lines = scenario_for([save, *self.saves_of_turns(version, save, turns)])
        for word, least in (("food", 5), (" hp ", 5), ("owner @p", 50)):
            self.assertGreater(sum(word in line for line in lines), least, word)
        data = stock_server.require(version).data
        failures = []
        for seed in range(ORDERS_TRIED):
            (self.folder / "turn.scenario").write_text("\n".join([f"seed {seed}", *lines, ""]))
            done = self.run_civrules("test", "turn.scenario", "--data", data)
            if done.returncode == 0:
                return
            failures.append((done.stdout + done.stderr).splitlines())
        self.fail("\n".join(min(failures, key=len)[:12]))

    def test_ten_idle_turns_come_out_the_same(self) -> None:
        for version, ruleset, seed in idle_games():
            with self.subTest(version=version, ruleset=ruleset, seed=seed):
                save = left_idle(self.game_under_way(version, ruleset, seed))
                self.compare(version, save, IDLE_TURNS)


if __name__ == "__main__":
    unittest.main()
