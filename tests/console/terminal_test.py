"""The line console at a real terminal: its keys, its signals and its size."""

import contextlib
import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import unittest
from collections.abc import Iterator

from harness import PROGRAM, ProgramTest

PATIENCE = 120
NEW_GAME = ("--seed", "4", "--players", "2", "--size", "24x24", "--save", "game")
CLEAR = b"\x1b[H\x1b[2J"


class Terminal(ProgramTest):
    @contextlib.contextmanager
    def playing(self, *options: str, **variables: str) -> Iterator["subprocess.Popen[bytes]"]:
        self.keyboard, line = pty.openpty()
        self.resize(80, 24)
        with subprocess.Popen(
            [PROGRAM, "play", "--line", *NEW_GAME, *options],
            stdin=line,
            stdout=line,
            stderr=line,
            cwd=self.folder,
            env=self.environment | {"TERM": "xterm", "LC_ALL": "C.UTF-8"} | variables,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        ) as console:
            os.close(line)
            try:
                self.press(b"", rb"Turn 1.*> $")
                yield console
            finally:
                console.kill()
                os.close(self.keyboard)

    def resize(self, columns: int, rows: int) -> None:
        fcntl.ioctl(self.keyboard, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def press(self, keys: bytes, awaited: bytes) -> bytes:
        os.write(self.keyboard, keys)
        shown = b""
        while not re.search(awaited, shown, re.DOTALL):
            self.assertTrue(select.select([self.keyboard], [], [], PATIENCE)[0], shown)
            shown += os.read(self.keyboard, 65536)
        return shown

    def test_ctrl_c_drops_the_line_and_ctrl_d_keeps_the_game(self) -> None:
        with self.playing() as console:
            self.press(b"found Home\r", rb"builds> $")
            self.press(b"surrender", rb"surrender")
            self.press(b"\x03", rb"leaves the game.*> $")
            self.press(b"end\r", rb"Turn 2.*> $")
            self.press(b"\x04", rb"the game is saved")
            self.assertEqual(console.wait(), 0)
        resumed = self.civrules("play", "--game", "game", stdin="cities\n")
        self.assertIn("Turn 2", resumed)
        self.assertIn("1 Home", resumed)

    def test_keys_are_taken_one_by_one_as_soon_as_the_prompt_shows(self) -> None:
        """In line mode, the terminal would swallow a quick Ctrl-D."""
        with self.playing():
            for _ in range(300):
                self.press(b"cities\r", rb"\n.*> $")
                local_modes = termios.tcgetattr(self.keyboard)[3]
                self.assertFalse(local_modes & termios.ICANON)

    def test_disbanding_asks_first(self) -> None:
        with self.playing():
            self.press(b"disband\r", rb"Disband Firebearers u0\? \(yes or no\)> $")
            self.press(b"\r", rb"Firebearers u0> $")
            self.press(b"disband\ryes\r", rb"Firebearers u1> $")

    def test_tab_completes_and_the_arrow_recalls(self) -> None:
        with self.playing():
            self.press(b"hel\tstory h\t\r", rb"Story Hall \(building\).*> $")
            self.press(b"\r", rb"Firebearers u\d+> $")
            self.press(b"\x1b[A\r", rb"Story Hall \(building\)")

    def test_a_resized_window_is_drawn_anew_with_the_line_kept(self) -> None:
        with self.playing():
            self.press(b"fort", rb"fort")
            for rows in (40, 30):
                self.resize(100, rows)
                screen = self.press(b"", rb"Turn 1.*> fort").split(CLEAR)[-1]
                self.assertEqual(screen.count(b"\n"), rows - 1)

    def test_ctrl_c_is_heard_while_letters_are_being_echoed(self) -> None:
        with self.playing():
            for _ in range(20):
                self.press(b"x" * 500, rb"x")
                self.press(b"\x03", rb"leaves the game.*> $")

    def test_no_color_means_none_and_a_rule_brings_no_escape(self) -> None:
        (self.folder / "shout.ruleset").write_text(
            '[effect_shout]\ntype = "Message"\nvalue = "Hark\x1b]0;x\x07\x9b!"\n'
            'reqs = { "type", "name"\n"Event", "City_Built"\n}\n',
            encoding="utf-8",
        )
        with self.playing("--plugin", "shout.ruleset", NO_COLOR="1"):
            screen = self.press(b"found\r", rb"Hark.*> $").split(CLEAR)[-1]
            self.assertNotRegex(screen.decode(), "[\x07\x1b\x9b]")


if __name__ == "__main__":
    unittest.main()
