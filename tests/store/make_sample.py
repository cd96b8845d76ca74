"""Makes the sample of a format of saved game, which every later release must open.

Usage: make_sample.py PROGRAM OUTPUT
"""

import gzip
import subprocess
import sys
import tempfile
from pathlib import Path

NEW_GAME = ("play", "--seed", "4", "--players", "3", "--size", "24x24", "--save", "game")
COMMANDS = (
    "found Keep\nmanage all\ngovernor all food\ngovernor Keep shields\nsay Hail\n" + "end\n" * 20
)
SCRIPT = """
turns = {count = 0}
function count_turn() turns.count = turns.count + 1 end
signal.connect("turn_begin", "count_turn")
"""


def saved_game(program: Path) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "counter").mkdir()
        Path(folder, "counter/script.lua").write_text(SCRIPT)
        subprocess.run(
            [program.resolve(), *NEW_GAME, "--plugin", "./counter"],
            input=COMMANDS.encode(),
            stdout=subprocess.DEVNULL,
            cwd=folder,
            # A save holds its rules, and none of an installed Freeciv's files may get into it.
            env={"HOME": folder, "FREECIV_DATA_PATH": folder},
            check=True,
        )
        return Path(folder, "game").read_bytes()


if __name__ == "__main__":
    program, output = map(Path, sys.argv[1:])
    if output.exists():
        sys.exit(f"{output} exists; the sample of a released format is never made again")
    output.write_bytes(gzip.compress(saved_game(program), mtime=0))
