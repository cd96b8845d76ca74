"""A script reaches nothing outside the game, ends in bounded time, and acts alike on every run."""

import unittest

from script_case import ScriptTest, lua

RUNAWAYS = {
    "a loop": "while true do end",
    "pcall": "while true do pcall(function() while true do end end) end",
    "a message handler": """
        local function spin() while true do end end
        while true do xpcall(spin, spin) end""",
    "coroutines": """
        local function spin() while true do end end
        while true do coroutine.resume(coroutine.create(spin)) end""",
    "a tree of coroutines": """
        local function grow(n) for _ = 1, 9 do if n > 0 then coroutine.wrap(grow)(n - 1) end end end
        grow(20)""",
    "closing": """
        local function spin() while true do end end
        coroutine.wrap(function() local _ <close> = setmetatable({}, {__close = spin}) spin() end)()
        """,
    "empty repeats": "string.rep('', 1 << 60)",
    "backtracking": "string.find(('a'):rep(5000), ('a*'):rep(8) .. 'b')",
    "lazy backtracking": "(('a'):rep(5000)):gsub('(.-)(.-)(.-)%1b', '')",
    "iterated backtracking": "for _ in (('a'):rep(5000)):gmatch('[a-c]+%w+.+%f[b]') do end",
    "empty captures": "local _ = ('x'):rep(1e6):gsub('(y?)', ('%1'):rep(1e6))",
    "a plain search": "string.find(('a'):rep(4e6), ('a'):rep(2e6) .. 'b', 1, true)",
    "moving": "table.move({}, 1, 1 << 60, 2)",
    "a false length": """
        table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)""",
    "joining": "local text = '' while true do text = text .. 'x' end",
    "printing": "while true do print(1) end",
}


class Sandbox(ScriptTest):
    def test_nothing_reaches_a_file_or_loads_bytecode(self) -> None:
        self.passes(
            lua("""
                for name in ('io os debug package require dofile loadfile'):gmatch('%S+') do
                  assert(_G[name] == nil, name)
                end
                local loaded, problem = load(string.dump(function() end), 'x', 'b')
                assert(not loaded and problem:find('binary chunk'), problem)
                assert(not server.save('somewhere'))""")
        )
        self.assertEqual([path.name for path in self.folder.iterdir()], ["a.scenario"])

    def test_every_runaway_is_stopped(self) -> None:
        for name, code in RUNAWAYS.items():
            with self.subTest(name):
                self.assertIn("limit of 100000000 instructions", self.fails(lua(code)))

    def test_a_finalizer_never_runs(self) -> None:
        self.passes(
            lua("""
                setmetatable({}, {__gc = function() while true do end end})
                for _ = 1, 100000 do local _ = {} end""")
        )

    def test_memory_has_a_limit(self) -> None:
        for code in ("local _ = ('x'):rep(1e9)", "local t = {} while true do t = {t, 1, 2} end"):
            with self.subTest(code):
                self.assertIn("limit of 128 MiB", self.fails(lua(code)))

    def test_signals_nest_only_so_deep(self) -> None:
        self.plugin("""
            function again(unit)
              local twin = unit.owner:create_unit(unit.tile, unit.utype, 0, nil, -1)
              pcall(twin.kill, twin, 'used')
            end
            signal.connect('unit_lost', 'again')""")
        output = self.fails(lua("find.player(0):units_iterate()():kill('used')"))
        self.assertIn("nested beyond the limit of 32", output)

    def test_a_handler_that_keeps_running_away_is_disconnected_and_others_go_on(self) -> None:
        self.plugin("""
            function spin() while true do end end
            function pay() find.player(0):change_gold(1000) end
            signal.connect('turn_begin', 'spin')
            signal.connect('turn_begin', 'pay')""")
        output = self.fails("end 5\n" + lua("assert(find.player(0):gold() >= 5000)"))
        self.assertEqual(output.count("Lua error"), 1, output)
        self.assertIn("spin has been stopped 3 times", output)

    def test_patterns_still_match(self) -> None:
        self.passes(
            lua("""
                local long = (' word'):rep(20000) .. ' '
                assert(#long:match('^%s*(.-)%s*$') == #long - 2)
                assert(select(2, long:gsub('%f[%w]%w+', string.upper)) == 20000)
                assert(('f(a(b)c)d'):match('%b()') == '(a(b)c)' and ('xyxy'):find('(x)(y)%1%2'))
                assert(not pcall(string.find, 'a', '[a') and not pcall(string.match, 'a', '%'))
                local words = ('a b'):gmatch('%a')
                assert(words() == 'a' and words() == 'b' and words() == nil and words() == nil)""")
        )

    def test_keys_come_in_one_order(self) -> None:
        self.passes(
            lua("""
                local old, young = {}, {}
                local keys = {-1, 1, 2.5, 10, 'a', 'b', 'ba', false, true,
                              find.tile(2), find.tile(3), old, young}
                local t = {}
                for i = #keys, 1, -1 do t[keys[i]] = i end
                for _, walk in ipairs{{pairs(t)}, {next, t}} do
                  local count = 0
                  for _, i in table.unpack(walk) do count = count + 1 assert(i == count) end
                  assert(count == #keys)
                end
                for key in next, t do t[key] = nil end
                assert(next(t) == nil)""")
        )

    def test_table_functions_act_as_luas_own(self) -> None:
        self.passes(
            lua("""
                local t = {5, 3}
                table.insert(t, 9) table.insert(t, 1, 7) table.sort(t)
                assert(table.concat(t, ',') == '3,5,7,9')
                assert(table.remove(t, 2) == 5 and table.remove(t) == 9 and table.remove({}) == nil)
                assert(table.concat(t, ',') == '3,7' and not pcall(table.insert, t, 9, 1))
                local many = {}
                for i = 1, 1000 do many[i] = {math.random(10), i} end
                table.sort(many, function(a, b) return a[1] > b[1] end)
                for i = 2, 1000 do
                  local a, b = many[i - 1], many[i]
                  assert(a[1] > b[1] or (a[1] == b[1] and a[2] < b[2]))
                end""")
        )

    def test_chance_and_addresses_follow_the_seed(self) -> None:
        line = lua("error(('%s %s %s'):format(random(1, 1e6), math.random(1e6), {}))")
        first = self.fails(line, "--seed", 1)
        self.assertEqual(self.fails(line, "--seed", 1), first)
        self.assertNotEqual(self.fails(line, "--seed", 2), first)

    def test_roll_fixes_random(self) -> None:
        self.passes(
            "roll 0\n"
            + lua("assert(random(3, 14) == 3 and math.random(6) == 1)")
            + "roll 99\n"
            + lua("assert(random(3, 14) == 14 and math.random(6) == 6)")
        )


if __name__ == "__main__":
    unittest.main()
