#!/usr/bin/env python3
"""Variables and discoveries in the standing rules of an export, and rules that are left out."""

import json
import unittest

from exported import ExportTest, effect, for_later_versions, table

SUMMED = "User_Effect_1"


def bonus(value: int, row: str) -> str:
    return f'[effect_b{value}]\ntype = "{SUMMED}"\nvalue = {value}\n' + table("reqs", [row])


def gates(key: str, row: str) -> str:
    """Makes a unit, a building and an action depend on the row."""
    things = {"unit": "Warriors", "building": "Barracks", "action": "Disband Unit"}
    return "".join(
        f'[amend_{kind}]\n{kind} = "{name}"\n' + table(key, [row]) for kind, name in things.items()
    )


TOTALS = f"""
function totals(...)
  local all = {{}}
  for i, city in ipairs({{ ... }}) do all[i] = effects.city_bonus(city, "{SUMMED}") end
  say(table.unpack(all))
end
local ur, kish, lagash = city_of(Ada, "Ur"), city_of(Ada, "Kish"), city_of(Bob, "Lagash")
"""
SETTERS = (
    effect("city", "City_Built", "Add_Variable", value="rank", range="City", amount="cities")
    + effect("player", "Hut", "Variable", value="luck", turns=2)
    + effect("world", "Hut_Frighten", "Variable", value="fear", range="World")
)
BONUSES = (
    bonus(1, "Variable, rank >= 2, City")
    + bonus(20, "Variable, luck, Player")
    + bonus(300, "Variable, fear, World")
)


class Markers(ExportTest):
    version = "3.1"

    def test_effects_follow_variables_at_each_range(self) -> None:
        self.export(SETTERS + BONUSES)
        said = self.play(f"""{TOTALS}
            totals(ur, kish, lagash)
            enter_hut(Ada) totals(ur, kish, lagash)
            enter_hut(Bob, "Fighter") totals(ur, kish, city_of(Bob, "Uruk"))
            next_turn(2) totals(ur, kish, lagash)""")
        self.assertEqual(said, ["0 1 0", "20 21 0", "320 321 301", "300 301 300"])

    def test_markers_follow_a_conquest_and_add_nothing_to_the_score(self) -> None:
        self.export(SETTERS + BONUSES)
        said = self.play(
            f"""{TOTALS}
            while ur.size < 2 do next_turn() end
            enter_hut(Ada)
            for unit in ur.tile:units_iterate() do unit:kill("disbanded") end
            step(unit_of(Bob, "Legion", beside(ur.tile)), ur.tile)
            say(ur.owner.name) totals(ur, kish, lagash)""",
            settings={"foodbox": 10, "diplomacy": "DISABLED", "contactturns": 0},
        )
        self.assertEqual(said, ["Bob", "0 21 0"])
        scores = f"{TOTALS} enter_hut(Ada) next_turn() say(Ada:civilization_score())"
        marked = self.play(scores)
        self.export(SETTERS)
        self.assertEqual(marked, self.play(scores))

    def test_what_may_be_built_and_done(self) -> None:
        self.export(SETTERS + gates("reqs", "Variable, luck, Player"))
        said = self.play(
            f"""{TOTALS}
            function try(player)
              say(player:can_build_direct(find.building_type("Barracks")),
                unit_of(player, "Archers", meadow()):perform_action(find.action("Disband Unit")))
            end
            try(Bob) enter_hut(Ada) try(Ada) server.save("gated")"""
        )
        self.assertEqual(said, ["false false", "true true"])
        self.holds_here(
            "ruleset ./exported\ngame gated.sav\n"
            "build Ur Warriors\nexpect refused build Lagash Warriors\n"
        )

    def test_what_markers_cannot_decide_is_refused(self) -> None:
        founding = '[amend_a]\naction = "Found City"\n' + table("reqs", ["Variable, luck, Player"])
        target = '[actionenabler_a]\naction = "Disband Unit"\n'
        target += table("target_reqs", ["Variable, fear, World"])
        many = "".join(bonus(n, f"Variable, luck > {n}, Player") for n in range(200))
        for rules, reason in (
            (founding, "no marker until it has founded a city"),
            (target, "a marker belongs to a player"),
            (many, "would not take this"),
        ):
            (self.folder / "mine.ruleset").write_text(SETTERS + rules)
            said = self.civrules("export", *self.sources(), "--out", "exported", status=1)
            self.assertIn(reason, said)

    def test_a_marker_that_is_sold_comes_back_and_pays_nothing(self) -> None:
        many = "".join(bonus(1000 + n, f"Variable, rank > {-n}, City") for n in range(21))
        self.export(SETTERS + many)
        said = self.play(f"""{TOTALS}
            local marker = find.building_type("rank > -20 (city)")
            ur:remove_building(marker) Ada:change_gold(1)
            civrules_building_lost(ur, marker, "sold")
            say(ur:has_building(marker), Ada:gold())""")
        self.assertEqual(said, ["true 50"])

    def test_the_export_plays_here_as_its_rules_do(self) -> None:
        fad = {"id": "fad", "name": "Fad", "eventTimeToTrigger": 1, "spreadChance": 100}
        fad |= {"gainConditions": ["has: MinSize, 4"], "gainEffects": ["apply: Gold, 7"]}
        (self.folder / "fad.json").write_text(json.dumps({"discoveries": [fad]}))
        rules = effect("age", "City_Turn", "Add_Variable", value="age", range="City", once="City")
        rules += effect("tax", "City_Turn", "Gold", value="100 * var(age)", delay=1, cooldown=2)
        rules += bonus(1, "Variable, age, City") + bonus(20, "Discovery, fad, City")
        self.export(rules, "--plugin", "fad.json")
        game = (
            "map 30x10 Desert\nplayer Romans\nend\ncity Ur Romans 3,3 6\ncity Kish Romans 7,3 3\n"
            f"city Far Romans 20,3 3\nend 2\nexpect Kish effect {SUMMED} 21\n"
            f"expect Far effect {SUMMED} 1\n"
            "end 2\nexpect Romans gold -1\n"
        )
        found = []
        for header in ("classic\nplugin ./mine.ruleset\nplugin ./fad.json", "./exported"):
            (self.folder / "a.scenario").write_text(f"ruleset {header}\n{game}")
            said = self.run_civrules("test", "--data", self.data, "a.scenario").stdout
            found.append(
                [line.split("error: ")[1] for line in said.split("\n") if "error: " in line]
            )
        self.assertEqual(found[0], found[1])
        self.assertRegex("\n".join(found[0]), r"^[^\n]*gold of Romans is 2\d\d\b[^\n]*$")


