"""No saved game can crash the program, whatever its checksum says.

FORGERIES says how many seeded changes to try, and FORGERY_SEED which.
"""

import os
import random
import subprocess
import unittest
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from harness import PROGRAM
from packed import pack
from saving import NEW_GAME, SaveTest

# Something of everything that a state can hold.
BUSY_GAME = """\
found Keep
end 14
tile 1,1 Shallows
tile 2,1 Meadow
tile 3,1 Meadow
tile 7,1 Meadow
city Port @p0 2,1 5
city Market @p1 7,1 4
unit ship @p0 Longboat 1,1
unit crew @p0 Spearhands 1,1
unit foe @p1 Axehands 3,1
unit digger @p0 Crofters 2,1
unit trader @p0 Packtrain 7,1
unit founder @p0 Firebearers 2,1
auto digger
queue Port Spearhands Wayfinder
select founder
settle
manage all
propose @p1 peace give gold 5 give city Port
"""
PLAYING_ON = "cities\ncity Keep\ncity Port\nunits\nplayers\ntechs\ngovernment\nworld\nmessages\n"
PLAYING_ON += "look 3,1\nbuy Port\nmove crew 2,1\nend 3\ndisband ship\nset Port size 1\nend\n"
NUMBERS = (-(2**31), -1_000_000, -2, -1, 0, 1, 2, 3, 30, 255, 575, 576, 10**6, 10**9, 2**31 - 1)


def places(value: Any, kind: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Each value's kind of field, with the container and the key that hold it."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            inner = f"{kind}.{key}" if type(value) is dict else f"{kind}[]"
            yield inner, value, key
            yield from places(value[key], inner)


def forged(value: Any, others: list[Any], chance: random.Random) -> Any:
    if chance.random() < 0.3:
        return chance.choice(others)
    if isinstance(value, int):
        return chance.choice(NUMBERS)
    if isinstance(value, list):
        return chance.choice([[], value[1:], value[:-1], value * 2, value[::-1], [*value, -1]])
    if isinstance(value, dict):
        return chance.choice([None, type(value)()])
    if isinstance(value, bytes):
        return chance.choice([b"", b"\xff\x1b[2J{}", b"x" * 5000])
    return chance.choice([-1, 0, {}])


class Forged(SaveTest):
    def setUp(self) -> None:
        super().setUp()
        self.civrules(*NEW_GAME, "--plugin", "tidings", "--save", "game", stdin=BUSY_GAME)

    def play_on(self) -> "subprocess.CompletedProcess[str]":
        return subprocess.run(
            [PROGRAM, "play", "--game", "game", "--no-save"],
            input=PLAYING_ON,
            capture_output=True,
            cwd=self.folder,
            env=self.environment,
            errors="replace",
            timeout=120,
        )

    def assert_plays_or_is_refused(self) -> bool:
        done = self.play_on()
        if done.returncode != 0:
            self.assertEqual(done.returncode, 1, done.stderr[:2000])
            self.assertIn("damaged-save", done.stderr[:2000])
        return done.returncode == 0

    def test_a_changed_state_plays_on_or_is_refused(self) -> None:
        self.assertTrue(self.assert_plays_or_is_refused())
        state = self.stored()
        by_kind = defaultdict(list)
        for kind, container, key in places(state):
            by_kind["setting" if "settings." in kind else kind].append((container, key))
        chance = random.Random(int(os.environ.get("FORGERY_SEED", "1")))
        outcomes = set()
        for _ in range(int(os.environ.get("FORGERIES", "120"))):
            kind = chance.choice(sorted(by_kind))
            container, key = chance.choice(by_kind[kind])
            before = container[key]
            container[key] = forged(before, [each[at] for each, at in by_kind[kind]], chance)
            self.store(state)
            with self.subTest(f"{kind} at {key} = {container[key]!r:.80}"):
                outcomes.add(self.assert_plays_or_is_refused())
            container[key] = before
        self.assertEqual(outcomes, {True, False})

    def test_each_kind_of_number_at_its_extremes_plays_on_or_is_refused(self) -> None:
        state = self.stored()
        numbers = {
            kind: (container, key)
            for kind, container, key in reversed(list(places(state)))
            if type(container[key]) is int and "settings." not in kind
        }
        for kind, (container, key) in numbers.items():
            before = container[key]
            for container[key] in (-(2**31), 2**31 - 1):
                self.store(state)
                with self.subTest(f"{kind} = {container[key]}"):
                    self.assert_plays_or_is_refused()
            container[key] = before

    def test_the_refusal_says_what_is_wrong(self) -> None:
        state = self.stored()
        ship = next(unit for unit in state["facts"]["units"] if unit and unit["cargo"])
        ship["transport"] = ship["cargo"][0]
        self.store(state)
        self.assertRegex(self.play_on().stderr, r"unit \d+ has a bad transport")

    def test_a_few_bytes_cannot_ask_for_all_memory(self) -> None:
        state = self.stored()
        state["facts"]["players"] = [None] * 3_000_000
        self.store(state)
        self.assertIn("does not unpack", self.play_on().stderr)

    def test_parts_of_news_cannot_nest_without_end(self) -> None:
        parts: list[Any] = []
        list_alternative = 7
        for _ in range(70):
            parts = [{"value": [list_alternative, parts]}]
        self.sql("UPDATE news SET parts = ?", pack(parts))
        self.assertIn("does not unpack", self.play_on().stderr)

    def test_changed_tables_play_on_or_are_refused(self) -> None:
        sound = (self.folder / "game").read_bytes()
        astray = pack({"settlers": [{"unit": 3, "site": 10**6}], "missed_sites": [-1]})
        endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n) SELECT i, i FROM n"
        for statements in (
            ["UPDATE news SET tile = 1000000"],
            ["UPDATE news SET kind = 99"],
            ["UPDATE news SET kind_name = x'ff1b', parts = substr(parts, 1, 20)"],
            [f"UPDATE news SET parts = x'{pack([{'value': [99, 0]}]).hex()}'"],
            ["UPDATE news SET player = -5, text = x'ff1b'"],
            ["UPDATE seats SET news_seen = -7"],
            [f"UPDATE seats SET delegation = x'{astray.hex()}'"],
            ["UPDATE states SET last_command = -1"],
            ["UPDATE states SET last_command = 0", "UPDATE journal SET actor = 700"],
            ["UPDATE rules SET working_folder = '/../..'"],
            ["DELETE FROM states"],
            ["DELETE FROM rules"],
            ["DROP TABLE seats"],
            ["DROP TABLE files", f"CREATE VIEW files(path, content) AS {endless}"],
        ):
            with self.subTest(statements):
                (self.folder / "game").write_bytes(sound)
                for statement in statements:
                    self.sql(statement)
                self.assert_plays_or_is_refused()


if __name__ == "__main__":
    unittest.main()
