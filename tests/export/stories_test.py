#!/usr/bin/env python3
"""Targets, sequels and time in an exported ruleset, at work in Freeciv's own server."""

import re
import unittest

from exported import ExportTest, effect, for_later_versions

TOWNS = (
    'local ur, kish, lagash = city_of(Ada, "Ur"), city_of(Ada, "Kish"), city_of(Bob, "Lagash")\n'
)


def section(name: str, **keys: object) -> str:
    lines = (f"{key} = {value!r}\n".replace("'", '"') for key, value in keys.items())
    return f"[{name}]\n" + "".join(lines)


class Stories(ExportTest):
    def test_a_target_picks_and_its_sequels_follow(self) -> None:
        self.export(
            effect("toll", "Hut", "Gold", value="cities", target="target_all", then="outcome_a")
            + section("target_all", kind="City", of="Any", pick="All")
            + section("outcome_a", type="Message", value="{city}, {other_player}", audience="Other")
            + effect("old", "Hut", "Message", value="{city}", target="target_old")
            + section("target_old", kind="City", pick="Least", by="size")
            + effect("none", "Hut", "Gold", target="target_none", otherwise="outcome_none")
            + section("target_none", kind="Unit", of="Foreign", within=2)
            + section("outcome_none", type="Message", value="Nobody.", audience="Everybody")
        )
        self.assertEqual(
            self.play(TOWNS + "enter_hut(Ada) report()"),
            [
                *["Ada: You gain 2 gold."] * 2,
                "Bob: You gain 1 gold.",
                "Ada: Lagash, Ada",
                "Ada: Ur",
                "Ada: Nobody.",
                "Bob: Nobody.",
            ],
        )

    def test_a_random_target_goes_by_weight(self) -> None:
        self.export(
            effect("mark", "City_Built", "Add_Variable", value="n", range="City", amount="cities")
            + effect("draw", "Hut", "Message", value="{city}", target="target_t")
            + section("target_t", kind="City", by="var(n)")
        )
        draws = "for _, face in ipairs({ 33, 34 }) do roll(face) enter_hut(Ada) end report()"
        self.assertEqual(self.play(TOWNS + draws), ["Ada: Ur", "Ada: Kish"])

    def test_all_that_waits_is_saved(self) -> None:
        self.export(
            effect("late", "City_Built", "Message", value="{city} in turn {turn}", delay="cities")
            + effect("first", "City_Built", "Message", value="first", once="Player")
            + effect(
                "toll", "Turn_Start", "Message", "MinCities, 2, Player", value="toll", cooldown=2
            )
            + effect("vow", "City_Built", "Variable", value="vow", range="City", turns="cities + 1")
            + effect("due", "Variable_Expired", "Message", value="{thing} of {city}")
            + effect("heir", "Unit_Lost", "Give_Imm_Tech", value="Pottery")
        )
        lose = 'unit_of(Ada, "Archers", ur.tile):kill("killed", nil)'
        said = self.play(f'{TOWNS} {lose} report() server.save("waiting")')
        self.assertEqual(said, ["Ada: first", "Bob: first"])
        said = self.play(
            'city_of(Bob, "Uruk") next_turn(2) report()', save=self.folder / "waiting.sav"
        )
        self.assertEqual(
            sorted(said),
            [
                "Ada: Kish in turn 2",
                "Ada: Ur in turn 1",
                "Ada: You have learnt Pottery.",
                *["Ada: toll"] * 2,
                "Ada: vow of Kish",
                "Ada: vow of Ur",
                "Bob: Lagash in turn 1",
                "Bob: Uruk in turn 3",
                "Bob: toll",
                "Bob: vow of Lagash",
            ],
        )
        self.holds_here(
            "ruleset classic\nplugin ./mine.ruleset\ngame waiting.sav\n"
            'expect Kish has Variable vow City\nend 2\nexpect @p0 told "Kish in turn 2"\n'
            "expect @p0 has Tech Pottery\nexpect chance effect_first Ur 0%\n"
        )

    def test_only_so_much_may_wait(self) -> None:
        self.export(
            effect("late", "Hut", "Gold", delay=1, otherwise="outcome_full")
            + effect("ask", "Hut_Frighten", "Choice", value="choice_c", otherwise="outcome_full")
            + section("choice_c", text="?", options="option_a")
            + section("option_a", text="!")
            + section("outcome_full", type="Message", value="full")
        )
        said = self.play("""
            function log.error() end
            local unit = unit_of(Ada, "Warriors", meadow())
            for _, handler in ipairs({ civrules_hut_enter, civrules_hut_frighten }) do
              local tries = 0
              while not told[1] do tries = tries + 1 handler(unit, "Hut") end
              say(tries) told = {}
            end""")
        self.assertEqual(said, ["2001", "101"])

    def test_reasons_and_the_further_events(self) -> None:
        self.export(
            effect("dry", "Unit_Lost", "Message", "Reason, Fuel, Local", value="dry {unit}")
            + effect("hut", "Hut", "Message", "Extra, Hut, Local", value="a {thing}")
            + effect("drill", "Unit_Turn", "Message", "UnitType, Archers, Local", value="drill")
            + effect("map", "Map_Generated", "Add_Variable", value="maps", range="World")
            + effect("maps", "Hut", "Message", value="{var:maps} map")
        )
        said = self.play("""
            unit_of(Ada, "Legion", meadow()):kill("killed", nil)
            unit_of(Ada, "Fighter", meadow()):kill("fuel", nil)
            unit_of(Bob, "Archers", meadow())
            enter_hut(Ada) next_turn() report()""")
        self.assertEqual(said, ["Ada: dry Fighter", "Ada: a Hut", "Ada: 1 map", "Bob: drill"])

    def test_the_winner_of_a_fight_is_known(self) -> None:
        self.export(effect("won", "Combat_Won", "Message", value="{unit} beat {other_player}"))
        said = self.play(
            """
            for _ = 1, 4 do
              local field = meadow()
              unit_of(Bob, "Workers", field)
              unit_of(Ada, "Cavalry", beside(field))
            end
            next_turn(2) report()""",
            players=("create Ada", "create Bob", "hard"),
            settings={"diplomacy": "DISABLED"},
        )
        self.assertEqual(set(said), {"Ada: Cavalry beat Bob"})

    def test_huts_reach_easy_computer_players(self) -> None:
        self.export(effect("tip", "Hut", "Gold", value=1000))
        said = self.play(
            "say(enter_hut(Ada):has_extra('Hut'), Ada:gold())",
            players=("create Ada", "create Bob", "easy"),
        )
        self.assertEqual(said, ["false 1050"])


