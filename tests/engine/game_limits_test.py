"""At each limit of a game, exactly the limit works and one more is named."""

import gzip
import re
import unittest

import stock_server
from scenario_case import SMALL_GAME, ScenarioTestCase, effect

ONE_UNIT = '[units_a]\nunits = { "type_by_name"\n"Wayfinder"\n}\n'
MAKES_A_UNIT = 'type = "Units"\nvalue = "units_a"'
CITY = SMALL_GAME + "city Ur Ash 3,3\n"


def units(count: int) -> str:
    return "".join(f"unit n{n} Ash Wayfinder {n % 30},{n // 30 % 10}\n" for n in range(count))


def standing(kind: str, value: int, *rows: str, name: str = "a") -> str:
    cells = "".join('"' + row.replace(", ", '", "') + '"\n' for row in rows)
    table = f'reqs = {{ "type", "name", "range"\n{cells}}}\n' if rows else ""
    return f'[effect_{name}]\ntype = "{kind}"\nvalue = {value}\n{table}'


class Counts(ScenarioTestCase):
    def test_players(self) -> None:
        full = "map 8x8 Meadow\n" + "".join(f"player P{n}\n" for n in range(512))
        self.run_scenario("", full)
        self.assertIn("512 players", self.run_scenario("", full + "player More\n", 1))

    def test_a_citys_size(self) -> None:
        self.run_scenario("", SMALL_GAME + "city Ur Ash 3,3 255\nexpect Ur size 255\n")
        self.assertIn("255", self.run_scenario("", SMALL_GAME + "city Ur Ash 3,3 256\n", 1))
        self.assertIn("255", self.run_scenario("", CITY + "set Ur size 256\n", 1))

    def test_firings(self) -> None:
        def chain(length: int) -> str:
            rules = '[event_echo]\nname = "Echo"\n'
            rules += effect("count", "Echo", 'type = "Add_Variable"\nvalue = "n"')
            again = 'type = "Fire_Event"\nvalue = "Echo"'
            rules += effect("again", "Echo", again, f"Variable, n < {length}, Player")
            return self.run_scenario(
                rules, SMALL_GAME + 'fire Echo Ash\nexpect Ash has Variable "n = 10001"\n'
            )

        self.assertNotIn("warning", chain(10_000))
        self.assertRegex(chain(10_001), r"effect_again.*10000 firings")

    def test_a_loop_is_told_of_however_much_follows_it(self) -> None:
        again = 'type = "Fire_Event"\nvalue = "Echo"'
        rules = '[event_echo]\nname = "Echo"\n' + effect("again", "Echo", again)
        rules += effect("start", "City_Turn", again)
        rules += "".join(effect(f"pay{n}", "Turn_Start", 'type = "Gold"') for n in range(5000))
        self.assertIn("[event-loop]", self.run_scenario(rules, CITY + "end\n"))

    def test_a_long_row_of_targets_that_count_the_next_is_checked(self) -> None:
        for key, status in (('by = "count({})"', 0), ('within = "count({})"', 1)):
            rules = effect("a", "City_Turn", 'type = "Gold"\ntarget = "target_0"')
            for n in range(50_000):
                rules += f'[target_{n}]\nkind = "City"\n{key.format(f"target_{n + 1}")}\n'
            self.write(rules + '[target_50000]\nkind = "City"\n', "")
            self.assertEqual(self.run_civrules("check", "--plugin=a.ruleset").returncode, status)

    def test_the_oldest_of_too_many_messages_are_dropped(self) -> None:
        def told(count: int, status: int) -> None:
            sequels = ", ".join(['"outcome_more"'] * (count - 1))
            rules = effect("a", "Go", f'type = "Message"\nvalue = "First."\nthen = {sequels}')
            rules += '[outcome_more]\ntype = "Message"\nvalue = "More."\n'
            rules += '[event_go]\nname = "Go"\n'
            lines = SMALL_GAME + 'fire Go Ash\nexpect Ash told "First."\n'
            self.run_scenario(rules, lines, status)

        told(100_000, 0)
        told(100_001, 1)


