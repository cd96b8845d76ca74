"""Targets, sequels, time, audiences and choices, as a scenario sees them."""

import json
import unittest

from harness import SOURCE
from scenario_case import ScenarioTestCase, effect

TOWNS = """
map 30x10 Meadow
player Ada
player Bo
city Ash Ada 3,3 4
city Elm Ada 8,3 2
city Fir Ada 13,3 2
city Oak Bo 20,3 6
set Ada gold 100
"""
SIGN = '[event_sign]\nname = "Sign"\nparts = "city", "tile", "unit", "other_player"\n'
FEAST = """
[choice_feast]
text = "Does {city} feast?"
options = "option_feast", "option_fast"
default = "option_feast"
[option_feast]
text = "Feast."
type = "Gold"
value = "0 - 10 * size"
then = "outcome_guests"
condition = "has: Formula, gold >= 10 * size"
[outcome_guests]
type = "Add_Citizens"
[option_fast]
text = "Fast."
type = "Add_Food"
value = 3
"""


def keys(**values: object) -> str:
    def written(value: object) -> str:
        return json.dumps(value).strip("[]") if value is not True else "TRUE"

    return "".join(f"{key} = {written(value)}\n" for key, value in values.items())


def section(name: str, **values: object) -> str:
    return f"[{name}]\n{keys(**values)}"


def on_sign(*rows: str, **values: object) -> str:
    return SIGN + effect("sign", "Sign", keys(**values), *rows)


class StoryTest(ScenarioTestCase):
    def holds(self, rules: str, *lines: str) -> str:
        return self.run_scenario(rules, TOWNS + "\n".join(lines) + "\n")

    def ask(self, tool: str, rules: str, *question: str, lines: str = "") -> str:
        self.write(rules, TOWNS + lines)
        return " ".join(self.civrules(tool, "--scenario", "a.scenario", *question).split())


class Targets(StoryTest):
    def grows(self, **target: object) -> str:
        return on_sign(type="Add_Citizens", target="target_t") + section("target_t", **target)

    def test_most_and_least_take_the_oldest_of_equals(self) -> None:
        rules = self.grows(kind="City", pick="Least", by="size")
        self.holds(rules, "fire Sign Ada", "expect Elm size 3", "expect Fir size 2")
        rules = self.grows(kind="City", of="Any", pick="Most", by="size", count=2)
        self.holds(rules, "fire Sign Ada", "expect Oak size 7", "expect Ash size 5")

    def test_within_counts_steps_from_the_events_tile(self) -> None:
        rules = self.grows(kind="City", pick="All", within="size + 1")
        self.holds(rules, "fire Sign Ash", "expect Elm size 3", "expect Fir size 2")

    def test_a_weight_of_0_is_never_drawn(self) -> None:
        rules = self.grows(kind="City", by="size - 2")
        self.holds(rules, "fire Sign Ada", "fire Sign Ada", "expect Ash size 6")

    def test_the_owner_acts_unless_the_player_is_kept(self) -> None:
        rules = on_sign(type="Gold", value=5, target="target_t", message="{other_player}: {city}")
        target = section("target_t", kind="City", of="Foreign")
        self.holds(rules + target, "fire Sign Ada", "expect Bo gold 5", 'expect Bo told "Ada: Oak"')
        kept = target + "keep_player = TRUE\n"
        self.holds(rules + kept, "fire Sign Ada", 'expect Ada told "Bo: Oak"', "expect Bo gold 0")

    def test_explain_says_why_each_was_passed_over(self) -> None:
        rules = self.grows(
            kind="City", pick="Most", by="size", within=6, condition="has: MinSize, 2"
        )
        said = self.ask("explain", rules, "effect_sign", "Ash", lines="city Yew Ada 3,7 1\n")
        self.assertIn("target_t picks 1 of 2 candidates", said)
        self.assertIn("yes Ash is picked", said)
        for city, reason in {
            "Elm": 'its "by" is 2, and the pick stops at 4',
            "Fir": "is not within reach",
            "Oak": 'needs to be of "Own", but its owner is Bo',
            "Yew": 'needs MinSize "2" .City., but the size is 1',
        }.items():
            self.assertRegex(said, f"{city} is passed over \\S+ {reason}")

    def test_odds_are_exact_for_several_draws_by_weight(self) -> None:
        rules = self.grows(kind="City", by="size", count=2, chance=50)
        picks = json.loads(self.ask("odds", rules, "target_t", "Ada", "--json"))["picks"]
        # Ash is left out only if Elm and Fir come first, in either order.
        ash = 1 - 2 * (2 / 8) * (2 / 6)
        expected = {"Ash": ash / 2, "Elm": (2 - ash) / 4, "Fir": (2 - ash) / 4}
        self.assertEqual([pick["thing"] for pick in picks], list(expected))
        for pick in picks:
            self.assertAlmostEqual(pick["chance"], expected[pick["thing"]], places=9)
        self.assertIn("What target_t picks 41.67% Ash", self.ask("odds", rules, "Sign", "Ada"))

    def test_an_effect_without_a_candidate_has_not_fired(self) -> None:
        rules = on_sign(type="Add_Citizens", target="target_t", once="World")
        rules += section("target_t", kind="City", condition="has: MinSize, 5")
        idle = ("expect chance effect_sign Ada 0%", "fire Sign Ada", "expect fired effect_sign 0")
        self.holds(rules, *idle, "set Ash size 5", *["fire Sign Ada"] * 2, "expect Ash size 6")
        self.assertIn("needs a candidate", self.ask("explain", rules, "effect_sign", "Ada"))

    def test_the_owner_is_told_what_a_kept_player_did_to_its_city(self) -> None:
        rules = self.grows(kind="City", of="Foreign", keep_player=True)
        self.holds(rules, "fire Sign Ada", 'expect Bo told "The size of Oak changes"')

    def test_counts_that_multiply_past_the_limit_are_refused(self) -> None:
        def nested(**inner: object) -> str:
            rules = self.grows(kind="Tile", of="Any", by="count(target_a)")
            counts = 'has: Formula, "count(target_b) > 0"'
            rules += section("target_a", kind="Tile", of="Any", condition=counts, **inner)
            return rules + section("target_b", kind="Tile", of="Any", **inner)

        self.assertIn("would test over 4000000", self.holds(nested(), "fire Sign Ash"))
        self.holds(nested(within=1), "fire Sign Ash", "expect Ash size 5")


