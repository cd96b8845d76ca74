"""A command that cannot be written is refused, and the game goes on as if it had not been given."""

import random
import resource
import signal
import subprocess
import unittest

from saving import NEW_GAME, SaveTest

REFUSAL = "nothing is lost"
REPORTS = ("cities", "units", "players", "map", "messages")
TABLES = ("journal", "fired", "news", "seats", "states")


def fail_at_the_size_limit() -> None:
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)


def limit_file_size(console: "subprocess.Popen[str]", size: int | None) -> None:
    hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
    resource.prlimit(console.pid, resource.RLIMIT_FSIZE, (hard if size is None else size, hard))


class FullDisk(SaveTest):
    def start_games(self) -> None:
        """Makes "game", and "calm" to be played alike on a disk with room."""
        for file in ("game", "calm"):
            self.civrules(*NEW_GAME, "--name", "Ann", "--plugin", "tidings", "--save", file)

    def assert_played_as_calmly(self, script: list[str]) -> None:
        self.civrules("play", "--game", "calm", stdin="\n".join(script))
        for table in TABLES:
            query = f"SELECT * FROM {table}"
            self.assertEqual(self.sql(query), self.sql(query, file="calm"), table)
        self.assertEqual(self.civrules("replay", "game"), self.civrules("replay", "calm"))

    def test_commands_within_a_turn_and_its_end_are_undone_one_after_another(self) -> None:
        self.start_games()
        saved = ["found Keep", "end 3", "set Ann gold 900", "rename Keep Hold"]
        refused = ["buy Hold", "rename Hold Lost", "end", "end"]
        with self.playing("game", fail_at_the_size_limit) as console:
            self.type(console, *saved)
            before = self.type(console, *REPORTS)
            limit_file_size(console, 0)
            for line in refused:
                self.assertIn(REFUSAL, self.type(console, line))
                self.assertEqual(self.type(console, *REPORTS), before)
            limit_file_size(console, None)
            console.communicate("buy Hold\nend 5\n")
        self.assert_played_as_calmly([*saved, "buy Hold", "end 5"])

    def test_a_write_may_fail_at_any_point(self) -> None:
        self.start_games()
        script = ["found Keep"]
        for turn in range(20):
            script += [f"set Ann gold {turn}", f"rename @c0 Keep{turn}", "end"]
        chance, refusals = random.Random(1), 0
        with self.playing("game", fail_at_the_size_limit) as console:
            self.type(console, "units")
            for line in script:
                # The limit falls within SQLite's own journal or within the file.
                size = (self.folder / "game").stat().st_size
                limit_file_size(console, int(chance.random() ** 3 * 2 * size))
                answer = self.type(console, line)
                limit_file_size(console, None)
                if REFUSAL in answer:
                    refusals += 1
                    self.assertNotIn(REFUSAL, self.type(console, line))
            console.communicate("")
        self.assertIn(refusals, range(10, len(script)))
        self.assert_played_as_calmly(script)

    def test_a_game_that_outgrows_the_disk_stops_at_its_last_saved_turn(self) -> None:
        self.civrules(*NEW_GAME, "--save", "game")
        room = (self.folder / "game").stat().st_size + 50_000
        with self.playing("game", fail_at_the_size_limit) as console:
            limit_file_size(console, room)
            output = console.communicate("end\n" * 80)[0]
        self.assertIn(REFUSAL, " ".join(output.split()))
        turn = self.turn("game")
        self.assertIn(f"Turn {turn}", output)
        self.assertNotIn(f"Turn {turn + 1}", output)
        self.assertIn(f"Turn {turn + 1}", self.civrules("play", "--game", "game", stdin="end\n"))
        self.civrules("replay", "game")


if __name__ == "__main__":
    unittest.main()
