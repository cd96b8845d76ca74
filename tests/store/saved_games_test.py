"""Our own saved games."""

import gzip
import os
import pty
import random
import re
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import stock_server
from harness import PROGRAM, SOURCE, copy_folder
from saving import NEW_GAME, SaveTest


class SavedGames(SaveTest):
    def assert_refused_untouched(self, file: str, reason: str) -> None:
        before = (self.folder / file).read_bytes()
        self.assertIn(reason, self.civrules("play", "--game", file, status=1))
        self.assertEqual((self.folder / file).read_bytes(), before)

    def test_stopping_at_any_turn_leaves_the_rest_of_the_game_alike(self) -> None:
        self.civrules(*NEW_GAME, "--save", "whole", stdin="found\n" + "end\n" * 30)
        self.civrules(*NEW_GAME, "--save", "parts", stdin="found\n")
        for _ in range(30):
            self.civrules("play", "--game", "parts", stdin="end\n")
        self.assertEqual(self.state("parts"), self.state("whole"))
        self.assertEqual(self.turn("parts"), 31)
        self.assertIn(str(self.state("whole")["state_hash"]), self.civrules("replay", "parts"))

    def test_so_does_stopping_a_hasty_game_of_computer_players_with_plugins(self) -> None:
        haste = ("sciencebox=25", "shieldbox=25", "foodbox=30", "barbarians=HORDES", "onsetbarbs=9")
        options = ["--seed=5", "--players=4", "--size=24x24", "--plugin=tidings"]
        options += [f"--set={setting}" for setting in haste]
        end = '{"jsonrpc": "2.0", "method": "game.edit", "params": ["end"]}\n'
        self.civrules("serve", "--stdio", *options, "--save", "whole", stdin=end * 50)
        self.civrules("serve", "--stdio", *options, "--save", "parts")
        for _ in range(50):
            self.civrules("serve", "--stdio", "--game", "parts", stdin=end)
        self.assertGreater(self.turn("whole"), 25)
        self.assertEqual(self.state("parts"), self.state("whole"))
        self.assertEqual(self.civrules("replay", "parts"), self.civrules("replay", "whole"))
        self.assertIn("lead to the saved state", self.civrules("replay", "--game", "parts"))

    def test_hearth_takes_nothing_from_an_installed_freeciv(self) -> None:
        (self.folder / "freeciv/default").mkdir(parents=True)
        self.civrules(*NEW_GAME, "--data", "freeciv", "--save", "without", stdin="end\n")
        (self.folder / "freeciv/default/default.lua").write_text("borrowed = true")
        self.civrules(*NEW_GAME, "--data", "freeciv", "--save", "with", stdin="end\n")
        self.assertEqual(self.state("with"), self.state("without"))
        self.assertNotIn(b"borrowed", (self.folder / "with").read_bytes())

    def test_a_game_is_kept_unasked_and_resumed(self) -> None:
        self.assertIn("no saved game", self.civrules("play", "--resume", status=1))
        self.civrules(*NEW_GAME, stdin="end\nend\n")
        self.assertIn("Turn 3", self.civrules("play", "--resume"))

    def test_a_player_at_a_terminal_is_offered_the_last_game(self) -> None:
        self.civrules(*NEW_GAME, stdin="end\nend\n")
        for answer, turn in ((b"\n", b"Turn 3"), (b"what\nn\n", b"Turn 1")):
            keyboard, line = pty.openpty()
            with (
                open(keyboard, "r+b", buffering=0) as terminal,
                subprocess.Popen(
                    [PROGRAM, "play"], stdin=line, stdout=line, stderr=line, env=self.environment
                ) as console,
            ):
                os.close(line)
                terminal.write(answer)
                shown = b""
                while not re.search(rb"Turn \d\D", shown):
                    shown += terminal.read(4096)
                console.kill()
            self.assertIn(b"your last game (Hearth, turn 3)?", shown)
            self.assertIn(turn, shown)

    def test_a_game_outlives_its_rules_files(self) -> None:
        copy_folder(SOURCE / "rulesets/tidings", self.folder / "mine")
        self.civrules(*NEW_GAME, "--plugin", "./mine", "--save", "game", stdin="end\n")
        shutil.rmtree(self.folder / "mine")
        self.assertIn("tidings", self.civrules("info", "--game", "game"))

    def kill_during(self, file: str, lines: list[str], moments: random.Random) -> int:
        """Gives how many of the lines were answered."""
        with self.playing(file) as console:
            assert console.stdin and console.stdout
            print(*(f"{line} #typed" for line in lines), sep="\n", file=console.stdin, flush=True)
            output = ""
            # Now and then the kill comes while the game is being opened.
            if moments.random() < 0.9:
                output = next(line for line in console.stdout if "#typed" in line)
            time.sleep(moments.random() ** 2 / 50)
            console.kill()
            output += console.stdout.read()
        # The console echoes a line, and all that follows is its answer.
        return sum(bool(answer) for answer in output.split("#typed\n")[1:])

    def test_a_hundred_kills_lose_nothing_that_was_acknowledged(self) -> None:
        kills, burst = 100, 4
        script = ["found"] + [
            "end" if number % 10 == 0 else f"set Ann gold {number * 50}"
            for number in range(kills * burst)
        ]
        self.civrules(*NEW_GAME, "--name", "Ann", "--save", "game")
        self.civrules("play", "--game", "game", "--save", "calm", stdin="\n".join(script))

        moments, done = random.Random(1), 0
        for _ in range(kills):
            acknowledged = done + self.kill_during("game", script[done : done + burst], moments)
            self.assertEqual(self.run_civrules("info", "--game", "game").stderr, "")
            # Each line is one command, Ann's or the operator's.
            [(done,)] = self.sql("SELECT count(*) FROM journal WHERE actor IS NULL OR actor = 0")
            self.assertIn(done, (acknowledged, acknowledged + 1))
        self.civrules("play", "--game", "game", stdin="\n".join(script[done:]))
        self.assertEqual(self.state("game"), self.state("calm"))
        self.assertEqual(self.civrules("replay", "game"), self.civrules("replay", "calm"))

    def test_commands_since_the_last_state_are_replayed(self) -> None:
        self.civrules(*NEW_GAME, "--save", "game")
        self.crash_after("game", "found Keep")
        done = self.run_civrules("play", "--game", "game", stdin="cities\n")
        self.assertIn("Keep", done.stdout)
        self.assertEqual(done.stderr, "")

    def test_under_other_mechanics_too_and_those_now_refused_are_listed(self) -> None:
        self.civrules(*NEW_GAME, "--name", "Ann", "--save", "game", stdin="found Keep\nend\n")
        self.crash_after("game", "set Ann gold 900", "buy Keep", "rename Keep Hold")
        # As if prices had risen.
        self.sql("UPDATE journal SET command = 'set Ann gold 1' WHERE command LIKE '%gold 900'")
        done = self.run_civrules("play", "--game", "game", stdin="cities\n")
        self.assertIn("replayed its last 3 commands", done.stderr)
        self.assertRegex(done.stderr, '"buy .*" of turn 2 is refused now: .*gold')
        self.assertIn("Hold", done.stdout)
        self.assertIn("is refused now", self.civrules("play", "--game", "game", stdin="messages\n"))

    def test_a_command_that_is_accepted_but_turns_out_otherwise_is_noticed(self) -> None:
        self.civrules(*NEW_GAME, "--name", "Ann", "--save", "base", stdin="found Keep\nend\n")
        for line, old, new in (
            ("set Ann gold 900", "900", "901"),
            ("rename Keep Hold", "Hold", "Fort"),
        ):
            with self.subTest(line):
                shutil.copy(self.folder / "base", self.folder / "game")
                self.crash_after("game", line, "set Ann gold 5")
                self.assertEqual(self.run_civrules("info", "--game", "game").stderr, "")
                self.sql("UPDATE journal SET command = replace(command, ?, ?)", old, new)
                self.assertIn("differs", self.run_civrules("info", "--game", "game").stderr)
                self.assertRegex(self.civrules("replay", "game", status=1), f"after .*{new}")

    def test_a_hash_of_the_whole_state_is_checked_within_a_turn_too(self) -> None:
        """Older files have one after each command."""
        self.civrules(*NEW_GAME, "--save", "game")
        self.crash_after("game", "tile 3,3 Meadow")
        whole = bytes.fromhex(str(self.state("game")["state_hash"]))
        self.sql("UPDATE journal SET state_hash = ?", int.from_bytes(whole, signed=True))
        self.assertEqual(self.run_civrules("info", "--game", "game").stderr, "")
        self.civrules("replay", "game")
        self.sql("UPDATE journal SET command = replace(command, '3,3', '3,4')")
        self.assertIn("differs", self.run_civrules("info", "--game", "game").stderr)
        self.assertIn("differs", self.civrules("replay", "game", status=1))

    def test_a_command_is_listed_that_something_unseen_now_stops(self) -> None:
        land = "".join(f"tile {x},15 Meadow\n" for x in range(15, 21))
        scene = land + "city Foe @p1 20,15\nunit far @p0 Firebearers 16,15\nend\n"
        self.civrules(*NEW_GAME, "--set=citymindist=2", "--save", "game", stdin=scene)
        self.crash_after("game", "setting citymindist 1", "found far Mine")
        self.sql("UPDATE journal SET command = 'setting citymindist 5' WHERE command LIKE 'setti%'")
        self.assertRegex(self.run_civrules("info", "--game", "game").stderr, "found.*too near")

    def test_a_treaty_about_a_city_that_is_gone_is_replayed(self) -> None:
        scene = "".join(f"tile {x},17 Meadow\n" for x in range(9, 13))
        scene += "city Foe @p1 11,17 1\nunit spy @p0 Envoy 9,17\nmove spy 10,17\ndisband spy\n"
        scene += "unit raider @p2 Axehands 12,17\nrelation @p1 @p2 war\n"
        self.civrules(*NEW_GAME, "--set=diplomacy=ALL", "--save", "game", stdin=scene)
        raid = '{"jsonrpc": "2.0", "method": "game.edit", "params": ["move raider 11,17"]}\n'
        self.civrules("serve", "--stdio", "--game", "game", stdin=raid)
        self.assertNotIn("Foe", self.civrules("query", "cities", "--game", "game"))
        self.crash_after("game", "propose @p1 peace ask city Foe")
        self.assertIn("@c", self.sql("SELECT command FROM journal")[-1][0])
        self.civrules("replay", "game")

    def test_news_outlives_a_crash_and_goes_with_a_copy(self) -> None:
        self.civrules(*NEW_GAME, "--save", "game")
        self.crash_after("game", "found Keep", "end 12")
        calm = self.civrules(*NEW_GAME, "--no-save", stdin="found Keep\nend 12\nmessages\n")
        self.assertIn("founded", calm.split("Turn News")[1])
        self.civrules("play", "--game", "game", "--save", "copy")
        for file in ("game", "copy"):
            again = self.civrules("play", "--game", file, stdin="messages\n")
            self.assertEqual(again.split("Turn News")[1], calm.split("Turn News")[1])
        self.assertNotIn("founded", self.civrules("play", "--game", "game"))

    def test_news_that_was_shown_before_a_crash_is_not_shown_again(self) -> None:
        self.civrules(*NEW_GAME, "--save", "game")
        with self.playing("game") as console:
            self.assertIn("founded", self.type(console, "found Keep"))
            console.kill()
        self.assertNotIn("founded", self.civrules("play", "--game", "game"))

    def test_manage_and_settle_outlive_a_crash(self) -> None:
        orders = (
            "found Keep",
            "manage all",
            "unit far Ann Firebearers 3,3",
            "select far",
            "settle",
        )
        script = "\n".join(orders) + "\nend" * 15
        self.civrules(*NEW_GAME, "--name", "Ann", "--save", "whole", stdin=script)
        self.civrules(*NEW_GAME, "--name", "Ann", "--save", "parts")
        for lines in (orders, *[["end"]] * 15):
            self.crash_after("parts", *lines)
        self.assertEqual(self.state("parts"), self.state("whole"))
        given = self.sql("SELECT command FROM journal WHERE actor = 0", file="parts")
        verbs = [command.split()[0] for (command,) in given]
        self.assertEqual(verbs.count("found"), 2)
        self.assertIn("build", verbs)

    def test_a_save_says_nothing_of_where_its_rules_were(self) -> None:
        mods = self.folder / "secret/mods"
        copy_folder(SOURCE / "rulesets/tidings", mods / "tidings")
        copy_folder(SOURCE / "rulesets/hearth", mods / "mine")
        (mods / "one.ruleset").write_text('*include "mods/two.txt"\n')
        (mods / "two.txt").write_text("")
        tiny = Path(self.enterContext(tempfile.TemporaryDirectory()), "tiny.ruleset")
        tiny.write_text("")
        for options in (
            (),
            ("--ruleset", "classic", "--plugin", "tidings"),
            ("--ruleset", mods / "mine", "--plugin", mods / "tidings/plugin.ini"),
            ("--ruleset", mods / "mine/Discoveries/..", "--plugin", f"{mods}//tidings/"),
            ("--data", mods, "--ruleset", "mine", "--plugin", "tidings"),
            ("--plugin", mods / "one.ruleset"),
            ("--plugin", "../" * len(self.folder.parents) + str(tiny).lstrip("/")),
            ("--plugin", "secret/mods/tidings", "--plugin", mods / "tidings"),
        ):
            with self.subTest(options):
                if "classic" in options:
                    stock_server.require("3.0")
                (self.folder / "game").unlink(missing_ok=True)
                self.civrules(*NEW_GAME, *options, "--save", "game", stdin="end\n")
                saved = (self.folder / "game").read_bytes()
                for private in (self.folder.name, SOURCE, "/usr/share"):
                    self.assertNotIn(str(private).encode(), saved)
                self.assertEqual(self.sql("SELECT path FROM files WHERE path LIKE '/%'"), [])
                self.civrules("replay", "game")

    def test_looking_at_a_game_changes_nothing(self) -> None:
        sample = gzip.decompress((SOURCE / "tests/store/format-1.civrules.gz").read_bytes())
        (self.folder / "game").write_bytes(sample)
        for arguments in (
            ("info",),
            ("query", "cities"),
            ("simulate", "--turns", 2),
            ("play", "--no-save"),
            ("play", "--save", "copy"),
        ):
            self.civrules(*arguments, "--game", "game")
            self.assertEqual((self.folder / "game").read_bytes(), sample)

    def test_a_file_is_never_overwritten(self) -> None:
        (self.folder / "letter").write_text("Dear all")
        self.assertIn("exists", self.civrules(*NEW_GAME, "--save", "letter", status=1))
        self.assertEqual((self.folder / "letter").read_text(), "Dear all")

    def test_a_foreign_newer_damaged_or_busy_file_is_refused_untouched(self) -> None:
        self.sql("CREATE TABLE recipes (name)", file="foreign")
        self.assert_refused_untouched("foreign", "not a saved game")

        self.civrules(*NEW_GAME, "--save", "game")
        for name, change, reason in (
            ("newer", "PRAGMA user_version = 999", "newer"),
            ("state", "UPDATE states SET state = substr(state, 9)", "damaged"),
            ("rules", "UPDATE files SET content = ''", "damaged"),
        ):
            shutil.copy(self.folder / "game", self.folder / name)
            self.sql(change, file=name)
            self.assert_refused_untouched(name, reason)
        (self.folder / "cut").write_bytes((self.folder / "game").read_bytes()[:20_000])
        self.assert_refused_untouched("cut", "damaged")

        with self.playing("game") as console:
            self.type(console, "end")
            self.assert_refused_untouched("game", "in use by another program. [save-in-use]")
            console.communicate("")


if __name__ == "__main__":
    unittest.main()
