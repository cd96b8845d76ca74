"""Times how long `civrules play` takes to answer a key, on a pseudo-terminal of 160x50."""

import contextlib
import fcntl
import os
import pty
import select
import shutil
import struct
import subprocess
import termios
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

# An answer is over when nothing more has come for this many seconds.
SILENCE = 0.06
ESCAPE, UP, DOWN, RIGHT, MAP = "\x1b", "\x1bOA", "\x1bOB", "\x1bOC", "\x1bOP"
# Each of these changes the screen: a cursor with its path, the zooms, and every screen.
LOOKING = [
    *("g", *["\t"] * 8, UP, UP, RIGHT, DOWN, ESCAPE, "-", "-", "+", "+"),
    *("C", DOWN, RIGHT, "\r", RIGHT, "p", DOWN, ESCAPE, "A", RIGHT, "T", RIGHT),
    *("$", "N", "H", RIGHT, "W", "L", DOWN, MAP, "?", ESCAPE, "/", "t", ESCAPE),
]
# Each wakes a unit and gives it an order, which is on the disk before it is answered.
ORDERING = [key for row in range(12) for key in ("A", *[DOWN] * row, "\r", "s")]
# The same for all the units of one type at once.
ORDERING += ["A", "X", "\r", "s"]


def late_game(program: Path, data: Path, players: int, turns: int, path: Path) -> None:
    """The first seat is played by the computer until then."""
    options = ["--data", data, "--ruleset=classic", "--size=64x64", "--level=hard", "--seed=1"]
    command = [program, "play", *options, f"--players={players}", "--name=Me", "--save", path]
    lines = f"control Me hard\nend {turns}\ncontrol Me human\nmanage all\n"
    subprocess.run(command, input=lines, stdout=subprocess.DEVNULL, text=True, check=True)


@contextlib.contextmanager
def playing(program: Path, game: Path, *options: str) -> Iterator[Callable[[str], float]]:
    """Gives a function that presses a key, and returns the milliseconds to its last output."""
    copy = shutil.copy(game, game.with_suffix(".copy"))
    keyboard, line = pty.openpty()
    fcntl.ioctl(keyboard, termios.TIOCSWINSZ, struct.pack("4H", 50, 160, 0, 0))

    def press(key: str) -> float:
        start = last = time.perf_counter()
        os.write(keyboard, key.encode())
        while select.select([keyboard], [], [], SILENCE if last > start else 10)[0]:
            os.read(keyboard, 1 << 16)
            last = time.perf_counter()
        if last == start:
            raise RuntimeError(f"the key {key!r} got no answer")
        return 1000 * (last - start)

    with subprocess.Popen(
        [program, "play", "--game", copy, *options],
        stdin=line,
        stdout=line,
        stderr=line,
        # libedit passes a signal on to its whole process group.
        start_new_session=True,
        env={"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "HOME": str(game.parent)},
    ) as player:
        try:
            press("")
            while select.select([keyboard], [], [], 1)[0]:
                press("")
            yield press
        finally:
            player.terminate()
    os.close(line)
    os.close(keyboard)


def time_keys(program: Path, game: Path, rounds: int) -> Sequence[float]:
    with playing(program, game) as press:
        return [press(key) for key in (*LOOKING * rounds, *ORDERING)]


def time_lines(program: Path, game: Path, rounds: int) -> Sequence[float]:
    lines = ("map e", "map w", "world", "cities", "city", "units", "techs", "players", "messages")
    with playing(program, game, "--line") as press:
        return [press(line + "\r") for line in lines * rounds]