class SequelsAndTime(StoryTest):
    def test_a_formula_is_worked_out_when_its_outcome_is_applied(self) -> None:
        rules = on_sign(type="Gold", value="gold", then=["outcome_a", "outcome_b"])
        rules += section("outcome_a", type="Gold", value="gold / 2")
        rules += section("outcome_b", type="Add_Food", value="gold / 100 + cities")
        self.holds(rules, "fire Sign Ash", "expect Ada gold 300", "expect Ash food 6")

    def test_nothing_follows_an_impossible_outcome_but_its_otherwise(self) -> None:
        rules = on_sign(type="Remove_Extra", value="Mine", then="outcome_a", otherwise="outcome_b")
        rules += section("outcome_a", type="Gold", value=1)
        rules += section("outcome_b", type="Gold", value=10)
        self.holds(rules, "fire Sign Ash", "expect Ada gold 110")

    def test_a_delay_keeps_its_parts_less_those_that_are_gone(self) -> None:
        rules = on_sign(type="Add_Veteran", delay=2, otherwise="outcome_gone")
        rules += section("outcome_gone", type="Message", value="Too late.")
        start = ("unit a Ada Firewatch 5,8", "fire Sign a", "end", "expect a veteran 0")
        self.holds(rules, *start, "end", "expect a veteran 1")
        self.holds(rules, *start, "disband a", "end", 'expect Ada told "Too late."')

    def test_once_is_for_each_holder_and_a_cooldown_ends_it(self) -> None:
        twice = ["fire Sign Ash", "fire Sign Elm", "fire Sign Oak"] * 2
        for scope, times in (("World", 1), ("Player", 2), ("City", 3)):
            rules = on_sign(type="Gold", once=scope)
            self.holds(rules, *twice, "end 3", *twice, f"expect fired effect_sign {times}")
        rules = on_sign(type="Gold", cooldown=2)
        tries = ["fire Sign Ada", "end"] * 5
        self.holds(rules, *tries, "expect fired effect_sign 3")
        said = self.ask("explain", rules, "effect_sign", "Ada", lines="fire Sign Ada\n")
        self.assertIn("has fired for the player already, and may again in 2 turns", said)

    def test_once_is_used_up_by_an_impossible_outcome(self) -> None:
        rules = on_sign(type="Remove_Extra", value="Mine", once="World")
        self.holds(rules, "fire Sign Ash", "fire Sign Ash", "expect fired effect_sign 1")

    def test_a_variable_that_is_back_at_0_does_not_expire(self) -> None:
        rules = on_sign(type="Add_Variable", value="left", amount="1 - 2 * var(left)", turns=1)
        self.holds(rules, "fire Sign Ada", "end", "expect event Variable_Expired 1")
        self.holds(rules, *["fire Sign Ada"] * 2, "end", "expect event Variable_Expired 0")

    def test_check_knows_that_a_worlds_variable_expires_for_no_player(self) -> None:
        rules = on_sign(type="Variable", value="age", range="World", turns=1)
        rules += effect("over", "Variable_Expired", keys(type="Gold"), "Variable, age, Local")
        self.write(rules, "")
        said = self.civrules("check", "--plugin", "a.ruleset")
        self.assertIn("needs a player, which the expiry of a World variable never has", said)

    def test_an_audience_hears_and_others_do_not(self) -> None:
        rules = on_sign(type="Message", value="Heard.", audience="Other")
        self.holds(rules, "fire Sign Ada against Bo", 'expect Bo told "Heard."')
        lines = TOWNS + 'fire Sign Ada against Bo\nexpect Ada told "Heard."\n'
        self.assertIn("no message to Ada", self.run_scenario(rules, lines, status=1))


