"""What the tests that run the program share."""

import os
import shutil
import stat
import subprocess
import tempfile
import unittest
from collections.abc import Iterator, Set
from pathlib import Path
from typing import Any

SOURCE = Path(os.environ["CIVRULES_SOURCE"])
PROGRAM = os.environ["CIVRULES_PROGRAM"]


def copy_folder(source: Path, target: Path, **options: Any) -> Path:
    """Makes a copy that can be edited, though `make distcheck` makes the sources read-only."""
    shutil.copytree(source, target, **options)
    for path in (target, *target.rglob("*")):
        path.chmod(path.stat().st_mode | stat.S_IWUSR)
    return target


def losses(old: Any, new: Any, retired: Set[str] = frozenset(), place: str = "") -> Iterator[str]:
    """Where `new` no longer says what `old` did. It may say more."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - retired:
            yield from losses(old[key], new.get(key, ...), retired, f"{place}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) <= len(new):
        for index, item in enumerate(old):
            yield from losses(item, new[index], retired, f"{place}[{index}]")
    elif old != new:
        yield place


class ProgramTest(unittest.TestCase):
    """Each test has an empty folder, which is also its home."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {"HOME": str(self.folder)} | self.watch_sanitizers()
        # Set where the system's Freeciv is not 3.0.
        if data_path := os.environ.get("FREECIV_DATA_PATH"):
            self.environment["FREECIV_DATA_PATH"] = data_path

    def watch_sanitizers(self) -> dict[str, str]:
        """The variables under which any report of a sanitized program fails this test.

        Reports go to files, since nobody waits for the exit status of a server. The status is one
        that no test expects, since a test may have left the program no room to write a file.
        """
        reports = Path(self.enterContext(tempfile.TemporaryDirectory()))

        def fail_on_a_report() -> None:
            for report in reports.iterdir():
                self.fail(report.read_text(errors="replace"))

        self.addCleanup(fail_on_a_report)
        options = f"log_path={reports}/report:exitcode=99"
        return {
            "ASAN_OPTIONS": options,
            "TSAN_OPTIONS": options,
            "UBSAN_OPTIONS": f"{options}:print_stacktrace=1",
        }

    def run_civrules(self, *arguments: object, stdin: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [PROGRAM, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            cwd=self.folder,
            env=self.environment,
            text=True,
        )

    def civrules(self, *arguments: object, stdin: str = "", status: int = 0) -> str:
        """The standard output, or the standard error of a run that is to fail."""
        done = self.run_civrules(*arguments, stdin=stdin)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout if status == 0 else done.stderr
