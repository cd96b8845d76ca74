"""`simulate --level`, and that a higher level plays better."""

import itertools
import json
import unittest
from collections import Counter

from harness import ProgramTest


class Levels(ProgramTest):
    def games(self, *options):
        return [
            json.loads(line) for line in self.civrules("simulate", "--json", *options).splitlines()
        ]

    def levels(self, *options):
        return [player["level"] for player in self.games("--turns", 1, *options)[0]["players"]]

    def test_levels_are_dealt_to_the_seats_in_turn(self):
        self.assertEqual(self.levels("--players", 2), ["normal", "normal"])
        self.assertEqual(
            self.levels("--players", 3, "--level", "Hard, EASY"), ["hard", "easy", "hard"]
        )

    def test_they_are_dealt_to_the_seats_of_a_saved_game(self):
        self.civrules("play", "--players", 2, "--save", "a.civrules", stdin="quit\n")
        self.assertEqual(
            self.levels("--game", "a.civrules", "--level", "novice,hard"), ["novice", "hard"]
        )

    def test_a_results_file_keeps_them(self):
        for _ in range(2):
            self.assertEqual(
                self.levels("--players", 2, "--level", "easy,hard", "--results", "a.sqlite"),
                ["easy", "hard"],
            )

    def test_a_word_that_is_no_level_is_named(self):
        self.assertIn(
            '"herd" is not one of', self.civrules("simulate", "--level", "easy,herd", status=2)
        )

    def test_each_level_beats_the_one_below(self):
        for pair in itertools.pairwise(("handicapped", "novice", "easy", "normal", "hard")):
            scores = Counter()
            for seats in (pair, pair[::-1]):
                for game in self.games(
                    "--level", ",".join(seats), "--turns", 90, "--seeds", "1..3"
                ):
                    for player in game["players"]:
                        scores[player["level"]] += player["score"]
            self.assertLess(scores[pair[0]], scores[pair[1]], pair)


if __name__ == "__main__":
    unittest.main()