class Outcomes(StoryTest):
    def test_amounts_stop_at_their_limits(self) -> None:
        for kind, subject, field, least, most in (
            ("Add_Citizens", "Ash", "size", 1, 255),
            ("Add_Food", "Ash", "food", 0, 1000),
            ("Add_Shields", "Ash", "shields", 0, 1000),
            ("Add_Hitpoints", "a", "hp", 1, 10),
            ("Add_Veteran", "a", "veteran", 0, 2),
        ):
            for amount, expected in ((-1000, least), (1000, most)):
                self.holds(
                    on_sign(type=kind, value=amount),
                    "unit a Ada Firewatch 5,8",
                    f"fire Sign {subject}",
                    f"expect {subject} {field} {expected}",
                )

    def test_war_is_declared_even_on_an_ally(self) -> None:
        rules = on_sign(type="Set_Relation", value="War")
        fire = "fire Sign Ada against Bo"
        checks = ("expect event War_Declared 1", "expect Bo has DiplRel War Player")
        self.holds(rules, "relation Ada Bo Alliance", fire, fire, *checks)

    def test_a_unit_is_not_moved_where_it_cannot_stand(self) -> None:
        rules = on_sign(type="Move_Unit", target="target_t")
        rules += section("target_t", kind="City", of="Foreign", keep_player=True)
        self.holds(rules, "unit a Ada Firewatch 5,8", "fire Sign a", "expect a tile 5,8")


