"""The full screen, as the real program shows it on a real terminal."""

import os
import signal
import subprocess
import unittest

from harness import PROGRAM
from tmux_terminal import ScreenTest, Terminal

PLAIN = {"NO_COLOR": "1", "LC_ALL": "C"}
NEW_GAME = ("--seed", 4, "--players", 2, "--size", "24x24", "--name", "Ann")
# A front line, on land that is all laid out here but for the start's corner.
FRONT = [
    *(f"tile {x},{y} Meadow without River without Hut" for x in range(4, 19) for y in range(6, 17)),
    *(f"tile {x},15 Shallows" for x in range(4, 19)),
    "tile 8,9 Woods",
    "tile 9,12 Downs Mine",
    "tile 7,11 Heath Road Irrigation",
    "tile 12,13 Crags",
    "city Home Ann 8,10 4",
    "city Stilts @p1 14,10 3",
    "relation Ann @p1 War",
    "unit guard @p1 Firewatch 14,10",
    "unit raider @p1 Axehands 12,12",
    "unit second @p1 Axehands 12,12",
    "set raider hp 3",
    "unit lead Ann Axehands 13,11",
    "unit ram Ann Ram 13,10",
    "goal Everflame",
    "build Home Crofters",
    "expect Home size 4",
    "expect Stilts size 3",
]
SHOUT = """[effect_shout]
type = "Message"
value = "Hark\x1b]2;stolen\x07\x1b[2J\x9b!"
reqs = { "type", "name"
"Event", "City_Built"
}
"""


class FrontTest(ScreenTest):
    def make_game(self, *more: str, topology: str = "WrapX") -> None:
        lines = ["disband u0", "disband u1", "disband u2", "disband u3", *FRONT, *more]
        options = (*NEW_GAME, "--set", f"topology={topology}", "--save", "game")
        (self.folder / "game").unlink(missing_ok=True)
        self.civrules("play", *options, stdin="\n".join(lines))

    def open_game(self, size: str = "80x24", **variables: str) -> Terminal:
        return self.terminal(size, **variables).play("--game", "game", "--no-save")


class Screens(FrontTest):
    def test_the_map_and_a_city_at_two_sizes_with_and_without_colour(self) -> None:
        self.make_game()
        for size in ("80x24", "160x50"):
            for look, variables in (("colour", {}), ("plain", PLAIN)):
                with self.subTest(size=size, look=look):
                    terminal = self.open_game(size, **variables).press("g Tab")
                    terminal.compare(f"map-{size}-{look}")
                    terminal.press("F4 Enter").compare(f"city-{size}-{look}")

    def test_hexes_and_diamonds(self) -> None:
        for topology in ("Hex", "ISO", "ISO|Hex"):
            with self.subTest(topology):
                self.make_game(topology=topology)
                self.open_game().compare("map-" + topology.lower().replace("|", "-"))

    def test_eight_colours_get_no_backgrounds(self) -> None:
        self.make_game()
        styles = self.open_game(TERM="screen").wait_for("? keys").styled().split("== key")[1]
        self.assertRegex(styles, r"fg[1-6]\b")
        self.assertNotRegex(styles, r"bg|fg\d\d")

    def test_it_follows_a_resize(self) -> None:
        self.make_game()
        terminal = self.open_game()
        terminal.tmux("resize-window", "-x", "30", "-y", "8")
        terminal.wait_for("The window must be at least")
        terminal.tmux("resize-window", "-x", "120", "-y", "40")
        self.assertEqual(terminal.place_of("? keys"), (113, 39))


class Keys(FrontTest):
    def test_a_turn_of_war_moves_ten_units_and_takes_a_city_within_forty_keys(self) -> None:
        places = ["13,9", "13,9", "12,9", "12,10", "12,10", "12,11", "11,10", "11,9"]
        self.make_game(*(f"unit a{i} Ann Axehands {at}" for i, at in enumerate(places)))
        before = self.civrules("play", "--game", "game", "--no-save", stdin="units\n")
        keys = ["S g Tab Tab", "Enter", "Enter", "C-d"]
        terminal = self.terminal().play("--game", "game")
        terminal.press(keys[0]).wait_for("10 units: there this turn").wait_for("wins")
        terminal.press(keys[1]).wait_for("What shall Stilts")
        terminal.press(keys[2]).wait_for("No unit awaits orders")
        terminal.press(keys[3]).wait_for("the game is saved")
        after = self.civrules("play", "--game", "game", stdin="units\ncities\n")
        self.assertEqual((before.count("needs orders"), after.count("needs orders")), (10, 0))
        self.assertRegex(after, r"\d Stilts +14,10")
        self.assertLessEqual(len(" ".join(keys).split()), 40)

    def test_the_mouse_selects_shows_the_way_and_goes(self) -> None:
        self.make_game()
        terminal = self.open_game(TERM="xterm-256color")
        x, y = terminal.place_of("(Ra)")
        terminal.click((x + 1, y)).wait_for("Ram ram")
        terminal.click((x - 3, y)).wait_for("Ram ram: there this turn")
        terminal.click((x - 3, y)).wait_for("(Ax) Axehands lead")
        self.assertEqual(terminal.place_of("(Ra)"), (x - 4, y))
        terminal.click((x - 5, y), (x + 3, y + 3)).wait_for("2 units selected")
        terminal.click(terminal.place_of("? keys")).wait_for("Playing")

    def test_the_keypad_moves_and_an_unknown_sequence_gives_no_order(self) -> None:
        self.make_game()
        terminal = self.open_game().wait_for("Ram ram")
        x, y = terminal.place_of("(Ra)")
        terminal.send("\x1b[1;77x\x1bOw").wait_for("Axehands lead")
        self.assertEqual(terminal.place_of("(Ra)"), (x - 4, y - 2))

    def test_pasted_text_is_no_order(self) -> None:
        self.make_game()
        terminal = self.open_game().wait_for("Ram ram")
        terminal.tmux("set-buffer", "Dy fish\n")
        terminal.tmux("paste-buffer", "-p")
        terminal.wait_for("Pasted text is taken only").wait_for("Ram ram").press(":")
        terminal.tmux("paste-buffer", "-p")
        terminal.wait_for(":Dy fish")

    def test_a_governor_and_the_history_are_saved(self) -> None:
        self.make_game("manage all", "end 3")
        self.terminal().play("--game", "game").press("C g s h Enter C-d").wait_for("is saved")
        terminal = self.open_game().press("C Enter").wait_for("Governor   shields")
        terminal.press("H").wait_for("turn 1 ").wait_for("turn 4")

    def test_a_choice_is_a_dialog_that_can_be_put_aside(self) -> None:
        self.make_game('give Home Building "High Hearth"', *["fire Hut lead"] * 3)
        terminal = self.open_game().wait_for("The child of the camp")
        terminal.press("Escape").wait_for("A choice awaits you")
        terminal.press("!").wait_for("Send sledges").press("2").wait_for("? keys")
        self.assertNotIn("A choice awaits you", terminal.text())

    def test_a_rule_sends_no_control_sequence(self) -> None:
        (self.folder / "shout.ruleset").write_text(SHOUT, encoding="utf-8")
        terminal = self.terminal().play(*NEW_GAME, "--plugin", "shout.ruleset")
        terminal.press("b Enter Enter").wait_for("Hark\ufffd]2;stolen\ufffd\ufffd[2J\ufffd!")
        self.assertNotIn("stolen", terminal.flag("pane_title"))


