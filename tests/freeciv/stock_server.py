"""Drives freeciv-server 3.0, 3.1 or 3.2, the reference for tests and benchmarks.

A server runs in a throw-away home folder, listens on loopback only, announces nothing, and runs as
'nobody' when started by root.
"""

from __future__ import annotations

import contextlib
import os
import pwd
import re
import shutil
import socket
import subprocess
import tempfile
import threading
import time
import unittest
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

VERSIONS = ("3.0", "3.1", "3.2")
_SYSTEM_DATA = Path("/usr/share/games/freeciv")


@dataclass(frozen=True)
class Installation:
    program: Path
    data: Path


def find(version: str) -> Installation | None:
    """The system's Freeciv if it is of this version, or else the one of contrib/fetch-freeciv."""
    program = shutil.which("freeciv-server", path=f"{os.environ.get('PATH', '')}:/usr/games")
    rules = _SYSTEM_DATA / "classic/game.ruleset"
    if program and rules.is_file() and f"+Freeciv-{version}-ruleset" in rules.read_text("utf-8"):
        return Installation(Path(program), _SYSTEM_DATA)
    servers = os.environ.get("CIVRULES_FREECIV_SERVERS")
    if servers and (folder := Path(servers, version).absolute()).is_dir():
        return Installation(folder / "freeciv-server", folder / "data")
    return None


def require(version: str) -> Installation:
    """Skips the running test if that version is missing."""
    found = find(version)
    if found is None:
        raise unittest.SkipTest(f"Freeciv {version} is missing: see contrib/fetch-freeciv")
    return found


def is_installed(version: str = "3.0") -> bool:
    return find(version) is not None


DATA = require("3.0").data if is_installed() else _SYSTEM_DATA
"""The data of 3.0."""

_DONE = "@@done"
_PRINTED = "@@out "
_LUA_WRAPPER = """
function print(...)
  local cells = table.pack(...)
  for i = 1, cells.n do cells[i] = tostring(cells[i]) end
  log.normal("%s", "{printed}" .. table.concat(cells, "\\t"))
end
assert(load("{code}", "=script"))()
log.normal("@@ok")
"""


class ServerError(Exception):
    """The server refused something, stopped, or ran out of time."""


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@dataclass(frozen=True)
class FinishedGame:
    save: bytes
    cpu_seconds: float


