"""A real terminal for the full screen: tmux, on a socket of the test's own."""

import os
import re
import shlex
import signal
import string
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from harness import PROGRAM, SOURCE, ProgramTest

# Only so that a failing test ends.
PATIENCE = 60
SCREENS = SOURCE / "tests/console/screens"
ATTRIBUTES = {1: "bold", 2: "dim", 4: "underline", 7: "reverse"}


def apply_codes(style: dict[str, str], sequence: str) -> None:
    codes = [int(code or 0) for code in sequence.split(";")]
    while codes:
        code = codes.pop(0)
        side = "fg" if code < 40 else "bg"
        if code == 0:
            style.clear()
        elif code in ATTRIBUTES:
            style[ATTRIBUTES[code]] = ATTRIBUTES[code]
        elif code in (38, 48):
            style[side] = f"{side}{codes[1]}"
            del codes[:2]
        elif code in (39, 49):
            style.pop(side, None)
        else:
            style[side] = f"{side}{code % 10}"


def with_styles_apart(captured: str) -> str:
    """The text; then the same grid with a letter for each cell's style; then what those are."""
    letters = iter(string.ascii_letters + string.digits + "".join(map(chr, range(0xC0, 0x180))))
    names = {"": " "}
    style: dict[str, str] = {}
    texts, grids = [], []
    for line in captured.splitlines():
        text = grid = ""
        for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if not character:
                apply_codes(style, codes)
                continue
            # How a space is drawn without a background depends on the terminal's description.
            shows = character != " " or "reverse" in style
            name = " ".join(sorted(part for key, part in style.items() if shows or key == "bg"))
            if name not in names:
                names[name] = next(letters)
            text += character
            grid += names[name]
        texts.append(text.rstrip())
        grids.append(grid.rstrip())
    key = [f"{letter} {name}" for name, letter in names.items() if name]
    return "\n".join([*texts, "== styles", *grids, "== key", *key, ""])


class Terminal:
    def __init__(self, test: ProgramTest, name: str, size: str, variables: dict[str, str]) -> None:
        self.test = test
        self.socket = test.folder / f"{name}.tmux"
        columns, rows = size.split("x")
        settings = {"TERM": "tmux-256color", "LC_ALL": "C.UTF-8", "PS1": "shell> "} | variables
        settings["HISTFILE"] = "/dev/null"
        shell = ["env", *(f"{key}={value}" for key, value in settings.items()), "bash", "--norc"]
        self.tmux("-f", "/dev/null", "start-server", ";", "set", "-g", "status", "off", ";",
                  "new-session", "-d", "-x", columns, "-y", rows, *shell)  # fmt: skip
        test.addCleanup(self.close)
        self.wait_for("shell>")

    def close(self) -> None:
        """Kills the program first, or it would save its game while the folder is being removed."""
        stat = Path(f"/proc/{self.flag('pane_pid')}/stat").read_text().rpartition(")")[2].split()
        if (foreground := int(stat[5])) != int(stat[2]):
            os.killpg(foreground, signal.SIGKILL)
        self.tmux("kill-server")

    def tmux(self, *arguments: str) -> str:
        return subprocess.run(
            ["tmux", "-u", "-S", self.socket, *arguments],
            capture_output=True,
            check=True,
            cwd=self.test.folder,
            env=self.test.environment | {"PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8"},
            encoding="utf-8",
        ).stdout

    def play(self, *arguments: object) -> "Terminal":
        """Starts the program as a job of the shell. The file `pid` gets its process id."""
        command = shlex.join([PROGRAM, "play", *map(str, arguments)])
        self.type(f"""stty -g >before; sh -c 'echo $$ >pid; exec "$@"' sh {command}""")
        return self.wait_for("Turn ")

    def press(self, keys: str) -> "Terminal":
        """Keys by tmux's names, with spaces between them."""
        self.tmux("send-keys", "--", *keys.split())
        return self

    def send(self, text: str) -> "Terminal":
        self.tmux("send-keys", "-H", *(f"{byte:x}" for byte in text.encode()))
        return self

    def type(self, line: str) -> "Terminal":
        return self.send(line + "\r")

    def click(self, at: tuple[int, int], end: tuple[int, int] | None = None) -> "Terminal":
        """As xterm reports it."""
        (x, y), (end_x, end_y) = at, end or at
        return self.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{end_x + 1};{end_y + 1}m")

    def text(self) -> str:
        return self.tmux("capture-pane", "-p")

    def styled(self) -> str:
        return with_styles_apart(self.tmux("capture-pane", "-p", "-e", "-N"))

    def flag(self, name: str) -> str:
        return self.tmux("display-message", "-p", f"#{{{name}}}").strip()

    def place_of(self, text: str) -> tuple[int, int]:
        """The leftmost, which is on the map if any is."""
        lines = self.wait_for(text).text().splitlines()
        return min((line.index(text), y) for y, line in enumerate(lines) if text in line)

    def wait_until(self, condition: Callable[[], bool]) -> bool:
        deadline = time.monotonic() + PATIENCE
        while not (holds := condition()) and time.monotonic() < deadline:
            time.sleep(0.02)
        return holds

    def wait_for(self, text: str) -> "Terminal":
        if not self.wait_until(lambda: text in self.text()):
            self.test.fail(f"{text!r} is not on the screen:\n{self.text()}")
        return self

    def compare(self, name: str) -> None:
        """Holds the screen against a recorded one. `make screens` records them anew."""
        path = SCREENS / f"{name}.txt"
        if os.environ.get("RECORD"):
            time.sleep(0.5)
            path.write_text(self.styled(), encoding="utf-8")
        expected = path.read_text(encoding="utf-8")
        self.wait_until(lambda: self.styled() == expected)
        self.test.assertEqual(self.styled(), expected, f"{name}; if it is meant, run: make screens")


class ScreenTest(ProgramTest):
    maxDiff = None

    def terminal(self, size: str = "80x24", **variables: str) -> Terminal:
        self.terminals = getattr(self, "terminals", 0) + 1
        return Terminal(self, str(self.terminals), size, variables)
