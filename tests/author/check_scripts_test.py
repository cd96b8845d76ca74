"""Holds `check` to small faulty Lua scripts.

A line that ends in `--! CODE` must get a warning of that code, one that ends in `--!! CODE` an
error, and no other line may get either.
"""

import json
import re
import shutil
import unittest
from pathlib import Path
from typing import Any

import stock_server
from harness import ProgramTest


class ScriptTest(ProgramTest):
    """Checks the script of a plugin for Hearth, unless `use_classic` is called."""

    def setUp(self) -> None:
        super().setUp()
        self.rules = self.folder / "mine"
        self.rules.mkdir()
        self.options: list[object] = []

    def use_classic(self, version: str) -> None:
        data = stock_server.require(version).data
        shutil.rmtree(self.rules)
        shutil.copytree(data / "classic", self.rules, copy_function=shutil.copyfile)
        self.rules.chmod(0o755)
        self.options = ["--data", data]

    def faults(self, script: str | bytes) -> list[dict[str, Any]]:
        data = script.encode() if isinstance(script, str) else script
        (self.rules / "script.lua").write_bytes(data)
        done = self.run_civrules("check", self.rules, "--json", *self.options)
        found = json.loads(done.stdout)["diagnostics"]
        self.assertEqual(done.returncode, any(fault["severity"] == "error" for fault in found))
        return [fault for fault in found if Path(fault["file"]).is_relative_to(self.rules)]

    def script_faults(self, script: str | bytes) -> list[dict[str, Any]]:
        return [fault for fault in self.faults(script) if fault["file"].endswith(".lua")]

    def expect_marks(self, script: str) -> str:
        """Gives the messages and hints."""
        marks = [
            (number, "error" if mark[1] == "!!" else "warning", mark[2])
            for number, line in enumerate(script.splitlines(), 1)
            if (mark := re.search(r"--(!!?) (\S+)$", line))
        ]
        found = self.script_faults(script)
        text = "\n".join(f"{fault['message']} / {fault.get('hint')}" for fault in found)
        self.assertEqual([(f["line"], f["severity"], f["code"]) for f in found], marks, text)
        return text

    def expect_in_handler(self, body: str, before: str = "") -> str:
        return self.expect_marks(
            f"{before}\nfunction built(unit, city)\n{body}\nend\n"
            'signal.connect("unit_built", "built")\n'
        )


