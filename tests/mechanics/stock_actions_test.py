"""Each action of Freeciv 3.2, done from the same position by its server and by us.

The server sets a position up and saves it, does the action, and saves again. We open the first
save and must arrive at the second. ACTIONS is a pattern that picks some. With
ACTION_VARIATIONS=all, each is also tried with no moves left, and by another type of unit.
"""

import itertools
import os
import re
import unittest
from collections.abc import Iterator
from dataclasses import replace

import stock_server
from action_cases import CASES, Case, write_ruleset
from harness import ProgramTest
from save_text import Row, sections, table, value, with_rows, without_computer_players
from stock_server import StockServer

SETTINGS = {
    "mapsize": "XYSIZE",
    "xsize": 16,
    "ysize": 16,
    "topology": "",
    "wrap": "",
    "animals": 0,
    "huts": 0,
    "onsetbarbs": 1,
    "diplchance": 100,
    "razechance": 0,
    "occupychance": 100,
    "fogofwar": "DISABLED",
    "revealmap": "START",
    "trademindist": 1,
    "startunits": "c",
    "threaded_save": "DISABLED",
}
LUA = """
us, them, barbarians = find.player(0), find.player(1), find.player(2)
function unit(owner, kind, x, y, hp, moves, home, transport)
  last = edit.create_unit_full(owner, find.tile(x, y), find.unit_type(kind), 0, home,
                               moves or -1, hp or -1, transport)
  return last
end
function extra(name, x, y) edit.create_extra(find.tile(x, y), name) end
function terrain(name, x, y) edit.change_terrain(find.tile(x, y), find.terrain(name)) end
function city(owner, x, y, ...)
  edit.create_city(owner, find.tile(x, y), "C" .. x .. "x" .. y)
  local made = find.tile(x, y):city()
  for _, name in ipairs({...}) do edit.create_building(made, find.building_type(name)) end
  return made
end
function clear_units()
  for tile in whole_map_iterate() do
    while tile:num_units() > 0 do
      for each in tile:units_iterate() do edit.unit_kill(each, "editor", nil) break end
    end
  end
end
function reset()
  clear_units()
  for _, tile in ipairs({find.tile(7, 6), find.tile(8, 6), find.tile(7, 8)}) do
    terrain("Grassland", tile.x, tile.y)
    for _, name in ipairs({"Hut", "Fortress", "Road", "Fallout"}) do
      edit.remove_extra(tile, name)
    end
  end
end
function clear()
  clear_units()
  for tile in whole_map_iterate() do
    if tile:city() then edit.remove_city(tile:city()) end
  end
  for tile in whole_map_iterate() do
    terrain((tile.y == 9 or tile.y == 10) and "Ocean" or "Grassland", tile.x, tile.y)
    for _, name in ipairs({"River", "Resources", "Wheat", "Fish", "Whales"}) do
      edit.remove_extra(tile, name)
    end
  end
end
"""
ARENA = """
clear()
edit.unleash_barbarians(find.tile(8, 14))
clear_units()
city(us, 4, 4, "Palace", "Airport") city(us, 4, 8, "Airport")
city(them, 12, 12, "Palace") city(them, 12, 4, "Temple") city(them, 12, 8)
for _, name in ipairs({"Construction", "Fusion Power", "Gunpowder"}) do
  edit.give_tech(us, find.tech_type(name), 0, false, "script")
end
edit.give_tech(them, find.tech_type("Pottery"), 0, false, "script")
"""


def stocked(city: Row) -> Row:
    wonder = {"currently_building_kind": '"Building"', "currently_building_name": '"Pyramids"'}
    grown = {"size": "2", "nspe0": str(int(city["nspe0"]) + 1), "citizen1": "2"}
    changes = {("4", "4"): wonder, ("12", "4"): grown, ("12", "8"): {"shield_stock": "0"}}
    return {"shield_stock": "7", "airlift": "1"} | changes.get((city["x"], city["y"]), {})


def units_of(save: str) -> Iterator[tuple[int, Row]]:
    for number, player in enumerate(sections(save, r"player\d+")):
        yield from ((number, unit) for unit in table(player, "u"))


def vector(save: str, name: str) -> list[str]:
    return re.findall(r'"([^"]*)"', value(sections(save, "savefile")[0], f"{name}_vector"))


def facts_of(before: str, after: str) -> Iterator[str]:
    research = {row["number"]: row for row in table(sections(after, "research")[0], "r")}
    for number, player in enumerate(sections(after, r"player\d+")):
        yield f"@p{number} units {value(player, 'nunits')}"
        yield f"@p{number} cities {value(player, 'ncities')}"
        yield f"@p{number} techs {research[value(player, 'team_no')]['done'].count('1') - 1}"
        yield f"@p{number} gold {value(player, 'gold')}"
        for city in table(player, "c"):
            yield f"{city['x']},{city['y']} owner @p{number}"
            if f",{city['id']}," in before:
                yield f"@c{city['id']} size {city['size']}"
                yield f"@c{city['id']} shields {city['shield_stock']}"
                has_temple = city["improvements"][vector(after, "improvement").index("Temple")]
                yield f"@c{city['id']} {'has' if has_temple == '1' else 'lacks'} Building Temple"
    # A unit that changes hands has a new number there, and keeps its own here.
    known = {unit["id"] for _, unit in units_of(before)}
    for owner, unit in units_of(after):
        if unit["id"] in known:
            yield from unit_facts(f"@u{unit['id']}", owner, unit, vector(after, "activities"))


