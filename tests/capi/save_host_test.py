"""A host that knows only the C API gets the game's own tables for a save of Freeciv's server."""

import csv
import itertools
import subprocess
import unittest
from pathlib import Path

import stock_server
from harness import PROGRAM, ProgramTest

SAVE_HOST = Path(PROGRAM).with_name("save-host")
EFFECT_COLUMNS = (
    "effect player other_player city building x y unit unit_type output specialist action"
)
EFFECTS = "Output_Bonus", "Make_Content", "Growth_Food", "Size_Adj", "Output_Add_Tile"


def table(columns, rows):
    return "".join("\t".join(map(str, cells)) + "\n" for cells in (columns.split(), *rows))


def units_in(save):
    """The id and the place of each unit."""
    for section in save.split("\nu={")[1:]:
        for row in csv.DictReader(section.partition("\n}")[0].splitlines()):
            yield row["id"], int(row["x"]), int(row["y"])


class SaveHost(ProgramTest):
    def compare(self, version):
        data = stock_server.require(version).data
        with stock_server.StockServer(data / "civ2civ3", version=version) as server:
            game = server.play(turns=40, players=4, seed=3, settings={"size": 1})
        save = self.folder / "game.sav"
        save.write_bytes(game.save)

        def same(name, questions=""):
            arguments = ["query", name, "--game", save, "--data", data]
            ours = self.civrules(*arguments, stdin=questions)
            theirs = subprocess.check_output(
                [SAVE_HOST, *arguments], input=questions, env=self.environment, text=True
            )
            self.assertEqual(theirs, ours, name)
            self.assertGreater(ours.count("\n"), 5, name)
            return list(csv.DictReader(ours.splitlines(), delimiter="\t"))

        cities = same("cities")
        same("buildable")
        same("research")
        units = list(units_in(game.save.decode()))
        same("combat", table("attacker defender", itertools.permutations([u[0] for u in units], 2)))
        steps = [(unit, x, y, x, y - 1) for unit, x, y in units if y > 0]
        same("moves", table("unit from_x from_y to_x to_y", steps))
        asked = [
            (effect, city["player"], "", city["city"], "", "", "", "", "", "food", "", "")
            for effect, city in itertools.product(EFFECTS, cities)
        ]
        same("effects", table(EFFECT_COLUMNS, asked))

    def test_3_0(self):
        self.compare("3.0")

    def test_3_2(self):
        self.compare("3.2")


if __name__ == "__main__":
    unittest.main()