class Syntax(ScriptTest):
    def test_all_of_the_language_parses(self) -> None:
        self.expect_marks(r"""#!/usr/bin/lua
local a <const>, b = 0x.8p-1, 3. // .5e+2 ~ ~1 << 2 >> 1 & 3 | 4 ^ -2 % 5;;
--[==[ a long ]] comment ]==] local s = [=[
]]]=] .. '\x41\65\u{20AC}\z
   \'\
' .. #"x"
local t = {1, x = 2; [3] = function(...) return ... end, {},}
function t.x.y:z(p, ...) return self, p end
for i = 1, 2, 3 do if i then goto next elseif b then break else end local c = i ::next:: ; end
repeat local done = true until done
while false do end
print "x" print {s} print [[y]]
return a;
""")

    def test_a_fault_is_an_error_at_its_place(self) -> None:
        for script, place, words in [
            ("function f()\n  if x then\nend\n", (1, 1), 'has no "end"'),
            ("if x = 1 then end", (1, 6), 'expected "then"'),
            ("x = 1 != 2", (1, 7), "no operator"),
            ("x = 'abc\ny = 1", (1, 5), "no closing quote"),
            ("x = [[abc", (1, 5), "no closing ]]"),
            (r"x = 'a\q'", (1, 7), "escape"),
            (r"x = '\256'", (1, 6), "escape"),
            (r"x = '\u{80000000}'", (1, 6), "code point"),
            ("x = 1..2", (1, 5), "not a number"),
            ("x = \u201ca\u201d", (1, 5), "only in a string"),
            ("x.y\n", (1, 1), "neither"),
            ("f() = 1", (1, 1), "can be assigned"),
            ("return 1\nx = 2", (2, 1), "nothing can follow"),
            ("while x do f(function() break end) end", (1, 25), "no loop"),
            ("do ::a:: end goto a", (1, 19), "no label"),
            ("::a:: do ::a:: end", (1, 12), "already"),
            ("goto a local b ::a:: f()", (1, 6), "scope"),
            ("local a <const> = 1 a = 2", (1, 21), "constant"),
            ("local a <static> = 1", (1, 10), "<const>"),
            ("function f() return ... end", (1, 21), "parameters"),
            ("for i = 1 do end", (1, 9), "a limit"),
            ("local a\n" * 201, (201, 7), "200 locals"),
            ("goto a\n" * 32_768, (32_768, 6), "32767 jumps"),
            ("".join(f"::a{n}:: f()\n" for n in range(32_768)), (32_768, 3), "32767 labels"),
            ("x = " + "(" * 100_000, (1, 203), "nested"),
            ("end", (1, 1), "the end of the file"),
        ]:
            with self.subTest(script[:40]):
                [fault] = self.faults(script)
                self.assertEqual((fault["severity"], fault["code"]), ("error", "syntax"))
                self.assertEqual((fault["line"], fault["column"]), place)
                self.assertIn(words, fault["message"])

    def test_long_chains_are_checked(self) -> None:
        self.expect_marks(f"x = 1{' + 1' * 50_000}\ny = {{}}\nz = y{'.a' * 50_000}\n")
        # A type that needs more passes than are made is unknown.
        chain = "".join(f"v{n} = v{n + 1}\n" for n in range(100))
        self.expect_marks(f"v0 = 1\n{chain}v100 = {{}}\nprint(v0.field)")

    def test_a_huge_script_is_not_passed_in_silence(self) -> None:
        self.expect_marks("--! limit-exceeded\n" + "x = 1\n" * 400_000)

    def test_a_script_may_be_saved_as_windows_does(self) -> None:
        script = "-- caf\u00e9\r\nlog.normal('th\u00e9')\r\nlog.nromal('x')\r\n"
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            found = self.faults(script.encode(encoding))
            self.assertEqual([(fault["line"], fault["column"]) for fault in found], [(3, 5)])
        found = self.faults(script.encode("latin-1"))
        self.assertEqual([(f["line"], f["code"]) for f in found[:1]], [(2, "encoding")])

    def test_not_before_a_comparison(self) -> None:
        self.expect_in_handler("""
if not city.size == 3 then end --! misplaced-not
if not (city.size == 3) or not city:is_happy() == not unit:exists() then end
if not city:is_happy() == true then end""")

    def test_a_comment_silences_a_warning(self) -> None:
        self.expect_in_handler("""
print(city.szie) -- check: allow unknown-name
-- check: allow bad-call (on purpose)
-- another remark
city:size()
city:size() --! bad-call""")


class Members(ScriptTest):
    def test_unknown_names_get_the_nearest(self) -> None:
        text = self.expect_in_handler("""
print(city.szie) --! unknown-name
unit.owner.nation:plural_Translation() --! unknown-name
find.unittype("Spearhands") --! unknown-name
notify.event(nil, nil, E.SCRIPTS, "x") --! unknown-name
print(ctiy) --! unknown-name
string.fromat("x") --! unknown-name
city.name:uper() --! unknown-name
os.time() --! unknown-name
print(unit.homecity.name) --! wrong-type
city.size = 3 --! ignored-assignment""")
        for meant in ("size", "plural_translation", "unit_type", "SCRIPT", "city", "format"):
            self.assertIn(f'did you mean "{meant}"?', text)

    def test_types_pass_through_variables_loops_and_functions(self) -> None:
        self.expect_in_handler(
            """
local home = unit:get_homecity() or city
for tile in home.tile:circle_iterate(2) do
  print(tile.size) --! unknown-name
end
print(owner_of(unit).size) --! unknown-name
print(last.size) --! unknown-name
last = city.tile""",
            """
local function owner_of(thing)
  print(thing.size) --! unknown-name
  return thing.owner
end""",
        )

    def test_what_is_unsure_is_let_pass(self) -> None:
        self.expect_in_handler(
            """
local either = unit
either = city
print(either.size, either.utype, describe(unit), describe(city), passed(unit), NIL)
table.sort({}, passed)
city.visits = 1
print(city.visits, find.mine(), random("a", "b", "c"))
if from_scenario then print(from_scenario.size) end
if unit.link_text then unit:link_text() end
pcall(function() return edit.create_building end)
local find = {}
find.anything()""",
            """
function describe(thing) return thing.size or thing.utype end
function passed(thing) return thing.size end
function find.mine() end
function random() end""",
        )
        self.expect_marks('_G["f"] = print\nf()\nsignal.connect("pulse", "f")')

    def test_a_fault_is_an_error_only_if_loading_must_meet_it(self) -> None:
        self.expect_marks("""
nothing() --!! unknown-name
print(nothing) --! unknown-name
random(1) --!! bad-call
if random(1, 2) == 1 then random(1) end --! bad-call
print(game.current_turn() > 1 and random(1)) --! bad-call
if game.current_turn() > 1 then return end
random(1) --! bad-call
""")


