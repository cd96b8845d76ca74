"""Freeciv's saves and scenarios, and its answers about them."""

import bz2
import gzip
import json
import lzma
import re
import unittest

import stock_server
from harness import ProgramTest
from stock_server import DATA, StockServer

ASK_EVERYBODY = """
for _, effect in ipairs({%s}) do
  local int = math.tointeger
  print(effect, "", "", "", "", int(effects.world_bonus(effect)))
  for player in players_iterate() do
    print(effect, int(player.id), "", "", "", int(effects.player_bonus(player, effect)))
    for city in player:cities_iterate() do
      local x, y = int(city.tile.nat_x), int(city.tile.nat_y)
      print(effect, int(player.id), int(city.id), x, y, int(effects.city_bonus(city, effect)))
    end
  end
end
"""
FAST_GAME: dict[str, object] = {
    "sciencebox": 5,
    "shieldbox": 20,
    "foodbox": 20,
    "mapsize": "FULLSIZE",
    "size": 1,
}


@unittest.skipUnless(stock_server.is_installed(), "Freeciv is not installed")
class FreecivImport(ProgramTest):
    def great_war(self) -> bytes:
        return gzip.decompress((DATA / "scenarios/europe_1900_WWI.sav.gz").read_bytes())

    def refusal(self, content: bytes) -> str:
        (self.folder / "bad.sav").write_bytes(content)
        return self.civrules("info", "--game", "bad.sav", status=1)

    def test_every_installed_ruleset_loads(self) -> None:
        rulesets = [file.parent.name for file in DATA.glob("*/game.ruleset")]
        self.assertGreaterEqual(len(rulesets), 8)
        for ruleset in rulesets:
            with self.subTest(ruleset):
                self.assertIn("3.0", self.civrules("info", "--ruleset", ruleset))

    def test_every_scenario_imports_and_plays_on_with_a_plugin(self) -> None:
        scenarios = sorted(DATA.glob("scenarios/*.sav*"))
        self.assertGreaterEqual(len(scenarios), 12)
        for scenario in scenarios:
            with self.subTest(scenario.name):
                options = ("--plugin", "old-ways", "--turns", 4, "--check", "--json")
                ended = json.loads(self.civrules("simulate", "--game", scenario, *options))
                self.assertGreater(sum(player["cities"] for player in ended["players"]), 0)

    def test_effects_have_the_values_that_the_server_gives(self) -> None:
        for ruleset, topology in (("classic", "WRAPX"), ("civ2civ3", "HEX")):
            with StockServer(DATA / ruleset) as server:
                settings = FAST_GAME | {"topology": topology}
                played = server.play(turns=30, players=3, seed=7, settings=settings)
            save = self.folder / f"{ruleset}.sav"
            save.write_bytes(played.save)
            text = (DATA / ruleset / "effects.ruleset").read_text()
            types = sorted(set(re.findall(r'(?m)^type\s*=\s*("\w+")', text)))
            with StockServer(save=save) as server:
                theirs = [line.split("\t") for line in server.lua(ASK_EVERYBODY % ", ".join(types))]
            questions = "".join("\t".join(row[:-1]) + "\n" for row in theirs)
            header = "effect\tplayer\tcity\tx\ty\n"
            ours = self.civrules("query", "effects", "--game", save, stdin=header + questions)
            values = [line.rpartition("\t")[2] for line in ours.splitlines()[1:]]
            self.assertGreater(len(set(values)), 10)
            self.assertEqual(
                [[*row[:-1], value] for row, value in zip(theirs, values, strict=True)], theirs
            )

    def test_a_player_knows_fogged_tiles_as_it_last_saw_them(self) -> None:
        with StockServer(DATA / "classic") as server:
            settings = FAST_GAME | {"topology": "WRAPX", "revealmap": "START"}
            save = server.play(turns=3, players=3, seed=7, settings=settings).save.decode()
        own, rival = (save.split(f"[player{n}]\n")[1].split("\n[")[0] for n in (0, 1))
        ((y, x, name),) = re.findall(r'(?m)^c=\{.*\n(\d+),(\d+),[^"]*"([^"]+)"', rival)
        header = '"y","x","id","owner","size","occupied","improvements","name"'

        def look_with(cities: str, terrain: str) -> str:
            memory = re.sub(r"(?s)(dc=\{.*?\}\n)?dc_total=\d+", cities, own)
            memory = re.sub(rf'(map_t{int(y):04}=".{{{x}}}).', rf"\1{terrain}", memory)
            (self.folder / "game.sav").write_text(save.replace(own, memory))
            shown = self.civrules("play", "--game", "game.sav", stdin=f"look {x},{y}\n")
            return shown.split(f"look {x},{y}")[1]

        seen = look_with("dc_total=0", "a")
        self.assertIn("Glacier", seen)
        self.assertNotIn(name, seen)
        ruin = f'dc={{{header}\n{y},{x},9000,1,7,FALSE,"0","Bygone"\n}}\ndc_total=1'
        self.assertIn("Bygone", look_with(ruin, "d"))
        self.assertIn("Bygone", self.civrules("play", "--resume", stdin=f"look {x},{y}\n"))

    def test_a_launched_spaceship_arrives_when_its_setting_says(self) -> None:
        ship = b"spaceship.state=2\nspaceship.launch_year=1800\nspaceship.structurals=32\n"
        ship += b"spaceship.components=16\nspaceship.modules=12"
        save = self.great_war().replace(b"spaceship.state=0", ship, 1)
        slow = save.replace(b'"alltemperate",FALSE,FALSE', b'"spaceship_travel_time",1000,1000')
        for content, has_arrived in (save, True), (slow, False):
            (self.folder / "game").write_bytes(content)
            ended = json.loads(self.civrules("simulate", "--game", "game", "--turns", 1, "--json"))
            self.assertEqual(ended["players"][0]["won"], has_arrived)

    def test_every_packing_gives_the_same_game_and_a_cut_one_says_so(self) -> None:
        plain = self.great_war()
        tables = set()
        for packed in (
            plain,
            gzip.compress(plain, 1),
            lzma.compress(plain, preset=0),
            bz2.compress(plain),
        ):
            (self.folder / "game").write_bytes(packed)
            tables.add(self.civrules("query", "cities", "--game", "game"))
            self.assertIn("cut off", self.refusal(packed[: len(packed) // 2]))
        self.assertEqual(len(tables), 1)

    def test_a_save_that_an_editor_has_saved_is_read_or_its_fault_named(self) -> None:
        text = self.great_war().decode()
        tables = set()
        for encoding, line_end in (("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")):
            (self.folder / "game").write_text(text, encoding, newline=line_end)
            tables.add(self.civrules("query", "cities", "--game", "game"))
        self.assertEqual(len(tables), 1)
        self.assertIn("byte order mark", self.refusal(text.encode("utf-16-le")))
        self.assertIn("carriage return", self.refusal(text.replace("\n", "\r").encode()))

    def test_a_save_cut_at_a_line_is_refused(self) -> None:
        plain = self.great_war()
        for section in (b"[game]", b"[map]", b"[players]", b"[player3]", b"[research]"):
            with self.subTest(section):
                self.assertIn("cut off", self.refusal(plain[: plain.index(b"\n" + section) + 1]))

    def test_another_version_or_kind_of_file_is_named(self) -> None:
        newer = re.sub(rb"(?m)^revision=.*", b'revision="3.3.2"', self.great_war())
        self.assertIn(
            "Freeciv 3.3.2", self.refusal(newer.replace(b"\nversion=40", b"\nversion=70"))
        )
        self.assertIn("not a saved game", self.refusal(b"Dear all\n"))

    def test_a_bad_question_is_shown_in_its_place(self) -> None:
        (self.folder / "game").write_bytes(self.great_war())
        questions = "effect\tplayer\nMax_Rates\t0\nMax_Rate\t900\n"
        faults = self.civrules("query", "effects", "--game", "game", stdin=questions, status=1)
        self.assertIn(':3:1: error: no effect is named "Max_Rate"', faults)
        self.assertIn(":3:10: error: there is no player 900", faults)


if __name__ == "__main__":
    unittest.main()
