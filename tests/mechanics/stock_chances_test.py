"""Where the dice decide an action of Freeciv 3.2, its outcomes are as frequent here as there.

Each case is tried CHANCE_TRIALS times by the server and as often by us, with fixed seeds. ACTIONS
is a pattern that picks some cases, and CHANCE_FIGURES=1 prints the means of the measures that vary.

A measure, such as a unit's hit points, is cut at up to seven values of the pooled trials. At each
cut, Fisher's exact test compares the two shares of trials at or below it. The tests share
FALSE_ALARMS equally, so two equal games fail with at most that chance, whatever the seeds.
"""

import itertools
import math
import os
import re
import subprocess
import unittest
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import stock_server
from action_arena import LUA, SETTINGS, lua_arguments, our_command, saved, write_start
from action_cases import Case
from chance_cases import ARENAS, PROMOTION_BY_ODDS, Arena, edit
from harness import PROGRAM, ProgramTest
from save_text import Row, with_rows
from stock_server import StockServer

TRIALS = int(os.environ.get("CHANCE_TRIALS", "100"))
FALSE_ALARMS = 0.001
CUTS = 7

# The measures are those of action_trials.cpp.
TRIAL_LUA = """
tiles, lost = {}, {}
for tile in whole_map_iterate() do table.insert(tiles, tile) end
function count_loss(_, owner, reason)
  if reason ~= "used" and reason ~= "missile" and reason ~= "detonated" then
    lost[owner.id] = (lost[owner.id] or 0) + 1
  end
end
signal.connect("unit_lost", "count_loss")

function target(size, ...)
  local made = city(them, 12, 4, ...)
  while made.size < size do
    assert(edit.perform_action(unit(them, "Settlers", 12, 4), find.action("Join City"), made))
  end
end
function collect(iterator)
  local all = {}
  for each in iterator do table.insert(all, each) end
  return all
end
function reset()
  for _, player in ipairs({us, them}) do
    for _, each in ipairs(collect(player:units_iterate())) do
      edit.unit_kill(each, "editor", nil)
    end
  end
  if find.tile(12, 4):city() then edit.remove_city(find.tile(12, 4):city()) end
  terrain("Grassland", 8, 6)
  for _, tile in ipairs(tiles) do
    edit.remove_extra(tile, "Fallout")
    if tile:known(us) then edit.tile_hide(tile, us) end
  end
  edit.change_gold(us, 20000 - us:gold())
  edit.change_gold(them, 900 - them:gold())
  level, hp, moves, last = nil
end

function watch_units(player, name, measures)
  local units = collect(player:units_iterate())
  table.sort(units, function(a, b) return a.id < b.id end)
  for number, each in ipairs(units) do
    local id, label = each.id, name .. " unit " .. number
    table.insert(measures, function(add)
      local now = find.unit(player, id)
      add(label .. " hp", now and effects.unit_bonus(now, nil, "User_Effect_4") or 0)
      add(label .. " veteran", now and now.veteran or -1)
      add(label .. " tile", now and now.tile.id or -1)
    end)
  end
end
function watch_city(before, measures)
  local name, tile, buildings = before.name, before.tile, {}
  for id = 0, math.huge do
    local building = find.building_type(id)
    if not building then break end
    if before:has_building(building) then table.insert(buildings, building) end
  end
  table.insert(measures, function(add)
    local now = tile:city()
    add(name .. " owner", now and now.owner.id or -1)
    add(name .. " size", now and now.size or 0)
    for _, building in ipairs(buildings) do
      add(name .. " " .. building:rule_name(), now and now:has_building(building) and 1 or 0)
    end
  end)
end
function measure_map(add)
  local known, fouled = 0, 0
  for _, tile in ipairs(tiles) do
    known = known + (tile:known(us) and 1 or 0)
    fouled = fouled + (tile:has_extra("Fallout") and 1 or 0)
  end
  add("known tiles", known)
  add("tiles with fallout", fouled)
end
function watch()
  local measures = {measure_map}
  lost = {}
  for _, player in ipairs({us, them}) do
    local name, techs = string.format("player %d", player.id), player:num_future_techs()
    table.insert(measures, function(add)
      add(name .. " gold", player:gold())
      add(name .. " units lost", lost[player.id] or 0)
      add(name .. " new techs", player:num_future_techs() - techs)
    end)
    watch_units(player, name, measures)
    for each in player:cities_iterate() do watch_city(each, measures) end
  end
  return measures
end
function run_trials(count, set_up, act)
  local tally = {}
  local function add(measure, value)
    local key = string.format("%s\\t%d", measure, value)
    tally[key] = (tally[key] or 0) + 1
  end
  for _ = 1, count do
    set_up()
    local measures = watch()
    act()
    for _, measure in ipairs(measures) do measure(add) end
  end
  for key, times in pairs(tally) do print(key, times) end
end
"""
HOME = "home = find.tile(4, 4):city()"
CITIES = f"""
clear()
city(us, 4, 4, "Palace") city(them, 12, 12, "Palace")
for tile in whole_map_iterate() do edit.tile_show(tile, them) end
{HOME}
"""