class StockServer:
    """One server process, driven through its console. Use it in a `with` statement."""

    def __init__(
        self,
        ruleset: Path | None = None,
        save: Path | None = None,
        timeout: float = 900,
        version: str = "3.0",
    ) -> None:
        self._installation = require(version)
        self.errors: list[str] = []
        """What the server has logged as an error so far."""
        self.home = Path(tempfile.mkdtemp(prefix="stock-freeciv-"))
        self._process = self._spawn(self._lay_out_home(ruleset, save))
        self._watchdog = threading.Timer(timeout, self._process.kill)
        self._watchdog.start()
        try:
            self._check_start(ruleset)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> StockServer:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._watchdog.cancel()
        self._process.kill()
        self._process.communicate()
        shutil.rmtree(self.home, ignore_errors=True)

    def console(self, *commands: str) -> list[str]:
        """Runs console commands to their end, and returns their output."""
        self.send(*commands, f"lua cmd log.normal('{_DONE}')")
        output: list[str] = []
        for line in self.lines():
            if line == _DONE:
                return output
            output.append(line)
        raise self._failure("the server stopped")

    def lua(self, code: str) -> list[str]:
        """Runs Lua text, and returns the lines that it printed."""
        escaped = "".join(f"\\{byte:03d}" for byte in code.encode())
        script = self.home / "chunk.lua"
        script.write_text(_LUA_WRAPPER.format(printed=_PRINTED, code=escaped))
        script.chmod(0o644)
        output = self.console("lua file chunk.lua")
        if "@@ok" not in output:
            raise ServerError("\n".join(output))
        return [line.removeprefix(_PRINTED) for line in output if line.startswith(_PRINTED)]

    def set(self, settings: Mapping[str, object]) -> None:
        for name, value in settings.items():
            reply = self.console(f'set {name} "{value}"')
            if not any("has been set to" in line for line in reply):
                raise ServerError(f"{name}={value}: {' '.join(reply)}")

    def play(
        self, *, turns: int, players: int, seed: int, settings: Mapping[str, object] | None = None
    ) -> FinishedGame:
        """Plays a game between hard computer players, after which the server is gone."""
        self.set({"gameseed": seed, "mapseed": seed, "minplayers": 0, "aifill": players})
        self.set({"endturn": turns, "timeout": -1, "autosaves": "GAMEOVER"})
        self.set({"compresstype": "PLAIN", "savename": "game", **(settings or {})})
        self.console("hard")
        before = self.cpu_ns()
        self.send("start")
        for line in self.lines():
            if "game will not start" in line:
                raise self._failure(line)
        _, status, usage = os.wait4(self._process.pid, 0)
        saves = sorted(self.home.glob("saves/*final*.sav"))
        if status != 0 or not saves:
            raise self._failure("the game did not finish")
        return FinishedGame(saves[-1].read_bytes(), usage.ru_utime + usage.ru_stime - before / 1e9)

    def cpu_ns(self) -> int:
        """The processor time used so far. The figure lags while the server runs, so this waits."""
        process = Path(f"/proc/{self._process.pid}")
        while (process / "stat").read_text().rpartition(") ")[2][0] == "R":
            time.sleep(0.0002)
        return int((process / "schedstat").read_text().split()[0])

    def send(self, *commands: str) -> None:
        assert self._process.stdin is not None
        with contextlib.suppress(BrokenPipeError):
            self._process.stdin.write("".join(f"{command}\n" for command in commands))
            self._process.stdin.flush()

    def lines(self) -> Iterator[str]:
        """The server's output, without prompts."""
        assert self._process.stdout is not None
        for raw in self._process.stdout:
            line = re.sub(r"^(\r|> )+", "", raw.rstrip("\n"))
            if re.match(r"[01]: ", line):
                self.errors.append(line[3:])
            yield line

    def _lay_out_home(self, ruleset: Path | None, save: Path | None) -> list[str]:
        """Fills the home folder, and returns the options that point into it."""
        data = self.home / "data"
        data.mkdir()
        options = []
        if ruleset:
            shutil.copytree(ruleset, data / ruleset.name, copy_function=shutil.copyfile)
            options += ["--ruleset", ruleset.name]
        if save:
            copy = self.home / ("game" + "".join(save.suffixes[-2:]))
            shutil.copyfile(save, copy)
            options += ["--file", str(copy)]
        if os.geteuid() == 0:
            for path in (self.home, *self.home.rglob("*")):
                shutil.chown(path, "nobody")
        # Linked one by one, so that an installed ruleset of the same name cannot fill in for ours.
        for entry in self._installation.data.iterdir():
            if not (data / entry.name).exists():
                (data / entry.name).symlink_to(entry)
        return options

    def _spawn(self, options: list[str]) -> subprocess.Popen[str]:
        nobody = pwd.getpwnam("nobody") if os.geteuid() == 0 else None
        network = ["--bind", "127.0.0.1", "--port", str(_free_port()), "--Announce", "none"]
        return subprocess.Popen(
            [
                str(self._installation.program),
                *network,
                "--exit-on-end",
                "--saves",
                "saves",
                *options,
            ],
            cwd=self.home,
            env={
                "HOME": str(self.home),
                "FREECIV_DATA_PATH": str(self.home / "data"),
                "LC_ALL": "C.UTF-8",
                "TERM": "dumb",
            },
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            user=nobody.pw_uid if nobody else None,
            group=nobody.pw_gid if nobody else None,
            extra_groups=[] if nobody else None,
        )

    def _check_start(self, ruleset: Path | None) -> None:
        """After a failed load Freeciv carries on with its default ruleset, so we have to look."""
        refusal = "Could not load savefile|Failure loading savegame|Missing savefile options"
        if any(re.search(refusal, line) for line in self.console()):
            raise self._failure("the save does not load")
        self.ruleset = self.lua("print(game.rulesetdir())")[0]
        if ruleset and self.ruleset != ruleset.name:
            raise self._failure(f"ruleset {ruleset.name} does not load")

    def _failure(self, message: str) -> ServerError:
        return ServerError("\n  ".join([message, *self.errors[:20]]))