class Calls(ScriptTest):
    def test_wrong_arguments(self) -> None:
        text = self.expect_in_handler("""
unit:utype() --! bad-call
city.owner:give_tech(nil, 0, "script") --! bad-call
city.owner:change_gold() --! bad-call
city.owner:change_gold("much") --! bad-call
city.owner.gold() --! bad-call
find:unit_type("Spearhands") --! bad-call
city:has_building("Kiln") --! bad-call
city:has_building(nil) --! bad-call
edit.change_gold(city, 5) --! bad-call
find.role_unit_type("Hut") --! bad-call
random(1, 2, 3) --! bad-call
city.owner:change_gold(1, 2) --! bad-call
if city.owner.gold > 5 then end --! bad-call
if city.owner.is_human then end --! bad-call
notify.all("%s of %d", city.name) --! bad-call
notify.player(city.owner, _("Up 50%!")) --! bad-call
print(("%d"):format()) --! bad-call""")
        self.assertIn("Unit.utype is a field", text)
        self.assertIn('needs a boolean for "notify", not a string', text)
        self.assertIn("call a method with a colon", text)

    def test_what_the_server_takes(self) -> None:
        self.expect_in_handler("""
unit:kill("fuel")
city.owner:change_gold("5", NIL)
city.tile:set_label(5)
city.owner.gold(city.owner)
print(find.tile(1), find.tile(1, 2), random(table.unpack({1, 2})), find.city(nil, 1))
notify.all("%5.1f%% of %s", 1, city.name)
notify.all("%d %d", table.unpack({1, 2}))""")

    def test_signals_and_handlers(self) -> None:
        text = self.expect_marks("""
function welcome(city) end
local function hidden(city) end
signal.connect("city_built", "welcome")
signal.connect("city_built", "welcome") --!! duplicate
signal.replace("city_built", "welcome")
signal.connect("city_biult", "welcome") --!! unknown-name
signal.connect("player_phase_end", "welcome") --!! unknown-name
signal.connect("city_built", "wellcome") --! unknown-name
signal.connect("city_built", "hidden") --! unknown-name
signal.connect("pulse", hidden) --!! bad-call
function later() signal.remove("city_founded", "welcome") end --! unknown-name
""")
        self.assertIn("a handler cannot be local", text)
        self.assertIn("does not exist in version 3.0, only in 3.1 to ", text)


class Names(ScriptTest):
    def test_names_that_the_ruleset_lacks(self) -> None:
        text = self.expect_in_handler("""
find.unit_type("Spearhand") --! unknown-name
local tech = "Rune" --! unknown-name
find.tech_type(tech)
city.tile:create_extra("Moat of Fire") --! unknown-name
effects.city_bonus(city, "Make_Hapy") --! unknown-name
unit.utype:has_flag("NonMill") --! unknown-name
unit.utype:has_role("Huts") --! unknown-name
server.setting.get("Foodbox") --! unknown-name
server.setting.get("foodbax") --! unknown-name
unit:kill("boredom") --! unknown-name
civrules.variable("omens") --! unknown-name
civrules.fire_event("Eclipse") --! unknown-name
if unit.utype:rule_name() == "spearhands" then end --! unknown-name""")
        self.assertIn('no unit type is named "Spearhand" / did you mean "Spearhands"?', text)

    def test_names_that_it_has_or_asks_about(self) -> None:
        self.expect_in_handler("""
print(find.unit_type("spearhands"), find.unit_type("2"), find.role_unit_type("NonMil", nil))
print(server.setting.get("timeout"), server.setting.get("foodbox"), unit:kill("Killed"))
print(effects.city_bonus(city, "make_happy"), civrules.fire_event("Hut", unit))
if find.unit_type("Zeppelin") or unit.utype:rule_name() == "Zeppelin" then end""")

    def test_a_variable_that_a_script_sets_counts_as_set(self) -> None:
        (self.rules / "omens.ruleset").write_text(
            '[effect_omens]\ntype = "Make_Happy"\n'
            'reqs = { "type", "name", "range"\n"Variable", "omens", "World"\n}\n'
        )
        self.assertEqual([fault["code"] for fault in self.faults("")], ["never-set"])
        self.assertEqual(self.faults('civrules.set_variable("omens", 1)'), [])


