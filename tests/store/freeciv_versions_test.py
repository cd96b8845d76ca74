"""What differs between the saves, the scenarios and the data of Freeciv's versions."""

import functools
import gzip
import json
import re
import shutil
import unittest

import stock_server
from harness import ProgramTest
from save_text import Row, sections, table, with_rows, with_settings, without_computer_players
from stock_server import VERSIONS, StockServer

LATER = VERSIONS[1:]


@functools.cache
def played(version: str) -> str:
    """Three players of sandbox, which has counters from 3.2, on squares that wrap only in y."""
    shape = {"topology": "", "wrap": "WRAPY"} if version == "3.2" else {"topology": "WRAPY"}
    settings = {"mapsize": "FULLSIZE", "size": 1, "animals": 0, "huts": 0, **shape}
    with StockServer(stock_server.require(version).data / "sandbox", version=version) as server:
        save = server.play(turns=6, players=3, seed=7, settings=settings).save.decode()
    return with_settings(save, {"endturn": "5000"})


def first_row(save: str, key: str, **cells: str) -> Row:
    """The first player's first city or unit that has these cells."""
    rows = table(sections(save, "player0")[0], key)
    return next(row for row in rows if cells.items() <= row.items())


def with_cells(save: str, key: str, number: str, **cells: object) -> str:
    changes = {column: str(cell) for column, cell in cells.items()}
    return with_rows(save, key, lambda row: changes if row["id"] == number else {})


