"""A game survives whatever happens to its file."""

import resource
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import PROGRAM
from saving import NEW_GAME, SaveTest


class LostFile(SaveTest):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "games").mkdir()
        self.file = self.folder / "games/mine.civrules"
        self.civrules(*NEW_GAME, "--save", self.file, stdin="found Keep\n")
        self.console = self.enterContext(self.playing(str(self.file)))
        self.addCleanup(self.console.kill)
        self.type(self.console, "end")

    def assert_goes_on_in(self, name: str, notice: str = "") -> None:
        answers = self.type(self.console, "end", "save")
        self.assertIn(notice, answers)
        self.assertIn(name, answers.split("each command, in")[1].replace(" ", ""))
        self.assertIn("in use", self.civrules("info", "--game", name, status=1))
        self.type(self.console, "end")
        self.console.kill()
        self.console.wait()
        self.assertIn("turn 4,", self.civrules("replay", name))
        self.assertIn("founded", self.civrules("play", "--game", name, stdin="messages\n"))

    def test_a_deleted_file_is_written_again(self) -> None:
        self.file.unlink()
        self.assert_goes_on_in("games/mine.civrules", "written again")

    def test_so_is_its_folder(self) -> None:
        shutil.rmtree(self.file.parent)
        self.assert_goes_on_in("games/mine.civrules", "written again")

    def test_even_if_the_player_only_quits(self) -> None:
        self.file.unlink()
        self.assertIn("written again", self.console.communicate("")[0])
        self.assertEqual(self.turn(str(self.file)), 2)

    def test_or_is_told_to_stop(self) -> None:
        self.file.unlink()
        # Only a console that waits for a line takes the signal gently.
        while Path(f"/proc/{self.console.pid}/stat").read_text().split()[2] != "S":
            pass
        self.console.terminate()
        self.console.wait()
        self.assertEqual(self.turn(str(self.file)), 2)

    def test_a_moved_file_is_followed(self) -> None:
        self.file.rename(self.folder / "elsewhere")
        self.assert_goes_on_in("elsewhere", "was moved")
        self.assertEqual(list(self.file.parent.iterdir()), [])

    def test_so_is_a_moved_folder(self) -> None:
        self.file.parent.rename(self.folder / "old")
        self.assert_goes_on_in("old/mine.civrules", "was moved")

    def test_a_touched_file_stays_in_use(self) -> None:
        self.file.touch()
        self.assert_goes_on_in("games/mine.civrules")

    def another_game(self) -> bytes:
        self.civrules("play", "--seed", 9, "--size", "24x24", "--save", "other")
        return (self.folder / "other").read_bytes()

    def test_a_file_that_is_renamed_over_it_is_left_alone(self) -> None:
        other = self.another_game()
        (self.folder / "other").rename(self.file)
        self.assert_goes_on_in("games/mine-recovered-1.civrules", "was replaced")
        self.assertEqual(self.file.read_bytes(), other)

    def test_so_is_one_that_is_copied_over_it(self) -> None:
        other = self.another_game()
        self.file.write_bytes(other)
        self.assert_goes_on_in("games/mine-recovered-1.civrules", "was replaced")
        self.assertEqual(self.file.read_bytes(), other)

    def test_so_is_an_earlier_copy_of_the_same_game(self) -> None:
        earlier = self.file.read_bytes()
        self.type(self.console, "manage all")
        self.file.write_bytes(earlier)
        self.assert_goes_on_in("games/mine-recovered-1.civrules", "was replaced")
        self.assertEqual(self.turn(str(self.file)), 2)

    def test_an_emptied_file_loses_nothing(self) -> None:
        self.file.write_bytes(b"")
        self.assert_goes_on_in("games/mine-recovered-1.civrules", "was replaced")


class NewFile(SaveTest):
    def test_a_kill_while_it_is_written_leaves_no_game_behind(self) -> None:
        self.civrules(*NEW_GAME, stdin="end\n")
        for size in (0, 4096, 100_000):
            # The kernel kills the program at the write that passes the limit.
            killed = subprocess.run(
                [PROGRAM, *NEW_GAME],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                env=self.environment,
                preexec_fn=lambda n=size: resource.setrlimit(resource.RLIMIT_FSIZE, (n, n)),  # type: ignore[misc]
            )
            self.assertNotEqual(killed.returncode, 0)
            self.assertEqual(len(list(self.folder.rglob("*.civrules"))), 1)
        self.assertIn("Turn 2", self.civrules("play", "--resume"))

    def test_a_game_that_cannot_be_saved_does_not_begin(self) -> None:
        (self.folder / ".local").write_text("in the way")
        self.assertIn(".local", self.civrules(*NEW_GAME, status=1))
        self.civrules(*NEW_GAME, "--no-save")


if __name__ == "__main__":
    unittest.main()
