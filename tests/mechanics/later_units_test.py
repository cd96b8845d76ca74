"""What units do under the rules of 3.1 and later, and of Freeciv21.

Each test reads Hearth as that version would, with effects and enablers of its own in place of
Hearth's.
"""

import re
import shutil
import unittest

from action_cases import requirements
from harness import SOURCE, ProgramTest, copy_folder

REALMS = "map 12x9 Meadow; setting fogofwar disabled; player Ash; player Elm"
MOVES = "MinMoveFrags,1"
WAR = f"{MOVES};DiplRel,War"
WALKS = f"{MOVES};UnitState,Transported,!"
LANDS = f"{MOVES};UnitState,Transported"
FRIENDLY = ";".join(
    f"DiplRel,{state},!" for state in ("War", "Cease-fire", "Armistice", "Peace", "Never met")
)


def enabler(action: str, actor: str = "", target: str = "") -> str:
    tests = requirements("actor_reqs", actor) + requirements("target_reqs", target)
    return f'[actionenabler_#]\naction = "{action}"\n{tests}'


def effect(kind: str, value: int, tests: str = "") -> str:
    return f'[effect_#]\ntype = "{kind}"\nvalue = {value}\n{requirements("reqs", tests)}'


def numbered(sections: list[str]) -> str:
    return "".join(text.replace("#]", f"{number}]") for number, text in enumerate(sections))


ATTACK = enabler("Attack", f"{WAR};UnitFlag,NonMil,!")


class LaterUnitsTest(ProgramTest):
    def use(self, version: str, *sections: str, options: str = "") -> None:
        self.version = version
        self.rules = self.folder / "later"
        shutil.rmtree(self.rules, ignore_errors=True)
        left_out = shutil.ignore_patterns(
            "tests", "Discoveries", "events.ruleset", "stories.ruleset"
        )
        copy_folder(SOURCE / "rulesets/hearth", self.rules, ignore=left_out)
        self.edit("game", r"(?ms)^\[(action|auto_attack)\w*\].*?(?=^\[|\Z)", "")
        header = f'[datafile]\noptions = "+Freeciv-3.0-ruleset {options}"\nformat_version = 10\n'
        effects = [text for text in sections if text.startswith("[effect")]
        actions = numbered([text for text in sections if text not in effects])
        (self.rules / "effects.ruleset").write_text(header + numbered(effects))
        if version in ("3.2", "3.3", "3.4-dev"):
            self.edit("terrain", r'("(TerrainClass|CityTile)",[^,]*,\s*)"Local"', r'\1"Tile"')
            (self.rules / "actions.ruleset").write_text(header + actions)
        else:
            self.edit("game", r"\Z", actions)

    def edit(self, part: str, pattern: str, replacement: str) -> None:
        path = self.rules / f"{part}.ruleset"
        text, count = re.subn(pattern, replacement, path.read_text())
        self.assertGreater(count, 0, pattern)
        path.write_text(text)

    def play(self, *lines: str) -> None:
        """A line may hold several, parted by semicolons."""
        text = "\n".join(["ruleset ./later", REALMS, *lines, ""])
        (self.folder / "a.scenario").write_text(text.replace("; ", "\n"))
        dialect = ["--dialect", self.version] if self.version else []
        done = self.run_civrules("test", "a.scenario", *dialect)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)