class Choices(ExportTest):
    RULES = (
        effect("ask", "City_Built", "Choice", value="choice_c")
        + '[choice_c]\ntext = "Feast in {city}?"\noptions = "option_a", "option_b", "option_c"\n'
        + section("option_a", text="No.", weight=0)
        + section("option_b", text="Yes.", type="Gold", value=-20)
        + section("option_c", text="Twice.", condition="has: Formula, gold > 99", weight=99)
    )

    def test_a_person_answers_with_a_policy(self) -> None:
        self.export(self.RULES)
        said = self.play(
            'city_of(Ada, "Ur") city_of(Ada, "Kish") next_turn() report() server.save("asked")'
        )
        options = ["Ada: 1: No.", "Ada: 2: Yes.", "Ada: 3: Twice. (Not possible now.)"]
        hint = 'Ada: Set the policy "Answer" to your answer. As it stands, that is: '
        self.assertEqual(said, ["Ada: Feast in Ur?", *options, hint + "No."])
        save = self.folder / "asked.sav"
        self.assertEqual(self.play("report()", save=save)[0], "Ada: It is decided for you: No.")
        self.holds_here(
            "ruleset classic\nplugin ./mine.ruleset\ngame asked.sav\nexpect @p0 choices 2\n"
        )

        # This is all that a client's move of the slider changes.
        text, moved = re.subn(
            r'(?m)^(multiplier=\{"val","target".*\n0,)0', r"\g<1>2", save.read_text(), count=1
        )
        self.assertEqual(moved, 1)
        # A game that is saved as a turn begins has no phase left to play.
        save.write_text(text.replace("\nphase=1\n", "\nphase=0\n"))
        self.assertEqual(
            self.play("report()", save=save),
            ["Ada: You have decided: Yes.", "Ada: You lose 20 gold.", "Ada: Feast in Kish?"]
            + [*options, hint + "Yes."],
        )

    def test_a_computer_player_draws_among_the_open_options_by_weight(self) -> None:
        self.export(self.RULES)
        said = self.play(
            'city_of(Ada, "Ur") city_of(Ada, "Kish") say(Ada:gold())',
            players=("create Ada", "create Bob", "hard"),
        )
        self.assertEqual(said, ["10"])


