"""The seat tokens that `play --connect` keeps."""

import stat
import unittest

from serving import ServiceTest


class KeptTokens(ServiceTest):
    def serve_game(self, *arguments: str) -> None:
        self.serve("--people", "Ann,Bob", *arguments, listen=f"unix:{self.folder}/socket")

    def stop(self) -> None:
        self.service.terminate()
        self.service.wait()

    def test_each_game_at_one_address_keeps_its_own(self) -> None:
        for game in "one", "two", "three":
            self.serve_game("--size", "24x24", "--save", game)
            self.civrules("play", "--connect", self.address, "--name", "Ann")
            self.stop()
        for game, how in ("one", ()), ("two", ("--name", "ann")), ("three", ()), ("one", ()):
            self.serve_game("--game", game)
            self.assertIn("You play Ann", self.civrules("play", "--connect", self.address, *how))
            self.stop()
        # The first is named as it always has been, so that an earlier release's is found.
        files = sorted(self.folder.glob(".local/share/civrules/seats/*/*"))
        self.assertEqual([path.name for path in files], ["ann", "ann.2", "ann.3"])

    def test_they_are_private(self) -> None:
        self.serve_game("--size", "24x24", "--no-save")
        self.civrules("play", "--connect", self.address)
        modes = [stat.filemode(path.stat().st_mode) for path in self.folder.glob(".local/**/*")]
        self.assertEqual(sorted(modes), ["-rw-------"] + ["drwx------"] * 4)


if __name__ == "__main__":
    unittest.main()
