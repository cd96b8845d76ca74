"""Reads and edits the text of a Freeciv save."""

import csv
import re
from collections.abc import Callable

Row = dict[str, str]


def sections(save: str, name: str) -> list[str]:
    return re.findall(rf"(?ms)^\[{name}\]\n(.*?)(?=^\[|\Z)", save)


def value(section: str, key: str) -> str:
    return str(re.findall(rf"(?m)^{key}=(.*)", section)[0])


def table(section: str, key: str) -> list[Row]:
    found = re.search(rf"(?ms)^{key}=\{{(.*?)^\}}", section)
    return list(csv.DictReader(found[1].splitlines())) if found else []


def with_rows(text: str, key: str, change: Callable[[Row], Row]) -> str:
    """Gives each row of each table of that name the cells that `change` returns for it.

    Cells are as they are written, a string with its quotes. Every row must gain the same columns.
    """

    def cells(line: str) -> list[str]:
        return re.findall(r'"[^"]*"|[^,]+', line)

    def rewrite(found: re.Match[str]) -> str:
        head, *lines = found[1].splitlines()
        columns = [name.strip('"') for name in cells(head)]
        rows = [dict(zip(columns, cells(line), strict=True)) for line in lines]
        rows = [row | change(row) for row in rows]
        head = ",".join(f'"{name}"' for name in rows[0])
        return "\n".join([f"{key}={{{head}", *(",".join(row.values()) for row in rows), "}"])

    return re.sub(rf"(?ms)^{key}=\{{(.*?)^\}}", rewrite, text)


def with_settings(save: str, settings: Row) -> str:
    """Changes settings that the save lists."""
    return with_rows(
        save, "set", lambda row: {"value": settings.get(row["name"].strip('"'), row["value"])}
    )


def without_computer_players(save: str) -> str:
    """Also puts a finished game back into its turn."""
    save = re.sub(r'(?m)^flags="ai"\n', "", save)
    save = re.sub(r'(?m)^flags="ai",', "flags=", save)
    return re.sub(r"(?m)^phase=.*", "phase=0", save)
