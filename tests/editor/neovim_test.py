"""A real editor, set up as contrib/editors says, edits a ruleset through the server."""

import json
import os
import shutil
import subprocess
import unittest

from editor_harness import EditorTest
from harness import PROGRAM, SOURCE


@unittest.skipUnless(shutil.which("nvim"), "Neovim is missing")
class NeovimTest(EditorTest):
    def test_a_slip_is_shown_and_fixed_and_a_building_is_renamed(self):
        shutil.copy(SOURCE / "contrib/editors/neovim.lua", self.folder / "init.lua")
        shutil.copy(SOURCE / "tests/editor/neovim_edits.lua", self.folder)
        effects = self.hearth / "effects.ruleset"
        path = os.path.dirname(PROGRAM) + os.pathsep + os.environ["PATH"]
        subprocess.run(
            ["nvim", "--headless", "-u", "init.lua", "-S", "neovim_edits.lua", effects],
            cwd=self.folder,
            env=self.environment | {"PATH": path, "LANG": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
            timeout=120,
        )
        seen = json.loads((self.folder / "seen.json").read_text())
        self.assertIsNone(seen.get("failure"))
        self.assertEqual(seen["marked"], '"Tithe Born"')
        self.assertIn("Storehouse", seen["offered"])
        self.assertIn("**Tithe Barn** (building)", seen["hover"])
        self.assertEqual(seen["definition"], ["buildings.ruleset", 'name       = "Tithe Barn"'])
        self.assertTrue(effects.read_text().endswith('"Building", "Grange à blé", "City"\n}\n'))
        self.assertNotIn('"Tithe Barn"', effects.read_text())
        self.assertEqual(self.checked(self.hearth)["diagnostics"], [])


if __name__ == "__main__":
    unittest.main()