class Units(ScenarioTestCase):
    def test_a_scenario_and_a_city_stop_at_the_games_limit(self) -> None:
        build = "build Ur Wayfinder\nset Ur shields 100\nend\n"
        nearly = CITY + units(49_999)
        self.assertNotIn(
            "warning", self.run_scenario("", nearly + build + "expect Ash units 50000\n")
        )
        said = self.run_scenario(
            "",
            nearly + "unit last Ash Wayfinder 1,1\n" + build + "unit more Ash Wayfinder 1,1\n",
            1,
        )
        self.assertRegex(said, "warning: .*limit of 50000 units")
        self.assertRegex(said, "error: .*limit of 50000 units")

    def test_rules_stop_giving_units_at_their_limit(self) -> None:
        for keys in (MAKES_A_UNIT, 'type = "Partisans"\nvalue = 1'):
            rules = effect("a", "City_Turn", keys) + (ONE_UNIT if "units" in keys else "")
            crowd = "".join(f"unit n{n} Ash Wayfinder 20,5\n" for n in range(1999))
            last = CITY + crowd + "fire City_Turn Ur\n"
            with self.subTest(keys):
                self.assertNotIn(
                    "warning", self.run_scenario(rules, last + "expect Ash units 2000\n")
                )
                said = self.run_scenario(rules, last + "fire City_Turn Ur\nexpect Ash units 2000\n")
                self.assertRegex(said, r"\[a:effect_a\].*limit of 2000 units")

    def test_barbarians_stop_at_that_limit(self) -> None:
        rules = effect("a", "Hut", 'type = "Barbarians"')
        start = (
            "map 100x100 Meadow\nplayer Ash\nsetting barbarians HUTS_ONLY\nsetting onsetbarbs 1\n"
        )
        said = self.run_scenario(rules, start + "unit s Ash Wayfinder 5,5\n" + "fire Hut s\n" * 700)
        self.assertRegex(said, r"\[a:effect_a\].*limit of 2000 units")

    def test_units_that_breed_meet_the_limit(self) -> None:
        self.write(effect("a", "Unit_Moved", MAKES_A_UNIT) + ONE_UNIT, "")
        done = self.run_civrules("simulate", "--plugin=a.ruleset", "--players=2", "--turns=9")
        self.assertEqual(done.returncode, 0)
        self.assertIn("limit of 2000 units", done.stderr)

    @unittest.skipUnless(stock_server.is_installed(), "Freeciv is not installed")
    def test_a_freeciv_save(self) -> None:
        path = stock_server.DATA / "scenarios/europe_1900_WWI.sav.gz"
        save = gzip.decompress(path.read_bytes()).decode()
        total = sum(map(int, re.findall(r"^nunits=(\d+)", save, re.MULTILINE)))
        first = re.search(r'nunits=(\d+)\n(?:.*\n)*?u=\{"id".*\n(\d+(,.*\n))', save)
        assert first is not None
        head, between = save[: first.start(1)], save[first.end(1) : first.start(2)]
        tail, owned, cells = save[first.start(2) :], int(first[1]), first[3]

        def opening(numbers: range, status: int) -> str:
            rows = "".join(f"{number}{cells}" for number in numbers)
            (self.folder / "a.sav").write_text(f"{head}{owned + len(numbers)}{between}{rows}{tail}")
            return self.civrules("info", "--game", "a.sav", status=status)

        opening(range(250_000, 250_001), 0)
        self.assertIn("limit of 1 to 250000", opening(range(250_001, 250_002), 1))
        opening(range(100_000 + total, 150_000), 0)
        self.assertIn("limit of 50000 units", opening(range(100_000 + total, 150_001), 1))


class Caps(ScenarioTestCase):
    def assert_edge(self, fits: str, passes: str, lines: str, words: str) -> None:
        self.assertNotIn("warning", self.run_scenario(fits, lines))
        said = self.run_scenario(passes, lines)
        self.assertIn(words, said)
        self.assertIn("[a:effect_a]", said)

    def test_gold(self) -> None:
        def gift(amount: int) -> str:
            return effect("a", "Turn_Start", f'type = "Gold"\nvalue = {amount}')

        lines = SMALL_GAME + "fire Turn_Start Ash\nexpect Ash gold 1000000000\n"
        self.assert_edge(gift(10**9), gift(10**9 + 1), lines, "limit of 1000000000")

    def test_an_effects_total(self) -> None:
        fits, passes = (standing("National_History", 10**6 + more) for more in (0, 1))
        self.assert_edge(
            fits, passes, CITY + "end\n", "National_History has passed the limit of 1000000,"
        )

    def test_a_total_that_would_wrap_to_nothing(self) -> None:
        values = {"a": 2**31 - 1, "b": 2**31 - 2, "c": 3}
        rules = "".join(standing("National_History", v, name=n) for n, v in values.items())
        self.assertIn("[a:effect_a]", self.run_scenario(rules, CITY + "end\n"))
        said = self.civrules("explain", "--scenario", "a.scenario", "National_History", "Ash")
        self.assertIn(str(2**32), said)

    def test_a_yield(self) -> None:
        fits, passes = (
            standing("Output_Add_Tile", 10_000 + more, "OutputType, gold, Local") for more in (0, 1)
        )
        self.assert_edge(fits, passes, CITY + "end\n", "limit of 10000,")

    def test_a_citys_output(self) -> None:
        gold = "OutputType, gold, Local"
        base = standing("Output_Add_Tile", 5000, gold, name="tiles")
        no_tax = CITY + "rates Ash 100 0 0\nend\n"
        base += standing("Max_Rates", 100, name="rates")
        fits, passes = (base + standing("Output_Bonus", 99_900 + more, gold) for more in (0, 1))
        self.assert_edge(fits, passes, no_tax, "limit of 10000000,")


if __name__ == "__main__":
    unittest.main()