class Paths(LaterUnitsTest):
    # A belt of Heath with a gap at the bottom, and units that see it.
    BELT = "; ".join(f"tile 5,{y} Heath" for y in range(8))
    BELT += "".join(f"; unit eye{x}{y} Ash Firewatch {x},{y}" for x in (3, 6) for y in (1, 4, 7))
    WALKER = "unit w Ash Spearhands 4,4; unit eye Ash Wayfinder 4,7"
    HARBOUR = "tile 5,4 Shallows; unit ship Ash Longboat 5,4; unit w Ash Spearhands 3,4"

    def test_a_path_goes_round_tiles_that_no_enabler_lets_it_enter(self) -> None:
        self.use("3.2", enabler("Unit Move", WALKS, "Terrain,Heath,!,Tile"))
        lines = "goto w 6,4; end 3; expect w tile 5,8; end 4; expect w tile 6,4"
        self.play(self.BELT, self.WALKER, lines)

    def test_a_path_goes_round_tiles_that_no_enabler_lets_it_leave(self) -> None:
        self.use("3.2", enabler("Unit Move", f"{WALKS};Terrain,Heath,!,Tile"))
        self.play(self.BELT, self.WALKER, "goto w 6,4; end 7; expect w tile 6,4")

    def test_a_step_needs_no_enabler_only_while_3_1_was_in_development(self) -> None:
        self.use("3.1")
        self.play(self.WALKER, "expect refused move w 5,4")
        for path in self.rules.glob("*.ruleset"):
            self.edit(path.stem, r"\+Freeciv-3.0-ruleset", "+Freeciv-ruleset-Devel-2017.Jan.02")
        self.version = ""
        self.play(self.WALKER, "move w 5,4; expect w tile 5,4")

    def test_each_type_of_unit_has_its_own_enablers(self) -> None:
        self.use("3.2", enabler("Unit Move", f"{WALKS};UnitType,Wayfinder"))
        self.play(self.WALKER, "expect refused goto w 5,4; goto eye 5,7; expect eye tile 5,7")

    def test_the_state_of_the_unit_counts(self) -> None:
        self.use("3.2", enabler("Unit Move", f"{WALKS};MinVeteran,1"))
        lines = "expect refused goto w 5,4; set w veteran 1; goto w 5,4; expect w tile 5,4"
        self.play(self.WALKER, lines)

    def test_a_state_that_depends_on_the_tile_is_tested_along_the_path(self) -> None:
        self.use("3.2", enabler("Unit Move", f"{WALKS};UnitState,InNativeExtra,!"))
        forts = self.BELT.replace("Heath", "Fort")
        self.play(forts, self.WALKER, "goto w 6,4; end 7; expect w tile 6,4")

    def test_a_unit_waits_for_the_moves_that_a_step_needs(self) -> None:
        self.use("3.2", enabler("Unit Move", f"{WALKS};MinMoveFrags,3"))
        lines = "set w moves 2; goto w 5,4; expect w tile 4,4; end; expect w tile 5,4"
        self.play(self.WALKER, lines)

    def test_a_path_ends_aboard_only_if_the_unit_may_embark(self) -> None:
        embark = enabler("Transport Embark", f"{MOVES};{FRIENDLY};MinVeteran,1")
        for version, moves in (("3.2", [enabler("Unit Move", WALKS)]), ("freeciv21", [])):
            self.use(version, embark, *moves)
            self.play(
                self.HARBOUR,
                "expect refused goto w 5,4; set w veteran 1; goto w 5,4; end",
                "expect w has UnitState Transported",
            )

    def test_a_path_lands_where_the_unit_may_disembark(self) -> None:
        self.use(
            "3.2",
            enabler("Unit Move", WALKS),
            enabler("Transport Disembark", LANDS, "Terrain,Heath,,Tile"),
        )
        self.play(
            self.HARBOUR,
            "tile 4,3 Heath; unit cargo Ash Spearhands 5,4; goto cargo 6,4",
            "expect cargo tile 4,3; end 2; expect cargo tile 6,4",
        )


class Version33(LaterUnitsTest):
    DUEL = "unit a Ash Lancers 3,3; unit d Elm Crofters 4,3; set d hp 1; move a 4,3"
    SURE_PROMOTION = effect("Veteran_Combat", 10000)
    BRIBE = enabler("Bribe Stack", f"{MOVES};DiplRel,Foreign")
    STACK = "unit e Ash Envoy 3,3; unit a Elm Spearhands 4,3; unit b Elm Envoy 4,3"

    def test_a_unit_is_promoted_only_if_it_may_gain_veterancy(self) -> None:
        for version, enablers, level in (
            ("3.2", [], 1),
            ("3.3", [], 0),
            ("3.3", [enabler("Gain Veterancy", "UnitType,Ram")], 0),
            ("3.3", [enabler("Gain Veterancy", "UnitType,Lancers")], 1),
        ):
            self.use(version, ATTACK, self.SURE_PROMOTION, *enablers)
            self.play(self.DUEL, f"expect a veteran {level}")

    def test_nobody_can_order_a_promotion(self) -> None:
        self.use("3.3", enabler("Gain Veterancy"))
        self.play('unit a Ash Lancers 3,3; expect refused do a "Gain Veterancy"')

    def test_units_leave_a_defeated_stack_only_if_they_may_escape(self) -> None:
        # Each of the twelve has an even chance.
        stack = [f"unit d{n} Elm Outriders 4,3; set d{n} hp 1" for n in range(13)]
        rules = [ATTACK, enabler("Unit Move", WALKS), '[actions]\nunit_stack_death = "Unit Move"\n']
        for enablers, left in (([], "0"), ([enabler("Escape", "UnitType,Outriders")], "> 0")):
            self.use("3.3", *rules, *enablers)
            lines = f"unit a Ash Ram 3,3; set a veteran 2; move a 4,3; expect Elm units {left}"
            self.play(*stack, lines)

    def test_a_stack_is_bribed_for_the_sum_of_its_prices_and_no_agent_guards_it(self) -> None:
        follows = '[actions]\nbribe_stack_post_success_forced_actions = "Unit Move"\n'
        self.use("3.3", self.BRIBE, enabler("Unit Move", WALKS), follows)
        self.play(
            self.STACK,
            'set Ash gold 54; expect refused do e "Bribe Stack" 4,3',
            'set Ash gold 55; do e "Bribe Stack" 4,3; expect Ash gold 0',
            "expect a owner Ash; expect b owner Ash; expect e tile 4,3",
        )

    def test_a_stack_is_bribed_only_in_war(self) -> None:
        self.use("3.3", self.BRIBE)
        lines = 'set Ash gold 1000; relation Ash Elm Peace; expect refused do e "Bribe Stack" 4,3'
        self.play(self.STACK, lines)


