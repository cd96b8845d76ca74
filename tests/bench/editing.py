"""Times the language server while an author types."""

import re
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

from lsp_client import LanguageClient, position_of

FILES = ("effects", "units", "buildings", "actions")
TECH_ROW = re.compile(r'"Tech", *"([^"]+)"')


@dataclass
class EditingTimes:
    diagnostics_ms: list[float] = field(default_factory=list)
    completion_ms: list[float] = field(default_factory=list)
    mib: list[float] = field(default_factory=list)


def percentile_95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


def ms_since(start: float) -> float:
    return 1000 * (time.perf_counter() - start)


def resident_mib(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024


def edit(program: Path, ruleset: Path, edits: int) -> EditingTimes:
    """Misspells one tech after another and mends it again, asking for completion each time."""
    client = LanguageClient([program, "lsp"])
    places = []
    for path in (ruleset / f"{name}.ruleset" for name in FILES):
        client.open(path)
        client.diagnostics(path)
        places += [(path, row.end(1)) for row in TECH_ROW.finditer(client.texts[path])]
    times = EditingTimes()
    for number in range(edits):
        path, at = places[number // 2 % len(places)]
        is_slip = number % 2 == 0
        place = {
            "textDocument": {"uri": path.as_uri()},
            "position": position_of(client.texts[path], at),
        }
        edited = time.perf_counter()
        client.change(path, at, at + (not is_slip), "x" * is_slip)
        asked = time.perf_counter()
        offered = client.request("textDocument/completion", place)["items"]
        times.completion_ms.append(ms_since(asked))
        faults = [each for each in client.diagnostics(path) if each["code"] == "unknown-name"]
        times.diagnostics_ms.append(ms_since(edited))
        times.mib.append(resident_mib(client.process.pid))
        if len(faults) != is_slip or len(offered) < 80:
            sys.exit("bench: the language server gave a wrong answer")
    client.stop()
    return times


def time_checks(program: Path, ruleset: Path, runs: int) -> list[float]:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run([program, "check", ruleset], capture_output=True, check=True)
        times.append(ms_since(start))
    return times