class Choices(StoryTest):
    RULES = on_sign(type="Choice", value="choice_feast") + FEAST

    def test_a_closed_option_is_refused_and_is_no_default(self) -> None:
        poor = ("set Ada gold 39", "fire Sign Ash")
        self.holds(self.RULES, *poor, "expect refused choose Ada option_feast")
        self.holds(self.RULES, *poor, "end", 'expect Ada told "decided for you: Fast."')
        said = self.ask("explain", self.RULES, "option_feast", "Ada", lines="\n".join(poor))
        self.assertIn("option_feast is closed", said)
        self.assertIn("39", said)

    def test_an_answer_goes_to_the_oldest_choice_or_to_the_one_that_it_names(self) -> None:
        both = ("fire Sign Ash", "fire Sign Elm", "expect refused choose Bo option_feast")
        self.holds(self.RULES, *both, "choose Ada option_feast", "expect Ash size 5")
        self.holds(self.RULES, *both, "choose Ada option_feast 2", "expect Elm size 3")

    def test_one_that_comes_after_the_player_is_done_lasts_another_turn(self) -> None:
        late = ("done Ada", "fire Sign Ash", "done Bo", "expect Ada choices 1")
        self.holds(self.RULES, *late, "end", "expect Ada choices 0")

    def test_it_no_longer_acts_on_a_city_that_its_player_has_lost(self) -> None:
        taken = ("relation Ada Bo War", "unit b Bo Firewatch 3,4", "fire Sign Ash", "move b 3,3")
        self.holds(self.RULES, *taken, "choose Ada option_fast", "expect Ash food 0")

    def test_a_computer_player_in_a_scenario_chooses_as_the_turn_ends(self) -> None:
        asked = ("control Ada Normal", "set Ada gold 5000", "set Ash size 20", "fire Sign Ash")
        self.holds(self.RULES, *asked, "end", "expect Ada gold > 4900")

    def shown(self, option: str, more: str = "") -> str:
        rules = effect("ask", "City_Built", keys(type="Choice", value="choice_c"))
        rules += section("choice_c", text="?", options=["option_a"])
        self.write(f'{rules}[option_a]\ntext = "Do so."\n{option}{more}', "")
        game = ("--plugin", "a.ruleset", "--seed", 4, "--players", 2, "--size", "24x24")
        said = self.civrules("play", *game, stdin="found Keep\n")
        return " ".join(said.split("Do so.")[1].split("A number answers")[0].split())

    def test_what_an_option_would_do_is_true(self) -> None:
        lose = section("outcome_b", type="Gold", value=-4)
        lottery = keys(type="Gold", value=50, target="target_t", otherwise="outcome_b")
        self.assertEqual(
            self.shown(lottery, lose + section("target_t", kind="City", chance=10)),
            "+50 gold (10% chance), -4 gold (90% chance).",
        )
        known = keys(type="Remove_Building", value="Smithy", otherwise="outcome_b")
        self.assertEqual(self.shown(known, lose), "-4 gold.")
        tiles = section("target_t", kind="Tile", of="Own", within=1, pick="All")
        each = keys(type="Gold", value=3, target="target_t")
        self.assertEqual(self.shown(each, tiles), "+3 gold 9 times.")
        later = keys(type="Gold", value="5 * size", delay=2)
        self.assertEqual(self.shown(later), "About +5 gold after 2 turns.")
        later = keys(type="Gold", value="10 * turn", delay=2)
        self.assertEqual(self.shown(later), "+20 gold after 2 turns.")
        first = keys(type="Add_Variable", value="v", then="outcome_b")
        then = section("outcome_b", type="Gold", value="var(v)")
        self.assertEqual(self.shown(first, then), "A change in gold.")

    def test_an_option_shows_nothing_of_what_others_have(self) -> None:
        spies = section("target_t", kind="Unit", of="Foreign")
        option = keys(
            type="Gold",
            value="count(target_t)",
            condition='has: Formula, "gold > 999 * count(target_t)"',
        )
        self.assertRegex(self.shown(option, spies), r"^A change in gold. Closed: \D*(999\D*)?$")

    def test_coverage_counts_options(self) -> None:
        self.write(self.RULES, TOWNS + "fire Sign Ash\nchoose Ada option_fast\n")
        said = self.civrules("test", "a.scenario", "--coverage")
        self.assertIn("no test reaches option_feast", said)
        self.assertNotIn("reaches option_fast", said)

    def simulated_options(self, first: str, second: str) -> dict[str, int]:
        rules = effect("ask", "Turn_Start", keys(type="Choice", value="choice_c"))
        rules += section("choice_c", text="?", options=["option_a", "option_b"])
        rules += f'[option_a]\ntext = "a"\n{first}[option_b]\ntext = "b"\n{second}'
        self.write(rules, "")
        game = ("--plugin", "a.ruleset", "--players", 2, "--size", "24x24", "--turns", 30)
        return dict(json.loads(self.civrules("simulate", *game, "--json"))["options"])

    def test_a_computer_player_takes_what_is_worth_most_unless_there_are_weights(self) -> None:
        little, much = keys(type="Gold", value=1), keys(type="Bulbs", value=9)
        taken = self.simulated_options(little, much)
        self.assertEqual((taken["option_a"], taken["option_b"]), (0, 60))
        taken = self.simulated_options(little + "weight = 3\n", much)
        self.assertGreater(taken["option_a"], 2 * taken["option_b"])
        self.assertGreater(taken["option_b"], 0)
        lottery = keys(type="Gold", value=99, target="target_t")
        taken = self.simulated_options(much, lottery + section("target_t", kind="Player", chance=1))
        self.assertEqual(taken["option_b"], 0)

    def test_choices_delays_and_once_are_saved(self) -> None:
        rules = effect("ask", "City_Built", keys(type="Choice", value="choice_feast", once="World"))
        rules += effect("late", "City_Built", keys(type="Message", value="{city}!", delay=2))
        self.write(rules + FEAST, "")
        game = ("--plugin", "a.ruleset", "--seed", 4, "--players", 2, "--size", "24x24")
        said = self.civrules("play", *game, "--save", "game", stdin="found Keep\n")
        self.assertIn("Does Keep feast?", said)
        self.assertIn("-10 gold, +1 population in Keep.", said)
        again = "choose 2\nend 2\nexpect fired effect_ask 1\n"
        said = self.civrules("play", "--game", "game", stdin=again)
        self.assertRegex(said, "(?s)Does Keep feast.*Keep gains 3 food.*Keep!.*That is so")
        self.civrules("replay", "game")

    def test_computer_players_survive_rules_that_reach_far(self) -> None:
        plugin = SOURCE / "tests/game/upheavals.ruleset"
        game = ("--plugin", plugin, "--players", 4, "--size", "24x24", "--turns", 60)
        said = self.civrules("simulate", *game, "--seeds", "1..3", "--check")
        self.assertIn("effect_bystander", said)


