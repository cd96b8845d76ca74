"""What a tech costs under each tech_cost_style."""

import math
import re
import unittest

from harness import SOURCE, ProgramTest

BASE = 30
GIVEN = 77
TECHS = f"""
[advance_first]
name = "First"
req1 = "None"
req2 = "None"

[advance_second]
name = "Second"
req1 = "First"
req2 = "None"

[advance_third]
name = "Third"
req1 = "Second"
req2 = "None"

[advance_priced]
name = "Priced"
req1 = "Second"
req2 = "None"
cost = {GIVEN}
"""
SCENARIO = """
ruleset ./rules
plugin techs.ruleset
player Ada
give Ada Tech First
give Ada Tech Second
expect Ada effect Tech_Cost_Factor 1
set Ada bulbs 1000
research Ada {tech}
expect Ada has Tech {tech}
expect Ada bulbs {left}
"""

# Both techs are three deep, and their researcher knows three, counting "None".
CLASSIC = int(BASE * 4 * math.sqrt(4) / 2)
EXPERIMENTAL = int(BASE * (9 / (1 + 4**0.25) - 0.5))
COSTS = {
    "Civ I|II": (3 * BASE, 3 * BASE),
    "Linear": (3 * BASE, 3 * BASE),
    "Classic": (CLASSIC, CLASSIC),
    "Classic+": (CLASSIC, GIVEN),
    "Experimental": (EXPERIMENTAL, EXPERIMENTAL),
    "Experimental+": (EXPERIMENTAL, GIVEN),
}


class TechCost(ProgramTest):
    def copy_hearth(self, style: str) -> None:
        keys = {
            "tech_cost_style": f'"{style}"',
            "base_tech_cost": BASE,
            "free_tech_method": '"Goal"',
        }
        hearth = SOURCE / "rulesets/hearth"
        for source in hearth.rglob("*.*"):
            text = source.read_text()
            for key, value in keys.items():
                text = re.sub(rf"(?m)^{key}\b.*", f"{key} = {value}", text)
            copy = self.folder / "rules" / source.relative_to(hearth)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(text)

    def test_research_takes_what_the_style_asks(self) -> None:
        (self.folder / "techs.ruleset").write_text(TECHS)
        for style, costs in COSTS.items():
            self.copy_hearth(style)
            for tech, cost in zip(("Third", "Priced"), costs, strict=True):
                with self.subTest(style=style, tech=tech):
                    scenario = SCENARIO.format(tech=tech, left=1000 - cost)
                    (self.folder / "cost.scenario").write_text(scenario)
                    done = self.run_civrules("test", "cost.scenario")
                    self.assertEqual(done.returncode, 0, done.stdout + done.stderr)


if __name__ == "__main__":
    unittest.main()