class FreecivVersions(ProgramTest):
    def data(self, version: str) -> tuple[object, ...]:
        return ("--data", stock_server.require(version).data)

    def holds(self, version: str, save: str, *lines: str) -> None:
        """Runs the lines as a scenario test of the save."""
        (self.folder / "game.sav").write_text(save)
        (self.folder / "a.scenario").write_text("\n".join(["game game.sav", *lines, ""]))
        done = self.run_civrules("test", "a.scenario", *self.data(version))
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def warnings(self, version: str, save: str) -> str:
        (self.folder / "game.sav").write_text(save)
        done = self.run_civrules("info", "--game", "game.sav", *self.data(version))
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stderr

    def test_scenarios_with_players_a_bare_map_or_no_map_play_on(self) -> None:
        for version in LATER:
            for name, turns in (("europe_1900_WWI", 1), ("earth-small", 3), ("tutorial", 3)):
                with self.subTest(version=version, scenario=name):
                    path = stock_server.require(version).data / f"scenarios/{name}.sav.gz"
                    options = (*self.data(version), "--turns", turns, "--check", "--json")
                    ended = json.loads(self.civrules("simulate", "--game", path, *options))
                    self.assertGreater(sum(player["cities"] for player in ended["players"]), 0)

    def test_a_zstd_save_opens_and_a_cut_one_says_so(self) -> None:
        path = stock_server.require("3.2").data / "scenarios/europe_1900_WWI.sav.gz"
        with StockServer(save=path, version="3.2") as server:
            server.set({"compresstype": "ZSTD"})
            server.console("save packed")
            packed = next(server.home.rglob("packed*.zst")).read_bytes()
        (self.folder / "whole").write_bytes(packed)
        (self.folder / "cut").write_bytes(packed[: len(packed) // 2])
        cities = self.civrules("query", "cities", "--game", "whole", *self.data("3.2"))
        count = sum(map(int, re.findall(rb"ncities=(\d+)", gzip.decompress(path.read_bytes()))))
        self.assertEqual(len(cities.splitlines()), 1 + count)
        self.assertIn("cut off", self.civrules("info", "--game", "cut", status=1))

    def test_the_map_wraps_as_the_save_says(self) -> None:
        for version in VERSIONS:
            with self.subTest(version):
                save = played(version)
                size = {r["name"]: r["value"] for r in table(sections(save, "settings")[0], "set")}
                (self.folder / "game.sav").write_text(save)
                unit = first_row(save, "u")["id"]
                for x, y, status in (
                    (0, int(size["ysize"]) - 1, 0),
                    (int(size["xsize"]) - 1, 0, 1),
                ):
                    step = f"unit,from_x,from_y,to_x,to_y\n{unit},0,0,{x},{y}\n"
                    options = ("--game", "game.sav", *self.data(version))
                    self.civrules("query", "moves", *options, stdin=step, status=status)

    def test_what_requirements_read_of_a_3_2_save_is_kept(self) -> None:
        save = played("3.2").replace('ai.level="Hard"', 'ai.level="Restricted"')
        city, unit = first_row(save, "c")["id"], first_row(save, "u")["id"]
        facts = (
            f"@c{city} has CityStatus Starved",
            f"@c{city} has CityStatus Transferred",
            f"@c{city} has Counter Turn_Owned1",
            f"@u{unit} lacks FormAge 2",
        )
        save = with_cells(save, "u", unit, born=1, current_form_turn=1)
        opposite = {"has": "lacks", "lacks": "has"}
        unchanged = (re.sub("has|lacks", lambda word: opposite[word[0]], fact) for fact in facts)
        always = ("@p0 has AI Restricted", "@p0 has PlayerFlag FirstCity")
        save = re.sub(rf"(?m)^(c\d+={city}),\d+", r"\1,0", save)
        self.holds("3.2", save, *(f"expect {fact}" for fact in (*unchanged, *always)))

        save = with_cells(save, "c", city, had_famine="TRUE", acquire_t=0)
        save = with_cells(save, "u", unit, current_form_turn=6)
        save = re.sub(rf"(?m)^(c\d+={city}),\d+", r"\1,500", save)
        self.holds("3.2", save, *(f"expect {fact}" for fact in facts))

    def test_queued_moves_go_on_and_further_orders_are_reported(self) -> None:
        idle = {"activity": "0", "ai": "FALSE", "server_side_agent": "0"}
        for version in VERSIONS:
            with self.subTest(version):
                save = without_computer_players(played(version))
                city = first_row(save, "c")
                x, y = int(city["x"]), int(city["y"])
                unit = first_row(save, "u", type_by_name="Explorer")["id"]
                save = with_rows(save, "u", lambda _: idle)
                # The first step is behind it. Then it goes south, and east, and keeps watch.
                orders = {"orders_length": 4, "orders_index": 1, "orders_list": '"mmma"'}
                save = with_cells(save, "u", unit, x=x, y=y, dir_list='"426?"', **orders)
                land = (f"tile {x + dx},{y + 1} Grassland" for dx in (0, 1))
                self.holds(version, save, *land, "end", f"expect @u{unit} tile {x + 1},{y + 1}")
                self.assertIn("first run of moves (units: 1)", self.warnings(version, save))

    def test_a_worker_stays_on_a_tile_that_its_city_could_not_take_now(self) -> None:
        save = played("3.1")
        city = first_row(save, "c")
        rows = re.findall(r'(?m)^worked(\d{4})="(.*)"', save)
        tiles = {(x, y) for y, row in rows for x, c in enumerate(row.split(",")) if c == city["id"]}
        x, y = min(tiles - {(int(city["x"]), f"{int(city['y']):04}")})
        rival = table(sections(save, "player1")[0], "c")[0]
        width = rows[0][1].rstrip(",").count(",") + 1
        for layer, cell in (("owner", 1), ("source", int(rival["y"]) * width + int(rival["x"]))):
            save = re.sub(rf'(?m)^({layer}{y}="([^,]*,){{{x}}})[^,"]*', rf"\g<1>{cell}", save)
        tile = f"{x},{int(y)}"
        self.holds("3.1", save, f"expect {tile} owner @p1", f"expect {tile} has CityTile Worked")

    def test_what_is_dropped_or_clamped_is_reported(self) -> None:
        save = played("3.2")
        self.assertEqual(self.warnings("3.2", save), "")
        save = with_cells(save, "u", first_row(save, "u")["id"], hp=900)
        save = with_cells(save, "c", first_row(save, "c")["id"], cma_enabled="TRUE")
        save = with_rows(
            with_settings(save, {"foodbox": "0"}),
            "set",
            lambda row: (
                {"name": '"phasemode"', "value": '"PLAYER"'} if "savename" in row["name"] else {}
            ),
        )
        found = self.warnings("3.2", save)
        for words in ("hp is brought within", "governor", "phasemode is taken as ALL", "foodbox"):
            self.assertIn(words, found)

    def test_a_save_takes_the_rules_of_its_own_version(self) -> None:
        save = played("3.2").replace(
            'rulesetdir="sandbox"', 'rulesetdir="gone"\nruleset_alt_dir="sandbox"'
        )
        (self.folder / "game.sav").write_text(save)
        game = ("--game", "game.sav", *self.data("3.0"))
        self.assertIn("with --data", self.civrules("info", *game, status=1))
        self.civrules("play", *game, *self.data("3.2"), "--save", "ours", stdin="quit\n")
        self.assertRegex(self.civrules("info", "--game", "ours"), r"dialect +3\.2")

    def test_a_ruleset_in_the_users_folder_takes_the_shared_files_of_its_version(self) -> None:
        for version in LATER:
            with self.subTest(version):
                data, own = stock_server.require(version).data, self.folder / ".freeciv" / version
                name = f"mine{version}"
                shutil.copytree(data / "classic", own / name)
                for shared in ("default", "nation", "override", "classic"):
                    shutil.copytree(data / shared, own / shared)
                self.environment.pop("FREECIV_DATA_PATH", None)
                done = self.run_civrules("info", "--ruleset", name)
                self.assertRegex(done.stdout, f"dialect +{version}")
                self.assertNotIn("with --data", done.stderr)

    def test_the_name_default_stands_for_each_versions_default_ruleset(self) -> None:
        for version in VERSIONS:
            shown = self.civrules("info", "--ruleset", "default", *self.data(version))
            self.assertRegex(shown, rf"Ruleset civ2civ3\s+dialect +{version}")


if __name__ == "__main__":
    unittest.main()