class StockRulesets(ScriptTest):
    def test_the_servers_own_scripts_are_clean(self) -> None:
        for version in stock_server.VERSIONS:
            data = stock_server.require(version).data
            for name in ("classic", "civ2civ3", "alien", "sandbox"):
                with self.subTest(version=version, ruleset=name):
                    report = json.loads(self.civrules("check", data / name, "--json"))
                    found = [f for f in report["diagnostics"] if f["file"].endswith(".lua")]
                    self.assertEqual(found, [])

    def test_each_version_has_its_own_api(self) -> None:
        body = "print(city.owner.government) {0}\nprint(E.HUT_MAP) {1}\nluadata.get_str('a.b') {0}"
        self.use_classic("3.0")
        text = self.expect_in_handler(body.format("--! unknown-name", "--! unknown-name"))
        self.assertIn("Player.government does not exist in version 3.0, only in 3.1 to ", text)
        self.use_classic("3.2")
        self.expect_in_handler(body.format("", ""))
        self.expect_in_handler("edit.unit_teleport(unit, city.tile) --! bad-call")

    def test_state_that_freeciv_does_not_save(self) -> None:
        self.use_classic("3.0")
        script = """
local count, limit, pottery = 0, 5
seen, order, costs, total = {}, {}, {}, 0
for i = 1, limit do costs[i] = i end
function note(city)
  seen[city.id] = true --! lost-state
  seen[0] = true
end
function built(city)
  count = count + 1 --! lost-state
  total = total + costs[1]
  pottery = pottery or find.tech_type("Pottery")
  note(city)
  table.insert(order, city.id) --! lost-state
  city.founded = total --! lost-state
  local own = {}
  own[1] = 1
  scratch = {}
  scratch[1] = 1
  signal.connect("pulse", "later") --! lost-state
  civrules.fire_event("Hut") --! not-stock-freeciv
end
function later() local one <const> = 1 end --! not-stock-freeciv
signal.connect("city_built", "built")
"""
        self.expect_marks(script)
        [fault] = self.script_faults("x = 1".encode("utf-16"))
        self.assertEqual(fault["code"], "not-stock-freeciv")
        for path in self.rules.glob("*.ruleset"):
            text = re.sub(r'(?m)^(options *= *"[^"]*)', r"\1 civrules", path.read_text("utf-8"))
            path.write_text(text, "utf-8")
        self.assertEqual(self.script_faults(script), [])

    def test_an_export_is_clean(self) -> None:
        data = stock_server.require("3.0").data
        (self.folder / "p.ruleset").write_text(
            '[effect_toll]\ntype = "Gold"\nvalue = 5\n'
            'reqs = { "type", "name", "range"\n"Event", "Hut", "Local"\n}\n'
        )
        rules = ("--data", data, "--ruleset", "classic", "--plugin", "p.ruleset")
        self.civrules("export", *rules, "--out", "out")
        self.assertNotIn(".lua", self.civrules("check", "out", "--data", data))


class Operands(ScriptTest):
    def test_values_of_the_wrong_kind(self) -> None:
        self.expect_in_handler("""
            print("in " .. city) --! wrong-type
            print(city.owner == "Rome") --! wrong-type
            print(city.size > "3") --! wrong-type
            print("in " .. city.name, city.owner == unit.owner, city.name > "3", city ~= nil)
            for _, each in city.owner:units_iterate() do print(each) end --! bad-call
            for _ in ipairs(city.owner:units_iterate()) do end --! bad-call""")

    def test_a_ruleset_without_a_script_that_its_server_needs(self) -> None:
        self.use_classic("3.2")
        (self.rules / "script.lua").unlink()
        output = self.civrules("check", self.rules, *self.options)
        self.assertIn("without a script.lua works in civrules, but Freeciv 3.2 refuses", output)


if __name__ == "__main__":
    unittest.main()
