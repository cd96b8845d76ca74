"""Scripts and our rules in one game."""

import unittest

from script_case import ScriptTest, lua

ENTER_HUT = "tile 6,5 Hut\nmove scout 6,5\n"
GOLD_RULE = """
    [effect_purse]
    type = "Gold"
    value = 7
    reqs = { "type", "name", "range"
      "Event", "Hut", "Local"
    }
"""


class ScriptsAndRules(ScriptTest):
    def test_huts_are_the_default_scripts(self) -> None:
        self.passes(f"roll 35\n{ENTER_HUT}expect Romans gold 100\n")

    def test_a_hut_rule_displaces_only_the_default_handler(self) -> None:
        self.plugin(
            """
            function tip(unit) unit.owner:change_gold(1) end
            signal.connect('hut_enter', 'tip')""",
            GOLD_RULE,
        )
        self.passes(f"roll 35\n{ENTER_HUT}expect Romans gold 8\n")

    def test_a_weak_computer_player_finds_little(self) -> None:
        self.passes(f"control Romans Easy\nroll 35\n{ENTER_HUT}expect Romans gold 25\n")

    def test_scripts_share_variables_and_fire_events(self) -> None:
        self.plugin(
            "",
            """
            [event_feast]
            name = "Feast"
            [effect_feast]
            type = "Gold"
            value = 30
            reqs = { "type", "name", "range"
              "Event", "Feast", "Local"
              "Variable", "harvest >= 5", "City"
            }""",
        )
        self.passes(
            lua("""
                local rome = find.tile(3, 3):city()
                civrules.set_variable('harvest', civrules.variable('harvest', rome) + 5, rome)
                assert(civrules.variable('harvest') == 0)
                civrules.fire_event('Feast', rome)
                civrules.fire_event('Feast', find.tile(9, 9):city())""")
            + "expect Romans gold 30\nexpect Greeks gold 0\n"
        )

    def test_a_removal_in_the_middle_of_a_step_waits_for_its_end(self) -> None:
        self.plugin("""
            function swap(unit, city)
              unit:kill('retired')
              assert(unit:exists())
              assert(city.owner:create_unit(city.tile, find.unit_type('Archers'), 0, nil, -1))
            end
            signal.connect('unit_built', 'swap')""")
        self.passes(
            "build Rome Warriors\nset Rome shields 10\nend\nexpect 3,3 units 1\n"
            + lua("assert(find.tile(3, 3):units_iterate()().utype:rule_name() == 'Archers')")
        )

    def test_killing_the_actor_cancels_its_action(self) -> None:
        self.plugin("""
            function refuse(_, actor) actor:kill('used') end
            signal.connect('action_started_unit_tile', 'refuse')""")
        self.passes(
            "unit s Romans Settlers 8,2\nfound s\nexpect Romans cities 1\nexpect 8,2 units 0\n"
        )

    def test_bulbs_pay_for_the_next_tech_before_a_given_one_is_signalled(self) -> None:
        self.plugin("""
            heard = ''
            function note(tech, _, source)
              heard = heard .. tech:rule_name() .. ':' .. source .. ' '
            end
            signal.connect('tech_researched', 'note')""")
        self.passes(
            "goal Romans Writing\nresearch Romans Alphabet\nset Romans bulbs 100\n"
            + lua("""
                find.player(0):give_tech(find.tech_type('Alphabet'), 0, false, 'gift')
                assert(heard == 'Writing:researched Alphabet:gift ', heard)""")
        )

    def test_a_pinned_unit_stays(self) -> None:
        pin = lua("find.tile(5, 5):units_iterate()():movement_disallow()")
        self.assertIn("it cannot move", self.fails(pin + "move scout 6,5\n"))

    def test_messages_lose_their_markup_and_control_characters(self) -> None:
        shown = self.civrules(
            "play",
            "--no-save",
            stdin=lua("""notify.all('[b]Hail[/b] [l tgt="city" id=1 name="Ur" /] [x]\\27[2J')"""),
        )
        self.assertIn("Hail Ur [x]\ufffd[2J", shown)


if __name__ == "__main__":
    unittest.main()
