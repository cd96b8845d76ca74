"""A formula gives its exact value, or its rule is named."""

import random
import unittest

from scenario_case import SMALL_GAME, ScenarioTestCase, effect

FIRE = SMALL_GAME + "city Ur Ash 3,3 3\nfire City_Turn Ur\n"


def gives(kind: str, formula: str, more: str = "") -> str:
    return effect("a", "City_Turn", f'type = "{kind}"\nvalue = "{formula}"\n{more}')


def adds(name: str, formula: str) -> str:
    keys = f'type = "Add_Variable"\nvalue = "{name}"\namount = "{formula}"'
    return effect(name, "City_Turn", keys)


def random_formula(draw: random.Random, depth: int) -> tuple[str, int | None]:
    """With its value in a city of size 3, if it has one. No part of it is a constant."""
    if depth == 0:
        number = draw.randint(-9, 9) * 10 ** draw.randint(0, 9)
        return f"(size + ({number}))", 3 + number
    (left, a), (right, b) = random_formula(draw, depth - 1), random_formula(draw, depth - 1)
    sign = draw.choice("+-*/")
    text = f"({left} {sign} {right})"
    if a is None or b is None or (sign == "/" and b == 0):
        return text, None
    quotient = abs(a) // max(abs(b), 1) * (1 if (a < 0) == (b < 0) else -1)
    value = {"+": a + b, "-": a - b, "*": a * b, "/": quotient}[sign]
    return text, value if -(2**63) <= value < 2**63 else None


class Formulas(ScenarioTestCase):
    def test_random_formulas_are_exact_or_reported(self) -> None:
        draw = random.Random(1)
        formulas = {f"v{n}": random_formula(draw, 3) for n in range(300)}
        exact = {n: v for n, (_, v) in formulas.items() if v is not None and abs(v) <= 10**18}
        said = self.run_scenario(
            "".join(adds(name, text) for name, (text, _) in formulas.items()),
            FIRE
            + "".join(f'expect Ash has Variable "{n} = {exact.get(n, 0)}"\n' for n in formulas),
        )
        self.assertEqual({n for n in formulas if f"effect_{n}] is skipped" not in said}, set(exact))
        self.assertTrue(50 < len(exact) < 290)

    def test_a_total_beyond_32_bits_does_not_wrap(self) -> None:
        rules = "".join(f'[effect_{n}]\ntype = "Growth_Food"\nvalue = 2000000000\n' for n in "xy")
        rules += effect(
            "a", "City_Turn", 'type = "Gold"\nvalue = 7', "Effect, Growth_Food > 5, Local"
        )
        self.run_scenario(
            rules, FIRE + "expect Ash gold 7\nexpect Ur effect Growth_Food > 2000000000\n"
        )
        said = self.civrules("explain", "--scenario=a.scenario", "Growth_Food", "Ur", "--json")
        self.assertIn('"total":4000000000', said)

    def test_a_fault_names_the_rule_and_brings_its_otherwise(self) -> None:
        other = 'otherwise = "outcome_b"'
        for kind, formula, words in (
            ("Gold", "10 / (size - 3)", "divides by 0"),
            ("Gold", "size * 4000000000 * 4000000000 / 4000000000", "overflows 64 bits"),
            ("Gold", "(size - 9223372036854775807 - 4) / (2 - size)", "overflows 64 bits"),
            ("Gold", "rand(0 - size)", "rand()"),
            ("Bulbs", "size * 1000000000", "above the limit of 2147483647"),
            ("Partisans", "1 - size", "below the limit of 0"),
            ("Reveal_Map", "1 - size", "below the limit of 0"),
        ):
            with self.subTest(formula):
                rules = gives(kind, formula, other) + '[outcome_b]\ntype = "Gold"\nvalue = 7\n'
                said = self.run_scenario(rules, FIRE + "expect Ash gold 7\n")
                self.assertIn(f"The {kind} of [a:effect_a] is skipped", said)
                self.assertIn(words, said)
                for tool in ("explain", "odds"):
                    said = self.civrules(tool, "--scenario", "a.scenario", "City_Turn", "Ur")
                    self.assertIn(words, " ".join(said.split()))

    def test_play_and_simulate_tell_of_a_fault(self) -> None:
        self.write(effect("a", "Game_Start", 'type = "Gold"\nvalue = "1 / size"'), "")
        for command in (("play", "--no-save"), ("simulate", "--turns=1")):
            done = self.run_civrules(*command, "--players=2", "--plugin=a.ruleset")
            self.assertIn("[a:effect_a] is skipped", " ".join((done.stdout + done.stderr).split()))

    def test_a_draw_may_pass_32_bits(self) -> None:
        self.run_scenario(
            adds("x", "rand(1000000000000000000)"),
            FIRE + 'expect Ash has Variable "x > 5000000000"\n',
        )

    def test_a_variable_stops_at_its_limit(self) -> None:
        rules = adds("x", "500000000000000000")
        twice = FIRE + "fire City_Turn Ur\n"
        full = 'expect Ash has Variable "x = 1000000000000000000"\n'
        self.assertNotIn("warning", self.run_scenario(rules, twice + full))
        self.assertIn(
            "[a:effect_x]", self.run_scenario(rules, twice + "fire City_Turn Ur\n" + full)
        )

    def test_a_figure_that_the_city_cannot_have_is_reported(self) -> None:
        table = '[cities_a]\ncities = { "id", "nspe0"\n"self", 9\n}\n'
        said = self.run_scenario(gives("Cities", "cities_a") + table, FIRE)
        self.assertRegex(said, r"\[a:effect_a\].*specialists of 9")


if __name__ == "__main__":
    unittest.main()
