"""`diff`: what differs in meaning between two rulesets."""

import json
import os
import random
import re
import shutil
import unittest
from pathlib import Path

import stock_server
from harness import SOURCE, ProgramTest, copy_folder
from ruleset_text import rewrite_ruleset, sections

HEARTH = SOURCE / "rulesets/hearth"


def replace_in(path, old, new):
    text = path.read_text()
    assert old in text, old
    path.write_text(text.replace(old, new))


class RandomChange:
    """One change of meaning to a ruleset. Each method gives the fields of the row to expect."""

    def __init__(self, ruleset, chance):
        self.ruleset, self.chance = ruleset, chance

    def pick(self, files, header, *keys):
        """Takes a section that has those keys, as its entries by key."""
        self.path = next(path for file in files if (path := self.ruleset / file).exists())
        self.sections = sections(self.path.read_text())
        self.section = self.chance.choice(
            [
                each
                for each in self.sections[1:]
                if re.match(header, each[0][0])
                and {entry[0] for entry in each} & {*keys, "*include"} == set(keys)
            ]
        )
        return {entry[0]: entry for entry in self.section}

    def save(self):
        lines = (" ".join(entry) for section in self.sections for entry in section)
        self.path.write_text("\n".join(lines) + "\n")

    @staticmethod
    def name_in(entries):
        name = re.search(r'"(\?\w+:)?(.*)"', " ".join(entries.get("rule_name", entries["name"])))
        return name[2]

    def number(self):
        kind, file, header, keys = self.chance.choice(
            [
                ("unit_type", "units", r"\[unit_", ["build_cost", "hitpoints", "move_rate"]),
                ("building", "buildings", r"\[building_", ["build_cost", "upkeep"]),
                ("terrain", "terrain", r"\[terrain_", ["food", "trade", "defense_bonus"]),
            ]
        )
        key = self.chance.choice(keys)
        entries = self.pick([f"{file}.ruleset"], header, key)
        old = entries[key][2]
        new = entries[key][2] = str(int(old) + self.chance.randint(1, 9))
        return {"kind": kind, "name": self.name_in(entries), "key": key, "old": old, "new": new}

    def flag(self):
        entries = self.pick(["units.ruleset"], r"\[unit_", "flags")
        entries["flags"] += [",", '"NoHome"']
        if entries["flags"].count('"NoHome"') > 1:
            return self.flag()
        return {"kind": "unit_type", "name": self.name_in(entries), "key": "flags"}

    def effect_value(self):
        value = self.pick(["effects.ruleset"], r"\[effect_", "value")["value"]
        old = value[2]
        value[2] = str(int(old) + 1000)
        return {"kind": "effect", "change": "changed", "key": "value", "old": old, "new": value[2]}

    def effect_requirement(self):
        entries = self.pick(["effects.ruleset"], r"\[effect_", "reqs")
        entries["reqs"][-1:] = ["\n", '"MinYear", "1234", "World"', "\n", "}"]
        return {"kind": "effect", "change": "changed", "name": entries["type"][2].strip('"')}

    def removed_effect(self):
        entries = self.pick(["effects.ruleset"], r"\[effect_", "value")
        self.sections.remove(self.section)
        return {"kind": "effect", "change": "removed", "name": entries["type"][2].strip('"')}

    def enabler_requirement(self):
        files = ["actions.ruleset", "game.ruleset"]
        entries = self.pick(files, r"\[(action)?enabler_", "actor_reqs")
        entries["actor_reqs"][-1:] = ["\n", '"MinYear", "1234", "World"', "\n", "}"]
        name = entries["action"][2].strip('"')
        return {"kind": "action_enabler", "change": "changed", "name": name, "key": "actor_reqs"}

    ALL = (number, flag, effect_value, effect_requirement, removed_effect, enabler_requirement)


