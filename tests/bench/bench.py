"""Runs the benchmarks of `make bench`, with stock Freeciv measured in the same run.

Prints a row for each: name, ours, baseline, unit, ratio. A ratio above 1 means that we are ahead.
Remarks go to standard error. docs/benchmarks.md explains the methods.
"""

from __future__ import annotations

import argparse
import functools
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import baseline
import editing
import playing
import stock_server
from stock_server import FinishedGame

GAME_PLAYERS = 8
GAME_TURNS = 120
GAME_SIDE = 64
EDITS = 1000
LATE_TURN = 250

HUT_GOLD = """
[effect_purse]
type = "Gold"
value = 25
message = "Your {unit} finds {value} gold."
reqs = { "type", "name"
  "Event", "Hut"
}
"""
OTHER_EVENT = """
[effect_other_%d]
type = "Gold"
reqs = { "type", "name", "range"
  "Event", "City_Turn", "Local"
  "MinSize", "%d", "City"
}
"""
TARGET_PICK = """
[effect_gift]
type = "Add_Food"
target = "target_town"
reqs = { "type", "name"
  "Event", "City_Turn"
}

[target_town]
kind = "City"
within = %d
by = "size"
condition = "has: MinSize, 3"
"""


@dataclass(frozen=True)
class Run:
    command: Sequence[str]
    output: str
    cpu_seconds: float

    @functools.cached_property
    def peak_mib(self) -> float:
        """Runs it again under GNU time: a child of ours would inherit Python's own peak."""
        timed = ["time", "--format=%M", *self.command]
        report = subprocess.run(timed, capture_output=True, text=True, check=True).stderr
        return int(report.split()[-1]) / 1024


def run(*command: object) -> Run:
    words = [str(word) for word in command]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        output = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"bench: {command[0]} failed")
    return Run(words, output, usage.ru_utime + usage.ru_stime)


def best_run(runs: int, *command: object) -> Run:
    return min((run(*command) for _ in range(runs)), key=lambda done: done.cpu_seconds)


def row(name: str, ours: float, theirs: float, unit: str, *, more_is_better: bool = False) -> None:
    ratio = ours / theirs if more_is_better else theirs / ours
    print(f"{name}\t{ours:.4g}\t{theirs:.4g}\t{unit}\t{ratio:.3g}", flush=True)


def remark(text: str) -> None:
    print(f"# {text}", file=sys.stderr, flush=True)


def tally(cities: Sequence[int], units: Sequence[int], techs: Sequence[int]) -> str:
    return f"{sum(cities)} cities, {sum(units)} units, a median of {statistics.median(techs)} techs"


