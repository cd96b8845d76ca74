"""Turns of a Freeciv game in which nobody moves, played by the stock server and by us.

With IDLE_GAMES=all, each ruleset is played in each version and from several seeds.
"""

import collections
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
PLAIN_UNIT = '"Warriors"'


def idle_games() -> list[tuple[str, str, int]]:
    if os.environ.get("IDLE_GAMES") == "all":
        return list(itertools.product(VERSIONS, RULESETS, (4, 5)))
    return [(version, ruleset, 4) for version, ruleset in zip(VERSIONS, RULESETS, strict=True)]


def without_automation(unit: Row) -> Row:
    idle = {"ai": "FALSE", "server_side_agent": "0", "orders_length": "0"}
    return {column: cell for column, cell in idle.items() if column in unit}


def left_idle(save: str) -> str:
    """No debts, orders or overdue revolutions, and a next thing to build and to learn."""
    save = with_settings(without_computer_players(save), {"foodbox": "100", "endturn": "5000"})
    save = re.sub(r"(?m)^gold=.*", "gold=500", save)
    turn = int(value(sections(save, "game")[0], "turn"))
    save = re.sub(r"(?m)^revolution_finishes=\d+", f"revolution_finishes={turn + 2}", save)
    save = with_rows(save, "r", lambda _: {"goal_name": '"Space Flight"'})
    worklist = {"wl_length": "1", "wl_kind0": '"UnitType"', "wl_value0": PLAIN_UNIT}
    save = with_rows(save, "c", lambda _: worklist)
    return with_rows(save, "u", without_automation)


def with_plain_production(city: Row) -> Row:
    """Replaces a unit, since it may cost citizens."""
    is_unit = city["currently_building_kind"] == '"UnitType"'
    return {"currently_building_name": PLAIN_UNIT} if is_unit else {}


def with_little_research(research: Row) -> Row:
    """Enough bulbs for a cheap tech to be learnt on the way, and too few for a second."""
    return {column: "0" for column in research if column.startswith("vbs")} | {"bulbs": "230"}


def without_choices(save: str) -> str:
    """Leaves the advisors nothing to choose, since ours and Freeciv's may choose differently.

    No city grows or builds settlers, and no tech is learnt but the present target.
    """
    save = with_settings(save, {"foodbox": "1000", "sciencebox": "1000"})
    return with_rows(with_rows(save, "c", with_plain_production), "r", with_little_research)


def sizes(player: str) -> dict[str, str]:
    return {city["id"]: city["size"] for city in table(player, "c")}


def of_players(before: str, save: str) -> Iterator[str]:
    research = {row["number"]: row for row in table(sections(save, "research")[0], "r")}
    for number, player in enumerate(sections(save, r"player\d+")):
        # A city that changes size is arranged anew, and we may choose other tiles.
        if sizes(player) == sizes(sections(before, f"player{number}")[0]):
            yield f"@p{number} gold {value(player, 'gold')}"
            yield f"@p{number} bulbs {research[value(player, 'team_no')]['bulbs']}"
        yield f"@p{number} techs {research[value(player, 'team_no')]['done'].count('1') - 1}"
        yield f"@p{number} cities {value(player, 'ncities')}"
        yield f"@p{number} units {value(player, 'nunits')}"
        for city in table(player, "c"):
            yield f"@c{city['id']} size {city['size']}"
            yield f"@c{city['id']} food {city['food_stock']}"
            yield f"@c{city['id']} shields {city['shield_stock']}"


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
    for before, save in itertools.pairwise(saves):
        game = sections(save, "game")[0]
        date = (f"world {key} {value(game, key)}" for key in ("turn", "year"))
        facts = (*date, *of_players(before, save), *of_units(saves[0], save))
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
        # In a single turn every player may have a city that grows, and so no bulbs to compare.
        self.assertGreaterEqual(sum("bulbs" in line for line in lines), turns - 1)
        for word, least in (("food", 5), (" hp ", 5), ("owner @p", 50)):
            self.assertGreater(sum(word in line for line in lines), least, word)
        (self.folder / "turn.scenario").write_text("\n".join([*lines, ""]))
        data = stock_server.require(version).data
        done = self.run_civrules("test", "turn.scenario", "--data", data)
        self.assertEqual(
            done.returncode, 0, "\n".join((done.stdout + done.stderr).splitlines()[:12])
        )

    def test_one_turn_with_growth_and_ten_without_come_out_the_same(self) -> None:
        for version, ruleset, seed in idle_games():
            with self.subTest(version=version, ruleset=ruleset, seed=seed):
                save = left_idle(self.game_under_way(version, ruleset, seed))
                self.compare(version, save, 1)
                self.compare(version, without_choices(save), IDLE_TURNS)


if __name__ == "__main__":
    unittest.main()