class LaterStories(ExportTest):
    version = "3.1"

    def test_gifts_of_buildings_bulbs_and_maps(self) -> None:
        self.export(
            effect("a", "City_Built", "Give_Building", value="Pyramids", otherwise="outcome_b")
            + section("outcome_b", type="Remove_Building", value="Palace")
            + effect("c", "Hut", "Bulbs", value=5)
            + effect("d", "Hut", "Reveal_Map", value=30)
        )
        said = self.play(
            TOWNS + 'say(ur:has_building(find.building_type("Pyramids"))) enter_hut(Ada) report()'
        )
        self.assertEqual(
            said,
            [
                "true",
                "Ada: Ur gains Pyramids.",
                "Bob: Lagash loses its Palace.",
                "Ada: You gain 5 bulbs.",
                "Ada: You learn the lie of the land.",
            ],
        )

    def test_a_unit_is_moved_and_its_health_read(self) -> None:
        self.export(
            effect("home", "Hut", "Move_Unit", target="target_home", then="outcome_a")
            + section("target_home", kind="City", pick="Most", by="size")
            + section("outcome_a", type="Gold", value="hp")
        )
        said = self.play(TOWNS + 'enter_hut(Ada, "Musketeers") say(types_on(ur.tile), Ada:gold())')
        self.assertEqual(said, ["Musketeers 70"])

    def test_actions_and_contacts_are_heard(self) -> None:
        embassy = "Action, Establish Embassy Stay, Local"
        self.export(
            effect("did", "Action_Done", "Message", embassy, value="{unit} at {city}")
            + effect("got", "Action_Received", "Message", value="visited by {other_player}")
            + effect("met", "First_Contact", "Message", value="met {other_player}")
        )
        said = self.play(f"""{TOWNS}
            local envoy = unit_of(Ada, "Diplomat", beside(lagash.tile))
            envoy:perform_action(find.action("Establish Embassy Stay"), lagash)
            next_turn(2) report()""")
        self.assertEqual(
            said, ["Ada: Diplomat at Lagash", "Bob: visited by Ada", "Ada: met Bob", "Bob: met Ada"]
        )

    def test_a_new_government_is_heard(self) -> None:
        self.export(effect("new", "Government_Changed", "Message", value="{thing}"))
        said = self.play(
            'Ada:give_tech(find.tech_type("Monarchy"), 0, false, "test") next_turn(25) report()',
            players=("create Ada", "create Bob", "hard"),
        )
        self.assertIn("Ada: Monarchy", said)


class LatestStories(ExportTest):
    version = "3.2"

    def test_a_wound_leaves_one_hit_point_and_a_loss_of_bulbs_stops_at_0(self) -> None:
        self.export(
            effect("hurt", "Hut", "Add_Hitpoints", value=-99, then="outcome_a")
            + section("outcome_a", type="Gold", value="hp")
            + effect("tire", "Hut", "Add_Moves", value=9)
            + effect("forget", "Hut", "Bulbs", value=-9)
        )
        self.assertEqual(self.play("enter_hut(Ada) say(Ada:gold(), Ada.bulbs)"), ["51 0"])


globals().update(for_later_versions(Stories, Choices, LaterStories))

if __name__ == "__main__":
    unittest.main()
