"""What stock Freeciv takes for the same work."""

from __future__ import annotations

import re
import shutil
import statistics
from dataclasses import dataclass
from pathlib import Path

import stock_server

VERSION = "3.2"


def data() -> Path:
    return stock_server.require(VERSION).data


def start(ruleset: Path | None = None, save: Path | None = None) -> stock_server.StockServer:
    return stock_server.StockServer(ruleset, save, timeout=3600, version=VERSION)


def effects_text(ruleset: str) -> str:
    """The installed ruleset's effects, with the files that they include."""

    def read(path: Path) -> str:
        text = path.read_text(encoding="utf-8")
        return re.sub(r'(?m)^\*include\s+"([^"]+)".*$', lambda match: read(data() / match[1]), text)

    return read(data() / ruleset / "effects.ruleset") + "\n"


def with_copies(ruleset: str, copies: int, parent: Path) -> Path:
    """Writes the ruleset with further copies of each effect. They add 0, so no answer changes."""
    text = effects_text(ruleset)
    sections = "".join(re.findall(r"(?ms)^\[effect_.*?(?=^\[|\Z)", text))
    idle = re.sub(r"(?m)^(\s*value\s*=\s*)-?\d+", r"\g<1>0", sections)
    text += "".join(re.sub(r"(?m)^\[effect_", f"[effect_copy{n}_", idle) for n in range(copies))
    folder = parent / f"copies-{copies}" / ruleset
    shutil.copytree(data() / ruleset, folder, dirs_exist_ok=True)
    (folder / "effects.ruleset").write_text(text, encoding="utf-8")
    return folder


@dataclass(frozen=True)
class EffectTiming:
    ns_by_type: dict[str, float]
    """What one query at a city takes, for each effect type in lower case."""
    checksum: int

    @property
    def ns_per_query(self) -> float:
        return statistics.mean(self.ns_by_type.values())


_ASK_EVERY_CITY = """
local cities = {}
for player in players_iterate() do
  for city in player:cities_iterate() do cities[#cities + 1] = city end
end
function ask(effect)
  local sum, bonus = 0, effects.city_bonus
  for i = 1, #cities do sum = sum + bonus(cities[i], effect) end
  return sum
end
local sum = 0
for _, effect in ipairs({%s}) do sum = sum + ask(effect) end
print(#cities, math.tointeger(sum))
"""


def time_effects(save: Path, scratch: Path, copies: int = 16, rounds: int = 21) -> EffectTiming:
    """A call from Lua costs far more than the query behind it. So two servers answer the same
    calls, one with copies of every effect, and the difference per copy is the cost of a query."""
    with (
        start(save=save) as plain,
        start(with_copies(plain.ruleset, copies, scratch), save) as padded,
    ):
        types = sorted(set(re.findall(r'(?m)^\s*type\s*=\s*"(\w+)"', effects_text(plain.ruleset))))
        setup = _ASK_EVERY_CITY % ", ".join(f'"{name}"' for name in types)
        answer = plain.lua(setup)
        if padded.lua(setup) != answer:
            raise RuntimeError("the copies have changed Freeciv's answers")
        cities, checksum = map(int, answer[0].split())

        # Short samples in turn, so that both servers meet the same noise.
        ns_by_type = {}
        for name in types:
            call = f"lua cmd ask('{name}')"
            samples = [(cost(padded, call), cost(plain, call)) for _ in range(rounds)]
            extra_ns = min(slow for slow, _ in samples) - min(fast for _, fast in samples)
            ns_by_type[name.lower()] = extra_ns / copies / cities
    return EffectTiming(ns_by_type, checksum)


def cost(server: stock_server.StockServer, command: str) -> int:
    """The processor time of one console command, in nanoseconds."""
    before = server.cpu_ns()
    server.console(command)
    return server.cpu_ns() - before


def time_load(ruleset: Path, runs: int) -> float:
    """Seconds of processor time from the server's start until it takes commands."""
    times = []
    for _ in range(runs):
        with start(ruleset) as server:
            times.append(server.cpu_ns() / 1e9)
    return min(times)


def time_hut_handler(save: Path, calls: int = 2000) -> float:
    """Nanoseconds for the function of Freeciv's default script that pays a hut's gold."""
    with start(save=save) as server:
        # The save of a finished game loads with a complaint about its last turn.
        from_loading = len(server.errors)
        server.lua("""
            local finder
            for player in players_iterate() do
              for unit in player:units_iterate() do finder = finder or unit end
            end
            function pay(times) for _ = 1, times do _deflua_hut_get_gold(finder, 25) end end""")
        idle = min(cost(server, "lua cmd pay(0)") for _ in range(5))
        busy = min(cost(server, f"lua cmd pay({calls})") for _ in range(5))
        if errors := server.errors[from_loading:]:
            raise RuntimeError(errors[0])
    return (busy - idle) / calls
