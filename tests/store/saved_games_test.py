"""Our own saved games."""

import contextlib
import json
import os
import pty
import random
import re
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
import unittest
from collections.abc import Callable, Iterator

from harness import PROGRAM, SOURCE, ProgramTest

NEW_GAME = ("play", "--seed", "4", "--players", "3", "--size", "24x24")


class SavedGames(ProgramTest):
    def state(self, file: str) -> dict[str, object]:
        return dict(json.loads(self.civrules("info", "--game", file, "--json"))["game"])

    def turn(self, file: str) -> int:
        return int(str(self.state(file)["turn"]))

    @contextlib.contextmanager
    def playing(
        self, file: str, prepare: Callable[[], None] | None = None
    ) -> Iterator["subprocess.Popen[str]"]:
        with subprocess.Popen(
            [PROGRAM, "play", "--game", file],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=self.folder,
            env=self.environment,
            text=True,
            preexec_fn=prepare,
        ) as console:
            yield console

    def end_turn(self, console: "subprocess.Popen[str]", expected: int) -> None:
        assert console.stdin and console.stdout
        print("end", file=console.stdin, flush=True)
        self.assertTrue(any(f"Turn {expected}" in line for line in console.stdout))

    def alter(self, file: str, statement: str) -> None:
        with contextlib.closing(sqlite3.connect(self.folder / file)) as database, database:
            database.execute(statement)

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
        shutil.copytree(SOURCE / "rulesets/tidings", self.folder / "mine")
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
        hashes = [self.state("game")["state_hash"]]
        self.civrules("play", "--game", "game", "--save", "calm", stdin="\n".join(script))
        with contextlib.closing(sqlite3.connect(self.folder / "calm")) as calm:
            query = "SELECT printf('%016x', state_hash) FROM journal WHERE state_hash NOT NULL"
            hashes += [row[0] for row in calm.execute(query)]
        self.assertEqual(len(set(hashes)), len(script) + 1)

        moments, done = random.Random(1), 0
        for _ in range(kills):
            acknowledged = done + self.kill_during("game", script[done : done + burst], moments)
            done = hashes.index(self.state("game")["state_hash"])
            self.assertIn(done, (acknowledged, acknowledged + 1))
        self.civrules("play", "--game", "game", stdin="\n".join(script[done:]))
        self.assertIn(str(hashes[-1]), self.civrules("replay", "game"))

    def test_commands_since_the_last_state_are_replayed_or_the_user_is_told(self) -> None:
        self.civrules(*NEW_GAME, "--save", "game")
        before = self.state("game")
        with self.playing("game") as console:
            assert console.stdin and console.stdout
            print("found Keep\nhelp #next", file=console.stdin, flush=True)
            self.assertTrue(any("#next" in line for line in console.stdout))
            console.kill()
        self.assertIn(
            "Keep", self.civrules("play", "--game", "game", "--no-save", stdin="cities\n")
        )

        self.alter("game", "UPDATE journal SET state_hash = 1")
        self.assertEqual(self.state("game"), before)
        with self.playing("game") as console:
            self.assertIn("cannot be replayed exactly", console.communicate("")[0])

    def test_a_full_disk_refuses_the_command_and_keeps_the_game(self) -> None:
        self.civrules(*NEW_GAME, "--save", "game")
        room = (self.folder / "game").stat().st_size + 50_000

        def shrink_disk() -> None:
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        with self.playing("game", shrink_disk) as console:
            output = console.communicate("end\n" * 80)[0]
        self.assertIn("nothing is lost", " ".join(output.split()))
        turn = self.turn("game")
        self.assertIn(f"Turn {turn}", output)
        self.assertNotIn(f"Turn {turn + 1}", output)
        self.assertIn(f"Turn {turn + 1}", self.civrules("play", "--game", "game", stdin="end\n"))
        self.civrules("replay", "game")

    def test_a_file_is_never_overwritten(self) -> None:
        (self.folder / "letter").write_text("Dear all")
        self.assertIn("exists", self.civrules(*NEW_GAME, "--save", "letter", status=1))
        self.assertEqual((self.folder / "letter").read_text(), "Dear all")

    def test_a_foreign_newer_damaged_or_busy_file_is_refused_untouched(self) -> None:
        self.alter("foreign", "CREATE TABLE recipes (name)")
        self.assert_refused_untouched("foreign", "not a saved game")

        self.civrules(*NEW_GAME, "--save", "game")
        for name, change, reason in (
            ("newer", "PRAGMA user_version = 999", "newer"),
            ("state", "UPDATE states SET state = substr(state, 9)", "damaged"),
            ("rules", "UPDATE files SET content = ''", "damaged"),
        ):
            shutil.copy(self.folder / "game", self.folder / name)
            self.alter(name, change)
            self.assert_refused_untouched(name, reason)
        (self.folder / "cut").write_bytes((self.folder / "game").read_bytes()[:20_000])
        self.assert_refused_untouched("cut", "damaged")

        with self.playing("game") as console:
            self.end_turn(console, 2)
            self.assert_refused_untouched("game", "in use")
            console.communicate("")


if __name__ == "__main__":
    unittest.main()
