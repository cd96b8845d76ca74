"""What the tests of saved games share."""

import contextlib
import json
import sqlite3
import subprocess
from collections.abc import Callable, Iterator
from typing import Any

from harness import PROGRAM, ProgramTest
from packed import checksum, pack, unpack

NEW_GAME = ("play", "--seed", "4", "--players", "3", "--size", "24x24")


class SaveTest(ProgramTest):
    def state(self, file: str) -> dict[str, object]:
        return dict(json.loads(self.civrules("info", "--game", file, "--json"))["game"])

    def turn(self, file: str) -> int:
        return int(str(self.state(file)["turn"]))

    @contextlib.contextmanager
    def playing(
        self, file: str, prepare: Callable[[], None] | None = None
    ) -> Iterator["subprocess.Popen[str]"]:
        with subprocess.Popen(
            [PROGRAM, "play", "--game", file],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=self.folder,
            env=self.environment,
            text=True,
            preexec_fn=prepare,
        ) as console:
            yield console

    def type(self, console: "subprocess.Popen[str]", *lines: str) -> str:
        """Gives the answers, on one line."""
        assert console.stdin and console.stdout
        print(*lines, "#done", sep="\n", file=console.stdin, flush=True)
        answers = ""
        while "#done" not in (line := console.stdout.readline()):
            self.assertTrue(line, answers)
            answers += line
        return " ".join(answers.split())

    def crash_after(self, file: str, *lines: str) -> None:
        with self.playing(file) as console:
            self.type(console, *lines)
            console.kill()

    def sql(self, statement: str, *values: object, file: str = "game") -> list[Any]:
        with contextlib.closing(sqlite3.connect(self.folder / file)) as database, database:
            return database.execute(statement, values).fetchall()

    def stored(self) -> Any:
        return unpack(self.sql("SELECT state FROM states WHERE moment = 1")[0][0])

    def store(self, state: object) -> None:
        packed = pack(state)
        self.sql(
            "UPDATE states SET state = ?, checksum = ? WHERE moment = 1", packed, checksum([packed])
        )
