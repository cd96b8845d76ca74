"""Runs the manual's examples.

Each page that is marked <!-- tested --> is run, in a folder of its own. A fenced block under a line
that is just a `path` is saved there. In a `console` block, each `$` line must succeed, and print
what follows it; a line of three dots stands for any number of lines.
"""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import copy_folder

SOURCE = Path(os.environ["CIVRULES_SOURCE"])
PROGRAM = Path(os.environ["CIVRULES_PROGRAM"])
PAGES = sorted([*SOURCE.glob("*.md"), *SOURCE.glob("docs/*.md")])
BLOCK = re.compile(r"(?ms)^(?:`(?P<path>[^`\s]+)`\n)?```(?P<kind>\w*)\n(?P<text>.*?)^```$")


def pattern_for(output: str) -> str:
    lines = output.splitlines()
    return "".join(r"(.*\n)*" if line == "..." else re.escape(line) + "\n" for line in lines)


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def run_session(self, session: str, folder: Path) -> None:
        path = f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}"
        for step in re.split(r"(?m)^\$ ", session)[1:]:
            command, _, expected = step.partition("\n")
            done = subprocess.run(
                command,
                shell=True,
                cwd=folder,
                env={"PATH": path, "HOME": str(folder)},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            transcript = f"$ {command}\n{done.stdout}"
            self.assertEqual(done.returncode, 0, transcript)
            self.assertTrue(re.fullmatch(pattern_for(expected), done.stdout), transcript)

    def run_page(self, page: Path, folder: Path) -> None:
        for block in BLOCK.finditer(page.read_text()):
            if block["path"]:
                file = folder / block["path"]
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(block["text"])
            elif block["kind"] == "console":
                self.run_session(block["text"], folder)

    def test_the_examples_do_what_the_pages_say(self) -> None:
        for page in filter(lambda page: "\n<!-- tested -->" in page.read_text(), PAGES):
            with self.subTest(page.name), tempfile.TemporaryDirectory() as folder:
                self.run_page(page, Path(folder))

    def test_the_cookbook_passes_its_scenarios_and_its_checks(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            self.run_page(SOURCE / "docs/cookbook.md", Path(folder))
            checks = [
                f"$ civrules check --strict --plugin {recipe.name}\n...\n"
                for recipe in Path(folder).iterdir()
            ]
            copy_folder(SOURCE / "tests/docs/cookbook", Path(folder), dirs_exist_ok=True)
            tests = "$ civrules test recipes.scenario.in\n...\n"
            self.run_session(tests + "".join(checks), Path(folder))

    def test_links_lead_somewhere(self) -> None:
        for page in PAGES:
            prose = BLOCK.sub("", page.read_text())
            for file, anchor in re.findall(r"\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)", prose):
                with self.subTest(page=page.name, link=f"{file}#{anchor}"):
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_the_reference_is_what_the_program_prints(self) -> None:
        printed = subprocess.check_output([PROGRAM, "reference"], text=True)
        written = (SOURCE / "docs/reference.md").read_text()
        self.assertTrue(printed == written, "run: civrules reference > docs/reference.md")

    def test_the_c_header_describes_every_outcome(self) -> None:
        table = (SOURCE / "docs/reference.md").read_text().split("## Outcomes")[1].split("\n## ")[0]
        outcomes = set(re.findall(r"(?m)^\| `(\w+)`", table))
        self.assertIn("Gold", outcomes)
        described = re.findall(r"\w+", (SOURCE / "src/capi/civrules.h").read_text())
        self.assertEqual(outcomes - set(described), set(), "describe it in src/capi/civrules.h")

    def test_the_guides_have_every_command(self) -> None:
        for table, guide in (("player", "line-console"), ("author", "scenarios")):
            rows = (SOURCE / f"src/command/{table}_verbs.cpp").read_text()
            verbs = set(re.findall(r'row<[^"]*\(\s*"(\w+)"', rows))
            self.assertGreater(len(verbs), 10)
            named = re.findall(r"`(\w+)", (SOURCE / f"docs/{guide}.md").read_text())
            self.assertEqual(verbs - set(named), set(), f"list it in docs/{guide}.md")


if __name__ == "__main__":
    unittest.main()
