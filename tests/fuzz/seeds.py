"""Usage: seeds.py FOLDER. Cuts our own rules, tests and schema into inputs for the fuzzers."""

from __future__ import annotations

import functools
import json
import operator
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from stock_server import DATA, StockServer

SOURCE = Path(__file__).resolve().parents[2]


def texts(pattern: str) -> Iterator[str]:
    for folder in ("rulesets", "tests", "data", "contrib"):
        for path in sorted((SOURCE / folder).rglob(pattern)):
            if "new-plugin" not in path.parts:  # Templates, with blanks to fill in.
                yield path.read_text(encoding="utf-8")


def sections() -> Iterator[str]:
    for text in texts("*.ruleset"):
        pieces = re.split(r"(?m)^(?=\[)", text)
        for start in range(0, len(pieces), 3):
            yield "".join(pieces[start : start + 3])
        yield '[datafile]\noptions = "+Freeciv-3.0-ruleset"\n' + "".join(pieces[2:5])


def discovery_entries() -> Iterator[dict[str, Any]]:
    for text in texts("Discoveries/*.json"):
        yield from json.loads(text)["discoveries"]


def discoveries() -> Iterator[str]:
    return (json.dumps({"discoveries": [entry]}, indent=1) for entry in discovery_entries())


def conditions() -> Iterator[str]:
    for entry in discovery_entries():
        yield from re.findall(r'"([^"]*:[^"]*)"', json.dumps(list(entry.values())))
    for text in texts("*.ruleset"):
        yield from re.findall(r'(?m)^(?:condition|value|amount) *= *"(.*)"', text)


def scenarios() -> Iterator[str]:
    for text in texts("*.scenario"):
        opening, *tests = re.split(r"(?m)^test .*\n", re.sub(r"(?m)^#.*\n", "", text))
        yield from (opening + test for test in tests)


def commands() -> Iterator[str]:
    manual = (SOURCE / "docs/playing.md").read_text(encoding="utf-8")
    manual += "".join(texts("help/*"))
    lines = set(re.findall(r"`([a-z][^`\n]*)`", manual))
    lines |= set(re.findall(r'"([a-z]+ [\w ,]+)"', "".join(texts("console/*_test.cpp"))))
    return (f"found\n{line}\nend\n" for line in sorted(lines))


def requests() -> Iterator[str]:
    def line(method: str, params: object) -> str:
        return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}) + "\n"

    samples = {"integer": 1, "string": "Sailing", "boolean": True, "array": [], "object": {}}
    world = line("world.new", {}) + line("world.add_player", [1, 1])
    schema = json.loads((SOURCE / "data/openrpc.json").read_text())

    def follow(node: Any) -> Any:
        if "$ref" not in node:
            return node
        return functools.reduce(operator.getitem, node["$ref"].split("/")[1:], schema)

    for method in schema["methods"]:
        params = {
            each["name"]: samples.get(str(follow(each["schema"]).get("type")), 1)
            for each in map(follow, method["params"])
        }
        opening = world if method["name"].startswith("world.") else line("game.join", {})
        yield opening + line(method["name"], params)
    yield from re.findall(r'(?m)^\{"jsonrpc".*\n', (SOURCE / "docs/service.md").read_text())


def saves() -> Iterator[str]:
    size = {"mapsize": "XYSIZE", "xsize": 16, "ysize": 16, "startunits": "ccwx"}
    for turns in (1, 25):
        with StockServer(DATA / "classic") as server:
            yield server.play(turns=turns, players=2, seed=1, settings=size).save.decode()


def dictionary() -> str:
    """Every name that the manual sets as code, in libFuzzer's form."""
    manual = "".join(path.read_text(encoding="utf-8") for path in (SOURCE / "docs").glob("*.md"))
    names = set(re.findall(r"`([][A-Za-z_.:]{2,40})[` ]", manual))
    return "".join(f'"{name}"\n' for name in sorted(names))


def main() -> None:
    for make in (commands, conditions, discoveries, requests, saves, scenarios, sections):
        folder = Path(sys.argv[1]) / make.__name__
        folder.mkdir(parents=True, exist_ok=True)
        for number, text in enumerate(make()):
            (folder / f"seed-{number}").write_text(text, encoding="utf-8")
    (Path(sys.argv[1]) / "names.dict").write_text(dictionary(), encoding="utf-8")


if __name__ == "__main__":
    main()
