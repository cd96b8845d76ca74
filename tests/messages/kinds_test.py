"""Clients tell statements apart by their kinds, which the compiler cannot check."""

import re
import unittest
from collections import Counter

from harness import SOURCE

ROW = re.compile(r'inline constexpr [^{;]*?(\w+)\{\s*(?:NewsCategory::\w+,\s*)?"(\w+)"')


def rows() -> list[tuple[str, str]]:
    """The C++ name and the kind of each row."""
    return [
        row for path in SOURCE.glob("src/messages/*.hpp") for row in ROW.findall(path.read_text())
    ]


class Kinds(unittest.TestCase):
    def test_a_kind_is_the_name_of_its_row(self) -> None:
        self.assertIn(("city_grew", "city_grew"), rows())
        self.assertEqual([row for row in rows() if row[0] != row[1]], [])

    def test_no_two_rows_have_one_kind(self) -> None:
        counts = Counter(kind for _, kind in rows())
        self.assertEqual([kind for kind, count in counts.items() if count > 1], [])

    def test_every_row_is_used(self) -> None:
        code = "".join(path.read_text() for path in SOURCE.glob("src/**/*.?pp"))
        used = set(re.findall(r"\b(?:news|refusal|phrase|obstacle)::(\w+)", code))
        self.assertEqual([name for name, _ in rows() if name not in used], [])


if __name__ == "__main__":
    unittest.main()