# How often each measure had each value.
Tally = dict[str, Counter[int]]


def set_up(case: Case) -> str:
    return f"""function set_up()
      reset()
      {case.setup}
      victim = last
      actor = unit(us, "{case.actor}", {case.at}, hp, moves, home, nil, level)
    end"""


def tally_of(lines: list[str]) -> Tally:
    tally: Tally = defaultdict(Counter)
    for measure, value, count in (line.split("\t") for line in lines):
        tally[measure][int(value)] = int(count)
    return tally


def log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)


def fisher_p(one: int, other: int, trials: int) -> float:
    """The two-sided p-value of two counts of successes, each in so many trials."""
    both = one + other
    tail = range(max(0, both - trials), min(one, other) + 1)
    logs = (log_choose(trials, k) + log_choose(trials, both - k) for k in tail)
    return min(1.0, 2 * sum(math.exp(log - log_choose(2 * trials, both)) for log in logs))


def mean(counts: Counter[int]) -> float:
    return sum(counts.elements()) / counts.total()


@dataclass(frozen=True)
class Comparison:
    case: str
    measure: str
    cut: int
    # The trials in which the measure was at most the cut.
    theirs: int
    ours: int


def comparisons(
    case: str, measure: str, theirs: Counter[int], ours: Counter[int]
) -> Iterator[Comparison]:
    pooled = sorted((theirs + ours).elements())
    cuts = sorted(set(pooled))[:-1]
    if len(cuts) > CUTS:
        cuts = sorted({pooled[len(pooled) * n // (CUTS + 1)] for n in range(1, CUTS + 1)})
    for cut in cuts:
        counts = (sum(n for value, n in side.items() if value <= cut) for side in (theirs, ours))
        yield Comparison(case, measure, cut, *counts)


def differences(found: list[Comparison]) -> list[Comparison]:
    level = FALSE_ALARMS / max(len(found), 1)
    return [each for each in found if fisher_p(each.theirs, each.ours, TRIALS) < level]


def with_future_techs(research: Row) -> Row:
    """Leaves the enemy more to steal than any run takes."""
    return {"futuretech": "1000000" if research["number"] == "1" else "0"}


@dataclass(frozen=True)
class Recording:
    """A case as the server played it, with what we need to play it too."""

    title: str
    ruleset: Path
    save: Path
    command: str
    tally: Tally


class StockChances(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.data = stock_server.require("3.2").data
        self.numbers = itertools.count()

    def write_start(self, arena: Arena, ruleset: Path) -> Path:
        start = ruleset.parent / "start.sav"
        fog = {"fogofwar": "ENABLED", "revealmap": ""}
        write_start(ruleset, {**SETTINGS, **fog, **arena.settings}, start)
        with StockServer(ruleset, start, version="3.2") as server:
            server.lua(LUA + CITIES + arena.setup)
            save = saved(server).replace('"Never met"', '"War"')
        start.write_text(with_rows(save, "r", with_future_techs))
        return start

    def save_position(self, server: StockServer, ruleset: Path, case: Case) -> Recording:
        """The tally is still empty."""
        ids = server.lua(
            f"{set_up(case)} set_up() print(actor.id) print(victim and victim.id or 0)"
        )
        command = our_command(case, *(f"@u{float(number):.0f}" for number in ids))
        save = ruleset.parent / f"case{next(self.numbers)}.sav"
        save.write_text(saved(server))
        return Recording(f"{save.stem}, {case.action} by {case.actor}", ruleset, save, command, {})

    def tally(self, server: StockServer, case: Case) -> Tally:
        act = f"function() edit.perform_action({lua_arguments(case)}) end"
        return tally_of(server.lua(f"{set_up(case)} run_trials({TRIALS}, set_up, {act})"))

    def record(self, arena: Arena) -> list[Recording]:
        ruleset = self.folder / f"arena{next(self.numbers)}" / arena.ruleset
        arena.write_rules(self.data, ruleset)
        start = self.write_start(arena, ruleset)
        with StockServer(ruleset, start, timeout=900 + TRIALS, version="3.2") as server:
            # Players learn of a new city only in a running game. Its turn never ends.
            server.set({"endturn": 5000, "timeout": 0})
            server.console("start")
            server.lua(LUA + TRIAL_LUA + HOME)
            # Trials use up ids, and a game with high ids is slow to copy, so the saves come first.
            positions = [self.save_position(server, ruleset, case) for case in arena.cases]
            return [
                replace(position, tally=self.tally(server, case))
                for position, case in zip(positions, arena.cases, strict=True)
            ]

    def compare(self, recordings: list[Recording]) -> list[Comparison]:
        done = subprocess.run(
            [Path(PROGRAM).with_name("action-trials"), self.data, str(TRIALS)],
            input="".join(f"{each.ruleset}\t{each.save}\t{each.command}\n" for each in recordings),
            capture_output=True,
            env=self.environment,
            text=True,
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        found: list[Comparison] = []
        for theirs, text in zip(recordings, done.stdout.strip().split("\n\n"), strict=True):
            ours = tally_of(text.splitlines())
            self.assertEqual(set(theirs.tally), set(ours), theirs.title)
            with self.subTest(theirs.title):
                self.assertGreater(max(map(len, theirs.tally.values())), 1, "it rolls no dice")
            for measure, counts in sorted(theirs.tally.items()):
                found += comparisons(theirs.title, measure, counts, ours[measure])
                if os.environ.get("CHANCE_FIGURES") and len(counts + ours[measure]) > 1:
                    means = f"{mean(counts):.3f} there, {mean(ours[measure]):.3f} here"
                    print(f"{theirs.title}: {measure}: {means}")
        return found

    def test_outcomes_are_as_frequent_as_on_the_server(self) -> None:
        recordings: list[Recording] = []
        for arena in ARENAS:
            cases = [c for c in arena.cases if re.search(os.environ.get("ACTIONS", ""), c.action)]
            recordings += self.record(replace(arena, cases=cases)) if cases else []
        found = self.compare(recordings)
        least = min(fisher_p(each.theirs, each.ours, TRIALS) for each in found)
        print(
            f"{len(recordings)} cases of {TRIALS} trials, {len(found)} tests, least p {least:.2g}"
        )
        report = "\n".join(map(str, differences(found)))
        self.assertTrue(not report, report)

    def test_promotion_by_other_odds_is_found_out(self) -> None:
        [recording] = self.record(replace(PROMOTION_BY_ODDS, cases=PROMOTION_BY_ODDS.cases[:1]))
        edit(recording.ruleset / "game.ruleset", r"(odds_scaled_veterancy\s*=).*", r"\1 FALSE")
        measures = {each.measure for each in differences(self.compare([recording]))}
        self.assertEqual(measures, {"player 0 unit 1 veteran"})

    def test_the_p_value_is_that_of_the_tea_tasting(self) -> None:
        self.assertAlmostEqual(fisher_p(4, 0, 4), 2 / 70)
        self.assertAlmostEqual(fisher_p(1, 3, 4), 34 / 70)


if __name__ == "__main__":
    unittest.main()
