"""`simulate` with stored results, comparisons and reports; and `report`."""

import contextlib
import gzip
import json
import math
import os
import pty
import re
import shutil
import sqlite3
import statistics
import subprocess
import unittest
from collections.abc import Callable
from html.parser import HTMLParser
from pathlib import Path

from harness import PROGRAM, SOURCE, ProgramTest, copy_folder, losses

SMALL = ("simulate", "--players", "2", "--size", "24x24", "--turns", "12")
RULES = """[effect_grant]
type = "Gold"
value = 500
reqs = { "type", "name"
  "Event", "Turn_Start"
  "Variable", "turns = 5"
}
[effect_count]
type = "Add_Variable"
value = "turns"
amount = 1
reqs = { "type", "name"
  "Event", "Turn_Start"
}
[effect_idle]
type = "Gold"
value = 1
reqs = { "type", "name"
  "Event", "City_Turn"
  "MinSize", "99"
}
"""


class Page(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.tags: list[str] = []
        self.addresses: list[str] = []
        self.text = ""
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.append(tag)
        self.addresses += [value or "" for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data: str) -> None:
        self.text += data


class Simulate(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "grants.ruleset").write_text(RULES)

    def sql(self, file: str, statement: str) -> list[tuple[object, ...]]:
        with contextlib.closing(sqlite3.connect(self.folder / file)) as database, database:
            return database.execute(statement).fetchall()

    def test_a_killed_run_resumes_and_ends_as_an_unbroken_one_does(self) -> None:
        study = (*SMALL, "--seeds", "1..40", "--json")
        command = [PROGRAM, *study, "--jobs", "1", "--results", "a.sqlite"]
        with subprocess.Popen(
            command, cwd=self.folder, env=self.environment, stdout=subprocess.PIPE
        ) as run:
            assert run.stdout
            run.stdout.readline()
            run.kill()
        self.assertIn(
            json.loads(self.civrules("report", "a.sqlite", "--json"))["seeds"], range(1, 40)
        )
        self.assertEqual(self.civrules(*study, "--results", "a.sqlite"), self.civrules(*study))
        self.assertEqual(self.sql("a.sqlite", "SELECT count(*) FROM games"), [(40,)])

    def run_disturbed(self, disturb: Callable[[Path], object]) -> str:
        """Stores seeds 1 to 40, disturbs the file meanwhile, and gives the standard error."""
        self.civrules(*SMALL, "--seeds", "1..3", "--results", "out/a.sqlite")
        command = [PROGRAM, *SMALL, "--seeds", "3..40", "--json", "--results", "out/a.sqlite"]
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command, cwd=self.folder, env=self.environment, stdout=pipe, stderr=pipe, pipesize=4096
        ) as run:
            # The small pipe holds the study up until the rest is read.
            assert run.stdout
            os.read(run.stdout.fileno(), 1)
            disturb(self.folder / "out/a.sqlite")
            notes = run.communicate()[1].decode()
        self.assertEqual(run.returncode, 0, notes)
        return notes

    def seeds_in(self, file: str) -> int:
        return int(json.loads(self.civrules("report", file, "--json"))["seeds"])

    def test_a_file_that_goes_away_during_a_study_is_made_again(self) -> None:
        self.civrules(*SMALL, "--seeds", "2", "--results", "older.sqlite")
        disturbances: dict[str, Callable[[Path], object]] = {
            "deleted": Path.unlink,
            "moved": lambda path: path.rename(self.folder / "moved.sqlite"),
            "its folder moved": lambda path: path.parent.rename(self.folder / "elsewhere"),
            "replaced by an older copy": (self.folder / "older.sqlite").replace,
        }
        for name, disturb in disturbances.items():
            with self.subTest(name):
                (self.folder / "out").mkdir()
                self.assertEqual(self.run_disturbed(disturb), "")
                self.assertEqual(self.seeds_in("out/a.sqlite"), 40)
                shutil.rmtree(self.folder / "out")
        self.assertGreaterEqual(self.seeds_in("moved.sqlite"), 3)

    def test_another_file_that_takes_its_place_during_a_study_is_left_alone(self) -> None:
        (self.folder / "out").mkdir()
        notes = self.run_disturbed((self.folder / "grants.ruleset").replace)
        self.assertIn("kept in out/a-2.sqlite", notes)
        self.assertEqual((self.folder / "out/a.sqlite").read_text(), RULES)
        self.assertEqual(self.seeds_in("out/a-2.sqlite"), 40)

    def test_a_stored_game_is_not_played_again(self) -> None:
        self.civrules(*SMALL, "--results", "a.sqlite")
        self.sql("a.sqlite", "UPDATE players SET name = 'Stored'")
        self.assertIn("Stored", self.civrules(*SMALL, "--results", "a.sqlite"))

    def test_overlapping_parts_give_the_report_of_the_whole(self) -> None:
        study = (*SMALL, "--compare", "grants.ruleset")
        whole = self.civrules(*study, "--seeds", "1..5", "--report", "whole.html")
        self.civrules(*study, "--seeds", "3..5", "--results", "a.sqlite")
        self.civrules(*study, "--seeds", "1..3", "--results", "b.sqlite")
        self.assertEqual(
            self.civrules("report", "a.sqlite", "b.sqlite", "--out", "parts.html"), whole
        )
        self.assertEqual(
            (self.folder / "parts.html").read_text(), (self.folder / "whole.html").read_text()
        )

    def test_games_of_different_studies_are_never_mixed(self) -> None:
        study = (*SMALL, "--plugin", "grants.ruleset")
        self.civrules(*study, "--results", "a.sqlite")
        refusal = self.civrules(*study, "--set", "huts=1", "--results", "a.sqlite", status=1)
        self.assertIn("huts=1", refusal)
        (self.folder / "grants.ruleset").write_text(RULES.replace("500", "501"))
        self.assertIn("rules", self.civrules(*study, "--results", "a.sqlite", status=1))
        self.civrules(*study, "--results", "b.sqlite")
        self.assertIn("another study", self.civrules("report", "a.sqlite", "b.sqlite", status=1))

    def test_other_files_are_refused_and_left_alone(self) -> None:
        self.sql("other.sqlite", "CREATE TABLE mine (x)")
        for file in "other.sqlite", "grants.ruleset":
            before = (self.folder / file).read_bytes()
            self.assertIn(
                "not a file of results", self.civrules(*SMALL, "--results", file, status=1)
            )
            self.assertIn("not a file of results", self.civrules("report", file, status=1))
            self.assertEqual((self.folder / file).read_bytes(), before)
        self.civrules(*SMALL, "--results", "a.sqlite", "--report", "a.sqlite", status=2)
        self.civrules(*SMALL, "--report", "absent/a.html", status=2)

    def test_a_file_of_each_format_gives_the_report_that_it_gave_then(self) -> None:
        newest = len(list(SOURCE.glob("data/migrations/results-*.sql")))
        self.assertGreaterEqual(newest, 1)
        for version in range(1, newest + 1):
            with self.subTest(version):
                sample = SOURCE / f"tests/toolkit/results-{version}.sqlite.gz"
                (self.folder / "old.sqlite").write_bytes(gzip.decompress(sample.read_bytes()))
                self.assertEqual(self.sql("old.sqlite", "PRAGMA user_version"), [(version,)])
                then = json.loads(sample.with_name(f"results-{version}.json").read_text())
                now = json.loads(self.civrules("report", "old.sqlite", "--json"))
                self.assertEqual(list(losses(then, now)), [])

    def test_damaged_results_are_refused(self) -> None:
        for number, damage in enumerate(
            ("DELETE FROM censuses", "DELETE FROM happenings", "DROP TABLE players")
        ):
            self.civrules(*SMALL, "--results", f"{number}.sqlite")
            self.sql(f"{number}.sqlite", damage)
            self.assertIn("damaged", self.civrules("report", f"{number}.sqlite", status=1))

    def test_a_comparison_is_a_paired_t_interval_over_the_same_seeds(self) -> None:
        study = (*SMALL, "--seeds", "1..5", "--json")
        *games, summary = map(
            json.loads, self.civrules(*study, "--compare", "grants.ruleset").splitlines()
        )
        for side, plugin in (games[0::2], ()), (games[1::2], ("--plugin", "grants.ruleset")):
            alone = map(json.loads, self.civrules(*study, *plugin).splitlines())
            self.assertEqual([{**game, "with_plugin": bool(plugin)} for game in alone], side)

        gold = [statistics.mean(player["gold"] for player in game["players"]) for game in games]
        changes = [after - before for before, after in zip(gold[0::2], gold[1::2], strict=True)]
        margin = 2.7764451 * statistics.stdev(changes) / math.sqrt(5)
        low, high = summary["figures"]["gold"]["interval"]
        self.assertGreater(margin, 0)
        self.assertAlmostEqual(low, statistics.mean(changes) - margin, places=3)
        self.assertAlmostEqual(high, statistics.mean(changes) + margin, places=3)
        self.assertEqual(
            summary["fired"]["grants:effect_grant"],
            {"mean": 2, "without": 0, "change": 2, "interval": [2, 2], "games": 5, "first_turn": 6},
        )

    def test_a_baseline_pairs_two_rulesets_and_shows_what_a_change_does_to_the_balance(
        self,
    ) -> None:
        new = copy_folder(SOURCE / "rulesets/hearth", self.folder / "hearth")
        units = (new / "units.ruleset").read_text()
        (new / "units.ruleset").write_text(units.replace("cost       = 24", "cost = 2400"))
        study = (*SMALL[:-1], "40", "--seeds", "1..3", "--json")
        paired = (*study, "--baseline", "hearth", "--ruleset", new)
        *games, summary = map(json.loads, self.civrules(*paired).splitlines())
        for side, ruleset in (games[0::2], "hearth"), (games[1::2], new):
            alone = map(json.loads, self.civrules(*study, "--ruleset", ruleset).splitlines())
            self.assertEqual([{**game, "with_plugin": ruleset == new} for game in alone], side)

        settlers = summary["units"]["Firebearers"]
        before = statistics.mean(game["units"]["Firebearers"] for game in games[0::2])
        self.assertGreater(before, 0)
        self.assertEqual(settlers["mean"], 0)
        self.assertAlmostEqual(settlers["without"], before, places=3)
        self.assertIn("Firebearers", summary["never_built"])
        shares = [row["share"]["mean"] for row in summary["governments"].values()]
        self.assertAlmostEqual(sum(shares), 100, places=2)

        text = self.civrules(*(word for word in paired if word != "--json"), "--report", "a.html")
        self.assertRegex(" ".join(text.split()), r"Never built: .*Firebearers \(it was before\)")
        self.assertIn("Firebearers", Page((self.folder / "a.html").read_text()).text)
        self.civrules(*paired, "--compare", "grants.ruleset", status=2)

    def test_a_rename_is_no_change_of_balance(self) -> None:
        new = copy_folder(SOURCE / "rulesets/hearth", self.folder / "hearth")
        for file in new.glob("*.ruleset"):
            file.write_text(file.read_text().replace('"Firebearers"', '"Founders"'))
        study = (*SMALL, "--baseline", "hearth", "--ruleset", new, "--json")
        units = json.loads(self.civrules(*study).splitlines()[-1])["units"]
        self.assertNotIn("Firebearers", units)
        self.assertGreater(units["Founders"]["without"], 0)
        self.assertEqual(units["Founders"]["change"], 0)

    def test_a_tech_is_counted_in_the_turn_that_it_is_reached(self) -> None:
        gift = RULES.replace('"Gold"\nvalue = 500', '"Give_Imm_Tech"\nvalue = "Common Weal"')
        (self.folder / "gift.ruleset").write_text(gift)
        game = json.loads(self.civrules(*SMALL, "--plugin", "gift.ruleset", "--json"))
        self.assertEqual(game["techs"]["Common Weal"], 2)
        # The gift comes as turn 5 ends and turn 6 starts.
        self.assertEqual(game["tech_turns"]["Common Weal"], 5)
        self.assertEqual(sum(game["governments"].values()), 2 * 12)

    def test_the_page_styles_only_elements_that_it_has(self) -> None:
        self.civrules(*SMALL, "--compare", "grants.ruleset", "--report", "a.html")
        html = (self.folder / "a.html").read_text()
        sheet = html.partition("<style>")[2].partition("</style>")[0]
        selectors = " ".join(re.findall(r"^([^@{}\n]*)\{", sheet, re.MULTILINE))
        styled = set(re.findall(r"(?<![\w.:-])[a-z]\w*", selectors))
        self.assertEqual(styled - set(Page(html).tags), set())

    def test_the_page_stands_alone_and_keeps_names_as_text(self) -> None:
        name = "<i>=1+1&amp"
        (self.folder / "grants.ruleset").rename(self.folder / f"{name}.ruleset")
        study = (*SMALL, "--seeds", "1..2", "--results", "a.sqlite", "--report", "a.html")
        self.assertIn(name, self.civrules(*study, "--compare", f"{name}.ruleset"))
        page = Page((self.folder / "a.html").read_text())
        self.assertEqual(page.tags.count("polyline"), 12)
        self.assertFalse({"i", "script", "link", "img"} & set(page.tags))
        self.assertEqual({address[0] for address in page.addresses}, {"#"})
        fired, never = page.text.rsplit("Never happened", 1)
        self.assertIn(f"{name}:effect_grant", fired)
        self.assertIn(f"{name}:effect_idle", never)
        self.assertNotIn("effect_grant", never)

    def test_progress_shows_on_a_terminal_alone(self) -> None:
        self.assertEqual(self.run_civrules(*SMALL).stderr, "")
        ours, theirs = pty.openpty()
        command = [PROGRAM, *SMALL, "--seeds", "1..2"]
        subprocess.run(command, env=self.environment, stdout=subprocess.DEVNULL, stderr=theirs)
        os.close(theirs)
        shown = b""
        with open(ours, "rb", buffering=0) as terminal, contextlib.suppress(OSError):
            while more := terminal.read(4096):
                shown += more
        self.assertIn(b"100%  2 of 2 seeds", shown)


if __name__ == "__main__":
    unittest.main()
