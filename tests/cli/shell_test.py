"""What a shell user gets beside the program: completion and a man page."""

import subprocess
import unittest

from harness import PROGRAM, SOURCE, ProgramTest

COMPLETE = """
source "$1"; shift
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
_civrules "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
echo "${COMPREPLY[@]}"
"""


class Shell(ProgramTest):
    def completions(self, *words: str) -> list[str]:
        script = SOURCE / "contrib/completion/civrules"
        return subprocess.check_output(
            ["bash", "-c", COMPLETE, "bash", script, PROGRAM, *words],
            env={"PATH": "/usr/bin:/bin", "FREECIV_DATA_PATH": str(SOURCE / "rulesets")},
            text=True,
        ).split()

    def test_subcommands_options_and_rules_are_completed(self) -> None:
        self.assertEqual(self.completions("ex"), ["explain", "export"])
        self.assertEqual(self.completions("simulate", "--see"), ["--seeds", "--seed"])
        self.assertIn("hearth", self.completions("play", "--ruleset", ""))
        self.assertEqual(set(self.completions("play", "--plugin", "ti")), {"tidings"})

    def test_the_man_page_has_every_subcommand_and_option(self) -> None:
        page = self.civrules("reference", "--man").replace("\\-", "-")
        for subcommand in self.completions(""):
            self.assertIn(f".SS {subcommand}\n", page)
            for option in set(self.completions(subcommand, "--")) - {"--help"}:
                self.assertIn(f"\\fB{option} ", page)


if __name__ == "__main__":
    unittest.main()
