"""Plays the commands of each recorded game again, and expects the console to say the same.

A recording is the `civrules play` line, the session as the console printed it, and the hash of the
state at the end. `make playthroughs` records them anew, so that their diff shows what a change did.
"""

import os
import re
import unittest

import stock_server
from harness import SOURCE, ProgramTest

PROMPT = re.compile(r"^(?:.* u\d+)?> (.*)$", re.MULTILINE)


class Playthrough(ProgramTest):
    maxDiff = None

    def play_again(self, name: str) -> None:
        path = SOURCE / "tests" / "playthrough" / f"{name}.txt"
        recorded = path.read_text()
        heading = recorded.splitlines()[0]
        commands = "".join(f"{command}\n" for command in PROMPT.findall(recorded))
        session = self.civrules(*heading.split()[2:], "--save", "game", stdin=commands)
        played = f"{heading}\n{session}$ civrules replay game\n{self.civrules('replay', 'game')}"
        if os.environ.get("RECORD"):
            path.write_text(played)
        else:
            self.assertEqual(recorded, played)

    def test_hearth(self) -> None:
        self.play_again("hearth")

    @unittest.skipUnless(stock_server.is_installed(), "Freeciv is not installed")
    def test_classic(self) -> None:
        self.play_again("classic")


if __name__ == "__main__":
    unittest.main()