class Benchmarks:
    def __init__(self, build: Path, save: Path | None, scratch: Path) -> None:
        self.build = build
        self.given_save = save
        self.scratch = scratch

    @functools.cached_property
    def freeciv_game(self) -> FinishedGame:
        remark(f"Freeciv plays {GAME_TURNS} turns, which takes a while")
        size = {"mapsize": "XYSIZE", "xsize": GAME_SIDE, "ysize": GAME_SIDE}
        with baseline.start(baseline.data() / "classic") as server:
            return server.play(turns=GAME_TURNS, players=GAME_PLAYERS, seed=1, settings=size)

    @functools.cached_property
    def save(self) -> Path:
        if self.given_save:
            return self.given_save
        path = self.scratch / "late-game.sav"
        path.write_bytes(self.freeciv_game.save)
        return path

    @functools.cached_property
    def freeciv_effects(self) -> baseline.EffectTiming:
        return baseline.time_effects(self.save, self.scratch)

    def timed_loop(self, *arguments: object) -> dict[str, float]:
        lines = run(self.build / "bench-engine", *arguments).output.splitlines()
        return {key: float(value) for key, value in map(str.split, lines)}

    def effects(self) -> None:
        theirs = self.freeciv_effects
        ours = self.timed_loop("effects", self.save)
        if ours["checksum"] != theirs.checksum:
            sys.exit(f"bench: our checksum is {ours['checksum']}, Freeciv's {theirs.checksum}")
        remark(f"both checksums are {theirs.checksum}")
        row("effects", ours["ns"], theirs.ns_per_query, "ns/query")

    def effects_c(self) -> None:
        """The baseline is our own direct query."""
        ours = self.timed_loop("effects-c", self.save)
        if ours["checksum"] != ours["direct_checksum"]:
            sys.exit("bench: the C library gives other totals than the engine")
        row("effects-c", ours["ns"], ours["direct_ns"], "ns/query")

    def effects_changing(self) -> None:
        theirs = self.freeciv_effects.ns_per_query
        ours = self.timed_loop("effects-changing", self.save)["ns"]
        row("effects-changing", ours, theirs, "ns/query")

    def effects_turn(self) -> None:
        """Freeciv's figure is its time for each effect type, weighted as the turn asks for them."""
        ours = self.timed_loop("effects-turn", self.save)
        remark(f"a turn has {ours['queries']:.0f} queries and {ours['changes']:.0f} changes")
        if ours["right"] != ours["queries"]:
            sys.exit(f"bench: the replay gave only {ours['right']:.0f} of the turn's answers")
        costs = self.freeciv_effects.ns_by_type
        theirs = sum(count * costs.get(name.lower(), 0) for name, count in ours.items())
        row("effects-turn", ours["ns"], theirs / ours["queries"], "ns/query")

    def our_load(self, ruleset: Path, runs: int) -> Run:
        return best_run(runs, self.build / "civrules", "info", "--ruleset", ruleset)

    def load(self) -> None:
        theirs = baseline.time_load(baseline.data() / "classic", runs=5)
        row("load", self.our_load(baseline.data() / "classic", 20).cpu_seconds, theirs, "s")

    def load_100x(self) -> None:
        tenfold, hundredfold = (baseline.with_copies("classic", n, self.scratch) for n in (9, 99))
        small, large = self.our_load(tenfold, 5), self.our_load(hundredfold, 5)
        remark(f"10 copies: {small.cpu_seconds:.3f} s and {small.peak_mib:.0f} MiB")
        remark(f"100 copies: {large.cpu_seconds:.3f} s and {large.peak_mib:.0f} MiB")
        row("load-100x", large.cpu_seconds, baseline.time_load(hundredfold, runs=1), "s")

    def events(self) -> None:
        theirs = baseline.time_hut_handler(self.save)
        for name, others in (("events", 0), ("events-crowded", 10_000)):
            plugin = self.scratch / f"{name}.ruleset"
            crowd = "".join(OTHER_EVENT % (n, n % 20 + 1) for n in range(others))
            plugin.write_text(HUT_GOLD + crowd)
            ours = self.timed_loop("events", self.save, plugin)
            if ours["gold"] != 25:
                sys.exit("bench: a firing did not pay 25 gold")
            row(name, ours["ns"], theirs, "ns/firing")

    def target_pick(self, cities_across: int, within: int) -> dict[str, float]:
        plugin = self.scratch / "target.ruleset"
        plugin.write_text(TARGET_PICK % within)
        timed = self.timed_loop("target", plugin, cities_across)
        if timed["picks"] != 1:
            sys.exit("bench: a firing did not pick one city")
        remark(
            f"{timed['in_reach']:.0f} of {cities_across**2} cities in reach: {timed['ns']:.0f} ns"
        )
        return timed

    def target(self) -> None:
        few, near, wide = self.target_pick(7, 6), self.target_pick(32, 6), self.target_pick(32, 24)
        row("target", near["ns"], few["ns"], "ns/firing")
        each = [timed["ns"] / timed["in_reach"] for timed in (wide, near)]
        row("target-reach", each[0], each[1], "ns/candidate")

    def our_game(self, players: int, width: int, height: int) -> Run:
        options = {"ruleset": "classic", "players": players, "turns": GAME_TURNS, "seeds": "1..1"}
        words = [f"--{key}={value}" for key, value in (options | {"level": "hard"}).items()]
        done = best_run(
            3, self.build / "civrules", "simulate", *words, f"--size={width}x{height}", "--json"
        )
        ended = json.loads(done.output)
        figures = ([each[key] for each in ended["players"]] for key in ("cities", "units", "techs"))
        remark(f"ours, {players} players on {width}x{height}: {tally(*figures)}")
        if ended["turns"] < GAME_TURNS:
            sys.exit("bench: our game ended early")
        return done

    def game(self) -> None:
        theirs = self.freeciv_game
        scores = re.findall(r"(?ms)^\[score\d+\]$(.*?)^$", theirs.save.decode())[:GAME_PLAYERS]
        figures = (
            [int(re.findall(rf"(?m)^{key}=(\d+)", score)[0]) for score in scores]
            for key in ("cities", "units", "techs")
        )
        remark(f"Freeciv: {tally(*figures)}")
        ours = self.our_game(GAME_PLAYERS, GAME_SIDE, GAME_SIDE)
        speeds = GAME_TURNS / ours.cpu_seconds, GAME_TURNS / theirs.cpu_seconds
        row("game", *speeds, "turns/s", more_is_better=True)

    def game_10x(self) -> None:
        """The baseline is ten of our own small games."""
        small = self.our_game(GAME_PLAYERS, GAME_SIDE, GAME_SIDE)
        large = self.our_game(10 * GAME_PLAYERS, 256, 160)
        row("game-10x", large.cpu_seconds, 10 * small.cpu_seconds, "s")
        row("game-10x-memory", large.peak_mib, 10 * small.peak_mib, "MiB")

    def service(self) -> None:
        """The baseline is a method that does nothing."""
        rules = Path(__file__).resolve().parents[2] / "contrib/hosts/rules"
        command = [f"{self.build}/civrules", "serve", "--listen=127.0.0.1:0", f"--ruleset={rules}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as service:
            assert service.stdout is not None
            try:
                address = service.stdout.readline().split()[-1]
                lines = run(self.build / "bench-service", address, service.pid).output.splitlines()
            finally:
                service.terminate()
        ours = {key: float(value) for key, value in map(str.split, lines)}
        if 3 * ours["outcomes"] != ours["requests"]:
            sys.exit("bench: a firing brought no gold")
        remark(f"{ours['requests']:.0f} requests set facts, fired events and took their outcomes")
        row("service", ours["rate"], ours["idle_rate"], "requests/s", more_is_better=True)
        row("service-p99", ours["p99"], ours["idle_p99"], "ms")
        remark(f"one client had classic loaded {ours['loads']:.0f} times")
        row("service-p99-loading", ours["loading_p99"], ours["p99"], "ms")
        # The baseline is the memory after the first of twenty rounds.
        row("service-memory", ours["last_kib"] / 1024, ours["first_kib"] / 1024, "MiB")

    def lsp(self) -> None:
        """The baseline is what an author has without it: a run of `check`."""
        data = baseline.data()
        program = self.build / "civrules"
        timed = editing.edit(program, data / "civ2civ3", EDITS)
        check = editing.percentile_95(editing.time_checks(program, data / "civ2civ3", 40))
        for name, times in ("lsp", timed.diagnostics_ms), ("lsp-completion", timed.completion_ms):
            remark(f"{name}: the median is {statistics.median(times):.1f} ms")
            row(name, editing.percentile_95(times), check, "ms")
        # The baseline is the most memory in the first tenth of the edits.
        tenth = EDITS // 10
        row("lsp-memory", max(timed.mib[-tenth:]), max(timed.mib[:tenth]), "MiB")

    def screen(self) -> None:
        """The baseline is the line console's answer to a line."""
        program, game = self.build / "civrules", self.scratch / "late.civrules"
        playing.late_game(program, baseline.data(), GAME_PLAYERS, LATE_TURN, game)
        keys, lines = playing.time_keys(program, game, 5), playing.time_lines(program, game, 10)
        remark(f"of {len(keys)} keys, the median is {statistics.median(keys):.1f} ms")
        row("screen", editing.percentile_95(keys), editing.percentile_95(lines), "ms")
        row("screen-slowest", max(keys), max(lines), "ms")


BENCHMARKS: dict[str, Callable[[Benchmarks], None]] = {
    "effects": Benchmarks.effects,
    "effects-c": Benchmarks.effects_c,
    "effects-changing": Benchmarks.effects_changing,
    "effects-turn": Benchmarks.effects_turn,
    "load": Benchmarks.load,
    "load-100x": Benchmarks.load_100x,
    "events": Benchmarks.events,
    "target": Benchmarks.target,
    "game": Benchmarks.game,
    "game-10x": Benchmarks.game_10x,
    "service": Benchmarks.service,
    "lsp": Benchmarks.lsp,
    "screen": Benchmarks.screen,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help=f"any of {', '.join(BENCHMARKS)}")
    parser.add_argument("--build", type=Path, required=True, help="the build folder")
    parser.add_argument("--save", type=Path, help="a late game of Freeciv 3.2; else it plays one")
    options = parser.parse_args()
    if unknown := set(options.only) - set(BENCHMARKS):
        parser.error(f"no benchmark is named {unknown.pop()}; there are {', '.join(BENCHMARKS)}")
    if not (stock_server.is_installed(baseline.VERSION) and shutil.which("time")):
        sys.exit(f"bench: it needs GNU time, and Freeciv {baseline.VERSION}: see CONTRIBUTING.md")
    os.environ["FREECIV_DATA_PATH"] = str(baseline.data())
    with tempfile.TemporaryDirectory() as scratch:
        benchmarks = Benchmarks(options.build.resolve(), options.save, Path(scratch))
        for name in options.only or BENCHMARKS:
            BENCHMARKS[name](benchmarks)


if __name__ == "__main__":
    main()