class Freeciv21(LaterUnitsTest):
    NUKE = enabler("Explode Nuclear")
    TOWN = "city Far Elm 4,3 5; unit n Ash Ram 3,3"
    BLAST = 'do n "Explode Nuclear"'

    def test_a_blast_destroys_buildings_that_are_easy_to_sabotage(self) -> None:
        names = ("Storehouse", "Rampart", '"Saga Tree"')
        for chance, storehouse in ((0, "has"), (100, "lacks")):
            self.use("freeciv21", self.NUKE, effect("Nuke_Improvement_Pct", chance))
            self.edit("buildings", r'(?s)("Rampart"\)?\n.*?sabotage *=)[^\n]*', r"\1 50")
            self.play(
                self.TOWN,
                *(f"give Far Building {name}" for name in names),
                f"{self.BLAST}; expect Far {storehouse} Building Storehouse",
                *(f"expect Far has Building {name}" for name in names[1:]),
            )

    def test_a_blast_destroys_infrastructure(self) -> None:
        for chance, road in ((0, "has"), (100, "lacks")):
            self.use("freeciv21", self.NUKE, effect("Nuke_Infrastructure_Pct", chance))
            self.play(
                f"unit n Ash Ram 3,3; tile 2,3 Road River; tile 1,3 Road; {self.BLAST}",
                f"expect 2,3 {road} Extra Road; expect 2,3 has Extra River",
                "expect 1,3 has Extra Road",
            )

    def test_the_citizens_lost_to_a_blast_are_rounded_down(self) -> None:
        for version, size in (("3.1", 2), ("freeciv21", 3)):
            self.use(version, self.NUKE)
            self.play(self.TOWN, f"set Far size 4; {self.BLAST}; expect Far size {size}")

    def test_an_effect_puts_a_unit_within_reach_of_an_action(self) -> None:
        for action, order in (("Attack", ""), ("Bombard", "expect refused ")):
            self.use("freeciv21-dev", ATTACK, effect("Unit_Reachable", 1, f"Action,{action}"))
            self.edit("units", r"(?s)(\[unitclass_land\].*?\nflags *=)", r'\1 "Unreachable",')
            self.play("unit a Ash Lancers 3,3; unit d Elm Crofters 4,3", f"{order}move a 4,3")


class Vision(LaterUnitsTest):
    def test_the_effect_on_a_units_vision_sees_the_unit_from_3_2(self) -> None:
        sight = effect("Unit_Vision_Radius_Sq", 3, "MinVeteran,1")
        for version, tiles in (("3.1", 12), ("3.2", 21)):
            self.use(version, sight, enabler("Unit Move", WALKS))
            lines = "unit w Ash Spearhands 4,4; set w veteran 1; move w 5,4"
            self.play(lines, f"expect Ash explored {tiles}")

    def test_a_sentry_wakes_only_for_what_it_sees_itself(self) -> None:
        # Only Freeciv21's scripts can tell a sentry from an idle unit.
        self.use("freeciv21")
        doing = "lua \"assert(find.tile(3, 3):units_iterate()().activity_name == '{}')\"".format
        self.play(
            "unit s Ash Spearhands 3,3; sentry s; unit foe Elm Wayfinder 6,3",
            f"move foe 5,3; {doing('Sentry')}; move foe 4,3; {doing('Idle')}",
        )

    def test_a_base_watches_each_hidden_layer_by_its_own_key(self) -> None:
        seen = "find.player(1):units_iterate()():seen(find.player(0))"
        for layer, key, is_seen in (
            ("Subsurface", "vision_subs_sq", "true"),
            ("Subsurface", "vision_invis_sq", "false"),
            ("Stealth", "vision_subs_sq", "false"),
            ("Stealth", "vision_invis_sq", "true"),
        ):
            self.use("3.2")
            self.edit("terrain", r"\[base_fort\]\n", rf"\g<0>vision_main_sq = 9\n{key} = 9\n")
            self.edit("units", r"\[unit_lancers\]\n", rf'\g<0>vision_layer = "{layer}"\n')
            self.play(
                "unit far Elm Lancers 6,3",
                "lua \"find.tile(3, 3):create_owned_extra('Fort', find.player(0))\"",
                f'lua "assert({seen} == {is_seen})"',
            )


if __name__ == "__main__":
    unittest.main()
