"""`query` reads its table as a spreadsheet saves it."""

import subprocess
import unittest

from harness import PROGRAM, ProgramTest

TABLE = "effect\tplayer\tother_player\nMax_Rates\t0\t1\nMax_Rates\t\t\n"


class Questions(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.civrules("play", "--seed", 1, "--size", "24x24", "--save", "game")
        self.answers = self.ask(TABLE)[1]
        self.assertEqual(len(self.answers.splitlines()), 3)

    def ask(self, table: str | bytes) -> tuple[int, str, str]:
        done = subprocess.run(
            [PROGRAM, "query", "effects", "--game", "game"],
            input=table if isinstance(table, bytes) else table.encode(),
            capture_output=True,
            cwd=self.folder,
            env=self.environment,
        )
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    def test_the_way_of_saving_changes_nothing(self) -> None:
        for separator in "\t,;":
            plain = TABLE.replace("\t", separator)
            quoted = '"' + TABLE[:-1].replace("\t", f'"{separator}"').replace("\n", '"\r\n"') + '"'
            tables: list[str | bytes] = [
                plain,
                quoted,
                plain.replace("effect", "EFFECT").replace("other_player", " Other Player "),
                plain.replace("\n", separator * 2 + "\n"),
                ("\n" + plain).replace("\n", f"\n{separator * 2}\n\n"),
                plain.replace("\n", "\r"),
                quoted.encode("utf-8-sig"),
                plain.replace("\n", "\r\n").encode("utf-16"),
            ]
            for table in tables:
                self.assertEqual(self.ask(table), (0, self.answers, ""), table)

    def test_what_is_not_read_is_named(self) -> None:
        status, answers, warnings = self.ask(
            'My questions\n#,effect,note,player,other_player,\n1,Max_Rates,"a, ""b""\nc",0,1,x\n'
            '2,,only a note\n3,Max_Rates,"big" one\n'
        )
        self.assertEqual((status, answers), (0, self.answers))
        for named in ("above the header", 'column "#"', 'column "note"', "with no name"):
            self.assertIn(named, warnings)

    def test_whole_numbers_may_have_decimals_but_not_thousands(self) -> None:
        answers = self.ask("effect;player\nMax_Rates;1\nMax_Rates;1,00\nMax_Rates;1.0\n")[1]
        self.assertEqual(len({row.split("\t")[-1] for row in answers.splitlines()[1:]}), 1)
        for number in "1.5", "1.000":
            self.assertIn("takes a number", self.ask(f"effect;player\nMax_Rates;{number}\n")[2])

    def test_a_table_that_could_be_misread_is_refused(self) -> None:
        for table, complaint in [
            ("effect,palyer\nMax_Rates,0\n", 'did you mean "player"'),
            ("effect,UnitType\nMax_Rates,\n", 'did you mean "unit_type"'),
            ("effect,player,Player\nMax_Rates,0,1\n", "a column player already"),
            ("effect,player\nMax_Rates,0,1\n", ":2:13: error: this row has more cells"),
            ("Max_Rates\t0\n", "must name columns"),
            ("", "must name columns"),
        ]:
            status, answers, faults = self.ask(table)
            self.assertEqual((status, answers), (1, ""))
            self.assertIn(complaint, faults)


if __name__ == "__main__":
    unittest.main()