class LeftOut(ExportTest):
    WAR = effect("war", "War_Declared", "Variable", value="shame", then="outcome_bell") + (
        '[outcome_bell]\ntype = "Fire_Event"\nvalue = "Bell"\n[event_bell]\nname = "Bell"\n'
    )

    def test_no_gate_opens(self) -> None:
        self.export(self.WAR + gates("nreqs", "Variable, shame, Player"), "--skip-unsupported")
        self.play('city_of(Ada, "Ur") server.save("gated")')
        self.holds_here(
            "ruleset ./exported\ngame gated.sav\nunit s @p0 Settlers 3,15\n"
            "expect refused build Ur Warriors\nexpect refused build Ur Barracks\n"
            "expect refused disband s\nbuild Ur Settlers\n"
        )

    def test_what_could_only_follow_goes_too(self) -> None:
        said = self.export(
            self.WAR
            + effect("ring", "Bell", "Variable", value="rung")
            + effect("echo", "Hut", "Gold", "Variable, rung, Player")
            + effect("free", "Hut", "Gold"),
            "--skip-unsupported",
        )
        left_out = [line for line in said.split("\n") if line.startswith("Left out")]
        self.assertEqual(
            left_out, [f"Left out: [mine:effect_{n}]" for n in ("war", "ring", "echo")]
        )

    def test_so_does_what_a_gift_would_have_barred(self) -> None:
        rules = effect("curse", "War_Declared", "Give_Building", value="Temple")
        rules += effect("needs", "City_Turn", "Gold", "Building, Temple, City")
        rules += effect("barred", "City_Turn", "Gold") + table("nreqs", ["Building, Temple, City"])
        said = self.export(rules, "--skip-unsupported")
        self.assertEqual(("effect_needs" in said, "effect_barred" in said), (False, True))

    def test_check_tells_of_it_early(self) -> None:
        (self.folder / "mine.ruleset").write_text(self.WAR)
        self.civrules("check", *self.sources())
        said = self.run_civrules("check", "--for-export", *self.sources())
        self.assertEqual(said.returncode, 1)
        self.assertRegex(said.stdout, rf"mine.ruleset:1:1: error: .*Freeciv {self.version} .*War_")


globals().update(for_later_versions(Markers, LeftOut))

if __name__ == "__main__":
    unittest.main()
