"""One turn of a Freeciv game in which nobody moves, played by the stock server and by us."""

import csv
import re
import unittest
from collections.abc import Iterator

import stock_server
from harness import ProgramTest
from stock_server import DATA, StockServer

SHORT_GAME = {"shieldbox": 40, "foodbox": 40, "mapsize": "FULLSIZE", "size": 1, "disasters": 0}


def sections(save: str, name: str) -> list[str]:
    return re.findall(rf"(?ms)^\[{name}\]\n(.*?)(?=^\[|\Z)", save)


def value(section: str, key: str) -> str:
    return str(re.findall(rf"(?m)^{key}=(.*)", section)[0])


def table(section: str, key: str) -> list[dict[str, str]]:
    found = re.search(rf"(?ms)^{key}=\{{(.*?)^\}}", section)
    return list(csv.DictReader(found[1].splitlines())) if found else []


def without_computer_players(save: str) -> str:
    """Also puts a finished game back into its turn, with no debts and little growth in it."""
    save = re.sub(r'(?m)^"foodbox",\d+', '"foodbox",100', save)
    save = re.sub(r'(?m)^flags="ai"\n', "", save)
    save = re.sub(r"(?m)^phase=.*", "phase=0", save)
    return re.sub(r"(?m)^gold=.*", "gold=500", save)


def sizes(player: str) -> dict[str, str]:
    return {city["id"]: city["size"] for city in table(player, "c")}


def expectations(before: str, save: str) -> Iterator[str]:
    game = sections(save, "game")[0]
    yield f"world turn {value(game, 'turn')}"
    yield f"world year {value(game, 'year')}"
    bulbs = {row["number"]: row["bulbs"] for row in table(sections(save, "research")[0], "r")}
    for number, player in enumerate(sections(save, r"player\d+")):
        # A city that changes size is arranged anew, and we may choose other tiles.
        if sizes(player) == sizes(sections(before, f"player{number}")[0]):
            yield f"@p{number} gold {value(player, 'gold')}"
            yield f"@p{number} bulbs {bulbs[value(player, 'team_no')]}"
        yield f"@p{number} units {value(player, 'nunits')}"
        for city in table(player, "c"):
            yield f"@c{city['id']} size {city['size']}"
            yield f"@c{city['id']} food {city['food_stock']}"
            yield f"@c{city['id']} shields {city['shield_stock']}"
    for y, row in re.findall(r'(?m)^owner(\d{4})="(.*)"', sections(save, "map")[0]):
        for x, owner in enumerate(row.rstrip(",").split(",")):
            yield f"{x},{int(y)} owner {'nobody' if owner == '-' else '@p' + owner}"


@unittest.skipUnless(stock_server.is_installed(), "Freeciv is not installed")
class StockTurn(ProgramTest):
    def play_one_turn(self, save: str) -> str:
        (self.folder / "before.sav").write_text(save)
        with StockServer(save=self.folder / "before.sav") as server:
            server.console(f"set endturn {value(sections(save, 'game')[0], 'turn')}")
            server.send("start")
            list(server.lines())
            return max(server.home.glob("saves/*final*.sav")).read_text()

    def test_stocks_treasuries_research_and_borders_come_out_the_same(self) -> None:
        for ruleset in ("classic", "civ2civ3"):
            with self.subTest(ruleset):
                with StockServer(DATA / ruleset) as server:
                    played = server.play(turns=25, players=3, seed=4, settings=SHORT_GAME)
                before = without_computer_players(played.save.decode())
                after = self.play_one_turn(before)
                lines = [f"expect {each}" for each in expectations(before, after)]
                self.assertGreater(sum("bulbs" in line for line in lines), 0)
                self.assertGreater(sum("food" in line for line in lines), 5)
                self.assertGreater(sum("owner @p" in line for line in lines), 50)
                (self.folder / "turn.scenario").write_text(
                    "\n".join(["game before.sav", "end", *lines, ""])
                )
                done = self.run_civrules("test", "turn.scenario")
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr)


if __name__ == "__main__":
    unittest.main()