class Discoveries(StoryTest):
    def faiths(self, *lines: str, **first: object) -> str:
        def faith(name: str, **more: object) -> dict[str, object]:
            return {"id": name, "name": name.title(), "spreadChance": 100, **more}

        listed = [faith("sun", **first), faith("moon", spreadChance=0)]
        (self.folder / "d.json").write_text(json.dumps({"discoveries": listed}))
        start = ["give Ash Discovery sun", "give Elm Discovery moon"]
        return self.run_scenario("", "plugin d.json\n" + TOWNS + "\n".join([*start, *lines, ""]))

    def test_one_spreads_a_step_a_turn_by_its_own_chance(self) -> None:
        first = ("end", "expect Elm has Discovery sun", "expect Fir lacks Discovery sun")
        self.faiths(
            *first, "end", "expect Fir has Discovery sun", "expect Fir lacks Discovery moon"
        )

    def test_its_conditions_and_its_rivals_stop_it(self) -> None:
        stopped = ("end 2", "expect Elm lacks Discovery sun")
        self.faiths(*stopped, spreadConditions=["has: MinSize, 9"])
        self.faiths(*stopped, keptOutBy=["moon"])

    def test_it_drives_out_a_rival_whose_people_hear_of_it_later(self) -> None:
        lines = (
            "end",
            "expect Elm lacks Discovery moon",
            "expect event Discovery_Lost 1",
            "end 10",
        )
        self.faiths(
            *lines, 'expect Ada told "none of your cities remembers Moon"', drivesOut="'moon'"
        )

    def test_one_that_comes_and_goes_is_news_once_in_ten_turns(self) -> None:
        (self.folder / "p/Discoveries").mkdir(parents=True)
        fad = {"id": "fad", "name": "Fad", "spreadChance": 0, "gainText": "{city} has a Fad."}
        (self.folder / "p/Discoveries/d.json").write_text(json.dumps({"discoveries": [fad]}))
        rules = keys(type="Give_Discovery", value="fad", otherwise="outcome_over")
        (self.folder / "p/a.ruleset").write_text(
            effect("fad", "City_Turn", rules)
            + section("outcome_over", type="Remove_Discovery", value="fad")
        )
        game = ("--plugin", "p", "--seed", 4, "--players", 2, "--size", "24x24")
        said = self.civrules("play", *game, stdin="found Keep\nend 20\n")
        self.assertEqual((said.count("Keep has a Fad."), said.count("Fad")), (1, 2))


class DamagedSections(ScenarioTestCase):
    def test_a_value_lost_to_a_syntax_error_is_the_only_fault(self) -> None:
        for kind in ("Variable", "Add_Variable", "Choice", "Fire_Event", "Give_Building"):
            with self.subTest(kind):
                rules = effect("a", "City_Turn", 'type = "Nothing"\nthen = "outcome_a"')
                self.write(rules + f'[outcome_a]\ntype = "{kind}"\nvalue "x"\n', "")
                done = self.run_civrules("check", "--plugin", "a.ruleset")
                self.assertEqual(done.returncode, 1)
                self.assertIn("1 error, 0 warnings", done.stdout + done.stderr)


if __name__ == "__main__":
    unittest.main()
