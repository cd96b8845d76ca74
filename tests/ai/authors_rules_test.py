"""What computer players make of an author's events, quests and policies, shown by scenarios."""

import re
import unittest

from harness import SOURCE, ProgramTest

# A building that is worth a little by itself, and whose event is under test.
SHRINE = """
[building_shrine]
name = "Shrine"
genus = "Improvement"
build_cost = 4
upkeep = {upkeep}
"""
USEFUL = """
[effect_shrine_use]
type = "Output_Add_Tile"
value = 1
reqs = { "type", "name", "range"
  "Building", "Shrine", "City"
  "CityTile", "Center", "Local"
  "OutputType", "Trade", "Local"
}
"""
SHRINE_EVENT = """
[effect_shrine_event]
{outcome}
reqs = {{ "type", "name", "range"
  "Event", "{event}", "Local"
  "Building", "Shrine", "City"
}}
"""

# What the outcomes name. Each boon brings gold, and each bane costs as much.
THINGS = """
[target_rival]
kind = "Player"
of = "Foreign"
[target_rivals_city]
kind = "City"
of = "Foreign"
[target_rivals_unit]
kind = "Unit"
of = "Foreign"
[target_neighbour]
kind = "Player"
of = "Foreign"
keep_player = TRUE
[target_own_unit]
kind = "Unit"
[target_own_city]
kind = "City"
[target_own_tile]
kind = "Tile"
[target_anywhere]
kind = "Tile"
of = "Any"

[units_recruit]
units = { "id", "type_by_name"
  "new", "Axehands"
}
[cities_colony]
cities = { "id", "size"
  "new", 1
}
[outcome_boon]
type = "Gold"
value = 20
[outcome_bane]
type = "Gold"
value = -20
""" + "".join(
    f"""
[building_{name}]
name = "{name}"
genus = "SmallWonder"
build_cost = 900
[effect_{name}_building]
type = "Output_Bonus"
value = {2 * amount}
reqs = {{ "type", "name", "range"
  "Building", "{name}", "City"
  "OutputType", "Shield", "Local"
}}
[effect_{name}_variable]
type = "Gold"
value = {amount}
reqs = {{ "type", "name", "range"
  "Event", "Turn_Start", "Local"
  "Variable", "{name}", "Player"
}}
[effect_{name}_count]
type = "Gold"
value = {amount}
reqs = {{ "type", "name", "range"
  "Event", "Turn_Start", "Local"
  "Formula", "var({name}_count) >= 10", "Local"
}}
[event_{name}]
name = "{name}"
[effect_{name}_event]
type = "Gold"
value = {amount}
reqs = {{ "type", "name"
  "Event", "{name}"
}}
[choice_{name}]
text = "Well?"
options = "option_{name}"
[option_{name}]
text = "So be it."
type = "Gold"
value = {amount}
"""
    for name, amount in (("boon", 20), ("bane", -20))
)
DISCOVERIES = """
[effect_peat_pays]
type = "Gold"
value = 20
reqs = { "type", "name", "range"
  "Event", "City_Turn", "Local"
  "Discovery", "peat_cutting", "City"
}
[effect_skis_cost]
type = "Gold"
value = -20
reqs = { "type", "name", "range"
  "Event", "City_Turn", "Local"
  "Discovery", "ski_running", "City"
}
"""

RIVAL, ITS_CITY, ITS_UNIT = (f'; target = "target_rival{s}"' for s in ("", "s_city", "s_unit"))
OWN_UNIT, OWN_TILE = '; target = "target_own_unit"', '; target = "target_own_tile"'
NEIGHBOUR = '; target = "target_neighbour"'

