"""What scripts hold is saved with the game."""

import re
import unittest

from script_case import ScriptTest, lua

COUNTING = """
    local calls = 0
    local function count() calls = calls + 1 return calls end
    seen = {}
    function note_turn(turn)
      local total = 0
      seen[turn] = function() total = total + count() return total end
      for _, add in pairs(seen) do find.player(0):change_gold(add() % 7 + random(0, 3)) end
      for unit in find.player(0):units_iterate() do unit.turns = (unit.turns or 0) + 1 end
      if turn == 3 then signal.connect('turn_begin', 'later') end
    end
    function later() find.player(1):change_gold(tonumber(tostring({}):sub(8)) % 5) end
    signal.connect('turn_begin', 'note_turn')
"""


class Variables(ScriptTest):
    def play(self, name: str, *sittings: str) -> str:
        options = ("--ruleset", "classic", "--plugin", "./mine", "--players", 3, "--seed", 1)
        output = self.civrules("play", *options, "--save", name, stdin=sittings[0])
        for commands in sittings[1:]:
            output += self.civrules("play", "--game", name, stdin=commands)
        return output

    def hash_of(self, name: str) -> str:
        return re.findall(r"[0-9a-f]{16}", self.civrules("replay", name))[0]

    def test_a_game_that_is_reopened_every_turn_is_the_same(self) -> None:
        self.plugin(COUNTING)
        self.play("whole.civrules", "end\n" * 6)
        self.play("pieces.civrules", *["end\n"] * 6)
        self.assertEqual(self.hash_of("pieces.civrules"), self.hash_of("whole.civrules"))

    def test_every_kind_of_value_comes_back(self) -> None:
        self.plugin("const.limit = 3\nfunction string.twice(text) return text .. text end")
        self.play(
            "a.civrules",
            lua("""
                whole, float, tiny, bytes, nan = 3, 3.0, 0.1, '\\0\\255"\\n]]', 0 / 0
                ring = {} ring.next = ring
                unit = find.player(0):units_iterate()()
                local wonder = find.building_type("Leonardo's Workshop")
                by_object = {[unit] = 'unit', [wonder] = 'wonder'}
                gone = unit.owner:create_unit(unit.tile, unit.utype, 0, nil, -1) gone:kill('used')
                default = setmetatable({}, {__index = function(_, key) return key .. '!' end})
                local shared = 0
                function add() shared = shared + 1 end
                function read() return shared end
                add()
                doubled = load('return function(n) return 2 * n end')()
                format, kill, listenv = string.format, unit.kill, nil
                holed, sparse, walk = {1, 2, 3, 4, 5, 6}, {}, ipairs{}
                holed[4] = nil
                for power = 40, 0, -1 do sparse[1 << power] = power end
                const.list = {1}"""),
        )
        (self.folder / "check.lua").write_text("""
            print(whole, float, tiny == 0.1, bytes == '\\0\\255"\\n]]', nan ~= nan,
                  ring.next == ring)
            print(by_object[find.unit(nil, unit.id)],
                  by_object[find.building_type("Leonardo's Workshop")])
            add()
            const.limit, const.list[1] = 4, 2
            print(gone:exists(), default.key, read(), doubled(4), ('a'):twice(),
                  const.limit, const.list[1])
            print(format == string.format, kill == unit.kill, listenv)
            print(#holed, sparse[1 << 40], walk({7}, 0))""")
        self.assertEqual(
            self.civrules("lua", "check.lua", "--game", "a.civrules").splitlines(),
            [
                "3\t3.0\ttrue\ttrue\ttrue\ttrue",
                "unit\twonder",
                "false\tkey!\t2\t8\taa\t3\t1",
                "true\ttrue\tnil",
                "6\t40\t1\t7",
            ],
        )

    def test_a_script_may_start_with_a_mark_or_a_hash_line(self) -> None:
        self.plugin("")
        (self.folder / "a.lua").write_text("\ufeffprint(line())")
        code = "function line() return select(2, pcall(error, 'x', 2)) end"
        for name, data in (
            ("marked", f"\ufeff\n{code}".encode()),
            ("wide", f"\r\n{code}".encode("utf-16")),
            ("hashed", f"#!/usr/bin/lua\n{code}".encode()),
        ):
            with self.subTest(name):
                (self.folder / "mine/script.lua").write_bytes(data)
                self.play(name, "")
                said = self.civrules("lua", "a.lua", "--game", name)
                self.assertEqual(said, "mine/script.lua:2: x\n")

    def test_what_cannot_be_saved_is_named(self) -> None:
        self.plugin("story = {teller = coroutine.create(print)}")
        done = self.run_civrules(
            "play",
            "--ruleset",
            "classic",
            "--plugin",
            "./mine",
            "--save",
            "a.civrules",
            stdin="end\n",
        )
        self.assertIn("coroutine story.teller cannot be saved", done.stdout + done.stderr)

    def test_each_test_starts_from_the_setup_even_with_a_coroutine(self) -> None:
        for setup in (
            "local n = 0 function step() n = n + 1 return n end",
            "step = coroutine.wrap(function() for n = 1, 9 do coroutine.yield(n) end end)",
        ):
            with self.subTest(setup):
                check = lua("assert(step() == 2)")
                self.passes(lua(setup + " step()") + f'test "a"\n{check}test "b"\n{check}')


if __name__ == "__main__":
    unittest.main()
