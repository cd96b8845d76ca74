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
from action_arena import LUA, SETTINGS, lua_arguments, our_command, saved, write_start
from action_cases import CASES, EFFECTS, Case, add_effects, write_ruleset
from harness import ProgramTest
from save_text import Row, sections, table, value, with_rows
from stock_server import StockServer

# A case, and the move fragments that its actor has.
Attempt = tuple[Case, int]
FULL_MOVES = -1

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


def attempts_of(case: Case) -> Iterator[Attempt]:
    yield case, FULL_MOVES
    if os.environ.get("ACTION_VARIATIONS") == "all" and not case.comes_to_nothing:
        yield case, 0
        yield replace(case, actor="Explorer"), FULL_MOVES


class StockActions(ProgramTest):
    def write_arena(self) -> None:
        self.ruleset = self.folder / "arena"
        write_ruleset(stock_server.require("3.2").data / "classic", self.ruleset)
        add_effects(self.ruleset, EFFECTS)
        (self.folder / "no-huts").mkdir()
        (self.folder / "no-huts/plugin.ini").write_text(
            "[plugin]\nname = no-huts\nhuts = replace\n"
        )
        self.start = self.folder / "start.sav"
        write_start(self.ruleset, SETTINGS, self.start)
        with StockServer(self.ruleset, self.start, version="3.2") as server:
            server.lua(LUA + ARENA)
            save = with_rows(saved(server), "c", stocked)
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
        before = saved(server)
        is_done = server.lua(f"print(edit.perform_action({lua_arguments(case)}))") == ["true"]
        command = our_command(case, actor, victim)
        if is_done or case.comes_to_nothing:
            facts = facts_of(before, saved(server))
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

    def record_all(self, attempts: list[Attempt]) -> None:
        with StockServer(self.ruleset, self.start, version="3.2") as server:
            server.lua(LUA)
            for case, moves in attempts:
                with self.subTest(case, moves=moves):
                    is_done = self.record(server, case, moves)
                    if case in CASES and moves == FULL_MOVES:
                        self.assertEqual(is_done, not case.comes_to_nothing)

    def test_each_action_is_legal_and_leaves_what_it_does_on_the_server(self) -> None:
        self.write_arena()
        self.numbers = itertools.count()
        cases = [case for case in CASES if re.search(os.environ.get("ACTIONS", ""), case.action)]
        attempts = [attempt for case in cases for attempt in attempts_of(case)]
        self.record_all([attempt for attempt in attempts if not attempt[0].leaves_traces()])
        for attempt in attempts:
            if attempt[0].leaves_traces():
                self.record_all([attempt])
        done = self.run_civrules("test", ".", "--data", stock_server.require("3.2").data)
        self.assertEqual(done.returncode, 0, re.sub(r"(?m)^ok .*\n", "", done.stdout + done.stderr))

    def test_every_action_has_a_case(self) -> None:
        self.write_arena()
        names = set(vector(self.start.read_text(), "action"))
        self.assertGreater(len(names), 120)
        self.assertEqual(names - {case.action for case in CASES}, set())


if __name__ == "__main__":
    unittest.main()
