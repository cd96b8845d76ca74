"""Each limit of docs/limits.md is refused by name, within a cap on memory and processor time."""

import gzip
import json
import resource
import subprocess
import unittest

from harness import PROGRAM, ProgramTest

MIB = 1 << 20


def effect(event: str, body: str, name: str = "effect_x") -> str:
    return f'[{name}]\n{body}\nreqs = {{ "type", "name"\n  "Event", "{event}"\n}}\n'


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (1024 * MIB, 1024 * MIB))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


class Limits(ProgramTest):
    def write(self, name: str, text: str) -> str:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return name

    def capped(self, *arguments: str, status: int = 1) -> str:
        done = subprocess.run(
            [PROGRAM, *arguments],
            capture_output=True,
            cwd=self.folder,
            env=self.environment,
            preexec_fn=cap,
            stdin=subprocess.DEVNULL,
            text=True,
        )
        said = done.stdout + done.stderr
        self.assertEqual(done.returncode, status, said[:2000])
        self.assertLess(len(said), MIB)
        return said

    def test_one_file(self) -> None:
        with (self.folder / "big.ruleset").open("wb") as file:
            file.truncate(4096 * MIB)
        self.assertIn("limit of 32 MiB", self.capped("check", "big.ruleset"))

    def test_all_files(self) -> None:
        for number in range(5):
            self.write(f"big/{number}.ruleset", ("; " + "x" * 1021 + "\n") * 30 * 1024)
        self.assertIn("limit of 128 MiB", self.capped("check", "--plugin", "./big"))

    def test_includes_that_nest_circle_or_multiply(self) -> None:
        def includes(count: int, copies: int, last: str) -> str:
            for number in range(count):
                self.write(f"p/{number}", f'*include "{number + 1}"\n' * copies)
            self.write(f"p/{count}", last)
            self.write("p/main.ruleset", '*include "0"\n')
            return self.capped("check", "--plugin", "./p")

        self.assertIn("limit of 16", includes(20, 1, ""))
        self.assertIn("[include-cycle]", includes(3, 1, '*include "0"\n'))
        self.assertIn("limit of 128 MiB", includes(12, 10, ""))

    def test_no_name_leads_out_of_the_folder(self) -> None:
        secret = self.folder / self.write("secret", "[hidden]\n")
        self.write("p/plugin.ini", "[plugin]\nname = p\n")
        (self.folder / "p/link").symlink_to(secret)
        (self.folder / "p/up").symlink_to(self.folder)
        for name in ("../secret", "p/../../secret", str(secret), "link", "up/secret"):
            for text in (
                f'*include "{name}"\n',
                effect("Hut", f'type = "Message"\nvalue = *{name}*'),
            ):
                with self.subTest(text):
                    self.write("p/main.ruleset", text)
                    said = self.capped("check", "--plugin", "./p")
                    self.assertIn("[forbidden-path]", said)
                    self.assertNotIn("hidden", said)

    def test_nesting(self) -> None:
        deep = 1_000_000
        bonus = '[effect_x]\ntype = "Growth_Food"\ncondition = "{}"\n'
        files = {
            "arrays.json": "[" * deep,
            "brackets.ruleset": bonus.format("(" * deep),
            "prefixes.ruleset": bonus.format("[NOT]" * deep + "has: Tech, None"),
            "formula.ruleset": effect("Hut", f'type = "Gold"\nvalue = "{"-(" * deep}1"'),
        }
        for name, text in files.items():
            with self.subTest(name):
                self.assertIn("limit of 64", self.capped("check", self.write(name, text)))

    def test_plugins_that_require_each_other(self) -> None:
        for number in range(66):
            needs = f"requires = p{number - 1}\n" if number else ""
            self.write(f"p{number}/plugin.ini", f"[plugin]\nname = p{number}\n{needs}")
        self.capped("info", "--plugin", "./p64", status=0)
        self.assertIn("limit of 64", self.capped("info", "--plugin", "./p65"))

    def test_terms_in_a_row(self) -> None:
        def sum_of(terms: int) -> str:
            body = f'type = "Gold"\nvalue = "{" + ".join(["turn"] * terms)}"'
            return self.write("sum.ruleset", effect("Hut", body))

        self.capped("check", sum_of(64), status=0)
        self.assertIn("64", self.capped("check", sum_of(65)))

    def test_a_line_of_an_ini_file(self) -> None:
        self.write("p/plugin.ini", "[plugin]\n" + "description = ".ljust(197, "x") + "\r\n")
        self.capped("check", "p", status=0)
        self.write("p/plugin.ini", "[plugin]\n" + "description = ".ljust(198, "x") + "\n")
        self.assertIn("197", self.capped("check", "p"))

    def test_rows_of_all_outcomes(self) -> None:
        def gifts(count: int) -> str:
            body = 'type = "Units"\nvalue = "units_all"'
            text = '[units_all]\nunits = { "type_by_name"\n' + '"Wayfinder"\n' * 1000 + "}\n"
            text += "".join(effect("Hut", body, f"effect_{n}") for n in range(count))
            return self.write("rules/gifts.ruleset", text)

        self.capped("info", "--plugin", gifts(999), status=0)
        self.assertRegex(self.capped("info", "--plugin", gifts(1001)), "1,?000,?000")

    def test_a_packed_save(self) -> None:
        (self.folder / "bomb.sav.gz").write_bytes(gzip.compress(b"\n" * 16 * MIB) * 256)
        self.assertIn("limit of 256 MiB", self.capped("info", "--game", "bomb.sav.gz"))

    def test_a_map(self) -> None:
        scenario = self.write("vast.scenario", "map 2000x1025 Meadow\n")
        self.assertRegex(self.capped("test", scenario), "2,?048,?000")
        self.assertRegex(self.capped("simulate", "--size=30000x30000", status=2), "2,?048,?000")

    def test_the_largest_map_is_allowed(self) -> None:
        scenario = self.write("vast.scenario", "map 2000x1024 Meadow\nplayer Ash\nend\n")
        self.capped("test", scenario, status=0)

    def test_a_chain_of_firings_ends_and_the_game_goes_on(self) -> None:
        again = 'type = "Fire_Event"\nvalue = "Echo"'
        loop = '[event_echo]\nname = "Echo"\n' + effect("Turn_Start", again)
        loop += effect("Echo", again, "effect_left") + effect("Echo", again, "effect_right")
        said = self.capped(
            "play",
            "--no-save",
            "--players=2",
            "--plugin",
            self.write("loop.ruleset", loop),
            status=0,
        )
        self.assertRegex(said, "(?s)10,?000.*effect_left|effect_left.*10,?000")
        said = self.capped("simulate", "--plugin=loop.ruleset", "--turns=3", "--json", status=0)
        self.assertEqual(json.loads(said.splitlines()[0])["turns"], 3)

        study = ("simulate", "--plugin=loop.ruleset", "--turns=1", "--results=r.sqlite")
        self.write("a.scenario", "plugin loop.ruleset\nmap 8x8 Meadow\nplayer A\nend\n")
        for arguments in (
            study,
            study,
            ("report", "r.sqlite", "--out=r.html"),
            ("explain", "--scenario=a.scenario", "Max_Rates", "A"),
        ):
            self.assertRegex(self.capped(*arguments, status=0), "10,?000")
        self.assertRegex((self.folder / "r.html").read_text(), "10,?000")

    def test_many_definitions(self) -> None:
        techs = "".join(f'[advance_{n}]\nname = "T{n}"\n' for n in range(100_000))
        self.assertIn("512", self.capped("check", self.write("techs.ruleset", techs)))

    def test_many_effects_are_checked_in_time(self) -> None:
        body = 'type = "Gold"\nvalue = {}'
        effects = "".join(effect("Hut", body.format(n + 1), f"effect_{n}") for n in range(50_000))
        self.capped("check", self.write("many.ruleset", effects), status=0)


if __name__ == "__main__":
    unittest.main()