class WaysOut(ScreenTest):
    def assert_restored(self, terminal: Terminal) -> None:
        modes = ("alternate_on", "mouse_any_flag", "keypad_flag", "cursor_flag")
        terminal.wait_until(lambda: terminal.flag("pane_current_command") == "bash")
        self.assertEqual([terminal.flag(mode) for mode in modes], ["0", "0", "0", "1"])
        terminal.type("clear; stty -g | cmp - before && echo same' 'modes").wait_for("same modes")

    def pid(self) -> int:
        return int((self.folder / "pid").read_text())

    def serve(self) -> str:
        options = ("--listen", "127.0.0.1:0", "--people", "Ann,Bob", *NEW_GAME[:-2])
        self.service = subprocess.Popen(
            [PROGRAM, "serve", *map(str, options)],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self.folder,
            env=self.environment,
            text=True,
        )
        self.enterContext(self.service)
        self.addCleanup(self.service.kill)
        return self.service.stdout.readline().split()[-1]

    def test_keys_that_leave(self) -> None:
        terminal = self.terminal()
        for keys in ("Q y", "C-d", "C-c C-c", ": q u i t Enter"):
            with self.subTest(keys):
                terminal.play(*NEW_GAME).wait_for("? keys")
                self.assertEqual(terminal.flag("mouse_any_flag"), "1")
                self.assert_restored(terminal.press(keys).wait_for("the game is saved"))

    def test_signals_and_a_crash(self) -> None:
        terminal = self.terminal()
        for number in (
            signal.SIGTERM,
            signal.SIGHUP,
            signal.SIGINT,
            signal.SIGQUIT,
            signal.SIGABRT,
        ):
            with self.subTest(number.name):
                terminal.type("ulimit -c 0").play(*NEW_GAME, "--save", number.name)
                terminal.press("b").wait_for("What shall")
                os.kill(self.pid(), number)
                self.assert_restored(terminal)
                self.assertIn("size 1", self.civrules("play", "--game", number.name))

    def test_ctrl_z_and_back(self) -> None:
        terminal = self.terminal().play(*NEW_GAME).wait_for("? keys")
        screen = terminal.styled()
        self.assert_restored(terminal.press("C-z").wait_for("Stopped"))
        terminal.type("fg").wait_for("? keys")
        self.assertEqual((terminal.styled(), terminal.flag("mouse_any_flag")), (screen, "1"))
        terminal.press("b").wait_for("What shall")
        terminal.press("C-z").wait_for("Stopped").type("kill %1").wait_for("the game is saved")

    def test_a_lost_connection(self) -> None:
        terminal = self.terminal().play("--connect", self.serve())
        self.service.kill()
        self.assert_restored(terminal.wait_for("civrules: error"))

    def test_a_service_that_is_stuck(self) -> None:
        terminal = self.terminal().play("--connect", self.serve())
        self.service.send_signal(signal.SIGSTOP)
        self.assert_restored(terminal.press("C-c C-c").wait_for("your seat is kept"))

    def test_two_people_chat_and_play_on_the_screen_of_a_local_game(self) -> None:
        address = self.serve()
        ann = self.terminal().play("--connect", address, "--name", "Ann")
        local = self.terminal().play(*NEW_GAME)
        for terminal in (ann, local):
            terminal.press("b Enter Enter C Enter").wait_for("Growth")
        self.assertEqual(ann.styled(), local.styled())

        bob = self.terminal().play("--connect", address, "--name", "Bob")
        bob.type("'Hail, Ånn")
        ann.wait_for("Bob says: Hail, Ånn").press("F1 Enter y").wait_for("Waiting for Bob")
        bob.press("Enter y")
        ann.wait_for("Turn 2")


if __name__ == "__main__":
    unittest.main()
