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


def saved_game(program: Path) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [program.resolve(), *NEW_GAME],
            input=COMMANDS.encode(),
            stdout=subprocess.DEVNULL,
            cwd=folder,
            env={"HOME": folder},
            check=True,
        )
        return Path(folder, "game").read_bytes()


if __name__ == "__main__":
    program, output = map(Path, sys.argv[1:])
    if output.exists():
        sys.exit(f"{output} exists; the sample of a released format is never made again")
    output.write_bytes(gzip.compress(saved_game(program), mtime=0))
