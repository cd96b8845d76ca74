"""What one release has saved opens whole in those that follow."""

import gzip
import unittest
from collections.abc import Iterator
from typing import Any

from harness import SOURCE, losses
from packed import Table, checksum
from saving import SaveTest

# Fields that a state once had, and that were dropped on purpose.
RETIRED: set[str] = set()


def dicts_in(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for part in value if isinstance(value, list) else ():
        yield from dicts_in(part)


def with_fields_moved(snapshot: Any) -> Any:
    """A snapshot of any format, with the fields that format 4 moved in their new places."""
    facts, state = snapshot["facts"], snapshot["state"]

    def move(source: Any, place: Any, *keys: str) -> None:
        place.update({key: source.pop(key) for key in keys if key in source})

    for data, player in zip(state["players"], facts["players"], strict=True):
        move(data, player, "gold", "research_holder")
        move(data["research"], player, "bulbs")
    for data, city in zip(state["cities"], facts["cities"], strict=True):
        move(data or {}, city or {}, "food_stock", "shield_stock")
    move(snapshot.get("scripts") or {}, state, "labels")
    return snapshot


class LaterRelease(SaveTest):
    def stored_anew(self) -> Any:
        self.civrules("play", "--game", "game")
        return self.stored()

    def play_a_while(self) -> Any:
        options = ("--seed", 4, "--players", 3, "--size", "24x24", "--save", "game")
        self.civrules("play", *options, stdin="found\n" + "end\n" * 12)
        return self.stored()

    def test_a_file_of_each_format_opens_whole_and_plays_on(self) -> None:
        newest = len(list(SOURCE.glob("data/migrations/saved-game-*.sql")))
        self.assertGreaterEqual(newest, 1)
        for version in range(1, newest + 1):
            with self.subTest(version):
                sample = SOURCE / f"tests/store/format-{version}.civrules.gz"
                self.assertTrue(sample.exists(), "run: make saved-game-sample")
                (self.folder / "game").write_bytes(gzip.decompress(sample.read_bytes()))
                self.assertEqual(self.sql("PRAGMA user_version"), [(version,)])
                stored = with_fields_moved(self.stored())
                self.assertEqual(list(losses(stored, self.stored_anew(), RETIRED)), [])
                self.assertEqual(self.sql("PRAGMA user_version"), [(newest,)])
                self.assertNotIn(b"/share/civrules", (self.folder / "game").read_bytes())
                output = self.civrules("play", "--game", "game", stdin="cities\nend\n")
                self.assertIn("Keep", output)
                self.assertIn("Turn 22", output)
                self.civrules("simulate", "--game", "game", "--turns", 10, "--check")

    def test_fields_and_definitions_may_come_in_another_order_or_be_dropped(self) -> None:
        state = self.play_a_while()
        older = self.stored()
        for fields in list(dicts_in(older)):
            table = Table(bygone=[None, -1, b"text", "word", {}])
            entries = [*fields.items(), ("bygone", table)]
            fields.clear()
            fields.update(reversed(entries))
        self.store(older)
        self.assertEqual(self.stored_anew(), state)

    def test_fields_and_built_in_events_may_be_new(self) -> None:
        state = self.play_a_while()
        older = self.stored()
        del older["state"]["is_contest"]
        del older["facts"]["settings"]["foodbox"]
        counts = older["events"]["event_counts"]
        self.assertGreater(counts["Turn_Start"], 0)
        for event in [event for event in counts if counts[event] == 0]:
            del counts[event]
        self.store(older)
        self.assertEqual(self.stored_anew(), state)

    def test_the_built_in_rules_are_kept_and_definitions_may_be_renumbered(self) -> None:
        state = self.play_a_while()
        path = "(built in)/discoveries.ruleset"
        ((text,),) = self.sql("SELECT content FROM files WHERE path = ?", path)
        first = b'[knowledge_lore]\nname = "lore"\ndays = 9\nformula = "population"\n'
        self.sql("UPDATE files SET content = ? WHERE path = ?", first + text, path)
        files = self.sql("SELECT CAST(path AS BLOB), content FROM files ORDER BY path")
        texts = [text for row in self.sql("SELECT request FROM rules") + files for text in row]
        self.sql("UPDATE rules SET checksum = ?", checksum(texts))

        again = self.stored_anew()
        self.assertEqual(list(losses(state, again, RETIRED)), [])
        self.assertEqual(next(iter(again["facts"]["cities"][0]["group"]["knowledges"])), "lore")

    def test_changed_mechanics_spoil_the_replay_and_not_the_game(self) -> None:
        state = self.play_a_while()
        state["facts"]["players"][0]["gold"] += 1000
        self.store(state)
        self.assertIn("does not lead", self.civrules("replay", "game", status=1))
        self.sql("UPDATE journal SET state_hash = 1")
        self.assertIn("on turn 1", self.civrules("replay", "game", status=1))
        self.assertEqual(self.stored_anew(), state)

    def test_a_definition_that_is_gone_is_named(self) -> None:
        state = self.play_a_while()
        state["facts"]["players"][0]["techs"].append("Alchemy")
        self.store(state)
        self.assertIn('"Alchemy"', self.civrules("play", "--game", "game", status=1))

    def test_a_number_that_no_definition_or_enumerator_has_is_refused(self) -> None:
        state = self.play_a_while()
        player = state["facts"]["players"][0]
        for field in ("government", "barbarian"):
            state["facts"]["players"][0] = player | {field: 200}
            self.store(state)
            self.assertIn("damaged", self.civrules("play", "--game", "game", status=1))


if __name__ == "__main__":
    unittest.main()
