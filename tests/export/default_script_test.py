#!/usr/bin/env python3
"""When the huts and partisans of Freeciv's default script give way to exported rules."""

import unittest

from exported import ExportTest, effect, for_later_versions

TIP = effect("tip", "Hut", "Gold", value=1)
NOTE = effect("note", "Hut", "Message", value="Another hut.")


class DefaultScript(ExportTest):
    def gain_from_a_hut(self, rules: str, *options: str) -> int:
        self.export(rules, *options)
        return int(self.play("roll(0) enter_hut(Ada) say(Ada:gold() - 50)")[0])

    def test_a_rule_that_speaks_or_counts_leaves_the_huts(self) -> None:
        count = effect("count", "Hut", "Add_Variable", value="huts")
        self.assertEqual(self.gain_from_a_hut(NOTE + count), 25)

    def test_so_does_a_rule_that_is_left_out(self) -> None:
        study = effect("study", "Hut", "Add_Fuel", value=5)
        self.assertEqual(self.gain_from_a_hut(NOTE + study, "--skip-unsupported"), 25)

    def test_a_plugin_can_say_that_it_adds_or_replaces(self) -> None:
        self.assertEqual(self.gain_from_a_hut('[plugin]\nhuts = "add"\n' + TIP), 26)
        self.assertEqual(self.gain_from_a_hut('[plugin]\nhuts = "replace"\n'), 0)

    def test_only_partisans_of_a_conquest_silence_the_stock_ones(self) -> None:
        for event, is_silenced in (("Disaster", False), ("City_Lost", True)):
            self.export(effect("rising", event, "Partisans", value=1))
            script = (self.folder / "exported/script.lua").read_text()
            self.assertEqual('silence_default_script("city_transferred")' in script, is_silenced)


globals().update(for_later_versions(DefaultScript))

if __name__ == "__main__":
    unittest.main()
