"""Makes the sample of a format of saved game, which every later release must open.

Usage: make_sample.py PROGRAM SOURCE_FOLDER OUTPUT
"""

import gzip
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

NEW_GAME = ("play", "--seed", "4", "--players", "3", "--size", "24x24", "--save", "game")
COMMANDS = "found Keep\n" + "end\n" * 20


def saved_game(program: Path, source: Path) -> bytes:
    # A save notes where its rules were, so they are first put in a place that says nothing.
    with tempfile.TemporaryDirectory() as folder:
        prefix = Path(folder)
        for part in ("rulesets", "data"):
            shutil.copytree(source / part, prefix / "share/civrules" / part)
        (prefix / "bin").mkdir()
        subprocess.run(
            [shutil.copy(program, prefix / "bin/civrules"), *NEW_GAME],
            input=COMMANDS.encode(),
            stdout=subprocess.DEVNULL,
            cwd=prefix,
            env={"HOME": folder},
            check=True,
        )
        return (prefix / "game").read_bytes()


if __name__ == "__main__":
    program, source, output = map(Path, sys.argv[1:])
    if output.exists():
        sys.exit(f"{output} exists; the sample of a released format is never made again")
    output.write_bytes(gzip.compress(saved_game(program, source), mtime=0))