# For each kind of outcome: the keys with which it helps the owner, and those with which it harms.
OUTCOMES = {
    "Gold": ("value = 20", "value = -20"),
    "Bulbs": ("value = 20", "value = -20"),
    "Give_Imm_Tech": ("value = 1", "value = 1" + RIVAL),
    "Units": ('value = "units_recruit"', 'value = "units_recruit"' + ITS_CITY),
    "Cities": ('value = "cities_colony"' + OWN_TILE, 'value = "cities_colony"' + ITS_UNIT),
    "Variable": ('value = "boon"', 'value = "bane"'),
    "Clear_Variable": ('value = "bane"', 'value = "boon"'),
    "Add_Variable": ('value = "boon_count"', 'value = "bane_count"'),
    "Give_Building": ('value = "boon"', 'value = "bane"'),
    "Remove_Building": ('value = "bane"', 'value = "boon"'),
    "Add_Extra": ('value = "Mine"' + OWN_TILE, 'value = "Mine"' + ITS_CITY),
    "Remove_Extra": ('value = "Mine"' + ITS_CITY, 'value = "Mine"' + OWN_TILE),
    "Change_Terrain": ('value = "Meadow"' + OWN_TILE, 'value = "Ice"' + OWN_TILE),
    "Give_Discovery": ('value = "peat_cutting"', 'value = "ski_running"'),
    "Remove_Discovery": ('value = "ski_running"', 'value = "peat_cutting"'),
    "Fire_Event": ('value = "boon"', 'value = "bane"'),
    "Partisans": ("value = 1", "value = 1" + ITS_CITY),
    "Reveal_Map": ("value = 30" + OWN_TILE, "value = 30" + ITS_UNIT),
    "Barbarians": (ITS_CITY, ""),
    "Kill_Unit": (ITS_UNIT, OWN_UNIT),
    "Victory": ("", RIVAL),
    "Add_Citizens": ("value = 1", "value = -1"),
    "Add_Food": ("value = 10", "value = -10"),
    "Add_Shields": ("value = 10", "value = -10"),
    "Add_Hitpoints": ("value = 10" + OWN_UNIT, "value = -10" + OWN_UNIT),
    "Add_Veteran": ("value = 1" + OWN_UNIT, "value = -1" + OWN_UNIT),
    "Add_Moves": ("value = 9" + OWN_UNIT, "value = -9" + OWN_UNIT),
    "Add_Fuel": ("value = 2" + OWN_UNIT, "value = -2" + OWN_UNIT),
    "Move_Unit": (OWN_UNIT, 'target = "target_anywhere"'),
    "Set_Relation": ('value = "Peace"' + NEIGHBOUR, 'value = "War"' + NEIGHBOUR),
    "Choice": ('value = "choice_boon"', 'value = "choice_bane"'),
    # These change nothing themselves, so only what follows them can count.
    "Message": ('value = "Hail"; then = "outcome_boon"', 'value = "Woe"; then = "outcome_bane"'),
    "Label_Tile": ('value = "Hill"; then = "outcome_boon"', 'value = "Pit"; then = "outcome_bane"'),
    "Nothing": ('then = "outcome_boon"', 'then = "outcome_bane"'),
}

# Bob lives on another shore, and the two have met.
WORLD = """
plugin rules.ruleset
map 14x5 Shallows
tile 1,2 Meadow
tile 2,2 Woods
tile 1,1 Meadow
tile 2,1 Woods
tile 1,3 Fen
tile 10,2 Meadow
player Ada ai hard
player Bob
city Ash Ada 1,2 3
city Elm Bob 10,2 3
unit guard Ada Ironguard 1,2
unit watch Bob Ironguard 10,2
relation Ada Bob Armistice
set Ada gold 30
"""


def event_rule(name, outcome, *rows):
    lines = "".join('  "{}", "{}", "{}"\n'.format(*row) for row in rows)
    keys = outcome.replace("; ", "\n")
    return f'[effect_{name}]\n{keys}\nreqs = {{ "type", "name", "range"\n{lines}}}\n'


def to_remove(kind, keys):
    """The line that gives Ash what the outcome would take from it, if any."""
    if kind not in ("Remove_Building", "Remove_Discovery"):
        return []
    return [f"give Ash {kind.removeprefix('Remove_')} {keys.split()[-1]}"]


def gold_on(event, amount, *rows):
    return event_rule("gold", f'type = "Gold"; value = {amount}', ("Event", event, "Local"), *rows)