def unit_facts(name: str, owner: int, unit: Row, activities: list[str]) -> Iterator[str]:
    yield f"{name} owner @p{owner}"
    yield f"{name} tile {unit['x']},{unit['y']}"
    yield f'{name} type "{unit["type_by_name"]}"'
    yield f"{name} hp {unit['hp']}"
    yield f"{name} moves {unit['moves']}"
    yield f"{name} {'lacks' if unit['transported_by'] == '-1' else 'has'} UnitState Transported"
    yield f"{name} {'lacks' if unit['homecity'] == '0' else 'has'} UnitState HasHomeCity"
    is_idle = activities[int(unit["activity"])] in ("Idle", "Sentry")
    yield f"{name} {'has' if is_idle else 'lacks'} Activity Idle"


def lua_arguments(case: Case) -> str:
    kind, _, place = case.target.partition(" ")
    noun, _, name = case.detail.partition(" ")
    tile = f"find.tile({place})"
    target = {"unit": ["victim"], "self": [], "tile": [tile], "city": [f"{tile}:city()"]}[kind]
    finder = {"building": "find.building_type", "tech": "find.tech_type", "extra": "tostring"}
    detail = [f'{finder[noun]}("{name}")'] if noun else []
    return ", ".join(["actor", f'find.action("{case.action}")', *target, *detail])


def our_command(case: Case, actor: str, victim: str) -> str:
    kind, _, place = case.target.partition(" ")
    target = f"unit {victim}" if kind == "unit" else place
    detail = "" if case.detail.startswith("extra") else case.detail
    return f'do {actor} "{case.action}" {target} {detail}'


class StockActions(ProgramTest):
    def save(self, server: StockServer) -> str:
        server.console("save now")
        path = server.home / "saves/now.sav"
        text = path.read_text()
        path.unlink()
        return text

    def write_arena(self) -> None:
        self.ruleset = self.folder / "arena"
        write_ruleset(stock_server.require("3.2").data / "classic", self.ruleset)
        (self.folder / "no-huts").mkdir()
        (self.folder / "no-huts/plugin.ini").write_text(
            "[plugin]\nname = no-huts\nhuts = replace\n"
        )
        with StockServer(self.ruleset, version="3.2") as server:
            played = server.play(turns=1, players=2, seed=1, settings=SETTINGS).save.decode()
        self.start = self.folder / "start.sav"
        self.start.write_text(without_computer_players(played))
        with StockServer(self.ruleset, self.start, version="3.2") as server:
            server.lua(LUA + ARENA)
            save = with_rows(self.save(server), "c", stocked)
        save = re.sub(r"(?m)^gold=.*", "gold=900", save).replace('"Never met"', '"War"')
        self.start.write_text(save)

    def record(self, server: StockServer, case: Case, moves: int) -> bool:
        """Writes a scenario of what the server does, and returns whether it did the action."""
        ids = server.lua(f"""last, aboard, cargo = nil
            reset()
            {case.setup}
            victim = last
            local home = find.tile(4, 4):city()
            actor = unit(us, "{case.actor}", {case.at}, nil, {moves}, home, aboard)
            if cargo and actor then victim = unit(us, cargo, {case.at}, nil, nil, nil, actor) end
            print(actor and actor.id or 0) print(victim and victim.id or 0)""")
        actor, victim = (f"@u{float(number):.0f}" for number in ids)
        if actor == "@u0" or (victim == "@u0" and case.target == "unit"):
            return False
        before = self.save(server)
        is_done = server.lua(f"print(edit.perform_action({lua_arguments(case)}))") == ["true"]
        command = our_command(case, actor, victim)
        if is_done or case.comes_to_nothing:
            facts = facts_of(before, self.save(server))
            certain = (fact for fact in facts if not (case.loots() and " gold " in fact))
            lines = [command, *(f"expect {fact}" for fact in certain)]
        else:
            lines = [f"expect refused {command}"]
        name = f"case{next(self.numbers):03}"
        (self.folder / f"{name}.sav").write_text(before)
        header = ["ruleset ./arena", "plugin ./no-huts", f"game {name}.sav"]
        title = f'test "{case.action} by {case.actor}, with {moves} moves"'
        (self.folder / f"{name}.scenario").write_text("\n".join([*header, title, *lines, ""]))
        return is_done

    def record_cases(self, cases: list[Case]) -> None:
        with StockServer(self.ruleset, self.start, version="3.2") as server:
            server.lua(LUA)
            for case in cases:
                with self.subTest(case):
                    self.assertEqual(self.record(server, case, -1), not case.comes_to_nothing)
                if os.environ.get("ACTION_VARIATIONS") == "all" and not case.comes_to_nothing:
                    self.record(server, case, 0)
                    self.record(server, replace(case, actor="Explorer"), -1)

    def test_each_action_is_legal_and_leaves_what_it_does_on_the_server(self) -> None:
        self.write_arena()
        self.numbers = itertools.count()
        cases = [case for case in CASES if re.search(os.environ.get("ACTIONS", ""), case.action)]
        self.record_cases([case for case in cases if not case.leaves_traces()])
        for case in filter(Case.leaves_traces, cases):
            self.record_cases([case])
        done = self.run_civrules("test", ".", "--data", stock_server.require("3.2").data)
        self.assertEqual(done.returncode, 0, re.sub(r"(?m)^ok .*\n", "", done.stdout + done.stderr))

    def test_every_action_has_a_case(self) -> None:
        self.write_arena()
        names = set(vector(self.start.read_text(), "action"))
        self.assertGreater(len(names), 120)
        self.assertEqual(names - {case.action for case in CASES}, set())


if __name__ == "__main__":
    unittest.main()