class DiffTest(ProgramTest):
    def copy_of(self, ruleset, place="new"):
        """A fresh copy, beside the folders that it may include files from."""
        copy = self.folder / place / "-".join(ruleset.parent.parts[1:]) / ruleset.name
        folders = {file.parent for file in ruleset.parent.glob("*/*.ruleset")}
        for folder in [ruleset] if copy.parent.exists() else folders:
            shutil.copytree(
                folder,
                copy.with_name(folder.name),
                copy_function=shutil.copyfile,
                dirs_exist_ok=True,
            )
        return copy

    def changes(self, old, new):
        return json.loads(self.civrules("diff", old, new, "--json"))["changes"]

    def test_a_ruleset_that_is_reformatted_and_shuffled_has_not_changed(self):
        folders = [stock_server.require(version).data for version in stock_server.VERSIONS]
        # A folder of further data folders, each with rulesets of some version.
        if corpus := os.environ.get("CIVRULES_RULESET_CORPUS"):
            folders += Path(corpus).iterdir()
        rulesets = [file.parent for data in folders for file in data.glob("*/techs.ruleset")]
        self.assertGreater(len(rulesets), 15)
        for ruleset in sorted(rulesets):
            if (ruleset / "game.ruleset").exists() and ruleset.name != "stub":
                with self.subTest(ruleset):
                    new = self.copy_of(ruleset)
                    rewrite_ruleset(new, random.Random(1))
                    self.assertEqual(self.changes(ruleset, new), [])

    def test_one_random_change_is_found_and_nothing_else(self):
        for ruleset in HEARTH, stock_server.require("3.2").data / "classic":
            for seed in range(24):
                with self.subTest(ruleset=ruleset.name, seed=seed):
                    new = self.copy_of(ruleset)
                    change = RandomChange(new, random.Random(seed))
                    expected = RandomChange.ALL[seed % len(RandomChange.ALL)](change)
                    change.save()
                    rewrite_ruleset(new, change.chance)
                    found = self.changes(ruleset, new)
                    self.assertEqual(
                        [{k: row.get(k) for k in expected} for row in found], [expected]
                    )

    def test_a_change_has_its_place_and_reads_as_a_release_note(self):
        new = self.copy_of(HEARTH)
        replace_in(new / "units.ruleset", "build_cost       = 24", "build_cost = 30")
        line = (new / "units.ruleset").read_text().splitlines().index("build_cost = 30") + 1
        row = {"kind": "unit_type", "name": "Firebearers", "change": "changed", "key": "build_cost"}
        row |= {"old": "24", "new": "30", "file": str(new / "units.ruleset"), "line": line}
        self.assertIn(row, self.changes("hearth", new))
        self.assertRegex(
            self.civrules("diff", "hearth", new), r"- Firebearers.*: build_cost 24 → 30"
        )

    def test_the_exit_status_tells_a_difference_only_when_asked_to(self):
        new = self.copy_of(HEARTH)
        self.assertEqual(self.civrules("diff", "hearth", new, "--exit-code"), "")
        replace_in(new / "units.ruleset", "Quick, sharp-eyed", "Slow")
        self.assertIn("helptext", self.civrules("diff", "hearth", new))
        self.civrules("diff", "hearth", new, "--exit-code", status=1)
        self.civrules("diff", "hearth", status=2)
        replace_in(new / "units.ruleset", '"Wayfinder"', '"Wayfinder" =')
        self.assertIn("units.ruleset:", self.civrules("diff", "hearth", new, status=1))

    def test_a_move_between_files_is_no_change(self):
        new = self.copy_of(HEARTH)
        text, _, last = (new / "units.ruleset").read_text().rpartition("[unit_")
        (new / "units.ruleset").write_text(text + '*include "hearth/more.inc"\n')
        (new / "more.inc").write_text("[unit_" + last)
        self.assertEqual(self.changes("hearth", new), [])

    def test_a_rename_is_one_change_however_often_the_name_is_used(self):
        new = self.copy_of(HEARTH)
        for file in new.glob("*.ruleset"):
            file.write_text(file.read_text().replace('"Tithe Barn"', '"Loft"'))
        self.assertEqual(
            self.civrules("diff", "hearth", new), "## Buildings\n\n- Tithe Barn is renamed Loft\n"
        )

    def test_events_are_matched_by_what_they_do(self):
        story = (
            '[effect_{0}]\ntype = "Gold"\nvalue = 5\nthen = "outcome_{0}"\n'
            'reqs = {{ "type", "name"\n"Event", "Turn_Start"\n}}\n'
            '[outcome_{0}]\ntype = "Gold"\nvalue = {1}\n'
        )
        for name, gold in ("a", 7), ("b", 7), ("c", 8):
            (self.folder / name).mkdir()
            (self.folder / name / "story.ruleset").write_text(story.format(name, gold))
        self.assertEqual(self.changes("a/story.ruleset", "b/story.ruleset"), [])
        [row] = self.changes("a/story.ruleset", "c/story.ruleset")
        self.assertEqual((row["kind"], row["old"], row["new"]), ("outcome", "7", "8"))

    def test_the_cap_of_a_layer_counts(self):
        new = self.copy_of(HEARTH)
        replace_in(new / "events.ruleset", "max  = 10", "max = 11")
        self.assertEqual(self.civrules("diff", "hearth", new), "## Layers\n\n- peat: max 10 → 11\n")

    def test_a_rule_that_leads_elsewhere_is_the_one_that_has_changed(self):
        new = self.copy_of(HEARTH)
        text = (new / "stories.ruleset").read_text()
        redirected = text.replace('"outcome_gutter_saved"', '"outcome_foundling_kin"', 1)
        (new / "stories.ruleset").write_text(redirected)
        [row] = self.changes("hearth", new)
        self.assertEqual((row["kind"], row["key"]), ("option", "then"))
        self.assertIn("outcome_foundling_kin", row["new"])

    def test_a_copy_that_still_includes_the_originals_files_is_refused(self):
        copy = copy_folder(HEARTH, self.folder / "hearth-2")
        self.assertEqual(self.changes("hearth", copy), [])
        replace_in(copy / "events.ruleset", "days      = 9125000", "days = 1")
        cause = "hearth-2/events.ruleset: nothing reads this file"
        self.assertIn(cause, self.civrules("diff", "hearth", copy, status=1))
        self.assertIn(cause, self.civrules("simulate", "--baseline", copy, status=1))
        self.assertRegex(self.civrules("check", copy), r"events.ruleset:1:1: warning.*unread-file")

    def test_what_an_older_version_implies_must_be_written_in_the_newer(self):
        old, new = (stock_server.require(version).data / "classic" for version in ("3.1", "3.2"))
        self.assertNotIn("Output_Penalty_Tile", self.civrules("diff", old, new))
        new = self.copy_of(new)
        effects = (new / "effects.ruleset").read_text()
        (new / "effects.ruleset").write_text(re.sub(r'.*"Celebration".*FALSE.*\n', "", effects))
        self.assertRegex(self.civrules("diff", old, new), r"Penalty_Tile.*loses not CityStatus")

    def test_scripts_differ_by_their_code_and_not_by_comments_or_layout(self):
        old, new = self.copy_of(HEARTH, "old"), self.copy_of(HEARTH)
        (new / "script.lua").write_text("-- Greets.\nprint( 'a' )\n")
        self.assertEqual([row["change"] for row in self.changes(old, new)], ["added"])
        (old / "script.lua").write_text("print('a')")
        self.assertEqual(self.changes(old, new), [])
        (old / "script.lua").write_text("print('b')")
        self.assertEqual(self.civrules("diff", old, new), "## Scripts\n\n- script.lua: differs\n")

    def test_across_versions_only_the_real_changes_show(self):
        old, new = (stock_server.require(version).data / "classic" for version in ("3.1", "3.2"))
        notes = self.civrules("diff", old, new)
        self.assertLess(len(notes.splitlines()), 80)
        # 3.2 writes these in another way.
        self.assertNotRegex(notes, r"tech_req|Tile\b.*Local|Local.*Tile\b")
        self.assertIn("- Coinage: genus Special → Convert\n", notes)

    def test_in_32_a_terrain_that_lists_no_times_for_cleaning_cannot_be_cleaned(self):
        classic = stock_server.require("3.2").data / "classic"
        old, new = self.copy_of(classic, "old"), self.copy_of(classic)
        text = (classic / "terrain.ruleset").read_text()
        (old / "terrain.ruleset").write_text(
            re.sub(r'("(Pollution|Fallout)", *)3', r"\g<1>0", text)
        )
        (new / "terrain.ruleset").write_text(re.sub(r"(?m)^extra_settings[^}]*}", "", text))
        self.assertEqual(self.changes(old, new), [])
        self.assertNotEqual(self.changes(classic, new), [])

    def test_control_characters_in_a_name_do_not_reach_the_terminal(self):
        new = self.copy_of(HEARTH)
        replace_in(new / "units.ruleset", '"blooded"', '"blo\x1b[2Joded"')
        notes = self.civrules("diff", "hearth", new)
        self.assertIn("oded", notes)
        self.assertNotIn("\x1b", notes)


if __name__ == "__main__":
    unittest.main()