class AuthorsRules(ProgramTest):
    def expect(self, rules, *lines):
        (self.folder / "rules.ruleset").write_text(rules)
        (self.folder / "a.scenario").write_text(WORLD + "\n".join(lines) + "\n")
        done = self.run_civrules("test", "a.scenario")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def expect_shrine(self, rules, is_built, *setup):
        verb = "has" if is_built else "lacks"
        lines = [f"autoplay\nexpect Ash {verb} Building Shrine"] * (1 if is_built else 20)
        self.expect(rules, *setup, *(["autoplay 20"] if is_built else []), *lines)

    def test_the_table_has_every_kind_of_outcome(self):
        page = (SOURCE / "docs/reference.md").read_text()
        section = page[page.index("## Outcomes") : page.index("## Formula words")]
        self.assertEqual(set(re.findall(r"^\| `(\w+)`", section, re.M)), set(OUTCOMES))

    def test_without_an_event_a_building_is_built_only_if_it_is_useful(self):
        self.expect_shrine(SHRINE.format(upkeep=0), False)
        self.expect_shrine(SHRINE.format(upkeep=0) + USEFUL, True)

    def test_each_kind_of_outcome_is_sought_if_it_helps_and_shunned_if_it_harms(self):
        for kind, (helps, harms) in OUTCOMES.items():
            for keys, is_built in ((helps, True), (harms, False)):
                with self.subTest(kind=kind, is_built=is_built):
                    is_about_unit = (kind, is_built) == ("Move_Unit", False)
                    outcome = f'type = "{kind}"; {keys}'.replace("; ", "\n")
                    event = "Unit_Turn" if is_about_unit else "City_Turn"
                    rules = SHRINE.format(upkeep=0) + THINGS + DISCOVERIES
                    rules += SHRINE_EVENT.format(outcome=outcome, event=event)
                    rules += "" if is_built else USEFUL
                    if (kind, is_built) == ("Victory", True):
                        self.expect(rules, "autoplay 20", "expect Ada won 1")
                    else:
                        self.expect_shrine(rules, is_built, *to_remove(kind, keys))

    def test_chance_counts_against_upkeep(self):
        for chance, is_built in ((90, True), (5, False)):
            outcome = f'type = "Gold"\nvalue = 10\nreq_random_range = 0, {chance}'
            rules = SHRINE.format(upkeep=2) + SHRINE_EVENT.format(
                outcome=outcome, event="City_Turn"
            )
            self.expect_shrine(rules, is_built)

    def test_a_building_counts_wherever_a_rule_names_it(self):
        shrine = SHRINE.format(upkeep=0) + '[target_shrines]\nkind = "City"\npick = "All"\n'
        shrine += 'reqs = { "type", "name", "range"\n"Building", "Shrine", "City"\n}\n'
        rules = {
            "when it is built": gold_on("Building_Built", 200, ("Building", "Shrine", "Local")),
            "as one of two": '[effect_gold]\ntype = "Gold"\nvalue = 20\n'
            'condition = "(has: Building, Shrine, City)[OR](has: Building, Kiln, City)"\n'
            'reqs = { "type", "name"\n"Event", "City_Turn"\n}\n',
            "in a target": event_rule(
                "gold",
                'type = "Gold"; value = 20; target = "target_shrines"',
                ("Event", "Turn_Start", "Local"),
            ),
            "in an amount": gold_on("Turn_Start", '"20 * count(target_shrines)"'),
            "in a count": gold_on(
                "Turn_Start", 20, ("Formula", "count(target_shrines) >= 1", "Local")
            ),
            "in a sequel": event_rule(
                "first", 'type = "Nothing"; then = "outcome_next"', ("Event", "Turn_Start", "Local")
            )
            + '[outcome_next]\ntype = "Gold"\nvalue = 20\ntarget = "target_shrines"\n',
            "by its genus": gold_on(
                "Building_Built", 200, ("BuildingGenus", "Improvement", "Local")
            ),
        }
        for way, rule in rules.items():
            with self.subTest(way):
                self.expect_shrine(shrine + rule, True)

    def test_a_variable_is_worth_the_building_that_it_unlocks(self):
        mint = '[building_mint]\nname = "Mint"\ngenus = "Improvement"\nbuild_cost = 4\n'
        mint += 'reqs = { "type", "name", "range"\n"Variable", "charter", "Player"\n}\n'
        rules = (
            SHRINE.format(upkeep=0) + mint + gold_on("City_Turn", 50, ("Building", "Mint", "City"))
        )
        rules += SHRINE_EVENT.format(
            outcome='type = "Variable"\nvalue = "charter"', event="City_Turn"
        )
        self.expect(rules, "autoplay 25", "expect Ash has Building Mint")

    def test_a_building_that_does_harm_is_sold(self):
        rules = SHRINE.format(upkeep=0) + gold_on("City_Turn", -20, ("Building", "Shrine", "City"))
        self.expect(
            rules, "give Ash Building Shrine", "autoplay 9", "expect Ash lacks Building Shrine"
        )

    def test_a_useful_building_is_kept_though_it_had_a_fee_or_has_a_small_rent(self):
        for event, amount, where in (("Building_Built", -20, "Local"), ("City_Turn", -1, "City")):
            rules = gold_on(event, amount, ("Building", "Wellhouse", where))
            self.expect(
                rules,
                "give Ash Building Wellhouse",
                "set Ada gold 500",
                "autoplay 9",
                "expect Ash has Building Wellhouse",
            )

    def test_what_can_be_gained_only_once_is_built_only_once(self):
        for outcome in (
            'type = "Variable"\nvalue = "boon"',
            'type = "Gold"\nvalue = 500\nonce = "World"',
        ):
            rules = (
                SHRINE.format(upkeep=0)
                + THINGS
                + SHRINE_EVENT.format(outcome=outcome, event="City_Turn")
            )
            self.expect_shrine(
                rules, False, "tile 5,2 Meadow", "city Oak Ada 5,2", "give Oak Building Shrine"
            )

    def test_a_harmful_tech_is_refused_as_a_gift(self):
        for amount, verb in ((-50, "lacks"), (0, "has")):
            rules = gold_on("Turn_Start", amount, ("Tech", "Saddlery", "Player"))
            self.expect(
                rules,
                "unit envoy Bob Wayfinder 2,2",
                "give Bob Tech Saddlery",
                "propose Bob Ada give tech Saddlery",
                "autoplay",
                f"expect Ada {verb} Tech Saddlery",
            )

    def test_a_goal_out_of_reach_changes_nothing(self):
        def game_with(prize, goal):
            rule = gold_on("City_Turn", prize, ("Formula", goal, "Local")) + 'once = "Player"\n'
            (self.folder / "goal.ruleset").write_text(rule)
            return self.civrules(
                "simulate", "--plugin", "goal.ruleset", "--players", 2, "--turns", 30
            )

        for goal in ("gold >= 5000", "size >= 20", "units >= 100"):
            self.assertEqual(game_with(9000, goal), game_with(0, goal), goal)

    def test_a_tech_is_researched_for_its_event(self):
        for amount, verb in ((500, "has"), (0, "lacks")):
            rules = gold_on("Turn_Start", amount, ("Tech", "Saddlery", "Player"))
            rules += event_rule(
                "bulbs", 'type = "Bulbs"; value = 12', ("Event", "Turn_Start", "Local")
            )
            self.expect(rules, "autoplay 8", f"expect Ada {verb} Tech Saddlery")

    def test_a_government_is_adopted_or_shunned_for_its_event(self):
        for amount, verb in ((100, "has"), (-100, "lacks")):
            rules = gold_on("Turn_Start", amount, ("Gov", "Moot", "Player"))
            self.expect(
                rules, "give Ada Tech Lawspeaking", "autoplay 12", f"expect Ada {verb} Gov Moot"
            )

    def test_a_unit_is_built_for_its_event(self):
        for amount, test in ((30, "> 0"), (0, "0")):
            rules = gold_on("Unit_Turn", amount, ("UnitType", "Packtrain", "Local"))
            self.expect(
                rules, "give Ada Tech Barter", "autoplay 30", f"expect fired effect_gold {test}"
            )

    def test_a_quest_is_pursued_only_if_it_pays(self):
        for word, goal in (("gold", 45), ("count(target_workers)", 3)):
            for prize, test in ((500, "1"), (0, "0")):
                with self.subTest(word=word, prize=prize):
                    rules = event_rule(
                        "won",
                        'type = "Clear_Variable"; value = "quest"; then = "outcome_prize"',
                        ("Event", "Turn_Start", "Local"),
                        ("Variable", "quest", "Player"),
                        ("Formula", f"{word} >= {goal}", "Local"),
                    )
                    rules += f'[outcome_prize]\ntype = "Bulbs"\nvalue = {prize}\n'
                    rules += '[target_workers]\nkind = "Unit"\nreqs = { "type", "name"\n'
                    rules += '"UnitType", "Crofters"\n}\n'
                    self.expect(
                        rules,
                        "give Ada Variable quest",
                        "autoplay 22",
                        f"expect fired effect_won {test}",
                    )

    def test_a_policy_is_set_to_its_best_value(self):
        for value, total in ((10, 50), (-10, 0)):
            rules = (
                '[multiplier_toil]\nname = "Toil"\nstart = 0\nstop = 5\nstep = 1\ndefault = 2\n'
                f'[effect_toil]\ntype = "Output_Bonus_2"\nvalue = {value}\nmultiplier = "Toil"\n'
            )
            self.expect(rules, "autoplay 11", f"expect Ash effect Output_Bonus_2 shield {total}")

    def test_an_effect_type_without_a_formula_is_still_worth_something(self):
        for kind, value in (("Attack_Bonus", 100), ("City_Radius_Sq", 3), ("Max_Trade_Routes", 2)):
            with self.subTest(kind):
                rule = event_rule(
                    "use", f'type = "{kind}"; value = {value}', ("Building", "Shrine", "City")
                )
                self.expect_shrine(SHRINE.format(upkeep=0) + rule, True)


if __name__ == "__main__":
    unittest.main()
